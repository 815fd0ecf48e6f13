"""No abandoning or restarting gets a player a second roll, or out of a bad one."""

import asyncio

import pytest

from rules.plans import Unplayable
from rules.turn import Turn
from rules.values import Refusal
from services.core.transactions import Caller
from services.moves import quotes
from tests.support.data_rules import (
    at_once,
    example,
    playing_by,
    pupil_under,
    request,
    scene,
    spent,
    take_rules,
    works,
)
from tests.support.two_worlds import two_worlds


@pytest.mark.slow
async def test_a_rolled_price_stands_when_the_work_is_begun_anew(table):
    await playing_by(table, example("market-inks"))
    await table.gm.run("gm grant", wizard="Ada", spells="Three")
    assert "450 gp" in await works(table, "scroll scribe", 3, 3, 3, spell="Three")
    for _ in range(2):
        await table.player.confirm("scroll abandon")
        quote = await table.player.run("scroll scribe", spell="Three")
        assert "450 gp" in quote and "still stand" in quote
        await table.player.press(quote, "Confirm")
    await works(table, "scroll work")
    assert await spent(table) == (450, 168)
    assert "150 gp" in await works(table, "scroll scribe", 1, 1, 1, spell="Three")


def begin(pupil, *faces):
    return pupil.do("downtime.start", *faces, activity_name="Job")


def job(steps, more=""):
    return pupil_under(f"activities: [{{name: Job, steps: {steps}, {more}}}]")


def test_a_later_steps_dice_wait_for_that_step():
    pupil = job("[{cost: d6}, {time: d6 days}]")
    begin(pupil, 2)
    pupil.do("downtime.work", 6)
    pupil.do("downtime.work", hours=1)
    pupil.do("downtime.abandon")
    begin(pupil)
    pupil.do("downtime.work")
    assert (pupil.wizard.money, pupil.wizard.hours) == (996_00, 1000 - 1 - 48)


def test_a_good_roll_is_not_paid_twice():
    pupil = job("[{remember: {loot: d100}, cost: 1, then: gain loot}, {ask: {more: {question: Go on?}}}]")
    begin(pupil, 100)
    pupil.do("downtime.work")
    pupil.do("downtime.abandon")
    begin(pupil, 1)
    pupil.do("downtime.work")
    assert pupil.wizard.money == 1099_00


@pytest.mark.parametrize(
    ("steps", "faces"),
    [
        ("[{cost: 1, then: gain 100 xp}, {cost: 50}]", ()),
        ("[{cost: 1, roll: 50%, pass: succeed}, {cost: 50}]", (99,)),
        ("[{cost: 1, roll: d6}, {cost: 10 * roll}]", (6,)),
    ],
)
def test_what_is_owed_is_not_abandoned(steps, faces):
    pupil = job(steps.replace("{cost: 50}", "{ask: {pay: {question: Pay?, type: yes-no}}, cost: 50}"))
    begin(pupil)
    pupil.do("downtime.work", *faces)
    with pytest.raises(Refusal, match="price still to pay"):
        pupil.plan("downtime.abandon")


@pytest.mark.parametrize(
    ("steps", "face"),
    [
        ("{cost: 1, roll: 50%, fail: repeat}", 99),
        ("[{cost: 1, roll: 50%, fail: fail}, {cost: 50}]", 1),
        ("[{cost: 1, roll: 50%, fail: pay 5}, {cost: 50}]", 99),
    ],
)
def test_work_that_owes_nothing_is_abandoned(steps, face):
    pupil = job(steps)
    begin(pupil)
    pupil.do("downtime.work", face)
    pupil.do("downtime.abandon")
    assert not pupil.wizard.projects


def test_giving_up_after_a_miss_brings_what_failing_does():
    pupil = job("{cost: 1, roll: 50%, fail: [if rolls = 3 then fail, repeat]}", "failure: pay 20")
    begin(pupil)
    pupil.do("downtime.work", 99)
    assert "counts as failing. It can cost 20 gp more" in pupil.terms("downtime.abandon")
    pupil.do("downtime.abandon")
    assert pupil.wizard.money == 979_00


async def test_the_gm_can_abandon_work_whose_failure_is_faulty(table):
    step = "{time: 1 day, roll: 50%, fail: repeat}"
    job = f"{{name: Job, steps: [{step}], failure: [pay 5, pay 10 / debt]}}"
    await playing_by(table, f"fields: {{debt: 1}}\nactivities: [{job}]")
    await at_once(table, "downtime start", 99, activity="Job")
    await table.gm.run("gm set", wizard="Ada", field="debt", value="0")
    money = (await scene(table)).wizard.money
    assert (await table.player.confirm("downtime abandon")).refused
    assert "without what its failure brings" in await table.gm.confirm("downtime abandon", wizard="Ada")
    ada = (await scene(table)).wizard
    assert not ada.projects and ada.money == money


async def carouses(table, *faces):
    await playing_by(table, example("carousing"))
    return await at_once(table, "downtime start", *faces, activity="Carouse", answer="town; 100")


async def test_a_fine_is_not_dodged_but_the_gm_can_let_it_go(table):
    assert "Pay a fine of 70 gp" in await carouses(table, 1, 3, 3, 3, 4)
    assert (await table.player.run("downtime abandon")).refused
    await table.gm.confirm("downtime abandon", wizard="Ada")
    assert not (await scene(table)).wizard.projects


