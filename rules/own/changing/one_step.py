"""An activity as `/activity add` and `/activity edit` take it: a few phrases, typed on a phone.

`understood` is the way in: typed options go in, and a rule comes out, or `TwoReadings` is raised.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.own import campaign
from rules.own.campaign import Listed
from rules.own.changing import rule_coins
from rules.own.files import combining, level_limit, model
from rules.own.files.reading import checked
from rules.own.formulas import effort
from rules.own.mistakes import inside
from rules.own.saying.listener import Listener, Readings
from rules.values import Refusal
from rules.words.names import new_name
from rules.words.typed import semicolons, unless_cleared
from rules.world.charter import Charter

_A_GAIN = re.compile(r"(?i)(?:gain|give|pay|lose|add|take|tell table:|use up (?:.+ )?items?) ")

Options = Mapping[str, str | bool]  # those that were given, by name. "none" clears one


@dataclass(frozen=True)
class Understood:
    activity: model.Activity  # in the rule language, and not yet checked whole
    fields: dict[str, model.SheetField]  # that every sheet must gain
    remarks: list[str]  # on how the words were taken


@effort.limited()
def understood(
    charter: Charter,
    rule: str | model.Activity,
    options: Options,
    readings: Readings | None = None,
    *,
    step: int | None = None,
    was: Listed | None = None,
    fields: Mapping[str, model.SheetField] | None = None,
) -> Understood:
    """`rule` is a new activity's name, or the activity to change. `step` is the one that the options are for.

    `was` is the activity as it is stored, and `fields` those that an unsaved draft has added so far.
    """
    main = campaign.rules_of(charter).main.file
    file = combining.overlaid(was.rules.file, main) if was else main
    file = file.model_copy(update={"coins": rule_coins.to_write_in(charter, file.coins)})
    listener = Listener(
        file, readings or {}, fields={**(fields or {}), **fields_in(str(options.get("fields", "")))}
    )
    if isinstance(rule, str):
        activity = _new_activity(listener, rule, options)
    else:
        activity = _changed(listener, rule, options, step)
        if activity.kind != rule.kind and _lifts_the_limit(options):  # which saving would otherwise add
            activity = level_limit.said_outright(activity)
    return Understood(activity, listener.fields, listener.remarks)


def _new_activity(listener: Listener, name: str, options: Options) -> model.Activity:
    if not any(options.get(key) for key in ("cost", "time", "roll", "gain", "results")):
        raise Refusal(
            "Give it a cost, a time, a roll or a gain. For example: "
            "cost: 100 gp per spell level  time: 2 weeks  roll: DC 15 Arcana"
        )
    empty = model.Activity(name=new_name(name, "An activity"), steps=(model.Step(),))
    activity = _changed(listener, empty, options, None)
    if level_limit.is_silent(activity) and not _lifts_the_limit(options):
        return activity.but(needs=(level_limit.LIMIT, *activity.needs))
    return activity


def _lifts_the_limit(options: Options) -> bool:
    typed = str(options.get("needs", ""))
    return bool(typed and not unless_cleared(typed)) or "any spell level" in typed.casefold()


def _changed(
    listener: Listener, activity: model.Activity, options: Options, place: int | None
) -> model.Activity:
    from rules.own.saying import needs, outcomes, priced_things, prices, steps  # kept out of an idle bot

    written: dict[str, Any] = activity.written()
    shown = (as_options(activity) or {}) if place is None else {}
    texts = {
        key: unless_cleared(typed)
        for key, typed in options.items()
        if isinstance(typed, str) and typed != shown.get(key)
    }
    written |= {key: texts[key] for key in ("kind", "description", "helpers") if key in texts}
    written |= {"approval": options["approval"]} if "approval" in options else {}
    if "every" in texts:
        with inside("every"):
            written["every"] = texts["every"] and prices.period_of(texts["every"])[0]
    if "source" in texts:
        with inside("from"):
            written["from"] = texts["source"] and needs.sources_of(texts["source"])
    steps.prepare(listener, written, texts)
    priced = []
    for key in ("cost", "time"):
        if key in texts:
            step = _step_with(written, key, place)
            steps.say(listener, step, {key: texts[key]})
            priced.append((step, key))
    for step, key in priced:
        steps.need_the_xp(listener, written, step, is_new=key == "cost")
    if "gain" in texts:
        with inside("success"):
            others = [one for one in written.get("success", []) if not _is_a_gain(one)]
            written["success"] = outcomes.effects_of(listener, texts["gain"], "gain") + others
    listener.gains = tuple(filter(_is_a_gain, written.get("success", [])))
    rolled = {key: one for key, one in texts.items() if key in ("roll", "results", "fail")}
    if rolled or listener.questions:
        steps.say(listener, _step_with(written, "roll", place), rolled, is_read=steps.reads_the_roll(written))
    steps.check_has_hits(listener, written)
    priced_things.follow_up(listener, written, activity, sets_approval="approval" not in options)
    if "secret" in options:
        _step_with(written, "roll", place)["secret"] = options["secret"]
    if "needs" in texts:
        with inside("needs"):
            refusals = {need.if_: need.else_ for need in activity.needs}
            found = needs.needs_of(listener, texts["needs"])
            for_xp = [
                one for one in written.get("needs", []) if steps.is_for_xp(one) and one["if"] not in found
            ]
            written["needs"] = [{"if": need, "else": refusals.get(need, "")} for need in found] + for_xp
    return checked(model.Activity, written)


def fields_in(typed: str) -> dict[str, model.SheetField]:
    """From `arcana; wisdom: 10; in town: yes`, which gives each field's name and its default."""
    entries = [
        one for entry in semicolons(typed) for one in re.split(r"(?<=\d), (?=[^\W\d][\w ]*[:=])", entry)
    ]
    pairs = (re.fullmatch(r"(.*?)(?: ?[:=](.*)| ([+-]?\d+%?))?", entry) for entry in entries)
    fields = {
        pair[1].replace("'", "").replace("’", ""): {
            "default": re.sub(r"^\+|(?<=\d) ?%$", "", (pair[2] or pair[3] or "").strip()) or "0"
        }
        for pair in pairs
        if pair
    }
    return checked(model.RuleFile, {"fields": fields}).fields


def as_options(activity: model.Activity) -> dict[str, str] | None:
    """What fills the form. None for an activity that has more to it than the form shows."""
    step, *others = activity.steps
    if others or step.ask or step.remember or step.bands or step.pass_ or step.then or activity.goal:
        return None
    gains = [
        one.removeprefix("gain ") for one in activity.success if isinstance(one, str) and _is_a_gain(one)
    ]
    needed = "; ".join(need.if_ for need in activity.needs)
    return {
        "cost": step.cost,
        "time": step.time,
        "roll": step.roll,
        "gain": "; ".join(gains),
        "needs": needed,
    }


def _is_a_gain(effect: object) -> bool:
    return isinstance(effect, str) and bool(_A_GAIN.match(effect))


def _step_with(written: dict[str, Any], key: str, place: int | None) -> dict[str, Any]:
    all_steps: list[dict[str, Any]] = written["steps"]
    if place is not None:
        return all_steps[place]
    having = [step for step in all_steps if step.get(key)]
    if len(having) > 1:
        raise Refusal(
            f"{len(having)} of its steps have a {key}. Name only the activity, to edit it whole in a form."
        )
    return having[0] if having else all_steps[-1]
