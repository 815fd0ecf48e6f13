"""Undoing an advance, one character or one crew at a time.

Everyone's date goes back. A character who has built on what the advance brought keeps that, whole.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, select, update

from models.tables import journal, outbox, requests
from rules import limits
from rules.play import calendar
from rules.values import Refusal
from rules.words.text import plain
from rules.world.wizards import Clock
from rules.world.world import World
from services.advances import redating, reports
from services.advances.ledger import Advance
from services.core import receipts, request_cards
from services.core.cards import Card
from services.core.transactions import CampaignReader, CampaignWriter, new_token
from services.journal import record, undo_records

WEEKS_AT_ONCE = 50  # of all the characters in one group together
_HOURS_ALONE = ("week.grant", "week.lapse")


@dataclass(frozen=True)
class History:
    """What the journal has on one character, or on a crew, since the advance began."""

    wizard_ids: tuple[str, ...]
    rows: Sequence[Row[Any]]  # of the advance's moves that still stand, for all whom they touched
    later: str  # the title of a move of their own that came after those
    rolled: int  # how many of the moves had dice


@dataclass(frozen=True)
class Rewound:
    world: World
    money: Counter[str]  # what goes back to each character
    hours: Counter[str]


async def with_crews(reader: CampaignReader, advance: Advance) -> Advance:
    """Those who shared work in it spent each other's time, week by week, so they are undone as one."""
    entry = journal.c
    standing = (*advance.entries(reader), entry.undoable.is_(True))
    shared = select(entry.move_id).where(*standing, entry.changes.is_(None))
    query = select(entry.move_id, entry.wizard_id).where(*standing, entry.move_id.in_(shared))
    first_in: dict[str, str] = {}
    crews: dict[str, frozenset[str]] = {}
    for move_id, key in await reader.connection.execute(query):
        first = first_in.setdefault(move_id, key)
        crew = crews.get(first, frozenset([first]))
        if key not in crew:
            crew |= crews.get(key, frozenset([key]))
            crews |= dict.fromkeys(crew, crew)
    found = (tuple(key for key in advance.terms.roster if key in crew) for crew in set(crews.values()))
    return advance.but(terms=advance.terms.but(crews=tuple(sorted(one for one in found if len(one) > 1))))


