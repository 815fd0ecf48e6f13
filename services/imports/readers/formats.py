"""Telling a file's format by its shape, and saying which formats we read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rules import limits
from rules.values import Refusal
from rules.words.text import cut, listing
from services.imports.readers.documents import Node
from services.imports.readers.rows import CharacterRow, SpellRow
from services.imports.readers.tables import ColumnUnclear

SPELL_FORMATS = (
    "I read spell lists as CSV, TSV or xlsx, and as JSON from 5e-database, Open5e, Avrae, 5etools or Foundry."
)
CHARACTER_FORMATS = (
    "I read a character as JSON from /wizard export, Foundry (dnd5e or pf2e), Pathbuilder 2e or D&D Beyond, "
    "and a GM's roster as CSV, TSV or xlsx."
)
SAMPLED = 50  # entries, of which one must have a format's shape

_HOLDER = re.compile(r"^(system|data|fields)\.")
# Keys by which a tool files a spell, and which say nothing of the spell itself.
_BOOKKEEPING = re.compile(
    r"(^|\.)(_\w+|id|pk|key|index|slug|url|img|image|sort|folder|flags|ownership|permission|document\w*)(\.|$)"
)

Fits = Callable[[Node], bool]


def _spell_readers() -> dict[str, tuple[Fits, Callable[[Node], SpellRow | None]]]:
    """The loosest shapes come last. Readers are loaded at first use, to keep an idle bot small."""
    from services.imports.readers.spells import avrae, five_e_database, five_e_tools, foundry, open5e

    return {
        "Foundry": (foundry.fits, foundry.read),
        "5etools": (five_e_tools.fits, five_e_tools.read),
        "Open5e": (open5e.fits, open5e.read),
        "Avrae": (avrae.fits, avrae.read),
        "5e-database": (five_e_database.fits, five_e_database.read),
    }


def _character_readers() -> dict[str, tuple[Fits, Callable[[Node], CharacterRow]]]:
    from services.imports.readers.characters import (
        dndbeyond,
        foundry_dnd5e,
        foundry_pf2e,
        pathbuilder,
        spellwright,
    )

    return {
        "Spellwright": (spellwright.fits, spellwright.read),
        "Pathbuilder 2e": (pathbuilder.fits, pathbuilder.read),
        "Foundry pf2e": (foundry_pf2e.fits, foundry_pf2e.read),
        "Foundry dnd5e": (foundry_dnd5e.fits, foundry_dnd5e.read),
        "D&D Beyond": (dndbeyond.fits, dndbeyond.read),
    }


@contextmanager
def naming(formats: str) -> Iterator[None]:
    """Whatever is wrong with a file, its refusal ends with what we do read."""
    try:
        yield
    except ColumnUnclear:
        raise
    except Refusal as refusal:
        raise Refusal(f"{refusal}\n\n{formats}") from None


def spells_in(document: Node) -> tuple[str, dict[int, SpellRow]]:
    """The format's name, and the spells by their place in the file."""
    if tool := _character_format(document):
        raise Refusal(f"That is a character from {tool}, not a spell list. Use /wizard import.")
    entries, tool = _entries(document), _spell_format(document)
    if not tool:
        raise Refusal(_unknown(document, "spells"))
    if tool == "5etools":
        from services.imports.readers.spells.five_e_tools import with_copies_filled

        entries = with_copies_filled(entries)
    rows = {}
    for number, entry in enumerate((Node(one.value, asked=set()) for one in entries), 1):
        if row := _spell_readers()[tool][1](entry):
            paths = (Node(_HOLDER.sub("", path)).text for path in entry.unread())
            row.unread = [cut(path, 40) for path in paths if not _BOOKKEEPING.search(path)]
            rows[number] = row
    return tool, rows


def left_out_of(document: Node, rows: Mapping[int, SpellRow]) -> Iterator[str]:
    """Names what a spell list holds besides what was read, as a spreadsheet's preview names its columns."""
    if fields := Counter(path for row in rows.values() for path in row.unread):
        yield f"Fields left out: {cut(', '.join(path for path, _ in fields.most_common()), limits.LINE)}."
    entries = _entries(document)
    if others := [entry for number, entry in enumerate(entries, 1) if number not in rows]:
        from services.imports.readers.spells.foundry import named

        yield f"Left out, as no spell: {named(one['fields'] or one for one in others)}."
    lists = [Node(key).text for key, one in document.pairs() if one.is_list and one and list(one) != entries]
    if lists and entries != [document]:
        yield f"Other parts left out: {cut(', '.join(lists), limits.LINE)}."


def character_in(document: Node) -> tuple[str, CharacterRow]:
    if document.is_list and len(entries := list(document)) == 1:
        document = entries[0]
    tool = _character_format(document)
    if not tool and (tool := _spell_format(document)):
        raise Refusal(f"That is a spell list from {tool}, not a character. The GM can use /spell import.")
    if not tool:
        raise Refusal(_unknown(document, "character"))
    row = _character_readers()[tool][1](document)
    if empty := [what for what, text in (("name", row.name), ("level", row.level)) if not text]:
        raise Refusal(
            f"That file from {tool} has a null or nothing as the character's {listing(empty)}. "
            "Finish the character there, and export it again."
        )
    return tool, row


def _character_format(document: Node) -> str:
    return next((tool for tool, (fits, _) in _character_readers().items() if fits(document)), "")


def _spell_format(document: Node) -> str:
    entries = _entries(document)
    sample = entries[:: len(entries) // SAMPLED + 1]
    return next((tool for tool, (fits, _) in _spell_readers().items() if any(map(fits, sample))), "")


def _entries(document: Node) -> list[Node]:
    """A list may be bare, or one part of its file. A file may also be a single spell."""
    holders = (document, *(document[key] for key in ("spell", "spells", "results", "items", "data.spells")))
    return next((list(holder) for holder in holders if holder.is_list), [document])


def _unknown(document: Node, what: str) -> str:
    if document["format"].text.startswith("spellwright"):
        return (
            "That is one of Spellwright's own exports. A campaign's goes into /campaign import, and "
            "/wizard export gives one character to import."
        )
    if document["success"].value is False:
        return "That file holds only an error from its site. Make the character public, and save it again."
    kind = document["type"].text
    if kind not in ("", "character") and document.first("system", "data"):
        return f"That Foundry file is of the type “{cut(kind, 40)}”, so I find no {what} in it."
    first = next(iter(document)) if document.is_list else document
    if nulls := [f"“{cut(Node(key).text, 30)}”" for key, one in first.pairs() if one.value is None]:
        keys = listing(nulls[:4])
        return f"I find no {what} in that JSON file, which has a null for {keys}. Export it again."
    return f"I find no {what} in that JSON file. It is of another kind, or from another tool."
