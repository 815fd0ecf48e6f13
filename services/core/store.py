"""Opens a transaction on the caller's campaign."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Row, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models import worlds
from models.campaign import NO_SERVER, Campaign
from models.database import Database
from models.database import InDoubt as InDoubt
from models.database import Unavailable as Unavailable
from models.tables import campaigns, preferences
from models.world_cache import WorldCache
from rules import systems
from rules.system import System
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.text import listing
from rules.world.world import World
from services.core.cards import UPLOAD
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.heavy_work import errands, workers
from services.heavy_work.press import Press
from services.heavy_work.turns import Turns

Clock = Callable[[], datetime]
AddedSystems = Callable[[int, int], Iterable[System]]  # given a campaign's server and its table channel

TRIES = 3  # at taking the lock with the world at hand, which another process can foil
LONG_READS = 2  # at once, so that short ones always find a connection

_THIS_ONE = (campaigns.c.id == bindparam("key")) & (campaigns.c.guild_id != NO_SERVER)
_LOCK = update(campaigns).where(_THIS_ONE).values(revision=campaigns.c.revision + 1).returning(campaigns)
_BY_ID = select(campaigns).where(_THIS_ONE)
_IN_SERVER = select(campaigns).where(campaigns.c.guild_id == bindparam("guild")).order_by(campaigns.c.name)


class NoCampaign(Refusal):
    def __init__(self, text: str = "That belongs to no campaign in this server. See /campaign show.") -> None:
        super().__init__(text)


class _Stale(Exception):
    """What was in memory of a campaign is out of date."""


class Store:
    def __init__(
        self, database: Database, dice: Dice, clock: Clock, added_systems: AddedSystems | None = None
    ) -> None:
        self._added_systems = added_systems
        self.database = database
        self.dice = dice
        self.clock = clock
        self.press = Press()
        self.part_size = UPLOAD  # the largest file of a campaign's export
        self.on_mail: Callable[[], None] = lambda: None
        self._worlds = WorldCache()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._long_reads = asyncio.Semaphore(LONG_READS)
        self._long_readers: WeakValueDictionary[str, Turns] = WeakValueDictionary()

    @asynccontextmanager
    async def read(
        self, caller: Caller | str, *, gm: bool = False, long: bool = False
    ) -> AsyncIterator[CampaignReader]:
        """Reads the caller's campaign, or the one with this id. Pass `long` if it may take seconds."""
        async with (
            self._long_read(caller) if long else workers.going_first(),
            self.database.read() as connection,
        ):
            row = await _campaign_of(connection, caller)
            world, who = await self._world(connection, row), caller if isinstance(caller, Caller) else None
            if who:
                errands.current().campaign_id = row.id
            reader = CampaignReader(connection, who, worlds.from_row(Campaign, row), world, self.clock())
            with reader.serving(gm=gm):
                yield reader

    @asynccontextmanager
    async def _long_read(self, caller: Caller | str) -> AsyncIterator[None]:
        """A server has one at a time, so that it leaves room for another's."""
        whose, user_id = (caller, None) if isinstance(caller, str) else (str(caller.guild_id), caller.user_id)
        turns = self._long_readers.setdefault(whose, Turns())
        async with turns.take(whose, user_id, stops_midway=False), self._long_reads:
            yield

    @asynccontextmanager
    async def change(
        self, who: Caller | str, *, gm: bool = False, only_quotes: bool = False
    ) -> AsyncIterator[CampaignWriter]:
        """Locks the caller's campaign, or the one with this id. Any exception rolls the transaction back.

        With `only_quotes` the commit doesn't wait for the disk, and anything else raises `MoreThanAQuote`.
        """
        caller = who if isinstance(who, Caller) else None
        async with (
            workers.going_first(),
            self._locked(who, durable=not only_quotes) as (connection, row, world),
        ):
            campaign = worlds.from_row(Campaign, row)
            writer = CampaignWriter(connection, caller, campaign, world, self.clock(), self.dice, only_quotes)
            with writer.serving(gm=gm):
                yield writer
            await writer.flush()
            # It is kept before the commit, since a reader can see the commit before this task hears of it.
            self._worlds.keep(row.id, writer.campaign.table_channel_id, row.revision, writer.world)
        errands.current().has_written = True
        if writer.has_mail:
            self.on_mail()

    @asynccontextmanager
    async def _locked(
        self, who: Caller | str, *, durable: bool
    ) -> AsyncIterator[tuple[AsyncConnection, Row[Any], World]]:
        """A world that isn't in memory is loaded before the lock is taken, so that no writer waits for it."""
        caller = who if isinstance(who, Caller) else None
        named = who if isinstance(who, str) else who.campaign_id
        table = caller.channel_id if caller and not named else None
        key = self._worlds.at_table(table) if table else named
        for tries_left in reversed(range(TRIES)):
            if key is None or key not in self._worlds:
                async with self.read(who) as reader:
                    key, table = reader.campaign.id, None
            row = None
            try:
                async with self.database.write(durable=durable) as connection:
                    row = (await connection.execute(_LOCK, {"key": key})).first()
                    if row is None or table not in (None, row.table_channel_id):
                        raise _Stale
                    if caller and row.guild_id != caller.guild_id:
                        raise NoCampaign
                    world = self._worlds.get(key, row.revision - 1)
                    if world is None and tries_left:
                        raise _Stale
                    yield connection, row, world or await self._load(connection, row)
                return
            except _Stale:
                key = None
            except BaseException:
                if row and self._worlds.get(row.id, row.revision):
                    self.forget(row.id)  # the commit failed, or may have
                raise
        raise NoCampaign

    async def channels_in_use(self, guild_id: int) -> set[int]:
        async with self.database.read() as connection:
            return {one for row in await in_server(connection, guild_id) for one in channels_of(row)}

    def systems_added_at(self, guild_id: int, table_channel_id: int) -> tuple[System, ...]:
        """Returns the extra systems that the host gives the campaign at this table."""
        return tuple(self._added_systems(guild_id, table_channel_id)) if self._added_systems else ()

    def forget(self, campaign_id: str) -> None:
        self._worlds.forget(campaign_id)

    async def _world(self, connection: AsyncConnection, row: Row[Any]) -> World:
        if world := self._worlds.get(row.id, row.revision):
            return world
        # Each keystroke of an autocomplete would otherwise load its own copy.
        async with self._loading.setdefault(row.id, asyncio.Lock()):
            world = self._worlds.get(row.id, row.revision) or await self._load(connection, row)
            self._worlds.keep(row.id, row.table_channel_id, row.revision, world)
        return world

    async def _load(self, connection: AsyncConnection, row: Row[Any]) -> World:
        added = self.systems_added_at(row.guild_id, row.table_channel_id)
        world = replace(await worlds.load(connection, row), added_systems=added)
        await asyncio.to_thread(systems.prepare, world)
        return world