def groups(advance: Advance, first: int = 0) -> list[tuple[str, ...]]:
    """Cuts the characters into groups that are quick to undo. Those who went last come first."""
    roster = advance.terms.roster[::-1]
    size = max(1, WEEKS_AT_ONCE // len(calendar.spans(advance.terms.days)))
    return [roster[at : at + size] for at in range(first, len(roster), size)]


async def histories(reader: CampaignReader, advance: Advance, wizard_ids: Sequence[str]) -> list[History]:
    """A crew has its turn with its last member."""
    crew_of = {key: crew for crew in advance.terms.crews for key in crew}
    crews = [crew for key in wizard_ids if (crew := crew_of.get(key, (key,)))[-1] == key]
    wizard_ids = [key for crew in crews for key in crew]
    entry = journal.c
    columns = (entry.seq, entry.move_id, entry.wizard_id, entry.verb, entry.title, entry.money, entry.hours)
    dice = (entry.open_dice.is_not(None) | entry.secret_dice.is_not(None)).label("rolled")
    query = reader.select(*columns, entry.changes, entry.advance_id, dice).where(
        entry.seq > advance.after_seq, entry.undoable.is_(True) | entry.verb.in_(_HOURS_ALONE)
    )
    found = sorted(await reader.rows(query.where(entry.wizard_id.in_(wizard_ids))), key=lambda row: row.seq)
    moves = {row.move_id: row for row in found if row.advance_id == advance.id and row.changes is not None}
    # A move that touched others has their rows straight after its first.
    near = entry.seq.in_([row.seq + 1 for row in moves.values()])
    shared = set(await reader.connection.scalars(select(entry.move_id).where(near))) & moves.keys()
    # An erasure can have taken the row in between.
    shared |= {row.move_id for row in found if row.changes is None} & moves.keys()
    others = (entry.move_id.in_(shared), entry.changes.is_(None))
    touched = await reader.rows(query.where(*others)) if shared else []

    def history(crew: tuple[str, ...]) -> History:
        own = [row for row in found if row.wizard_id in crew]
        made = [row for row in own if row is moves.get(row.move_id)]
        rows = [*made, *(row for row in own if row.advance_id == advance.id and row.verb in _HOURS_ALONE)]
        rows += [row for row in touched if moves[row.move_id].wizard_id in crew]
        # What the GM gave or set since rests on nothing that the advance did.
        since = [row for row in own if made and row.seq > made[0].seq and row.advance_id != advance.id]
        later = [row.title for row in since if not row.verb.startswith(("gm.", "item.", *_HOURS_ALONE))]
        return History(crew, rows, later[-1] if later else "", sum(bool(row.rolled) for row in made))

    present = (tuple(key for key in crew if key in reader.world.wizards) for crew in crews)
    return [history(crew) for crew in present if crew]


def rewind(world: World, past: History) -> Rewound:
    """Returns the world without what the advance brought the character, or refuses with the reason."""
    if past.later:
        raise Refusal(f"a move has been made since: “{plain(past.later)}”")
    money: Counter[str] = Counter()
    hours: Counter[str] = Counter()
    for row in sorted(past.rows, key=lambda row: -row.seq):
        money[row.wizard_id] -= row.money
        hours[row.wizard_id] -= row.hours
        try:
            world = undo_records.reverse(world, undo_records.read(row.changes)) if row.changes else world
        except Refusal:
            raise Refusal(f"what came of “{plain(row.title)}” has been changed or used since") from None
    for key in money:
        wizard = world.wizards[key]
        if not 0 <= wizard.hours + hours[key] <= limits.HOURS:
            raise Refusal("the time has been spent")
        if not 0 <= wizard.money + money[key] <= limits.MONEY:
            raise Refusal("the money has been spent")
        world = world.put(wizard.but(money=wizard.money + money[key], hours=wizard.hours + hours[key]))
    return Rewound(world, money, hours)


async def take_back(writer: CampaignWriter, advance: Advance) -> Advance:
    """Undoes it for the next group of characters, and tells the table after the last."""
    group = next(iter(groups(advance, advance.done)), ())
    undone, before = [], writer.world
    for past in await histories(writer, advance, group):
        undone += [past] if _undo_for(writer, advance, past) else []
        await asyncio.sleep(0)  # the loop has its turn after every character
    await _strike_out(writer, advance, undone)
    await redating.move_back(writer, before, advance.terms.dated, advance.after_seq)
    advance = advance.but(done=advance.done + len(group))
    if advance.done < advance.whole:
        return advance
    before = writer.world
    writer.world = redating.with_nothing_done_in_the_future(_on_the_first_day(before, advance))
    await redating.move_back(writer, before, advance.terms.dated, advance.after_seq)
    await _tell_the_table(writer, advance)
    return advance.but(status="undone")


def _undo_for(writer: CampaignWriter, advance: Advance, past: History) -> bool:
    days = advance.terms.days
    try:
        rewound = rewind(writer.world, past)
    except Refusal:
        _turn_clocks_back(writer, past, days, unlived=0)
        return False
    writer.world = rewound.world
    _turn_clocks_back(writer, past, days, unlived=days)
    title, move_id = f"the advance of {calendar.length(days)}", new_token()
    for key in rewound.money:
        money, hours, told = rewound.money[key], rewound.hours[key], [f"The GM takes back {title}."]
        record.add_entry(
            writer,
            "gm.undo",
            f"Undone: {title}",
            wizard_id=key,
            move_id=move_id,
            money=money,
            hours=hours,
            told=told,
            unread=True,
        )
    return True


async def _strike_out(writer: CampaignWriter, advance: Advance, undone: list[History]) -> None:
    """The moves can't be undone again, their news is stale, and the questions that they raised fall away."""
    rows = [row for past in undone for row in past.rows]
    whose = [key for past in undone for key in past.wizard_ids]
    for row in rows if writer.campaign.log_channel_id else ():
        await receipts.strike_out(writer, row.move_id, undo_records.read(row.changes).receipt)
    news = update(journal).where(
        *advance.entries(writer), journal.c.verb.in_(("week.stop", reports.REPEATED))
    )
    await writer.connection.execute(news.where(journal.c.wizard_id.in_(whose)).values(unread=False))
    moves = update(journal).where(journal.c.seq.in_([row.seq for row in rows]))
    await writer.connection.execute(moves.values(unread=False, **record.STRUCK_OUT))
    raised = requests.c.raised_by.in_([row.move_id for row in rows])
    await request_cards.withdraw(writer, raised, requests.c.status == "open")


def _turn_clocks_back(writer: CampaignWriter, past: History, days: int, *, unlived: int) -> None:
    for wizard in [writer.world.wizards[key] for key in past.wizard_ids]:
        if clock := wizard.clock:
            earlier = Clock(day=max(0, clock.day - days), lived=max(0, clock.lived - unlived))
            writer.world = writer.world.put(wizard.but(clock=earlier))


def _on_the_first_day(world: World, advance: Advance) -> World:
    """Turns the calendar back, and with it the clocks of those who have joined since."""
    day, roster = advance.from_day, set(advance.terms.roster)
    ahead = [
        wizard.but(clock=clock.but(day=day))
        for wizard in world.wizards.values()
        if (clock := wizard.clock) and clock.day > day and wizard.id not in roster
        if not (wizard.secret and clock.lived)  # the GM's own party can be ahead of the campaign
    ]
    return world.put(*ahead).chartered(day=day)


async def _tell_the_table(writer: CampaignWriter, advance: Advance) -> None:
    """If the advance's own message is still unsent, it is withdrawn, and the table hears nothing."""
    unsent = writer.delete(outbox, outbox.c.move_id == advance.id)
    withdrawn = set(await writer.connection.scalars(unsent.returning(outbox.c.route)))
    terms, wizards = advance.terms, writer.world.wizards
    unheard = terms.party and all(wizards[key].secret for key in terms.roster if key in wizards)
    if "table" not in withdrawn and not unheard:
        title = f"The GM takes back {advance.name}."
        lines = (advance.today(writer.world),)
        writer.send("table", Card(title=title, lines=lines, buttons=(writer.button("Continue", "status"),)))
