"""What work can cost beyond its price, so that a quote names everything that can be lost."""

from collections.abc import Iterable, Iterator

from rules.odds.chain import FAILURE
from rules.own.activities import flow
from rules.own.activities.parts import Course, Step
from rules.own.counting.next_roll import NextRoll
from rules.own.effects.changes import ChangeField
from rules.own.effects.closings import Close
from rules.own.effects.conditions import GainCondition
from rules.own.effects.effect import Effect, Effects
from rules.own.effects.items import UseUpItem, UseUpSource
from rules.own.effects.payments import Money, Payment, Time
from rules.own.effects.spells import Forget, ForgetUnwritten
from rules.own.effects.steering import GoTo, If, jumps_in
from rules.own.formulas.terms import Term
from rules.own.play.cards import standing
from rules.own.play.cards.foretelling import Foretelling
from rules.own.play.cards.terms import closing_lines, hides_figures, roll_line, step_at_its_roll
from rules.own.play.playing import Playing
from rules.own.walking.facts import AT_THE_START
from rules.own.walking.walk import Walk
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.words.text import listing

_TAKE_A_THING = (UseUpItem, UseUpSource, Forget, ForgetUnwritten)
_KINDS_OF_LOSS = (
    (Money, "cost more money"),
    (Time, "cost more time"),
    (Close, "bar another try"),
    (UseUpItem, "use up an item"),
    (ChangeField, "lower a score"),
    (GainCondition, "bring a condition"),
)


def risk(walk: Playing, ahead: NextRoll) -> str:
    """Of the next roll: only what can happen. Where a secret decides, only the kinds of loss."""
    step = step_at_its_roll(walk)
    if step is None or step.roll is None:
        return ""
    if step.bands:
        outcomes = [band.effects for band in (ahead.bands or step.bands)]
    else:
        outcomes = [] if ahead.passes == 1 else [step.on_fail]
    anyway = [effect.written for effect in _anyway(step)]
    effects = [e for one in outcomes for e in _possible(walk, one) if e.written not in anyway]
    effects += _possible(walk, tuple(one for one in step.then if one.branches))
    if FAILURE in jumps_in(effects):
        effects += _possible(walk, walk.activity.course.on_failure)
    harms = _harms(walk, effects)
    if not walk.activity.secret_terms.isdisjoint([step.roll.term, *(band.holds for band in step.bands)]):
        harms = list(dict.fromkeys(_in_secret(walk, one) for one in effects if _harm(walk, one)))
    # Less of a field, such as wounds, may be what the best band brings.
    may_be_good = step.bands and any(isinstance(one, ChangeField) and not one.gives for one in effects)
    return f"{'The' if may_be_good else 'A bad'} roll can {listing(harms, 'or')}." if harms else ""


def of_the_roll(walk: Playing, ahead: NextRoll, roll_in_words: str) -> Iterator[str]:
    """Each result of the next roll with its chance, or where they can't be given, its risk."""
    step = step_at_its_roll(walk)
    if step is None or step.roll is None:
        return
    yield roll_line(walk, step.roll, roll_in_words)
    is_open, is_complete = step.roll.term not in walk.activity.secret_terms, False
    # What is lost even if the roll passes is a price, and no risk.
    anyway = [one for one in _anyway(step) if isinstance(one, _TAKE_A_THING) and is_open]
    if is_open and not hides_figures(walk):
        results = Foretelling(walk.activity, walk.turn.world, step, ahead.ways_on(), _harms(walk, anyway))
        yield from results.of_bands(ahead.bands) if step.bands else results.of_a_check()
        is_complete = results.is_complete and bool(ahead.bands or not step.bands)
    yield from closing_lines(walk, ahead)
    if harms := _harms(walk, anyway):
        yield f"⚠️ Pass or fail, it will {listing(harms)}."
    if is_complete:
        return
    passing = [one for one in step.on_pass if one not in anyway and not one.branches]
    if walk.activity.course.after(step) < 0:
        passing += _possible(walk, walk.activity.course.on_success)
    if is_open and (harms := _harms(walk, (one for one in passing if isinstance(one, _TAKE_A_THING)))):
        yield f"⚠️ A success can {listing(harms)}."
    if danger := risk(walk, ahead):
        yield f"⚠️ {danger}"


def further_on(walk: Playing) -> Iterator[str]:
    """For the quote of a start: what the steps after the next roll can lose, if none of them is secret."""
    course, step = walk.activity.course, step_at_its_roll(walk)
    if walk.is_over or walk.activity.secret_terms:
        return
    ahead = _reachable(course, walk.place.step)
    later = [one for one in ahead if one is not step and _settled(walk, one.when) is not False]
    effects = [effect for one in later for effects in (*one.outcomes, one.then) for effect in effects]
    effects += (*course.on_success, *course.on_failure) if later else ()
    things = (one for one in _possible(walk, tuple(effects)) if not isinstance(one, Payment | GoTo))
    if harms := _harms(walk, things):
        yield f"⚠️ Later on, it can {listing(harms, 'or')}."


def of_failing(scene: Scene, work: Work) -> str:
    walk = standing.looking_at(scene, work)
    harms = _harms(walk, _possible(walk, work.activity.course.on_failure))
    return f"It can {listing(harms, 'or')}." if harms else ""


def has_a_price_ahead(scene: Scene, work: Work) -> bool:
    walk, ahead = standing.looking_at(scene, work), _reachable(work.activity.course, work.run.at.step)
    return any(not step.is_free or any(one.loss(walk) for one in step.effects) for step in ahead)


def _anyway(step: Step) -> list[Effect]:
    """What happens however the roll falls."""
    first, *others = step.outcomes
    in_all = [e for e in first if all(e.written in (one.written for one in other) for other in others)]
    return [effect for effect in (*in_all, *step.then) if not isinstance(effect, If | GoTo)]


def _reachable(course: Course, start: int) -> list[Step]:
    numbers = {start} | flow.reach(course, start, lambda step: flow.ways_on(course, step))
    return [course.steps[number] for number in sorted(numbers)]


def _possible(walk: Walk, effects: Effects) -> Iterator[Effect]:
    """All within them, but for the branches that this work's source rules out. Secret ones are left out."""
    for effect in effects:
        if not isinstance(effect, If):
            yield effect
        elif effect.holds not in walk.activity.secret_terms:
            holds = _settled(walk, effect.holds)
            yield from _possible(walk, effect.then) if holds is not False else ()
            yield from _possible(walk, effect.otherwise) if holds is not True else ()


def _settled(walk: Walk, holds: Term | None) -> bool | None:
    is_settled = holds is not None and not holds.rolls and holds.reads <= AT_THE_START.keys()
    return bool(walk.value_without_dice(holds)) if holds and is_settled else None


def _harms(walk: Walk, effects: Iterable[Effect]) -> list[str]:
    return list(dict.fromkeys(filter(None, (_harm(walk, effect) for effect in effects))))


def _in_secret(walk: Walk, effect: Effect) -> str:
    """Its figures and names are the GM's to tell."""
    if isinstance(effect, GoTo | UseUpSource | Forget | ForgetUnwritten):
        return _harm(walk, effect)
    return next((words for kind, words in _KINDS_OF_LOSS if isinstance(effect, kind)), "cost something else")


def _harm(walk: Walk, effect: Effect) -> str:
    ends_it = walk.activity.course.goal and FAILURE in jumps_in([effect])
    return "lose all progress" if ends_it else effect.loss(walk)
