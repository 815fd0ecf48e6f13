"""The `spellwright` command."""

import argparse
import asyncio
import signal
import sys
from contextlib import suppress

import discord
from pydantic import ValidationError

from bot.client import create_bot
from bot.demo import cli as demo
from bot.settings import Settings
from services.shards import Shard

_TOKEN = "Copy it from Discord's developer portal (your application, Bot, Reset Token) into .env."


def main() -> None:
    parser = argparse.ArgumentParser("spellwright", description="Runs wizards' downtime on Discord.")
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser("run", help="connect to Discord").set_defaults(act=_run)
    demo.add_command(commands.add_parser("demo", help="play a short campaign on a simulated Discord"))
    arguments = parser.parse_args()
    with suppress(KeyboardInterrupt):
        arguments.act(arguments)


def _run(_: argparse.Namespace) -> None:
    try:
        settings = Settings()
    except ValidationError as error:
        sys.exit("\n".join(f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()))
    if settings.discord_token is None:
        sys.exit(f"DISCORD_TOKEN is not set. {_TOKEN} To look around without one, run: spellwright demo")
    discord.utils.setup_logging(level=20)
    try:
        asyncio.run(_serve(settings, settings.discord_token.get_secret_value()))
    except discord.LoginFailure:
        sys.exit(f"Discord refused DISCORD_TOKEN. {_TOKEN}")


async def _serve(settings: Settings, token: str) -> None:
    shard = Shard(settings.shard_id, settings.shard_count)
    async with create_bot(
        settings.database_url, shard=shard, commands_per_minute=settings.commands_per_minute
    ) as bot:
        serving = asyncio.create_task(bot.start(token))
        with suppress(NotImplementedError):  # Windows has only Ctrl+C
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving


if __name__ == "__main__":
    main()
