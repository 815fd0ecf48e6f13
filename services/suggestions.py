"""Autocomplete. Each source lists only what the caller may know."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from rules import limits
from rules.catalogue.filters import class_names, school_names
from rules.common.fields import sheet_fields
from rules.common.gm import condition_names
from rules.goods import piles, prices
from rules.house.settings import setting_names
from rules.importing.claims import unclaimed_names
from rules.library.clues import tome_names
from rules.library.teaching import tutor_names
from rules.party import loot, parties, treasury
from rules.play import queues, repeating
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.words.names import Named, best, fold, unaccented
from rules.words.text import width
from rules.world.items import Kind
from rules.world.spells import Spell
from rules.world.wizards import Activity
from services.characters import filters
from services.core import preferences
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.library import items
from services.library import teachers as npcs
from services.library import tomes as library
from services.moves import open_requests
from services.printing import books
from services.schedule import zones

MOST = 25
LONGEST_VALUE = 100

_FILTER = re.compile(r"\b(party|player|state)\s*:([^,]*),?", re.IGNORECASE)

Names = Sequence[Named[object]]
Source = Callable[[Store, Caller, str | None], Awaitable[Names]]  # given the wizard option, if filled in


async def suggest(
    store: Store,
    caller: Caller,
    source: Source,
    wizard: str | None,
    typed: str,
    *,
    several: bool = False,
    most: int = MOST,
) -> list[tuple[str, str]]:
    """Returns labels and values. With `several`, it completes the last name in a list."""
    names = await source(store, caller, wizard)
    earlier, semicolon, last = typed.rpartition(";") if several else ("", "", typed)
    last = last[: 2 * limits.NAME]
    narrowed = await _narrowed(store, caller, names, last) if _FILTER.search(last) else None
    found = best(_FILTER.sub("", last), narrowed, most) if narrowed is not None else best(last, names, most)
    alike = Counter(fold(one.name) for one in names)
    if several:
        lasts = (one.label if alike[fold(one.name)] > 1 else one.name for one in found)
        values = [f"{earlier}{semicolon} {last}".strip() for last in lasts]
        return [(value, value) for value in values if width(value) <= LONGEST_VALUE]
    by_id = {one.id for one in found if alike[fold(one.name)] > 1 or width(one.name) > LONGEST_VALUE}
    return [(one.label, one.id if one.id in by_id else one.name) for one in found]


async def _narrowed(store: Store, caller: Caller, names: Names, typed: str) -> Names | None:
    """Applies text such as `party: Red, state: idle` to a list of characters. Any other list gives None."""
    async with store.read(caller) as reader:
        world = reader.world
        listed = fitting = [world.wizards[one.id] for one in names if one.id in world.wizards]
        if not listed:
            return None
        for key, value in ((key.lower(), unaccented(value)) for key, value in _FILTER.findall(typed)):
            if key == "party":
                fitting = [w for w in fitting if w.party and value in unaccented(w.party)]
            elif key == "player":
                # No Discord names are stored, so a player goes by a mention or by one of their characters.
                named = (w for w in listed if value in unaccented(w.name) or value == f"<@{w.player_id}>")
                players = {w.player_id for w in named}
                fitting = [w for w in fitting if w.player_id in players]
            elif reader.is_gm:
                standings = await filters.standings(world, fitting, await open_requests.pending(reader))
                fitting = [w for w, standing in standings if standing.state.startswith(value)]
    ids = {wizard.id for wizard in fitting}
    return [one for one in names if one.id in ids]


def of_wizard(names: Callable[[Scene], Names], *, gm: bool = False) -> Source:
    async def source(store: Store, caller: Caller, wizard: str | None) -> Names:
        async with store.read(caller, gm=gm) as reader:
            return names(await reader.onlooker(wizard))

    return source


def of_campaign(names: Callable[[CampaignReader], Names], *, gm: bool = False) -> Source:
    async def source(store: Store, caller: Caller, _: str | None) -> Names:
        async with store.read(caller, gm=gm) as reader:
            return names(reader)

    return source


def _spells(scene: Scene) -> Names:
    """Before anything is typed, the wizard's leads and the spells in their books come first."""
    near = {*scene.wizard.leads, *(spell.id for item in scene.held() for spell in scene.spells_in(item))}
    near -= {known.spell for known in scene.wizard.known}
    names = scene.spell_names
    return sorted(names, key=lambda one: one.id not in near) if near else names


def _catalogue(scene: Scene) -> Sequence[Named[Spell]]:
    return scene.world.spells.listed if scene.by_gm else scene.spell_names


