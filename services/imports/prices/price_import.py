"""`/gear import`: previews what is new, changed and wrong, and stores it once the GM confirms."""

import json
from collections.abc import Iterator
from dataclasses import replace

from rules import limits
from rules.goods import prices
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import count, cut, section
from rules.world.wares import Ware
from rules.world.world import World
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports import column_picker, uploads
from services.imports.prices.price_changes import Changes, compare
from services.imports.prices.price_file import price_file, restock_of
from services.imports.prices.price_sheet import FORMATS, KINDS, PriceSheet, WareRow, read_prices
from services.imports.readers.tables import ColumnUnclear
from services.imports.uploads import Upload, at_most
from services.journal import record

IMPORT, PICK, REPLACE = "import-prices", "price-column", "replace"


async def pick_column(store: Store, caller: Caller, token: str, about: str, place: str) -> Card:
    return await preview(store, caller, await column_picker.picked(store, caller, token, about, place))


async def preview(store: Store, caller: Caller, upload: Upload) -> Card:
    async with store.read(caller, gm=True) as reader:
        world, caller = reader.world, replace(caller, campaign_id=reader.campaign.id)
    try:
        sheet = await heavy(_read, world, upload)
    except ColumnUnclear as unclear:
        return await column_picker.ask(store, caller, upload, PICK, unclear, FORMATS)
    changes, lines, kept = await heavy(_prepare, world, sheet)
    buttons = [await column_picker.button(store, caller, upload, PICK, sheet.table)]
    async with store.change(caller, gm=True) as writer:
        can_import, can_replace = changes.wares and _fits(world, changes), _can_replace(changes)
        if can_import or can_replace:
            token = previews.write(writer, IMPORT, kept)
            buttons = [
                *([writer.button("Import", IMPORT, token, style="success")] if can_import else []),
                *([writer.button("Replace", IMPORT, token, REPLACE, style="danger")] if can_replace else []),
                *buttons,
                writer.button("Cancel", "cancel", token),
            ]
        title = f"{len(changes.new):,} new, {len(changes.changed):,} changed, {len(changes.wrong):,} wrong"
        return writer.card(title, *lines, buttons=tuple(buttons))


async def confirm(store: Store, caller: Caller, token: str, how: str = "") -> Card:
    async with store.read(caller, gm=True) as reader:
        kept, before = await previews.peek(reader, token, IMPORT), reader.world
    changes = await heavy(_agreed, before, kept)
    backup = await heavy(price_file, before) if how == REPLACE or changes.changed else None
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, IMPORT)
        world = writer.world
        if (world.wares, world.spells, world.charter.day) != (
            before.wares,
            before.spells,
            before.charter.day,
        ):
            changes = await writer.work_out(lambda: _agreed(world, kept))
        gone = [ware.id for ware in changes.absent] if how == REPLACE else []
        prices.check_room(world, len(changes.new) - len(gone))
        writer.world = await writer.work_out(lambda: world.without_wares(*gone).put(*changes.wares))
        title = f"Imported: {count(len(changes.new), 'new price')}, {len(changes.changed):,} changed"
        title += f", {len(gone):,} taken off" if gone else ""
        record.add_entry(writer, "gear.import", title)
        lines = ["/gear shop shows them."]
        lines += (
            ["The file is the list as it was. To go back, import it and press Replace."] if backup else []
        )
        export = writer.button("Export", "export-prices")
        return writer.card(f"{title}.", *lines, buttons=(export,)).but(tone="good", file=backup)


def _read(world: World, upload: Upload) -> PriceSheet:
    def is_listed(name: str) -> bool:
        """By its very name: the heading Shields isn't the item Shield."""
        return (ware := prices.called(world, name)) is not None and fold(ware.name) == fold(name)

    return read_prices(upload.name, upload.content, world.charter.coinage, upload.chosen, is_listed)


def _agreed(world: World, kept: dict[str, str]) -> Changes:
    rows = json.loads(uploads.unpacked(kept["rows"]))
    changes = compare(world, {number: WareRow(*row) for number, *row in rows})
    if changes.seal != kept["seal"]:
        raise Refusal("The price list has changed since that preview. Run /gear import again.")
    return changes


