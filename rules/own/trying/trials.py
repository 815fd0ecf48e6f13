"""How a GM checks a rule: its figures for sample characters, and one game played through."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

from rules import limits
from rules.moves import Move
from rules.odds.card import GAINED, chance, gain_of, money_of, time_of
from rules.odds.forecast import Forecast
from rules.own import odds
from rules.own.activities import flow
from rules.own.budget import MOVE
from rules.own.campaign import Listed
from rules.own.counting import foregone
from rules.own.counting.states import BUDGET, with_its_answers
from rules.own.counting.supposing import Assumed
from rules.own.effects.spells import Learn
from rules.own.effects.telling import Tell
from rules.own.mistakes import Fault
from rules.own.play import books, making, starting
from rules.own.play.answers import Given
from rules.own.play.cards import terms
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input
from rules.own.walking.walk import Endless
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.text import listing, strong
from rules.world.spells import Spell
from rules.world.wizards import Wizard

SAMPLE = Wizard(id="sample", player_id=0, name="Sample", level=5, intelligence=14, money=1000_00)

SAMPLE_BUDGET = BUDGET // 8

_SPELL_LEVELS, _CHARACTER_LEVELS = (1, 2, 3, 5), (1, 5, 10)
_MOST_LINES = 40
_A_WHOLE_GAME = 4 * MOVE


def with_sample(scene: Scene, level: int = SAMPLE.level) -> Scene:
    wizard = SAMPLE.but(level=level, hours=scene.common.hours_per_week)
    sample = replace(scene, world=scene.world.put(wizard), wizard=wizard)
    return replace(sample, world=sample.world.put(books.new_book(sample, "Sample's spellbook")))


def scattered_dice() -> Dice:
    """They fall all over, and alike each time, so that the same rule is always taken or always refused."""
    thrown = count()
    return lambda sides: 1 + next(thrown) * 7919 % 1009 % sides


def samples(scene: Scene, listed: Listed, budget: int) -> Iterator[str]:
    """Refuses a rule that never ends. The scene must be the GM's, or of a rule that was accepted."""
    activity = listed.activity
    reads_the_level = activity.course.reads & {"level", "castable"}
    cases = [("Each time", SAMPLE.level, 0)]
    if activity.about_a_spell or activity.makes:
        label = "Spell level {}, caster level {}" if reads_the_level else "Spell level {}"
        cases = [(label.format(level, 2 * level - 1), 2 * level - 1, level) for level in _SPELL_LEVELS]
    elif reads_the_level:
        cases = [(f"Level {level}", level, 0) for level in _CHARACTER_LEVELS]
    assumes = False
    for label, level, spell_level in cases:
        sample = with_sample(scene, level)
        work = odds.supposed(sample, listed, odds.any_spell(spell_level) if spell_level else None)
        try:
            ahead, assumed = with_its_answers(odds.outset_of(sample, work, Move(verb="")), budget)
        except Endless as endless:
            # A weak character may get nowhere under a sound rule.
            if activity.reads & {*activity.fields, "level", "intelligence"} and flow.can_end(activity.course):
                yield f"{label}: ⚠️ this character would never finish"
                continue
            if flow.asks_its_way_out(activity.course):
                yield f"{label}: it asks again until it gets an answer that it takes"
                continue
            raise Refusal(
                f"I tried {strong(activity.name)}, and {endless}. Give its loop a way out."
            ) from None
        except (Fault, Refusal):
            continue
        assumes |= bool(assumed)
        if not ahead.success and (lacking := _lacking(sample, work, assumed)):
            yield f"{label}: the sample character lacks what it needs. {lacking}"
        else:
            yield f"{label}: {_in_brief(sample, ahead)}"
    source = activity.sources[0]
    suppositions = {
        f"intelligence {SAMPLE.intelligence}": "intelligence" in activity.reads,
        "each field at its default": activity.reads & activity.fields.keys(),
        "a book with one spell each of levels 1, 2 and 3": activity.about_a_book,
        "the default or first answer to each question": assumes,
        f"a {source} to work from": "source.kind" in activity.reads and source != "nothing",
    }
    if supposes := [words for words, applies in suppositions.items() if applies]:
        yield f"These assume {listing(supposes)}."


def _lacking(scene: Scene, work: Work, assumed: Mapping[Input, Assumed]) -> str:
    """The words of the need that stops them before any die or secret."""
    with suppress(Fault, Refusal):
        return making.rehearse(scene, work, "ahead", _assuming(scene, assumed, Given())).refusal
    return ""


