"""Giving a campaign that lacks them the spells of its published game."""

import hashlib
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from rules import limits
from rules.catalogue.game_lists import game_list, lacking, with_ids
from rules.importing.books import by_level
from rules.presets import title_of
from rules.values import Refusal
from rules.words.text import count, section
from rules.world.spells import Catalogue, Spell
from rules.world.world import World
from services.core import previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, new_token
from services.heavy_work.workers import heavy
from services.journal import record

A = ParamSpec("A")
Service = Callable[Concatenate[Store, Caller, A], Awaitable[Card]]

PREVIEW, ADD = "game-spells", "add-game-spells"
_WORTH_OFFERING = 5  # fewer are more likely ones that the GM has renamed


def offering(service: Service[A]) -> Service[A]:
    """Adds the offer to a GM's card, while the campaign lacks its game's spells."""

    @wraps(service)
    async def with_offer(store: Store, caller: Caller, /, *args: A.args, **kwargs: A.kwargs) -> Card:
        card = await service(store, caller, *args, **kwargs)
        if not card.for_gm:
            return card
        reader, spells = await _lacking(store, caller)
        if len(spells) < _WORTH_OFFERING:
            return card
        line = f"Your game has {len(spells):,} spells that this campaign lacks. The button previews them."
        # The outcome of a change comes first. A listing may have pages, so there the offer does.
        lines = (
            (*card.lines, line) if card.tone == "good" or card.file or card.pictures else (line, *card.lines)
        )
        return card.but(lines=lines, buttons=(*card.buttons, _offer(reader)))

    return with_offer


async def offer_for(store: Store, caller: Caller, typed: str) -> tuple[Button, ...]:
    """The offer, if a GM has named one of the game's spells that the campaign lacks."""
    try:
        reader, spells = await _lacking(store, caller)
    except Refusal:
        return ()
    listed = Catalogue(with_ids(spells, new_token))
    return (_offer(reader),) if listed.called(typed) or listed.also_called(typed) else ()


async def preview(store: Store, caller: Caller) -> Card:
    reader, spells = await _lacking(store, caller)
    _check(reader.world, spells)
    had = len(game_list(reader.world.charter.rules)) - len(spells)
    async with store.change(caller, gm=True) as writer:
        label = f"Import {count(len(spells), 'spell')}"
        return writer.card(
            f"Add {count(len(spells), 'spell')} of {title_of(writer.world.charter.rules)}?",
            "They come with names and levels, and no descriptions. Nothing that the campaign has is changed.",
            *([f"Left out, as you have or removed them: {count(had, 'spell')}."] if had else []),
            *section("New", by_level((spell.level, spell.name) for spell in spells)),
            buttons=previews.confirm_buttons(writer, ADD, {"seal": _seal(spells)}, label, destroys=False),
        )


async def add(store: Store, caller: Caller, token: str) -> Card:
    reader, spells = await _lacking(store, caller)
    new = await heavy(with_ids, spells, new_token)
    async with store.change(caller, gm=True) as writer:
        if writer.world.common.hidden_spells:
            new = [spell.model_copy(update={"hidden": True}) for spell in new]
        shown = await previews.use(writer, token, ADD)
        _check(writer.world, spells)
        if shown["seal"] != _seal(spells) or writer.world.spells != reader.world.spells:
            raise Refusal("The catalogue has changed since that preview. Begin again from /spell list.")
        writer.world = writer.world.put(*new)
        title = f"Added: {count(len(new), 'spell')} of {title_of(writer.world.charter.rules)}"
        record.add_entry(writer, "spell.import", title)
        way_on = "/spell list shows them, and /spell import can add their texts."
        return writer.card(f"{title}.", way_on).but(tone="good")


async def _lacking(store: Store, caller: Caller) -> tuple[CampaignReader, list[Spell]]:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
    return reader, await heavy(lacking, world)


def _offer(reader: CampaignReader) -> Button:
    return reader.button("Add the game's spells", PREVIEW, style="primary")


def _check(world: World, spells: list[Spell]) -> None:
    if not spells:
        raise Refusal("The campaign already has its game's spells. /spell list shows them.")
    if (total := len(world.spells.listed) + len(spells)) > limits.SPELLS:
        raise Refusal(
            f"That would make {total:,} spells, and a catalogue holds {limits.SPELLS:,}. Make room with "
            "/spell remove."
        )


def _seal(spells: list[Spell]) -> str:
    return hashlib.blake2s(";".join(spell.name for spell in spells).encode()).hexdigest()
