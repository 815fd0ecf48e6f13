"""The odds of a study under way, and every source and pace side by side."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from rules.library import sources
from rules.library.aids import aid_to
from rules.library.sources import Source, is_scroll
from rules.moves import Move, Offer
from rules.odds.card import Odds, curve, describe, summary
from rules.odds.forecast import Forecast
from rules.odds.throws import Throw, in_turn
from rules.options import takes
from rules.plans import AskFirst
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.systems.college import attempts, learning, research
from rules.systems.college.attempts import Attempt
from rules.systems.college.rulings import NAME, CollegeRulings
from rules.systems.college.sheet import check_language
from rules.values import Refusal
from rules.words.dice import D100
from rules.words.text import count, percent, section, signed, strong
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard

_SOURCES_UP_FRONT = 2
_CLOSED = "Closed until INT rises"


@dataclass(frozen=True)
class Way:
    source: Source
    attempt: Attempt
    throw: Throw
    offer: Offer


@takes("project", "spell", "source", "teacher")
def of_learning(scene: Scene, move: Move) -> Odds:
    if move.project or (not move.spell and scene.project_names("learning")):
        return _under_way(scene, scene.project(move.project, "learning"))
    if not (move.spell or move.source or move.teacher):
        return sources.overview(scene, lambda spell: _likeliest(scene, spell))
    spell = scene.spell(move.spell)
    scene.check_room(spell)
    check_language(scene, spell)
    named = sources.named_for_odds(scene, move, spell)
    among = [named] if named else sources.sources_of(scene, spell)
    sections: dict[str, list[str]] = {}
    ways: list[Way] = []
    asks: list[Offer] = []
    for source in among:
        lines = sections[source.id] = ["", sources.start_with(spell, source).label]
        for pace, triple_time in (("Usual pace", False), ("Triple time", True)):
            try:
                way = _way(scene, spell, source, triple_time=triple_time)
            except AskFirst as ask:
                lines.append(ask.plan.lines[0])
                asks.append(sources.start_with(spell, source))
                break
            except Refusal as refusal:
                lines += [] if lines[-1] == str(refusal) else [str(refusal)]
                continue
            ways.append(way)
            lines.append(f"{pace}: {summary(scene, in_turn([way.throw]))}{_remarks(scene, way)}")
    alone = [] if named else list(_with_no_source(scene, spell))
    if not among and not alone:
        raise sources.no_source(scene, spell)
    ahead = every_source(scene, spell, among)
    ways.sort(key=lambda way: (-way.throw.success, way.throw.fee, way.throw.hours, is_scroll(way.source)))
    best = [f"Best chance: {percent(ways[0].throw.success)}. {ways[0].offer.label}."] if ways else []
    in_order = [sections[key] for key in dict.fromkeys([*(way.source.id for way in ways), *sections])]
    shown, more = [*best, *chain(*in_order[:_SOURCES_UP_FRONT])], [*chain(*in_order[_SOURCES_UP_FRONT:])]
    if ahead.loops:
        in_turns = describe(scene, ahead, lockout="All closed until INT rises")
        more += section("Each source in turn, cheapest first, at the usual pace", in_turns)
    (more if ways else shown).extend(alone)
    advice = [*(way.offer for way in ways), *asks][: sources.MOST_BUTTONS]
    advice += [Offer("With no source", Move(verb="research.start", spell=spell.id))] if alone else []
    first = tuple(shown if best else shown[1:])
    return Odds(f"Ways to learn {spell}", first, tuple(advice), curve(scene, ahead), more=tuple(more))


def every_source(scene: Scene, spell: Spell, among: list[Source]) -> Forecast:
    """Forecasts trying each source in turn, cheapest first, since a failure closes only its own source."""
    ways = []
    for source in among:
        with suppress(AskFirst, Refusal):
            ways.append(_way(scene, spell, source))
    ways.sort(key=lambda way: (way.throw.fee, -way.throw.success))
    return in_turn([way.throw for way in ways])


@takes("project", "spell")
def of_research(scene: Scene, move: Move) -> Odds:
    advice: tuple[Offer, ...] = ()
    if move.project or (not move.spell and scene.project_names("research")):
        project = scene.project(move.project, "research")
    elif not move.spell:
        return _of_any_spell(scene)
    else:
        spell = scene.spell(move.spell)
        advice = (Offer("Work it out", Move(verb="research.start", spell=spell.id)),)
        try:
            project = research.open_study(scene, advice[0].move, spell)
        except AskFirst as ask:
            return Odds(f"Working out {spell}", ask.plan.lines, advice)
    ahead = in_turn([Throw(attempts.chance(scene, attempts.target_of(scene, project)))])
    days = count(research.days_left(scene, project), "day")
    time = f"Time: {days}, in the background and free. {research.when(scene, project)}"
    return Odds(
        f"Working out {scene.spell_of(project)}", (*describe(scene, ahead, lockout=_CLOSED), time), advice
    )


def _under_way(scene: Scene, project: Project) -> Odds:
    spell, target = scene.spell_of(project), attempts.target_of(scene, project)
    ahead = in_turn([Throw(attempts.chance(scene, target), hours=project.hours_needed - project.hours)])
    scroll = is_scroll(sources.item_in_use(scene, project))
    lines = tuple(describe(scene, ahead, lockout="The scroll is spent for nothing" if scroll else _CLOSED))
    if scroll:
        lines += (f"The scroll survives: {percent(attempts.scroll_survives(scene, target))}",)
    return Odds(f"Learning {spell}", lines, (Offer("Study", Move(verb="learn.work", project=project.id)),))


def _likeliest(scene: Scene, spell: Spell) -> tuple[str, Offer]:
    """Returns the terms and the button for the spell's likeliest source, at the usual pace."""
    scene.check_room(spell)
    check_language(scene, spell)
    way = sources.best_of(
        sources.sources_of(scene, spell),
        lambda source: _way(scene, spell, source),
        lambda way: (-way.throw.success, way.throw.fee, is_scroll(way.source)),
    )
    terms = f"{summary(scene, in_turn([way.throw]))} · {sources.by_way_of(way.source)}{_remarks(scene, way)}"
    return terms, way.offer


