"""The odds of a wizard's work, with advice and a chart. Asking changes nothing."""

from rules.moves import Move, Offer
from rules.odds.card import Odds
from rules.play import engine, odds
from rules.words.text import NEW_PAGE, section
from rules.world.wizards import COMMAND
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.moves import quotes
from services.moves.faults import telling_the_gm
from services.printing import charts

MOST_BUTTONS = 10
_ON_A_PHONE = 8  # lines

_ACTIVITY = {f"{COMMAND[activity]}.odds": activity for activity in COMMAND}


@telling_the_gm
async def show(store: Store, caller: Caller, wizard: str | None, move: Move) -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))

    def work_out() -> tuple[Odds, list[Offer]]:
        answer = odds.ask(scene, _ACTIVITY[move.verb], move)
        return answer, list(engine.possible(scene, answer.advice))[:MOST_BUTTONS]

    answer, advice = await reader.in_a_thread(work_out)
    secret = section("🔒 For the GM", answer.secret) if reader.is_gm else ()
    buttons = quotes.offer_buttons(reader, scene, advice)
    card = reader.card(answer.title, *_in_pages(answer, secret), buttons=buttons)
    return card.but(pictures=(charts.chart(answer.curve),)) if answer.curve else card


def _in_pages(answer: Odds, secret: tuple[str, ...]) -> tuple[str, ...]:
    """A line or two isn't worth a press."""
    first, rest = (sum(map(bool, lines)) for lines in ((*answer.lines, *secret), answer.more))
    if rest > 2 and first + rest > _ON_A_PHONE:
        return *answer.lines, *secret, NEW_PAGE, *answer.more
    return *answer.lines, *answer.more, *secret
