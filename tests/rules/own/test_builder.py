"""The builder: a rule made and changed on a card, through the real bot."""

import pytest

from rules import presets
from rules.own import campaign
from rules.own.drafting import boxes, filling
from rules.own.drafting.draft import Draft
from rules.world.charter import Charter
from services.core.transactions import Caller

FORGE = """
activities:
  - name: Forge
    longest_break: 2 days
    needs: [{if: level >= 2, else: Too green.}]
    steps:
      - ask: {what: {question: Its name?, type: text, default: Blade}}
        cost: 25
        roll: 50%
        pass: go to step 3
        fail: [{if: natural = 100, then: [pay 1, pay 2]}, pay 3]
      - cost: 7
      - time: 1 day
        roll: d20
        bands:
          1-9: {name: It cracks., then: [pay 10, fail]}
          10+: {name: It holds., then: "tell table: Fine work; very fine."}
    success: give item {what}
"""


async def begun(table, name="Brew", **options):
    await table.setup("own")
    return await table.gm.run("activity add", name=name, **options)


async def forge(table):
    await table.setup("own")
    await table.gm.press(await table.gm.run("activity import", file=("r.yaml", FORGE.encode())), "Import")
    return await table.gm.press(await table.gm.run("activity show", activity="Forge"), "Edit")


async def stored(table):
    async with table.bot.store.read(Caller(table.gm.id, table.guild.id, table.channel.id)) as reader:
        return [one.written.written() for one in campaign.rules_of(reader.world.charter).listed]


async def test_a_rule_of_three_steps_is_built_across_a_restart_and_played(table):
    gm, card = table.gm, await begun(table)
    assert (await gm.press(card, "Confirm")).refused
    card = await gm.fill(card, "Cost", cost="100 gp", time="1 day per 25 gp")
    assert "100 gp, 4 days" in card
    card = await gm.fill(card, "Add step", title="Distil", roll="DC 11 Alchemy")
    card = await gm.fill(card, "Results", fail="lose 10 gp")
    await table.restart(days=2)
    card = await gm.fill(card, "Add step", time="1 day", roll="2d6")
    assert (await gm.press(card, "Confirm")).refused
    card = await gm.fill(card, "Results", results="6 or less: gain 50 gp\n7+: gain 300 gp")
    assert "50% success" in card and "pass" not in gm.form and not await stored(table)
    assert "Brew is added" in await gm.press(card, "Confirm")

    table.dice.load(11, 4, 4)
    trial = await gm.run("activity try", activity="Brew")
    assert "300 gp" in trial and not table.dice.loaded


async def test_a_mistake_and_a_question_keep_the_draft_and_what_was_typed(table):
    gm = table.gm
    card = await gm.fill(await begun(table), "Cost", cost="10 gp")
    card = await gm.fill(card, "Add step", time="a fortnite", roll="d20+int vs 12")
    assert card.refused and "Time: " in card
    card = await gm.fill(card, "Edit again", time="2 days")
    assert gm.form["time"] == "a fortnite" and gm.form["roll"] == "d20+int vs 12"
    card = await gm.press(card, "Intelligence modifier")
    assert "10 gp, 2 days" in card and "55% success" in card and "Step 3" not in card
    await gm.fill(card, "Roll")
    assert gm.form["roll"] == "d20+int vs 12"


async def test_a_failed_roll_leads_where_the_menu_says_as_steps_come_and_go(table):
    gm = table.gm
    card = await gm.fill(await begun(table), "Time", time="1 day", cost="10 gp")
    card = await gm.fill(card, "Roll", roll="50%")
    card = await gm.tick(card, "After a fail, the work goes on")
    card = await gm.fill(card, "Add step", cost="5 gp")
    assert "15 gp, 1 day" in card and "can't fail" in card
    card = await gm.fill(await gm.tick(card, "Step 1"), "Add step", cost="2 gp")
    assert "17 gp, 1 day" in card
    card = await gm.press(card, "Remove step")
    assert "15 gp, 1 day" in card
    card = await gm.tick(card, "After a fail, try this step again")
    assert "about 25 gp, 2 days" in card
    card = await gm.tick(card, "A fail ends the work")
    assert "50% success" in card
    assert "about 25 gp, 2 days" in await gm.fill(card, "Results", fail="try again")


