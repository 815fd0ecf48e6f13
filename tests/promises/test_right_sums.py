"""Prices, quotes and previews that a table would take on trust."""

import csv
import math
from dataclasses import replace
from fractions import Fraction
from io import StringIO

import pytest

from rules import limits
from rules.values import Refusal
from rules.world.items import Item
from services.core.csv_files import write_csv
from tests.support.data_rules import (
    at_once,
    finds,
    joins,
    playing_by,
    pupil_under,
    scene,
    spent,
    take_rules,
    works,
)
from tests.support.scenes import attached


async def changes(table, setting, value):
    return await table.gm.run("campaign rules", setting=setting, value=value)


@pytest.mark.parametrize(
    "typed", ["25 gp per spell level", "25gp/level", "spell.level * 25", "25 x spell level"]
)
async def test_a_rate_that_is_typed_with_its_unit_counts_once(table, typed):
    await playing_by(table, "", "5e-2014")
    assert "for each level of the spell" in await changes(table, "copy_cost", typed)
    await finds(table, "grimoire", "Two")
    await at_once(table, "learn start", spell="Two")
    assert await spent(table) == (50, 4)


async def test_a_setting_that_would_mislead_is_refused(table):
    await playing_by(table, "", "5e-2014")
    for setting, typed, why in (
        ("copy_cost", "-25", "below zero"),
        ("copy_time", "-2 hours * level", "below zero"),
        ("living", "modest: -1 gp", "below zero"),
        ("copy_cost", "10 + 5 * spell.level", "count that twice"),
        ("copy_cost", "10 * spell.level ^ 2", "count that twice"),
        ("copy_cost", "max(10, 25 * spell.level)", "count that twice"),
        ("copy_cost", "25 * (spell.level + 1)", "count that twice"),
        ("training_cost", "7 gp per week", "comes to in a day"),
    ):
        assert why in await changes(table, setting, typed)
    assert "is now 2 gp" in await changes(table, "training_cost", "2 gp per day")
    assert "is now 10 gp" in await changes(table, "craft_progress", "10 gp a day")
    assert "per day" not in await changes(table, "living", "modest: 2 gp per day")
    for as_typed in ("5 * level", "if spell.level < 3 then 25 else 50"):
        assert f"is now {as_typed}" in (await changes(table, "copy_cost", as_typed)).text.replace("\\", "")
    assert "is now 5 + spell.level" in await changes(table, "scroll_dc", "5 + spell.level")


async def test_a_setting_that_nothing_reads_says_so(table):
    await playing_by(table, "", "5e-2014")
    for setting, typed in (("copy_cost", "20"), ("free_spells", "3"), ("upkeep", "off"), ("bank_weeks", "9")):
        assert "no effect" not in await changes(table, setting, typed)
    await table.gm.confirm("activity edit", activity="Copying", cost="30 * spell.level")
    for setting, typed in (("copy_cost", "25"), ("living", "poor: 1"), ("price_factor", "2")):
        assert "no effect" in await changes(table, setting, typed)


@pytest.mark.parametrize("rules", ["bx", "own"])
async def test_a_price_follows_its_coin_at_once_and_not_at_the_next_edit(table, rules):
    await playing_by(table, "", rules)
    await table.gm.run("campaign edit", coin="gp", coins="pp 5")
    await table.gm.confirm("activity add", name="Toll", cost="2 pp")
    await table.gm.run("campaign edit", coins="pp 10")
    assert "20 gp" in await table.player.run("downtime start", activity="Toll")
    await table.gm.confirm("activity add", name="Tithe", cost="3 pp")
    for name, price in (("Toll", "20 gp"), ("Tithe", "30 gp")):
        assert price in await table.player.run("downtime start", activity=name)


async def test_a_new_main_coin_changes_no_price_then_or_later(table):
    await playing_by(table, "", "5e-2014")
    await finds(table, "grimoire", "Two")
    await table.gm.run("campaign edit", coin="sp", coins="gp 10")
    assert "with no coin" in await table.gm.run("activity add", name="Toll", cost="2 gp")
    await table.gm.confirm("activity add", name="Toll", cost="20")
    assert "100 sp" in await table.player.run("learn start", spell="Two")


async def test_what_a_borrower_wrote_in_a_book_is_copied_at_the_full_price(table):
    await playing_by(table, "", "5e-2014")
    await joins(table, "Bo", table.other, spells="Two")
    await table.player.confirm("grimoire give", grimoire="Ada's spellbook", to="Bo")
    quote = await table.other.run("grimoire inscribe", grimoire="Ada's spellbook", spell="Two")
    await table.other.press(quote, "Confirm and work")
    await table.other.confirm("grimoire give", grimoire="Ada's spellbook", to="Ada")
    await at_once(table, "learn start", spell="Two")
    assert await spent(table) == (100, 4)


