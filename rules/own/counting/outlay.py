"""What a piece of work takes from start to end, if it goes well."""

from itertools import dropwhile

from rules.odds.chain import FAILURE, SUCCESS
from rules.own import limits
from rules.own.activities.parts import Course, Roll, Step
from rules.own.counting.supposing import Outset, Supposing
from rules.own.effects.payments import Money, Time
from rules.own.formulas.dice import Pool, Throw
from rules.own.formulas.terms import Result
from rules.own.mistakes import Fault


def outlay(outset: Outset) -> "GoingWell | None":
    """None if even the best dice don't finish it."""
    walk = GoingWell(outset)
    try:
        for _ in range(limits.STEPS_IN_A_MOVE):
            if walk.is_over:
                break
            walk.take_step()
    except Fault:
        return None
    return walk if walk.place.step == SUCCESS else None


def goes_by_dice(course: Course) -> bool:
    """Whether a roll can change what the work takes. Of a secret step, the answer gives nothing away."""
    steps = list(dropwhile(lambda step: step.roll is None, course.steps))
    if not steps:
        return False
    effects = [*(effect for step in steps for effect in step.effects), *course.ending_effects]
    return (
        course.goal is not None
        or any(step.secret or set(step.jumps) - {SUCCESS, FAILURE} for step in steps)
        or not all(step.is_free for step in steps[1:])
        or any(isinstance(one, Time) or (isinstance(one, Money) and one.takes) for one in effects)
    )


class GoingWell(Supposing):
    """Each roll is the best that it can be, short of a critical success, whose discount is no price.

    Any other die, such as one in a price, shows its middle.
    """

    is_rough = False
    _way = 0

    def roll(self, step: Step, roll: Roll) -> dict[str, Result]:
        self._way = step.better or 1
        facts = super().roll(step, roll)
        self._way = 0
        return facts | {"degree": "success"} if facts["degree"] == "critical success" else facts

    def thrown(self, pool: Pool) -> Throw:
        way = -self._way if pool.opposes else self._way
        self.is_rough |= not way
        best = max(1, pool.sides - (pool.explodes and not (pool.adds_up and pool.counts)))
        return pool.throw(lambda sides: best if way > 0 else 1 if way else (sides + 1) // 2)
