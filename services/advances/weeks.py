"""Passing weeks on the schedule, and marking game sessions."""

import asyncio
from contextlib import suppress

from sqlalchemy import select

from models.tables import advances, campaigns
from rules.play import calendar
from rules.values import Refusal
from rules.words.text import count
from rules.world.world import DAYS_IN_A_WEEK
from services.advances import ledger, passing
from services.core.cards import Button, Card
from services.core.store import NoCampaign, Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.journal import record
from services.process.shards import Shard
from services.schedule import schedule

A_TURN = 1.0  # seconds of one campaign's advance, before the sweep looks at the others


async def due(store: Store, shard: Shard, most: int) -> list[str]:
    """Returns the campaigns whose week has come, and then those with an advance to finish."""
    here = select(campaigns.c.id).where(campaigns.c.removed_at.is_(None), shard.owns).limit(most)
    come = here.where(campaigns.c.next_due_at <= store.clock()).order_by(campaigns.c.next_due_at)
    unfinished = select(advances.c.campaign_id).where(advances.c.status.in_(ledger.UNFINISHED))
    async with store.database.read() as connection:
        found = list(await connection.scalars(come))
        found += await connection.scalars(here.where(campaigns.c.id.in_(unfinished)))
    return list(dict.fromkeys(found))


async def keep_schedule(store: Store, campaign_id: str) -> None:
    """A long advance is left due after its turn, so that other campaigns' weeks don't wait for its end."""
    with suppress(NoCampaign):
        async with store.change(campaign_id) as writer:
            finished = await catch_up(writer)
        if not finished:
            await passing.carry_on(store, campaign_id, seconds=A_TURN)


async def catch_up(writer: CampaignWriter) -> bool:
    """Begins the weeks that have come, and says whether it also finished them.

    A week is counted in the transaction that stores its advance, so none is granted twice.
    """
    campaign, weeks = writer.campaign, 0
    while campaign.next_due_at and campaign.next_due_at <= writer.now:
        weeks += 1
        came = campaign.next_due_at
        campaign = schedule.rescheduled(campaign.but(last_due_at=came, period=campaign.period + 1), came)
    if not weeks:
        return False
    automatic = campaign.advance == "auto"
    came_due = range(writer.campaign.period + 1, campaign.period + 1)
    writer.campaign = campaign.granting(came_due) if automatic else campaign
    must_wait = await ledger.under_way(writer)
    days = weeks * DAYS_IN_A_WEEK if automatic else 0
    advance = await ledger.begin(writer, days, capped=True, scheduled=True)
    return not must_wait and (await passing.take_slice(writer, advance)).status == "done"


def waiting_week(reader: CampaignReader) -> tuple[Button, ...]:
    """The Advance button for the oldest scheduled week that waits for the GM, if one does."""
    waiting = reader.campaign.waiting_periods
    if not waiting or reader.campaign.advance == "paused":
        return ()
    label = "Advance" if len(waiting) == 1 else f"Advance (1 of {len(waiting)} weeks)"
    return (reader.button(label, "week", waiting[0], style="success"),)


async def grant_period(store: Store, caller: Caller, period: str) -> Card:
    """Grants one waiting week, when the GM presses Advance."""
    async with store.change(caller, gm=True) as writer:
        if int(period) not in writer.campaign.waiting_periods:
            raise Refusal("That week has already been granted. For another, use /gm advance.")
        if writer.campaign.advance == "paused":
            raise Refusal("The campaign is paused. Resume it with /campaign schedule, or use /gm advance.")
        writer.campaign = writer.campaign.granting([int(period)])
        await ledger.begin(writer, DAYS_IN_A_WEEK, capped=True)
    await passing.carry_on(store, writer.campaign.id, caller)
    async with store.read(caller, gm=True) as reader:
        lines = [f"It is {reader.world.date()}."]
        if waiting := reader.campaign.waiting_periods:
            lines.append(f"Still waiting for you: {count(len(waiting), 'week')}.")
        buttons = (*waiting_week(reader), reader.button("Dashboard", "dashboard"))
        return reader.card("The week is granted.", *lines, buttons=buttons).but(settles="Advanced")


async def mark_session(store: Store, caller: Caller) -> Card:
    async with store.change(caller, gm=True) as writer:
        lines: list[str] = []
        record.add_entry(writer, "gm.session", "A game session begins")
        for wizard in writer.world.playing:
            await asyncio.sleep(0)  # the loop has its turn after every character
            turn = calendar.mark_session(writer.scene(wizard), writer.dice)
            if turn.notes or turn.world is not turn.before:
                recorded = await record.publish(writer, turn, "gm.session", "A game session begins")
                lines += [*recorded.told[wizard.id], *recorded.secret]
        nothing = "No lasting effect needs a roll or a reminder."
        return writer.card("A game session begins.", *(lines or [nothing]))
