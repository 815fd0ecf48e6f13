"""What a service answers with: a card of plain text and buttons, which the cogs draw."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal
from urllib.parse import parse_qsl, urlencode

from pydantic import JsonValue

from rules.moves import Move, Offer
from rules.plans import Blank
from rules.turn import Tone
from rules.values import Value
from rules.words.text import END_MARKUP, MARKUP, listing, plain
from rules.world.wizards import UNCLAIMED

Style = Literal["primary", "secondary", "success", "danger"]
Topic = Literal["", "week", "news", "gm_trouble", "table_trouble", "log_trouble", "overheard"]

MEGABYTE = 2**20
UPLOAD = 10 * MEGABYTE  # the largest file that Discord takes
IN_A_MENU = 25  # the most choices that Discord shows
NO_CAMPAIGN = "-"  # stands for the campaign in the id of a button that has none

# Buttons posted by earlier releases use these letters, so they must never change.
_SHORT = {"spell": "s", "project": "p", "item": "i", "source": "o", "teacher": "t", "triple_time": "3"}
_LONG = {short: name for name, short in _SHORT.items()}
_NEVER_ON_A_BUTTON = {"verb", "granted", "agreed", "ruled", "sheet"}


class Button(Value):
    label: str
    target: str  # sw:<action>:<campaign>:<arguments>
    style: Style = "secondary"
    starts_a_row: bool = False  # on replies only


class Choice(Value):
    label: str
    value: str
    note: str = ""
    ticked: bool = False


class Menu(Value):
    """A list to tick. Its service gets the ticked values after the target's arguments."""

    prompt: str
    target: str
    choices: tuple[Choice, ...]
    most: int = 0  # that can be ticked, if not all
    # Discord itself lists the server's members or text channels. `choices` has the ids that are ticked.
    lists: Literal["choices", "members", "channels"] = "choices"


class File(Value):
    name: str
    content: bytes
    alt: str = ""  # for a picture, which is then shown in the card
    caption: str = ""  # under the picture, on a reply


class Picture(Value):
    """What a picture is drawn from, when its card is shown. It holds only what the audience may know."""

    kind: Literal["sigil", "cover", "chart"]
    facts: dict[str, JsonValue]


class Card(Value):
    title: str
    lines: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    menus: tuple[Menu, ...] = ()  # on replies only
    tone: Tone | Literal["secret", "refusal"] = "plain"
    pings: tuple[int, ...] = ()
    file: File | None = None  # on replies only
    pictures: tuple[Picture, ...] = ()  # a reply shows the first, if it has no file
    settles: str = ""  # replaces the buttons of the channel message that was pressed
    campaign_id: str | None = None  # the campaign under which a long card's pages are stored
    for_gm: bool = False
    edits: tuple[int, int] | None = None  # the channel and message to edit, if not the pressed one
    topic: Topic = ""  # says when a card that is still unsent has gone stale


class FormView(Value):
    title: str
    blanks: tuple[Blank, ...]
    upload: Blank | None = None  # a last box, which takes a file


def button(
    label: str, action: str, campaign_id: str, *arguments: object, style: Style = "secondary"
) -> Button:
    target = ":".join(("sw", action, campaign_id, *map(str, arguments)))
    return Button(label=plain(label), target=target, style=style)


def settled_button(label: str) -> Button:
    """Makes the disabled button that replaces a card's buttons once it has been answered."""
    return button(label, "settled", NO_CAMPAIGN)


def move_buttons(campaign_id: str, wizard_id: str, offers: Iterable[Offer]) -> tuple[Button, ...]:
    """Makes a button for each offer. The labels must already name only spells that the viewer may know."""
    buttons: list[Button] = []
    for offer in offers:
        move = offer.move
        fields = {name: value for name, value in move.as_text().items() if name not in _NEVER_ON_A_BUTTON}
        options = urlencode({_SHORT.get(name, name): value for name, value in fields.items()})
        style: Style = "secondary" if buttons else "primary"
        buttons.append(button(offer.label, "do", campaign_id, wizard_id, move.verb, options, style=style))
    return tuple(buttons)


def move_from_button(verb: str, options: str) -> Move:
    fields = {_LONG.get(key, key): value for key, value in parse_qsl(options)}
    allowed = {name: value for name, value in fields.items() if name not in _NEVER_ON_A_BUTTON}
    return Move.model_validate(allowed | {"verb": verb})


def mention(user_id: int) -> str:
    return "no player" if user_id == UNCLAIMED else f"{MARKUP}<@{user_id}>{END_MARKUP}"


def channel(channel_id: int) -> str:
    return f"{MARKUP}<#{channel_id}>{END_MARKUP}"


def role(role_id: int) -> str:
    return f"{MARKUP}<@&{role_id}>{END_MARKUP}"


def gms_in_words(role_id: int, named: Iterable[int]) -> str:
    return listing([*([role(role_id)] if role_id else []), *map(mention, named)]) or "nobody"


def link(url: str) -> str:
    """For our own addresses only. The brackets keep Discord from previewing it."""
    return f"{MARKUP}<{url}>{END_MARKUP}"


def timestamp(moment: datetime, style: str = "R") -> str:
    return f"{MARKUP}<t:{int(moment.timestamp())}:{style}>{END_MARKUP}"