def _in_brief(scene: Scene, ahead: Forecast) -> str:
    """The price comes first, since that is what a GM checks against their rule."""
    if ahead.hours > limits.HOURS:
        return "out of reach"
    money, time = money_of(scene, ahead), time_of(scene, ahead)
    parts = [f"{money}, {time.removeprefix('about ') if money.startswith('about ') else time}"]
    parts += [f"brings {gain_of(scene, ahead)}"] if ahead.tallies.get(GAINED) else []
    sure = "no failure in the trials" if ahead.games else "can't fail"
    return " · ".join([*parts, sure if ahead.success == 1 else f"{chance(ahead, ahead.success)} success"])


def warnings(scene: Scene, listed: Listed) -> Iterator[str]:
    activity, written = listed.activity, listed.written
    yield from (f"🔒 {leak}" for leak in activity.leaks)
    if written.kind in ("research", "learning") and activity.reads.isdisjoint({"castable", "level"}):
        yield (
            "Any character who casts can try any level of spell. To limit that, add needs: spell.level "
            "<= castable"
        )
    if written.kind == "other" and activity.about_a_spell and not activity.has(Learn):
        yield "Its kind is other, so it teaches no spell and makes no scroll. If it should, give it a kind."
    ends_with_dice = any(term.rolls for effect in activity.course.ending_effects for term in effect.terms)
    if not ends_with_dice and any(step.secret and not step.has_dice for step in activity.course.steps):
        yield "A secret step has no dice, so nothing in it is secret."
    *earlier, last = activity.course.steps
    only_tells = last.on_pass and all(isinstance(effect, Tell) for effect in last.on_pass)
    if only_tells and not written.steps[-1].fail and not written.goal and any(step.roll for step in earlier):
        yield (
            "If its last roll fails, the whole work fails. For a mere chance of an event, write it like "
            "then: “if 10% then tell gm: A rival hears of it.”"
        )
    outsets = []
    for level, spell_level in ((5, 1), (1, 1), (20, 1), (1, 9), (20, 9), (10, 5)):
        sample = with_sample(scene, level)
        work = odds.supposed(sample, listed, odds.any_spell(spell_level))
        outsets.append(odds.outset_of(sample, work, Move(verb="")))
    yield from foregone.warnings(outsets)
    sample = with_sample(scene, 20)
    for level in range(1, 10) if activity.about_a_spell else [0]:
        try:
            work = odds.supposed(sample, listed, odds.any_spell(level) if level else None)
            starting.check_needs(sample, work, activity.needs)
            making.rehearse(sample, work, "ahead", Given(assumes=True))
        except Refusal:
            continue
        except Fault as fault:
            where = f"For a spell of level {level}" if level else "For a sample character"
            yield f"{where} it can't be worked out: {fault}. Such a move will be refused."
            return


def _as_the_odds_assume(scene: Scene, work: Work, given: Given) -> Given:
    if work.activity.course.questions:
        with suppress(Fault, Refusal):
            outset = replace(odds.outset_of(scene, work, Move(verb="")), answers=given.named)
            return _assuming(scene, with_its_answers(outset, SAMPLE_BUDGET)[1], given)
    return _assuming(scene, {}, given)


def _assuming(scene: Scene, assumed: Mapping[Input, Assumed], given: Given) -> Given:
    others = {
        one.key: inputs.shown(one, it.answer, scene.world)
        for one, it in assumed.items()
        if it.answer != it.to_try[0]
    }
    return replace(given, named={**others, **given.named}, by_gm=others, assumes=True)


def one_game(scene: Scene, work: Work, answers: Given, dice: Dice) -> Iterator[str]:
    """With real dice, on a turn that is thrown away."""
    spells: list[Spell] = [*filter(None, [work.spell]), *work.book_of]
    turn = Turn(replace(scene, world=scene.world.put(*spells)), dice)
    with refusing(scene, work.activity.name):
        given = _as_the_odds_assume(scene, work, answers)
        walk = Playing(turn, work, "ahead", given, most_effort=_A_WHOLE_GAME)
        walk.go()
    marks = {"table": "", "player": "", "gm": "🔒 "}
    yield from (marks[note.audience] + note.text for note in turn.notes[:_MOST_LINES])
    if len(turn.notes) > _MOST_LINES:
        yield "…"
    if walk.is_over:
        outcome = "It succeeds" if walk.has_succeeded else "It fails"
    else:
        outcome = f"It stops. {walk.refusal}".strip(" .")
    price = terms.price(scene, walk.activity, walk.money, walk.hours_spent)
    yield f"{outcome}, after {price or 'no cost and no time'}."
