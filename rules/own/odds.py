"""What is asked of the solver for a data rule, and what its card has beside the forecast."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from rules.moves import Move, Offer
from rules.odds.card import GAINED, Odds, about, curve, describe, figure, gain_of, summary
from rules.odds.forecast import Forecast
from rules.options import takes
from rules.own.campaign import Listed
from rules.own.counting.prospects import ways_after
from rules.own.counting.states import BUDGET, OutOfReach, forecast, with_its_answers
from rules.own.counting.supposing import BAND, Assumed, Outset
from rules.own.effects.closings import Close
from rules.own.effects.effect import FIELD
from rules.own.effects.payments import Money
from rules.own.mistakes import Fault
from rules.own.play import making, questions, starting, subjects, working
from rules.own.play.cards import assumed as assumed_fields
from rules.own.play.cards import standing, terms
from rules.own.play.cards.foretelling import Foretelling
from rules.own.play.faults import refusing
from rules.own.play.questions import Reply, Which
from rules.own.play.subjects import Subject, Way
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import label_of
from rules.own.walking.work import Work
from rules.plans import AskFirst
from rules.scene import Scene
from rules.values import Refusal
from rules.words.text import listing, section, strong
from rules.world.spells import DRAFT, Spell
from rules.world.wizards import Activity as Kind

_MOST_COMPARED = 6
_MOST_ROLLS = 6


def hook(kind: Kind) -> "partial[Odds]":
    return takes("project", "spell", "level", "source", "teacher", "item", Which, Reply)(partial(_odds, kind))


def outset_of(scene: Scene, work: Work, move: Move, *, knows_secrets: bool = False) -> Outset:
    """A player's odds go by where the work stood before anything secret happened."""
    given, at = questions.given_with(move, work.activity), work.run.at
    given = given.with_price_and_thing(work, scene.world)
    start = (at if knows_secrets else work.run.before_secret or at).place()
    asked = [one for step in work.activity.course.steps[start.step :] for one in step.questions]
    asked = asked[start.asked :]  # those of its step that have their answers are passed over
    keys = [
        *filter(None, [start.again]),
        *(one.key for one in asked if given.named.keys().isdisjoint([one.name, one.key])),
    ]
    answers = dict(zip(keys, given.unnamed, strict=False))
    return Outset(work.activity, work.facts(scene), start, answers | dict(given.named))


def any_spell(level: int) -> Spell:
    return Spell(id=DRAFT, name=f"a spell of level {level}", level=level)


def supposed(scene: Scene, listed: Listed, spell: Spell | None, source: str = "") -> Work:
    """Work that is only being considered, from the first source that the rule allows unless one is named."""
    activity = listed.activity
    subject = Subject(title=activity.name)
    if spell and activity.makes not in ("copy", "book"):
        subject = replace(subject, spell=spell if activity.about_a_spell else None, is_new=spell.id == DRAFT)
    work = subjects.new_work(scene, Way(listed, None), subject)
    at = work.run.at.but(values=work.run.at.values | {"source.kind": source or activity.sources[0]})
    book_of = tuple(map(any_spell, (1, 2, 3))) if activity.about_a_book else (spell,) if spell else ()
    return replace(work.with_run(at=at), book_of=book_of)


