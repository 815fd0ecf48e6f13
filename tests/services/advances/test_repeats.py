"""Work that begins again every week."""

import pytest

from tests.support.advances import entries, rule
from tests.support.data_rules import joins, playing_by, take_rules
from tests.support.scenes import campaign, crowd, wizard
from tests.support.two_worlds import two_worlds

SKILL = "ask: {skill: {question: 'Which skill?', choices: [Athletics, Arcana]}}"


def work(*steps, more=""):
    return "activities:\n  - name: Work\n" + f"    {more}\n" + f"    steps: [{', '.join(steps)}]\n"


JOB = work(f"{{{SKILL}, time: 1 week, roll: d20 >= 1, pass: gain 5}}")


async def repeating(table, text, **options):
    await playing_by(table, text, weeks=1, money="100")
    await table.gm.run("gm grant", wizard="Ada", hours=-56)
    return await table.player.confirm("downtime plan", project="Work", repeat=True, **options)


async def weeks(table, number=1, **options):
    await table.gm.confirm("gm advance", weeks=number, **options)
    return await wizard(table, "Ada")


async def test_the_button_repeats_a_finished_job_with_its_answer_and_a_week_is_one_line(table):
    await playing_by(table, JOB, weeks=1, money="100")
    quote = await table.player.run("downtime start", activity="Work", answer="Arcana")
    done = await table.player.press(quote, "Confirm and work")
    order = await table.player.press(done, "Do this every week")
    assert "Which skill? Arcana" in order
    await table.player.press(order, "Confirm")
    await table.player.run("downtime status")

    assert (await weeks(table)).money == 110_00
    status = await table.player.run("downtime status")
    for card in (status, table.whispers[-1]):
        assert card.text.count("Ada works 1 week and earns 5 gp.") == 1 and "begins" not in card
    assert "Ada works 1 week." in table.said()[-1] and "gp" not in table.said()[-1]
    assert str(table.player.id) not in table.said()[-1].markdown
    assert await entries(table, "downtime.work") == 1

    assert (await weeks(table, 3)).money == 125_00
    assert "Ada works 3 weeks and earns 15 gp." in table.whispers[-1]
    await table.player.press(status, "Stop repeating")
    assert (await weeks(table)).money == 125_00


async def test_work_that_was_never_begun_asks_its_question_first(table):
    await playing_by(table, JOB, weeks=1, money="100")
    assert "Name an activity" in await table.player.run("downtime plan", repeat=True)
    asked = await table.player.run("downtime plan", project="Work", repeat=True)
    await table.player.press(await table.player.press(asked, "Arcana"), "Confirm")
    assert (await weeks(table)).money == 110_00


@pytest.mark.parametrize(("time", "earned"), [("1 hour", 168), ("5 days", 4), ("10 days", 2), ("0", 3)])
async def test_work_of_any_length_fills_the_weeks_and_is_undone(table, time, earned):
    await repeating(table, work(f"{{time: {time}, then: gain 1}}"))
    before = await wizard(table, "Ada")
    assert (await weeks(table, 3)).money == 100_00 + earned * 100
    assert await entries(table, "week.repeat") == 3
    await table.gm.press(await table.gm.run("gm undo"), "Undo")
    after = await wizard(table, "Ada")
    assert after.but(clock=None) == before


async def test_work_that_takes_no_time_is_done_once_in_seven_days_however_they_pass(table):
    await repeating(table, work("{then: gain 1}"))
    for _ in range(7):
        await table.gm.confirm("gm advance", days=1)
    assert (await wizard(table, "Ada")).money == 101_00


async def test_a_spent_budget_says_so_and_a_button_renews_it(table):
    await repeating(table, work("{cost: 10, time: 1 day, then: give item Rope}"), budget="25")
    ada = await weeks(table)
    assert (ada.money, ada.projects) == (80_00, ())
    status = await table.player.run("downtime status")
    assert "Ada works 2 days, pays 20 gp and gets Rope × 2." in status and "5 gp of the budget" in status
    assert "Rope" not in table.said()[-1]
    await table.player.press(await table.player.press(status, "Go on, with a new budget of 25 gp"), "Confirm")
    assert (await weeks(table)).money == 60_00


async def test_an_approval_holds_until_the_terms_change(table):
    text = work("{time: 1 week, then: gain 5}", more="approval: yes")
    await table.player.press(await repeating(table, text), "Confirm")
    await table.gm.press(table.whispers[-1], "Approve")
    assert (await weeks(table, 2)).money == 110_00

    await take_rules(table, text.replace("gain 5", "gain 50"))
    assert (await weeks(table)).money == 110_00
    status = await table.player.run("downtime status")
    assert "The rule for Work has changed." in status
    await table.player.press(await table.player.press(status, "Go on"), "Confirm")
    await table.gm.press(table.whispers[-1], "Approve")
    assert (await weeks(table)).money == 210_00


