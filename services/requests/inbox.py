"""`/gm inbox`: the requests that wait for the GM, with buttons to answer them, and recent whispers."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Row

from models import tables
from rules.plans import Answers
from rules.values import Refusal
from rules.words.text import count, cut, plain, section, strong
from rules.world.wizards import Wizard
from rules.world.world import World
from services.advances import weeks
from services.characters import filters
from services.characters.filters import Filter
from services.core.cards import Card, FormView, mention, timestamp
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.moves import open_requests
from services.requests import answering
from services.whispers import overhearing

REQUESTS_ON_A_PAGE = 5
WHISPERS_SHOWN = 5
ANSWERS_SHOWN = 3


async def inbox(store: Store, caller: Caller, page: str = "0", only: Filter | None = None) -> Card:
    """On a button, `page` has the filter after its number."""
    page, _, narrowed = page.partition("~")
    async with store.read(caller, gm=True) as reader:
        only = only or _as_far_as_it_holds(reader.world, Filter.from_button(narrowed))
        campaign, asked, narrowed = reader.campaign, await _asked(reader, only), only.for_button(reader.world)

        def at(number: int) -> str:
            return f"{number}~{narrowed}" if only else str(number)

        last = max(len(asked) - 1, 0) // REQUESTS_ON_A_PAGE
        number = min(int(page), last)
        lines = list(section("⚠️ On hold", campaign.troubles))
        lines += overhearing.why(campaign) if campaign.gm_trouble else []
        week = weeks.waiting_week(reader)
        lines += ["The week waits for you to press Advance."] if week else []
        lines += only.lines(reader.world)
        lines += [f"Page {number + 1} of {last + 1}"] if last else []
        buttons = list(overhearing.trust_buttons(reader)) if campaign.gm_trouble else []
        first = number * REQUESTS_ON_A_PAGE
        for place, row in enumerate(asked[first : first + REQUESTS_ON_A_PAGE], first + 1):
            card = Card.model_validate(row.card)
            note = "routine, " if row.routine else ""
            lines += [
                "",
                f"{strong(f'{place})')} {card.title} ({note}asked {timestamp(row.at)})",
                *card.lines,
            ]
            for button in card.buttons:  # the inbox's copies show the inbox again after answering
                _, action, _, _, *key = button.target.split(":")
                label, action = f"{place}) {button.label}", f"inbox-{action}"
                buttons.append(reader.button(label, action, row.id, at(number), *key, style=button.style))
        routine = [row for row in asked if row.routine]
        if len(routine) > 1:
            label = f"Approve all {len(routine)} routine"
            arguments = filter(None, [routine[-1].id, narrowed])
            buttons.append(reader.button(label, "approve-all", *arguments, style="success"))
        buttons += [reader.button("Earlier requests", "inbox", at(number - 1))] if number else []
        buttons += [reader.button("Later requests", "inbox", at(number + 1))] if number < last else []
        whispers = [] if number or only else await _whispers(reader)
        lines += section("Latest answers", [] if number or only else await _settled(reader))
        lines += section("🔒 Recent whispers", whispers)
        buttons += [reader.button("All whispers", "gm-journal", "", "whispers", 0)] if whispers else []
        none = "No request fits." if only else "No request waits on you."
        title = f"{count(len(asked), 'request')} waiting" if asked else none
        return reader.card(title, *lines, buttons=(*buttons, *week)).but(tone="secret")


async def approve(
    store: Store, caller: Caller, request_id: str, page: str, *, answers: Answers | None = None
) -> Card:
    outcome = await answering.approve(store, caller, request_id, answers=answers)
    return _above(outcome, await inbox(store, caller, page))


async def pick(
    store: Store, caller: Caller, request_id: str, page: str, key: str, *, answers: Answers | None = None
) -> Card:
    outcome = await answering.pick(store, caller, request_id, key, answers=answers)
    return _above(outcome, await inbox(store, caller, page))


async def open_pick(store: Store, caller: Caller, request_id: str, _page: str, key: str) -> FormView:
    return await answering.open_pick(store, caller, request_id, key)


async def reject(store: Store, caller: Caller, request_id: str, page: str, *, answers: Answers) -> Card:
    outcome = await answering.reject(store, caller, request_id, answers=answers)
    return _above(outcome, await inbox(store, caller, page))


async def approve_all(store: Store, caller: Caller, newest_id: str, narrowed: str = "") -> Card:
    """Approves the routine requests that existed when the inbox was shown, skipping any that are refused."""
    async with store.read(caller, gm=True) as reader:
        asked = tables.requests.c
        newest = reader.select(asked.seq).where(asked.id == newest_id)
        drawn = await reader.connection.scalar(newest) or 0
        waiting = await _asked(reader, Filter.from_button(narrowed))
        rows = [row for row in waiting if row.routine and row.seq <= drawn]
    approved, passed_over = [], []
    for row in rows:
        try:
            if await answering.approve_if_routine(store, caller, row.id):
                approved.append(f"✓ {_title(row)}")
            else:
                passed_over.append(f"✗ {_title(row)}. The terms have changed, so the player decides.")
        except Refusal as why:
            passed_over.append(f"✗ {_title(row)}. {why}")
    title = f"Approved {count(len(approved), 'routine request')}."
    outcome = Card(title=title, lines=(*approved, *passed_over))
    return _above(outcome, await inbox(store, caller, f"0~{narrowed}"))


def _as_far_as_it_holds(world: World, only: Filter) -> Filter:
    """An answer can take the last member out of the party that the inbox was narrowed to."""
    try:
        only.party_name(world)
    except Refusal:
        return replace(only, party="")
    return only


async def _asked(reader: CampaignReader, only: Filter) -> list[Row[Any]]:
    world, pending = reader.world, await open_requests.pending(reader)
    asked = open_requests.for_the_gm(pending)
    if not only:
        return asked
    askers = {row.wizard_id: world.wizards.get(row.wizard_id) or _newcomer(row) for row in asked}
    fitting = only.among(world, list(askers.values()))
    if only.state:
        fitting = [wizard for wizard, _ in await filters.standings(world, fitting, pending, only.state)]
    ids = {wizard.id for wizard in fitting}
    return [row for row in asked if row.wizard_id in ids]


def _newcomer(row: Row[Any]) -> Wizard:
    """Stands for a character whose creation is the request."""
    party = row.move.get("sheet", {}).get("party", "")
    return Wizard(id=row.wizard_id, player_id=row.player_id, name="", party=party, caster=False)


def _above(outcome: Card, rest: Card) -> Card:
    lines = (*outcome.lines, "", strong(plain(rest.title)), *rest.lines)
    return rest.but(title=outcome.title, lines=lines, buttons=(*rest.buttons, *outcome.buttons))


def _title(row: Row[Any]) -> str:
    return Card.model_validate(row.card).title


async def _settled(reader: CampaignReader) -> list[str]:
    """Lists the latest answered requests, so that one GM sees what another has done."""
    asked = tables.requests.c
    query = reader.select(tables.requests).where(
        asked.status.in_(("offered", "approved", "rejected")),
        asked.teacher_id.is_(None),
        asked.answered_by.is_not(None),
    )
    rows = await reader.rows(query.order_by(asked.at.desc(), asked.seq.desc()).limit(ANSWERS_SHOWN))
    entries = tables.journal.c
    moves = [row.made_as for row in rows if row.made_as]
    standing = reader.select(entries.move_id).where(entries.move_id.in_(moves), entries.undoable)
    made = set(await reader.connection.scalars(standing))
    return [_how_it_ended(row, undone=bool(row.made_as) and row.made_as not in made) for row in rows]


def _how_it_ended(row: Row[Any], *, undone: bool) -> str:
    """The outcome comes first, since a request's title reads as if it still waited."""
    outcome = f"{open_requests.outcome(row).capitalize()} by {mention(row.answered_by)} {timestamp(row.at)}"
    waits = ", and waits for the player" if row.status == "offered" else ""
    return f"{outcome}{', and since undone' if undone else waits}: {_title(row)}"


async def _whispers(reader: CampaignReader) -> list[str]:
    entries = tables.journal.c
    query = reader.select(entries.at, entries.secret).where(entries.secret.is_not(None))
    rows = await reader.connection.execute(query.order_by(entries.seq.desc()).limit(WHISPERS_SHOWN))
    return [f"{timestamp(row.at)} {cut(plain(' · '.join(row.secret)), 300)}" for row in rows]
