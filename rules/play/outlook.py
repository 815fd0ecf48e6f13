"""For the GM's eyes: how each wizard stands now, and what the coming weeks would bring them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.moves import Move
from rules.plans import Incomplete, Plan
from rules.play import calendar, engine, orders
from rules.play.calendar import Happening
from rules.play.terms import cost
from rules.rulebook import Rulebook
from rules.scene import Advancing, Scene
from rules.systems import scene_of
from rules.values import Refusal
from rules.words.text import percent
from rules.world.wizards import Project
from rules.world.world import DAYS_IN_A_WEEK, World

State = Literal["blocked", "ready", "working", "idle"]
STATES: tuple[State, ...] = ("blocked", "ready", "working", "idle")  # the most pressing first


@dataclass(frozen=True)
class Standing:
    state: State
    text: str
    tells_the_state: bool = False  # so the text needs no word before it


def standing(scene: Scene) -> Standing:
    wizard = scene.wizard
    for condition in wizard.conditions:
        if condition.stops_moves:
            return Standing("blocked", f"“{condition.name}”, until you use /gm clear")
    found = [_of_project(scene, project) for project in wizard.projects if not project.shelved]
    if (order := wizard.order) and not order.project and (order.queue or order.repeat):
        why = orders.stalled(scene)
        again = f"{order.repeat.name}, every week" if order.repeat else ""
        work = f"{order.queue[0].title} comes next" if order.queue else again
        next_up = Standing("working", f"{work} · standing order")
        found.insert(0, Standing("blocked", why) if why else next_up)
    if not any(one.state == "ready" for one in found):
        found += [Standing("ready", line) for line in Rulebook.of(scene).lines(scene, "waiting")]
    if not found:
        return Standing("idle", "Nothing is under way.", tells_the_state=True)
    first = min(found, key=lambda one: STATES.index(one.state))
    return Standing(first.state, first.text + (f" (and {len(found) - 1} more)" if found[1:] else ""))


def _of_project(scene: Scene, project: Project) -> Standing:
    progress = Rulebook.of(scene).progress(scene, project)
    text = " · ".join((progress.doing, *progress.lines[:1]))
    ordered = scene.wizard.order is not None and scene.wizard.order.project == project.id
    try:
        plan = _next_plan(scene, progress.next.move, ordered=ordered) if progress.next else None
    except Incomplete:
        plan = None
    except Refusal as why:
        return Standing("blocked", f"{progress.doing}. {why}")
    if progress.state == "waiting" and project.due_day is None:
        return Standing("idle", text)
    if ordered:
        return Standing("working", f"{text} · standing order")
    rolls_now = plan is not None and plan.chance is not None and plan.hours <= scene.wizard.hours
    return Standing("ready" if rolls_now or progress.state == "ready" else "working", text)


def _next_plan(scene: Scene, move: Move, *, ordered: bool) -> Plan:
    """Plans the next step, or refuses if it is blocked. Too few hours don't count: next week brings more."""
    hours = max(scene.wizard.hours, scene.common.hours_per_week, scene.common.hours_per_action)
    rested = scene.of(scene.wizard.but(hours=hours))
    if ordered:
        orders.next_step(rested)
    plan = engine.draft(rested, move)
    if plan.money > scene.wizard.money:
        raise Refusal(f"The next step costs {scene.coins(plan.money)}, more than the purse holds.")
    return plan


@dataclass
class Prospect:
    """What is certain to happen to one wizard, up to the first die."""

    hours: int = 0
    money: int = 0
    work: Counter[str] = field(default_factory=Counter)  # hours, by what is done
    spent: Counter[str] = field(default_factory=Counter)
    events: list[str] = field(default_factory=list)
    first_roll: str = ""

    def note(self, happening: Happening) -> None:
        turn, plan = happening.turn, happening.plan
        if happening.step and happening.step.begins_again and turn.opening:
            return
        if plan:
            self.work[plan.title] += plan.hours
            self.spent[plan.title] += plan.money
        if happening.kind != "grant":
            events = [note.text for note in turn.notes if not plan or note.audience == "table"]
            self.events += [event for event in events if event not in self.events]


def foresee(
    world: World,
    roster: Sequence[str],
    days: int,
    absent: Collection[str],
    new_token: Callable[[], str],
    rewarded: Mapping[str, int] | None = None,
) -> dict[str, Prospect]:
    """Plays the real days with a stand-in for the dice, and drops whatever touched it."""
    thrown: list[int] = []

    def stand_in(sides: int) -> int:
        thrown.append(sides)
        return (sides + 1) // 2

    found = {key: Prospect() for key in roster}
    for week, span in enumerate(calendar.spans(days)):
        advance = Advancing(span, calendar.places_of(roster, absent))
        for key, prospect in found.items():
            if prospect.first_roll:
                continue
            scene = replace(scene_of(world, world.wizards[key], token=new_token()), advance=advance)
            given = (rewarded or {}).get(key, 0) - week * DAYS_IN_A_WEEK
            for happening in calendar.pass_days(
                scene, span, stand_in, new_token, capped=False, absent=key in absent, rewarded=given
            ):
                if thrown:
                    prospect.first_roll = _roll(scene, happening)
                    thrown.clear()
                    break
                prospect.note(happening)
                world = happening.turn.world
        world = world.chartered(day=world.charter.day + span)
    for key, prospect in found.items():  # another's work can take a helper's hours
        prospect.hours, prospect.money = world.wizards[key].hours, world.wizards[key].money
    return found


def _roll(scene: Scene, happening: Happening) -> str:
    plan = happening.plan
    if plan is None:
        return "Work in the background comes to its roll"
    terms = [cost(scene, plan.money, plan.hours), "" if plan.chance is None else percent(plan.chance)]
    return " · ".join(filter(None, [plan.title, *terms, "risky" if plan.risk else ""]))
