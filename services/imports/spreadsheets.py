"""Rows of text from an uploaded CSV, TSV or xlsx file.

Reading a large file takes a while: call it through `workers.heavy`, outside any transaction.
"""

import csv
import json
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import clean
from services.core.cards import MEGABYTE, UPLOAD
from services.core.csv_files import FORMULA

UNPACKED = 50 * MEGABYTE
ROWS = 20_000
COLUMNS = 200
SECONDS = 20

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = ",;\t|"
_TOO_BIG = f"That workbook unpacks to over the limit of {UNPACKED // MEGABYTE} MB. Upload one sheet as CSV."
_SAVE_AGAIN = "Save it again as xlsx or as CSV UTF-8."


@dataclass
class Sheet:
    """One sheet of a workbook, or a text file split by one separator. Row 1 is `rows[0]`."""

    name: str = ""
    rows: list[list[str]] = field(default_factory=list)
    trouble: str = ""  # why reading stopped early, if it did
    legacy_text: str = ""  # the encoding that was guessed, for a file that isn't Unicode
    widths: list[int] = field(default_factory=list)  # how many cells each row had, the empty ones included

    def whole(self) -> list[list[str]]:
        if self.trouble:
            raise Refusal(self.trouble)
        return self.rows


def table_headed(sheets: Iterable[Sheet], heading: str) -> list[list[str]]:
    """The largest table with a column so headed, or else of all. Empty cells at a row's end are dropped."""

    def fit(sheet: Sheet) -> tuple[bool, int]:
        rows = [row for row in sheet.rows if len(row) > 1]
        return any(fold(heading) in map(fold, row) for row in rows), len(rows)

    return max(sheets, key=fit).whole()


def read_sheets(name: str, content: bytes) -> list[Sheet]:
    """Returns every sheet or reading of the file, so that the caller can pick one by its header."""
    check_content(content)
    if is_workbook(name, content):
        return [_sheet(Sheet(title), rows) for title, rows in _workbook(content).items()] or [Sheet()]
    text, encoding = decoded(content)
    guessed = "" if text.isascii() or encoding.lower().startswith("utf") else encoding
    # Guessing the separator fails on a short list under a title, so each one is tried.
    split = partial(csv.reader, skipinitialspace=True, strict=True)
    readings = (split(StringIO(text, newline=None), delimiter=separator) for separator in _SEPARATORS)
    return [_sheet(Sheet(legacy_text=guessed), rows) for rows in readings]


def is_workbook(name: str, content: bytes) -> bool:
    return name.lower().endswith(_WORKBOOKS) or content.startswith(b"PK\x03\x04")


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet  # imported when first needed, to keep an idle bot small

    encoding = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=UPLOAD, prefer_superset=True
    )["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding:
            return content.decode(encoding), encoding
    raise Refusal(f"I can't read that file as text. It may be damaged or half saved. {_SAVE_AGAIN}")


def check_content(content: bytes) -> None:
    check_size(len(content))
    if not content.strip():
        raise Refusal("That file is empty. Check that it was saved, and upload it again.")


def check_size(size: int) -> None:
    if size > UPLOAD:
        raise Refusal(
            f"That file is over the limit of {UPLOAD // MEGABYTE} MB. Split it, or leave columns out."
        )


def _sheet(sheet: Sheet, rows: Iterable[list[str]]) -> Sheet:
    try:
        for row in rows:
            sheet.widths.append(len(row))
            while row and not row[-1].strip():
                row.pop()
            if len(sheet.rows) >= ROWS:
                sheet.trouble = f"That file has over {ROWS:,} rows, empty ones included. Split or trim it."
                break
            if len(row) > COLUMNS:
                sheet.trouble = f"Row {len(sheet.rows) + 1} has over {COLUMNS} columns. Leave some out."
                break
            sheet.rows.append([_cell(cell) for cell in row])
    except csv.Error:
        sheet.trouble = (
            f"Row {len(sheet.rows) + 1} has a cell that opens with a quotation mark and doesn't end with "
            "one, or that is far too long. The file may be cut off. Mend that cell, or upload the "
            "sheet as xlsx."
        )
    return sheet


def _cell(cell: str) -> str:
    text = clean(cell)
    return text[1:] if text.startswith("'") and FORMULA.match(text[1:]) else text


def _workbook(content: bytes) -> dict[str, list[list[str]]]:
    # These are raised by an old .xls, or by damage that the reader will find.
    with suppress(BadZipFile, NotImplementedError, ValueError):
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(content)).infolist())
        if unpacked > UNPACKED:
            raise Refusal(_TOO_BIG)
    reader = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        done = subprocess.run(reader, input=content, capture_output=True, timeout=SECONDS, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise Refusal(
            "I can't open that workbook. It is damaged, has a password, or has cells very far down or to the "
            f"right. {_SAVE_AGAIN}"
        ) from None
    if len(done.stdout) > UNPACKED:
        raise Refusal(_TOO_BIG)
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets
