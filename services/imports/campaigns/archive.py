"""The file that `/campaign export` writes and `/campaign import` reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, InstanceOf, ValidationError

from models import old_chronicles, upgrades
from models.campaign import Advance
from rules import limits
from rules.milestones import Milestone, Seal
from rules.moves import Move
from rules.values import Refusal, Value
from rules.words.faults import fault, place
from rules.words.text import cut, one_line
from rules.world.charter import Charter
from rules.world.items import Item, Teacher
from rules.world.spells import Catalogue, Spell
from rules.world.wares import Ware
from rules.world.wizards import Wizard
from rules.world.world import World
from services.core.cards import MEGABYTE, Card
from services.imports.campaigns import parts
from services.imports.campaigns.json_stream import JsonStream, Unreadable

FORMAT = "spellwright-campaign"
VERSION = upgrades.FORMAT

ROWS_AT_ONCE = 250
LARGEST_WORLD = 100 * MEGABYTE  # all but the journal, which is never in memory whole
LARGEST_BEFORE_CHRONICLES = 50 * MEGABYTE  # no export was larger then
LARGEST_INTEGER = 2**31 - 1  # the most that an ordinary integer column holds
UserId = Annotated[int, Field(ge=0, lt=2**63)]
Die = tuple[int, int]  # its sides and its face
Count = Annotated[int, Field(ge=0, le=10**8)]


class Schedule(Value):
    timezone: str
    weekday: int = Field(ge=0, le=6)
    minute: int = Field(ge=0, lt=24 * 60)
    advance: Advance
    period: Count
    granted_period: Count
    last_due_at: AwareDatetime | None
    skipped_periods: tuple[Count, ...] = ()


class Preference(Value):
    user_id: UserId
    wizard_id: str | None = None
    reminders: Literal["ping", "off"] = "ping"  # a file can't give anyone's consent to direct messages


class Request(Value):
    """A request that is still open. The campaign's id is left out of its card's buttons."""

    id: str
    wizard_id: str
    player_id: UserId
    teacher_id: str | None = None
    status: Literal["open", "offered"]
    move: Move
    seal: str
    title: str
    card: Card
    routine: bool = False
    binding: bool = False
    answered_by: UserId | None = None
    raised_by: str | None = None
    at: AwareDatetime


class JournalRow(Value):
    """A journal row without its undo record, which couldn't be trusted in a file that anyone may edit."""

    move_id: str
    wizard_id: str | None = None
    actor_id: UserId | None = None
    at: AwareDatetime
    day: Count
    verb: str
    title: str
    money: int = 0
    hours: int = Field(0, ge=-LARGEST_INTEGER, le=LARGEST_INTEGER)
    told: tuple[str, ...] | None = None
    secret: tuple[str, ...] | None = None
    open_dice: tuple[Die, ...] | None = None
    secret_dice: tuple[Die, ...] | None = None
    unread: bool = False
    milestones: tuple[Milestone, ...] | None = None
    milestones_told: tuple[Milestone, ...] | None = None


@dataclass(frozen=True)
class Journal:
    """An export's journal, which stays in its files and is read from them each time."""

    files: Iterable[bytes]
    version: int

    def pages(self) -> Iterator[tuple[list[JournalRow], int]]:
        """Yields some rows at a time, with how many bytes of the text have been read."""
        stream = JsonStream(parts.text_of(iter(self.files)))
        try:
            for key in stream.keys():  # noqa: SIM118
                if key not in Archive.model_fields:
                    raise damaged(f"no export has “{key}”")
                if key != "journal":
                    _skip(stream)
                    continue
                rows = (self._row(number, stored) for number, stored in enumerate(stream.entries(), 1))
                while page := _page(rows, stream):
                    yield page, stream.bytes_read
        except Unreadable as why:
            raise damaged(str(why)) from None

    def _row(self, number: int, stored: object) -> JournalRow:
        try:
            return JournalRow.model_validate(_upgraded("journal", stored, self.version))
        except ValidationError as error:
            raise damaged_at(error, f"journal → no. {number}") from None


