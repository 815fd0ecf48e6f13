"""Paying, and reporting income."""

from rules.goods import in_public
from rules.moves import Move
from rules.options import takes
from rules.plans import Blank, Consent, Plan
from rules.scene import Scene
from rules.trust import Trust
from rules.turn import Turn
from rules.values import Refusal


@takes("money", "to", "reason")
def pay(scene: Scene, move: Move) -> Plan:
    amount = scene.amount(move.money or "")
    if not amount:
        raise Refusal("The amount must be more than 0. Type a larger one.")
    payee = scene.other(move.to) if move.to else None
    what = scene.coins(amount) + (f" to {payee}" if payee else "")
    reason = (f"For: {move.reason}",) if move.reason else ()

    def resolve(turn: Turn) -> None:
        turn.tell(f"{scene.wizard} pays {what}.", *reason)
        if payee:
            turn.credit(money=amount, to=payee)
            turn.tell(f"{scene.wizard} pays {what}.", *reason, to=payee)
            in_public.gift(turn, payee, money=amount)

    return Plan(f"Pay {what}", resolve, reason, money=amount, title_has_price=True)


@takes("money", "reason")
def income(scene: Scene, move: Move) -> Plan:
    amount = scene.amount(move.money or "")
    if not amount:
        raise Refusal("The amount must be more than 0. Type a larger one.")
    if not move.reason:
        raise Refusal("Where did the money come from? Say so in the reason option.")
    earned, reason = f"{scene.wizard} earns {scene.coins(amount)}", f"For: {move.reason}"
    trust = Trust(scene, (), income=amount)
    too_much = trust.past_the_ceiling

    def resolve(turn: Turn) -> None:
        turn.credit(money=amount)
        turn.tell(f"{earned}.", reason)
        if not move.agreed:  # a request stays the GM's word, even if a new week has made room for it
            trust.tell_the_gm(turn, f"{earned}.", reason)

    consent = Consent(
        "income",
        (f"{scene.wizard} reports {scene.coins(amount)} of income", reason, *too_much),
        blanks=(Blank("money", "Amount", move.money or "", required=True),),
        answer=lambda _, answers: move.but(money=answers["money"]),
        routine=amount <= scene.common.routine_income and not too_much,
        brings_money=True,
    )
    title = f"Add {scene.coins(amount)} to {scene.wizard}'s purse"
    return Plan(
        title,
        resolve,
        (reason,),
        facts=(amount,),
        hints=too_much,
        consents=trust.or_else(consent),
        at_once=scene.by_gm,
    )