def _fits(world: World, changes: Changes) -> bool:
    return len(world.wares) + len(changes.new) <= limits.WARES


def _can_replace(changes: Changes) -> bool:
    return bool(changes.absent and (changes.wares or changes.same))


def _prepare(world: World, sheet: PriceSheet) -> tuple[Changes, list[str], dict[str, str]]:
    changes, rows = compare(world, sheet.rows), sheet.rows

    def row(number: int) -> str:
        return ", ".join(filter(None, [f"Row {number}", cut(rows[number].name, 40)]))

    repeats = (
        f"{row(number)}: row {first} has it"
        + (
            "."
            if rows[number].facts == rows[first].facts
            else f" for {world.coins(rows[first].facts['price'])}."
        )
        for number, first in changes.repeats.items()
    )
    no_spell = (ware.name for ware in changes.new if ware.kind == "gear" and prices.spell_part(ware.name))
    headings = ", ".join(f"{name} (row {number})" for number, name in sheet.headings.items())
    lines = [
        uploads.advice(bool(changes.wares) or _can_replace(changes), bool(changes.wrong)),
        *_choices(world, changes),
        *([f"Already the same: {count(changes.same, 'item')}."] if changes.same else []),
        *sheet.table.how_it_was_read(),
        *([f"Read as headings, since they have no price: {cut(headings, limits.LINE)}."] if headings else []),
        *section("Wrong", at_most(f"{row(number)}: {why}" for number, why in changes.wrong.items())),
        *section("Listed more than once, so the first is kept", at_most(repeats)),
        *section("Sold as plain gear, since the catalogue has no such spell", at_most(no_spell)),
        *section("Changed", at_most(_difference(world, was, now) for was, now in changes.changed)),
        *section("New", at_most(_line(world, ware) for ware in changes.new)),
    ]
    packed = uploads.packed(json.dumps([[n, r.name, r.facts, r.fault] for n, r in rows.items()]).encode())
    return changes, lines, {"rows": packed, "seal": changes.seal}


def _choices(world: World, changes: Changes) -> Iterator[str]:
    if not _fits(world, changes):
        yield f"⚠️ A price list holds {limits.WARES:,} items, so these don't fit beside those that you have."
    if _can_replace(changes):
        names = cut(", ".join(prices.name_of(world, ware) for ware in changes.absent[:20]), 120)
        others = count(len(changes.absent), "listed item")
        them = "them" if changes.absent[1:] else "it"
        yield f"Import keeps the {others} that the file lacks, and Replace takes {them} off: {names}"
    if changes.wares or _can_replace(changes):
        yield "/gm undo can't take an import back. If it changes a listing, you get the old list as a file."


def _terms(world: World, ware: Ware) -> dict[str, str]:
    return {
        "name": prices.name_of(world, ware),
        "price": world.coins(ware.price),
        "stock": "unlimited" if ware.stock is None else f"{ware.stock:,}",
        "restock": restock_of(ware),
        "category": ware.category or "none",
        "sold as": KINDS[ware.kind],
        "description": cut(ware.description, 40) or "none",
    }


def _line(world: World, ware: Ware) -> str:
    every = "every " if restock_of(ware)[0].isdigit() else ""
    restocked = f"restocked {every}{restock_of(ware)}" if ware.period else "never restocked"
    stock = "" if ware.stock is None else f"{ware.stock:,} in stock, {restocked}"
    lock = " 🔒" if ware.spell and world.spells[ware.spell].hidden else ""
    return " · ".join(filter(None, [f"{ware.name}{lock}: {world.coins(ware.price)}", stock, ware.category]))


def _difference(world: World, was: Ware, now: Ware) -> str:
    old, new = _terms(world, was), _terms(world, now)
    differences = [f"{about} {old[about]} → {new[about]}" for about in old if old[about] != new[about]]
    return f"{new['name']}: {', '.join(differences) or 'new description'}"
