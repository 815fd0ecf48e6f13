"""The passing of days or of a game session, for one wizard."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules import limits
from rules.own import budget
from rules.own.limits import BUDGET_OF_AN_ORDER
from rules.own.play.kept_dice import DiceStand
from rules.own.system import keep_spellbooks
from rules.own.upkeep import overruns, weekly
from rules.plans import Plan, Unplayable
from rules.play import engine, orders
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal, altered
from rules.words.dice import Dice
from rules.words.text import count
from rules.world.wizards import Clock, Wizard
from rules.world.world import DAYS_IN_A_WEEK, World

MOST_STEPS_IN_A_WEEK = 100


@dataclass(frozen=True)
class Happening:
    """One thing that the days bring. Each starts from the world that the one before left."""

    kind: Literal["grant", "due", "work", "stop", "lapse"]
    title: str
    turn: Turn
    step: orders.Step | None = None  # set when `kind` is "work"

    @property
    def plan(self) -> Plan | None:
        return self.step.plan if self.step else None


def spans(days: int) -> list[int]:
    """An advance passes a week at a time, so that no span ends two weeks of any character's."""
    weeks, rest = divmod(days, DAYS_IN_A_WEEK)
    return [DAYS_IN_A_WEEK] * weeks + ([rest] if rest else [])


def places_of(roster: Iterable[str], absent: Collection[str]) -> dict[str, int]:
    return {key: place for place, key in enumerate(roster) if key not in absent}


def length(days: int) -> str:
    weeks, rest = divmod(days, DAYS_IN_A_WEEK)
    return count(days, "day") if rest else count(weeks, "week")


def day_after(world: World, days: int, party: Iterable[str] | None) -> int:
    """The campaign's day, once a party's clocks have moved. It is that of whoever is furthest on."""
    today = world.charter.day
    if party is None:
        return today + days
    members = [wizard for key in party if (wizard := world.wizards.get(key)) and not wizard.secret]
    return min(today + days, max([today, *map(world.day_of, members)]))


def day_of_party(world: World, members: Sequence[Wizard]) -> int:
    """That of whoever is furthest on. The table hears it, so a secret member counts only among their like."""
    return max(map(world.day_of, [wizard for wizard in members if not wizard.secret] or members))


def clock_of(world: World, wizard: Wizard) -> Clock:
    return wizard.clock or Clock(day=world.charter.day)


def pass_days(
    scene: Scene,
    days: int,
    dice: Dice,
    new_token: Callable[[], str],
    *,
    capped: bool,
    absent: bool = False,
    rewarded: int = 0,
) -> Iterator[Happening]:
    """Up to seven. An absent character gets no hours and does no work, but time still passes for them.

    The first `rewarded` days bring no hours, since a reward has given those.
    """

    def after(turn: Turn) -> Scene:
        return turn.scene.but(token=new_token())

    clock, turn = clock_of(scene.world, scene.wizard), Turn(scene, dice)
    title = (
        "A week passes"
        if days == DAYS_IN_A_WEEK
        else f"{count(days, 'day')} {'pass' if days > 1 else 'passes'}"
    )
    hours = 0 if absent else hours_gained(scene, days, capped=capped, rewarded=rewarded)
    turn.put(scene.wizard.but(clock=Clock(day=clock.day + days, lived=clock.lived + days, away=absent)))
    if hours:
        turn.credit(hours=hours)
        turn.tell(f"{title}.")
    yield Happening("grant", title, turn)
    ends_week = clock.lived % DAYS_IN_A_WEEK + days >= DAYS_IN_A_WEEK
    turn = end_what_is_due(after(turn), dice, days=days, ends_week=ends_week)
    if turn.notes or turn.world is not turn.before:
        yield Happening("due", "What was due this week", turn)
    for happening in () if absent else _work(turn, dice, after):
        turn = happening.turn
        yield happening
    most = bank_limit(scene, capped=False)
    if (over := min(hours, turn.wizard.hours - most)) > 0:
        turn = Turn(after(turn), dice)
        turn.credit(hours=-over)
        turn.tell(f"Unused downtime is lost, as only {scene.time(most)} can be saved up.")
        yield Happening("lapse", "Downtime over the cap is lost", turn)
    if (lost := _share(scene, days, rewarded) - hours + max(0, over)) > 0 and turn.wizard.projects:
        turn = _with_hook(Turn(after(turn), dice), lambda t: engine.note_time_gone(t, scene.wizard, lost))
        if turn.notes or turn.world is not turn.before:
            yield Happening("due", "Days away from the work", turn)


