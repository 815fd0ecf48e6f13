"""Setting up and reading a campaign whose rules are data, with the real bot or without it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from rules.moves import Move
from rules.own import campaign, odds
from rules.own.changing import editing
from rules.own.counting.states import forecast
from rules.own.files.reading import read_file
from rules.own.play.working import work_of
from rules.systems import scene_of
from services.core.transactions import Caller
from tests.support.pupil import Pupil, spells_by_level

EXAMPLES = Path(__file__).parents[2] / "rules" / "shelf" / "examples"


def example(name):
    return (EXAMPLES / f"{name}.yaml").read_text("utf-8")


def pupil_under(text, rules="own", **sheet):
    """Ada, under this rule file. The spells are "1a" to "9b"."""
    pupil = Pupil(rules, spells_by_level(9, "ab"), coin="gp", **sheet)
    pupil.world = replace(pupil.world, charter=_with_file(pupil.world.charter, text))
    return pupil


@lru_cache(maxsize=32)
def _with_file(charter, text):
    return editing.with_file(charter, *read_file(text))


def ahead(scene, name=None, *, level=None, source="", answer=""):
    """The exact forecast of an activity, or with no name, of the wizard's one project."""
    if name is None:
        (project,) = scene.wizard.projects
        work = work_of(scene, project)
    else:
        (listed,) = (one for one in campaign.rules_of(scene.world.charter).listed if one.written.name == name)
        work = odds.supposed(scene, listed, None if level is None else odds.any_spell(level), source)
    found = forecast(odds.outset_of(scene, work, Move(verb="", answer=answer)))
    assert not found.games
    return found


async def take_rules(table, text, button="Import"):
    preview = await table.gm.run("activity import", file=("rules.yaml", text.encode()))
    assert not preview.refused, preview
    return await table.gm.press(preview, button)


async def playing_by(table, text, rules="own", *, weeks=20, **wizard):
    """Ada is the player's, with time in hand. The spells are One, Two and Three, of those levels."""
    await table.setup(rules, starter_spells=False)
    if text:
        await take_rules(table, text)
    for level, name in enumerate(("One", "Two", "Three"), 1):
        await table.gm.run("spell add", name=name, level=level)
    await joins(table, "Ada", table.player, weeks=weeks, **wizard)


async def joins(table, name, player, *, weeks=20, **wizard):
    created = await table.gm.run(
        "wizard create", name=name, player=player, **{"level": 5, "money": "20000"} | wizard
    )
    assert "joins the campaign" in created, created
    if weeks > 1:
        await table.gm.run("gm grant", wizard=name, hours=56 * (weeks - 1))


async def scene(table, name="Ada"):
    async with table.bot.store.read(Caller(table.gm.id, table.guild.id, table.channel.id)) as reader:
        return scene_of(reader.world, next(one for one in reader.world.wizards.values() if one.name == name))


async def spent(table, name="Ada", *, money=20_000, weeks=20):
    """Coin and hours, since `joins`."""
    wizard = (await scene(table, name)).wizard
    return money - wizard.money / 100, weeks * 56 - wizard.hours


async def known(table, name="Ada"):
    return [spell.name for spell in (await scene(table, name)).known_spells]


async def rolling(table, person, screen, label, *faces):
    """Presses a button, and checks that just these dice were rolled."""
    before = len(table.dice.thrown)
    table.dice.load(*faces)
    result = await person.press(screen, label)
    assert not result.refused, result
    assert [face for _, face in table.dice.thrown[before:]] == list(faces), result
    return result


async def works(table, command, *faces, who=None, **options):
    """Runs a command, and confirms it on these dice."""
    person = who or table.player
    return await rolling(table, person, await person.run(command, **options), "Confirm", *faces)


async def at_once(table, command, *faces, **options):
    """Begins something and works on it with one press, on these dice."""
    quote = await table.player.run(command, **options)
    return await rolling(table, table.player, quote, "Confirm and work", *faces)


async def finds(table, kind, spells):
    """Ada gets a book or a scroll called Find."""
    await table.gm.run("item add", kind=kind, name="Find", spells=spells, wizard="Ada")


def request(table):
    """The latest card in the GM's channel that asks for an answer."""
    return [one for one in table.whispers if one.offers("Approve") or one.offers("Fill in")][-1]


RESEARCH = {
    "name": "Spell research",
    "kind": "research",
    "cost": "1,000 * spell.level",
    "time": "2 * spell.level weeks",
    "roll": "d100 > 15",
}


async def added(table, rules="own", **activity):
    await playing_by(table, "", rules, intelligence=16)
    assert "is added" in await table.gm.confirm("activity add", **activity)


async def agrees(table):
    """The other player, to what they were asked."""
    return await table.other.press(await table.other.run("downtime status"), "Agree")


async def reviews(table):
    """The player's terms, once someone has answered."""
    return await table.player.press(await table.player.run("downtime status"), "Review")
