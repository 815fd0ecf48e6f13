from fractions import Fraction
from statistics import fmean

import pytest

from rules.odds.card import describe
from rules.systems.tutelage import odds
from tests.rules.systems.tutelage.student import non_mage, student
from tests.support.played import Game, check_chart, check_forecast, near
from tests.support.pupil import seeded


def test_every_way_stands_side_by_side_with_a_button_to_its_quote():
    ada = student()
    text = ada.odds_text(spell="Salt")
    assert text.startswith("Ways to learn Salt\nWith Orrin\ncertain · 12 h · 10 sp\n")
    assert "From Leaf\n39% · 24 h · free\nUntil it is learned: about 62 h" in text
    assert "From Primer\n26% · 24 h · free\nUntil it is learned: about 92 h" in text
    titles = [ada.text(ada.plan(offer.move).title) for offer in ada.odds(spell="Salt").advice]
    assert titles == ["Learn Salt with Orrin", "Learn Salt from Leaf", "Learn Salt from Primer"]


def test_what_stands_in_the_way_is_said_first_and_closed_sources_say_why():
    text = non_mage().odds_text(spell="Door")
    assert text.splitlines()[1].startswith("⚠️ Door is stacked on Latch")
    assert "62% · 12 h · 20 sp" in text
    assert text.count("Only a mage of level 3") == 2


def test_the_tests_odds_are_for_the_gm_and_never_give_the_roll_away():
    answers = []
    for face in (1, 3):
        ada = non_mage("untested", intelligence=9)
        ada.do("learn.aptitude", face)
        answers.append(ada.odds())
    assert answers[0] == answers[1]
    assert "%" not in "".join(answers[0].lines)
    assert answers[0].secret[0].startswith("Aptitude: 66.67%")


@pytest.mark.slow
@pytest.mark.parametrize(("make", "source"), [(non_mage, "Orrin"), (student, "Primer")])
def test_the_forecast_of_a_study_under_way_agrees_with_playing_it(make, source):
    start = make(intelligence=9, level=4, hours=100_000, money=100_000_00)
    start.do("learn.start", spell="Salt", source=source)
    start.do("gm.project", spell="Salt", activity="learning", steps=1)
    ahead = odds.forecast(start.scene, start.wizard.projects[0])
    dice, ends = seeded(2), []
    for _ in range(400):
        ada = start.copy()
        ada.do("learn.work", roll=dice)
        while not ada.knows("Salt"):
            ada.learn("Salt", roll=dice, source=source)
        ends.append((start.wizard.hours - ada.wizard.hours, start.wizard.money - ada.wizard.money))
    hours, money = zip(*ends, strict=True)
    assert fmean(hours) == pytest.approx(ahead.hours, rel=0.13)
    assert fmean(money) == pytest.approx(ahead.money, rel=0.2)
    in_time = fmean(spent <= ahead.done_in(0.9).hours for spent in hours)
    assert in_time == pytest.approx(ahead.done_in(0.9).done, abs=0.04)


def test_a_scroll_that_is_used_up_gives_one_attempt():
    ada = student(house={"tutelage.scroll_consumed": True})
    ada.do("learn.start", spell="Salt", source="Leaf")
    ahead = odds.forecast(ada.scene, ada.wizard.projects[0])
    assert (ahead.success, ahead.rolls, ahead.hours) == (Fraction(39, 100), 1, 24)
    assert "spent for nothing: 61%" in ada.odds_text()


@pytest.mark.parametrize("change", ["none", "a higher level", "a better teacher", "the teacher gone"])
@pytest.mark.slow
def test_the_forecast_and_its_chart_agree_with_play_after_the_terms_change(change):
    start = non_mage(intelligence=9, hours=100_000, money=100_000_00)
    start.do("learn.start", spell="Salt", source="Orrin")
    start.do("learn.work", hours=4)
    if change == "a higher level":
        start.put(start.world.spells["Salt"].but(level=9))
    elif change == "a better teacher":
        start.hire("Orrin", "Salt", level=30)
    elif change == "the teacher gone":
        start.world = start.world.without(start.world.teachers["Orrin"])
    ahead, answer = odds.forecast(start.scene, start.wizard.projects[0]), start.odds()
    dice, games = seeded(7), []
    for _ in range(200):
        ada = start.copy()
        ada.do("learn.work", roll=dice)
        while ada.world.teachers and not ada.knows("Salt"):
            ada.learn("Salt", roll=dice, source="Orrin")
        games.append(Game.between(start.wizard, ada.wizard, "Salt"))
    check_forecast(ahead, games)
    if change != "the teacher gone":
        assert set(describe(start.scene, ahead)) <= set(answer.lines)
        check_chart(answer.curve, games, lambda game: game.hours / 56)


def test_the_figures_for_a_whole_stack_agree_with_playing_it():
    start = non_mage(hours=100_000, money=100_000_00)
    # At 62% an attempt: 24 h and 25 sp ÷ 0.62.
    assert "100% · about 39 h · about 40 sp" in start.odds_text(spell="Door")
    dice, games = seeded(8), []
    for _ in range(200):
        ada = start.copy()
        for name in ("Latch", "Door"):
            while not ada.knows(name):
                ada.learn(name, roll=dice, source="Orrin")
        games.append(Game.between(start.wizard, ada.wizard, "Door"))
    assert near((game.hours for game in games), 38.71)
    assert near((game.money for game in games), 40_32)
