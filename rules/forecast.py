"""Exact forecasts of work that takes throw after throw: how it ends, and what it costs on the way."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

HORIZON = 1000  # throws; averages are exact beyond it, but the course isn't followed further

NEVER = Fraction(0)


@dataclass(frozen=True)
class Throw:
    """One attempt. Whatever chance is left over is a plain failure, which costs only the fee and the time."""

    success: Fraction
    fee: int = 0
    hours: int = 0
    disaster: Fraction = NEVER  # all progress is lost, and the work begins again
    lockout: Fraction = NEVER  # the work is over


@dataclass(frozen=True)
class Stage:
    """Where things stand after so many throws. The chances are cumulative."""

    throws: int
    hours: int
    money: int
    # Over `ways`, unreduced: reducing a thousand long fractions costs more than the whole forecast.
    done_ways: int
    locked_ways: int
    ways: int

    @property
    def done(self) -> Fraction:
        return Fraction(self.done_ways, self.ways)

    def over_in(self, share: Fraction) -> bool:
        return (self.done_ways + self.locked_ways) * share.denominator >= self.ways * share.numerator


@dataclass(frozen=True)
class Forecast:
    """For a wizard who keeps at it until the work is done or closed, whatever it costs."""

    success: Fraction
    disaster: Fraction  # at least one
    lockout: Fraction
    throws: Fraction  # this and the next two are averages
    hours: Fraction
    money: Fraction
    course: Callable[[], Iterator[Stage]]  # from before the first throw

    def stages(self) -> Iterator[Stage]:
        return islice(self.course(), HORIZON + 1)

    @cached_property
    def ninetieth(self) -> Stage | None:
        """By when the work is over, nine times in ten. None if that is past the horizon."""
        return next((stage for stage in self.stages() if stage.over_in(Fraction(9, 10))), None)

    def within(self, *, hours: int | None = None, money: int | None = None) -> Stage:
        """The furthest that these means reach."""
        stages = self.stages()
        last = next(stages)
        for stage in stages:
            if (hours is not None and stage.hours > hours) or (money is not None and stage.money > money):
                break
            last = stage
        return last


def repeat(throw: Throw, steps: int = 1, done: int = 0, *, hours: int = 0, money: int = 0) -> Forecast:
    """The same throw until `steps` have succeeded, of which `done` have. It must be able to succeed.

    `hours` and `money` come once, on top: a commission, say. Negative, they are what is already put in.
    """
    setback = throw.disaster + throw.lockout

    def run(left: int) -> tuple[Fraction, Fraction, Fraction]:
        """Up to the first setback: the chances of finishing and of a disaster, and the average throws."""
        if not setback:
            return Fraction(1), NEVER, left / throw.success
        through = (throw.success / (throw.success + setback)) ** left
        return through, (1 - through) * throw.disaster / setback, (1 - through) / setback

    through, disaster, throws = run(steps - done)
    afresh, again, throws_afresh = run(steps)
    success = through + disaster * afresh / (1 - again)
    throws += disaster * throws_afresh / (1 - again)

    def course() -> Iterator[Stage]:
        chances = (throw.success, throw.disaster, throw.lockout)
        sides = math.lcm(*(chance.denominator for chance in chances))
        up, back, out = (int(chance * sides) for chance in chances)
        at = [int(step == done) for step in range(steps + 1)]  # the ways to stand at each step
        number, locked, ways = 0, 0, 1
        while True:
            spent = max(0, hours + number * throw.hours), max(0, money + number * throw.fee)
            yield Stage(number, *spent, at[-1], locked, ways)
            going = sum(at[:-1])
            if not going:
                return
            stay = [count * (sides - up - back - out) for count in at[:-1]] + [at[-1] * sides]
            arrive = [going * back] + [count * up for count in at[:-1]]
            at = [stayed + arrived for stayed, arrived in zip(stay, arrive, strict=True)]
            number, locked, ways = number + 1, locked * sides + going * out, ways * sides

    mean_hours, mean_money = hours + throws * throw.hours, money + throws * throw.fee
    return Forecast(success, disaster, 1 - success, throws, mean_hours, mean_money, course)


def in_turn(throws: Sequence[Throw], *, hours: int = 0, money: int = 0) -> Forecast:
    """Each throw once, in order, until one succeeds. If none does, that is the lock-out."""
    stages = [Stage(0, hours, money, 0, 0, 1)]
    going, mean_throws, mean_hours, mean_money = Fraction(1), NEVER, Fraction(hours), Fraction(money)
    for number, throw in enumerate(throws, 1):
        mean_throws += going
        mean_hours += going * throw.hours
        mean_money += going * throw.fee
        hours, money, going = hours + throw.hours, money + throw.fee, going * (1 - throw.success)
        failed, ways = going.as_integer_ratio()
        stages.append(Stage(number, hours, money, ways - failed, failed * (number == len(throws)), ways))
    return Forecast(1 - going, NEVER, going, mean_throws, mean_hours, mean_money, lambda: iter(stages))
