"""What can be done with any project: giving it up, or leaving it to a standing order."""

from collections.abc import Callable, Iterator

from rules.common import routines
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import AskFirst, Plan
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words import deeds
from rules.words.money import exact_amount
from rules.words.text import bar, strong
from rules.world.wizards import Order, Project, Wizard


def name_of(scene: Scene, project: Project) -> str:
    if project.activity == "other":
        name = project.title.partition(": ")[0]  # a spell's name comes after it, and may have a colon too
        if project.spell:
            return deeds.on_a_spell(name, "other", scene.spell_of(project)).doing
        return deeds.named(project.title).doing
    return strong(project.title) if project.title else str(scene.spell_of(project))


def becoming(wizard: Wizard, *news: str) -> Callable[[Turn], None]:
    """Resolves a move that costs nothing, and only changes the sheet and tells its player."""

    def resolve(turn: Turn) -> None:
        turn.put(wizard)
        turn.tell(*news)

    return resolve


@takes("project")
def abandon(scene: Scene, move: Move) -> Plan:
    project = scene.project(move.project)
    name = name_of(scene, project)
    resolve = becoming(routines.given_up(scene.wizard, project), f"{scene.wizard} abandons {name}.")
    return Plan(f"Abandon {name}", resolve, risk="All progress is lost, and nothing is paid back.")


@takes("project", "money", "risky")
def standing_order(scene: Scene, move: Move) -> Plan:
    if not move.project and not move.money and not move.risky:
        return _clear_order(scene)
    standing = scene.wizard.order
    if standing and (standing.queue or standing.repeat) and not move.project:
        return _renew_order(scene, move, standing)
    project = scene.project(move.project or (standing.project if standing else None))
    budget = scene.amount(move.money) if move.money else None
    if standing and not move.project and not move.money:
        budget = standing.budget
    queue = standing.queue if standing and standing.project == project.id else ()
    order = Order(project=project.id, budget=budget, risky=move.risky, queue=queue)
    name = name_of(scene, project)
    step = Rulebook.of(scene).progress(scene, project).next
    if step is None:
        raise Refusal(f"An order could do nothing more for {name}. /downtime status shows how it stands.")
    lines = (*order_terms(scene, order), *(f"Then: {piece.title}" for piece in queue))
    risk = _risk_of(scene, project, step.move)
    hints = [f"⚠️ The next roll is a risky one. {risk}"] if risk else []
    if scene.wizard.order and scene.wizard.order.project != project.id:
        hints.append("It replaces the standing order for other work.")
    allow = Offer(
        "Allow risky rolls", Move(verb=move.verb, project=project.id, money=typed_budget(budget), risky=True)
    )
    news = f"{scene.wizard} has a standing order for {name}."
    resolve = becoming(scene.wizard.but(order=order), news, *lines)
    instead = (allow,) if risk and not move.risky else ()
    return Plan(
        f"Standing order for {name}", resolve, lines, facts=(order,), hints=tuple(hints), instead=instead
    )


def order_terms(scene: Scene, order: Order) -> tuple[str, str]:
    spending = (
        "whatever it takes from the purse"
        if order.budget is None
        else f"at most {scene.coins(order.budget)} in all"
    )
    return (
        f"Each week, the downtime in hand goes into it, with {spending}.",
        "Risky rolls are allowed."
        if order.risky
        else "It stops and asks before a roll that risks more than its fee.",
    )


def typed_budget(budget: int | None) -> str | None:
    return None if budget is None else exact_amount(budget)


def _renew_order(scene: Scene, move: Move, standing: Order) -> Plan:
    order = standing.but(
        budget=scene.amount(move.money) if move.money else standing.budget, risky=move.risky or standing.risky
    )
    order = order.but(refill=order.budget) if order.repeat and move.money else order
    lines = order_terms(scene, order)
    news = f"{scene.wizard}'s standing order goes on, with the same work."
    resolve = becoming(scene.wizard.but(order=order), news, *lines)
    return Plan("Renew the standing order", resolve, lines, facts=(order,))


def _risk_of(scene: Scene, project: Project, move: Move) -> str:
    """By the rules that the project began under, which may no longer be the campaign's."""
    rulebook = Rulebook.of(scene)
    own = rulebook.chapter_of(project).follow_ups.get(move.verb)
    try:
        return (own or rulebook.procedure(move.verb, scene.wizard))(scene, move).risk
    except (Refusal, AskFirst):
        return ""


def _clear_order(scene: Scene) -> Plan:
    if scene.wizard.order is None:
        raise Refusal(f"{scene.wizard} has no standing order. To give one, name a project in /downtime plan.")
    repeat = scene.wizard.order.repeat
    news = [f"{scene.wizard}'s standing order is cleared."]
    if repeat and scene.wizard.project(repeat.project):
        news.append(f"{repeat.heading} isn't begun again. What is under way can be finished by hand.")
    resolve = becoming(scene.wizard.but(order=None), *news)
    return Plan("Clear the standing order", resolve, at_once=True)


def units_of_work(scene: Scene, move: Move, each: int, unit: str) -> int:
    """Counts the whole units that fit in the hours named, or else in the hours in hand (at least one)."""
    if move.hours is None:
        return max(1, scene.wizard.hours // each)
    if move.hours < each:
        raise Refusal(
            f"This work goes in whole {unit}. Name {scene.time(each)} or more, or leave the time out."
        )
    return move.hours // each


def offers_of_leads(scene: Scene) -> Iterator[Offer]:
    for lead in scene.wizard.leads:
        yield Offer(f"Research {scene.world.spells[lead]}", Move(verb="research.start", spell=lead))


def hours_tally(scene: Scene, project: Project) -> str:
    done, needed = project.hours, project.hours_needed
    return f"{bar(done, needed)} {scene.world.time_out_of(done, needed)}"
