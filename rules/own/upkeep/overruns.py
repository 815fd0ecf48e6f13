"""Telling the GM of a rule that ran past its budget in play, and keeping count of what was left out."""

import hashlib
from collections.abc import Iterator

from rules.own import campaign
from rules.own.activities.parts import Activity
from rules.own.stored import Sheet
from rules.scene import Scene
from rules.turn import Turn
from rules.words.text import count, strong


def note(turn: Turn, activity: Activity) -> None:
    """The GM is told once for each version of a rule, however many characters and weeks it touches."""
    key, sheet = _key(activity), turn.wizard.part(Sheet)
    everyone = turn.world.wizards.values()
    if key not in sheet.overruns and not any(key in one.part(Sheet).overruns for one in everyone):
        outcome = (
            "It is left out whenever it does, with nothing paid or gained."
            if activity.every
            else "Their standing order goes on next week."
        )
        turn.whisper(
            f"The rule {strong(activity.name)} takes too many steps for {turn.wizard}'s week. {outcome}",
            "Shorten it with /activity edit. I won't say this again: each character's /wizard sheet "
            "counts the times for you, and /gm grant settles them.",
        )
    turn.put_part(sheet.but(overruns=sheet.overruns | {key: sheet.overruns.get(key, 0) + 1}))


def truth(scene: Scene) -> Iterator[str]:
    overruns = scene.wizard.part(Sheet).overruns
    for listed in campaign.rules_of(scene.world.charter).listed if overruns else ():
        if times := overruns.get(_key(listed.activity)):
            outcome = "was left out" if listed.written.every else "cut a week's work short"
            yield f"{strong(listed.written.name)} took too many steps, and {outcome} {count(times, 'time')}."


def _key(activity: Activity) -> str:
    return hashlib.blake2s(activity.frozen.encode(), digest_size=6).hexdigest()
