"""Passing weeks: on the schedule, or by the GM's hand."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import select

from models.tables import campaigns
from rules import calendar, limits
from rules.text import count
from rules.turn import Turn
from rules.values import Refusal
from rules.wizards import Wizard
from services import record, reminders, schedule, slips
from services.cards import Card
from services.reminders import Report
from services.shards import Shard
from services.store import NoCampaign, Store
from services.visit import Caller, Work

MOST_STEPS_IN_A_WEEK = 100


async def due(store: Store, shard: Shard, most: int) -> list[str]:
    query = select(campaigns.c.id).where(
        campaigns.c.next_due_at <= store.clock(), campaigns.c.removed_at.is_(None)
    )
    async with store.database.read() as connection:
        return list(
            await connection.scalars(query.where(shard.owns).order_by(campaigns.c.next_due_at).limit(most))
        )


async def keep_schedule(store: Store, campaign_id: str) -> None:
    with suppress(NoCampaign):
        async with store.change(campaign_id) as work:
            await catch_up(work)


async def catch_up(work: Work) -> None:
    """Each week that has come is counted in the transaction that grants it, so none is granted twice."""
    campaign, weeks = work.campaign, 0
    while campaign.next_due_at and campaign.next_due_at <= work.now:
        weeks += 1
        came = campaign.next_due_at
        campaign = schedule.rescheduled(campaign.but(last_due_at=came, period=campaign.period + 1), came)
    if not weeks:
        return
    automatic = campaign.advance == "auto"
    work.campaign = campaign.but(granted_period=campaign.period) if automatic else campaign
    report = pass_weeks(work, weeks, capped=True) if automatic else Report(0)
    await reminders.remind(work, report, scheduled=True)


async def preview_advance(store: Store, caller: Caller, weeks: int) -> Card:
    async with store.change(caller, gm=True) as work:
        if not 1 <= weeks <= limits.WEEKS:
            raise Refusal(f"Advance from 1 to {limits.WEEKS} weeks at a time.")
        hours = weeks * work.world.common.hours_per_week
        lines = [
            f"{wizard}: {wizard.hours:,} h → {wizard.hours + hours:,} h" for wizard in work.world.playing
        ]
        buttons = slips.confirm_buttons(work, "advance", {"weeks": weeks})
        return work.card(
            f"Advance {count(weeks, 'week')}", *lines, "The schedule stays as it is.", buttons=buttons
        )


async def advance(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as work:
        weeks = (await slips.use(work, token, "advance"))["weeks"]
        await reminders.remind(work, pass_weeks(work, weeks, capped=False), scheduled=False)
        return work.card(f"Advanced {count(weeks, 'week')}.", f"It is day {work.world.charter.day}.")


async def grant_period(store: Store, caller: Caller, period: str) -> Card:
    """The Advance button of a campaign whose weeks wait for the GM."""
    async with store.change(caller, gm=True) as work:
        if not work.campaign.granted_period < int(period) <= work.campaign.period:
            raise Refusal("That week has already been granted. For another, use /gm advance.")
        work.campaign = work.campaign.but(granted_period=int(period))
        await reminders.remind(work, pass_weeks(work, 1, capped=True), scheduled=False)
        return work.card("The week is granted.", f"It is day {work.world.charter.day}.").but(
            settles="Advanced"
        )


async def mark_session(store: Store, caller: Caller) -> Card:
    async with store.change(caller, gm=True) as work:
        lines: list[str] = []
        record.book(work, "gm.session", "A game session begins")
        for wizard in work.world.playing:
            turn = calendar.mark_session(work.scene(wizard), work.dice)
            if turn.notes or turn.world is not turn.before:
                recorded = await record.publish(work, turn, "gm.session", "A game session begins")
                lines += [*recorded.told[wizard.id], *recorded.secret]
        return work.card("A game session begins.", *(lines or ["Nothing hangs over anyone."]))


def pass_weeks(work: Work, weeks: int, *, capped: bool, absent: Collection[str] = ()) -> Report:
    """An absent wizard gets no hours and does no work, but the calendar moves for everyone."""
    report = Report(weeks, defaultdict(list))
    for _ in range(weeks):
        work.world = work.world.chartered(day=work.world.charter.day + calendar.DAYS_IN_A_WEEK)
        for wizard in work.world.playing:
            if wizard.id not in absent:
                _grant_hours(work, wizard, capped=capped)
            turn = calendar.end_what_is_due(work.scene(wizard), work.dice)
            if turn.notes or turn.world is not turn.before:
                _report(work, report, turn, "week.due", "What was due this week")
            if wizard.id not in absent:
                _follow_order(work, report, wizard)
    return report


def _grant_hours(work: Work, wizard: Wizard, *, capped: bool) -> None:
    scene = work.scene(wizard)
    hours = calendar.weekly_hours(scene, capped=capped)
    if hours:
        work.world = work.world.put(scene.wizard.but(hours=scene.wizard.hours + hours))
        record.book(
            work, "week.grant", "A week passes", wizard_id=wizard.id, hours=hours, told=["A week passes."]
        )


def _follow_order(work: Work, report: Report, wizard: Wizard) -> None:
    for _ in range(MOST_STEPS_IN_A_WEEK):
        scene = work.scene(wizard)
        try:
            plan = calendar.next_under_order(scene)
            if plan is None:
                return
            turn = calendar.follow_order(scene, plan, work.dice)
        except (calendar.OrderStopped, Refusal) as why:
            if wizard.id not in report.stopped:
                report.stopped.add(wizard.id)
                told = [scene.for_player(str(why))]
                record.book(
                    work, "week.order", "A standing order stops", wizard_id=wizard.id, told=told, unread=True
                )
            return
        _report(work, report, turn, "week.order", plan.title)


def _report(work: Work, report: Report, turn: Turn, verb: str, title: str) -> None:
    """What the table would be told goes into the week's one message."""
    recorded = record.record(work, turn, verb, title, seen_by=None)
    record.proclaim(work, turn, recorded.move_id)
    report.aloud[turn.wizard.id] += recorded.aloud
