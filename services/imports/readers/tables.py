"""Finding the table in a spreadsheet: its header, what each column means, and its rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import mode

from rules import limits
from rules.values import Refusal
from rules.words.text import cut, one_line
from services.imports.readers.headings import Headings, Meanings
from services.imports.spreadsheets import Sheet, read_sheets

ROWS_ABOVE_A_HEADER = 200
NO_COLUMN = -1  # the GM's choice that a field isn't read

FORMULA_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum", "summe", "average")
SLIPPED = (
    "It has more cells than the header, so they may have slipped. If a cell holds a comma, as 1,200 does, "
    "put it in quotation marks."
)
_NULLS = {"null", "nan", "n/a", "\\n", "undefined"}
_DATA = re.compile(r"[0-9][0-9.,]*(st|nd|rd|th)?([ -]level)?|cantrip", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """What a reader looks for."""

    things: str  # what its rows are, such as "spells"
    headings: Headings
    labels: Mapping[str, str]  # by field
    needed: tuple[str, ...]
    no_header: str  # what to do about it
    is_other_kind: Callable[[Sequence[str]], str]  # given a header: what such a file is, if not this kind
    # Columns that the reader knows by itself. They can stand in for the last needed field.
    reads_itself: Callable[[str], object] = lambda heading: False


@dataclass
class SheetTable:
    layout: Layout
    sheet: Sheet
    header_row: int
    header: list[str]
    columns: dict[str, int] = field(default_factory=dict)  # by field
    own_columns: list[int] = field(default_factory=list)  # see `Layout.reads_itself`
    rivals: dict[str, list[int]] = field(default_factory=dict)  # columns with an equal claim to one field
    other_sheets: list[str] = field(default_factory=list)
    rows: dict[int, list[str]] = field(default_factory=dict)  # by row number

    @property
    def missing(self) -> list[str]:
        needed = self.layout.needed[:-1] if self.own_columns else self.layout.needed
        return [name for name in needed if name not in self.columns]

    @property
    def score(self) -> int:
        return len(self.columns) + bool(self.own_columns)

    @property
    def is_data(self) -> bool:
        """A row with a number in it is no header just because a cell says Wizard or Gold."""
        return self.score < 3 and "level" not in self.columns and any(map(_DATA.fullmatch, self.header))

    def cells(self, row: list[str]) -> dict[str, str]:
        """Those that are filled, by field."""
        return {name: text for name, place in self.columns.items() if (text := cell(row, place))}

    @property
    def widths(self) -> list[int]:
        """How many cells the header has, and then each row, the empty ones included."""
        return [self.sheet.widths[number - 1] for number in (self.header_row, *self.rows)]

    @property
    def usual_width(self) -> int:
        return max(mode(self.widths), self.widths[0])

    def column(self, place: int) -> Iterator[str]:
        return filter(None, (cell(row, place) for row in self.rows.values()))

    def how_it_was_read(self) -> Iterator[str]:
        read = {place: self.header[place] for place in self.own_columns}
        for name, place in self.columns.items():
            heading, label = self.header[place] or f"column {place + 1}", self.layout.labels[name]
            read[place] = heading if heading.casefold() == label.casefold() else f"{heading} as {label}"
        yield f"Columns read: {_short([read[place] for place in sorted(read)])}."
        if unused := [title for place, title in enumerate(self.header) if title and place not in read]:
            yield f"Columns left out: {_short(unused)}."
        if self.other_sheets:
            sheet, others = one_line(self.sheet.name), _short(self.other_sheets)
            yield f"⚠️ Only the sheet “{sheet}” is read. Upload these apart: {others}."
        if any(len(list(filter(None, row))) > 1 for row in self.sheet.rows[: self.header_row - 1]):
            yield f"⚠️ The header is row {self.header_row}, and the rows above it are left out."
        if encoding := self.sheet.legacy_text:
            yield f"⚠️ This is read as {encoding} text. If a letter looks wrong, save it as CSV UTF-8."
        *widths, last = self.widths
        if last < min(widths) and len(widths) > 1:
            yield f"⚠️ The last row, {max(self.rows)}, stops short. The file may be cut off, so check its end."


class ColumnUnclear(Refusal):
    """The GM can settle this by choosing a column."""

    def __init__(self, text: str, table: SheetTable, about: str) -> None:
        super().__init__(text)
        self.table, self.about = table, about


def cell(row: list[str], place: int) -> str:
    """A database's word for an empty cell counts as one."""
    text = row[place] if place < len(row) else ""
    return "" if len(text) < 10 and text.lower() in _NULLS and text != "Nan" else text


