"""When an advance is undone, whatever was dated during or after it goes back with the clock.

A week's wait then still has a week to run. What was dated before the advance keeps its day.
"""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Text, cast, or_, update

from models.tables import journal
from rules.systems import rulebook_of
from rules.world.wizards import Wizard
from rules.world.world import World
from services.core.transactions import CampaignWriter
from services.journal import undo_records
from services.journal.edits import Edit

# For each list on a sheet: the field that tells its entries apart, and the one that holds their day.
_DATED = {"conditions": ("name", "until_day"), "projects": ("id", "due_day")}


@dataclass(frozen=True)
class _Shift:
    """Moves one character's dates, on their sheet or in an undo record."""

    world: World
    days: int
    spared: Collection[str]

    def day(self, name: str, day: Any) -> Any:
        return day if day is None or _mark(name, day) in self.spared else max(0, day - self.days)

    def entry(self, kind: str, stored: Any) -> Any:
        name, field = _DATED[kind]
        if stored is None or (was := stored.get(field)) is None:
            return stored
        day = self.day(stored[name], was)
        moved = stored | {field: day}
        # A condition's text may end in its date.
        if stored.get("text", "").endswith(date := self.world.date(was)):
            moved["text"] = stored["text"].removesuffix(date) + self.world.date(day)
        return moved

    def sheet(self, wizard: Wizard) -> Wizard:
        lists = {kind: [self.entry(kind, one.stored()) for one in getattr(wizard, kind)] for kind in _DATED}
        return wizard.but(**lists)

    def edit(self, edit: Edit) -> Edit:
        kind, *within = edit.path
        if kind in _DATED and len(within) == 1:
            return edit.but(before=self.entry(kind, edit.before), after=self.entry(kind, edit.after))
        if kind in _DATED and within[1:] == [_DATED[kind][1]]:
            return edit.but(before=self.day(within[0], edit.before), after=self.day(within[0], edit.after))
        return edit


def marks(world: World) -> dict[str, tuple[str, ...]]:
    """Lists what is dated on each sheet, to tell it later from what has been dated since."""
    return {key: found for key, wizard in world.wizards.items() if (found := _marks_of(wizard))}


async def move_back(
    writer: CampaignWriter, before: World, spared: Mapping[str, Collection[str]] | None, after_seq: int
) -> None:
    """Moves each character's dates back as far as their clock has gone, and those in their undo records."""
    if spared is None:
        return  # release 1.1.0 didn't store what was dated before
    world = writer.world
    days = {key: before.day_of(was) - world.day_of(world.wizards[key]) for key, was in before.wizards.items()}
    shifts = {key: _Shift(world, back, spared.get(key, ())) for key, back in days.items() if back}
    for key, shift in shifts.items():
        if _marks_of(wizard := writer.world.wizards[key]):
            writer.world = writer.world.put(shift.sheet(wizard))
    entry = journal.c
    query = writer.select(entry.seq, entry.changes).where(
        entry.wizard_id.in_(shifts),
        entry.seq > after_seq,
        or_(*(cast(entry.changes, Text).contains(field) for _, field in _DATED.values())),
    )
    for seq, stored in await writer.rows(query):
        undo_record = undo_records.read(stored)
        changes = [
            one.but(edits=list(map(shifts[one.id].edit, one.edits))) if one.id in shifts else one
            for one in undo_record.changes
        ]
        moved = undo_record.but(changes=changes).stored()
        await writer.connection.execute(update(journal).where(entry.seq == seq).values(changes=moved))


def with_nothing_done_in_the_future(world: World) -> World:
    """An item that says when it was made says today, at the latest."""
    kinds, today = rulebook_of(world).parts, world.charter.day
    for item in world.items.values():
        if any(event.day > today for event in item.history):
            world = world.put(item.but(history=[one.but(day=min(one.day, today)) for one in item.history]))
        for key, fields in item.parts.items():
            if late := [name for name in kinds[key].past_days if int(str(fields.get(name, 0))) > today]:
                part = item.part(kinds[key]).but(**dict.fromkeys(late, today))
                world = world.put(world.items[item.id].with_part(part))
    return world


def _marks_of(wizard: Wizard) -> tuple[str, ...]:
    return tuple(
        _mark(getattr(one, name), getattr(one, field))
        for kind, (name, field) in _DATED.items()
        for one in getattr(wizard, kind)
        if getattr(one, field) is not None
    )


def _mark(name: str, day: int) -> str:
    """A digest, since a condition's name can be a user's text, which an erasure must leave nowhere."""
    return hashlib.blake2s(f"{day} {name}".encode(), digest_size=6).hexdigest()
