"""Checks that a campaign's channels are usable, and makes a private one for the GM."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import aiohttp
import discord

from cogs.ui.replies import store_of
from rules.values import Refusal
from rules.words.text import listing
from services.campaign import campaigns
from services.campaign.campaigns import Founding
from services.core.cards import Card, channel, link, mention, role
from services.core.store import InDoubt, Store
from services.core.transactions import Caller

TO_POST = discord.Permissions(view_channel=True, send_messages=True)
TO_READ_BACK = TO_POST | discord.Permissions(read_message_history=True)
INVITE = TO_READ_BACK | discord.Permissions(attach_files=True, manage_channels=True)
SERVER_PATIENCE = 10  # seconds

_NAME, _TOPIC = "gm-whispers", "Spellwright's secret rolls and requests."
_MAKING: list[int] = []  # the servers in which a GM channel is being made, and may not be stored yet

_WHY_NOT_MADE = {
    30013: "This server has as many channels as Discord allows. Delete one",
    60003: "This server requires two-factor authentication, so my host's Discord account must turn it on",
}


def invite_link(client: discord.Client, guild_id: int | None = None) -> str:
    guild = discord.Object(guild_id) if guild_id else discord.utils.MISSING
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE, guild=guild)


async def await_server(interaction: discord.Interaction) -> discord.Guild:
    """Returns the server once its channels and roles are known, as they may not be after a start."""
    client = interaction.client
    guild = client.get_guild(interaction.guild_id or 0)
    if guild is None:
        # A session begins with a list of all the bot's servers, so this one took only the commands.
        raise Refusal(
            "My commands are here, but I am not a member of this server, so I can't post in it. Someone with "
            f"Manage Server can add me with this link: {link(invite_link(client, interaction.guild_id))}"
        )
    if guild.unavailable:
        try:
            await client.wait_for("guild_available", check=lambda one: one == guild, timeout=SERVER_PATIENCE)
        except TimeoutError:
            raise Refusal(
                "Discord hasn't sent me this server's channels yet. Try again in a minute."
            ) from None
    return client.get_guild(guild.id) or guild


async def warn_if_unread(card: Card, text: discord.TextChannel, role_id: int, named: Collection[int]) -> Card:
    """Puts a warning on the card for the GMs who can't read the GM channel, or can't scroll back in it."""
    gms: dict[str, discord.Role | discord.Member | None] = {role(role_id): text.guild.get_role(role_id)}
    for user_id in named:
        with suppress(discord.HTTPException):
            gms[mention(user_id)] = await text.guild.fetch_member(user_id)
    rights = {name: text.permissions_for(gm) for name, gm in gms.items() if gm}
    where = "in that channel's permissions"
    if shut_out := [name for name, may in rights.items() if not may.view_channel]:
        warning = f"{listing(shut_out)} can't read {channel(text.id)}. Add {'them' if named else 'the role'}"
    elif forgetful := [name for name, may in rights.items() if not may.read_message_history]:
        warning = f"{listing(forgetful)} can't scroll back in {channel(text.id)}. Allow Read Message History"
    else:
        return card
    return card.but(lines=(f"⚠️ {warning} {where}.", *card.lines))


def open_to_everyone(text: discord.TextChannel) -> bool:
    return text.permissions_for(text.guild.default_role).view_channel


def can_post(text: discord.abc.GuildChannel) -> bool:
    return text.permissions_for(text.guild.me) >= TO_POST


def can_attach(text: discord.abc.GuildChannel) -> bool:
    return text.permissions_for(text.guild.me).attach_files


def warn_if_no_pictures(card: Card, guild: discord.Guild, table_id: int) -> Card:
    table = guild.get_channel(table_id)
    if table is None or can_attach(table):
        return card
    warning = f"⚠️ Allow me Attach Files in {channel(table_id)}. Until then, my posts there have no pictures."
    return card.but(lines=(warning, *card.lines))


def check_table(guild: discord.Guild, channel_id: int) -> None:
    table = guild.get_channel(channel_id)
    if not isinstance(table, discord.TextChannel):
        raise Refusal("The table must be an ordinary text channel. Run this in one.")
    check_posting(table)


def check_gm_channel(text: discord.TextChannel) -> None:
    if open_to_everyone(text):
        raise Refusal(
            f"Everyone can read {channel(text.id)}, so it can't hold secrets. "
            "Make it private, or name another. At setup, leave it out and I will make one."
        )
    check_posting(text)


async def found(
    interaction: discord.Interaction,
    caller: Caller,
    founding: Founding,
    store_it: Callable[[Founding], Awaitable[Card]],
    timezone: str | None = None,
) -> Card:
    """Founds a campaign in the caller's channel, making a GM channel if none is named."""
    guild, gms = await await_server(interaction), (founding.gm_role_id, founding.named_gms)
    await campaigns.check_founding(store_of(interaction), caller, founding, timezone)
    check_table(guild, caller.channel_id)
    if founding.gm_channel_id:
        text = guild.get_channel(founding.gm_channel_id)
        if not isinstance(text, discord.TextChannel):
            raise Refusal("That GM channel is gone, and nothing was made. Run /campaign setup again.")
        check_gm_channel(text)
        card = await warn_if_unread(await store_it(founding), text, *gms)
    else:
        async with new_gm_channel(store_of(interaction), guild, *gms) as text:
            card = await store_it(replace(founding, gm_channel_id=text.id))
        if not guild.me.guild_permissions.read_message_history:
            card = await warn_if_unread(card, text, *gms)
    return warn_if_no_pictures(card, guild, caller.channel_id)