def job(step, more="", **sheet):
    return pupil_under(f"activities: [{{name: Job, steps: {step}, {more}}}]", **sheet)


def done(pupil, *faces):
    pupil.do("downtime.start", activity_name="Job")
    return pupil.told(pupil.do("downtime.work", *faces))


@pytest.mark.parametrize("level", [1, 13, 20, 100])
def test_a_growing_price_is_exact_at_every_level(level):
    pupil = job("{cost: 40 * 1.07 ^ level}", level=level, money=10**9)
    done(pupil)
    assert 10**9 - pupil.wizard.money == math.ceil(4000 * Fraction(107, 100) ** level)


def test_a_fraction_that_is_finer_still_is_rounded_and_not_refused():
    pupil = job("{cost: 100 * (1.0001 ^ 100) ^ 100}")
    done(pupil)
    assert pupil.wizard.money == 1000_00 - 271_82


@pytest.mark.parametrize(
    ("step", "more"),
    [
        ("{time: 1 day, then: [use up item Gem, gain 100]}", ""),
        ("{time: 1 day, then: use up item Gem}", "success: gain 100"),
        ("{time: 1 day}", "success: [gain 100, use up item Gem]"),
        ("{time: 1 day, roll: d6, bands: {1-3: nothing, 4-6: [use up item Gem, gain 100]}}", ""),
    ],
)
def test_work_that_is_paid_with_an_item_waits_for_that_item(step, more):
    pupil = job(step, more)
    with pytest.raises(Refusal, match=r"uses up 1 × .Gem., and .Ada. has none"):
        pupil.plan("downtime.start", activity_name="Job")
    pupil.give("gear", "Gem")
    pupil.do("downtime.start", activity_name="Job")
    pupil.world = pupil.world.without(pupil.item("Gem"))
    with pytest.raises(Refusal, match="has none"):
        pupil.plan("downtime.work")


def test_too_few_items_for_the_dice_buy_nothing_and_are_kept():
    pupil = job("{time: 1 day}", "success: [gain 100, use up d4 items Gem]")
    pupil.give("gear", "Gem")
    assert "takes 3 × Gem, and Ada has 1" in done(pupil, 3)
    assert pupil.wizard.money == 1000_00 and pupil.item("Gem")


def test_a_penalty_of_an_item_that_is_not_held_holds_nothing_up():
    pupil = job("{time: 1 day, roll: 50%, fail: [use up item Gem, succeed]}", "success: gain 5")
    assert "earns 5 gp" in done(pupil, 99)


def crowd(pupil, number):
    pupil.join("Bo")
    items = {
        str(key): Item(id=str(key), kind="gear", name=f"Nail {key}", holder_id="Bo") for key in range(number)
    }
    pupil.world = replace(pupil.world, items=items)


def test_at_the_limit_of_items_nothing_is_paid_and_what_was_paid_for_is_given():
    pupil = job("{cost: 50}", "success: give 3 items Potion")
    crowd(pupil, limits.ITEMS)
    with pytest.raises(Refusal, match="items at most"):
        pupil.plan("downtime.start", activity_name="Job")
    crowd(pupil, limits.ITEMS - 1)
    done(pupil)
    assert [item.count for item in pupil.scene.held()] == [3]


async def test_a_quote_counts_what_the_work_brings(table):
    await playing_by(table, "", money="1000")
    await table.gm.confirm("activity add", name="Deal", cost="300", gain="100 gp")
    assert "leaving 800 gp\n" in await table.player.run("downtime start", activity="Deal")
    await works(table, "downtime start", activity="Deal")
    assert "leaving 800 gp\n" in await table.player.run("downtime work")


@pytest.mark.parametrize(
    ("rules", "loss"),
    [
        ("5e-2014", "Pass or fail, it will use up the scroll."),
        ("5e-2024", "Pass or fail, it will use up the scroll."),
        ("pf-2", "can't try this spell until level 6"),
        ("d20-3.5", "until your Spellcraft is better"),
        ("d20-3.5", "use up the scroll"),
        ("pf-1", "can't try this spell for 7 days"),
    ],
)
async def test_a_start_names_all_that_can_be_lost_even_with_no_time_in_hand(table, rules, loss):
    await playing_by(table, "", rules, weeks=1, intelligence=16)
    await table.gm.run("gm grant", wizard="Ada", hours=-56)
    await finds(table, "scroll", "Two")
    assert loss in await table.player.run("learn start", spell="Two")


async def test_the_chance_of_earning_counts_every_roll_that_pays(table):
    await playing_by(table, "", "pf-2")
    await table.gm.run("gm set", wizard="Ada", field="lore", value="9")
    assert "Chance: 95%" in await table.player.run("downtime start", activity="Earn Income")


