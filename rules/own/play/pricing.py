"""The GM's part in a thing that isn't on the price list: naming its price, and perhaps listing it."""

from dataclasses import replace

from rules.goods import prices
from rules.moves import Move
from rules.own.mistakes import nearest
from rules.own.play.answers import BY_GM, Unpriced, ruling_on
from rules.own.play.playing import Playing
from rules.own.vocabulary import inputs
from rules.own.walking import shopping
from rules.plans import PICKED, Answers, AskFirst, Blank, Consent, Pick
from rules.turn import Turn
from rules.words.money import exact_amount
from rules.words.text import strong

_LIST = "list"


def ask_the_gm(walk: Playing, move: Move, stop: Unpriced, title: str) -> AskFirst:
    scene, question = walk.turn.scene, stop.question
    thing = str(walk.read(question.price_of))

    def answer(turn: Turn, answers: Answers) -> Move:
        price = int(inputs.parse(question, answers[question.key], turn.world, walk.value_without_dice) * 100)
        if answers.get(PICKED) == _LIST:
            _put_on_the_list(turn, thing, price)
        return move.but(granted=(*move.granted, f"{BY_GM}{ruling_on(question, thing)}={exact_amount(price)}"))

    gear = (ware.name for ware in scene.world.wares.values() if ware.kind == "gear")
    unlisted = f"{strong(thing)} isn't on the price list, so the GM names its price.{nearest(thing, gear)}"
    blanks = (Blank(question.key, "Its full price", required=True, example=scene.coins(25_00)),)
    consent = Consent(
        f"question:{len(move.granted)}",
        (f"{scene.wizard} needs a price for {walk.work.deed.doing}",),
        blanks=blanks,
        answer=answer,
        picks=lambda: [Pick(_LIST, "Price it and list it", blanks)],
    )
    return AskFirst(title, unlisted, consent)


def with_listing(walk: Playing, approval: Consent) -> Consent:
    """A price that the player has named can go on the list as it is approved."""
    named = (one for one in walk.answered if one.price_of and one not in walk.given_prices)
    question, amend = next(named, None), approval.answer
    if question is None or amend is None:
        return approval
    thing, price = str(walk.read(question.price_of)), int(walk.answered[question] * 100)
    if any(one.default and one.default.fixed_value == thing for one in walk.answered):
        return approval  # it has no name of its own

    def answer(turn: Turn, answers: Answers) -> Move:
        if answers.get(PICKED) == _LIST:
            _put_on_the_list(turn, thing, price)
        return amend(turn, {key: typed for key, typed in answers.items() if key != PICKED})

    return replace(
        approval, answer=answer, picks=lambda: [Pick(_LIST, "List it and approve")], picks_approve=True
    )


def passed_over(walk: Playing) -> list[str]:
    """For the quote of one who has typed a price of their own for a listed thing."""
    return [
        f"⚠️ {ware} is on the price list at {walk.turn.scene.coins(ware.price)}, so that is its price."
        for question, typed in walk.given_prices.items()
        if typed and (ware := shopping.ware_of(walk, question))
        if typed not in (exact_amount(ware.price), walk.turn.scene.coins(ware.price))
    ]


def _put_on_the_list(turn: Turn, thing: str, price: int) -> None:
    prices.check_room(turn.world)
    ware = prices.new_ware(turn.world, turn.scene.new_id("ware"), thing, price, "gear")
    turn.put(ware)
    turn.whisper(f"{ware} is now on the price list, at {turn.scene.coins(price)}.")
