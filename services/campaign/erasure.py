"""Deleting a campaign: by its GM, or 30 days after the bot was removed from its server."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, update

from models.tables import campaigns
from rules.words.text import count, listing
from rules.world.world import World
from services.campaign import unseen
from services.core import previews
from services.core.cards import Card
from services.core.store import InDoubt, Store, Unavailable
from services.core.transactions import Caller
from services.process.shards import Shard

GRACE = timedelta(days=30)


async def preview_deletion(store: Store, caller: Caller) -> Card:
    async with store.change(caller, gm=True) as writer:
        return writer.card(
            f"Delete {writer.campaign.name} for good?",
            f"It holds {contents(writer.world)}. All of that goes, with the journals and every open request.",
            "There is no undo, but an export can be brought back with /campaign import.",
            buttons=(
                writer.button("Export first", "export-campaign", style="primary"),
                *previews.confirm_buttons(writer, "delete-campaign", {}, "Delete"),
            ),
        )


async def delete_campaign(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, "delete-campaign")
        await writer.flush()
        await writer.connection.execute(unseen.dooming(writer.campaign.id))
    with suppress(Unavailable, InDoubt):  # the sweep then does it
        await unseen.clear_away(store, writer.campaign.id)
    return Card(
        title=f"{writer.campaign.name} is deleted.",
        lines=("Its channels, and the messages in them, are yours to keep or remove.",),
    )


def contents(world: World) -> str:
    items = sum(not item.removed for item in world.items.values())
    numbers = len(world.playing), len(world.spells.listed), items, len(world.teachers)
    return listing(map(count, numbers, (world.noun, "spell", "item", "teacher")))


async def mark_removed(store: Store, guild_id: int) -> None:
    """Stops the server's weeks and messages, and starts the 30 days to deletion unless they have begun."""
    await _mark(store, (campaigns.c.guild_id == guild_id) & campaigns.c.removed_at.is_(None), store.clock())


async def mark_present(store: Store, guild_id: int) -> None:
    await _mark(store, (campaigns.c.guild_id == guild_id) & campaigns.c.removed_at.is_not(None), None)


async def reconcile(store: Store, shard: Shard, guild_ids: Collection[int]) -> None:
    """Catches up on the servers that removed the bot, or added it back, while it was down.

    `guild_ids` is every server that Discord lists for the shard, those in an outage included.
    """
    present = set(guild_ids)
    query = select(campaigns.c.guild_id, campaigns.c.removed_at.is_not(None)).where(shard.owns).distinct()
    async with store.database.read() as connection:
        servers = (await connection.execute(query)).all()
    for guild_id, removed in servers:
        if removed and guild_id in present:
            await mark_present(store, guild_id)
        elif not removed and guild_id not in present:
            await mark_removed(store, guild_id)


async def sweep(store: Store, shard: Shard) -> None:
    """Deletes campaigns whose 30 days are up, and what a crash left of an import or a deletion.

    Run `reconcile` first, in case the bot was added back.
    """
    since, now = campaigns.c.removed_at, store.clock()
    overdue = ((since <= now - GRACE) | (unseen.UNSEEN & (since <= now))) & shard.owns
    for campaign_id in await store.database.values(select(campaigns.c.id).where(overdue)):
        await store.database.execute(unseen.dooming(campaign_id, overdue))
        await unseen.clear_away(store, campaign_id, unseen.SLICES_IN_A_SWEEP)


async def _mark(store: Store, which: ColumnElement[bool], removed_at: datetime | None) -> None:
    marking = update(campaigns).where(which)
    await store.database.execute(marking.values(removed_at=removed_at, revision=campaigns.c.revision + 1))
