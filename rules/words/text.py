"""Text as the rules write it: plain, with marks that no user can type.

Nothing below the cogs writes Markdown, so the renderer escapes everything and users' text stays text.
A spell is written as a mark that holds its id, and gets its name only once the audience is known.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import cast

from rules import limits

# Unicode noncharacters, which `clean` takes out of all input.
SPELL, END_SPELL, STRONG, END_STRONG, MARKUP, END_MARKUP = map(chr, range(0xFDD0, 0xFDD6))
NEW_PAGE = "\f"  # as a line of a card. `clean` takes this out too.

SERVER_EMOJI = re.compile(r"<a?:([0-9A-Za-z_]{1,32}):[0-9]{17,20}>")
LETTER = rf"{SERVER_EMOJI.pattern}|\X"  # what a person counts as one character

_SPELL = re.compile(f"{SPELL}(.*?){END_SPELL}")
_MARKS = re.compile(f"[{SPELL}-{END_MARKUP}]")
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff{SPELL}-{END_MARKUP}]")


def clean(typed: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", typed)).strip()


def one_line(typed: str) -> str:
    return " ".join(clean(typed).split())


def strong(text: str) -> str:
    return f"{STRONG}{text}{END_STRONG}"


def plain(text: str) -> str:
    return _MARKS.sub("", text)


def name_spells(text: str, name: Callable[[str], str]) -> str:
    return _SPELL.sub(lambda mark: name(mark[1]), text) if SPELL in text else text


def spells_in(text: str) -> list[str]:
    """The ids of the spells that are marked in it."""
    return _SPELL.findall(text)


@cache
def unicode_pattern(pattern: str) -> re.Pattern[str]:
    """For what `re` can't match. The library is large, and plain English never needs it."""
    import regex

    return cast(re.Pattern[str], regex.compile(pattern))


def cut(text: str, most: int) -> str:
    """Shortens text to at most `most` UTF-16 units, never splitting an accent or an emoji."""
    if width(text) <= most:
        return text
    kept, room = "", most - 1
    for letter in unicode_pattern(LETTER).finditer(text):
        room -= width(letter[0])
        if room < 0:
            break
        kept += letter[0]
    return kept + "…"


def width(text: str) -> int:
    """Counts UTF-16 units, as Discord's limits do. Our own limits use `fits`."""
    return len(text.encode("utf-16-le")) // 2


def length(text: str) -> int:
    """Counts characters as a person would: an emoji is one, and so is a letter with its accents."""
    is_plain = text.isascii() and text.isprintable() and "<" not in text
    return len(text) if is_plain else sum(1 for _ in unicode_pattern(LETTER).finditer(text))


def fits(text: str, most: int) -> bool:
    """Checks text against a limit in characters. Its size is capped too, as accents can pile up forever."""
    return len(text) <= most or (width(text) <= most * limits.UNITS_IN_A_CHARACTER and length(text) <= most)


def emoji_named(text: str) -> str:
    """Writes server emoji as :name:, for labels, where Discord would show their raw code."""
    return SERVER_EMOJI.sub(r":\1:", text)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(things: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def a_few(things: Sequence[object], most: int) -> str:
    """As in "Ann, Bo and 12 more"."""
    return listing([*things[:most], *([f"{len(things) - most:,} more"] if things[most:] else [])])


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """Shows a chance to two decimal places, but never rounds it to 0% or 100%."""
    if 0 < chance < 0.00005:
        return "under 0.01%"
    if 0.99995 <= chance < 1:
        return "over 99.99%"
    return f"{float(chance * 100):.2f}".rstrip("0").rstrip(".") + "%"


def bar(done: int, needed: int) -> str:
    """Draws a progress bar of ten cells, which is full only when the work is done."""
    full = 10 if done >= needed else max(min(done, 1), 10 * done // needed)
    return "▰" * full + "▱" * (10 - full)


def pips(done: int, needed: int) -> str:
    return f"{'●' * done}{'○' * (needed - done)} {done}/{needed}"


def section(heading: str, lines: Iterable[str]) -> tuple[str, ...]:
    """Puts a heading above the lines, or returns nothing if there are no lines."""
    body = tuple(lines)
    return ("", strong(heading), *body) if body else ()


def file_stem(title: str) -> str:
    """The start of a file's name. Letters of any script stay, with their accents and vowel signs."""
    letters = (one if unicodedata.category(one)[0] in "LMN" else " " for one in title.lower())
    stem = "-".join(unicodedata.normalize("NFC", "".join(letters)).split())
    return (
        stem.encode()[:150].decode(errors="ignore").rstrip("-") or "spellwright"
    )  # a disk's limit is in bytes
