"""The guard on words that no reader took, so that none is dropped in silence.

Words may be passed over only where they tell a story or name a purpose. Nouns can't be listed, but the small
words with which English sets a condition, a share or a limit can, and any of those is refused.
"""

import re

from rules.own.mistakes import Mistake, quoted
from rules.own.saying.measures import CLASS

_QUALIFIES = re.compile(
    r"\b(?:if|unless|when(?:ever)?|while|until|once|except|provided|depending|(?:first|next|last) time"
    r"|or|not|no|never|without|\w+n't|may|might|could|almost|nearly|avoid\w*|risk\w*"
    r"|per|every\w*|each(?= \w)|times|x|twice|double[ds]?|triple[ds]?|halved|squared|plus|minus"
    r"|less|fewer|shorter|longer|faster|quicker|cheaper|off(?= *$)|discount\w*|waived?|(?:reduc|increas)\w+"
    r"|up to|at (?:most|least)|max(?:imum)?|min(?:imum)?)\b|\S*[\d%*/=<>]\S*"
)
_OF_A_PRICE = re.compile(
    r"\+|\b(?:each|levels?|lvl|days?|weeks?|hours?|months?|daily|weekly|monthly|gp|gold|xp|cost|more|extra"
    rf"|only|refund\w*|back|free|success|fail\w*|for (?:non-?)?{CLASS}s)\b"
)
# An outcome is one character's, and comes at once.
_OF_AN_OUTCOME = re.compile(
    r"\b(?:xp|(?:all|whole|for|to) (?:the |your )?(?:party|pcs?|all(?:y|ies))|split|shared|between|later"
    r"|(?:next|following) (?:day|week|month|year|session))\b"
)


def changes_a_price(words: str) -> bool:
    """Of what follows a cost, a time or a chance, as “(waived for members)” does."""
    return bool(_QUALIFIES.search(words) or _OF_A_PRICE.search(words))


def check_is_a_story(words: str, typed: str) -> None:
    """Of the words around an amount that is gained or lost."""
    if word := _QUALIFIES.search(words) or _OF_AN_OUTCOME.search(words):
        raise Mistake(
            f"I can't read {quoted(word[0])} in {quoted(typed)}. Say just what this character gains or "
            "loses, as in gain 50 gp or lose 1-50 gp, or put words that change nothing in quotation marks."
        )
