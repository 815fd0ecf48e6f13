"""/activity"""

from typing import TYPE_CHECKING, Any, Literal

from discord import Attachment, Interaction
from discord.app_commands import Transform

from cogs.ui import buttons, uploads
from cogs.ui import options as o
from cogs.ui.commands import card_command, command, group, optional
from cogs.ui.later import Later
from cogs.ui.replies import answer, caller_of, store_of
from rules.moves import Move
from services import suggestions
from services.activities import showing
from services.library.game_lists import offering

if TYPE_CHECKING:
    from services.activities import browsing, builder, changing
else:
    browsing = Later("services.activities.browsing")
    builder = Later("services.activities.builder")
    changing = Later("services.activities.changing")

activity_commands = group("activity", "What characters can do in their downtime, and by what rule.")

buttons.on_button("activity", offering(changing.confirm), replaces=True)
buttons.on_button("activity-reading", changing.take_reading, replaces=True)
buttons.on_button("activity-try", showing.try_on_a_sample)
buttons.on_button("activity-list", showing.list_activities)
buttons.on_form("activity-form", changing.open_form, changing.fill_form)
buttons.on_button("build", builder.press, replaces=True)
buttons.on_button("build-open", builder.begin_with)
buttons.on_button("build-confirm", offering(builder.confirm), replaces=True)
buttons.on_form("build-form", builder.open_form, builder.fill_form, replaces=True)
buttons.on_button("shelf-open", browsing.browse)
buttons.on_button("shelf", browsing.browse, replaces=True)
buttons.on_button("shelf-look", browsing.look, replaces=True)
buttons.on_button("shelf-add", browsing.add, replaces=True)
buttons.on_button("shelf-remove", browsing.remove, replaces=True)

Activity = Transform[str, o.Suggested(suggestions.of_campaign(showing.activity_names))]
GmActivity = Transform[str, o.Suggested(suggestions.of_campaign(showing.activity_names, gm=True))]

_KIND = optional(
    Literal["research", "learning", "scrolls", "grimoires", "other"],
    "What comes of it: a spell, a scroll, an entry in a book, or other",
)
_RULE = {
    "cost": optional(o.Line, "Such as 50 gp, or 100 gp per spell level"),
    "time": optional(o.Line, "Such as 1 workweek, or 1 day per 25 gp"),
    "roll": optional(o.Line, "Such as DC 15 Arcana, 2 in 6, 85% or 2d6"),
    "gain": optional(o.Line, "What success brings, such as 2d6 x 10 gp, 100 xp or 1d6 rations"),
    "results": optional(o.Line, "A table, such as 6 or less: pay 50 gp; 7-9: nothing; 10+: gain 100 xp"),
    "needs": optional(o.Line, "Such as wizards only, level 5+"),
    "secret": optional(bool, "The GM alone sees the roll"),
    "approval": optional(bool, "The GM approves each start"),
    "fail": optional(o.Line, "What a failed roll brings, such as pay 2d6 gp"),
    "fields": optional(o.Line, "New sheet fields and their defaults, such as arcana; wisdom: 10"),
    "source": optional(o.Line, "What it is done from, such as spellbook or scroll"),
    "every": optional(o.Line, "To have it run by itself: daily, weekly, monthly or 2 weeks"),
}


@command(
    activity_commands,
    "GM: enter a rule of your table's own. Give only a name to build it with buttons.",
    kind=_KIND,
    **_RULE,
    helpers=optional(
        Literal["together", "alongside", "take turns", "free", "none"], "How other characters can join in"
    ),
    description=optional(o.Line, "A line for the players"),
)
async def add(interaction: Interaction, name: o.Name, **rule: str | bool) -> None:
    if rule.keys() <= {"kind"}:
        await answer(interaction, builder.begin, name, str(rule.get("kind", "other")))
    else:
        await answer(interaction, changing.add, name, rule)


@command(
    activity_commands,
    "GM: change an activity. Name only the activity to edit it with buttons.",
    enabled=optional(bool, "Turn it on or off"),
    **_RULE,
    kind=_KIND,
)
async def edit(interaction: Interaction, activity: GmActivity, **changes: str | bool) -> None:
    if changes:
        await answer(interaction, changing.edit, activity, changes)
    elif ids := await changing.form_id(store_of(interaction), caller_of(interaction), activity):
        await buttons.open_form(interaction, ":".join(("sw:activity-form", *ids)), {})
    else:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await answer(interaction, builder.begin_with, activity)


edit.extras["opens_a_form_with"] = {"activity"}


@command(activity_commands, "GM: remove an activity. Work under way finishes as it began.")
async def remove(interaction: Interaction, activity: GmActivity) -> None:
    await answer(interaction, changing.remove, activity)


card_command(activity_commands, "list", "The campaign's activities.", showing.list_activities)
card_command(
    activity_commands, "browse", "GM: ready-made activities, each added with one press.", browsing.browse
)


@command(activity_commands, "An activity's rule, in plain words.")
async def show(interaction: Interaction, activity: Activity) -> None:
    await answer(interaction, showing.show, activity)


@command(
    activity_commands,
    "GM: see an activity's odds and one game of it. Nothing is changed.",
    wizard="Whose sheet to go by. Leave it out for a sample one",
    spell=optional(o.GmSpell),
    level=optional(o.SpellLevel, o.ANY_OF_LEVEL),
    source=optional(Literal["nothing", "grimoire", "scroll", "teacher"], "What it is done from"),
    answer=optional(o.Line, "Answers to its questions, with semicolons between them"),
)
async def try_(
    interaction: Interaction, activity: GmActivity, wizard: o.GmWizard | None = None, **given: Any
) -> None:
    await answer(interaction, showing.try_out, wizard, activity, Move(verb="activity.try", **given))


@command(activity_commands, "GM: take the campaign's own rules from a file.", file="A rule file, in YAML")
async def import_(interaction: Interaction, file: Attachment) -> None:
    await changing.check_upload(store_of(interaction), caller_of(interaction), file.size)
    await answer(interaction, changing.import_file, await uploads.fetch(file))


card_command(
    activity_commands,
    "export",
    "GM: download the campaign's rules as a file that you can edit.",
    showing.export,
)
