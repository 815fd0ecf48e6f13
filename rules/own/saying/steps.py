"""One step's cost, time, roll and results, each read with the others in mind."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rules.own.formulas.terms import reading
from rules.own.mistakes import Mistake, inside, quoted
from rules.own.saying import checks, naturals, priced_things, prices, results
from rules.own.saying.listener import Listener
from rules.own.saying.measures import SPELL_LEVEL
from rules.own.saying.outcomes import effects_of
from rules.own.saying.priced_things import Written
from rules.own.saying.things import SURELY_A_THING
from rules.own.saying.words import as_written, pieces

_TOO_LITTLE_XP = "XP to begin, and {character} has {xp}."
_THE_ROLL = re.compile(r"(?i)\b(?:roll|natural|margin|highest|lowest|faces)\b")


def prepare(listener: Listener, activity: Written, texts: Mapping[str, str]) -> None:
    """Tells the listener what the activity has, or is about to be given."""
    steps: list[Written] = activity["steps"]
    is_named = any(
        re.search(rf"(?i)\b(?:{SPELL_LEVEL})\b", texts.get(key, "")) for key in ("cost", "time", "roll")
    )
    listener.about_spells = activity.get("kind", "other") != "other" or is_named
    listener.has_sources = activity.get("kind") == "learning" or bool(activity.get("from"))
    listener.has_cost, listener.has_time = (
        bool(texts.get(key, any(step.get(key) for step in steps))) for key in ("cost", "time")
    )
    listener.steps = tuple(step.get("name", "") for step in steps)
    rolls = (step["roll"] for step in reversed(steps) if step.get("roll"))
    listener.roll = texts.get("roll") or next(rolls, "")
    with suppress(Mistake):
        listener.every = prices.period_of(activity["every"])[1] if activity.get("every") else 0
    for step in steps:
        for name, question in step.get("ask", {}).items():
            is_a_switch = question.get("type") == "yes-no" or question.get("default") in ("yes", "no")
            is_a_word = question.get("type") == "text" or any(
                not one.isdecimal() for one in question.get("choices", ())
            )
            listener.remembered[name] = reading(
                name, "truth" if is_a_switch else "text" if is_a_word else "number"
            )
        for name, typed in step.get("remember", {}).items():
            term = listener.formula(typed)
            listener.remembered[name] = reading(name, term.kind if term else "number")


def check_has_hits(listener: Listener, activity: Written) -> None:
    if listener.reads_hits and not any("count" in step.get("roll", "") for step in activity["steps"]):
        raise Mistake(
            "This roll counts no successes. Give it a pool, such as 5d6 count 5+, or name a plain amount.",
            "roll",
        )


def reads_the_roll(activity: Written) -> bool:
    effects = [str(one) for one in activity.get("success", [])]
    return any(_THE_ROLL.search(one) for one in effects if not one.startswith("tell"))


def say(listener: Listener, step: Written, texts: Mapping[str, str], *, is_read: bool = False) -> None:
    """An empty text clears its key. `is_read` is whether a gain reads the roll."""
    for key in ("cost", "time"):
        if key in texts:
            with inside(key):
                _drop_questions(listener, step, key)
                typed = _money_in(listener, step, texts[key]) if key == "cost" else texts[key]
                step[key] = typed and prices.price_of(listener, typed, key)
    table, listener.roll = texts.get("results", ""), step.get("roll") or listener.roll
    on_pass: list[str] = []
    on_fail: list[str] = []
    if "roll" in texts:
        with inside("roll"):
            typed, on_pass, on_fail = naturals.taken_from(texts["roll"])
            has_a_use = (
                is_read
                or _THE_ROLL.search(str(step.get("then")))
                or (step.get("bands") and "results" not in texts)
            )
            needs_a_target = results.goes_by_passing(table) if table else not has_a_use
            step["roll"] = listener.roll = typed and checks.roll_of(
                listener, typed, needs_a_target=needs_a_target
            )
            if listener.makes_fields and not (on_pass or on_fail or table):
                _check_can_go_either_way(listener, texts["roll"])
    if "fail" in texts:
        with inside("fail"):
            step["fail"] = effects_of(listener, texts["fail"], "fail")
    if "results" in texts:
        for key in ("bands", "degrees", "pass"):
            step.pop(key, None)
    if table:
        with inside("results"):
            if not step.get("roll"):
                raise Mistake("A table needs a roll to go by. Add one, such as roll: 2d6.")
            term = listener.formula(step["roll"])
            is_a_check = bool(term and term.kind in ("truth", "share"))
            also = step.get("fail", []) if "fail" in texts or not results.goes_by_passing(table) else []
            step |= results.results_of(listener, table, is_a_check=is_a_check, on_fail=also)
    if listener.makes_fields and (step.get("cost") or step.get("time")):
        _check_rolls_once(texts)
    if on_pass or on_fail:
        _overruled(step, on_pass, on_fail)
    if listener.questions:
        priced_things.put_questions(listener, step)


def _check_rolls_once(texts: Mapping[str, str]) -> None:
    """In the rule language “roll again” repeats the whole step, and so charges for it again."""
    for key in ("results", "fail"):
        outcomes = pieces(as_written(texts.get(key, "")), r"[;\n|,]")
        if any(re.fullmatch(r'(?i)(?!.*\btell )(?:[^"]*\W)?roll again\W*', one) for one in outcomes):
            raise Mistake(
                "“Roll again” would take the cost and the time again too. If you mean that, write “repeat”. "
                "To roll only the dice again, give the roll a step of its own: /activity add with just a "
                "name has Add step.",
                key,
            )


def _money_in(listener: Listener, step: Written, typed: str) -> str:
    """Of `25 gp and 2 xp` or `10 gp, 1 rare herb`. The rest is taken after the roll, however it goes."""
    parts = list(pieces(as_written(typed), r",? and |, | \+ | plus |; "))
    others = {}
    for part in parts if listener.makes_fields and not listener.formula(typed) else ():
        with suppress(Mistake):
            effect, *_ = effects_of(
                replace(listener, fields=dict(listener.fields), remarks=[], questions={}, remembered={}),
                f"lose {part}",
                "fail",
            ) or [""]
            is_counted = re.match(r"(?i)(?:\d+|an?|one|two|three) [a-z]{3}", part) and SURELY_A_THING.search(
                part.casefold()
            )
            if re.fullmatch(r"(?i)lose .*xp", effect) or (effect.startswith("use up") and is_counted):
                others[part] = effect
    if others or len(listener.steps) == 1:
        kept = [
            one
            for one in step.get("then", [])
            if not re.fullmatch(r"(?i)lose .*xp|use up (?:.+ )?items? .+", str(one))
        ]
        step["then"] = [*others.values(), *kept]
    return " + ".join(part for part in parts if part not in others) if others else typed


def need_the_xp(listener: Listener, activity: Written, step: Written, *, is_new: bool) -> None:
    """Losing XP takes only what there is, so a price in XP must be in hand. `is_new` is of the cost."""
    holders = (step, activity) if step is activity["steps"][0] else (step,)
    if not is_new and not any(is_for_xp(need) for one in holders for need in one.get("needs", [])):
        return
    for one in holders:
        one["needs"] = [need for need in one.get("needs", []) if not is_for_xp(need)]
    lost = (re.fullmatch(r"(?i)lose (.*?) ?xp", str(one)) for one in step.get("then", []))
    xp = " + ".join(found[1] for found in lost if found)
    if not xp:
        return
    for key in ("time", "cost", "time"):  # needs can't read these, and either may go by the other
        xp = f"({step.get(key) or key})".join(re.split(rf"\b{key}\b", xp))
    if (term := listener.formula(xp)) and term.rolls:
        if not term.can_be:
            raise Mistake(
                "A cost in XP must be known beforehand. Give it as a number, such as 50 xp.", "cost"
            )
        xp = str(max(term.can_be))
    waits_for_an_answer = listener.remembered.keys() & set(re.findall(r"\w+", xp))
    need = {"if": f"xp >= {xp}", "else": f"It takes {{{xp}}} {_TOO_LITTLE_XP}"}
    holders[0 if waits_for_an_answer else -1]["needs"].append(need)


def is_for_xp(need: Written) -> bool:
    return str(need.get("else")).endswith(_TOO_LITTLE_XP)


def _drop_questions(listener: Listener, step: Written, key: str) -> None:
    """One that only the old price read would still be asked."""
    rest = str({other: one for other, one in step.items() if other not in (key, "ask")})
    for name in {"amount", "length", "price"} & step.get("ask", {}).keys():
        if re.search(rf"\b{name}\b", step.get(key, "")) and name not in rest:
            del step["ask"][name]
            listener.remembered.pop(name, None)


def _overruled(step: Written, fails: list[str], passes: list[str]) -> None:
    """A natural roll that always fails brings what any failed roll does."""
    if step.get("bands"):
        raise Mistake("Give a natural roll its own row of results, as in natural 1: pay 10 gp.", "roll")
    on_pass, on_fail = step.get("pass", []), step.get("fail", [])
    if fails:
        step["pass"] = [{"if": " or ".join(fails), "then": [*on_fail, "fail"], "else": on_pass}]
    if passes:
        step["fail"] = [{"if": " or ".join(passes), "then": [*on_pass, "succeed"], "else": on_fail}]


def _check_can_go_either_way(listener: Listener, typed: str) -> None:
    term = listener.formula(listener.roll) if listener.roll else None
    ends = term.can_be or () if term and term.kind == "truth" else ()
    if term and term.kind == "share" and (chance := term.fixed_value) is not None and not 0 < chance < 1:
        ends = frozenset([chance >= 1])
    if len(ends) == 1:
        way = "fail" if True in ends else "pass"
        raise Mistake(
            f"{quoted(typed)} can never {way}, whatever is rolled. Check its dice and its target, or leave "
            "the roll out."
        )
