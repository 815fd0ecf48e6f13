"""What waits behind a button for a short while: quotes, previews, pages and drafts."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update

from models.tables import slips
from rules.values import Refusal
from services.cards import Button, Card
from services.store import Store
from services.visit import NOT_YOURS, Caller, Visit, Work, new_token

LIFETIME = timedelta(minutes=30)
KEPT_AFTER = timedelta(days=1)  # so that a late press is told what became of it

_GONE = "That has expired, and nothing was changed. Run the command again, or start from /wizard sheet."
_BY_TOKEN = select(slips).where(slips.c.token == bindparam("key"))
_USE = (
    update(slips).where(slips.c.token == bindparam("key"), ~slips.c.used).values(used=True).returning(slips)
)


def write(work: Work, kind: str, payload: Mapping[str, object]) -> str:
    token = new_token()
    work.add(
        slips,
        token=token,
        user_id=work.user_id,
        kind=kind,
        for_gm=work.is_gm,
        payload=payload,
        used=False,
        expires_at=work.now + LIFETIME,
    )
    return token


def confirm_buttons(
    work: Work, action: str, payload: Mapping[str, object], label: str = "Confirm"
) -> tuple[Button, ...]:
    """For a preview. The button's service gets the token, and takes the payload back with `use`."""
    token = write(work, action, payload)
    return work.button(label, action, token, style="danger"), work.button("Cancel", "cancel", token)


async def use(work: Work, token: str, kind: str | None) -> Any:
    """The payload, once only. A refusal later in the transaction gives the slip back."""
    row = (await work.connection.execute(_USE, {"key": token})).first()
    return _payload(work, row, kind) if row else await peek(work, token, kind)


async def peek(visit: Visit, token: str, kind: str | None) -> Any:
    row = (await visit.connection.execute(_BY_TOKEN, {"key": token})).first()
    if row is None:
        raise Refusal(_GONE)
    if row.used and row.user_id == visit.user_id:
        raise Refusal("That has already been answered, so this press did nothing. See /wizard journal.")
    return _payload(visit, row, kind)


async def cancel(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller) as work:
        await use(work, token, None)
        return work.card("Cancelled. Nothing was changed.")


async def keep(
    store: Store, caller: Caller, payload: Mapping[str, object], campaign_id: str | None, *, for_gm: bool
) -> str:
    """Pages and drafts, which need no lock and may belong to no campaign."""
    token = new_token()
    row = {"token": token, "campaign_id": campaign_id, "user_id": caller.user_id, "payload": payload}
    async with store.database.write() as connection:
        expires_at = store.clock() + LIFETIME
        await connection.execute(
            insert(slips).values(kind="kept", for_gm=for_gm, used=False, expires_at=expires_at, **row)
        )
    return token


async def kept(store: Store, caller: Caller, token: str) -> Any:
    if caller.campaign_id:
        async with store.read(caller) as visit:
            return await peek(visit, token, "kept")
    async with store.database.read() as connection:
        row = (await connection.execute(_BY_TOKEN, {"key": token})).first()
    if row is None or row.campaign_id or row.user_id != caller.user_id or row.expires_at < store.clock():
        raise Refusal(_GONE)
    return row.payload


async def sweep(store: Store) -> None:
    async with store.database.write() as connection:
        await connection.execute(delete(slips).where(slips.c.expires_at < store.clock() - KEPT_AFTER))


def _payload(visit: Visit, row: Row[Any], kind: str | None) -> Any:
    if (row.user_id, row.campaign_id) != (visit.user_id, visit.campaign.id) or kind not in (None, row.kind):
        raise Refusal(NOT_YOURS)
    if row.for_gm:
        visit.require_gm()
    if row.expires_at < visit.now:
        raise Refusal(_GONE)
    return row.payload
