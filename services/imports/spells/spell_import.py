"""`/spell import`: previews what is new, changed and wrong, and stores it once the GM confirms."""

from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

from rules.importing.books import by_level
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.text import count, section
from rules.world.spells import Spell
from rules.world.world import World
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports import column_picker, list_previews, uploads
from services.imports.list_previews import ListKind, Preview, advice, at_most, tally
from services.imports.readers.formats import SPELL_FORMATS
from services.imports.spells.spell_changes import compare
from services.imports.uploads import Upload
from services.library import batches
from services.library.batches import Batch

_KIND = ListKind("import-spells", "spell-column", SPELL_FORMATS)
_SPELLS = TypeAdapter(list[Spell])


async def preview(store: Store, caller: Caller, upload: Upload) -> Card:
    return await list_previews.show(
        store, caller, upload, _KIND, lambda reader: heavy(_preview, reader.world, upload)
    )


async def pick_column(store: Store, caller: Caller, token: str, about: str, place: str) -> Card:
    return await preview(store, caller, await column_picker.picked(store, caller, token, about, place))


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    return await batches.confirm(store, caller, token, _KIND.action, _agreed)


def _preview(world: World, upload: Upload) -> Preview:
    found = compare(world, upload)
    listed, spells = found.listed, [*found.new, *(spell for _, spell in found.changed)]
    row = "Row" if listed.table else "Entry"
    changed = (f"{old.name}: {', '.join(_differences(world, old, new))}" for old, new in found.changed)
    remarks = (
        f"{row} {number}, {listed.edits[number].name}: {' '.join(notes)}"
        for number, notes in listed.remarks.items()
        if notes
    )
    lines = [
        advice(bool(spells), bool(listed.wrong)),
        *([f"Already the same: {count(found.same, 'spell')}."] if found.same else []),
        *listed.notes,
        *section("Wrong", at_most(f"{row} {number}: {why}" for number, why in sorted(listed.wrong.items()))),
        *(["", SPELL_FORMATS] if listed.wrong and not (listed.table and listed.edits) else []),
        *section("Kept, with something left out", at_most(remarks)),
        *section("Listed more than once, so the first is kept", at_most(found.repeats)),
        *section("Changed", changed),
        *section("New", by_level((s.level, f"{s.name} 🔒" if s.hidden else s.name) for s in found.new)),
    ]
    # In slices, since one long call into the library would hold up every other command.
    slices = (spells[at : at + 200] for at in range(0, len(spells), 200))
    packed = [uploads.packed(_SPELLS.dump_json(some, exclude_defaults=True)) for some in slices]
    return Preview(
        tally(len(found.new), len(found.changed), len(listed.wrong)),
        lines,
        listed.table,
        {"packed": packed, "catalogue": _seal(world)},
        f"Import {count(len(spells), 'spell')}" if spells else "",
    )


def _agreed(world: World, kept: dict[str, Any]) -> Batch:
    if "catalogue" not in kept:
        raise Refusal("The bot has been updated since that preview. Run /spell import again.")
    if kept["catalogue"] != _seal(world):
        raise Refusal("The catalogue has changed since that preview. Run /spell import again.")
    spells = [spell for some in kept["packed"] for spell in _SPELLS.validate_json(uploads.unpacked(some))]
    changed = sum(spell.id in world.spells.by_id for spell in spells)
    title = f"Imported: {count(len(spells) - changed, 'new spell')}, {changed:,} changed"
    return Batch("spell.import", title, ["/spell list shows them."], spells)


def _seal(world: World) -> str:
    return batches.seal(spell for _, spell in sorted(world.spells.by_id.items()))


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
