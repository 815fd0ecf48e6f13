"""The first line of a move's result: what came of it, in the game's words, with the roll in brackets."""

import re
from dataclasses import dataclass
from functools import partial

from rules.own.activities.parts import Activity, Step
from rules.own.files.model import key_of
from rules.own.play.cards import terms
from rules.own.play.playing import Playing
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import reads_of
from rules.own.vocabulary.names import PROGRESS, label_of
from rules.own.walking import reports
from rules.words.deeds import as_a_verb
from rules.words.text import listing

_WAITED_FOR = ("orders", "commissions")
_MOST_DEEDS = _MOST_ROLLS = 3


@dataclass(frozen=True)
class Headline:
    aloud: str  # for the table, which hears of no money, time or belongings
    in_full: str
    cost: str = ""  # a line for what the move took, if the headline leaves that out
    in_short: str = ""  # what a sum of several rounds would miss
    bare: str = ""  # `aloud`, without the rolls


def of_a_move(walk: Playing, product: str = "") -> Headline:
    """`product` is the news of what the work has made. Lines that the headline takes in are taken back."""
    results, turn = walk.results, walk.turn
    world, worker, owner = turn.world, turn.wizard, turn.world.wizards[walk.work.owner_id]
    is_own, verb = worker.id == owner.id, as_a_verb(walk.activity.name) if not walk.work.spell else ""
    title = walk.work.deed.doing if is_own else walk.work.deed.of(owner)
    rolls, money, hours = _rolls(walk), walk.paid, walk.worked
    span = partial(world.span, by_the_hour=walk.activity.course.by_the_hour)
    time = span(max(0, hours + walk.worked_before - results.freed))
    has_failed, has_results = walk.is_over and not walk.has_succeeded, bool(results.deeds or results.wait)
    after = ""

    if results.first_line:
        aloud = opening = results.first_line.rstrip(".")
        after = results.take_back_time_freed()
    elif product:
        aloud = opening = product.rstrip(".")
    elif has_failed:
        aloud = opening = f"{worker} fails at {title}"
    else:
        aloud = opening = f"{worker} {_how_it_went(walk)} {title}"
        if walk.is_over and not is_own:
            aloud = opening = f"{owner} finishes {walk.work.deed.doing}"
        elif " " in verb and is_own and (money or hours) and walk.place.phase != "time" and not rolls:
            opening, money = f"{worker} {verb}{f' for {world.coins(money)}' if money else ''}", 0
            after = results.take_back_wait() if verb.startswith(_WAITED_FOR) else ""
        elif " " in verb and is_own and walk.is_over and results.deeds and not (money or hours):
            opening = f"{worker} {listing(results.take_back_deeds(_MOST_DEEDS))}"
            results.deeds = []
        elif hours and (has_results or (verb and " " not in verb and walk.is_over)):
            spends = f"{verb} {time}" if verb and " " not in verb and is_own else f"spends {time} on {title}"
            opening, hours = f"{worker} {spends}", 0
        elif hours and not walk.is_over and not rolls:
            opening, hours = f"{worker} puts {span(hours)} into {title}", 0
        elif money and not walk.is_over and not rolls:
            opening, money = f"{worker} pays {world.coins(money)} for {title}", 0

    if is_own:
        opening = opening.replace(title, walk.work.own_deed.doing)
    cheer = "!" if aloud.endswith("!") else "."
    deeds = results.take_back_deeds(_MOST_DEEDS) if cheer == "." and (is_own or not walk.is_over) else []
    if results.first_line and deeds and not opening.startswith(str(worker)):
        in_full = f"{opening.rstrip('!')}{cheer} {worker} {listing(deeds)}."
    else:
        in_full = listing([opening.rstrip("!"), *deeds]) + cheer
    helpers = [world.wizards[key] for key, put in walk.helped.items() if put] or ([] if is_own else [worker])
    thanks = f" {listing(helpers)} helped." if helpers and (is_own or walk.has_succeeded) else ""
    price = terms.price(turn.scene, walk.activity, money, max(0, hours - results.freed))
    return Headline(
        f"{aloud.rstrip('!')}{cheer}{rolls}",
        f"{in_full}{after}{thanks}{rolls}",
        f"That took {price}." if price else "",
        aloud if results.first_line or has_failed else "",
        aloud.rstrip("!") + cheer,
    )


def _how_it_went(walk: Playing) -> str:
    if walk.is_over:
        return "finishes"
    if walk.activity.course.goal and walk.rolls and not walk.before_secret and walk.place.phase != "ask":
        now, before = (
            float(place.values.get(PROGRESS, 0)) for place in (walk.place, walk.work.run.at.place())
        )
        return (
            "makes progress on"
            if now > before
            else "loses ground on"
            if now < before
            else "is no further with"
        )
    if checks := [roll.passed for roll in walk.rolls if roll.passed is not None]:
        return f"{'passes' if checks[-1] else 'misses'} the check for"
    return "begins" if walk.turn.opening else "goes on with"


def _rolls(walk: Playing) -> str:
    """Where a total is all there is to a roll, its own line is taken back."""
    walk.results.take_back(*(roll.bare_line for roll in walk.rolls[-_MOST_ROLLS:]))
    shown = [
        f"{name or 'rolled'} {reports.number(roll.total)}"
        for roll in walk.rolls[-_MOST_ROLLS:]
        if not isinstance(roll.total, str | bool) and _is_by_its_total(roll.step)
        if (name := _rolled_with(walk, roll.step)) or roll.bare_line  # else the dice's line says it all
    ]
    return f" ({', '.join(shown)})" if shown and not walk.turn.scene.common.blind_rolls else ""


def _is_by_its_total(step: Step) -> bool:
    """Not so a pool that is read by its faces, or several checks that the rule scores in its own way."""
    roll = step.roll
    if roll is None or roll.sign or roll.dice or not step.bands:
        return True
    return not roll.shown_as and all(band.numbers or not band.holds for band in step.bands)


def _rolled_with(walk: Playing, step: Step) -> str:
    """The skill that was chosen, or the one field that adds to the roll, or else the step's name."""
    activity = walk.activity
    reads = _behind(activity, step) - activity.secret_names
    for question in (one for earlier in activity.course.steps for one in earlier.questions):
        answer = walk.place.values.get(question.name)
        is_chosen = question.name in reads and question.choices and isinstance(answer, str)
        if is_chosen and (question.name == "skill" or key_of(str(answer)) in activity.fields):
            return label_of(str(answer))
    fields = {name: field for name, field in activity.fields.items() if name in reads}
    followed = reads_of(field.default for field in fields.values())
    scores = [name for name, field in fields.items() if field.kind == "number" and name not in followed]
    if len(scores) == 1:
        label = inputs.said(activity.fields[scores[0]].label, walk.turn.world, walk.value_without_dice)
        return re.sub(r" (bonus|modifier)$", "", label or label_of(scores[0]))
    return step.name if step.name and len(walk.rolls) > 1 else ""


def _behind(activity: Activity, step: Step) -> set[str]:
    """The names that the roll's total is worked out from."""
    reads = set(step.roll.total.reads if step.roll and step.roll.total else ())
    for name, term in (one for earlier in activity.course.steps[::-1] for one in earlier.remember[::-1]):
        reads |= term.reads if name in reads else set()
    return reads
