"""Remembering how work was begun and answered, so that a standing order can do it again."""

from collections.abc import Mapping

from rules import limits
from rules.moves import Move, Offer
from rules.options import Options
from rules.turn import Turn
from rules.world.wizards import Project, Routine, Wizard


class Again(Options):
    again: bool = False  # this start is a round of the standing order, which goes by its terms from then on


def every_week(project: Project) -> Offer:
    return Offer("Do this every week", Move(verb="downtime.plan", project=project.id).but(repeat=True))


def until_done(project: Project) -> Offer:
    """For work that is wanted once, such as a book."""
    return Offer("Do this every week until done", Move(verb="downtime.plan", project=project.id))


def remember(turn: Turn, routine: Routine, *, again: bool) -> None:
    """Other work of the same name, begun by hand, doesn't change what an order repeats."""
    wizard, order = turn.wizard, turn.wizard.order
    if order and (was := order.repeat) and was.is_like(routine) and (again or was.move == routine.move):
        routine = routine.allowing(was.price, was.buys) if was.rule == routine.rule else routine
        routine = routine.but(answers=was.answers)
        order = order.but(repeat=routine, round_hours=0)
    others = [one for one in wizard.routines if not one.is_like(routine)]
    turn.put(wizard.but(routines=(*others, routine)[-limits.ROUTINES :], order=order))


def keep_answers(turn: Turn, project: Project, answers: Mapping[str, str]) -> None:
    def answered(routine: Routine) -> Routine:
        is_its_own = routine.project == project.id
        return routine.but(answers={**routine.answers, **answers}) if is_its_own else routine

    if answers:
        wizard, order = turn.wizard, turn.wizard.order
        order = order.but(repeat=answered(order.repeat)) if order and order.repeat else order
        turn.put(wizard.but(routines=tuple(map(answered, wizard.routines)), order=order))


def given_up(wizard: Wizard, project: Project) -> Wizard:
    """Work that is abandoned isn't begun again."""
    order = wizard.order
    if order and order.repeat and order.repeat.project == project.id:
        wizard = wizard.but(order=order.but(repeat=None) if order.project or order.queue else None)
    return wizard.without_project(project)
