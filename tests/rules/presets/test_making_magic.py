"""Known answers for potions and magic items, each worked out by hand from its game's rules."""

from fractions import Fraction

import pytest

from rules.values import Refusal
from rules.words.counts import times
from tests.support.data_rules import ahead
from tests.support.pupil import Pupil, spells_by_level

PURSE, BANK, DAY = 500_000_00, 5000, 8
POTION, WAND, ITEM = "Brew a potion", "Craft a wand", "Make a magic item"
ARMS = "Enchant a weapon or armour"
PF2 = "Craft consumables"


def maker(rules, level=9, **sheet):
    sheet = {"intelligence": 15, "knows": ("0a", "1a", "2a", "3a", "4a", "5a"), "caster": True} | sheet
    return Pupil(rules, spells_by_level(5, "ab"), coin="gp", level=level, money=PURSE, hours=BANK, **sheet)


def makes(ada, activity, spell, answer, *faces):
    ada.do("downtime.start", activity_name=activity, spell=spell, answer=answer)
    left = list(faces)
    while ada.wizard.projects:
        ada.do("downtime.work", roll=lambda sides: left.pop(0))
    assert not left
    gear = [times(item.name, item.count) for item in ada.scene.held("gear")]
    return (PURSE - ada.wizard.money) / 100, (BANK - ada.wizard.hours) / DAY, gear


@pytest.mark.parametrize(
    ("rules", "activity", "spell", "answer", "die", "gp", "days", "made"),
    [
        ("5e-2024", "Brew healing potions", None, "", 0, 25, 1, "Potion of Healing"),
        ("5e-2024", "Brew healing potions", None, "3", 0, 75, 3, "Potion of Healing × 3"),
        ("5e-2024", ITEM, None, "Bag; uncommon", 0, 200, 10, "Bag"),
        ("5e-2024", ITEM, None, "Oil; common; yes", 0, 25, 2.5, "Oil"),
        ("5e-2024", ITEM, None, "Orb; very rare", 0, 20_000, 125, "Orb"),
        ("5e-2024", ITEM, None, "Sword; legendary", 0, 100_000, 250, "Sword"),
        ("d20-3.5", POTION, "3a", "5", 0, 375, 1, "Potion of 3a"),
        ("d20-3.5", POTION, "3a", "9; 10 gp", 0, 685, 1, "Potion of 3a (CL 9)"),
        ("d20-3.5", POTION, "0a", "1", 0, 12.5, 1, "Potion of 0a"),
        ("d20-3.5", WAND, "3a", "5", 0, 5625, 12, "Wand of 3a"),
        ("d20-3.5", WAND, "1a", "1; 1 gp", 0, 425, 1, "Wand of 1a"),
        ("d20-3.5", ITEM, None, "Cloak; 2,500 gp", 0, 1250, 3, "Cloak"),
        ("pf-1", POTION, "1a", "1", 6, 25, 0.25, "Potion of 1a"),
        ("pf-1", POTION, "1a", "1", 5, 25, 0.25, None),
        ("pf-1", POTION, "1a", "1", 1, 25, 0.25, "Potion of 1a (cursed)"),
        ("pf-1", POTION, "3a", "9", 14, 675, 2, "Potion of 3a (CL 9)"),
        ("pf-1", WAND, "3a", "5; hurry: yes", 15, 5625, 6, "Wand of 3a"),
        ("pf-1", WAND, "3a", "5; hurry: yes", 14, 5625, 6, None),
        ("pf-1", ITEM, None, "Band; 2,000 gp; ring; 5; 1", 15, 1000, 2, "Band"),
        ("pf-2", PF2, None, "Elixir; 3 gp", 15, 12, 1, "Elixir × 4"),
        ("pf-2", PF2, None, "Elixir; 3 gp; 2", 14, 0, 1, None),
        ("pf-2", "Copy a formula", None, "Rune; 6", 0, 13, 0.125, "Formula for Rune (level 6)"),
        ("bx", ITEM, None, "Wand; 3; 4", 85, 6000, 84, "Wand"),
        ("bx", ITEM, None, "Philtre; 1", 86, 500, 7, None),
        ("basic-fantasy", POTION, "2a", "3", 45, 1100, 11, "Potion of 2a × 3"),
        ("basic-fantasy", POTION, "2a", "3", 46, 1100, 11, None),
        ("basic-fantasy", ARMS, None, "Sword; 1; 3", 50, 2500, 12, "Sword +1/+3"),
        ("basic-fantasy", ARMS, None, "Mail; 2; 0; yes", 80, 4000, 22, "Mail +2"),
        ("basic-fantasy", ITEM, "1a", "Rod; 3; rechargeable", 60, 1100, 11, "Rod"),
        ("basic-fantasy", ITEM, "2a", "Ring; 1; constant", 45, 3000, 27, "Ring"),
    ],
)
def test_what_it_takes_and_makes(rules, activity, spell, answer, die, gp, days, made):
    assert makes(maker(rules), activity, spell, answer, *filter(None, [die])) == (
        gp,
        days,
        [made] * bool(made),
    )


