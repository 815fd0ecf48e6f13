"""The journals: every coin, hour and die, newest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import ColumnElement, func, or_, select, true

from models.tables import journal
from rules.values import Refusal
from rules.words.names import find, fold, matches
from rules.words.text import count, plain, strong
from rules.world.wizards import COMMAND, Wizard
from rules.world.world import World
from services.core.cards import Card, File, mention, timestamp
from services.core.csv_files import write_csv
from services.core.store import Store
from services.core.transactions import NOT_YOURS, Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.journal.long_journals import Entry

Topic = Literal["all", "money", "hours", "rolls", "research", "learning", "scrolls", "grimoires"]
GmTopic = Literal[Topic, "whispers"]

ENTRIES_ON_A_PAGE = 8
MOST_IN_A_FILE = 20_000
LARGEST_FILE = 8 * 1024 * 1024

# A player's query reads only these columns, so it can't leak a secret.
_FOR_PLAYERS = ("at", "day", "wizard_id", "actor_id", "verb", "money", "hours", "told")
_FOR_GMS = (*_FOR_PLAYERS, "title", "secret")


@dataclass(frozen=True)
class _Reading:
    reader: CampaignReader
    whose: Wizard | None
    topic: str
    gm: bool

    @property
    def title(self) -> str:
        name = self.whose.name if self.whose else self.reader.campaign.name
        return f"{name}'s journal" + ("" if self.topic == "all" else f": {self.topic}")

    @property
    def scope(self) -> list[ColumnElement[bool]]:
        """A player sees only rows that told them something, so no page or count depends on a secret."""
        return [
            journal.c.campaign_id == self.reader.campaign.id,
            journal.c.wizard_id == self.whose.id if self.whose else true(),
            true() if self.gm else journal.c.told.is_not(None),
        ]

    @property
    def columns(self) -> list[ColumnElement[Any]]:
        return [journal.c[name] for name in (_FOR_GMS if self.gm else _FOR_PLAYERS)]

    @property
    def on_topic(self) -> ColumnElement[bool]:
        dice = (journal.c.open_dice, journal.c.secret_dice) if self.gm else (journal.c.open_dice,)
        topics: dict[str, ColumnElement[bool]] = {
            "money": journal.c.money != 0,
            "hours": journal.c.hours != 0,
            "rolls": or_(*(column.is_not(None) for column in dice)),
            **{activity: journal.c.verb.startswith(f"{group}.") for activity, group in COMMAND.items()},
            **({"whispers": journal.c.secret.is_not(None)} if self.gm else {}),
        }
        return topics.get(self.topic, true())


async def of_wizard(
    store: Store, caller: Caller, wizard: str | None, topic: str = "all", page: str = "0"
) -> Card:
    """`page` is a number, or "csv" for the whole journal as a file."""
    async with store.read(caller, long=page == "csv") as reader:
        return await _read(_Reading(reader, await reader.past_or_present(wizard), topic, gm=False), page)


async def of_party(
    store: Store, caller: Caller, treasury_id: str, topic: str = "all", page: str = "0"
) -> Card:
    """The journal of a party's purse, for its members and the GM."""
    async with store.read(caller, long=page == "csv") as reader:
        treasury = reader.world.wizards.get(treasury_id)
        own = {fold(wizard.party) for wizard in reader.own_wizards}
        if not treasury or not treasury.treasury or not (reader.is_gm or fold(treasury.party) in own):
            raise Refusal(NOT_YOURS)
        return await _read(_Reading(reader, treasury, topic, gm=False), page)


async def of_campaign(
    store: Store, caller: Caller, wizard: str | None, topic: str = "all", page: str = "0"
) -> Card:
    async with store.read(caller, gm=True, long=page == "csv") as reader:
        whose = find_wizard(reader.world, wizard) if wizard else None
        return await _read(_Reading(reader, whose, topic, gm=True), page)


def find_wizard(world: World, typed: str) -> Wizard:
    """Finds retired wizards too, whose history the GM can still read and undo."""
    names = world.wizard_names_with_retired()
    playing = [one.thing for one in matches(typed, names) if not one.thing.retired]
    return playing[0] if len(playing) == 1 else find(typed, names, world.noun, "/gm dashboard lists them.")


def amounts(world: World, money: int, hours: int) -> list[str]:
    coins = [("+" if money > 0 else "") + world.coins(money)] if money else []
    return [*coins, world.time(hours, signed=True)] if hours else coins


