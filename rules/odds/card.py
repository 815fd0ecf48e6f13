"""What a chapter answers when asked for the odds, and the wording that all systems share.

A chapter's `odds` hook describes its throws to `rules.odds.throws`, and words the result here:

    ahead = until_done(Leg(Throw(Fraction(21, 36), fee=300_00, hours=56), steps=5, done=2))
    return Odds(f"Researching {spell}", describe(scene, ahead), curve=curve(scene, ahead))
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from rules import limits
from rules.moves import Offer
from rules.odds.chain import Measure, Reached
from rules.odds.forecast import Forecast
from rules.scene import Scene
from rules.words.text import count, emoji_named, listing, percent

GAINED = ("gained", "")  # the tally of the money that work brings
_WORTH_DRAWING = 3  # the fewest distinct chances that make a chart useful


@dataclass(frozen=True)
class Curve:
    """A chance that rises in steps. It is drawn for the player, so its words name no spell."""

    title: str
    axis: str
    points: tuple[tuple[float, float], ...]  # each is a place on the axis, and the chance from there on
    mark: tuple[float, str] | None = None  # a place on the axis and its label, such as the purse
    # Words a place on the axis, with its unit.
    say: Callable[[float], str] = field(default=lambda place: figure(Fraction(place)), compare=False)


@dataclass(frozen=True)
class Odds:
    """All but `secret` is shown to the player, so none of it may depend on a secret."""

    title: str
    lines: tuple[str, ...]
    advice: tuple[Offer, ...] = ()  # buttons that lead to quotes; those that would be refused are dropped
    curve: Curve | None = None
    secret: tuple[str, ...] = ()  # added when the GM is the one asking
    more: tuple[str, ...] = ()  # what follows the answer, on a later page if the two would fill a phone
    supposes: tuple[str, ...] = ()  # options, such as teacher, that it goes by even for work under way


def describe(scene: Scene, ahead: Forecast, *, lockout: str = "Locked out") -> Iterator[str]:
    """Words a forecast's chance, dangers, time, money and purse, leaving out any that don't apply."""
    if ahead.hours > limits.HOURS:
        yield f"⚠️ It is out of reach: on average it takes over {scene.time(limits.HOURS)}."
        return
    sure = "certain in the end, if you keep at it" if ahead.loops else "certain"
    yield f"Success: {sure if ahead.success == 1 else chance(ahead, ahead.success)}"
    if ahead.disaster:
        yield f"⚠️ A disaster on the way: {chance(ahead, ahead.disaster)}"
    if ahead.lockout:
        yield f"⚠️ {lockout}: {chance(ahead, ahead.lockout)}"
    if ahead.loops and ahead.rolls and not _is_an_action_a_roll(scene, ahead):
        yield f"Rolls: {about(ahead.rolls) if 'rolls' in ahead.varying else figure(ahead.rolls)}"
    if ahead.hours:
        yield f"Time: {time_of(scene, ahead)}"
    if ahead.money:
        yield f"Money: {money_of(scene, ahead)}"
    yield from nine_in_ten(scene, ahead)
    yield from _purse(scene, ahead)
    if ahead.games:
        games = count(ahead.games, "trial game")
        yield f"This is an estimate from {games}, as there are too many ways to count."
    elif tried := ahead.games_of_spread:
        games = count(tried, "trial game")
        yield f"The chance and the averages are worked out. The rest is an estimate from {games}."


def _is_an_action_a_roll(scene: Scene, ahead: Forecast) -> bool:
    return scene.world.unit == "actions" and ahead.hours == ahead.rolls * scene.common.hours_per_action


def nine_in_ten(scene: Scene, ahead: Forecast) -> Iterator[str]:
    """What the work takes with poor luck. Work that never varies, or often fails, has no such line."""
    if ahead.loops and (last := ahead.by("rolls")[-1]).over < 0.9:
        yield f"⚠️ In more than 1 game of 10 it takes over {count(last.rolls, 'roll')}."
        return
    if ahead.success < Fraction(9, 10) or not (ahead.varying - {"rolls"} or ahead.loops):
        return
    by_hours = ahead.done_in(0.9, "hours") if ahead.hours else None
    by_money = ahead.done_in(0.9, "money") if ahead.money else None
    hours, money = by_hours.hours if by_hours else 0, by_money.money if by_money else 0
    # Odd hours and small change are rounded up, so the bound still holds.
    day = scene.common.hours_per_day if scene.world.unit != "hours" and not ahead.by_the_hour else 1
    coin = 100 if money >= 1000 else 10
    costs = [_exact_time(scene, ahead, -(-hours // day) * day if hours > day else hours)] if hours else []
    costs += [scene.coins(-(-money // coin) * coin)] if money else []
    counts_rolls = ahead.loops and not _is_an_action_a_roll(scene, ahead)
    if counts_rolls and (mostly := ahead.done_in(0.9)) and mostly.rolls:
        rolls = "1 roll" if mostly.rolls == 1 else f"{mostly.rolls:,} rolls or fewer"
        yield f"In 9 games of 10 it takes {rolls}" + (f" ({listing(costs)})." if costs else ".")
    elif costs:
        yield f"In 9 games of 10 it takes no more than {listing(costs)}."


def _purse(scene: Scene, ahead: Forecast) -> Iterator[str]:
    money = scene.wizard.money
    if not ahead.money or ("money" not in ahead.varying and ahead.money <= money):
        return
    reach, has = ahead.within("money", money), f"The purse ({scene.coins(money)})"
    if reach == Reached() and (ahead.games or ahead.games_of_spread):
        yield f"⚠️ {has} ran out in every trial game."
    elif reach == Reached():
        yield f"⚠️ {has} can't pay for {'the next roll' if ahead.loops else 'it'}."
    elif reach.over >= 0.99995:
        yield f"{has} will last."
    else:
        at_least = "at least " if reach is ahead.by("money")[-1] else ""
        rolls = f" pays for {at_least}{count(reach.rolls, 'roll')}" if ahead.loops else ""
        warning = "" if reach.over >= 0.9 else "⚠️ "
        yield f"{warning}{has}{rolls}: {_share(ahead, reach.done)} to be done before it runs out."


def _share(ahead: Forecast, share: float) -> str:
    return chance(replace(ahead, games=ahead.games or ahead.games_of_spread), share)


def summary(scene: Scene, ahead: Forecast) -> str:
    """Sums up a forecast in one line, for comparing it with others."""
    if ahead.hours > limits.HOURS:
        return "out of reach"
    parts = [chance(ahead, ahead.success), time_of(scene, ahead), money_of(scene, ahead)]
    gained = ahead.tallies.get(GAINED)
    return " · ".join([*parts, *([f"brings {gain_of(scene, ahead)}"] if gained else [])])


def chance(ahead: Forecast, share: Fraction | float) -> str:
    """Trial games are good for no decimals."""
    if ahead.games and 0.01 <= share <= 0.99:
        return f"about {round(share * 100)}%"
    return ("about " if ahead.games else "") + percent(share)


def money_of(scene: Scene, ahead: Forecast) -> str:
    if not ahead.money:
        return "free"
    return about_money(scene, ahead.money) if "money" in ahead.varying else scene.coins(round(ahead.money))


def gain_of(scene: Scene, ahead: Forecast) -> str:
    """What is brought with no die thrown is exact."""
    gained = ahead.tallies[GAINED]
    is_sure = not ahead.rolls and not ahead.varying and gained.denominator == 1
    return scene.coins(int(gained)) if is_sure else about_money(scene, gained)


def about_money(scene: Scene, hundredths: Fraction) -> str:
    return f"about {scene.coins(int(_rounded(hundredths / 100) * 100))}"


def time_of(scene: Scene, ahead: Forecast) -> str:
    if not ahead.hours:
        return "no time"
    if "hours" not in ahead.varying:
        return _exact_time(scene, ahead, round(ahead.hours))
    world = scene.world
    units = {"actions": ("action", "day"), "days": ("week", "day"), "hours": ("week",)}
    for unit in units["hours" if ahead.by_the_hour else world.unit]:
        # "About 10 days" says more than "about 1 week".
        if (number := ahead.hours / world.hours_in[unit]) >= (2 if unit == "week" else 1):
            return about(number, unit)
    return f"{about(ahead.hours)} h"


def _exact_time(scene: Scene, ahead: Forecast, hours: int) -> str:
    return scene.world.span(hours, by_the_hour=ahead.by_the_hour or scene.world.unit == "hours")


def about(mean: Fraction, noun: str = "") -> str:
    """An average as a person would say it: "about 1.5", "about 340"."""
    return f"about {_so_many(noun, _rounded(mean)) if noun else figure(_rounded(mean))}"


def _rounded(mean: Fraction) -> Fraction:
    """Small figures keep a tenth, so that two ways to a spell can be compared. It never comes to nothing."""
    step = Fraction(1) if mean >= 10 else Fraction(1, 10 if mean >= Fraction(1, 10) else 100)
    return max(1, math.floor(mean / step + Fraction(1, 2))) * step


def figure(number: Fraction | int) -> str:
    whole, hundredths = divmod(round(number * 100), 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def curve(scene: Scene, ahead: Forecast) -> Curve | None:
    """The chance of being done by each time, or else by each coin. None if it is too simple to draw."""
    if "hours" not in ahead.varying:
        return by_money(scene, _rising(ahead, "money"))
    unit = "action" if scene.world.unit == "actions" else "week"
    each, hours = scene.world.hours_in[unit], scene.wizard.hours
    points = [(0.0, 0.0), *((amount / each, done) for amount, done in _rising(ahead, "hours"))]
    in_hand = (hours / each, "in hand") if hours else None
    return _curve(
        "Chance of being done", f"{unit.title()}s of downtime", points, in_hand, partial(_so_many, unit)
    )


def _rising(ahead: Forecast, measure: Measure) -> Iterator[tuple[int, float]]:
    """As far as nearly every game is over, and at least as far as the text quotes."""
    for one in ahead.by(measure) if measure in ahead.varying else ():
        yield getattr(one, measure), one.done
        if one.over >= 0.99 and (one.done >= 0.9 or ahead.success < Fraction(9, 10)):
            return


def by_money(scene: Scene, points: Iterable[tuple[int, Fraction | float]]) -> Curve | None:
    """Makes the curve of chance against money, from rising amounts in hundredths and their chances."""
    steps = [(money / 100, float(chance)) for money, chance in points]
    axis = f"Money spent ({emoji_named(scene.world.charter.coin)})"
    purse = (scene.wizard.money / 100, "purse")
    return _curve(
        "Chance of success", axis, steps, purse, lambda at: emoji_named(scene.coins(round(at * 100)))
    )


def _so_many(unit: str, amount: Fraction | float) -> str:
    number = figure(Fraction(amount))
    return f"1 {unit}" if number == "1" else f"{number} {unit}s"


def _curve(
    title: str,
    axis: str,
    points: list[tuple[float, float]],
    mark: tuple[float, str] | None,
    say: Callable[[float], str],
) -> Curve | None:
    if len({chance for _, chance in points}) < _WORTH_DRAWING or points[0][0] == points[-1][0]:
        return None
    return Curve(title, axis, tuple(points), mark if mark and mark[0] <= points[-1][0] else None, say)