async def test_an_edit_changes_only_what_was_typed(table):
    gm, card = table.gm, await forge(table)
    (rule,) = await stored(table)
    card = await gm.fill(card, "Needs", needs="level >= 2\nwizards only")
    card = await gm.fill(card, "Results", fail="if natural = 100 then pay 1 and pay 2\npay 4")
    card = await gm.fill(await gm.tick(card, "Step 3"), "Results")
    card = await gm.fill(card, "Results", results=gm.form["results"].replace("pay 10", "pay 20"))
    await gm.press(card, "Confirm")
    rule["needs"].append({"if": "class = wizard"})
    rule["steps"][0]["fail"][1:] = ["pay 4"]
    rule["steps"][2]["bands"]["1-9"]["then"][0] = "pay 20"
    assert await stored(table) == [rule]


async def test_a_removed_step_can_be_put_back_and_jumps_follow_their_step(table):
    gm, card = table.gm, await forge(table)
    card = await gm.press(await gm.tick(card, "Step 3"), "Remove step")
    assert "Another step leads to step 3" in card
    card = await gm.press(await gm.tick(card, "Step 2"), "Remove step")
    assert "Step 3" not in card
    card = await gm.press(await gm.press(card, "Put the step back"), "Remove step")
    await gm.press(card, "Confirm")
    assert (await stored(table))[0]["steps"][0]["pass"] == ["go to step 2"]


async def test_another_gms_change_is_replaced_only_on_purpose(table):
    gm, second = table.gm, table.join("Second", table.gm_role)
    card = await gm.fill(await begun(table), "Cost", cost="10 gp")
    await second.confirm("activity add", name="Brew", cost="20 gp")
    card = await gm.press(card, "Confirm")
    assert "was added while you worked" in card and not card.offers("Confirm")
    await second.confirm("activity edit", activity="Brew", cost="30 gp")
    card = await gm.press(card, "Replace theirs")
    assert (await stored(table))[0]["steps"] == [{"cost": "30 gp"}]
    await second.confirm("activity add", name="Dig", cost="1 gp")
    await gm.press(card, "Replace theirs")
    assert [one["steps"] for one in await stored(table)] == [[{"cost": "10 gp"}], [{"cost": "1 gp"}]]


async def test_a_preview_opens_in_the_builder_and_players_get_no_way_in(table):
    gm = table.gm
    card = await gm.press(await begun(table, cost="5 gp", roll="DC 11 Arcana"), "Edit")
    card = await gm.press(await gm.press(card, "Kind"), "Research")
    card = await gm.press(await gm.press(card, "More"), "Secret")
    card = await gm.fill(await gm.press(card, "More"), "Names", name="Study")
    await gm.press(card, "Confirm")
    (rule,) = await stored(table)
    assert (rule["name"], rule["kind"], rule["steps"][0]["secret"]) == ("Study", "research", True)
    assert rule["needs"][0]["if"] == "spell.level <= castable"
    assert not (await table.player.run("activity show", activity="Study")).offers("Edit")
    for command, options in (("activity edit", {"activity": "Study"}), ("activity add", {"name": "Mine"})):
        assert (await table.player.run(command, **options)).refused


async def test_a_presets_activity_is_changed_in_the_builder(table):
    await table.setup("5e-2014", starter_spells=False)
    card = await table.gm.run("activity edit", activity="Copying")
    await table.gm.press(await table.gm.fill(card, "Cost", cost="30 gp per spell level"), "Confirm")
    assert "caster level 3: 60 gp" in await table.gm.run("activity show", activity="Copying")


@pytest.mark.parametrize("name", presets.NAMES)
def test_each_form_of_a_preset_fits_discord_and_comes_back_unchanged(name):
    charter = Charter(rules=name, coin="gp")
    for listed in campaign.rules_of(charter).listed:
        whole = Draft.of(listed.written)
        assert boxes.can_show(listed.written)
        assert Draft.model_validate_json(whole.model_dump_json(by_alias=True, exclude_defaults=True)) == whole
        for draft in (whole.but(picked=key) for key in whole.keys):
            assert all(len(boxes.blanks(draft, form, with_fields=True)) <= 5 for form in boxes.FORMS)
            assert filling.filled(draft, charter, boxes.shown(draft), {})[0] == draft


async def test_needs_can_come_first_and_lift_the_level_limit(table):
    card = await begun(table, kind="research")
    card = await table.gm.fill(card, "Needs", needs="spell.level <= castable\nlevel 3+\nany spell level")
    assert "at least 3" in card
    card = await table.gm.fill(card, "Roll", roll="d20 + level >= 3, natural 1 fails", **{"pass": "5 gp"})
    assert "95% success" in card and "natural 1" in card
    await table.gm.press(card, "Confirm")
    assert (await stored(table))[0]["needs"] == [{"if": "level >= 3"}]
