"""The odds of a wizard's work, with advice and a chart. Asking changes nothing."""

from rules import engine, odds
from rules.moves import Move
from rules.wizards import ACTIVITIES, COMMAND
from services import charts, moves
from services.cards import Card, section
from services.store import Store
from services.visit import Caller

MOST_BUTTONS = 10

_ACTIVITY = {f"{COMMAND[activity]}.odds": activity for activity in ACTIVITIES}


async def show(store: Store, caller: Caller, wizard: str | None, move: Move) -> Card:
    async with store.read(caller) as visit:
        scene = visit.scene(await visit.wizard(wizard))
        answer = odds.ask(scene, _ACTIVITY[move.verb], move)
        secret = section("🔒 For the GM", answer.secret) if visit.is_gm else ()
        advice = list(engine.possible(scene, answer.advice))[:MOST_BUTTONS]
        card = visit.card(
            answer.title, *answer.lines, *secret, buttons=moves.offer_buttons(visit, scene, advice)
        )
    return card.but(file=await charts.chart(answer.curve)) if answer.curve else card
