"""The queue of messages that wait to be sent to Discord, with retries and holds."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache

from sqlalchemy import ColumnElement, Executable, Integer, bindparam, delete, exists, select, union, update

from models.campaign import Campaign
from models.tables import IN_TROUBLE, campaigns, journal, outbox, requests, wizards
from models.worlds import from_row
from rules.values import Value
from rules.world.wizards import UNCLAIMED
from services.core import receipts, request_cards
from services.core.cards import Card, role
from services.core.store import NoCampaign, Store
from services.core.transactions import CampaignWriter, Route
from services.process.shards import Shard

FIRST_RETRY = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)

_TOPIC = outbox.c.card["topic"].as_string()
_PLAYERS = union(
    select(wizards.c.player_id).where(wizards.c.campaign_id == bindparam("campaign")),
    select(requests.c.player_id).where(
        requests.c.campaign_id == bindparam("campaign"), requests.c.status.in_(("open", "offered"))
    ),
)
# One whose character was handed on or undone has entries under "player:" and their id.
_FORMER_PLAYERS = (
    select(journal.c.wizard_id)
    .where(journal.c.campaign_id == bindparam("campaign"), journal.c.wizard_id.between("player", "playes"))
    .distinct()
)

Lane = tuple[str, Route, int]


class Letter(Value):
    seq: int
    campaign: Campaign
    route: Route
    user_id: int  # 0 for a channel
    card: Card
    nonce: str
    bulk: bool
    attempts: int
    error: str | None = None  # why its last attempt failed

    @property
    def lane(self) -> Lane:
        """A lane is one destination of one campaign. Its letters are sent in order."""
        return self.campaign.id, self.route, self.user_id


def in_lane(campaign_id: str, route: Route, user_id: int) -> ColumnElement[bool]:
    return (outbox.c.campaign_id == campaign_id) & (outbox.c.route == route) & (outbox.c.user_id == user_id)


@cache
def _due(shard: Shard) -> Executable:
    mine, earlier = outbox.c, outbox.alias("earlier").c
    behind = exists().where(
        earlier.campaign_id == mine.campaign_id,
        earlier.route == mine.route,
        earlier.user_id == mine.user_id,
        earlier.seq < mine.seq,
        earlier.due_at.is_not(None),
    )
    return (
        select(*(mine[name] for name in Letter.model_fields if name in mine), campaigns)
        .join_from(outbox, campaigns)
        .where(
            mine.bulk == bindparam("bulk"),
            mine.due_at <= bindparam("now"),
            mine.seq.not_in(bindparam("but", expanding=True)),
            ~behind,
            campaigns.c.removed_at.is_(None),
            shard.owns,
        )
        .order_by(mine.due_at)
        .limit(bindparam("most", type_=Integer))
    )


async def due(store: Store, shard: Shard, most: int, *, bulk: bool, but: Sequence[int] = ()) -> list[Letter]:
    """Returns each lane's first letter, if it is due. `but` lists the letters already being sent."""
    values = {"bulk": bulk, "now": store.clock(), "but": list(but), "most": most}
    async with store.database.read() as connection:
        rows = await connection.execute(_due(shard), values)
    return [
        Letter.model_validate({**row._mapping, "campaign": from_row(Campaign, row)}, extra="ignore")
        for row in rows
    ]


async def still_waits(store: Store, letter: Letter) -> bool:
    return bool(
        await store.database.values(
            select(outbox.c.seq).where(outbox.c.nonce == letter.nonce, outbox.c.seq == letter.seq)
        )
    )


async def players(store: Store, campaign_id: str) -> set[int]:
    """Everyone who has a character, has had one, or is asking for one."""
    async with store.database.read() as connection:
        found = set(await connection.scalars(_PLAYERS, {"campaign": campaign_id}))
        keys = await connection.scalars(_FORMER_PLAYERS, {"campaign": campaign_id})
        former = [key.removeprefix("player:") for key in keys]
    return (found | {int(key) for key in former if key.isdecimal()}) - {UNCLAIMED}


async def posted(store: Store, letter: Letter, posted_at: tuple[int, int] | None) -> None:
    """Remembers where a request's buttons are, to take them away once it is settled."""
    if posted_at and (request_id := request_cards.request_on(letter.card)):
        with suppress(NoCampaign):
            async with store.change(letter.campaign.id) as writer:
                await request_cards.posted(writer, request_id, *posted_at)


