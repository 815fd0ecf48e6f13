"""Joining another character's work."""

from rules.moves import Move
from rules.odds.chain import FAILURE
from rules.options import takes
from rules.own.effects.changes import Change
from rules.own.effects.steering import jumps_in
from rules.own.play import joining, making, starting
from rules.own.play.faults import refusing
from rules.own.vocabulary.names import PROGRESS
from rules.own.walking.work import Work
from rules.plans import Consent, Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named, find, matches
from rules.words.text import count, plain


def open_to_helpers(scene: Scene) -> list[Named[Work]]:
    world, found = scene.world, []
    for owner in (one.thing for one in scene.company if one.id != scene.wizard.id):
        for work in Work.all_of(world, owner):
            if joining.is_open(scene, work):
                name = f"{plain(world.for_table(work.deed.title))} of {owner.name}"
                found.append(Named(work, work.project.id, name))
    return found


@takes("project")
def join(scene: Scene, move: Move) -> Plan:
    work, wizard = _work_meant(scene, move.project or ""), scene.wizard
    owner = scene.world.wizards[work.owner_id]
    helpers = work.helpers(scene.world)
    if any(helper.id == wizard.id for helper, _ in helpers):
        raise Refusal(f"{wizard} has already joined that. /downtime status shows it.")
    with refusing(scene, work.activity.name):
        if len(helpers) >= (most := joining.most(scene.of(owner), work)):
            raise Refusal(
                f"That work takes {count(most, 'helper')} at most, and has as many. Join other work."
            )
        starting.check_needs(scene, work, work.activity.helpers_needs)
    how, helping = joining.terms(work, owner, wizard), joining.part_in(scene, work, owner)

    def resolve(turn: Turn) -> None:
        turn.save(helping)
        joined = work.with_run(helpers=(*(helper.id for helper, _ in helpers), wizard.id))
        turn.put(owner.with_project(joined.project))
        turn.announce(f"{wizard} joins {work.deed.of(owner)}.")
        turn.tell(how)
        turn.tell(f"{wizard} joins {work.deed.of(owner)}.", how, to=owner)
        turn.offer("Work on it", making.work_on(helping))

    # A helper's own roll could ruin the work, so then its owner has a say.
    effects = work.activity.effects
    sets_back = any(isinstance(one, Change) and (one.name, one.how) == (PROGRESS, "take") for one in effects)
    can_ruin = sets_back or FAILURE in jumps_in(effects)
    asks = work.helped == "take turns" and can_ruin and scene.must_ask(owner)
    consent = Consent(
        "owner", (f"{wizard} asks to join {work.deed.of(owner)}", how), teacher_id=owner.id, approve="Agree"
    )
    return Plan(
        f"Join {work.deed.of(owner)}",
        resolve,
        (how,),
        consents=(consent,) if asks else (),
        meant={"project": work.project.id},
    )


def _work_meant(scene: Scene, typed: str) -> Work:
    """By its whole name, or else by its activity or its owner alone."""
    names = open_to_helpers(scene)
    if not names:
        raise Refusal(
            "Nobody has work under way that takes helpers. /activity list shows which activities do."
        )
    if not matches(typed, names):
        short = [Named(one.thing, one.id, name) for one in names for name in _short_names(scene, one.thing)]
        names = short if matches(typed, short) else names
    return find(typed, names, "project", "Pick one from the list as you type.")


def _short_names(scene: Scene, work: Work) -> set[str]:
    names = {work.activity.name, scene.world.wizards[work.owner_id].name}
    return names | {work.spell.name} if work.spell else names
