"""Checks that an export, which anyone may have edited, makes a campaign that can be played."""

import logging
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from pydantic import ValidationError

from models import worlds
from rules import limits
from rules.common.references import check_parts
from rules.own.campaign import rules_of
from rules.own.limits import FINEST
from rules.own.trying import affording, trials
from rules.play import calendar, engine, views
from rules.rulings import CommonRulings, Rulings
from rules.system import System
from rules.systems import rulebook_of, scene_of, systems_of
from rules.values import Refusal, Value
from rules.words.coins import NAMING, is_coin_name
from rules.words.names import fold
from rules.words.text import END_MARKUP, END_SPELL, END_STRONG, MARKUP, SPELL, STRONG, clean, fits
from rules.world.wizards import Wizard
from rules.world.world import World
from services.imports.campaigns.archive import (
    LARGEST_INTEGER,
    Archive,
    JournalRow,
    Request,
    damaged,
    damaged_at,
)
from services.schedule import zones

log = logging.getLogger(__name__)

LONGEST_TEXT = 100_000
DEEPEST = 12
_BEFORE_BUDGETS = 2  # the version of an export
MOST_ACTORS = 50_000
YEARS = range(2000, 3000)

_ID = re.compile(r"[0-9A-Za-z_-]{1,12}")
_SPELL_MARK = re.compile(f"{SPELL}([^{SPELL}]*?){END_SPELL}")
_OTHER_MARKS = re.compile(f"{MARKUP}<[@#t][&:0-9A-Za-z]+>{END_MARKUP}|[{STRONG}{END_STRONG}]")
_UNFIT = re.compile(f"[\x00\ud800-\udfff{SPELL}-{END_MARKUP}]")
_MOST_BUTTONS = 25  # on one message
_TARGET = re.compile(r"sw:[a-z-]{1,20}::[0-9A-Za-z_:-]{1,40}")


def in_steps(archive: Archive, added_systems: tuple[System, ...], actors: set[int]) -> Iterator[int]:
    """Refuses at the first fault. It yields how far it has read of the journal, and fills in `actors`."""
    world = replace(archive.world(), added_systems=added_systems)
    for faults in (
        _values(archive.model_dump(exclude={"journal"}), world, ()),
        _own_rules(world),
        _settings(archive, world),
        _things(archive),
        _parts(world),
        _references(archive, world),
        (fault for request in archive.requests for fault in _request(request, world)),
        (fault for wizard in archive.wizards for fault in _sheet(wizard, world)),
    ):
        for fault in faults:
            raise damaged(fault)
    if archive.version > _BEFORE_BUDGETS and not archive.over_budget:
        affording.check(scene_of(world, trials.SAMPLE, by_gm=True))
    money: Counter[str | None] = Counter()
    hours: Counter[str | None] = Counter()
    number = 0
    for page, done in archive.journal.pages():
        for row in page:
            number += 1
            for fault in _entry(row, world, number):
                raise damaged(fault)
            if row.wizard_id in world.wizards:
                money[row.wizard_id] += row.money
                hours[row.wizard_id] += row.hours
            actors.add(row.actor_id or 0)
        if len(actors) > MOST_ACTORS:
            raise damaged(f"its journal names over {MOST_ACTORS:,} users")
        yield done
    for fault in _books(world, money, hours):
        raise damaged(fault)
    for wizard in archive.wizards:
        _rehearse(wizard, world)


def _values(value: object, world: World, path: tuple[str, ...]) -> Iterator[str]:
    """Finds values anywhere in the file that the database couldn't store or a card couldn't show."""
    fault = ""
    if len(path) > DEEPEST:
        fault = "it is nested too deeply"
    elif isinstance(value, dict | Value):
        for key, inner in (value if isinstance(value, dict) else vars(value)).items():
            yield from _values(key, world, path)
            yield from _values(inner, world, (*path, key))
    elif "parts" in path and _is_a_fraction(value):
        return
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value, 1):
            yield from _values(inner, world, (*path, f"no. {number}"))
    elif isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            fault = "the text is too long"
        elif _UNFIT.search(value) and _UNFIT.search(_SPELL_MARK.sub("", _OTHER_MARKS.sub("", value))):
            fault = "the text has a character that can't be shown"
        elif SPELL in value and not set(_SPELL_MARK.findall(value)) <= world.spells.by_id.keys():
            fault = "the text names a spell that isn't in the file"
    elif isinstance(value, int | float):
        of_a_user = path[-1] in ("player_id", "user_id", "actor_id", "answered_by")
        if not (0 <= value < 2**63 if of_a_user else abs(value) <= 1000 * limits.MONEY):
            fault = "the number is out of range"
    if fault:
        yield f"at {' → '.join(path)}: {fault}"


