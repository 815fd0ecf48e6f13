"""The things that an amount is counted in or worked out from, in the words that people have for them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.own import limits
from rules.own.saying.words import LEVEL

Unit = Literal["", "money", "time", "xp"]

# How many of which unit of the rule language.
_HALF = Fraction(1, 2)
TIMES: dict[str, tuple[Fraction | int, str]] = {
    r"work(?:ing)?[ -]?weeks?": (5, "day"),
    r"ten-?days?": (10, "day"),
    r"weekends?": (2, "day"),
    r"(?:work(?:ing)?[ -]?)?days?|d(?![\d%(])|(?:over)?nights?|evenings?": (1, "day"),
    r"afternoons?|mornings?": (_HALF, "day"),
    r"minutes?|mins?": (1, "minute"),
    r"hours?|hrs?|h": (1, "hour"),
    r"weeks?|wks?|w": (1, "week"),
    r"fortnights?": (1, "fortnight"),
    r"months?|mos?|mths?": (1, "month"),
    r"seasons?": (1, "season"),
    r"years?|yrs?": (1, "year"),
    r"actions?": (1, "action"),
}
TIME = (
    r"(?:(?:full|whole|business|entire|downtime|game|in-game|consecutive|straight) )?"
    rf"(?:{'|'.join(TIMES)})\.?"
)
ADVERBS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "monthly": "month"}

WHOSE = r"(?:(?:the|your|their|his|her|its|my|own|current|total|(?:character|pc|player)'s) )*"
SPELL_LEVEL = (
    rf"(?:spell|scroll)(?:'?s)?[ .-]?(?:{LEVEL}|ranks?|circles?|tiers?)|sl"
    rf"|(?:{LEVEL}|ranks?|circles?|tiers?) of (?:the |a )?(?:spell|scroll)|{LEVEL} the spell has"
)
OWN_LEVEL = (
    rf"(?:character|char|caster|class|pc|wizard|mage|player|experience|crafter|your|their|his|her|own|current)"
    rf"(?:'?s)?\.?[ -]{LEVEL}|cl|hd|hit dic?e"
    rf"|{LEVEL} (?:of (?:the )?(?:character|caster|pc|wizard|experience|xp)|(?:you|they) have)"
)
CASH = r"(?:gold(?: pieces?)?|gp|money|coins?|cash|silver|sp|wealth|funds|purse|savings)"
PAID = (
    r"(?:(?:that )?(?:you|they|was|is|were) )?"
    r"(?:spent|spend|paid|pay|invested|invest|wagered|bet|staked|donated|given|put in|squandered)"
)
SPENT = (
    rf"(?:{CASH}|amount|sum|what(?:ever)?) {PAID}"
    r"|(?:(?:material|materials|original|initial|base|gp|gold) )?"
    r"(?:costs?|stakes?|wager|bet|investment|outlay|fee|buy-in|donation|spend|spent|spending)"
    r"|(?:raw )?materials|same(?: amount| sum)?(?= again| in| as|$)|it(?= again| back)"
)
PRICE = (
    r"(?:(?:item|thing)(?:'?s)? )?(?:(?:market|list|listed|base|full|retail|gp) )?(?:price|value)"
    r"(?: of the item)?"
)
HELD = r"(?:on hand|in hand|held|carried|owned|(?:you|they) (?:have|hold|carry|own))"
# What a price may be called, as in “20 gp entry fee”.
A_PAYMENT = (
    r"(?:fees?|materials|supplies|costs?|dues|rent|stake|bet|wager|ante|tuition|upkeep|buy-in|donation"
    r"|offering|tithe|expenses|deposit|membership|investment|bribes?|ingredients|reagents|components|worth)"
)
RESULT = (
    r"(?:(?:check|roll|die|dice)(?:'s)? )?(?:result|total)(?: of the (?:check|roll))?"
    r"|(?:number|amount) rolled|(?:what )?(?:you|they) roll(?:ed)?|roll|check"
)
HITS = r"(?:number of )?(?:success(?:es)?|hits?)"
MARGIN = (
    r"margin(?: of success)?|(?:by which )?(?:you |they |the (?:roll|check) )?"
    r"(?:over|above|beats?|exceeds?|past) (?:the )?(?:dc|target)(?: by)?"
)
CLASS = (
    r"(?:wizard|mage|magic[ -]user|illusionist|sorcerer|warlock|witch|cleric|priest|druid|bard|paladin"
    r"|ranger|fighter"
    r"|warrior|barbarian|monk|rogue|thief|assassin|artificer|alchemist|necromancer|oracle|magus|champion|summoner"
    r"|inquisitor|investigator|shaman|psion|arcanist)"
)


@dataclass(frozen=True)
class Amount:
    """A formula. One of XP has no word for its unit in it."""

    text: str
    unit: Unit = ""
    is_a_sum: bool = False
    counted: tuple["Amount", str] | None = None  # for a time, how many of which unit were typed

    @property
    def factor(self) -> str:
        return f"({self.text})" if self.is_a_sum else self.text

    @property
    def divisor(self) -> str:
        """A unit needs no brackets to stay with its number."""
        return self.text if re.fullmatch(r"[\d.,]+ \w+", self.text) else self.atom

    @property
    def atom(self) -> str:
        is_whole = re.fullmatch(r"[\w.,]+|[\w.]*\([^()]*\)", self.text)
        return self.text if is_whole else f"({self.text})"


def time_unit(words: str) -> tuple[Fraction | int, str]:
    return next(unit for pattern, unit in TIMES.items() if re.search(rf"(?:^| )(?:{pattern})\.?$", words))


def so_long(amount: Amount, words: str) -> Amount:
    many, unit = time_unit(words)
    text = amount.factor
    if many != 1:
        text = (
            f"{float(Fraction(text) * many):g}"
            if text.isdecimal() and len(text) < 5
            else f"{text} * {float(many):g}"
        )
    return Amount(f"{text} {unit}{'' if text == '1' else 's'}", "time", counted=(amount, words))


def dice_between(low: int, high: int) -> Amount:
    """The dice that a rulebook means, as 2d6 by 2-12 and d4 * 100 by 100-400. Or else any number between."""
    scale = 1
    while low and low % (scale * 10) == 0:
        scale *= 10
    if low and low // scale < 10 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return Amount(f"{low // scale}d{high // low}{f' * {scale}' if scale > 1 else ''}")
    if low == 1:
        return Amount(f"1d{high}")
    if high - low >= limits.SIDES and low % 10 == high % 10 == 0:  # no die has so many sides
        return Amount(f"{dice_between(low // 10, high // 10).factor} * 10")
    return Amount(f"1d{high - low + 1} {f'+ {low - 1}' if low else '- 1'}", is_a_sum=True)
