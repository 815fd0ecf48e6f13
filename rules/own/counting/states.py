"""The states of a data rule: all of them where they are few enough, and else those of trial games."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import islice, product
from operator import attrgetter
from typing import Any, cast

from rules.odds import steps
from rules.odds.chain import (
    GAMES,
    MEASURES,
    SUCCESS,
    Edge,
    NeverEnds,
    Reached,
    TooMany,
    spread_of,
    sum_of,
)
from rules.odds.forecast import NEVER, Forecast, Tally, solve
from rules.own import limits
from rules.own.counting.every_way import Counting
from rules.own.counting.supposing import FOLLOW_THE_SHEET, KNOWN, Assumed, Outset, Sampling, Supposing
from rules.own.effects.effect import CLOSED
from rules.own.mistakes import Fault
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import PROGRESS, SHEET_TO_CHANGE
from rules.own.walking.facts import AT_THE_START
from rules.own.walking.position import Position
from rules.own.walking.walk import FEE, Endless

BUDGET = 60_000
_LEAST_BUDGET = 1000
_MOST_ANSWERS = 40
_WORTH_JUDGING, _FEW_STATES, _LEEWAY = 0.1, 100, 1.5  # of the pace at which counting nears the goal
_LONGEST_GAME = 5000  # steps
_AS_GOOD_AS_ENDLESS = 10**12  # rolls


class OutOfReach(Endless):
    """The rule is sound and the work could end, but not in any lifetime."""


def forecast(outset: Outset, budget: int = BUDGET) -> Forecast:
    return with_its_answers(outset, budget)[0]


def with_its_answers(outset: Outset, budget: int = BUDGET) -> tuple[Forecast, Mapping[Input, Assumed]]:
    """The forecast, and the answer that it takes for each question that it wasn't given one for."""
    ahead, walk = _solved(outset, budget)
    doubtful = [one for one in walk.assumed if ahead is None or (one in walk.refused and not ahead.success)]
    if doubtful and (
        suited := _with_other_answers(outset, {one: walk.assumed[one] for one in doubtful}, budget)
    ):
        ahead, walk = _solved(suited, budget)
    if ahead is None:
        raise Endless
    if max(ahead.rolls, ahead.hours) > _AS_GOOD_AS_ENDLESS:
        raise OutOfReach
    lockout = min(ahead.tallies.get(CLOSED, NEVER), Fraction(1))
    return replace(ahead, lockout=lockout, by_the_hour=outset.activity.course.by_the_hour), walk.assumed


