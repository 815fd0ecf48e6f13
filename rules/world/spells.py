"""Spells, and a campaign's catalogue of them."""

from collections.abc import Callable, Iterable
from functools import cached_property

from pydantic import Field

from rules import limits
from rules.values import EMPTY, Value, WithParts
from rules.words import other_names
from rules.words.names import Named, fold
from rules.words.text import END_SPELL, SPELL, strong

DRAFT = "draft"  # the id of a proposed spell that the GM has yet to approve


class Spell(WithParts):
    id: str
    name: str
    level: int = Field(ge=0, le=limits.SPELL_LEVEL)
    description: str = ""
    school: str = ""
    classes: dict[str, int] = EMPTY  # its level for each class that has it, by the class's name in lower case
    range: str = ""
    duration: str = ""
    casting_time: str = ""
    hidden: bool = False
    inventor: str = ""
    # A removed spell is kept on record, so that an undo never restores a reference to a missing one.
    removed: bool = False
    # The wizard whose proposal the GM has answered. It stays hidden until their player accepts the answer.
    offered_to: str | None = None
    proposed_by: str = ""  # the id of the character who thought of it, for the chronicle

    @property
    def main_school(self) -> str:
        """“Conjuration (Creation) [Fire]” is of the school Conjuration."""
        return self.school.partition("[")[0].partition("(")[0].strip()

    def __str__(self) -> str:
        """Returns a mark that holds the id. It becomes a name once the audience is known."""
        return strong(self.name) if self.id == DRAFT else f"{SPELL}{self.id}{END_SPELL}"

    @property
    def with_its_level(self) -> str:
        """To begin a refusal with. One that is only supposed may be named by its level already."""
        return f"{'That spell' if self.id == DRAFT else self} is of level {self.level}"


class Technique(Value):
    """One caster's components, gestures or casting time for a spell. No rule reads it."""

    text: str
    by: str  # a name, as an author's is, so that it outlasts the character

    def __str__(self) -> str:
        return f"{self.by}'s technique: {self.text}"


class Catalogue:
    def __init__(self, spells: Iterable[Spell] = ()) -> None:
        self.by_id = {spell.id: spell for spell in spells}

    def __getitem__(self, spell_id: str) -> Spell:
        return self.by_id[spell_id]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.by_id == other.by_id

    @cached_property
    def listed(self) -> list[Named[Spell]]:
        """Every spell by name, the hidden ones too."""
        return [
            Named(
                spell, spell.id, spell.name, f"level {spell.level}{_which(spell, namesakes)}", is_a_spell=True
            )
            for _, namesakes in sorted(self._by_name.items())
            for spell in namesakes
        ]

    def called(self, name: str) -> Spell | None:
        """Of namesakes, it is the one that players can see."""
        return next(iter(self.all_called(name)), None)

    def all_called(self, name: str) -> list[Spell]:
        """There are several only where a player has given their own spell a hidden one's name."""
        return self._by_name.get(fold(name), [])

    def also_called(
        self, name: str, among: Callable[[Spell], bool] = lambda spell: True, *, any_inventor: bool = True
    ) -> Spell | None:
        """The spell that has this as another name, unless two have an equal claim."""
        for key in other_names.sought_under(fold(name), any_inventor=any_inventor):
            if found := list(filter(among, self._by_other_name.get(key, ()))):
                return found[0] if len({fold(spell.name) for spell in found}) == 1 else None
        return None

    def meant_in_a_file(
        self,
        name: str,
        level: int | None,
        description: str,
        among: Callable[[Spell], bool] = lambda spell: True,
    ) -> Spell | None:
        """As `also_called`, but “Ada's Fireball” is her own if it has a text or a level of its own."""
        spell = self.also_called(name, among, any_inventor=not description)
        if spell is None or other_names.spelling(fold(name)) == other_names.spelling(fold(spell.name)):
            return spell
        return spell if level in (None, spell.level, *spell.classes.values()) else None

    @cached_property
    def _by_other_name(self) -> dict[str, list[Spell]]:
        filed: dict[str, list[Spell]] = {}
        for name, namesakes in self._by_name.items():
            for key in other_names.filed_under(name):
                filed.setdefault(key, []).extend(namesakes)
        return filed

    @cached_property
    def _by_name(self) -> dict[str, list[Spell]]:
        by_name: dict[str, list[Spell]] = {}
        for spell in sorted(self.by_id.values(), key=lambda spell: spell.hidden):
            if not spell.removed:
                by_name.setdefault(fold(spell.name), []).append(spell)
        return by_name


def _which(spell: Spell, namesakes: list[Spell]) -> str:
    return ", hidden" if spell.hidden and not namesakes[0].hidden else ""
