"""Dice as a card shows them: their faces, the total, and what was needed."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from rules.odds.card import figure
from rules.own.activities.parts import Activity, Roll, Step
from rules.own.formulas.dice import Pool, Throw
from rules.own.formulas.terms import Kind
from rules.own.vocabulary import inputs
from rules.world.world import World

Throws = Sequence[tuple[Pool, Throw]]

_NEEDS = {
    ">=": "{} or more",
    ">": "over {}",
    "<=": "{} or less",
    "<": "under {}",
    "=": "{}",
    "!=": "anything but {}",
}
_MOST_SHOWN = 12


def dice(label: str, throws: Throws, kind: Kind, result: Any, world: World) -> str:
    """For dice in a price, a time, a value or an effect."""
    label = label or ("For luck" if kind == "truth" else "")
    line = f"🎲 {label}, {_faces(throws)}" if label else f"🎲 {_faces(throws)}"
    if label == "Cost":
        return f"{line}, for {world.coins(max(0, math.ceil(result * 100)))}"
    is_plain = kind == "truth" or (kind != "time" and len(throws) == 1 and result == throws[0][1].total)
    return line if is_plain else f"{line}, for {inputs.in_words(kind, result, world)}"


def progress(activity: Activity, world: World, done: Any) -> str:
    return world.coins(math.floor(done * 100)) if activity.goal_is_a_price else number(done)


def roll(step: Step, rolled: Roll, throws: Throws, facts: Mapping[str, Any]) -> str:
    total, parts = facts["roll"], [_faces(throws)] if throws else []
    if not isinstance(total, bool) and not (len(throws) == 1 and total == throws[0][1].total):
        shown = total if isinstance(total, str) else number(total)
        parts.append(f"total {shown}" if throws else shown)
    if rolled.sign:
        parts.append(needs(rolled.sign, facts["target"]))
    outcome = (
        "" if not rolled.passes_or_fails or step.bands else ": passed" if facts["passed"] else ": failed"
    )
    return f"🎲 {', '.join(filter(None, [step.name, *parts])) or 'The check'}{outcome}"


def needs(sign: str, target: Any) -> str:
    return f"needs {_NEEDS[sign].format(number(target))}"


def number(value: Any) -> str:
    return f"−{figure(-value)}" if value < 0 else figure(value)


def _faces(throws: Throws) -> str:
    shown = "; ".join(_one(pool, throw) for pool, throw in throws[:_MOST_SHOWN])
    return shown + ("; …" if len(throws) > _MOST_SHOWN else "")


def _one(pool: Pool, throw: Throw) -> str:
    faces = list(map(str, throw.kept))
    if pool.counts:
        shown = f"{', '.join(faces) or 'no dice'}, counts {throw.total}"
    else:
        shown = f"{' + '.join(faces)} = {throw.total}" if len(faces) > 1 else str(throw.total)
    dropped = f" (dropped {', '.join(map(str, throw.dropped))})" if throw.dropped else ""
    if throw.other_totals:
        totals = ", ".join(map(str, (throw.total, *throw.other_totals)))
        dropped += f" (the {'worst' if pool.takes_worst else 'best'} of {totals})"
    return f"{pool}: {shown}{dropped}"
