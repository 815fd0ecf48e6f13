"""What the caller is told when a command or a press fails."""

import logging

import discord
from discord import app_commands

from cogs.replies import refuse
from rules.values import Refusal

log = logging.getLogger(__name__)

_FAILED = (
    "Something went wrong on my side. A move is made whole or not at all: "
    "see /wizard journal for which, before you try again."
)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.AppCommandError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, Refusal):
        text = str(error)
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = "That command has just changed. Restart Discord, and type it again."
    elif isinstance(error, app_commands.TransformerError):
        text = "I can't use that channel or member. Pick another from the list."
    else:
        log.error("An interaction failed", exc_info=error)
        text = _FAILED
    try:
        await refuse(interaction, text)
    except discord.HTTPException as unsent:
        log.warning("A reply was lost: Discord answered %s", unsent.status)