class Archive(Value):
    format: str
    version: int
    name: str
    schedule: Schedule
    charter: Charter
    over_budget: bool = False  # it played by rules that would now be refused, and they come back whole
    spells: tuple[Spell, ...]
    wizards: tuple[Wizard, ...]
    items: tuple[Item, ...]
    teachers: tuple[Teacher, ...]
    wares: tuple[Ware, ...] = ()
    seats: tuple[Preference, ...]
    requests: tuple[Request, ...]
    journal: InstanceOf[Journal]

    def journal_rows(self) -> Iterator[tuple[list[dict[str, Any]], int]]:
        """The journal's pages, as they are stored."""
        recovered, number = self._old_chronicle(), count()
        for page, done in self.journal.pages():
            yield [row.model_dump() | recovered.get(next(number), {}) for row in page], done

    def _old_chronicle(self) -> dict[int, dict[str, object]]:
        """An export from before the chronicle gets what can be recovered of one."""
        rows: list[dict[str, Any]] = []
        for page, done in self.journal.pages():
            if done > LARGEST_BEFORE_CHRONICLES or any(row.milestones for row in page):
                return {}
            rows += [row.model_dump(include={"wizard_id", "verb", "title", "told"}) for row in page]
        seals = {spell.name: Seal.of(spell) for spell in self.spells if not spell.hidden}
        unheard, quiet = {one.id for one in self.wizards if one.secret}, self.world().common.quiet
        return old_chronicles.recovered(rows, seals, unheard, quiet=quiet)

    def world(self) -> World:
        return World(
            self.charter,
            Catalogue(self.spells),
            {wizard.id: wizard for wizard in self.wizards},
            {item.id: item for item in self.items},
            {teacher.id: teacher for teacher in self.teachers},
            {ware.id: ware for ware in self.wares},
        )


def damaged(why: str) -> Refusal:
    return Refusal(
        f"That export can't be imported: {cut(one_line(why), limits.LINE)}. Nothing was changed. "
        "Mend the file, or make another with /campaign export."
    )


def damaged_at(error: ValidationError, where: str = "") -> Refusal:
    return damaged(f"at {' → '.join(filter(None, [where, *place(error)]))}: {fault(error)}")


def read_archive(files: Iterable[bytes]) -> Archive:
    """Parses all of an export but its journal. `archive_checks` then checks that it can be played."""
    try:
        stored = _outline(JsonStream(parts.text_of(iter(files))))
    except Unreadable as why:
        raise damaged(str(why)) from None
    if stored.get("format") != FORMAT:
        raise Refusal("That isn't a campaign's export. Upload the file that /campaign export gives the GM.")
    version = stored.get("version")
    if isinstance(version, int) and version > VERSION:
        raise upgrades.TooNew("That export")
    if not isinstance(version, int) or version < 1:
        raise damaged("its version is missing or unknown")
    for table in ("spells", "wizards", "items", "teachers"):
        if isinstance(rows := stored.get(table), list):
            stored[table] = [_upgraded(table, row, version) for row in rows]
    if stored.get("journal") == []:
        stored["journal"] = Journal(files, version)
    elif "journal" in stored:
        raise damaged("its journal is no list")
    try:
        return Archive.model_validate(stored)
    except ValidationError as error:
        raise damaged_at(error) from None


def _outline(stream: JsonStream) -> dict[str, object]:
    """The journal is left empty. It isn't read at all if it comes last, as it does unless it was moved."""
    stored: dict[str, object] = {}
    if stream.peek() != "{":
        stream.value()
        return stored
    allowed = LARGEST_WORLD + MEGABYTE  # the stream reads a little ahead

    def bounded(value: object) -> object:
        if stream.bytes_read > allowed:
            raise damaged(f"without its journal, it is over the limit of {LARGEST_WORLD // MEGABYTE} MB")
        return value

    for key in stream.keys():  # noqa: SIM118
        if stream.peek() != "[":
            stored[key] = bounded(stream.value())
        elif key != "journal":
            stored[key] = list(map(bounded, stream.entries()))
        else:
            stored[key], before = [], stream.bytes_read
            if stored.keys() >= Archive.model_fields.keys() - {"over_budget"}:  # which few exports have
                break
            _skip(stream)
            allowed += stream.bytes_read - before
    return stored


def _skip(stream: JsonStream) -> None:
    for _ in stream.entries() if stream.peek() == "[" else [stream.value()]:
        pass


def _page(rows: Iterator[JournalRow], stream: JsonStream) -> list[JournalRow]:
    """It is short if its rows are long."""
    page, full_at = [], stream.bytes_read + MEGABYTE
    for row in islice(rows, ROWS_AT_ONCE):
        page.append(row)
        if stream.bytes_read > full_at:
            break
    return page


def _upgraded(table: str, stored: object, version: int) -> object:
    return upgrades.upgraded(table, stored, version) if isinstance(stored, dict) else stored
