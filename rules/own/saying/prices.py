"""What work costs, how long it takes, and how often it comes round."""

import re

from rules.own.formulas.grammar import tidied
from rules.own.mistakes import Mistake, quoted
from rules.own.saying import measures as m
from rules.own.saying.amounts import AmountReader
from rules.own.saying.leftovers import changes_a_price
from rules.own.saying.listener import Listener
from rules.own.saying.measures import Amount
from rules.own.saying.nouns import Place
from rules.own.saying.words import DIE, NUMBER, has_a_range, plain
from rules.own.vocabulary.periods import DAYS_IN

# Only the rule language is written so, and its own refusals are the clearer ones for it.
IN_THE_LANGUAGE = re.compile(
    r"[a-z]{2}\.[a-z]{2}|[a-z][\[]|\b(?:if|min|max|floor|ceil|round|modifier|total|best)\(|\bthen .* else "
)
BY_THE_PRICE = re.compile(
    r"^[^/]*?(?:minute|hour|hr|day|week|wk|month)s? ?(?:per |/ ?(?![\d.]+$))[$£€¥]?[\d,.]+ ?[a-z ]*$"
)

A_RATE = re.compile(r"\d ?(?:[cgsep]p|gold|silver|days?|hours?|weeks?) ?/ ?(?:\w+[ .])?level")

_NO_PRICE = (
    r"free(?: of charge)?|nothing|nil|n/a|no (?:cost|charge|time|gold|money)|instant(?:ly|aneous)?"
    r"|immediate(?:ly)?"
)
_LEAD = (
    r"(?:(?:it|you|they|must|costs?(?=:| \d| an? )|takes?|pay|spend|lasts?|requires?|about|around|roughly"
    r"|just|only|for|during"
    r"|a flat|flat|roll|~):? ?)*+"
)
_CHOICE = (
    r"(?:the )?(?:player'?s?|your|their|pc'?s?|you|they) (?:choice|choos\w+|picks?|decides?)(?: how \w+)?"
    r"|as (?:much|long|many)(?: \w+)? as (?:you|they|the player) (?:like|want|wish|choose)s?"
    r"|(?:whatever|however \w+)(?: \w+)? (?:you|they|the player) (?:like|want|wish|choose|spend|bet)s?"
    r"|any (?:amount|number|sum)(?: of)?|variable|varies"
)
_AFTER = (
    rf"{_CHOICE}|rolled|random(?:ly)?|at random|flat|total|in total|up ?front|in advance|each|apiece|long"
    r"|paid|no[nt]?[ -]?refund(?:able|ed|s)?|of downtime|downtime"
)
_HOW_OFTEN = {
    "annually": "year",
    "annual": "year",
    "quarterly": "season",
    "quarter": "season",
    "1/4": "season",
}
_HOW_OFTEN |= {"biweekly": "2 weeks", "bi-weekly": "2 weeks", "daily": "day", "seasonally": "season"}


def price_of(listener: Listener, typed: str, place: Place) -> str:
    """A cost or a time. What the rule language already reads in just one way is kept as it is."""
    text = plain(typed)
    term = listener.formula(typed)
    term = term if term and (term.is_always_zero or (term.kind == "time") == (place == "time")) else None
    if (term and not _may_be_misread(listener, tidied(typed), place)) or (
        IN_THE_LANGUAGE.search(text) and not _can_read(listener, text, place)
    ):
        return typed
    if re.fullmatch(_NO_PRICE, text):
        return ""
    amount = _whole_of(listener, text, place)
    if place == "time" and amount.unit != "time":
        raise Mistake(
            f"This needs a time with its unit, as in 3 hours, 3 days or 3 weeks. {quoted(typed)} has none."
        )
    if place == "cost" and amount.unit in ("time", "xp"):
        raise Mistake(f"A cost is money, XP or items. Put {quoted(typed)} under time.")
    return amount.text


def _can_read(listener: Listener, text: str, place: Place) -> bool:
    return bool(AmountReader(listener, text, place).attempt(lambda: _whole_of(listener, text, place)))


def _may_be_misread(listener: Listener, text: str, place: Place) -> bool:
    if place == "time" and BY_THE_PRICE.search(text) and "cost" not in text:
        return True
    if (
        A_RATE.search(text)
        or re.fullmatch(r"\d+ ?% of \d+ ?[a-z]*|\d+ ?[a-z]+ ?[x*] ?\d+%", text)
        or "spell-level" in text
        or (listener.makes_fields and re.search(r"^[\d,]+ ?[a-z]+ ?[+-] ?\d+ ?%(?: per [a-z ]+)?$", text))
    ):
        return True
    if IN_THE_LANGUAGE.search(text) or not listener.makes_fields:
        return False
    is_any_level = listener.about_spells and re.search(r"(?:x|times) level|^level (?:x|times|[dhw])", text)
    return bool(is_any_level or is_loosely_grouped(listener, text))


