"""The files that a user has handed to `/campaign import` in a server, kept until the import is answered."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, delete, func, insert, select, tuple_, update
from sqlalchemy.exc import IntegrityError

from models.tables import export_parts
from rules.values import Refusal
from services.core.cards import MEGABYTE
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports.campaigns.parts import Handed, Label, Spool

HOURS = 6  # that a file waits
MOST_WAITING = 500 * MEGABYTE  # of one user
GONE = "That upload has expired, and nothing was changed. Run /campaign import again."

_part = export_parts.c


@dataclass(frozen=True)
class Waiting:
    label: Label  # of any one of them
    numbers: set[int]
    placing: dict[str, object]  # the options that came with them


async def of_caller(store: Store, caller: Caller) -> dict[str, Waiting]:
    """By the export's id."""
    query = select(_part.label, _part.placing).where(_theirs(caller), ~_expired(store))
    found: dict[str, Waiting] = {}
    async with store.database.read() as connection:
        for stored, placing in await connection.execute(query.order_by(_part.expires_at, _part.number)):
            label = Label.model_validate(stored)
            waiting = found.setdefault(label.export, Waiting(label, set(), {}))
            waiting.numbers.add(label.part)
            waiting.placing.update(placing)
    return found


async def keep(
    store: Store, caller: Caller, files: Sequence[tuple[Handed, bytes]], placing: Mapping[str, object]
) -> None:
    await forget(store, _theirs(caller), _expired(store))
    sizes = await store.database.values(
        select(func.length(_part.content)).where(_part.user_id == caller.user_id)
    )
    if sum(sizes) + sum(len(content) for _, content in files) > MOST_WAITING:
        raise Refusal(
            f"That would be over {MOST_WAITING // MEGABYTE} MB of your uploads waiting, so nothing was "
            "changed. Whoever hosts the bot can import a larger export."
        )
    for handed, content in files:
        row = dict(  # noqa: C408
            user_id=caller.user_id,
            guild_id=caller.guild_id,
            export=handed.label.export,
            number=handed.label.part,
            expires_at=store.clock() + timedelta(hours=HOURS),
            label=handed.label.stored(),
            placing=placing,
            people=handed.people,
            content=content,
        )
        try:
            async with store.database.write() as connection:
                await connection.execute(insert(export_parts), row)
        except IntegrityError:
            raise Refusal(f"Part {handed.label.part} has just come in by another command.") from None


@asynccontextmanager
async def spooled(
    store: Store, caller: Caller, label: Label, at_hand: Mapping[int, bytes]
) -> AsyncIterator[Spool]:
    """All of an export's files in order: those at hand, and the rest from those that wait."""
    with closing(Spool()) as spool:
        for number in range(1, label.parts + 1):
            if number in at_hand:
                await heavy(spool.put, number, at_hand[number])
                continue
            query = select(_part.content).where(_of_export(caller, label.export), _part.number == number)
            if not (found := await store.database.values(query)):
                raise Refusal(GONE)
            await heavy(spool.put, number, found[0])
            del found  # before the next is read
        yield spool


def _of_export(caller: Caller, export: str) -> ColumnElement[bool]:
    return _theirs(caller) & (_part.export == export)


async def throw_away(store: Store, caller: Caller, export: str) -> None:
    """One part expires first, so that what a crash leaves isn't taken for an upload half done."""
    theirs = _of_export(caller, export)
    if numbers := await store.database.values(select(_part.number).where(theirs)):
        last = update(export_parts).where(theirs, _part.number == max(numbers))
        await store.database.execute(last.values(expires_at=store.clock() - timedelta(hours=HOURS)))
        await forget(store, theirs)


async def forget(store: Store, *which: ColumnElement[bool]) -> None:
    """Each file is megabytes, so each goes in a transaction of its own. An expired one goes last."""
    key = list(export_parts.primary_key)
    async with store.database.read() as connection:
        rows = (await connection.execute(select(*key).where(*which).order_by(_part.expires_at.desc()))).all()
    for row in rows:
        same = and_(*(column == value for column, value in zip(key, row, strict=True)))
        await store.database.execute(delete(export_parts).where(same))


async def erase(store: Store, user_id: int) -> None:
    """Deletes what the user handed in, and every export that names them in any of its parts."""
    naming = select(_part.export).where(_part.people.contains(str(user_id)))
    await forget(store, (_part.user_id == user_id) | _part.export.in_(naming))


async def sweep(store: Store) -> None:
    await forget(store, _expired(store))


def _expired(store: Store) -> ColumnElement[bool]:
    """An upload's parts all expire with the first of them."""
    old = export_parts.alias().c
    uploads = select(old.user_id, old.guild_id, old.export).where(old.expires_at < store.clock())
    return tuple_(_part.user_id, _part.guild_id, _part.export).in_(uploads)


def _theirs(caller: Caller) -> ColumnElement[bool]:
    return (_part.user_id == caller.user_id) & (_part.guild_id == caller.guild_id)
