"""Menus from which the GM picks several characters, for a command that named none."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.party import parties
from rules.values import Refusal, Value
from rules.words.names import fold
from rules.words.text import count
from rules.world.wizards import Wizard
from services.core import previews
from services.core.cards import IN_A_MENU, Card, Choice, Menu
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter

MENUS = 3  # of characters, on one page
PARTIES = "parties"


class Picking(Value):
    title: str
    action: str  # of the button that finishes; its service calls `finish`
    label: str
    asked: dict[str, Any]  # the rest of the command
    listed: tuple[str, ...]  # fixed at the start, so that a newcomer doesn't shift the menus
    chosen: tuple[str, ...] = ()
    page: int = 0


def begin(
    writer: CampaignWriter,
    title: str,
    action: str,
    label: str,
    asked: Mapping[str, object],
    chosen: Iterable[Wizard] = (),
) -> Card:
    if not writer.world.playing:
        raise Refusal("There is nobody to pick. Make a character with /wizard create.")
    listed = tuple(wizard.id for wizard in sorted(writer.world.playing, key=lambda wizard: fold(wizard.name)))
    ids = tuple(wizard.id for wizard in chosen)
    picking = Picking(title=title, action=action, label=label, asked=dict(asked), listed=listed, chosen=ids)
    return _card(writer, previews.write(writer, "picking", picking.stored()), picking)


async def pick(store: Store, caller: Caller, token: str, menu: str, *values: str) -> Card:
    """Discord sends all that is ticked in one menu, so that replaces what was chosen from it before."""
    async with store.change(caller, gm=True) as writer:
        picking = Picking.model_validate(await previews.peek(writer, token, "picking"))
        if menu == PARTIES:
            picked = [one for one in parties.party_names(writer.world, secret_too=False) if one.id in values]
            chosen = [*picking.chosen, *(wizard.id for one in picked for wizard in one.thing)]
        else:
            offered = picking.listed[int(menu) : int(menu) + IN_A_MENU]
            chosen = [*(key for key in picking.chosen if key not in offered), *values]
        return await _revised(writer, token, picking.but(chosen=tuple(dict.fromkeys(chosen))))


async def turn_page(store: Store, caller: Caller, token: str, page: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        picking = Picking.model_validate(await previews.peek(writer, token, "picking"))
        return await _revised(writer, token, picking.but(page=int(page)))


async def finish(writer: CampaignWriter, token: str) -> tuple[list[Wizard], dict[str, Any]]:
    """Returns those who were picked, and the rest of the command."""
    picking = Picking.model_validate(await previews.use(writer, token, "picking"))
    chosen = _in_play(writer, picking.chosen)
    if not chosen:
        raise Refusal("Nobody is picked yet. Tick someone in a menu first.")
    return chosen, picking.asked


async def _revised(writer: CampaignWriter, token: str, picking: Picking) -> Card:
    await previews.revise(writer, token, picking.stored())
    return _card(writer, token, picking)


def _in_play(writer: CampaignWriter, ids: Iterable[str]) -> list[Wizard]:
    playing = {wizard.id: wizard for wizard in writer.world.playing}
    return [playing[key] for key in ids if key in playing]


def _card(writer: CampaignWriter, token: str, picking: Picking) -> Card:
    def menu(key: object, prompt: str, choices: Iterable[Choice]) -> Menu:
        target = writer.button("", "pick", token, key).target
        return Menu(prompt=prompt, target=target, choices=tuple(choices))

    saved = parties.party_names(writer.world, secret_too=False)[:IN_A_MENU]
    choices = [Choice(label=one.name, value=one.id, note=one.note) for one in saved]
    menus = [menu(PARTIES, "Add a whole party", choices)] if saved else []
    notes = {one.id: one.note for one in writer.world.wizard_names()}
    first, after = (page * MENUS * IN_A_MENU for page in (picking.page, picking.page + 1))
    for start in range(first, after, IN_A_MENU):
        if wizards := _in_play(writer, picking.listed[start : start + IN_A_MENU]):
            choices = [
                Choice(label=w.name, value=w.id, note=notes[w.id], ticked=w.id in picking.chosen)
                for w in wizards
            ]
            span = f"{wizards[0].name} to {wizards[-1].name}"
            menus.append(menu(start, span if picking.listed[IN_A_MENU:] else "Pick characters", choices))
    buttons = [writer.button(picking.label, picking.action, token, style="success")]
    buttons += [writer.button("Earlier names", "pick-page", token, picking.page - 1)] if first else []
    if picking.listed[after:]:
        buttons.append(writer.button("Later names", "pick-page", token, picking.page + 1))
    buttons.append(writer.button("Cancel", "cancel", token))
    line = f"Tick them below, then press {picking.label}."
    if chosen := _in_play(writer, picking.chosen):
        line = f"{count(len(chosen), 'character')} picked: {parties.some_names(chosen)}"
    return writer.card(picking.title, line, buttons=buttons).but(menus=menus)