def _work(turn: Turn, dice: Dice, after: Callable[[Turn], Scene]) -> Iterator[Happening]:
    steps, has_begun, meter = 0, False, budget.Meter()
    while steps < MOST_STEPS_IN_A_WEEK:
        scene = after(turn)
        try:
            with meter.running():
                step = orders.next_step(scene)
                if step is None:
                    return
                if meter.latest and meter.pieces > BUDGET_OF_AN_ORDER * budget.STEP:
                    break
                turn = orders.follow(scene, step, dice)
        except Refusal as why:
            turn = Turn(scene, dice)
            if isinstance(why, DiceStand):
                why.keep(turn)
            if turn.dice:
                yield Happening("due", DiceStand.TITLE, turn)
                turn = Turn(after(turn), dice)
            turn.tell(f"{scene.wizard}'s standing order has stopped.", str(why))
            if isinstance(why, Unplayable):
                turn.whisper(why.for_gm)
            yield Happening("stop", "A standing order stops", turn)
            return
        # A round's start counts as one step with its first work, so that short rounds can fill a week.
        steps, has_begun = steps + (step.begins_again or not has_begun), step.begins_again
        yield Happening("work", step.plan.title, turn, step)
    if meter.latest and steps < MOST_STEPS_IN_A_WEEK:
        turn = Turn(after(turn), dice)
        overruns.note(turn, meter.latest)
        yield Happening("due", "The rest of the work waits", turn)


def bank_limit(scene: Scene, *, capped: bool) -> int:
    """`bank_weeks` holds only for the scheduled grant, which is `capped`. `bank_days` always does."""
    common = scene.common
    if common.bank_days:
        return common.bank_days * common.hours_per_day
    return common.bank_weeks * common.hours_per_week if capped else limits.HOURS


def hours_gained(scene: Scene, days: int, *, capped: bool, rewarded: int = 0) -> int:
    common, wizard = scene.common, scene.wizard
    # An order spends the days as they come, so under `bank_days` it has its turn before any are lost.
    most = limits.HOURS if common.bank_days and wizard.order else bank_limit(scene, capped=capped)
    return max(0, min(_share(scene, days, rewarded), most - wizard.hours))


def _share(scene: Scene, days: int, rewarded: int) -> int:
    """Of the week's hours. However the week is cut up, its shares add up to the whole."""
    common, lived = scene.common, clock_of(scene.world, scene.wizard).lived
    first, last = lived + min(max(0, rewarded), days), lived + days
    until_now, until_then = (common.hours_per_week * day // DAYS_IN_A_WEEK for day in (first, last))
    return until_then - until_now if common.time_by_clock else 0


def end_what_is_due(scene: Scene, dice: Dice, *, days: int = DAYS_IN_A_WEEK, ends_week: bool = True) -> Turn:
    """Ends the timed conditions and background work that are due. Call it after the calendar has moved."""
    turn, clock = Turn(scene, dice), clock_of(scene.world, scene.wizard)
    # Upkeep is played on its own day, so that it comes out the same however the days are cut up.
    for ago in weekly.due_earlier(scene, days):
        turn.put(turn.wizard.but(clock=clock.but(day=max(0, clock.day - ago), lived=clock.lived - ago)))
        _end_conditions(turn)
        turn = _with_hook(turn, weekly.run_todays)
        turn.put(turn.wizard.but(clock=clock))
    _end_conditions(turn)
    for chapter in Rulebook.of(scene).in_play(scene.wizard):
        for hook in filter(None, [chapter.on.get("days"), chapter.on.get("week") if ends_week else None]):
            turn = _with_hook(turn, hook)
    return turn


def _end_conditions(turn: Turn) -> None:
    wizard = turn.wizard
    over = [c for c in wizard.conditions if c.until_day is not None and c.until_day <= turn.scene.day]
    if over:
        turn.put(wizard.but(conditions=tuple(c for c in wizard.conditions if c not in over)))
        turn.tell(*(f"{wizard} is rid of “{condition.name}”." for condition in over))


def _with_hook(turn: Turn, hook: Callable[[Turn], None]) -> Turn:
    """A rule that refuses is left out, so that one character can't hold up the whole table's week."""
    tried = altered(turn, **{name: kept[:] for name, kept in vars(turn).items() if isinstance(kept, list)})
    try:
        hook(tried)
        keep_spellbooks(tried, turn.world)
    except Refusal as why:
        turn.whisper(f"Something that was due for {turn.wizard} could not be done", str(why))
        return turn
    return tried


def mark_session(scene: Scene, dice: Dice) -> Turn:
    """Runs every system's session hook, since conditions outlast a change of rules."""
    turn = Turn(scene, dice)
    for system in Rulebook.of(scene).systems.values():
        for chapter in system.chapters:
            if "session" in chapter.on:
                chapter.on["session"](turn)
    return turn
