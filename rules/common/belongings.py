"""Paying, giving and using up."""

from rules.items import Item
from rules.moves import Move
from rules.names import find, matches
from rules.plans import Plan
from rules.scene import Scene
from rules.text import listing
from rules.turn import Turn
from rules.values import Refusal
from rules.wizards import Wizard


def pay(scene: Scene, move: Move) -> Plan:
    amount = scene.amount(move.money or "")
    if not amount:
        raise Refusal("Name an amount above nothing.")
    payee = _other_wizard(scene, move.to) if move.to else None
    what = scene.coins(amount) + (f" to {payee}" if payee else "")
    reason = (f"For: {move.reason}",) if move.reason else ()

    def resolve(turn: Turn) -> None:
        turn.tell(f"{scene.wizard} pays {what}.", *reason)
        if payee:
            turn.credit(money=amount, to=payee)
            turn.tell(f"{scene.wizard} pays {what}.", *reason, to=payee)

    return Plan(f"Pay {what}", resolve, reason, money=amount)


def use_scroll(scene: Scene, move: Move) -> Plan:
    scroll = _scroll(scene, move.item)
    if not all(scene.reads(scroll, entry) for entry in scroll.entries):
        raise Refusal(f"{scene.wizard} can't read {scroll} yet. Try /scroll identify.")
    spells = listing(scene.spells_in(scroll))

    def resolve(turn: Turn) -> None:
        for spell in scene.spells_in(scroll):
            turn.put(turn.wizard.seeing(spell.id))
        turn.discard(scroll)
        turn.announce(f"{scene.wizard} reads a scroll of {spells}, and it is spent.")
        if any(entry.flawed for entry in scroll.entries):
            turn.whisper(f"{scene.wizard} used {scroll}, which was flawed.")

    return Plan(f"Use {scroll}", resolve, (f"It casts {spells}, and is used up.", *_stalls(scene, scroll)))


def give_scroll(scene: Scene, move: Move) -> Plan:
    return _give(scene, _scroll(scene, move.item), move)


def give_grimoire(scene: Scene, move: Move) -> Plan:
    return _give(scene, scene.item(move.item, "grimoire", "notes"), move)


def _scroll(scene: Scene, typed: str | None) -> Item:
    """By its own name, or else by that of the spell on it."""
    if typed and not matches(typed, scene.item_names("scroll")):
        for spell in matches(typed, scene.spell_names):
            if scrolls := scene.sources(spell.thing, "scroll"):
                return min(scrolls, key=lambda scroll: len(scroll.entries))
    return scene.item(typed, "scroll")


def _give(scene: Scene, item: Item, move: Move) -> Plan:
    taker = _other_wizard(scene, move.to)

    def resolve(turn: Turn) -> None:
        for spell in scene.spells_in(item):
            turn.put(turn.wizard.seeing(spell.id))
        turn.put(item.but(holder_id=taker.id))
        # An item's name can give a hidden spell away, so the table isn't told.
        for told in (scene.wizard, taker):
            turn.tell(f"{scene.wizard} gives {item} to {taker}.", to=told)

    return Plan(f"Give {item} to {taker}", resolve, _stalls(scene, item))


def _stalls(scene: Scene, item: Item) -> tuple[str, ...]:
    copies = {other.id for other in scene.held() if other.original_id == item.id}
    names = [
        one.name
        for one in scene.project_names()
        if one.thing.item == item.id or (one.thing.item in copies and one.thing.activity == "grimoires")
    ]
    return (f"⚠️ Work on {listing(names)} can't go on without it.",) if names else ()


def _other_wizard(scene: Scene, typed: str | None) -> Wizard:
    other = find(typed or "", scene.world.wizard_names(), "wizard", "/campaign show lists them.")
    if other.id == scene.wizard.id:
        raise Refusal(f"That is {other} themselves. Name another wizard.")
    return other
