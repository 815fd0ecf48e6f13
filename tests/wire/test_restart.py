"""The bot dies with things half done, and the buttons that it posted finish them under the next process."""

import pytest

from services.core.transactions import Caller
from tests.wire.conftest import TABLES
from tests.wire.people import Person, posted
from tests.wire.process import until
from tests.wire.seed import gm_of, opened, seed

pytestmark = pytest.mark.slow


async def test_whatever_was_half_done_is_finished_after_a_restart(patient_bot, discord, database_url):
    """Each story runs up to its `yield`, and goes on after the restart."""
    await seed(database_url, *TABLES[:3])
    async with opened(database_url) as store:
        tellers = (work, requests_and_quotes, builder, setup)
        stories = [tell(discord, table, store) for tell, table in zip(tellers, TABLES, strict=True)]
        for _ in ("before", "after"):
            bot = await patient_bot()
            for story in stories:
                await anext(story, None)
            await bot.kill()
            assert "Traceback" not in bot.log


async def wizard(store, table, name):
    async with store.read(gm_of(table)) as reader:
        return next(one for one in reader.world.playing if one.name == name)


async def work(discord, table, store):
    gm, player = Person(discord, table, table.gm), Person(discord, table, table.players[0])
    await gm.confirm("activity add", name="Carve", cost="40", time="16 hours", gain="7 xp")
    before = await wizard(store, table, "Ash")
    begin = await player.run("downtime start", activity="Carve")
    await player.press(begin, next(label for label, to in begin.buttons.items() if to.count(":") == 3))
    first_half = await player.run("downtime work", project="Carve", hours=8)
    half_done = await player.press(first_half, "Confirm")
    midway = await wizard(store, table, "Ash")
    assert (len(midway.projects), before.hours - midway.hours) == (2, 8)
    yield
    assert "already been answered" in (await player.press(first_half, "Confirm")).text
    assert await wizard(store, table, "Ash") == midway
    go_on = next(label for label, to in half_done.buttons.items() if ":downtime.work:" in to)
    assert "7 xp" in (await player.press(await player.press(half_done, go_on), "Confirm")).text.lower()
    after = await wizard(store, table, "Ash")
    assert (len(after.projects), before.hours - after.hours, before.money - after.money) == (1, 16, 40_00)


async def requests_and_quotes(discord, table, store):
    gm, ash, birch, cedar = (Person(discord, table, one) for one in (table.gm, *table.players[:3]))
    purse = (await wizard(store, table, "Ash")).money
    quote = await ash.run("wizard pay", amount="12", to="Dogwood")
    await birch.confirm("wizard levelup")
    waiting = await cedar.confirm("wizard income", amount="30", reason="A sale")
    level_up, income = [await posted(discord, table.gm_channel, name) for name in ("Birch", "Cedar")]
    await birch.confirm("wizard income", amount="1", reason="A tip")
    await posted(discord, table.gm_channel, "A tip")  # so the two before it are known to be delivered
    yield
    await ash.press(quote, "Confirm")
    await ash.press(quote, "Confirm")
    await gm.press(level_up, "Approve")
    await cedar.press(waiting, "Withdraw")
    after = [await wizard(store, table, name) for name in ("Ash", "Birch", "Cedar", "Dogwood")]
    assert [(one.money - purse, one.level) for one in after] == [(-12_00, 5), (0, 6), (0, 5), (12_00, 5)]
    await until(
        lambda: not {"Approve"} & {*level_up.buttons, *income.buttons}, "the buttons to be taken away"
    )
    assert sum("A sale" in message.text for message in discord.messages[table.gm_channel]) == 1


async def builder(discord, table, store):
    gm, player = Person(discord, table, table.gm), Person(discord, table, table.players[0])
    card = await gm.fill(await gm.run("activity add", name="Busk"), "Cost", cost="13", time="3 hours")
    roll = await gm.press(card, "Roll")
    yield
    card = await gm.submit(card, roll, roll="d20 >= 11", **{"pass": "5 xp"})
    assert "13" in (await gm.press(card, "Cost")).boxes["cost"]
    await gm.press(card, "Confirm")
    rule = (await player.run("activity show", activity="Busk")).text
    assert all(fact in rule.lower() for fact in ("$13", "3 h", "d20", "11", "5 xp")), rule


async def setup(discord, table, store):
    gm = Person(discord, table, table.gm)
    card = await gm.pick(await gm.run("campaign setup"), "Or a magic system", "jar")
    card = await gm.pick(card, "On which day", "2")
    name = await gm.press(card, "Rename")
    assert not discord.made[table.guild]
    yield
    await gm.submit(card, name, name="Saltmarsh")
    await gm.pick(card, "At what hour", "1200")
    await gm.press(card, "Start")
    async with store.read(Caller(table.gm, table.guild, table.channel)) as reader:
        made = reader.campaign
        assert (made.name, reader.world.charter.rules, made.weekday, made.minute) == (
            "Saltmarsh",
            "jar",
            2,
            1200,
        )
        assert reader.is_gm and discord.made[table.guild] == [made.gm_channel_id]
