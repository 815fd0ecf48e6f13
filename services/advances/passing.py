"""Carrying an advance out, a slice at a time.

Each slice is one short transaction that also stores how far the advance has come. So other commands get their
turn in between, and after a kill the advance goes on from there, with no day granted twice.
"""

import asyncio
import math
from collections.abc import Iterable
from time import perf_counter
from weakref import WeakValueDictionary

from rules.play import calendar, engine, tallies
from rules.play.calendar import Happening
from rules.play.tallies import Tally
from rules.systems import scene_of
from services.advances import ahead, ledger, reminders, reports, rewinding
from services.advances.ahead import Played
from services.advances.ledger import Advance
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.journal import record
from services.moves import open_requests

SLICE = 0.05  # seconds of the rules' work in one transaction
REPORTED_AT_ONCE = 24  # steps. The report of a longer advance is made outside the lock.

# A command and the sweep may both carry one advance on. Together they get one campaign's share.
_RUNNERS: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def carry_on(
    store: Store, campaign_id: str, watcher: Caller | None = None, *, seconds: float = math.inf
) -> None:
    """Works until no advance is under way, or for about so many seconds."""
    until = perf_counter() + seconds
    while perf_counter() < until:
        async with _RUNNERS.setdefault(campaign_id, asyncio.Lock()):
            played = await ahead.play(store, campaign_id)
            async with store.change(campaign_id) as writer:
                advance = await ledger.under_way(writer)
                if advance is None:
                    return
                advance = await take_slice(writer, advance, played)
        if watcher and advance.status in ledger.UNFINISHED:
            doing = "Undoing" if advance.status == "undoing" else "Advancing"
            await watcher.show_progress(doing, advance.done, advance.whole)
        if advance.status == "passing" and advance.done == advance.whole:
            await _report(store, campaign_id, advance)


async def take_slice(writer: CampaignWriter, advance: Advance, played: Played | None = None) -> Advance:
    if advance.status == "undoing":
        advance = await rewinding.take_back(writer, advance)
    else:
        advance = await pass_days(writer, advance, SLICE, played)
        is_short = max(advance.whole, len(advance.terms.roster)) <= REPORTED_AT_ONCE
        if advance.done == advance.whole and is_short:
            await writer.flush()
            report = await reports.gather(writer, advance)
            reminders.post(writer, report, reminders.letters(writer, report))
            advance = advance.but(status="done")
    await ledger.save(writer, advance)
    return advance


async def pass_days(
    writer: CampaignWriter, advance: Advance, seconds: float, played: Played | None = None
) -> Advance:
    """Unless it has all the time, it stops before a long step that hasn't been `played` outside the lock."""
    terms, done, until = advance.terms, advance.done, perf_counter() + seconds
    spans, whole = ahead.spans_of(advance), advance.whole
    from_day = advance.from_day if done else writer.world.charter.day
    if not terms.roster:
        writer.world = writer.world.chartered(day=from_day + terms.days)
    writer.advance_id = advance.id
    while done < whole:
        if done < len(terms.left_behind):
            if wizard := writer.world.wizards.get(terms.left_behind[done]):
                writer.world = writer.world.put(wizard.but(clock=calendar.clock_of(writer.world, wizard)))
        else:
            wizard, span = ahead.whose(writer.world, advance, done)
            if wizard:
                days: Iterable[Happening] = ahead.days_of(writer, advance, wizard, spans, span, writer.dice)
                is_played = played and played.step == (advance.id, done)
                if played and is_played and played.world is writer.world:
                    days = played.happenings
                elif ahead.may_take_long(writer.world, wizard):
                    if not is_played and seconds < math.inf:
                        break
                    days = await asyncio.to_thread(list, days)  # or a busy table could put it off for ever
                await _live(writer, wizard.id, days, is_last=span == len(spans) - 1)
            if (done + 1 - len(terms.left_behind)) % len(terms.roster) == 0:
                day = calendar.day_after(
                    writer.world, spans[span].days, terms.roster if terms.party else None
                )
                writer.world = writer.world.chartered(day=day)
        done += 1
        await asyncio.sleep(0)  # the loop has its turn after every character
        if perf_counter() >= until:
            break
    writer.advance_id = None
    return advance.but(done=done, from_day=from_day)