def is_loosely_grouped(listener: Listener, text: str) -> bool:
    """`1d4+1 x 10` and `2d6+3 sp`, where the last word seems to be about the whole, and `1-4 gp`."""
    found = re.search(rf"{DIE} ?[+-] ?\d+ ?(?:x ?\d|([a-z]+)$)", text)
    return has_a_range(text) or bool(
        found and (not found[1] or listener.coin(found[1]) not in ("", listener.main_coin))
    )


def _whole_of(listener: Listener, text: str, place: Place) -> Amount:
    if place == "time":
        text = _in_one_time(text)
    reader = AmountReader(listener, text, place)
    reader.take(_LEAD)
    amount = _open_ended(reader) or reader.whole()
    while reader.take(rf"[,(-]? ?(?:{_AFTER})\)?"):
        pass
    remark = re.fullmatch(
        r",? ?\(?((?:worth )?(?:of|in|for|on|to|at|as|with|spent) [^()]+)\)?|\(([^()]+)\)|([a-z' ]+)",
        reader.rest,
    )
    is_a_purpose = remark and (not remark[3] or re.search(rf"(?:{m.A_PAYMENT}|work|study)$", remark[3]))
    if remark and is_a_purpose and amount.unit and not changes_a_price(remark[0]):
        reader.passed_over(remark[0].strip(", ()"))
    elif reader.rest:
        raise reader.stuck()
    return amount


def _in_one_time(text: str) -> str:
    """`an afternoon (4 hours)` says one time twice, and `4 hours a day for 3 days` gives it in two parts."""
    daily = rf"({NUMBER}) ?(?:hours?|hrs?|h)(?: ?/ ?| an? | per | each )(?:day|night)"
    text = re.sub(rf"^{daily},? for (\S+) (?:days|nights)$", r"\2 * \1 hours", text)
    text = re.sub(
        rf"^(\S+) (?:days|nights),? (?:at |of |\()?(?:{daily}|({NUMBER}) hours each)\)?$",
        r"\1 * \2\3 hours",
        text,
    )
    text = re.sub(r"(?<=[a-z])(?:'s|(?<=s)') (?=work|study|labou?r|time)", " of ", text)
    return re.sub(
        rf"^(?:an? |\d+ |1/2 )?(?:{m.TIME}|long rest|short rest|watch) \(((?:{NUMBER}) ?{m.TIME})\)",
        r"\1",
        text,
    )


def _open_ended(reader: AmountReader) -> Amount | None:
    """An amount that the player names: `any amount`, `up to 500 gp`, `at least 2 weeks`, `100+ gp`."""
    start = reader.at
    is_free = reader.take(rf"(?:{_CHOICE})(?: {m.CASH})?[,:]?")
    reader.take(r"\(")
    least = reader.take(
        rf"(?:at least|min(?:imum)?\.?(?: of)?) ({NUMBER})|({NUMBER})(?:\+(?! ?[\d(])| or more)"
    )
    least = least or reader.take(rf"({NUMBER})(?= ?[a-z]+ (?:or more|minimum|min$))()")
    most = None if least else reader.take(rf"(?:up to|at most|max(?:imum)?\.?(?: of)?) ({NUMBER})")
    if not (least or most or (is_free and not reader.peek(r"\d+"))):
        reader.at = reader.at if is_free else start
        return None
    name = Amount(reader.chosen((least[1] or least[2]) if least else "1", most[1] if most else ""))
    amount = reader.unit(name) or (m.so_long(name, "days") if reader.place == "time" else name)
    reader.take(r"or more|minimum|min")
    reader.take(r"\)")
    return amount


def period_of(typed: str) -> tuple[str, int]:
    """How often it runs, as the rule language says it, and in days."""
    text = re.sub(
        r"^(?:(?:once|every|each|per|an?|at|the|start|end|beginning|of|game) |1?/ ?(?=[a-z]))*",
        "",
        plain(typed),
    )
    text = _HOW_OFTEN.get(text, re.sub(r"ly$", "", re.sub(r"^(?:other|second) ", "2 ", text)))
    found = re.fullmatch(rf"([1-9]\d{{0,2}})? ?({m.TIME})", text)
    many, unit = m.time_unit(found[2]) if found else (0, "")
    if not found or unit not in DAYS_IN or many % 1:
        raise Mistake(
            f"I can't read {quoted(typed)} as how often. Write it like daily, week, monthly or 2 weeks."
        )
    count = int(int(found[1] or 1) * many)
    return (unit if count == 1 else f"{count} {unit}s"), count * DAYS_IN[unit]
