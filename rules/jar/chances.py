"""The arithmetic of one throw."""

from collections.abc import Iterable
from fractions import Fraction

from rules.jar.sheet import Handful


def of_one(sides: int, face: int) -> Fraction:
    return Fraction(max(sides - face + 1, 0), sides)


def of_throw(dice: Iterable[int], needed: int, face: int) -> Fraction:
    """The exact chance that at least `needed` of the dice show `face` or more."""
    ways, outcomes = [1] + [0] * (needed - 1), 1  # of each number of successes that is too few
    for sides in dice:
        hits = max(sides - face + 1, 0)
        ways = [same * (sides - hits) + fewer * hits for same, fewer in zip(ways, [0, *ways], strict=False)]
        outcomes *= sides
    return Fraction(outcomes - sum(ways), outcomes)


def lost_on_failure(staked: Handful) -> Handful:
    """Half, rounded down, the lesser ones first."""
    return tuple(sorted(staked)[: len(staked) // 2])
