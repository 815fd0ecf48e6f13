"""The 3.5 preset, unedited, through the real bot."""

from fractions import Fraction
from math import ceil

import pytest

from tests.rules.presets.steps import (
    DAY,
    WEEK,
    days_pass,
    holds,
    loses_her_book,
    rules,
    sets,
    takes_prices_on_trust,
    with_approval,
)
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

pytestmark = pytest.mark.slow


async def playing(table, **wizard):
    await playing_by(table, "", "d20-3.5", **wizard)


async def test_a_deciphered_scroll_is_learned_on_an_8_and_erased(table):
    await playing(table, details="spellcraft: 10")
    await finds(table, "scroll", "Three")
    assert ahead(await scene(table), "Learning", level=3).success == Fraction(13, 20)
    quote = await table.player.run("learn start", spell="Three")
    assert (
        "Chance: 65%" in quote
        and "needs 18 or more" in quote
        and "you learn the spell, use up the scroll, and spend 300 gp and 3 days more" in quote
    )

    assert "What deciphers it? read magic" in quote
    await rolling(table, table.player, quote, "Confirm and work", 8)
    await works(table, "learn work")
    assert (await known(table), await spent(table), await holds(table, "scroll")) == (
        ["Three"],
        (300, DAY + 24),
        [],
    )
    assert "97 pages free of 100" in await table.player.run("wizard sheet")


async def test_a_7_keeps_the_scroll_and_locks_the_spell_until_spellcraft_rises(table):
    await playing(table, details="spellcraft: 10")
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", 7, spell="Three")
    assert (await known(table), await spent(table), await holds(table, "scroll")) == (
        [],
        (0, DAY),
        ["Find"],
    )

    await days_pass(table, 7)
    await table.gm.confirm("wizard levelup", wizard="Ada")
    assert "until their Spellcraft is better" in await table.player.run("learn start", spell="Three")
    await sets(table, spellcraft=11)
    assert "Chance: 70%" in await table.player.run("learn start", spell="Three")


@pytest.mark.parametrize(("bonus", "face", "passes"), [(17, 1, True), (-3, 20, False)])
async def test_a_natural_1_or_20_changes_nothing(table, bonus, face, passes):
    await playing(table, details=f"spellcraft: {bonus}")
    await finds(table, "scroll", "Three")
    assert ("passed" if passes else "failed") in await at_once(table, "learn start", face, spell="Three")


async def test_deciphering_by_a_roll_can_be_tried_once_a_day(table):
    await playing(table, details="spellcraft: 10")
    await finds(table, "grimoire", "Three")
    assert ahead(await scene(table), "Learning", level=3, answer="spellcraft").success == Fraction(
        8 * 13, 400
    )
    quote = await table.player.press(
        await table.player.run("learn start", spell="Three"), "Change to spellcraft"
    )
    assert "against DC 23" in quote
    await rolling(table, table.player, quote, "Confirm and work", 12)
    assert "closed to Ada" in await table.player.run("learn start", spell="Three")
    assert await spent(table) == (0, 0)

    await days_pass(table, 1)
    await rules(table, read_magic="no")
    await at_once(table, "learn start", 13, spell="Three")
    await works(table, "learn work", 8)
    await works(table, "learn work")
    assert await known(table) == ["Three"]
    assert "Three" in await table.player.run("grimoire show", grimoire="Find")


async def test_a_specialist(table):
    await playing(table, details="school: evocation; barred: illusion; also_barred: necromancy")
    for name, school in (("Blast", "Evocation"), ("Ghost", "Necromancy"), ("Ward", "Abjuration")):
        await table.gm.run("spell add", name=name, level=1, school=school)
    await finds(table, "grimoire", "Blast; Ghost; Ward")
    assert "Chance: 35%" in await table.player.run("learn start", spell="Blast")
    assert "Chance: 25%" in await table.player.run("learn start", spell="Ward")
    assert "barred to Ada" in await table.player.run("learn start", spell="Ghost")

    assert "barred to Ada" in await table.gm.run("wizard levelup", wizard="Ada", spells="Blast; Ghost")
    assert "doesn't fit" in await table.gm.run("wizard levelup", wizard="Ada", spells="One; Ward")
    await table.gm.confirm("wizard levelup", wizard="Ada", spells="Blast; Ward")
    assert (await known(table), await spent(table)) == (["Blast", "Ward"], (0, 0))


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [({"level": 4}, "casts up to level 2"), ({"intelligence": 12}, "needs Intelligence 13")],
)
async def test_a_spell_needs_the_level_and_the_intelligence(table, sheet, refusal):
    await playing(table, **sheet)
    await finds(table, "grimoire", "Two; Three")
    assert refusal in await table.player.run("learn start", spell="Three")
    assert not (await table.player.run("learn start", spell="Two")).refused


