"""Players who can read the GM channel. While one can, its whispers go to the GMs by direct message."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, select, union

from models import tables
from models.campaign import Campaign
from rules.words.text import a_few
from services.core import outbox, preferences
from services.core.cards import Button, Card, channel, mention
from services.core.store import NoCampaign, Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.journal import record

CHANNEL = 0  # in place of a user's id
RECENT_ENTRIES = 20_000
MOST_NAMED = 8
# The table reads these two, so they don't say that a player could look into the channel.
NO_GM_REACHED = (
    "The GM channel can't be used for now, and I can't reach a GM directly. Allow direct messages "
    "from this server, and use /campaign edit with whispers: dm. /campaign show says why."
)
NOT_REACHED = (
    "The GM's messages now come directly, and your direct messages are closed to me. Allow them from "
    "this server, or read /gm inbox. /campaign show says why."
)


async def possible_gms(store: Store, campaign_id: str) -> set[int]:
    """Everyone who has lately done anything here, since Discord won't list a role's members."""
    journal, requests, chosen = tables.journal.c, tables.requests.c, tables.preferences.c
    entries = select(journal.actor_id).where(journal.campaign_id == campaign_id)
    query = union(
        select(entries.order_by(journal.seq.desc()).limit(RECENT_ENTRIES).subquery().c.actor_id),
        select(requests.answered_by).where(requests.campaign_id == campaign_id),
        select(chosen.user_id).where(chosen.campaign_id == campaign_id),
    )
    return set(filter(None, await store.database.values(query)))


async def note(store: Store, campaign_id: str, readers: Sequence[int]) -> None:
    """Stores who can read the channel now. The GMs hear of each new one, before the whispers that wait."""
    with suppress(NoCampaign):
        async with store.change(campaign_id) as writer:
            is_news = bool(set(readers) - set(writer.campaign.overheard_by))
            if is_news or not readers:
                await forget(writer)
            writer.campaign = writer.campaign.but(overheard_by=readers)
            if is_news:
                await _tell_first(writer)


async def forget(writer: CampaignWriter) -> None:
    """Forgets who could read the channel, and withdraws any unsent notice of it."""
    writer.campaign = writer.campaign.but(overheard_by=())
    notices = tables.outbox.c.card["topic"].as_string() == "overheard"
    await writer.connection.execute(writer.delete(tables.outbox, notices))


async def copy_what_waits(writer: CampaignWriter, gm: int) -> None:
    """The channel's letters skip a GM who gets copies of their own, so one who has just asked needs these."""
    for row in await writer.rows(select(tables.outbox).where(_waiting(writer)).order_by("seq")):
        _queue_again(writer, row, gm, secrets.token_hex(10))


async def ping_unreached(store: Store, campaign_id: str, gms: Sequence[int]) -> None:
    with suppress(NoCampaign):
        async with store.change(campaign_id) as writer:
            writer.send("table", Card(title=NOT_REACHED, pings=tuple(gms), tone="refusal"))


async def trust(store: Store, caller: Caller, user_id: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        member, campaign = int(user_id), writer.campaign
        title = f"{mention(member)} is trusted to read {channel(campaign.gm_channel_id)}."
        if member in campaign.trusted:
            return writer.card(title, buttons=buttons(writer))
        if member not in campaign.overheard_by:
            return writer.card(
                "That member no longer keeps whispers out of the GM channel. Nothing is changed."
            )
        others = tuple(one for one in campaign.overheard_by if one != member)
        writer.campaign = campaign.but(trusted=(*campaign.trusted, member), overheard_by=others)
        # An erasure finds a user's campaigns by their preferences, so this member needs a row there.
        await preferences.choose(writer, member)
        if not others:
            await forget(writer)
        await outbox.release(writer)
        record.add_entry(writer, "campaign.edit", title)
        lines = why(writer.campaign) or ["Whispers go there again."]
        return writer.card(title, *lines, buttons=buttons(writer))


async def stop_trusting(store: Store, caller: Caller, user_id: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        member, campaign = int(user_id), writer.campaign
        title = f"{mention(member)} is no longer trusted to read {channel(campaign.gm_channel_id)}."
        if member in campaign.trusted:
            writer.campaign = campaign.but(trusted=[one for one in campaign.trusted if one != member])
            record.add_entry(writer, "campaign.edit", title)
        return writer.card(
            title,
            "While they can read it, whispers go to the GMs by direct message. What is already posted stays.",
        )


def why(campaign: Campaign) -> list[str]:
    if not campaign.is_overheard:
        return []
    who, plays = named(campaign.overheard_by), "play" if campaign.overheard_by[1:] else "plays"
    return [
        f"{who} {plays} here, or did, and can read {channel(campaign.gm_channel_id)}. So whispers go to "
        "the GMs by direct message."
    ]


def trust_buttons(reader: CampaignReader) -> tuple[Button, ...]:
    campaign = reader.campaign
    return _for_each(reader, campaign.overheard_by if campaign.is_overheard else (), "Trust", "trust")


def buttons(reader: CampaignReader) -> tuple[Button, ...]:
    return (*trust_buttons(reader), *_for_each(reader, reader.campaign.trusted, "Stop trusting", "distrust"))


def _for_each(reader: CampaignReader, members: Sequence[int], label: str, action: str) -> tuple[Button, ...]:
    """A label can't hold a mention, so several members go by their numbers on the card."""
    return tuple(
        reader.button(f"{label} member {place}" if members[1:] else f"{label} this member", action, member)
        for place, member in enumerate(members[:MOST_NAMED], 1)
    )


def named(members: Sequence[int]) -> str:
    if not members[1:]:
        return mention(members[0])
    return a_few([f"{mention(member)} ({place})" for place, member in enumerate(members, 1)], MOST_NAMED)


def _waiting(writer: CampaignWriter) -> ColumnElement[bool]:
    return outbox.in_lane(writer.campaign.id, "gm", CHANNEL) & tables.outbox.c.due_at.is_not(None)


def _queue_again(writer: CampaignWriter, row: Row[Any], to: int, nonce: str) -> None:
    kept = {name: getattr(row, name) for name in ("route", "card", "move_id", "bulk")}
    writer.add(tables.outbox, **kept, user_id=to, nonce=nonce, attempts=0, due_at=writer.now)


async def _tell_first(writer: CampaignWriter) -> None:
    """A lane is sent in order, so what waits for the channel is queued again behind the notice."""
    waiting = delete(tables.outbox).where(_waiting(writer)).returning(tables.outbox)
    rows = (await writer.connection.execute(waiting)).all()
    notice = Card(
        title="A player can read the GM channel.",
        lines=(
            *why(writer.campaign),
            "The server's owner and its administrators can read every channel. If you trust them not to "
            "look, whispers go there again. /campaign show can take that back.",
            "A co-GM who doesn't get this message uses /campaign edit with whispers: dm.",
        ),
        buttons=trust_buttons(writer),
        tone="secret",
        topic="overheard",
    )
    writer.send("gm", notice)
    for row in sorted(rows, key=lambda row: row.seq):
        _queue_again(writer, row, CHANNEL, row.nonce)
