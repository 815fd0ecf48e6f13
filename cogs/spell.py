"""/spell"""

from typing import TYPE_CHECKING, Any

from discord import Attachment, Interaction, app_commands

from cogs.ui import options as o
from cogs.ui import uploads
from cogs.ui.buttons import on_button
from cogs.ui.commands import command, group, optional, required
from cogs.ui.later import Later
from cogs.ui.replies import answer, caller_of, store_of
from rules.catalogue.edits import SpellEdit
from rules.words.classes import class_levels
from services.imports.uploads import Upload, check_rights
from services.library import catalogue, game_lists, sharing

if TYPE_CHECKING:
    from services.imports.spells import spell_import
else:
    spell_import = Later("services.imports.spells.spell_import")

spells = group("spell", "The campaign's spells.")

on_button("share", sharing.preview)
on_button(sharing.POST, sharing.post, replaces=True)
on_button("remove-spell", catalogue.remove, replaces=True)
on_button("game-spells", game_lists.SPELLS.preview)
on_button("add-game-spells", game_lists.SPELLS.add, replaces=True)
on_button("import-spells", spell_import.confirm, replaces=True)
on_button("spell-column", spell_import.pick_column, replaces=True)

_FIELDS = {
    "description": optional(o.Text, "What it does"),
    "hidden": optional(bool, "Players don't know of it until they discover it"),
    "school": optional(o.Name, "Its school"),
    "healing": optional(bool, "It heals the living, where the rules care (jar)"),
    "multiple": optional(o.Multiple, "Its experience multiple, where the rules use one (college)"),
    "type": optional(o.Name, "Its type, where the rules use one (college: GK, GKR, SK, SKR or Arcane)"),
    "college": optional(o.Name, "The college that it belongs to, where the rules have colleges"),
    "language": optional(o.Name, "The language that it is written in, where the rules care (college)"),
    "points": optional(o.Name, "Its cost in spell points, where the rules use them (tutelage)"),
    "requires": optional(
        o.GmSpells, "Spells that must be known first (tutelage), with semicolons between them"
    ),
    "details": optional(o.Line, "Any other fields that your rules give a spell, as name: value; name: value"),
    "classes": optional(o.Line, "Who has it, and at what level if that differs: wizard, bard 2"),
    "range": optional(o.Line, "Its range"),
    "duration": optional(o.Line, "How long it lasts"),
    "casting_time": optional(o.Line, "How long it takes to cast"),
}


def _edit(fields: dict[str, Any]) -> SpellEdit:
    details = o.take_details(
        fields, "healing", "multiple", "type", "college", "language", "points", "requires"
    )
    if "classes" in fields:
        fields["classes"] = class_levels(fields["classes"])
    return SpellEdit(**fields, details=details)


@command(
    spells,
    "The spells that you know of.",
    level="Only those of this level",
    of_class=optional(o.SpellClass, "Only those of this class, at its levels"),
    school=optional(o.School, "Only those of this school"),
)
@app_commands.rename(of_class="class")
async def list_(
    interaction: Interaction, level: o.SpellLevel | None = None, wizard: o.Wizard | None = None, **only: str
) -> None:
    await answer(interaction, game_lists.offering(catalogue.list_spells), wizard, level, **only)


@command(spells, "Read about a spell.")
async def show(interaction: Interaction, spell: o.ListedSpell, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, catalogue.show, wizard, spell)


@command(
    spells,
    "GM: add a spell to the catalogue.",
    name=required(o.Name),
    level=required(o.SpellLevel, "Its level"),
    **_FIELDS,
)
async def add(interaction: Interaction, **fields: Any) -> None:
    await answer(interaction, catalogue.add, _edit(fields))


@command(
    spells,
    "GM: change a spell. Type none to clear a field.",
    name=optional(o.Name, "Its new name"),
    level=optional(o.SpellLevel, "Its level"),
    **_FIELDS,
)
async def edit(interaction: Interaction, spell: o.GmSpell, **fields: Any) -> None:
    await answer(interaction, catalogue.edit, spell, _edit(fields))


@command(spells, "GM: take a spell out of the catalogue.")
async def remove(interaction: Interaction, spell: o.GmSpell) -> None:
    await answer(interaction, catalogue.preview_removal, spell)


@command(
    spells,
    "GM: add or change many spells from a file.",
    file="CSV, TSV or xlsx; or JSON from 5e-database, Open5e, Avrae, 5etools or Foundry",
    of_class="Take only this class's spells, such as wizard",
)
@app_commands.rename(of_class="class")
async def import_(interaction: Interaction, file: Attachment, of_class: o.Name | None = None) -> None:
    await check_rights(store_of(interaction), caller_of(interaction))
    upload = Upload(file.filename, await uploads.fetch(file), of_class or "")
    await answer(interaction, spell_import.preview, upload)