@pytest.mark.parametrize(("fee", "paid"), [({}, 150), ({"fee": "40"}, 40), ({"fee": "0"}, 0)])
async def test_a_lender_asks_the_usual_fee_unless_the_gm_names_one(table, fee, paid):
    await playing(table)
    await table.gm.run("teacher add", name="Orlo", spells="Three", **fee)
    assert (f"{paid} gp" if paid else "no fee") in await table.player.run("teacher list")
    await at_once(table, "learn start", 1, spell="Three")
    assert await spent(table) == (paid, DAY)


async def test_a_full_book_needs_a_blank_one(table):
    await playing(table, spells="Three")
    await rules(table, book_pages="4")
    await finds(table, "scroll", "Two")
    assert "no book with room" in await table.player.run("learn start", spell="Two")
    await at_once(table, "grimoire commission", title="Second")
    assert await spent(table) == (15, 0)
    assert not (await table.player.run("learn start", spell="Two")).refused


async def test_a_duplicate_takes_half_of_what_a_replacement_does(table):
    await playing(table)
    await table.gm.run("spell add", name="Zero", level=0)
    await joins(table, "Bo", table.other, spells="Zero; One; Three")
    quote = await table.other.run("grimoire copy", grimoire="Bo's spellbook")
    await rolling(table, table.other, quote, "Confirm and work")
    assert await spent(table, "Bo") == (250, 36)

    await finds(table, "grimoire", "Two")
    assert "only spells that they know" in await table.player.run("grimoire copy", grimoire="Find")


async def test_a_lost_book_is_replaced_with_the_gms_approval(table):
    await playing(table, spells="One; Two; Three")
    await loses_her_book(table)
    assert "Cost: 15 gp" in await table.player.run("grimoire commission", title="Blank", spells="none")
    await with_approval(table, "grimoire commission", title="New", spells="One; Three")
    assert await spent(table) == (400, 48)
    await with_approval(table, "grimoire inscribe", grimoire="New", spell="Two")
    assert await spent(table) == (600, 72)
    assert "In none of their books" not in await table.player.run("wizard sheet")


async def test_a_scroll_of_level_9_takes_its_time_from_the_base_price(table):
    await playing(table, level=17)
    await table.gm.run("spell add", name="Nine", level=9)
    await table.gm.run("gm grant", wizard="Ada", spells="Nine")
    await sets(table, xp=136_152)
    assert "costs 153 XP, and Ada has 152 to spare" in await table.player.run("scroll scribe", spell="Nine")

    await sets(table, xp=136_153)
    await at_once(table, "scroll scribe", spell="Nine")
    assert (await spent(table), await holds(table, "scroll")) == ((1912.5, 4 * DAY), ["Scroll of Nine"])
    assert (await scene(table)).wizard.xp == 136_000


async def test_xp_is_checked_again_when_it_is_paid(table):
    await playing(table, spells="Two; Three")
    await sets(table, xp=10_020)
    await table.player.confirm("scroll scribe", spell="Two")
    await at_once(table, "scroll scribe", spell="Three")
    assert "costs 10 XP, and Ada has 5 to spare" in await table.player.run("scroll work")


async def test_a_sheet_with_no_xp_is_told_the_cost_and_a_cantrip_counts_as_half(table):
    await playing(table)
    await table.gm.run("spell add", name="Zero", level=0)
    await table.gm.run("gm grant", wizard="Ada", spells="Zero")
    quote = await table.player.press(await table.player.run("scroll scribe", spell="Zero"), "Change to 1")
    assert "It also costs 1 XP" in quote
    await rolling(table, table.player, quote, "Confirm and work")
    assert await spent(table) == (6.25, DAY) and "Ada owes 1 XP" in table.whispers[-1]


async def test_the_gm_gives_research_its_figures_each_time_or_once(table):
    await playing(table)
    await table.player.confirm("research start", spell="Two")
    await table.gm.fill(request(table), "Fill in", price="700", work_days="9", difficulty="12")
    quote = await table.player.press(await table.player.run("downtime status"), "Review")
    await rolling(table, table.player, quote, "Confirm and work", 12)
    assert (await known(table), await spent(table)) == (["Two"], (700, 9 * DAY))

    await rules(table, research_cost="1,000 gp")
    await at_once(table, "research start", spell="Three")
    assert (await known(table), await spent(table)) == (["Two", "Three"], (3700, 9 * DAY + 3 * WEEK))


async def test_crafting_spoils_on_a_2_and_is_done_in_a_week_on_a_12(table):
    await playing(table, details="crafting: 8")
    await takes_prices_on_trust(table)
    quote = await table.player.run("downtime start", activity="Crafting", answer="30; 15; Crossbow")
    assert "10 gp and 1 week" in quote and "Chance: 70%" in quote
    assert "0 gp of 30 gp" in await rolling(table, table.player, quote, "Confirm and work", 2)
    assert await spent(table) == (15, WEEK)
    await works(table, "downtime work", 3)
    await works(table, "downtime work", 12)
    assert (await spent(table), await holds(table, "gear")) == ((15, 3 * WEEK), ["Crossbow"])


