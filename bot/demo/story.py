"""Narrates a demo: prints each action, and what each audience then saw."""

import re
import textwrap
from datetime import UTC, datetime
from typing import Any

from bot.demo.screens import Screen
from bot.demo.table import Person, Table

WIDTH = 100


class Story:
    def __init__(self, table: Table) -> None:
        self.table, self.gm, self.player, self.other = table, table.gm, table.player, table.other
        self._printed: set[int] = set()

    def chapter(self, title: str) -> None:
        print(f"\n━━ {title} ".ljust(WIDTH, "━"))

    async def run(self, who: Person, command: str, /, **options: Any) -> Screen:
        typed = " ".join(f"{name}:{_as_typed(value)}" for name, value in options.items())
        return self._tell(who, f"types /{command} {typed}", await who.run(command, **options))

    async def press(self, who: Person, screen: Screen, *labels: str) -> Screen:
        """Presses each button on the reply to the one before."""
        for label in labels:
            screen = self._tell(who, f"presses [{label}]", await who.press(screen, label))
        return screen

    async def fill(self, who: Person, screen: Screen, label: str, /, **answers: str) -> Screen:
        typed = ", ".join(f"{name}: {value}" for name, value in answers.items())
        reply = await who.fill(screen, label, **answers)
        return self._tell(who, f"presses [{label}] and answers {typed}", reply)

    async def confirm(self, who: Person, command: str, /, **options: Any) -> Screen:
        """Runs a command and presses Confirm, unless it is refused. A start is only begun."""
        quote = await self.run(who, command, **options)
        label = "Begin only" if quote.offers("Begin only") else "Confirm"
        return quote if quote.refused else await self.press(who, quote, label)

    async def work(self, who: Person, command: str, /, **options: Any) -> Screen:
        return await self.press(who, await self.run(who, command, **options), "Confirm and work")

    async def setup(self, rules: str) -> None:
        self.chapter("The GM sets up a campaign")
        place = {"gm_role": self.table.gm_role, "gm_channel": self.table.gm_channel}
        await self.run(self.gm, "campaign setup", name="Emberfall", rules=rules, **place)

    async def approve(self) -> Screen:
        """The GM approves the latest request."""
        requests = [screen for screen in self.table.whispers if screen.offers("Approve")]
        return await self.press(self.gm, requests[-1], "Approve")

    async def week(self) -> Screen:
        """Lets a week pass, and returns its reminder."""
        print("\nA week passes.")
        await self.table.wait(weeks=1)
        self._channels()
        return [screen for screen in self.table.said() if screen.offers("Continue")][-1]

    def _tell(self, who: Person, action: str, reply: Screen) -> Screen:
        print(f"\n{who.name} {action}".rstrip())
        self._print(f"only {who.name}", reply)
        self._channels()
        return reply

    def _channels(self) -> None:
        for audience, screens in (("#table", self.table.said()), ("#gm-whispers", self.table.whispers)):
            for screen in screens:
                if screen.message.id not in self._printed:
                    self._printed.add(screen.message.id)
                    self._print(audience, screen)

    def _print(self, audience: str, screen: Screen) -> None:
        text = re.sub(
            r"<t:(\d+):\w>",
            lambda t: f"{datetime.fromtimestamp(int(t[1]), UTC):%a %d %b %H:%M} UTC",
            repr(screen),
        )
        for file in screen.files:
            text += f"\n🖼️ A picture. {file.description}" if file.description else f"\n📎 {file.filename}"
        table = self.table
        for one in (self.gm, self.player, self.other):
            text = text.replace(f"<@{one.id}>", f"@{one.name}")
        for channel in (table.channel, table.gm_channel):
            text = text.replace(f"<#{channel.id}>", f"#{channel.name}")
        lines = text.replace(f"<@&{table.gm_role.id}>", "@GM").splitlines()
        wrapped = [piece for line in lines for piece in textwrap.wrap(line, WIDTH - 22) or [""]]
        for number, line in enumerate(wrapped):
            print(f"{'' if number else audience:>19} │ {line}".rstrip())


def _as_typed(value: Any) -> Any:
    """A file is its name and its bytes, and a member, a role or a channel has a name."""
    return value[0] if isinstance(value, tuple) else getattr(value, "name", value)