def test_a_wand_costs_xp_but_never_a_level():
    ada = maker("d20-3.5", xp=36_450)
    makes(ada, WAND, "3a", "5")
    assert ada.wizard.xp == 36_000
    with pytest.raises(Refusal, match="costs 2 XP"):
        ada.plan("downtime.start", activity_name=POTION, spell="1a", answer="1")


def test_a_second_batch_joins_the_first():
    ada = maker("5e-2024")
    makes(ada, "Brew healing potions", None, "2")
    assert makes(ada, "Brew healing potions", None, "5")[2] == ["Potion of Healing × 7"]


def test_one_quick_potion_a_day():
    ada = maker("pf-1")
    makes(ada, POTION, "1a", "1", 20)
    assert makes(ada, POTION, "1a", "1", 20) == (50, 1.25, ["Potion of 1a × 2"])


def test_an_alchemist_helps_the_odds_if_the_gm_agrees():
    ada = maker("basic-fantasy")
    for answer, is_asked in (("1; yes", True), ("1; no", False)):
        quote = ada.quote("downtime.start", activity_name=POTION, spell="1a", answer=answer)
        assert bool(quote.consent) == is_asked
    assert ahead(ada.scene, POTION, level=1, answer="1; yes").success == Fraction(80, 100)


@pytest.mark.parametrize(
    ("rules", "sheet", "activity", "spell", "answer", "why"),
    [
        ("d20-3.5", {"level": 2}, POTION, "1a", "", "needs level 3"),
        ("d20-3.5", {}, POTION, "4a", "", "up to level 3"),
        ("d20-3.5", {}, WAND, "5a", "", "up to level 4"),
        ("d20-3.5", {}, WAND, "1b", "", "doesn't know"),
        ("d20-3.5", {}, ITEM, None, "Band; 2000; ring", "needs level 12"),
        ("pf-1", {"level": 6}, ITEM, None, "Band; 2000; ring", "needs level 7"),
        ("pf-1", {"caster": False}, ITEM, None, "Band; 2000", "Only a caster"),
        ("pf-2", {}, PF2, None, "Elixir; 3 gp; 5", "1 to 4"),
        ("bx", {"level": 8}, ITEM, None, "Wand; 1", "from level 9"),
        ("basic-fantasy", {"level": 6}, POTION, "1a", "", "from level 7"),
        ("basic-fantasy", {"level": 8}, ARMS, None, "Sword", "from level 9"),
    ],
)
def test_who_cannot(rules, sheet, activity, spell, answer, why):
    with pytest.raises(Refusal, match=why):
        maker(rules, **sheet).plan("downtime.start", activity_name=activity, spell=spell, answer=answer)
