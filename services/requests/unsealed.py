"""A request that release 1.1.0 stored has no seal of its facts, so its card has to stand for them."""

import re

from rules.play.engine import Quote
from rules.scene import Scene
from rules.words.text import END_STRONG, STRONG
from services.core.cards import Card
from services.moves import open_requests

_FIGURE = r"\d(?:[\d,.]*\d)?%?"
_HOURS = re.compile(r"(\d[\d,]*) h\b")


def showed(card: Card, scene: Scene, quote: Quote) -> bool:
    """Whether it has the price, and every name and figure of today's terms, however they are worded."""
    was = "\n".join((card.title, *card.lines))
    # Those cards gave every time in hours.
    was += "".join(f"\n{scene.time(int(hours.replace(',', '')))}" for hours in _HOURS.findall(was))
    price = scene.coins(quote.plan.money) if quote.plan.money else ""
    now = "\n".join((price, *open_requests.wording(scene, quote)))
    # A figure goes with its coin, or 5 sp would pass for 5 gp.
    charter = scene.world.charter
    coins = "|".join(map(re.escape, (charter.coin, *charter.coins)))
    facts = re.compile(rf"{STRONG}.*?{END_STRONG}|(?:{coins})?{_FIGURE}(?: (?:{coins})(?!\w))?")
    return set(facts.findall(now)) <= set(facts.findall(was))
