"""Declaring a slash command."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

from discord import Interaction, app_commands

from cogs.ui import asking, errors
from cogs.ui.markdown import NAMES
from cogs.ui.options import Wizard
from cogs.ui.replies import answer
from rules.moves import Move
from rules.values import Refusal
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, WhichCharacter
from services.moves import quotes

Command = app_commands.Command[Any, ..., None]
Callback = Callable[..., Coroutine[Any, Any, None]]

TOP_LEVEL: dict[str, app_commands.Group | Command] = {}

# These describe each option, unless its command gives a description of its own.
_MEANINGS = {
    "wizard": "Which character. Leave it out for your active one",
    "project": asking.WHICH_WORK,
    "spell": "The spell's name",
    "spells": "Spell names, with semicolons between them",
    "grimoire": "Which grimoire",
    "scroll": "Which scroll",
    "item": "Which item",
    "teacher": "Which teacher",
    "activity": "Which activity",
    "hours": "In place of time: a number of hours",
    "to": "The character who gets it",
    "name": "The name",
    "reason": "What it is for, for the journal",
    "timezone": "Type a city near you, and pick from the list",
    "field": "What to change, such as level. The list has all that this campaign uses",
    "value": "Its new value",
    "subject": "For a rank: the language or the spell",
}


@dataclass(frozen=True)
class Option:
    """An option that a command only passes on, so that its function needn't have a parameter for it."""

    kind: object
    meaning: str
    default: object  # it is passed on only if it differs from this
    passed_as: str = ""


def required(kind: object, meaning: str = "", *, passed_as: str = "") -> Option:
    return Option(kind, meaning, inspect.Parameter.empty, passed_as)


def optional(kind: object, meaning: str = "", *, passed_as: str = "") -> Option:
    return Option(kind, meaning, None, passed_as)


def switch(meaning: str) -> Option:
    """Off is the same as left out."""
    return Option(bool, meaning, False)


def group(name: str, description: str) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description, guild_only=True)
    TOP_LEVEL[name] = made
    NAMES.add(name)
    return made


def command(
    parent: app_commands.Group | None, text: str, /, **options: str | Option
) -> Callable[[Callback], Command]:
    """Declares a command named after its function, up to the first underscore: `list_` is list.

    A string describes one of the function's parameters. Each `Option` follows those, and goes to its `**`.
    """
    return lambda callback: _declare(parent, callback.__name__.partition("_")[0], text, callback, options)


def move_command(
    verb: str, text: str, service: Callable[..., Awaitable[Card]] = quotes.begin, /, **options: Option
) -> Command:
    """Declares the command that makes a move of its options: /learn start for `learn.start`.

    Its last option is `wizard`, unless that is given another place.
    """

    async def play(interaction: Interaction, **given: Any) -> None:
        wizard = given.pop("wizard", None)
        await answer(interaction, service, wizard, Move(verb=verb, **given))

    group_name, name = verb.split(".")
    parent = TOP_LEVEL[group_name]
    assert isinstance(parent, app_commands.Group)
    options.setdefault("wizard", optional(Wizard))
    made = _declare(parent, name, text, play, options)
    made.extras["passed_as"] = {key: one.passed_as or key for key, one in options.items()}
    return made


def card_command(
    parent: app_commands.Group | None,
    name: str,
    text: str,
    service: Callable[[Store, Caller], Awaitable[Card]],
) -> Command:
    """Declares a command that has no options, and shows its service's card."""

    async def show(interaction: Interaction) -> None:
        await answer(interaction, service)

    return _declare(parent, name, text, show, {})


def _declare(
    parent: app_commands.Group | None,
    name: str,
    text: str,
    callback: Callback,
    options: Mapping[str, str | Option],
) -> Command:
    passed_on = {key: one for key, one in options.items() if isinstance(one, Option)}
    meanings = {key: one if isinstance(one, str) else one.meaning for key, one in options.items()}
    adapted = _adapted(callback, passed_on)
    _, *keys = inspect.signature(adapted).parameters
    app_commands.describe(**{key: meanings.get(key) or _MEANINGS[key] for key in keys})(adapted)
    made: Command = app_commands.Command(name=name, description=text, callback=adapted)
    if parent:
        parent.add_command(made)
    else:
        TOP_LEVEL[name] = app_commands.guild_only(made)
    NAMES.add(made.qualified_name)
    asking.COMMANDS[made.qualified_name] = made
    return made


def _adapted(callback: Callback, passed_on: Mapping[str, Option]) -> Callback:
    """Gives discord.py a parameter for each `Option`. A `Refusal` is shown, since it is no error."""

    @wraps(callback)
    async def adapted(interaction: Interaction, /, **values: object) -> None:
        typed = dict(values)
        for key, option in passed_on.items():
            if (value := values.pop(key)) is not option.default:
                values[option.passed_as or key] = value
        try:
            await callback(interaction, **values)
        except Refusal as refusal:
            if asking.ASKED in interaction.extras:
                raise
            if not (
                isinstance(refusal, WhichCharacter) and await asking.ask_whose(interaction, typed, refusal)
            ):
                await errors.report(interaction, refusal)

    own = [one for one in inspect.signature(callback).parameters.values() if one.kind is not one.VAR_KEYWORD]
    added = [
        inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=option.default, annotation=option.kind)
        for key, option in passed_on.items()
    ]
    vars(adapted)["__signature__"] = inspect.Signature([*own, *added])
    return adapted
