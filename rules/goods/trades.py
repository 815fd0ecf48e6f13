"""A trade of money and items between two characters, which both confirm and which is made whole.

A sheet is private, so what is asked of the other side is looked up only when their player answers.
"""

from contextlib import suppress

from rules.goods import goods, in_public
from rules.goods.goods import Goods
from rules.library.belongings import stalls
from rules.moves import Move
from rules.options import Options, takes
from rules.plans import Answers, Blank, Consent, Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.counts import times
from rules.words.text import cut, listing, strong
from rules.words.typed import semicolons

VERB, KEY = "party.trade", "trade"
LONGEST_LIST = 500


class Terms(Options):
    items: str | None = None
    for_money: str | None = None
    for_items: str | None = None  # as they were typed
    # The rest is filled in as each side's items are found.
    for_ids: str | None = None
    contents: str | None = None
    for_contents: str | None = None


@takes("to", "money", Terms)
def trade(scene: Scene, move: Move) -> Plan:
    wizard, other, terms = scene.wizard, scene.other(move.to), Terms.of(move)
    given = goods.typed(scene, wizard, move.money, terms.items, f"See what {wizard} holds in /wizard sheet.")
    if terms.contents not in (None, _contents(given)):
        raise Refusal(
            f"One of {wizard}'s items has changed since the offer. Make it again with /party trade."
        )
    if len(terms.for_items or "") > LONGEST_LIST:
        raise Refusal(f"What you ask for can be {LONGEST_LIST} characters long. Name fewer items.")
    price = scene.amount(terms.for_money) if terms.for_money else 0
    asked = [*([scene.coins(price)] if price else []), *map(strong, semicolons(terms.for_items))]
    if not given and not asked:
        raise Refusal(
            "That trade is empty. Add money or items to give, or for_money or for_items to ask for."
        )
    theirs, wanted = scene.of(other), listing(asked) or "nothing"
    got = _agreed(theirs, terms) if KEY in move.granted else Goods(0, ())

    def resolve(turn: Turn) -> None:
        # The engine has charged the offered money.
        turn.credit(money=given.money, to=other)
        goods.hand_over(turn, Goods(0, given.items), wizard, other)
        goods.hand_over(turn, got, other, wizard)
        for side in (scene, theirs):
            lines = (f"{wizard} gives {given.told_to(side)}.", f"{other} gives {got.told_to(side)}.")
            turn.tell(f"{wizard} and {other} trade.", *lines, to=side.wizard)
        out, back = (in_public.goods(scene, side.items, side.money) for side in (given, got))
        turn.receipt(f"{wizard} trades {out} to {other} for {back}.")

    def answer(_: Turn, answers: Answers) -> Move:
        offered = _offered(theirs, answers["money"], answers["items"])
        names = terms.for_items
        if answers["items"] != (names or ""):
            names = cut("; ".join(times(*one) for one in offered.names_for(scene).items()), LONGEST_LIST)
        return move.but(
            for_money=answers["money"] or None,
            for_items=names or None,
            for_ids=offered.ids,
            for_contents=_contents(offered),
        )

    consent = Consent(
        KEY,
        (f"{wizard} offers {other} a trade", f"{other} gets {given.told_to(theirs)}, and gives {wanted}."),
        teacher_id=other.id if other.player_id else None,  # the GM answers for a character with no player
        facts=(given.facts, price),
        blanks=(
            Blank("money", cut(f"Money that {other.name} gives", 45), terms.for_money or ""),
            Blank("items", "Items, with semicolons between them", terms.for_items or ""),
        ),
        answer=answer,
        approve="Agree",
        amend="Change your side",
    )
    lines = (f"{wizard} gives {given.told_to(scene)}.", f"{other} gives {wanted}.")
    return Plan(
        f"Trade with {other}",
        resolve,
        (*lines, *(line for item in given.items for line in stalls(scene, item))),
        money=given.money,
        money_back=price,
        facts=(given.facts,),
        consents=(consent,),
        meant={"to": other.id} | ({"items": given.ids, "contents": _contents(given)} if given.items else {}),
    )


def _offered(theirs: Scene, money: str | None, items: str | None) -> Goods:
    """The other side of the trade. Only its own player may read these refusals."""
    other = theirs.wizard
    if any(condition.stops_moves for condition in other.conditions):
        raise Refusal(f"{other} can do nothing for now. /wizard sheet says why.")
    way_forward = f"Press Change your side, and name what {other} holds."
    offered = goods.typed(theirs, other, money, items, way_forward)
    if offered.money > other.money:
        raise Refusal(f"{other} has only {theirs.coins(other.money)}. Change your side, or decline.")
    return offered


def _agreed(theirs: Scene, terms: Terms) -> Goods:
    with suppress(Refusal):
        got = _offered(theirs, terms.for_money, terms.for_ids)
        if _contents(got) == (terms.for_contents or ""):
            return got
    raise Refusal(f"{theirs.wizard} can no longer keep their side. Withdraw this in /downtime status.")


def _contents(side: Goods) -> str:
    """Changes when a spell is used off a scroll, so that nobody gets less than they agreed to."""
    return " ".join(str(lot.spells) for lot in side.lots)
