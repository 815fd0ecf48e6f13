"""When a campaign's week comes round."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from models.campaign import Campaign
from rules.names import Named, find, matches
from rules.text import cut
from rules.typed import digits
from rules.values import Refusal

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# However the day, hour or zone is changed, two scheduled weeks are never closer than this.
LEAST_GAP = timedelta(days=6)

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?\s*(?:([ap])\.?m?\.?)?")


def parse_time(typed: str) -> int:
    """Minutes after midnight."""
    text = digits(typed).casefold()
    match = _TIME.fullmatch({"noon": "12:00", "midnight": "0:00"}.get(text, text))
    if match:
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute
        if not half and not match[2] and 1 <= hour <= 12:
            raise Refusal(f"Is that {hour}am or {hour}pm? Type it like 6pm or 18:00.")
        if not half and hour < 24:
            return hour * 60 + minute
    raise Refusal(f"I can't read “{cut(typed, 40)}” as a time of day. Type it like 6pm or 18:00.")


@cache
def zone_names() -> list[Named[str]]:
    # Etc/GMT+5 is five hours behind, which nobody who types it means.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [Named(zone, zone, zone.replace("_", " ")) for zone in ("UTC", *zones)]


def parse_zone(typed: str) -> str:
    typed = typed.replace("_", " ")
    cities = [Named(one.thing, one.id, one.name.rpartition("/")[2]) for one in zone_names()]
    found = matches(typed, cities)
    # Some cities stand in the database twice, under an old name and a new one.
    if len({_offsets(one.thing) for one in found}) == 1:
        return found[-1].thing
    return find(typed, zone_names(), "time zone", "Type a city near you, and pick from the list.")


def occurrence_after(campaign: Campaign, moment: datetime) -> datetime:
    """The first time after `moment` that the local clock shows the campaign's day and hour."""
    zone = ZoneInfo(campaign.timezone)
    today = moment.astimezone(zone).date()
    day = today - timedelta(days=(today.weekday() - campaign.weekday) % 7)
    while True:
        local = datetime.combine(day, time(*divmod(campaign.minute, 60)), zone)
        # An hour that a clock change skips is not the same after a round trip. A repeated one is its first.
        while local.astimezone(UTC).astimezone(zone) != local:
            local += timedelta(minutes=1)
        if local.astimezone(UTC) > moment:
            return local.astimezone(UTC)
        day += timedelta(days=7)


def rescheduled(campaign: Campaign, now: datetime) -> Campaign:
    if campaign.advance == "paused":
        return campaign.but(next_due_at=None)
    earliest = (
        max(now, campaign.last_due_at + LEAST_GAP - timedelta(seconds=1)) if campaign.last_due_at else now
    )
    return campaign.but(next_due_at=occurrence_after(campaign, earliest))


def describe(campaign: Campaign) -> str:
    if campaign.advance == "paused":
        return "paused"
    when = f"{DAYS[campaign.weekday].title()}s at {campaign.minute // 60:02}:{campaign.minute % 60:02}"
    return f"{when}, {campaign.timezone.replace('_', ' ')}" + (
        ", when the GM advances" * (campaign.advance == "gm")
    )


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(datetime(2026, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))
