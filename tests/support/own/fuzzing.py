"""Feeds damaged rules and noise to the parsers, and then describes, forecasts and plays what they accept.

`make fuzz` runs this for some minutes. Each input comes from its number alone, so one can be tried again.
"""

import argparse
import json
import re
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from rules import presets
from rules.moves import Move
from rules.own import campaign, odds
from rules.own.changing import editing, one_step
from rules.own.counting.states import forecast
from rules.own.files.reading import read, read_file
from rules.own.files.writing import write
from rules.own.formulas.arithmetic import ACTION, DAY, WEEK
from rules.own.play import making, subjects
from rules.own.play.answers import Given
from rules.own.play.faults import refusing
from rules.own.trying import trials
from rules.own.vocabulary import names
from rules.own.wording import activity_in_words
from rules.plans import Incomplete
from rules.play import engine
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import clean
from services.activities.showing import described
from tests.support.data_rules import EXAMPLES, pupil_under
from tests.support.own.meanings import PHRASINGS, kinds
from tests.support.own.random_rules import DECLARED, random_rule
from tests.support.pupil import seeded

MEMORY = 1024 * 2**20

_VALUES = (
    *("0", "1", "2", "7", "0.5", "½", "1,000", "1,5", "15%", "999999999999", "1e9", "٣", "d6", "d0"),
    *("d1!", "2d6", "d%", "100d1000", "4d6kh3", "0d6", "(level)d(level)", "yes", "no", "level"),
    *("spell.level", "class", "money", "downtime", "castable", "tries", "helpers", "spells", "roll"),
    *("natural", "margin", "passed", "time", "cost", "progress", "teacher.fee", "source.kind"),
    *("spell.pages", "free_pages", "arcana", "guild", "rank", "fee", "ink[level]", "'a'", '""'),
    *("faces(6)", "has(a)", "count(class)", "total(spells,spell.level)", "best(helpers,d6)", "__class__"),
    *("level.__class__", "os.system"),
)
_SIGNS = (
    *("+", "-", "*", "/", "^", "x", "×", "÷", "−", "<", ">=", "=", "!=", "and", "or", "per", "in", "vs"),
)
_AFTER = (
    *("%", "gp", "sp", "days", "weeks", "h", "months", "actions", "!", "²", "kl2", "dl1", "per day"),
    *("count 3+", "keep highest 0"),
)
_FUNCTIONS = (
    *("min", "max", "floor", "ceil", "round", "abs", "modifier", "if", "faces", "knows", "ink", "total"),
    *("eval",),
)
_NOISE = [
    *"[]{}():,-#&*!|>'\"%@`?\\=.\t\n\r\0 ",
    *(
        "\n  ",
        "- ",
        ": ",
        "---\n",
        "&a ",
        "*a",
        "<<: ",
        "!!python/object:os.system ",
        "%YAML 9.9\n",
        "“",
        "”",
    ),
    *("\u00a0", "\u2028", "\ufeff", "\ufdd0", "\U0001f9d9", "İ", "ß", '"\\ud800"', '"\\U99999999"', "~"),
]
_KEYS = (
    *("name", "kind", "from", "makes", "every", "approval", "needs", "helpers", "goal", "steps"),
    *("success", "failure", "when", "ask", "remember", "cost", "time", "roll", "secret", "pass", "fail"),
    *("bands", "then", "if", "else", "type", "choices", "default", "min", "max", "of", "castable"),
    *("spell_limit", "free_spells", "spellbook", "pages", "fields", "spell_fields", "values", "tables"),
    *("coins", "enabled", "class", "intelligence", "1-3", "4+"),
)
_WORDS = (
    *("grimoires", "scrolls", "learning", "research", "copy", "book", "week", "together", "take turns"),
    *("teacher", "scroll", "text", "amount", "gm", "repeat", "fail", "flaw", "give scroll"),
    *("learn spell", "forget spell", "use up source", "close until gm", "go to step 1"),
    *("close until better level", "tell table: {spell} {source} {teacher}", "give item {class}"),
    *("set level to 0", ""),
)
_EFFECTS = (
    "pay {}",
    "gain {}",
    "add {} to progress",
    "set arcana to {}",
    "remember x as {}",
    "give {} scrolls",
)
_EFFECTS += ("close for {}", "close until level {}", "condition Ill for {} days", "tell player: {{{}}}")
_OF_THE_LANGUAGE = {
    *(*names.FACTS, *names.WORK, DAY, WEEK, ACTION, "faces", "has:", "holds:", "count:", "knows:"),
    *("spell.mention", "character mention", "source mention", "teacher mention"),
}


