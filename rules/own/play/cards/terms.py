"""What a quote says of the work ahead: its price, the next roll's chances, and what a bad roll can cost."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

from rules.library.aids import Aid
from rules.own.activities.parts import Activity, Roll, Step
from rules.own.counting import prospects
from rules.own.counting.next_roll import NextRoll, next_roll
from rules.own.counting.supposing import Outset
from rules.own.effects.effect import all_within
from rules.own.effects.steering import jumps_in
from rules.own.formulas.grammar import formula_in_words
from rules.own.mistakes import Fault
from rules.own.play.playing import Playing
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import reads_of
from rules.own.walking import reports
from rules.own.walking.walk import Walk
from rules.scene import Scene
from rules.words.text import listing, percent


def price(scene: Scene, activity: Activity, money: int, hours: int) -> str:
    time = scene.world.span_in_full(hours, by_the_hour=activity.course.by_the_hour) if hours else ""
    return listing(filter(None, [scene.coins(money) if money else "", time]))


def step_at_its_roll(walk: Playing) -> Step | None:
    """The step whose roll a dry walk stopped at."""
    is_at_a_roll = not walk.is_over and walk.place.phase == "roll" and walk.step.roll
    return walk.step if is_at_a_roll else None


def hides_figures(walk: Playing) -> bool:
    """Once anything secret has happened, a roll's figures could hang on it."""
    return bool(walk.before_secret or walk.turn.scene.common.blind_rolls)


def _outset(walk: Playing) -> Outset:
    return Outset(walk.activity, walk.facts, walk.place, {})


def chances(walk: Playing) -> NextRoll:
    if step_at_its_roll(walk) is None or hides_figures(walk):
        return NextRoll()
    return next_roll(_outset(walk))


def facts(walk: Playing, ahead: NextRoll) -> tuple[object, ...]:
    """What a quote says of a rehearsed move, for its seal."""
    step = None if walk.before_secret else walk.place.step
    chances = ahead.passes, ahead.finishes, list(ahead.bands.values())
    own = walk.money, walk.hours_spent, _hours_left(walk), walk.helped, step, chances, _aids(walk)
    return *own, *walk.figures, *walk.results.shared, lambda: [way.facts for way in ahead.ways_on()]


def _aids(walk: Walk) -> list[Aid]:
    """For all the rule's rolls, since which one is next may be a secret."""
    return [walk.aid_in(step) for step in walk.activity.course.steps if step.roll]


def aid_lines(walk: Walk) -> list[str]:
    return list(dict.fromkeys(line for aid in _aids(walk) for line in aid.lines))


def _hours_left(walk: Playing) -> int | None:
    """Of the step that the walk has stopped in, unless only the GM knows how long it takes."""
    place = walk.place
    if walk.is_over or walk.before_secret or place.phase != "time" or walk.time_is_secret:
        return None
    return place.hours_due - place.hours_put


def roll_in_words(walk: Playing) -> str:
    """Where that is quick to say. Every plan asks, so a roll that can't be worked out is refused."""
    step = step_at_its_roll(walk)
    if step is None or step.roll is None:
        return ""
    figures = _in_figures(walk, step.roll)
    if step.roll.shown_as and not walk.activity.secret_names.intersection(reads_of(step.roll.shown_as)):
        return inputs.said(step.roll.shown_as, walk.turn.world, walk.value_without_dice)
    return figures


def roll_line(walk: Playing, roll: Roll, words: str) -> str:
    written = walk.activity.written.steps[walk.place.step].roll
    words = words or _by_its_dice(walk, roll) or formula_in_words(written)
    return (
        f"The GM rolls in secret: {words}"
        if roll.term in walk.activity.secret_terms
        else f"The roll: {words}"
    )


