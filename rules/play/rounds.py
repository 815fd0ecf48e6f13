"""One round of repeated work: the terms that it binds to, and the move that begins the next."""

from dataclasses import replace

from pydantic import ValidationError

from rules.common import routines
from rules.common.routines import Again
from rules.moves import Move
from rules.plans import Plan
from rules.play import seals
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import strong
from rules.world.wizards import Routine


def remembering(scene: Scene, move: Move, plan: Plan) -> Plan:
    def resolve(turn: Turn) -> None:
        plan.resolve(turn)
        routines.remember(turn, routine_of(scene, move, plan), again=Again.of(move).again)

    return replace(plan, resolve=resolve) if plan.repeats else plan


def routine_of(scene: Scene, move: Move, plan: Plan) -> Routine:
    terms = plan.repeats
    assert terms is not None
    typed = move.but(**plan.meant).typed
    return Routine(
        name=terms.name,
        doing=terms.doing,
        project=terms.project,
        move={"verb": move.verb, **{name: value for name, value in typed.items() if name != "again"}},
        rule=seals.digest(terms.rule),
        price=terms.fee,
        buys=terms.supply_prices,
        granted=terms.granted,
        seal=seals.of_plans(scene, plan) if terms.granted else "",
    )


def by_hand(routine: Routine) -> Move:
    """With the player's answers, and nobody's agreement."""
    try:
        move = Move.model_validate(routine.move).but(granted=(), agreed={}, ruled={}, again=True)
    except ValidationError:
        move = None
    if move is None or move.is_gms:
        raise Refusal(f"{routine.heading} can't be repeated by an order. Give another with /downtime plan.")
    return move


def as_agreed(routine: Routine) -> Move:
    """With what the GM has said of it too. An approval holds for as long as the terms are the same."""
    agreed = dict.fromkeys(routine.granted, routine.seal)
    return by_hand(routine).but(granted=routine.granted, agreed=agreed)


def answering(routine: Routine, work: Move) -> Move:
    answers = "; ".join(f"{name}: {typed}" for name, typed in routine.answers.items())
    return work.but(answer=answers) if answers else work


def what_changed(scene: Scene, routine: Routine, plan: Plan) -> str:
    """Empty if the player has agreed to these terms. A lower price or other odds needn't be asked."""
    terms = plan.repeats
    if terms is None or not routine.rule:
        return f"{routine.heading} needs someone's agreement before it can begin."
    if terms.fee > routine.price:
        return f"{routine.heading} now costs {scene.coins(terms.fee)}, up from {scene.coins(routine.price)}."
    for name, price in terms.supply_prices.items():
        lacks = f"{routine.heading} is short of {strong(name)}, which"
        if name not in routine.buys:
            return f"{lacks} the order can buy from now on, at {scene.coins(price)} each."
        if price > routine.buys[name]:
            return f"{lacks} now costs {scene.coins(price)} each, up from {scene.coins(routine.buys[name])}."
    return "" if seals.digest(terms.rule) == routine.rule else f"The rule for {routine.name} has changed."
