"""The Pathfinder first edition preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.rules.presets.steps import (
    DAY,
    band_chances,
    days_pass,
    holds,
    loses_her_book,
    rules,
    sets,
    takes_prices_on_trust,
    with_approval,
)
from tests.support.data_rules import ahead, at_once, finds, joins, known, playing_by, scene, spent, works

pytestmark = pytest.mark.slow


async def playing(table, **wizard):
    await playing_by(table, "", "pf-1", **wizard)


async def test_a_deciphered_spell_is_learned_on_a_9(table):
    await playing(table, details="spellcraft: 9")
    await finds(table, "scroll", "Three")
    assert ahead(await scene(table), "Learning", level=3).success == Fraction(3, 5)
    await at_once(table, "learn start", 9, spell="Three")
    await works(table, "learn work")
    assert (await known(table), await spent(table), await holds(table, "scroll")) == (["Three"], (90, 4), [])


async def test_an_8_keeps_the_scroll_and_locks_the_spell_for_a_week(table):
    await playing(table, details="spellcraft: 9")
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", 8, spell="Three")
    assert (await known(table), await spent(table), await holds(table, "scroll")) == (
        [],
        (0, 1),
        ["Find"],
    )

    await sets(table, spellcraft=10)
    await table.gm.confirm("wizard levelup", wizard="Ada")
    await days_pass(table, 6)
    assert "closed to Ada" in await table.player.run("learn start", spell="Three")
    await days_pass(table, 1)
    assert not (await table.player.run("learn start", spell="Three")).refused


@pytest.mark.parametrize(("bonus", "face", "passes"), [(17, 1, True), (-3, 20, False)])
async def test_a_natural_1_or_20_changes_nothing(table, bonus, face, passes):
    await playing(table, details=f"spellcraft: {bonus}")
    await finds(table, "scroll", "Three")
    assert ("passed" if passes else "failed") in await at_once(table, "learn start", face, spell="Three")


async def test_a_cantrips_half_hour_rounds_up_once(table):
    await playing(table)
    for name in ("Zero", "Nil", "Naught"):
        await table.gm.run("spell add", name=name, level=0)
    await finds(table, "grimoire", "Zero")
    await at_once(table, "learn start", 15, spell="Zero")
    await works(table, "learn work")
    assert await spent(table) == (5, 2)

    await joins(table, "Bo", table.other, spells="Zero; Nil; Naught; Three")
    assert "52 gp 5 sp and 3 h" in await table.other.run("grimoire copy", grimoire="Bo's spellbook")


async def test_opposed_schools_are_harder_and_free_spells_are_of_any_school(table):
    await playing(
        table, details="spellcraft: 5; school: evocation; opposed: illusion; also_opposed: necromancy"
    )
    for name, school in (("Blast", "Evocation"), ("Ghost", "Necromancy")):
        await table.gm.run("spell add", name=name, level=1, school=school)
    await finds(table, "grimoire", "Blast; Ghost")
    assert "Chance: 60%" in await table.player.run("learn start", spell="Blast")
    assert "Chance: 25%" in await table.player.run("learn start", spell="Ghost")
    await table.gm.confirm("wizard levelup", wizard="Ada", spells="Ghost; Three")
    assert await known(table) == ["Ghost", "Three"]


async def test_a_lender_asks_half_the_writing_cost_and_a_lost_book_costs_all_of_it(table):
    await playing(table, spells="One; Two")
    await table.gm.run("teacher add", name="Orlo", spells="Three")
    await at_once(table, "learn start", 1, spell="Three")
    assert await spent(table) == (45, 1)
    await loses_her_book(table)
    await with_approval(table, "grimoire commission", title="New")
    assert await spent(table) == (45 + 50, 1 + 3)


@pytest.mark.parametrize(("face", "flaws"), [(6, [False]), (5, []), (2, []), (1, [True])])
async def test_a_scroll_works_is_wasted_or_is_cursed(table, face, flaws):
    await playing(table, spells="Three", details="spellcraft: 4")
    await sets(table, xp=15_000)
    odds = ahead(await scene(table), "Scribing", level=3)
    assert odds.success == Fraction(3, 4)
    assert sorted(band_chances(odds).values()) == [Fraction(1, 20), Fraction(1, 5), Fraction(3, 4)]

    result = await at_once(table, "scroll scribe", face, spell="Three")
    now = await scene(table)
    assert [scroll.entries[0].flawed for scroll in now.held("scroll")] == flaws
    assert (await spent(table), now.wizard.xp, "cursed" in result) == ((187.5, 8), 15_000, face == 1)


@pytest.mark.parametrize(("school", "chance"), [("Evocation", 75), ("Illusion", 55), ("Necromancy", 55)])
async def test_a_scroll_of_an_opposed_school_is_four_harder(table, school, chance):
    await playing(
        table, details="spellcraft: 4; school: evocation; opposed: illusion; also_opposed: necromancy"
    )
    await table.gm.run("spell add", name="Ghost", level=3, school=school)
    await table.gm.run("gm grant", wizard="Ada", spells="Ghost")
    assert f"Chance: {chance}%" in await table.player.run("scroll scribe", spell="Ghost")


async def test_scroll_time_follows_the_base_price(table):
    await playing(table, level=10, spells="One; Two")
    await table.gm.run("spell add", name="Five", level=5)
    await table.gm.run("gm grant", wizard="Ada", spells="Five")
    for spell, terms in (
        ("One", "125 gp and 2 h"),
        ("Two", "250 gp and 1 day"),
        ("Five", "625 gp and 2 days"),
    ):
        assert terms in await table.player.run("scroll scribe", spell=spell)


async def test_a_second_scroll_waits_for_the_next_day(table):
    await playing(table, spells="One")
    await at_once(table, "scroll scribe", 20, spell="One")
    await at_once(table, "scroll scribe", 20, spell="One")
    assert (await spent(table))[1] == DAY + 2
    await days_pass(table, 1)
    assert "and 2 h" in await table.player.run("scroll scribe", spell="One")


async def test_research_takes_14_days_at_best_and_progress_stops_at_0(table):
    await playing(table, details="spellcraft: 8; arcana: 8")
    odds = ahead(await scene(table), "Spell research", level=2)
    days = odds.hours / DAY
    assert {name: 400 * mean / days for name, mean in band_chances(odds).items()} == {
        "A day gained.": 225,
        "No progress.": 136,
        "A day lost.": 38,
        "Two days lost.": 1,
    }
    assert odds.money == 200_00 * days and days == days_on_average(14)
    assert "56.25%: A day gained" in await table.player.run("research start", spell="Two")

    assert "0 of 14" in await at_once(table, "research start", 1, 1, spell="Two")
    for faces, progress in (((6, 6), 1), ((6, 6), 2), ((20, 2), 2), ((6, 6), 3), ((20, 1), 2), ((1, 1), 0)):
        assert f" {progress} of 14" in await works(table, "research work", *faces)
    for _ in range(14):
        assert not await known(table)
        await works(table, "research work", 6, 6)
    assert (await known(table), await spent(table)) == (["Two"], (7 * 200 + 2800, (7 + 14) * DAY))


def days_on_average(goal):
    """From the days that it takes to first rise by one from each place, which follow from those below."""
    rises = [0, 0]
    for _ in range(goal):
        rises.append(Fraction(400 + 38 * rises[-1] + 1 * (rises[-1] + rises[-2]), 225))
    return sum(rises)


async def test_the_odds_of_level_9_research_are_exact_and_hopeless_work_is_called_so(table):
    await playing(table, level=17, details="spellcraft: 22; arcana: 22")
    assert ahead(await scene(table), "Spell research", level=9).hours == DAY * days_on_average(63)
    await sets(table, arcana=8)
    assert "out of reach" in await table.player.run("research odds", level=9)
    await sets(table, arcana=-5)
    assert "can't pass both checks at DC 16" in await table.player.run("research start", spell="Three")


async def test_a_standing_order_researches_day_by_day(table):
    await playing(table, details="spellcraft: 11; arcana: 11", weeks=1)
    await table.player.confirm("research start", spell="One")
    await table.player.confirm("downtime plan", budget="700")
    await days_pass(table, 7)
    assert (await known(table), (await spent(table))[0]) == (["One"], 700)


async def test_the_core_books_research_can_be_turned_on(table):
    await playing(table)
    await rules(table, core_research="yes")
    quote = await table.player.press(await table.player.run("research start", spell="Two"), "Simple research")
    assert "2,000 gp and 2 weeks" in quote


async def test_a_days_crafting_is_a_seventh_of_a_weeks(table):
    await playing(table, details="crafting: 8")
    await takes_prices_on_trust(table)
    assert "4 gp 5 sp of 30 gp" in await at_once(
        table, "downtime start", 13, activity="Crafting", answer="30; pace: daily"
    )


async def test_living_costs_are_monthly_and_off_at_first(table):
    await playing(table, details="lifestyle: wealthy")
    await days_pass(table, 35)
    assert (await spent(table))[0] == 0
    await rules(table, upkeep="on")
    await days_pass(table, 21)  # the second month ends on day 60
    assert (await spent(table))[0] == 0
    await days_pass(table, 7)
    assert (await spent(table))[0] == 100


async def test_the_other_sources_are_buttons_on_the_quote(table):
    await playing(table)
    await finds(table, "grimoire", "Two")
    await table.gm.run("teacher add", name="Orlo", spells="Two")
    quote = await table.player.run("learn start", spell="Two")
    assert "From Find" in quote and not quote.offers("Learning, from Find")
    quote = await table.player.press(quote, "Learning, with Orlo")
    assert "20 gp and 1 h" in quote and quote.offers("Learning, from Find")
