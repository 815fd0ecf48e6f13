"""No rule holds up the bot: what can't fit is refused, and the rest meets a budget in steps."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules import presets, shelf
from rules.own import budget, campaign, limits
from rules.own.changing import editing
from rules.own.files.reading import read_file
from rules.own.trying import affording, straining
from rules.play import calendar, engine
from rules.values import Refusal, why_refused
from services.imports.campaigns.archive import read_archive
from tests.support.advances import gm_of
from tests.support.data_rules import EXAMPLES, joins, playing_by, pupil_under, scene
from tests.support.files import check_export, export_files
from tests.support.own.greedy import GREEDY, WORST, WORST_ROUNDS, file_of, loop
from tests.support.pupil import seeded

RENT = {"name": "Rent", "every": "week", "steps": [{"cost": 7}]}
HERDING = loop(
    "Herding", "herd", "gain 1 gp", first={"cost": 5, "roll": "d20 > 10", "fail": "tell player: A wolf."}
)
BY_THE_HERD = file_of(HERDING, RENT, fields={"herd": 1})


def week_of(pupil, dice=None):
    """Its happenings, and the steps that they took."""
    meter = budget.Meter()
    with meter.running():
        happenings = list(calendar.pass_days(pupil.scene, 7, dice or seeded(1), lambda: "t", capped=False))
    pupil.world = happenings[-1].turn.world
    return happenings, meter.pieces / budget.STEP


async def as_an_earlier_release(table, text):
    async with table.bot.store.change(gm_of(table)) as writer:
        writer.world = replace(
            writer.world, charter=editing.with_file(writer.world.charter, *read_file(text))
        )


async def test_the_greedy_rule_is_refused_by_name(table):
    await playing_by(table, "")
    refusal = await table.gm.run("activity import", file=("rules.yaml", GREEDY.encode()))
    assert refusal.refused and "2,000 steps a week" in refusal and "in place of a loop" in refusal
    assert "Tithe 0" in refusal and "over 804 steps a week" in refusal and "37 more" in refusal


async def test_it_can_be_kept_switched_off_but_not_turned_on(table):
    await playing_by(table, file_of(loop("Tithe", 400, "gain 1 gp") | {"enabled": "no"}))
    refusal = await table.gm.run("activity edit", activity="Tithe", enabled=True)
    assert refusal.refused and "too little room" in refusal


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (file_of(loop("Count", 400, "gain 1 gp", every="")), "800 steps that one move has"),
        (file_of(*(RENT | {"name": f"Fee {n}", "every": "day"} for n in range(60))), "less often"),
        (WORST.replace(f"< {WORST_ROUNDS}", f"< {WORST_ROUNDS + 1}"), "too little room"),
    ],
    ids=["one move", "many days", "a round too many"],
)
def test_what_cannot_fit_is_refused(text, says):
    with pytest.raises(Refusal, match=says):
        affording.check(pupil_under(text).scene)


def test_the_worst_that_is_accepted_plays_whole_within_its_budget():
    pupil = pupil_under(WORST)
    affording.check(pupil.scene)
    happenings, steps = week_of(pupil)
    assert len(happenings[-1].turn.dice) == 4 * WORST_ROUNDS
    assert 0.95 * limits.BUDGET_OF_UPKEEP < steps <= limits.BUDGET_OF_UPKEEP


def test_all_published_upkeep_together_leaves_most_of_the_week():
    texts = [
        *map(presets.text_of, presets.NAMES),
        *(p.read_text("utf-8") for p in EXAMPLES.parent.glob("*/*.yaml")),
    ]
    sets = [campaign.RuleSet(read_file(text)[0]) for text in texts if "every:" in text]
    weekly = [one.activity(written) for one in sets for written in one.file.activities if written.every]
    assert len(weekly) > 4 and sum(map(budget.least_in_a_week, weekly)) < budget.UPKEEP / 10


def test_a_stored_greedy_rule_keeps_to_the_budget_and_crowds_out_no_rent():
    pupil = pupil_under(file_of(*json.loads(GREEDY)["activities"], RENT))
    _, steps = week_of(pupil)
    assert steps <= limits.BUDGET_OF_UPKEEP
    assert pupil.wizard.money == 993_00


async def test_stored_rules_that_do_not_fit_can_be_removed_one_by_one(table):
    await playing_by(table, "")
    await as_an_earlier_release(table, file_of(*json.loads(GREEDY)["activities"][:3]))
    preview = await table.gm.run("activity remove", activity="Tithe 0")
    assert "is removed" in await table.gm.press(preview, "Remove")


async def test_stored_rules_come_back_from_an_export_but_cannot_be_written_into_one(table):
    await playing_by(table, "")
    await as_an_earlier_release(table, file_of(loop("Tithe", 400, "gain 1 gp")))
    (file,) = await export_files(table.bot.store, gm_of(table))
    archive = read_archive([file.content])
    check_export(archive)
    with pytest.raises(Refusal, match="Tithe"):
        check_export(archive.but(over_budget=False))


async def test_a_loop_on_a_field_is_left_out_whole_and_the_gm_is_told_once(table):
    await playing_by(table, "")
    await as_an_earlier_release(table, BY_THE_HERD)
    await joins(table, "Bo", table.other)
    await joins(table, "Cy", table.other)
    for name in ("Ada", "Cy"):
        await table.gm.run("gm set", wizard=name, field="herd", value="5000")
    for _ in range(2):
        assert "Advanced" in await table.gm.confirm("gm advance", weeks=2)
    purses = [(await scene(table, name)).wizard.money / 100 for name in ("Ada", "Bo", "Cy")]
    assert purses == [20_000 - 4 * 7, 20_000 - 4 * (7 + 5 - 1), 20_000 - 4 * 7]
    assert sum(one.text.count("takes too many steps") for one in table.whispers) == 1
    assert "was left out 4 times" in await table.gm.run("wizard sheet", wizard="Cy")
    for command in ("wizard sheet", "downtime status"):
        assert "too many steps" not in await table.player.run(command)


def test_the_dice_of_what_is_left_out_are_kept_and_the_player_is_told_nothing():
    pupil = pupil_under(file_of(HERDING, fields={"herd": 5000}))
    turn = week_of(pupil, lambda sides: 17)[0][-1].turn
    assert [(die.face, die.open) for die in turn.dice] == [(17, False)]
    assert {note.audience for note in turn.notes} == {"gm"}


def test_a_long_move_rests_so_that_its_dice_stand():
    pupil = pupil_under(
        file_of(loop("Dig", 300, "gain 1 gp", every="", first={"time": "1 hour", "roll": "d6 > 1"}))
    )
    pupil.do("downtime.start", activity_name="Dig")
    pupil.do("downtime.work", 4)
    assert 1000_00 < pupil.wizard.money < 1300_00
    while pupil.wizard.projects:
        pupil.do("downtime.work")
    assert pupil.wizard.money == 1300_00


def repeating(text):
    pupil = pupil_under(text, hours=100_000)
    pupil.do("downtime.start", activity_name="Dig")
    pupil.do("downtime.plan", project="Dig", repeat=True)
    return pupil


def test_an_order_with_years_in_hand_keeps_to_its_own_budget():
    pupil = repeating(file_of(loop("Dig", 50, "gain 1 gp", every="", first={"time": "1 hour"}), RENT))
    happenings, steps = week_of(pupil)
    assert steps < limits.BUDGET_OF_AN_ORDER + 2 * limits.BUDGET_OF_A_MOVE
    assert "goes on next week" in happenings[-1].turn.notes[0].text
    hours = 100_056 - pupil.wizard.hours
    assert hours > 1 and pupil.wizard.money == (1000 - 7 + 50 * hours) * 100
    week_of(pupil)
    assert 100_112 - pupil.wizard.hours >= 2 * hours


def test_how_much_work_fits_in_a_week_tells_no_secret():
    first = {"time": "1 hour", "secret": "yes", "roll": "d40"}
    text = file_of(loop("Dig", "roll", "tell gm: Deeper.", every="", first=first))
    seen = []
    for face in (1, 40):
        pupil = repeating(text)
        happenings, _ = week_of(pupil, lambda sides, face=face: face)
        seen.append([note.text for one in happenings for note in one.turn.notes if note.audience != "gm"])
        assert 100_056 - 100 < pupil.wizard.hours < 100_056 - 7
    assert seen[0] == seen[1]


def test_a_sheet_tries_only_so_many_long_activities():
    pupil = pupil_under(file_of(*(loop(f"Job {n}", 100, "gain 1 gp", every="") for n in range(12))))
    meter = budget.Meter()
    with meter.running():
        assert engine.open_moves(pupil.scene)
    assert meter.pieces / budget.STEP < limits.BUDGET_OF_BUTTONS + 2 * limits.BUDGET_OF_A_MOVE


def refusal_of(text):
    return why_refused(straining.check, pupil_under(text).scene, pupil_under(file_of(RENT)).scene) or ""


async def test_an_upkeep_that_a_large_field_would_skip_is_refused_until_the_field_has_a_max(table):
    await playing_by(table, "")
    refusal = await table.gm.run("activity import", file=("rules.yaml", BY_THE_HERD.encode()))
    assert refusal.refused and "Herding" in refusal and "let off" in refusal and "a max" in refusal
    assert refusal_of(file_of(HERDING, fields={"herd": {"default": 1, "max": 5000}}))
    text = file_of(HERDING, fields={"herd": {"default": 1, "max": 100}})
    assert not refusal_of(text)
    pupil = pupil_under(text.replace('"default": 1', '"default": 100'))
    week_of(pupil, lambda sides: sides)
    assert pupil.wizard.money == (1000 - 5 + 100) * 100


@pytest.mark.parametrize(
    ("rounds", "is_refused"),
    [("money", True), ("xp", True), ("0 - debt", True), ("min(xp, 20)", False), ("level", False)],
)
def test_an_upkeep_is_tried_with_the_sheet_at_its_utmost(rounds, is_refused):
    assert bool(refusal_of(file_of(loop("Tax", rounds, "pay 1 gp"), fields={"debt": 0}))) == is_refused


def test_an_upkeep_that_rolls_until_it_passes_is_accepted():
    assert not refusal_of(
        file_of({"name": "Luck", "every": "week", "steps": [{"roll": "d6 > 5", "cost": 1, "fail": "repeat"}]})
    )


@pytest.mark.parametrize(("dice", "is_refused"), [("d40", False), ("d1000", True)])
def test_a_secret_loop_that_could_have_to_rest_is_refused(dice, is_refused):
    first = {"time": "1 hour", "secret": "yes", "roll": dice}
    why = refusal_of(file_of(loop("Dig", "roll", "tell gm: Deeper.", every="", first=first)))
    assert ("would tell the player" in why) == is_refused


def test_a_secret_loop_after_a_long_open_one_rests_in_neither_world():
    steps = [
        {"remember": {"n": 0, "m": 0}, "time": "1 hour"},
        {"then": ["add 1 to n", "gain 1 gp", "if n < 100 then repeat"]},
        {"secret": "yes", "roll": "d40"},
        {"then": ["add 1 to m", "tell gm: Deeper.", "if m < roll then repeat"]},
    ]
    for face in (1, 40):
        pupil = pupil_under(file_of({"name": "Dig", "steps": steps}))
        pupil.do("downtime.start", activity_name="Dig")
        pupil.do("downtime.work", face)
        assert not pupil.wizard.projects


def test_a_long_step_is_finished_once_its_die_has_fallen():
    fines = [f"pay min(1, {' + '.join(['fine'] * 20)}) gp"] * 20
    steps = [
        {"remember": {"n": 0}, "time": "1 hour"},
        {"then": ["add 1 to n", "gain 1 gp", "if n < 110 then repeat"]},
        {"roll": "d6 > 1", "fail": fines},
    ]
    values = {"fine": " + ".join(["level"] * 20)}
    pupil = pupil_under(file_of({"name": "Dig", "steps": steps}, values=values))
    pupil.do("downtime.start", activity_name="Dig")
    pupil.do("downtime.work", 1)
    assert pupil.wizard.money == (1000 + 110 - 20) * 100 and not pupil.wizard.projects


def test_no_published_rule_is_refused_as_a_strain():
    files = [*EXAMPLES.parent.glob("*/*.yaml"), *Path(shelf.__file__).parent.glob("*.yaml")]
    texts = [text for path in files if "repeat" in (text := path.read_text("utf-8"))]
    assert texts and not any(map(refusal_of, texts))
