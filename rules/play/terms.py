"""A plan's terms in words: its cost, its chance, what it does and what it can lose, each said once."""

from collections.abc import Iterator

from rules.plans import Plan
from rules.scene import Scene
from rules.words.text import listing, percent


def cost(scene: Scene, money: int, hours: int, *, by_the_hour: bool = False) -> str:
    time = [scene.time(hours, by_the_hour=by_the_hour)] if hours else []
    return listing([*time, *([scene.coins(money)] if money else [])])


def in_all(plan: Plan) -> tuple[int, int]:
    """The money and hours of the whole work, where its project has them. Otherwise what is paid now."""
    work = plan.begins
    if work and work.hours_needed and not plan.outlay:
        return plan.money + work.money_needed - work.money, work.hours_needed
    return plan.money, plan.hours


def of_a_plan(scene: Scene, plan: Plan) -> Iterator[str]:
    """For someone who is asked to agree, so with nothing of the purse."""
    if plan.money or plan.hours:
        yield f"Cost: {cost(scene, plan.money, plan.hours, by_the_hour=plan.by_the_hour)}"
    yield from (*_chance(scene, plan), *plan.lines, *_stakes(plan))


def on_a_quote(scene: Scene, plan: Plan, work: Plan | None) -> list[str]:
    """A start and its first work are told as one move."""
    if work is None:
        return [*_price(scene, plan), *_chance(scene, plan), *plan.lines, *_stakes(plan), *plan.hints]
    is_said = (work.money, work.hours) == plan.price_said
    shorter = plan.beside_work if is_said else {}
    lines, stakes, hints = (
        [short for line in part if (short := shorter.get(line, line))]
        for part in (plan.lines, _stakes(plan), plan.hints)
    )
    chances = [*_chance(scene, plan), *_chance(scene, work, " in the work" * (plan.chance is not None))]
    return [
        *_price(scene, plan, work, in_words=plan.price_in_words if is_said else ""),
        *chances,
        *(line for line in lines if line not in chances),
        *(line for line in work.lines if line not in lines),
        *stakes,
        *(line for line in _stakes(work) if line not in (*lines, *stakes)),
        *hints,
    ]


def _price(scene: Scene, *plans: Plan, in_words: str = "") -> Iterator[str]:
    """With what it leaves, of whatever it changes."""
    wizard, first = scene.wizard, plans[0]
    costs = [cost(scene, plan.money, plan.hours, by_the_hour=plan.by_the_hour) for plan in plans]
    if not any(costs):
        return
    money = wizard.money + sum(plan.money_back - plan.money for plan in plans)
    hours = wizard.hours + sum(plan.hours_back - plan.hours for plan in plans)
    left = [scene.time(hours)] if any(plan.hours or plan.hours_back for plan in plans) else []
    left += [scene.coins(money)] if any(plan.money or plan.money_back for plan in plans) else []
    if in_words:
        costs[-1], left = in_words, left[::-1]
    leaves = listing(left) + ", before whatever the roll brings" * any(plan.roll_can_cost for plan in plans)
    if first.title_has_price:
        yield f"That leaves {leaves}."
    elif costs[1:] and costs[0]:
        yield f"Cost: {costs[0]} to begin{f', then {costs[1]}' if costs[1] else ''}, leaving {leaves}"
    else:
        yield f"Cost: {costs[-1]}, leaving {leaves}"
    if not money and any(plan.money for plan in plans):
        yield f"⚠️ That takes all of {wizard}'s money."


def _chance(scene: Scene, plan: Plan, of_what: str = "") -> Iterator[str]:
    if plan.chance is not None and not scene.common.blind_rolls:
        yield f"Chance{of_what}: {percent(plan.chance)}"


def _stakes(plan: Plan) -> Iterator[str]:
    yield from plan.foretell()
    if risk := plan.risk.removeprefix(plan.risk_foretold).strip():
        yield f"⚠️ {risk}"
