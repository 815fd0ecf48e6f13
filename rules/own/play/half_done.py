"""`/gm project` under a data rule: work from before the bot, entered or corrected at no cost."""

from rules.common import half_done
from rules.library import sources
from rules.moves import Move
from rules.own.play import making, subjects
from rules.own.play.answers import Given
from rules.own.play.cards import standing
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.play.subjects import Subject, Way
from rules.own.vocabulary.names import PROGRESS
from rules.own.walking.walk import FEE
from rules.own.walking.work import Work
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.world.spells import Spell


def enter(scene: Scene, move: Move) -> Plan:
    options = ("steps", "hours", "money", "source", "teacher", "item")
    half_done.takes_only(move, *options, because="This work has time, money and steps.")
    spell = scene.any_spell(move.spell)
    begun = scene.wizard.project_on(spell, move.activity or "research")
    work = Work.of(scene.world, scene.wizard, begun) if begun else _new_work(scene, move, spell)
    if move.steps and not work.activity.course.goal:
        raise Refusal(f"{work.activity.name} isn't counted in steps. Enter its time instead.")

    def resolve(turn: Turn) -> None:
        with refusing(scene, work.activity.name):
            walk = Playing(turn, work, "start", Given(assumes=True), money=0, hours=0)
            walk.go()
            if walk.is_over:
                raise Refusal(f"{work.activity.name} is never half done. Use /gm grant for the result.")
            if walk.refusal:
                raise Refusal(walk.refusal)
            if move.hours:
                _pass_untimed_steps(walk)
            _put_in(scene, move, walk)
        entered = making.as_it_stands(walk, walk.place)
        turn.save(entered.project)
        turn.tell_first(0, "player", f"The GM enters {scene.wizard}'s {work.title}.")
        turn.tell(*standing.lines(turn.scene, entered))

    return Plan(f"The GM enters {scene.wizard}'s {work.title}", resolve, at_once=True)


def _new_work(scene: Scene, move: Move, spell: Spell) -> Work:
    kind = move.activity or "research"
    listed = [one for one in subjects.activities_for(scene, kind, move) if one.activity.about_a_spell]
    if not listed:
        raise Refusal("Under these rules a book is made whole. Give it to them with /item add.")
    if kind in ("scrolls", "grimoires") and not scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} doesn't know {spell}. Give it to them first with /gm grant.")
    source = sources.named_by_gm(scene, move, spell)
    at_hand = [source] if source else [None, *sources.sources_of(scene, spell)]
    ways = [Way(one, it) for one in listed for it in at_hand if subjects.kind_of(it) in one.activity.sources]
    if not ways:
        raise sources.no_source(scene, spell)
    book = scene.item(move.item, "grimoire") if kind == "grimoires" else None
    return subjects.new_work(scene, ways[0], Subject(spell, book=book))


def _pass_untimed_steps(walk: Playing) -> None:
    """Hours mean that a price which comes before them was paid, and that its effects were had."""
    place, steps = walk.place, walk.activity.course.steps
    while place.phase == "pay" and not place.hours_due and steps[place.step].roll is None:
        if not any(step.time for step in steps[place.step + 1 :]):
            return
        place.step, place.asked = place.step + 1, 0
        walk.enter("when")
        walk.go()
        if walk.is_over:
            raise Refusal(f"{walk.activity.name} takes no time here. Use /gm grant for the result.")


def _put_in(scene: Scene, move: Move, walk: Playing) -> None:
    """A step's price is paid whole before its time begins, so any hours mean that it was."""
    place, goal = walk.place, walk.activity.course.goal
    money = scene.amount(move.money) if move.money else 0
    if goal and move.steps is not None:
        if move.steps >= walk.value_without_dice(goal):
            raise Refusal("That many steps would finish it. Enter fewer, or use /gm grant for the result.")
        place.values[PROGRESS] = move.steps
    if money and not move.hours and money < walk.price:
        raise Refusal(
            f"This step's {scene.coins(walk.price)} is paid whole or not at all. Enter that, or "
            "leave money out."
        )
    if (move.hours or 0) > place.hours_due:
        raise Refusal(f"This step takes {scene.time(place.hours_due)}, so enter no more than that.")
    if (money or move.hours) and place.phase == "pay":
        place.phase = "time"
        place.values.pop(FEE, None)
    if move.hours is not None:
        place.hours_put = move.hours
