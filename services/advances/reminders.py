"""An advance's one message to the table, and who is pinged by it."""

import math
from collections import Counter
from dataclasses import dataclass

from rules.play import calendar, views
from rules.scene import Scene
from rules.systems import scene_of
from rules.words.text import count, cut, listing, strong
from rules.world.wizards import Wizard
from services.advances import digest
from services.advances.one_message import Room
from services.advances.reports import Report
from services.core import preferences
from services.core.cards import Card, Picture
from services.core.transactions import CampaignReader, CampaignWriter, Route

SMALL_TABLE = 5  # each character gets several lines
LISTED = 12  # each gets one. At a larger table there is only a summary.
RESULTS_SHOWN = 3
HIGHLIGHTS = 12
SUMMARY = 200  # characters that no ping may take
MOST_PICTURES = 4
MOST_PINGS = 60  # no more fit in one message

_CONTINUE = "Press Continue to spend your downtime."
_STATES = {"ready": " (ready to roll)", "waiting": " (waiting)"}

Letter = tuple[Route, int, Card]


@dataclass(frozen=True)
class _Part:
    scene: Scene
    wizard: Wizard
    waiting: list[str]  # in words that the table may hear
    decides: bool


def post(writer: CampaignWriter, report: Report, written: list[Letter]) -> None:
    advance = report.advance
    for route, user_id, card in written:
        # A later week replaces one that is still unsent, but not a party's own advance, nor whispers.
        lasts = advance.terms.party or (route == "gm" and report.whispers_in_all)
        card = card.but(topic="" if lasts else "week")
        writer.send(route, card, to=user_id, bulk=advance.terms.scheduled, move_id=advance.id)


def letters(reader: CampaignReader, report: Report) -> list[Letter]:
    """Writes the table's message, the reminders of those who want them directly, and the GM's digest."""
    roster = set(report.advance.terms.roster)
    wizards = [wizard for wizard in reader.world.playing if wizard.id in roster and not wizard.secret]
    written: list[Letter] = [("gm", 0, digest.digest(reader, report))]
    if report.advance.terms.party and not wizards:
        return written
    listed = len(wizards) <= LISTED
    parts = [_part(scene_of(reader.world, wizard), report, listed=listed) for wizard in wizards]
    card = Card(title=_title(reader, report, wizards), buttons=(preferences.open_button(reader, "Continue"),))
    deciding = list(dict.fromkeys(part.wizard.player_id for part in parts if part.decides))
    for player in (player for player in deciding if report.modes.get(player) == "dm"):
        theirs = [part for part in parts if part.wizard.player_id == player]
        own = [line for part in theirs for line in _lines(part, report, crowded=False)]
        written.append(("player", player, card.but(lines=tuple(Room(card.title).fill(own)))))
    pings = [player for player in deciding if player and report.modes.get(player, "ping") == "ping"]
    most = min(MOST_PINGS, Room(card.title, "x" * SUMMARY).mentions)
    if len(pings) > most:
        # They take turns from one advance to the next, so that nobody is always left out.
        first = reader.world.charter.day // max(report.days, 1) * most % len(pings)
        pings = (pings[first:] + pings[:first])[:most]
    card = _for_the_table(reader, report, parts, card.but(pings=tuple(pings)))
    text = "\n".join(card.lines)
    pictures: list[Picture] = []
    for line, picture in report.pictures:
        if line in text and picture not in pictures:
            pictures.append(picture)
    return [("table", 0, card.but(pictures=pictures[-MOST_PICTURES:])), *written]


def _title(reader: CampaignReader, report: Report, wizards: list[Wizard]) -> str:
    world, party = reader.world, report.advance.terms.party
    if not report.days:
        return f"Downtime in {reader.campaign.name}: the week waits for the GM"
    span = calendar.length(report.days)
    passed = {"1 week": "A week has", "1 day": "A day has"}.get(span, f"{span} have")
    if party:
        return f"{passed} passed for {party}. For them it is {world.date(max(map(world.day_of, wizards)))}."
    return f"{passed} passed in {reader.campaign.name}. It is {world.date()}."


def _part(scene: Scene, report: Report, *, listed: bool) -> _Part:
    wizard = scene.wizard
    waiting = list(views.waiting(scene))
    decides = bool(waiting)
    waiting = [] if scene.common.quiet else waiting
    for row in report.pending:
        if row.status == "offered" and row.wizard_id == wizard.id:
            waiting, decides = [*waiting, "an answer to review"], True
        elif row.status == "open" and row.teacher_id == wizard.id:
            waiting, decides = [*waiting, "a request to answer"], True
    if wizard.id in report.stopped:
        waiting, decides = [*waiting, "a standing order that has stopped"], True
    if wizard.order is None and wizard.id not in report.advance.terms.absent:
        # In a crowd, being idle is worth a ping only as it begins, and when time is about to go to waste.
        has_more = report.gained[wizard.id] > 0 or not report.days
        had = wizard.hours - report.gained[wizard.id]
        is_full = wizard.hours >= calendar.bank_limit(scene, capped=True) > had
        decides |= wizard.id in report.ordered or is_full or (listed and has_more and wizard.hours > 0)
    return _Part(scene, wizard, list(dict.fromkeys(waiting)), decides or views.has_work_to_do(scene))


