"""/campaign edit, and the menu that chooses the GMs."""

from contextlib import suppress
from typing import Literal

import discord
from discord import Interaction, Member, Role, TextChannel, User

from cogs.campaign import campaign
from cogs.ui import channels, replies
from cogs.ui import options as o
from cogs.ui.buttons import on_press
from cogs.ui.commands import command
from cogs.ui.replies import caller_of, store_of
from rules.values import Refusal
from rules.words.text import listing
from services.campaign import campaigns, named_gms
from services.campaign.campaigns import Edit
from services.core.cards import Card, button, channel, mention
from services.core.transactions import GM_ONLY
from services.whispers import overhearing


@command(
    campaign,
    "GM: change the name, GMs, channels or coins.",
    name="The campaign's new name",
    gm_role="The role that its GMs have",
    table_channel="Where the players are told of things",
    gm_channel="A private channel for secrets",
    log_channel="Where a public receipt of each purchase, trade, gift and reward goes",
    coin="What the main coin is called, such as gp, £ or an emoji",
    coins="All other coins, such as: pp 10, sp 0.1 · or: 1 gp = 10 sp = 100 cp · or: none",
    whispers="Where you read secrets: the GM channel, or direct messages",
    add_gm="Someone who is to be a GM, with no role needed",
    remove_gm="Someone who is to be a GM no longer",
)
async def edit(
    interaction: Interaction,
    name: o.Name | None = None,
    gm_role: Role | None = None,
    table_channel: TextChannel | None = None,
    gm_channel: TextChannel | None = None,
    coin: o.Name | None = None,
    whispers: Literal["channel", "dm"] | None = None,
    coins: o.Line | None = None,
    log_channel: TextChannel | None = None,
    add_gm: Member | None = None,
    remove_gm: User | None = None,
) -> None:
    await campaigns.whereabouts(store_of(interaction), caller_of(interaction))
    if table_channel:
        channels.check_table(table_channel.guild, table_channel.id)
    if gm_channel:
        channels.check_gm_channel(gm_channel)
    if log_channel:
        channels.check_posting(log_channel)
    if add_gm and add_gm.bot:
        raise Refusal("A bot can't be a GM. Pick a person.")
    named = (gm_role, table_channel, gm_channel, log_channel)
    role_id, table_id, gm_id, log_id = (one.id if one else None for one in named)
    added, removed = ((one.id,) if one else () for one in (add_gm, remove_gm))
    card = await _change(
        interaction, Edit(name, role_id, table_id, gm_id, coin, whispers, coins, log_id, added, removed)
    )
    if table_channel:
        card = channels.warn_if_no_pictures(card, table_channel.guild, table_channel.id)
    await replies.show(interaction, card)


async def _change(interaction: Interaction, changes: Edit) -> Card:
    """Makes the changes, and lets into the GM channel just those who are now GMs, or says how to."""
    store, caller = store_of(interaction), caller_of(interaction)
    guild, old = await channels.await_server(interaction), await campaigns.whereabouts(store, caller)
    card = await campaigns.edit(store, caller, changes)
    text = guild.get_channel(changes.gm_channel_id or old.gm_channel_id)
    if not isinstance(text, TextChannel):
        return card
    if changes.gm_role_id or changes.gm_channel_id:
        staying = [one for one in old.named_gms if one not in changes.remove_gms]
        card = await channels.warn_if_unread(card, text, changes.gm_role_id or old.gm_role_id, staying)
    warnings, where = [], channel(text.id)
    if out := [one for one in changes.add_gms if not await _set_entry(text, one, admit=True)]:
        warnings.append(f"⚠️ {listing(map(mention, out))} can't read {where} yet, but can use /gm inbox.")
    if left_in := [one for one in changes.remove_gms if not await _set_entry(text, one, admit=False)]:
        await overhearing.note(store, old.id, sorted({*old.overheard_by, *left_in}))
        who = listing(map(mention, left_in))
        warnings.append(f"⚠️ {who} can still read {where}, so whispers go to the GMs by direct message.")
    if not warnings:
        return card
    cure = "I may not change who reads it. Do that in its permissions, or press Make a new GM channel."
    anew = button("Make a new GM channel", "gm-channel", old.id, style="primary")
    return card.but(lines=(*warnings, cure, "", *card.lines), buttons=(anew, *card.buttons))


async def _set_entry(text: TextChannel, user_id: int, *, admit: bool) -> bool:
    """Says whether the channel is now as it should be. The invite link doesn't ask for Manage Roles."""
    try:
        member = await text.guild.fetch_member(user_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    if text.permissions_for(member).view_channel if admit else not text.overwrites_for(member).view_channel:
        return True
    if text.permissions_for(text.guild.me).manage_roles:
        with suppress(discord.HTTPException):
            await text.set_permissions(member, overwrite=channels.admission(text.guild) if admit else None)
            return True
    return False


async def _show_gms(interaction: Interaction) -> Card:
    return named_gms.card(await campaigns.whereabouts(store_of(interaction), caller_of(interaction), GM_ONLY))


async def _pick_gms(interaction: Interaction, *picked: str) -> Card:
    old = await campaigns.whereabouts(store_of(interaction), caller_of(interaction), GM_ONLY)
    new = tuple(map(int, picked))
    added = tuple(one for one in new if one not in old.named_gms)
    removed = tuple(one for one in old.named_gms if one not in new)
    if not (added or removed):
        return named_gms.card(old)
    return await _change(interaction, Edit(add_gms=added, remove_gms=removed))


async def _new_gm_channel(interaction: Interaction) -> Card:
    store, caller = store_of(interaction), caller_of(interaction)
    guild, old = await channels.await_server(interaction), await campaigns.whereabouts(store, caller, GM_ONLY)
    async with channels.new_gm_channel(store, guild, old.gm_role_id, old.named_gms) as text:
        await campaigns.edit(store, caller, Edit(gm_channel_id=text.id))
    return Card(
        title=f"{channel(text.id)} is the GM channel now.",
        lines=(f"{channel(old.gm_channel_id)} keeps the old whispers. Delete it when you have read them.",),
        tone="good",
    )


on_press("gms", _show_gms)
on_press("gms-pick", _pick_gms, replaces=True)
on_press("gm-channel", _new_gm_channel, replaces=True)
