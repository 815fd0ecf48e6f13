"""Erasing a user from a campaign, a slice of its journal at a time.

A note in `bot_state` says how far it has come, so the sweep finishes whatever a crash left. The characters
go with the last slice, so that nothing can be written about them behind it.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Column, ColumnElement, Table, Text, cast, delete, insert, or_, select, update

from models import worlds
from models.tables import bot_state, journal, outbox, preferences, requests
from rules.words.text import listing
from rules.world.wizards import Wizard
from services.core import request_cards
from services.core.cards import Card, mention
from services.core.store import NoCampaign, Store
from services.core.transactions import CampaignWriter
from services.heavy_work.workers import heavy
from services.journal import record
from services.journal.record import player_key

FORGOTTEN = "A forgotten wizard"
NOBODY = 0
SOMEONE = "someone"
ROWS_AT_ONCE = 500
ROWS_OF_A_MOVE = 1000  # more than any has
SLICES_IN_A_SWEEP = 200  # the next weeks that fall due wait for it

_NOTE = "erasing"
_VERB = "privacy.erase"


async def erase(store: Store, user_id: int, campaign_ids: Iterable[str]) -> None:
    keys = [f"{_NOTE} {user_id} {campaign_id}" for campaign_id in campaign_ids]
    async with store.database.write() as connection:
        for key in keys:
            await connection.execute(delete(bot_state).where(bot_state.c.key == key))
            await connection.execute(insert(bot_state).values(key=key, value="0"))
    for key in keys:
        while await _take_slice(store, key):
            pass


async def sweep(store: Store) -> None:
    left = SLICES_IN_A_SWEEP
    notes = select(bot_state.c.key).where(bot_state.c.key.startswith(f"{_NOTE} "))
    for key in await store.database.values(notes):
        while left and await _take_slice(store, key):
            left -= 1


async def _take_slice(store: Store, key: str) -> bool:
    """Says whether more is left."""
    (_, user, campaign_id), note = key.split(" ", 2), bot_state.c.key == key
    try:
        async with store.change(campaign_id) as writer:
            after = await writer.connection.scalar(select(bot_state.c.value).where(note))
            if after is None:
                return False
            if until := await _end_of_slice(writer, int(after)):
                await _erase_early_rows(writer, int(user), journal.c.seq.between(int(after) + 1, until))
                await writer.connection.execute(update(bot_state).where(note).values(value=str(until)))
            else:
                await _erase_the_rest(writer, int(user), journal.c.seq > int(after))
                await writer.connection.execute(delete(bot_state).where(note))
            return until is not None
    except NoCampaign:
        await store.database.execute(delete(bot_state).where(note))
        return False


async def _end_of_slice(writer: CampaignWriter, after: int) -> int | None:
    """It keeps a move's rows together. None if this is the last slice."""
    entry = journal.c
    query = writer.select(entry.seq, entry.move_id).where(entry.seq > after).order_by(entry.seq)
    rows = await writer.rows(query.limit(ROWS_AT_ONCE + ROWS_OF_A_MOVE))
    moves = {move_id for _, move_id in rows[:ROWS_AT_ONCE]}
    end = max((seq for seq, move_id in rows if move_id in moves), default=None)
    return end if rows and end != rows[-1].seq else None


def _own(writer: CampaignWriter, user_id: int) -> list[Wizard]:
    return [wizard for wizard in writer.world.wizards.values() if wizard.player_id == user_id]


async def _erase_early_rows(writer: CampaignWriter, user_id: int, within: ColumnElement[bool]) -> None:
    """Their sums are carried forward, so that the books balance meanwhile."""
    entry, wizard_ids = journal.c, [wizard.id for wizard in _own(writer, user_id)]
    money, hours = Counter[str](), Counter[str]()
    query = writer.select(entry.wizard_id, entry.money, entry.hours)
    for row in await writer.rows(query.where(within, entry.wizard_id.in_(wizard_ids))):
        money[row.wizard_id] += row.money
        hours[row.wizard_id] += row.hours
    await _erase_entries(writer, user_id, wizard_ids, within)
    for key in money:
        record.add_entry(writer, _VERB, "Erased", wizard_id=key, money=money[key], hours=hours[key])


async def _erase_the_rest(writer: CampaignWriter, user_id: int, within: ColumnElement[bool]) -> None:
    own, was_named = _own(writer, user_id), user_id in writer.campaign.named_gms
    writer.campaign = writer.campaign.without_user(user_id)
    if was_named and writer.why_no_gm:
        writer.send("table", Card(title=writer.why_no_gm, tone="refusal"))
    for wizard in own:
        # Books and other wizards' work refer to this id, so a blank retired wizard keeps it.
        writer.world = writer.world.put(Wizard(id=wizard.id, player_id=NOBODY, name=FORGOTTEN, retired=True))
        record.add_entry(
            writer, _VERB, "Erased", wizard_id=wizard.id, money=-wizard.money, hours=-wizard.hours
        )
    everything = [thing for things in worlds.things(writer.world).values() for thing in things.values()]
    for thing in await heavy(lambda: [one for one in everything if f"{user_id}>" in one.model_dump_json()]):
        writer.world = writer.world.put(thing.model_validate(_anonymous(thing.stored(), user_id)))
    await writer.flush()
    await _erase_entries(writer, user_id, [wizard.id for wizard in own], within)
    await _erase_other_rows(writer, user_id, [wizard.id for wizard in own])
    if own:
        record.add_entry(writer, _VERB, "A player erased their data")
        gone = f"Gone from the campaign: {listing(own)}. /item list has whatever they held."
        writer.send("gm", Card(title="A player has erased their data.", lines=(gone,), tone="secret"))