def _known_spells(scene: Scene) -> Names:
    return [one for one in scene.spell_names if scene.wizard.knows(one.thing)]


def held(*kinds: Kind, gm: bool = False) -> Source:
    return of_wizard(lambda scene: scene.item_names(*kinds), gm=gm)


def piled(*kinds: Kind) -> Source:
    return of_wizard(lambda scene: piles.names(scene, scene.wizard, *kinds))


def projects(activity: Activity) -> Source:
    return of_wizard(lambda scene: scene.project_names(activity))


orderable = of_wizard(repeating.names)


async def suggest_zones(store: Store, typed: str) -> list[tuple[str, str]]:
    return await asyncio.to_thread(zones.suggest, typed, store.clock(), MOST)


async def campaigns(store: Store, caller: Caller, _: str | None) -> Names:
    return await preferences.campaign_names(store, caller)


def _fields(scene: Scene) -> Names:
    return [Named(field, field.name, field.name, field.label) for field in sheet_fields(scene).values()]


def _subjects(scene: Scene) -> Names:
    """Lists what a sheet's field can apply to: the rules' own subjects, and the wizard's spells."""
    return [*_from_the_rules("subject", scene), *_known_spells(scene)]


def _from_the_rules(option: str, scene: Scene) -> Names:
    chapters = Rulebook.of(scene).in_play(scene.wizard)
    hooks = dict.fromkeys(c.suggestions[option] for c in chapters if option in c.suggestions)
    return [one for hook in hooks for one in hook(scene)]


def from_the_rules(option: str) -> Source:
    """Makes the source for an option whose values come from the campaign's systems."""
    return of_wizard(partial(_from_the_rules, option))


spells = of_wizard(_spells)
spells_and_clues = of_wizard(lambda scene: [*scene.clue_names, *_spells(scene)])
subjects = of_wizard(_subjects)
known_spells = of_wizard(_known_spells)
catalogue = of_wizard(_catalogue)
work = of_wizard(queues.choices)
classes = of_wizard(lambda scene: class_names(one.thing for one in _catalogue(scene)))
schools = of_wizard(lambda scene: school_names(one.thing for one in _catalogue(scene)))
tomes: Source = library.names
printable: Source = books.names
tutors = of_wizard(tutor_names)
fields = of_wizard(_fields)
shared_items = of_wizard(lambda scene: piles.names(scene, treasury.of(scene)) if scene.wizard.id else [])
wares = of_wizard(prices.labels_for)
own_wizards = of_campaign(lambda reader: reader.world.wizard_names(None if reader.is_gm else reader.user_id))
own_wizards_with_retired = of_campaign(
    lambda reader: reader.world.wizard_names_with_retired(None if reader.is_gm else reader.user_id)
)
all_wizards = of_campaign(
    lambda reader: [one for one in reader.world.wizard_names() if reader.is_gm or not one.thing.secret]
)
unclaimed = of_campaign(lambda reader: unclaimed_names(reader.world))
all_parties = of_campaign(lambda reader: parties.party_names(reader.world, secret_too=reader.is_gm))

settings = of_campaign(lambda reader: setting_names(reader.world))

gm_spells = of_campaign(lambda reader: reader.world.spells.listed, gm=True)
gm_schools = of_campaign(
    lambda reader: school_names(one.thing for one in reader.world.spells.listed), gm=True
)
gm_wizards = of_campaign(lambda reader: reader.world.wizard_names(), gm=True)
gm_parties = of_campaign(lambda reader: parties.party_names(reader.world), gm=True)
gm_groups = of_campaign(lambda reader: parties.group_names(reader.world), gm=True)
gm_purses = of_campaign(lambda reader: treasury.purse_names(reader.world), gm=True)
gm_items = of_campaign(lambda reader: items.item_names(reader.world), gm=True)
gm_loot = of_campaign(lambda reader: loot.names(reader.world), gm=True)
gm_wares = of_campaign(lambda reader: prices.labels(reader.world), gm=True)
gm_tomes = of_campaign(lambda reader: tome_names(reader.world), gm=True)
gm_teachers = of_campaign(lambda reader: npcs.teacher_names(reader.world), gm=True)
gm_sources = held("grimoire", "scroll", gm=True)
gm_tutors = of_wizard(tutor_names, gm=True)
gm_subjects = of_wizard(_subjects, gm=True)
gm_fields = of_wizard(_fields, gm=True)
gm_conditions = of_wizard(condition_names, gm=True)
