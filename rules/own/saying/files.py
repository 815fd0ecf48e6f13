"""The phrasings in a rule file. Nobody is there to ask, so words with two readings are refused with both."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from rules.own.activities import building
from rules.own.files import combining, model
from rules.own.files.model import RuleFile
from rules.own.files.reading import checked
from rules.own.formulas import effort
from rules.own.formulas.grammar import tidied
from rules.own.mistakes import Mistake, inside
from rules.own.saying import checks, needs, outcomes, priced_things, prices, results, steps, things
from rules.own.saying.listener import Listener, TwoReadings
from rules.own.saying.nouns import Final
from rules.own.saying.priced_things import Written
from rules.own.vocabulary.scope import Scope


@effort.limited()
def in_the_language(file: RuleFile, beside: RuleFile) -> RuleFile:
    """`beside` has the campaign's names. What can't be read is left, for the check of the file to name."""
    whole = combining.overlaid(beside, file)
    whole = whole.model_copy(update={"coins": file.coins or beside.coins})
    scope, activities = Scope(whole), list(file.activities)
    for place, activity in enumerate(activities):
        if not _is_misread(activity) and _builds(scope, activity):
            continue
        with inside("activities", place):
            activities[place] = _translated(Listener(whole, makes_fields=False), activity)
        if not _builds(scope, activities[place]):
            break
    return file.model_copy(update={"activities": tuple(activities)})


def _builds(scope: Scope, activity: model.Activity) -> bool:
    with suppress(Mistake):
        return bool(building.build(scope, activity))
    return False


def _is_misread(activity: model.Activity) -> bool:
    return any(
        prices.BY_THE_PRICE.search(tidied(step.time))
        or prices.A_RATE.search(tidied(f"{step.cost} ; {step.time}"))
        or checks.lacks_its_die(tidied(step.roll))
        for step in activity.steps
    )


def _translated(listener: Listener, activity: model.Activity) -> model.Activity:
    written = activity.written()
    _put(written, "every", lambda typed: prices.period_of(typed)[0])
    steps.prepare(listener, written, {})
    _needs(listener, written)
    for place, step in enumerate(written["steps"]):
        with inside("steps", place):
            _step(
                listener, step, is_read=steps.reads_the_roll(written) or bool(written["steps"][place + 1 :])
            )
    for key in ("success", "failure"):
        _effects(listener, written, key)
    steps.check_has_hits(listener, written)
    priced_things.follow_up(
        listener, written, activity, sets_approval="approval" not in activity.model_fields_set
    )
    return checked(model.Activity, written)


def _step(listener: Listener, step: Written, *, is_read: bool) -> None:
    _needs(listener, step)
    _put(step, "cost", partial(prices.price_of, listener, place="cost"))
    _put(step, "time", partial(prices.price_of, listener, place="time"))
    if listener.questions:
        priced_things.put_questions(listener, step)
    is_a_number = step.get("bands") or (
        (is_read or step.get("then")) and not (step.get("pass") or step.get("fail"))
    )
    _put(step, "roll", partial(checks.roll_of, listener, needs_a_target=not is_a_number))
    listener.roll = step.get("roll", "")
    for key in ("pass", "fail", "then"):
        _effects(listener, step, key)
    for heading, band in list(step.get("bands", {}).items()):
        with inside("bands", heading):
            _effects(listener, band, "then")
    if "bands" in step and "degrees" not in step:
        headed = {results.numbers_in(heading) or heading: band for heading, band in step["bands"].items()}
        step["bands"] = headed if len(headed) == len(step["bands"]) else step["bands"]


def _put(written: Written, key: str, read: Callable[[Any], Any]) -> None:
    try:
        with inside(key):
            if key in written:
                written[key] = read(written[key])
    except (TwoReadings, Final):
        raise
    except Mistake:
        return


def _needs(listener: Listener, written: Written) -> None:
    def read(typed: list[Written]) -> list[Written]:
        return [need | {"if": one} for need in typed for one in needs.needs_of(listener, need["if"])]

    _put(written, "needs", read)


def _effects(listener: Listener, written: Written, key: str) -> None:
    def read(typed: list[Any]) -> Iterator[Any]:
        for one in typed:
            is_a_phrase = isinstance(one, str) and outcomes.BEGINS_AN_OUTCOME.match(one)
            if not is_a_phrase or listener.is_an_effect(one):
                yield one
                continue
            found = outcomes.effects_of(listener, one, "fail" if key.startswith("fail") else "results")
            # In a file, words that nothing reads are a slip unless they are in quotation marks.
            is_a_slip = any(it.startswith(things.TELL) for it in found) and not re.search(
                '["“]|gain an? ', one
            )
            yield from [one] if is_a_slip else found

    _put(written, key, lambda typed: list(read(typed)))
