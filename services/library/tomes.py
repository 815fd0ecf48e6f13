"""`/grimoire library`: the tomes that one character knows of, or for the GM all of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.library import tomes
from rules.library.tomes import Knowledge, TomeView
from rules.scene import Scene
from rules.systems import rulebook_of, scene_of
from rules.words.names import Named, find, told_apart
from rules.words.text import count, cut, listing, plain, section, strong
from rules.world.items import Item
from rules.world.world import World
from services.characters import sheets
from services.core import faces
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader

ON_A_PAGE = 8
IN_BRIEF = 200  # characters of one line, in the list
MOST_NAMED = 12


@dataclass(frozen=True)
class _Shelves:
    """The library as one reader has it."""

    scene: Scene | None  # none for the GM
    known: dict[str, Knowledge]
    view: Callable[[Item], TomeView]

    @property
    def whose(self) -> str:
        return self.scene.wizard.id if self.scene else ""


async def _shelves(reader: CampaignReader, wizard: str | None) -> _Shelves:
    world = reader.world
    if reader.is_gm and not wizard:
        everything: dict[str, Knowledge] = {one.id: "held" for one in _all_names(world)}
        return _Shelves(None, everything, lambda item: tomes.gm_view(world, rulebook_of(world), item))
    scene = await reader.onlooker(wizard)
    known = tomes.known(scene)
    return _Shelves(scene, known, lambda item: tomes.view(scene, item, known[item.id]))


def _all_names(world: World) -> list[Named[Item]]:
    listed = filter(tomes.is_tome, world.items.values())
    return told_apart(Named(one, one.id, one.name, "lost" if one.removed else one.renown) for one in listed)


async def names(store: Store, caller: Caller, wizard: str | None) -> list[Named[Item]]:
    async with store.read(caller) as reader:
        if reader.is_gm and not wizard:
            return _all_names(reader.world)
        return tomes.names(await reader.onlooker(wizard))


async def library(store: Store, caller: Caller, wizard: str | None, page: str = "0") -> Card:
    async with store.read(caller) as reader:
        shelves = await _shelves(reader, wizard)
        families = tomes.shelved(reader.world, shelves.known)
        rows = [(book, place > 0) for family in families for place, book in enumerate(family)]
        owner = shelves.scene.wizard if shelves.scene and shelves.whose else None
        title = f"{owner.name}'s library" if owner else f"The library of {reader.campaign.name}"
        if not rows:
            way = "Tomes that you hold or hear of will stand here."
            if shelves.scene is None:
                way = "Add a tome with /item add, and give it a renown for the players to hear of it."
            return reader.card(title, f"The shelves are bare. {way}")
        last, copies = (len(rows) - 1) // ON_A_PAGE, len(rows) - len(families)
        number = min(int(page), last)
        total = count(len(families), "book") + (f" and {count(copies, 'copy', 'copies')}" if copies else "")
        lines, buttons = [total + (f" · page {number + 1} of {last + 1}" if last else "")], []
        for place, (book, is_copy) in enumerate(rows[number * ON_A_PAGE :][:ON_A_PAGE]):
            view = shelves.view(book)
            lines += [] if is_copy and place else [""]
            lines += _in_brief(view, "↳" if is_copy else "📖")
            buttons.append(reader.button(view.title, "tome", shelves.whose, view.id))
        for label, to in (("◀ Back", number - 1), ("More ▶", number + 1)):
            buttons += [reader.button(label, "library", shelves.whose, to)] if 0 <= to <= last else []
        card = reader.card(title, *lines, buttons=buttons)
        return card if shelves.scene else card.but(tone="secret")


def _in_brief(view: TomeView, mark: str) -> list[str]:
    is_news = view.author and not view.title.startswith(f"{view.author}'s ")
    heading = f"{mark} {strong(view.title)}" + (f", by {view.author}" if is_news else "")
    details = filter(None, [view.description, view.spells, *view.facts[:3]])
    briefs = (cut(" ".join(plain(detail).split()), IN_BRIEF) for detail in details)
    return [f"{heading} · {view.standing}", *(re.sub(r",? \S*…$", "…", brief) for brief in briefs)]


async def tome(store: Store, caller: Caller, wizard: str | None, typed: str) -> Card:
    async with store.read(caller) as reader:
        shelves, world = await _shelves(reader, wizard), reader.world
        among = tomes.names(shelves.scene) if shelves.scene else _all_names(world)
        item = find(typed, among, "tome", "/grimoire library lists them.")
        if shelves.scene and shelves.known[item.id] == "held":
            return sheets.book_card(reader, shelves.scene, item)
        view, original_of = shelves.view(item), tomes.originals(world, shelves.known)
        lines = [view.standing[0].upper() + view.standing[1:]]
        lines += [f"Author: {view.author}"] if view.author else []
        if original := world.items.get(original_of.get(item.id, "")):
            lines.append(f"A copy of {strong(shelves.view(original).title)}")
        lines += filter(None, [view.description, view.spells, *view.facts])
        if shelves.scene is None:
            lines += who_knows(world, item)
        elif not view.history:
            lines.append("Where it is, you will have to find out in play.")
        back = reader.button("Library", "library", shelves.whose, 0)
        is_printable = item.kind != "gear" and not shelves.scene
        printable = [reader.button("Print", "print", "", item.id)] if is_printable else []
        share = reader.button("Share", "share", shelves.whose, "book", item.id)
        lines += section("History", view.history)
        card = reader.card(f"📖 {view.title}", *lines, buttons=[back, *printable, share])
        card = card.but(pictures=faces.of_tome(item, view))
        return card if shelves.scene else card.but(tone="secret")


def who_knows(world: World, item: Item) -> list[str]:
    """Tells the GM what the players know of a tome."""
    if not tomes.is_tome(item) or not world.playing:
        return []
    if item.renown != "secret" and tomes.is_a_secret_characters(scene_of(world, world.playing[0]), item):
        return ["No word of it gets out while its maker is secret."]
    if item.renown == "rumoured" and not item.removed:
        return ["Every character has heard its title and its description."]
    if item.renown == "famous" and not item.removed:
        is_open = all(world.is_public(world.spells[entry.spell]) for entry in item.entries)
        spells = "its spells" if is_open else "those of its spells that aren't hidden from them"
        return [f"Every character knows its title, author and look, and {spells}, but not where it is."]
    others = (one for one in world.shown if one.id != item.holder_id)
    hearers = [str(one) for one in others if tomes.knowledge(scene_of(world, one), item)]
    more = [count(len(hearers) - MOST_NAMED, "other")] if hearers[MOST_NAMED:] else []
    return [f"Its title is known to {listing([*hearers[:MOST_NAMED], *more])}."] if hearers else []