async def test_a_higher_price_is_asked_again_and_a_weekly_closing_is_waited_out(table):
    await repeating(table, work("{cost: level, time: 1 day, then: close for 1 week}"))
    assert (await weeks(table, 2)).money == 90_00 and "stopped" not in table.whispers[-1]
    await table.gm.run("gm set", wizard="Ada", field="level", value="6")
    await weeks(table)
    assert "Work now costs 6 gp, up from 5 gp." in await table.player.run("downtime status")


async def test_the_last_piece_of_a_queue_repeats_for_a_party_on_its_own_clock(table):
    text = work("{time: 1 day, then: gain 1}") + "  - {name: Rest, steps: [{time: 5 days}]}"
    await playing_by(table, text, weeks=1, money="100")
    await table.gm.run("gm set", wizard="Ada", field="party", value="Owls")
    await table.player.confirm("downtime plan", then="Rest; Work", repeat=True)
    assert (await weeks(table, party="Owls")).money == 109_00


async def test_a_question_midway_is_asked_once(table):
    await repeating(table, work("{time: 1 day}", f"{{{SKILL}, time: 6 days, then: gain 5}}"))
    assert (await weeks(table)).money == 100_00
    asked = await table.player.press(await table.player.run("downtime status"), "Go on")
    await table.player.press(await table.player.press(asked, "Arcana"), "Confirm")
    assert (await weeks(table, 2)).money == 115_00


async def test_it_stops_before_a_risky_roll_until_those_are_allowed(table):
    await repeating(table, work("{time: 1 week, roll: d20 >= 10, pass: gain 5, fail: lose 20}"))
    assert (await weeks(table)).hours == 56
    status = await table.player.run("downtime status")
    await table.player.press(await table.player.press(status, "Go on, and allow risky rolls"), "Confirm")
    table.dice.load(20, 1)
    assert (await weeks(table)).money == 85_00


async def test_other_work_of_the_same_name_is_not_what_repeats_and_abandoning_ends_it(table):
    ask = "ask: {size: {question: 'How many?', min: 1, max: 9, default: 1}}"
    await repeating(table, work(f"{{{ask}, cost: size, time: 5 days}}"))
    await table.gm.run("gm grant", wizard="Ada", hours=40)
    quote = await table.player.run("downtime start", activity="Work", answer="9")
    await table.player.press(quote, "Confirm and work")
    assert (await weeks(table)).money == 89_00
    await table.player.confirm("downtime abandon")
    assert (await wizard(table, "Ada")).order is None


async def test_a_published_job_needs_no_press_after_its_approval(table):
    await playing_by(table, "", "pf-2", weeks=1)
    await table.gm.run("gm set", wizard="Ada", field="lore_rank", value="trained")
    await table.player.confirm("downtime start", activity="Earn Income", answer="skill: lore")
    await table.gm.press(table.whispers[-1], "Approve")
    await table.player.confirm("downtime plan", repeat=True)
    ada = await weeks(table, 6)
    assert ada.hours == 0 and ada.money > 20000_00 and "stopped" not in table.whispers[-1]


async def test_scrolls_repeat_under_a_built_in_system(table):
    await campaign(table, "vancian", money="3000")
    await table.gm.run("gm grant", wizard="Mirela", spells="Latchword")
    await table.player.confirm("scroll scribe", spell="Latchword")
    await table.player.confirm("downtime plan", repeat=True, risky=True, budget="1800")
    table.dice.load(*[6, 5] * 6)
    await table.gm.confirm("gm advance", weeks=8)
    assert "Scroll of Latchword × 6" in await table.player.run("scroll list")


async def test_the_table_hears_no_roll_call(table):
    await repeating(table, work("{time: 1 week, then: gain 5}"))
    await joins(table, "Bo", table.other, weeks=1)
    await table.gm.run("wizard create", name="Shade", level=1, secret=True)
    await weeks(table)
    assert "Bo" not in table.said()[-1] and "1 other character has nothing under way." in table.said()[-1]
    await crowd(table, 38)
    await weeks(table)
    assert "Extra" not in table.said()[-1] and "40 characters" in table.said()[-1]
    await rule(table, quiet="on")
    await weeks(table)
    assert "works" not in table.said()[-1] and "Ada works" in table.whispers[-1]


async def test_repeating_tells_nothing_of_a_secret_roll(tmp_path):
    async def play(table, face):
        results = "pass: 'tell gm: True.', fail: ['tell gm: A lie.', succeed]"
        await repeating(table, work(f"{{time: 2 days, roll: d20 >= 10, secret: yes, {results}}}"))
        table.dice.load(*[face] * 7)
        return (await weeks(table, 2)).hours

    first, second = await two_worlds(tmp_path, play, 20, 1)
    assert "True." in first and "A lie." in second
