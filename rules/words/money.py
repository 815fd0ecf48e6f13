"""Money as it is typed and shown. It is kept as whole hundredths of the campaign's main coin."""

import re
from decimal import Decimal
from functools import lru_cache

from rules import limits
from rules.values import Refusal
from rules.words.coins import KNOWN, MAIN, Coinage, coin_key, split_at_numbers, typed_key
from rules.words.text import SERVER_EMOJI, cut, emoji_named, listing
from rules.words.typed import digits

_AMOUNT = re.compile(r"([+-]?)\s*([^\s0-9.,+-]*)\s*([+-]?)([0-9.,]*[0-9][0-9.,]*)\s*(.*)")
_JOINER = re.compile(r"[,;&+]$|[, ]and$", re.IGNORECASE)
_INITIALS = {"s": "sp", "c": "cp"}


class _Unreadable(Exception):
    """Why some text is no amount."""


def show_money(hundredths: int, coinage: Coinage) -> str:
    """Shows an amount in the main coin and the smaller ones, or with decimals if those can't make it up."""
    main, (whole, rest) = coinage.main, divmod(abs(hundredths), MAIN)
    change = _small_change(rest, coinage) if rest else []
    number = f"{whole:,}.{rest:02}" if rest and not change else f"{whole:,}"
    in_main = f"{main}{number}" if len(main) == 1 and not main.isalnum() else f"{number} {main}"
    terms = [in_main, *change] if whole or not change else change
    return ("−" if hundredths < 0 else "") + " ".join(terms)


def exact_amount(hundredths: int) -> str:
    """As it is typed with no coin, and so means the same whatever the other coins come to be worth."""
    return f"{hundredths // MAIN}.{hundredths % MAIN:02}"


def bare_amount(hundredths: int) -> str:
    """Likewise, with no zeros after the point: 12.5 or 12."""
    return exact_amount(hundredths).rstrip("0").rstrip(".")


def parse_money(typed: str, coinage: Coinage, *, negative: bool = False) -> int:
    """Reads an amount. A sign at its front counts for all of its coins."""
    try:
        amount, minus = _in_several(typed, coinage) if coinage.worth else _in_one(typed, coinage.main)
        if amount > limits.MONEY:
            raise _Unreadable(f"the most is {show_money(limits.MONEY, coinage)}")
        if minus and not negative:
            raise _Unreadable("it can't be negative here")
    except _Unreadable as cause:
        raise Refusal(
            f"I can't read “{cut(typed, 40)}” as money: {cause}. Type it like {_example(coinage)}."
        ) from None
    return -int(amount) if minus else int(amount)


def _small_change(hundredths: int, coinage: Coinage) -> list[str]:
    """Players count in tens where they can, and reach for electrum last."""
    smaller: dict[int, str] = {}
    for name in coinage.largest_first:
        if coinage.worth[name] < MAIN:
            smaller.setdefault(coinage.worth[name], name)
    if 10 in smaller:
        usual = [worth for worth in smaller if worth in (10, 1)]
    else:
        usual = [worth for worth, name in smaller.items() if typed_key(name) != "ep"]
    counted = _counted_out(hundredths, tuple(usual)) or _counted_out(hundredths, tuple(smaller)) or ()
    return [f"{number} {smaller[worth]}" for worth, number in counted if number]


@lru_cache(maxsize=4096)
def _counted_out(hundredths: int, worths: tuple[int, ...]) -> tuple[tuple[int, int], ...] | None:
    """Makes up an amount exactly, with as many of each larger coin as leaves that possible."""
    if not worths:
        return None if hundredths else ()
    for number in range(hundredths // worths[0], -1, -1):
        rest = _counted_out(hundredths - number * worths[0], worths[1:])
        if rest is not None:
            return (worths[0], number), *rest
    return None


def _in_one(typed: str, coin: str) -> tuple[Decimal, bool]:
    # An emoji's digits are no part of the amount.
    text = typed.replace(coin, " ") if SERVER_EMOJI.search(coin) else typed
    match = _AMOUNT.fullmatch(digits(emoji_named(text)))
    if not match or (match[1] and match[3]):
        raise _Unreadable("it isn't a number")
    if match[5][:1].isdecimal():
        raise _Unreadable("it has a space among its digits")
    for unit in filter(None, (match[2], match[5])):
        if coin_key(unit) == typed_key(coin):
            continue
        if coin_key(unit) in KNOWN:
            raise _Unreadable(f"this campaign counts in {coin}, and I don't convert {unit}")
        raise _Unreadable(f"“{cut(unit, 20)}” is neither a digit nor this campaign's coin ({coin})")
    return _number(match[4]) * MAIN, "-" in (match[1], match[3])


def _in_several(typed: str, coinage: Coinage) -> tuple[Decimal, bool]:
    """Each number is followed by its coin. The first may have it in front, as in £5."""
    if len(typed) > limits.DESCRIPTION:
        raise _Unreadable("it is too long")
    front, numbers, words = split_at_numbers(digits(typed))
    signs, in_front = re.findall("^[+-]|[+-]$", front), re.sub("^[+-]|[+-]$", "", front).strip()
    if not numbers or len(signs) > 1:
        raise _Unreadable("it isn't a number")
    if "" in words[1 if in_front else 0 : -1]:
        raise _Unreadable("it has a space among its digits")
    total = Decimal(0)
    for place, (number, word) in enumerate(zip(numbers, words, strict=True)):
        unit = word
        if place < len(numbers) - 1 and not coinage.named(word):
            if word.endswith("-") or (word.endswith("+") and "-" in signs):
                raise _Unreadable("a sign goes at the front, and counts for all of it")
            unit = _JOINER.sub("", word).rstrip(", ")
        names = {_coin(one, coinage) for one in (unit, "" if place else in_front) if one}
        if len(names) > 1 or (not names and len(numbers) > 1):
            raise _Unreadable(f"{cut(number, 20)} needs one coin after it")
        name = names.pop() if names else coinage.main
        part = _number(number) * coinage.worth[name]
        if part != part.to_integral_value():
            raise _Unreadable(f"{number} {name} doesn't come out even in steps of {show_money(1, coinage)}")
        total += part
    return total, "-" in signs


def _coin(word: str, coinage: Coinage) -> str:
    name = coinage.named(word) or coinage.named(_INITIALS.get(word.lower(), word))
    if name is None:
        coins = listing(coinage.largest_first)
        raise _Unreadable(
            f"“{cut(emoji_named(word), 20)}” is none of this campaign's coins, which are {coins}"
        )
    return name


def _number(text: str) -> Decimal:
    if "/" in text:
        raise _Unreadable("a fraction is typed with decimals")
    if "," in text and not re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text):
        raise _Unreadable("a comma marks thousands, and a point marks decimals")
    if not re.fullmatch(r"[0-9,]*(\.[0-9]{0,2})?", text):
        raise _Unreadable("it can have one point and at most two decimals")
    return Decimal(text.replace(",", ""))


def _example(coinage: Coinage) -> str:
    others = [name for name in coinage.largest_first if name != coinage.main]
    if not others:
        return "1,000 or 12.50"
    tenths = [name for name in others if coinage.worth[name] == 10]
    return f"1,000 or {show_money(12 * MAIN, coinage)} 5 {(tenths or others)[-1]}"
