"""Health checks on the database, for the host. They name campaigns by id and show no game text."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.campaign import NO_SERVER, Campaign
from models.tables import IN_TROUBLE, campaigns, journal, outbox, wizards
from models.worlds import from_row

LATE = timedelta(minutes=10)

_PRESENT = campaigns.c.removed_at.is_(None)


@dataclass(frozen=True)
class Stuck:
    campaign_id: str
    guild_id: int
    route: str
    set_aside: bool
    error: str | None  # none if it was never tried
    letters: int


async def campaign_count(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).where(_PRESENT)) or 0


async def unbalanced(connection: AsyncConnection) -> list[str]:
    """Campaigns in which a wizard's money or hours are not the sum of their journal."""
    own = (journal.c.campaign_id == wizards.c.campaign_id, journal.c.wizard_id == wizards.c.id)
    money, hours = (
        select(func.coalesce(func.sum(journal.c[name]), 0)).where(*own).scalar_subquery()
        for name in ("money", "hours")
    )
    off = select(wizards.c.campaign_id).where((wizards.c.money != money) | (wizards.c.hours != hours))
    whole = off.join_from(wizards, campaigns).where(campaigns.c.guild_id != NO_SERVER)
    return list(await connection.scalars(whole.distinct()))


async def stuck(connection: AsyncConnection, now: datetime) -> list[Stuck]:
    letter = outbox.c
    kind = (letter.campaign_id, campaigns.c.guild_id, letter.route, letter.due_at.is_(None))
    query = (
        select(*kind, func.max(letter.error), func.count())
        .join_from(outbox, campaigns)
        .where(_PRESENT, letter.error.is_not(None) | (letter.due_at < now - LATE))
        .group_by(*kind)
    )
    return [Stuck(*row) for row in await connection.execute(query)]


async def late_weeks(connection: AsyncConnection, now: datetime) -> int:
    late = select(func.count()).where(_PRESENT, campaigns.c.next_due_at < now - LATE)
    return await connection.scalar(late) or 0


async def to_visit(connection: AsyncConnection, guild_id: int | None, most: int) -> list[Campaign]:
    """Picks the campaigns whose channels to check, starting with those whose messages are on hold."""
    query = select(campaigns).where(_PRESENT, *([campaigns.c.guild_id == guild_id] if guild_id else []))
    rows = await connection.execute(query.order_by(~IN_TROUBLE, campaigns.c.guild_id).limit(most))
    return [from_row(Campaign, row) for row in rows]