def admission(guild: discord.Guild) -> discord.PermissionOverwrite:
    """What a GM may do in the GM channel. Discord refuses a bot that grants more than it has."""
    allowed = TO_READ_BACK if guild.me.guild_permissions.read_message_history else TO_POST
    return discord.PermissionOverwrite.from_pair(allowed, discord.Permissions.none())


def check_posting(text: discord.TextChannel) -> None:
    if not can_post(text):
        raise Refusal(
            f"I can't post in {channel(text.id)}. Allow me View Channel and Send Messages "
            "there, and try again."
        )


@asynccontextmanager
async def new_gm_channel(
    store: Store, guild: discord.Guild, role_id: int, named: Collection[int]
) -> AsyncIterator[discord.TextChannel]:
    """Makes a private channel, and deletes it again if what it was made for fails."""
    earlier = [] if guild.id in _MAKING else guild.text_channels
    _MAKING.append(guild.id)
    try:
        await _remove_strays(store, earlier)
        made = await _make(guild, role_id, named)
        try:
            yield made
        except InDoubt:
            raise  # the campaign may have it
        except Exception:
            with suppress(discord.HTTPException):
                await made.delete()
            raise
    finally:
        _MAKING.remove(guild.id)


async def _remove_strays(store: Store, texts: Collection[discord.TextChannel]) -> None:
    """A setup that was cut short leaves a channel as we made it, with no campaign and never a message."""
    for text in texts:
        is_ours = (text.name, text.topic) == (_NAME, _TOPIC) and text.overwrites_for(
            text.guild.me
        ).view_channel
        if is_ours and text.id not in await store.channels_in_use(text.guild.id):
            with suppress(discord.HTTPException, aiohttp.ClientError):
                now = await text.guild.fetch_channel(text.id)  # Discord tells us of no messages
                if isinstance(now, discord.TextChannel) and now.last_message_id is None:
                    await now.delete(reason="Left by a setup that didn't finish")


async def _make(guild: discord.Guild, role_id: int, named: Collection[int]) -> discord.TextChannel:
    readers: list[discord.Role | discord.Member | discord.Object] = [guild.me]
    readers += filter(None, [guild.get_role(role_id)])
    readers += (discord.Object(user_id, type=discord.Member) for user_id in named)
    overwrites = dict.fromkeys(readers, admission(guild))
    overwrites[guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    try:
        return await guild.create_text_channel(_NAME, topic=_TOPIC, overwrites=overwrites)
    except (discord.HTTPException, aiohttp.ClientError) as error:
        raise Refusal(
            f"I couldn't make a private channel for the GM. {_cure(guild, error)}. "
            "Or name a private channel of your own as gm_channel."
        ) from None


def _cure(guild: discord.Guild, error: Exception) -> str:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return "Discord had trouble of its own. Try again in a minute"
    if error.code in _WHY_NOT_MADE:
        return _WHY_NOT_MADE[error.code]
    if not isinstance(error, discord.Forbidden):
        return f"Discord refused it with code {error.code}"
    # A bot can only grant in a new channel what it has in the whole server.
    if guild.me.guild_permissions >= TO_POST:
        return "Give my role Manage Channels"
    return "Give my role Manage Channels, View Channels and Send Messages"
