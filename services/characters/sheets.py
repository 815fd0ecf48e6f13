"""A player's cards about their own wizard, made from `rules.play.views` alone."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.library import history
from rules.library.sources import start_with
from rules.moves import Offer
from rules.play import engine, menu, views
from rules.play.views import ItemView, ProjectView, SpellView
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.words.counts import times
from rules.words.text import section, strong
from rules.world.items import Item, Kind
from rules.world.wizards import COMMAND, SPELL_WORK, Activity
from services.core import faces
from services.core.cards import Button, Card, move_buttons
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.moves import open_requests

_ICONS = {"grimoire": "📕", "scroll": "📜", "notes": "🗒️", "gear": "🎒"}
_MAKING: dict[Kind, tuple[Activity, str]] = {
    "scroll": ("scrolls", "/scroll scribe"),
    "grimoire": ("grimoires", "/grimoire commission"),
}


async def sheet(store: Store, caller: Caller, wizard: str | None) -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.past_or_present(wizard))
        retired = scene.wizard.retired
        view, offers = views.wizard_view(scene), [] if retired else views.offers(scene)
        asked = open_requests.asked_by(await open_requests.pending(reader), scene.wizard)
        offers = [offer for offer in offers if not menu.is_asked(offer.move, asked)]
        idle = "There is nothing to do just now. /help shows how work begins."
        if retired:
            idle = "Retired, so there is nothing more to do."
        intelligence = f" · INT {view.intelligence}" if view.intelligence else ""
        xp = f" · {view.xp:,} XP" if view.xp else ""
        order = filter(None, [view.order, view.stalled and f"⏸️ It has stopped. {view.stalled}"])
        has_clues = reader.is_gm and view.clues and not retired
        for_the_gm = [reader.button("🔒 Clues", "clues", scene.wizard.id)] if has_clues else []
        return reader.card(
            f"{view.name}, level {view.level} {view.character_class}".strip(),
            f"{strong(view.money)} · {strong(scene.time(view.hours))} of downtime{intelligence}{xp}",
            *([f"Party: {view.party}"] if view.party else []),
            *(["🔒 Secret from the players, until /gm show."] if scene.wizard.secret else []),
            *time_lines(scene, view),
            *view.details,
            *section("Conditions", view.conditions),
            *section("Under way", project_lines(view.projects)),
            *section("Standing order", order),
            *section("Leads", _by_level(view.leads)),
            *section("Clues", view.clues),
            *section("Spells", _by_level(view.spells)),
            *section("Techniques", (f"{strong(s.name)}, {s.technique}" for s in view.spells if s.technique)),
            *section("Holds", map(_item_line, view.items)),
            *section("Items that help", view.helps),
            *section("Not yet set with /wizard set", views.defaults(scene)),
            *(() if offers else ("", idle)),
            *section("🔒 For the GM", views.truth(scene) if reader.is_gm else ()),
            buttons=(*_buttons(reader, scene, offers), *for_the_gm),
        )


def time_lines(scene: Scene, view: views.WizardView) -> list[str]:
    """Says how long the character is busy, and gives their date where it isn't the campaign's."""
    world, lines = scene.world, [f"Busy {view.busy}."] if view.busy else []
    if scene.day != world.charter.day:
        lines.append(f"For {view.name} it is {world.date(scene.day)}. The campaign is at {world.date()}.")
    elif world.charter.calendar:
        lines.append(f"It is {world.date()}.")
    return lines


async def projects(store: Store, caller: Caller, wizard: str | None, activity: Activity) -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        if activity in SPELL_WORK:
            scene.check_caster()
        view = views.wizard_view(scene)
        own = [project for project in view.projects if project.activity == activity]
        if not own:
            Rulebook.of(scene).chapter(activity)
        nothing = (
            f"Nothing is under way. Begin with /{COMMAND[activity]} start. "
            "Requests that wait for an answer, or for you, are in /downtime status."
        )
        return reader.card(
            f"{view.name}'s {activity}",
            *(project_lines(own) if own else [nothing]),
            *section("Leads", _by_level(view.leads) if activity == "research" else ()),
            *section("Clues", view.clues if activity == "research" else ()),
            buttons=_buttons(reader, scene, _in_group(scene, COMMAND[activity])),
        )


async def holdings(store: Store, caller: Caller, wizard: str | None, kind: Kind) -> Card:
    """Lists a wizard's scrolls or grimoires. Captured notes are listed with the grimoires."""
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        view = views.wizard_view(scene)
        lines = []
        for item in view.items:
            if item.kind in (("scroll",) if kind == "scroll" else ("grimoire", "notes")):
                lines += [_item_line(item), *(item.entries if kind == "scroll" else ())]
        making = [project for project in view.projects if COMMAND[project.activity] == kind]
        return reader.card(
            f"{view.name}'s {kind}s",
            *(lines or [_none_yet(scene, kind)]),
            *section("Under way", project_lines(making)),
            buttons=_buttons(reader, scene, _in_group(scene, kind)),
        )


