"""Turning a move's typed names into ids when it is quoted, so that it still means the same things later."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.common import proposals
from rules.library.teaching import tutor_names
from rules.moves import Move
from rules.plans import Incomplete
from rules.play import engine
from rules.scene import Scene
from rules.values import Refusal
from rules.words.name_lists import split_names
from rules.words.names import Named, matches
from rules.world.world import World

_NAMING = ("spell", "project", "item", "source", "teacher", "to", "subject")


def pinned(scene: Scene, move: Move) -> Move:
    """Replaces each typed name with an id, but only where the move's terms stay the same with that id."""
    move = proposals.marked_if_new(scene, move)
    with suppress(Incomplete):
        move = move.but(**engine.draft(scene, move).meant)
    terms = None
    for option in (*_NAMING, "spells"):
        for ids in _candidates(scene, move, option):
            terms = terms or _terms(scene, move)
            if _terms(scene, move.but(**{option: ids})) == terms:
                move = move.but(**{option: ids})
                break
    return move


def with_time_read(world: World, move: Move) -> Move:
    """The option `time` is `hours` in the table's own words."""
    typed = move.typed.get("time")
    if typed is None:
        return move
    if move.hours is not None:
        raise Refusal("Time and hours say the same thing. Leave one of them out.")
    hours = world.hours(str(typed))
    if hours < 0 and move.verb != "gm.grant":
        raise Refusal("The time can't be negative here. Type it like 3 days.")
    return move.but(time=None, hours=hours)


def _candidates(scene: Scene, move: Move, option: str) -> Iterator[str]:
    typed = getattr(move, option)
    if not typed:
        return
    for among in _lists(scene, option):
        if option != "spells":
            yield from (one.id for one in matches(typed, among) if one.id != typed)
            continue
        try:
            found = [matches(name, among) for name in split_names(typed, among)]
        except Refusal:
            continue
        if all(len(alike) == 1 for alike in found):
            yield "; ".join(alike[0].id for alike in found)


def _lists(scene: Scene, option: str) -> Iterator[Sequence[Named[object]]]:
    """Where an option's name may be looked up."""
    if option in ("project", "spells"):
        yield scene.project_names()
    if option in ("spell", "spells", "subject"):
        yield scene.world.spells.listed if scene.by_gm else scene.spell_names
    if option in ("item", "source"):
        yield scene.item_names()
    if option in ("teacher", "source"):
        yield tutor_names(scene)
    if option == "to":
        yield scene.company


def _terms(scene: Scene, move: Move) -> tuple[object, ...]:
    try:
        plan = engine.draft(scene, move)
    except Refusal as refusal:
        return (str(refusal),)
    return (plan.title, plan.lines, plan.money, plan.hours, [consent.question for consent in plan.consents])