async def in_server(connection: AsyncConnection, guild_id: int) -> Sequence[Row[Any]]:
    return () if guild_id == NO_SERVER else (await connection.execute(_IN_SERVER, {"guild": guild_id})).all()


def channels_of(campaign: Campaign | Row[Any]) -> set[int]:
    return {campaign.table_channel_id, campaign.gm_channel_id, campaign.log_channel_id} - {0}


async def _campaign_of(connection: AsyncConnection, caller: Caller | str) -> Row[Any]:
    if isinstance(caller, str):
        if by_id := (await connection.execute(_BY_ID, {"key": caller})).first():
            return by_id
        raise NoCampaign
    rows = await in_server(connection, caller.guild_id)
    if caller.campaign_id:
        rows = [row for row in rows if row.id == caller.campaign_id]
        if not rows:
            raise NoCampaign
    if not rows:
        raise NoCampaign("This server has no campaign yet. A GM starts one with /campaign setup.")
    here = [row for row in rows if caller.channel_id in channels_of(row)] or rows
    if len(here) == 1:
        return here[0]
    chosen = preferences.c
    theirs = select(chosen.campaign_id).where(chosen.user_id == caller.user_id, chosen.active)
    active = set(await connection.scalars(theirs))
    for row in here:
        if row.id in active:
            return row
    names = listing(sorted(row.name for row in here), "or")
    raise Refusal(f"Which campaign: {names}? Use its own channel, or choose one with /campaign use.")
