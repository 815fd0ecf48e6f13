"""A campaign's coins as the GM types and reads them: `pp 10, sp 0.1`, or `1 gp = 10 sp = 100 cp`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from rules.values import Refusal
from rules.words.coins import (
    MAIN,
    NAMING,
    Coinage,
    coin_table,
    is_coin_name,
    parse_worth,
    split_at_numbers,
    typed_key,
)
from rules.words.text import cut, listing, one_line
from rules.words.typed import digits, unless_cleared

# Amounts that are all worth the same, each as a number and a coin.
Equation = Sequence[tuple[Fraction, str]]

_BETWEEN_ENTRIES = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9])")  # a comma among digits marks thousands


def show_rates(coinage: Coinage) -> str:
    """Lists the coins in a form that can be edited and typed back."""
    entries, chain = [], [f"1 {coinage.main}"]
    for name in coinage.largest_first:
        worth = coinage.worth[name]
        if worth >= MAIN or MAIN % worth:
            if name != coinage.main:
                entries.append(f"1 {name} = {Decimal(worth) / MAIN:,} {coinage.main}")
        else:
            chain.append(f"{MAIN // worth} {name}")
    return ", ".join([*entries, " = ".join(chain)] if chain[1:] else entries)


def edited(old: Coinage, name: str | None, rates: str | None) -> Coinage:
    """Renames the main coin, replaces the others, or both. Amounts keep their numbers in the main coin."""
    main = old.main if name is None else one_line(name)
    if not is_coin_name(main):
        raise Refusal(f"A coin's name has {NAMING}, such as gp, £ or an emoji.")
    if rates is None:
        return _renamed(old, main)
    if not unless_cleared(rates):
        return Coinage(main)
    entries = [entry.strip() for entry in _BETWEEN_ENTRIES.split(digits(rates)) if entry.strip()]
    equations = [_equation(entry) for entry in entries or [rates]]
    if name is None:
        main = _listed_at_one(equations, main)
    return Coinage(main, coin_table(main, _solved(equations, main)))


def _renamed(old: Coinage, main: str) -> Coinage:
    taken = old.named(main)
    if taken not in (None, old.main):
        raise Refusal(
            f"{taken} is already a coin here, beside {old.main}. Choose another name, or give coins too, "
            f"with the others' worth in {main}. Purses and prices would keep their numbers."
        )
    rates = {main if name == old.main else name: Fraction(worth, MAIN) for name, worth in old.worth.items()}
    return Coinage(main, coin_table(main, rates))


def _equation(entry: str) -> Equation:
    """Reads `1 gp = 10 sp`, `pp = 10` or `pp 10`. A number with no coin gets an empty name."""
    sides = [split_at_numbers(side) for side in entry.split("=")]
    if len(sides) == 1 and sides[0][0]:
        front, numbers, words = sides[0]
        sides = [(front if front.startswith(":") else front.rstrip(": "), [], []), ("", numbers, words)]
    amounts = []
    for front, numbers, words in sides:
        names = [name for name in (front, *words) if name]
        stray_minus = front.endswith("-")
        if len(sides) < 2 or len(numbers) > 1 or len(names) > 1 or stray_minus or not (names or numbers):
            raise Refusal(
                f"I can't read “{cut(entry, 40)}” as a coin and its worth. "
                "Type coins like “pp 10, sp 0.1, cp 0.01” or “1 gp = 10 sp = 100 cp”, or type none."
            )
        name = names[0] if names else ""
        number = parse_worth(numbers[0], name or sides[0][0] or "a coin") if numbers else Fraction(1)
        amounts.append((number, name))
    return amounts


def _listed_at_one(equations: Sequence[Equation], main: str) -> str:
    """A list that has `gp 1`, and leaves out the old main coin, renames that to gp."""
    if any(typed_key(name) == typed_key(main) for equation in equations for _, name in equation):
        return main
    for (number, name), *rest in equations:
        if name and number == 1 and rest == [(Fraction(1), "")]:
            return name
    return main


def _solved(equations: Sequence[Equation], main: str) -> dict[str, Fraction]:
    """Works out each coin's worth in the main coin, from any equation with a coin of known worth."""
    spelled, worth = {typed_key(main): main}, {main: Fraction(1)}
    waiting = [
        [(number, spelled.setdefault(typed_key(name), name) if name else main) for number, name in equation]
        for equation in equations
    ]
    while ready := next((one for one in waiting if any(name in worth for _, name in one)), None):
        waiting.remove(ready)
        value = next(number * worth[name] for number, name in ready if name in worth)
        if any(worth.setdefault(name, value / number) != value / number for number, name in ready):
            raise _contradiction(ready, main)
    if waiting:
        first = cut(waiting[0][0][1], 40)
        raise Refusal(
            f"That doesn't say what {first} is worth in {main}, the main coin. Add “1 {first} = 1 {main}” "
            f"with the right numbers, or add the option coin: {first} to count in that."
        )
    return worth


def _contradiction(equation: Equation, main: str) -> Refusal:
    others = [cut(name, 40) for _, name in equation if name != main]
    if others:
        return Refusal(f"That gives {listing(dict.fromkeys(others), 'or')} two different worths. Keep one.")
    return Refusal(
        f"{main} is the main coin, so it is worth 1. Give the others' worth in {main}, "
        "or name a new main coin with the coin option too."
    )
