"""The one roll behind all vancian work: an action, a fee, 2d6 and a bonus, for one step on a tracker."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Literal

from rules.common import half_done
from rules.common.routines import every_week, until_done
from rules.library.aids import Aid, aid_to
from rules.moves import Move, Offer
from rules.plans import Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import Scale
from rules.words.text import count, pips, signed
from rules.world.spells import Spell
from rules.world.wizards import COMMAND, Activity, Project

SNAKE_EYES = Fraction(1, 36)
TWO_DICE = Scale("the 2d6", 11)

Outcome = Literal["done", "advanced", "failed", "snake eyes"]


@dataclass(frozen=True)
class Roll:
    bonus: int
    target: int
    fee: int
    hours: int
    aid: Aid  # which the bonus includes

    def passes(self, first: int, second: int) -> bool:
        return (first, second) != (1, 1) and first + second + self.bonus >= self.target

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(self.passes(*faces) for faces in product(range(1, 7), repeat=2)), 36)

    def __str__(self) -> str:
        return f"2d6 at {signed(self.bonus)}, needs {self.target}"

    def shown(self, first: int, second: int) -> str:
        if (first, second) == (1, 1):
            return "1 + 1: snake eyes"
        bonus = f" {'+' if self.bonus > 0 else '−'} {abs(self.bonus)}" if self.bonus else ""
        return (
            f"{first} + {second}{bonus} = {first + second + self.bonus}, needs {self.target}{self.aid.aloud}"
        )


def level_of(spell: Spell) -> int:
    """A level-0 spell counts as level 1."""
    return max(spell.level, 1)


def usual_bonus(scene: Scene, spell: Spell) -> int:
    return scene.castable - level_of(spell)


def terms(scene: Scene, activity: Activity, bonus: int, fee: int) -> Roll:
    aid, target = aid_to(scene, TWO_DICE, activity), scene.rulings(VancianRulings).target
    return Roll(bonus + aid.points, target, fee, scene.common.hours_per_action, aid)


def roll_at(scene: Scene, activity: Activity, bonus: int, fee: int) -> Roll:
    """Refuses a roll that can't succeed."""
    roll = terms(scene, activity, bonus, fee)
    if not roll.chance:
        raise Refusal(
            f"No roll of 2d6 at {signed(roll.bonus)} reaches {roll.target}. "
            f"{scene.wizard} must be able to cast higher spells first: come back after /wizard levelup."
        )
    return roll


def new_tracker(
    scene: Scene, activity: Activity, spell: Spell, *, book_id: str | None = None, extra_steps: int = 0
) -> Project:
    return Project(
        id=scene.new_id(f"{activity}:{spell.id}"),
        system=NAME,
        activity=activity,
        spell=spell.id,
        item=book_id,
        steps_needed=level_of(spell) + extra_steps,
    )


def work_on(project: Project) -> Move:
    return Move(verb=f"{COMMAND[project.activity]}.work", project=project.id)


def outlook(scene: Scene, project: Project, roll: Roll) -> tuple[str, ...]:
    """What a start quote says of the work ahead."""
    fee = f" and {scene.coins(roll.fee)}" if roll.fee else ""
    return (
        f"It takes {count(project.steps_needed, 'step')}. A step needs a successful roll: {roll}.",
        *roll.aid.lines,
        f"Each roll takes {scene.time(roll.hours)}{fee}, pass or fail.",
    )


def as_a_start(plan: Plan, scene: Scene, project: Project, roll: Roll) -> Plan:
    """For a plan with the `outlook` in its lines. Beside the first roll's terms, little of that is needed."""
    steps, *_, each = outlook(scene, project, roll)
    rolls = count(project.steps_needed, "successful roll")
    shorter = {steps: f"It takes {rolls}. Each try costs the same, pass or fail.", each: ""}
    return replace(plan, begins=project, price_said=(roll.fee, roll.hours), beside_work=shorter)


def outlay(scene: Scene, project: Project, roll: Roll) -> Callable[[], str]:
    steps = count(project.steps_needed - project.steps, "successful roll")
    fee = scene.coins(roll.fee) if roll.fee else "no money"
    return lambda: f"{steps} ({roll}). Each roll takes {scene.time(roll.hours)} and {fee}."


def plan(title: str, resolve: Callable[[Turn], None], project: Project, roll: Roll, *notes: str) -> Plan:
    """The plan of one roll on a tracker."""
    lines = (f"{pips(project.steps, project.steps_needed)} · {roll}", *roll.aid.lines, *notes)
    facts = (project, roll)
    return Plan(title, resolve, lines, money=roll.fee, hours=roll.hours, chance=roll.chance, facts=facts)


def attempt(turn: Turn, project: Project, roll: Roll, *, work: str, done: str, ruin: str = "") -> Outcome:
    """Rolls, moves the tracker and tells of it. Without a `ruin`, snake eyes are a plain failure."""
    turn.save(project)  # a new tracker may be refused, and a refusal after the roll would take the roll back
    first, second = turn.roll(6), turn.roll(6)
    passed, dice = roll.passes(first, second), roll.shown(first, second)
    if ruin and (first, second) == (1, 1):
        turn.save(project.but(steps=0))
        turn.open_roll(ruin, dice, passed=False)
        return "snake eyes"
    since = len(turn.notes)
    after = project.but(steps=project.steps + (1 if passed else 0))
    if after.steps >= after.steps_needed:
        turn.end(project)
        turn.open_roll(done, dice, passed=True)
        roll.aid.report(turn)
        turn.as_routine(since)
        return "done"
    turn.save(after)
    turn.open_roll(f"{turn.wizard} makes {'' if passed else 'no '}headway {work}.", dice, passed=passed)
    roll.aid.report(turn)
    turn.announce(pips(after.steps, after.steps_needed))
    turn.as_routine(since)
    turn.offer("Roll again", work_on(project))
    if turn.wizard.order is None:
        turn.offers.append(every_week(project) if project.activity == "scrolls" else until_done(project))
    return "advanced" if passed else "failed"


def progress(doing: str, label: str, project: Project, *notes: str) -> Progress:
    lines = (pips(project.steps, project.steps_needed), *notes)
    return Progress(doing, lines, next=Offer(label, work_on(project)))


def entered(scene: Scene, move: Move, project: Project, *options: str) -> Plan:
    """Sets a tracker's steps for /gm project. `options` names the other options that it may be given."""
    half_done.takes_only(move, "steps", *options, because="Vancian work is counted in steps.")
    steps = project.steps if move.steps is None else move.steps
    if not 0 <= steps < project.steps_needed:
        raise Refusal(
            f"That work has {count(project.steps_needed, 'step')}, so enter fewer than that. "
            "For finished work, use /gm grant or /item add."
        )
    return half_done.plan_for(scene, project.but(steps=steps), f"work on {scene.spell_of(project)}")
