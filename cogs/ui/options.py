"""The types of the commands' options. Each is bounded, and text is cleaned on the way in."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from cogs.ui.replies import caller_of, store_of
from rules import limits, systems
from rules.values import Refusal
from rules.words.names import shown
from rules.words.text import clean, cut, one_line
from rules.words.typed import as_typed, named_values
from services import suggestions

# The box is longer than a name, since Discord counts each part of an emoji and labels get pasted in.
NAME_BOX = limits.NAME * limits.UNITS_IN_A_CHARACTER
_CHOICE = 100  # the most characters that Discord shows of one

Choices = list[app_commands.Choice[int | float | str]]


class Typed(app_commands.Transformer):
    def __init__(self, most: int, *, lines: bool = False) -> None:
        self._most, self._tidy = most, clean if lines else one_line

    @property
    def max_value(self) -> int:
        return self._most

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return self._tidy(value)


class Suggested(Typed):
    """A name that autocompletes, or with `several`, a list of them."""

    def __init__(self, source: suggestions.Source, *, several: bool = False, most: int = NAME_BOX) -> None:
        super().__init__(limits.SPELL_LIST if several else most, lines=several)
        self.source, self.several = source, several

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str, /) -> Choices:
        wizard = one_line(interaction.namespace.wizard or "") or None
        typed = clean(str(value))
        try:
            store, caller = store_of(interaction), caller_of(interaction)
            found = await suggestions.suggest(store, caller, self.source, wizard, typed, several=self.several)
        except Refusal:
            return []
        return [app_commands.Choice(name=shown(label), value=name) for label, name in found]


class SuggestedZone(Typed):
    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str, /) -> Choices:
        found = await suggestions.suggest_zones(store_of(interaction), clean(str(value)))
        return [app_commands.Choice(name=label, value=zone) for label, zone in found]


Name = Transform[str, Typed(NAME_BOX)]  # the rules check the real limit, and explain it
Line = Transform[str, Typed(limits.LINE)]
Text = Transform[str, Typed(limits.DESCRIPTION, lines=True)]
Money = Transform[str, Typed(120)]
Time = Transform[str, Typed(40)]

Wizard = Transform[str, Suggested(suggestions.own_wizards)]
WizardOrRetired = Transform[str, Suggested(suggestions.own_wizards_with_retired)]
AnyWizard = Transform[str, Suggested(suggestions.all_wizards)]
Party = Transform[str, Suggested(suggestions.all_parties)]
Spell = Transform[str, Suggested(suggestions.spells)]
KnownSpell = Transform[str, Suggested(suggestions.known_spells)]
KnownSpells = Transform[str, Suggested(suggestions.known_spells, several=True)]
ListedSpell = Transform[str, Suggested(suggestions.catalogue)]
ListedSpells = Transform[str, Suggested(suggestions.catalogue, several=True)]
SpellClass = Transform[str, Suggested(suggestions.classes)]
School = Transform[str, Suggested(suggestions.schools)]
Unclaimed = Transform[str, Suggested(suggestions.unclaimed)]
FreeSpells = Transform[str, Suggested(suggestions.from_the_rules("free spells"), several=True)]
Research = Transform[str, Suggested(suggestions.projects("research"))]
Queue = Transform[str, Suggested(suggestions.work, several=True)]
ResearchList = Transform[str, Suggested(suggestions.projects("research"), several=True)]
Learning = Transform[str, Suggested(suggestions.projects("learning"))]
Scribing = Transform[str, Suggested(suggestions.projects("scrolls"))]
Binding = Transform[str, Suggested(suggestions.projects("grimoires"))]
Pastime = Transform[str, Suggested(suggestions.projects("other"))]
Grimoire = Transform[str, Suggested(suggestions.held("grimoire"))]
Book = Transform[str, Suggested(suggestions.held("grimoire", "notes"))]
Printable = Transform[str, Suggested(suggestions.printable)]
Tome = Transform[str, Suggested(suggestions.tomes)]
Notes = Transform[str, Suggested(suggestions.held("notes"))]
Scroll = Transform[str, Suggested(suggestions.piled("scroll"))]
Gear = Transform[str, Suggested(suggestions.piled("gear"))]
Held = Transform[str, Suggested(suggestions.piled())]
Source = Transform[str, Suggested(suggestions.held("grimoire", "scroll"))]
Tutor = Transform[str, Suggested(suggestions.tutors)]
Field = Transform[str, Suggested(suggestions.fields)]
Subject = Transform[str, Suggested(suggestions.subjects)]
Zone = Transform[str, SuggestedZone(limits.LINE)]
Campaign = Transform[str, Suggested(suggestions.campaigns)]

# These suggest nothing to anyone but the GM.
GmWizard = Transform[str, Suggested(suggestions.gm_wizards)]
GmGroups = Transform[str, Suggested(suggestions.gm_groups, several=True)]
GmParty = Transform[str, Suggested(suggestions.gm_parties)]
GmSpell = Transform[str, Suggested(suggestions.gm_spells)]
GmSpells = Transform[str, Suggested(suggestions.gm_spells, several=True)]
GmSchool = Transform[str, Suggested(suggestions.gm_schools)]
GmItem = Transform[str, Suggested(suggestions.gm_items)]
GmTeacher = Transform[str, Suggested(suggestions.gm_teachers)]
GmSource = Transform[str, Suggested(suggestions.gm_sources)]
GmTutor = Transform[str, Suggested(suggestions.gm_tutors)]
GmField = Transform[str, Suggested(suggestions.gm_fields)]
GmSubject = Transform[str, Suggested(suggestions.gm_subjects)]
GmCondition = Transform[str, Suggested(suggestions.gm_conditions)]

WizardLevel = Range[int, 1, limits.WIZARD_LEVEL]
SpellLevel = Range[int, 0, limits.SPELL_LEVEL]
Intelligence = Range[int, 1, limits.INTELLIGENCE]
Hours = Range[int, 0, limits.HOURS]
SomeHours = Range[int, 1, limits.HOURS]
SignedHours = Range[int, -limits.HOURS, limits.HOURS]
Small = Range[int, 0, 1000]
Positive = Range[int, 1, 1000]
Count = Range[int, 1, limits.COUNT]
Multiple = Range[int, 1, 1_000_000]
Weeks = Range[int, 1, limits.WEEKS]
Days = Range[int, 1, limits.DAYS]
Percent = Range[int, 1, 100]

RULES = [
    app_commands.Choice(name=cut(f"{one.name}: {one.summary}", _CHOICE), value=one.name)
    for one in systems.choices()
]
Activity = Literal["research", "learning", "scrolls", "grimoires"]

# What the options of each group's odds command mean.
CONSIDERED = "A spell that you are only considering"
ANY_OF_LEVEL = "To ask about any spell of this level, without naming one"


def take_details(given: dict[str, Any], *names: str) -> dict[str, str]:
    """Takes the options that belong to the rule systems out of `given`, as text by name.

    The option `details` holds any others, as a list such as `name: value; name: value`.
    """
    others = named_values(given.pop("details", None), "name: value; name: value")
    typed = {name.casefold(): value for name, value in others}
    return typed | {name: as_typed(given.pop(name)) for name in names if name in given}
