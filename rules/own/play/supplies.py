"""The items that a step uses up, and room for those that it gives. Both are asked for before it is paid."""

from dataclasses import dataclass

from rules.goods import buying, stacks
from rules.library.new_items import check_shelf_room
from rules.own.activities.parts import Activity, Step
from rules.own.effects.items import GiveItem, GiveScroll, gear_called
from rules.own.play.results import Results
from rules.own.walking import shopping
from rules.own.walking.walk import Walk
from rules.plans import Plan
from rules.values import Refusal
from rules.words.counts import times
from rules.words.text import strong
from rules.world.wares import Ware


@dataclass(frozen=True)
class Purchase:
    ware: Ware
    count: int
    plan: Plan


def gives_items(activity: Activity) -> bool:
    return activity.has(GiveItem, GiveScroll)


def to_buy(walk: Walk, results: Results, step: Step) -> list[Purchase]:
    """A purchase for each thing that is missing. Refuses if the step can't be played even so."""
    scene, purchases = results.scene, list[Purchase]()
    if gives_items(walk.activity):
        check_shelf_room(scene)
    is_the_owner = results.wizard_id == results.work.owner_id
    for name, number in shopping.goods_needed(walk, step, for_the_owner=is_the_owner).items():
        held = stacks.total(gear_called(scene, name))
        if held >= number:
            continue
        lacks = f"That uses up {number} × {strong(name)}, and {scene.wizard} has {held or 'none'}."
        ware = shopping.for_sale(scene, name)
        if ware is None:
            raise Refusal(f"{lacks} The GM hands gear out with /item add, or lists it with /gear price.")
        try:
            purchases.append(Purchase(ware, number - held, buying.purchase(scene, ware, number - held)))
        except Refusal as refusal:
            raise Refusal(f"{lacks} {str(refusal).replace(' Buy fewer.', '')}") from None
    return purchases


def buy(results: Results, purchases: list[Purchase]) -> None:
    for purchase in purchases:
        ware, plan, turn = purchase.ware, purchase.plan, results.turn
        results.take_money(plan.money)
        told = len(turn.notes)
        plan.resolve(turn)
        results.bought.append((ware.name, ware.price, purchase.count))
        what, price = times(ware, purchase.count), results.scene.coins(plan.money)
        turn.in_short[turn.notes[told].text] = f"That includes {price} for {what}."
        results.changes.append(f"That includes {price} to buy {what}, which is missing.")
