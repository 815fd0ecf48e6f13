"""The 2014 fifth edition preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.rules.presets.steps import takes_prices_on_trust
from tests.support.data_rules import (
    ahead,
    at_once,
    finds,
    joins,
    known,
    playing_by,
    request,
    rolling,
    scene,
    spent,
    works,
)

DAY = 8


async def seat(table, **sheet):
    await playing_by(table, "", "5e-2014", **sheet)


async def loses_her_book(table):
    await table.gm.run("item edit", item="Ada's spellbook", wizard="none")
    assert "In none of their books" in await table.player.run("wizard sheet")


@pytest.mark.parametrize(("face", "learned"), [(8, ["Three"]), (7, [])])
async def test_a_scroll_is_used_up_whether_the_copy_passes_or_fails(table, face, learned):
    await seat(table, details="arcana: 5")
    await finds(table, "scroll", "Three")
    assert ahead(await scene(table), "Copying", level=3, source="scroll").success == Fraction(13, 20)
    quote = await table.player.run("learn start", spell="Three")
    assert "150 gp and 6 h" in quote and "Chance: 65%" in quote and "d20 + 5, needs 13 or more" in quote

    assert "Find is used up" in await rolling(table, table.player, quote, "Confirm and work", face)
    assert (await known(table), await spent(table)) == (learned, (150, 6))
    assert not (await scene(table)).held("scroll")


async def test_a_failed_copy_locks_nothing(table):
    await seat(table)
    await finds(table, "scroll", "One")
    await at_once(table, "learn start", 2, spell="One")
    await finds(table, "scroll", "One")
    assert "Ada learns One" in await at_once(table, "learn start", 11, spell="One")


@pytest.mark.parametrize(("arcana", "face", "learned"), [(12, 1, ["Three"]), (-8, 20, [])])
async def test_a_natural_1_or_20_is_only_its_number(table, arcana, face, learned):
    await seat(table, details=f"arcana: {arcana}")
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", face, spell="Three")
    assert await known(table) == learned


async def test_a_book_needs_no_roll_and_keeps_its_spell(table):
    await seat(table)
    await finds(table, "grimoire", "Two")
    await at_once(table, "learn start", spell="Two")
    assert await spent(table) == (100, 4)
    for book in ("Find", "Ada's spellbook"):
        assert "Two" in await table.player.run("grimoire show", grimoire=book)


@pytest.mark.parametrize(
    ("level", "school", "cost"),
    [(2, "Evocation", (25, 1)), (1, "Evocation", (50, 2)), (2, "Illusion", (50, 2))],
)
async def test_a_savant_of_level_2_halves_their_own_school(table, level, school, cost):
    await seat(table, level=level, details="savant: evocation")
    await table.gm.run("spell edit", spell="One", school=school)
    await finds(table, "grimoire", "One")
    await at_once(table, "learn start", spell="One")
    assert await spent(table) == cost


async def test_only_a_wizards_spell_of_a_castable_level_is_copied(table):
    await seat(table, level=3)
    await table.gm.run("spell add", name="Spark", level=0)
    listed = b'Name,Level,Classes\nMend,1,cleric\nHold,3,"bard 3, wizard 2"\n'
    await table.gm.press(await table.gm.run("spell import", file=("spells.csv", listed)), "Import")
    await finds(table, "grimoire", "Spark; Three; Mend; Hold")
    for spell, said in {
        "Spark": "Cantrips",
        "Three": "up to level 2",
        "Mend": "isn't a wizard's",
        "Hold": "100 gp and 4 h",
    }.items():
        assert said in await table.player.run("learn start", spell=spell)


async def test_a_backup_of_seven_spell_levels(table):
    await seat(table, spells="One; Two; Three")
    await table.gm.run("spell add", name="Also One", level=1)
    await table.gm.run("gm grant", wizard="Ada", spells="Also One")
    quote = await table.player.run("grimoire copy", grimoire="Ada's spellbook")
    assert "120 gp" in await table.player.press(quote, "Change to yes")
    await at_once(table, "grimoire copy", grimoire="Ada's spellbook")
    assert await spent(table) == (70, 7)

    await table.gm.press(await table.gm.run("item remove", item="Ada's spellbook"), "Remove")
    assert "⚠️" not in await table.player.run("wizard sheet")


async def test_a_backup_is_brought_up_to_date_and_is_no_cheap_way_to_a_strangers_spells(table):
    await seat(table, spells="One")
    await at_once(table, "grimoire copy", grimoire="Ada's spellbook")
    await table.gm.run("gm grant", wizard="Ada", spells="Three")
    await at_once(table, "grimoire inscribe", grimoire="Copy of Ada's spellbook", spell="Three")
    assert await spent(table) == (40, 4)
    await finds(table, "grimoire", "One; Two")
    assert "own spells" in await table.player.run("grimoire copy", grimoire="Find")


async def test_after_a_loss_only_prepared_spells_are_rewritten_and_the_old_book_brings_the_rest_back(table):
    await seat(table, level=3, intelligence=8, spells="One; Two; Three")
    await table.gm.run("spell add", name="Spark", level=0)
    await table.gm.run("gm grant", wizard="Ada", spells="Spark")
    await loses_her_book(table)
    assert "prepares 2" in await table.player.run("grimoire commission", title="Second")
    done = await at_once(table, "grimoire commission", title="Second", spells="One; Three")
    assert "lost until found again: Two" in done
    assert (await known(table), await spent(table)) == (["Spark", "One", "Three"], (40, 4))

    await table.gm.run("item edit", item="Ada's spellbook", wizard="Ada")
    assert "Ada learns Two" in await works(table, "learn start", spell="Two")
    assert await spent(table) == (40, 4)


async def test_a_revoked_spell_leaves_the_book(table):
    await seat(table, spells="One; Two")
    await table.gm.run("gm revoke", wizard="Ada", spell="Two")
    assert "nothing to work from" in await table.player.run("learn start", spell="Two")


async def test_a_new_book_goes_by_its_title_for_its_owner_alone(table):
    await seat(table, level=3, spells="One; Two")
    begun = await table.player.confirm("grimoire commission", title="Second", spells="One")
    assert "Ada begins writing Second" in begun, begun
    assert begun.offers("Do this every week until done")
    said = " ".join(one.text for one in table.said())
    assert "writing a book" in said and "Second" not in said


async def test_a_blank_book_is_50_gp(table):
    await seat(table, spells="One")
    await at_once(table, "grimoire commission", title="Spare")
    assert (await spent(table), await known(table)) == ((50, 0), ["One"])


async def test_three_workers_make_plate_in_100_days(table):
    await seat(table)
    await takes_prices_on_trust(table)
    await table.player.confirm("downtime start", activity="Crafting", answer="1,500 gp; Plate")
    for name in ("Bo", "Cy"):
        await joins(table, name, table.other, caster=False)
        await table.other.confirm("downtime join", project="Ada", wizard=name)
    assert "Ada spends 100 days on Crafting and gets Plate. Bo and Cy helped." in await works(
        table, "downtime work"
    )
    assert [await spent(table, name) for name in ("Ada", "Bo", "Cy")] == [
        (750, 100 * DAY),
        (0, 100 * DAY),
        (0, 100 * DAY),
    ]


async def test_crafting_takes_tools_and_a_price_rounds_up(table):
    await seat(table)
    await joins(table, "Bo", table.other, details="tools: no")
    await takes_prices_on_trust(table)
    assert "3 cp and 1 day" in await table.player.run("downtime start", activity="Crafting", answer="5 cp")
    await table.player.confirm("downtime start", activity="Crafting", answer="50")
    assert "proficiency" in await table.other.run("downtime start", activity="Crafting", answer="50")
    assert "proficiency" in await table.other.run("downtime join", project="Ada")


async def test_training_takes_the_gms_word_250_days_and_250_gp(table):
    await seat(table, weeks=40)
    await table.player.confirm("downtime start", activity="Training", answer="Elvish")
    await table.gm.press(request(table), "Approve")
    assert "proficient in Elvish" in await works(table, "downtime work")
    assert await spent(table, weeks=40) == (250, 250 * DAY)


async def test_the_gm_says_how_long_lore_research_takes(table):
    await seat(table)
    await table.player.confirm("downtime start", activity="Lore research", answer="the lich")
    await table.gm.fill(request(table), "Answer", length="10")
    quote = await table.player.press(await table.player.run("downtime status"), "Review")
    await rolling(table, table.player, quote, "Confirm and work")
    assert await spent(table) == (10, 10 * DAY) and "the lich" in table.whispers[-1]


@pytest.mark.parametrize(("face", "outcome"), [(13, "rests and recovers"), (12, "is no better")])
async def test_recuperating_is_three_days_and_a_save(table, face, outcome):
    await seat(table, details="con_save: 2")
    assert outcome in await at_once(table, "downtime start", face, activity="Recuperation")
    assert await spent(table) == (0, 3 * DAY)


async def bills(table, weeks, name="Ada"):
    """What each of the next weeks costs, in copper."""
    paid = []
    for _ in range(weeks):
        before = (await scene(table, name)).wizard.money
        await table.wait(weeks=1)
        paid.append(before - (await scene(table, name)).wizard.money)
    return paid


async def test_living_costs_nothing_until_the_gm_turns_it_on(table):
    await seat(table)
    assert await bills(table, 1) == [0]
    await table.gm.run("campaign rules", setting="upkeep", value="on")
    daily = {
        "wretched": 0,
        "squalid": 10,
        "poor": 20,
        "modest": 100,
        "comfortable": 200,
        "wealthy": 400,
        "aristocratic": 1000,
    }
    for lifestyle, copper in daily.items():
        await table.gm.run("gm set", wizard="Ada", field="lifestyle", value=lifestyle)
        assert await bills(table, 1) == [7 * copper]


@pytest.mark.parametrize(
    ("sheet", "activity", "answer", "paid"),
    [
        ("lifestyle: modest", "Crafting", "50", [0, 400, 700]),
        ("lifestyle: comfortable", "Crafting", "50", [700, 1100, 1400]),
        ("lifestyle: modest", "Profession", "10", [0, 400, 700]),
        ("lifestyle: comfortable; profession: organisation", "Profession", "7", [0, 1400]),
        ("lifestyle: wealthy; profession: performer", "Profession", "7", [0]),
        ("lifestyle: wealthy", "Profession", "7", [2100]),
    ],
)
async def test_work_pays_for_the_living_of_its_own_days(table, sheet, activity, answer, paid):
    await seat(table, details=sheet)
    await table.gm.run("campaign rules", setting="upkeep", value="on")
    await takes_prices_on_trust(table)
    await at_once(table, "downtime start", activity=activity, answer=answer)
    assert await spent(table) == (
        25 if activity == "Crafting" else 0,
        (10 if activity == "Crafting" else int(answer)) * DAY,
    )
    assert await bills(table, len(paid)) == paid


async def test_a_helper_lives_free_too(table):
    await seat(table)
    await joins(table, "Bo", table.other)
    await table.gm.run("campaign rules", setting="upkeep", value="on")
    await takes_prices_on_trust(table)
    await table.player.confirm("downtime start", activity="Crafting", answer="50")
    await table.other.confirm("downtime join", project="Ada")
    await works(table, "downtime work")
    assert await bills(table, 1, "Bo") == [200]


async def test_free_spells_come_in_the_level_ups_own_request(table):
    await seat(table, level=2)
    await table.gm.run("spell add", name="Spark", level=0)
    assert await table.player.suggestions("wizard levelup", "spells") == ["Two", "One"]
    for spells in ("Three", "Spark"):
        assert "doesn't fit" in await table.player.run("wizard levelup", spells=spells)
    await table.player.confirm("wizard levelup", spells="One; Two")
    assert "Free spells: One and Two" in request(table)
    await table.gm.press(request(table), "Approve")
    assert (await known(table), await spent(table)) == (["One", "Two"], (0, 0))
    assert "2 entries" in await table.player.run("grimoire show", grimoire="Ada's spellbook")


async def test_a_cleric_has_no_book_and_no_free_spells(table):
    await seat(table, spells="One", **{"class": "Cleric"})
    assert "reaches level 6" in await table.gm.run("wizard levelup", wizard="Ada")
    sheet = await table.player.run("wizard sheet")
    assert "book" not in sheet and "pick" not in sheet


@pytest.mark.parametrize(("command", "kind"), [("research start", "research"), ("scroll scribe", "scrolls")])
async def test_what_the_game_lacks_is_said_with_the_ways_to_get_it(table, command, kind):
    await seat(table, spells="One")
    refusal = await table.player.run(command, spell="One")
    assert f"nothing on {kind}" in refusal and "/campaign borrow" in refusal and "/activity add" in refusal


async def test_free_spells_that_were_left_for_later_are_picked_by_buttons(table):
    await seat(table, level=2)
    await table.gm.confirm("wizard levelup", wizard="Ada")
    card = await table.player.run("wizard sheet")
    for left in (["Two", "One"], ["One"]):
        choice = await table.player.press(card, "Pick free spells")
        assert list(choice.buttons) == [*left, "Cancel"]
        card = await table.player.press(await table.player.press(choice, left[0]), "Confirm")
    assert await known(table) == ["One", "Two"] and not card.offers("Pick")