async def _live(writer: CampaignWriter, wizard_id: str, days: Iterable[Happening], *, is_last: bool) -> None:
    tally: Tally | None = None
    known = open_requests.Pending()
    for happening in days:
        step = happening.step
        if step:
            await asyncio.sleep(0)  # a week can hold a hundred of these
        if step and step.routine:
            await _enter(writer, happening, known, is_summed=True)
            more = tallies.of(step.routine, happening.turn, step.plan.money)
            tally = tally.plus(more) if tally else more
            continue
        _sum_up(writer, wizard_id, tally)
        tally = None
        # An order that is stuck is stuck every week, and its player needs to hear it once.
        if happening.kind != "stop" or is_last:
            await _enter(writer, happening, known)
    _sum_up(writer, wizard_id, tally)


def _sum_up(writer: CampaignWriter, wizard_id: str, tally: Tally | None) -> None:
    """The news of repeated work. Its steps have their own entries, with every coin and die."""
    if tally is None or not (tally.hours or tally.rounds or tally.paid or tally.earned or tally.told):
        return
    world, wizard = writer.world, writer.world.wizards[wizard_id]
    aloud = () if world.common.quiet or wizard.secret else (tally.for_table(world, wizard),)
    told, held = tally.for_player(scene_of(world, wizard)), record.Held(aloud=aloud, tally=tally).stored()
    title = "Repeated work"
    record.add_entry(writer, reports.REPEATED, title, wizard_id=wizard_id, told=told, unread=True, held=held)


async def _enter(
    writer: CampaignWriter, happening: Happening, known: open_requests.Pending, *, is_summed: bool = False
) -> None:
    turn, kind = happening.turn, happening.kind
    if kind == "grant" and not turn.notes:
        writer.world = turn.world
        return
    if turn.wizard.secret and not is_summed and _ends_work(happening):
        # The table's message leaves them out and they have no player to tell, so the digest does it.
        own = turn.wizard.id
        results = [
            one.for_its_player for one in turn.notes if one.audience == "table" or one.wizard_id == own
        ]
        for place, line in enumerate([f"{turn.wizard}: {happening.title}", *results]):
            turn.tell_first(place, "gm", line)
    verb = happening.step.move.verb if happening.step else f"week.{kind}"
    seen_by = turn.wizard.player_id if is_summed or kind in ("grant", "lapse") else None
    is_work = kind in ("due", "work")
    recorded = record.record(
        writer, turn, verb, happening.title, seen_by=seen_by, undoable=is_work, is_summed=is_summed
    )
    record.proclaim(writer, turn, recorded.move_id)
    await open_requests.file_what_it_asks(writer, turn, turn.scene, recorded.move_id, known=known)


def _ends_work(happening: Happening) -> bool:
    """Work has ended if its project is gone or has no next step, or if it was done in one step, with none."""
    scene = happening.turn.scene
    was, now = happening.turn.before.wizards[scene.wizard.id].projects, scene.wizard.projects
    if any(scene.wizard.project(project.id) is None for project in was):
        return True
    worked_on = [project for project in now if project not in was]
    return happening.kind == "work" and not any(engine.next_step(scene, project) for project in worked_on)


async def _report(store: Store, campaign_id: str, advance: Advance) -> None:
    async with store.read(campaign_id) as reader:
        report = await reports.gather(reader, advance)
    letters = await asyncio.to_thread(reminders.letters, reader, report)
    async with store.change(campaign_id) as writer:
        # Another task or process may have reported it meanwhile.
        if (await ledger.named(writer, advance.id)).status == "passing":
            reminders.post(writer, report, letters)
            await ledger.save(writer, advance.but(status="done"))
