"""/help"""

from discord import Interaction

from cogs.commands import command
from cogs.replies import answer
from services.guide import guide


@command(None, "How downtime works in this campaign.")
async def help_(interaction: Interaction) -> None:
    await answer(interaction, guide)
