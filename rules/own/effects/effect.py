"""What every effect must say of itself, and what it is given to do that with."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from rules.odds.forecast import Tally
from rules.own.files import model
from rules.own.formulas.terms import Facts, Number, Result, Term
from rules.own.vocabulary.inputs import Input, Text
from rules.own.vocabulary.names import ROLL_FACTS
from rules.own.vocabulary.scope import StepScope
from rules.own.vocabulary.sharing import Slot
from rules.own.vocabulary.writer import Writer
from rules.scene import Scene
from rules.turn import Turn
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Wizard

TIMED = "has::"  # before a condition that ends by itself, among a place's values
FLAWED = "is flawed"  # among the work's values
CLOSED, FIELD = ("closed", ""), "field"  # among the tallies of odds


@dataclass(frozen=True, eq=False)
class Effect(ABC):
    FORMS: ClassVar[tuple[str, ...]]  # how it is written, as patterns
    EXAMPLES: ClassVar[tuple[str, ...]]
    IS_ABOUT_THE_SPELL: ClassVar[bool] = False

    written: str = field(default="", kw_only=True)

    @classmethod
    @abstractmethod
    def read(cls, reader: "Reading", match: re.Match[str]) -> "Effect | None":
        """For a sentence in one of its forms. None leaves the sentence to the effects after it."""

    @abstractmethod
    def play(self, play: "Play") -> None: ...

    @abstractmethod
    def suppose(self, walk: "Supposition") -> None:
        """Does to the odds' tally, and to what later formulas read, what `play` would do to the world."""

    @abstractmethod
    def describe(self, audience: "Audience") -> str: ...

    def loss(self, walk: "Walking") -> str:
        """What it can take from the character, to follow “A bad roll can …” on a quote."""
        return ""

    def foretold(self, walk: "Walking") -> str:
        """What it does, to follow “25%: you …” on a quote. Empty if that is a figure, which is counted."""
        return self.loss(walk)

    @property
    def gives(self) -> bool:
        """Whether it can bring the character something."""
        return False

    @property
    def is_seen(self) -> bool:
        """By the player, when it happens."""
        return True

    @property
    def branches(self) -> "tuple[Effects, ...]":
        return ()

    @property
    def terms(self) -> list[Term]:
        """Found in its fields, so that no formula can be left out of the search for secrets."""
        groups = (value if type(value) is tuple else [value] for value in vars(self).values())
        return [one for group in groups for one in group if isinstance(one, Term)]

    def figures(self, walk: "Walking") -> list[object]:
        """Those that a quote can state of it, for the seal."""
        return [term.run(walk) for term in self.terms if not term.rolls and term.kind != "text"]


Effects = tuple[Effect, ...]


class Plain(Effect):
    """Its words are all that there is to it."""

    @classmethod
    def read(cls, reader: "Reading", match: re.Match[str]) -> Effect:
        return cls()

    def describe(self, audience: "Audience") -> str:
        return self.written


class WithinTheWork(Effect):
    """It changes only where the work stands, and so is the same in play and in odds."""

    is_seen = False

    @abstractmethod
    def follow(self, walk: "Walking") -> None: ...

    def play(self, play: "Play") -> None:
        self.follow(play.walk)

    def suppose(self, walk: "Supposition") -> None:
        self.follow(walk)


@dataclass(frozen=True)
class Audience:
    is_the_gm: bool
    secret_terms: frozenset[Term]


def is_foreseeable(text: Text) -> bool:
    """Words that hang on dice are left for the result to tell."""
    return not any(isinstance(one, Term) and (one.rolls or one.reads & ROLL_FACTS) for one in text)


def described(effects: Iterable[Effect], audience: Audience) -> str:
    return "; ".join(filter(None, (effect.describe(audience) for effect in effects)))


def all_within(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in effect.branches:
            yield from all_within(branch)


class Reading(Protocol):
    """The place in a rule where an effect is written."""

    scope: StepScope
    writer: Writer
    step_names: list[str]
    step: int | None  # none within `success` and `failure`

    def sentence(self, typed: str) -> Effect: ...

    def branch(self, written: model.Branch) -> Effect: ...


class WorkFacts(Protocol):
    @property
    def scene(self) -> Scene: ...
    @property
    def fields(self) -> Mapping[str, Input]: ...
    @property
    def spell(self) -> Spell | None: ...
    @property
    def the_spell(self) -> Spell: ...
    @property
    def work_key(self) -> str: ...
    def stored_as(self, field: Input) -> str: ...
    def slot(self, name: str) -> Slot: ...
    def label(self, name: str) -> str: ...
    def spells_in_no_book(self) -> list[Spell]: ...
    def other(self, key: str) -> Wizard | None: ...


class Walking(Facts, Protocol):
    """Any walk through the work. `walking.walk.Walk` says what each of these does."""

    jumps: list[int]

    @property
    def facts(self) -> WorkFacts: ...
    def value(self, term: Term, label: str = "") -> Any: ...
    def value_for_later(self, term: Term, label: str) -> Any: ...
    def days_in(self, time: Term) -> int: ...
    def name_in(self, text: Text) -> str: ...
    def remember(self, name: str, value: Result) -> None: ...
    def count(self, name: str, more: Number) -> None: ...
    def hundredths(self, coin: Any, *, is_a_gain: bool = False) -> int: ...
    def hours(self, time: Any) -> int: ...
    def apply(self, effect: Effect) -> None: ...


class Supposition(Walking, Protocol):
    """A walk for odds. See `counting.supposing.Supposing`."""

    tally: list[tuple[Tally, Number]]

    @property
    def facts_by_now(self) -> WorkFacts: ...
    def spend(self, money: int) -> None: ...
    def earn(self, money: int) -> None: ...
    def take_time(self, hours: int) -> None: ...
    def forget(self, name: str) -> None: ...
    def change_sheet(self, name: str, value: Result) -> None: ...
    def change_knowledge(self, spell: Spell, *, knows: bool) -> None: ...
    @property
    def helping_gear(self) -> frozenset[str]: ...

    def asks(self, *functions: str) -> bool: ...


class Play(Protocol):
    """A real move, or the rehearsal of one. See `play.results.Results`."""

    turn: Turn
    is_short: bool
    first_line: str

    @property
    def walk(self) -> Walking: ...
    @property
    def wizard(self) -> Wizard: ...
    @property
    def scene(self) -> Scene: ...
    @property
    def flawed(self) -> bool: ...

    def learn(self, spell: Spell) -> None: ...
    @property
    def activity_name(self) -> str: ...
    @property
    def runs_by_itself(self) -> bool: ...
    def tell(self, line: str) -> None: ...
    def tell_deed(self, deed: str, *, on_a_quote: bool = True) -> None: ...
    def tell_of_money(self, deed: str, money: int, *, on_a_quote: bool = True) -> None: ...
    def tell_of_time_gained(self, hours: int) -> None: ...
    def tell_of_a_wait(self, line: str, day: int) -> None: ...
    def shares(self, *facts: object) -> None: ...
    def take_money(self, money: int) -> int: ...
    def take_hours(self, hours: int) -> int: ...
    def give(self, item: Item, number: int) -> None: ...
    def scroll(self) -> Item: ...
    def part_with_source(self) -> Item | None: ...
    def tell_of_closing(self) -> None: ...
    def is_secret(self, term: Term) -> bool: ...
    def fit_for_the_table(self, term: Term) -> Any: ...
