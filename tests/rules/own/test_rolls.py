"""Degrees of success, what a quote says and offers, and approval that hangs on a condition."""

import pytest

from rules.own.activities.rule_set import RuleSet
from rules.own.files.reading import read_file
from rules.own.mistakes import Mistake
from tests.support.data_rules import ahead, finds, playing_by, pupil_under, rolling, spent


def rule(step, **keys):
    more = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    return f"activities:\n  - name: Try\n{more}    steps:\n" + "".join(f"      - {one}\n" for one in step)


async def test_degrees_of_a_roll_under(table):
    step = (
        "{time: 1 day, roll: d20 <= 12, degrees: {by: 5, up: 1}, bands: {critical success: gain 9, "
        "success: gain 2, else: fail}}"
    )
    await playing_by(table, rule([step]))
    quote = await table.player.run("downtime start", activity="Try")
    assert "• 35%: 9 gp\n• 25%: 2 gp\n• 40%: you fail" in quote
    await rolling(table, table.player, quote, "Confirm and work", 7)
    assert await spent(table) == (-9, 8)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("{roll: d20, degrees: 10, then: gain roll}", "against a target"),
        ("{time: 1 day, degrees: 10}", "against a target"),
        ("{roll: d20 >= 9, degrees: level}", "fixed number"),
        ("{roll: d20 >= 9, degrees: 10, bands: {success: nothing}}", "No band takes"),
        ("{roll: d20 >= 9, degrees: 10, bands: {sucess: nothing, else: fail}}", "Did you mean"),
        ("{roll: d20 >= 9, then: if degree = success then gain 1}", "degrees"),
        ("{time: 1 day, shown_as: a die}", "needs a roll"),
    ],
)
def test_a_mistake_is_named(step, said):
    with pytest.raises(Mistake, match=said):
        RuleSet(read_file(rule([step]))[0]).check()


@pytest.mark.parametrize(
    "steps",
    [
        ["{time: 1 day, roll: d20 >= 9, secret: yes, pass: gain 77}"],
        ["{time: 1 day, roll: d20 >= 9, fail: fail}", "{cost: 77 * d6, secret: yes}"],
        [
            "{remember: {odds: d100 + 77}, secret: yes}",
            '{time: 1 day, roll: d20 >= odds, shown_as: "77 or {odds}"}',
        ],
    ],
)
async def test_a_quote_names_no_sequel_that_is_secret(table, steps):
    await playing_by(table, rule(steps))
    quote = await table.player.run("downtime start", activity="Try")
    assert "The roll" in quote or "in secret" in quote
    assert "%: you" not in quote and "77 or" not in quote and "77 gp" not in quote


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["{time: 1 day, roll: d20 >= 9, pass: gain 77 * roll}"], "60%: you earn 693 gp to 1,540 gp"),
        (
            ["{time: 1 day, roll: d20 >= 9, fail: fail}", "{cost: 77 * d6}"],
            "60%: you spend 77 gp to 462 gp more",
        ),
    ],
)
async def test_a_sequel_that_is_unsure_is_given_as_its_least_and_its_most(table, steps, told):
    await playing_by(table, rule(steps))
    assert told in await table.player.run("downtime start", activity="Try")


@pytest.mark.parametrize(("level", "asks"), [(4, True), (5, False)])
async def test_approval_on_a_condition(table, level, asks):
    await playing_by(table, rule(["time: 1 day"], approval="level < 5"), level=level)
    assert ("Sent to the GM" in await table.player.confirm("downtime start", activity="Try")) is asks
    assert "approves each start where level is under 5" in await table.player.run(
        "activity show", activity="Try"
    )


def test_work_on_a_spell_with_a_colon_in_its_name_names_it_once():
    ada = pupil_under(rule(["time: spell.level days"]), knows=["1a"], level=3)
    ada.put(ada.world.spells["1a"].but(name="Word: Hush"))
    ada.do("downtime.start", activity_name="Try", spell="1a")
    assert ada.quote("downtime.abandon").title.count("Word") == 1


async def test_a_long_name_fits_on_its_buttons(table):
    name = "Poring over the Ætheric Concordance for an entire night and a morning"
    await playing_by(table, "")
    for called, kind in ((name, "other"), ("Quickly", "learning"), (name + "s", "learning")):
        await table.gm.confirm("activity add", name=called, kind=kind, time="1 day")
    await finds(table, "grimoire", "One")
    await table.gm.run("teacher add", name="Orlo", spells="One")
    assert name in await table.player.press(await table.player.run("wizard sheet"), "Poring")
    quote = await table.player.run("learn start", spell="One")
    assert "With Orlo" in await table.player.press(quote, "Quickly, with Orlo")


def test_a_fixed_number_that_hangs_on_a_switch_is_the_one_that_the_switch_picks():
    bands = "bands: {critical success: gain 9, else: nothing}"
    step = f"{{cost: 1, roll: d20 >= 10, degrees: {{by: 'if(hard, 10, 5)'}}, {bands}}}"
    pupil = pupil_under(f"values: {{hard: yes}}\nactivities: [{{name: Job, steps: {step}}}]")
    assert ahead(pupil.scene, "Job").tallies["gained", ""] == 9_00 / 20
