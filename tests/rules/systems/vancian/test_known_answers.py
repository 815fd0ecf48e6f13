from fractions import Fraction

import icepool
import pytest

from rules.systems.vancian import learning, odds, research, scrolls, tracker
from rules.values import Refusal
from rules.words.text import percent
from tests.rules.systems.vancian.magician import casting, magician

IN_36THS = dict(zip(range(-5, 6), (1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 35), strict=True))


@pytest.mark.parametrize(("bonus", "ways"), IN_36THS.items())
def test_one_roll_in_36ths(bonus, ways):
    assert tracker.roll_at(magician().scene, "scrolls", bonus, 0).chance == Fraction(ways, 36)


@pytest.mark.parametrize("bonus", range(-5, 10))
def test_one_roll_agrees_with_icepool(bonus):
    passes = (2 @ icepool.d6).map(lambda total: total > 2 and total + bonus >= 7)
    assert tracker.roll_at(magician().scene, "scrolls", bonus, 0).chance == passes.probability(True)


def test_a_roll_that_cannot_succeed_is_refused():
    with pytest.raises(Refusal, match="No roll of 2d6 at −6 reaches 7"):
        tracker.roll_at(magician().scene, "scrolls", -6, 0)


@pytest.mark.parametrize(
    ("casts", "teacher", "cap", "bonus"),
    [
        (2, None, "total", 1),
        (2, 3, "total", 3),
        (2, 9, "total", 3),
        (1, 2, "total", 1),
        *((5, teacher, "total", 4) for teacher in (None, 1, 5, 9)),
        (2, 3, "teacher", 3),
        (2, 9, "teacher", 4),
        (5, 9, "teacher", 7),
    ],
)
def test_the_bonus_to_learn_a_level_1_spell(casts, teacher, cap, bonus):
    ada = magician(casts, house={"vancian.teacher_cap": cap})
    ada.hire("Crane", "1a", level=teacher and casting(teacher))
    tutor = ada.world.teachers["Crane"] if teacher else None
    assert learning.roll_for(ada.scene, ada.spell("1a"), tutor).bonus == bonus


def test_a_level_3_scroll_at_no_bonus():
    ada = magician(3)
    ahead = odds.forecast("scrolls", scrolls.roll_for(ada.scene, ada.spell("3a")), 3)
    assert (round(float(ahead.rolls), 3), round(ahead.money / 100)) == (5.143, 1543)
    assert round(ada.forecast("scrolls", spell="3a").money) == 1542_86
    assert round(ada.forecast("grimoires", level=3, size=4).money) == 2542_86
    assert round(ada.forecast("research", spell="3a").money) == 3828_27
    assert "Money: about 1,543 gp" in ada.odds_text("scrolls", spell="3a")


def test_level_3_learning_at_no_bonus():
    lines = magician(3).odds("learning", spell="3a").lines
    assert "⚠️ Closed until the next level: 13.03%" in lines
    assert "Success: 86.97%" in lines


@pytest.mark.parametrize(("level", "disaster", "rolls"), [(1, "13.03%", 5.392), (3, "20.75%", 9.428)])
def test_research_at_no_bonus(level, disaster, rolls):
    ada, spell = magician(level), f"{level}a"
    roll = research.roll_for(ada.scene, ada.spell(spell))
    ahead = odds.forecast("research", roll, level + 2)
    assert (percent(ahead.disaster), round(float(ahead.rolls), 3)) == (disaster, rolls)
    shown = ada.odds_text("research", spell=spell)
    assert f"A disaster on the way: {disaster}" in shown
    assert ada.forecast("research", spell=spell).rolls == ahead.rolls
    assert f"Time: about {round(float(rolls), 1 if rolls < 10 else None):g} actions" in shown
