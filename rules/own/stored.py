"""What data rules keep on sheets, spells and books."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from rules.own.formulas.terms import Kind, Result
from rules.values import EMPTY, Part, Value
from rules.words.names import fold
from rules.world.spells import Spell
from rules.world.wizards import Wizard

Stored = StrictBool | StrictInt | str | tuple[int, Annotated[int, Field(gt=0)]]  # a pair is a fraction
KeptDie = tuple[int, int, Annotated[int, Field(ge=1)]]  # its step, its sides and its face


def stored(value: Result) -> Stored:
    return (value.numerator, value.denominator) if isinstance(value, Fraction) else value


def restored(value: Stored) -> Result:
    return Fraction(*value) if isinstance(value, tuple) else value


def is_of_kind(value: Stored, kind: Kind) -> bool:
    return (kind == "text") == isinstance(value, str) and (kind == "truth") == isinstance(value, bool)


class Pick(Value):
    """A free spell that is still to be picked."""

    highest: int
    school: str = ""
    lowest: int = 0
    not_of: tuple[str, ...] = ()  # schools
    spell: str = ""  # its name, where only one will do


class Sheet(Part):
    key = "own.sheet"

    fields: dict[str, Stored] = EMPTY
    # These five are by `work_key`.
    tries: dict[str, int] = EMPTY
    failures: dict[str, int] = EMPTY  # since the last success
    closed_until_better: dict[str, tuple[str, Stored]] = EMPTY  # the field, and the value that it must pass
    standing_dice: dict[str, tuple[KeptDie, ...]] = EMPTY  # of work that was given up. They may be secret.
    refused_dice: dict[str, tuple[KeptDie, ...]] = EMPTY  # of moves that were refused after them. Secret.
    free_spells: tuple[Pick, ...] = ()
    took_first_spells: bool = False
    overruns: dict[str, int] = {}  # how often each rule ran past its budget. For the GM alone.
    proposed: tuple[str, ...] = ()  # spells that stay new to this character through every try at them
    # Each activity's hours that no week has counted yet, the oldest first.
    worked: tuple[tuple[str, Annotated[int, Field(gt=0)]], ...] = ()

    def split_worked(self, hours: int) -> tuple[dict[str, int], tuple[tuple[str, int], ...]]:
        """The oldest so many hours, and the rest. Banked time can be spent faster than the weeks pass."""
        taken: dict[str, int] = {}
        for name, worked in self.worked:
            taken[name] = min(worked, hours - sum(taken.values()))
        rest = tuple((name, worked - taken[name]) for name, worked in self.worked if worked > taken[name])
        return taken, rest


class Shared(Part):
    """On a party's treasury, the campaign's, a book or a sheet. See `vocabulary.sharing`."""

    key = "own.shared"

    values: dict[str, Stored] = EMPTY
    last_run: dict[str, int] = EMPTY  # the day on which each activity that runs for the group was last due


class SpellFields(Part):
    key = "own.spell"

    fields: dict[str, Stored] = EMPTY


class OwnBook(Part):
    """On a grimoire in which its owner's new spells are written."""

    key = "own.book"

    owner_id: str = ""


def work_key(activity: str, spell: Spell | None) -> str:
    """Tries are counted, and work is closed, for one activity with one spell."""
    return f"own:{fold(activity)}:{spell.id if spell else ''}"


def with_field(wizard: Wizard, name: str, value: Result) -> Wizard:
    if name in ("xp", "level", "intelligence"):
        return wizard.but(**{name: value})
    sheet = wizard.part(Sheet)
    return wizard.with_part(sheet.but(fields=sheet.fields | {name: stored(value)}))