def card(scene: Scene, work: Work, move: Move, *, warning: str = "") -> Odds:
    with refusing(scene, work.activity.name):
        outset = outset_of(scene, work, move)
        try:
            ahead, assumed = with_its_answers(outset)
        except OutOfReach:
            hopeless = "⚠️ It is out of reach: as things stand, it would as good as never end."
            return Odds(work.title, (*filter(None, [warning]), hopeless))
        # A question that hangs on a secret is left out.
        assumed = {one: it for one, it in assumed.items() if work.activity.secret_terms.isdisjoint(one.terms)}
        lines = [*filter(None, [warning]), *describe(scene, ahead, lockout=_closed(scene, work))]
        # What comes of a secret is the GM's to tell.
        is_open = scene.by_gm or not work.activity.secret_names
        lines += _gains(scene, outset, ahead) if is_open else ()
        more = [*(_rolls(outset, ahead) if is_open else ()), *_other_answers(scene, outset, ahead, assumed)]
        answers = (
            f"{it.asked} {strong(inputs.shown(one, it.answer, scene.world))}" for one, it in assumed.items()
        )
        lines += section("It assumes these answers", answers)
        lines += terms.aid_lines(standing.looking_at(scene, work))
        if not scene.by_gm:
            lines += assumed_fields.lines(assumed_fields.among(work.facts(scene), work.activity.reads))
        secret = []
        if work.run.before_secret:
            lines.append("These are the odds as they stood before anything secret happened.")
            if scene.by_gm:
                truth = forecast(outset_of(scene, work, move, knows_secrets=True))
                secret.append(f"As it really stands: {summary(scene, truth)}")
        return Odds(
            work.title, tuple(lines), curve=curve(scene, ahead), secret=tuple(secret), more=tuple(more)
        )


def _odds(kind: Kind, scene: Scene, move: Move) -> Odds:
    if move.project:
        own = scene.project(move.project)
        work = working.work_of(scene, own)
        if work is None:
            raise Refusal(working.OVER)
        worker = scene.world.wizards[work.owner_id] if working.only_helps(own) else scene.wizard
        return replace(card(scene.of(worker), work, move), advice=(Offer("Work on it", making.work_on(own)),))
    candidates = subjects.activities_for(scene, kind, move, weekly_too=True)
    if kind == "other" and len(candidates) > 1:
        raise Refusal(f"Name the activity: {listing((one.written.name for one in candidates[:15]), 'or')}.")
    if kind == "grimoires" and not Which.of(move).activity_name:
        fitting = ["copy"] if move.item else ["book", "copy"]
        if move.spell or move.level is not None:
            fitting = ["entry"]
        candidates = [one for one in candidates if one.activity.makes in fitting] or candidates
    listed = candidates[0]
    if listed.activity.makes in ("copy", "book") and move.level is None and not move.spell:
        subject = subjects.subject_of(scene, move.but(name="A book"), listed)
        return card(scene, subjects.new_work(scene, Way(listed, None), subject), move)
    if listed.activity.about_a_book:
        way = subjects.ways_of(scene, move, listed, None)[0]
        work = subjects.new_work(scene, way, Subject(title=listed.written.name))
        return card(scene, work, move, warning=way.sentence)
    if move.spell:
        return _for_a_spell(scene, move, candidates, scene.spell(move.spell))
    if move.level is not None or not listed.activity.about_a_spell:
        spell = None if move.level is None else any_spell(move.level)
        return card(scene, supposed(scene, listed, spell), move)
    lines: list[str] = []
    for one in candidates[:3]:
        lines += ["", strong(one.written.name)]
        for level in range(1, min(max(scene.castable, 1), 9) + 1):
            lines.append(f"Level {level}: {in_one_line(scene, supposed(scene, one, any_spell(level)))}")
        lines += terms.aid_lines(standing.looking_at(scene, supposed(scene, one, any_spell(1))))
    return Odds("The odds, by the spell's level", (*lines[1:], "", "Name a spell or a level for more."))


