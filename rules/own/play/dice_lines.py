"""The lines of dice that a result can do without. The dice themselves are on record all the same."""

from dataclasses import dataclass
from typing import Any

from rules.own.activities.parts import Course, Roll, Step
from rules.own.effects.changes import ChangeValue
from rules.own.effects.effect import Effect, all_within
from rules.own.effects.steering import If
from rules.own.vocabulary.names import PROGRESS
from rules.own.walking.reports import Throws
from rules.turn import Note


@dataclass(frozen=True)
class Rolled:
    """An open roll, for the first line of the result."""

    step: Step
    total: Any
    passed: bool | None  # if it is a check
    bare_line: Note | None  # the line of its dice, if that has only the total


def is_bare(step: Step, roll: Roll, throws: Throws, total: Any) -> bool:
    """One die with nothing added, and read by its number alone."""
    is_one_die = [(one.kept, one.dropped) for _, one in throws] == [((total,), ())]
    return is_one_die and not (roll.sign or roll.shown_as or any(band.holds for band in step.bands))


def story_die(course: Course, effect: Effect, told: list[Note]) -> Note | None:
    """The line of a die that only picks the words of a story."""
    if isinstance(effect, ChangeValue) and effect.name in course.only_told - {PROGRESS}:
        return next((note for note in told if note.audience != "gm"), None)
    return None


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
