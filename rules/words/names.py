"""Finding a thing by a name that was typed, pasted or picked from autocomplete."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from anyascii import anyascii

from rules import limits
from rules.values import Refusal
from rules.words import other_names
from rules.words.text import cut, emoji_named, fits, listing, one_line, unicode_pattern

T = TypeVar("T", covariant=True)

_PUNCTUATION = str.maketrans("‘’‛ʼ`´“”„–—−", "''''''\"\"\"---")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})  # `fold` already expands ß and the other ligatures
_LATIN = r"[^\P{Latin}a-z]"
_INVISIBLE = r"\p{Default_Ignorable_Code_Point}"
_NOTE = re.compile(r"\s*\(((?:[^()]|\([^()]*\))*)\)$")
_ID = re.compile(r"(?=.*[0-9])[0-9a-f]{12}")

LABEL = 100  # as much of a label as autocomplete shows


@dataclass(frozen=True, slots=True)
class Named(Generic[T]):
    """A thing that can be asked for by name, or by the id that a button carries."""

    thing: T
    id: str
    name: str
    note: str = ""
    is_a_spell: bool = False  # so it is found by a spell's other names too

    @property
    def label(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


class NoSuchSpell(Refusal):
    def __init__(self, text: str, typed: str) -> None:
        super().__init__(text)
        self.typed = typed


@lru_cache(maxsize=20_000)
def fold(name: str) -> str:
    """Normalises a name for comparing. Don't loosen it, or names already stored could come to clash."""
    return _folded(name)


def _folded(name: str) -> str:
    visible = name if name.isascii() else unicode_pattern(_INVISIBLE).sub("", name)
    return " ".join(unicodedata.normalize("NFKC", visible.translate(_PUNCTUATION)).casefold().split())


def unaccented(name: str) -> str:
    """Strips accents for searching, so Ł, ø and œ are found from any keyboard. Other scripts are kept."""
    if name.isascii():
        return " ".join(emoji_named(name).translate(_PUNCTUATION).lower().split())
    letters = unicodedata.normalize("NFD", _folded(emoji_named(name)))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return unicode_pattern(_LATIN).sub(lambda letter: anyascii(letter[0]).lower(), bare)


_loose = lru_cache(maxsize=20_000)(unaccented)


@lru_cache(maxsize=20_000)
def _spelled_out(name: str) -> str:
    return fold(emoji_named(name)).translate(_LIGATURES)


def new_name(typed: str | None, what: str) -> str:
    name = one_line(typed or "")
    if not fold(name) or not fits(name, limits.NAME):
        raise Refusal(f"{what} needs a name of 1 to {limits.NAME} characters. Type another.")
    if ";" in name:
        raise Refusal(f"{what} can't have a semicolon in its name, since that separates names in a list.")
    return name


