"""Dice as they are typed and shown. The rules get every face from a `Dice` passed in."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from rules import limits
from rules.text import cut
from rules.typed import digits
from rules.values import Refusal

Dice = Callable[[int], int]

_TERM = re.compile(r"(-?)([0-9]{0,4})d([1-9][0-9]{0,2})")


def parse_dice(typed: str, *, negative: bool = False) -> dict[int, int]:
    """How many dice of each number of sides: `2d6 d20` is {6: 2, 20: 1}."""
    dice: Counter[int] = Counter()
    for term in re.split(r"[\s,;+]+", digits(typed).casefold().strip(" ,;+")):
        match = _TERM.fullmatch(term)
        if not match or (match[1] and not negative):
            raise Refusal(f"I can't read “{cut(term, 40)}” as dice. Type them like 2d6 d20.")
        dice[int(match[3])] += int(match[1] + (match[2] or "1"))
    if sum(map(abs, dice.values())) > limits.DICE:
        raise Refusal(f"That is more than {limits.DICE} dice. Name fewer.")
    return {sides: number for sides, number in sorted(dice.items()) if number}


def show_dice(sides: Iterable[int]) -> str:
    groups = sorted(Counter(sides).items())
    return " ".join(f"{number if number > 1 else ''}d{die}" for die, number in groups) or "no dice"


def percentile(target: int) -> Fraction:
    """The chance of d100 at or under a target."""
    return Fraction(min(max(target, 0), 100), 100)
