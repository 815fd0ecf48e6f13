"""How a piece of work stands, as its player sees it and as the GM does."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.own.counting.supposing import Outset, Supposing
from rules.own.effects.effect import FLAWED
from rules.own.mistakes import Fault
from rules.own.play.cards import terms
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import PROGRESS, label_of
from rules.own.walking import reports
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.values import Refusal
from rules.words.text import bar, listing


def question_at(work: Work) -> Input | None:
    at = work.run.at
    if at.again:
        return next((one for one in work.activity.course.questions if one.key == at.again), None)
    questions = work.activity.course.steps[at.step].questions
    return questions[at.asked] if at.phase == "ask" and at.asked < len(questions) else None


def is_at_its_roll(work: Work) -> bool:
    phase, step = work.run.at.phase, work.activity.course.steps[work.run.at.step]
    return phase == "roll" or (phase == "remember" and step.is_free and not step.needs)


def lines(scene: Scene, work: Work) -> Iterator[str]:
    at, activity = work.run.at, work.activity
    step, question = activity.course.steps[at.step], question_at(work)
    with suppress(Fault, Refusal):
        walk = looking_at(scene, work)
        goal = activity.course.goal
        if goal and goal not in activity.secret_terms and (needed := walk.value(goal)) > 0:
            done: Any = walk.read(PROGRESS)
            drawn = bar(int(done * 100), int(needed * 100) or 1)
            shown = (reports.progress(activity, scene.world, one) for one in (done, needed))
            yield f"{drawn} {' of '.join(shown)}"
        if question and not question.of_gm:
            asked = inputs.said(question.label, scene.world, walk.value)
            yield f"Waiting for {scene.wizard} to {inputs.awaited(asked)}"
    name, is_secret = _name_of_the_step(work), step.time in activity.secret_terms
    if question and question.of_gm:
        yield "It waits for the GM's answer to a question."
    elif at.phase == "time" and is_secret:
        yield f"{name}{scene.time(at.hours_put)} put in. Only the GM knows how long it takes."
    elif at.phase == "time":
        so_far = scene.world.time_out_of(at.hours_put, at.hours_due, by_the_hour=activity.course.by_the_hour)
        yield f"{name}{bar(at.hours_put, at.hours_due)} {so_far}"
    elif price := price_ahead(scene, work):
        yield price
    elif is_at_its_roll(work):
        yield "Ready to roll."
    if helpers := work.helpers(scene.world):
        at_hand = work.helpers_at_hand(scene)
        yield f"With {listing(one if one in at_hand else f'{one} (not free now)' for one, _ in helpers)}."


def price_ahead(scene: Scene, work: Work) -> str:
    at, project, activity = work.run.at, work.project, work.activity
    if at.phase != "pay" and not project.money_needed and not project.hours_needed:
        return ""
    price = terms.price(scene, activity, project.money_needed, project.hours_needed)
    secret = "a secret time" if activity.course.steps[at.step].time in activity.secret_terms else ""
    return f"{_name_of_the_step(work) or 'Next: '}{listing(filter(None, [price, secret]))}"


def _name_of_the_step(work: Work) -> str:
    """After a secret, it could tell which way that went."""
    name = work.activity.course.steps[work.run.at.step].name
    return f"{name}: " if name and not work.run.before_secret else ""


def secrets(scene: Scene, work: Work) -> Iterator[str]:
    activity, place = work.activity, work.run.at.place()
    kinds = {**activity.remembered, PROGRESS: "number", "roll": "number"}
    known = [
        f"{label_of(name).lower()} {inputs.in_words(kinds[name], value, scene.world)}"
        for name, value in place.values.items()
        if name in activity.secret_names and name in kinds
    ]
    if activity.course.steps[place.step].time in activity.secret_terms and place.hours_due:
        known.append(f"it takes {scene.time(place.hours_due)}")
    if FLAWED in place.values:
        known.append("flawed")
    if known:
        yield f"{work.title}: {', '.join(known)}"


def looking_at(scene: Scene, work: Work) -> Supposing:
    """For working out a formula where the work stands, without moving it."""
    return Supposing(Outset(work.activity, work.facts(scene), work.run.at.place(), {}))
