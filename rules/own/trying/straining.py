"""Refusing rules whose budget a player could turn to their own use.

An upkeep that runs past its share is left out, a move that does is refused, and a long one rests where
all can see. So these must fit whatever is on the sheet, and on long runs of luck.
"""

from functools import cached_property
from itertools import count
from typing import Any

from rules import limits as general
from rules.own import budget, campaign, limits, odds
from rules.own.campaign import Listed
from rules.own.mistakes import Fault
from rules.own.play.answers import Given
from rules.own.play.playing import Manner, Playing
from rules.own.trying import trials
from rules.own.vocabulary.names import field_in
from rules.own.walking.walk import Stop
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.text import strong

_HUGE = 1_000_000
_GROWING = {"xp", "money", "party_purse", "downtime", "tries", "failures", "count", "worked"}
_GROWING |= {"spells_known", "spellbooks", "free_pages"}
_MOST = {"level": general.WIZARD_LEVEL, "intelligence": general.INTELLIGENCE}
_RUN_OF_LUCK = 10  # dice
_MOVES = 10
_LIMIT_IT = "Give the field that it goes by a max, count its rounds up to a fixed number, or use a formula."


def check(after: Scene, before: Scene) -> None:
    """What was already so is let be, so that such rules can be mended one at a time."""
    rules, was = (campaign.rules_of(scene.world.charter) for scene in (after, before))
    kept = {one.activity.frozen: one for one in was.listed if one.enabled}
    for one in rules.listed:
        if not one.enabled or one.rules is not rules.main:
            continue
        old, name = kept.get(one.activity.frozen), one.written.name
        if old and rules.shares.get(name) == was.shares.get(name):
            continue
        if (why := _flaw(after, one)) and not (old and _flaw(before, old)):
            raise Refusal(f"{strong(name)} {why}")


def _flaw(scene: Scene, listed: Listed) -> str:
    activity = listed.activity
    if listed.written.every:
        share = campaign.rules_of(scene.world.charter).shares.get(listed.written.name, 0)
        if budget.loops(activity) and not _always_fits(scene, listed, "unattended", share):
            return (
                f"can go round so often that it runs past its {budget.in_steps(share)} steps, and a "
                f"character would then be let off it. {_LIMIT_IT}"
            )
    elif budget.longest_step(activity) > budget.MOVE:
        return f"has a step that takes more than a move's {limits.BUDGET_OF_A_MOVE:,} steps. Split that step."
    elif (
        activity.secret_terms
        and (
            budget.loops(activity, for_free=True)
            or budget.once_through(activity) > budget.MOVE - budget.LAST_STEP
        )
        and not _always_fits(scene, listed, "ahead", budget.MOVE)
    ):
        return (
            "can go round so often that the work would have to rest, which would tell the player of its "
            f"secret. {_LIMIT_IT}"
        )
    return ""


def _always_fits(scene: Scene, listed: Listed, manner: Manner, most: int) -> bool:
    sample = trials.with_sample(scene)
    rich = sample.wizard.but(money=_HUGE * 100, hours=general.HOURS // 2)
    sample = sample.but(world=sample.world.put(rich), wizard=rich)
    for way in (1, 0, -1):
        for dice in map(_run_of_luck, (True, False)):
            work = odds.supposed(sample, listed, None if listed.written.every else odds.any_spell(1))
            walk = _Strained(Turn(sample, dice), work, manner, Given(assumes=True), most_effort=most)
            walk.way = way
            try:
                walk.go()
            except budget.Overrun:
                return False
            except (Fault, Refusal):
                continue
            if not (walk.is_over or walk.stop):
                return False
            if not walk.turn.dice:
                break
    return True


def _run_of_luck(is_high: bool) -> Dice:
    thrown, scattered = count(), trials.scattered_dice()

    def die(sides: int) -> int:
        face = scattered(sides)
        return face if next(thrown) >= _RUN_OF_LUCK else sides if is_high else 1

    return die


class _Strained(Playing):
    """Plays with each number on the sheet as high as it can be, or as low."""

    way = 0
    _moves = 0

    @cached_property
    def _shifts(self) -> dict[str, Any]:
        return {}

    def read(self, name: str) -> Any:
        value: Any = super().read(name)
        if not self.way or name in self.place.values or isinstance(value, str | bool):
            return value
        # A fixed shift, so that a loop which counts the number down still ends.
        if name not in self._shifts:
            self._shifts[name] = 0  # its own bounds may read it
            self._shifts[name] = self._utmost(name, value) - value
        return value + self._shifts[name]

    def _utmost(self, name: str, value: Any) -> Any:
        if name in _MOST:
            return _MOST[name] if self.way > 0 else 1
        if field := self.facts.fields.get(field_in(name)):
            bound = field.most if self.way > 0 else field.least
            return bound.run(self) if bound else self.way * _HUGE
        grows = name.partition(":")[0] in _GROWING
        return max(0, self.way * _HUGE) if grows else value

    def pay(self, money: int) -> None:
        if self.manner == "ahead" and (money or self.step.time):  # where a real move begins afresh
            self.effort, self._certain_effort, self._moves = 0, 0, self._moves + 1
            if self._moves > _MOVES:
                raise Stop
        super().pay(money)