def formula(rng, depth=3):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(_VALUES)
    a, b, c = (formula(rng, depth - 1) for _ in range(3))
    return rng.choice(
        [
            *[f"{a} {rng.choice(_SIGNS)} {b}"] * 4,
            *[f"{a} {rng.choice(_AFTER)}"] * 2,
            f"{rng.choice(_FUNCTIONS)}({', '.join([a, b, c][: rng.randint(1, 3)])})",
            rng.choice([f"({a})", f"-{a}", f"not {a}", f"({a})d({b})", f"if {a} > 1 then {b} else {c}"]),
        ]
    )


def damaged(rng, text):
    """As a slip of the hand, a bad paste or a broken file would leave it."""
    for _ in range(rng.choice([1, 1, 2, 5])):
        pieces = rng.choice([list(text), re.split(r"(\W)", text), text.splitlines(keepends=True)]) or [""]
        at = rng.randrange(len(pieces))
        new = rng.choice(["", rng.choice(pieces), rng.choice(_NOISE), rng.choice(_VALUES), " "])
        pieces[at] = rng.choice([new, new + pieces[at]])
        text = "".join(pieces)
    return text


def reshaped(rng, text):
    """Sound YAML, with something changed or added where it may not belong."""
    content = read(text).content
    groups, waiting = [], [content]
    while waiting:
        groups.append(group := waiting.pop())
        waiting += [
            one
            for one in (group.values() if isinstance(group, dict) else group)
            if one and not isinstance(one, str)
        ]
    for _ in range(rng.choice([1, 1, 2])):
        group = rng.choice(groups)
        new = rng.choice([formula(rng, 1), rng.choice(_WORDS), rng.choice(_EFFECTS).format(formula(rng, 1))])
        new = rng.choice(
            [*[new] * 5, [new], {rng.choice(_KEYS): new}, json.loads(json.dumps(rng.choice(groups)))]
        )
        keys = [*group, *rng.sample(_KEYS, 2)] if isinstance(group, dict) else range(len(group))
        group[rng.choice(keys)] = new
    return json.dumps(content, ensure_ascii=False)


def phrase(rng, key):
    """What GMs have typed for this option, with words of other phrases among it."""
    words = rng.choice(_phrases()[key]).split(" ")
    for _ in range(rng.choice([0, 1, 1, 2, 6])):
        other = rng.choice(rng.choice(list(_phrases().values()))).split(" ")
        at, start = rng.randrange(len(words) + 1), rng.randrange(len(other))
        new = rng.choice(
            [other[start : start + rng.randint(1, 3)], [rng.choice(_VALUES)], [], words[at : at + 2] * 40]
        )
        words[at : at + rng.randint(0, 1)] = new
    text = " ".join(words)
    return clean(text if rng.random() < 0.8 else damaged(rng, text))[:500]


@cache
def _phrases():
    typed = [rule["typed"] for rule in read((PHRASINGS / "practice.yaml").read_text("utf-8")).content]
    typed += [options for options, _ in kinds()]
    keys = ("cost", "time", "roll", "gain", "fail", "needs", "results", "source", "every")
    return {key: [one[key] for one in typed if key in one] for key in keys}


def case(number):
    """A rule file, or the options of /activity add."""
    rng = Random(number)
    if number % 2:
        keys = rng.sample(list(_phrases()), rng.choice([1, 1, 2]))
        usual = {"kind": rng.choice(["other", "other", "learning"]), "cost": "100 gp", "time": "2 days"}
        return (
            usual
            | {"roll": "d20" if "results" in keys else "d6 > 2"}
            | {key: phrase(rng, key) for key in keys}
        )
    luck = rng.random()
    if luck < 0.4:
        typed = formula(rng) if rng.random() < 0.8 else damaged(rng, formula(rng))
        key = rng.choice(["cost", "time", "roll", "roll", "gain", "needs", "fail"])
        written = {"time": f"({typed}) days", "fail": rng.choice(_EFFECTS).format(typed)}.get(key, typed)
        return {
            "kind": rng.choice(["other", "research"]),
            "time": "1 day",
            "roll": "d6 > 2",
            key: clean(written),
        }
    if luck < 0.45:
        return "".join(rng.choices([*_NOISE, *_KEYS, *_VALUES], k=rng.randrange(40)))
    good = rng.choice(_examples()) if rng.random() < 0.6 else write(read_file(random_rule(number).text)[0])
    return damaged(rng, good) if luck < 0.65 else reshaped(rng, good)


class _Whichever(dict):
    """Gives the same answer to every question."""

    def __init__(self, number):
        super().__init__(any=number % 2)

    def __missing__(self, topic):
        return self["any"]

    def get(self, topic):
        return self[topic]


