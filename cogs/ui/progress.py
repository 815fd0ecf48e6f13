"""Shows how far long work has come, in the reply that waits for it. The work never waits for that."""

import asyncio
import json
from copy import copy
from time import monotonic
from typing import Any, cast

import aiohttp
import discord

from cogs.ui import drawing
from rules.words.text import bar
from services.core.cards import Card
from services.heavy_work import errands

EVERY = 2.0  # seconds. Quicker work shows nothing but its result.
_GONE = (401, 404)
_PATIENCE = aiohttp.ClientTimeout(total=15)


class Progress:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._shown_at, self._rest = interaction, monotonic(), EVERY
        self._edit: asyncio.Task[None] | None = None
        self._is_over = False
        asked = interaction.user.id, interaction.channel_id, interaction.message and interaction.message.id
        self.errand = errands.Errand(
            interaction.user.id,
            str(interaction.guild_id),
            json.dumps([asked, interaction.data], sort_keys=True, default=str),
            interaction.response.is_done,
            self._still_working,
        )

    async def __call__(self, doing: str, done: int, whole: int) -> None:
        if self._is_due:
            self._show(Card(title=f"{doing}…", lines=(f"{bar(done, whole)} {100 * done // max(whole, 1)}%",)))

    async def end(self) -> None:
        """Call it before the reply, which an edit that is on its way would otherwise overwrite."""
        self._is_over = True
        if self._edit and not self._edit.done():
            await asyncio.wait([self._edit])

    @property
    def _is_due(self) -> bool:
        is_sending = self._edit is not None and not self._edit.done()
        return not (self._is_over or is_sending) and monotonic() - self._shown_at >= self._rest

    def _still_working(self) -> None:
        """Once, where the work has nothing better to show, and never over a card that was pressed."""
        is_blank = self._interaction.response.type is discord.InteractionResponseType.deferred_channel_message
        if is_blank and self._edit is None and monotonic() - self._shown_at >= 2 * EVERY and self._is_due:
            self._show(Card(title="Still working on it…"))

    def _show(self, card: Card) -> None:
        self._edit = asyncio.create_task(self._send(card))

    async def _send(self, card: Card) -> None:
        once = copy(self._interaction)
        once._session = cast(aiohttp.ClientSession, _OneTry(once._session))
        try:
            await once.edit_original_response(embed=None, view=drawing.short_reply(card))
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            self._rest *= 2
            if getattr(error, "status", None) in _GONE:
                self._is_over = True
                self.errand.drop(errands.TOO_LATE)
        self._shown_at = monotonic()


class _OneTry:
    """After a 502 discord.py tries again for 25 seconds, and keeps the reply waiting behind it."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    def request(self, method: str, url: str, **options: Any) -> object:
        return self._session.request(method, url, **options, raise_for_status=True, timeout=_PATIENCE)


def progress_of(interaction: discord.Interaction) -> Progress:
    if "progress" not in interaction.extras:
        interaction.extras["progress"] = Progress(interaction)
    progress: Progress = interaction.extras["progress"]
    return progress
