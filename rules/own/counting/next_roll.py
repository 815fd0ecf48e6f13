"""The chances of one roll, which are quick enough to count for every quote."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial

from rules.odds.chain import FAILURE, SUCCESS, TooMany
from rules.own.activities.parts import Band, Step
from rules.own.counting.prospects import Way, ways_after
from rules.own.counting.recalling import Recalling
from rules.own.counting.supposing import Outset
from rules.own.effects.steering import GoTo, If, jumps_in
from rules.own.mistakes import Fault
from rules.own.vocabulary.names import ROLL_FACTS
from rules.own.walking.walk import Walk

_BUDGET = 700


@dataclass(frozen=True)
class NextRoll:
    """Each is left out where it doesn't apply, or has too many ways to count."""

    passes: Fraction | None = None
    bands: dict[Band, Fraction] = field(default_factory=dict)
    finishes: Fraction | None = None  # the work, by reaching its goal
    ways_on: Callable[[], list[Way]] = list  # from each result. Only a quote and its seal ask for them.


def next_roll(outset: Outset) -> NextRoll:
    """For a place that stands at a step's roll."""
    walk = Recalling(outset, _BUDGET)
    step = walk.step
    assert step.roll is not None
    passes, bands = Fraction(0), defaultdict[Band, Fraction](Fraction)
    ways_on = cache(partial(ways_after, outset, step))
    try:
        for facts, chance in walk.results_of(step, step.roll):
            walk.place.values.update(facts)
            passes += chance if _counts_as_a_pass(walk, step) else 0
            if band := walk.band_of(step):
                bands[band] += chance
    except (TooMany, Fault):
        return NextRoll(ways_on=ways_on)
    finishes = None
    if outset.activity.course.goal:
        with suppress(TooMany, Fault):
            ways = walk.ways_from(outset.place)
            finishes = sum((chance for chance in ways if walk.place.step == SUCCESS), Fraction(0))
    in_order = {band: bands[band] for band in step.bands if band in bands}
    return NextRoll(passes if step.roll.passes_or_fails else None, in_order, finishes, ways_on)


def _counts_as_a_pass(walk: Walk, step: Step) -> bool:
    """An effect such as `if natural = 1 then fail` overrules the total."""
    passed, band = bool(walk.place.values["passed"]), walk.band_of(step)
    for effect in (*(band.effects if band else step.on_pass if passed else step.on_fail), *step.then):
        if isinstance(effect, GoTo):
            return {SUCCESS: True, FAILURE: False}.get(effect.to, passed) if band else passed
        if not isinstance(effect, If) or effect.holds.rolls or effect.holds in walk.activity.secret_terms:
            continue
        if effect.holds.reads <= ROLL_FACTS and (
            jumps := jumps_in(effect.then if walk.value(effect.holds) else effect.otherwise)
        ):
            return {SUCCESS: True, FAILURE: False}.get(jumps[0], passed)
    # Where some bands fail the work, one that ends it in any other way is a success, however poor.
    can_fail = FAILURE in step.jumps
    return passed or (band is not None and can_fail and walk.activity.course.after(step) == SUCCESS)
