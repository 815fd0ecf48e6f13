"""An activity that has been checked, and its steps, rolls and bands."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.odds.chain import FAILURE, SUCCESS
from rules.own.effects.effect import Effect, Effects, all_within
from rules.own.effects.steering import jumps_in
from rules.own.effects.telling import Tell
from rules.own.files import model
from rules.own.formulas.arithmetic import ACTION, DAY, WEEK
from rules.own.formulas.ranges import Range
from rules.own.formulas.terms import Kind, Number, Term
from rules.own.vocabulary.inputs import Input, Need, Text, reads_of
from rules.words.dice import Scale
from rules.words.downtime import Unit

DEGREES = ("critical failure", "failure", "success", "critical success")


@dataclass(frozen=True, eq=False)
class Band:
    heading: str
    name: str
    effects: Effects
    numbers: Range | None = None
    holds: Term | None = None  # with neither, it takes whatever is left

    @property
    def title(self) -> str:
        return self.name or self.heading

    @property
    def lowest(self) -> float:
        return self.numbers.least if self.numbers else 0

    @property
    def worth(self) -> int:
        """Roughly: whether it succeeds or gives something, or fails."""
        effects = list(all_within(self.effects))
        jumps = jumps_in(effects)
        return (SUCCESS in jumps or any(one.gives for one in effects)) - (FAILURE in jumps)

    def takes(self, total: float) -> bool:
        return self.numbers is not None and self.numbers.holds(math.floor(total))


@dataclass(frozen=True)
class Degrees:
    by: Number  # the margin, either way, that makes a result critical
    up: Number | None  # the natural roll that makes it a degree better
    down: Number | None

    def of(self, margin: Number, natural: int, *, passed: bool) -> str:
        place = (3 if margin >= self.by else 2) if passed else (0 if margin <= -self.by else 1)
        place += (natural == self.up) - (natural == self.down)
        return DEGREES[min(max(place, 0), 3)]


@dataclass(frozen=True, eq=False)
class Roll:
    term: Term  # gives the total, the target if there is one, and whether it passes
    sign: str = ""  # how the total must compare with the target
    passes_or_fails: bool = False
    degrees: Degrees | None = None
    shown_as: Text = ()  # on a quote, in place of its formula
    # Where it is plain dice with a bonus, a quote gives it in figures.
    dice: str = ""
    bonus: Term | None = None
    target: Term | None = None
    total: Term | None = None  # before any item's help
    scale: Scale | None = None  # if an item can add to it


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # from 0
    name: str
    when: Term | None
    questions: tuple[Input, ...]
    remember: tuple[tuple[str, Term], ...]
    needs: tuple[Need, ...]
    cost: Term | None
    time: Term | None
    roll: Roll | None
    secret: bool
    on_pass: Effects
    on_fail: Effects
    bands: tuple[Band, ...]
    then: Effects

    @property
    def title(self) -> str:
        return self.name or f"step {self.number + 1}"

    @property
    def is_free(self) -> bool:
        return self.cost is None and self.time is None

    @property
    def has_dice(self) -> bool:
        return any(term.rolls for term in self.terms)

    @property
    def outcomes(self) -> list[Effects]:
        """One of these follows its roll."""
        return [band.effects for band in self.bands] or [self.on_pass, self.on_fail]

    @cached_property
    def effects(self) -> list[Effect]:
        return [effect for effects in (*self.outcomes, self.then) for effect in all_within(effects)]

    @property
    def better(self) -> int:
        """1 if a higher roll is better, −1 if a lower one is, and 0 if the total decides nothing."""
        if self.roll is None or self.roll.scale is None or self.roll.sign in ("=", "!="):
            return 0
        if self.roll.sign:
            return -1 if self.roll.sign.startswith("<") else 1
        numbered = sorted((one for one in self.bands if one.numbers), key=lambda one: one.lowest)
        if not numbered:
            return int("roll" in reads_of(self.terms_after_the_roll) or not self.bands)
        rest = [one for one in self.bands if not one.numbers and not one.holds]
        ends = [*numbered, *rest] if numbered[0].takes(1) else [*rest, *numbered]
        return -1 if ends[0].worth > ends[-1].worth else 1

    @property
    def jumps(self) -> list[int]:
        return jumps_in(self.effects)

    @property
    def terms(self) -> list[Term]:
        asked = [term for one in self.questions for term in one.terms]
        asked += [term for need in self.needs for term in need.terms]
        remembered = [term for _, term in self.remember]
        own = [self.when, self.cost, self.time, self.roll.term if self.roll else None]
        return [*asked, *remembered, *filter(None, own), *self.terms_after_the_roll]

    @property
    def terms_after_the_roll(self) -> list[Term]:
        tests = [band.holds for band in self.bands if band.holds]
        return [*tests, *(term for effect in self.effects for term in effect.terms)]


@dataclass(frozen=True, eq=False)
class Course:
    """The steps of an activity, and what its two ends bring."""

    steps: tuple[Step, ...]
    goal: Term | None
    on_success: Effects
    on_failure: Effects

    @property
    def questions(self) -> list[Input]:
        return [question for step in self.steps for question in step.questions]

    @cached_property
    def things(self) -> frozenset[str]:
        """The names of the questions that say what a price is of."""
        return frozenset(one.price_of for one in self.questions if one.price_of)

    @property
    def ending_effects(self) -> list[Effect]:
        return list(all_within((*self.on_success, *self.on_failure)))

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(reads_of(self._terms))

    @cached_property
    def only_told(self) -> frozenset[str]:
        """The names that only words for the player or the table read."""
        effects = (*(effect for step in self.steps for effect in step.effects), *self.ending_effects)
        words = {term for one in effects if isinstance(one, Tell) and one.is_seen for term in one.terms}
        return frozenset(reads_of(words) - reads_of(term for term in self._terms if term not in words))

    @property
    def _terms(self) -> list[Term | None]:
        terms = [term for step in self.steps for term in step.terms]
        return [*terms, *(term for effect in self.ending_effects for term in effect.terms), self.goal]

    @cached_property
    def units(self) -> frozenset[Unit]:
        """What its times are written in. One may come by way of a remembered value."""
        times = [step.time for step in self.steps if step.time and not step.time.is_always_zero]
        remembered = [term for step in self.steps for _, term in step.remember if term.kind == "time"]
        reads = reads_of([*times, *remembered])
        found: dict[Unit, object] = {
            "days": reads & {DAY, WEEK},
            "actions": ACTION in reads,
            "hours": times and reads.isdisjoint([DAY, WEEK, ACTION]),
        }
        return frozenset(unit for unit, is_used in found.items() if is_used)

    @property
    def by_the_hour(self) -> bool:
        return "hours" in self.units

    def after(self, step: Step) -> int:
        """Where the work goes if nothing sends it elsewhere. With a goal, the last step is repeated."""
        if step.number + 1 < len(self.steps):
            return step.number + 1
        return step.number if self.goal else SUCCESS


@dataclass(frozen=True, eq=False)
class Activity:
    written: model.Activity
    frozen: str  # a whole rule file of this activity alone, which work under way keeps
    course: Course
    effects: Effects  # of every step and both ends
    needs: tuple[Need, ...]
    helpers_needs: tuple[Need, ...]
    most_helpers: Term | None
    approval_if: Term | None  # where only some starts need the GM
    every: int | None  # days, for one that runs by itself
    longest_break: Term | None
    fields: Mapping[str, Input]  # those of spells too, as spell.name
    remembered: Mapping[str, Kind]
    reads: frozenset[str]
    uses: frozenset[tuple[str, str]]  # the fields, values and tables that its formulas name
    about_a_spell: bool
    about_a_book: bool  # as a whole, and none of its spells
    needed: tuple[frozenset[str], ...]  # from each step on, the names whose values still matter
    secret_terms: frozenset[Term]
    secret_names: frozenset[str]
    leaks: tuple[str, ...]  # where the rule itself gives a secret away

    @property
    def name(self) -> str:
        return self.written.name

    @cached_property
    def helped(self) -> dict[int, tuple[Scale, int]]:
        """The rolls that an item helps, by their step's number, each with the way that is `better`.

        A later roll with no target is left alone, since it is as a rule a table of mishaps or prizes.
        """
        rolls = [(step, step.roll) for step in self.course.steps if step.roll]
        has_tests = any(roll.sign for _, roll in rolls)
        return {
            step.number: (
                replace(roll.scale, name=f"{roll.scale.name} of {self._title_of(step)}"),
                step.better,
            )
            for step, roll in rolls
            if roll.scale and step.better
            if roll.sign or (step is rolls[0][0] and (step.bands or not has_tests))
        }

    def _title_of(self, step: Step) -> str:
        return (
            f"{self.name} ({step.title})" if sum(bool(s.roll) for s in self.course.steps) > 1 else self.name
        )

    @cached_property
    def lists(self) -> frozenset[str]:
        """The names of the questions that pick several."""
        return frozenset(name for one in self.course.questions if one.several for name in (one.name, one.key))

    @property
    def goal_is_a_price(self) -> bool:
        """Then progress is counted in money."""
        return any(one.type == "amount" and one.name == self.written.goal for one in self.course.questions)

    def has(self, *kinds: type) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)

    @property
    def key(self) -> str:
        """Tries and locks are shared by all the ways of learning a spell, and likewise in the other kinds."""
        return self.name if self.written.kind == "other" else self.written.kind

    @property
    def sources(self) -> tuple[model.Source, ...]:
        if self.written.from_:
            return self.written.from_
        return ("grimoire", "scroll", "teacher") if self.written.kind == "learning" else ("nothing",)

    @property
    def makes(self) -> str:
        return self.written.makes or "entry" if self.written.kind == "grimoires" else ""
