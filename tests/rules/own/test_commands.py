"""Entering and changing rules with `/activity`, through the real bot."""

import pytest

from tests.support.data_rules import (
    RESEARCH,
    added,
    example,
    known,
    playing_by,
    scene,
    spent,
    take_rules,
    works,
)
from tests.support.scenes import attached, undo


async def test_one_command_is_said_back_and_then_played(table):
    await playing_by(table, "")
    assert "/activity add" in await table.player.run("research start", spell="Two")
    preview = await table.gm.run("activity add", **RESEARCH)
    assert "Spell level 3: 3,000 gp, 6 weeks · 85% success" in preview
    assert (await table.player.run("research start", spell="Two")).refused
    await table.gm.press(preview, "Confirm")

    await table.player.confirm("research start", spell="Two")
    await table.player.confirm("research work", hours=24)
    assert "3 of 28 days" in await table.player.run("research status")
    assert "Success: 85%" in await table.player.run("research odds")
    assert "d100: 16, needs over 15" in await works(table, "research roll", 16)
    assert (await known(table), await spent(table)) == (["Two"], (2000, 224))
    await undo(table, "Ada")
    assert (await known(table), await spent(table)) == ([], (2000, 24))


async def test_a_slip_names_the_option_the_word_and_the_nearest_right_one(table):
    await playing_by(table, "")
    slip = await table.gm.run("activity add", **RESEARCH | {"cost": "50 * spell.levl"})
    assert "In cost: I don't know the name “spell.levl”. Did you mean “spell.level”?" in slip
    assert "Sheets gain lore" in await table.gm.run("activity add", name="Read", roll="d20 + lore >= 10")
    assert "needs a time with its unit" in await table.gm.run("activity add", name="Read", time="3")
    assert "Give it a cost" in await table.gm.run("activity add", name="Read", secret=True)


async def test_an_own_rule_replaces_one_kind_of_a_built_in_system_until_it_is_removed(table):
    await playing_by(table, "", "adept", intelligence=16)
    await table.gm.run("gm project", wizard="Ada", spell="One", activity="research")
    preview = await table.gm.run("activity add", **RESEARCH)
    assert "Research will no longer go by the adept rules" in preview and "$3,000" in preview
    await table.gm.press(preview, "Confirm")
    await table.player.confirm("research start", spell="Two")
    assert [one.system for one in (await scene(table)).wizard.projects] == ["adept", "own"]
    shown = await table.gm.run("campaign show")
    assert "Research: own" in shown and "Learning: adept" in shown

    await table.gm.press(await table.gm.run("activity remove", activity="Spell research"), "Remove")
    assert "Research: adept" in await table.gm.run("campaign show")
    await works(table, "research work", 99, project="Two")
    assert await known(table) == ["Two"]


async def test_an_own_rule_cant_break_a_system_that_needs_its_own_books(table):
    await playing_by(table, "", "vancian")
    refusal = await table.gm.run("activity add", name="Inscribe", kind="grimoires", time="1 day")
    assert "The vancian rules for research need their own grimoires" in refusal


@pytest.mark.parametrize("change", ["edit", "remove", "import", "move"])
async def test_half_done_work_finishes_as_it_began(table, change):
    await playing_by(
        table,
        "values: {price: 100}\nactivities: [{name: Dig, steps: [{time: 2 days}, {cost: price, "
        "roll: d6 > 2}]}]",
    )
    await table.player.confirm("downtime start", activity="Dig")
    await table.player.confirm("downtime work", hours=8)
    if change == "edit":
        await table.gm.confirm("activity edit", activity="Dig", cost="999", roll="d20 > 19")
    elif change == "remove":
        await table.gm.press(await table.gm.run("activity remove", activity="Dig"), "Remove")
    else:
        await take_rules(table, "values: {price: 5}\nactivities: [{name: Dig, steps: [{cost: price}]}]")
    if change == "move":
        file = attached(table, await table.gm.run("campaign export")).encode()
        await table.gm.press(await table.gm.run("campaign delete"), "Delete")
        place = {"gm_role": table.gm_role, "gm_channel": table.gm_channel}
        await table.gm.press(await table.gm.run("campaign import", file=("c.json", file), **place), "Import")
    assert "Ada finishes Dig" in await works(table, "downtime work", 3)
    assert await spent(table) == (100, 16)


