"""The interface between the rules core and a rule system."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from rules import limits
from rules.details import Detail
from rules.moves import Move, Offer
from rules.odds.card import Odds
from rules.plans import Blank, Plan, Procedure
from rules.rulings import Rulings
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Part
from rules.words.dice import Scale
from rules.words.downtime import Unit
from rules.words.names import Named
from rules.words.typed import as_typed
from rules.world.items import Entry, Item, Kind, Teacher
from rules.world.spells import Spell
from rules.world.wizards import Activity, Project, Wizard
from rules.world.world import World


@dataclass(frozen=True)
class Progress:
    """A project as its wizard's player sees it."""

    doing: str  # such as "Researching <spell>"; the table sees it
    details: Iterable[str] = ()  # a generator is run only if `lines` are read, which an order never does
    state: Literal["working", "ready", "waiting", "shelved"] = "working"  # "ready" means ready to roll
    next: Offer | None = None  # what a standing order does
    price_ahead: Callable[[], str] = str  # the one of its lines that a quote of `next` makes needless

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return tuple(self.details)


@dataclass(frozen=True)
class SheetField:
    """Something that `/wizard set` can change."""

    name: str
    label: str
    write: Callable[[Scene, str, str], Wizard]  # is given the typed value and subject
    subject: str = ""  # what the subject names, for a field that has one
    at_creation: Literal["unasked", "optional", "required"] = "unasked"
    default: str = ""
    casters_only: bool = False  # one who casts nothing is never asked for it
    is_colour: bool = False  # no rule reads it, so it needs no approval
    # Gives its value in a form that `write` takes, or "". A roster leaves out a field without one.
    read: Callable[[Scene], str] | None = None
    plan: Procedure | None = None  # sets it, where it isn't kept on the sheet alone


@dataclass(frozen=True)
class LevelUpStep:
    lines: tuple[str, ...]
    resolve: Callable[[Turn], None]
    blanks: tuple[Blank, ...] = ()  # each one's key is a text field of the move
    facts: tuple[object, ...] = ()  # as on a plan


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Setback:
    """What the removal of an item does to a wizard's work."""

    wizard: Wizard
    warning: str  # shown to the GM before the removal
    news: str  # told to the player, after the wizard's name
    ends: Project | None = None


@dataclass(frozen=True)
class FoundSpell:
    """The levels that one spell of a found book may have. The level `aim` is the likeliest."""

    lowest: int
    highest: int
    aim: int
    exactly: bool = False  # it is of that level, if the catalogue allows


@dataclass(frozen=True)
class FoundBook:
    """What `/item roll` puts in the book of a caster of one level."""

    rule: str  # in words, for the GM
    spells: tuple[FoundSpell, ...]
    level_of: Callable[[Spell], int | None]  # None for a spell of another class
    always: Callable[[Spell], bool] = lambda spell: False
    size: int | None = None  # in spell levels. It then holds as many of its spells as fit.
    pages: int | None = None  # where a book fills up. Its maker's other spells were in another volume.
    pages_of: Callable[[Spell], int] = lambda spell: 1
    unique_from: int = limits.SPELL_LEVEL + 1  # a spell of this level or more stands in one book only


Moment = Literal[
    "creation",
    "days",  # any have passed: for what has a due day
    "week",  # once for each 7 days that pass for the character
    "session",
]
Topic = Literal[
    "sheet",
    "defaults",  # the fields that nobody has set, for the foot of the sheet
    "party",  # for /party show
    "truth",  # only the GM sees these
    "waiting",  # what waits on the player; the table sees it
]

# The chapter's part in two verbs that all systems share. They are keys of `Chapter.procedures`.
ENTER = "gm.project"  # enters half-done work
AWARD = "gm.grant"  # runs when that command is given one of this procedure's options


