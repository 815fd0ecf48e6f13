"""The card that greets a new server, and the record that keeps it to once for each joining."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError

from models.tables import bot_state as memos
from services.core.cards import NO_CAMPAIGN, Card, button
from services.core.store import Store, in_server
from services.process import bot_state
from services.process.shards import Shard

CARD = Card(
    title="Hello! I run the downtime between your games.",
    lines=(
        "Characters research spells, craft and earn their keep. I keep the time, the money and the secrets.",
        "GM: press Set up, and answer three questions. It takes the Manage Server permission.",
    ),
    buttons=(button("Set up", "setup", NO_CAMPAIGN, style="success"),),
)
_SINCE, _GREETED = "greeting since", "greeted "


async def claim(store: Store, guild_id: int) -> bool:
    """True for the one caller who is to post the card. A server that has a campaign needs none."""
    try:
        async with store.database.write() as connection:
            await connection.execute(insert(memos).values(key=f"{_GREETED}{guild_id}", value=""))
            return not await in_server(connection, guild_id)
    except IntegrityError:
        return False


async def forget(store: Store, guild_id: int) -> None:
    await store.database.execute(delete(memos).where(memos.c.key == f"{_GREETED}{guild_id}"))


async def missed(store: Store, shard: Shard, joined: Mapping[int, datetime | None]) -> set[int]:
    """Returns the servers that added the bot while it was down, and forgets those that removed it.

    Those that had it before its first start are not new.
    """
    key = f"{_SINCE} {shard.id}"
    if (since := await bot_state.recall(store.database, key)) is None:
        await bot_state.remember(store.database, key, since := store.clock().isoformat())
    keys = await store.database.values(select(memos.c.key).where(memos.c.key.startswith(_GREETED)))
    greeted = {int(one.removeprefix(_GREETED)) for one in keys}
    for guild_id in greeted - joined.keys():
        if shard.has(guild_id):
            await forget(store, guild_id)
    return {one for one, at in joined.items() if at and at > datetime.fromisoformat(since)} - greeted
