from fractions import Fraction

import pytest

from rules.systems.adept import slots
from rules.systems.adept.details import Worth
from rules.systems.adept.odds.research import list_ahead
from rules.values import Refusal
from rules.world.wizards import Known
from tests.rules.systems.adept.scholar import begin, complete, scholar


def failed_list(*spells):
    ada = scholar()
    complete(ada, *spells)
    ada.do("wizard.levelup")
    ada.do("research.roll", *[100] * len(spells))
    return ada


def test_work_puts_in_what_is_in_hand_unless_less_is_named():
    ada = scholar(hours=56, money=300_00)
    begin(ada, "2a")
    ada.do("research.work", hours=6, money="0")
    assert (ada.wizard.hours, ada.wizard.money) == (50, 300_00)
    ada.do("research.work")
    assert (ada.project("2a").hours, ada.project("2a").money) == (56, 300_00)
    for options, why in [({}, "puts nothing in"), ({"hours": -5}, "can't be taken back")]:
        with pytest.raises(Refusal, match=why):
            ada.plan("research.work", **options)


def test_tangents_come_once_for_each_hundred_hours_and_are_undiscovered():
    ada = scholar(leads=("2b",), known=(Known(spell="2c"),), seen=("2c",))
    ada.give("grimoire", "Found", "1a", legible=True)
    begin(ada, "2a")
    assert not ada.do("research.work", hours=99).gm_offers
    first = ada.do("research.work", hours=1)
    assert not ada.do("research.work", hours=99).gm_offers
    second = ada.do("research.work", hours=1)
    offered = [offer.move.spell for offer in first.gm_offers + second.gm_offers]
    assert len(set(offered)) == 6
    assert not {"1a", "2a", "2b", "2c"} & set(offered)
    assert "tangent" not in ada.told(first, "player", "table")


def test_a_shelved_project_keeps_its_materials_but_is_not_worked_or_rolled():
    ada = scholar(10)
    complete(ada, "1a")
    ada.do("research.shelve")
    begin(ada, "1b")
    for verb, why in [("research.work", "is shelved"), ("research.resume", "Free a slot")]:
        with pytest.raises(Refusal, match=why):
            ada.plan(verb, project="1a")
    assert "1a misses this level's roll: it is shelved" in ada.text(*ada.plan("wizard.levelup").lines)
    assert ada.project("1a").hours == 100


def test_an_excess_left_by_a_level_up_stays_and_blocks_new_projects():
    ada = scholar(16, 4)
    begin(ada, "1a", "1b", "1c", "3a")
    ada.do("wizard.levelup")
    assert slots.used(ada.scene) == (4, 0)
    with pytest.raises(Refusal, match="more projects than slots"):
        begin(ada, "4a")


def test_a_spell_learned_another_way_frees_its_slot():
    ada = scholar(10)
    begin(ada, "1a")
    ada.do("gm.grant", spells="1a")
    begin(ada, "1b")
    assert slots.used(ada.scene) == (1, 0)


@pytest.mark.parametrize(
    ("score", "level", "spell", "why"),
    [
        (15, 14, "8a", "up to level 7"),
        (14, 3, "3a", "up to level 2"),
        (9, 1, "1a", "no research"),
        (8, 1, "1a", "Below"),
    ],
)
def test_intelligence_limits_research(score, level, spell, why):
    with pytest.raises(Refusal, match=why):
        begin(scholar(score, level), spell)


def test_the_list_is_fixed_at_the_level_up_which_warns_of_what_misses_it():
    ada = scholar(16, 3, known=tuple(Known(spell=f"2{c}") for c in "bcdefg"))
    complete(ada, "1a", "2a", "3a")
    begin(ada, "1b")
    quote = ada.text(*ada.plan("wizard.levelup").lines)
    assert "To roll for: 1a." in quote
    for spell, why in [("2a", "there is no room"), ("3a", "it isn't castable"), ("1b", "it isn't complete")]:
        assert f"{spell} misses this level's roll: {why}" in quote
    ada.do("wizard.levelup")
    ada.do("research.work", project="1b")
    with pytest.raises(Refusal, match="isn't on this level's list"):
        ada.plan("research.roll", project="1b")


