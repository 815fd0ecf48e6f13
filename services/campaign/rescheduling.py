"""`/campaign schedule`: showing and changing when the week comes."""

import asyncio

from models.campaign import Advance
from services.advances import weeks
from services.core.cards import Button, Card, button, timestamp
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.journal import record
from services.schedule import schedule, zones


async def reschedule(
    store: Store,
    caller: Caller,
    day: str | None,
    time: str | None,
    timezone: str | None,
    advance: Advance | None,
) -> Card:
    async with store.read(caller, gm=True) as reader:
        campaign_id = reader.campaign.id
        if not (day or time or timezone or advance):
            return _schedule_card(reader)
    zone = await read_zone(timezone) if timezone else ""
    try:
        minute = schedule.parse_time(time) if time else None
    except schedule.MorningOrEvening as doubt:
        return _which_time(doubt, campaign_id, day or "", zone, advance)
    async with store.change(caller, gm=True) as writer:
        await weeks.catch_up(writer)
        changed = writer.campaign.but(
            weekday=schedule.DAYS.index(day) if day else writer.campaign.weekday,
            minute=writer.campaign.minute if minute is None else minute,
            timezone=zone or writer.campaign.timezone,
            advance=advance or writer.campaign.advance,
        )
        writer.campaign = schedule.rescheduled(changed, writer.now)
        card = _schedule_card(writer)
        record.add_entry(writer, "campaign.schedule", card.title)
        return card


def _schedule_card(reader: CampaignReader) -> Card:
    def switch(label: str, advance: Advance) -> Button:
        return reader.button(label, "schedule", "", "", "", advance)

    title, due = f"The week: {schedule.describe(reader.campaign)}", reader.campaign.next_due_at
    if due:
        when = f"The next one comes {timestamp(due, 'F')}."
        return reader.card(title, when, buttons=(switch("Pause", "paused"),))
    return reader.card(
        title,
        "No weeks and no reminders come until you resume. /gm advance still passes time.",
        f"It would go on as {schedule.describe(reader.campaign.but(advance='auto'))}.",
        buttons=(switch("Resume", "auto"), switch("Resume, and wait for my Advance", "gm")),
    )


async def read_zone(typed: str) -> str:
    return await asyncio.to_thread(zones.parse_zone, typed)


def _which_time(
    doubt: schedule.MorningOrEvening, campaign_id: str, day: str, zone: str, advance: Advance | None
) -> Card:
    """Asks whether am or pm is meant. Colons are dropped, since they separate the parts of a button's id."""
    buttons = []
    for reading in doubt.readings:
        label = f"{reading} ({schedule.show_time(schedule.parse_time(reading))})"
        options = (option.replace(":", "") for option in (day, reading, zone, advance or ""))
        buttons.append(button(label, "schedule", campaign_id, *options, style="primary"))
    return Card(title=str(doubt), lines=("Nothing is changed until you choose.",), buttons=tuple(buttons))
