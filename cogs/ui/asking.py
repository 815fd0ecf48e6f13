"""Runs a slash command from a menu or a button. Its own options say what to ask for."""

from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType as Type
from discord import Interaction, app_commands
from discord.app_commands.transformers import CommandParameter

from cogs.ui.buttons import on_button, on_press
from cogs.ui.options import Suggested
from cogs.ui.replies import caller_of, show, store_of
from rules import limits
from rules.plans import Answers
from rules.values import Lacks, Refusal
from services import asking
from services.asking import Asking, Question, Questions
from services.core.cards import Card
from services.home import entries, menus, newcomers

COMMANDS: dict[str, app_commands.Command[Any, ..., None]] = {}  # by their whole names
ASKED = "asked"  # in an interaction's extras: the command was run from here, and so is its refusal

WHICH_WORK = "Which piece of work, if you have more than one under way"
_READ_AS = {"time": "hours"}
_LABELS = {
    "wizard": "Character",
    "wizards": "Characters",
    "project": "Work",
    "xp": "XP",
    "to": "To whom",
    "then": "What comes next",
}


async def ask_whose(interaction: Interaction, values: Mapping[str, object], why: Refusal) -> bool:
    """Asks for the character that a typed command lacks. Returns False if it can't go on from a menu."""
    command = interaction.command
    if not isinstance(command, app_commands.Command) or "wizard" not in command._params:
        return False
    given = {key: one for key, one in values.items() if one is not None}
    if not all(isinstance(one, str | int) for one in given.values()):
        return False
    begun = Asking.model_validate(
        {"title": str(why), "command": command.qualified_name, "asks": ["wizard"], "given": given}
    )
    questions = {"wizard": _question(command._params["wizard"])}
    card = await asking.next_card(store_of(interaction), caller_of(interaction), begun, questions)
    assert isinstance(card, Card)
    await show(interaction, card)
    return True


async def _begin(interaction: Interaction, whose: str, key: str = "") -> Card | None:
    whose = whose.partition("/")[0]
    entry = (entries.FOR_GMS if whose == menus.DESK else entries.FOR_PLAYERS).get(key)
    if entry is None:
        raise Refusal("Nothing is picked. Choose from the menu, or run the command again for a fresh one.")
    if whose == menus.DESK:
        async with store_of(interaction).read(caller_of(interaction), gm=True):
            pass
    if entry.command == entries.CREATE:
        return await newcomers.offer(store_of(interaction), caller_of(interaction))
    asks = tuple(entry.asks.split())
    is_theirs = whose not in (menus.DESK, menus.NOBODY) and "wizard" in COMMANDS[entry.command]._params
    given: dict[str, asking.Given] = {"wizard": whose} if is_theirs and "wizard" not in asks else {}
    begun = Asking(
        title=entry.label, command=entry.command, asks=asks, given=given | dict.fromkeys(entry.switches, True)
    )
    return await _go_on(interaction, begun, await _questions(interaction, begun))


async def _pressed(interaction: Interaction, token: str, what: str, *values: str) -> Card | None:
    so_far = await asking.recall(store_of(interaction), caller_of(interaction), token)
    questions = await _questions(interaction, so_far)
    return await _go_on(interaction, asking.after_press(so_far, questions, what, values), questions, token)


async def _filled(interaction: Interaction, token: str, kind: str, *, answers: Answers) -> Card | None:
    so_far = await asking.recall(store_of(interaction), caller_of(interaction), token)
    questions = await _questions(interaction, so_far)
    return await _go_on(interaction, asking.after_form(so_far, questions, kind, answers), questions, token)


async def _go_on(
    interaction: Interaction, so_far: Asking, questions: Questions, token: str = ""
) -> Card | None:
    """Returns the next question, or None once the command has run and shown its own card."""
    store, caller = store_of(interaction), caller_of(interaction)
    done = await asking.next_card(store, caller, so_far, questions)
    if isinstance(done, Card):
        return done
    command = COMMANDS[done.command]
    values = {
        key: await option.transform(interaction, done.given[key]) if key in done.given else option.default
        for key, option in command._params.items()
    }
    if token:
        await asking.use_up(store, caller, token)
    interaction.extras[ASKED] = True
    run: Any = command.callback
    try:
        await run(interaction, **values)
    except Refusal as refusal:
        if isinstance(refusal, Lacks) and refusal.option in questions.keys() - done.given.keys():
            card = await asking.next_card(store, caller, done.but(asks=(refusal.option,)), questions)
            if isinstance(card, Card):
                return card
        if not token:
            raise
        return await asking.refused(store, caller, done, questions, str(refusal))
    return None


async def _questions(interaction: Interaction, so_far: Asking) -> Questions:
    """Members, channels and files are left to the typed command."""
    command = COMMANDS[so_far.command]
    options = {
        key: one
        for key, one in command._params.items()
        if one.type in (Type.string, Type.integer, Type.boolean)
    }
    if "time" in options:
        options.pop("hours", None)  # time takes hours too
    if "wizard" in so_far.given and "wizard" not in so_far.shown:  # it is their own home
        del options["wizard"]
        if passed_as := command.extras.get("passed_as"):
            whose, verb = str(so_far.given["wizard"]), so_far.command.replace(" ", ".")
            used = await menus.options_in_use(store_of(interaction), caller_of(interaction), whose, verb)
            options = {
                key: one
                for key, one in options.items()
                if one.required or not used or (passed_as | _READ_AS)[key] in used
            }
    return {key: _question(one) for key, one in options.items()}


def _question(option: CommandParameter) -> Question:
    kind, is_a_number = option._annotation, option.type is Type.integer
    choices = {one.name: one.value for one in option.choices or () if not isinstance(one.value, float)}
    least, most = int(option.min_value or 0), int(option.max_value or limits.LINE)
    return Question(
        label=_LABELS.get(option.name) or option.display_name.replace("_", " ").capitalize(),
        meaning=str(option.description),
        required=option.required,
        choices={"Yes": True, "No": False} if option.type is Type.boolean else choices,
        source=kind.source if isinstance(kind, Suggested) else None,
        several=isinstance(kind, Suggested) and kind.several,
        numbers=range(least, most + 1) if is_a_number else None,
        longest=limits.LINE if is_a_number else most,
        only_if_several=option.name == "project" and str(option.description) == WHICH_WORK,
    )


on_press("run", _begin)
on_press("ask", _pressed, replaces=True)
on_press("ask-form", _filled, replaces=True, opener=asking.open_form)
on_button("home-move", menus.pick)
