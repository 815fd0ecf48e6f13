"""Buying from the price list, for `/gear buy` and for any rule that offers to buy what is missing."""

from dataclasses import replace

from rules import limits
from rules.goods import in_public, prices, stacks
from rules.goods.orders import Order, priced_by_the_gm
from rules.library.new_items import check_shelf_room
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Answers, Blank, Form, Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.counts import times
from rules.words.names import best, check_not_an_id, new_name
from rules.words.text import count, cut, strong
from rules.words.typed import whole
from rules.world.items import Entry, Item
from rules.world.wares import Ware
from rules.world.world import World

VERB = "gear.buy"
MOST_APART = 20  # of things that don't stack, in one purchase


@takes("item", Order)
def buy(scene: Scene, move: Move) -> Plan:
    ware, number = prices.listed(scene, move.item or ""), Order.number(move)
    if ware is None:
        name, number, found = Order.asked(move, prices.labels_for(scene))
        # Rope (silk) is another thing, and not Rope with an old price after it.
        ware = prices.listed(scene, found[0].id if found and "(" not in name else name)
        move = move.but(item=name, count=number)
    if ware is None or "price" in move.ruled:
        return _unlisted(scene, move, number)
    planned, left = purchase(scene, ware, number), prices.left(scene, ware)

    def recount(answers: Answers) -> Move:
        return move.but(count=whole(answers["count"], "The count", 1, limits.COUNT))

    each = f"{scene.coins(ware.price)} each." if number > 1 else ""
    stock = "" if left is None else f"{left:,} in stock."
    most = min(10 if left is None else left, scene.wizard.money // max(1, ware.price))
    others = (n for n in (2, 5, 10) if n != number and n <= most and ware.kind == "gear")
    return replace(
        planned,
        hints=(*filter(None, [f"{each} {stock}".strip(), ware.description]), *_unseen(scene, ware)),
        instead=tuple(
            Offer(f"Buy {n}", Move(verb=VERB, item=ware.id, count=n), is_open=True) for n in others
        ),
        form=Form("How many?", (Blank("count", "How many", str(number), required=True),), recount),
        meant={"item": ware.id, "count": str(number)},
    )


def _unlisted(scene: Scene, move: Move, number: int) -> Plan:
    """Until the GM has answered it goes by the typed words alone, so it can't tell of a hidden spell."""
    check_not_an_id(move.item or "", "thing", "/gear shop shows what is for sale.")
    name = new_name(move.item, "A thing to buy")
    if "price" in move.ruled:
        ware = prices.new_ware(scene.world, "", name, move.ruled["price"])
        if not prices.is_seen(scene, ware):
            raise Refusal(
                "That is the scroll of a spell that the buyer doesn't know of. "
                "The GM can hand one over with /item add."
            )
        return replace(purchase(scene, ware, number), lines=("That is the GM's price.",))
    what = times(strong(name), number)
    asking = priced_by_the_gm(
        scene, move, f"Buy {what}", f"{scene.wizard} wants to buy {what}", "The price", meant=name
    )
    near = best(name, prices.labels_for(scene), 3)
    offers = (Offer(f"Buy {cut(one.name, 60)}", Move(verb=VERB, item=one.id, count=number)) for one in near)
    slip = [f"Did you mean {strong(one.name)}?" for one in near[:1]]
    return replace(asking, hints=(*slip, *asking.hints), instead=tuple(offers))


def purchase(scene: Scene, ware: Ware, number: int) -> Plan:
    """Refuses if there aren't so many. As with any plan, `resolve` doesn't charge its `money`."""
    if number < 1:
        raise Refusal("The count must be 1 or more. Try again with a larger one.")
    _check_stock(scene, ware, number)
    _check_room(scene, ware, number)
    cost, what = ware.price * number, times(ware, number)

    def resolve(turn: Turn) -> None:
        now = turn.world.wares.get(ware.id, ware)  # the GM may have priced it for this once
        _check_stock(turn.scene, now, number)  # one move may buy it twice
        if now.stock is not None:
            turn.put(now.selling(now.tally(turn.scene.day, secret=turn.wizard.secret), number))
        stacks.gain(turn, turn.wizard, item_of(turn.world, ware), number)
        turn.tell(f"{turn.wizard} buys {what} for {scene.coins(cost)}.", *_unseen(scene, ware))
        # All can read a listed name. Any other is the buyer's own wording, and may give away what they know.
        bought = item_of(scene.world, ware).but(count=number, holder_id=None if ware.id else turn.wizard.id)
        in_public.deal(turn, "buys", [bought], cost)

    # The stock is no part of the terms, so another's purchase doesn't void a quote that can still be met.
    return Plan(f"Buy {what}", resolve, money=cost, facts=(ware, ware.kind, ware.spell, ware.size, number))


def _unseen(scene: Scene, ware: Ware) -> list[str]:
    """Only the GM reads a secret character's cards."""
    if not scene.wizard.secret or ware.stock is None:
        return []
    return [
        f"🔒 {scene.wizard} is secret, so the stock that players see stays as it is. They can still buy it."
    ]


def _restock_note(scene: Scene, ware: Ware) -> str:
    days = ware.days_to_restock(scene.day)
    return f"More come in {count(days, 'day')}." if days else "Ask the GM for more."


def _check_stock(scene: Scene, ware: Ware, number: int) -> None:
    left = prices.left(scene, ware)
    if left == 0:
        raise Refusal(f"{ware} is sold out, so {scene.wizard} pays nothing. {_restock_note(scene, ware)}")
    if left is not None and left < number:
        raise Refusal(
            f"The shop has only {left:,} left of {ware}, so {scene.wizard} pays nothing. Buy fewer. "
            + _restock_note(scene, ware)
        )


def _check_room(scene: Scene, ware: Ware, number: int) -> None:
    if ware.kind == "gear":
        held = stacks.count_of(scene, scene.wizard, ware.name)
        if not held:
            check_shelf_room(scene)
        if held + number > limits.COUNT:
            raise Refusal(f"Nobody can hold more than {limits.COUNT:,} of one thing. Buy fewer.")
    elif number > MOST_APART:
        raise Refusal(f"Scrolls and books are bought {MOST_APART} at a time, at most. Buy fewer.")
    else:
        check_shelf_room(scene)


def item_of(world: World, ware: Ware) -> Item:
    """What a buyer gets. It isn't in play yet."""
    return Item(
        id="",
        kind=ware.kind,
        name=prices.name_of(world, ware),
        entries=(Entry(spell=ware.spell),) if ware.spell else (),
        legible=True,
        size=ware.size,
        description="" if ware.kind == "gear" else ware.description,  # so it stacks with gear from elsewhere
    )
