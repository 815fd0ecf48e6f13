"""A price list from a spreadsheet: its sections, and each row's price and stock."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules import limits
from rules.goods.prices import period_of
from rules.values import Refusal
from rules.words.coins import Coinage
from rules.words.names import fold
from rules.words.text import cut, one_line
from rules.words.typed import whole
from services.imports.prices.price_columns import (
    DASHES,
    PriceColumns,
    coin_called,
    coin_headed,
    price_columns,
)
from services.imports.readers.headings import OF_PRICES, Meanings, letters
from services.imports.readers.numbers import plain_number, without_points
from services.imports.readers.tables import (
    FORMULA_ERROR,
    SLIPPED,
    TOTALS,
    Layout,
    SheetTable,
    cell,
    check_columns,
    headed,
    read_table,
)

IsListed = Callable[[str], object]

FORMATS = "A price list is a CSV, TSV or xlsx file with the columns Item and Price, and Stock if you like."
LABELS = {"name": "Item", "price": "Price", "coin": "Coin", "stock": "Stock", "restock": "Restock"}
LABELS |= {"category": "Category", "description": "Description", "kind": "Sold as"}
KINDS = {"gear": "gear", "scroll": "scroll", "grimoire": "blank book"}
HIDDEN = " (hidden)"  # after a scroll whose hidden spell has a public one's name

_NO_HEADER = "Above the items, put a row of headings such as Item, Price and Stock."
_MEANINGS = Meanings(OF_PRICES)
_UNLIMITED = ("", *DASHES, "unlimited", "no limit", "infinite", "inf", "∞", "any", "always", "yes", "true")
_SOLD_OUT = ("sold out", "out of stock", "no", "false")
_TICKS = {"yes": "weekly", "true": "weekly"} | dict.fromkeys(("false", *DASHES), "never")
_DECORATION = "=-–—*#_:~[] "


@dataclass
class WareRow:
    name: str
    facts: dict[str, Any] = field(default_factory=dict)  # the fields of a ware that the file fills
    fault: str = ""


@dataclass
class PriceSheet:
    table: SheetTable
    rows: dict[int, WareRow] = field(default_factory=dict)  # by row number, as are the headings
    headings: dict[int, str] = field(default_factory=dict)


def read_prices(
    name: str,
    content: bytes,
    coinage: Coinage,
    chosen: Mapping[str, int],
    is_listed: IsListed = lambda name: False,
) -> PriceSheet:
    def coin_of(heading: str) -> str:
        return coin_headed(heading, coinage)

    layout = Layout("items", OF_PRICES, LABELS, ("name", "price"), _NO_HEADER, _other_kind, coin_of)
    sheet = PriceSheet(read_table(name, content, layout, chosen))
    for table in _tables(sheet.table):
        own_choice = chosen if table is sheet.table else {}
        _join_second_header(table, coinage)
        check_columns(table, own_choice)
        _read(sheet, table, price_columns(table, coinage, is_chosen="price" in own_choice), is_listed)
    if len(sheet.rows) > limits.WARES:
        raise Refusal(
            f"That has {len(sheet.rows):,} items, and a price list holds {limits.WARES:,}. Trim it."
        )
    return sheet


def _other_kind(header: Sequence[str]) -> str:
    headings = set(map(letters, header))
    if any((_MEANINGS.of(one) or ("",))[0] == "price" or letters(one).startswith("price") for one in header):
        return ""
    if headings & {"player", "character", "charactername"}:
        return "That looks like a roster of characters, not a price list. Use /wizard import."
    if headings & {"school", "castingtime", "spelllevel"}:
        return "That looks like a spell list, not a price list. Use /spell import."
    return ""


def _tables(first: SheetTable) -> list[SheetTable]:
    """A section may have a header of its own, with other columns or another coin."""
    rows, tables = first.rows, [first]
    first.rows = {}
    for number, row in enumerate(first.sheet.rows[first.header_row :], first.header_row + 1):
        if row == first.header and tables[-1] is not first:
            tables.append(replace(first, header_row=number, rows={}, columns=dict(first.columns)))
        elif number in rows and (other := _as_header(first, number, row)):
            tables.append(other)
        elif number in rows:
            tables[-1].rows[number] = row
    filled = [table for table in tables if table.rows]
    first.rows = first.rows or rows  # so that the preview has rows to speak of
    return filled


def _as_header(first: SheetTable, number: int, row: list[str]) -> SheetTable | None:
    """Its first cell may be the section's name, as in “Mounts, Cost, Speed”."""
    if not row[1:] or any(text in DASHES or re.search("(?i)[0-9]|^free$", text) for text in row):
        return None
    table = headed(first.layout, _MEANINGS, first.sheet, number, row)
    if "name" not in table.columns and row[0] and 0 not in table.own_columns:
        table.columns = {about: place for about, place in table.columns.items() if place} | {"name": 0}
    return None if table.missing else table


