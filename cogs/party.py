"""/party, and the GM's commands for parties and rewards"""

from typing import Any

from discord import Interaction, Member
from discord.app_commands import Range, Transform

from cogs.gm import gm
from cogs.ui import options as o
from cogs.ui.buttons import on_button
from cogs.ui.commands import command, group, move_command, optional, required, switch
from cogs.ui.replies import answer
from rules import limits
from rules.values import Refusal
from services import suggestions
from services.characters import journal, transfers
from services.party import parties, picking, purse, rewards

party = group("party", "What your party shares, and trades between characters.")

on_button("party-journal", journal.of_party, replaces=True)
on_button("party-journal-csv", journal.of_party)
on_button("pick", picking.pick, replaces=True)
on_button("pick-page", picking.turn_page, replaces=True)
on_button("reward-picked", rewards.preview_picked, replaces=True)
on_button("party-picked", parties.save_picked, replaces=True)
on_button("reward", rewards.confirm, replaces=True)

OwnItems = Transform[str, o.Suggested(suggestions.piled(), several=True)]
SharedItems = Transform[str, o.Suggested(suggestions.shared_items, several=True)]
Loot = Transform[str, o.Suggested(suggestions.gm_loot, several=True)]
Purse = Transform[str, o.Suggested(suggestions.gm_purses)]
Xp = Range[int, 1, limits.XP]
Days = Range[int, 1, limits.REWARD_DAYS]

_WHO = "Characters, parties or @players, with semicolons between them. Leave it out for a menu"
_ITEMS = "Which items, with semicolons between them, such as 3 Torch; Rope"
_PURSE = "For the GM: which party, if not the character's own"


@command(party, "Your party's members, purse and shared items.", party=_PURSE)
async def show(interaction: Interaction, party: Purse | None = None, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, purse.show, wizard, party)


move_command(
    "party.deposit",
    "Put money or items in the party's purse.",
    money=optional(o.Money, "How much"),
    items=optional(OwnItems, _ITEMS),
    reason=optional(o.Line),
    party=optional(Purse, _PURSE),
)

move_command(
    "party.withdraw",
    "Take money or items from the party's purse.",
    money=optional(o.Money, "How much"),
    items=optional(SharedItems, _ITEMS),
    reason=optional(o.Line),
    party=optional(Purse, _PURSE),
)

move_command(
    "party.trade",
    "Offer another character a trade. Nothing changes hands until you both agree.",
    to=required(o.AnyWizard, "Whom you trade with"),
    money=optional(o.Money, "The money that you give"),
    items=optional(OwnItems, "The items that you give, with semicolons between them"),
    for_money=optional(o.Money, "The money that you want for it"),
    for_items=optional(o.Line, "The items that you want for it, with semicolons between them"),
)


@command(
    gm,
    "Give money, XP, days, items and dice to several characters. You see a preview first.",
    wizards=_WHO,
    money=optional(o.Money, "For each of them, or in all with split"),
    xp=optional(Xp, "For each of them, or in all with split"),
    days=optional(Days, "Days of downtime for each of them"),
    split=switch("Divide the money and the XP among them"),
    reason=optional(o.Line),
    party=optional(o.GmParty, "A saved party, whose members all get it"),
    dice=optional(o.Line, "Research dice for each of them, such as 2d6 d20, where the rules have them"),
    items=optional(Loot, "Items for each of them, such as 2 Healing potion; Rope; Scroll of Light"),
)
async def reward(interaction: Interaction, wizards: o.GmGroups | None = None, **gifts: Any) -> None:
    party = gifts.pop("party", None)
    await answer(interaction, rewards.reward, wizards, party, **gifts)


@command(
    gm, "Put characters in a saved party.", name="The party, new or old. Type none for no party", wizards=_WHO
)
async def party_(interaction: Interaction, name: o.GmParty, wizards: o.GmGroups | None = None) -> None:
    await answer(interaction, parties.add, name, wizards)


move_command(
    "gm.show",
    "Let the table know of one of your secret characters.",
    wizard=required(o.GmWizard, "Which character"),
)


@command(gm, "Hand a character to another player.", wizard="Which character", player="Their new player")
async def transfer(interaction: Interaction, wizard: o.GmWizard, player: Member) -> None:
    if player.bot:
        raise Refusal("A bot can't play a character. Name a person.")
    await answer(interaction, transfers.transfer, wizard, player.id)
