"""The money, XP or time in a clause, and whether it is gained or lost."""

import re
from dataclasses import replace
from typing import Literal

from rules.own.mistakes import quoted
from rules.own.saying import leftovers, things
from rules.own.saying import measures as m
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import Listener
from rules.own.saying.measures import Amount
from rules.own.saying.words import plain

Where = Literal["gain", "fail", "results"]

GAINS = (
    r"gain|earn|get|win|won|receive|find|found|make|made|collect|net|recover|refund(?:ed)?|regain|recoup|keep|yield"
    r"|produce|award(?:ed)?|reward(?:ed)?|profit|income|(?:sell|sold)s?(?: it)? for|"
    r"(?:are|is|get|gets) paid|take home"
    r"|salvaged?|recovered|loot|brew|craft|harvest|gather|catch|bring(?: in)?|payout|winnings|wages|prize"
    r"|tips|bonus"
    r"|pays? out"
)
LOSSES = (
    r"pay|lose|lost|loss|spend|owe|forfeit|fined?|waste|wasted|robbed|cost|penalty|damages|debt|stolen|bribe|repairs|bail"
    r"|gambled? away|deduct|subtract|bill|down(?= \d)|out(?= \d)"
)
SMALL = (
    r"you|they|the character|the pc|and|but|also|still|only|just|anyway|instead|then|an? "
    r"(?:extra|additional|further)"
    r"|another|extra|additional|more|again|back|of|for|is|are|gets?|must|have to|an?|in|total|each|as well"
    r"|too|worth"
)
VERB = re.compile(rf"(?>(?:{SMALL})\b ?)*?(?:(?:({GAINS})|({LOSSES}))s?\b:?|(\+)|(-)) ?")
_HANDS_OVER = r"pay|give|tip|hand|award|charge|fine|cost|earn|net|win|bring"
_START = re.compile(r"(?<![\w.,/'])(?=\S)")


def amount_in(listener: Listener, text: str) -> tuple[str, Amount, str] | None:
    """The first amount of money, XP or time, with the words before and after it."""
    remarks, fields = list(listener.remarks), dict(listener.fields)
    found = _first_amount(listener, text)
    if not found:  # what was only tried must leave no remark, and no field on every sheet
        listener.remarks[:], listener.fields = remarks, fields
    return found


def _first_amount(listener: Listener, text: str) -> tuple[str, Amount, str] | None:
    for start in (one.start() for one in _START.finditer(text)):
        if start > 120:
            break
        if re.search(r"\d $", text[:start]):  # a unit, whose own number couldn't be read
            continue
        reader = AmountReader(listener, text, "effect")
        reader.at = start
        if reader.peek(r"(?:spend|spent|costs?|bet|wager) (?:an? |another )?d?\d+"):  # a verb, and no amount
            continue
        if reader.peek(
            rf"(?:the |your |their |all )*(?>(?:{m.TIME}|{m.CASH}|materials|{m.RESULT}|{m.HITS}|{m.PRICE}"
            r"|levels?|xp)\b)(?! ?(?:equal|=|:|x|\*|times|/|in |as ))(?: |$)"
        ) and not re.search(r"\b(?:back|refund\w*|again|all|spent)\b", text):
            continue
        amount = reader.attempt(reader.whole)
        if amount and amount.text in ("cost", "money") and re.search(r"\d", reader.rest):
            continue  # a fee of 50 gp
        is_of_money = amount and re.search(r"\b(?:cost|money|price)\b", amount.text)
        is_bare = (
            amount
            and re.fullmatch(rf"(?:(?:{GAINS}|{LOSSES}|{SMALL})s?\b|[ +-])*+", text[:start])
            and re.fullmatch(rf"(?:(?:{SMALL})\b| )*+", reader.rest)
        )
        if amount and (
            amount.unit
            or is_of_money
            or (is_bare and re.search(r"\d|roll", amount.text) and not re.search(r"[a-z] [+-]\d+$", text))
        ):
            if amount.unit == "money" and things.is_made_of_metal(text[start : reader.at], reader.rest):
                return None
            return text[:start], amount, reader.rest
        if amount and re.match(r"\d|d\d", text[start:]):
            return None
    return None


