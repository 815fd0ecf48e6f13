"""Keeps Discord's copy of the commands the same as ours. It allows few syncs a day, so we look first."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from models.database import Unusable
from services.core.store import Store
from services.process import bot_state

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[discord.Client], store: Store) -> None:
    """Syncs if our commands or Discord's have changed since the last sync."""
    key, theirs = f"commands:{tree.client.application_id}", await _registered(tree.client)
    if await bot_state.recall(store.database, key) == _digest(tree, theirs):
        return
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.status not in (400, 403):
            raise
        refused = f"Discord refused the bot's commands. {str(error).rstrip('.')}."
        if not theirs:
            raise Unusable(f"{refused} If a daily limit is named, start again tomorrow.") from None
        # The commands of an earlier release still work, and the weeks must go on.
        log.error("%s The earlier ones stay in use, and this is tried again every hour.", refused)
        return
    await bot_state.remember(store.database, key, _digest(tree, await _registered(tree.client)))
    log.info("The commands have changed, and are synced.")


async def _registered(client: discord.Client) -> list[tuple[str, ...]]:
    """Discord gives a command a new version whenever anyone changes it."""
    found = await client.http.get_global_commands(client.application_id or 0)
    return sorted((one["name"], str(one["id"]), str(one.get("version"))) for one in found)


def _digest(tree: app_commands.CommandTree[discord.Client], theirs: list[tuple[str, ...]]) -> str:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
