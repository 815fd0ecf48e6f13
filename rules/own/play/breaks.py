"""Work that bears no interruption: a long break ruins it, or it leaves time for nothing else.

Downtime in hand is no break, since it can still be put into the work. Time that goes elsewhere is one.
"""

from collections.abc import Iterator

from rules.moves import Move
from rules.own.play import making
from rules.own.play.cards import standing
from rules.own.play.faults import refusing
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.world.wizards import COMMAND, Wizard


def at_stake(scene: Scene, move: Move, hours: int) -> Iterator[str]:
    for work in _half_way(scene):
        if work.project.id == move.project:
            continue
        if work.activity.written.exclusive:
            command = COMMAND[work.project.activity]
            raise Refusal(
                f"{scene.wizard} can do nothing else until they finish {work.own_deed.doing}. "
                f"Carry on with /{command} work, or use /{command} abandon."
            )
        if (longest := _longest(scene, work)) is not None and work.run.idle + hours > longest:
            span = scene.world.span(longest)
            yield f"This ruins {work.deed.of(scene.wizard)}, which bears a break of {span} at most."


def time_gone(turn: Turn, before: Wizard, hours: int) -> None:
    """`before` is the character as they were, which shows whether the time went into the work itself."""
    for work in _half_way(turn.scene):
        if (longest := _longest(turn.scene, work)) is None:
            continue
        idle = work.run.idle + hours if before.project(work.project.id) == work.project else 0
        if idle > longest:
            making.end(turn, work)
            turn.tell(f"{work.deed.of(turn.wizard)} is ruined by a break of {turn.world.span(idle)}.")
        elif idle != work.run.idle:
            turn.save(work.with_run(idle=idle).project)


def warning(scene: Scene, work: Work) -> Iterator[str]:
    """For the quote of a start."""
    if work.activity.written.exclusive:
        yield "Once time is put in, nothing else can be done until it is finished."
    if (longest := _longest(scene, work)) is not None:
        span = scene.world.span(longest)
        yield f"Once time is put in, over {span} spent on anything else ruins it."


def _half_way(scene: Scene) -> list[Work]:
    return [work for work in Work.all_of(scene.world, scene.wizard) if work.is_half_way]


def _longest(scene: Scene, work: Work) -> int | None:
    if work.activity.longest_break is None:
        return None
    with refusing(scene, work.activity.name):
        walk = standing.looking_at(scene, work)
        return walk.hours(walk.value(work.activity.longest_break))
