"""The command tree, and what happens before any command or press runs."""

import pkgutil
from collections import Counter
from importlib import import_module

import aiohttp
import discord
from discord import app_commands

import cogs
from cogs.ui import buttons, channels, commands, errors
from cogs.ui.progress import progress_of
from cogs.ui.replies import refuse
from rules.values import Refusal
from services.core.store import Store
from services.heavy_work import errands


class Tree(app_commands.CommandTree[discord.Client]):
    store: Store
    commands_per_minute: int | None = None

    def __init__(self, client: discord.Client, **options: object) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            # Only servers may install the bot. A user's install would run it where it can't post.
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._minute = 0
        self._uses: Counter[int] = Counter()
        # Each module declares its commands and buttons as it is imported.
        for module in pkgutil.walk_packages(cogs.__path__, "cogs."):
            import_module(module.name)
        for top_level in commands.TOP_LEVEL.values():
            self.add_command(top_level)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        self._begin(interaction)
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if not await self._within_limit(interaction):
            return False
        given = {name for name, _ in interaction.namespace}
        if interaction.command and interaction.command.extras.get("opens_a_form_with") == given:
            return True  # a form must be the first response, so the command isn't deferred
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
            if _names_channels_or_roles(interaction.command):
                await channels.await_server(interaction)
        except (Refusal, discord.HTTPException, aiohttp.ClientError, OSError) as error:
            await errors.report(interaction, error)  # discord.py wouldn't send these to `on_error`
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await errors.report(interaction, error)

    async def on_press(self, interaction: discord.Interaction) -> None:
        target = str(interaction.data.get("custom_id", "")) if interaction.data else ""
        if not target.startswith("sw:"):
            return
        self._begin(interaction)
        try:
            if await self._within_limit(interaction):
                await buttons.route(interaction, target)
        except Exception as error:
            await errors.report(interaction, error)

    def _begin(self, interaction: discord.Interaction) -> None:
        interaction.extras["store"] = self.store
        errands.CURRENT.set(progress_of(interaction).errand)  # each interaction has a task of its own

    async def _within_limit(self, interaction: discord.Interaction) -> bool:
        if self.commands_per_minute is None:
            return True
        minute = int(self.store.clock().timestamp()) // 60
        if minute != self._minute:
            self._minute, self._uses = minute, Counter()
        self._uses[interaction.user.id] += 1
        if self._uses[interaction.user.id] <= self.commands_per_minute:
            return True
        await refuse(interaction, f"I take {self.commands_per_minute} commands a minute. Try again shortly.")
        return False


def _names_channels_or_roles(command: object) -> bool:
    kinds = (discord.AppCommandOptionType.channel, discord.AppCommandOptionType.role)
    return isinstance(command, app_commands.Command) and any(one.type in kinds for one in command.parameters)
