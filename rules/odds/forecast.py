"""How a piece of work will go, for a character who keeps at it whatever it costs."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.odds import chain
from rules.odds.chain import MEASURES, SUCCESS, Budget, Chain, Measure, Reached, TooMany, sum_of

NEVER = Fraction(0)
_CLOSE_ENOUGH = 1e-12  # so that a share of just nine tenths isn't missed by rounding

Tally = tuple[str, str]  # what is counted, and which one


@dataclass(frozen=True)
class Forecast:
    success: Fraction
    rolls: Fraction  # this, the next two and the tallies are averages
    hours: Fraction
    money: Fraction
    varying: frozenset[Measure]  # those that differ from one game to the next
    by: Callable[[Measure], list[Reached]]  # it takes as long as all the rest, so it waits to be asked for
    loops: bool  # a roll can come round again
    tallies: Mapping[Tally, Fraction] = field(default_factory=dict)
    disaster: Fraction = NEVER  # the chance of losing all progress at least once
    lockout: Fraction = NEVER  # the chance that the work is closed
    games: int = 0  # that an estimate played; none where it is exact
    by_the_hour: bool = False  # its rule is written in hours, whatever the table counts in

    @property
    def games_of_spread(self) -> int:
        """The trial games behind what `by` has given so far, where only the averages are exact."""
        return len(self.by.games) if isinstance(self.by, Spreads) else 0

    def done_in(self, share: float, measure: Measure = "rolls") -> Reached | None:
        """The least by which the work has succeeded that often. None if it doesn't within the horizon."""
        return next((one for one in self.by(measure) if one.done >= share - _CLOSE_ENOUGH), None)

    def within(self, measure: Measure, amount: int) -> Reached:
        return next((one for one in reversed(self.by(measure)) if getattr(one, measure) <= amount), Reached())


class Spreads:
    """Counted where that fits. Once one measure doesn't, the rest go straight to the same trial games."""

    def __init__(self, states: Chain, order: list[int]) -> None:
        self._states, self._order = states, order
        self._found: dict[Measure, list[Reached]] = {}
        self.games: list[Reached] = []

    def __call__(self, measure: Measure) -> list[Reached]:
        if measure not in self._found and not self.games:
            try:
                self._found[measure] = chain.spread(self._states, self._order, measure)
            except TooMany:
                self.games = chain.tried(self._states)
        if measure not in self._found:
            self._found[measure] = chain.spread_of(self.games, measure)
        return self._found[measure]


def solve(
    states: Chain, *, loops: bool, tallies: Sequence[Mapping[Tally, Fraction]] = (), budget: float = math.inf
) -> Forecast:
    """`tallies` has, for each state, what passing through it once counts on average."""
    order = chain.in_order(states)
    visits = chain.visits(states, order, Budget(budget))

    def mean(of_each_state: list[Fraction]) -> Fraction:
        return sum_of([often * amount for often, amount in zip(visits, of_each_state, strict=True) if amount])

    rolls, hours, money = (
        mean([sum_of([edge.chance * more for edge in out if (more := getattr(edge, one))]) for out in states])
        for one in MEASURES
    )
    counted = {what: None for state in tallies for what in state}
    return Forecast(
        mean([sum_of([edge.chance for edge in out if edge.to == SUCCESS]) for out in states]),
        rolls,
        hours,
        money,
        frozenset(one for one in MEASURES if chain.varies(states, order, one)),
        Spreads(states, order),
        loops,
        {what: mean([state.get(what, NEVER) for state in tallies]) for what in counted},
    )
