"""Refusing rules that can't fit their budgets, as they are saved."""

from rules.own import budget, campaign, limits, odds
from rules.own.budget import Overrun
from rules.own.campaign import Listed
from rules.own.mistakes import Fault
from rules.own.play.answers import Given
from rules.own.play.playing import Manner, Playing
from rules.own.trying import trials
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.text import listing, strong

_NAMED = 3
_SHORTEN = "Put a formula in place of a loop, as in gain 400 * 2 gp, or give it fewer rounds and effects."


def check(after: Scene, before: Scene | None = None) -> None:
    """Rules that an earlier release took may not fit. Those can be mended or removed one at a time."""
    rules, was = campaign.rules_of(after.world.charter), before and campaign.rules_of(before.world.charter)
    kept = {one.activity.frozen for one in was.listed if one.enabled} if was else set()
    for one in rules.listed:
        is_new = one.enabled and one.rules is rules.main and one.activity.frozen not in kept
        if is_new and not one.written.every and _is_too_long(after, one):
            raise Refusal(
                f"{strong(one.written.name)} takes more than the {limits.BUDGET_OF_A_MOVE:,} steps that one "
                f"move has. If it goes round and round, give its loop a way out. {_SHORTEN} "
                "Or give each round a cost or a time."
            )
    if was and [one.activity for one in was.weekly] == [one.activity for one in rules.weekly]:
        return
    new = _without_room(after)
    if new and before and (known := {one.activity for one in _without_room(before)}):
        new = [] if _least(after) < _least(before) else [one for one in new if one.activity not in known]
    if not new:
        return
    dearest = sorted(new, key=lambda one: -budget.least_in_a_week(one.activity))
    names = [_with_its_steps(after, one) for one in dearest[:_NAMED]]
    more = [f"{len(new) - len(names)} more"] if new[len(names) :] else []
    raise Refusal(
        f"That is too much to work out every week. The activities that run by themselves share "
        f"{limits.BUDGET_OF_UPKEEP:,} steps a week for each character, and one run has "
        f"{limits.BUDGET_OF_A_MOVE:,} at most. These have too little room: {listing([*names, *more])}. "
        f"{_SHORTEN} Or run fewer activities, or run them less often."
    )


def _least(scene: Scene) -> int:
    weekly = campaign.rules_of(scene.world.charter).weekly
    return sum(budget.least_in_a_week(one.activity) for one in weekly)


def _with_its_steps(scene: Scene, listed: Listed) -> str:
    activity, takes = listed.activity, _fewest(scene, listed, budget.MOVE)
    each = budget.BEGINNING + max(takes or budget.MOVE, budget.once_through(activity))
    steps = budget.in_steps(each * budget.runs_in_a_week(activity))
    return f"{strong(activity.name)} ({'over ' if takes is None else ''}{steps} steps a week)"


def _without_room(scene: Scene) -> list[Listed]:
    rules = campaign.rules_of(scene.world.charter)
    shares = ((one, rules.shares.get(one.written.name)) for one in rules.weekly)
    return [one for one, share in shares if share is None or _fewest(scene, one, share) is None]


def _is_too_long(scene: Scene, listed: Listed) -> bool:
    may_be = budget.loops(listed.activity) or budget.once_through(listed.activity) > budget.MOVE
    return may_be and _fewest(scene, listed, budget.MOVE) is None


def _fewest(scene: Scene, listed: Listed, most: int) -> int | None:
    """What it takes in the first trial that fits. None if it fits no sample character, on any dice."""
    is_weekly = bool(listed.written.every)
    trials_of: list[tuple[int, Dice]] = [
        (trials.SAMPLE.level, trials.scattered_dice()),
        (1, lambda sides: 1),
        (20, lambda sides: sides),
    ]
    for level, dice in trials_of:
        sample = trials.with_sample(scene, level)
        work = odds.supposed(sample, listed, None if is_weekly else odds.any_spell(1))
        manner: Manner = "unattended" if is_weekly else "ahead"
        given = Given(assumes=True)
        walk = Playing(Turn(sample, dice), work, manner, given, dry=not is_weekly, most_effort=most)
        try:
            walk.go()
        except Overrun:
            continue
        except (Fault, Refusal):
            pass  # the preview's samples speak of those
        return walk.effort
    return None
