"""An uploaded spell list, with each row read as a GM's edit of one spell."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules import limits
from rules.catalogue.edits import SpellEdit
from rules.details import Detail
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.classes import MOST_CLASSES, class_levels, class_name, known_class, spell_level
from rules.words.names import new_name
from rules.words.text import count, cut, fits, listing
from rules.words.typed import ticked
from rules.world.spells import Spell
from rules.world.world import World
from services.imports.readers import formats
from services.imports.readers.documents import read_document
from services.imports.readers.rows import SpellRow
from services.imports.readers.tables import FORMULA_ERROR, SheetTable
from services.imports.spells.spell_names import take_catalogue_names
from services.imports.uploads import Upload

USUAL_CLASSES = ("wizard", "magic-user")  # whose level a spell takes, where each class has its own

_LONGEST = {"description": limits.DESCRIPTION, "school": limits.NAME}
_LONGEST |= dict.fromkeys(("range", "duration", "casting_time"), limits.LINE)


@dataclass
class SpellList:
    notes: list[str]  # how the file was read
    table: SheetTable | None = None  # none for JSON
    edits: dict[int, SpellEdit] = field(default_factory=dict)  # by row number, as are the next two
    wrong: dict[int, str] = field(default_factory=dict)
    remarks: dict[int, list[str]] = field(default_factory=dict)  # what was left out of a row that is kept


def details_in_use(world: World) -> dict[str, Detail[Spell]]:
    """Only these are read, since a spell site's column may share a heading with another by chance."""
    rulebook = rulebook_of(world)
    return {one.name: one for one in rulebook.spell_details if one.name in rulebook.spell_fields}


def read_spell_list(world: World, upload: Upload) -> SpellList:
    wanted = details_in_use(world)
    spells, rows = _rows(upload, wanted)
    _split_by_class(rows.values())
    if only_class := class_name(upload.only_class):
        rows = _of_class(spells, rows, only_class)
    elif any(not row.level and any(row.classes.values()) for row in rows.values()):
        spells.notes.append(
            "Each class has its own level here. A spell gets the wizard's, or else its lowest, and keeps the "
            "others. To take one class only, run /spell import again with class."
        )
    if len(rows) > limits.SPELLS:
        raise Refusal(
            f"That lists {len(rows):,} spells, and a catalogue holds {limits.SPELLS:,}. Trim it, or "
            "name a class."
        )
    spells.notes += take_catalogue_names(rows.values(), world.spells)
    for number, row in rows.items():
        try:
            spells.edits[number] = as_edit(row, wanted, only_class)
        except Refusal as refusal:
            spells.wrong[number] = str(refusal)
        else:
            spells.remarks[number] = row.notes
    return spells


def as_edit(row: SpellRow, details: Mapping[str, Detail[Spell]], only_class: str = "") -> SpellEdit:
    """Only a bad name or level is refused. What else is left out is added to the row's notes."""
    if row.fault:
        raise Refusal(row.fault)
    if not row.name or FORMULA_ERROR.fullmatch(row.name):
        raise Refusal("A spell needs a name, and this one's is empty, null or a spreadsheet error.")
    name = new_name(row.name, "A spell")
    level = _level(name, row, only_class)
    cells = {about: _usable(row, about, getattr(row, about), most) for about, most in _LONGEST.items()}
    own = {
        about: details[about].from_cell(text)
        for about, cell in row.other_cells.items()
        if about in details
        and (text := _usable(row, about, cell, limits.SPELL_LIST if details[about].link else limits.NAME))
    }
    if len(row.classes) > MOST_CLASSES:
        row.notes.append(f"Only its first {MOST_CLASSES} classes are kept.")
    classes = dict(list(row.classes.items())[:MOST_CLASSES]) or None
    return SpellEdit(name, level, hidden=_hidden(row), classes=classes, details=own, **cells)


