"""More than one process on one database."""

import asyncio

import pytest

from models.database import file_url
from tests.wire.conftest import TABLES
from tests.wire.play import Play
from tests.wire.seed import opened, seed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("shards", [(0, 1), (0, 0, 1)], ids=["a shard each", "one shard twice"])
async def test_processes_on_one_postgres_send_each_reminder_once(spellwright, discord, postgres_url, shards):
    await seed(postgres_url, *TABLES)
    play = Play(discord, postgres_url, TABLES)
    await play.bring_weeks()
    bots = [await spellwright(url=postgres_url, SHARD_ID=shard, SHARD_COUNT=2) for shard in shards]
    for bot in bots:
        await bot.ready()
    async with play.going_on():
        await play.more_moves(20)
    await play.audit()
    assert all(bot.running for bot in bots)


async def test_a_process_leaves_the_other_shards_campaigns_alone(spellwright, discord, postgres_url):
    await seed(postgres_url, *TABLES)
    play = Play(discord, postgres_url, TABLES[1::2])
    await Play(discord, postgres_url, TABLES[::2]).bring_weeks()
    await play.bring_weeks()
    await (await spellwright(url=postgres_url, SHARD_ID=1, SHARD_COUNT=2)).ready()
    async with play.going_on():
        await play.more_moves(10)
    assert [bool(discord.messages[table.channel]) for table in TABLES] == [False, True, False, True]


async def test_processes_that_start_together_migrate_an_empty_postgres_once(spellwright, postgres_url):
    bots = [await spellwright(url=postgres_url, SHARD_ID=shard, SHARD_COUNT=3) for shard in range(3)]
    for bot in bots:
        await bot.ready()
        assert "Traceback" not in bot.log


@pytest.mark.postgres
async def test_a_backup_taken_under_load_restores_whole(spellwright, play, tmp_path):
    await (await spellwright()).ready()
    async with play.going_on():
        await play.more_moves(20)
        made_before = [attempt for attempt in play.attempts if attempt.outcome == "made"]
        backup = await spellwright("backup", "backup.db")
        assert await backup.exit_code() == 0, backup.log
        await play.more_moves(5)
    await asyncio.gather(*(attempt.press.reply() for attempt in play.attempts))
    assert set(play.outcomes) == {"made"}

    elsewhere = file_url(tmp_path / "restored.db")
    restore = await spellwright("restore", "backup.db", url=elsewhere)
    assert await restore.exit_code() == 0, restore.log
    async with opened(elsewhere) as store:
        await play.audit_moves(store, made_before)