@dataclass(frozen=True)
class Chapter:
    """One activity of a system, or what the system adds for casters wherever it is the home system."""

    procedures: Mapping[str, Procedure] = field(default_factory=dict)
    # These stay open after the campaign changes systems, for a wizard with work still to finish.
    follow_ups: Mapping[str, Procedure] = field(default_factory=dict)
    unfinished: Callable[[Wizard], bool] = lambda wizard: False  # says if other work than projects is left
    needs: tuple[Activity, ...] = ()  # other activities that must be run by the same system

    progress: Callable[[Scene, Project], Progress] = lambda scene, project: Progress(project.title)
    offers: Callable[[Scene], Iterable[Offer]] = _nothing  # the core drops those that would be refused
    item_offers: Callable[[Scene, Item], Iterable[Offer]] = _nothing  # buttons on the card of an item
    lines: Mapping[Topic, Callable[[Scene], Iterable[str]]] = field(default_factory=dict)
    # Spells' ids, each with a note. For an unknown spell it says how that is closed to the wizard.
    spell_notes: Callable[[Scene], Iterable[tuple[str, str]]] = _nothing
    # Gives the odds of the move's project, or else of the spell, level, teacher and so on that it names.
    odds: Callable[[Scene, Move], Odds] | None = None
    rolls: tuple[Scale, ...] = ()  # those to which it adds what an item gives. Its odds name the first's.
    # What autocomplete offers for one of its own options, by the option's name.
    suggestions: Mapping[str, Callable[[Scene], Iterable[Named[object]]]] = field(default_factory=dict)
    # What a non-player teacher asks for a spell. None while a number that it needs is missing.
    lesson_price: Callable[[Scene, Spell, Teacher], int | None] = lambda scene, spell, tutor: tutor.fee or 0

    on: Mapping[Moment, Callable[[Turn], None]] = field(default_factory=dict)
    level_up: Callable[[Scene, Move], LevelUpStep | None] | None = None  # given the new level's scene
    # What the GM can give for a sighting, beside a clue or a lead. Its title is the button's label.
    for_a_sighting: Callable[[Scene], Plan] | None = None
    # Changes what a found book holds. The scene is its maker's.
    found_book: Callable[[Scene, FoundBook], FoundBook] = lambda scene, book: book

    sheet_fields: tuple[SheetField, ...] = ()
    spell_fields: tuple[str, ...] = ()  # the names of those of its system's `spell_details` that it uses
    # The GM's options that it reads, for each kind of item, and a teacher's if not level and fee.
    gm_options: Mapping[Kind | Literal["teacher"], tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class System:
    name: str
    summary: str
    coin: str
    rulings: type[Rulings]
    activities: Mapping[Activity, Chapter]
    castable: Callable[[Scene], int]
    # Raises a refusal if the wizard can hold no more such spells.
    check_room: Callable[[Scene, Spell], None] = lambda scene, spell: None
    home: Chapter = field(default_factory=Chapter)
    parts: tuple[type[Part], ...] = ()  # all that it stores on wizards, projects, spells, items and teachers
    first_steps: tuple[str, ...] = ()  # for the GM, after setup
    how_to: Mapping[Activity, str] = field(default_factory=dict)  # for players, in /help
    counts_in: Unit = "hours"  # how its tables speak of downtime
    hides_spells: bool = False  # a new campaign's spells begin hidden, unless its GM says otherwise
    limits_casting: bool = True  # False where the system's own rules never ask for the castable level

    # These apply even when the system isn't in play, since books and spells outlast a change of rules.
    spell_details: tuple[Detail[Spell], ...] = ()
    details: Mapping[Literal["teacher", "item"], tuple[Detail[Any], ...]] = field(default_factory=dict)
    # Lines for an item's holder or, if one of its entries is given, notes on that for the GM.
    item_notes: Callable[[World, Item, Entry | None], Iterable[str]] = _nothing
    # What a wizard has heard of a tome by these rules, beside its title. None if they give it no name.
    hearsay: Callable[[Scene, Item], list[str] | None] = lambda scene, item: None
    on_item_removed: Callable[[World, Item], Iterable[Setback]] = _nothing
    # For its projects of a kind that it has since lost, as rules that a GM can edit may.
    finishing: Chapter | None = None
    # Each coin's worth in hundredths of `coin`, which is among them. Empty if that is the only one.
    coins: Mapping[str, int] = field(default_factory=dict)

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        return self.home, *self.activities.values()


def half_level(level: int, most: int = 9) -> int:
    """The usual highest castable spell level."""
    return min(most, (level + 1) // 2)


def reading(name: str, part: type[Part] | None = None) -> Callable[[Scene], str]:
    """A `SheetField.read` for one plain field of the wizard, or of a part of theirs."""
    return lambda scene: as_typed(getattr(scene.wizard.part(part) if part else scene.wizard, name))


def with_changes(scene: Scene, part: type[Part], **changes: object) -> Wizard:
    return scene.wizard.with_part(scene.wizard.part(part).but(**changes))


def part_field(
    part: type[Part], name: str, label: str, parse: Callable[[str], object], default: str = ""
) -> SheetField:
    """One plain field of a wizard's part, which may be filled in at their creation."""

    def write(scene: Scene, value: str, _: str) -> Wizard:
        return with_changes(scene, part, **{name: parse(value)})

    return SheetField(name, label, write, at_creation="optional", default=default, read=reading(name, part))


def while_unknown(scene: Scene, closed: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Notes of closed spells for `Chapter.spell_notes`, less those that were since learned another way."""
    known = {one.spell for one in scene.wizard.known}
    return [(spell_id, note) for spell_id, note in closed if spell_id not in known]
