"""All that a character can do now, with the price and time of each. It tells no more than their quotes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rules.moves import Move, Offer
from rules.plans import Incomplete, Plan
from rules.play import engine
from rules.play.terms import cost, in_all
from rules.scene import Scene
from rules.values import Refusal

MOST_TRIED = 100  # for one page


@dataclass(frozen=True)
class Page:
    priced: list[tuple[Offer, str]]
    next_start: int  # 0 on the last page


def page(scene: Scene, start: int, most: int, asked: Sequence[Move]) -> Page:
    priced: list[tuple[Offer, str]] = []
    for place, offer in enumerate(islice(engine.candidates(scene), start, None), start):
        if place - start == MOST_TRIED:
            return Page(priced, place)
        if is_asked(offer.move, asked):
            continue
        if all(offer.move != other.move for other, _ in priced) and (said := price(scene, offer.move)):
            if len(priced) == most:
                return Page(priced, place)
            priced.append((offer, said))
    return Page(priced, 0)


def is_asked(move: Move, asked: Sequence[Move]) -> bool:
    """Whether a request for it waits. A move with no options stands for any of its verb."""
    return any(one.verb == move.verb and move.typed in ({}, one.typed) for one in asked)


def price(scene: Scene, move: Move) -> str | None:
    """None if the move would be refused."""
    try:
        return _outlay(scene, engine.plan(scene, move), move)
    except Incomplete as asks:
        return asks.outlay or _supposing(scene, asks)
    except Refusal:
        return None


def _supposing(scene: Scene, asks: Incomplete) -> str:
    """Prices a move that begins with a question by its first answer."""
    try:
        for answer in () if asks.has_long_menus else asks.answers[:1]:
            return f"{_outlay(scene, engine.draft(scene, answer.move), answer.move)} (if {answer.label})"
    except Refusal:
        pass
    return "The price and time go by what you choose"


def _outlay(scene: Scene, plan: Plan, move: Move) -> str:
    work, consent = plan.begins, engine.next_consent(scene, plan, move)
    if plan.outlay:
        said = plan.outlay().rstrip(".")
    elif any(in_all(plan)):
        said = cost(scene, *in_all(plan), by_the_hour=plan.by_the_hour)
    elif consent and not work:
        return "You see the price and time once it is agreed"
    elif first := engine.quote_of(scene, move, plan).first_work:
        said = f"{cost(scene, first.money, first.hours) or 'Free'} for the first step"
    else:
        said = plan.lines[0].rstrip(".") if work and plan.lines else "Free, and takes no time"
    return f"{said} · needs approval" if consent and (consent.teacher_id or not scene.by_gm) else said
