"""What an advance brought, read back from the journal once it is over."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row, bindparam, case, func, select

from models.tables import journal
from rules.play.tallies import Tally
from rules.words.text import plain, strong
from services.advances.ledger import Advance
from services.core import preferences
from services.core.cards import Button, Picture
from services.core.preferences import Reminders
from services.core.transactions import CampaignReader
from services.journal.record import Held
from services.moves import open_requests

REPEATED = "week.repeat"  # the verb of the entry that sums up a week of repeated work
LATEST = 1000  # no message has room for more of an advance's results than these

# Thousands of campaigns can have their week at once, and building a statement takes longer than running it.
_HERE = journal.c.campaign_id == bindparam("campaign")
_KIND = case((journal.c.verb.startswith("week."), journal.c.verb), else_="work").label("kind")
_SUMS = (
    select(
        journal.c.wizard_id,
        _KIND,
        func.count(journal.c.secret),
        func.count(journal.c.held),
        func.sum(journal.c.hours),
    )
    .where(_HERE, journal.c.seq > bindparam("after"), journal.c.advance_id == bindparam("advance"))
    .group_by(journal.c.wizard_id, "kind")
)
_WITH_NEWS = (
    select(journal.c.wizard_id)
    .where(_HERE, journal.c.unread.is_(True), journal.c.advance_id == bindparam("advance"))
    .distinct()
)


@dataclass(frozen=True)
class Whisper:
    lines: tuple[str, ...]  # as they stand in a card, after a blank one
    buttons: tuple[Button, ...]


@dataclass
class Report:
    advance: Advance
    aloud: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by wizard
    worked: Counter[str] = field(default_factory=Counter)  # hours spent under standing orders
    stopped: set[str] = field(default_factory=set)  # wizards whose standing order needs them
    gained: Counter[str] = field(default_factory=Counter)  # hours
    ordered: set[str] = field(default_factory=set)  # wizards whose standing order did something
    repeated: dict[tuple[str, str], Tally] = field(default_factory=dict)  # by wizard and work
    proclaimed: list[tuple[str, ...]] = field(default_factory=list)
    pictures: list[tuple[str, Picture]] = field(default_factory=list)  # each with the line that it is of
    whispers: list[Whisper] = field(default_factory=list)  # the first few
    whispers_in_all: int = 0
    pending: Sequence[Row[Any]] = ()
    modes: dict[int, Reminders] = field(default_factory=dict)
    with_news: set[str] = field(default_factory=set)  # wizards whom this advance told something

    @property
    def days(self) -> int:
        return self.advance.terms.days


async def gather(reader: CampaignReader, advance: Advance) -> Report:
    report = Report(advance)
    held, has_repeats = 0, False
    rows = await reader.rows(_SUMS, after=advance.after_seq, advance=advance.id)
    for wizard_id, what, secrets, held_back, hours in rows:
        report.whispers_in_all += secrets
        held += held_back
        if what == "work":
            report.worked[wizard_id] -= min(hours, 0)
            report.ordered.add(wizard_id)
        elif what == "week.stop":
            report.stopped.add(wizard_id)
        elif what == REPEATED:
            has_repeats = True
        elif what != "week.due":
            report.gained[wizard_id] += hours
    if report.whispers_in_all:
        report.whispers = await whispers(reader, advance, 0, 10)
    for wizard_id, news in await said_aloud(reader, advance, but=REPEATED) if held else ():
        if wizard_id:
            report.aloud[wizard_id].append(" · ".join(filter(None, news.aloud)))
        else:
            report.proclaimed.append(news.aloud)
        line = report.aloud[wizard_id][-1] if wizard_id else news.aloud[0]
        report.pictures += [(line, picture) for picture in news.pictures]
    if has_repeats:
        await _add_up_repeats(reader, report)
    report.pending = await open_requests.pending(reader)
    report.modes = await preferences.reminder_modes(reader)
    report.with_news = {row.wizard_id for row in await reader.rows(_WITH_NEWS, advance=advance.id)}
    return report


async def _add_up_repeats(reader: CampaignReader, report: Report) -> None:
    """However many weeks have passed, a character's repeated work is one line."""
    entry, world = journal.c, reader.world
    query = select(entry.wizard_id, entry.held).where(*report.advance.entries(reader), entry.verb == REPEATED)
    for wizard_id, held in await reader.rows(query.order_by(entry.seq)):
        if (tally := Held.model_validate(held or {}).tally) and wizard_id in world.wizards:
            earlier = report.repeated.get((wizard_id, tally.name))
            report.repeated[wizard_id, tally.name] = earlier.plus(tally) if earlier else tally
    for (wizard_id, _), tally in () if world.common.quiet else report.repeated.items():
        report.aloud[wizard_id].append(tally.for_table(world, world.wizards[wizard_id]))


async def said_aloud(
    reader: CampaignReader, advance: Advance, *, but: str = ""
) -> list[tuple[str | None, Held]]:
    """Returns the latest of what the table may hear, oldest first. A proclamation is no wizard's."""
    entry = journal.c
    is_aloud = entry.held["aloud"].as_string().is_not(None)
    query = select(entry.wizard_id, entry.held).where(*advance.entries(reader), is_aloud, entry.verb != but)
    rows = await reader.rows(query.order_by(entry.wizard_id.is_(None).desc(), entry.seq.desc()).limit(LATEST))
    return [(wizard_id, Held.model_validate(held)) for wizard_id, held in reversed(rows)]


async def whispers(reader: CampaignReader, advance: Advance, first: int, last: int) -> list[Whisper]:
    entry = journal.c
    query = select(entry.wizard_id, entry.secret, entry.held).where(*advance.entries(reader))
    rows = await reader.rows(query.where(entry.secret.is_not(None)).order_by(entry.seq).slice(first, last))
    found = []
    for wizard_id, secret, held in rows:
        # Several characters' buttons stand side by side, so each says whose it is.
        whose = reader.world.wizards.get(wizard_id)
        offered = Held.model_validate(held or {}).buttons
        buttons = (button.but(label=f"{button.label} ({whose.name})") for button in offered if whose)
        found.append(Whisper(("", strong(plain(secret[0])), *secret[1:]), tuple(buttons)))
    return found
