"""What each result of a roll leads to, found by playing on from it in every way that the dice can fall."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rules.odds.chain import FAILURE, SUCCESS, TooMany
from rules.own.activities.parts import Band, Roll, Step
from rules.own.counting.every_way import Counting
from rules.own.counting.supposing import Outset
from rules.own.effects.effect import FIELD, Effect
from rules.own.effects.payments import Money
from rules.own.effects.telling import Tell
from rules.own.formulas.terms import Result, Term
from rules.own.mistakes import Fault
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import PROGRESS
from rules.own.walking.reports import Throws
from rules.own.walking.walk import Stop

# Among a way's amounts, beside progress and the fields of the sheet. The last two are the later steps' price.
PAID, EARNED, REFUNDED, LOST_TIME, FREED, MORE_MONEY, MORE_TIME = (f":{number}" for number in range(7))

_BUDGET = 900


@dataclass
class Way:
    """One way in which the work can go on from the roll, up to its end, the next roll or a question."""

    band: Band | None
    passed: bool
    chance: Fraction = Fraction(0)
    amounts: Counter[str] = field(default_factory=Counter)
    phrases: list[str] = field(default_factory=list)  # each follows "you"
    figures: list[object] = field(default_factory=list)  # that the phrases go by
    words: list[str] = field(default_factory=list)  # that the player is told
    is_harmful: bool = False
    end: int | None = None  # SUCCESS, FAILURE or the step that it comes to. None if it goes round again.

    @property
    def facts(self) -> tuple[object, ...]:
        """For a seal, which no wording may change."""
        amounts = {name: amount for name, amount in self.amounts.items() if amount}
        return self.chance, amounts, self.end, *self.figures


def ways_after(outset: Outset, step: Step) -> list[Way]:
    """From the first time that the work comes to this step. Empty if they are too many, or any is secret."""
    activity = outset.activity
    # Words for the GM are never worked out here, so their dice tell nothing.
    words = {
        term for one in activity.effects if isinstance(one, Tell) and not one.is_seen for term in one.terms
    }
    if activity.secret_terms - words or activity.secret_names:
        return []
    walk = _Foreseeing(outset, step)
    try:
        return [replace(way, chance=chance) for way, chance in walk.forks.each(walk.one_way) if way]
    except (TooMany, Fault):
        return []


def results_of(outset: Outset, term: Term) -> list[tuple[Any, Throws]]:
    """Of one formula, where the work stands, with the dice behind each. Empty if they are too many."""
    try:
        return Counting(outset, _BUDGET).every_throw(term)
    except (TooMany, Fault):
        return []


class _Foreseeing(Counting):
    def __init__(self, outset: Outset, step: Step) -> None:
        super().__init__(outset, _BUDGET)
        self._outset, self._step = outset, step
        self._way: Way | None = None  # none until the roll is made
        self._is_a_refund = False

    def one_way(self) -> Way | None:
        self.begin_at(self._outset.place)
        self._way = None
        played, progress = set(), self.read(PROGRESS)
        with suppress(Stop):
            while not self.is_over and self.place.step not in played:
                self.budget.spend(1 + self.effort // 25)
                played.add(self.place.step)
                self.effort = 0
                self.play_step()
        if way := self._way:
            goal, at = self.activity.course.goal, self.place.step
            way.end = None if 0 <= at <= self._step.number or (goal and at == SUCCESS) else at
            changes: list[tuple[Any, Any]] = [*self.tally, ((FIELD, PROGRESS), self.read(PROGRESS))]
            for (what, name), more in changes:
                way.amounts[name] += more if what == FIELD else 0
            before: Any = progress
            way.amounts[PROGRESS] -= before
        return way

    def play_step(self) -> None:
        if self._way and self.place.step <= self._step.number:
            raise Stop
        super().play_step()

    def roll(self, step: Step, roll: Roll) -> dict[str, Result]:
        if self._way:
            raise Stop
        return super().roll(step, roll)

    def answer(self, step: Step, question: Input) -> Result:
        if self._way:
            raise Stop
        return super().answer(step, question)

    def landed(self, step: Step, band: Band | None) -> None:
        if step is self._step:
            self._way, self.tally = Way(band, bool(self.place.values["passed"])), []

    def ending(self) -> None:
        if self.activity.course.goal and self.place.step != FAILURE:
            raise Stop  # the chance of reaching the goal has a line of its own

    def apply(self, effect: Effect) -> None:
        if self._way:
            if phrase := effect.foretold(self):
                self._way.phrases.append(phrase)
                self._way.figures += effect.figures(self)
            self._way.words += filter(None, [effect.in_advance(self)] if isinstance(effect, Tell) else [])
            self._way.is_harmful |= bool(effect.loss(self))
        self._is_a_refund = isinstance(effect, Money) and effect.is_a_refund
        super().apply(effect)

    def _add(self, what: str, amount: int) -> None:
        if self._way:
            self._way.amounts[what] += amount

    def pay(self, money: int) -> None:
        self._add(MORE_MONEY, money)
        super().spend(money)

    def spend(self, money: int) -> None:
        self._add(PAID, money)
        super().spend(money)

    def earn(self, money: int) -> None:
        self._add(REFUNDED if self._is_a_refund else EARNED, money)
        super().earn(money)

    def take_time(self, hours: int) -> None:
        self._add(MORE_TIME if self.place.phase == "time" else LOST_TIME if hours > 0 else FREED, abs(hours))
        super().take_time(hours)
