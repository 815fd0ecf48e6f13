"""A campaign at every limit: 500 characters on standing orders, 5,000 spells, 2,000 items and data rules."""

import itertools
from shutil import copyfile

from benchmarks.instances import FIRST, SPELL_NAMES
from models.database import file_url
from rules import limits
from rules.moves import Move
from rules.play import engine
from rules.systems import scene_of
from rules.systems.adept.rulings import NAME
from rules.world.items import Entry, Item
from rules.world.spells import Spell
from rules.world.wizards import Known, Order, Project, Wizard
from services.core.transactions import new_token
from services.journal import record
from tests.wire.payloads import Table
from tests.wire.seed import add_own_rules, gm_of, opened, seed

OTHER = Table(1)  # a small campaign in another server
SCHOOLS = ("Wards", "Fire", "Glamour", "Bones", "Beasts", "Doors", "Dreams", "Storms")
PURSE = 1_000_000_00


def with_spells(world):
    names = (f"{name} {mark}".strip() for mark in ("", "II", "III") for name in SPELL_NAMES)
    wanted = enumerate(itertools.islice(names, limits.SPELLS - len(world.spells.listed)))
    return world.put(
        *(
            Spell(id=new_token(), name=name, level=1 + n % 9, school=SCHOOLS[n % 8], hidden=n % 10 == 0)
            for n, name in wanted
        )
    )


def character(world, number):
    """Their research lasts over a year, and whispers to the GM about every second week."""
    spells = [one.id for one in world.spells.listed[9 * number : 9 * number + 9]]
    project = Project(
        id=new_token(),
        system=NAME,
        activity="research",
        spell=spells[0],
        hours_needed=5000,
        money_needed=5000_00,
    )
    return Wizard(
        id=new_token(),
        player_id=10**17 + number * 3 // 5,
        name=f"Scholar {number}",
        party=f"Party {number % 10}",
        level=9,
        intelligence=17,
        money=PURSE,
        known=tuple(Known(spell=key) for key in spells[1:]),
        seen=tuple(spells),
        projects=(project,),
        order=Order(project=project.id),
    )


def with_items(world):
    holders, spells = itertools.cycle(one.id for one in world.playing), itertools.cycle(world.spells.by_id)
    books = (
        Item(
            id=new_token(),
            kind="grimoire",
            name=f"Book {n}",
            holder_id=next(holders),
            legible=True,
            entries=tuple(Entry(spell=key) for key in itertools.islice(spells, 5)),
        )
        for n in range(4 * len(world.playing))
    )
    return world.put(*books)


def with_work_under_own_rules(world):
    """Every fifth scholar's order is for that work. All of them also pay its weekly upkeep."""
    start = Move(verb="downtime.start", activity_name="Ledgers")
    for wizard in [one for one in world.playing if one.name.startswith("Scholar")][4::5]:
        scene = scene_of(world, wizard, token=new_token())
        begun = engine.make(scene, engine.plan(scene, start), dice=None).wizard
        world = world.put(begun.but(order=Order(project=begun.projects[-1].id)))
    return world


# Each takes the world with its characters and returns it with more in it. Add to these to load it further.
FURNISHINGS = [with_items, with_work_under_own_rules]


async def make(original, file, characters=limits.WIZARDS, *, all_on_orders=False):
    """Grows the played campaign to so many characters, and adds a small one in another server."""
    copyfile(original, file)
    await seed(file_url(file), OTHER)
    async with opened(file_url(file)) as store:
        await add_own_rules(store, FIRST)
    async with opened(file_url(file)) as store, store.change(gm_of(FIRST)) as writer:
        world = with_spells(writer.world)
        if all_on_orders:
            world = world.put(*(wizard.but(retired=True) for wizard in world.playing))
        added = [character(world, number) for number in range(characters - len(world.playing))]
        writer.world = world.put(*added)
        for wizard in added:
            record.add_entry(writer, "wizard.create", "Created", wizard_id=wizard.id, money=wizard.money)
        for furnish in FURNISHINGS:
            writer.world = furnish(writer.world)
    return file
