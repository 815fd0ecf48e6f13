"""Following a standing order: what it does next, and when it stops to ask."""

from contextlib import suppress
from dataclasses import dataclass

from rules.common.projects import typed_budget
from rules.moves import Move, Offer
from rules.plans import Incomplete, NotYet, Plan
from rules.play import engine, queues, rounds
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal, why_refused
from rules.words.dice import Dice
from rules.world.wizards import Order, Routine
from rules.world.world import DAYS_IN_A_WEEK

ENDED = "That ends the standing order. Give another with /downtime plan."


@dataclass(frozen=True)
class Step:
    move: Move
    plan: Plan
    order: Order | None = None  # as it stands once it has moved on to this step's piece of work
    passed: tuple[str, ...] = ()  # what it left behind on the way, and why

    @property
    def routine(self) -> Routine | None:
        """The repeated work that it is a step of."""
        order = self.order
        is_a_round = (
            order and order.repeat and (self.begins_again or order.project == order.repeat.project != "")
        )
        return order.repeat if order and is_a_round else None

    @property
    def begins_again(self) -> bool:
        return _begins_again(self.move)


class Stopped(Refusal):
    """An order waits for its player, and this would take it on."""

    def __init__(self, text: str, way_on: Offer | None) -> None:
        super().__init__(text)
        self.way_on = way_on


def next_step(scene: Scene) -> Step | None:
    """None when there is only more time to wait for. A refusal says why the order needs its player."""
    wizard = scene.wizard
    if wizard.order is None:
        return None
    try:
        order, move, passed = _at_work(scene, wizard.order)
        if move is None:
            return Step(
                Move(verb="downtime.plan"), Plan("End the standing order", lambda _: None), order, passed
            )
        if order.repeat and _begins_again(move):
            plan = _next_round(scene, move, order, order.repeat)
        else:
            plan = _planned(scene, move, wizard.order, order)
    except NotYet:
        return None
    except Refusal:
        # With the week's hours spent nothing is going to waste, so there is no need to ask yet.
        if wizard.hours < min(scene.common.hours_per_day, scene.common.hours_per_week):
            return None
        raise
    return Step(move, plan, order, passed) if plan else None


def stalled(scene: Scene) -> str:
    """Why the order can't go on even with more time, and what would free it. Empty if it can."""
    return why_refused(next_step, _rested(scene))


def way_on(scene: Scene) -> Offer | None:
    """What frees an order that repeats, where a press can."""
    order = scene.wizard.order
    try:
        if order and order.repeat:
            next_step(_rested(scene))
    except Refusal as why:
        return why.way_on if isinstance(why, Stopped) else None
    return None


def answers(scene: Scene) -> list[Offer]:
    """For an order that waits on a question before it can begin its next piece of work."""
    order = scene.wizard.order
    with suppress(Refusal):
        if order and (move := _at_work(scene, order)[1]) and not (move.project or _begins_again(move)):
            try:
                engine.draft(_rested(scene), move)
            except Incomplete as incomplete:
                return incomplete.answers or [Offer("Answer", move)]
    return []


def _rested(scene: Scene) -> Scene:
    common = scene.common
    hours = max(scene.wizard.hours, common.hours_per_week, common.hours_per_action)
    return scene.of(scene.wizard.but(hours=hours)) if scene.wizard.order else scene


def follow(scene: Scene, step: Step, dice: Dice) -> Turn:
    turn = Turn(scene, dice)
    if step.order and step.order is not scene.wizard.order:
        turn.put(scene.wizard.but(order=step.order))
    engine.carry_out(turn, step.plan)
    turn.tell(*step.passed)
    order = turn.wizard.order
    if order and not order.project:
        begun = [project.id for project in turn.wizard.projects if not scene.wizard.project(project.id)]
        order = order.but(project=begun[0]) if begun else order
    project = turn.wizard.project(order.project) if order else None
    if order and (project is None or engine.next_step(turn.scene, project) is None):
        order = order.moving_on()
    if order and step.routine:
        order = _timed(order, scene, turn)
    if order is None:
        turn.tell(ENDED)
    elif order.budget is not None:
        order = order.but(budget=order.budget - step.plan.money)
    if order is not turn.wizard.order:
        turn.put(turn.wizard.but(order=order))
    return turn


def _timed(order: Order, before: Scene, turn: Turn) -> Order:
    """A round that took no time would never use the week up, so the next one waits for seven days."""
    hours = order.round_hours + before.wizard.hours - turn.wizard.hours
    if order.project:
        return order.but(round_hours=hours)
    return order.but(round_hours=0, rests_until=0 if hours > 0 else _lived(before) + DAYS_IN_A_WEEK)


def _lived(scene: Scene) -> int:
    return scene.wizard.clock.lived if scene.wizard.clock else 0


def _begins_again(move: Move) -> bool:
    return "again" in move.typed


def _next_round(scene: Scene, move: Move, order: Order, routine: Routine) -> Plan | None:
    """None while it only has to wait. Nothing is begun that there is no time or money for."""
    if _lived(scene) < order.rests_until:
        return None
    by_hand = Offer("Go on", rounds.by_hand(routine))
    try:
        plan = engine.draft(scene, move)
    except Incomplete as why:
        raise Stopped(f"{routine.heading} needs a new answer. {why}", by_hand) from None
    except NotYet:
        raise
    except Refusal as why:
        raise Refusal(f"{why} The order goes on by itself once it can.") from None
    if changed := rounds.what_changed(scene, routine, plan):
        raise Stopped(f"{changed} Press Go on in /downtime status to see the terms.", by_hand)
    assert plan.repeats is not None
    if plan.repeats.hours and not scene.wizard.hours:
        return None
    _check_money(scene, f"{routine.heading} costs", max(plan.money, plan.repeats.money), order)
    if engine.next_consent(scene, plan, move):
        lacks = "isn't on the terms that were agreed to" if routine.granted else "needs someone's agreement"
        raise Stopped(f"{routine.heading} {lacks}. Press Go on in /downtime status to ask.", by_hand)
    return plan