def _is_idle(part: _Part, report: Report) -> bool:
    wizard = part.wizard
    has_news = report.aloud[wizard.id] or wizard.id in report.with_news or wizard.id in report.ordered
    is_at_work = not part.scene.common.quiet and (wizard.projects or wizard.order)
    return not (has_news or is_at_work or part.waiting or wizard.id in report.advance.terms.absent)


def _counted(idle: list[_Part], *, after_others: bool) -> str:
    full = sum(part.wizard.hours >= calendar.bank_limit(part.scene, capped=True) for part in idle)
    other = "other " if after_others else ""
    who = count(len(idle), f"{other}character has", f"{other}characters have")
    wasting = f" {full:,} can save up no more time." if full else ""
    return f"{who} nothing under way.{wasting} {_CONTINUE}"


def _for_the_table(reader: CampaignReader, report: Report, parts: list[_Part], card: Card) -> Card:
    if not parts:
        return card.but(lines=("No characters yet. Press Continue to make yours.",))
    proclaimed = [line for heading, *rest in report.proclaimed for line in (f"🌟 {strong(heading)}", *rest)]
    busy = [part for part in parts if not _is_idle(part, report)]
    idle = [part for part in parts if _is_idle(part, report)]
    for crowded in (False, True):
        if len(parts) <= (LISTED if crowded else SMALL_TABLE):
            lines = (*proclaimed, *(line for part in busy for line in _lines(part, report, crowded=crowded)))
            lines += ("", _counted(idle, after_others=bool(busy)))[not lines :] if idle else ()
            if Room(card.title, pings=len(card.pings)).takes(*lines):
                return card.but(lines=lines)
    tally = [count(len(parts), "character")]
    working = sum(part.wizard.id in report.ordered for part in parts)
    tally += [f"{working:,} worked on standing orders"] if working and not reader.world.common.quiet else []
    tally += [f"{deciding:,} with something to decide"] if (deciding := sum(p.decides for p in parts)) else []
    summary = [" · ".join(tally), _CONTINUE]
    in_all = sum(len(report.aloud[part.wizard.id]) for part in parts)
    each = HIGHLIGHTS if in_all <= HIGHLIGHTS else 1
    results = [cut(result, 200) for result in _highlights(reader, report, parts, each)]
    room = Room(card.title, *summary, "And 1,000 more.", pings=len(card.pings))
    shown = [*room.fill(proclaimed), *room.fill(results[:HIGHLIGHTS])]
    more = len(proclaimed) + in_all - len(shown)
    news = (reader.button("All the news", "week-news", report.advance.id),) if more else ()
    lines = (summary[0], *shown, *([f"And {more:,} more."] if more else []), summary[1])
    return card.but(lines=lines, buttons=(*card.buttons, *news))


def _highlights(reader: CampaignReader, report: Report, parts: list[_Part], each: int) -> list[str]:
    """What is new comes first. Repeated work takes turns, or the same few would fill every week's message."""
    repeats = Counter(key for key, _ in report.repeated)
    new: list[str] = []
    usual: list[str] = []
    for key in (part.wizard.id for part in parts):
        said = report.aloud[key]
        once = len(said) - repeats[key]  # a sum of repeated work is said last
        new += said[:once][-each:]
        usual += said[once:][-each:]
    turns = math.ceil(len(usual) / max(1, HIGHLIGHTS - len(new)))
    advances = reader.world.charter.day // max(report.days, 1)
    return [*new, *(line for turn in range(turns) for line in usual[(advances + turn) % turns :: turns])]


def _lines(part: _Part, report: Report, *, crowded: bool) -> list[str]:
    scene, wizard = part.scene, part.wizard
    repeated = any(key == wizard.id for key, _ in report.repeated)
    if repeated and len(report.aloud[wizard.id]) == 1 and not part.waiting:
        return report.aloud[wizard.id] if crowded else ["", *report.aloud[wizard.id]]
    is_full = wizard.hours == calendar.bank_limit(scene, capped=True)
    full = ", the most that can be saved up" if is_full else ""
    worked = report.worked[wizard.id]
    how = ", left out" if wizard.id in report.advance.terms.absent else ""
    how += f", after {scene.time(worked)} on a standing order" if worked else ""
    projects = [views.project_view(scene, project) for project in wizard.projects]
    doing = [p.aloud + _STATES.get(p.state, "") for p in projects if p.state != "shelved"]
    heading = f"{wizard}: {scene.time(wizard.hours)}{full}{how}"
    doing = [] if scene.common.quiet else doing or ["Nothing under way"] * (wizard.order is None)
    results = report.aloud[wizard.id][-1 if crowded else -RESULTS_SHOWN :]
    if earlier := len(report.aloud[wizard.id]) - len(results):
        results[0] = f"({earlier} before, in /wizard journal) {results[0]}"
    waiting = [f"⏳ Waiting for you: {listing(part.waiting)}"] if part.waiting else []
    # A posted message can't know what has been read since, so this says only what happened.
    if wizard.id in report.with_news - report.ordered - report.stopped and not results:
        waiting.append("This brought a private update, which is behind Continue.")
    if crowded:
        return [" · ".join([heading, *doing]), *results, *(waiting if part.decides else [])]
    return ["", heading, *results, *doing, *waiting]
