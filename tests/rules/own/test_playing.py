"""Playing a campaign's own rules, through the real bot."""

from tests.support.data_rules import (
    RESEARCH,
    added,
    joins,
    known,
    playing_by,
    request,
    rolling,
    scene,
    spent,
    works,
)


async def test_gain_needs_fields_and_description_serve_a_character_who_casts_nothing(table):
    await playing_by(table, "", caster=False)
    job = {
        "name": "Busk",
        "time": "1 wk",
        "roll": "d20 + song",
        "gain": "roll x 2 gp; 10 xp",
        "needs": "song > 0",
    }
    await table.gm.confirm("activity add", **job, fields="song", description="Hat on the cobbles.")
    assert "That needs: song is over 0." in await table.player.run("downtime start", activity="Busk")
    await table.gm.run("gm set", wizard="Ada", field="song", value="3")
    sheet = await table.player.run("wizard sheet")
    quote = await table.player.press(sheet, "Busk")
    assert "Song: 3" in sheet and "Hat on the cobbles." in quote
    await rolling(table, table.player, quote, "Confirm and work", 7)
    assert (await spent(table), (await scene(table)).wizard.xp) == ((-20, 56), 10)


async def test_secret_approval_source_and_fail(table):
    copying = {"name": "Copy", "kind": "learning", "time": "1 day", "roll": "50%", "source": "scroll"}
    await added(table, **copying, secret=True, approval=True, fail="use up source; close for 1 week")
    await table.gm.run("item add", kind="grimoire", name="Tome", spells="One", wizard="Ada")
    assert "It takes a scroll" in await table.player.run("learn start", spell="One")
    await table.gm.run("item add", kind="scroll", name="Vellum", spells="One", wizard="Ada")
    assert "Sent to the GM" in await table.player.confirm("learn start", spell="One")
    await table.gm.press(request(table), "Approve")
    failed = await works(table, "learn work", 51)
    assert "Vellum is used up" in failed and "51" not in failed and "d100: 51" in table.whispers[-1]
    await table.gm.run("item add", kind="scroll", name="Vellum", spells="One", wizard="Ada")
    assert "closed to Ada until day 7" in await table.player.run("learn start", spell="One")
    await table.wait(weeks=1)
    assert not (await table.player.run("learn start", spell="One")).refused


async def test_every_month_comes_round_by_the_calendar(table):
    await added(table, name="Rent", cost="5 * level", every="month")
    assert "runs by itself" in await table.player.run("downtime start", activity="Rent")
    await table.gm.press(await table.gm.run("gm advance", weeks=9), "Confirm")
    assert (await scene(table)).wizard.money == (20_000 - 2 * 25) * 100


async def test_helpers_who_work_together_share_the_time(table):
    await added(table, name="Build", cost="100", time="12 days", helpers="together")
    await joins(table, "Bo", table.other, weeks=1)
    await table.player.confirm("downtime start", activity="Build")
    assert await table.other.suggestions("downtime join", "project") == ["Build of Ada"]
    await table.other.confirm("downtime join", project="Build of Ada", wizard="Bo")
    assert "helps whenever Ada works" in await table.other.run("downtime work")
    assert "Time: 6 days" in await table.player.run("downtime odds", project="Build", wizard="Ada")
    await table.player.confirm("downtime work", project="Build", hours=8, wizard="Ada")
    await table.other.confirm("downtime abandon", project="Build of Ada", wizard="Bo")
    await table.player.confirm("downtime work")
    assert (await spent(table), await spent(table, "Bo", weeks=1)) == ((100, 88), (0, 8))


async def test_abandoning_work_frees_its_helpers(table):
    await added(table, name="Build", time="12 days", helpers="take turns")
    await joins(table, "Bo", table.other)
    await table.player.confirm("downtime start", activity="Build", wizard="Ada")
    await table.other.confirm("downtime join", project="Ada")
    await table.player.confirm("downtime abandon")
    assert (await scene(table)).wizard.projects == (await scene(table, "Bo")).wizard.projects == ()


async def test_an_other_activity_can_be_about_a_spell_and_have_a_source_or_a_teacher(table):
    await playing_by(
        table,
        """
activities:
  - name: Master
    from: [grimoire, teacher]
    steps:
      - {cost: 10 * spell.level, time: 1 day}
      - {ask: {show: {question: Show it off?, type: yes-no}}, then: if show then learn spell}
""",
    )
    await table.gm.run("item add", kind="grimoire", name="Tome", spells="Two", wizard="Ada")
    await table.gm.run("teacher add", name="Marrowby", spells="Three", fee="7")
    assert "Money: 20 gp" in await table.player.run(
        "downtime odds", activity="Master", spell="Two", answer="no"
    )
    for spell, way in (("Two", {"source": "Tome"}), ("Three", {"teacher": "Marrowby"})):
        quote = await table.player.run("downtime start", activity="Master", spell=spell, **way)
        await table.player.press(quote, "Confirm and work")
        await table.player.confirm("downtime work", answer="yes")
    assert (await known(table), await spent(table)) == (["Two", "Three"], (57, 16))


async def test_another_players_wizard_teaches_by_agreement(table):
    await added(
        table, **RESEARCH | {"time": "if(teacher.level > 4, 1 day, 1 week)"}, source="nothing, teacher"
    )
    await joins(table, "Bo", table.other, spells="One")
    await table.player.confirm("research start", spell="One", teacher="Bo")
    assert "Sent to Bo" in await table.player.confirm("research work")
    table.dice.load(99)
    await table.other.press(await table.other.run("downtime status"), "Agree")
    assert (await known(table), await spent(table, "Bo")) == (["One"], (0, 8))