def _of_any_spell(scene: Scene) -> Odds:
    rulings, score = scene.rulings(CollegeRulings), scene.intelligence
    mind, aid = rulings.intelligence.get(score), aid_to(scene, D100, "research")
    lines = (
        f"Success: {percent(attempts.chance(scene, mind.chance + aid.points))}, whatever the spell"
        if mind
        else f"The GM has yet to give the chance at INT {score}. /research start asks for it.",
        f"Time: the spell's multiple ÷ ({score} ÷ {rulings.study_divisor}) days, in the background and free",
        "Add a spell to see its days.",
    )
    return Odds("Working a spell out with no source", lines)


def _way(scene: Scene, spell: Spell, source: Source, *, triple_time: bool = False) -> Way:
    offer = learning.start_at_pace(spell, source, triple_time=triple_time)
    attempt = learning.open_attempt(scene, offer.move, spell, source)
    return Way(
        source, attempt, Throw(attempts.chance(scene, attempt.target), attempt.fee, attempt.hours), offer
    )


def _remarks(scene: Scene, way: Way) -> str:
    source, attempt = way.source, way.attempt
    remarks = {
        f"the scroll survives {percent(attempts.scroll_survives(scene, attempt.target))}": is_scroll(source),
        f"⚠️ {signed(attempt.teacher)} for the teacher": attempt.teacher < 0,
        "⚠️ more than the purse": attempt.fee > scene.wizard.money,
        "if the GM approves": not isinstance(source, Item) and bool(learning.other_college(scene, source)),
        "⚠️ they haven't the time now": isinstance(source, Wizard) and source.hours < attempt.hours,
    }
    return "".join(f" · {remark}" for remark, applies in remarks.items() if applies)


def _with_no_source(scene: Scene, spell: Spell) -> Iterator[str]:
    researcher = Rulebook.of(scene).runs("research")
    if researcher is None or researcher.name != NAME:
        return
    yield from ("", f"With {strong('no source')}")
    try:
        project = research.open_study(scene, Move(verb="research.start", spell=spell.id), spell)
    except AskFirst as ask:
        yield ask.plan.lines[0]
    except Refusal as refusal:
        yield str(refusal)
    else:
        chance = percent(attempts.chance(scene, attempts.target_of(scene, project)))
        yield f"{chance} · {count(project.steps_needed, 'day')} in the background · free · if the GM approves"
