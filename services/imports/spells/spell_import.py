"""`/spell import`: previews what is new, changed and wrong, and stores it once the GM confirms."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from pydantic import TypeAdapter

from rules.importing.books import by_level
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.text import count, section
from rules.world.spells import Spell
from rules.world.world import World
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports import column_picker, uploads
from services.imports.readers.formats import SPELL_FORMATS
from services.imports.readers.tables import ColumnUnclear
from services.imports.spells.spell_changes import Comparison, compare
from services.imports.uploads import Upload, at_most
from services.journal import record

PICK = "spell-column"
_STALE = "The catalogue has changed since that preview. Run /spell import again."

_SPELLS = TypeAdapter(list[Spell])


async def check_rights(store: Store, caller: Caller) -> None:
    """Refuses anyone but a GM, before the file is fetched."""
    async with store.read(caller) as reader:
        reader.require_gm()


async def pick_column(store: Store, caller: Caller, token: str, about: str, place: str) -> Card:
    return await preview(store, caller, await column_picker.picked(store, caller, token, about, place))


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        kept, before = await previews.peek(reader, token, "import-spells"), reader.world
    spells = await heavy(_kept_spells, before, kept)
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, "import-spells")
        if writer.world.spells is not before.spells and writer.world.spells != before.spells:
            raise Refusal(_STALE)
        changed = sum(spell.id in writer.world.spells.by_id for spell in spells)
        title = f"Imported: {count(len(spells) - changed, 'new spell')}, {changed:,} changed"
        writer.world = writer.world.put(*spells)
        record.add_entry(writer, "spell.import", title)
        return writer.card(f"{title}.", "/spell list shows them.").but(tone="good")


async def preview(store: Store, caller: Caller, upload: Upload) -> Card:
    async with store.read(caller, gm=True) as reader:
        world, caller = reader.world, replace(caller, campaign_id=reader.campaign.id)
    try:
        found = await heavy(compare, world, upload)
    except ColumnUnclear as unclear:
        return await column_picker.ask(store, caller, upload, PICK, unclear, SPELL_FORMATS)
    spells, table = [*found.new, *(spell for _, spell in found.changed)], found.listed.table
    lines, kept = await heavy(_prepare, world, found, spells)
    choose = [await column_picker.button(store, caller, upload, PICK, table)] if table else []
    async with store.change(caller, gm=True) as writer:
        buttons = choose
        if spells:
            label = f"Import {count(len(spells), 'spell')}"
            go, cancel = previews.confirm_buttons(writer, "import-spells", kept, label, destroys=False)
            buttons = [go, *choose, cancel]
        title = f"{len(found.new):,} new, {len(found.changed):,} changed, {len(found.listed.wrong):,} wrong"
        return writer.card(title, *lines, buttons=tuple(buttons))


def _prepare(world: World, found: Comparison, spells: list[Spell]) -> tuple[list[str], dict[str, object]]:
    listed = found.listed
    row = "Row" if listed.table else "Entry"
    changed = (f"{old.name}: {', '.join(_differences(world, old, new))}" for old, new in found.changed)
    remarks = (
        f"{row} {number}, {listed.edits[number].name}: {' '.join(notes)}"
        for number, notes in listed.remarks.items()
        if notes
    )
    lines = [
        uploads.advice(bool(spells), bool(listed.wrong)),
        *([f"Already the same: {count(found.same, 'spell')}."] if found.same else []),
        *listed.notes,
        *section("Wrong", at_most(f"{row} {number}: {why}" for number, why in sorted(listed.wrong.items()))),
        *(["", SPELL_FORMATS] if listed.wrong and not (listed.table and listed.edits) else []),
        *section("Kept, with something left out", at_most(remarks)),
        *section("Listed more than once, so the first is kept", at_most(found.repeats)),
        *section("Changed", changed),
        *section("New", by_level((s.level, f"{s.name} 🔒" if s.hidden else s.name) for s in found.new)),
    ]
    # In batches, since one long call into the library would hold up every other command.
    batches = (spells[at : at + 200] for at in range(0, len(spells), 200))
    packed = [uploads.packed(_SPELLS.dump_json(batch, exclude_defaults=True)) for batch in batches]
    return lines, {"packed": packed, "seal": _seal(world)}


def _kept_spells(world: World, kept: dict[str, list[str]]) -> list[Spell]:
    if "packed" not in kept or str(kept["seal"]) != _seal(world):
        raise Refusal(_STALE)
    return [spell for batch in kept["packed"] for spell in _SPELLS.validate_json(uploads.unpacked(batch))]


def _seal(world: World) -> str:
    digest = hashlib.blake2s()
    for _, spell in sorted(world.spells.by_id.items()):
        digest.update(spell.model_dump_json().encode())
    return digest.hexdigest()


def _differences(world: World, old: Spell, new: Spell) -> Iterator[str]:
    def show(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value in (None, "") else str(value)

    fields = [(name.replace("_", " "), was, getattr(new, name)) for name, was in old if name != "parts"]
    if old.parts != new.parts:
        fields += [(one.name, one.read(old), one.read(new)) for one in rulebook_of(world).spell_details]
    for name, was, now in fields:
        is_long = name == "description" or isinstance(was, tuple | dict)
        if was != now:
            yield f"new {name}" if is_long else f"{name} {show(was)} → {show(now)}"