_MADE_UP = ("worked:", "sheet:", "each ", "listed:")  # how the names that nobody types begin


def try_out(typed):
    """Says whether it was accepted. Anything but a refusal is raised."""
    sheet = {"level": 5, "intelligence": 14, "knows": ["1a"], "money": 20_000_00}
    try:
        pupil = pupil_under(typed if isinstance(typed, str) else json.dumps(DECLARED), **sheet)
        if isinstance(typed, dict):
            rule = one_step.understood(pupil.world.charter, "Typed", typed, _Whichever(len(str(typed))))
            charter = editing.with_activity(pupil.world.charter, rule.activity, rule.fields)
            pupil.world = replace(pupil.world, charter=charter)
    except Refusal as refusal:
        assert str(refusal).strip()
        return False
    exported = editing.exported(pupil.world.charter)
    read_back = read_file(write(exported))[0]
    # A file's no-break spaces are read as plain ones.
    assert read_back == exported or repr(read_back) == repr(exported).replace(r"\xa0", " ")
    pupil.give("grimoire", "Tome", "1a", "2a", legible=True)
    listed = campaign.rules_of(pupil.world.charter).listed
    for one in Random(len(str(typed))).sample(listed, min(len(listed), 2)):
        reads = {name for name in one.activity.reads if not name.startswith(_MADE_UP)}
        assert reads <= {*_OF_THE_LANGUAGE, *one.activity.fields, *one.activity.remembered}
        _describe(pupil, one)
        _play(pupil.copy(), one)
    with suppress(Refusal):
        pupil.week(roll=seeded(1))
        pupil.do("wizard.levelup", roll=seeded(1))
    pupil.sheet()
    return True


def _describe(pupil, listed):
    scene = replace(pupil.scene, by_gm=True)
    list(activity_in_words(listed.activity, for_gm=False))
    with suppress(Refusal):
        list(described(scene, listed, 8))
        work = odds.supposed(scene, listed, odds.any_spell(2))
        list(trials.one_game(scene, work, Given(), seeded(1)))
        with refusing(scene, listed.written.name):
            is_small = not forecast(odds.outset_of(scene, work, Move(verb="")), 1000).games
        if is_small:  # the whole budget takes seconds, which are better spent on more inputs
            odds.card(scene, work, Move(verb=""))


def _play(pupil, listed):
    activity, dice = listed.activity, seeded(2)
    move = Move(verb=subjects.verb_of(listed), activity_name=activity.name)
    if activity.makes:
        move = move.but(name="A book") if activity.makes == "book" else move.but(item="Tome")
    if activity.about_a_spell:
        move = move.but(spell="1a" if activity.written.kind in ("scrolls", "grimoires") else "2a")
    for _ in range(8):
        try:
            quote = pupil.quote(move)
            if consent := quote.consent:
                granted = move.but(granted=(*move.granted, consent.key))
                move = (
                    consent.answer(Turn(pupil.scene, dice), _answers(consent.blanks))
                    if consent.answer
                    else granted
                )
                continue
            pupil.do(move, roll=dice)
        except Incomplete as incomplete:
            move = incomplete.form.fill(_answers(incomplete.form.blanks))
            continue
        except Refusal:
            return
        pupil.sheet()
        engine.open_moves(pupil.scene)
        if not pupil.wizard.projects:
            return
        move = making.work_on(pupil.wizard.projects[0])


def _answers(blanks):
    return {blank.key: blank.default or (*blank.choices, "2")[0] for blank in blanks}


@cache
def _examples():
    files = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.yaml"))]
    return [*files * 3, *map(presets.text_of, presets.NAMES)]


def _hang(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--first", type=int, default=int(time.time()) * 1000, help="the first input's number")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, _hang)
    counts, places, slowest = Counter(), set(), (0.0, 0)
    number, end = options.first, time.monotonic() + options.seconds
    while number == options.first or time.monotonic() < end:
        typed, began = case(number), time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, 15)
        try:
            counts["accepted" if try_out(typed) else "refused"] += 1
        except Exception as error:
            counts["faults"] += 1
            if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in places:
                places.add(place)
                print(f"Input {number}: {str(typed)[:200]!r}\n{traceback.format_exc(-3)}", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        slowest = max(slowest, (time.process_time() - began, number))
        number += 1
    print(f"From {options.first}: {dict(counts)}. The slowest was {slowest[1]}, at {slowest[0]:.2f} s.")
    sys.exit(bool(places))


if __name__ == "__main__":
    main()
