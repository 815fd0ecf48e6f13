"""`/gear import`: previews what is new, changed and wrong, and stores it once the GM confirms."""

import json
from collections.abc import Iterator
from functools import partial

from rules import limits
from rules.goods import prices
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import count, cut, section
from rules.world.wares import Ware
from rules.world.world import World
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports import column_picker, list_previews, uploads
from services.imports.list_previews import ListKind, Preview, advice, at_most, tally
from services.imports.prices.price_changes import Changes, compare
from services.imports.prices.price_file import price_file, restock_of
from services.imports.prices.price_sheet import FORMATS, KINDS, PriceSheet, WareRow, read_prices
from services.imports.uploads import Upload
from services.library import batches
from services.library.batches import Batch

_KIND = ListKind("import-prices", "price-column", FORMATS)
REPLACE = "replace"


async def preview(store: Store, caller: Caller, upload: Upload) -> Card:
    return await list_previews.show(
        store, caller, upload, _KIND, lambda reader: heavy(_preview, reader.world, upload)
    )


async def pick_column(store: Store, caller: Caller, token: str, about: str, place: str) -> Card:
    return await preview(store, caller, await column_picker.picked(store, caller, token, about, place))


async def confirm(store: Store, caller: Caller, token: str, how: str = "") -> Card:
    return await batches.confirm(store, caller, token, _KIND.action, partial(_agreed, how == REPLACE))


def _preview(world: World, upload: Upload) -> Preview:
    def is_listed(name: str) -> bool:
        """By its very name: the heading Shields isn't the item Shield."""
        return (ware := prices.called(world, name)) is not None and fold(ware.name) == fold(name)

    sheet = read_prices(upload.name, upload.content, world.charter.coinage, upload.chosen, is_listed)
    changes = compare(world, sheet.rows)
    rows = [[number, row.name, row.facts, row.fault] for number, row in sheet.rows.items()]
    return Preview(
        tally(len(changes.new), len(changes.changed), len(changes.wrong)),
        _lines(world, sheet, changes),
        sheet.table,
        {"rows": uploads.packed(json.dumps(rows).encode()), "seal": changes.seal},
        "Import" if changes.wares and _fits(world, changes) else "",
        ("Replace", REPLACE) if _can_replace(changes) else None,
    )


def _agreed(replaces: bool, world: World, kept: dict[str, str]) -> Batch:
    rows = json.loads(uploads.unpacked(kept["rows"]))
    changes = compare(world, {number: WareRow(*row) for number, *row in rows})
    if changes.seal != kept["seal"]:
        raise Refusal("The price list has changed since that preview. Run /gear import again.")
    gone = [ware.id for ware in changes.absent] if replaces else []
    prices.check_room(world, len(changes.new) - len(gone))
    title = f"Imported: {count(len(changes.new), 'new price')}, {len(changes.changed):,} changed"
    lines, backup = ["/gear shop shows them."], None
    title += f", {len(gone):,} taken off" if gone else ""
    if gone or changes.changed:
        backup = price_file(world)
        lines.append("The file is the list as it was. To go back, import it and press Replace.")
    return Batch("gear.import", title, lines, changes.wares, gone, {"Export": "export-prices"}, backup)


def _fits(world: World, changes: Changes) -> bool:
    return len(world.wares) + len(changes.new) <= limits.WARES


def _can_replace(changes: Changes) -> bool:
    return bool(changes.absent and (changes.wares or changes.same))


def _lines(world: World, sheet: PriceSheet, changes: Changes) -> list[str]:
    rows = sheet.rows

    def row(number: int) -> str:
        return ", ".join(filter(None, [f"Row {number}", cut(rows[number].name, 40)]))

    def repeat(number: int, first: int) -> str:
        facts = rows[first].facts
        price = "" if rows[number].facts == facts else f" for {world.coins(facts['price'])}"
        return f"{row(number)}: row {first} has it{price}."

    repeats = (repeat(number, first) for number, first in changes.repeats.items())
    no_spell = (ware.name for ware in changes.new if ware.kind == "gear" and prices.spell_part(ware.name))
    headings = ", ".join(f"{name} (row {number})" for number, name in sheet.headings.items())
    return [
        advice(bool(changes.wares) or _can_replace(changes), bool(changes.wrong)),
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
