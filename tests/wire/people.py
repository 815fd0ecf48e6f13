"""Someone at a table on the stand-in. Each action waits for its reply."""

from dataclasses import dataclass

from tests.wire.payloads import Table
from tests.wire.process import until
from tests.wire.stand_in import StandIn


async def said(interaction):
    return await (await interaction).reply()


async def posted(discord, channel_id, saying):
    """Waits for a message with these words, in a channel or to a user."""

    def found():
        return [message for message in discord.messages[channel_id] if saying in message.text]

    await until(found, f"a post with “{saying}”")
    return found()[0]


@dataclass(frozen=True)
class Person:
    discord: StandIn
    table: Table
    id: int

    async def run(self, command, /, **options):
        return await said(self.discord.slash(self.table, self.id, command, **options))

    async def press(self, message, label):
        return await said(self.discord.press(self.table, self.id, message, label))

    async def confirm(self, command, /, **options):
        return await self.press(await self.run(command, **options), "Confirm")

    async def pick(self, message, prompt, *values):
        return await said(self.discord.pick(self.table, self.id, message, prompt, *values))

    async def submit(self, message, form, /, **answers):
        return await said(self.discord.submit(self.table, self.id, message, form, **answers))

    async def fill(self, message, label, /, **answers):
        return await self.submit(message, await self.press(message, label), **answers)
