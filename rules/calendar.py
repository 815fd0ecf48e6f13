"""The passing of a week or a game session, for one wizard."""

from rules import engine, limits
from rules.common.projects import name_of
from rules.dice import Dice
from rules.moves import Move
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.wizards import Order

DAYS_IN_A_WEEK = 7


def weekly_hours(scene: Scene, *, capped: bool) -> int:
    """The scheduled grant stops at the bank's limit, and never takes hours away."""
    common = scene.common
    most = common.bank_weeks * common.hours_per_week if capped else limits.HOURS
    return max(0, min(common.hours_per_week, most - scene.wizard.hours))


def end_what_is_due(scene: Scene, dice: Dice) -> Turn:
    """Timed conditions and background work, once the calendar has moved."""
    turn = Turn(scene, dice)
    wizard = scene.wizard
    over = [c for c in wizard.conditions if c.until_day is not None and c.until_day <= scene.day]
    if over:
        turn.put(wizard.but(conditions=tuple(c for c in wizard.conditions if c not in over)))
        turn.tell(*(f"{wizard} is rid of “{condition.name}”." for condition in over))
    for chapter in scene.rulebook.in_play(wizard):
        if chapter.on_week:
            chapter.on_week(turn)
    return turn


def mark_session(scene: Scene, dice: Dice) -> Turn:
    """Conditions outlast a change of rules, so every system has its say."""
    turn = Turn(scene, dice)
    for system in scene.rulebook.systems.values():
        for chapter in (system.home, *system.activities.values()):
            if chapter.on_session:
                chapter.on_session(turn)
    return turn


class OrderStopped(Exception):
    """A standing order that needs its player. The text says why."""


def next_under_order(scene: Scene) -> Plan | None:
    """What the standing order does next, or None when there is only the next week to wait for."""
    order = scene.wizard.order
    project = scene.wizard.project(order.project) if order else None
    step = engine.next_step(scene, project) if project else None
    if order is None or project is None or step is None:
        return None
    stopped = f"The standing order for {name_of(scene, project)} has stopped"
    try:
        planned = _within_budget(scene, step.move, order)
    except Refusal as refusal:
        if scene.wizard.hours < scene.common.hours_per_day:
            return None
        raise OrderStopped(f"{stopped}. {refusal}") from None
    if planned.hours > scene.wizard.hours:
        return None
    if planned.money > scene.wizard.money:
        raise OrderStopped(
            f"{stopped}: the next step costs {scene.coins(planned.money)}, more than the purse."
        )
    if order.budget is not None and planned.money > order.budget:
        raise OrderStopped(
            f"{stopped}: the next step costs {scene.coins(planned.money)}, and {scene.coins(order.budget)} "
            "of the budget is left. Renew it with /downtime plan."
        )
    if engine.next_consent(planned, step.move):
        raise OrderStopped(f"{stopped}: the next step needs someone's agreement, so it is yours to ask.")
    if planned.risk and not order.risky:
        raise OrderStopped(
            f"{stopped} before a risky roll. {planned.risk} Roll it yourself, or allow such rolls "
            "with /downtime plan."
        )
    return planned


def follow_order(scene: Scene, planned: Plan, dice: Dice) -> Turn:
    turn = engine.make(scene, planned, dice)
    order = turn.wizard.order
    if order and order.budget is not None:
        turn.put(turn.wizard.but(order=order.but(budget=order.budget - planned.money)))
    return turn


def _within_budget(scene: Scene, move: Move, order: Order) -> Plan:
    """Work that takes whatever is in hand is shown a purse no bigger than the budget."""
    if order.budget is None or order.budget >= scene.wizard.money:
        return engine.draft(scene, move)
    try:
        return engine.draft(scene.of(scene.wizard.but(money=order.budget)), move)
    except Refusal:
        return engine.draft(scene, move)