async def _erase_entries(
    writer: CampaignWriter, user_id: int, wizard_ids: list[str], within: ColumnElement[bool]
) -> None:
    their_rows = within & journal.c.wizard_id.in_([*wizard_ids, player_key(user_id)])
    their_moves = writer.select(journal.c.move_id).where(their_rows)
    await _keep_advances_whole(writer, wizard_ids, within)
    outside_advances = (within, journal.c.move_id.in_(their_moves), journal.c.advance_id.is_(None))
    for statement in (
        writer.delete(outbox, outbox.c.route == "log", outbox.c.move_id.in_(their_moves)),
        # A gift or a lesson can't be undone once one side of it is erased.
        writer.update(journal, *outside_advances).values(undoable=False, changes=None),
        writer.delete(journal, their_rows),
        writer.update(journal, within, journal.c.actor_id == user_id).values(actor_id=None),
    ):
        await writer.connection.execute(statement)
    names = "title", "told", "secret", "changes", "held", "milestones", "milestones_told"
    await _scrub(writer, user_id, journal, names, within)


async def _erase_other_rows(writer: CampaignWriter, user_id: int, wizard_ids: list[str]) -> None:
    their_requests = (requests.c.player_id == user_id) | requests.c.teacher_id.in_(wizard_ids)
    their_letters = or_(
        outbox.c.user_id == user_id,
        outbox.c.move_id.in_(writer.select(requests.c.id).where(their_requests)),
        ~outbox.c.bulk & mentions(outbox.c.card, user_id),
    )
    await request_cards.withdraw(writer, their_requests, requests.c.status == "open")
    for statement in (
        writer.delete(outbox, their_letters),
        writer.delete(requests, their_requests),
        writer.update(requests, requests.c.answered_by == user_id).values(answered_by=None),
        writer.delete(preferences, (preferences.c.user_id == user_id)),
    ):
        await writer.connection.execute(statement)
    await _scrub(writer, user_id, requests, ("title", "move", "card"))
    await _scrub(writer, user_id, outbox, ("card",))


async def _scrub(
    writer: CampaignWriter, user_id: int, table: Table, names: tuple[str, ...], *within: ColumnElement[bool]
) -> None:
    columns = [table.c[name] for name in names]
    naming = or_(*(mentions(column, user_id) for column in columns))
    for seq, *values in await writer.rows(writer.select(table.c.seq, *columns).where(*within, naming)):
        scrubbed = dict(zip(names, _anonymous(values, user_id), strict=True))
        await writer.connection.execute(update(table).where(table.c.seq == seq).values(scrubbed))


async def _keep_advances_whole(
    writer: CampaignWriter, wizard_ids: list[str], within: ColumnElement[bool]
) -> None:
    """Undoing an advance takes back the hours that it gave, so it must also return those that it spent.

    So a shared move keeps the others' part of its undo record, on the first of their rows.
    """
    entry = journal.c
    standing = within & entry.advance_id.is_not(None) & entry.undoable.is_(True)
    moves = writer.select(entry.move_id).where(standing)
    theirs = moves.where(entry.wizard_id.in_(wizard_ids))
    shared = moves.where(entry.move_id.in_(theirs), entry.wizard_id.not_in(wizard_ids))
    query = writer.select(entry.seq, entry.move_id, entry.wizard_id, entry.changes).where(standing)
    records = {}
    for row in await writer.rows(query.where(entry.move_id.in_(shared)).order_by(entry.seq)):
        if row.changes is not None:
            rest = [one for one in row.changes.get("changes", ()) if one["id"] not in wizard_ids]
            records[row.move_id] = row.changes | {"changes": rest, "aloud": ""}
        if row.wizard_id not in wizard_ids and (kept := records.pop(row.move_id, None)):
            await writer.connection.execute(update(journal).where(entry.seq == row.seq).values(changes=kept))


def mentions(column: Column[Any] | ColumnElement[Any], user_id: int) -> ColumnElement[bool]:
    return cast(column, Text).contains(str(user_id))


def _anonymous(value: Any, user_id: int) -> Any:
    """The same JSON without the user's pings and mentions."""
    if isinstance(value, dict):
        return {key: _anonymous(inner, user_id) for key, inner in value.items()}
    if isinstance(value, list):
        return [_anonymous(inner, user_id) for inner in value if inner != user_id]
    if isinstance(value, str):
        for form in (mention(user_id), f"<@{user_id}>", f"<@!{user_id}>"):
            value = value.replace(form, SOMEONE)
    return NOBODY if value == user_id else value
