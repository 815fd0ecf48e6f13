from fractions import Fraction
from itertools import product
from statistics import fmean

import pytest

from rules.library.sources import sources_of
from rules.odds.card import describe
from rules.systems.college import attempts, odds
from rules.systems.college.details import CollegeTeacher
from tests.rules.systems.college.mage import mage
from tests.support.cases import slow_except
from tests.support.played import Game, check_chart, check_forecast
from tests.support.pupil import seeded


def with_three_sources():
    ada = mage()
    ada.give("scroll", "Leaf", "Ward")
    ada.hire("Orrin", "Ward", part=CollegeTeacher(rank=7, willpower=17))
    return ada


def test_every_source_and_pace_stands_side_by_side():
    ada = with_three_sources()
    ada.hire("Dunce", "Ward", part=CollegeTeacher(rank=5, willpower=9, college="Veils"))
    text = ada.odds_text(spell="Ward")
    assert text.startswith("Ways to learn Ward\nBest chance: 91%. Triple time with Orrin.")
    assert "From Primer\nUsual pace: 75% · 6 h · free\nTriple time: 80% · 18 h · free" in text
    assert "With Orrin\nUsual pace: 86% · 6 h · 262.50 sp\nTriple time: 91% · 18 h · 262.50 sp" in text
    assert "68% · 6 h · 187.50 sp · ⚠️ −7 for the teacher · if the GM approves" in text
    assert "75% · 6 h · free · the scroll survives 7.5%" in text
    assert "With no source\n75% · 29 days in the background" in text


def test_each_button_leads_to_a_quote_on_the_terms_shown():
    ada = with_three_sources()
    advice = ada.odds(spell="Ward").advice
    assert len(advice) == 7
    quotes = [ada.quote(offer.move) for offer in advice]
    chances = [line.split()[4] for quote in quotes for line in quote.terms if line.startswith("Chance")]
    assert chances == ["91%", "86%", "80%", "80%", "75%", "75%", "75%"]


def test_a_closed_source_and_a_missing_number_are_shown_with_their_reasons():
    ada = mage()
    ada.hire("Orrin", "Ward")
    ada.learn("Ward", 99, source="Primer")
    text = ada.odds_text(spell="Ward")
    assert text.count("closed until INT 22") == 1
    assert "doesn't yet have the rank of Orrin" in text


def test_present_progress_counts():
    ada = mage(hours=4)
    ada.do("learn.start", spell="Ward", triple_time=True)
    ada.do("learn.work")
    assert ada.odds_text() == "Learning Ward\nSuccess: 80%\n⚠️ Closed until INT rises: 20%\nTime: 14 h"
    ada.do("research.start", spell="Salt")
    ada.week()
    assert "Success: 75%" in ada.odds_text("research")
    assert "17 days" in ada.odds_text("research")


def test_the_chance_and_the_scrolls_survival_agree_with_every_roll_of_the_real_rules():
    begun = with_three_sources()
    begun.do("learn.start", spell="Ward", source="Leaf", triple_time=True)
    learned = survived = 0
    for faces in product(range(1, 101), (50, 51)):
        ada, left = begun.copy(), iter(faces)
        ada.do("learn.work", roll=lambda _, left=left: next(left))
        learned, survived = learned + ada.knows("Ward"), survived + ("Leaf" in ada.world.items)
    assert Fraction(learned, 200) == begun.plan("learn.work").chance
    assert Fraction(survived, 200) == attempts.scroll_survives(begun.scene, 80)


@pytest.mark.slow
def test_the_forecast_for_each_source_in_turn_agrees_with_playing_it():
    start = with_three_sources()
    start.world = start.world.chartered(house={"college.intelligence": {"21": {"chance": 30, "divisor": 50}}})
    ward = start.world.spells["Ward"]
    ahead = odds.every_source(start.scene, ward, sources_of(start.scene, ward))
    assert ahead.success == 1 - Fraction(70 * 70 * 59, 100**3)
    dice, ends = seeded(4), []
    for _ in range(500):
        ada = start.copy()
        for source in ("Primer", "Leaf", "Orrin"):
            if not ada.knows("Ward"):
                ada.learn("Ward", roll=dice, source=source)
        ends.append((ada.knows("Ward"), 1000 - ada.wizard.hours, 1000_00 - ada.wizard.money))
    success, hours, money = map(fmean, zip(*ends, strict=True))
    assert success == pytest.approx(ahead.success, abs=0.06)
    assert hours == pytest.approx(ahead.hours, rel=0.06)
    assert money == pytest.approx(ahead.money, rel=0.14)


def test_study_with_no_source_ends_as_often_as_forecast():
    start = mage()
    start.do("gm.project", spell="Ward", activity="research", steps=28)
    learned = 0
    for face in range(1, 101):
        ada = start.copy()
        ada.week(face)
        learned += ada.knows("Ward")
    assert f"Success: {learned}%" in start.odds_text("research")


@pytest.mark.parametrize("chance", slow_except([30, 60], 60))
def test_the_forecast_and_its_chart_agree_with_play_that_can_end_with_every_source_closed(chance):
    start = with_three_sources()
    house = {"college.intelligence": {"21": {"chance": chance, "divisor": 50}}}
    start.world = start.world.chartered(house=house)
    ward, answer = start.world.spells["Ward"], start.odds(spell="Ward")
    ahead = odds.every_source(start.scene, ward, sources_of(start.scene, ward))
    assert set(describe(start.scene, ahead, lockout="All closed until INT rises")) <= set(answer.more)
    dice, games = seeded(6), []
    for _ in range(200):
        ada = start.copy()
        for source in ("Primer", "Leaf", "Orrin"):
            if not ada.knows("Ward"):
                ada.learn("Ward", roll=dice, source=source)
        games.append(Game.between(start.wizard, ada.wizard, "Ward"))
    check_forecast(ahead, games)
    check_chart(answer.curve, games, lambda game: game.hours / 56)
