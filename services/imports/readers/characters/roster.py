"""A roster: a spreadsheet with a row for each character."""

import re
from collections.abc import Mapping, Sequence

from rules.words.classes import casts_nothing
from rules.words.levels import LEVEL_WORD, level_number
from rules.words.text import cut
from services.imports.readers.headings import OF_CHARACTERS, OF_COINS, letters
from services.imports.readers.numbers import has_decimal_comma, plain_number, without_points
from services.imports.readers.rows import CharacterRow
from services.imports.readers.tables import (
    FORMULA_ERROR,
    SLIPPED,
    TOTALS,
    Layout,
    SheetTable,
    cell,
    check_columns,
    read_table,
)

_OWN = {"name": "Character", "player": "Player", "level": "Level", "money": "Money", "hours": "Hours"}
_OWN |= {"days": "Days", "spell_names": "Spells", "secret": "Secret"}
_NO_HEADER = "Above the characters, put a row of headings such as Character, Player, Level and Money."
_OF_A_SPELL_LIST = {
    "spell",
    "spellname",
    "spelllevel",
    "castingtime",
    "components",
    "school",
    "range",
    "duration",
}
_OF_A_ROSTER = {"player", "character", "charactername", "gold", "money", "gp", "xp"}
_PURSES = ("money", *OF_COINS)
_EMPTY = ("-", "–", "—", "?")
_CLASS_LEVEL = re.compile(rf"\s*\(?\b(?:{LEVEL_WORD}\.? ?)?([0-9]{{1,3}})\b\)?", re.IGNORECASE)


def read_roster(
    name: str, content: bytes, fields: Mapping[str, str], chosen: Mapping[str, int]
) -> tuple[SheetTable, dict[int, CharacterRow]]:
    """`fields` are the labels of the campaign's sheet fields, by name."""
    headings = {}
    for coin, names in OF_COINS.items():
        words = (*OF_CHARACTERS["money"], *names[:2])
        headings[coin] = (*names, *(f"{money} {unit}" for money in words for unit in names[:2]))
    headings |= {about: OF_CHARACTERS[about] for about in _OWN}
    others = {about: label for about, label in fields.items() if about not in _OWN}
    headings |= {about: (about, label, *OF_CHARACTERS.get(about, ())) for about, label in others.items()}
    labels = _OWN | others | {coin: coin for coin in OF_COINS}
    layout = Layout("characters", headings, labels, ("name",), _NO_HEADER, _other_kind)
    table = read_table(name, content, layout, chosen)
    if "money" in table.columns and chosen.keys().isdisjoint(_PURSES):
        # One may be the total of the others, so only the GM's own choice of columns adds them up.
        unread = ["money"] if "gp" in table.columns else list(OF_COINS)
        table.columns = {about: at for about, at in table.columns.items() if about not in unread}
    check_columns(table, chosen)
    width = table.usual_width
    purses = (text for place in _purse_columns(table) for text in table.column(place))
    points_mark_thousands = has_decimal_comma(purses)
    rows = {number: _row(table, row, points_mark_thousands) for number, row in table.rows.items()}
    for number, row in rows.items():
        if table.sheet.widths[number - 1] > width:
            row.fault = SLIPPED
    return table, rows


def _other_kind(header: Sequence[str]) -> str:
    headings = set(map(letters, header))
    has_people = not headings.isdisjoint(("player", "character"))
    if len(headings & _OF_A_SPELL_LIST) > len(headings & _OF_A_ROSTER) and not has_people:
        return "That looks like a spell list, not a roster of characters. Use /spell import."
    return ""


def _row(table: SheetTable, row: list[str], points_mark_thousands: bool) -> CharacterRow:
    filled = table.cells(row).items()
    cells = {about: text for about, text in filled if not (text in _EMPTY or FORMULA_ERROR.fullmatch(text))}
    for about in (*_PURSES, "xp") if points_mark_thousands else ():
        if about in cells:
            cells[about] = without_points(cells[about])
    level = cells.pop("level", "")
    character = CharacterRow(
        cells.pop("name", ""),
        level if (number := level_number(level)) is None else str(number),
        coins={"" if c == "money" else c: plain_number(cells.pop(c)) for c in _PURSES if c in cells},
        player=cells.pop("player", ""),
        hours=plain_number(cells.pop("hours", "")),
        days=plain_number(cells.pop("days", "")),
        spell_names=cells.pop("spell_names", ""),
        secret=cells.pop("secret", ""),
    )
    character.facts = {about: re.sub(r"^([+-]?[0-9]+)[.,]00?$", r"\1", text) for about, text in cells.items()}
    if "xp" in cells:
        character.facts["xp"] = plain_number(cells["xp"]).lower().removesuffix("xp").strip()
    # The class's cell often holds the levels too, as in “Fighter 3 / Wizard 2”.
    if levels := _CLASS_LEVEL.findall(written := cells.get("class", "")[:500]):
        total = str(sum(map(int, levels)))
        character.level = character.level or total
        if character.level == total:  # otherwise the number is a part of the class's name
            character.facts["class"] = _CLASS_LEVEL.sub("", written).strip()
    character.casts = bool(character.spell_names) or not casts_nothing(written)
    _check(character, table, row)
    return character


def _check(character: CharacterRow, table: SheetTable, row: list[str]) -> None:
    """Notes the cells that were passed over, and marks a row that is no character or can't be trusted."""
    cells, name = table.cells(row), cut(character.name, 40)
    for about, error in cells.items():
        if not FORMULA_ERROR.fullmatch(error):
            continue
        trouble = f"Its {table.header[table.columns[about]]} cell holds the spreadsheet error {error}"
        if about in ("name", "level", "secret", *_PURSES):
            character.fault = f"{trouble}. Mend it."
        else:
            character.notes.append(f"{trouble}, and is left out.")
    for place in _purse_columns(table):
        if "".join(row[place : place + 1]) and not cell(row, place):
            heading = table.header[place]
            character.notes.append(f"Its {heading} cell says “{row[place]}”, which counts as nothing.")
    if list(cells) == ["name"] and not table.columns.keys().isdisjoint(("level", *_PURSES)):
        character.fault = f"“{name}” stands alone, like a note. If it is a character, give a level."
    # Nobody adds up these columns, so a row that fills one is a character, whatever its name.
    if letters(character.name) in TOTALS and cells.keys().isdisjoint(("class", "caster")):
        character.fault = f"“{name}” looks like a row of totals."


def _purse_columns(table: SheetTable) -> list[int]:
    return [table.columns[about] for about in _PURSES if about in table.columns]