async def delivered(store: Store, letter: Letter, posted_at: tuple[int, int] | None = None) -> None:
    """Removes a sent letter from the queue. `posted_at` is the channel and message with its buttons."""
    await posted(store, letter, posted_at)
    await store.database.execute(delete(outbox).where(outbox.c.seq == letter.seq))
    if _trouble(letter.campaign, letter.route):
        with suppress(NoCampaign):
            async with store.change(letter.campaign.id) as writer:
                # One GM's direct messages may still be held while another's arrive.
                rows = outbox.c
                failing = (rows.route == letter.route, rows.error.is_not(None), rows.due_at.is_not(None))
                if not await writer.connection.scalar(writer.select(rows.seq).where(*failing).limit(1)):
                    writer.campaign = writer.campaign.but(**{f"{letter.route}_trouble": ""})


async def retry(store: Store, letter: Letter, error: str) -> None:
    wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 12), LONGEST_WAIT)
    rows = outbox.c
    async with store.database.write() as connection:
        # The whole lane is put off, so that the query for due letters needn't scan a lost channel's.
        waiting = update(outbox).where(in_lane(*letter.lane), rows.due_at.is_not(None))
        await connection.execute(waiting.values(due_at=store.clock() + wait))
        failed = update(outbox).where(rows.seq == letter.seq)
        await connection.execute(failed.values(attempts=letter.attempts + 1, error=error))


async def set_aside(store: Store, letter: Letter, error: str) -> None:
    """Stops retrying a letter that Discord will never accept. Its text is still in the journal."""
    failed = update(outbox).where(outbox.c.seq == letter.seq)
    await store.database.execute(failed.values(due_at=None, error=error))


async def hold(store: Store, letter: Letter, trouble: str, pings: tuple[int, ...] = ()) -> None:
    """Holds the lane's letters until its channel is fixed. It tells the GM, or `pings`, how, but once."""
    await retry(store, letter, trouble)
    with suppress(NoCampaign):
        async with store.change(letter.campaign.id) as writer:
            await _drop_stale(writer)
            told = _trouble(writer.campaign, letter.route)
            if told and trouble in (told, letter.error):
                return
            if letter.route == "log" and writer.campaign.log_channel_id != letter.campaign.log_channel_id:
                await release(writer)  # the GM has mended it meanwhile
                return
            writer.campaign = writer.campaign.but(**{f"{letter.route}_trouble": trouble})
            if letter.route == "gm":
                # The GM channel is unusable, so this goes to the table, and must not reveal what is held.
                role_id = writer.campaign.gm_role_id
                whom = f"{role(role_id)}: " if role_id and not pings else ""
                lines = (f"{whom}{trouble}", "Nothing is lost. /gm inbox has it all.")
                notice = Card(title="The GM's messages are on hold.", lines=lines, pings=pings)
                writer.send("table", notice.but(tone="refusal", topic="gm_trouble"))
            else:
                held = "Receipts" if letter.route == "log" else "The table's messages"
                notice = Card(title=f"{held} are on hold.", lines=(trouble,))
                if letter.route == "log":
                    notice = notice.but(buttons=receipts.stop_button(writer))
                writer.send("gm", notice.but(tone="refusal", topic=f"{letter.route}_trouble"))


async def release(writer: CampaignWriter) -> None:
    """Makes the campaign's held letters due now, but for those that have gone stale."""
    await _drop_stale(writer)
    # A notice that never got out is written anew if its trouble lasts.
    notices = writer.delete(outbox, _TOPIC.in_(("gm_trouble", "table_trouble", "log_trouble")))
    for topic in await writer.connection.scalars(notices.returning(_TOPIC)):
        writer.campaign = writer.campaign.but(**{topic: ""})
    waiting = writer.update(outbox, outbox.c.due_at > writer.now)
    await writer.connection.execute(waiting.values(due_at=writer.now, attempts=0))
    writer.has_mail = True


async def release_server(store: Store, guild_id: int) -> None:
    """Retries a server's held letters, since a change to its channels or roles may have fixed them."""
    held = select(campaigns.c.id).where(campaigns.c.guild_id == guild_id, IN_TROUBLE)
    for campaign_id in await store.database.values(held):
        with suppress(NoCampaign):
            async with store.change(campaign_id) as writer:
                await release(writer)


async def _drop_stale(writer: CampaignWriter) -> None:
    """Keeps each lane's latest weekly message, and one of each ping. The journal has what the others said."""
    rows = outbox.c
    query = writer.select(rows.seq, rows.route, rows.user_id, rows.card).where(_TOPIC.in_(("week", "news")))
    seen, stale = set(), []
    for row in await writer.connection.execute(query.order_by(rows.seq.desc())):
        key = row.route, row.user_id, str(row.card) if row.card["topic"] == "news" else "week"
        if key in seen:
            stale.append({"stale": row.seq})
        seen.add(key)
    if stale:
        await writer.connection.execute(delete(outbox).where(rows.seq == bindparam("stale")), stale)


def _trouble(campaign: Campaign, route: Route) -> str:
    return {"gm": campaign.gm_trouble, "table": campaign.table_trouble, "log": campaign.log_trouble}.get(
        route, ""
    )