async def renamed(table, old, new):
    rule = f"name: {new}\nsteps: [{{cost: 1}}, {{cost: 2}}]"
    return await table.gm.edit_as_text(old, rule=rule)


async def test_a_renamed_rule_takes_the_place_of_no_other(table):
    await playing_by(table, "activities: [{name: Mine, steps: [{cost: 5}, {cost: 6}]}]", "5e-2014")
    assert "already an activity called Training" in await renamed(table, "Mine", "training")
    await table.gm.press(await renamed(table, "Copying", "Tracing"), "Confirm")
    assert "Copying (off)" in await table.gm.run("activity list")


async def test_an_import_under_a_preset_says_just_what_it_changes(table):
    await playing_by(table, "", "5e-2014")
    await table.gm.confirm("activity edit", activity="Training", enabled=False)
    await table.gm.confirm("activity edit", activity="Living costs", enabled=True)
    whole = attached(table, await table.gm.run("activity export"))
    assert "stand already" in await table.gm.run("activity import", file=("r.yaml", whole.encode()))
    shorter = whole[: whole.index("  - name: Profession")] + whole[whole.index("  - name: Training") :]
    shorter = shorter.replace("lore_cost: 1 gp", "lore_cost: 2 gp").replace("tables:", "  make: 3\ntables:")
    assert (await take_rules(table, shorter, "Replace")).text.splitlines()[:3] == [
        "Profession is turned off.",
        "Lore research reads the same, but uses the new lore_cost.",
        "This changes the values.",
    ]


@pytest.mark.parametrize(("rules", "name"), [("5e-2014", "Fighter"), ("pf-1", "rogue"), ("bx", "Dwarf")])
async def test_a_class_that_casts_nothing_is_given_no_spellbook(table, rules, name):
    await playing_by(table, "", rules, **{"class": name})
    assert not (await scene(table)).held() and not (await scene(table)).wizard.caster


async def test_a_fighter_who_casts_keeps_no_book_either(table):
    await playing_by(table, "", "5e-2024", caster=True, **{"class": "Fighter"})
    assert not (await scene(table)).held() and (await scene(table)).wizard.caster


def test_an_effect_gives_as_many_items_as_it_says():
    pupil = job("{cost: 1}", "success: give 30 items Arrow")
    assert "gets 30 × Arrow" in done(pupil) and [item.count for item in pupil.scene.held()] == [30]


def test_a_player_cannot_answer_a_price_down():
    pupil = job("{ask: {extra: How many extra?}, remember: {more: 10 * extra}, cost: 100 + more}")
    with pytest.raises(Refusal, match="0"):
        pupil.plan("downtime.start", activity_name="Job", answer="-10")
    assert "110 gp" in pupil.terms("downtime.start", activity_name="Job", answer="1")


@pytest.mark.parametrize(
    ("needs", "is_refused"), [({}, True), ({"needs": "xp >= 0"}, True), ({"needs": "none"}, False)]
)
async def test_a_typed_rule_for_spells_keeps_to_what_can_be_cast(table, needs, is_refused):
    await playing_by(table, "", level=1)
    await table.gm.confirm("activity add", name="Study", kind="research", cost="5", **needs)
    assert ("casts up to level 1" in await table.player.run("research start", spell="Three")) == is_refused


async def test_a_built_in_setting_whose_activity_goes_by_other_rules_says_so(table):
    await playing_by(table, "", "jar")
    await table.gm.run("campaign borrow", activity="scrolls", rules="vancian")
    assert "no effect" not in await changes(table, "vancian.scroll_fee", "200")
    assert "no effect" in await changes(table, "vancian.inscribe_fee", "200")


async def test_a_house_table_comes_back_whatever_its_text(table):
    await playing_by(table, "", "adept", intelligence=16)
    rows = list(
        csv.reader(StringIO(attached(table, await table.gm.run("campaign rules", setting="spell_failure"))))
    )
    rows = [rows[0], ["1", "a; b\n" * 20 + "c"], ["2", "'=1"]]
    upload = ("t.csv", write_csv(rows))
    await table.gm.press(
        await table.gm.run("campaign rules", setting="spell_failure", file=upload), "Replace"
    )
    again = attached(table, await table.gm.run("campaign rules", setting="spell_failure"))
    assert again.encode("utf-8-sig") == upload[1]


async def test_a_teacher_is_called_unused_only_where_no_rule_takes_one(table):
    await playing_by(table, "", "5e-2014")
    assert "no use of it: teachers" in await table.gm.run("teacher add", name="Orrin", spells="One")
    await table.gm.confirm("activity add", name="Lessons", time="1 day", source="teacher")
    assert "no use" not in await table.gm.run("teacher add", name="Tam", spells="One")
