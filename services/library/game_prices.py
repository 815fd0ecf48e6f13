"""Giving a campaign that lacks them the prices of its published game."""

import hashlib
from functools import wraps

from rules.catalogue.game_prices import has_prices, lacking, worths
from rules.goods import prices
from rules.presets import title_of
from rules.values import Refusal
from rules.words.coins import MAIN
from rules.words.text import count, section
from rules.world.wares import Ware
from rules.world.world import World
from services.core import previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, new_token
from services.heavy_work.workers import heavy
from services.journal import record
from services.library.game_lists import A, Service

PREVIEW, ADD = "game-prices", "add-game-prices"
_WORTH_OFFERING = 100  # with fewer missing, the GM has had the list and trimmed it


async def offer(reader: CampaignReader) -> tuple[Button, ...]:
    world = reader.world
    if not (reader.is_gm and has_prices(world.charter.rules)):
        return ()

    def missing() -> int:
        return world.derived("lacking prices", world.price_list, lambda: len(lacking(world, str)))

    if world.wares and await heavy(missing) < _WORTH_OFFERING:
        return ()
    return (reader.button("Add the game's prices", PREVIEW, style="secondary" if world.wares else "primary"),)


def offering_prices(service: Service[A]) -> Service[A]:
    """Adds the offer to a GM's card, while the campaign has no prices at all."""

    @wraps(service)
    async def with_offer(store: Store, caller: Caller, /, *args: A.args, **kwargs: A.kwargs) -> Card:
        card = await service(store, caller, *args, **kwargs)
        async with store.read(caller) as reader:
            buttons = () if reader.world.wares else await offer(reader)
        return card.but(buttons=(*card.buttons, *buttons))

    return with_offer


async def preview(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
    wares = await heavy(_lacking, world)
    groups: dict[str, list[str]] = {}
    for ware in wares:
        groups.setdefault(ware.category, []).append(f"{ware.name}: {world.coins(ware.price)}")
    gold = world.coins(worths(world)["gp"])
    is_usual = (world.charter.coinage.named("gp"), worths(world)["gp"]) == (world.charter.coin, MAIN)
    async with store.change(caller, gm=True) as writer:
        label = f"Import {count(len(wares), 'price')}"
        return writer.card(
            f"Add {count(len(wares), 'price')} of {title_of(world.charter.rules)}?",
            "Players can then buy them in /gear shop. Nothing that is on your list is changed.",
            *([] if is_usual else [f"The game's 1 gp counts as {gold}, as it does in your rules."]),
            *(line for category, lines in groups.items() for line in section(category, lines)),
            buttons=previews.confirm_buttons(writer, ADD, {"seal": _seal(wares)}, label, destroys=False),
        )


async def add(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        shown, world = await previews.use(writer, token, ADD), writer.world
        wares = await writer.work_out(lambda: _lacking(world))
        if shown["seal"] != _seal(wares):
            raise Refusal("The price list has changed since that preview. Begin again from /gear shop.")
        writer.world = world.put(*wares)
        title = f"Added: {count(len(wares), 'price')} of {title_of(world.charter.rules)}"
        record.add_entry(writer, "gear.import", title)
        return writer.card(f"{title}.", "/gear shop shows them, and /gear price changes one.").but(
            tone="good"
        )


def _lacking(world: World) -> list[Ware]:
    wares = lacking(world, new_token)
    if not wares:
        raise Refusal("The campaign lacks none of its game's prices. /gear shop shows the list.")
    prices.check_room(world, len(wares))
    return wares


def _seal(wares: list[Ware]) -> str:
    return hashlib.blake2s(repr([(ware.name, ware.price) for ware in wares]).encode()).hexdigest()
