"""Giving a book or a scroll away."""

from rules.goods import goods, in_public
from rules.library.belongings import held_scroll, stalls
from rules.moves import Move
from rules.options import takes
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.world.items import Item


@takes("item", "to")
def give_scroll(scene: Scene, move: Move) -> Plan:
    return _give(scene, held_scroll(scene, move.item), move)


@takes("item", "to")
def give_grimoire(scene: Scene, move: Move) -> Plan:
    return _give(scene, scene.item(move.item, "grimoire", "notes"), move)


def _give(scene: Scene, item: Item, move: Move) -> Plan:
    taker = scene.other(move.to)

    def resolve(turn: Turn) -> None:
        goods.hand_over(turn, goods.Goods(0, (item,)), scene.wizard, taker)
        # An item's name can give a hidden spell away, so the table isn't told.
        for told in (scene.wizard, taker):
            turn.tell(f"{scene.wizard} gives {item} to {taker}.", to=told)
        in_public.gift(turn, taker, [item])

    lines = stalls(scene, item)
    return Plan(f"Give {item} to {taker}", resolve, lines, facts=(bool(lines),), meant={"item": item.id})
