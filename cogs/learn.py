"""/learn"""

from discord import Interaction

from cogs.ui import options as o
from cogs.ui.commands import command, group, move_command, optional, required, switch
from cogs.ui.replies import answer
from services.characters import sheets
from services.moves import odds

learn = group("learn", "Learn a spell from a book, a scroll or a teacher.")

move_command(
    "learn.start",
    "Begin learning a spell.",
    spell=required(o.Spell),
    source=optional(o.Source, "The grimoire or scroll to learn from"),
    teacher=optional(o.Tutor, "Who teaches you"),
    triple_time=switch("College: take three times as long, for a better chance"),
    breakthrough=optional(bool, "Vancian: spend a breakthrough from a level-up, to learn it with no roll"),
)

move_command(
    "learn.work",
    "Put time into a spell that you are learning.",
    project=optional(o.Learning),
    time=optional(o.Time, "How long, such as 3 days or 4 h, where the rules let you choose"),
    hours=optional(o.Hours),
)

move_command("learn.free", "Pick the free spells that a level-up gave you.", spells=required(o.FreeSpells))


@command(learn, "How your learning stands.")
async def status(interaction: Interaction, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, sheets.projects, wizard, "learning")


move_command("learn.cast", "Adept: cast a copied spell for the first time.", spell=required(o.KnownSpell))

move_command("learn.aptitude", "Tutelage: have a non-mage tested for aptitude, once in their life.")

move_command(
    "learn.forget",
    "Tutelage: drop a spell from memory, to make room. It stays in your book.",
    spell=required(o.KnownSpell),
)

move_command(
    "learn.relearn",
    "Tutelage: take a day to bring a spell from your book back into memory.",
    spell=required(o.KnownSpell),
)

move_command("learn.abandon", "Give up learning a spell.", project=optional(o.Learning))

move_command(
    "learn.odds",
    "Your chances of learning a spell, by each source and teacher.",
    odds.show,
    project=optional(o.Learning),
    spell=optional(o.Spell, o.CONSIDERED),
    source=optional(o.Source, "Only from this grimoire or scroll"),
    teacher=optional(o.Tutor, "With this teacher"),
)
