"""Cuts a printout into volumes, and gives one of them its pictures."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from anyascii import anyascii

from rules.words.text import count
from services.printing.art import pictures
from services.printing.art.pictures import BookFace, SpellFace
from services.printing.printouts import Page, Printout

# The press's memory grows with the pages of a volume. These figures need only be near the template's.
MOST_PAGES = 250
LINES_ON_A_PAGE, LINES_OF_A_HEADING, LETTERS_IN_A_LINE = 27, 12, 56


@dataclass(frozen=True)
class Volume:
    title: str
    number: int
    of: int
    summary: str
    file_name: str
    template: str
    data: Callable[[], dict[str, object]]  # slow, for it draws the pictures


def bound(whole: Printout, number: int) -> Volume:
    volumes = _cut(whole.pages)
    number = max(1, min(number, len(volumes)))  # the book may have shrunk since the button was made
    pages, several = volumes[number - 1], len(volumes) > 1
    which = f"Volume {number} of {len(volumes)}" if several else ""
    name = (
        "-".join(re.findall("[a-z0-9]+", anyascii(whole.title).lower().replace("'", "")))[:80] or "grimoire"
    )
    held = _contents(whole.pages) or whole.remark or "Nothing is written in it yet"
    summary = held.rstrip(".") + "."
    if several:
        summary += f" This is {which.lower()}, from {pages[0].name} to {pages[-1].name}."
    return Volume(
        whole.title,
        number,
        len(volumes),
        summary,
        f"{name}-{number}.pdf" if several else f"{name}.pdf",
        "scroll" if whole.is_scroll else "grimoire",
        lambda: _illustrated(whole, pages, which),
    )


def _contents(pages: tuple[Page, ...]) -> str:
    sealed = sum(page.level is None for page in pages)
    parts = [count(len(pages) - sealed, "spell")] if sealed < len(pages) else []
    return ", and ".join(parts + [f"{count(sealed, 'entry', 'entries')} not identified"] * bool(sealed))


def _illustrated(whole: Printout, pages: list[Page], which: str) -> dict[str, object]:
    data = vars(whole) | {"volume": which, "pages": [_with_sigil(page) for page in pages]}
    if whole.is_scroll:
        return data | {"sigil": pictures.sigil(None)}
    face = BookFace(whole.title, whole.author, whole.look, whole.theme)
    return data | {"sigil": pictures.sigil(face), "cover": pictures.cover(face)}


def _with_sigil(page: Page) -> dict[str, object]:
    face = None if page.level is None else SpellFace(page.name, page.level, page.school)
    return vars(page) | {"sigil": pictures.sigil(face)}


def _cut(pages: tuple[Page, ...]) -> list[list[Page]]:
    """Into volumes of about the same thickness."""
    lengths = [_length(page) for page in pages]
    total, before = sum(lengths), 0
    volumes: list[list[Page]] = [[] for _ in range(max(1, -(-total // MOST_PAGES)))]
    for page, length in zip(pages, lengths, strict=True):
        volumes[before * len(volumes) // total].append(page)
        before += length
    return [one for one in volumes if one] or [[]]


def _length(page: Page) -> int:
    lines = [*page.text.splitlines(), *page.facts, *(text for _, text in page.techniques)]
    printed = sum(1 + len(line) // LETTERS_IN_A_LINE for line in lines)
    return 1 + (LINES_OF_A_HEADING + printed) // LINES_ON_A_PAGE