def read_table(name: str, content: bytes, layout: Layout, chosen: Mapping[str, int]) -> SheetTable:
    """`chosen` has the GM's own choice of column for some fields."""
    sheets = read_sheets(name, content)
    table = _find(sheets, layout)
    if other_kind := layout.is_other_kind(table.header):
        raise Refusal(other_kind)
    table.other_sheets = [sheet.name for sheet in sheets if sheet.name != table.sheet.name and sheet.rows]
    below = enumerate(table.sheet.whole()[table.header_row :], table.header_row + 1)
    table.rows = {number: row for number, row in below if row and row != table.header}
    if not table.rows:
        where = f"under the header in row {table.header_row}"
        raise Refusal(f"There are no {layout.things} {where}. Add a row for each.")
    for about, place in chosen.items():
        table.columns = {k: at for k, at in table.columns.items() if k != about and at != place}
        if 0 <= place < len(table.header) and about in layout.labels:
            table.columns[about] = place
    table.own_columns = [place for place in table.own_columns if place not in table.columns.values()]
    return table


def check_columns(table: SheetTable, chosen: Mapping[str, int]) -> None:
    for about in table.missing:
        headings = cut(" | ".join(table.header), 120)
        text = f"No heading in row {table.header_row} means {table.layout.labels[about]} to me: “{headings}”."
        raise ColumnUnclear(text, table, about)
    for about, places in table.rivals.items():
        if about not in chosen and list(table.column(places[0])) != list(table.column(places[1])):
            first, second = (table.header[place] for place in places[:2])
            text = f"Row {table.header_row} has two columns headed alike: “{first}” and “{second}”."
            raise ColumnUnclear(text, table, about)


def _find(sheets: list[Sheet], layout: Layout) -> SheetTable:
    meanings = Meanings(layout.headings)
    best = [
        max(tables, key=lambda table: (not table.is_data, not table.missing, table.score))
        for sheet in sheets
        if (tables := [headed(layout, meanings, sheet, *row) for row in _first_rows(sheet)])
    ]
    known = [table for table in best if not table.missing and table.score > 1 and not table.is_data]
    known = [table for table in known if not layout.is_other_kind(table.header)] or known
    if known:
        # A workbook's sheets have names. A text file's are its readings with each separator.
        return known[0] if known[0].sheet.name else max(known, key=lambda table: table.score)
    sheet = max(sheets, key=lambda sheet: sum(len(row) > 1 for row in sheet.rows))
    rows = _first_rows(sheet)
    if not rows:
        raise Refusal(sheet.trouble or "That file has no rows. Check that it was saved, and upload it again.")
    # With headings that mean nothing to us, the header is the first row that is about as full as any.
    filled = [len(list(filter(None, row))) for _, row in rows]
    number, row = next(row for row, cells in zip(rows, filled, strict=True) if cells > 0.6 * max(filled))
    table = headed(layout, meanings, sheet, number, row)
    if table.is_data or (not table.score and len(row) < 2):
        reads = f"Row {number} reads “{cut(' | '.join(row), 120)}”."
        raise Refusal(f"I find no header. {reads} {layout.no_header} {sheet.trouble}".strip())
    return table


def _first_rows(sheet: Sheet) -> list[tuple[int, list[str]]]:
    return list(islice(((n, row) for n, row in enumerate(sheet.rows, 1) if row), ROWS_ABOVE_A_HEADER))


def headed(layout: Layout, meanings: Meanings, sheet: Sheet, number: int, row: list[str]) -> SheetTable:
    table, claims = SheetTable(layout, sheet, number, row), dict[str, list[tuple[int, int]]]()
    for place, heading in enumerate(row):
        if not heading or len(heading) > limits.NAME or heading.isdecimal():
            continue
        if meaning := meanings.of(heading):
            claims.setdefault(meaning[0], []).append((meaning[1], place))
        elif layout.reads_itself(heading):
            table.own_columns.append(place)
    for about, ranked in claims.items():
        first_rank, table.columns[about] = min(ranked)
        if len(equal := [place for rank, place in ranked if rank == first_rank]) > 1:
            table.rivals[about] = equal
    return table


def _short(names: list[str]) -> str:
    return cut(one_line(", ".join(names)), limits.LINE)
