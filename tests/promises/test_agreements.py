"""What is agreed to is what happens, whatever changes while a request is open."""

import pytest

from rules.words.text import strong
from services.core.cards import Card, mention
from services.requests import unsealed
from tests.support.data_rules import joins, playing_by, pupil_under, request, scene, spent, take_rules, works
from tests.support.scenes import campaign, wizard


async def purses(table):
    wizards = (await scene(table, "Mirela")).world.wizards.values()
    return {one.name: one.money // 100 for one in wizards}


async def two_parties(table):
    await campaign(table, "5e-2014")
    for name, party, player in (("Mirela", "A", table.player), ("Osric", "B", table.other)):
        await table.gm.run("gm party", name=party, wizards=name)
        await player.confirm("party deposit", money="500")
    await table.player.confirm("party withdraw", money="100")
    return request(table)


async def reviewed(table):
    return await table.player.press(await table.player.run("downtime status"), "Review")


async def test_a_withdrawal_that_was_asked_of_one_purse_is_not_taken_from_another(table):
    asked = await two_parties(table)
    await table.gm.run("gm set", wizard="Mirela", field="party", value="B")
    assert "Nothing is agreed yet" in await table.gm.press(asked, "Approve")
    assert "Sent to the GM" in await table.player.press(await reviewed(table), "Confirm")
    assert (await purses(table))["B"] == 500 and "purse of B" in request(table)
    await table.gm.press(request(table), "Approve")
    assert await purses(table) == {"Mirela": 4600, "Osric": 4500, "A": 500, "B": 400}


async def test_an_amended_withdrawal_is_asked_again_after_a_change_of_party(table):
    await table.gm.fill(await two_parties(table), "Amend", money="50")
    await table.gm.run("gm set", wizard="Mirela", field="party", value="B")
    assert "Sent to the GM" in await table.player.press(await reviewed(table), "Confirm")
    assert await purses(table) == {"Mirela": 4500, "Osric": 4500, "A": 500, "B": 500}


@pytest.mark.parametrize("amended", [False, True])
async def test_an_income_does_not_grow_with_a_change_of_coins(table, amended):
    await campaign(table, "5e-2014")
    await table.player.confirm("wizard income", amount="11 pp" if amended else "10 pp", reason="Loot")
    if amended:
        await table.gm.fill(request(table), "Amend", money="10 pp")
    await table.gm.run("campaign edit", coins="pp 50, sp 0.1, cp 0.01")
    if not amended:
        await table.gm.press(request(table), "Approve")
    assert "Sent to the GM" in await table.player.press(await reviewed(table), "Confirm")
    assert (await wizard(table)).money == 5000_00 and "500 gp" in request(table)


async def test_a_trade_is_offered_again_after_a_change_of_coins(table):
    await campaign(table, "5e-2014")
    await table.player.confirm("party trade", to="Osric", money="1", for_money="10 pp")
    offer = await table.other.run("downtime status")
    await table.gm.run("campaign edit", coins="pp 50")
    await table.other.press(offer, "Agree")
    await table.player.press(await reviewed(table), "Confirm")
    assert await purses(table) == {"Mirela": 5000, "Osric": 5000}
    assert "gives 500 gp" in await table.other.run("downtime status")


async def test_the_gms_price_keeps_its_worth(table):
    rule = "{name: Ask, steps: {ask: {price: {question: Price?, of: gm, type: amount}}, cost: price}}"
    await playing_by(table, f"activities: [{rule}]", "5e-2014")
    await table.player.confirm("downtime start", activity="Ask")
    await table.gm.fill(request(table), "Fill in", price="10 pp")
    await table.gm.run("campaign edit", coins="pp 50")
    await table.player.press(await reviewed(table), "Confirm and work")
    assert await spent(table) == (100, 0)


async def test_approve_all_leaves_what_brings_much_or_was_marked_for_approval(table):
    await campaign(table, "5e-2014")
    await table.player.confirm("wizard income", amount="50,000", reason="A dragon")
    await table.player.confirm("downtime start", activity="Training")
    await table.player.confirm("wizard set", field="level", value="20")
    await table.player.confirm("wizard create", name="Croesus", level=1, money="900,000")
    await table.other.confirm("wizard income", amount="90", reason="Tips")
    await table.other.confirm("wizard income", amount="95", reason="More tips")
    await table.other.confirm("wizard set", field="arcana", value="3")
    assert "5 requests waiting" in await table.gm.press(await table.gm.run("gm inbox"), "Approve all 2")
    assert await purses(table) == {"Mirela": 5000, "Osric": 5090}


async def test_approve_all_leaves_a_second_purse_a_leap_and_another_party(table):
    await campaign(table, "5e-2014")
    await table.player.confirm("wizard set", field="arcana", value="30")
    await table.other.confirm("wizard set", field="party", value="The rich")
    await table.player.confirm("wizard create", name="Mule", level=1, money="5,000")
    inbox = await table.gm.run("gm inbox")
    assert "3 requests waiting" in inbox and "routine" not in inbox


async def test_an_approval_outlasts_changes_that_leave_its_terms_alone(table):
    await campaign(table, "5e-2014")
    await table.player.confirm("wizard income", amount="500", reason="Tips")
    await table.gm.confirm("gm reward", xp=100, wizards="Mirela")
    await table.gm.run("campaign rules", setting="show_time", value="hours")
    await table.gm.press(await table.gm.run("gm inbox"), "1) Approve")
    assert (await purses(table))["Mirela"] == 5500


async def test_approve_all_goes_by_what_is_routine_today(table):
    await campaign(table, "5e-2014")
    for player in (table.player, table.other):
        await player.confirm("wizard income", amount="90", reason="Tips")
    inbox = await table.gm.run("gm inbox")
    await table.gm.run("campaign rules", setting="routine_income", value="10")
    assert "no longer routine" in await table.gm.press(inbox, "Approve all 2")
    assert await purses(table) == {"Mirela": 5000, "Osric": 5000}


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024", "d20-3.5", "pf-1", "pf-2"])
async def test_the_price_of_a_crafted_thing_goes_to_the_gm(table, rules):
    await playing_by(table, "", rules)
    answer = "price: 1 cp; item: Glass armour"
    assert "Sent to the GM" in await table.player.confirm(
        "downtime start", activity="Crafting", answer=answer
    )
    assert "Glass armour" in request(table) and "1 cp" in request(table)
    await table.gm.fill(request(table), "Amend", price="1,500 gp")
    assert "begins Crafting" in await table.player.press(await reviewed(table), "Confirm")
    (project,) = (await scene(table)).wizard.projects
    assert project.money_needed == (500_00 if rules in ("d20-3.5", "pf-1") else 750_00)


async def digging(table):
    await playing_by(table, "", weeks=1)
    await take_rules(table, "activities: [{name: Dig, helpers: together, steps: {time: 100 weeks}}]")
    await joins(table, "Bo", table.other, weeks=3)
    await works(table, "downtime start", activity="Dig")
    await table.other.confirm("downtime join", project="Dig")
    await table.player.confirm("downtime plan", project="Dig")


async def hours_of_bo(table):
    return (await wizard(table, "Bo")).hours


async def test_a_helper_works_beside_the_owner_in_an_advance(table):
    await digging(table)
    preview = await table.gm.run("gm advance")
    assert "Bo: +7 days\nEnds with 14 days" in preview
    await table.gm.press(preview, "Confirm")
    assert await hours_of_bo(table) == 168 + 56 - 112


async def test_an_absent_helper_keeps_their_hours(table):
    await digging(table)
    await table.gm.confirm("gm advance", absent="Bo")
    await table.gm.run("gm grant", wizard="Ada", hours=10)
    assert "not free now" in await table.player.run("downtime status")
    await works(table, "downtime work")
    assert await hours_of_bo(table) == 168


async def test_a_helper_whose_party_is_on_another_day_keeps_their_hours(table):
    await digging(table)
    await table.gm.run("gm party", name="A", wizards="Ada")
    await table.gm.confirm("gm advance", party="A")
    await table.gm.run("gm grant", wizard="Ada", hours=10)
    await works(table, "downtime work")
    assert await hours_of_bo(table) == 168


@pytest.mark.parametrize(("shown", "stands"), [("5 gp", True), ("5 sp", False), ("25 gp", False)])
def test_a_request_with_no_seal_stands_by_the_sum_and_the_coin_on_its_card(shown, stands):
    ada = pupil_under("coins: {gp: 1, sp: 0.1}\nactivities: [{name: Job, approval: yes, steps: {cost: 5}}]")
    asker = mention(ada.wizard.player_id)
    card = Card(title=f"{ada.wizard} would like {strong('Job')}", lines=(f"That is {shown}.", asker))
    assert unsealed.showed(card, ada.scene, ada.quote("downtime.start", activity_name="Job")) == stands
