"""Shortcuts for the tests of advances."""

from sqlalchemy import func, select

from models.tables import journal
from rules.world.wizards import Order, Project, Wizard
from services.core.transactions import Caller
from services.journal import record
from services.process import health


def gm_of(table):
    return Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))


async def world_of(table):
    async with table.bot.store.read(gm_of(table)) as reader:
        return reader.world


async def rule(table, **settings):
    for setting, value in settings.items():
        reply = await table.gm.run("campaign rules", setting=setting, value=str(value))
        assert not reply.refused, reply


async def scholars(table, number, players, **options):
    await store_scholars(table.bot.store, gm_of(table), number, players, **options)


async def store_scholars(store, gm, number, players, *, parties=1, ordered=lambda n: True):
    """Stores so many adepts at once. Those on an order have research that outlasts any test."""
    async with store.change(gm) as writer:
        spell = writer.world.spells.called("Salt Circle").id
        work = Project(
            id="p", system="adept", activity="research", spell=spell, hours_needed=9000, money_needed=100_00
        )
        for n in range(number):
            one = Wizard(
                id=f"{n:012}",
                player_id=players[n % len(players)],
                name=f"Scholar {n}",
                level=5,
                intelligence=16,
                money=500_00,
                party=f"Party {n % parties}",
            )
            one = one.with_project(work).but(order=Order(project=work.id)) if ordered(n) else one
            writer.world = writer.world.put(one)
            record.add_entry(writer, "wizard.create", "Created", wizard_id=one.id, money=one.money)


async def entries(table, verb):
    async with table.bot.store.database.read() as connection:
        assert await health.unbalanced(connection) == []
        return await connection.scalar(select(func.count()).where(journal.c.verb == verb))
