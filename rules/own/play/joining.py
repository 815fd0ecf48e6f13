"""Who can help with a piece of work, and taking helpers on as it begins."""

import math
from dataclasses import replace

from rules.common import proposals
from rules.moves import Move
from rules.options import Options
from rules.own import limits
from rules.own.campaign import OWN
from rules.own.play import agreeing
from rules.own.play.cards import standing
from rules.own.walking.position import Help
from rules.own.walking.work import Work
from rules.plans import Form, Ticks
from rules.scene import Scene
from rules.values import Refusal
from rules.words.names import Named
from rules.words.text import count
from rules.words.typed import semicolons
from rules.world.wizards import Project, Wizard

_HOW = {
    "together": "Whenever {owner} works on it, {helper} spends as long beside them, and it is done sooner.",
    "alongside": "Whenever {owner} works on it, {helper} spends as long beside them. It is done no sooner.",
    "take turns": (
        "{helper} can then work on it with their own time, money and rolls. {owner} gets the result."
    ),
    "free": "It costs {helper} nothing.",
}


class Helping(Options):
    helpers: str = ""  # with semicolons between them


def terms(work: Work, owner: Wizard, helper: Wizard) -> str:
    return _HOW[work.helped].format(owner=owner, helper=helper)


def part_in(scene: Scene, work: Work, owner: Wizard) -> Project:
    """The project by which the scene's character helps."""
    help_ = Help(owner_id=owner.id, project_id=work.project.id, takes_turns=work.helped == "take turns")
    title = f"{work.activity.name} of {owner.name}"
    project = Project(
        id=scene.new_id(f"help by {scene.wizard.id}"), system=OWN, activity="other", title=title
    )
    return project.with_part(help_)


def most(scene: Scene, work: Work) -> int:
    """By the sheet of the owner, whose scene it is."""
    term = work.activity.most_helpers
    return (
        min(max(0, math.floor(standing.looking_at(scene, work).value(term))), limits.HELPERS) if term else 0
    )


def is_open(scene: Scene, work: Work, start: Move | None = None) -> bool:
    """Work on a spell that the table hasn't heard of is its owner's affair."""
    is_known = work.spell is None or scene.world.is_public(work.spell)
    return bool(work.helped) and (is_known or (start is not None and proposals.is_unveiled_by(scene, start)))


def taken_on(scene: Scene, move: Move, work: Work) -> list[Wizard]:
    """The helpers whom a start names, each with their part in it. Each has agreed."""
    named = {one.id: one for one in map(scene.other, semicolons(Helping.of(move).helpers))}
    if named and not is_open(scene, work, move):
        raise Refusal(f"{work.title} takes no helpers. Leave them out.")
    if named and len(named) > (room := most(scene, work)):
        raise Refusal(f"That work takes {count(room, 'helper')} at most. Pick fewer.")
    for helper in named.values():
        title = f"{scene.wizard} asks {helper} to help with {work.deed.doing}"
        agreeing.ask(scene, move.granted, helper, "helps", title, terms(work, scene.wizard, helper))
    return [one.with_project(part_in(scene.of(one), work, scene.wizard)) for one in named.values()]


def with_menu(scene: Scene, move: Move, work: Work, form: Form | None) -> Form | None:
    """It lists everyone, since who is fit to help is on their own sheets."""
    company = (
        [one for one in scene.company if one.id != scene.wizard.id] if is_open(scene, work, move) else []
    )
    if not company or not (room := most(scene, work)):
        return form
    company.sort(key=lambda one: (one.id not in work.run.helpers, one.thing.party != scene.wizard.party))
    menu = Ticks(
        "Who helps from the start?",
        tuple(Named(one.thing, one.id, one.name) for one in company[: limits.CHOICES]),
        frozenset(work.run.helpers),
        lambda ticked: move.but(helpers=";".join(ticked)),
        most=room,
    )
    if form is None:
        return Form(work.activity.name, (), lambda _: move, after_consent=True, menus=(menu,))
    return replace(form, menus=(*form.menus, menu), also_typed=form.is_typed)
