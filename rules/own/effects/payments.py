"""Money and time, paid or gained."""

import math
import re
from dataclasses import dataclass
from types import SimpleNamespace
from typing import ClassVar, cast

from rules import limits
from rules.own.effects.effect import (
    Audience,
    Effect,
    Play,
    Reading,
    Supposition,
    Walking,
)
from rules.own.formulas.compiler import as_kind
from rules.own.formulas.grammar import formula_in_words
from rules.own.formulas.terms import Facts, Term
from rules.own.mistakes import Fault, Mistake
from rules.own.vocabulary.inputs import in_coin

TAKES = ("pay", "lose", "spend")
PERCENT = re.compile(r"(?:[\dd.]+|\([^()]*\)) ?%\.?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Payment(Effect):
    """Money and time are written alike, and told apart by their amount."""

    FORMS: ClassVar[tuple[str, ...]] = (r"(pay|lose|spend|gain|earn):? (.+)",)

    amount: Term
    takes: bool

    @classmethod
    def read(cls, reader: Reading, match: re.Match[str]) -> Effect:
        return payment(reader, match[1], match[2])

    def describe(self, audience: Audience) -> str:
        return formula_in_words(self.written)

    def foretold(self, walk: Walking) -> str:
        return ""

    @property
    def gives(self) -> bool:
        return not self.takes


def payment(reader: Reading, word: str, typed: str) -> Payment:
    takes = word.casefold() in TAKES
    if PERCENT.fullmatch(typed):
        raise Mistake(f"A percentage of what? Write it like {word} 10% of money.")
    try:
        term = reader.writer.compiler.formula(typed)
    except Mistake as mistake:
        is_a_thing = re.search(r"[^\W\d]{4,} [^\W\d]{2}|^an? ", typed) and re.fullmatch(r"[\w' ]+", typed)
        if mistake.path or not is_a_thing or takes:
            raise
        raise Mistake(f"{mistake} For a thing, write “gain item Rope” or “gain 1d4 items Rope”.") from None
    return Time(term, takes) if term.kind == "time" else Money(as_kind(term, "number", f"{word} 50"), takes)


class Money(Payment):
    EXAMPLES = ("pay 50", "gain 2d6 * 10")

    def play(self, play: Play) -> None:
        money = play.walk.hundredths(play.walk.value(self.amount), is_a_gain=self.gives)
        if self.takes and (paid := play.take_money(money)):
            play.tell_of_money("pays {}", paid, on_a_quote=False)
            play.walk.count("spent", in_coin(paid))
        elif self.gives and (gained := min(money, limits.MONEY - play.wizard.money)):
            play.turn.credit(money=gained, to=play.wizard)
            play.tell_of_money("gets {} back" if self.is_a_refund else "earns {}", gained)

    @property
    def is_a_refund(self) -> bool:
        """It is the price, or a share of it."""
        if self.takes or self.amount.rolls or self.amount.reads not in ({"cost"}, {"spent"}):
            return False
        try:
            return bool(self.amount.run(cast(Facts, SimpleNamespace(read=lambda name: 100))) <= 100)
        except Fault:
            return False

    def suppose(self, walk: Supposition) -> None:
        money = walk.hundredths(walk.value(self.amount), is_a_gain=self.gives)
        if self.takes:
            walk.spend(money)
            walk.count("spent", in_coin(money))
        else:
            walk.earn(money)

    def loss(self, walk: Walking) -> str:
        return "cost more money" if self.takes else ""


class Time(Payment):
    EXAMPLES = ("lose 1 day",)

    def play(self, play: Play) -> None:
        hours, wizard, scene = self._hours(play.walk), play.wizard, play.scene
        if self.takes:
            if lost := play.take_hours(hours):
                play.tell_deed(f"loses {scene.world.span(lost)}", on_a_quote=False)
            if lost < hours:
                play.turn.whisper(f"{wizard} lacked {scene.time(hours - lost)} of the time to be lost.")
        elif gained := min(hours, limits.HOURS - wizard.hours):
            play.turn.credit(hours=gained, to=wizard)
            play.tell_of_time_gained(gained)

    def suppose(self, walk: Supposition) -> None:
        walk.take_time(self._hours(walk) if self.takes else -self._hours(walk))

    def loss(self, walk: Walking) -> str:
        return "cost more time" if self.takes else ""

    def _hours(self, walk: Walking) -> int:
        time = walk.value(self.amount)
        return walk.hours(time) if self.takes else max(0, math.floor(time))
