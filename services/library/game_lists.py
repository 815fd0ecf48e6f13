"""Giving a campaign that lacks them the spells and the prices of its published game."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar

from rules import limits
from rules.catalogue import game_prices
from rules.catalogue.game_lists import game_list, lacking, with_ids
from rules.goods import prices
from rules.importing.books import by_level
from rules.presets import title_of
from rules.values import Refusal
from rules.words.coins import MAIN
from rules.words.text import count, section
from rules.world.spells import Catalogue, Spell
from rules.world.wares import Ware
from rules.world.world import World
from services.core import previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, new_token
from services.heavy_work.workers import heavy
from services.library import batches
from services.library.batches import Batch

T = TypeVar("T", Spell, Ware)
A = ParamSpec("A")
Service = Callable[Concatenate[Store, Caller, A], Awaitable[Card]]

# With fewer missing, the GM has had the list, and has renamed or trimmed it.
_FEWEST_SPELLS, _FEWEST_PRICES = 5, 100


@dataclass(frozen=True)
class GameList(Generic[T]):
    noun: str  # which also names its buttons' actions
    verb: str
    to_add: Callable[[World], list[T]]  # refuses if there are none, or too many
    describe: Callable[[World, list[T]], Iterator[str]]
    if_changed: str
    way_on: str

    def button(self, reader: CampaignReader) -> Button:
        return reader.button(f"Add the game's {self.noun}s", f"game-{self.noun}s", style="primary")

    async def preview(self, store: Store, caller: Caller) -> Card:
        async with store.read(caller, gm=True) as reader:
            world = reader.world
        things = await heavy(self.to_add, world)
        lines, seal = await heavy(lambda: (list(self.describe(world, things)), batches.seal(things)))
        some = count(len(things), self.noun)
        async with store.change(caller, gm=True) as writer:
            action, label = f"add-game-{self.noun}s", f"Import {some}"
            buttons = previews.confirm_buttons(writer, action, {"seal": seal}, label, destroys=False)
            return writer.card(f"Add {some} of {title_of(world.charter.rules)}?", *lines, buttons=buttons)

    async def add(self, store: Store, caller: Caller, token: str) -> Card:
        return await batches.confirm(store, caller, token, f"add-game-{self.noun}s", self._agreed)

    def _agreed(self, world: World, shown: dict[str, str]) -> Batch:
        things = self.to_add(world)
        if shown["seal"] != batches.seal(things):
            raise Refusal(self.if_changed)
        title = f"Added: {count(len(things), self.noun)} of {title_of(world.charter.rules)}"
        return Batch(self.verb, title, [self.way_on], things)


def _spells_to_add(world: World) -> list[Spell]:
    spells = with_ids(lacking(world), new_token)
    if not spells:
        raise Refusal("The campaign already has its game's spells. /spell list shows them.")
    if (total := len(world.spells.listed) + len(spells)) > limits.SPELLS:
        raise Refusal(
            f"That would make {total:,} spells, and a catalogue holds {limits.SPELLS:,}. Make room with "
            "/spell remove."
        )
    return [spell.model_copy(update={"hidden": world.common.hidden_spells}) for spell in spells]


def _describe_spells(world: World, spells: list[Spell]) -> Iterator[str]:
    yield "They come with names and levels, and no descriptions. Nothing that the campaign has is changed."
    if had := len(game_list(world.charter.rules)) - len(spells):
        yield f"Left out, as you have or removed them: {count(had, 'spell')}."
    yield from section("New", by_level((spell.level, spell.name) for spell in spells))


def _prices_to_add(world: World) -> list[Ware]:
    wares = game_prices.lacking(world, new_token)
    if not wares:
        raise Refusal("The campaign lacks none of its game's prices. /gear shop shows the list.")
    prices.check_room(world, len(wares))
    return wares


def _describe_prices(world: World, wares: list[Ware]) -> Iterator[str]:
    yield "Players can then buy them in /gear shop. Nothing that is on your list is changed."
    gold = game_prices.worths(world)["gp"]
    if (world.charter.coinage.named("gp"), gold) != (world.charter.coin, MAIN):
        yield f"The game's 1 gp counts as {world.coins(gold)}, as it does in your rules."
    for category in dict.fromkeys(ware.category for ware in wares):
        within = (ware for ware in wares if ware.category == category)
        yield from section(category, (f"{ware.name}: {world.coins(ware.price)}" for ware in within))


SPELLS = GameList(
    "spell",
    "spell.import",
    _spells_to_add,
    _describe_spells,
    if_changed="The catalogue has changed since that preview. Begin again from /spell list.",
    way_on="/spell list shows them, and /spell import can add their texts.",
)
PRICES = GameList(
    "price",
    "gear.import",
    _prices_to_add,
    _describe_prices,
    if_changed="The price list has changed since that preview. Begin again from /gear shop.",
    way_on="/gear shop shows them, and /gear price changes one.",
)


def offering(service: Service[A], *, prices_too: bool = False) -> Service[A]:
    """Adds the offer to a GM's card, while the campaign lacks its game's spells or has no prices at all."""

    @wraps(service)
    async def with_offer(store: Store, caller: Caller, /, *args: A.args, **kwargs: A.kwargs) -> Card:
        card = await service(store, caller, *args, **kwargs)
        if not card.for_gm:
            return card
        reader, spells = await _lacking(store, caller)
        lines, buttons = card.lines, card.buttons
        if len(spells) >= _FEWEST_SPELLS:
            line = f"Your game has {len(spells):,} spells that this campaign lacks. The button previews them."
            # The outcome of a change comes first. A listing may have pages, so there the offer does.
            lines = (*lines, line) if card.tone == "good" or card.file or card.pictures else (line, *lines)
            buttons += (SPELLS.button(reader),)
        if prices_too and not reader.world.wares:
            buttons += await offer_of_prices(reader)
        return card.but(lines=lines, buttons=buttons)

    return with_offer


async def offer_for(store: Store, caller: Caller, typed: str) -> tuple[Button, ...]:
    """The offer, if a GM has named one of the game's spells that the campaign lacks."""
    try:
        reader, spells = await _lacking(store, caller)
    except Refusal:
        return ()
    listed = Catalogue(with_ids(spells, new_token))
    return (SPELLS.button(reader),) if listed.called(typed) or listed.also_called(typed) else ()


async def offer_of_prices(reader: CampaignReader) -> tuple[Button, ...]:
    world = reader.world
    if not (reader.is_gm and game_prices.has_prices(world.charter.rules)):
        return ()
    if not world.wares:
        return (PRICES.button(reader),)

    def missing() -> int:
        return world.derived("lacking prices", world.price_list, lambda: len(game_prices.lacking(world, str)))

    return (PRICES.button(reader).but(style="secondary"),) if await heavy(missing) >= _FEWEST_PRICES else ()


async def _lacking(store: Store, caller: Caller) -> tuple[CampaignReader, list[Spell]]:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
    return reader, await heavy(lacking, world)