async def test_edit_changes_only_what_is_given(table):
    await added(table, **RESEARCH)
    more = {"time": "1 day", "gain": "5 xp", "needs": "lore > 1", "fields": "lore: 2", "fail": "pay 1"}
    await table.gm.confirm(
        "activity edit", activity="Spell research", secret=True, approval=True, kind="learning", **more
    )
    shown = await table.gm.run("activity show", activity="Spell research")
    for said in (
        "/learn start",
        "1,000 × spell level",
        "Time: 1 day",
        "gain 5 xp",
        "lore is over 1",
        "pay 1",
        "in secret",
        "approves",
    ):
        assert said in shown
    await table.gm.confirm("activity edit", activity="Spell research", cost="none", roll="50%", fail="none")
    assert "free, 1 day · 50% success" in await table.gm.run("activity show", activity="Spell research")


async def test_an_activity_that_is_off_is_the_gms_to_see(table):
    await added(table, name="Busk", time="1 week")
    await table.gm.confirm("activity edit", activity="Busk", enabled=False)
    assert "Busk (off)" in await table.gm.run("activity list")
    assert "Busk" not in await table.player.run("activity list")
    assert "is off" in await table.player.run("downtime start", activity="Busk")
    await table.gm.confirm("activity edit", activity="Busk", enabled=True)
    assert (await table.player.run("activity list")).offers("Busk")


async def test_edit_alone_opens_forms_that_are_filled_with_the_rule(table):
    await added(table, **RESEARCH)
    preview = await table.gm.fill(
        await table.gm.run("activity edit", activity="Spell research"), "Cost", cost="7"
    )
    assert table.gm.form["time"] == RESEARCH["time"] and "Spell level 1: 7 gp, 2 weeks" in preview

    await take_rules(table, example("carousing"))
    await table.gm.edit_as_text("Carouse")
    rule = table.gm.form["rule"]
    slip = await table.gm.edit_as_text("Carouse", rule=rule.replace("d20 + con", "d20 + conn"))
    line = next(number for number, text in enumerate(rule.splitlines(), 1) if "d20 + con" in text)
    assert f"Line {line} (roll)" in slip and slip.offers("Edit again")
    preview = await table.gm.edit_as_text("Carouse", rule=rule.replace(">= 12", ">= 14"))
    await table.gm.press(preview, "Confirm")
    assert "at least 14" in await table.player.run("activity show", activity="Carouse")


async def test_try_changes_nothing(table):
    await playing_by(table, example("roll-under"), intelligence=14)
    before = (await scene(table)).world
    table.dice.load(1, 2, 3, 4)
    trial = await table.gm.run("activity try", activity="Spell research", wizard="Ada", spell="Two")
    assert (
        "Success: 55.63%" in trial
        and "4d6: 1 + 2 + 3 + 4 = 10" in trial
        and "It succeeds, after 2,000 gp" in trial
    )
    assert "Money: 1,500 gp" in await table.gm.run(
        "activity try", activity="Spell research", level=3, source="scroll"
    )
    assert "Success: 90.74%" in await table.gm.run("activity try", activity="Spell research", answer="yes")
    assert (await scene(table)).world == before


async def test_an_export_comes_back_as_it_was_and_a_stale_preview_stores_nothing(table):
    await playing_by(table, example("party-project"))
    file = attached(table, await table.gm.run("activity export")).encode()
    assert "how the rules stand already" in await table.gm.run("activity import", file=("rules.yaml", file))
    stale = await table.gm.run("activity add", name="Nap", time="1 day")
    await table.gm.confirm("activity add", name="Doze", time="1 day")
    assert "have changed since that preview" in await table.gm.press(stale, "Confirm")

    preview = await table.gm.run("activity import", file=("rules.yaml", b"format: 1\nname: Empty"))
    assert "Replace keeps only what is in the file" in preview
    replaced = await take_rules(table, example("carousing"), "Replace")
    assert "Doze is removed" in replaced and "name: Doze" in attached(table, replaced)


async def test_a_rule_keeps_its_prices_when_the_coin_is_renamed(table):
    await added(table, name="Feast", cost="5 gp")
    await table.gm.run("campaign edit", coin="crowns")
    await table.gm.confirm("activity add", name="Fast", cost="2 crowns")
    for name in ("Feast", "Fast"):
        await table.player.press(await table.player.run("downtime start", activity=name), "Confirm and work")
    assert await spent(table) == (7, 0)


async def test_a_file_adds_to_a_presets_coins_and_takes_none_away(table):
    feast = "activities: [{name: Feast, steps: [{cost: 2 crowns}]}]"
    await playing_by(table, f"coins: {{gp: 1, crown: 3}}\n{feast}", "5e-2014")
    assert "Cost: 6 gp" in await table.player.run("downtime start", activity="Feast")
    assert "Pay 3 gp 5 cp\nThat leaves" in await table.player.run("wizard pay", amount="1 crown 5 cp")
    clash = await table.gm.run("activity import", file=("rules.yaml", f"coins: {{sp: 1}}\n{feast}".encode()))
    assert "Line 1 (sp): In this campaign's rules sp is worth 0.1" in clash