def paid(
    listener: Listener, typed: str, found: tuple[str, Amount, str], where: Where, took: bool | None
) -> tuple[list[str], bool | None]:
    before, amount, after = found
    around = f"{before} {after}"
    gains = bool(re.search(rf"\b(?:{GAINS})s?\b|\bback\b", around)) or before.rstrip().endswith("+")
    loses = bool(re.search(rf"\b(?:{LOSSES})s?\b", re.sub(r"pays? out", "", around)))
    loses |= before.rstrip().endswith("-")
    if amount.unit == "time":
        if amount.counted and (kept := re.fullmatch(r"of (rations|food|supplies|water)", after)):
            return [things.item(typed, amount.counted[0], kept[1], takes=loses)], loses
        is_taken = loses or re.search(r"extra|more|another|additional|takes?|jail|prison", around)
        if not is_taken and (_is_a_story(around) or not gains) and not re.search(r"\d", around):
            return [things.told(listener, typed)], took
        if re.search(r"\b(?:pay|wages|income|earnings|rent)\b", after):  # which is money, and no time
            raise things.unread(typed)
    leftovers.check_is_a_story(around, typed)
    amount = _in_its_unit(typed, amount, has_a_story=_is_a_story(around))
    if amount.unit == "money" and not loses and _is_a_valuable(listener, typed, before, after):
        name = re.sub(rf"(?i)^(?:(?:{GAINS})s? )?(?:an? |1 )?", "", typed)
        return [things.item(typed, Amount("1"), name, takes=False)], False
    takes = _likely_taken(amount, around, where, gains=gains, loses=loses, took=took)
    is_sure = amount.unit == "time" or _changes_hands(before, after)
    if takes is None or not is_sure or (not takes and not gains and re.match(r"(?:to|for) ", after)):
        takes = _asked(listener, typed, where, likely=bool(takes), has_a_story=_is_a_story(around))
        if takes is None:
            return [things.line(typed)], took
    pays_a_part = re.search(r"\b(?:pay|cost|spend)", around) and re.fullmatch(r"cost / \d+", amount.text)
    if (
        takes
        and re.search(r"\bcost\b", amount.text)
        and amount.unit != "xp"
        and (pays_a_part or re.search(r"\b(?:los[et]|wasted?|forfeit)", around))
        and not re.search("again|extra|another|additional|more", around)
    ):
        if amount.text == "cost":
            listener.remark("The cost is paid beforehand, so losing it takes nothing more.")
            return [things.line(typed)], took
        choices = {
            "They pay that much again": "pay half the cost again",
            "They get the rest back": "get half the cost back",
        }
        if re.search(r"\b(?:only|just)\b", around) or listener.choose(
            f"loss {where}", f"The whole cost is paid before the roll. What does {quoted(typed)} do?", choices
        ):
            amount, takes = replace(amount, text=f"cost - {amount.factor}"), False
    lines = [things.line(typed)] if _is_a_story(around) else []
    text = f"{amount.atom} xp" if amount.unit == "xp" else amount.text
    return [
        *lines,
        f"{('pay' if amount.unit in ('', 'money') else 'lose') if takes else 'gain'} {text}",
    ], takes


def _changes_hands(before: str, after: str) -> bool:
    """Whether the words around an amount surely say that this character gains or loses it.

    A story can name money in endless ways, as “a 100 gp reward is posted” does, so only these pass unasked.
    """
    if re.match(r"(?:reward|prize) (?:for|on)\b", after) and not VERB.match(before):  # it may be on offer
        return False
    verb = VERB.match(before)
    pays = verb and re.fullmatch("pay|spend", verb[2] or "")
    is_its_object = (
        not _is_a_story(before)
        or re.search(rf"[+-] ?$|\b(?:{_HANDS_OVER})s? (?:you|them) (?:(?:{SMALL}) )*$", before)
        or (verb and (pays or re.search(r"\b(?:with|containing|holding|worth) $", before)))
    )
    is_a_clause = re.search(r"\b(?:is|are|was|were|has|have|will|who|that|which)\b", f"{before} {after}")
    named, *why = re.split(r"\b(?:from|in|for|to|at|on|as|by|worth of)\b|\(|\b(?=\w+ing\b)", after)
    if is_a_clause and _is_a_story(f"{before} {after}"):
        return bool(is_its_object and (verb or why[-1:] == [" you"]) and not _is_a_story(before + named))
    return bool(is_its_object and (pays or not _is_a_story(named)))


