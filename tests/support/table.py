"""The demo's simulated server, with what only tests need: loaded dice, menus, suggestions and restarts."""

import random
from collections import deque
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from bot.demo import table as demo
from bot.demo.screens import Screen
from rules import presets
from rules.catalogue.starter import starter_spells
from services.core.transactions import Caller, new_token


class LoadedDice:
    """Gives the loaded faces first, then seeded ones."""

    def __init__(self, seed: int) -> None:
        self.loaded: deque[int] = deque()
        self.thrown: list[tuple[int, int]] = []  # sides and face
        self._random = random.Random(seed)

    def load(self, *faces: int) -> None:
        self.loaded += faces

    def __call__(self, sides: int) -> int:
        face = self.loaded.popleft() if self.loaded else self._random.randint(1, sides)
        if not 1 <= face <= sides:
            raise ValueError(f"A d{sides} has no {face}")
        self.thrown.append((sides, face))
        return face


class Person(demo.Person):
    def __init__(self, table: "Table", name: str, roles: list[Any]) -> None:
        super().__init__(table, name, roles)
        self.seen: list[Screen] = []  # every reply, in order

    async def run_form(self, command: str, answers: Mapping[str, str], /, **options: Any) -> Screen:
        """Runs a command that opens a form, and submits it. `form` then has what its boxes showed."""
        return await self._submit(
            self.member, await self.member.slash(self.table.channel, command, **options), answers
        )

    async def edit_as_text(self, activity: str, **answers: str) -> Screen:
        more = await self.press(await self.run("activity edit", activity=activity), "More")
        return await self.fill(more, "Stored rule as text", **answers)

    async def tick(self, screen: Screen, *labels: str) -> Screen:
        """Leaves just these ticked, in the menu that has the first of them."""
        menu = next(m for m in screen.menus if any(one["label"] == labels[0] for one in m.get("options", ())))
        values = [one["value"] for one in menu["options"] if one["label"] in labels]
        return self._reply(
            await self._actor(screen).select(screen.message, values, custom_id=menu["custom_id"])
        )

    async def pick(self, screen: Screen, prompt: str, *picked: Any) -> Screen:
        """Picks people or a channel, in the menu with this prompt."""
        (menu,) = (one for one in screen.menus if one["placeholder"].startswith(prompt))
        values = [getattr(one, "member", one) for one in picked]
        return self._reply(await self.member.select(screen.message, values, custom_id=menu["custom_id"]))

    async def confirm(self, command: str, /, **options: Any) -> Screen:
        """Runs a command, and agrees to its quote. A start is only begun."""
        return await self.press(await self.run(command, **options), "Confirm")

    async def press(self, screen: Screen, label: str) -> Screen:
        """Confirm stands for a start's Begin only, and is never short for Confirm and work."""
        is_a_start = label == "Confirm" and screen.offers("Begin only")
        return await super().press(screen, "Begin only" if is_a_start else label)

    async def suggestions(
        self, command: str, option: str, typed: str = "", /, where: Any = None, **filled: Any
    ) -> list[str]:
        """The labels that autocomplete offers."""
        choices = await self.member.autocomplete(
            where or self.table.channel, command, option, typed, **filled
        )
        if len(choices) > 25 or any(
            len(choice[key]) > 100 for choice in choices for key in ("name", "value")
        ):
            raise ValueError("Discord would refuse these suggestions")
        return [choice["name"] for choice in choices]

    async def pages(self, screen: Screen) -> list[Screen]:
        pages = [screen]
        while pages[-1].offers("More ▶"):
            pages.append(await self.press(pages[-1], "More ▶"))
        return pages

    @property
    def dms(self) -> list[Screen]:
        return [Screen.of(message) for message in self.user.dm_channel.history()]

    def _reply(self, result: Any) -> Screen:
        self.seen.append(super()._reply(result))
        return self.seen[-1]


class Table(demo.Table):
    """Discord has the commands already, as syncing is most of a start. The bot syncs after a `restart`."""

    _commands: ClassVar[list[dict[str, Any]]] = []

    def __init__(self, database_url: str, dice: LoadedDice, **options: Any) -> None:
        super().__init__(database_url, dice, **options)
        self.bot._next_sync = datetime.max.replace(tzinfo=UTC)

    def _seat(self) -> None:
        if not self._commands:
            for command in self.bot.tree.get_commands():
                self._commands.append(command.to_dict(self.bot.tree))
                assert not self._commands[-1].pop("nsfw")  # simcord has no place for it
        self.env.backend.register_commands(None, self._commands)
        super()._seat()

    def join(self, name: str, *roles: Any) -> Person:
        return Person(self, name, list(roles))

    async def setup(self, rules: str, **options: Any) -> Screen:
        """Spells are in sight, as most tests need. `hidden_spells=None` leaves that to the rules."""
        usual = {"name": "Emberfall", "gm_role": self.gm_role, "gm_channel": self.gm_channel}
        given = usual | {"hidden_spells": False} | options
        given = {name: value for name, value in given.items() if value is not None}
        return await self.gm.run("campaign setup", rules=rules, **given)

    async def setup_with_our_spells(self, rules: str) -> None:
        """For a test that plays the same spells under every set of rules."""
        await self.setup(rules, starter_spells=rules not in presets.NAMES)
        if rules in presets.NAMES:
            gm = Caller(self.gm.id, self.guild.id, self.channel.id, frozenset({self.gm_role.id}))
            async with self.bot.store.change(gm) as writer:
                writer.world = writer.world.put(*starter_spells(new_token))

    async def restart(self, **down_for: float) -> None:
        await self._release_bot()
        self.bot = self._new_bot()
        self.now += timedelta(**down_for)
        await self.env.restart_bot(self.bot)


def open_table(database_url: str, **options: Any):
    """Starts the real bot on a simulated server. `options` are passed to `create_bot`."""
    return Table(database_url, LoadedDice(seed=0), **options).opened()
