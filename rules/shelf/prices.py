"""Putting an entry's prices into a campaign's coins. The campaign gains no coin by it."""

import re
from fractions import Fraction
from typing import Any

from rules.own import campaign
from rules.own.changing import rule_coins
from rules.own.files.model import RuleFile
from rules.words.coins import MAIN, coin_key
from rules.words.money import bare_amount, show_money
from rules.world.charter import Charter

# What a coin buys, in gp, where the campaign doesn't say. Any other main coin is taken to be as good as gold.
_TENTH = Fraction(1, 10)
_USUAL = {"sp": _TENTH, "cp": _TENTH / 10, "$": _TENTH, "€": _TENTH, "£": _TENTH}
_PRICE = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*) (gp|sp)\b")
_PROSE = ("name", "description", "question", "label", "shown_as", "else")


def worth_of(charter: Charter, number: int, coin: str) -> int:
    """In hundredths of the main coin, and always a whole number of some coin that the campaign has."""
    coinage = charter.coinage
    if ours := coinage.named(coin):
        return number * coinage.worth.get(ours, MAIN)
    rate = Fraction(_USUAL.get(coin, 1)) / _USUAL.get(coin_key(coinage.main), 1)
    return max(1, round(number * rate)) * MAIN


def in_words(charter: Charter, text: str) -> str:
    """For prose, where what stands within { } is a formula."""

    def priced(price: re.Match[str]) -> str:
        return show_money(_worth(charter, price), charter.coinage)

    def within(part: str) -> str:
        return _in_a_formula(charter, part) if part.startswith("{") else _PRICE.sub(priced, part)

    def in_the_main_coin(formula: re.Match[str]) -> str:
        is_in_front = show_money(MAIN, charter.coinage).startswith(charter.coin)
        return f"{charter.coin}{formula[1]}" if is_in_front else f"{formula[1]} {charter.coin}"

    text = re.sub(r"(\{[^{}]*\}) gp\b", in_the_main_coin, text)
    return "".join(map(within, re.split(r"(\{[^{}]*\})", text)))


def repriced(charter: Charter, file: RuleFile) -> RuleFile:
    def within(content: Any, key: str) -> Any:
        if isinstance(content, dict):
            return {name: within(one, name) for name, one in content.items()}
        if isinstance(content, list):
            return [within(one, "") for one in content]
        if not isinstance(content, str):
            return content
        return (in_words if key in _PROSE or content.startswith("tell ") else _in_a_formula)(charter, content)

    return RuleFile.model_validate(within(file.written() | {"coins": {}}, ""))


def _in_a_formula(charter: Charter, text: str) -> str:
    """A bare number is in the main coin, whatever sign or emoji that is."""
    coins = rule_coins.to_write_in(charter, campaign.rules_of(charter).main.file.coins)

    def priced(price: re.Match[str]) -> str:
        if price[2] == charter.coin and coins.get(price[2]) == "1":
            return price[0]
        return bare_amount(_worth(charter, price))

    return _PRICE.sub(priced, text)


def _worth(charter: Charter, price: re.Match[str]) -> int:
    return worth_of(charter, int(price[1].replace(",", "")), price[2])
