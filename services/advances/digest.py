"""The GM's one message for an advance, and the detail behind its buttons."""

import gzip
from decimal import Decimal
from functools import partial

from sqlalchemy import select

from models.tables import journal
from rules.play import calendar, tallies
from rules.play.tallies import Tally
from rules.values import Refusal
from rules.words.text import a_few, count, plain
from rules.world.world import World
from services.advances import ledger, reports
from services.advances.one_message import Room
from services.advances.reports import Report
from services.core.cards import UPLOAD, Button, Card, File, timestamp
from services.core.csv_files import write_csv
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.journal.long_journals import Entry, all_rows
from services.moves import open_requests

REQUESTS_SHOWN = 10
NAMES_SHOWN = 10
WHISPERS_ON_A_PAGE = 5
MOST_BUTTONS = 18
_IN_THE_FILE = ("seq", "day", "wizard_id", "title", "money", "hours", "told", "secret")


def digest(reader: CampaignReader, report: Report) -> Card:
    campaign, world, advance = reader.campaign, reader.world, report.advance
    asked = open_requests.for_the_gm(report.pending)
    title = f"{campaign.name}: {count(len(asked), 'request') if asked else 'no requests'} waiting"
    buttons = [reader.button("Inbox", "inbox", style="primary")] if asked else []
    buttons.append(reader.button("Dashboard", "dashboard"))
    if report.days:
        whom = f" for {advance.terms.party}" if advance.terms.party else ""
        lines = [f"{calendar.length(report.days)} passed{whom}. {advance.today(world)}"]
    else:
        lines = ["The week is granted when you press Advance."]
        if (earlier := len(campaign.waiting_periods) - 1) > 0:
            lines.append(f"Also waiting: {count(earlier, 'earlier week')}. Each takes a press of its own.")
        buttons.insert(0, reader.button("Advance", "week", campaign.period, style="success"))
    room = Room(title, *lines, "And 1,000 more requests.", "🔒 10,000 more whispers are behind the buttons.")
    requests = room.fill(
        f"{Card.model_validate(r.card).title} ({timestamp(r.at)})" for r in asked[:REQUESTS_SHOWN]
    )
    lines += [*requests, *([f"And {len(asked) - len(requests)} more."] if asked[len(requests) :] else [])]
    lines += room.fill(stopped_orders(reader, report))
    lines += room.fill(
        f"{wizard} can do nothing until you clear “{condition.name}” with /gm clear."
        for wizard in world.playing
        for condition in wizard.conditions
        if condition.stops_moves
    )
    offers: list[Button] = []
    more = report.whispers_in_all
    for whisper in report.whispers:
        if len(offers) + len(whisper.buttons) > MOST_BUTTONS or not room.takes(*whisper.lines):
            break
        lines, offers, more = [*lines, *whisper.lines], [*offers, *whisper.buttons], more - 1
    repeated = [world.for_gm(line) for line in _repeated_work(world, report)]
    shown = room.fill(repeated[:NAMES_SHOWN])
    rest = ["More repeated work is in the file."] if repeated[len(shown) :] else []
    lines += ["", *shown, *room.fill(rest)] if shown else room.fill(rest)
    if report.days:
        if more:
            lines += ["", f"🔒 {count(more, 'more whisper')} to read."]
            buttons.append(reader.button("Whispers", "week-whispers", advance.id, 0))
        buttons.append(reader.button("As a file", "week-file", advance.id))
        buttons.append(reader.button("Undo", "undo-advance", advance.id))
    return Card(title=title, lines=tuple(lines), buttons=(*buttons, *offers), tone="secret")


def _repeated_work(world: World, report: Report) -> list[str]:
    """A line for each character, or in a crowd for each kind of work."""
    if len(report.repeated) <= NAMES_SHOWN:
        return [tally.line(world, world.wizards[key]) for (key, _), tally in report.repeated.items()]
    kinds: dict[str, list[Tally]] = {}
    for (_, name), tally in report.repeated.items():
        kinds.setdefault(name, []).append(tally)
    most_first = sorted(kinds.values(), key=len, reverse=True)
    return [tallies.of_many(world, alike) for alike in most_first]


def stopped_orders(reader: CampaignReader, report: Report) -> list[str]:
    stopped = [wizard for wizard in reader.world.playing if wizard.id in report.stopped]
    return (
        [f"Standing orders that stopped to ask their players: {a_few(stopped, NAMES_SHOWN)}."]
        if stopped
        else []
    )


async def whispers(store: Store, caller: Caller, advance_id: str, page: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        advance, number = await ledger.named(reader, advance_id), int(page)
        first = number * WHISPERS_ON_A_PAGE
        found = await reports.whispers(reader, advance, first, first + WHISPERS_ON_A_PAGE + 1)
        shown = found[:WHISPERS_ON_A_PAGE]
        lines = [line for one in shown for line in one.lines]
        turns = {"Earlier": number - 1} if number else {}
        turns |= {"Later": number + 1} if found[WHISPERS_ON_A_PAGE:] else {}
        buttons = [reader.button(label, "week-whispers", advance.id, to) for label, to in turns.items()]
        buttons += [button for one in shown for button in one.buttons]
        card = reader.card(f"The advance's whispers, page {number + 1}", *lines, buttons=buttons)
        return card.but(tone="secret")


async def news(store: Store, caller: Caller, advance_id: str) -> Card:
    """Shows anyone what the table's message had no room for."""
    async with store.read(caller) as reader:
        advance = await ledger.named(reader, advance_id)
        if advance.status != "done":
            raise Refusal("The GM has taken that advance back. /downtime status shows how things stand.")
        said = await reports.said_aloud(reader, advance)
        lines = [" · ".join(filter(None, held.aloud)) for _, held in said]
        if len(said) == reports.LATEST:
            lines.insert(0, f"These are the latest {len(said):,}. Each journal has the rest.")
        return reader.card(f"The news of {calendar.length(advance.terms.days)}", *lines)


async def as_a_file(store: Store, caller: Caller, advance_id: str) -> Card:
    async with store.read(caller, gm=True, long=True) as reader:
        advance = await ledger.named(reader, advance_id)
        query = select(*journal.c[_IN_THE_FILE]).where(*advance.entries(reader))
        rows = await all_rows(reader, query, "Reading the advance", partial(_cells, reader.world))
    card = reader.card(f"The advance, in {count(len(rows), 'entry', 'entries')}", "🔒 It holds your secrets.")
    return card.but(file=await heavy(_spreadsheet, rows))


def _cells(world: World, row: Entry) -> tuple[object, ...]:
    name = world.wizards[row.wizard_id].name if row.wizard_id in world.wizards else ""
    told, secret = (plain("\n".join(lines or ())) for lines in (row.told, row.secret))
    return row.day, name, plain(row.title), Decimal(row.money).scaleb(-2), row.hours, told, secret


def _spreadsheet(rows: list[tuple[object, ...]]) -> File:
    content = write_csv([("Day", "Character", "What", "Money", "Hours", "Told", "Secret"), *rows])
    if len(content) > UPLOAD:
        return File(name="advance.csv.gz", content=gzip.compress(content))
    return File(name="advance.csv", content=content)
