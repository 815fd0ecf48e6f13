"""Stores an export as a campaign: in slices that nobody sees, and then in one short transaction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from sqlalchemy import Row, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models import tables, worlds
from models.campaign import Campaign
from rules.goods import stacks
from rules.values import Refusal, Value
from rules.world.world import World
from services.campaign import campaigns, unseen
from services.campaign.campaigns import Founding
from services.core.store import InDoubt, Store, Unavailable, in_server
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports.campaigns.archive import ROWS_AT_ONCE, Archive, Preference, Request

ANSWERED = "That has already been answered, so this press did nothing. See /campaign show."

Slice = tuple[Table, list[dict[str, Any]], int]  # and how far into the export's text it reaches


class Place(Value):
    """Where an import goes."""

    guild_id: int
    table_channel_id: int
    name: str
    gm_role_id: int
    named_gms: tuple[int, ...] = ()
    gm_channel_id: int | None
    replaces: str | None

    @property
    def founding(self) -> Founding:
        return Founding(self.name, self.gm_role_id, self.gm_channel_id, self.named_gms)


def require_rights(caller: Caller, others: Sequence[Row[Any]]) -> Campaign | None:
    """Returns the campaign that an import in the caller's channel would replace."""
    here = [one for one in others if caller.channel_id in (one.table_channel_id, one.gm_channel_id)]
    if not caller.manages_server and not any(map(caller.is_gm_of, here or others)):
        raise Refusal(
            "An import needs the Manage Server permission, or to be the campaign's GM. Ask one of those."
        )
    if len(here) > 1:
        raise Refusal(
            "Several campaigns share this channel. Run it in the table channel of the one to replace."
        )
    return worlds.from_row(Campaign, here[0]) if here else None


async def move_in(
    store: Store, caller: Caller, archive: Archive, size: int, place: Place, token: str | None = None
) -> tuple[Campaign, World]:
    """`archive` must have been checked. The work stops if the preview with this `token` is withdrawn."""
    caller = replace(caller, channel_id=place.table_channel_id)
    async with store.database.read() as connection:
        await _replaced(connection, caller, place)
    world = await heavy(lambda: stacks.gathered(archive.world()))
    campaign_id = await unseen.begin(store, world.charter)
    slices, preview = _slices(archive, world, campaign_id), tables.previews.c.token == token

    async def go_on(connection: AsyncConnection) -> None:
        if token and not await connection.scalar(select(tables.previews.c.token).where(preview)):
            raise Refusal(ANSWERED)
        if not await unseen.hold(connection, campaign_id, store.clock()):
            raise Refusal("That import was interrupted, and nothing was changed. Try it again.")

    try:
        while found := await heavy(next, slices, None):
            table, rows, done = found
            try:
                async with store.database.write() as connection:
                    await go_on(connection)
                    await connection.execute(insert(table), rows)
            except InDoubt as error:
                raise Unavailable from error  # nobody sees these rows either way
            await caller.show_progress("Importing", done, size)
        async with store.database.write() as connection:
            await go_on(connection)
            if token and not (await connection.execute(delete(tables.previews).where(preview))).rowcount:
                raise Refusal(ANSWERED)
            campaign = await _unveil(connection, store, caller, archive, place, campaign_id)
    except Exception:
        with suppress(Unavailable, InDoubt):  # the sweep then does it
            await unseen.discard(store, campaign_id)
        raise
    if place.replaces:
        with suppress(Unavailable, InDoubt):
            await unseen.clear_away(store, place.replaces)
    return campaign, world


def _slices(archive: Archive, world: World, campaign_id: str) -> Iterator[Slice]:
    own = {"campaign_id": campaign_id}
    lists = {
        worlds.TABLES[kind]: map(worlds.row_of, of.values()) for kind, of in worlds.things(world).items()
    }
    lists[tables.preferences] = map(Preference.model_dump, archive.seats)
    lists[tables.requests] = map(lambda one: _request_row(one, campaign_id), archive.requests)  # noqa: C417
    for table, rows in lists.items():
        while some := [row | own for row in islice(rows, ROWS_AT_ONCE)]:
            yield table, some, 0
    for some, done in archive.journal_rows():
        yield tables.journal, [row | own | {"undoable": False} for row in some], done


async def _replaced(connection: AsyncConnection, caller: Caller, place: Place) -> Campaign | None:
    old = require_rights(caller, await in_server(connection, caller.guild_id))
    if (old.id if old else None) != place.replaces:
        raise Refusal("This channel's campaign has changed since that preview. Run /campaign import again.")
    return old


async def _unveil(
    connection: AsyncConnection,
    store: Store,
    caller: Caller,
    archive: Archive,
    place: Place,
    campaign_id: str,
) -> Campaign:
    if place.replaces:
        # On PostgreSQL this waits for a move that is being made, and for another import in the same place.
        old_row = select(tables.campaigns.c.id).where(tables.campaigns.c.id == place.replaces)
        await connection.execute(old_row.with_for_update())
    if old := await _replaced(connection, caller, place):
        await connection.execute(unseen.dooming(old.id))
    # Take the later of the file's and the old campaign's last week, so that neither is granted again.
    weeks = [archive.schedule.last_due_at, old.last_due_at if old else None]
    settings = archive.schedule.model_dump()
    settings["last_due_at"] = max((min(week, store.clock()) for week in weeks if week), default=None)
    if old and old.gm_role_id == place.gm_role_id:
        settings |= {"dm_gms": old.dm_gms, "channel_gms": old.channel_gms}
    if old and old.log_channel_id != place.gm_channel_id:
        settings["log_channel_id"] = old.log_channel_id
    entitled = replace(caller, manages_server=True)  # their GM role's campaign may just have gone
    # The GMs may have changed since the preview.
    founding = replace(place.founding, named_gms=old.named_gms) if old else place.founding
    campaign = await campaigns.unveil(connection, store, entitled, founding, id=campaign_id, **settings)
    for gm in {*campaign.dm_gms, *campaign.channel_gms} - {seat.user_id for seat in archive.seats}:
        await connection.execute(insert(tables.preferences), {"campaign_id": campaign_id, "user_id": gm})
    return campaign


def _request_row(request: Request, campaign_id: str) -> dict[str, object]:
    buttons = (b.but(target=b.target.replace("::", f":{campaign_id}:", 1)) for b in request.card.buttons)
    card = request.card.but(buttons=tuple(buttons))
    return request.model_dump() | {"move": request.move.stored(), "card": card.stored()}
