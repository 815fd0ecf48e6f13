"""Scribing a scroll of a spell that the wizard can cast."""

from rules.common.routines import Again, every_week
from rules.library.new_items import check_shelf_room, new_scroll, offers_of_scrolls
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Plan, Repeats
from rules.scene import Scene
from rules.system import Progress
from rules.systems.vancian import tracker
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.systems.vancian.tracker import Roll
from rules.turn import Turn
from rules.values import Refusal
from rules.world.spells import Spell
from rules.world.wizards import Project


def roll_for(scene: Scene, spell: Spell) -> Roll:
    scene.check_castable(spell)
    fee = scene.price(NAME, scene.rulings(VancianRulings).scroll_fee)
    return tracker.roll_at(scene, "scrolls", tracker.usual_bonus(scene, spell), fee)


@takes("spell", Again)
def scribe(scene: Scene, move: Move) -> Plan:
    wizard, spell = scene.wizard, scene.spell(move.spell)
    check_knows(scene, spell)
    if wizard.project_on(spell, "scrolls"):
        raise Refusal(f"{wizard} is already scribing {spell}. Finish that one with /scroll work.")
    roll, project = roll_for(scene, spell), tracker.new_tracker(scene, "scrolls", spell)

    def resolve(turn: Turn) -> None:
        turn.save(project)
        turn.announce(f"{wizard} begins a scroll of {spell}.")
        turn.as_routine(-1)
        turn.offer("Roll for it", tracker.work_on(project))

    lines = tracker.outlook(scene, project, roll)
    first = tracker.plan("", resolve, project, roll)
    repeats = Repeats(f"Scribing {spell}", project.id, project.steps_needed, first.money, first.hours)
    plan = Plan(f"Scribe a scroll of {spell}", resolve, lines, facts=(roll,), repeats=repeats)
    return tracker.as_a_start(plan, scene, project, roll)


@takes("project")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "scrolls")
    spell = scene.spell_of(project)
    check_knows(scene, spell)
    check_shelf_room(scene)
    roll = roll_for(scene, spell)

    def resolve(turn: Turn) -> None:
        done = f"{wizard} finishes a scroll of {spell}."
        if tracker.attempt(turn, project, roll, work=f"with a scroll of {spell}", done=done) == "done":
            turn.put(new_scroll(scene, spell))
            turn.tell("It is in /scroll list, ready to use or to give away.")
            turn.as_routine(-1)
            turn.offer("Scribe another", Move(verb="scroll.scribe", spell=spell.id))
            turn.offers += [] if wizard.order else [every_week(project)]

    return tracker.plan(f"Scribe {spell}", resolve, project, roll)


def check_knows(scene: Scene, spell: Spell) -> None:
    wizard = scene.wizard
    if not wizard.knows(spell):
        raise Refusal(f"{wizard} doesn't know {spell}, so can't write it out. Begin with /learn start.")
    if not wizard.can_pass_on(spell):
        raise Refusal(f"{wizard}'s {spell} is untested, so can't be written out. Prove it with /learn cast.")


def enter(scene: Scene, move: Move) -> Plan:
    spell = scene.any_spell(move.spell)
    if not scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} doesn't know {spell}. Give it to them first with /gm grant.")
    project = scene.wizard.project_on(spell, "scrolls") or tracker.new_tracker(scene, "scrolls", spell)
    return tracker.entered(scene, move, project)


def progress(scene: Scene, project: Project) -> Progress:
    spell = scene.spell_of(project)
    return tracker.progress(f"Scribing a scroll of {spell}", f"Scribe {spell}", project)


def offers(scene: Scene) -> list[Offer]:
    return offers_of_scrolls([spell for spell in scene.known_spells if spell.level <= scene.castable])
