"""The Pathfinder second edition preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.rules.presets.steps import (
    DAY,
    WEEK,
    band_chances,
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
    known,
    playing_by,
    request,
    rolling,
    scene,
    spent,
    works,
)

pytestmark = pytest.mark.slow

CRAFTER = "crafting: 13; crafting_rank: expert"


async def playing(table, **wizard):
    await playing_by(table, "", "pf-2", **wizard)


@pytest.mark.parametrize(
    ("face", "learned", "paid"),
    [
        (20, True, 8),
        (19, True, 8),
        (18, True, 16),
        (9, True, 16),
        (8, False, 0),
        (2, False, 0),
        (1, False, 8),
    ],
)
async def test_learn_a_spell_by_degrees(table, face, learned, paid):
    await playing(table, details="arcana: 11")
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", face, spell="Three")
    assert (bool(await known(table)), await spent(table), await holds(table, "scroll")) == (
        learned,
        (paid, 3),
        ["Find"],
    )
    assert ("closed to Ada" in await table.player.run("learn start", spell="Three")) is not learned


async def test_the_odds_and_the_quote_give_each_degree_even_to_a_thin_purse(table):
    await playing(table, details="arcana: 11", money="15")
    await finds(table, "scroll", "Three")
    odds = ahead(await scene(table), "Learn a Spell", level=3)
    assert {name: 20 * chance for name, chance in band_chances(odds).items()} == {
        "Critical success.": 2,
        "Success.": 10,
        "Failure.": 7,
        "Critical failure.": 1,
    }
    assert (odds.success, odds.money) == (Fraction(3, 5), 9_20)
    assert "must hold 16 gp" in await table.player.run("learn start", spell="Three")

    await table.gm.run("gm grant", wizard="Ada", money="1")
    quote = await table.player.run("learn start", spell="Three")
    assert "10%: you learn the spell and pay 8 gp (critical success)" in quote
    assert "50%: you learn the spell and pay 16 gp (success)" in quote
    await table.player.press(quote, "Confirm")
    await works(table, "learn work", hours=1)
    await table.gm.run("gm grant", wizard="Ada", money="-1")
    await works(table, "learn work")
    assert "must hold 16 gp" in await table.player.run("learn work")


@pytest.mark.parametrize(
    ("bonus", "face", "chance", "degree"),
    [
        (-1, 20, "5%", "Success."),
        (-10, 20, "0%", "Failure."),
        (19, 1, "95%", "Failure."),
        (29, 1, "100%", "Success."),
        (0, 10, "5%", "Critical failure."),
        (0, 11, "5%", "Failure."),
    ],
)
async def test_a_natural_1_or_20_moves_the_result_one_degree(table, bonus, face, chance, degree):
    await playing(table, details=f"arcana: {bonus}")
    await finds(table, "scroll", "Three")
    quote = await table.player.run("learn start", spell="Three")
    assert f"Chance: {chance}" in quote
    assert degree in (await rolling(table, table.player, quote, "Confirm and work", face)).text.splitlines()


async def test_only_a_level_opens_a_failed_spell(table):
    await playing(table)
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", 12, spell="Three")
    await sets(table, arcana=20)
    await days_pass(table, 7)
    assert "until level 6" in await table.player.run("learn start", spell="Three")
    await table.gm.confirm("wizard levelup", wizard="Ada")
    assert not (await table.player.run("learn start", spell="Three")).refused


async def test_rarity_cantrips_other_traditions_and_a_teachers_fee(table):
    await playing(table, details="arcana: 2; tradition_bonus: 9")
    await table.gm.run("spell add", name="Zero", level=0)
    await table.gm.run("teacher add", name="Orlo", spells="Zero; Three", fee="5")
    for rarity, dc in (("uncommon", 22), ("rare", 25), ("unique", 30)):
        await table.gm.run("spell edit", spell="Three", details=f"rarity: {rarity}")
        assert f"d20 + 9 against DC {dc}" in await table.player.run("learn start", spell="Three")
    await at_once(table, "learn start", 6, spell="Zero")
    assert (await known(table), await spent(table)) == (["Zero"], (5 + 2, 1))
    await sets(table, tradition_trained="no")
    assert "isn't trained" in await table.player.run("learn start", spell="Three")


@pytest.mark.parametrize(
    ("level", "curriculum", "picks"),
    [
        (4, "no", "2 spells up to level 3"),
        (4, "yes", "3 spells up to level 3"),
        (5, "yes", "2 spells up to level 3"),
        (18, "yes", "3 spells up to level 10"),
    ],
)
async def test_a_curriculum_adds_a_free_spell_with_each_new_rank(table, level, curriculum, picks):
    await playing(table, level=level, details=f"curriculum: {curriculum}")
    await table.gm.confirm("wizard levelup", wizard="Ada")
    assert picks in await table.player.run("wizard sheet")


async def finishing(table, command, days):
    quote = await table.player.run(command)
    if quote.offers("Change details"):
        quote = await table.player.fill(quote, "Change details", more_days=str(days))
    else:
        quote = await table.player.press(quote, f"Change to {days}")
    await rolling(table, table.player, quote, "Confirm")


@pytest.mark.parametrize(("face", "days", "paid"), [(7, 0, 30), (7, 5, 25), (7, 15, 15), (17, 5, 20)])
async def test_a_scroll_is_paid_off_or_worked_off(table, face, days, paid):
    await playing(table, spells="Three", details=CRAFTER)
    assert ahead(await scene(table), "Scroll crafting", level=3).success == Fraction(7, 10)
    await at_once(table, "scroll scribe", face, spell="Three")
    await finishing(table, "scroll work", days)
    assert (await spent(table), await holds(table, "scroll")) == (
        (paid, (1 + days) * DAY),
        ["Scroll of Three"],
    )


@pytest.mark.parametrize(("face", "lost"), [(6, 0), (1, 1.5)])
async def test_a_failed_craft_returns_the_materials(table, face, lost):
    await playing(table, spells="Three", details=CRAFTER)
    await at_once(table, "scroll scribe", face, spell="Three")
    assert (await spent(table), await holds(table, "scroll")) == ((lost, DAY), [])


async def test_a_batch_of_four_without_the_formula(table):
    await playing(table, spells="Two", details=CRAFTER)
    quote = await table.player.run("scroll scribe", spell="Two")
    assert "from 1 to 4" in await table.player.fill(quote, "Change details", batch="5")
    quote = await table.player.run("scroll scribe", spell="Two")
    quote = await table.player.fill(quote, "Change details", batch="4", formula="no")
    assert "against DC 18" in quote
    await rolling(table, table.player, quote, "Confirm and work", 5)
    await works(table, "scroll work")
    assert (await spent(table), len(await holds(table, "scroll"))) == ((48, 2 * DAY), 4)


async def test_what_crafting_needs(table):
    await playing(table, level=17, details=CRAFTER)
    for name, level in (("Zero", 0), ("Five", 5), ("Nine", 9), ("Ten", 10)):
        await table.gm.run("spell add", name=name, level=level)
        await table.gm.run("gm grant", wizard="Ada", spells=name)
    for rank, spell, said in (
        ("expert", "Zero", "cantrip"),
        ("expert", "Five", "too high for one who is expert"),
        ("master", "Five", "75 gp and 1 day"),
        ("master", "Nine", "too high for one who is master"),
        ("legendary", "Nine", "against DC 36"),
        ("legendary", "Ten", "beyond Ada"),
    ):
        await sets(table, crafting_rank=rank)
        assert said in await table.player.run("scroll scribe", spell=spell)
    await sets(table, magical_crafting="no")
    assert "Magical Crafting feat" in await table.player.run("scroll scribe", spell="Five")


async def test_crafting_an_item_up_to_ones_own_level(table):
    await playing(table, details=CRAFTER)
    await takes_prices_on_trust(table)
    assert "from 0 to 5" in await table.player.run("downtime start", activity="Crafting", answer="100; 6")
    assert "needs 21" in await at_once(
        table, "downtime start", 8, activity="Crafting", answer="100; 4; Lute; uncommon"
    )
    await finishing(table, "downtime work", 2)
    assert (await spent(table), await holds(table, "gear")) == ((98, 3 * DAY), ["Lute"])


@pytest.mark.parametrize(("face", "earned", "days"), [(20, 10.5, 7), (13, 6.3, 7), (4, 1.4, 7), (3, 0, 1)])
async def test_earn_income(table, face, earned, days):
    await playing(table, details="crafting: 7")
    await with_approval(table, "downtime start", face, activity="Earn Income")
    assert await spent(table) == (pytest.approx(-earned), days * DAY)


@pytest.mark.parametrize(
    ("rank", "pay"), [("trained", 50), ("expert", 90), ("master", 175), ("legendary", 300)]
)
async def test_a_critical_success_at_task_level_20(table, rank, pay):
    await playing(table, level=20, details=f"lore: 30; lore_rank: {rank}")
    await with_approval(table, "downtime start", 20, activity="Earn Income", answer="job_days: 1")
    assert await spent(table) == (-pay, DAY)


async def test_retraining_and_weekly_living_costs(table):
    await playing(table, details="lifestyle: subsistence")
    await at_once(table, "downtime start", activity="Retraining", answer="Toughness for Fleet")
    assert await spent(table) == (0, WEEK) and "Toughness for Fleet" in table.whispers[-1]
    await days_pass(table, 7)
    await rules(table, upkeep="on")
    await days_pass(table, 14)
    assert (await spent(table))[0] == pytest.approx(0.8)


async def test_a_blank_book_has_a_price_and_the_gm_prices_what_the_rules_dont(table):
    await playing(table, spells="One; Two")
    assert "/campaign borrow" in await table.player.run("research start", spell="Three")
    assert "nothing on that" in await table.player.run("grimoire copy", grimoire="Ada's spellbook")
    assert not (await table.player.run("grimoire show", grimoire="Ada's spellbook")).offers("Make a backup")
    assert "Cost: 1 gp" in await table.player.run("grimoire commission", title="Blank")

    await loses_her_book(table)
    await table.player.confirm("grimoire commission", title="New")
    await table.gm.fill(request(table), "Fill in", writing="8", work_hours="3")
    quote = await table.player.press(await table.player.run("downtime status"), "Review")
    await rolling(table, table.player, quote, "Confirm and work")
    assert (await spent(table), await holds(table, "grimoire")) == ((9, 3), ["New"])


async def test_any_caster_learns_the_spells_of_their_own_tradition(table):
    await playing(table, **{"class": "Cleric"})
    for name, lists in (("Heal", "divine, primal"), ("Bless", "cleric"), ("Bolt", "arcane")):
        await table.gm.run("spell add", name=name, level=1, classes=lists)
    await finds(table, "grimoire", "Heal; Bless; Bolt")
    assert "tradition" in (refusal := await table.player.run("learn start", spell="Bolt")) and refusal.refused
    for spell in ("Heal", "Bless"):
        await at_once(table, "learn start", 15, spell=spell)
    assert (await known(table), await holds(table, "grimoire")) == (["Bless", "Heal"], ["Find"])


async def test_an_odd_copper_is_paid_once(table):
    await playing(table, details=CRAFTER)
    await takes_prices_on_trust(table)
    await at_once(table, "downtime start", 5, activity="Crafting", answer="3 cp")
    await works(table, "downtime work")
    assert (await scene(table)).wizard.money == 20_000_00 - 3
