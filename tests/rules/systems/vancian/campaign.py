"""A vancian campaign on the simulated Discord."""

import re

from sqlalchemy import select

from models.tables import campaigns
from rules.words.downtime import parse_downtime

ORDER = {"title": "The Cinder Psalter", "size": 4, "form": "Slate on a copper ring", "theme": "Small fires"}


async def found(table, level=5):
    """The player has Mirela, who casts level 3, and the other player has Osric, who casts level 5."""
    await table.setup("vancian")
    known = {"Mirela": "Ember Dart; Ember Volley; Storm in a Jar", "Osric": "Clockwork Hour"}
    for name, player, their_level in (("Mirela", table.player, level), ("Osric", table.other, 9)):
        options = {"level": their_level, "money": "10000", "spells": known[name]}
        await table.gm.run("wizard create", name=name, player=player, **options)
    await table.gm.run("gm grant", wizard="Mirela", hours=944)
    return table


async def hand(table, spells, kind="grimoire", name="The Grey Primer", **options):
    return await table.gm.run("item add", kind=kind, name=name, spells=spells, wizard="Mirela", **options)


async def researching(table, spell, steps=1, **book):
    await hand(table, spell, size=9, **book)
    return await table.gm.run("gm project", wizard="Mirela", spell=spell, activity="research", steps=steps)


async def approve(table):
    return await table.gm.press(table.whispers[-1], "Approve")


async def roll(table, command, *faces, **options):
    """Confirms a move that must use exactly these faces."""
    thrown = len(table.dice.thrown)
    table.dice.load(*faces)
    reply = await table.player.confirm(command, **options)
    assert [face for _, face in table.dice.thrown[thrown:]] == list(faces)
    return reply


async def store(table, things):
    """Stores `things(world, mirela)`, for a state that no command reaches, or only after thousands."""
    async with table.bot.store.database.read() as connection:
        campaign_id = await connection.scalar(select(campaigns.c.id))
    async with table.bot.store.change(campaign_id) as writer:
        mirela = next(wizard for wizard in writer.world.playing if wizard.name == "Mirela")
        writer.world = writer.world.put(*things(writer.world, mirela))


async def commission(table, spells=None, **order):
    await table.player.confirm(
        "grimoire commission", **ORDER | order | ({"spells": spells} if spells else {})
    )
    await approve(table)


async def means(person):
    """Gold and hours, from the sheet."""
    gold, time = re.search(
        r"([\d,]+) gp · (.+) of downtime", (await person.run("wizard sheet")).text
    ).groups()
    return int(gold.replace(",", "")), parse_downtime(time, {"hour": 1, "day": 8, "action": 56}, "hour")