async def test_abandoned_work_takes_its_question_out_of_the_inbox(table):
    await carouses(table, 1, 6, 6)
    assert "1 request waiting" in await table.gm.run("gm inbox")
    await table.player.confirm("downtime abandon")
    assert "No request waits" in await table.gm.run("gm inbox")
    assert not any(one.offers("Fill in") for one in table.whispers)


@pytest.mark.slow
async def test_a_secret_time_stands_and_stays_secret(tmp_path):
    async def play(table, face):
        await playing_by(table, "activities: [{name: Job, steps: {time: d6 weeks, secret: yes}}]")
        await works(table, "downtime start", face, activity="Job")
        await table.player.confirm("downtime abandon")
        await works(table, "downtime start", activity="Job")
        assert (await scene(table)).wizard.projects[0].parts["own.run"]["at"]["hours_due"] == 56 * face

    first, second = await two_worlds(tmp_path, play, 2, 5)
    assert first != second


FAULTY = "activities: [{name: Job, steps: [{cost: 1, time: 1 day, roll: d6, then: gain 60 / (roll - 1)}]}]"


async def refused(table, screen, label="Confirm", *faces, who=None):
    """Presses a button, and checks that it is refused after just these new dice."""
    table.dice.thrown.clear()
    table.dice.load(*faces)
    result = await (who or table.player).press(screen, label)
    assert result.refused and [face for _, face in table.dice.thrown] == list(faces), result
    return result


async def test_the_dice_of_a_refused_move_are_met_again_even_under_the_mended_rule(table):
    await playing_by(table, FAULTY)
    quote = await table.player.run("downtime start", activity="Job")
    assert "The dice stand" in await refused(table, quote, "Confirm and work", 1)
    assert "it divides by zero" in table.whispers[-1]
    await table.player.confirm("downtime start", activity="Job")
    await refused(table, await table.player.run("downtime work"))
    assert await spent(table) == (0, 0)
    await take_rules(table, FAULTY.replace("(roll - 1)", "roll"))
    await table.player.confirm("downtime abandon")
    await at_once(table, "downtime start", activity="Job")
    assert await spent(table) == (-59, 8)
    await at_once(table, "downtime start", 6, activity="Job")
    assert await spent(table) == (-68, 16)


async def test_a_second_press_at_once_meets_the_same_dice_and_the_gm_can_undo_them(table):
    await playing_by(table, FAULTY)
    await table.player.confirm("downtime start", activity="Job")
    token = (await table.player.run("downtime work")).button("Confirm").split(":")[3]
    caller = Caller(table.player.id, table.guild.id, table.channel.id)
    table.dice.load(1, 4)
    presses = [quotes.confirm(table.bot.store, caller, token) for _ in range(2)]
    assert all(isinstance(one, Refusal) for one in await asyncio.gather(*presses, return_exceptions=True))
    await table.gm.press(await table.gm.run("gm undo", wizard="Ada"), "Undo")
    await table.player.confirm("downtime work")
    assert await spent(table) == (-19, 8)


async def test_a_standing_order_meets_its_refused_dice_again(table):
    await playing_by(table, FAULTY, weeks=1)
    await table.player.confirm("downtime start", activity="Job")
    await table.player.confirm("downtime plan", project="Job")
    table.dice.load(1)
    await table.gm.confirm("gm advance", weeks=3)
    assert table.dice.thrown == [(6, 1)] and "it divides by zero" in table.whispers[-1]
    await refused(table, await table.player.run("downtime work"))


async def test_dice_stand_when_the_gms_approval_meets_the_fault(table):
    rule = "activities: [{name: Job, approval: yes, steps: [{cost: 60 / (d6 - 1)}]}]"
    await playing_by(table, rule)
    await table.player.confirm("downtime start", activity="Job")
    assert "it divides by zero" in await refused(table, request(table), "Approve", 1, who=table.gm)
    await refused(table, request(table), "Approve", who=table.gm)


@pytest.mark.parametrize(
    "then",
    [
        "[" + ", ".join(["'if roll = 1 then gain 100d2'"] * 11) + "]",
        "if roll = 1 then gain (100 + xp + roll)d2",
        "if roll = 1 then give 1000000000 items Nail",
    ],
    ids=["dice in a move", "dice in a throw", "items"],
)
def test_a_limit_that_is_passed_gives_no_second_roll(then):
    pupil = job(f"[{{cost: 1, roll: d20, then: {then}}}]")
    begin(pupil)
    with pytest.raises(Unplayable) as first:
        pupil.do("downtime.work", roll=lambda sides: 1)
    turn = Turn(pupil.scene, None)
    first.value.keep(turn)
    pupil.world = turn.world
    with pytest.raises(Unplayable):
        pupil.do("downtime.work")


@pytest.mark.slow
async def test_a_refusal_tells_no_secret_roll(tmp_path):
    async def play(table, face):
        steps = "[{cost: 1, secret: yes, remember: {luck: d6}, then: gain (20 * level + luck)d6}]"
        await playing_by(table, f"activities: [{{name: Job, steps: {steps}}}]")
        await refused(
            table, await table.player.run("downtime start", activity="Job"), "Confirm and work", face
        )
        await refused(table, await table.player.run("downtime start", activity="Job"), "Confirm and work")

    first, second = await two_worlds(tmp_path, play, 2, 5)
    assert "102" in first and "105" in second
