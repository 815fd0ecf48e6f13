"""/downtime"""

from typing import Any, Literal

from discord import Interaction
from discord.app_commands import Transform

from cogs.ui import options as o
from cogs.ui.buttons import on_button
from cogs.ui.commands import command, group, move_command, optional, required, switch
from cogs.ui.replies import answer
from rules.moves import Move
from services import suggestions
from services.characters.status import status as show_status
from services.core import preferences
from services.moves import odds, quotes, stopped_orders

downtime = group("downtime", "Your news, your standing order and the campaign's other activities.")

Orderable = Transform[str, o.Suggested(suggestions.orderable)]

on_button("status", show_status)
on_button("go-on", stopped_orders.go_on)
on_button("queue", quotes.queue, replaces=True)


@command(
    downtime,
    "Your home: your news, what waits on you, and all that you can do.",
    wizard="Only this character",
)
async def status(interaction: Interaction, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, show_status, wizard)


@command(
    downtime,
    "Give a standing order: work that goes on every week, within one budget.",
    project=optional(Orderable, "The work to keep at. Leave every option out to end the order"),
    budget=optional(o.Money, "The most that it may spend in all", passed_as="money"),
    risky=switch("Go ahead with rolls that can lose more than their fee, without asking"),
    wizard=optional(o.Wizard),
    then=optional(o.Queue, "What comes next, such as: copy Ward; Dry Ink; research Salt Circle"),
    skip=switch("Skip the work that the order has reached, and go on to the next"),
    repeat=switch("Begin the work again whenever it ends, with the same answers, until you stop it"),
)
async def plan(interaction: Interaction, **given: Any) -> None:
    wizard = given.pop("wizard", None)
    verb = "downtime.queue" if "then" in given or "skip" in given else "downtime.plan"
    await answer(interaction, quotes.begin, wizard, Move(verb=verb, **given))


@command(downtime, "Choose how you are reminded.", mode="A ping at the table, a direct message, or neither")
async def reminders(interaction: Interaction, mode: Literal["ping", "dm", "off"]) -> None:
    await answer(interaction, preferences.set_reminders, mode)


_ACTIVITY = "Which activity. /activity list describes them"
_ANSWER = "Answers to its questions, with semicolons between them. Leave it out to be asked"

Activity = Transform[str, o.Suggested(suggestions.from_the_rules("activity"))]
Joinable = Transform[str, o.Suggested(suggestions.from_the_rules("joinable"))]

move_command(
    "downtime.start",
    "Begin one of the campaign's activities, such as crafting or training.",
    activity=required(Activity, _ACTIVITY, passed_as="activity_name"),
    answer=optional(o.Line, _ANSWER),
    spell=optional(o.Spell, "If the activity is about a spell"),
    source=optional(o.Source, "If it is done from a grimoire or scroll"),
    teacher=optional(o.Tutor, "If it is done with a teacher"),
)

move_command(
    "downtime.work",
    "Work on an activity that you have begun or joined.",
    project=optional(o.Pastime),
    time=optional(o.Time, "At most this long, such as 3 days. Leave it out for all that you can"),
    hours=optional(o.Hours),
    answer=optional(o.Line, _ANSWER),
)

move_command(
    "downtime.odds",
    "An activity's chances, and the time and money that it takes.",
    odds.show,
    activity=optional(Activity, _ACTIVITY, passed_as="activity_name"),
    project=optional(o.Pastime),
    answer=optional(o.Line, "The answers to suppose, with semicolons between them"),
    spell=optional(o.Spell, "If the activity is about a spell"),
)

move_command(
    "downtime.join", "Help with another character's work.", project=required(Joinable, "Whose work to join")
)

move_command(
    "downtime.abandon", "Give up an activity, or stop helping with one.", project=optional(o.Pastime)
)
