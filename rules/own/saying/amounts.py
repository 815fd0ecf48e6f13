"""Reading an amount from left to right: `40 gold for each spell level`, `a day per 50 gp of the cost`."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.own import limits
from rules.own.mistakes import Mistake, quoted
from rules.own.saying import measures as m
from rules.own.saying.leftovers import changes_a_price
from rules.own.saying.measures import Amount
from rules.own.saying.nouns import Final, Nouns
from rules.own.saying.words import DIE, LEVEL, NUMBER
from rules.own.vocabulary.periods import DAYS_IN

_DICE = rf"\d*{DIE}!?(?: (?:(?:keep|drop) (?:highest|lowest)(?: \d+)?|reroll 1s))*"
_PER = r"per|for (?:each|every)|each|every|an?"
_MULTIPLES = {"twice": 2, "double": 2, "doubled": 2, "triple": 3, "tripled": 3, "thrice": 3, "quadruple": 4}
_NOT_A_UNIT = r"(?! ?(?:\d|of \d))"  # "min 5" is a least amount


class AmountReader(Nouns):
    """sum := product (+ product)*, product := factor (x factor | per measure | unit)*"""

    counts_things = False  # so that no unit is looked for
    _depth = 0
    _last_time = "day"

    def whole(self) -> Amount:
        """With `xp equal to` before it, or its rounding and its bounds after it."""
        start = self.at
        self.take(r"(?:an? )?(?:number|amount) of|as (?:much|many)")
        unit = self.unit(Amount("1"))
        words = self.text[start : self.at].split(" of ")[-1].removeprefix("as much").removeprefix("as many")
        if unit and self.take(r"equal(?:s| to)?|=|:|as|matching|worth|for(?! e)"):
            amount = self.sum()
            if not amount.unit:
                amount = AmountReader(self.listener, words, self.place).unit(amount) or amount
        else:
            self.at = start
            amount = self.sum()
        while (more := self._bounded(amount)) is not None:
            amount = more
        return amount

    def _bounded(self, amount: Amount) -> Amount | None:
        if found := self.take(
            r"[,(]? ?round(?:ed|ing)? (up|down)\)?|[,(]? ?or (?:part|fraction)(?: thereof)?\)?"
        ):
            one = m.so_long(Amount("1"), self._last_time)
            step = f", {one.text}" if amount.unit == "time" else ""
            return Amount(f"{'floor' if found[1] == 'down' else 'ceil'}({amount.text}{step})", amount.unit)
        if found := self.take(
            r"[,;(]? ?(?:but |with |(?:up )?to )?(?:an? )?"
            r"(?:(min(?:imum)?|at least|no less than)|max(?:imum)?|at most|up to|no more than|cap"
            r"(?:ped)?)\.?(?: of| at)?:?"
        ):
            bound = self.product()
            self.take(r"\)")
            bound = m.so_long(bound, self._last_time) if amount.unit == "time" and not bound.unit else bound
            return Amount(f"{'max' if found[1] else 'min'}({amount.text}, {bound.text})", amount.unit)
        return None

    def sum(self) -> Amount:
        total = self.product()
        while True:
            start = self.at
            sign = self.take(
                r",? ?(?:(-|minus|reduced by|less(?! than))"
                r"|\+(?= ?[\w(])(?! (?:on|to|is|or|for)\b)|plus|add(?:ing)?)"
            )
            if sign:
                self.take(r"an? (?:extra|additional|further)|another")
                more = self.product()
            elif total.unit and self.take(r"(?:,? ?and|,)?(?= ?(?:\d|an? |d\d))"):  # 1 gp 5 sp
                more = self.attempt(self.product) or Amount("")
                if more.unit != total.unit:
                    self.at = start
                    return total
            else:
                return total
            total = self._added(total, "-" if sign and sign[1] else "+", more, self.text[start : self.at])

    def _added(self, first: Amount, sign: str, second: Amount, typed: str) -> Amount:
        if first.unit and second.unit and first.unit != second.unit:
            raise Mistake(f"{quoted(typed.strip())} adds {second.unit} to {first.unit}. Give them apart.")
        if first.unit and re.fullmatch(r"\d{1,3}%", second.text):  # 100 gp less 10%
            return Amount(f"{first.factor} * {100 + int(sign + second.text[:-1])} / 100", first.unit)
        if first.unit and not second.unit and re.match(r"\d{1,3}% \* ", second.text):  # less 10% per level
            return Amount(
                f"{first.factor} * (100 {sign} {second.text.replace('%', '', 1)}) / 100", first.unit
            )
        if first.unit == "time" and not second.unit:
            second = m.so_long(second, self._last_time)
        number, _, rest = second.text.partition(" ")
        if (
            not first.unit
            and re.search(f"{DIE}$", first.text)
            and number.isdecimal()
            and rest.startswith("*")
        ):
            whole = f"({first.text} {sign} {number}) {rest}"
            part = f"{first.text} {sign} ({second.text})"
            labels = {text.replace("*", "×")[:80]: text for text in (whole, part)}
            is_open = self.place != "roll" and not self.peek(r"\)") and re.fullmatch(r"\* \d+( \w+)?", rest)
            if (
                is_open
                and len(labels) > 1
                and not self.listener.choose("product", "What is multiplied?", labels)
            ):
                return Amount(whole, second.unit)
        if not first.unit and second.counted:  # d4 + 1 workweeks
            many, period = second.counted
            return m.so_long(Amount(f"{first.text} {sign} {many.factor}", is_a_sum=True), period)
        count, _, word = second.text.rpartition(" ")
        if not first.unit and count and self.listener.coin(word) and not re.search(r"\d [a-z]", count):
            return Amount(f"({first.text} {sign} {count}) {word}", second.unit)  # 2d6 + 3 sp
        if not first.unit and second.unit == "time":
            first = m.so_long(first, self._last_time)
        return Amount(f"{first.text} {sign} {second.factor}", first.unit or second.unit, is_a_sum=True)

    def product(self) -> Amount:
        amount = self.factor()
        while True:
            start = self.at
            if self.take(r"\*|x|times|multiplied by") or (amount.text.endswith("%") and self._of()):
                amount = self._times(amount, self.factor())
            elif rate := self.take(rf"/|{_PER}") and self.attempt(
                partial(self._per, amount, self.text[start:].lstrip())
            ):
                amount = rate
            elif self.back(start) and self.take(r"/|divided by"):
                amount = Amount(f"{amount.factor} / {self.power().atom}", amount.unit)
            elif adverb := self.take("|".join(m.ADVERBS)):
                amount = self._rate(amount, Amount("1"), m.ADVERBS[adverb[0]])
            elif word := self.take("halved|doubled|tripled"):
                amount = Amount(f"{amount.factor} * {_MULTIPLES.get(word[0], 0.5)}", amount.unit)
            elif (not amount.unit and (measured := self.unit(amount))) or (
                not amount.unit and self.take(r"in|as|worth of") and (measured := self.unit(amount))
            ):
                amount = measured
            elif self.back(start) and amount.unit and (rate := self._after_a_remark(amount)):
                amount = rate
            else:
                self.at = start
                return amount

    def _after_a_remark(self, amount: Amount) -> Amount | None:
        """`10 gp of ink per level`"""
        found = self.take(
            r"(?:worth )?(?:of|in|for|on) [a-z' ]+?(?= ?(?:per |/|for e|each |an? (?:day|week|level)|\+"
            r"|plus ))|base|flat|"
            + rf"(?:[a-z]+ )?{m.A_PAYMENT}(?= ?(?:per |/|each |an? |\+|plus ))"
            + r"|\([a-z ]+\)(?= ?\+)"
        )
        if not found or changes_a_price(found[0]) or (self.place == "effect" and self.peek(r"\+|plus")):
            return None
        if not self.take(rf"/|{_PER}"):
            return amount if self.place != "effect" else None
        if rate := self.attempt(lambda: self._per(amount, "per")):
            self.passed_over(found[0])
        return rate

    def _of(self) -> bool:
        return bool(
            self.take("(?:interest )?(?:of|on)") or self.peek(rf"{m.WHOSE}(?:{m.SPENT}|{m.CASH}|{m.PRICE})")
        )

    def _times(self, first: Amount, second: Amount) -> Amount:
        if first.unit and second.unit and first.unit != second.unit:
            raise Mistake(f"That multiplies {first.unit} by {second.unit}. For a rate, write “per”.")
        if re.fullmatch(r"\d+%", first.text) and second.unit:
            return Amount(f"{second.factor} * {first.text[:-1]} / 100", second.unit)
        if re.fullmatch(r"\d+%", second.text) and first.unit:
            return self._times(second, first)
        return Amount(f"{first.factor} * {second.factor}", first.unit or second.unit)

    def _per(self, amount: Amount, typed: str) -> Amount:
        self.take("each|every|full")
        sign = self.take("[$£€¥]")
        count = self.take(rf"(?:{NUMBER})(?![\d.]|d\d)")
        many = Amount(count[0] if count else "1")
        if (coin := self.peek("[cgsep]p")) and not self.listener.coin(coin[0]):
            raise self.stuck()
        signed = Amount(f"{many.text} {self.listener.coin(sign[0]) or sign[0]}", "money") if sign else None
        is_a_division = count and typed.startswith("/")
        if (not is_a_division or amount.unit == "money") and (period := self.take(m.TIME)):
            self.take(r"(?:of )?(?:work(?:ed)?|spent|study|research|training|downtime|labou?r)")
            return self._rate(amount, many, period[0])
        if (
            (not is_a_division or amount.unit)
            and (price := signed or self.unit(many))
            and price.unit == "money"
        ):
            self.take(
                r"(?:worth )?(?:of|in)(?= (?:the |its )?(?:item|total|market|base|cost|price|value|material))"
            )
            self.take(m.WHOSE)
            self.take(r"(?:of |in )(?:the )?[a-z]+(?:'s)?(?= (?:cost|price|value))")
            whole = "money" if self.take(m.HELD) else self.price() if self.take(m.PRICE) else ""
            self.take(rf"{m.PAID}|{m.SPENT}|(?:it )?costs")
            whole = whole or self.cost(typed)
            share = whole if price.text == f"1 {self.listener.main_coin}" else f"{whole} / {price.divisor}"
            return Amount(f"{amount.factor} * {share}".removeprefix("1 * "), amount.unit)
        if not count and self.take(
            r"attempt|try|spell(?!'| ?[.a-z-])|scroll(?! l)|batch|person|character(?!'| l)|head|go"
        ):
            return amount
        self.take(r"(?:points?|ranks?|dots?|pips?)(?: (?:of|in))?(?= [a-z])(?! of (?:the )?spell)")
        if is_a_division and not self.peek(rf"(?:\w+ )?{LEVEL}"):
            raise self.stuck()
        noun = self.noun()
        if typed.startswith("/") and not amount.unit and not re.search(r"level|pages", noun):
            raise self.stuck()
        if self.take(r"squared|\^ ?2"):
            noun = f"({noun} ^ 2)"
        if past := self.take(
            r"(?:above|over|beyond|past|after) (?:the )?(?:level )?(?:(\d+)(?:st|nd|rd|th)?|first)"
        ):
            noun = f"max(0, {noun} - {past[1] or 1})"
        return Amount(f"{amount.factor} * {f'floor({noun} / {many.text})' if count else noun}", amount.unit)

    def _rate(self, amount: Amount, many: Amount, period: str) -> Amount:
        span, listener = m.so_long(many, period), self.listener
        if self.place == "roll":
            raise Final(
                f"The roll is made once, so I can't read {quoted(period)} in it. For a roll each day, make "
                "the time 1 day."
            )
        if self.place == "time" and amount.unit == "money":  # so much is done in a day
            return Amount(f"{span.text} * {self.cost(self.text)} / {amount.divisor}", "time")
        if listener.every and not listener.has_time and (unit := m.time_unit(period))[1] in DAYS_IN:
            share = listener.every / (Fraction(many.text.replace(",", "")) * unit[0] * DAYS_IN[unit[1]] or 1)
            return amount if share == 1 else Amount(f"{amount.factor} * {share}", amount.unit)
        if self.place == "time" or not listener.has_time:
            raise Final(
                f"{quoted(f'per {period}')} needs to know how long it takes. Give a time, such as 5 days."
            )
        if amount.unit == "money" and span.text in ("1 hour", "1 day", "1 week"):
            return Amount(f"{amount.factor} per {span.text[2:]}", amount.unit)
        return Amount(f"{amount.factor} * (time / {span.divisor})".removeprefix("1 * "), amount.unit)

    def factor(self) -> Amount:
        if word := self.take("|".join(_MULTIPLES)):
            return self._times(Amount(str(_MULTIPLES[word[0]])), self._nested_factor())
        if part := self.take(r"(\d{1,3})/([1-9]\d{0,2})(?![\d.,]| ?(?:\*|x\b))"):
            if measured := self.unit(
                Amount(f"({part[0]})" if part[2] not in "245" else f"{int(part[1]) / int(part[2]):g}"),
                spelled=False,
            ):
                return measured
            self.take("of")
            of = self.attempt(self._nested_factor)
            if not of and self.place in ("cost", "time", "roll"):
                raise self.stuck()
            of = of or Amount(self.cost(part[0]))
            return Amount(f"{'' if part[1] == '1' else f'{part[1]} * '}{of.factor} / {part[2]}", of.unit)
        amount = self.power()
        return (None if amount.unit else self.unit(amount)) or amount

    def _nested_factor(self) -> Amount:
        self._deeper()
        return self.factor()

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.DEPTH:
            raise Final("That is nested too deeply. Make it simpler.")

    def power(self) -> Amount:
        if self.take(r"(?:the )?square of"):
            return Amount(f"({self.value().atom} ^ 2)")
        amount = self.value()
        if word := self.take(r"squared|cubed|(?:\^|\*\*) ?(\d+)"):
            return Amount(f"({amount.atom} ^ {word[1] or (2 if word[0] == 'squared' else 3)})", amount.unit)
        return Amount(f"{amount.atom}%") if self.take("%") else amount

    def value(self) -> Amount:
        if self.take(r"(?:an? )?(?:extra|additional)|another") and self.peek(m.TIME):
            return Amount("1")
        if dice := self.take(_DICE):
            return Amount(dice[0])
        if sign := self.take("[$£€¥]"):
            self._deeper()
            return Amount(f"{self.value().atom} {self.listener.coin(sign[0]) or sign[0]}", "money")
        if between := self.between():
            return between
        if number := self.take(NUMBER):
            return Amount(number[0])
        if self.take(rf"(?:an? |all |the )?(?:single )?(?={m.TIME}(?![a-z']))") or self.take(
            rf"an?(?= {m.CASH})"
        ):
            return Amount("1")
        if self.take(r"\("):
            self._deeper()
            inner = self.whole()
            if not self.take(r"\)"):
                raise self.stuck()
            amount = replace(inner, is_a_sum=inner.text != inner.atom)
        else:
            amount = Amount(self.noun())
        return Amount(f"({amount.text}){dice[0]}") if (dice := self.take(rf"(?=d){_DICE}")) else amount

    def unit(self, amount: Amount, *, spelled: bool = True) -> Amount | None:
        """`spelled` is off after a fraction, since half gold is no half of a coin."""
        if self.place == "roll" or self.counts_things:
            return None
        if period := self.take(rf"(?:{m.TIME})(?![a-z']){_NOT_A_UNIT}|(?!min)(?:{m.TIME})(?![a-z'])"):
            self._last_time = period[0]
            return m.so_long(amount, period[0])
        if self.take("xp"):
            return replace(amount, unit="xp")
        start = self.at
        for words in (r"[^\W\d]+ [^\W\d]+", r"[^\W\d]+|[$£€¥]"):
            found = self.back(start) and self.take(words)
            if found and (coin := self.listener.coin(found[0])) and (spelled or len(found[0]) < 3):
                is_bound = re.fullmatch(r"(?:.* \* )?(?:[\w.,]+|\w*\([^()]*\))", amount.factor)
                return Amount(f"{amount.factor if is_bound else amount.atom} {coin}", "money")
        self.at = start
        return None
