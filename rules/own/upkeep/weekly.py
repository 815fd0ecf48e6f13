"""Activities that run by themselves as the days pass, such as upkeep."""

from copy import copy

from rules.library.new_items import check_shelf_room
from rules.own import budget, campaign
from rules.own.campaign import Listed
from rules.own.play import locks, starting, subjects, supplies
from rules.own.play.answers import Given
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.play.subjects import Subject, Way
from rules.own.stored import Shared, Sheet
from rules.own.upkeep import overruns
from rules.own.vocabulary.sharing import group_of
from rules.plans import Unplayable
from rules.scene import Scene
from rules.turn import Die, Turn
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import strong
from rules.world.charter import Charter
from rules.world.world import DAYS_IN_A_WEEK

_A_FEW = 8
_LIGHT = 200 * budget.STEP


def may_take_long(charter: Charter) -> bool:
    weekly = campaign.rules_of(charter).weekly
    if len(weekly) > _A_FEW:
        return True
    activities = [one.activity for one in weekly]
    return any(map(budget.loops, activities)) or sum(map(budget.least_in_a_week, activities)) > _LIGHT


def due_earlier(scene: Scene, days: int) -> list[int]:
    """How many days ago anything fell due, within the days that have just passed. The earliest is first."""
    days = min(days, scene.wizard.clock.lived if scene.wizard.clock else 0)
    fell_due = {
        ago
        for one in campaign.rules_of(scene.world.charter).weekly
        for ago in range(_days_since_due(scene, one), days, one.activity.every or DAYS_IN_A_WEEK)
    }
    return sorted(fell_due - {0}, reverse=True)


def run_todays(turn: Turn) -> None:
    for listed in campaign.rules_of(turn.world.charter).weekly:
        if _days_since_due(turn.scene, listed) == 0:
            (_run_or_leave_out if listed.written.for_ == "character" else _run_for_the_group)(turn, listed)


def end_week(turn: Turn) -> None:
    if (sheet := turn.wizard.part(Sheet)).worked:
        turn.put_part(sheet.but(worked=sheet.split_worked(turn.scene.common.hours_per_week)[1]))


def _days_since_due(scene: Scene, listed: Listed) -> int:
    """A character counts from the day that they joined, and a group goes by the campaign's days."""
    clock = scene.wizard.clock
    day = clock.lived if clock and listed.written.for_ == "character" else scene.day
    return day % (listed.activity.every or DAYS_IN_A_WEEK)


def _run_for_the_group(turn: Turn, listed: Listed) -> None:
    """Once, as its first member reaches the day. The table would notice if that were a secret one."""
    group, name = group_of(turn.scene, listed.written.for_), fold(listed.written.name)
    shared, since = group.part(Shared), len(turn.notes)
    if turn.wizard.secret or shared.last_run.get(name, 0) >= turn.scene.day:
        return
    turn.put(group.with_part(shared.but(last_run=shared.last_run | {name: turn.scene.day})))
    _run_or_leave_out(turn, listed)
    # It is no one member's news. The table hears it, and the group's journal keeps it.
    heading, notes = f"{group}: {strong(listed.written.name)}", turn.notes[since:]
    del turn.notes[since:]
    if told := [note.text for note in notes if note.audience != "gm"]:
        turn.proclaim(heading, *told)
        turn.tell(" · ".join([heading, *told]), to=group)
    if secret := [note.text for note in notes if note.audience == "gm"]:
        turn.whisper(heading, *secret)


def _run_or_leave_out(turn: Turn, listed: Listed) -> None:
    """One rule that can't be worked out changes nothing, and holds up no other."""
    as_it_was = {
        name: copy(value) if isinstance(value, list) else value for name, value in vars(turn).items()
    }
    try:
        with refusing(turn.scene, listed.written.name):
            try:
                _run(turn, listed)
            except budget.Overrun:
                rolled = [Die(die.sides, die.face) for die in turn.dice[len(as_it_was["dice"]) :]]
                vars(turn).update(as_it_was)
                turn.dice += rolled  # the journal keeps them, for the GM
                overruns.note(turn, listed.activity)
    except Unplayable as unplayable:
        vars(turn).update(as_it_was)
        turn.whisper(unplayable.for_gm)


def _run(turn: Turn, listed: Listed) -> None:
    share = campaign.rules_of(turn.world.charter).shares.get(listed.written.name)
    if share is None:
        raise budget.Overrun
    work = subjects.new_work(turn.scene, Way(listed, None), Subject(title=listed.written.name))
    try:
        locks.check_open(work.facts(turn.scene), work.activity)
        starting.check_needs(turn.scene, work, work.activity.needs)
    except Refusal:
        return
    if supplies.gives_items(work.activity):
        try:
            check_shelf_room(turn.scene)
        except Refusal as full:
            turn.whisper(f"{turn.wizard}: {work.title} is left out, and nothing is paid.", str(full))
            return
    since = len(turn.notes)
    walk = Playing(turn, work, "unattended", Given(assumes=True), most_effort=share)
    walk.go()
    turn.tone = "plain"
    if work.activity.reads & {"tries", "failures"} and walk.is_over:
        walk.results.count_the_try(succeeded=walk.has_succeeded)
    if listed.written.for_ != "character":
        return
    told = [note for note in turn.notes[since:] if note.audience == "player"]
    if len(told) == len(walk.results.deeds) == 1:  # as with upkeep
        (deed,) = walk.results.take_back_deeds(1)
        turn.tell(f"{turn.wizard} {deed} {'for' if deed.startswith('pays') else 'from'} {work.deed.doing}.")
        told = []
    if told or walk.results.first_line:
        turn.tell_first(since, "player", walk.results.first_line or f"{turn.wizard}: {work.title}")
    if any(note.audience == "gm" for note in turn.notes[since:]):
        turn.tell_first(since, "gm", f"{turn.wizard}: {work.title}")
