"""Giving an order that begins its work again and again: `/downtime plan repeat`."""

from contextlib import suppress
from dataclasses import replace

from rules import limits
from rules.common import projects
from rules.moves import Move, Offer
from rules.options import Options
from rules.own import campaign
from rules.own.walking.position import Help, Run
from rules.plans import Answers, Form, Incomplete, NotYet, Plan
from rules.play import queues, rounds
from rules.play.queues import Draft
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words import deeds
from rules.words.names import Named, find, matches
from rules.words.text import plain, strong
from rules.world.wizards import Order, Project, Routine

STOP = Offer("Stop repeating", Move(verb="downtime.plan"))


class Repeating(Options):
    repeat: bool = False
    answer: str = ""  # to the questions of work that hasn't been begun before


def names(scene: Scene) -> list[Named[object]]:
    """What the project option can name: work under way, and then what an order could begin."""
    return [*scene.project_names(), *_not_under_way(scene)]


def plan(scene: Scene, move: Move, draft: Draft) -> Plan:
    standing = scene.wizard.order
    if move.verb == queues.VERB:
        order = queues.order_of(scene, move, queues.added_by(scene, move, draft))
        if not order.queue or not order.queue[-1].move:
            raise Refusal("Only the last piece of an order repeats. End the list with a job or the like.")
        work: Project | Routine | Move = queues.move_of(order.queue[-1])
        order = order.but(queue=order.queue[:-1])
    else:
        work = _meant(scene, move)
        order = standing if standing and not move.project else Order(project="")
        budget = scene.amount(move.money) if move.money else order.budget
        order = order.but(budget=budget, risky=move.risky or order.risky)
    project = scene.wizard.project(work.project) if isinstance(work, Routine) else None
    if isinstance(work, Project):
        began = _how_it_began(scene, work)
        if began is None:
            once = projects.standing_order(scene, move.but(project=work.id))
            return replace(once, hints=(*once.hints, "This is done only once, so the order ends with it."))
        project, order = work, order.but(project=work.id)
        work = began
    free = scene.of(scene.wizard.without_project(project)) if project else scene
    routine, start = _terms(free, move, work, draft, is_begun=project is not None)
    routine = routine.but(project=project.id if project else "")
    order = order.but(repeat=routine, refill=order.budget)
    deed = deeds.named(routine.name)
    lines = (
        *(f"First: {piece.title}" for piece in order.queue),
        f"{scene.wizard} begins {deed.doing} again whenever it ends, with the same answers, "
        "until you stop it.",
        *_each_round(scene, start),
        *(
            f"When it is short of {strong(name)}, it buys more, at up to {scene.coins(price)} each."
            for name, price in routine.buys.items()
        ),
        *projects.order_terms(scene, order),
    )
    risk = _risk(free, start, draft) if start and not order.risky else ""
    hints = [f"⚠️ It will stop at each risky roll, unless you allow them. {risk}"] if risk else []
    hints += ["It replaces the standing order that you have."] if standing and move.project else []
    asks = not routine.rule or bool(start and start.consents and not routine.granted)
    hints += ["It needs agreement once, which you ask for next."] if asks and not project else []

    terms, week = start.repeats if start else None, scene.common.hours_per_week
    figures = terms and (terms.money, terms.hours, terms.hours and week // terms.hours)

    def resolve(turn: Turn) -> None:
        turn.put(turn.wizard.but(order=order))
        turn.tell(f"{scene.wizard} will {deed.to_do} every week.", *projects.order_terms(scene, order))
        turn.offers.append(STOP)
        if routine.granted and not scene.by_gm:
            turn.whisper(
                f"{scene.wizard} will repeat {deed.doing} on the terms that you agreed to.",
                "You are asked again if they change. To stop it, use /downtime plan with only their name.",
            )

    return Plan(
        f"{routine.name}, every week",
        resolve,
        lines,
        # What the GM has answered may be secret.
        facts=(order.but(repeat=routine.but(granted=(), seal="")), figures),
        hints=tuple(hints),
        instead=(Offer("Allow risky rolls", move.but(risky=True)),) if risk else (),
        then=rounds.by_hand(routine) if asks and not project and not order.queue else None,
    )


def _not_under_way(scene: Scene) -> list[Named[Routine | Move]]:
    found: dict[str, Named[Routine | Move]] = {}
    for routine in reversed(scene.wizard.routines):
        name = plain(scene.for_player(routine.name))
        found[name] = Named(routine, routine.project, name, "to repeat")
    for listed in campaign.rules_of(scene.world.charter).open("other"):
        name = listed.written.name
        if not listed.activity.about_a_spell and name not in found:
            found[name] = Named(Move(verb="downtime.start").but(activity_name=name), name, name, "to repeat")
    under_way = {key for project in scene.wizard.projects for key in (project.id, project.title)}
    return [one for one in found.values() if not {one.id, one.name} & under_way]


def _meant(scene: Scene, move: Move) -> Project | Routine | Move:
    """With no name: what the order is at, or the work under way, or else the latest."""
    wizard, order = scene.wizard, scene.wizard.order
    if move.project:
        if matches(move.project, scene.project_names()):
            return scene.project(move.project)
        return find(move.project, _not_under_way(scene), "activity", "/activity list shows them.")
    if order and order.repeat:
        return order.repeat
    if order and wizard.project(order.project):
        return scene.project(order.project)
    if wizard.routines and not any(_how_it_began(scene, one) for one in wizard.projects):
        return wizard.routines[-1]
    if not wizard.projects:
        raise Refusal("What should be repeated? Name an activity in the project option.")
    return scene.project(None)


def _how_it_began(scene: Scene, project: Project) -> Routine | Move | None:
    """None for what can be done only once. Work that the GM entered has no routine."""
    if routine := next((one for one in scene.wizard.routines if one.project == project.id), None):
        return routine
    if project.activity == "scrolls" and Help.key not in project.parts:
        return Move(verb="scroll.scribe", spell=project.spell)
    if project.activity == "other" and Run.key in project.parts:
        name = project.part(Run).activity.name
        return Move(verb="downtime.start", spell=project.spell).but(activity_name=name)
    return None


def _terms(
    scene: Scene, move: Move, work: Routine | Move, draft: Draft, *, is_begun: bool
) -> tuple[Routine, Plan | None]:
    """The routine, and the plan of its next start if that can be made today."""
    if isinstance(work, Routine):
        try:
            start = draft(scene, rounds.as_agreed(work))
        except (NotYet, Incomplete):
            return work, None
        except Refusal:
            if not is_begun:
                raise
            return work, None
        # The order's quote shows today's prices, so those are what is agreed to.
        terms = start.repeats
        return work.allowing(terms.fee, terms.supply_prices) if terms else work, start
    answer = Repeating.of(move).answer
    work = work.but(answer=answer) if answer else work
    try:
        start = draft(scene, work)
    except Incomplete as asks:
        raise Incomplete(str(asks), _asking(move, asks.form), asks.awaits) from None
    if start.repeats:
        return rounds.routine_of(scene, work, start).but(granted=(), seal=""), start
    if work.verb != "downtime.start":
        raise Refusal("That can be done only once. Give the order without repeat.")
    return Routine(name=strong(str(work.typed["activity_name"])), move=work.stored()), None


def _asking(move: Move, form: Form) -> Form:
    """The start's own form would begin the work, and drop the order."""

    def fill(answers: Answers) -> Move:
        return move.but(answer=form.fill(answers).typed.get("answer", ""))

    return Form(form.title, form.blanks, fill)


def _each_round(scene: Scene, start: Plan | None) -> list[str]:
    if start is None or start.repeats is None:
        return []
    terms, week = start.repeats, scene.common.hours_per_week
    price = [scene.time(terms.hours)] * bool(terms.hours) + [scene.coins(terms.money)] * bool(terms.money)
    lines = [*terms.answers, *([f"Each time, it takes at least {' and '.join(price)}."] if price else [])]
    if terms.hours and week // terms.hours > 1:
        lines.append(f"A week has room for it up to {week // terms.hours} times.")
    return lines if terms.hours else [*lines, "If it takes no time, it is done once a week."]


def _risk(scene: Scene, start: Plan, draft: Draft) -> str:
    if start.begins:
        rich = scene.of(scene.wizard.with_project(start.begins).but(hours=limits.HOURS))
        with suppress(Refusal):
            step = Rulebook.of(rich).progress(rich, start.begins).next
            return draft(rich, step.move).risk if step else ""
    return ""
