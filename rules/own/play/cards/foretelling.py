"""A roll's results in figures and plain words, each with its chance, for quotes and odds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from rules.odds.chain import FAILURE, SUCCESS
from rules.own.activities.parts import DEGREES, Activity, Band, Step
from rules.own.counting.prospects import EARNED, FREED, LOST_TIME, MORE_MONEY, MORE_TIME, PAID, REFUNDED, Way
from rules.own.effects.effect import Audience, described
from rules.own.formulas.arithmetic import word_key
from rules.own.vocabulary.names import PARTY_PURSE, PROGRESS, label_of
from rules.own.walking import reports
from rules.words.text import listing, percent
from rules.world.world import World

_MOST_RESULTS = 20
_PRODUCTS = {
    "research": "learn the spell",
    "learning": "learn the spell",
    "scrolls": "finish the scroll",
    "grimoires": "finish the writing",
}


@dataclass(frozen=True)
class _Told:
    words: str
    is_bad: bool = False
    is_a_sum: bool = False  # of money, with nothing more to say
    is_plain: bool = False  # it only succeeds, fails or goes on


class Foretelling:
    """Of one step's roll. `said` are the phrases that the card has already."""

    def __init__(
        self, activity: Activity, world: World, step: Step, ways: list[Way], said: Collection[str] = ()
    ) -> None:
        self._activity, self._world, self._step = activity, world, step
        self._ways, self._said = ways, said

    @property
    def is_complete(self) -> bool:
        """Whether its lines name everything that the roll can lose."""
        return bool(self._ways) and len(self._step.bands) <= _MOST_RESULTS

    def of_bands(self, chances: Mapping[Band, Fraction]) -> list[str]:
        return _lines([(self._band(band), chance) for band, chance in chances.items()])

    def of_a_check(self, *, as_shares: bool = False) -> list[str]:
        """For a roll with no bands. Empty where the chance of success says it all."""
        results = defaultdict[tuple[bool, bool], list[Way]](list)
        for way in self._ways:
            results[way.end == FAILURE, not way.passed].append(way)
        whole = sum(way.chance for way in self._ways) if as_shares else 1
        told = [
            (self._told(ways), sum((way.chance for way in ways), Fraction(0)) / whole)
            for _, ways in sorted(results.items(), key=lambda result: result[0])
        ]
        goes_elsewhere = any(not way.passed and way.end not in (FAILURE, None) for way in self._ways)
        if all(one.is_plain for one, _ in told) and not goes_elsewhere:
            return []
        if self._step.roll and not self._step.roll.passes_or_fails and len(told) == 1:
            return [f"By the roll: {told[0][0].words}"]
        return _lines(told)

    def _band(self, band: Band) -> _Told:
        name, ways = (
            band.name.rstrip("."),
            [way for way in self._ways if way.band and way.band.title == band.title],
        )
        if not ways:  # it can't be worked out, so it is given as the rule has it
            audience = Audience(False, self._activity.secret_terms)
            return _Told(name or described(band.effects, audience) or "nothing")
        told = self._told(ways, is_named=bool(name))
        words = {" ".join(way.words) for way in ways}
        if not name and told.is_plain and all(words):
            name = (words.pop() if len(words) == 1 else "news").rstrip(".")
        if not name:
            return told
        if word_key(name) in DEGREES:
            return _Told(f"{told.words} ({name.lower()})", told.is_bad)
        if told.is_plain and ways[0].end != FAILURE:
            return _Told(name)
        stop = "" if name.endswith(("!", "?")) else "."
        return _Told(f"{name}{stop} {told.words[0].upper()}{told.words[1:]}", told.is_bad)

    def _told(self, ways: list[Way], *, is_named: bool = False) -> _Told:
        ends, course = {way.end for way in ways}, self._activity.course
        brought = [*self._sums(ways), *self._changes(ways, is_named=is_named), *self._phrases(ways)]
        first, last = self._end(ends), self._onward(ways, ends)
        is_plain = not brought and not any(way.amounts[MORE_MONEY] or way.amounts[MORE_TIME] for way in ways)
        if ends == {FAILURE}:
            is_plain &= not course.goal
            if any(way.amounts[PAID] for way in self._ways) and not any(way.amounts[PAID] for way in ways):
                brought.insert(0, "pay nothing")
        earned = self._range(ways, EARNED, self._world.coins)
        if brought == [f"earn {earned}"] and not first and not last and len(self._step.bands) > 1:
            return _Told(earned, is_a_sum=True)
        wins = ends == {SUCCESS} and any(way.end == FAILURE for way in self._ways)
        parts = [*filter(None, [first]), *brought, *filter(None, [last])] or (["succeed"] if wins else [])
        if not parts:
            return _Told("nothing more" if ends == {SUCCESS} else "the work goes on", is_plain=True)
        joined = f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 2 else listing(parts)
        is_bad = any(way.is_harmful or (course.goal and way.end == FAILURE) for way in ways) and not wins
        return _Told(f"you {joined}", is_bad, is_plain=is_plain)

    def _end(self, ends: set[int | None]) -> str:
        if FAILURE in ends:
            fail = "lose all progress" if self._activity.course.goal else "fail"
            return fail if len(ends) == 1 else f"may {fail}"
        return _PRODUCTS.get(self._activity.written.kind, "") if ends == {SUCCESS} else ""

    def _onward(self, ways: list[Way], ends: set[int | None]) -> str:
        money = self._range(ways, MORE_MONEY, self._world.coins)
        time = self._range(ways, MORE_TIME, self._world.span_in_full)
        price, course = listing(filter(None, [money, time])), self._activity.course
        end, *others = ends
        if others or (end is not None and end < 0) or course.goal:
            return f"spend {price} more" if price else ""
        if end is None:
            return f"try again, after {price} more" if price else "try again"
        name = course.steps[end].name
        return f"go on{f' to {name}' if name else ''}{f', for {price} more' if price else ''}"

    def _sums(self, ways: list[Way]) -> Iterator[str]:
        coins, span = self._world.coins, self._world.span
        for what, words, shown in (
            (EARNED, "earn {}", coins),
            (REFUNDED, "get {} back", coins),
            (PAID, "pay {}", coins),
            (LOST_TIME, "lose {}", span),
            (FREED, "have {} free again", span),
        ):
            if amount := self._range(ways, what, shown):
                yield words.format(amount)

    def _changes(self, ways: list[Way], *, is_named: bool) -> Iterator[str]:
        """To the sheet, and to progress where that hangs on the roll and no name stands for it."""
        names = dict.fromkeys(name for way in ways for name in way.amounts if not name.startswith(":"))
        if len({way.amounts[PROGRESS] for way in (ways if is_named else self._ways)}) == 1:
            names.pop(PROGRESS, None)
        for name in names:
            if name == PARTY_PURSE and name not in self._activity.fields:
                for verb, sign in (("bring", 1), ("cost", -1)):
                    if amount := self._range(
                        ways, name, lambda coin: self._world.coins(int(coin * 100)), sign
                    ):
                        yield f"{verb} the party {amount}"
                continue
            if name == PROGRESS and self._activity.goal_is_a_price:
                for deed, sign in (("do {} worth of work", 1), ("lose {} worth of work", -1)):
                    shown = partial(reports.progress, self._activity, self._world)
                    if amount := self._range(ways, name, shown, sign):
                        yield deed.format(amount)
                continue
            field = self._activity.fields.get(name)
            words = field.label if field and all(isinstance(one, str) for one in field.label) else ()
            label = name if name == PROGRESS else "".join(map(str, words)) or label_of(name)
            for verb, sign in (("gain", 1), ("lose", -1)):
                if amount := self._range(ways, name, reports.number, sign):
                    yield f"{verb} {amount} {label}"

    def _phrases(self, ways: list[Way]) -> Iterator[str]:
        for phrase in dict.fromkeys(phrase for way in ways for phrase in way.phrases):
            if phrase not in self._said:
                yield phrase if all(phrase in way.phrases for way in ways) else f"perhaps {phrase}"

    @staticmethod
    def _range(ways: list[Way], what: str, shown: Callable[[Any], str], sign: int = 1) -> str:
        amounts = [max(0, sign * way.amounts[what]) for way in ways]
        least, most = min(amounts), max(amounts)
        if least == most:
            return shown(most) if most else ""
        return f"{shown(least)} to {shown(most)}" if least else f"up to {shown(most)}"


def _lines(results: list[tuple[_Told, Fraction]]) -> list[str]:
    """Results that read alike are given as one, and mere sums of money share a line."""
    chances = defaultdict[_Told, Fraction](Fraction)
    for told, chance in results:
        chances[told] += chance
    if len(chances) > _MOST_RESULTS:
        return []
    lines = {f"{percent(chance)}: {told.words}": told for told, chance in chances.items()}
    if any(told.is_a_sum for told in chances) and all(
        told.is_a_sum or told.words == "nothing more" for told in chances
    ):
        return [" · ".join(line.removesuffix(" more") for line in lines)]
    return [f"{'⚠️' if told.is_bad else '•'} {line}" for line, told in lines.items()]