def _entry(row: JournalRow, world: World, number: int) -> Iterator[str]:
    """There are millions, so only a value that may be at fault is looked into."""
    if row.at.year not in YEARS:
        yield f"{row.at} is no time of play"
    for name, value in vars(row).items():
        if not value or name in ("at", "actor_id", "day", "hours"):  # the model bounds those
            continue
        if isinstance(value, str) and len(value) <= LONGEST_TEXT and not _UNFIT.search(value):
            continue
        yield from _values(value, world, ("journal", f"no. {number}", name))


def _is_a_fraction(value: object) -> bool:
    """As the rules store one. Its two numbers may be of any size, if it is itself in range."""
    match value:
        case [int() as top, int() as bottom]:
            return 0 < bottom <= FINEST and abs(top) <= 1000 * limits.MONEY * bottom
    return False


def _own_rules(world: World) -> Iterator[str]:
    """The campaign's systems are made from its charter, so nothing else can be checked until they are."""
    try:
        rulebook = rulebook_of(world)
        check_parts(rulebook, world.charter)
        rules_of(world.charter).main.check()
    except ValidationError as error:
        raise damaged_at(error, "the campaign's rules") from None
    except Refusal as mistake:
        yield f"the campaign's own rules have a mistake ({str(mistake).rstrip('.')})"
    except (KeyError, AttributeError):
        yield "the campaign has details that no rules use"


def _settings(archive: Archive, world: World) -> Iterator[str]:
    systems = systems_of(world)
    charter, when = archive.charter, archive.schedule
    if not zones.is_zone(when.timezone):
        yield f"there is no time zone “{when.timezone}”"
    if when.granted_period > when.period:
        yield "more weeks are granted than have come"
    moments = [when.last_due_at, *(r.at for r in archive.requests)]
    yield from (f"{moment} is no time of play" for moment in moments if moment and moment.year not in YEARS)
    if charter.rules not in systems:
        yield f"there are no “{charter.rules}” rules"
    for activity, lender in charter.borrowed.items():
        if lender not in systems or not (activity in systems[lender].activities or systems[lender].finishing):
            yield f"there are no “{lender}” rules for {activity} to borrow"
    if not 0 <= charter.day <= LARGEST_INTEGER // 2:
        yield f"the calendar can't stand at day {charter.day}"
    if not is_coin_name(charter.coin):
        yield f"a coin's name has {NAMING}"
    kinds: list[type[Rulings]] = [CommonRulings, *(system.rulings for system in systems.values())]
    settings = {kind.prefix + name for kind in kinds for name in kind.model_fields}
    yield from (f"there is no house rule “{name}”" for name in charter.house if name not in settings)
    for kind in kinds:
        try:
            World(charter).rulings(kind)
        except ValidationError as error:
            raise damaged_at(error, "house rules") from None
        except Refusal as refusal:
            yield f"in its house rules: {str(refusal).rstrip('.')}"


def _things(archive: Archive) -> Iterator[str]:
    spells = [spell for spell in archive.spells if not spell.removed]
    playing = [wizard for wizard in archive.wizards if not wizard.retired and not wizard.treasury]
    for what, everything, present, most in (
        ("spell", archive.spells, spells, limits.SPELLS),
        ("wizard", archive.wizards, playing, limits.WIZARDS),
        ("item", archive.items, [item for item in archive.items if not item.removed], limits.ITEMS),
        ("teacher", archive.teachers, archive.teachers, limits.TEACHERS),
        ("ware", archive.wares, archive.wares, limits.WARES),
    ):
        # Secret things and what was paid for can take a campaign past a limit.
        if len(present) > 4 * most:
            yield f"it has too many {what}s, of which a campaign holds {most:,}"
        yield from _ids(what, (thing.id for thing in everything))
        for thing in everything:
            # An item's name may be longer, since the rules name some after a spell or another book.
            if not clean(thing.name) or not fits(thing.name, limits.LINE if what == "item" else limits.NAME):
                yield f"the {what} with the id {thing.id} needs a name of 1 to {limits.NAME} characters"
    yield from _twice("two spells are called", (fold(spell.name) for spell in spells if not spell.hidden))
    yield from _twice(
        "the price list has twice", (fold(ware.name) for ware in archive.wares if not ware.spell)
    )
    treasuries = [wizard for wizard in archive.wizards if wizard.treasury]
    yield from _twice("two purses belong to the party", (fold(one.party) for one in treasuries))
    for one in treasuries:
        if one.player_id or one.caster or one.retired:
            yield f"the purse of {one.name} is no character"
    for secret in (False, True):
        yield from _twice("two characters are called", (fold(w.name) for w in playing if w.secret == secret))
    yield from _twice("two seats belong to the user", (str(seat.user_id) for seat in archive.seats))
    yield from _ids("request", (request.id for request in archive.requests))
    yield from (
        f"the text of {s.name} is too long" for s in spells if not fits(s.description, limits.DESCRIPTION)
    )


