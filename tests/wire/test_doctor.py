import os
from datetime import timedelta

import pytest
from sqlalchemy import update

from models.tables import campaigns, wizards
from services.core import outbox
from services.core.cards import Card
from services.process.shards import Shard
from tests.wire.payloads import TOKEN
from tests.wire.process import ROOT, until
from tests.wire.seed import gm_of, now, opened

pytestmark = pytest.mark.slow


@pytest.mark.postgres
async def test_a_healthy_bot_passes_while_it_runs(spellwright, play, discord):
    await (await spellwright()).ready()
    doctor = await spellwright("doctor")
    assert await doctor.exit_code() == 0, doctor.log
    assert [line.split()[:2] for line in doctor.log.splitlines()] == [
        ["ok", f"{topic}:"] for topic in ("Database", "Messages", "Backups", "Token", "Permissions")
    ]
    assert discord.gateway.identifies == 1


@pytest.mark.postgres
async def test_each_trouble_is_named_and_no_secret_is(spellwright, play, discord, database_url):
    lost, opened_up, closed, left = play.tables
    del discord.channels[lost.channel], discord.guilds[left.guild]
    discord.channels[opened_up.gm_channel]["permission_overwrites"].clear()
    discord.channels[closed.gm_channel]["permission_overwrites"].pop()
    discord.logins_left = 300
    async with opened(database_url) as store:
        async with store.change(gm_of(closed)) as writer:
            writer.send("gm", Card(title="The copy is flawed"))
        (letter,) = await outbox.due(store, Shard(), 1, bulk=False)
        await outbox.retry(store, letter, "Discord answered 503, code 0")
        async with store.database.write() as connection:
            await connection.execute(update(campaigns).values(next_due_at=now() - timedelta(hours=1)))
            await connection.execute(update(wizards).where(wizards.c.player_id == lost.gm).values(money=1))

    doctor = await spellwright("doctor")
    assert await doctor.exit_code() == 1
    for trouble in (
        "a balance differs from its journal",
        f"1 gm message waiting in server {closed.guild}. Discord answered 503",
        "The week is late in 4 campaigns",
        "300 of today's 1000 logins",
        "Discord has no commands",
        f"{lost.guild}, the table channel is gone",
        f"{opened_up.guild}, everyone can read #gm",
        f"{closed.guild}, the bot can't post in #gm",
        f"{left.guild}, the bot is not a member",
        "Problems: 9.",
    ):
        assert trouble in doctor.log
    assert "flawed" not in doctor.log
    assert TOKEN not in doctor.log


async def test_a_ruined_file_does_not_hide_a_refused_token(spellwright, tmp_path):
    (tmp_path / "ruin.db").write_bytes(b"ruin" * 2000)
    doctor = await spellwright("doctor", url="sqlite:///ruin.db", DISCORD_TOKEN="a.mistyped.token")
    assert await doctor.exit_code() == 1
    assert "file is not a database" in doctor.log
    assert "Discord refused DISCORD_TOKEN" in doctor.log
    assert "Traceback" not in doctor.log


async def test_a_channel_that_is_hidden_from_the_bot_is_not_called_gone(spellwright, play, discord):
    table = play.tables[0]
    discord.hidden.add(table.gm_channel)
    doctor = await spellwright("doctor")
    assert await doctor.exit_code() == 1
    assert f"{table.guild}, the GM channel is hidden from the bot" in doctor.log
    assert "gone" not in doctor.log


@pytest.mark.parametrize(("command", "code"), [("doctor", 1), ("run", 2)])
async def test_an_old_sqlite_is_named_before_any_play(spellwright, tmp_path, command, code):
    (tmp_path / "sitecustomize.py").write_text("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)")
    process = await spellwright(command, url="sqlite:///new.db", PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}")
    assert await process.exit_code() == code
    assert "needs SQLite 3.35" in process.log and "has 3.34.1" in process.log
    assert not (tmp_path / "new.db").exists()


async def test_a_player_who_owns_the_server_gets_no_whisper_and_the_doctor_says_so(
    spellwright, play, discord
):
    table = play.tables[0]
    discord.owners[table.guild] = table.players[1]
    await (await spellwright()).ready()
    quote = await (await discord.slash(table, table.players[0], "wizard levelup")).reply()
    await (await discord.press(table, table.players[0], quote, "Confirm")).reply()
    await until(lambda: len(discord.messages[table.gm]) == 2, "the notice and the request")
    assert [next(iter(one.buttons)) for one in discord.messages[table.gm]] == ["Trust this member", "Approve"]
    assert not discord.messages[table.gm_channel]
    doctor = await spellwright("doctor")
    assert await doctor.exit_code() == 0, doctor.log
    assert f"In server {table.guild}, a player could read the GM channel" in doctor.log
