"""Telling of a move's dice, and the lines that a result can do without. The dice are on record even so."""

from dataclasses import dataclass
from typing import Any

from rules.own.activities.parts import Band, Roll, Step
from rules.own.effects.changes import ChangeValue
from rules.own.effects.effect import Effect, all_within
from rules.own.effects.payments import Payment
from rules.own.effects.steering import If
from rules.own.formulas.terms import Result
from rules.own.play.results import Results
from rules.own.walking import reports
from rules.own.walking.reports import Throws
from rules.turn import Note


@dataclass(frozen=True)
class Rolled:
    """An open roll, for the first line of the result."""

    step: Step
    total: Any
    passed: bool | None  # if it is a check
    bare_line: Note | None  # the line of its dice, if that has only the total


class DiceLines:
    def __init__(self, results: Results, *, aloud: bool) -> None:
        self._results, self._turn, self._walk, self._aloud = results, results.turn, results.walk, aloud
        self.rolls: list[Rolled] = []

    def tell(self, line: str, *, secretly: bool) -> None:
        turn = self._turn
        if not secretly:
            turn.rolls_for(*filter(None, [self._results.work.spell]), *self._walk.facts.spells)
            turn.show_dice(line, aloud=self._aloud)
        if secretly or turn.scene.common.blind_rolls:
            turn.whisper(line)

    def tell_roll(self, step: Step, roll: Roll, facts: dict[str, Result], *, secretly: bool) -> None:
        turn, throws, aid = self._turn, self._walk.throws, self._walk.aid_in(step)
        bare_line, told = None, len(turn.notes)
        self.tell(reports.roll(step, roll, throws, facts) + aid.aloud, secretly=secretly)
        if not aid.aloud and _is_bare(step, roll, throws, facts["roll"]):
            bare_line = next((one for one in turn.notes[told:] if one.audience != "gm"), None)
        aid.report(turn, secret=secretly)
        if not secretly:
            passed = bool(facts["passed"]) if roll.passes_or_fails else None
            turn.tone = "plain" if passed is None else "good" if passed else "bad"
            self.rolls.append(Rolled(step, facts["roll"], passed, bare_line))

    def tell_band(self, step: Step, band: Band) -> None:
        assert step.roll is not None
        if {step.roll.term, *(one.holds for one in step.bands)} & self._walk.activity.secret_terms:
            self._turn.whisper(band.name)
            return
        (self._turn.announce if self._aloud else self._turn.tell)(band.name)
        if all(isinstance(one, Payment) for one in band.effects):
            self._turn.as_routine(-1)  # the coins say it all


def _is_bare(step: Step, roll: Roll, throws: Throws, total: Any) -> bool:
    """One die with nothing added, and read by its number alone."""
    is_one_die = [(one.kept, one.dropped) for _, one in throws] == [((total,), ())]
    return is_one_die and not (roll.sign or roll.shown_as or any(band.holds for band in step.bands))


def idle_luck(effect: Effect, told: list[Note]) -> Note | None:
    """The line of a chance event's die, where nothing that the player can see came of it."""
    if not isinstance(effect, If) or not effect.holds.rolls:
        return None
    seen = [note for note in told if note.audience != "gm"]
    is_idle = (
        len(seen) == 1
        and told[0] is seen[0]
        and not any(isinstance(one, ChangeValue) for one in all_within([effect]))
    )
    return seen[0] if is_idle else None
