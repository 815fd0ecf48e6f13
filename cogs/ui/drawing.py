"""Draws cards and forms within Discord's limits.

No card is an embed, since a reader who has link previews off would see a blank. A reply is a coloured box of
components. A post is plain text, because a phone's notification shows nothing of a box.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from cogs.ui.pages import pages
from rules import limits
from rules.words.text import cut, emoji_named, name_spells, plain, width
from services.core.cards import Button, Card, File, FormView, Menu

log = logging.getLogger(__name__)

REPLY = 4000
POST = 2000
PINGS_ON_A_PAGE = 60
PINGS_IN_A_MESSAGE = 80
BUTTONS_IN_A_ROW = 5
BUTTONS = 25
BUTTON_ID = 100
BOX = 4000

COLOURS = {
    "plain": 0x5B7DB1,
    "good": 0x3BA55D,
    "bad": 0xC0504D,
    "grand": 0xD4A72C,
    "secret": 0x8E5BB1,
    "refusal": 0xE08A3C,
}
# Plain text has no colour, so these stand before a post.
MARKS = {"good": "🟢 ", "bad": "🔴 ", "grand": "🌟 ", "secret": "🔒 ", "refusal": "⚠️ "}
QUOTE = "> "
SMALL = "-# "


@dataclass(frozen=True)
class Post:
    """One message to a channel or a person."""

    text: str
    pings: discord.AllowedMentions
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()


def reply_pages(card: Card) -> list[str]:
    return pages(card, REPLY)


def reply(card: Card, page: str, buttons: Sequence[Button]) -> ui.LayoutView:
    """The card's file must be uploaded with it."""
    box: ui.Container[ui.LayoutView] = ui.Container(ui.TextDisplay(page), accent_colour=COLOURS[card.tone])
    if card.file and card.file.alt:
        picture = discord.MediaGalleryItem(f"attachment://{card.file.name}", description=card.file.alt)
        box.add_item(ui.MediaGallery(picture))
        if card.file.caption and width(page + card.file.caption) + len(SMALL) <= REPLY:
            box.add_item(ui.TextDisplay(SMALL + card.file.caption))
    elif card.file:
        box.add_item(ui.File(f"attachment://{card.file.name}"))
    drawn = ui.LayoutView(timeout=None).add_item(box)
    for menu in card.menus:
        drawn.add_item(ui.ActionRow(_menu(menu)))
    rows: list[list[ui.Button[Any]]] = []
    firsts = {one.target for one in buttons if one.starts_a_row}
    for button in _buttons(buttons):
        if not rows or len(rows[-1]) == BUTTONS_IN_A_ROW or button.custom_id in firsts:
            rows.append([])
        rows[-1].append(button)
    for row in rows:
        drawn.add_item(ui.ActionRow(*row))
    drawn.stop()
    return drawn


def short_reply(card: Card, buttons: Sequence[Button] = ()) -> ui.LayoutView:
    """For a card that needs no turning of pages."""
    return reply(card, reply_pages(card)[0], buttons)


def posts(card: Card, role_id: int | None = None, files: Sequence[File] = ()) -> list[Post]:
    """The card's pages, with buttons and files on the last. Pings that would crowd the first follow them."""
    first, rest = card.pings[:PINGS_ON_A_PAGE], card.pings[PINGS_ON_A_PAGE:]
    opening = "".join([_mentions(first), "\n" if first else "", MARKS.get(card.tone, "")])
    first_page, *others = pages(card, POST - len(opening), QUOTE)
    drawn = [Post(opening + first_page, _allowed(first, role_id))]
    drawn += [Post(page, _allowed((), None)) for page in others]
    drawn[-1] = replace(drawn[-1], buttons=card.buttons, files=tuple(files))
    for at in range(0, len(rest), PINGS_IN_A_MESSAGE):
        users = rest[at : at + PINGS_IN_A_MESSAGE]
        drawn.append(Post(_mentions(users), _allowed(users, None)))
    return drawn


def uploads(*files: File | None) -> list[discord.File]:
    return [discord.File(BytesIO(one.content), one.name, description=one.alt or None) for one in files if one]


@contextmanager
def unless_files_are_refused() -> Iterator[None]:
    """Carries on after a message that Discord won't take, so that it can go without its pictures."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status not in (400, 403, 413):
            raise
        log.warning("Discord refused a message with a picture: %s, code %s", error.status, error.code)


def view(buttons: Iterable[Button], *, disabled: bool = False) -> ui.View:
    """The buttons of a post."""
    drawn = ui.View(timeout=None)
    for button in _buttons(buttons):
        button.disabled = disabled
        drawn.add_item(button)
    # A stopped view isn't kept in memory. Presses are routed by their ids, so they outlive a restart.
    drawn.stop()
    return drawn


def modal(form: FormView, target: str) -> ui.Modal:
    drawn = ui.Modal(title=_label(form.title, 45), custom_id=target, timeout=None)
    for blank in form.blanks:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=blank.key,
            default=blank.default[:BOX] or None,
            placeholder=blank.example or None,
            required=blank.required,
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            max_length=BOX if blank.long else min(max(limits.LINE, len(blank.default)), BOX),
        )
        drawn.add_item(ui.Label(text=_label(blank.label, 45), component=box))
    if upload := form.upload:
        slot: ui.FileUpload[ui.Modal] = ui.FileUpload(custom_id=upload.key, required=upload.required)
        drawn.add_item(ui.Label(text=upload.label, description=upload.example or None, component=slot))
    drawn.stop()
    return drawn


def _label(text: str, most: int) -> str:
    return cut(" ".join(emoji_named(plain(name_spells(text, lambda _: "a spell"))).split()), most)


def _buttons(buttons: Iterable[Button]) -> list[ui.Button[Any]]:
    by_target: dict[str, Button] = {}
    for button in buttons:
        by_target.setdefault(button.target, button)
    fitting = [button for button in by_target.values() if len(button.target) <= BUTTON_ID][:BUTTONS]
    if len(fitting) < len(by_target):
        # Discord would refuse the whole message. A reply never comes to this: see `replies.show`.
        log.error("%d buttons don't fit their message, and are left off", len(by_target) - len(fitting))
    return [
        ui.Button(label=_label(one.label, 80), custom_id=one.target, style=discord.ButtonStyle[one.style])
        for one in fitting
    ]


def _menu(menu: Menu) -> ui.Item[Any]:
    if menu.lists != "choices":
        ticked = [discord.Object(one.value) for one in menu.choices]
        given: dict[str, Any] = {
            "custom_id": menu.target,
            "placeholder": menu.prompt,
            "max_values": menu.most,
        }
        if menu.lists == "members":
            return ui.UserSelect(default_values=ticked, min_values=0, **given)
        return ui.ChannelSelect(default_values=ticked, channel_types=[discord.ChannelType.text], **given)
    options = [
        discord.SelectOption(
            label=_label(one.label, 100),
            value=one.value,
            description=_label(one.note, 100) or None,
            default=one.ticked,
        )
        for one in menu.choices
    ]
    prompt = _label(menu.prompt, 150)
    most = min(menu.most or len(options), len(options))
    return ui.Select(
        custom_id=menu.target, placeholder=prompt, options=options, min_values=0, max_values=most
    )


def _mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def _allowed(user_ids: Iterable[int], role_id: int | None) -> discord.AllowedMentions:
    users, roles = [discord.Object(one) for one in user_ids], [discord.Object(role_id)] if role_id else False
    return discord.AllowedMentions(everyone=False, users=users, roles=roles)
