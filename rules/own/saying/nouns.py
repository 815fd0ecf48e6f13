"""A place in a GM's words, and the things that can be named there: levels, abilities, skills and money."""

import re
from collections.abc import Callable
from typing import Literal

from rules.own.formulas import effort
from rules.own.mistakes import Mistake, nearest, no_coin_called, quoted
from rules.own.saying import measures as m
from rules.own.saying.listener import ABILITY, Listener, TwoReadings
from rules.own.saying.measures import Amount
from rules.own.saying.words import LEVEL, NUMBER, has_a_range
from rules.words.coins import KNOWN, coin_key

Place = Literal["cost", "time", "roll", "effect"]

# No skill has one of these in its name, so one that is left over is refused and doesn't become a field.
_GRAMMAR = (
    "an?|the|and|or|x|per|plus|minus|times|each|every|for|if|unless|when|with|without|to|on|in|at|by|but|not|no"
    "|is|are|then|than|vs|dc|twice|double|again|re-?roll|daily|weekly|divided|multiplied|squared|add|rounded"
    "|mod|modifier|bonus|score|ranks|rating|value|fail\\w*|succe\\w*|more|less|higher|lower|better|under|over"
    "|max|min|maximum|minimum|day|week|hour|easy|hard|medium|very|extreme|dice|die|pool|gold|gp|xp|cost|level"
)
_WORD = rf"(?!(?:{_GRAMMAR})(?![\w'])|d\d)[^\W\d_][^\W\d]*(?:['-][^\W\d]+|(?<=s)')?"
SKILL = rf"{_WORD}(?: {_WORD}){{0,3}}"
A_COIN = r"(?<=\d) ?([cgsep]p)\b"
_OF_IT = r"(?:skill )?(?:mod|modifier|bonus|score|ranks|rating|value|skill|%(?! ?[\w(]))\.?"
_EXAMPLES = {
    "cost": "50 gp, 25 gp per spell level or 10% of your gold",
    "time": "3 days, 1d4 weeks or 2 hours per spell level",
    "roll": "DC 15 Arcana, 2d6 + Int modifier 7+, 2 in 6 or 85%",
    "effect": 'gain 2d6 gp, lose 50 xp, 1 healing potion or "words in quotation marks"',
}


class Final(Mistake):
    """No other way of reading the words would mend it."""


