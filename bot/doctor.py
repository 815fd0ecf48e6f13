"""`spellwright doctor`: reports what is wrong and how to fix it. It changes nothing."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import gateway, logs
from bot.settings import NO_TOKEN, REFUSED_TOKEN, Settings
from cogs.ui import channels
from models.campaign import Campaign
from models.daily_backups import BETWEEN_BACKUPS, daily_backups, folder_of
from models.database import Database, Unavailable, Unusable
from models.migrate import newest, revision_of
from rules.words.text import count, plain
from services.process import health

CAMPAIGNS_VISITED = 100
LEAST_FREE_BYTES = 100 << 20
BETWEEN_SERVERS = 0.2  # seconds, since the running bot shares the rate limit


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    well: bool = False

    def __str__(self) -> str:
        return f"{'ok' if self.well else 'PROBLEM':8}{self.topic}: {self.text}"


async def examine(settings: Settings, guild_id: int | None) -> AsyncIterator[Finding]:
    campaigns: list[Campaign] = []
    database = None
    try:
        async with Database(settings.database_url) as database:
            database.check_engine()
            if database.file and not database.file.exists():
                yield Finding("Database", f"There is no {database} here. The first run makes it.", well=True)
            else:
                async with database.read() as connection:
                    if await revision_of(connection) != newest():
                        yield Finding("Database", f"{database} is upgraded at the next run.", well=True)
                    else:
                        async for finding in _records(database, connection):
                            yield finding
                        campaigns = await health.to_visit(connection, guild_id, CAMPAIGNS_VISITED)
    except Unusable as unusable:
        yield Finding("Database", str(unusable))
    except Unavailable as error:
        cause = logs.describe(error.__cause__ or error)
        yield Finding("Database", f"It can't be read ({cause}). Check DATABASE_URL, or restore a backup.")
    if database:
        yield _backups(database, settings.backups_kept)
    async for finding in _discord(settings.token, campaigns):
        yield finding


def _backups(database: Database, kept: int) -> Finding:
    if database.file is None:
        return Finding("Backups", "The bot makes none of PostgreSQL. Use spellwright backup.", well=True)
    now, folder = datetime.now(UTC), folder_of(database.file)
    try:
        found = daily_backups(database.file, now)
    except OSError as error:
        return Finding("Backups", f"They can't be read ({logs.describe(error)}). Run this as the bot's user.")
    if found:
        age = abs(now - found[0].made_at)
        text = f"The last is {_length(age)} old: {found[0].path} ({len(found)} kept)."
        is_late = age > BETWEEN_BACKUPS + timedelta(hours=1)
    else:
        text, is_late = "There is none.", folder.exists()  # the first try makes the folder
    if not kept:
        return Finding("Backups", f"{text} No more are made, as BACKUPS_KEPT is 0.", well=True)
    if is_late:
        return Finding("Backups", f"{text} Start the bot. If it is running, its log says what went wrong.")
    return Finding("Backups", text if found else f"{text} The bot makes one a day while it runs.", well=True)


def _length(age: timedelta) -> str:
    minutes = age // timedelta(minutes=1)
    if age.days > 1:
        return count(age.days, "day")
    return count(minutes // 60, "hour") if minutes >= 60 else count(minutes, "minute")


async def _records(database: Database, connection: AsyncConnection) -> AsyncIterator[Finding]:
    if database.file:
        if (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok":
            raise Unusable(f"{database} is damaged. Stop the bot, and use spellwright restore.")
        if (free := shutil.disk_usage(database.file).free) < LEAST_FREE_BYTES:
            yield Finding("Database", f"Its disk has only {free >> 20} MB left. Make room.")
    held = count(await health.campaign_count(connection), "campaign")
    yield Finding("Database", f"{database} holds {held}.", well=True)
    for campaign_id in await health.unbalanced(connection):
        yield Finding("Database", f"In campaign {campaign_id}, a balance differs from its journal.")
    now = datetime.now(UTC)
    stuck, late = await health.stuck(connection, now), await health.late_weeks(connection, now)
    for lane in stuck:
        state = "set aside" if lane.set_aside else "waiting"
        where = f"{count(lane.letters, f'{lane.route} message')} {state} in server {lane.guild_id}"
        yield Finding("Messages", f"{where}. {plain(lane.error or 'Is the bot running?')}")
    if late:
        yield Finding("Messages", f"The week is late in {count(late, 'campaign')}. Is the bot running?")
    if not stuck and not late:
        yield Finding("Messages", "None is stuck.", well=True)


async def _discord(token: str, campaigns: list[Campaign]) -> AsyncIterator[Finding]:
    if not token:
        yield Finding("Token", NO_TOKEN)
        return
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            yield Finding("Token", REFUSED_TOKEN)
            return
        assert client.user
        *_, limit = await client.http.get_bot_gateway()
        waits = gateway.login_pause(limit["total"], limit["remaining"], 1) > 0
        left = f"{limit['remaining']} of today's {limit['total']} logins are left."
        advice = " Is the bot restarting? Read its log." if waits else ""
        yield Finding("Token", f"It is {client.user}'s. {left}{advice}", well=not waits)
        if not await discord.app_commands.CommandTree(client).fetch_commands():
            yield Finding("Token", "Discord has no commands for the bot yet. spellwright run registers them.")
        faults = 0
        by_server = sorted(campaigns, key=lambda campaign: campaign.guild_id)
        for guild_id, its_own in groupby(by_server, lambda campaign: campaign.guild_id):
            for fault in await _faults(client, client.user.id, guild_id, list(its_own)):
                faults += 1
                yield Finding("Permissions", f"In server {guild_id}, {fault}")
            await asyncio.sleep(BETWEEN_SERVERS)
        for campaign in (one for one in by_server if one.is_overheard):
            how = "a player could read the GM channel at the last whisper, so whispers go by direct message."
            yield Finding("Whispers", f"In server {campaign.guild_id}, {how}", well=True)
        if not faults:
            yield Finding("Permissions", f"In order in {count(len(campaigns), 'campaign')}.", well=True)


async def _faults(client: discord.Client, me: int, guild_id: int, campaigns: list[Campaign]) -> list[str]:
    try:
        guild = await client.fetch_guild(guild_id, with_counts=False)
        member, found = await guild.fetch_member(me), await guild.fetch_channels()
    except (discord.NotFound, discord.Forbidden):
        return ["the bot is not a member. Invite it again, with the link that it logs."]
    by_id = {channel.id: channel for channel in found}
    return [fault for one in campaigns async for fault in _channel_faults(client, one, member, by_id)]


async def _is_hidden(client: discord.Client, channel_id: int) -> bool:
    """A server's list leaves out the channels that the bot can't view, just as it does deleted ones."""
    try:
        await client.fetch_channel(channel_id)
    except (discord.Forbidden, discord.NotFound) as error:
        return isinstance(error, discord.Forbidden)
    return False


async def _channel_faults(
    client: discord.Client, campaign: Campaign, me: discord.Member, by_id: Mapping[int, object]
) -> AsyncIterator[str]:
    used = {"table": campaign.table_channel_id}
    if 0 in campaign.whispers_to:
        used["GM"] = campaign.gm_channel_id
    if campaign.log_channel_id:
        used["log"] = campaign.log_channel_id
    for which, channel_id in used.items():
        text = by_id.get(channel_id)
        if text is None and await _is_hidden(client, channel_id):
            yield (
                f"the {which} channel is hidden from the bot. Allow it View Channel and Send Messages there."
            )
        elif not isinstance(text, discord.TextChannel):
            yield f"the {which} channel is gone. The GM names another with /campaign edit."
        elif not text.permissions_for(me) >= channels.TO_POST:
            yield f"the bot can't post in #{text.name}. Allow it View Channel and Send Messages."
        elif channel_id == campaign.table_channel_id and not text.permissions_for(me).attach_files:
            yield f"posts in #{text.name} have no pictures. Allow the bot Attach Files there."
        elif channel_id == campaign.gm_channel_id and channels.open_to_everyone(text):
            yield f"everyone can read #{text.name}, so whispers are held. Make it private."
    if not campaign.named_gms and me.guild.get_role(campaign.gm_role_id) is None:
        who = "the GM role" if campaign.gm_role_id else "the last GM"
        yield f"{who} is gone. Someone with Manage Server names another with /campaign edit."