async def test_a_standing_order_carries_the_work_through_within_its_budget(table):
    await added(table, **RESEARCH)
    await table.gm.run("gm grant", wizard="Ada", hours=-20 * 56)
    await table.player.confirm("research start", spell="One")
    await table.player.confirm("downtime plan", project="One", budget="1000")
    await table.wait(weeks=1)
    assert "7 of 14 days" in await table.gm.run("gm dashboard")
    table.dice.load(99)
    await table.wait(weeks=1)
    assert (await known(table), (await scene(table)).wizard.order) == (["One"], None)


async def test_a_queued_activity_is_begun_by_the_order(table):
    await added(table, name="Busk", time="1 week", gain="5")
    await table.gm.run("gm grant", wizard="Ada", hours=-20 * 56)
    await table.player.confirm("downtime plan", then="Busk; Busk")
    for _ in range(3):
        await table.wait(weeks=1)
    assert (await scene(table)).wizard.money == 20_010_00


async def test_a_rule_that_fails_in_play_changes_nothing_and_tells_the_gm(table):
    await added(table, name="Share", time="1 day", gain="100 / (d2 - 1)")
    await table.player.confirm("downtime start", activity="Share")
    table.dice.load(1)
    refusal = await table.player.confirm("downtime work")
    assert refusal.refused and "zero" not in refusal and "divides by zero" in table.whispers[-1]
    assert await spent(table) == (0, 0)


async def test_a_weekly_rule_that_fails_holds_up_no_other(table):
    broken, sound = (
        "{name: A, every: week, steps: [{cost: 5, then: gain 1 / xp}]}",
        "{name: B, every: week, steps: [{cost: 1}]}",
    )
    await playing_by(table, f"activities: [{broken}, {sound}]")
    await table.wait(weeks=1)
    assert (await scene(table)).wizard.money == 19_999_00
    assert "divides by zero" in "".join(one.text for one in table.whispers)


async def test_the_gm_enters_half_done_work(table):
    await added(table, **RESEARCH)
    await table.gm.run("gm project", wizard="Ada", spell="One", activity="research", hours=100)
    await works(table, "research work", 99)
    assert (await known(table), await spent(table)) == (["One"], (0, 12))


async def test_gear_is_an_item_with_no_spells(table):
    await added(
        table, name="Brew", time="1 day", needs='holds("Herbs")', roll="50%", fail="use up item Herbs"
    )
    assert "Name its spells" in await table.gm.run("item add", kind="scroll", name="Herbs")
    await table.gm.run("item add", kind="gear", name="Herbs", wizard="Ada")
    assert "Herbs" in await table.player.run("wizard sheet")
    quote = await table.player.run("downtime start", activity="Brew")
    assert "⚠️ 50%: you fail and use up Herbs" in quote
    await rolling(table, table.player, quote, "Confirm and work", 99)
    assert "Herbs" not in await table.player.run("wizard sheet")


async def test_erasing_an_owner_leaves_their_helper_able_to_go_on(table):
    await added(table, name="Build", time="12 days", helpers="take turns")
    await joins(table, "Bo", table.other)
    await table.player.confirm("downtime start", activity="Build")
    await table.other.confirm("downtime join", project="Ada")
    warning = await table.player.press(await table.player.run("privacy"), "Erase")
    await table.player.press(warning, "Erase")
    assert "That work is over" in await table.other.run("wizard sheet")
    await table.other.confirm("downtime abandon")
    assert (await scene(table, "Bo")).wizard.projects == ()


async def test_a_field_can_be_kept_for_each_spell_from_one_try_to_the_next(table):
    await playing_by(
        table,
        """
fields:
  insight: {default: 0, max: 5 * spell.level, per_spell: yes}
activities:
  - {name: Puzzle, kind: research, steps: [{time: 1 day, roll: d20 + insight >= 16, fail: add d6 to insight}]}
""",
    )
    await rolling(
        table, table.player, await table.player.run("research start", spell="One"), "Confirm and work", 1, 6
    )
    await table.gm.run("gm set", wizard="Ada", field="insight", value="2", subject="Three")
    assert "Insight (One): 5\nInsight (Three): 2" in await table.player.run("wizard sheet")
    for spell, chance in (("One", "50%"), ("Two", "25%"), ("Three", "35%")):
        assert f"Chance: {chance}" in await table.player.run("research start", spell=spell)


async def test_work_goes_on_after_a_step_that_gives_the_spell(table):
    steps = "[{time: 1 day, roll: d6 > 1, pass: learn spell}, {cost: 5, time: 1 day, then: gain 10 xp}]"
    await playing_by(table, f"activities: [{{name: Study, kind: research, steps: {steps}}}]")
    await rolling(
        table, table.player, await table.player.run("research start", spell="One"), "Confirm and work", 6
    )
    await works(table, "research work")
    assert (await known(table), (await scene(table)).wizard.xp) == (["One"], 10)


async def test_a_quote_says_when_the_roll_can_take_more_than_its_price(table):
    await added(table, name="Dice", cost="5", roll="d6 > 3", fail="pay 20")
    quote = await table.player.run("downtime start", activity="Dice")
    assert "19,995 gp, before whatever the roll brings" in quote
