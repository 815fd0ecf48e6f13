"""`/grimoire library`: the books that the whole campaign world has heard of."""

from rules.library import volumes
from rules.text import count, strong
from services.cards import Card
from services.store import Store
from services.visit import Caller


async def show_library(store: Store, caller: Caller, wizard: str | None) -> Card:
    async with store.read(caller) as visit:
        scene = await visit.onlooker(wizard)
        shelf, title = volumes(scene), f"The library of {visit.campaign.name}"
        if not shelf:
            scene.rulebook.chapter("grimoires")
            return visit.card(title, "The shelves are bare. A book begins with /grimoire commission.")
        copies = sum(len(volume.copies) for volume in shelf)
        lines = [count(len(shelf), "book") + (f" and {count(copies, 'copy', 'copies')}" if copies else "")]
        for volume in shelf:
            lines += ["", f"📖 {strong(volume.title)}, by {volume.author or 'an unknown author'}"]
            lines += [*volume.details, *(f"↳ {copy}" for copy in volume.copies)]
        return visit.card(title, *lines)
