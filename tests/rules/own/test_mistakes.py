"""Each kind of mistake in a file is named with its line, its word, the nearest right word and an example."""

import pytest

from rules.own.changing import editing
from rules.own.effects.effect import FIELD
from rules.own.files.reading import read_file
from rules.own.files.writing import write
from rules.values import Refusal
from tests.support.data_rules import ahead, pupil_under

GOOD = """\
fields:
  arcana: 2
tables:
  ink: {1: 25, 2: 100, 3: 150}
activities:
  - name: Brew
    kind: other
    steps:
      - name: Mixing
        cost: ink[d3]
        time: 2 days
        roll: d20 + arcana >= 12
        fail: lose 1 day
      - name: Tasting
        roll: d6
        bands:
          1-2: fail
          3-6: gain 50
"""

# What is replaced, by what, and the parts of the refusal.
MISTAKES = {
    "a misspelt name": ("+ arcana", "+ arcanna", "Line 12 (roll)", "“arcanna”", "Did you mean “arcana”?"),
    "an unknown name": ("+ arcana", "+ luck", "Line 12", "“luck”", "fields", "luck: 0"),
    "a misspelt table": ("ink[d3]", "inks[d3]", "Line 10", "“inks”", "mean “ink”?", "{1: 25, 2: 100}"),
    "a misspelt key": ("cost:", "cots:", "Line 10", "“cots”", "mean “cost”?"),
    "a misspelt kind": ("other", "reserch", "Line 7", "“reserch”", "mean “research”?", "Use one of"),
    "a misspelt effect": ("gain 50", "gian 50", "Line 18", "“gian 50”", "mean “gain", "“pay 50”"),
    "a misspelt step": ("lose 1 day", "go to Tastng", "Line 13", "“Tastng”", "mean “tasting”?", "step 2"),
    "a misspelt field": ("gain 50", "add 1 to arkana", "Line 18", "“arkana”", "mean “arcana”?"),
    "a missing row": ("ink[d3]", "ink[d4]", "Line 10", "no row for 4", "else"),
    "a row twice": ("2: 100", "1-2: 100", "Line 4", "1 is there twice", "1-5 and 6-10"),
    "an unreachable step": ("fail: lose 1 day", "then: succeed", "Line 14", "Nothing leads", "go to"),
    "a loop that spends nothing": (
        "bands:\n          1-2: fail\n          3-6: gain 50",
        "then: repeat",
        *("Line 14", "at no cost", "time: 1 day"),
    ),
    "a gap between bands": ("3-6", "4-6", "Line 16", "a roll of 3", "else: nothing"),
    "bands that overlap": ("3-6", "2-6", "Line 16", "2 is there twice"),
    "a time with no unit": ("2 days", "2", "Line 11", "hours, days or weeks", "2 * spell.level weeks"),
    "a roll with no target": (" >= 12", "", "Line 12", "needs a target", "d20 + level >= 15"),
    "a value that needs itself": ("arcana: 2", "arcana: arcana + 1", "Line 2", "depends on itself"),
    "a cost that needs itself": ("ink[d3]", "cost + 1", "Line 10", "depends on itself"),
    "an if with no then": ("lose 1 day", "{if: natural = 1}", "Line 13", "no “then”", "then fail"),
    "a tab": ("        time", "\ttime", "Line 11", "Indent with spaces"),
    "no space after a colon": ("time: 2", "time:2", "Line 11", "a colon and a space", "cost: 50"),
    "no space after the only colon": ("arcana: 2", "arcana:2", "Line 1", "“arcana:2”", "a colon and a space"),
    "no colon": ("time: 2", "time 2", "Line 11", "a colon and a space"),
    "an equals sign": ("time: 2", "time = 2", "Line 11", "a colon and a space"),
    "a line too far in": ("        time", "          time", "Line 11", "indented too far"),
    "a line too far out": ("        time", "       time", "Line 11", "Line it up"),
    "a step's key on the activity": ("kind: other", "cost: 5", "Line 7", "belongs under steps"),
    "a missing dash": ("- name: Tasting", "  name: Tasting", "Line 14", "twice", "“- ”"),
    "a second colon": ("lose 1 day", "tell gm: Oh: no", "Line 13", "quotation marks"),
    "an open bracket": ("3: 150}", "3: 150", "Line 4", "unclosed"),
    "an open quotation mark": ("name: Brew", 'name: "Brew', "Line 6", "isn't closed"),
    "an exclamation mark for not": ("cost: ink[d3]", "when: !caster", "Line 10", "“not”"),
    "a list for a word": ("kind: other", "makes: [book]", "Line 7", "Use one of"),
    "no name": ("name: Brew", "description: Brew", "Line 6", "“name:” is missing"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_pointed_out(mistake):
    old, new, *parts = MISTAKES[mistake]
    assert old in GOOD
    with pytest.raises(Refusal) as refused:
        pupil_under(GOOD.replace(old, new, 1))
    assert [part for part in parts if part not in str(refused.value)] == [], str(refused.value)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        GOOD.replace("  ", "\u00a0\u00a0"),
        GOOD.replace("cost:", "Cost :").replace("steps:", "STEPS:"),
        GOOD.replace("name: Brew", "name: “Brew”"),
        GOOD.replace("      - ", "      – "),
        f"---\n{GOOD}...\n",
        f"```yaml\n{GOOD}```\n",
    ],
)
def test_a_file_as_people_save_it_is_the_same_rule(saved):
    assert read_file(saved)[0] == read_file(GOOD)[0]


def one_activity(steps, declared=""):
    return pupil_under(f"{declared}\nactivities: [{{name: It, steps: [{steps}]}}]")


@pytest.mark.parametrize("order", [list, reversed])
def test_a_long_chain_of_values_works_in_any_order(order):
    values = ", ".join(order(["v0: 1", *(f"v{n + 1}: v{n} + 1" for n in range(20))]))
    assert ahead(one_activity("{cost: v20}", f"values: {{{values}}}").scene, "It").money == 21_00


def test_a_field_that_is_written_with_spaces_can_be_changed():
    pupil = one_activity("{then: add 2 to library value}", "fields: {library value: 1}")
    assert ahead(pupil.scene, "It").tallies[FIELD, "library_value"] == 2


def test_a_question_after_lost_time_waits_for_the_next_move():
    pupil = one_activity("{then: lose 1 day}, {ask: {sum: How much?}, cost: sum}")
    pupil.do("downtime.start", activity_name="It")
    pupil.do("downtime.work", answer="7")
    assert (pupil.wizard.money, pupil.wizard.hours, pupil.wizard.projects) == (993_00, 992, ())


@pytest.mark.parametrize("text", ["tables: {t: {if: 1}}", "name: '“Quoted”'"])
def test_awkward_words_are_exported_as_they_came(text):
    exported = editing.exported(pupil_under(text).world.charter)
    assert read_file(write(exported))[0] == exported


@pytest.mark.parametrize(
    ("first", "cost", "expected"),
    [
        ("{time: 10 hours}", "downtime / 1 hour", 990),
        ("{then: add 2 to most}", "vigour", 5),
        ("{then: [give item Ink, give item Ink]}, {then: use up item Ink}", "7 * holds(Ink)", 7),
    ],
)
def test_the_odds_see_what_an_earlier_step_changed(first, cost, expected):
    pupil = one_activity(f"{first}, {{cost: {cost}}}", "fields: {most: 3, vigour: most}")
    assert ahead(pupil.scene, "It").money == expected * 100
