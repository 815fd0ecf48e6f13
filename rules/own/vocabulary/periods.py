"""How often something comes round: an activity that runs by itself, or the reset of a field."""

import re

from rules.own.formulas.arithmetic import word_key

DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "season": 90, "year": 365}


def days_in(typed: str) -> int:
    """0 for what is no period."""
    words = word_key(typed).replace("daily", "day")
    match = re.fullmatch(rf"(?:each |every )?([1-9][0-9]{{0,2}})? ?({'|'.join(DAYS_IN)})(?:s|ly)?", words)
    return int(match[1] or 1) * DAYS_IN[match[2]] if match else 0
