"""`/gear shop`: the price list in pages. A page's buttons carry all that it needs, so they never expire."""

from collections.abc import Sequence
from urllib.parse import quote, unquote

from rules import limits
from rules.goods import buying, prices
from rules.moves import Move, Offer
from rules.plans import Answers, Blank
from rules.scene import Scene
from rules.words.names import Named, best, unaccented
from rules.words.text import count, cut, one_line, strong
from rules.world.wares import Ware
from services.core.cards import Button, Card, Choice, FormView, Menu
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.library import game_lists
from services.moves import quotes

ON_A_PAGE = 8  # with their buttons, these fill a phone's screen
MOST_CATEGORIES = 25


async def show(store: Store, caller: Caller, wizard: str | None, search: str | None, page: int = 1) -> Card:
    search = cut(one_line(search or ""), limits.NAME)
    async with store.read(caller) as reader:
        scene = await reader.onlooker(wizard)
    world, sees_all = scene.world, reader.is_gm and not wizard
    names = prices.labels(world) if sees_all else prices.labels_for(scene)
    for_the_gm = await game_lists.offer_of_prices(reader) if sees_all and not search else ()
    if not names:
        how = "Add things with /gear price, or a whole spreadsheet with /gear import."
        return reader.card(
            "The shop has nothing yet.",
            how if reader.is_gm else "The GM fills it: /gear price.",
            buttons=for_the_gm,
        )
    wares = [world.wares[one.id] for one in names]
    found = await reader.in_a_thread(lambda: _found(names, wares, search)) if search else wares
    pages = max(1, -(-len(found) // ON_A_PAGE))
    page = min(max(1, page), pages)
    shown = found[(page - 1) * ON_A_PAGE : page * ON_A_PAGE]
    lines = [_line(scene, ware, in_full=len(found) <= 3) for ware in shown]
    lines = lines or [
        "Nothing by that name is listed. Try another word, or ask the GM's price with /gear buy."
    ]
    footer = [f"Page {page} of {pages}."] if pages > 1 else []
    footer += [f"{scene.wizard} has {scene.coins(scene.wizard.money)}."] if scene.wizard.id else []
    whose = scene.wizard.id if wizard else ""
    title = f"Shop: {count(len(found), 'thing')}" + (f" for “{search}”" if search else "")
    buttons = (*_buy_buttons(reader, scene, shown), *_ways_about(reader, whose, search, page, pages))
    buttons += (reader.button("Export", "export-prices"), *for_the_gm) if sees_all and not search else ()
    card = reader.card(title, *lines, *(["", " ".join(footer)] if footer else []), buttons=buttons)
    return card.but(menus=_categories(reader, whose, wares, search))


async def turn_to(store: Store, caller: Caller, wizard_id: str, page: str, search: str) -> Card:
    return await show(store, caller, wizard_id, unquote(search), int(page))


async def pick_category(store: Store, caller: Caller, wizard_id: str, category: str = "") -> Card:
    return await show(store, caller, wizard_id, category)


async def open_search(store: Store, caller: Caller, wizard_id: str) -> FormView:
    return FormView(
        title="Search the shop", blanks=(Blank("search", "What are you after?", example="potion"),)
    )


async def search_for(store: Store, caller: Caller, wizard_id: str, *, answers: Answers) -> Card:
    return await show(store, caller, wizard_id, answers.get("search"))


def _found(names: Sequence[Named[object]], wares: list[Ware], search: str) -> list[Ware]:
    """A whole category, or else those with every word in their name or category, or else near misses."""
    sought = unaccented(search)
    kinds = {category: unaccented(category) for category in {ware.category for ware in wares}}
    words = [word.removesuffix("s") for word in sought.split()]
    named = {one.id for one in names if sought in unaccented(one.name)}
    if sought in kinds.values():
        return [ware for ware in wares if kinds[ware.category] == sought or ware.id in named]
    texts = (f"{unaccented(one.name)} {kinds[ware.category]}" for one, ware in zip(names, wares, strict=True))
    found = [ware for ware, text in zip(wares, texts, strict=True) if all(word in text for word in words)]
    by_id = {ware.id: ware for ware in wares}
    found.sort(key=lambda ware: ware.id not in named)
    return found or [by_id[one.id] for one in best(search, names, ON_A_PAGE)]


def _line(scene: Scene, ware: Ware, *, in_full: bool) -> str:
    facts = [f"{strong(prices.name_of(scene.world, ware))}: {scene.coins(ware.price)}"]
    left, days = prices.left(scene, ware), ware.days_to_restock(scene.day)
    if left is not None:
        facts.append(
            f"{left:,} left" if left else "sold out" + (f", more in {count(days, 'day')}" if days else "")
        )
    if not prices.is_seen(scene, ware):
        facts.append("🔒 a hidden spell")
    if ware.description:
        facts.append(cut(one_line(ware.description), limits.LINE if in_full else 60))
    return " · ".join(facts)


def _buy_buttons(reader: CampaignReader, scene: Scene, wares: list[Ware]) -> list[Button]:
    offers = [
        Offer(f"Buy {cut(prices.name_of(scene.world, ware), 60)}", Move(verb=buying.VERB, item=ware.id))
        for ware in wares
        if scene.wizard.id and prices.is_seen(scene, ware) and prices.left(scene, ware) != 0
    ]
    return [button.but(style="secondary") for button in quotes.offer_buttons(reader, scene, offers)]


def _ways_about(reader: CampaignReader, whose: str, search: str, page: int, pages: int) -> list[Button]:
    turns = (("◀ Back", page - 1), ("More ▶", page + 1))
    buttons = [
        reader.button(label, "shop", whose, to, quote(search, safe=" "), style="primary")
        for label, to in turns
        if 1 <= to <= pages
    ]
    buttons.append(reader.button("Search", "shop-search", whose, style="primary"))
    if search:
        buttons.append(reader.button("Show all", "shop", whose, 1, ""))
    return [buttons[0].but(starts_a_row=True), *buttons[1:]]


def _categories(reader: CampaignReader, whose: str, wares: list[Ware], search: str) -> tuple[Menu, ...]:
    """Any past a menu's room are found by a search."""
    names = sorted({cut(ware.category, limits.NAME) for ware in wares} - {""}, key=unaccented)[
        :MOST_CATEGORIES
    ]
    if len(names) < 2 or len(wares) <= ON_A_PAGE:
        return ()
    choices = tuple(Choice(label=name, value=name, ticked=name == search) for name in names)
    target = reader.button("", "shop-category", whose).target
    return (Menu(prompt="Pick a category", target=target, choices=choices, most=1),)
