"""The `spellwright` command."""

import argparse
import asyncio
import io
import logging
import signal
import sqlite3
import sys
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NoReturn

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from pydantic import SecretStr

from bot import first_run, logs, transfer
from bot.client import Spellwright, create_bot
from bot.demo import cli as demo
from bot.doctor import examine
from bot.garbage import keep_collections_short, return_large_blocks
from bot.settings import IN_A_CONTAINER, NO_TOKEN, REFUSED_TOKEN, Settings, read_settings
from models import backups
from models.daily_backups import LONGEST_KEPT, DailyBackups
from models.database import Database, InDoubt, Unavailable, Unusable
from services.process.shards import Shard

log = logging.getLogger(__name__)

TRY_AGAIN, MEND_IT = 1, 2
_CLOSE_CODES = {
    4004: REFUSED_TOKEN,
    4010: "Discord refused this shard. Check SHARD_ID and SHARD_COUNT.",
    4011: "The bot is in too many servers for one shard. Raise SHARD_COUNT, with a process for each shard.",
}

Act = Callable[[Settings, argparse.Namespace], Coroutine[None, None, None]]


def main() -> None:
    parser = argparse.ArgumentParser("spellwright", description="Runs a campaign's downtime on Discord.")
    commands = parser.add_subparsers(required=True, metavar="command")

    def command(name: str, act: Act, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(act=partial(_as_host, act))
        return added

    parser.set_defaults(wait_for_host=False)
    run = command("run", _run, "connect to Discord")
    run.add_argument(
        "--wait-for-host",
        action="store_true",
        help="after a bad setting, wait to be stopped, so that a container isn't restarted in vain",
    )
    demo.add_command(commands.add_parser("demo", help="play a short campaign on a simulated Discord"))
    doctor = command("doctor", _doctor, "check the token, the database, permissions and stuck messages")
    doctor.add_argument("--server", type=int, metavar="ID", help="check this server's permissions")
    backup = command("backup", _backup, "copy the database to a file, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", help="by default, named by the time")
    restore = command("restore", _restore, "put a backup in place, while the bot is stopped")
    restore.add_argument("file", type=Path)
    transfer.add_export_options(
        command("export", transfer.export, "write one campaign to files, even while the bot runs")
    )
    transfer.add_import_options(
        command("import", transfer.import_, "make a campaign of an export; on SQLite, stop the bot first")
    )
    arguments = parser.parse_args()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Into a pipe or a file, Windows writes a code page that can't spell every name.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    with suppress(KeyboardInterrupt):
        arguments.act(arguments)


def _as_host(act: Act, arguments: argparse.Namespace) -> None:
    return_large_blocks()
    try:
        settings = read_settings()
        _redirect(settings)
        # Outside the event loop, where Ctrl+C would not end the prompt.
        if act is _run and not settings.token and first_run.is_at_a_terminal():
            settings.discord_token = SecretStr(first_run.ask_for_token())
        logs.start(settings.log_level, settings.secrets)
        for name in settings.pointing_at_the_container:
            log.warning(IN_A_CONTAINER, name)
        asyncio.run(act(settings, arguments))
    except Unusable as unusable:
        if arguments.wait_for_host:
            _wait_for_host(str(unusable))
        _leave(MEND_IT, str(unusable))
    except (Unavailable, InDoubt, sqlite3.Error) as error:
        cause = logs.describe(error.__cause__ or error)
        _leave(TRY_AGAIN, f"The database failed ({cause}). Check DATABASE_URL, its server and the disk.")
    except discord.HTTPException as error:
        cause = logs.describe(error)
        _leave(TRY_AGAIN, f"Discord turned a request down ({cause}). See discordstatus.com, and retry later.")
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        _leave(TRY_AGAIN, f"Discord can't be reached ({logs.describe(error)}). Check the network, and retry.")
    except OSError as error:
        cause = logs.describe(error)
        _leave(TRY_AGAIN, f"A file can't be used ({cause}). Check its permissions and the disk.")


def _leave(code: int, explanation: str) -> NoReturn:
    print(explanation, file=sys.stderr)
    sys.exit(code)


def _wait_for_host(explanation: str) -> NoReturn:
    """Docker's restart policies can't tell one exit code from another."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(MEND_IT))
    print(explanation, file=sys.stderr)
    print("The bot does nothing until it is stopped and started again.", file=sys.stderr, flush=True)
    while True:
        time.sleep(3600)


def _redirect(settings: Settings) -> None:
    """Points discord.py at any other API and gateway that are set. It keeps both in class attributes."""
    if settings.discord_api_url:
        discord.http.Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _run(settings: Settings, _: argparse.Namespace) -> None:
    if not settings.token:
        raise Unusable(NO_TOKEN)
    bot = create_bot(
        settings.database_url,
        shard=Shard(settings.shard_id, settings.shard_count),
        commands_per_minute=settings.commands_per_minute,
        requests_per_second=settings.requests_per_second / settings.shard_count,
    )
    # Long work runs in threads, and by default each would keep the loop waiting 5 ms at every turn.
    sys.setswitchinterval(0.001)
    keep_collections_short()
    with bot.store.database.claim():
        async with bot:
            connection = asyncio.create_task(_connect(bot, settings))
            with suppress(NotImplementedError):  # Windows has only Ctrl+C
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, connection.cancel)
            with suppress(asyncio.CancelledError):
                await connection
            await bot.wind_down()
    log.info("Stopped.")


async def _connect(bot: Spellwright, settings: Settings) -> None:
    backing_up = None
    try:
        await bot.login(settings.token)  # which brings the database up to date
        if file := bot.store.database.file:
            daily = DailyBackups(file, settings.backups_kept, bot.store.clock)
            backing_up = asyncio.create_task(daily.keep())
        await bot.connect()
    except discord.LoginFailure:
        raise Unusable(REFUSED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        raise Unusable(_CLOSE_CODES.get(closed.code, f"Discord hung up with code {closed.code}.")) from None
    finally:
        if backing_up:
            backing_up.cancel()


async def _doctor(settings: Settings, arguments: argparse.Namespace) -> None:
    problems = 0
    async for finding in examine(settings, arguments.server):
        print(finding, flush=True)
        problems += not finding.well
    if problems:
        _leave(TRY_AGAIN, f"Problems: {problems}.")


async def _backup(settings: Settings, arguments: argparse.Namespace) -> None:
    file = arguments.file or Path(f"spellwright-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
    async with Database(settings.database_url) as database:
        await backups.back_up(database, file)
    print(f"{database} is backed up to {file}. It holds every GM's secrets, so keep it private.")


async def _restore(settings: Settings, arguments: argparse.Namespace) -> None:
    async with Database(settings.database_url) as database:
        kept = await backups.restore(database, arguments.file)
    print(f"{database} is restored from {arguments.file}.")
    if kept:
        print(f"What it held is in {kept}, which the bot deletes after {LONGEST_KEPT.days} days.")


if __name__ == "__main__":
    main()