def _solved(outset: Outset, budget: int) -> tuple[Forecast | None, Supposing]:
    """No forecast where the work never ends."""
    budget = int(min(budget, max(steps.left() / 2, _LEAST_BUDGET)))  # a way is a step, and so is playing it
    walk: Supposing = Counting(outset, budget)
    with suppress(NeverEnds, Endless):
        try:
            return _counted(cast(Counting, walk), outset, budget), walk
        except TooMany:
            return _estimated(walk := Sampling(outset), outset, budget // 2), walk
    return None, walk


def _with_other_answers(outset: Outset, doubtful: Mapping[Input, Assumed], budget: int) -> Outset | None:
    """A player whose answer is refused, or who is asked again and again, tries another."""
    for answers in islice(product(*(one.to_try for one in doubtful.values())), 1, _MOST_ANSWERS):
        other = replace(outset, instead=dict(zip(doubtful, answers, strict=True)))
        walk = Counting(other, budget // _MOST_ANSWERS)
        with suppress(NeverEnds, Fault):
            with suppress(TooMany):
                _counted(walk, other, budget // _MOST_ANSWERS)
            if not walk.refused:
                return other
    return None


def _counted(walk: Counting, outset: Outset, budget: int) -> Forecast:
    places, numbers = [outset.place], dict[object, int]()
    edges: list[list[Edge]] = []
    tallies: list[dict[Tally, Fraction]] = []
    kept: dict[tuple[int, str], bool] = {}

    def number_of(place: Position) -> int:
        """Two places are one state if they agree on all that can still be read."""
        for name in place.values:
            if (place.step, name) not in kept:
                needed = outset.activity.needed[place.step]
                of_the_sheet = name.startswith(KNOWN) or name in (*outset.activity.fields, *SHEET_TO_CHANGE)
                always = name == FEE or name in AT_THE_START or (of_the_sheet and needed & FOLLOW_THE_SHEET)
                kept[place.step, name] = bool(always) or walk.matters(name, needed)
        values = {name: value for name, value in place.values.items() if kept[place.step, name]}
        key = (place.step, frozenset(values.items()))
        if key not in numbers:
            numbers[key] = len(places)
            places.append(Position(place.step, values=values))
        return numbers[key]

    furthest = 0.0
    for place in places:  # it grows as new states are found
        furthest = max(furthest, _share_of_goal(walk, outset, place))
        spent = 1 - walk.budget.left / max(budget, 1)
        if furthest and spent > _WORTH_JUDGING and spent > furthest * _LEEWAY and len(edges) > _FEW_STATES:
            raise TooMany  # at this pace it would run out, and the steps are better spent on an estimate
        ways: dict[tuple[int, int, int, int], list[Fraction]] = defaultdict(list)
        counts: dict[tuple[Tally, object], list[Fraction]] = defaultdict(list)
        for chance in walk.ways_from(place):
            to = walk.place.step if walk.is_over else number_of(walk.place)
            ways[to, walk.rolls, walk.time, walk.money].append(chance)
            for counted in walk.tally:
                counts[counted].append(chance)
        edges.append([Edge(to, sum_of(chances), *spent) for (to, *spent), chances in ways.items()])
        tallies.append(defaultdict(Fraction))
        for (what, amount), chances in counts.items():
            tallies[-1][what] += amount * sum_of(chances)  # type: ignore[operator]
    loops = any(
        edge.to >= 0 and places[edge.to].step <= place.step
        for place, out in zip(places, edges, strict=True)
        for edge in out
    )
    return solve(edges, loops=loops, tallies=tallies, budget=budget)


def _share_of_goal(walk: Counting, outset: Outset, place: Position) -> float:
    """How much of the way from the outset to the goal lies behind this place. 0 where that can't be told."""
    goal = outset.activity.course.goal
    if goal is None or goal.rolls or PROGRESS not in place.values:
        return 0
    walk.begin_at(outset.place)
    start: Any = walk.read(PROGRESS)
    walk.begin_at(place)
    with suppress(Fault, ZeroDivisionError):
        return max(0, float((place.values[PROGRESS] - start) / (goal.run(walk) - start)))
    return 0


def _estimated(walk: Sampling, outset: Outset, budget: int) -> Forecast:
    games: list[Reached] = []
    tallies: dict[Tally, Fraction] = defaultdict(Fraction)
    work, loops = 0, False
    while len(games) < GAMES and (not games or work + walk.dice_thrown // 10 < budget):
        walk.begin_at(outset.place)
        taken = free_steps = 0
        while not walk.is_over:
            before, step, walk.effort = (walk.money, walk.time), walk.place.step, 0
            walk.take_step()
            loops |= 0 <= walk.place.step <= step
            taken += 1 + walk.effort // 25
            steps.take(walk.effort // 25)
            free_steps = free_steps + 1 if (walk.money, walk.time) == before else 0
            if taken > _LONGEST_GAME or free_steps > limits.STEPS_IN_A_MOVE:
                raise Endless
        work += taken
        games.append(Reached(walk.rolls, walk.time, walk.money, over=1, done=walk.place.step == SUCCESS))
        for (what, amount), times in Counter(walk.tally).items():
            tallies[what] += amount * times
    success, rolls, hours, money = (
        Fraction(sum(map(attrgetter(name), games)), len(games)) for name in ("done", *MEASURES)
    )
    varying = frozenset(one for one in MEASURES if len(set(map(attrgetter(one), games))) > 1)
    means = {what: total / len(games) for what, total in tallies.items()}
    spread = cache(partial(spread_of, games))
    return Forecast(success, rolls, hours, money, varying, spread, loops, means, games=len(games))