def in_one_line(scene: Scene, work: Work, answers: str = "") -> str:
    try:
        with refusing(scene, work.activity.name):
            outset = outset_of(scene, work, Move(verb="").but(answer=answers))
            return summary(scene, forecast(outset, BUDGET // 6))
    except Refusal as refusal:
        return f"⚠️ {refusal}"


def _for_a_spell(scene: Scene, move: Move, candidates: list[Listed], spell: Spell) -> Odds:
    works: list[tuple[Way, Work]] = []
    for listed in candidates:
        try:
            ways = subjects.ways_of(scene, move, listed, spell)
        except AskFirst:
            raise Refusal("Only that wizard can say whether they know it. Ask with /learn start.") from None
        except Refusal:
            if (move.source or move.teacher) and len(candidates) == 1:
                raise
            continue
        works += [(way, subjects.new_work(scene, way, Subject(spell))) for way in ways]
    if not works:
        work = supposed(scene, candidates[0], spell)
        warning = f"⚠️ {scene.wizard} has nothing to work from. This supposes a {work.activity.sources[0]}."
        return card(scene, work, move, warning=warning)
    (way, work), others = works[0], works[1:_MOST_COMPARED]
    try:
        with refusing(scene, work.activity.name):
            starting.check_can_begin(scene, work)
        warning = way.sentence
    except Refusal as refusal:
        warning = f"⚠️ {refusal}"
    odds = card(scene, work, move, warning=warning)
    compared = [f"{other.label}: {in_one_line(scene, one, Reply.of(move).answer)}" for other, one in others]
    begin = Move(verb=subjects.verb_of(way.listed), spell=spell.id)
    return replace(
        odds,
        more=(*odds.more, *section("Other ways", compared)),
        advice=tuple(Offer(f"Begin: {one.label}", one.on(begin)) for one, _ in works[:_MOST_COMPARED]),
    )


def _closed(scene: Scene, work: Work) -> str:
    closings = [one for one in work.activity.effects if isinstance(one, Close)]
    if work.activity.secret_terms or work.activity.secret_names:
        closings = []
    how_long = {one.how_long(standing.looking_at(scene, work)) for one in closings}
    return f"Closed {how_long.pop() if len(how_long) == 1 else 'for a while'}"


def _gains(scene: Scene, outset: Outset, ahead: Forecast) -> Iterator[str]:
    if ahead.tallies.get(GAINED):
        gains = [one for one in outset.activity.effects if isinstance(one, Money) and one.gives]
        verb = "gives back" if all(one.is_a_refund for one in gains) else "brings"
        yield f"It {verb} {gain_of(scene, ahead)}."
    for (what, name), mean in ahead.tallies.items():
        if what == FIELD and mean:
            change = about(abs(mean)) if ahead.rolls else figure(abs(mean))
            yield f"{label_of(name)}: {'up' if mean > 0 else 'down'} by {change}"


def _rolls(outset: Outset, ahead: Forecast) -> Iterator[str]:
    rolls = [step for step in outset.activity.course.steps if step.roll]
    for step in rolls[:_MOST_ROLLS]:
        results = Foretelling(outset.activity, outset.facts.scene.world, step, ways_after(outset, step))
        # Bands of one name share a tally.
        alike = {band.title: band for band in reversed(step.bands)}
        means = {one: ahead.tallies.get((BAND, f"{step.number}:{one.title}")) for one in step.bands}
        bands = {band: mean for band, mean in means.items() if mean and alike[band.title] is band}
        # In a loop a band can come up twice, so each is given as its share of this step's rolls.
        of = sum(bands.values()) if ahead.loops else 1
        if step.bands:
            lines = results.of_bands({band: Fraction(mean) / of for band, mean in bands.items()})
        else:
            lines = results.of_a_check(as_shares=ahead.loops)
        yield from section(f"{step.name or 'The roll'}{', each time' if ahead.loops else ''}", lines)


def _other_answers(
    scene: Scene, outset: Outset, ahead: Forecast, assumed: Mapping[Input, Assumed]
) -> Iterator[str]:
    """For the first question that was assumed, if it has only a few answers."""
    for question, one in islice(assumed.items(), 0 if ahead.games else 1):
        if 1 < len(one.choices) <= _MOST_COMPARED:
            yield from ("", strong(f"By the answer to “{one.asked}”"))
            for answer in one.choices:
                with suppress(Refusal, Fault):  # an answer that can't go with the others has no line
                    other = replace(outset, answers={**outset.answers, question.key: answer})
                    is_assumed = answer == inputs.shown(question, one.answer, scene.world)
                    yield f"{answer}: {summary(scene, ahead if is_assumed else forecast(other, BUDGET // 6))}"
