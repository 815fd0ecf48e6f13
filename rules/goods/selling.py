"""Selling to the shop, which pays a share of the list price. What is sold doesn't join the stock."""

from collections.abc import Sequence

from rules.goods import in_public, piles, prices, stacks
from rules.goods.orders import Order, priced_by_the_gm
from rules.library import history
from rules.library.belongings import stalls
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.counts import times
from rules.words.names import Named, check_not_an_id, find, matches
from rules.world.items import Item
from rules.world.wares import Ware

VERB = "gear.sell"


@takes("item", Order)
def sell(scene: Scene, move: Move) -> Plan:
    wizard, names = scene.wizard, piles.names(scene, scene.wizard)
    name, number, found = Order.asked(move, names)
    held = _alike(scene, _item(scene, found[0].id if len(found) == 1 else name, names))
    item, total = held[0], stacks.total(held)
    if total < number:
        raise Refusal(f"{wizard} has only {total:,} of {item}, so nothing is sold. Try a smaller count.")
    meant = piles.lasting_id(scene, item)
    parts, what = stacks.first(held, number), times(item, number)
    ware = None if "price" in move.ruled else ware_for(scene, item)
    if ware is None and "price" not in move.ruled:
        asks = f"{wizard} wants to sell {what}"
        return priced_by_the_gm(
            scene, move.but(count=number), f"Sell {what}", asks, "What they get", meant=meant
        )
    pay = _pay(scene, ware, number) if ware else move.ruled["price"] * number
    why = f"{scene.common.sell_percent}% of the list price" if ware else "the GM's price"

    def resolve(turn: Turn) -> None:
        for part in parts:
            _part_with(turn, part)
        turn.credit(money=pay)
        turn.tell(f"{wizard} sells {what} for {scene.coins(pay)}.")
        in_public.deal(turn, "sells", parts, pay)

    everything = Offer(f"Sell all {total:,}", Move(verb=VERB, item=piles.id_of(scene, item), count=total))
    return Plan(
        f"Sell {what}",
        resolve,
        (
            f"{wizard} gets {scene.coins(pay)}, {why}.",
            *dict.fromkeys(line for part in parts for line in stalls(scene, part)),
            *([f"⚠️ Its help goes with it: {', '.join(map(str, item.helps))}."] if item.helps else []),
        ),
        money_back=pay,
        hints=(stacks.left_over(scene, item, total - number),) if total > number else (),
        facts=(number, [(part, len(part.entries)) for part in parts if part.kind != "gear"]),
        instead=(everything,) if total > number and ware else (),
        meant={"item": meant, "count": str(number)},
    )


def ware_for(scene: Scene, item: Item) -> Ware | None:
    """What the list has that this is one of. It goes only by what the holder can tell of the item."""
    if item.kind == "scroll":
        spells = scene.spells_in(item)
        return prices.scroll_of(scene.world, spells[0]) if len(spells) == len(item.entries) == 1 else None
    ware = prices.listed(scene, scene.name_of(item))
    if ware is None or ware.kind != item.kind or prices.is_a_bundle_of(ware, item.name):
        return None
    return ware if item.kind == "gear" or (item.is_blank and ware.size == item.size) else None


def _pay(scene: Scene, ware: Ware, number: int) -> int:
    """Rounded down, once. The share is 100% at most, so no round of buying and selling makes money."""
    share = scene.common.sell_percent
    if not share:
        raise Refusal("The shop buys nothing in this campaign. Try /party trade with another character.")
    pay = ware.price * number * share // 100
    if not pay:
        way = "Sell more at once, or be" if ware.price else "Be"
        raise Refusal(f"So little would bring nothing, so nothing is sold. {way} rid of it with /gear use.")
    return pay


def _item(scene: Scene, typed: str, names: Sequence[Named[piles.Pile]]) -> Item:
    if not names:
        raise Refusal(f"{scene.wizard} holds nothing to sell. /gear shop shows what can be bought.")
    if pinned := piles.pinned(names, typed):
        return next((row for row in pinned.thing if typed.startswith(row.id)), pinned.thing[0])
    check_not_an_id(typed.partition("/")[0], "item")
    if gear := stacks.called(scene, scene.wizard, typed):
        return gear[0]
    found = [one.thing[0] for one in matches(typed, names)]
    if found and {one.id for one in found} <= {one.id for one in _alike(scene, found[0])}:
        return found[0]
    if not found and (ware := prices.listed(scene, typed)):
        if item := next((one for one in scene.held() if ware_for(scene, one) == ware), None):
            return item
        raise Refusal(f"{scene.wizard} holds no {ware}, so nothing is sold. /gear list shows what they hold.")
    return find(typed, names, "item", f"/gear list shows what {scene.wizard} holds.")[0]


def _alike(scene: Scene, item: Item) -> list[Item]:
    """It, and after it the other rows that the holder couldn't tell from it."""

    def looks(one: Item) -> tuple[object, ...]:
        spells = [spell.id for spell in scene.spells_in(one)]
        return scene.name_of(one), one.helps, one.description, one.size, len(one.entries), spells

    if item.kind != "gear" and not item.is_blank and not (item.kind == "scroll" and scene.spells_in(item)):
        return [item]
    own = looks(item)
    return [item, *(one for one in scene.held(item.kind) if one is not item and looks(one) == own)]


def _part_with(turn: Turn, part: Item) -> None:
    for spell in turn.scene.spells_in(part):
        turn.put(turn.wizard.seeing(spell.id))
    if part.kind in ("gear", "scroll"):
        turn.change(stacks.parted(turn.world, part))
    else:
        # Clues, copies and memories refer to a book. One with spells in it stays in play, for the GM.
        turn.put(history.lost(part) if part.is_blank else part.but(holder_id=None, packed=False))
