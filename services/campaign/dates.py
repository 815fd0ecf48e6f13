"""`/campaign calendar`: the in-game date, and the names of its months and weekdays."""

from rules.house import dates
from rules.words.names import fold
from rules.words.typed import CLEAR
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.journal import record

_HOW = (
    "Put the date in the today option, as in 3 March 1492. For a calendar of your own, add months, as in "
    "Thaw 30; Seedtime 31, and weekdays, as in Sul; Mol; Zol."
)


async def name_dates(
    store: Store, caller: Caller, today: str | None, months: str | None, weekdays: str | None
) -> Card:
    """With nothing typed, it shows the calendar."""
    if not (today or months or weekdays):
        async with store.read(caller, gm=True) as reader:
            return _card(reader)
    async with store.change(caller, gm=True) as writer:
        charter = writer.world.charter
        cleared = fold(today or "") in CLEAR
        calendar = None if cleared else dates.edited(charter.calendar, charter.day, today, months, weekdays)
        writer.world = writer.world.chartered(calendar=calendar)
        record.add_entry(writer, "campaign.calendar", f"The date is set: {writer.world.date()}")
        return _card(writer)


def _card(reader: CampaignReader) -> Card:
    world, calendar = reader.world, reader.world.charter.calendar
    if calendar is None:
        return reader.card(f"It is {world.date()}.", _HOW)
    festivals = [one for one in calendar.months if one.days + one.leap_days == 1 and not one.outside_week]
    hints = [
        f"{one.name} takes a weekday. To give it none, list it as {dates.as_typed(one)} {dates.OUTSIDE_WEEK}."
        for one in festivals[:1]
        if calendar.weekdays
    ]
    return reader.card(
        f"It is {world.date()}.",
        f"Months: {'; '.join(map(dates.as_typed, calendar.months))}",
        f"Weekdays: {'; '.join(calendar.weekdays) or 'none'}",
        *hints,
        "This only names the days. /gm advance passes them.",
    )