@formats.naming(formats.SPELL_FORMATS)
def _rows(upload: Upload, details: Mapping[str, Detail[Spell]]) -> tuple[SpellList, dict[int, SpellRow]]:
    document = read_document(upload.name, upload.content)
    if document is None:
        headings = {name: one.headings for name, one in details.items()}
        from services.imports.readers.spells.sheet import read_sheet  # kept out of an idle bot

        table, rows = read_sheet(upload.name, upload.content, headings, upload.chosen)
        return SpellList(list(table.how_it_was_read()), table), rows
    tool, rows = formats.spells_in(document)
    notes = [f"Read as {tool}: {count(len(rows), 'spell')} in the file."]
    for row in rows.values():
        row.unread += [about for about in row.other_cells if about not in details]
    notes += formats.left_out_of(document, rows)
    if (total := document["count"].whole) > len(rows):
        notes.append(f"⚠️ This is one page of {total:,} spells. Save the other pages, and import each.")
    return SpellList(notes), rows


def _split_by_class(rows: Iterable[SpellRow]) -> None:
    """Reads levels such as “bard 2, wizard 3”. An unknown class must recur, or “about 3” would name one."""
    found = [(row, class_levels(row.level)) for row in rows if spell_level(row.level) is None]
    tally = Counter(name for _, levels in found for name in levels)
    for row, levels in found:
        levelled = (name for name, level in levels.items() if level is not None)
        if any(known_class(name) or tally[name] > 1 for name in levelled):
            row.level, row.classes = "", row.classes | levels


def _of_class(spells: SpellList, rows: Mapping[int, SpellRow], wanted: str) -> dict[int, SpellRow]:
    kept = {number: row for number, row in rows.items() if wanted in row.classes}
    if not kept:
        tally = Counter(name for row in rows.values() for name in row.classes)
        found = listing(sorted(name.title() for name, _ in tally.most_common(30)))
        others = f"Its classes are {found}." if found else "It names no classes, so leave class out."
        raise Refusal(f"That file has no spell of the class “{wanted}”. {others}")
    others = count(len(rows) - len(kept), "other")
    spells.notes.append(f"Only the {wanted}'s spells are taken, at that class's level. Left out: {others}.")
    return kept


def _level(name: str, row: SpellRow, only_class: str) -> int:
    by_class = {one: level for one, level in row.classes.items() if level is not None}
    if only_class in by_class:
        return by_class[only_class]
    if (level := spell_level(row.level)) is not None:
        return level
    if row.level:
        raise Refusal(
            f"I can't read “{cut(row.level, 40)}” as a level from 0 to {limits.SPELL_LEVEL}, for “{name}”. "
            "Write it like 3, 3rd or Cantrip."
        )
    if not by_class:
        raise Refusal(f"“{name}” has no level: it is empty or null. Fill it in.")
    return next((by_class[one] for one in USUAL_CLASSES if one in by_class), min(by_class.values()))


def _usable(row: SpellRow, about: str, text: str, most: int) -> str | None:
    label = about.replace("_", " ")
    if FORMULA_ERROR.fullmatch(text):
        row.notes.append(f"Its {label} is the spreadsheet error {text}, and is left out.")
        return None
    if fits(text[: most * limits.UNITS_IN_A_CHARACTER + 1], most):
        return text or None
    if about != "description":
        row.notes.append(f"Its {label} is over {most:,} characters long, and is left out.")
        return None
    row.notes.append(f"Its description is over {most:,} characters long, and the end is left out.")
    return re.sub(r"\s+\S{0,30}…$", " …", cut(text, most))


def _hidden(row: SpellRow) -> bool | None:
    if (cell := row.other_cells.get("hidden")) is None:
        return None
    try:
        return ticked(cell, "Hidden")
    except Refusal:
        row.notes.append(f"“{cut(cell, 40)}” under Hidden is neither yes nor no, so to be safe it is hidden.")
        return True
