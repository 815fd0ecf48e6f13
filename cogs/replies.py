"""Calling a service for an interaction, and showing its card to the caller alone."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Concatenate, ParamSpec

import discord

from cogs import drawing
from rules.moves import Move
from rules.values import Refusal
from services import moves, slips
from services.cards import NO_CAMPAIGN, Button, Card, button
from services.store import Store
from services.visit import Caller

P = ParamSpec("P")


def store_of(interaction: discord.Interaction) -> Store:
    store: Store = interaction.extras["store"]
    return store


def caller_of(interaction: discord.Interaction) -> Caller:
    """For a press, the router has already said who it is."""
    pressed: Caller | None = interaction.extras.get("caller")
    if pressed:
        return pressed
    if not isinstance(interaction.user, discord.Member):
        raise Refusal("Spellwright's commands work in a server. Use them at your campaign's table.")
    channel = interaction.channel
    return Caller(
        user_id=interaction.user.id,
        guild_id=interaction.user.guild.id,
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0,
        role_ids=frozenset(role.id for role in interaction.user.roles if role),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


async def answer(
    interaction: discord.Interaction,
    service: Callable[Concatenate[Store, Caller, P], Awaitable[Card]],
    *arguments: P.args,
    **options: P.kwargs,
) -> None:
    await show(
        interaction, await service(store_of(interaction), caller_of(interaction), *arguments, **options)
    )


async def play(interaction: discord.Interaction, wizard: str | None, verb: str, **options: object) -> None:
    """Puts a move forward, with those of its options that were given."""
    await answer(interaction, moves.begin, wizard, move(verb, **options))


def move(verb: str, **options: object) -> Move:
    return Move.model_validate({"verb": verb} | {k: v for k, v in options.items() if v is not None})


async def show(interaction: discord.Interaction, card: Card, page: int = 0, token: str | None = None) -> None:
    """Fills in the deferred reply. `token` is where a card of several pages is already kept."""
    interaction.extras["card"] = card  # if it can't be shown, `errors.report` still knows the outcome
    pages = drawing.embeds(card)
    page = min(page, len(pages) - 1)
    turning: list[Button] = []
    if len(pages) > 1:
        token = token or await slips.keep(
            store_of(interaction),
            caller_of(interaction),
            card.but(file=None).stored(),
            card.campaign_id,
            for_gm=card.for_gm,
        )
        for label, other in (("◀ Back", page - 1), ("More ▶", page + 1)):
            if 0 <= other < len(pages):
                turning.append(button(label, "page", card.campaign_id or NO_CAMPAIGN, token, other))
    files = [card.file] if card.file else []
    await interaction.edit_original_response(
        embed=pages[page],
        view=drawing.view([*turning, *card.buttons]),
        attachments=[discord.File(BytesIO(f.content), f.name, description=f.alt or None) for f in files]
        or discord.utils.MISSING,
    )


async def refuse(interaction: discord.Interaction, text: str, *buttons: Button) -> None:
    """Leaves a pressed card as it was, so that it can be tried again."""
    card = Card(title=text, tone="refusal", buttons=buttons)
    embed, view = drawing.embeds(card)[0], drawing.view(buttons)
    if not interaction.response.is_done():
        await interaction.response.send_message(embed=embed, view=view, ephemeral=True)
    elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.edit_original_response(embed=embed, view=view)
    else:
        await interaction.followup.send(embed=embed, view=view, ephemeral=True)