class Nouns:
    def __init__(
        self, listener: Listener, text: str, place: Place, *, ability: str = "", skills: str = ""
    ) -> None:
        """`ability` is how a bare one counts, and `skills` the default of a new one, if there may be any."""
        self.listener, self.text, self.place, self.at = listener, text, place, 0
        self.ability, self.skills = ability, skills

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Never half a word."""
        effort.spend(1)
        start = len(self.text) - len(self.text[self.at :].lstrip())
        return re.compile(rf"(?:{pattern})(?:(?<![^\W\d])|(?![^\W\d]))").match(self.text, start)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def back(self, start: int) -> bool:
        self.at = start
        return True

    def attempt(self, read: Callable[[], Amount]) -> Amount | None:
        start = self.at
        try:
            return read()
        except (TwoReadings, Final):
            raise
        except Mistake:
            self.at = start
            return None

    def stuck(self) -> Mistake:
        words = re.findall(r"[\w.'%]+|[^\s,]", self.rest)
        example = f"Write it like {_EXAMPLES[self.place]}."
        if not words:
            return Mistake(f"{quoted(self.text)} stops too soon. {example}")
        if re.match(r",\d", self.rest):
            how = "Write a thousand as 1,000, and a half as 0.5."
            return Final(f"I can't read the comma in {quoted(self.text)}. {how}")
        word = next(
            (one for one in words if one not in ("per", "a", "an", "the", "/", "each", "(")), words[0]
        )
        if lacking := self.no_such_coin([word, *re.findall(A_COIN, self.rest)]):
            return lacking
        known = [*self.listener.own_names, "level", "spell.level", "hours", "days", "weeks", "months", "gold"]
        hint = nearest(word, known) if len(word) > 3 and word not in known else ""
        if self.place in ("cost", "time") and re.fullmatch(rf"[\d,.]+ ?{re.escape(word)}", self.text):
            return Mistake(f"{quoted(word)} is neither a coin nor a unit of time.{hint} {example}")
        return Mistake(f"I can't read {quoted(word)} in {quoted(self.text)}.{hint} {example}")

    def no_such_coin(self, words: list[str]) -> Mistake | None:
        for word in words:
            if coin_key(word) in KNOWN and not self.listener.coin(word):
                return Final(no_coin_called(word, self.listener.file.coins or ["gp"]))
        return None

    def passed_over(self, words: str) -> None:
        self.listener.remark(f"{quoted(words)} only says what it is for, and changes no figure.")

    def cost(self, typed: str) -> str:
        if self.place == "cost" or not self.listener.has_cost:
            raise Final(f"{quoted(typed)} goes by what the work costs. Give it a cost, such as 100 gp.")
        return "cost"

    def price(self) -> str:
        """The thing's full price, from the list or a person. Elsewhere it is the cost, if none is asked."""
        if known := self.listener.known("price"):
            return known
        if self.place != "cost" and self.listener.has_cost:
            return "cost"
        return self.listener.ask("price", "What is its full price?", type="amount")

    def noun(self) -> str:
        listener, start = self.listener, self.at
        if self.take(rf"{m.WHOSE}(?:{m.SPELL_LEVEL})"):
            return "spell.level"
        if self.take(rf"{m.WHOSE}(?:{m.OWN_LEVEL})"):
            return "level"
        self.take(r"all(?: of)?")
        whose = self.take(m.WHOSE)
        if self.take(LEVEL):
            return "level" if re.search(m.SPELL_LEVEL.replace("|sl", ""), self.text) else listener.level()
        if found := self._own_name():
            return found
        if ability := self.take(rf"({ABILITY})\.?(?: (?:ability )?(?:(mod|modifier|bonus)|(score|stat)))?"):
            return listener.ability(
                ability[1], "modifier" if ability[2] else "score" if ability[3] else self.ability
            )
        if self.take(r"prof(?:iciency)?(?: bonus)?|pb"):
            if known := listener.known("proficiency") or listener.known("prof"):
                return known
            listener.remark("The proficiency bonus is +2 at level 1, and 1 more at each of 5, 9, 13 and 17.")
            return "(ceil(level / 4) + 1)"
        if self.take(r"what(?:ever)? (?:you|they) (?:have|own|hold|carry)"):
            return "money"
        if spent := self.take(m.SPENT):
            return self.cost(spent[0])
        if self.take(m.PRICE):
            return self.price()
        if cash := self.take(m.CASH):
            is_theirs = self.take(m.HELD) or (whose and whose[0].strip() not in ("", "the"))
            if (
                self.listener.has_cost
                and self.place == "effect"
                and re.search(r"\b(?:back|refund|keep|recover|double|triple)", self.text)
            ):
                return "cost"
            return self._cash(cash[0], is_held=bool(is_theirs))
        if self.place == "effect" and self.take("everything"):
            return self._cash("everything", is_held=bool(self.take(m.HELD)))
        if self.place == "effect" and self.take(m.MARGIN):
            return "max(0, margin)"
        if self.place == "effect" and self.take(m.RESULT):
            return "roll"
        if self.place == "effect" and self.take(m.HITS):
            listener.reads_hits = True
            return "roll"
        if self.take(r"pages?"):
            return "spell.pages"
        if listener.about_spells and self.take(r"ranks?|circles?|tiers?"):
            return "spell.level"
        if found_tries := self.take(
            r"(?:previous|earlier|prior|past) (?:(fail\w+)|attempts?|try|tries)|(failed) attempts?"
        ):
            return "failures" if found_tries[1] or found_tries[2] else "tries"
        if fact := self.take(r"helpers?|assistants?|(xp|castable|tries|failures)"):
            return fact[1] or "helpers"
        if skill := self.peek(SKILL):
            is_named_as_one = re.match(rf" {_OF_IT}", self.text[skill.end() :])
            if (self.skills or is_named_as_one) and "." not in self.text[skill.end() : skill.end() + 1]:
                self.take(SKILL)
                self.take(_OF_IT)
                return listener.field(skill[0].removesuffix(" skill"), self.skills or "0")
        self.at = start
        raise self.stuck()

    def _own_name(self) -> str:
        """The longest run of words that names a field or a value. Abilities have two readings."""
        for more in range(3, -1, -1):
            words = self.peek(rf"[^\W\d][\w']*(?:[ -][^\W\d][\w']*){{{more}}}")
            if words and not re.fullmatch(ABILITY, words[0]) and (name := self.listener.known(words[0])):
                self.at = words.end()
                self.take(_OF_IT)
                return name
        return ""

    def _cash(self, word: str, *, is_held: bool) -> str:
        if (
            is_held
            or self.place == "cost"
            or not self.listener.has_cost
            or word in ("wealth", "purse", "savings")
        ):
            return "money"
        choices = {"What they hold": "of your gold", "What the work cost": "of the cost"}
        question = f"Is {quoted(word)} all that the character holds, or what they spent on this?"
        return ("money", "cost")[self.listener.choose("gold", question, choices)]

    def between(self) -> Amount | None:
        """`1-4` or `100 to 400`. An outcome is rolled. A price or a time may be the player's choice."""
        found = self.peek(rf"(?:from )?({NUMBER})(?: ?([a-z]+))?(?: ?- ?| to | or )({NUMBER})(?![\d.]|d\d)")
        if found and self.place == "roll" and not self.at and has_a_range(found[0]):
            raise Final(f"{quoted(found[0])} is a range, where a roll needs one number. Give one of them.")
        if not found or self.place == "roll" or "." in found[0]:
            return None
        if found[2] and not self.text[found.end() :].lstrip().startswith(found[2]):
            return None
        low, high = (int(found[end].replace(",", "")) for end in (1, 3))
        if low >= high or (" or " in found[0] and high != low + 1):
            return None
        self.at = found.end()
        dice = m.dice_between(low, high)
        choices = {
            "It is rolled": self.text.replace(found[0], dice.factor),
            "The player chooses": f"{self.text}, player's choice",
        }
        question = f"Is a range such as {quoted(found[0])} rolled, or does the player choose?"
        if self.place == "effect" or self.listener.every or re.search(r"\b(?:rolled|random)", self.text):
            return dice
        if not re.search(r"cho[io]|pick|decide", self.text) and not self.listener.choose(
            "range", question, choices
        ):
            return dice
        return Amount(self.chosen(str(low), str(high)))

    def chosen(self, least: str, most: str) -> str:
        """A question to the player, in the unit that follows."""
        unit = self.peek(rf"{m.TIME}|[a-z]+")
        bounds = {key: bound for key, bound in (("min", least), ("max", most)) if bound}
        if self.place == "time":
            return self.listener.ask(
                "length", f"How many {unit[0].rstrip('s') if unit else 'day'}s?", type="number", **bounds
            )
        coin = (unit and self.listener.coin(unit[0])) or self.listener.main_coin
        kind = "amount" if coin == self.listener.main_coin else "number"
        return self.listener.ask("amount", f"How many {coin} do you spend?", type=kind, **bounds)
