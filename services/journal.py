"""The journals: every coin, hour and die, newest first."""

from typing import Any

from sqlalchemy import Row, select

from models.tables import journal
from rules.text import signed, strong
from services.cards import Card, timestamp
from services.store import Store
from services.visit import Caller, Visit

ENTRIES_ON_A_PAGE = 8


async def of_wizard(store: Store, caller: Caller, wizard: str | None, page: str = "0") -> Card:
    """Only rows that told the player something are read, so no page or count depends on a secret."""
    async with store.read(caller) as visit:
        whose, number = await visit.wizard(wizard), int(page)
        query = (
            select(journal.c.at, journal.c.day, journal.c.money, journal.c.hours, journal.c.told)
            .where(
                journal.c.campaign_id == visit.campaign.id,
                journal.c.wizard_id == whose.id,
                journal.c.told.is_not(None),
            )
            .order_by(journal.c.seq.desc())
        )
        rows = (
            await visit.connection.execute(
                query.offset(number * ENTRIES_ON_A_PAGE).limit(ENTRIES_ON_A_PAGE + 1)
            )
        ).all()
        lines = [line for row in rows[:ENTRIES_ON_A_PAGE] for line in ("", _heading(visit, row), *row.told)]
        newer = [visit.button("Newer", "journal", whose.id, number - 1)] if number else []
        older = [visit.button("Older", "journal", whose.id, number + 1)] if rows[ENTRIES_ON_A_PAGE:] else []
        balance = f"Now: {whose.hours:,} h and {visit.world.coins(whose.money)}"
        return visit.card(f"{whose.name}'s journal", balance, *lines, buttons=(*newer, *older))


def _heading(visit: Visit, row: Row[*tuple[Any, ...]]) -> str:
    money = ["+" * (row.money > 0) + visit.world.coins(row.money)] if row.money else []
    hours = [f"{signed(row.hours)} h"] if row.hours else []
    return " · ".join([strong(f"Day {row.day}"), timestamp(row.at, "d"), *money, *hours])
