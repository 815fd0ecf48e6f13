"""The Discord client: the one place where the layers are wired together."""

import hashlib
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord
from discord.ext import commands, tasks

from bot.courier import Courier
from cogs import channels
from cogs.tree import Tree
from models.database import Database
from models.migrate import migrate
from rules.dice import Dice
from services import memos, outbox, slips, weeks
from services.shards import Shard
from services.store import Clock, Store

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
WEEKS_AT_ONCE = 200


def create_bot(
    database_url: str,
    *,
    dice: Dice | None = None,
    clock: Clock | None = None,
    shard: Shard | None = None,
    commands_per_minute: int | None = None,
) -> "Spellwright":
    """The unstarted client. Every die and every time comes through `dice` and `clock`."""
    store = Store(Database(database_url), dice or _roll, clock or _now)
    return Spellwright(store, shard or Shard(), commands_per_minute)


class Spellwright(commands.Bot):
    def __init__(self, store: Store, shard: Shard, commands_per_minute: int | None) -> None:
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
        self.courier = Courier(self, store, shard)
        store.on_mail = self.courier.wake

    async def setup_hook(self) -> None:
        await migrate(self.store.database)
        await self._sync_commands()
        log.info(
            "Invite the bot: %s",
            discord.utils.oauth_url(self.application_id or 0, permissions=channels.INVITE),
        )

    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    async def close(self) -> None:
        self.sweep.cancel()
        await self.courier.close()
        await super().close()
        await self.store.database.close()

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        self.courier.wake()
        await _logged(self._keep_schedules)
        await _logged(lambda: slips.sweep(self.store))

    # Any of these may be the mending that a held whisper waits for.
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await outbox.release_server(self.store, channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await outbox.release_server(self.store, role.guild.id)

    async def _keep_schedules(self) -> None:
        failed: set[str] = set()
        while due := [
            c for c in await weeks.due(self.store, self.shard, WEEKS_AT_ONCE + len(failed)) if c not in failed
        ]:
            for campaign_id in due:
                try:
                    await weeks.keep_schedule(self.store, campaign_id)
                except Exception:
                    log.exception("The week of campaign %s is left for the next sweep", campaign_id)
                    failed.add(campaign_id)

    async def _sync_commands(self) -> None:
        """Discord allows few syncs a day, so an unchanged tree isn't sent again."""
        payload = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        key, digest = f"commands:{self.application_id}", hashlib.sha256(payload.encode()).hexdigest()
        if await memos.recall(self.store, key) != digest:
            await self.tree.sync()
            await memos.remember(self.store, key, digest)
            log.info("The commands have changed, and are synced.")


async def _logged(job: Callable[[], Awaitable[None]]) -> None:
    """A failure must not end the loop."""
    try:
        await job()
    except Exception:
        log.exception("A sweep failed, and will be tried again")


def _roll(sides: int) -> int:
    return secrets.SystemRandom().randint(1, sides)


def _now() -> datetime:
    return datetime.now(UTC)
