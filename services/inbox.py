"""`/gm inbox`: all that waits on the GM, answerable in place, and the recent whispers."""

from collections.abc import Awaitable, Sequence
from typing import Any

from sqlalchemy import Row, select

from models import tables
from rules.plans import Answers
from rules.text import count, cut, plain, strong
from rules.values import Refusal
from services import filing, requests, weeks
from services.cards import Button, Card, FormView, mention, section, timestamp
from services.store import Store
from services.visit import Caller, Visit

REQUESTS_ON_A_PAGE = 5
WHISPERS_SHOWN = 5
ANSWERS_SHOWN = 3


async def inbox(store: Store, caller: Caller, page: str = "0") -> Card:
    async with store.read(caller, gm=True) as visit:
        campaign, asked = visit.campaign, filing.for_the_gm(await filing.pending(visit))
        last = max(len(asked) - 1, 0) // REQUESTS_ON_A_PAGE
        number = min(int(page), last)
        lines = list(section("⚠️ On hold", filter(None, [campaign.gm_trouble, campaign.table_trouble])))
        week = weeks.waiting_week(visit)
        lines += ["The week waits for you to press Advance."] if week else []
        lines += [f"Page {number + 1} of {last + 1}"] if last else []
        buttons: list[Button] = []
        first = number * REQUESTS_ON_A_PAGE
        for place, row in enumerate(asked[first : first + REQUESTS_ON_A_PAGE], first + 1):
            card = Card.model_validate(row.card)
            note = " · routine" if row.routine else ""
            lines += ["", f"{strong(f'{place})')} {card.title}{note} · {timestamp(row.at)}", *card.lines]
            buttons += [_in_place(visit, button, place, number) for button in card.buttons]
        routine = [row for row in asked if row.routine]
        if len(routine) > 1:
            label = f"Approve all {len(routine)} routine"
            buttons.append(visit.button(label, "approve-all", routine[-1].id, style="success"))
        buttons += [visit.button("Earlier requests", "inbox", number - 1)] if number else []
        buttons += [visit.button("Later requests", "inbox", number + 1)] if number < last else []
        whispers = [] if number else await _whispers(visit)
        lines += section("Lately settled", [] if number else await _settled(visit))
        lines += section("🔒 Recent whispers", whispers)
        buttons += [visit.button("All whispers", "gm-journal", "", "whispers", 0)] if whispers else []
        title = f"{count(len(asked), 'request')} waiting" if asked else "No request waits on you."
        return visit.card(title, *lines, buttons=(*buttons, *week)).but(tone="secret")


async def approve(store: Store, caller: Caller, request_id: str, page: str) -> Card:
    return await _then_the_rest(store, caller, page, requests.approve(store, caller, request_id))


async def open_amend(store: Store, caller: Caller, request_id: str, page: str) -> FormView:
    return await requests.open_amend(store, caller, request_id)


async def amend(store: Store, caller: Caller, request_id: str, page: str, *, answers: Answers) -> Card:
    return await _then_the_rest(
        store, caller, page, requests.amend(store, caller, request_id, answers=answers)
    )


async def open_reject(store: Store, caller: Caller, request_id: str, page: str) -> FormView:
    return await requests.open_reject(store, caller, request_id)


async def reject(store: Store, caller: Caller, request_id: str, page: str, *, answers: Answers) -> Card:
    return await _then_the_rest(
        store, caller, page, requests.reject(store, caller, request_id, answers=answers)
    )


async def approve_all(store: Store, caller: Caller, newest_id: str) -> Card:
    """Takes none that came after the inbox was drawn. One refusal stops no other."""
    async with store.read(caller, gm=True) as visit:
        asked = tables.requests.c
        newest = select(asked.seq).where(asked.campaign_id == visit.campaign.id, asked.id == newest_id)
        drawn = await visit.connection.scalar(newest) or 0
        rows = [
            row for row in filing.for_the_gm(await filing.pending(visit)) if row.routine and row.seq <= drawn
        ]
    approved, passed_over = [], []
    for row in rows:
        try:
            made = (await requests.approve(store, caller, row.id)).settles == "Approved"
            approved.append(
                f"✓ {_title(row)}" + ("" if made else ". The terms have changed, so the player decides.")
            )
        except Refusal as why:
            passed_over.append(f"✗ {_title(row)}. {why}")
    outcome = Card(
        title=f"Approved {count(len(approved), 'routine request')}.", lines=(*approved, *passed_over)
    )
    return _above(outcome, await inbox(store, caller))


async def _then_the_rest(store: Store, caller: Caller, page: str, answer: Awaitable[Card]) -> Card:
    return _above(await answer, await inbox(store, caller, page))


def _above(outcome: Card, rest: Card) -> Card:
    return rest.but(title=outcome.title, lines=(*outcome.lines, "", strong(plain(rest.title)), *rest.lines))


def _in_place(visit: Visit, button: Button, place: int, page: int) -> Button:
    """The request's own button, answered with the rest of the inbox."""
    _, action, _, request_id = button.target.split(":")
    return visit.button(f"{place}) {button.label}", f"inbox-{action}", request_id, page, style=button.style)


def _title(row: Row[Any]) -> str:
    return Card.model_validate(row.card).title


async def _settled(visit: Visit) -> list[str]:
    """So that one GM sees what another has done."""
    asked = tables.requests.c
    query = select(tables.requests).where(
        asked.campaign_id == visit.campaign.id,
        asked.status.in_(("offered", "approved", "rejected")),
        asked.teacher_id.is_(None),
        asked.answered_by.is_not(None),
    )
    rows: Sequence[Row[Any]] = (
        await visit.connection.execute(query.order_by(asked.seq.desc()).limit(ANSWERS_SHOWN))
    ).all()
    return [f"{_title(row)}: {filing.outcome(row)} by {mention(row.answered_by)}" for row in rows]


async def _whispers(visit: Visit) -> list[str]:
    entries = tables.journal.c
    query = select(entries.at, entries.secret).where(
        entries.campaign_id == visit.campaign.id, entries.secret.is_not(None)
    )
    rows = await visit.connection.execute(query.order_by(entries.seq.desc()).limit(WHISPERS_SHOWN))
    return [f"{timestamp(row.at)} {cut(plain(' · '.join(row.secret)), 300)}" for row in rows]