def _join_second_header(table: SheetTable, coinage: Coinage) -> None:
    """Price may span the columns gp, sp and cp, which are named in the row below it."""
    number, row = next(iter(table.rows.items()))
    coins = {place: text for place, text in enumerate(row) if text}
    spans = table.columns.get("price") in coins and table.columns.get("name") not in coins
    if spans and len(table.rows) > 1 and all(coin_called(text, coinage) for text in coins.values()):
        table.header = [
            coins.get(at) or cell(table.header, at) for at in range(max(len(row), len(table.header)))
        ]
        table.own_columns = list(coins)
        del table.rows[number], table.columns["price"]


def _read(sheet: PriceSheet, table: SheetTable, prices: PriceColumns, is_listed: IsListed) -> None:
    usual_width, section, rows = table.usual_width, "", table.sheet.rows
    top, last = next(iter(table.rows.values())), max(table.rows)
    widest = max(table.widths[0], len(table.header))
    first = _title(table, prices, top)
    has_plain_headings = first and _is_bare(top) and not _is_marked(first)
    for number, row in table.rows.items():
        title = _title(table, prices, row)
        # Otherwise it is more likely an item whose price was forgotten.
        stands_out = _is_marked(title) or not rows[number - 2] or not cell(row, table.columns["name"])
        is_heading = stands_out or (has_plain_headings and _is_bare(row))
        if title and is_heading and number < last and not is_listed(title):
            section = sheet.headings[number] = cut(one_line(title.strip(_DECORATION)), limits.NAME)
            continue
        found = sheet.rows[number] = WareRow(one_line(cell(row, table.columns["name"])))
        try:
            if table.sheet.widths[number - 1] > usual_width or len(row) > widest:
                raise Refusal(SLIPPED)
            found.facts = ({"category": section} if section else {}) | _facts(table, prices, row)
        except Refusal as refusal:
            found.fault = str(refusal)


def _is_marked(words: str) -> bool:
    return words.isupper() or words != words.strip(_DECORATION)


def _is_bare(row: list[str]) -> bool:
    """A merged cell may be saved as the same words in each column."""
    return len(set(filter(None, row))) == 1


def _title(table: SheetTable, prices: PriceColumns, row: list[str]) -> str:
    """The words of a row that could be a heading: it has no price, and at most a remark beside them."""
    filled = {place: text for place, text in enumerate(row) if text}
    if _is_bare(row) and len(filled) > 1 and not re.search("(?i)[0-9]|^free$", row[-1]):
        return row[-1]
    if filled.keys() & {*prices.coins, table.columns.get("stock")}:
        return ""
    return row[-1] if len(filled) == 1 else cell(row, table.columns["name"])


def _facts(table: SheetTable, prices: PriceColumns, row: list[str]) -> dict[str, object]:
    cells = table.cells(row)
    for about, text in cells.items():
        if FORMULA_ERROR.fullmatch(text):
            raise Refusal(f"Its {LABELS[about]} cell holds the spreadsheet error {text}. Mend it.")
    if "name" not in cells:
        raise Refusal("It has no name. Give it one.")
    if letters(cells["name"]) in TOTALS:
        raise Refusal("It looks like a row of totals.")
    if (price := prices.price(row)) is None:
        raise Refusal("It has no price. Give it one, or 0 if it is free.")
    facts: dict[str, object] = {"price": price}
    if "stock" in table.columns:
        facts["stock"] = _stock(cells.get("stock", ""), prices.points_mark_thousands)
    if "restock" in cells:
        facts["period"] = _period(cells["restock"], table.header[table.columns["restock"]])
    if "category" in cells:
        facts["category"] = cut(one_line(cells["category"]), limits.NAME)
    if "description" in cells:
        facts["description"] = cut(cells["description"], limits.DESCRIPTION)
    if "kind" in cells:
        facts["kind"] = next((kind for kind, word in KINDS.items() if word == fold(cells["kind"])), "")
        if not facts["kind"]:
            raise Refusal(f"Sold as must be gear, scroll or blank book, not “{cut(cells['kind'], 40)}”.")
    return facts


def _stock(text: str, points_mark_thousands: bool) -> int | None:
    if fold(text) in _UNLIMITED:
        return None
    number = plain_number(without_points(text) if points_mark_thousands else text).strip("x× ")
    return 0 if fold(text) in _SOLD_OUT else whole(number, "Its stock", 0, limits.STOCK)


def _period(text: str, heading: str) -> int:
    """In days. A bare number is in days, unless the heading says weeks."""
    words = _TICKS.get(fold(text), plain_number(text))
    return period_of(words, "week" if "week" in fold(heading) else "day")
