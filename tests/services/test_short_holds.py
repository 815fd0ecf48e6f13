"""Long work leaves the write lock to other servers. These count transactions and dice, not seconds."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select

from models.tables import journal
from services.advances import ledger, passing, weeks
from services.core.transactions import Caller
from services.exports import erasing, privacy
from services.journal import record
from tests.support.advances import entries, gm_of, world_of
from tests.support.data_rules import playing_by
from tests.support.files import every_row
from tests.support.own.greedy import WORST, WORST_ROUNDS

pytestmark = pytest.mark.postgres


class CutOff(Exception):
    pass


async def begun(table):
    async with table.bot.store.change(gm_of(table)) as writer:
        await ledger.begin(writer, 7)
    return writer.campaign.id


def meanwhile(store, monkeypatch, work, every):
    """Has the event loop finish some work between dice. Returns the dice so far."""
    loop, dice = asyncio.get_running_loop(), []

    def die(sides):
        if len(dice) in every:
            asyncio.run_coroutine_threadsafe(work(), loop).result(10)
        dice.append(sides)
        return 1

    monkeypatch.setattr(store, "dice", die)
    return dice


async def test_others_write_while_the_worst_upkeep_is_played_once_by_two_runners(table, monkeypatch):
    await playing_by(table, WORST)
    store, campaign_id, written = table.bot.store, await begun(table), []

    async def write():
        async with store.change(campaign_id):
            written.append(len(dice))

    dice = meanwhile(store, monkeypatch, write, every=(0, 200))
    await asyncio.gather(*(passing.carry_on(store, campaign_id) for _ in range(2)))
    assert (written, len(dice), await entries(table, "week.grant")) == ([0, 200], 4 * WORST_ROUNDS, 1)


async def test_a_move_that_is_made_meanwhile_is_not_lost(table, monkeypatch):
    await playing_by(table, WORST)
    store, campaign_id = table.bot.store, await begun(table)

    async def pay():
        async with store.change(campaign_id) as writer:
            (wizard,) = writer.world.playing
            writer.world = writer.world.put(wizard.but(money=wizard.money - 1_00))
            record.add_entry(writer, "wizard.pay", "Paid", wizard_id=wizard.id, money=-1_00)

    meanwhile(store, monkeypatch, pay, every=(5,))
    await passing.carry_on(store, campaign_id)
    (wizard,) = (await world_of(table)).playing
    assert (wizard.money, wizard.clock.lived, await entries(table, "week.grant")) == (19_999_00, 7, 1)


async def test_a_full_campaign_under_the_worst_rule_hands_the_sweep_on_after_its_turn(table, monkeypatch):
    await playing_by(table, WORST)
    store = table.bot.store
    async with store.change(gm_of(table)) as writer:
        (ada,) = writer.world.playing
        more = (ada.but(id=f"{n:012}", name=f"Ada {n}", money=0, hours=0) for n in range(499))
        writer.world = writer.world.put(*more)
        writer.campaign = writer.campaign.but(next_due_at=writer.now, advance="auto")
    dice = meanwhile(store, monkeypatch, None, every=())
    monkeypatch.setattr(passing, "perf_counter", lambda: len(dice) / (4 * WORST_ROUNDS) * weeks.A_TURN / 2)
    await weeks.keep_schedule(store, writer.campaign.id)
    lived = sum(bool(one.clock and one.clock.lived) for one in (await world_of(table)).playing)
    assert (len(dice), lived) == (2 * 4 * WORST_ROUNDS, 2)


@pytest.mark.parametrize("cut_at", [3, 6, None])
async def test_a_long_journal_is_erased_in_slices_and_whole_after_a_cut(adept, monkeypatch, cut_at):
    store, player = adept.bot.store, adept.player
    await adept.player.confirm("wizard pay", amount="100", to="Osric")
    async with store.change(gm_of(adept)) as writer:
        for wizard in writer.world.playing * 30:
            record.add_entry(writer, "gm.note", f"Of <@{player.id}>", wizard_id=wizard.id)
    monkeypatch.setattr(erasing, "ROWS_AT_ONCE", 7)
    change, slices = store.change, []

    @asynccontextmanager
    async def counted(who):
        async with change(who) as writer:
            yield writer
            if len(slices) == cut_at:
                raise CutOff
        slices.append(
            sum(str(player.id) in one for one in await store.database.values(select(journal.c.title)))
        )

    with monkeypatch.context() as patch:
        patch.setattr(store, "change", counted)
        try:
            await privacy.erase(store, Caller(player.id, adept.guild.id, adept.channel.id))
        except CutOff:
            assert len(slices) == cut_at
    assert all(before - after <= 8 for before, after in zip([60, *slices], slices, strict=False))
    rows = await every_row(store)
    for wizard in (await world_of(adept)).wizards.values():
        theirs = select(journal.c.money).where(journal.c.wizard_id == wizard.id)
        assert sum(await store.database.values(theirs)) == wizard.money
    assert (str(player.id) in str(rows)) == bool(cut_at)
    await adept.restart(minutes=1)
    await adept.wait(minutes=1)
    assert str(player.id) not in str(await every_row(adept.bot.store))
    assert await entries(adept, "gm.note") == 30
    assert sum("has erased their data" in one for one in adept.whispers) == 1
