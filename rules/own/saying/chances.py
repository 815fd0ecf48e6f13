"""A bare chance: `2 in 6`, `30% + 5% per level`, `15% chance of failure`."""

import re
from fractions import Fraction

from rules.own.mistakes import quoted
from rules.own.saying.amounts import AmountReader
from rules.own.saying.leftovers import changes_a_price
from rules.own.saying.listener import Listener
from rules.own.saying.words import DIE, cut_out

_BAD = (
    r"fail\w*|mishaps?|botch\w*|ruin\w*|(?:go(?:es|ing)?) wrong|fizzl\w+|backfir\w+|disaster|miss"
    r"(?:es|ing)?|risk|(?:getting|being) (?:caught|arrested)"
)
_GOOD = r"succe\w+|work(?:s|ing)?|pass\w*|win\w*"
_FINDS = (
    r"(?:find|learn|know|get|gain|catch|strik|discover|sell|land|mak|understand|earn|copy)\w*\b(?! caught"
    r"| lost| robbed)"
)
_LINK = r"(?:(?:of|to|that|it|you|they|for|an?|the|will|spell) )*"
_SMALL_WORDS = (
    r"\b(?:there(?: is|'s)|chances?|odds|probability|rate|minimum(?= chance)|base|flat"
    r"|straight|roll|of the time|(?:on )?"
    r"(?:an? )?1?d100)\b|:|^an? "
)
_TOSS = r"50[/-]50(?: chance)?|(?:flip|toss) a coin|(?:a )?coin ?(?:flip|toss)|even (?:odds|chance)"
_ODDS = (
    r"(\d+|\([^()]*\)|[a-z]+(?: mod)?)(?: chances?| times?)?(?:[ -]in[ -]| out of )(\d+)"
    r"|^(\d+)/(\d+)(?= chance|$)"
)


def chance_of(listener: Listener, typed: str) -> str:
    """Empty if it is another kind of roll."""
    if re.fullmatch(_TOSS, typed):
        return "50%"
    odds = re.search(_ODDS, typed)
    is_against_dice = re.search(DIE, typed.replace("d100", "")) or re.search(
        r"under|below|over|above|[<>]|or l|vs", typed
    )
    if not odds and ("%" not in typed or is_against_dice):
        return ""
    bad, text = cut_out(rf"{_LINK}\b(?:{_BAD})\b", typed)
    good, text = (None, text) if bad else cut_out(rf"{_LINK}\b(?:{_GOOD})\b", text)
    aim, text = cut_out(r"(?<=chance )(?:of|to|that) [a-z' ]+$", text)
    if aim and changes_a_price(aim[0].replace(" gold", "")):
        raise AmountReader(listener, aim[0], "roll").stuck()
    fails = bool(bad)
    if aim and not (bad or good or re.match(rf"{_LINK}{_FINDS}", aim[0])):
        choices = {
            "The chance to succeed": "15% chance of success",
            "The chance to fail": "15% chance of failure",
        }
        fails = bool(
            listener.choose("chance", f"Is the chance {quoted(aim[0])} good or bad for the work?", choices)
        )
    sides = (odds[2] or odds[4]) if odds else "100"
    if odds:
        text = re.sub(
            rf"\(?(?:on |roll )?(?:an? )?\b1?d{sides}\b\)?", " ", text.replace(odds[0], odds[1] or odds[3], 1)
        )
        text = re.sub(rf"[ -]in[ -]{sides}\b", "", text)
    text = re.sub(_SMALL_WORDS, " ", text.replace("%", " "))
    text = " ".join(re.sub(r"\( *\)|,(?= *(?:per|/|,))", " ", text).split()).strip(", ")
    reader = AmountReader(
        listener, re.sub("^an? ", "", text), "roll", ability="" if odds or "+" in text else "score"
    )
    points = reader.whole().text
    if reader.rest:
        raise reader.stuck()
    if not odds and re.fullmatch(r"\d+(\.\d+)?", points):
        return f"{float(100 - Fraction(points)):g}%" if fails else f"{points}%"
    return f"d{sides} {'>' if fails else '<='} {points}"