def matches(typed: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    """Finds the things with this name, id or label. “Oeil” finds Œil, unless something is called Oeil."""
    exact = _called(typed, among, fold) or _called(typed, among, _spelled_out) or _cut_short(typed, among)
    return exact or _also_called(typed, among)


def _also_called(typed: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    keys = other_names.sought_under(fold(typed[: 4 * limits.NAME]))
    filed = ((one, other_names.filed_under(fold(one.name))) for one in among if one.is_a_spell)
    found = [(keys.index(key), one) for one, own in filed for key in own if key in keys]
    closest = min((place for place, _ in found), default=0)
    return [one for place, one in found if place == closest]


def shown(label: str) -> str:
    """A label as autocomplete shows it."""
    return cut(emoji_named(label), LABEL)


def _called(typed: str, among: Sequence[Named[T]], key_of: Callable[[str], str]) -> list[Named[T]]:
    key = key_of(typed)
    if exact := [one for one in among if one.id == typed or key_of(one.name) == key]:
        return exact
    begun = [one for one in among if key.startswith(key_of(one.name))]
    pasted = [one for one in begun if key in (key_of(one.label), key_of(shown(one.label)))]
    return pasted or [one for one in begun if _is_old_note(key.removeprefix(key_of(one.name)), one)]


def _cut_short(typed: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    """Matches a label that autocomplete cut short, as it does a name with many emoji."""
    if not typed.endswith("…"):
        return []
    return [one for one in among if fold(shown(one.label)) == fold(typed)]


def _is_old_note(rest: str, one: Named[T]) -> bool:
    """Accepts a pasted label whose note is out of date, but doesn't take “Ward (greater)” for Ward."""
    note = _NOTE.fullmatch(rest)
    return note is not None and (note[1].startswith("level") or not one.note.startswith("level"))


def find(typed: str, among: Iterable[Named[T]], what: str, way_forward: str = "") -> T:
    """Returns the one thing with this name, or refuses. A near miss is suggested, never picked."""
    choices = list(among)
    found = matches(typed, choices)
    if len(found) == 1:
        return found[0].thing
    if found:
        raise Refusal(
            f"More than one {what} is called “{found[0].name}”. Pick one from the list as you type."
        )
    check_not_an_id(typed, what, way_forward)
    if not fold(typed):
        raise Refusal(f"Which {what}? Pick one from the list as you type. {way_forward}".strip())
    near = [f"“{one.name}”" for one in best(typed, choices, 3)]
    hint = f"Did you mean {listing(near, 'or')}?" if near else ""
    text = " ".join(filter(None, [f"I find no {what} called “{cut(typed, 80)}”.", hint, way_forward]))
    raise NoSuchSpell(text, typed) if what == "spell" else Refusal(text)


def check_not_an_id(typed: str, what: str, way_forward: str = "") -> None:
    """Refuses an id that matched nothing. It came from a button or a quote, so its thing is gone."""
    if _ID.fullmatch(typed):
        raise Refusal(f"That {what} is no longer there, so nothing was changed. {way_forward}".strip())


def told_apart(names: Iterable[Named[T]], detail: Callable[[T], str] = lambda thing: "") -> list[Named[T]]:
    """Numbers things that share a label and adds `detail`. The number is first, as a label may be cut."""
    names = list(names)
    alike = Counter(fold(one.label) for one in names)
    passed: Counter[str] = Counter()
    for place, one in enumerate(names):
        if alike[key := fold(one.label)] > 1:
            passed[key] += 1
            notes = [f"no. {passed[key]}", one.note, detail(one.thing)]
            names[place] = replace(one, note=", ".join(filter(None, notes)))
    return names


def best(typed: str, among: Sequence[Named[T]], most: int) -> list[Named[T]]:
    """The closest names: the exact one, then those that start with the text, hold it, or nearly do."""
    key = _loose(typed)
    if not key:
        return list(among[:most])
    names = [_loose(one.name) for one in among]
    holding = sorted(
        (name != key, not name.startswith(key), name, place)
        for place, name in enumerate(names)
        if key in name
    )
    found = [among[hit[-1]] for hit in holding[:most]]
    if not holding or holding[0][0]:
        meant = _also_called(typed, among) or ([] if holding else _begun_otherwise(typed, among))
        found = [*meant, *(one for one in found if one not in meant)][:most]
    if found:
        return found
    from rapidfuzz import fuzz, process  # imported when first needed, to keep an idle bot small

    near = process.extract(key, names, scorer=fuzz.WRatio, score_cutoff=65, limit=None)
    return [among[place] for name, _, place in near if not _is_by_chance(name, key)][:most]


def _is_by_chance(name: str, typed: str) -> bool:
    """A short name lies inside many a long word, as Bo does in Nobodyhere."""
    return 2 * len(name) < len(typed) and all(
        len(word) > 2 * len(name) or word[0] != name[:1] for word in typed.split()
    )


def _begun_otherwise(typed: str, among: Sequence[Named[T]]) -> list[Named[T]]:
    """The spells that have another name that begins so."""
    name = fold(typed)
    starts = tuple(other_names.spelling(one) for one in (name, other_names.without_inventor(name)) if one)
    return [
        one for one in among if one.is_a_spell and other_names.spelling(fold(one.name)).startswith(starts)
    ]