def _references(archive: Archive, world: World) -> Iterator[str]:
    """Finds ids that point to nothing. Item ids aren't checked, since a spent scroll is rightly gone."""
    spells = world.spells.by_id
    for detail in [detail for detail in rulebook_of(world).spell_details if detail.link]:
        for spell in archive.spells:
            yield from _among(spells, "spell", spell.name, detail.read(spell))
        try:
            TopologicalSorter({spell.id: detail.read(spell) for spell in archive.spells}).prepare()
        except CycleError as circle:
            yield f"the “{detail.name}” of {spells[circle.args[1][0]].name} leads back to itself"
    for teacher in archive.teachers:
        yield from _among(spells, "spell", teacher.name, teacher.spells)
    for ware in archive.wares:
        yield from _among(spells, "spell", ware.name, [ware.spell])
    for item in archive.items:
        yield from _among(spells, "spell", item.name, [entry.spell for entry in item.entries])
        yield from _among(spells, "spell", item.name, item.named_after)
        yield from _among(world.wizards, "wizard", item.name, [item.holder_id])
    for wizard in archive.wizards:
        for named in (wizard.known, wizard.projects, wizard.conditions, wizard.clues):
            yield from _among(spells, "spell", wizard.name, [one.spell for one in named])
        yield from _among(spells, "spell", wizard.name, wizard.leads)


def _books(world: World, money: Counter[str | None], hours: Counter[str | None]) -> Iterator[str]:
    for wizard in world.wizards.values():
        if (wizard.money, wizard.hours) != (money[wizard.id], hours[wizard.id]):
            yield (
                f"{wizard.name} has {world.coins(wizard.money)} and {world.time(wizard.hours)}, but the "
                f"journal adds up to {world.coins(money[wizard.id])} and {world.time(hours[wizard.id])}. "
                "Leave those as exported, and change them afterwards with /gm grant"
            )
        if wizard.hours > LARGEST_INTEGER // 2:
            yield f"{wizard.name} has too many hours"


def _request(request: Request, world: World) -> Iterator[str]:
    card = request.card
    yield from _among(world.wizards, "wizard", "a request", [request.teacher_id])
    fit = all(_TARGET.fullmatch(button.target) and button.label.strip() for button in card.buttons)
    targets = {button.target for button in card.buttons}
    foreign = card.file or card.pictures or card.pings or card.campaign_id or card.topic
    if not fit or not len(targets) == len(card.buttons) <= _MOST_BUTTONS or foreign:
        yield f"the card of the request {request.id} has been altered"


def _parts(world: World) -> Iterator[str]:
    rulebook = rulebook_of(world)
    for things in worlds.things(world).values():
        for thing in things.values():
            try:
                check_parts(rulebook, thing)
            except ValidationError as error:
                raise damaged_at(error, thing.name) from None
            except KeyError as unknown:
                yield f"{thing.name} has “{unknown.args[0]}” details, which no rules use"


def _sheet(wizard: Wizard, world: World) -> Iterator[str]:
    systems = systems_of(world)
    yield from _ids("project", (project.id for project in wizard.projects))
    yield from _ids("clue", (clue.id for clue in wizard.clues))
    if any(not fits(clue.text, limits.DESCRIPTION) for clue in wizard.clues):
        yield f"a clue of {wizard.name}'s is too long"
    yield from _twice(f"{wizard.name} twice knows", (world.spells[k.spell].name for k in wizard.known))
    for project in wizard.projects:
        system = systems.get(project.system)
        if system is None or not (project.activity in system.activities or system.finishing):
            yield f"there are no “{project.system}” rules for {wizard.name}'s {project.activity}"
        if max(project.steps, project.steps_needed) > limits.STEPS or not (project.spell or project.title):
            yield f"{wizard.name}'s project {project.id} has too many steps, or neither a spell nor a title"


def _rehearse(wizard: Wizard, world: World) -> None:
    """Tries showing the sheet and playing on, since only a system can tell if its details make sense."""
    scene = scene_of(world, wizard)
    try:
        views.wizard_view(scene)
        views.truth(scene)
        if not wizard.retired and not wizard.treasury:
            engine.open_moves(scene)
            calendar.end_what_is_due(scene, lambda sides: 1)
    except Exception as error:
        log.info("An imported sheet failed its rehearsal with %s", type(error).__name__)
        raise damaged(f"{wizard.name}'s sheet or work makes no sense under its rules") from None


def _ids(what: str, ids: Iterable[str]) -> Iterator[str]:
    listed = list(ids)
    yield from (f"“{one}” is no id for a {what}" for one in listed if not _ID.fullmatch(one))
    yield from _twice(f"two {what}s have the id", listed)


def _twice(fault: str, keys: Iterable[str]) -> Iterator[str]:
    yield from (f"{fault} “{key}”" for key, times in Counter(keys).items() if times > 1)


def _among(known: Container[str], what: str, owner: str, ids: Iterable[str | None]) -> Iterator[str]:
    for one in ids:
        if one is not None and one not in known:
            yield f"{owner} refers to the {what} “{one}”, which isn't in the file"
