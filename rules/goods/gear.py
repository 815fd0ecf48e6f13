"""Using gear up, and giving things away."""

from pydantic import Field

from rules import limits
from rules.goods import goods, in_public, piles, stacks
from rules.goods.goods import Goods
from rules.library.belongings import stalls
from rules.moves import Move
from rules.options import Options, takes
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.counts import times


class HowMany(Options):
    count: int | None = Field(None, ge=1, le=limits.COUNT)


@takes("item", HowMany)
def use(scene: Scene, move: Move) -> Plan:
    used = _asked(scene, move)
    item = used.items[0]
    if item.kind != "gear":
        way = "Cast it with /scroll use." if item.kind == "scroll" else "/gear list shows what can be."
        raise Refusal(f"{item} isn't gear, so it can't be used up this way. {way}")
    what, left = used.told_to(scene), _left(scene, used)

    def resolve(turn: Turn) -> None:
        for part in used.items:
            turn.change(stacks.parted(turn.world, part))
            if part.gm_notes:
                turn.whisper(f"{scene.wizard} used {times(part, part.count)}.", part.gm_notes)
        # An item's name can give a hidden spell away, so the table isn't told.
        turn.tell(f"{scene.wizard} uses {what}.", *filter(None, [item.description]), left)
        turn.offer("Use another", Move(verb=move.verb, item=used.lots[-1].pile))

    return Plan(f"Use {what}", resolve, (left,), facts=(used.facts,), meant=_meant(used))


@takes("item", "to", HowMany)
def give(scene: Scene, move: Move) -> Plan:
    given, taker = _asked(scene, move), scene.other(move.to)
    given.check_room(scene)
    left = _left(scene, given)

    def resolve(turn: Turn) -> None:
        goods.hand_over(turn, given, scene.wizard, taker)
        for side in (scene, scene.of(taker)):
            turn.tell(f"{scene.wizard} gives {given.told_to(side)} to {taker}.", to=side.wizard)
        turn.tell(left)
        in_public.gift(turn, taker, given.items)

    warnings = [line for item in given.items for line in stalls(scene, item)]
    return Plan(
        f"Give {given.told_to(scene)} to {taker}",
        resolve,
        (left, *warnings),
        facts=(given.facts, len(warnings)),
        meant=_meant(given) | {"to": taker.id},
    )


def _asked(scene: Scene, move: Move) -> Goods:
    way_forward = f"/gear list shows what {scene.wizard} holds."
    return goods.one_kind(scene, scene.wizard, move.item or "", HowMany.of(move).count, way_forward)


def _meant(asked: Goods) -> dict[str, str]:
    if len({lot.pile for lot in asked.lots}) > 1:
        return {}
    return {"item": asked.lots[0].id, "count": str(stacks.total(asked.items))}


def _left(scene: Scene, asked: Goods) -> str:
    ids = {item.id for item in asked.items}
    touched = (pile for pile in piles.of(scene, scene.wizard) if ids & {item.id for item in pile})
    left = sum(map(stacks.total, touched)) - stacks.total(asked.items)
    return stacks.left_over(scene, asked.items[0], left)
