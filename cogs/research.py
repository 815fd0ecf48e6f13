"""/research"""

from typing import Literal

from discord import Interaction
from discord.app_commands import Transform

from cogs.ui import options as o
from cogs.ui.commands import command, group, move_command, optional, required, switch
from cogs.ui.replies import answer
from rules import limits
from services import suggestions
from services.characters import sheets
from services.moves import odds

research = group("research", "Research a spell.")

# A player may well describe the effect here, so it takes as much as a description.
Sought = Transform[str, o.Suggested(suggestions.spells_and_clues, most=limits.DESCRIPTION)]

move_command(
    "research.start",
    "Begin researching a spell.",
    spell=optional(Sought, "A spell or a clue from the list, or the name of a new spell"),
    level=optional(o.SpellLevel, "For a new spell: its level"),
    description=optional(o.Text, "What it does. With no spell named, the GM picks or writes one"),
    grimoire=optional(o.Grimoire, "Vancian: the book that it will stand in", passed_as="item"),
    healing=switch("Jar: the new spell heals the living"),
    wizard=optional(o.Wizard),
    source=optional(o.Source, "A grimoire or scroll to work from, where the rules allow one"),
    teacher=optional(o.Tutor, "Who helps you, where the rules allow that"),
)

move_command(
    "research.sighting",
    "Tell the GM of strange magic that you met. It is free.",
    what=required(o.Text, "What you saw", passed_as="description"),
)

move_command(
    "research.work",
    "Put time and money into research, or make its next roll.",
    project=optional(o.Research),
    time=optional(o.Time, "How long, such as 3 days or 40 h. Leave it out for all that you can"),
    hours=optional(o.Hours),
    money=optional(o.Money, "How much money. Leave it out for all that you can"),
)

move_command(
    "research.roll",
    "Roll for research that is ready.",
    project=optional(o.Research),
    dice=optional(o.Line, "Jar: the dice to throw, such as 2d6 d20. Leave it out for the whole jar"),
    into=optional(Literal["book", "scroll"], "Jar: whether the spell goes into your book or onto a scroll"),
    order=optional(
        o.ResearchList,
        "Adept: the spells in the order to roll for them, with semicolons between",
        passed_as="spells",
    ),
)


@command(research, "How your research stands.")
async def status(interaction: Interaction, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, sheets.projects, wizard, "research")


move_command("research.enhance", "Adept: buy another try, when all your research rolls failed at a level-up.")

move_command(
    "research.notes", "Adept: put another wizard's notes to use.", item=required(o.Notes, "Which notes")
)

move_command(
    "research.study",
    "Jar: spend an action studying, to earn a die.",
    subject=required(o.Line, "What you study, such as a library, a book, a potion or a creature"),
)

buy = move_command(
    "research.buy",
    "Jar: buy dice for the jar.",
    die=required(o.Line, "Which die, such as d6, or a mix: d10 3d20", passed_as="dice"),
    count=optional(o.Positive, "How many"),
)


@buy.autocomplete("die")
async def _dice_on_sale(interaction: Interaction, typed: str) -> o.Choices:
    """Suggests only exact matches, since Enter on a near miss would turn a typed 3d20 into one d20."""
    dice = await o.Suggested(suggestions.from_the_rules("die")).autocomplete(interaction, "")
    return [die for die in dice if typed.strip().casefold() in str(die.value)]


move_command("research.shelve", "Adept: set research aside, and free its slot.", project=optional(o.Research))

move_command("research.resume", "Adept: take shelved research up again.", project=optional(o.Research))

move_command("research.abandon", "Give up research for good.", project=optional(o.Research))

move_command(
    "research.odds",
    "Your chances in research, what it will cost, and how to better them.",
    odds.show,
    project=optional(o.Research),
    target=optional(o.Percent, "Adept, jar: the chance that you want to reach, in %"),
    spell=optional(o.Spell, o.CONSIDERED),
    level=optional(o.SpellLevel, o.ANY_OF_LEVEL),
    wizard=optional(o.Wizard),
    answer=optional(o.Line, "If the rule asks you questions: the answers that you would give"),
)
