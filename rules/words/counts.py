"""A number of things as people type it: `3 Ropes`, `Rope x3`, `3 × Rope`."""

import re
from collections.abc import Callable, Sequence

from rules import limits
from rules.values import Refusal
from rules.words.name_lists import split_names
from rules.words.names import Named, T, fold, matches
from rules.words.text import cut
from rules.words.typed import semicolons

_NUMBER = r"(?P<count>[-−–]?[0-9]+(?:[.,][0-9]+)*)"
_UNITS = r"(?:foot|feet|ft|inch|yard|metre|meter|m|lbs?|pounds?|oz|gallon|days?|[cseg]p|pp)\b"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NUMBER} ?(?:[×*] ?|x )(?P<name>.+)",
        rf"[x×] ?{_NUMBER} (?P<name>.+)",
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_NUMBER}",
        rf"(?P<name>.+?) {_NUMBER} ?[x×]",
        rf"(?P<name>.+?) ?\([x×] ?{_NUMBER}\)",
        rf"{_NUMBER} (?!{_UNITS})(?P<name>.+)",
    )
]
NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_SPELLED = {"a": 1, "an": 1} | {word: number for number, word in enumerate(NUMBER_WORDS, 1)}
# These are counts only beside a known name. Otherwise they are part of one, as in Arrows (20).
_DOUBTFUL = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<name>.+?) ?\({_NUMBER}\)",
        rf"(?P<count>{'|'.join(_SPELLED)}) (?P<name>.+)",
        rf"{_NUMBER}(?: |x)(?P<name>.+)",
    )
]
_COMMA = re.compile(r",(?![0-9]{3}\b)\s*(?:and\s+)?")
_PLURALS = (("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), *((f"{end}es", end) for end in "sxzho"))
_UNSURE = re.compile(
    r"(?i)(?:[siu'’]s|[iv]es|[so]es|axes|lens|vas|tlas|boots|bracers|gauntlets|goggles|clothes|manacles|pipes"
    r"|tools|utensils|rations|caltrops|bearings|scales|herbs|inks|components|reagents|materials)$"
)
_LONGEST = limits.NAME * limits.UNITS_IN_A_CHARACTER


def name_key(name: str) -> str:
    """`Ten-foot pole` and `ten foot pole` are one name."""
    return " ".join(fold(name).replace("-", " ").replace("_", " ").split())


def times(thing: object, count: int) -> str:
    """`Healing potion × 7`. One of a thing is just its name."""
    return f"{thing} × {count:,}" if count != 1 else str(thing)


def counted(typed: str, among: Sequence[Named[T]]) -> tuple[int | None, str, list[Named[T]]]:
    """The count if there is one, the name, and the things so called. A whole name is never cut up."""
    key = name_key(typed)
    if any(typed == one.id or key in (name_key(one.name), name_key(one.label)) for one in among):
        return None, typed, _called(typed, among)
    if found := _but_for_plurals(typed, among):
        return None, typed, found
    readings = [
        (form, match) for form in (*_FORMS, *_DOUBTFUL) if (match := form.fullmatch(typed[:_LONGEST]))
    ]
    for _, match in readings:
        if found := _called(match["name"], among):
            return _number(match["count"], typed), match["name"], found
    if readings and readings[0][0] in _FORMS:
        form, match = readings[0]
        number = _number(match["count"], typed)
        return number, _singular(match["name"]) if number > 1 and form is _FORMS[-1] else match["name"], []
    return None, typed, matches(typed, among)


def entries(typed: str | None, among: Sequence[Named[T]], *, new_too: bool = False) -> list[str]:
    """Semicolons separate things. So do commas, between known names or before a count."""
    found = []
    for part in semicolons(typed):
        pieces = [piece.strip() for piece in _COMMA.split(part) if piece.strip()]
        if not pieces[1:] or counted(part, among)[2]:
            found.append(part)
            continue
        try:
            found += split_names(part, among)
        except Refusal:
            read = [counted(piece, among) for piece in pieces]
            if any(count for count, _, _ in read[1:]) or all(count or known for count, _, known in read):
                found += pieces
            elif new_too:
                found.append(part)
            else:
                raise
    return found


def _called(name: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    exact = _same(fold, name, among) or _same(name_key, name, among) or _but_for_plurals(name, among)
    return exact or matches(name, among)


def _same(key_of: Callable[[str], str], name: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    key = key_of(name)
    return [one for one in among if key_of(one.name) == key]


def _but_for_plurals(name: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    """Torches, Potions of healing, Knives."""
    words = name_key(name).split()
    theirs = ((one, name_key(one.name).split()) for one in among)
    return [one for one, own in theirs if len(own) == len(words) and all(map(_is_one_word, own, words))]


def _is_one_word(*pair: str) -> bool:
    one, many = sorted(pair, key=len)
    return one == many or any(many.endswith(end) and many[: -len(end)] + own == one for end, own in _PLURALS)


def _singular(name: str) -> str:
    """`3 Potions of healing` are three of one potion. Where English is unsure, the name stays as typed."""
    head, of, rest = name.partition(" of ")
    if _UNSURE.search(head):
        return name
    return re.sub(r"(?:(?<=ch|sh)es|(?<=x)es|s)$", "", head) + of + rest


def _number(text: str, typed: str) -> int:
    if text.lower() in _SPELLED:
        return _SPELLED[text.lower()]
    is_whole = re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}", text)
    number = int(text.replace(",", "")) if is_whole else 0
    if not 1 <= number <= limits.COUNT:
        raise Refusal(
            f"The count in “{cut(typed, 80)}” must be a whole number from 1 to {limits.COUNT:,}. "
            "Type it like 3 Torch, or Torch x3."
        )
    return number
