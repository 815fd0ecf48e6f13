"""`/privacy`: what is stored about a user, in every server, and exporting or erasing it."""

from contextlib import suppress

from sqlalchemy import ColumnElement, delete, or_, select, union

from models.campaign import NO_SERVER
from models.daily_backups import LONGEST_KEPT
from models.tables import campaigns, journal, outbox, preferences, previews, requests, wizards
from rules.words.text import listing, plain, section
from services.campaign import unseen
from services.campaign.erasure import GRACE
from services.core.cards import NO_CAMPAIGN, Card, button
from services.core.store import NoCampaign, Store
from services.core.transactions import Caller, CampaignReader
from services.exports import erasing, exports
from services.exports.erasing import mentions
from services.imports.campaigns import waiting_parts
from services.journal.record import player_key

IN_BACKUPS = (
    f"Erased data leaves the bot's own backups within {LONGEST_KEPT.days} days, or at its next start if it "
    "is off by then. Any copy that the host makes is theirs to delete."
)


async def notice(store: Store, caller: Caller) -> Card:
    return Card(
        title="What Spellwright stores about you",
        lines=(
            "Your Discord user id, your characters and their journals, your requests, what you typed into "
            "commands, and how you like to be reminded. If you are a GM, also which rulings were yours.",
            "It never reads your messages, and keeps no name, avatar or address.",
            "A campaign's GM can see and export all of that campaign. So can whoever hosts this bot.",
            f"A server's campaigns are deleted {GRACE.days} days after the bot is removed from it.",
            IN_BACKUPS,
        ),
        buttons=(
            button("Export my data", "export-me", NO_CAMPAIGN, style="primary"),
            button("Erase my data", "erase-me", NO_CAMPAIGN),
        ),
    )


async def export(store: Store, caller: Caller) -> Card:
    found = []
    for there in await _campaigns_of(store, caller.user_id):
        with suppress(NoCampaign):
            async with store.read(there) as reader:
                found.append(await _what_it_holds(reader))
    if not found:
        return Card(title="No campaign holds anything about you.")
    document = {
        "format": "spellwright-user",
        "version": 1,
        "user_id": str(caller.user_id),
        "campaigns": found,
    }
    return Card(
        title="Here is your data, from every server.",
        lines=("It leaves out what the rules keep secret from a player.",),
        file=await exports.json_file("my spellwright data", document),
    )


async def _what_it_holds(reader: CampaignReader) -> dict[str, object]:
    user_id, campaign = reader.user_id, reader.campaign
    own = [w for w in reader.world.wizards.values() if w.player_id == user_id]
    reminders = reader.select(preferences.c.reminders).where(preferences.c.user_id == user_id)
    # A binding request is raised by a roll, and may be a secret.
    asked = reader.select(requests).where(requests.c.player_id == user_id, ~requests.c.binding)
    return {
        "campaign": campaign.name,
        "server_id": str(campaign.guild_id),
        "reminders": await reader.connection.scalar(reminders) or "ping",
        "last_seen_as_a_gm": user_id in campaign.gms,
        "named_as_a_gm": user_id in campaign.named_gms,
        "whispers_by_direct_message": user_id in campaign.dm_gms,
        "last_seen_to_read_the_gm_channel": user_id in campaign.overheard_by,
        "trusted_to_read_the_gm_channel": user_id in campaign.trusted,
        "wizards": [await exports.as_the_player_knows(reader, one) for one in own],
        "requests": [
            {"asked": plain(row.title), "status": row.status, "at": row.at.isoformat()}
            for row in await reader.rows(asked.order_by(requests.c.seq))
        ],
    }


async def preview_erasure(store: Store, caller: Caller) -> Card:
    lines = []
    for there in await _campaigns_of(store, caller.user_id):
        with suppress(NoCampaign):
            async with store.read(there) as reader:
                own = [w for w in reader.world.wizards.values() if w.player_id == caller.user_id]
                lines.append(f"{reader.campaign.name}: {listing(own) or 'no character'}")
                if caller.user_id in reader.campaign.named_gms:
                    lines.append("⚠️ You stop being its GM. Someone with Manage Server can name you again.")
    return Card(
        title="Erase your data, in every server?",
        lines=(
            "Your characters, their journals, your requests and your user id go for good. Nobody "
            "can undo it.",
            "Spells and books that your characters made stay in their campaigns, under the "
            "characters' names.",
            *section("Campaigns", lines),
        ),
        buttons=(
            button("Erase for good", "erase-me-now", NO_CAMPAIGN, style="danger"),
            button("Keep it", "privacy", NO_CAMPAIGN),
        ),
    )


async def erase(store: Store, caller: Caller) -> Card:
    # First, since an import that is under way stops once its preview is gone.
    theirs = (previews.c.user_id == caller.user_id) | mentions(previews.c.payload, caller.user_id)
    await store.database.execute(delete(previews).where(theirs))
    await waiting_parts.erase(store, caller.user_id)
    # All of this server's campaigns are searched, since one may mention a user who never played in it.
    found = await _campaigns_of(store, caller.user_id, campaigns.c.guild_id == caller.guild_id)
    for there in found:
        if there.guild_id == NO_SERVER:
            await unseen.discard(store, str(there.campaign_id))
    await erasing.erase(store, caller.user_id, [str(there.campaign_id) for there in found])
    await store.database.execute(delete(previews).where(theirs))
    return Card(
        title="Your data is erased.",
        lines=(
            "Messages already posted on Discord stay, and so does any export that a GM has saved.",
            IN_BACKUPS,
        ),
    )


async def _campaigns_of(store: Store, user_id: int, *also: ColumnElement[bool]) -> list[Caller]:
    in_the_journal = (journal.c.actor_id == user_id) | (journal.c.wizard_id == player_key(user_id))
    in_a_request = (requests.c.player_id == user_id) | (requests.c.answered_by == user_id)
    listing_users = campaigns.c.gms, campaigns.c.named_gms, campaigns.c.overheard_by
    known_in = union(
        select(wizards.c.campaign_id).where(wizards.c.player_id == user_id),
        select(preferences.c.campaign_id).where(preferences.c.user_id == user_id),
        select(journal.c.campaign_id).where(in_the_journal),
        select(requests.c.campaign_id).where(in_a_request),
        select(outbox.c.campaign_id).where(outbox.c.user_id == user_id),
        select(campaigns.c.id).where(or_(*(mentions(column, user_id) for column in listing_users))),
    )
    query = select(campaigns.c.id, campaigns.c.guild_id).where(or_(campaigns.c.id.in_(known_in), *also))
    async with store.database.read() as connection:
        rows = await connection.execute(query.order_by(campaigns.c.guild_id, campaigns.c.name))
        return [Caller(user_id, row.guild_id, 0, campaign_id=row.id) for row in rows]
