"""`spellwright run` as its host meets it."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from ruamel.yaml import YAML
from sqlalchemy import select, update

from models.database import file_url
from models.tables import campaigns
from services.process import bot_state
from tests.wire.payloads import APPLICATION, TOKEN
from tests.wire.process import PATIENCE, ROOT, until
from tests.wire.seed import now, opened, seed


async def refusal(process):
    assert await process.exit_code() == 2, process.log
    assert "Traceback" not in process.log
    return process.log


async def test_a_first_start_a_move_and_a_clean_stop(spellwright, play, discord):
    await play.bring_weeks()
    bot = await (await spellwright()).ready()
    assert f"client_id={APPLICATION}" in bot.log
    press = await play.ready_to_confirm()
    assert (await press()).outcome == "made"
    await play.audit()
    assert await bot.stop() == 0
    assert discord.gateway.close_codes == [1000]
    assert not any(sign in bot.log for sign in ("Traceback", "WARNING", "ERROR", TOKEN))


@pytest.mark.slow
async def test_commands_are_synced_only_when_they_have_changed(spellwright, discord, database_url):
    for _ in range(2):
        await (await (await spellwright()).ready()).stop()
        assert discord.rest.syncs == 1
    async with opened(database_url) as store:
        await bot_state.remember(store.database, f"commands:{APPLICATION}", "those of another release")
    await (await spellwright()).ready()
    assert discord.rest.syncs == 2


@pytest.mark.slow
async def test_sigterm_lets_a_move_under_way_finish(spellwright, play, discord):
    bot = await (await spellwright()).ready()
    table = play.tables[0]
    quoted = await play.quote(table, table.players[0], "wizard.pay")
    discord.latency = 0.5
    attempt = await play.confirm(table, table.players[0], "wizard.pay", *quoted)
    await until(lambda: attempt.press.acknowledged_at)
    assert await bot.stop() == 0
    assert attempt.outcome == "made"
    assert "Traceback" not in bot.log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "explanation"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a.mistyped.token"}, "Discord refused"),
        ({"SHARD_ID": 2, "SHARD_COUNT": 2}, "SHARD_ID"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"url": "sqlite:///no/such/folder.db"}, "There is no folder"),
        ({"url": "sqlite:///game.db", "SHARD_COUNT": 2}, "PostgreSQL"),
    ],
)
async def test_a_bad_setting_is_explained(spellwright, discord, settings, explanation):
    said = await refusal(await spellwright(**settings))
    assert explanation in said
    assert "a.mistyped.token" not in said
    assert discord.gateway.identifies == 0


@pytest.mark.slow
async def test_a_second_process_on_one_sqlite_file_is_refused(spellwright, discord, tmp_path):
    first = await (await spellwright(url="sqlite:///game.db")).ready()
    second = await spellwright(url=file_url(tmp_path / "game.db"))
    assert "Another Spellwright process" in await refusal(second)
    assert first.running
    assert discord.gateway.identifies == 1


@pytest.mark.slow
async def test_a_database_from_a_newer_release_is_refused(spellwright, discord, tmp_path):
    url = file_url(tmp_path / "game.db")
    await seed(url)
    with closing(sqlite3.connect(tmp_path / "game.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Spellwright" in await refusal(await spellwright(url=url))
    assert discord.gateway.identifies == discord.rest.syncs == 0


@pytest.mark.slow
async def test_with_few_logins_left_the_bot_waits_and_can_still_be_stopped(spellwright, discord):
    discord.logins_left = 100
    bot = await spellwright()
    await bot.logs("this one waits 86400 s")
    assert await bot.stop() == 0
    assert discord.gateway.identifies == 0

    discord.logins_reset_in = 2
    bot = await spellwright()
    await bot.logs("this one waits 2 s")
    await bot.ready()
    assert discord.gateway.identifies == 1


@pytest.mark.slow
async def test_a_removal_starts_the_thirty_days_and_an_outage_does_not(
    spellwright, play, discord, database_url
):
    back, gone, outage, removed = play.tables
    del discord.guilds[gone.guild]
    async with opened(database_url) as store:
        async with store.database.write() as connection:
            long_ago = campaigns.c.guild_id.in_([back.guild, gone.guild])
            await connection.execute(
                update(campaigns).where(long_ago).values(removed_at=now() - timedelta(days=31))
            )
        await (await spellwright()).ready()
        await discord.gateway.dispatch(
            outage.guild, "GUILD_DELETE", {"id": outage.guild, "unavailable": True}
        )
        await discord.gateway.dispatch(removed.guild, "GUILD_DELETE", {"id": removed.guild})
        expected = {back.guild: False, outage.guild: False, removed.guild: True}
        query = select(campaigns.c.guild_id, campaigns.c.removed_at.is_not(None))
        for _ in range(PATIENCE * 10):
            async with store.database.read() as connection:
                if (marked := dict((await connection.execute(query)).all())) == expected:
                    break
            await asyncio.sleep(0.1)
    assert marked == expected


@pytest.mark.slow
async def test_the_command_in_the_compose_file_waits_on_a_bad_token_and_so_is_not_restarted(spellwright):
    compose = YAML(typ="safe").load(ROOT / "compose.yaml")
    bot = await spellwright(*compose["services"]["spellwright"]["command"], DISCORD_TOKEN="a.mistyped.token")
    await bot.logs("until it is stopped")
    assert "Discord refused DISCORD_TOKEN" in bot.log and bot.running
    assert await bot.stop() == 2


@pytest.mark.slow
async def test_a_name_is_printed_whole_whatever_the_code_page(spellwright, play):
    for code, said in ((0, "is backed up to 龍.db"), (2, "龍.db already exists")):
        backup = await spellwright("backup", "龍.db", PYTHONIOENCODING="cp1252")
        assert await backup.exit_code() == code and said in backup.log, backup.log
