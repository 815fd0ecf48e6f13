"""Storing many spells or prices at once, as their preview showed them."""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.world.spells import Spell
from rules.world.wares import Ware
from rules.world.world import World
from services.core import previews
from services.core.cards import Card, File
from services.core.store import Store
from services.core.transactions import Caller
from services.journal import record


@dataclass(frozen=True)
class Batch:
    verb: str
    title: str
    lines: Sequence[str]
    things: Sequence[Spell | Ware]
    wares_gone: Sequence[str] = ()
    buttons: Mapping[str, str] = field(default_factory=dict)  # each one's action, by its label
    file: File | None = None


async def confirm(
    store: Store, caller: Caller, token: str, action: str, agreed: Callable[[World, Any], Batch]
) -> Card:
    """`agreed` gets the preview's payload, and refuses if that no longer holds.

    It is slow, so it runs under the lock only if what it may read has changed meanwhile.
    """
    async with store.read(caller, gm=True) as reader:
        kept, before = await previews.peek(reader, token, action), reader.world
    batch = await reader.in_a_thread(lambda: agreed(before, kept))
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, action)
        now = writer.world
        if (now.spells, now.wares, now.charter) != (before.spells, before.wares, before.charter):
            batch = await asyncio.to_thread(agreed, now, kept)
        writer.world = now.without_wares(*batch.wares_gone).put(*batch.things)
        record.add_entry(writer, batch.verb, batch.title)
        buttons = [writer.button(label, does) for label, does in batch.buttons.items()]
        return writer.card(f"{batch.title}.", *batch.lines, buttons=buttons).but(tone="good", file=batch.file)


def seal(*lists: Iterable[Spell | Ware]) -> str:
    """Neither a sale changes it, nor the id that something new would get."""
    digest = hashlib.blake2s()
    for things in lists:
        for thing in things:
            digest.update(thing.model_dump_json(exclude={"id", "sold", "stocked_on"}).encode())
        digest.update(b"|")
    return digest.hexdigest()
