"""The Discord client: the one place where the layers are wired together."""

import asyncio
import logging
import math
import secrets
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot import gateway, syncing
from bot.courier import Courier
from bot.greeter import Greeter
from bot.pace import Pace
from cogs.ui import channels
from cogs.ui.tree import Tree
from models.database import Database
from models.migrate import migrate
from rules.words.dice import Dice
from services.advances import weeks
from services.campaign import erasure, welcome
from services.core import outbox, previews
from services.core.store import AddedSystems, Clock, Store, Unavailable
from services.exports import erasing
from services.heavy_work import errands
from services.imports.campaigns import waiting_parts
from services.process.shards import Shard
from services.whispers import troubles

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
WEEKS_AT_ONCE = 10
BETWEEN_SYNCS = timedelta(hours=1)


def create_bot(
    database_url: str,
    *,
    dice: Dice | None = None,
    clock: Clock | None = None,
    shard: Shard | None = None,
    commands_per_minute: int | None = None,
    requests_per_second: float | None = None,
    added_systems: AddedSystems | None = None,
    part_size: int | None = None,
) -> "Spellwright":
    """Builds the client without starting it. Every die and every time comes from `dice` and `clock`."""
    dice = dice or partial(secrets.SystemRandom().randint, 1)
    store = Store(Database(database_url), dice, clock or partial(datetime.now, UTC), added_systems)
    store.part_size = part_size or store.part_size
    pace = Pace(requests_per_second or math.inf)
    return Spellwright(store, shard or Shard(), commands_per_minute, pace)


class Spellwright(commands.Bot):
    def __init__(self, store: Store, shard: Shard, commands_per_minute: int | None, pace: Pace) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            tree_cls=Tree,
            shard_id=shard.id if shard.count > 1 else None,
            shard_count=shard.count if shard.count > 1 else None,
        )
        assert isinstance(self.tree, Tree)
        self.tree.store, self.tree.commands_per_minute = store, commands_per_minute
        self.add_listener(self.tree.on_press, "on_interaction")
        self.store, self.shard = store, shard
        self.courier = Courier(self, store, shard, pace)
        self.greeter = Greeter(self, store, shard)
        self.logins = gateway.Logins(self)
        self._reconciled = False
        self._next_sync = store.clock()
        store.on_mail = self.courier.wake

    async def setup_hook(self) -> None:
        self.store.database.check_engine()
        await migrate(self.store.database)
        await self._keep_commands()
        log.info("Invite the bot: %s", channels.invite_link(self))

    async def connect(self, *, reconnect: bool = True) -> None:
        await (gateway.stay_connected(self, self.logins) if reconnect else super().connect(reconnect=False))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.logins.wait()
        await super().before_identify_hook(shard_id, initial=initial)
        self.logins.used()

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers.", len(self.guilds))
        self._reconciled = False
        if not self.sweep.is_running():
            self.sweep.start()

    async def wind_down(self, grace: float = 10) -> None:
        """Waits for running commands to finish. Call it after the gateway connection has stopped."""
        self.sweep.cancel()
        errands.drop_all()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=grace)

    async def close(self) -> None:
        self.sweep.cancel()
        await self.courier.close()
        await super().close()
        await self.store.database.close()

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        await _logged(self._keep_servers())
        self.courier.wake()
        await _logged(self._keep_schedules())
        await _logged(self.greeter.greet())
        await _logged(erasing.sweep(self.store))
        await _logged(previews.sweep(self.store))
        await _logged(waiting_parts.sweep(self.store))
        await _logged(self._keep_commands())

    # A change to a channel or a role may have fixed whatever was holding whispers back.
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await outbox.release_server(self.store, channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await outbox.release_server(self.store, role.guild.id)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await troubles.role_deleted(self.store, role.guild.id, role.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark(erasure.mark_removed(self.store, guild.id))
        await welcome.forget(self.store, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.greeter.owed.add(guild.id)
        await self._mark(erasure.mark_present(self.store, guild.id))
        self.courier.wake()
        await self.greeter.greet()

    async def _mark(self, marking: Awaitable[None]) -> None:
        try:
            await marking
        except Exception:
            self._reconciled = False  # check again, or a server that re-added the bot could be erased
            raise

    async def _keep_servers(self) -> None:
        """Catches up on servers joined or left while offline, then deletes campaigns whose time is up."""
        if not self._reconciled:
            await erasure.reconcile(self.store, self.shard, [guild.id for guild in self.guilds])
            await self.greeter.catch_up()
            self._reconciled = True
        await erasure.sweep(self.store, self.shard)

    async def _keep_schedules(self) -> None:
        failed: set[str] = set()
        while due := [
            c for c in await weeks.due(self.store, self.shard, WEEKS_AT_ONCE + len(failed)) if c not in failed
        ]:
            for campaign_id in due:
                try:
                    await weeks.keep_schedule(self.store, campaign_id)
                except Unavailable:
                    raise
                except Exception:
                    log.exception("The week of campaign %s is left for the next sweep", campaign_id)
                    failed.add(campaign_id)
            if len(due) >= WEEKS_AT_ONCE:
                # A whisper is sent after its campaign's reminder, so a backlog of reminders would delay it.
                await self.courier.caught_up()

    async def _keep_commands(self) -> None:
        """Another program that has the token can wipe the commands at any time."""
        if self.shard.id == 0 and self.store.clock() >= self._next_sync:
            self._next_sync = self.store.clock() + BETWEEN_SYNCS
            await syncing.sync_commands(self.tree, self.store)


async def _logged(job: Awaitable[None]) -> None:
    """Runs a job and logs any failure, so that the sweep loop keeps going."""
    try:
        await job
    except Exception:
        log.exception("A sweep failed, and will be tried again")