@pytest.mark.parametrize("preset", ["d20-3.5", "pf-1"])
@pytest.mark.parametrize(("price", "hours"), [("15.01", WEEK), ("15", 28), ("10", 19), ("7.5", 14), ("3", 6)])
async def test_each_multiple_of_the_price_is_done_sooner(table, preset, price, hours):
    await playing_by(table, "", preset, details="crafting: 8")
    await takes_prices_on_trust(table)
    await at_once(table, "downtime start", 12, activity="Crafting", answer=price)
    assert (await spent(table))[1] == hours and await holds(table, "gear")


async def test_the_gm_can_cap_the_multiples(table):
    await playing(table, details="crafting: 8")
    await rules(table, craft_fastest="3")
    await takes_prices_on_trust(table)
    await at_once(table, "downtime start", 12, activity="Crafting", answer="3")
    assert (await spent(table))[1] == 19


async def test_daily_rolls_count_in_copper_and_the_odds_are_exact(table):
    await playing(table, details="crafting: 8")
    await takes_prices_on_trust(table)
    assert "3 gp of 30 gp" in await at_once(
        table, "downtime start", 12, activity="Crafting", answer="30; pace: daily"
    )
    assert await spent(table) == (10, DAY)
    # A check of 15 to 28 makes 7 to 14 times 3 gp. For 14 passes there are 6 misses, of which 2 cost 5 sp.
    passing = Fraction(sum(ceil(WEEK / (check // 2)) for check in range(15, 29)), 14)
    odds = ahead(await scene(table), "Crafting", answer="3")
    assert (odds.hours, odds.money) == (passing + WEEK * Fraction(6, 14), 100 + 50 * Fraction(2, 14))
    await table.player.confirm("downtime abandon")
    assert "can't reach DC 29" in await table.player.run(
        "downtime start", activity="Crafting", answer="30; 29"
    )


@pytest.mark.parametrize("preset", ["d20-3.5", "pf-1", "pf-2"])
async def test_platinum_is_ten_gold_and_there_is_no_electrum(table, preset):
    await playing_by(table, "", preset, money="3 pp 2 gp 5 sp 1 cp")
    assert (await scene(table)).wizard.money == 32_51
    assert (await table.gm.run("gm grant", wizard="Ada", money="1 ep")).refused


@pytest.mark.parametrize("preset", ["d20-3.5", "pf-1", "pf-2"])
async def test_a_quickly_made_wizard_can_learn_scribe_and_pick_starter_spells(table, preset):
    await table.setup(preset)
    await joins(table, "Ada", table.player, level=3, spells="Light; Sleep")
    await finds(table, "scroll", "Knock")
    learning = "Learn a Spell" if preset == "pf-2" else "Learning"
    assert "would be refused" not in await table.gm.run("activity try", activity=learning)
    quote = await table.player.run("learn start", spell="Knock")
    assert " 0" in quote.text.partition("Assumed until you use /wizard set:")[2].partition("\n")[0]
    assert not (await table.player.run("scroll scribe", spell="Sleep")).refused
    await table.gm.confirm("wizard levelup", wizard="Ada", spells="Alarm; Blur")
    assert "Blur" in await table.player.run("grimoire show", grimoire="Ada's spellbook")


async def test_paid_work_earns_half_the_check_each_week(table):
    await playing(table, details="profession: 6", weeks=2)
    await at_once(table, "downtime start", 9, activity="Paid work", answer="2")
    assert "earns 10 gp. (Profession 20)" in await works(table, "downtime work", 14)
    assert not (await scene(table)).wizard.projects
    assert await spent(table, weeks=2) == (-17.5, 2 * WEEK)


@pytest.mark.parametrize("preset", ["d20-3.5", "pf-1"])
async def test_spell_levels_go_by_the_class_and_a_cleric_keeps_no_book(table, preset):
    await playing_by(table, "", preset, **{"class": "Evoker"})
    await table.gm.run("spell add", name="Hold", level=2, classes="cleric 2, wizard 3")
    await table.gm.run("spell add", name="Bless", level=1, classes="cleric")
    await finds(table, "grimoire", "Hold; Bless")
    assert "needs 18 or more" in await table.player.run("learn start", spell="Hold")
    assert "isn't a wizard's spell" in await table.player.run("learn start", spell="Bless")

    await joins(table, "Bo", table.other, intelligence=8, spells="Hold", **{"class": "Cleric"})
    assert "spellbook" not in await table.other.run("wizard sheet")
    assert "125 gp" in await table.other.run("scroll scribe", spell="Hold")
