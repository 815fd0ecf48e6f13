"""A server on the simulated Discord with the real bot in it. The tests build on it too.

In the bot, only this module and `browser` know simcord, whose interface changes often.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Self

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

from bot.client import SWEEP_SECONDS, create_bot
from bot.demo.screens import Screen
from rules.words.dice import Dice

MONDAY_NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


class Person:
    """Types commands and presses buttons. Each action returns the private reply."""

    def __init__(self, table: "Table", name: str, roles: list[Any]) -> None:
        self.table, self.name = table, name
        self.user = table.env.create_user(name)
        self.member = table.guild.add_member(self.user, roles=roles)
        self.id: int = self.user.id
        table.people.append(self)
        self.form: dict[str, str] = {}  # the boxes of the last form that opened

    async def run(self, command: str, /, where: Any = None, **options: Any) -> Screen:
        """A file is `(name, bytes)`, and a member is a `Person`."""
        options = {name: one.member if isinstance(one, Person) else one for name, one in options.items()}
        return self._reply(await self.member.slash(where or self.table.channel, command, **options))

    async def press(self, screen: Screen, label: str) -> Screen:
        return self._reply(await self._actor(screen).click(screen.message, custom_id=screen.button(label)))

    async def fill(self, screen: Screen, label: str, /, **answers: Any) -> Screen:
        """Presses a button that opens a form, and submits it. Boxes not named keep what they show."""
        actor = self._actor(screen)
        shown = await actor.click(screen.message, custom_id=screen.button(label))
        return await self._submit(actor, shown, answers)

    async def _submit(self, actor: Any, shown: Any, answers: Mapping[str, str]) -> Screen:
        if shown.modal is None:
            return self._reply(shown)
        boxes = [label["component"] for label in shown.modal["components"]]
        self.form = {box["custom_id"]: box.get("value") or "" for box in boxes if "style" in box}
        return self._reply(await actor.submit_modal(shown, {**self.form, **answers}))

    def _actor(self, screen: Screen) -> Any:
        channel_id = getattr(screen.message, "channel_id", None) or screen.message.channel.id
        return self.member if self.table.env.backend.get_channel(channel_id).guild_id else self.user

    def _reply(self, result: Any) -> Screen:
        message = result.followups[-1] if result.followups else result.response
        if not result.acknowledged or message is None or not message.ephemeral:
            raise ValueError(f"An interaction got no private reply: {result}")
        return Screen.of(message)


class Table:
    """A GM, two players, a table channel and a private GM channel, once it is `opened`. No campaign yet."""

    def __init__(self, database_url: str, dice: Dice, **options: Any) -> None:
        """`options` are passed to `create_bot`."""
        self.dice, self.now = dice, MONDAY_NOON
        self.people: list[Person] = []
        self._new_bot = partial(create_bot, database_url, dice=dice, clock=lambda: self.now, **options)
        self.bot = self._new_bot()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        """Starts the real bot on a simulated server."""
        env: Any = simcord.Env(self.bot, strict_sync=True, settle_timeout=60)
        self.env, env._settle_internal = env, partial(self._settle, env._settle_internal)
        env.backend.bot_user.name = "Spellwright"
        try:
            await env.start()
            self._seat()
            await env.settle()
            yield self
        finally:
            await env.shutdown()
            await self._release_bot()
        if env.errors:
            raise BaseExceptionGroup("The bot raised errors", env.errors)

    async def _settle(self, settle: Callable[..., Awaitable[None]], **given: Any) -> None:
        """simcord polls every 50 ms, which would be most of an action's time, and gives a start only 5 s."""
        # Polling often is costly, so an action's own tasks are awaited first, unless one of them lingers.
        while given.get("dispatch") and (busy := self._busy()):
            _, lingering = await asyncio.wait(busy, timeout=0.1)
            if lingering:
                break
        await settle(**{"idle": 0.004} | given | {"timeout": 60})

    def _busy(self) -> list[asyncio.Task[Any]]:
        return [
            one for one in self.env._work.tasks if not one.done() and one is not self.bot.sweep.get_task()
        ]

    def _seat(self) -> None:
        self.guild = self.env.create_guild("The Crooked Tower")
        self.gm_role = self.guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.channel = self.guild.create_text_channel("table")
        self.gm_channel = self.private_channel("gm-whispers", self.gm_role)
        self.gm = self.join("GM", self.gm_role)
        self.player, self.other = self.join("Player"), self.join("Other player")

    async def add_the_bot(self) -> None:
        """simcord's servers have the bot from the first, so it sends no word of a joining."""
        joined = guild_create_payload(self.env.backend, self.env.backend.get_guild(self.guild.id))
        del joined["unavailable"]
        self.env.backend.emit("GUILD_CREATE", joined)
        await self.env.settle()

    def join(self, name: str, *roles: Any) -> Person:
        return Person(self, name, list(roles))

    def private_channel(self, name: str, role: Any) -> Any:
        allow, deny = (discord.PermissionOverwrite(view_channel=can) for can in (True, False))
        overwrites = {self.guild.default_role: deny, role: allow, self.guild.me: allow}
        return self.guild.create_text_channel(name, overwrites=overwrites)

    def said(self, channel: Any = None) -> list[Screen]:
        """The messages in a channel that all its readers see, by default the table's."""
        return [Screen.of(m) for m in (channel or self.channel).history() if not m.flags.ephemeral]

    @property
    def whispers(self) -> list[Screen]:
        return self.said(self.gm_channel)

    async def wait(self, **span: float) -> None:
        """Moves the clock, as in `wait(weeks=1)`, and lets one sweep run."""
        self.now += timedelta(**span)
        await when_free(partial(self.env.advance_time, SWEEP_SECONDS))

    def date_messages(self) -> None:
        """Stamps messages with the table's time. Moving simcord's own clock would run every sweep between."""
        self.env.backend.now_iso = lambda: self.now.isoformat()
        self.env.backend.iso_after = lambda seconds: (self.now + timedelta(seconds=seconds)).isoformat()

    async def _release_bot(self) -> None:
        """Closes all of the bot but its connection, which simcord owns. simcord never closes a bot itself."""
        self.bot.sweep.cancel()
        await self.bot.courier.close()
        await self.bot.store.database.close()


async def when_free(action: Callable[[], Awaitable[None]]) -> None:
    """Retries until simcord is free. It refuses two actions at once, and the browser may be in one."""
    while True:
        try:
            return await action()
        except simcord.SetupError as error:
            if "overlaps" not in str(error):
                raise
            await asyncio.sleep(0.1)