def closing_lines(walk: Playing, ahead: NextRoll) -> Iterator[str]:
    step = step_at_its_roll(walk)
    if step is None or step.roll is None:
        return
    if ahead.passes is not None and _another_roll_follows(walk, step):
        yield "Another roll follows, so the chance is of this one alone."
    if ahead.finishes and (ahead.finishes < 1 or step.roll.passes_or_fails or step.bands):
        yield f"Chance that this roll finishes the work: {percent(ahead.finishes)}"


def _another_roll_follows(walk: Playing, step: Step) -> bool:
    following = walk.activity.course.steps[step.number + 1 : step.number + 2]
    leaves = jumps_in(all_within((*step.on_pass, *step.then)))
    return not leaves and any(one.roll and not one.when for one in following)


def _in_figures(walk: Playing, roll: Roll) -> str:
    """As in "d20 + 5, needs 13 or more". Empty where the figures could tell something of a secret."""
    is_secret = any(term and term.reads & walk.activity.secret_names for term in (roll.bonus, roll.target))
    if not roll.dice or is_secret or hides_figures(walk):
        return ""
    bonus = walk.value_without_dice(roll.bonus) if roll.bonus else 0
    bonus += walk.added_to(walk.step)
    total = f"{roll.dice} {'+' if bonus > 0 else '−'} {reports.number(abs(bonus))}" if bonus else roll.dice
    if not roll.target:
        return total
    target = walk.value_without_dice(roll.target)
    # With degrees, reaching the target isn't all that counts, so "needs" would belie the chance.
    is_a_dc = roll.degrees and roll.sign == ">="
    return (
        f"{total} against DC {reports.number(target)}"
        if is_a_dc
        else f"{total}, {reports.needs(roll.sign, target)}"
    )


def _by_its_dice(walk: Playing, roll: Roll) -> str:
    """For any other formula: the dice that it comes to for this character, and what they add up to."""
    if roll.term.reads & walk.activity.secret_names or hides_figures(walk):
        return ""
    ways = prospects.results_of(_outset(walk), roll.term)
    pools = {tuple(pool for pool, _ in throws) for _, throws in ways}
    if len(pools) != 1 or any(isinstance(total, str | bool) for (total, _, _), _ in ways):
        return ""
    (thrown,) = pools
    own, totals = [str(pool) for pool in thrown if not pool.opposes], [total for (total, _, _), _ in ways]
    added = {total - sum(t.total for pool, t in throws if not pool.opposes) for (total, _, _), throws in ways}
    words = " + ".join(own)
    if not own or len(added) > 1:
        words = ", for ".join(filter(None, [listing(own), _from_to(totals, reports.number)]))
    elif bonus := added.pop():
        words += f" {'+' if bonus > 0 else '−'} {reports.number(abs(bonus))}"
    targets = {target for (_, target, _), _ in ways}
    if not roll.sign:
        return words
    if len(targets) == 1:
        return f"{words}, {reports.needs(roll.sign, targets.pop())}"
    against = listing(pool for pool in thrown if pool.opposes)
    return f"{words}, against {against} for {_from_to(targets, reports.number)}"


def rolled_price(walk: Playing) -> Iterator[str]:
    """For a walk that has stopped at the dice of a price: the least and the most that it can come to."""
    scene, step, written = walk.turn.scene, walk.step, walk.activity.written.steps[walk.place.step]
    for name, term, typed, shown in (
        ("Cost", step.cost, written.cost, lambda coin: scene.coins(walk.hundredths(coin))),
        ("Time", step.time, written.time, lambda time: scene.world.span(walk.hours(time))),
    ):
        if term:
            is_open = not walk.before_secret and term.reads.isdisjoint(
                {"cost", "time", *walk.activity.secret_names}
            )
            amounts = [amount for amount, _ in prospects.results_of(_outset(walk), term)] if is_open else []
            words = formula_in_words(typed)
            with suppress(Fault):
                words = _from_to(amounts, shown) if amounts else words
            yield f"{name}: {words}"


def _from_to(amounts: Collection[Any], shown: Callable[[Any], str]) -> str:
    return " to ".join(dict.fromkeys([shown(min(amounts)), shown(max(amounts))]))
