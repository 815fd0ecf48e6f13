"""Standing orders, and the GM's advance."""

import pytest

from tests.support.scenes import campaign, perilous_research, researching, wizard

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


async def test_twelve_wizards_play_eight_weeks_on_standing_orders(table):
    await table.setup("adept")
    await table.gm.run("campaign schedule", day="sunday", time="6pm", advance="gm")
    await table.gm.run("spell add", name="Long Labour", level=4)
    names = [f"Scholar {letter}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        player = table.join(name)
        await table.gm.run("wizard create", name=name, level=9, intelligence=17, money="50000", player=player)
        await researching(table, "Long Labour", name)
        await player.confirm("downtime plan", project="Long Labour")

    for week in range(1, 9):
        interactions, messages = len(table.gm.seen), len(table.said())
        await table.wait(weeks=1)
        digest = table.whispers[-1]
        assert "no requests waiting" in digest
        granted = await table.gm.press(digest, "Advance")
        dashboard = await table.gm.press(granted, "Dashboard")
        assert len(table.gm.seen) - interactions == 2
        assert not dashboard.offers("More") and all(name in dashboard for name in names)
        _, report = table.said()[messages:]
        assert f"It is day {7 * week}." in report and all(name in report for name in names)

    for name in names:
        one = await wizard(table, name)
        (project,) = one.projects
        assert (project.hours, project.money) == (400, project.money_needed)
        assert (one.hours, one.money, one.order) == (9 * 56 - 400, 50000_00 - project.money, None)
    assert len(player.seen) == 2


async def test_an_order_keeps_to_its_budget_and_asks_once_only_money_is_lacking(adept):
    await researching(adept)
    await adept.player.confirm("downtime plan", project="Salt Circle", budget="100")
    await adept.wait(weeks=1)
    assert "after 112 h on a standing order" in adept.said()[-1]
    assert "has stopped" not in adept.said()[-1]

    await adept.wait(weeks=3)
    mirela = await wizard(adept)
    assert (mirela.money, mirela.projects[0].hours, mirela.projects[0].money) == (4900_00, 200, 100_00)
    assert "a standing order that has stopped" in adept.said()[-1]
    assert "stopped to ask their players: Mirela" in adept.whispers[-1]
    status = await adept.player.press(adept.said()[-1], "Continue")
    assert status.text.count("$0 of the budget is left") == 1

    await adept.player.confirm("downtime plan", project="Salt Circle")
    await adept.wait(weeks=1)
    assert "Mirela completes the research on Salt Circle" in adept.said()[-1]
    assert "That ends the standing order" in await adept.player.run("downtime status")
    assert (await adept.player.run("downtime plan", project="Salt Circle")).refused


async def test_an_order_stops_before_a_risky_roll_until_that_is_allowed(table):
    await perilous_research(table)
    assert "Ready to roll: Researching Unmaking" in await table.gm.run("gm dashboard")
    await table.player.confirm("downtime plan", project="Unmaking", budget="700")
    await table.wait(weeks=1)
    assert not table.dice.thrown
    assert "Blocked: Researching Unmaking. The next roll is a risky one" in await table.gm.run("gm dashboard")
    status = await table.player.press(table.said()[-1], "Continue")
    assert "The next roll is a risky one" in status and status.offers("Confirm")

    quote = await table.player.run("downtime plan", project="Unmaking", budget="700")
    await table.player.press(await table.player.press(quote, "Allow risky rolls"), "Confirm")
    table.dice.load(6, 6, 6, 6)
    await table.wait(weeks=1)
    mirela = await wizard(table)
    assert (mirela.projects[0].steps, mirela.money, mirela.order.budget) == (2, 4400_00, 100_00)
    assert "100 gp of the budget is left" in await table.player.run("downtime status")


async def test_a_cleared_order_does_nothing(adept):
    await researching(adept)
    await adept.player.confirm("downtime plan", project="Salt Circle")
    assert "cleared" in await adept.player.run("downtime plan")
    await adept.wait(weeks=1)
    assert (await wizard(adept)).hours == 112
    assert "has no standing order" in await adept.player.run("downtime plan")


async def test_the_preview_of_an_advance_is_what_happens(adept):
    await researching(adept)
    await adept.player.confirm("downtime plan", project="Salt Circle")
    before = await wizard(adept)
    preview = await adept.gm.run("gm advance", weeks=5)
    assert await wizard(adept) == before
    assert "Work on Salt Circle: 200 h" in preview and "completes the research" in preview

    await adept.gm.press(preview, "Confirm")
    mirela = await wizard(adept)
    assert f"Ends with {mirela.hours} h and ${mirela.money // 100:,}." in preview
    assert (await wizard(adept, "Osric")).hours == 6 * 56  # past the bank's limit


async def test_the_preview_throws_no_die_and_stops_at_the_first(table):
    await perilous_research(table)
    await table.player.confirm("downtime plan", project="Unmaking", risky=True)
    preview = await table.gm.run("gm advance", weeks=2)
    assert "Roll for research on Unmaking · 1 action and 300 gp · 58.33% · risky" in preview
    assert not table.dice.thrown


async def test_the_absent_are_left_out_by_name_or_by_button(adept):
    await researching(adept)
    await adept.player.confirm("downtime plan", project="Salt Circle")
    assert "Did you mean “Osric”" in await adept.gm.run("gm advance", absent="Mirela; Osrik")
    preview = await adept.gm.run("gm advance", absent="osric")
    assert "Osric: left out" in preview
    preview = await adept.gm.press(await adept.gm.press(preview, "Include Osric"), "Leave out Mirela")
    assert "Left out: Mirela." in await adept.gm.press(preview, "Confirm")
    mirela = await wizard(adept)
    assert (mirela.hours, mirela.projects[0].hours, (await wizard(adept, "Osric")).hours) == (56, 0, 112)


async def test_two_gms_who_both_advance_pass_one_week(table):
    await campaign(table, "adept")
    second = table.join("Second GM", table.gm_role)
    mine, theirs = await table.gm.run("gm advance"), await second.run("gm advance")
    await table.gm.press(mine, "Confirm")
    assert "The calendar has moved since your preview" in await second.press(theirs, "Confirm")
    assert (await wizard(table)).hours == 112