def _is_a_valuable(listener: Listener, typed: str, before: str, after: str) -> bool:
    """`a gem worth 50 gp` is a thing. `50 gp worth of furs` may as well be sold at once."""
    if re.search(r"\ban? $", before) and things.SURELY_A_THING.fullmatch(after):
        return True
    if not re.search(r"\w+ worth $", before) and not after.startswith("worth of"):
        return False
    ways = {"Money in the purse": "50 gp", "An item": "give item Furs worth 50 gp"}
    return bool(
        re.search(r"(?:\ban?|\b1) [a-z ]+ worth $", before)
        or listener.choose("worth", f"What is {quoted(typed)}?", ways)
    )


def _is_a_story(words: str) -> bool:
    """Whether they say more than that something is gained or lost."""
    return bool(re.sub(rf"\b(?:(?:{GAINS}|{LOSSES})s?|{SMALL})\b|[^\w']", "", words))


def _in_its_unit(typed: str, amount: Amount, *, has_a_story: bool) -> Amount:
    """An amount with no unit is money, which “half your xp” and “half of it in gems” are not."""
    text = plain(typed)
    if not amount.unit and re.search(r"\bxp\b", amount.text):
        if not re.search(r"\b(?:your|their|current) xp", text):
            raise things.unread(typed)
        return replace(amount, unit="xp")
    names_it = re.search(rf"\b(?:{m.SPENT}|{m.CASH}|{m.PRICE})\b", text)
    if has_a_story and re.search(r"\bcost\b", amount.text) and not (amount.unit or names_it):
        raise things.unread(typed)
    return amount


def _likely_taken(
    amount: Amount, around: str, where: Where, *, gains: bool, loses: bool, took: bool | None
) -> bool | None:
    """None where the words lean neither way."""
    story = _is_a_story(around)
    is_someone_else = (
        story
        and re.search(r"\b(?:pays|takes|gets|wins|steals|keeps|collects|owes)\b(?! you)", around)
        and not re.match(r"\w+s\b", around)
    )
    if re.search(r"\b(?:pays?|owes?|gives?|tips?) (?:you|them)\b", around):
        return False
    if re.search(
        r"\b(?:steals?|charges?|thie(?:f|ves)|pickpocket\w*)\b|\bgets? (?:fined|robbed)"
        r"|^(?:give|donate|drop)\b",
        around,
    ):
        return True
    if (
        where == "gain"
        and loses
        and re.fullmatch(r" ?(?:pays|in pay|pay)? ?", around)
        and around[:4] != "pay "
    ):
        return False
    if gains != loses and not is_someone_else:
        return loses
    if not gains and not loses:
        if amount.unit == "time":
            return True
        if re.match(r"(?:only|just|still)\b", around):
            return False
        if took is not None and not story:
            return took
        if where == "gain" or (where == "results" and not story) or amount.unit == "xp":
            return False
    return None


def _asked(listener: Listener, typed: str, where: Where, *, likely: bool, has_a_story: bool) -> bool | None:
    """Whether it is taken. None if it is only told."""
    ways: list[tuple[str, str, bool | None]] = [
        ("They gain it", "gain 10 gp", False),
        ("They lose it", "lose 10 gp", True),
    ]
    ways = ways[::-1] if likely else ways
    ways += [("Neither: it is only told", '"words in quotation marks"', None)] if has_a_story else []
    topic, choices = f"way of {plain(typed) if has_a_story else where}", {way[0]: way[1] for way in ways}
    return ways[listener.choose(topic, f"Is {quoted(typed)} gained or lost?", choices)][2]
