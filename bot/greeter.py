"""Posts the welcome card in each server that adds the bot."""

import logging

import aiohttp
import discord

from cogs.ui import channels, drawing
from services.campaign import welcome
from services.core.store import Store
from services.process.shards import Shard

log = logging.getLogger(__name__)


class Greeter:
    def __init__(self, client: discord.Client, store: Store, shard: Shard) -> None:
        self._client, self._store, self._shard = client, store, shard
        self.owed: set[int] = set()  # a server stays here until it has a channel that the bot may speak in

    async def catch_up(self) -> None:
        joined = {guild.id: guild.me.joined_at if guild.me else None for guild in self._client.guilds}
        self.owed |= await welcome.missed(self._store, self._shard, joined)

    async def greet(self) -> None:
        for guild_id in tuple(self.owed):
            guild = self._client.get_guild(guild_id)
            if guild is None:
                self.owed.discard(guild_id)
            elif text := _where_to_speak(guild):
                is_ours = await welcome.claim(self._store, guild_id)
                self.owed.discard(guild_id)
                if is_ours:
                    await self._post(text)

    async def _post(self, text: discord.TextChannel) -> None:
        (post,), guild_id = drawing.posts(welcome.CARD), text.guild.id
        try:
            # With the nonce, Discord drops a second try of a card that did arrive.
            await text.send(post.text, view=drawing.view(post.buttons), nonce=f"hi{guild_id}")
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                log.warning("Discord refused a welcome card: %s, code %s", error.status, error.code)
                return
            await welcome.forget(self._store, guild_id)
            self.owed.add(guild_id)


def _where_to_speak(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own place for greetings, or else the first channel in which everyone can talk."""

    def unfitness(text: discord.TextChannel) -> tuple[bool, ...]:
        everyone = text.permissions_for(guild.default_role)
        return not everyone.view_channel, text != guild.system_channel, not everyone.send_messages

    return min(filter(channels.can_post, guild.text_channels), key=unfitness, default=None)
