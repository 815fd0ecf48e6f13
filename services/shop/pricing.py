"""`/gear price`: the GM lists a thing, changes it, or takes it off the list."""

from dataclasses import dataclass

from rules.goods import prices
from rules.values import Refusal
from rules.words.names import best, check_not_an_id, find, fold
from rules.words.text import count, listing
from rules.words.typed import CLEAR, unless_cleared
from rules.world.wares import Ware, WareKind
from rules.world.world import World
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter, new_token
from services.journal import record

_OFF_THE_LIST = (*CLEAR, "remove", "delete", "off")
_KINDS: dict[str, WareKind] = {"gear": "gear", "scroll": "scroll", "blank book": "grimoire"}


@dataclass(frozen=True)
class Listing:
    """None leaves a thing as it is."""

    stock: int | None = None
    restock: str | None = None
    unlimited: bool = False
    kind: str | None = None
    category: str | None = None
    description: str | None = None


async def set_price(store: Store, caller: Caller, typed: str, price: str, listed: Listing) -> Card:
    async with store.change(caller, gm=True) as writer:
        if fold(price) in _OFF_THE_LIST:
            return _take_off(writer, typed)
        world = writer.world
        ware = _priced(world, typed, world.amount(price), _KINDS.get(listed.kind or ""))
        was, ware = world.wares.get(ware.id), _stocked(world, ware, listed)
        if listed.category is not None:
            ware = ware.but(category=prices.category(unless_cleared(listed.category)))
        if listed.description is not None:
            ware = ware.but(description=unless_cleared(listed.description))
        prices.check_room(world, int(was is None))
        writer.world = world.put(ware)
        title = f"{ware} is for sale at {world.coins(ware.price)}"
        record.add_entry(writer, "gear.price", title)
        before = [f"It was {world.coins(was.price)}."] if was and was.price != ware.price else []
        if was and not was.spell and fold(was.name) != fold(ware.name):
            before.append(f"It was listed as {was}.")
        buttons = writer.button("Shop", "open-shop"), writer.button("Take off the list", "unlist", ware.id)
        return writer.card(f"{title}.", *before, *_describe(world, ware), buttons=buttons)


async def take_off(store: Store, caller: Caller, ware_id: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        return _take_off(writer, ware_id)


def _take_off(writer: CampaignWriter, typed: str) -> Card:
    world = writer.world
    ware = prices.called(world, typed)
    ware = ware or find(typed, prices.names(world), "listed thing", "/gear shop shows the list.")
    writer.world = world.without(ware)
    record.add_entry(writer, "gear.price", f"{ware} is off the price list")
    kept = f"It cost {world.coins(ware.price)}. Whoever holds one keeps it. /gear price lists it again."
    return writer.card(f"{ware} is off the price list.", kept)


def _priced(world: World, typed: str, price: int, kind: WareKind | None) -> Ware:
    """The line that the name means, or a new one. “Arrow” is another line than “Arrows”."""
    was = prices.exactly(world, typed)
    if was and kind in (None, was.kind):
        return was.but(price=price)
    if not was:
        check_not_an_id(typed, "thing", "/gear shop shows the list.")
    new = prices.new_ware(world, new_token(), was.name if was else typed, price, kind)
    if kind is None and new.kind == "gear":
        _check_no_slip(world, new.name)
    was = next(iter(prices.namesakes(world, new)), was or prices.reworded(world, new.name))
    return was.but(name=new.name, price=price, kind=new.kind, spell=new.spell, size=new.size) if was else new


def _check_no_slip(world: World, name: str) -> None:
    """A misspelt spell would otherwise be sold as gear, which nobody can cast or copy."""
    if words := prices.spell_part(name):
        near = [f"“Scroll of {one.name}”" for one in best(words, world.spells.listed, 3)]
        if near and fold(name).startswith("scroll of"):
            raise Refusal(
                f"I find no spell called “{words}”. Did you mean {listing(near, 'or')}? "
                "To list it as a thing with no spell on it, add kind: gear."
            )


def _stocked(world: World, ware: Ware, listed: Listing) -> Ware:
    if listed.unlimited and (listed.stock is not None or listed.restock):
        raise Refusal("What is unlimited has no stock to restock. Leave out unlimited, or those options.")
    if listed.unlimited:
        return prices.stocked(world, ware, None)
    period = prices.period_of(listed.restock) if listed.restock else None
    if listed.stock is not None:
        return prices.stocked(world, ware, listed.stock, period)
    if period is None or period == ware.period:
        return ware
    if ware.stock is None:
        raise Refusal(f"{ware} has no stock to restock. Add the stock option, to say how many there are.")
    # The new period begins today, with the shelf as it now is.
    day, anew = world.charter.day, prices.stocked(world, ware, ware.stock, period)
    return anew.selling(anew.tally(day), ware.stock - (ware.left(day) or 0))


def _describe(world: World, ware: Ware) -> list[str]:
    left, share = ware.left(world.charter.day), world.common.sell_percent
    if left is None:
        lines = ["There is no limit to the stock."]
    elif not ware.stock:
        lines = ["None is in stock, so it can be sold but not bought."]
    else:
        every = {1: "day", 7: "week"}.get(ware.period, count(ware.period, "day"))
        again = (
            f"It is restocked to {ware.stock:,} every {every}." if ware.period else "It is never restocked."
        )
        lines = [f"{left:,} in stock, shared by all. {again}"]
    if pay := ware.price * share // 100:
        lines.append(f"Selling one pays {world.coins(pay)}. /campaign rules changes that: sell_percent.")
    if ware.kind == "grimoire":
        lines.append("The buyer gets a blank book to write spells in.")
    elif ware.spell and not world.is_public(world.spells[ware.spell]):
        lines.append("🔒 Its spell is hidden, so only characters who know of that spell see it in the shop.")
    elif ware.spell:
        lines.append("The buyer gets a real scroll, to cast or copy.")
    elif prices.spell_part(ware.name):
        lines.append("It is gear, with no spell on it.")
    return [*lines, *filter(None, [ware.category and f"Category: {ware.category}", ware.description])]
