"""Calling a service for an interaction, and showing its card to the caller alone."""

from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import aiohttp
import discord

from cogs.ui import drawing
from cogs.ui.progress import progress_of
from rules.values import Refusal
from rules.words.text import clean, listing, section
from services.core import previews
from services.core.cards import NO_CAMPAIGN, Button, Card, File, Style, button
from services.core.store import Store
from services.core.transactions import Caller
from services.printing import drawn

P = ParamSpec("P")

WORTH_KEEPING = 100  # a refusal shows back any option longer than this, so that it needn't be retyped


def store_of(interaction: discord.Interaction) -> Store:
    store: Store = interaction.extras["store"]
    return store


def caller_of(interaction: discord.Interaction) -> Caller:
    """Says who is calling. For a button press, `buttons.route` has already worked that out."""
    pressed: Caller | None = interaction.extras.get("caller")
    if pressed:
        return pressed
    if not isinstance(interaction.user, discord.Member):
        raise Refusal("Spellwright's commands work in a server. Use them at your campaign's table.")
    channel, server = interaction.channel, interaction.user.guild
    return Caller(
        user_id=interaction.user.id,
        guild_id=server.id,
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0,
        # `roles` is empty until the server is cached. These are the ids that came with the interaction.
        role_ids=frozenset(interaction.user._roles),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        show_progress=progress_of(interaction),
        server_role_ids=frozenset(role.id for role in server.roles),
    )


async def answer(
    interaction: discord.Interaction,
    service: Callable[Concatenate[Store, Caller, P], Awaitable[Card]],
    *arguments: P.args,
    **options: P.kwargs,
) -> None:
    card = await service(store_of(interaction), caller_of(interaction), *arguments, **options)
    await show(interaction, card)


async def show(
    interaction: discord.Interaction, card: Card, token: str | None = None, page: int = 0, batch: int = 0
) -> None:
    """Shows a card in the deferred reply. `token` is set when turning the pages of a stored card."""
    interaction.extras["card"] = card  # if it can't be shown, `errors.report` still knows the outcome
    # Discord doesn't promise that a box keeps its file through an edit, so each page uploads it again.
    if token and card.file:
        content = b64decode(card.file.content)
        card = card.but(file=card.file.but(content=content) if content else None)
    pages, batches = drawing.reply_pages(card), _batches(card.buttons)
    page = min(page, len(pages) - 1)
    if not token and (len(pages) > 1 or len(batches) > 1 or any(map(_too_long, card.buttons))):
        kept = card.but(file=card.file and card.file.but(content=b64encode(card.file.content))).stored()
        token = await previews.keep(
            store_of(interaction), caller_of(interaction), kept, card.campaign_id, for_gm=card.for_gm
        )

    def to_kept(label: str, action: str, *place: int, style: Style = "secondary") -> Button:
        return button(label, action, card.campaign_id or NO_CAMPAIGN, token, *place, style=style)

    buttons = [
        to_kept(label, "page", other, batch)
        for label, other in (("◀ Back", page - 1), ("More ▶", page + 1))
        if 0 <= other < len(pages)
    ]
    buttons += [
        to_kept(one.label, "kept", card.buttons.index(one), style=one.style) if _too_long(one) else one
        for one in batches[batch]
    ]
    if len(batches) > 1:
        label = f"Other buttons ({batch + 1} of {len(batches)})"
        buttons.append(to_kept(label, "page", page, (batch + 1) % len(batches)))

    async def send(file: File | None) -> None:
        view = drawing.reply(card.but(file=file), pages[page], buttons)
        await progress_of(interaction).end()
        # The pressed card may be an embed from release 1.0.0, which Discord won't keep beside a box.
        await interaction.edit_original_response(embed=None, view=view, attachments=drawing.uploads(file))

    if card.pictures and not card.file:
        asker = card.campaign_id or NO_CAMPAIGN, interaction.user.id
        for picture in await drawn.files(store_of(interaction), card.pictures[:1], *asker):
            with drawing.unless_files_are_refused():
                await send(picture)
                return
    await send(card.file)


async def follow_up(interaction: discord.Interaction, card: Card) -> None:
    """Shows the caller alone one more short card, below the reply."""
    if not interaction.extras.get("followed"):
        # Discord would put the first follow-up in the place of a reply that is still awaited.
        interaction.extras["followed"] = True
        await progress_of(interaction).end()
        await interaction.edit_original_response(view=drawing.short_reply(Card(title="Sending…")))
    view, files = drawing.short_reply(card), drawing.uploads(card.file)
    try:
        await interaction.followup.send(view=view, files=files, ephemeral=True)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(f"Discord didn't take “{card.title}”, so the rest is unsent. Run it again.") from None
    finally:
        for file in files:
            file.fp.close()  # discord.py leaves it in a cycle, where it would wait for a collection


async def refuse(interaction: discord.Interaction, text: str, *buttons: Button) -> None:
    """Shows a refusal. A pressed card is left as it was, so that it can be tried again."""
    card = _with_what_was_typed(interaction, Card(title=text, tone="refusal"))
    view, files = drawing.short_reply(card, buttons), drawing.uploads(card.file)
    await progress_of(interaction).end()
    if not interaction.response.is_done():
        await interaction.response.send_message(view=view, files=files, ephemeral=True)
    elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.edit_original_response(view=view, attachments=files)
    else:
        await interaction.followup.send(view=view, files=files, ephemeral=True)


def _with_what_was_typed(interaction: discord.Interaction, card: Card) -> Card:
    """Adds long options to a refusal, to copy back. It avoids the database, which may be what failed."""
    typed = {
        name: clean(value)
        for name, value in interaction.namespace
        if isinstance(value, str) and len(value) > WORTH_KEEPING
    }
    if not typed:
        return card
    lines = [line for name, text in typed.items() for line in section(f"Your {name}, to copy", [text])]
    whole = Card(title="", lines=(card.title, *lines), tone="refusal")
    if len(drawing.reply_pages(whole)) == 1:
        return whole
    return whole.but(
        lines=(card.title, "", f"What you typed as {listing(typed)} is in the attached file."),
        file=File(name="typed.txt", content="\n\n".join(typed.values()).encode()),
    )


def _batches(buttons: tuple[Button, ...]) -> list[tuple[Button, ...]]:
    """Splits buttons into batches, leaving room for Back, More and Other buttons."""
    room = drawing.BUTTONS - 3
    if len(buttons) <= room + 1:
        return [buttons]
    return [buttons[at : at + room] for at in range(0, len(buttons), room)]


def _too_long(one: Button) -> bool:
    return len(one.target) > drawing.BUTTON_ID
