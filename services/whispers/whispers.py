"""Where whispers go. Each GM chooses for themselves between the GM channel and direct messages."""

from sqlalchemy import delete, select, update

from models.campaign import Campaign
from models.tables import journal, outbox
from rules.words.text import listing
from services.core import preferences
from services.core.cards import Button, Card, channel, mention
from services.core.outbox import in_lane
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.journal import record
from services.whispers import overhearing
from services.whispers.overhearing import CHANNEL, RECENT_ENTRIES


async def choose(writer: CampaignWriter, user_id: int, way: str) -> None:
    """Unsent whispers follow the GM. The channel gets whispers for as long as any GM reads them there."""
    writer.require_gm()
    old = writer.campaign
    direct = [gm for gm in old.dm_gms if gm != user_id]
    stay = [gm for gm in (old.channel_gms if old.dm_gms else await _known_gms(writer)) if gm != user_id]
    (direct if way == "dm" else stay).append(user_id)
    writer.campaign = old.but(dm_gms=direct, channel_gms=stay if direct else ())
    for lane in set(old.whispers_to) - set(writer.campaign.whispers_to):
        unsent = update(outbox).where(in_lane(old.id, "gm", lane))
        await writer.connection.execute(unsent.values(user_id=user_id if way == "dm" else CHANNEL))
    if writer.campaign.is_overheard and user_id in direct and user_id not in old.dm_gms:
        await overhearing.copy_what_waits(writer, user_id)
    if direct and CHANNEL in writer.campaign.whispers_to and CHANNEL not in old.whispers_to:
        # The others may have left the channel because of someone who can read it.
        title = f"{mention(user_id)} has chosen the GM channel, so whispers are posted there again."
        writer.send("gm", Card(title=title, buttons=stop_button(writer), tone="secret"))
    # An erasure finds a user's campaigns by their preferences, so this GM needs a row there.
    await preferences.choose(writer, user_id)


async def stop_the_channel(store: Store, caller: Caller) -> Card:
    """For a table that wants no whispers in the channel, or whose last reader there is no longer a GM."""
    async with store.change(caller, gm=True) as writer:
        had = writer.campaign.channel_gms
        if caller.user_id not in writer.campaign.dm_gms:
            await choose(writer, caller.user_id, "dm")
        writer.campaign = writer.campaign.but(channel_gms=())
        await writer.connection.execute(delete(outbox).where(in_lane(writer.campaign.id, "gm", CHANNEL)))
        record.add_entry(writer, "campaign.edit", "Whispers no longer go to the GM channel")
        others = [mention(gm) for gm in had if gm != caller.user_id]
        advice = [f"Tell {listing(others)} to use /campaign edit with whispers: dm."] if others else []
        return writer.card("Whispers no longer go to the GM channel.", *advice, "/gm inbox has them all.")


def described(campaign: Campaign) -> list[str]:
    places = [mention(gm) if gm else channel(campaign.gm_channel_id) for gm in campaign.whispers_to]
    lines = overhearing.why(campaign) or [f"Whispers go to {', '.join(places)}"]
    if campaign.channel_gms and not campaign.is_overheard:
        lines.append(f"The channel gets them for {listing(map(mention, campaign.channel_gms))}.")
    if campaign.trusted:
        lines.append(f"Trusted to read the GM channel: {overhearing.named(campaign.trusted)}")
    return lines


def stop_button(reader: CampaignReader) -> tuple[Button, ...]:
    button = reader.button("Stop whispers in the channel", "whispers-direct")
    return (button,) if reader.campaign.channel_gms else ()


async def _known_gms(reader: CampaignReader) -> list[int]:
    """Returns who has lately used a GM's command, since Discord won't list a role's members."""
    entry = journal.c
    recent = reader.select(entry.actor_id, entry.verb)
    last = recent.order_by(entry.seq.desc()).limit(RECENT_ENTRIES).subquery().c
    by_a_gm = last.verb.startswith("gm.") | last.verb.startswith("item.") | last.verb.startswith("spell.")
    query = select(last.actor_id).where(by_a_gm, last.actor_id.is_not(None)).distinct()
    return sorted({*await reader.connection.scalars(query), *reader.campaign.named_gms})
