"""A request that release 1.1.0 stored has no seal of its facts, so its card has to stand for them."""

import re

from rules.play.engine import Quote
from rules.scene import Scene
from rules.words.text import END_STRONG, STRONG
from services.core.cards import Card
from services.moves import open_requests

_NAME_OR_FIGURE = re.compile(rf"{STRONG}.*?{END_STRONG}|\d(?:[\d,.]*\d)?%?")
_HOURS = re.compile(r"(\d[\d,]*) h\b")


def showed(card: Card, scene: Scene, quote: Quote) -> bool:
    """Whether it has the price, and every name and figure of today's terms, however they are worded."""
    was = "\n".join((card.title, *card.lines))
    # Those cards gave every time in hours.
    was += "".join(f"\n{scene.time(int(hours.replace(',', '')))}" for hours in _HOURS.findall(was))
    now = "\n".join(open_requests.wording(scene, quote))
    has_the_price = not quote.plan.money or scene.coins(quote.plan.money) in was
    return has_the_price and set(_NAME_OR_FIGURE.findall(now)) <= set(_NAME_OR_FIGURE.findall(was))
