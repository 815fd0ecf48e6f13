"""/gm"""

from typing import Any, Literal

from discord import Interaction, Member
from discord.app_commands import Transform

from cogs.ui import options as o
from cogs.ui.buttons import on_button, on_form
from cogs.ui.commands import card_command, command, group, move_command, optional, required, switch
from cogs.ui.replies import answer
from rules.moves import Move
from services import suggestions
from services.advances import advancing, digest, weeks
from services.characters import dashboard as overview
from services.characters import grants
from services.characters.filters import Filter
from services.library import clues
from services.requests import answering
from services.requests import inbox as desk
from services.undo import last_advance, last_move

gm = group("gm", "GM: requests, rewards, time and corrections.")

on_button("inbox", desk.inbox, replaces=True)
on_button("inbox-approve", desk.approve, replaces=True)
on_form("inbox-amend", answering.open_amend, desk.approve, replaces=True)
on_form("inbox-reject", answering.open_reject, desk.reject, replaces=True)
on_button("inbox-answer", desk.pick, replaces=True)
on_form("inbox-answer-form", desk.open_pick, desk.pick, replaces=True)
on_button("clues", clues.review)
on_button("approve-all", desk.approve_all, replaces=True)
on_button("dashboard", overview.dashboard, replaces=True)
on_button("week", weeks.grant_period)
on_button("advance", advancing.advance, replaces=True)
on_button("advance-rewarded", advancing.toggle, replaces=True)
on_button("absent", advancing.toggle, replaces=True)
on_button("week-news", digest.news)
on_button("week-whispers", digest.whispers, replaces=True)
on_button("week-file", digest.as_a_file)
on_button("undo-advance", last_advance.preview)
on_button(last_advance.ACTION, last_advance.undo, replaces=True)
on_button("undo", last_move.undo, replaces=True)
on_button("undo-latest", last_move.preview)
on_button("undo-move", last_move.preview_move)
on_button("grant-all", grants.confirm, replaces=True)

_WHOSE = required(
    o.GmWizard, "Which character. To narrow the list, type party: Red, player: Mirela or state: idle"
)
_ONLY = {
    "party": optional(o.GmParty, "Only this party. Type none for those in no party"),
    "player": optional(Member, "Only this player's characters"),
    "state": optional(Literal["blocked", "ready", "working", "idle"], "Only characters in this state"),
}
_with_the_retired = suggestions.of_campaign(lambda reader: reader.world.wizard_names_with_retired(), gm=True)

PastWizard = Transform[str, o.Suggested(_with_the_retired)]
Wizards = Transform[str, o.Suggested(suggestions.gm_wizards, several=True)]
Tome = Transform[str, o.Suggested(suggestions.gm_tomes)]


def _filter(party: str = "", player: Member | None = None, state: str = "") -> Filter:
    return Filter(party, player.id if player else 0, state)


@command(gm, "The requests that wait on you, and the latest secret rolls.", **_ONLY)
async def inbox(interaction: Interaction, **only: Any) -> None:
    await answer(interaction, desk.inbox, "0", _filter(**only))


@command(gm, "Your desk: every character, the inbox, rewards, the advance, rules, spells and books.", **_ONLY)
async def dashboard(interaction: Interaction, **only: Any) -> None:
    await answer(interaction, overview.dashboard, _filter(**only))


@command(
    gm,
    "Pass weeks or days now, on top of the schedule. You see a preview first.",
    weeks="How many weeks. Leave out weeks and days for one week",
    absent="Characters to leave out, with semicolons between them",
    days="How many days",
    party="Only for this party",
)
async def advance(
    interaction: Interaction,
    weeks: o.Weeks | None = None,
    absent: Wizards | None = None,
    days: o.Days | None = None,
    party: o.GmParty | None = None,
) -> None:
    await answer(interaction, advancing.preview, weeks or (0 if days else 1), absent, days or 0, party)


@command(
    gm,
    "Take back a character's latest move, or the last advance. You see a preview first.",
    wizard="Whose move. Leave it out to undo the last advance",
)
async def undo(interaction: Interaction, wizard: PastWizard | None = None) -> None:
    if wizard is None:
        await answer(interaction, last_advance.preview)
    else:
        await answer(interaction, last_move.preview, wizard)


card_command(
    gm,
    "session",
    "Mark the start of a game session, for effects that last a number of sessions.",
    weeks.mark_session,
)


move_command(
    "gm.grant",
    "Give or take money, downtime or research dice, or give spells.",
    grants.grant,
    wizard=optional(o.GmWizard, "Which character. Leave it out for everyone, after a preview"),
    money=optional(o.Money, "How much. A minus takes it away"),
    time=optional(o.Time, "Downtime, such as 3 days, 2 weeks or 4 h. A minus takes it away"),
    hours=optional(o.SignedHours),
    dice=optional(o.Line, "Jar: dice such as 2d6 d20. A minus takes them away"),
    spells=optional(o.GmSpells),
    reason=optional(o.Line),
)

move_command(
    "gm.revoke", "Take a spell or a lead off a wizard's sheet.", wizard=_WHOSE, spell=required(o.GmSpell)
)

move_command(
    "gm.project",
    "Enter or correct work on a spell that is already half done.",
    wizard=_WHOSE,
    spell=required(o.GmSpell),
    activity=required(o.Activity, "What kind of work it is"),
    steps=optional(o.Small, "The steps done so far: successful rolls, days of copying or lessons"),
    time=optional(o.Time, "The time put in so far, such as 3 days or 40 h"),
    hours=optional(o.Hours),
    money=optional(o.Money, "The money put in so far"),
    hours_needed=optional(o.SomeHours, "Adept, college: the hours that it takes in all, if not the table's"),
    money_needed=optional(o.Money, "Adept: the money that it takes in all, if not the table's"),
    source=optional(
        o.GmSource, "The wizard's grimoire or scroll that the work uses, or the book that it goes into"
    ),
    teacher=optional(o.GmTutor, "For learning: who teaches it"),
    triple_time=switch("College: the study is at triple time"),
)

move_command(
    "gm.set",
    "Change something on a character's sheet.",
    wizard=_WHOSE,
    field=required(o.GmField),
    value=required(o.Line),
    subject=optional(o.GmSubject),
)

move_command(
    "gm.lead",
    "Give a wizard a lead: word of a spell, which they can then research.",
    wizard=_WHOSE,
    spell=required(o.GmSpell),
)


@command(
    gm,
    "Give a clue in your own words, tied in secret to a spell, a tome or nothing.",
    wizards="Who gets it: characters or parties, with semicolons between them",
    text="The clue, as the players will read it",
    spell="The spell that it secretly points to",
    item="The tome that it secretly points to",
)
async def clue(
    interaction: Interaction,
    wizards: o.GmGroups,
    text: o.Text,
    spell: o.GmSpell | None = None,
    item: Tome | None = None,
) -> None:
    move = Move(verb="gm.clue", description=text, spell=spell, item=item)
    await answer(interaction, clues.give, wizards, move)


move_command(
    "gm.clear",
    "End a condition on a character's sheet, such as a curse.",
    wizard=_WHOSE,
    condition=required(o.GmCondition, "Which condition"),
)
