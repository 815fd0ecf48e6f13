"""Lets the GM say what a spreadsheet's columns hold, with its first rows in view."""

from itertools import islice

from rules.values import Value
from rules.words.text import cut, one_line, section, strong
from services.core import cards, previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.imports import uploads
from services.imports.readers.tables import NO_COLUMN, ColumnUnclear, SheetTable
from services.imports.uploads import Upload

FIRST_ROWS = 3


class Picker(Value):
    """What a picker's token stands for."""

    action: str  # of the buttons that choose a column
    name: str
    file_token: str
    only_class: str
    chosen: dict[str, int]
    fields: list[tuple[str, str]]  # the name and the label of each
    needed: list[str]
    read: dict[str, int]  # the column that each field is now read from
    columns: list[tuple[int, str, str]]  # each one's place, heading and first cells


async def ask(
    store: Store, caller: Caller, upload: Upload, action: str, unclear: ColumnUnclear, formats: str
) -> Card:
    """Stands in place of a preview, for a file that can't be read without an answer."""
    table = unclear.table
    token, picker = await _keep(store, caller, upload, action, table)
    if rivals := table.rivals.get(unclear.about):
        picker = picker.but(columns=[column for column in picker.columns if column[0] in rivals])
    async with store.read(caller, gm=True) as reader:
        card = _question(reader, token, picker, unclear.about)
    wrong_file = () if table.score else ("", f"If this is the wrong file, upload another. {formats}")
    return card.but(lines=(f"{unclear} Nothing is stored yet.", *card.lines, *wrong_file))


async def button(store: Store, caller: Caller, upload: Upload, action: str, table: SheetTable) -> Button:
    token, _ = await _keep(store, caller, upload, action, table)
    return cards.button("Change columns", "columns", str(caller.campaign_id), token)


async def show(store: Store, caller: Caller, token: str, about: str = "") -> Card:
    """Offers the fields, or once one is pressed, the columns for it."""
    async with store.read(caller, gm=True) as reader:
        picker = Picker.model_validate(await previews.peek(reader, token, "kept"))
        if about:
            return _question(reader, token, picker, picker.fields[int(about)][0])
        labels = (label for _, label in picker.fields)
        buttons = [reader.button(label, "columns", token, place) for place, label in enumerate(labels)]
        back = reader.button("Back to the preview", picker.action, token, "", "", style="primary")
        return reader.card(
            "Which field do you want to change?",
            "Press a field, and then the column that holds it.",
            *_first_rows(picker),
            buttons=(back, *buttons),
        )


async def picked(store: Store, caller: Caller, token: str, about: str, place: str) -> Upload:
    """The file again, with one more choice. `about` is empty if the GM only went back."""
    async with store.read(caller, gm=True) as reader:
        picker = Picker.model_validate(await previews.peek(reader, token, "kept"))
        file = await previews.peek(reader, picker.file_token, "kept")
    chosen = dict(picker.chosen)
    if about:
        taken = int(place)
        chosen = {name: NO_COLUMN if at == taken else at for name, at in chosen.items()}
        chosen[picker.fields[int(about)][0]] = taken
    content = await heavy(uploads.unpacked, file["content"])
    return Upload(picker.name, content, picker.only_class, chosen, picker.file_token)


async def _keep(
    store: Store, caller: Caller, upload: Upload, action: str, table: SheetTable
) -> tuple[str, Picker]:
    file_token = upload.token
    if not file_token:
        file = {"content": await heavy(uploads.packed, upload.content)}
        file_token = await previews.keep(store, caller, file, caller.campaign_id, for_gm=True)
    picker = Picker(
        action=action,
        name=upload.name,
        file_token=file_token,
        only_class=upload.only_class,
        chosen=dict(upload.chosen),
        fields=sorted(table.layout.labels.items(), key=lambda field: field[0] not in table.layout.needed),
        needed=list(table.layout.needed),
        read=table.columns,
        columns=_columns(table),
    )
    return await previews.keep(store, caller, picker.stored(), caller.campaign_id, for_gm=True), picker


def _columns(table: SheetTable) -> list[tuple[int, str, str]]:
    rows, columns = list(islice(table.rows.values(), FIRST_ROWS)), []
    for place, heading in enumerate(table.header):
        cells = [cut(one_line(row[place][:100]), 24) if place < len(row) else "" for row in rows]
        if heading or any(cells):
            title = cut(one_line(heading), 40) or f"Column {place + 1}"
            # Two buttons with one label couldn't be told apart.
            title += f" (column {place + 1})" if heading and table.header.count(heading) > 1 else ""
            columns.append((place, title, " · ".join(cell or "–" for cell in cells)))
    return columns


def _question(reader: CampaignReader, token: str, picker: Picker, about: str) -> Card:
    labels = dict(picker.fields)
    field = list(labels).index(about)
    choices = [(place, heading) for place, heading, _ in picker.columns]
    choices += [] if about in picker.needed else [(NO_COLUMN, "No column")]
    buttons = tuple(reader.button(label, picker.action, token, field, place) for place, label in choices)
    return reader.card(f"Which column is “{labels[about]}”?", *_first_rows(picker), buttons=buttons)


def _first_rows(picker: Picker) -> tuple[str, ...]:
    labels = dict(picker.fields)
    read_as = {place: f" (read as {labels[about]})" for about, place in picker.read.items()}
    lines = (f"{strong(title)}{read_as.get(place, '')}: {cells}" for place, title, cells in picker.columns)
    return section("The first rows, column by column", lines)
