"""Conditions on the sheet, put on and taken off."""

import re
from dataclasses import dataclass

from rules.own.effects.effect import (
    TIMED,
    Audience,
    Effect,
    Play,
    Reading,
    Supposition,
    Walking,
    is_foreseeable,
)
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.terms import Term
from rules.own.mistakes import Fault
from rules.own.vocabulary.inputs import Text
from rules.words.counts import name_key
from rules.words.text import count, strong
from rules.world.wizards import Condition, Wizard

_MOST_CONDITIONS = 30
_UNIT = "(?:hour|day|week|fortnight|month|season|year)"
OF_WORK = r"( of (?:work|downtime)| worked)?"
# A rule doesn't say whether a condition is welcome, so a quote warns of any that isn't plainly so.
_WELCOME = re.compile(
    "(?:well |fully )?(?:blessed|inspired|rested|refreshed|fed|prepared|trained|informed|connected|protected"
    "|warded|lucky|favou?red|honou?red|focused|fortified|invigorated|energi[sz]ed|motivated|confident|healed"
    "|blessing|boon|(?:heroic )?inspiration)(?: (?:by|of) .+)?"
)
HOURS_LEFT = " (hours left)"  # after has:name, among the values of odds


@dataclass(frozen=True, eq=False)
class GainCondition(Effect):
    FORMS = (rf"condition:? (.+?)(?: for ((?:(?! for ).)*{_UNIT}s?){OF_WORK})?\.?",)
    EXAMPLES = ("condition Hung over for 2 days", "condition Inspired for 1 week of work")

    name: Text
    lasts: Term | None
    in_work: bool = False  # and not by the calendar

    @classmethod
    def read(cls, reader: Reading, match: re.Match[str]) -> Effect:
        lasts = calendar_time(reader, match[2]) if match[2] else None
        return cls(reader.writer.text(match[1]), lasts, bool(match[3]))

    def play(self, play: Play) -> None:
        ending, how_long = lasting(play, self.lasts, in_work=self.in_work)
        name = play.walk.name_in(self.name)
        others = _without(play.wizard, name)
        if len(others) >= _MOST_CONDITIONS:
            raise Fault(f"a character has {_MOST_CONDITIONS} conditions at most")
        new = Condition.model_validate({"name": name, **ending})
        play.turn.put(play.wizard.but(conditions=(*others, new)))
        is_secret = self.lasts and play.is_secret(self.lasts)
        until = f" for {how_long}" if how_long and not is_secret else ""
        if new.until_day is None or is_secret:
            play.tell(f"{play.wizard}: {strong(name)}{until}.")
        else:
            until += f", until {play.scene.world.date(new.until_day)}"
            play.tell_of_a_wait(f"{play.wizard}: {strong(name)}{until}.", new.until_day)

    def suppose(self, walk: Supposition) -> None:
        if walk.asks("has"):
            hours = _hours_of_work(walk, self.lasts) if self.lasts and self.in_work else None
            key = f"has:{word_key(walk.name_in(self.name))}"
            walk.remember(key, True)
            if hours:
                walk.remember(key + HOURS_LEFT, hours)
            else:
                walk.forget(key + HOURS_LEFT)
            if self.lasts and not self.in_work:
                walk.remember(TIMED + walk.name_in(self.name), True)

    def describe(self, audience: Audience) -> str:
        return self.written.rstrip(".")

    def loss(self, walk: Walking) -> str:
        if not all(isinstance(one, str) for one in self.name):
            return "bring a condition"
        name = walk.name_in(self.name)
        return "" if _WELCOME.fullmatch(name_key(name)) else f"bring “{name}”"

    def foretold(self, walk: Walking) -> str:
        name = f"“{walk.name_in(self.name)}”" if is_foreseeable(self.name) else "a condition"
        if self.lasts is None:
            return f"get {name}"
        if self.in_work and not self.lasts.rolls:
            return f"get {name} for {walk.facts.scene.world.span(_hours_of_work(walk, self.lasts))} of work"
        return f"get {name} for {'a while' if self.lasts.rolls else count(walk.days_in(self.lasts), 'day')}"


@dataclass(frozen=True, eq=False)
class EndCondition(Effect):
    FORMS = (r"end condition:? (.+)",)
    EXAMPLES = ("end condition Hung over",)

    name: Text

    @classmethod
    def read(cls, reader: Reading, match: re.Match[str]) -> Effect:
        return cls(reader.writer.text(match[1].rstrip(".")))

    def play(self, play: Play) -> None:
        name = play.walk.name_in(self.name)
        if (others := _without(play.wizard, name)) != play.wizard.conditions:
            play.turn.put(play.wizard.but(conditions=others))
            play.tell(f"{play.wizard} is rid of “{name}”.")

    def suppose(self, walk: Supposition) -> None:
        if walk.asks("has"):
            walk.remember(f"has:{word_key(walk.name_in(self.name))}", False)

    def foretold(self, walk: Walking) -> str:
        return f"are rid of “{walk.name_in(self.name)}”" if is_foreseeable(self.name) else ""

    def describe(self, audience: Audience) -> str:
        return self.written.rstrip(".")


def calendar_time(reader: Reading, typed: str) -> Term:
    return reader.writer.formula(re.sub("(?i)^an? ", "1 ", typed), "time", "2 days")


def lasting(play: Play, time: Term | None, *, in_work: bool) -> tuple[dict[str, int], str]:
    """The field of a condition that ends it, and how long that is in words."""
    if time is None:
        return {}, ""
    if in_work:
        hours = _hours_of_work(play.walk, time)
        return {"hours_left": hours}, f"{play.turn.world.span(hours)} of work"
    days = play.walk.days_in(time)
    return {"until_day": play.scene.day + days}, count(days, "day")


def _hours_of_work(walk: Walking, time: Term) -> int:
    return max(1, walk.hours(walk.value(time)))


def _without(wizard: Wizard, name: str) -> tuple[Condition, ...]:
    return tuple(one for one in wizard.conditions if word_key(one.name) != word_key(name))
