"""Downtime as people type it: `3 days`, `6 days 4 h`, `2 weeks`, `1 action`."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from rules import limits
from rules.values import Refusal
from rules.words.text import cut
from rules.words.typed import digits

Unit = Literal["hours", "days", "actions"]

_PART = re.compile(
    r"(an?(?= )|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}(?:\.[0-9]{1,4})?) ?"
    r"(h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?|ks?)?|actions?)(?![a-z]),? ?(?:and )?"
)


def parse_downtime(typed: str, hours_in: Mapping[str, int], usual: str) -> int:
    """In hours, rounded up. A sign at its front counts for all of it."""
    text = digits(typed).casefold()
    sign, text = -1 if text.startswith("-") else 1, re.sub("^[+-] ?", "", text)
    if re.fullmatch("[0-9.,]+", text):
        text += usual
    if not text or _PART.sub("", text):
        raise Refusal(f"I can't read “{cut(typed, 40)}” as a time. Type it like 3 days, 2 weeks or 4 h.")
    by_initial = {unit[0]: hours for unit, hours in hours_in.items()}
    hours = sum(
        (1 if number.isalpha() else Fraction(number.replace(",", ""))) * by_initial[unit[0]]
        for number, unit in _PART.findall(text)
    )
    if hours > limits.HOURS:
        raise Refusal(f"That is too long. The most is {limits.HOURS // hours_in[usual]:,} {usual}s.")
    return sign * math.ceil(hours)