async def grimoire(store: Store, caller: Caller, wizard: str | None, typed: str) -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        return book_card(reader, scene, scene.item(typed, "grimoire", "notes"))


def book_card(reader: CampaignReader, scene: Scene, item: Item) -> Card:
    view = views.item_view(scene, item)
    offers = []
    for offer in views.offers(scene):
        project = scene.wizard.project(offer.move.project or "")
        if item.id in (offer.move.item, offer.move.source, project and project.item):
            offers.append(offer)
    for chapter in Rulebook.of(scene).in_play(scene.wizard):
        offers += engine.possible(scene, chapter.item_offers(scene, item))
    offered = {offer.move.spell for offer in offers}
    new = [one for one in scene.spells_in(item) if one.id not in offered and not scene.wizard.knows(one)]
    learning = (Offer(f"Learn {one.name}", start_with(one, item).move) for one in new[: engine.MOST_OFFERS])
    offers += engine.possible(scene, learning)
    title, buttons = f"{_ICONS[view.kind]} {view.name}", _buttons(reader, scene, offers)
    buttons += (reader.button("Print", "print", scene.wizard.id, item.id),)
    past = section("History", history.for_character(scene, item))
    buttons += (reader.button("Share", "share", scene.wizard.id, "book", item.id),)
    card = reader.card(title, view.summary, *view.details, "", *view.entries, *past, buttons=buttons)
    return card.but(pictures=faces.of_held(scene, item))


def project_lines(projects: Iterable[ProjectView]) -> Iterator[str]:
    for project in projects:
        yield project.doing
        yield from project.lines


def _none_yet(scene: Scene, kind: Kind) -> str:
    activity, command = _MAKING[kind]
    make = f" Make one with {command}." if scene.wizard.caster and Rulebook.of(scene).runs(activity) else ""
    return f"None yet.{make} The GM hands them out with /item add."


def _buttons(reader: CampaignReader, scene: Scene, offers: list[Offer]) -> tuple[Button, ...]:
    return move_buttons(reader.campaign.id, scene.wizard.id, offers[: engine.MOST_OFFERS])


def _in_group(scene: Scene, group: str) -> list[Offer]:
    return [offer for offer in views.offers(scene) if offer.move.verb.startswith(f"{group}.")]


def _item_line(item: ItemView) -> str:
    return f"{_ICONS[item.kind]} {times(strong(item.name), item.count)}" + (
        f": {item.summary}" if item.summary else ""
    )


def _by_level(spells: Iterable[SpellView]) -> Iterator[str]:
    for level, group in groupby(sorted(spells, key=lambda spell: spell.level), lambda spell: spell.level):
        names = (f"{spell.name} ({', '.join(spell.notes)})" if spell.notes else spell.name for spell in group)
        yield f"Level {level}: {' · '.join(names)}"
