"""Each user's active wizard and campaign, and how they are reminded, with the pings that go by that."""

from typing import Literal

from sqlalchemy import bindparam, insert, select, update

from models.tables import preferences
from rules.presets import title_of
from rules.words.names import Named, find
from rules.world.wizards import UNCLAIMED, Wizard
from services.core.cards import Button, Card
from services.core.store import Store, in_server
from services.core.transactions import Caller, CampaignReader, CampaignWriter

Reminders = Literal["ping", "dm", "off"]

_HERE = preferences.c.campaign_id == bindparam("campaign")
_MODES = select(preferences.c.user_id, preferences.c.reminders).where(_HERE)
_MODE = select(preferences.c.reminders).where(_HERE, preferences.c.user_id == bindparam("user"))
_PROMISES = {
    "ping": "You will be pinged at the table.",
    "dm": "You will be reminded by direct message. If those are closed to me, I will ping you at the table.",
    "off": "You won't be pinged. Your downtime still comes, and /downtime status has your news.",
}


async def choose(writer: CampaignWriter, user_id: int, **choices: object) -> None:
    preference = writer.update(preferences, preferences.c.user_id == user_id)
    if not (await writer.connection.execute(preference.values(user_id=user_id, **choices))).rowcount:
        row = {"campaign_id": writer.campaign.id, "user_id": user_id, **choices}
        await writer.connection.execute(insert(preferences), row)


async def keep_active(writer: CampaignWriter, user_id: int) -> Wizard | None:
    """Stores which wizard is the player's active one, so that creating another doesn't change it."""
    own = [wizard for wizard in writer.world.playing if wizard.player_id == user_id]
    if not own or user_id == UNCLAIMED:
        return None
    active = await writer.chosen_wizard(user_id)
    if active is None or active not in own:
        active = own[-1]
        await choose(writer, user_id, wizard_id=active.id)
    return active


async def reminder_modes(reader: CampaignReader) -> dict[int, Reminders]:
    """Returns each user's stored choice of reminder. A user who has none is pinged."""
    return {row.user_id: row.reminders for row in await reader.rows(_MODES)}


async def reminder_mode(reader: CampaignReader, user_id: int) -> Reminders:
    return await reader.connection.scalar(_MODE, {"campaign": reader.campaign.id, "user": user_id}) or "ping"


async def ping(
    writer: CampaignWriter,
    user_id: int,
    move_id: str | None = None,
    *,
    about: Wizard | None = None,
    routine: bool = False,
) -> None:
    """Tells a player that they have news, but not what it is. They read it in /downtime status.

    A ping that is `routine` goes to the log channel, if there is one.
    """
    if user_id == UNCLAIMED:
        return
    mode = await reminder_mode(writer, user_id)
    whose = f"for {about}" if about else f"in {writer.campaign.name}"
    card = Card(
        title=f"You have a private update {whose}.",
        lines=("Press Open to read it.",),
        buttons=(open_button(writer, "Open"),),
        topic="news",
    )
    if mode == "dm":
        writer.send("player", card, to=user_id, move_id=move_id)
    elif mode == "ping":
        writer.send(
            "log" if routine and writer.campaign.log_channel_id else "table",
            card.but(pings=(user_id,)),
            move_id=move_id,
        )


async def ping_about(
    writer: CampaignWriter, wizard: Wizard, move_id: str | None = None, *, routine: bool = False
) -> None:
    """A ping is public, so a secret character's news brings none."""
    if wizard.player_id and not wizard.secret:
        await ping(writer, wizard.player_id, move_id, about=wizard, routine=routine)


def open_button(reader: CampaignReader, label: str) -> Button:
    return reader.button(label, "status", style="primary")


async def set_reminders(store: Store, caller: Caller, mode: Reminders) -> Card:
    async with store.change(caller) as writer:
        await choose(writer, caller.user_id, reminders=mode)
        return writer.card(f"Reminders: {mode}", _PROMISES[mode])


async def use_wizard(store: Store, caller: Caller, typed: str | None) -> Card:
    async with store.change(caller) as writer:
        wizard = await writer.wizard(typed)
        await choose(writer, caller.user_id, wizard_id=wizard.id)
        sheet = writer.button("Sheet", "sheet", wizard.id)
        return writer.card(
            f"{wizard} is your active {wizard.noun}.",
            "They are secret, so a command that names nobody still asks whom you mean."
            if wizard.secret and writer.is_gm
            else "Your commands now mean them, unless you name another.",
            buttons=(writer.button("Home", "status", wizard.id, style="primary"), sheet),
        )


async def campaign_names(store: Store, caller: Caller) -> list[Named[str]]:
    async with store.database.read() as connection:
        rows = await in_server(connection, caller.guild_id)
    return [Named(row.id, row.id, row.name, title_of(row.rules)) for row in rows]


async def use_campaign(store: Store, caller: Caller, typed: str) -> Card:
    names = await campaign_names(store, caller)
    campaign_id = find(typed, names, "campaign", "A GM starts one with /campaign setup.")
    async with store.change(campaign_id) as writer:
        here = preferences.c.campaign_id.in_([one.id for one in names])
        theirs = update(preferences).where(here, preferences.c.user_id == caller.user_id)
        await writer.connection.execute(theirs.values(active=False))
        await choose(writer, caller.user_id, active=True)
        return writer.card(
            f"{writer.campaign.name} is your active campaign.",
            "It is used outside the campaigns' own channels.",
        )
