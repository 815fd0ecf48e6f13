"""`/grimoire pack`: a list of a character's tomes to tick."""

from rules.library import packing
from rules.moves import Move
from rules.scene import Scene
from rules.values import Refusal
from rules.words.names import Named
from rules.world.items import Item
from services.core.cards import IN_A_MENU, Card, Choice, Menu
from services.core.store import Store
from services.core.transactions import Caller
from services.moves import quotes


async def show(store: Store, caller: Caller, wizard: str | None, first: str = "0") -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        books, own = scene.item_names("grimoire"), scene.wizard.id
        if not books:
            raise Refusal(f"{scene.wizard} holds no grimoire to pack. The GM hands them out with /item add.")
        start = int(first) if int(first) < len(books) else 0
        choices = tuple(
            Choice(label=one.name, value=one.id, note=one.note, ticked=one.thing.packed)
            for one in _listed(scene, start)
        )
        target = reader.button("", "pack", own, start).target
        more = [reader.button("Other tomes", "packing", own, start + IN_A_MENU)] if books[IN_A_MENU:] else []
        return reader.card(
            f"{scene.wizard.name}'s pack",
            *(packing.lines(scene) or ["No tome is packed."]),
            "Tick the tomes that go on the road. The rest stay at home. The sheet and the GM's dashboard "
            "show it, and it changes no roll.",
            buttons=more,
        ).but(menus=(Menu(prompt="Tomes to bring", target=target, choices=choices),))


async def pack(store: Store, caller: Caller, wizard: str, first: str, *ticked: str) -> Card:
    """Books that the menu didn't list stay as they are."""
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        listed, held = {one.id for one in _listed(scene, int(first))}, scene.held("grimoire")
        chosen = [one.id for one in held if one.id in ticked or (one.packed and one.id not in listed)]
    if chosen != [one.id for one in held if one.packed]:
        await quotes.begin(store, caller, wizard, Move(verb=packing.VERB).but(books="; ".join(chosen)))
    return await show(store, caller, wizard, first)


def _listed(scene: Scene, start: int) -> list[Named[Item]]:
    return scene.item_names("grimoire")[start : start + IN_A_MENU]
