"""What each result of a roll goes on to cost or to bring, for a quote's seal."""

from dataclasses import dataclass

from rules.odds.card import GAINED
from rules.own.activities.parts import Roll, Step
from rules.own.counting.supposing import Outset, Supposing
from rules.own.formulas.terms import Result
from rules.own.mistakes import Fault
from rules.own.vocabulary.inputs import Input
from rules.own.walking.walk import Stop


@dataclass(frozen=True)
class Sequel:
    money: int = 0
    hours: int = 0
    gained: int = 0


def sequel_of(outset: Outset, rolled: dict[str, Result]) -> Sequel | None:
    """The roll's own effects, and the later steps too if nothing in them is left open. None if unknown."""
    walk, found = _AfterTheRoll(outset, rolled), None
    try:
        walk.play_step()
        found = walk.so_far
        for _ in outset.activity.course.steps:
            if not walk.is_over:
                walk.play_step()
    except (Stop, Fault):
        return found
    return walk.so_far if walk.is_over else found


class _AfterTheRoll(Supposing):
    def __init__(self, outset: Outset, rolled: dict[str, Result]) -> None:
        super().__init__(outset)
        self._rolls = [rolled]

    @property
    def so_far(self) -> Sequel:
        return Sequel(self.money, self.time, int(sum(gain for what, gain in self.tally if what == GAINED)))

    def roll(self, step: Step, roll: Roll) -> dict[str, Result]:
        if not self._rolls:
            raise Stop
        return self._rolls.pop()

    def answer(self, step: Step, question: Input) -> Result:
        raise Stop
