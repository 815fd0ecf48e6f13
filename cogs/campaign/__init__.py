"""/campaign"""

from typing import Literal

from discord import Interaction

from cogs.ui import options as o
from cogs.ui.buttons import on_button
from cogs.ui.commands import card_command, command, group
from cogs.ui.replies import answer
from services.campaign import campaigns, dates, rescheduling
from services.core import preferences
from services.library.game_lists import offering
from services.whispers import overhearing
from services.whispers.whispers import stop_the_channel

campaign = group("campaign", "The campaign and its settings.")

on_button("whispers-direct", stop_the_channel)
on_button("receipts-stop", campaigns.stop_receipts)
on_button("trust", overhearing.trust)
on_button("distrust", overhearing.stop_trusting)
on_button("schedule", rescheduling.reschedule, replaces=True)

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


card_command(
    campaign,
    "show",
    "The campaign's rules, schedule and characters.",
    offering(campaigns.show, prices_too=True),
)


@command(
    campaign,
    "Choose which campaign your commands are for, when you are outside its channels.",
    campaign="Which campaign",
)
async def use(interaction: Interaction, campaign: o.Campaign) -> None:
    await answer(interaction, preferences.use_campaign, campaign)


@command(
    campaign,
    "GM: set when each week of downtime comes, or pause it. What you leave out stays.",
    day="The day on which each week comes",
    time="Its local time, such as 6pm or 18:00",
    advance="auto: weeks pass by themselves · gm: when you press Advance · paused: not at all",
)
async def schedule(
    interaction: Interaction,
    day: Day | None = None,
    time: o.Line | None = None,
    timezone: o.Zone | None = None,
    advance: Literal["auto", "gm", "paused"] | None = None,
) -> None:
    await answer(interaction, rescheduling.reschedule, day, time, timezone, advance)


@command(
    campaign,
    "GM: name the in-game date, its months and its weekdays.",
    today="The date now, such as 3 March 1492. Type none to count plain days",
    months="Each with its days, such as Thaw 30; Seedtime 31",
    weekdays="Their names, with semicolons between them",
)
async def calendar(
    interaction: Interaction,
    today: o.Line | None = None,
    months: o.Text | None = None,
    weekdays: o.Text | None = None,
) -> None:
    await answer(interaction, dates.name_dates, today, months, weekdays)
