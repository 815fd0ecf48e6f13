import pytest

from rules.systems.vancian.breakthroughs import in_hand
from rules.values import Refusal
from tests.rules.systems.vancian.magician import (
    FAIL,
    HOURS,
    PASS,
    PURSE,
    SNAKE_EYES,
    casting,
    magician,
    succeed,
)


@pytest.fixture
def ada():
    ada = magician(3)
    ada.give("grimoire", "Found", "0a", "1a", "2a", "3a", "4a")
    return ada


@pytest.mark.parametrize(("spell", "steps", "bonus"), [("0a", 1, "+2"), ("1a", 1, "+2"), ("3a", 3, "+0")])
def test_learning_takes_a_free_step_for_each_level(ada, spell, steps, bonus):
    assert f"2d6 at {bonus}" in ada.terms("learn.start", spell=spell)
    ada.do("learn.start", spell=spell)
    ada.do("learn.work", *FAIL)
    succeed(ada, "learn.work", steps)
    assert ada.knows(spell)
    assert (ada.wizard.money, ada.wizard.hours) == (PURSE, HOURS - 56 * (steps + 1))


@pytest.mark.parametrize(("faces", "steps"), [((3, 4), 1), ((3, 3), 0)])
def test_seven_advances_and_six_does_not(ada, faces, steps):
    ada.do("learn.start", spell="3a")
    ada.do("learn.work", *faces)
    assert ada.wizard.projects[0].steps == steps


def test_the_book_is_needed_to_the_end_and_even_with_a_teacher(ada):
    ada.hire("Crane", "2a", "2b", level=casting(5))
    with pytest.raises(Refusal, match="even with a teacher"):
        ada.plan("learn.start", spell="2b", teacher="Crane")
    ada.join("Bede", level=casting(1))
    ada.do("learn.start", spell="2a")
    ada.do("grimoire.give", item="Found", to="Bede")
    with pytest.raises(Refusal, match="isn't written in any grimoire"):
        ada.plan("learn.work")


def test_changing_teachers_keeps_the_progress_and_a_removed_one_leaves_the_pupil_alone(ada):
    ada.hire("Crane", "3a", level=casting(5), fee=10_00)
    ada.do("learn.start", spell="3a")
    ada.do("learn.work", *PASS)
    ada.do("learn.start", spell="3a", teacher="Crane")
    assert "Cost: 1 action and 10 gp" in ada.terms("learn.work")
    assert "1/3 · 2d6 at +2" in ada.terms("learn.work")
    ada.world = ada.world.without(ada.world.teachers["Crane"])
    assert "1/3 · 2d6 at +0" in ada.terms("learn.work")


def test_a_teacher_who_cannot_cast_the_spell_never_lowers_the_bonus(ada):
    ada.hire("Novice", "3a", level=casting(1))
    for cap in ("total", "teacher"):
        ada.world = ada.world.chartered(house={"vancian.teacher_cap": cap})
        terms = ada.terms("learn.start", spell="3a", teacher="Novice")
        assert "2d6 at +0" in terms
        assert "adds nothing" in terms


def test_the_gm_is_asked_once_for_a_teachers_missing_level(ada):
    ada.hire("Crane", "3a")
    ada.answer(ada.plan("learn.start", spell="3a", teacher="Crane"), level="9")
    assert not ada.plan("learn.start", spell="3a", teacher="Crane").consents
    assert "2d6 at +2" in ada.terms("learn.start", spell="3a", teacher="Crane")


def test_a_wizard_who_teaches_spends_an_action_on_each_lesson(ada):
    ada.join("Bede", knows=["3a"], level=casting(5), hours=112)
    ada.do("learn.start", *FAIL, spell="3a", teacher="Bede")
    assert ada.plan("learn.work").consents[0].teacher_id == "Bede"
    ada.do("learn.work", *PASS)
    with pytest.raises(Refusal, match="they have 0 actions"):
        ada.plan("learn.work")
    assert not ada.plan("learn.work", teacher="-").consents


def test_a_teacher_of_a_hidden_spell_is_asked_whether_they_know_it_only_once(ada):
    ada.put(ada.spell("3a").but(hidden=True))
    ada.join("Bede", knows=["3a"], level=casting(5))
    assert ada.plan("learn.start", spell="3a", teacher="Bede").consents[0].key == "knows"
    ada.do("learn.start", *PASS, spell="3a", teacher="Bede", granted=("knows",))
    assert ada.plan("learn.work").consents[0].key.startswith("teacher")


@pytest.mark.parametrize(
    ("typed", "slots"), [(None, (3,)), ("1 3", (1, 3)), ("3, 1;1", (1, 1, 3)), ("", ()), ("None", ())]
)
def test_a_level_up_suggests_one_slot_of_the_highest_level(ada, typed, slots):
    ada.do("wizard.levelup", slots=typed)
    assert in_hand(ada.wizard) == slots


@pytest.mark.parametrize("typed", ["4", "two", "-1", "1.5"])
def test_a_slot_must_be_of_a_castable_level(ada, typed):
    with pytest.raises(Refusal, match="from 1 to 3"):
        ada.plan("wizard.levelup", slots=typed)


def test_a_breakthrough_is_one_action_for_one_spell_of_exactly_its_level(ada):
    ada.do("wizard.levelup", slots="1 3")
    with pytest.raises(Refusal, match="no breakthrough of level 2"):
        ada.plan("learn.start", spell="2a", breakthrough=True)
    ada.do("learn.start", spell="3a")
    ada.do("learn.start", spell="0a")
    assert (ada.knows("3a"), ada.knows("0a"), in_hand(ada.wizard)) == (True, True, ())
    assert ada.wizard.hours == HOURS - 112


def test_a_breakthrough_keeps_until_there_is_a_book_and_can_be_saved():
    ada = magician(3)
    ada.do("wizard.levelup")
    ada.do("wizard.levelup")
    with pytest.raises(Refusal, match="isn't written"):
        ada.plan("learn.start", spell="3a")
    ada.give("grimoire", "Found", "3a")
    ada.do("learn.start", spell="3a", breakthrough=False)
    assert in_hand(ada.wizard) == (3, 4)
    ada.do("learn.start", spell="3a")
    assert (ada.wizard.projects, in_hand(ada.wizard)) == ((), (4,))


def test_a_closed_spell_is_closed_to_a_breakthrough_too(ada):
    ada.do("learn.start", spell="3a")
    ada.do("learn.work", *SNAKE_EYES)
    ada.do("wizard.set", field="breakthroughs", value="3")
    with pytest.raises(Refusal, match="closed"):
        ada.plan("learn.start", spell="3a")


def test_borrowed_learning_obeys_the_home_systems_levels_and_caps():
    mind = {"highest_level": 2, "chance": 9, "cap": 1, "projects": 1, "higher_projects": 0}
    full = {"adept.intelligence": {"9": mind}}
    ada = magician(5, "1b", rules="adept", borrowed={"learning": "vancian"}, intelligence=9, house=full)
    ada.give("grimoire", "Found", "1a", "2a", "3a")
    with pytest.raises(Refusal, match="casts up to level 2"):
        ada.plan("learn.start", spell="3a")
    with pytest.raises(Refusal, match="level 1"):
        ada.plan("learn.start", spell="1a")
    ada.do("learn.start", spell="2a")
    succeed(ada, "learn.work", 2)
    assert ada.knows("2a")