def test_the_player_orders_the_list_and_a_success_ends_it():
    ada = scholar()
    complete(ada, "1a", "1b", "1c")
    ada.do("wizard.levelup")
    ada.do("research.roll", 99, 1, spells="1c; 1b")
    assert [known.spell for known in ada.wizard.known] == ["1b"]
    for verb in ("research.roll", "research.enhance"):
        with pytest.raises(Refusal):
            ada.plan(verb)
    ada.do("wizard.levelup")
    ada.do("research.roll", 1)
    assert ada.knows("1a")


def test_enhancing_covers_the_list_takes_several_weeks_and_can_be_repeated():
    ada = failed_list("1a", "1b")
    for faces in [(100, 100), (100, 1)]:
        assert ada.plan("research.enhance").money == 500_00
        ada.do("research.enhance")
        ada.do("research.work", hours=56)
        with pytest.raises(Refusal, match="has failed"):
            ada.plan("research.roll")
        assert ada.plan("research.work").hours == 44
        ada.do("research.work")
        ada.do("research.roll", *faces)
    assert ada.knows("1b")


def test_an_empty_or_unrolled_list_cannot_be_enhanced():
    ada = scholar()
    for _ in range(2):
        ada.do("wizard.levelup")
        with pytest.raises(Refusal, match="wholly failed"):
            ada.plan("research.enhance")
        complete(ada, f"1{'ab'[_]}")


def test_enhancing_that_a_level_up_overtakes_keeps_for_the_next_list_that_fails():
    ada = failed_list("1a")
    ada.do("research.enhance")
    ada.do("research.work", project="Enhancing", hours=60)
    ada.do("wizard.levelup")
    with pytest.raises(Refusal, match="keeps until a level-up list has wholly failed"):
        ada.plan("research.work", project="Enhancing")
    # The free roll fails 3 times in 10. Then the paid one does too, before $500 is due again.
    assert list_ahead(ada.scene).money == Fraction(9, 100) * 500_00 / Fraction(7, 10)

    assert "Work on enhancing" in [offer.label for offer in ada.do("research.roll", 100).offers]
    rest = ada.plan("research.work", project="Enhancing")
    assert (rest.hours, rest.money) == (40, 0)
    ada.do("research.work", project="Enhancing")
    ada.do("research.roll", 1)
    assert ada.knows("1a")


def test_the_odds_of_a_new_spell_count_enhancing_that_is_paid_for():
    ada = failed_list("1a")
    ada.do("research.enhance")
    ada.do("wizard.levelup")
    ada.do("research.roll", 1)
    begin(ada, "1b")
    assert round(ada.forecast("research", spell="1b").money) == 314_29
    assert "Money: about $314" in ada.odds_text("research", spell="1b")


def test_notes_are_checked_on_their_highest_spell_and_a_failure_closes_them():
    ada = scholar(12, 3)
    ada.give("notes", "Found", "1a", "4a", part=Worth(hours=10))
    turn = ada.do("research.notes", 8)
    assert "DC 9" in ada.told(turn, "gm")
    assert not any(word in ada.told(turn, "player", "table") for word in ("1a", "4a", "DC"))
    with pytest.raises(Refusal, match="open again"):
        ada.plan("research.notes")
    ada.do("wizard.levelup")
    ada.do("research.notes", 8)
    assert ada.wizard.leads == ("1a", "4a")


def test_notes_never_go_past_full_and_start_shelved_with_no_slot():
    ada = scholar(10)
    ada.give("notes", "Found", "1a", "1b", part=Worth(hours=500, money=9000_00))
    ada.do("research.notes", 20)
    assert [(p.hours, p.money, p.shelved) for p in ada.wizard.projects] == [
        (100, 250_00, False),
        (100, 250_00, True),
    ]
    assert not ada.world.items


def test_what_notes_cannot_credit_stays_in_them():
    ada = scholar(known=(Known(spell="1a"),))
    ada.give("notes", "Found", "1a", "1b", part=Worth(hours=10))
    ada.do("research.notes", 20)
    assert [entry.spell for entry in ada.world.items["Found"].entries] == ["1a"]
    with pytest.raises(Refusal, match="Nothing in"):
        ada.plan("research.notes")
    ada.do("gm.revoke", spell="1a")
    ada.do("research.notes")
    assert (ada.project("1a").hours, ada.project("1b").hours) == (10, 10)
