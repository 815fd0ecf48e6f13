"""The 2024 fifth edition preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.rules.presets.steps import takes_prices_on_trust
from tests.support.data_rules import ahead, at_once, finds, joins, known, playing_by, scene, spent, works

pytestmark = pytest.mark.slow

DAY = 8


async def seat(table, **sheet):
    await playing_by(table, "", "5e-2024", **sheet)


async def test_a_third_level_scroll_is_150_gp_and_five_days(table):
    await seat(table, spells="Three")
    assert "finishes a scroll of Three" in await at_once(table, "scroll scribe", spell="Three")
    assert await spent(table) == (150, 40)


async def test_every_level_of_scroll_has_its_price(table):
    await seat(table, level=17)
    ada = await scene(table)
    found = [ahead(ada, "Scribing", level=level) for level in range(10)]
    assert [one.money / 100 for one in found] == [
        15,
        25,
        100,
        150,
        1000,
        1500,
        10_000,
        12_500,
        15_000,
        50_000,
    ]
    assert [one.hours / DAY for one in found] == [1, 1, 3, 5, 10, 25, 40, 50, 60, 120]


async def test_components_are_extra_and_scribing_takes_proficiency(table):
    await seat(table, spells="One")
    quote = await table.player.run("scroll scribe", spell="One")
    assert "125 gp" in await table.player.fill(quote, "Change details", components="100 gp")
    await table.gm.run("gm set", wizard="Ada", field="scribe", value="no")
    assert "takes proficiency" in await table.player.run("scroll scribe", spell="One")


async def test_two_workers_make_plate_in_75_days_and_a_third_is_one_too_many(table):
    await seat(table)
    await takes_prices_on_trust(table)
    await table.player.confirm("downtime start", activity="Crafting", answer="1500")
    for name in ("Bo", "Cy"):
        await joins(table, name, table.other)
    await table.other.confirm("downtime join", project="Ada", wizard="Bo")
    assert "1 helper at most" in await table.other.run("downtime join", project="Ada", wizard="Cy")
    await works(table, "downtime work")
    assert (await spent(table), await spent(table, "Bo")) == ((750, 75 * DAY), (0, 75 * DAY))


async def test_materials_round_down_and_days_round_up(table):
    await seat(table)
    await takes_prices_on_trust(table)
    for price, terms in {"5 cp": "Cost: 2 cp and 1 day,", "25 gp": "Cost: 12 gp 5 sp and 3 days,"}.items():
        assert terms in await table.player.run("downtime start", activity="Crafting", answer=price)


@pytest.mark.parametrize(("face", "learned"), [(8, ["Three"]), (7, [])])
async def test_copying_is_as_in_2014_and_a_savant_pays_in_full(table, face, learned):
    await seat(table, details="arcana: 5; savant: evocation")
    await table.gm.run("spell edit", spell="Three", school="Evocation")
    await finds(table, "scroll", "Three")
    assert ahead(await scene(table), "Copying", level=3, source="scroll").success == Fraction(13, 20)
    assert "is used up" in await at_once(table, "learn start", face, spell="Three")
    assert (await known(table), await spent(table)) == (learned, (150, 6))


async def test_a_backup_and_a_rewrite_are_as_in_2014(table):
    await seat(table, spells="One; Two; Three")
    await at_once(table, "grimoire copy", grimoire="Ada's spellbook")
    for book in ("Ada's spellbook", "Copy of Ada's spellbook"):
        await table.gm.press(await table.gm.run("item remove", item=book), "Remove")
    await at_once(table, "grimoire commission", title="Second")
    assert (await known(table), await spent(table)) == (["One", "Two", "Three"], (120, 12))
    assert "Third will be blank." in await table.player.run("grimoire commission", title="Third")


@pytest.mark.parametrize(
    ("level", "savant", "picks"),
    [
        (1, "evocation", "2 spells of level 1."),
        (2, "evocation", "2 evocation spells up to level 2 and 2 spells up to level 2."),
        (3, "evocation", "2 spells up to level 2."),
        (4, "evocation", "1 evocation spell up to level 3 and 2 spells up to level 3."),
        (18, "evocation", "2 spells up to level 9."),
        (2, "none", "2 spells up to level 2."),
    ],
)
async def test_a_savant_gains_free_spells_of_their_school(table, level, savant, picks):
    await seat(table, level=level, details=f"savant: {savant}")
    assert f"Still to pick: {picks}" in await table.player.run("wizard levelup")


async def test_a_level_up_says_that_no_school_is_entered_and_a_savants_pick_keeps_to_it(table):
    await table.setup("5e-2024")
    await joins(table, "Ada", table.player, level=2)
    assert "Savant" in (await table.player.run("wizard levelup")).text.partition("Assumed until")[2]
    await table.gm.run("gm set", wizard="Ada", field="savant", value="Evocation")
    assert "doesn't fit" in await table.player.run(
        "wizard levelup", spells="Alarm; Arcane Lock; Silent Image"
    )
    await table.gm.confirm("wizard levelup", wizard="Ada", spells="Alarm; Magic Missile; Arcane Lock")
    await table.player.confirm("learn free", spells="Scorching Ray")
    assert len(await known(table)) == 4 and "no free spell" in await table.player.run(
        "learn free", spells="Silent Image"
    )


async def test_upkeep_is_off_until_turned_on_and_nothing_else_is_offered(table):
    offered = ["Brew healing potions", "Crafting", "Make a magic item"]
    await seat(table, details="lifestyle: poor")
    assert sorted(await table.player.suggestions("downtime start", "activity")) == offered
    await table.wait(weeks=1)
    await table.gm.run("campaign rules", setting="upkeep", value="on")
    await table.wait(weeks=1)
    assert (await scene(table)).wizard.money == 20_000_00 - 1_40
    assert "nothing on research" in await table.player.run("research start", spell="One")
