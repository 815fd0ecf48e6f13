"""The preview of a GM's uploaded list: of spells, of prices or of characters."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from services.core import previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.imports import column_picker
from services.imports.readers.tables import ColumnUnclear, SheetTable
from services.imports.uploads import Upload

ROWS_SHOWN = 200  # in one section


@dataclass(frozen=True)
class ListKind:
    action: str  # of the buttons that store it
    pick: str  # of those that choose a column
    formats: str  # what we read, for whoever has uploaded something else


@dataclass(frozen=True)
class Preview:
    title: str
    lines: Sequence[str]
    table: SheetTable | None  # none for JSON
    kept: Mapping[str, object]  # what its buttons stand for
    go: str  # the label of the button that imports it, if there is anything to import
    overwrite: tuple[str, str] | None = None  # the label and argument of one that destroys something too


async def show(
    store: Store,
    caller: Caller,
    upload: Upload,
    kind: ListKind,
    work_out: Callable[[CampaignReader], Awaitable[Preview]],
) -> Card:
    """Asks for a column instead, if the file can't be read without an answer."""
    async with store.read(caller, gm=True) as reader:
        caller = replace(caller, campaign_id=reader.campaign.id)
    try:
        with reader.serving():
            found = await work_out(reader)
    except ColumnUnclear as unclear:
        return await column_picker.ask(store, caller, upload, kind.pick, unclear, kind.formats)
    choose = (
        [await column_picker.button(store, caller, upload, kind.pick, found.table)] if found.table else []
    )
    if not (found.go or found.overwrite):
        return reader.card(found.title, *found.lines, buttons=choose)
    async with store.change(caller, gm=True) as writer:
        token, buttons = previews.write(writer, kind.action, found.kept), list[Button]()
        if found.go:
            buttons.append(writer.button(found.go, kind.action, token, style="success"))
        if found.overwrite:
            label, how = found.overwrite
            buttons.append(writer.button(label, kind.action, token, how, style="danger"))
        buttons += [*choose, writer.button("Cancel", "cancel", token)]
        return writer.card(found.title, *found.lines, buttons=buttons)


def tally(new: int, changed: int, wrong: int) -> str:
    return f"{new:,} new, {changed:,} changed, {wrong:,} wrong"


def advice(has_changes: bool, has_wrong: bool) -> str:
    """A preview's first line."""
    if has_changes:
        return "Nothing is stored until you confirm." + (" The wrong ones are left out." if has_wrong else "")
    return "There is nothing to import." + (" Mend what is wrong and upload it again." if has_wrong else "")


def at_most(lines: Iterable[str]) -> list[str]:
    listed = list(lines)
    more = [f"And {len(listed) - ROWS_SHOWN:,} more."] if len(listed) > ROWS_SHOWN else []
    return [*listed[:ROWS_SHOWN], *more]