async def _read(reading: _Reading, page: str) -> Card:
    if page == "csv":
        return await _file(reading)
    reader, whose, number = reading.reader, reading.whose, int(page)
    query = select(*reading.columns).where(*reading.scope, reading.on_topic).order_by(journal.c.seq.desc())
    rows = await reader.rows(query.offset(number * ENTRIES_ON_A_PAGE).limit(ENTRIES_ON_A_PAGE + 1))
    lines = [f"Now: {reader.world.time(whose.hours)} and {reader.world.coins(whose.money)}"] if whose else []
    if whose and whose.treasury:
        lines = [f"Now: {reader.world.coins(whose.money)}"]
    lines += [line for row in rows[:ENTRIES_ON_A_PAGE] for line in ("", *_entry(reading, row))]
    turns: dict[str, object] = {"Newer": number - 1} if number else {}
    turns |= {"Older": number + 1} if rows[ENTRIES_ON_A_PAGE:] else {}
    action = "gm-journal" if reading.gm else "party-journal" if whose and whose.treasury else "journal"
    key = whose.id if whose else ""
    buttons = [reader.button(label, action, key, reading.topic, to) for label, to in turns.items()]
    if not rows:
        return reader.card(reading.title, *lines, "Nothing is written here yet.", buttons=buttons)
    buttons.append(reader.button("As CSV", f"{action}-csv", key, reading.topic, "csv"))
    return reader.card(reading.title, *lines, buttons=buttons)


def _entry(reading: _Reading, row: Entry) -> list[str]:
    world = reading.reader.world
    heading = [strong(world.heading_date(row.day)), timestamp(row.at, "d")]
    heading += amounts(world, row.money, row.hours)
    if not reading.gm:
        return [" · ".join(heading), *row.told]
    heading[1:1] = filter(None, [_name(world, row)])
    heading += [f"by {mention(row.actor_id)}"] if row.actor_id else []
    return [" · ".join(heading), *(row.told or [row.title]), *(f"🔒 {line}" for line in row.secret or ())]


def _name(world: World, row: Entry) -> str:
    return world.wizards[row.wizard_id].name if row.wizard_id in world.wizards else ""


async def _file(reading: _Reading) -> Card:
    """Exports the journal, oldest first. Balances count every row, so they stay true under a filter."""
    balances = (
        func.sum(journal.c[name])
        .over(partition_by=journal.c.wizard_id, order_by=journal.c.seq)
        .label(f"{name}_after")
        for name in ("money", "hours")
    )
    entries = select(journal.c.seq, *reading.columns, *balances, reading.on_topic.label("wanted"))
    whole = entries.where(*reading.scope).subquery()
    query = select(whole).where(whole.c.wanted).order_by(whole.c.seq.desc()).limit(MOST_IN_A_FILE + 1)
    rows = await reading.reader.rows(query)
    latest = select(journal.c.wizard_id, func.max(journal.c.seq)).group_by(journal.c.wizard_id)
    found = await reading.reader.rows(latest.where(*reading.scope, journal.c.verb == "gm.transfer"))
    handed_on = {wizard_id: seq for wizard_id, seq in found if wizard_id}
    content = await heavy(_spreadsheet, reading, rows[:MOST_IN_A_FILE][::-1], handed_on)
    if len(content) > LARGEST_FILE:
        raise Refusal("That is more than Discord takes in one file. Narrow it to one character or one topic.")
    size = count(len(rows), "entry", "entries")
    if rows[MOST_IN_A_FILE:]:
        size = f"The latest {MOST_IN_A_FILE:,} entries"
    warning = " It holds your secrets." if reading.gm else ""
    card = reading.reader.card(reading.title, f"{size}, oldest first.{warning}")
    return card.but(file=File(name="journal.csv", content=content))


def _spreadsheet(reading: _Reading, rows: Sequence[Entry], handed_on: Mapping[str, int]) -> bytes:
    """`handed_on` has the row at which each character last got a new player."""

    def text(lines: Sequence[str] | None) -> str:
        return plain("\n".join(lines or ()))

    world = reading.reader.world
    header = ["Time (UTC)", "Day", "Wizard", "Money", "Money after", "Hours", "Hours after", "Told"]
    header += ["Move", "Secret"] if reading.gm else []
    table: list[list[Any]] = [[*header, "By", "By (Discord)"]]
    everyone = (*world.wizards.values(), *world.playing)
    played = {wizard.player_id: wizard for wizard in everyone if not wizard.secret}
    for row in rows:
        cells = [f"{row.at:%Y-%m-%d %H:%M}", row.day, _name(world, row)]
        cells += [Decimal(row.money).scaleb(-2), Decimal(int(row.money_after)).scaleb(-2)]
        cells += [row.hours, int(row.hours_after), text(row.told)]
        cells += [plain(row.title), text(row.secret)] if reading.gm else []
        # A spreadsheet would round a bare id. This form shows the person's name when pasted into Discord.
        account = plain(mention(row.actor_id)) if row.actor_id else ""
        table.append([*cells, _made_by(world, played, row, handed_on.get(row.wizard_id, 0)), account])
    return write_csv(table)


def _made_by(world: World, played: Mapping[int, Wizard], row: Entry, handed_on: int) -> str:
    """Says who made an entry. Discord names aren't stored, so it says “GM” or “Ada's player”."""
    if not row.actor_id:
        return "Spellwright" if row.verb.startswith("week.") else "A standing order, or someone erased"
    if row.seq < handed_on and not row.verb.startswith("gm."):
        return "Someone, before a change of player"
    if row.verb.startswith("gm.") or row.wizard_id is None or row.actor_id not in played:
        return "GM"
    whose = world.wizards.get(row.wizard_id)
    wizard = whose if whose and whose.player_id == row.actor_id else played[row.actor_id]
    return f"{wizard.name}'s player"