def _at_work(scene: Scene, order: Order) -> tuple[Order, Move | None, tuple[str, ...]]:
    """The order at its first piece with something to do, that piece's move, and what was passed over."""
    passed: list[str] = []
    while True:
        if project := scene.wizard.project(order.project):
            progress = Rulebook.of(scene).progress(scene, project)
            is_a_round = order.repeat and order.repeat.project == project.id
            if progress.next and order.repeat and is_a_round:
                if progress.state == "waiting":
                    raise NotYet(f"{progress.doing} waits for the GM's answer.")
                return order, rounds.answering(order.repeat, progress.next.move), tuple(passed)
            if progress.next:
                return order, progress.next.move, tuple(passed)
            why = " ".join([f"{progress.doing}:", *progress.lines[-1:]])
            if is_a_round or (not order.queue and not passed and project.due_day is None):
                raise Refusal(f"{why} Until then, give another order with /downtime plan.")
            passed.append(f"The order moves on from this. {why}")
        if not order.queue and order.repeat:
            if not scene.wizard.project(order.repeat.project):
                return order.but(project=""), rounds.as_agreed(order.repeat), tuple(passed)
            order = order.but(project=order.repeat.project)
            continue
        if not order.queue:
            return order.but(project=""), None, tuple(passed)
        piece = order.queue[0]
        project = queues.project_of(scene, piece)
        order = order.but(project=project.id if project else "", queue=order.queue[1:])
        if project is None and piece.move and not queues.is_needless(scene, piece):
            return order, queues.move_of(piece), tuple(passed)
        if project is None:
            passed.append(f"No longer needed, so left out: {piece.title}.")


def _planned(scene: Scene, move: Move, was: Order, order: Order) -> Plan | None:
    """None while the hours for it are lacking."""
    try:
        plan = _within_budget(scene, move, order)
        days = scene.common.bank_days
        if days and plan.hours > max(scene.wizard.hours, days * scene.common.hours_per_day):
            raise Refusal(
                f"The next step takes {scene.time(plan.hours)}, which is more than can be saved up. "
                "The GM can add time with /gm grant, or raise bank_days in /campaign rules."
            )
        if plan.hours > scene.wizard.hours:
            return None
        _check_allowed(scene, move, plan, order)
    except Refusal as why:
        if isinstance(why, Incomplete) and order.repeat and order.project:
            text = f"Waiting for {scene.wizard} to {why.awaits}" if why.awaits else str(why)
            raise Stopped(text, Offer("Go on", move)) from None
        if isinstance(why, Incomplete) and why.awaits:
            raise Incomplete(f"Waiting for {scene.wizard} to {why.awaits}", why.form) from None
        if order.project:
            raise
        piece = was.queue[-len(order.queue) - 1]
        raise Refusal(
            f"Next is “{piece.title}”. {why} To go on without it, use /downtime plan with skip: True."
        ) from None
    return plan


def _within_budget(scene: Scene, move: Move, order: Order) -> Plan:
    """Plans the step. Work that spends whatever is in hand is planned with only the budget in the purse."""
    plan = engine.draft(scene, move)
    if order.budget is None or plan.money <= order.budget:
        return plan
    try:
        return engine.draft(scene.of(scene.wizard.but(money=min(order.budget, scene.wizard.money))), move)
    except Refusal:
        return plan


def _check_money(scene: Scene, what: str, money: int, order: Order) -> None:
    costs = f"{what} {scene.coins(money)}"
    if money > scene.wizard.money:
        raise Refusal(
            f"{costs}, and the purse holds {scene.coins(scene.wizard.money)}. "
            "The order goes on once there is enough."
        )
    if order.budget is not None and money > order.budget:
        budget = max(order.refill or 0, money)
        renewal = Move(verb="downtime.plan", money=typed_budget(budget))
        raise Stopped(
            f"{costs}, and {scene.coins(order.budget)} of the budget is left. Give "
            f"it a new budget with /downtime plan.",
            Offer(f"Go on, with a new budget of {scene.coins(budget)}", renewal),
        )


def _check_allowed(scene: Scene, move: Move, plan: Plan, order: Order) -> None:
    _check_money(scene, "The next step costs", plan.money, order)
    if engine.next_consent(scene, plan, move) and not order.project:
        command = move.verb.replace(".", " ")
        raise Refusal(f"It needs someone's agreement. Ask with /{command}, and the order then takes it up.")
    if engine.next_consent(scene, plan, move):
        why = "The next step needs someone's agreement. Ask for it from /downtime status."
        raise Stopped(why, Offer("Go on", move))
    if plan.risk and not order.risky:
        raise Stopped(
            f"The next roll is a risky one. {plan.risk} Roll it yourself from /downtime status, "
            "or allow such rolls by adding risky: True to /downtime plan.",
            Offer("Go on, and allow risky rolls", Move(verb="downtime.plan", risky=True)),
        )
