"""What a changed setting does to the activities that read it, for a sample character."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.own import campaign
from rules.own.trying import trials
from rules.systems import scene_of
from rules.values import Refusal
from rules.world.world import World

_MOST_ACTIVITIES = 3


def changes(before: World, after: World, name: str) -> Iterator[str]:
    """One line for each activity whose figures differ."""
    was, now = _samples(before, name), _samples(after, name)
    for activity, lines in now.items():
        differing = [pair for pair in zip(lines, was.get(activity, ()), strict=False) if pair[0] != pair[1]]
        # The second sample shows whether a rate is counted once.
        for new, old in differing[1:2] or differing[:1]:
            yield f"{activity} · {new} (was {old.partition(': ')[2]})"


def _samples(world: World, name: str) -> dict[str, list[str]]:
    listed = campaign.rules_of(world.charter).listed
    reading = (one for one in listed if one.enabled and any(name == used for _, used in one.activity.uses))
    found = {}
    for one in islice(reading, _MOST_ACTIVITIES):
        with suppress(Refusal):
            scene = scene_of(world, trials.SAMPLE, by_gm=True)
            found[one.written.name] = list(
                trials.samples(scene, one, trials.SAMPLE_BUDGET // _MOST_ACTIVITIES)
            )
    return found
