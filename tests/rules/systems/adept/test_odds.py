from collections import Counter
from fractions import Fraction
from statistics import fmean

import pytest

from rules.odds.card import describe
from rules.odds.throws import Throw
from rules.play import engine
from rules.systems.adept import level_up
from rules.systems.adept.odds import learning as learning_odds
from rules.systems.adept.odds import research as research_odds
from rules.values import Refusal
from tests.rules.systems.adept.scholar import begin, complete, scholar
from tests.support.cases import slow_except
from tests.support.played import Game, check_chart, check_forecast
from tests.support.pupil import seeded


def at_level_up(score, *spells, **sheet):
    ada = scholar(score, **sheet)
    complete(ada, *spells)
    ada.do("wizard.levelup")
    return ada


def test_the_list_gives_each_place_the_total_and_what_enhancing_adds():
    ada = at_level_up(16, "1a", "1b", "1c")
    text = ada.odds_text("research", project="1c")
    assert text.startswith("97.3% to learn something from the list\n1. 1c: 70%\n2. 1a: 21%\n3. 1b: 6.3%")
    assert "raises 97.3% to 99.93%" in text
    assert ada.plan("research.roll").chance == Fraction(973, 1000)
    advice = engine.possible(ada.scene, ada.odds("research").advice)
    assert [ada.text(offer.label) for offer in advice] == [f"Roll, 1{c} first" for c in "abc"]


def test_a_spell_being_considered_counts_its_lead_and_house_rules():
    ada = scholar(12, money=1000_00, house={"adept.no_lead_hours": 80})
    text = ada.odds_text("research", spell="2a")
    assert "280 h and $1,500 (about 5 weeks of downtime)" in text
    assert "$500 short" in text
    assert "280 h and $1,500" in ada.odds_text("research", level=2)
    ada.do("gm.lead", spell="2a")
    text = ada.odds_text("research", spell="2a", target=90)
    assert "Money: about $1,000\nIn 9 games of 10" in text and "and $2,000)" in text
    assert "pays for 2 rolls: 75% to be done" in text
    assert "To reach 90%: 4 rolls, 500 h and $2,000." in text
    assert "No amount" in ada.odds_text("research", spell="2a", target=100)


def test_present_progress_counts():
    ada = scholar()
    begin(ada, "3a")
    ada.do("research.work", hours=120, money="400")
    text = ada.odds_text("research")
    assert "180 h and $600" in text
    assert "on reaching level 5" in text


def test_with_nothing_named_it_is_the_list_of_the_next_level():
    ada = scholar()
    complete(ada, "1a", "1b", "3a")
    text = ada.odds_text("research")
    assert text.startswith("91% to learn something at level 4")
    assert "3a would miss the roll" in text


def test_a_spell_that_can_never_be_rolled_for_is_given_no_chance():
    text = scholar(16).odds_text("research", spell="9a")
    assert text.startswith("No roll for 9a")
    assert "%" not in text


def test_blind_rolls_keep_the_odds_from_the_player():
    with pytest.raises(Refusal, match="GM's alone"):
        scholar(house={"blind_rolls": True}).odds("research", spell="1a")


def enhance_until_learned(ada, dice):
    rolls = 0
    while not ada.wizard.known:
        if level_up.to_roll(ada.scene):
            ada.do("research.roll", roll=dice)
            rolls += 1
        else:
            ada.do("research.work" if level_up.enhancing(ada.wizard) else "research.enhance")
    return rolls


@pytest.mark.slow
@pytest.mark.parametrize("moves", [0, 1, 3])
def test_the_forecast_agrees_with_playing_the_list(moves):
    ada = at_level_up(13, "1a", "1b")
    so_far = [
        ("research.roll", (99, 99), {}),
        ("research.enhance", (), {}),
        ("research.work", (), {"hours": 30}),
    ]
    for verb, faces, options in so_far[:moves]:
        ada.do(verb, *faces, **options)
    start, before, dice = ada.world, ada.wizard, seeded(moves)
    ahead, (first, second) = research_odds.list_ahead(ada.scene), research_odds.shares(ada.scene, 2)
    games = []
    for _ in range(600):
        ada.world = start
        rolls = enhance_until_learned(ada, dice)
        after = ada.wizard
        games.append(
            (rolls, before.hours - after.hours, before.money - after.money, after.known[0].spell == "1a")
        )
    rolls, hours, money, firsts = zip(*games, strict=True)
    # Each margin is about three standard errors.
    assert fmean(rolls) == pytest.approx(ahead.rolls, abs=0.07)
    assert fmean(hours) == pytest.approx(ahead.hours, abs=7)
    assert fmean(money) == pytest.approx(ahead.money, abs=35_00)
    assert fmean(firsts) == pytest.approx(first / (first + second), abs=0.06)
    assert sorted(money)[540] == ahead.done_in(0.9).money


def test_the_gms_odds_agree_with_playing_every_pair_of_checks():
    ada = scholar(12, 3)
    ada.give("grimoire", "Found", "2a", legible=True)
    secret = ada.text(*ada.odds("learning", spell="2a").secret)
    ada.do("learn.start", 1, spell="2a")
    sound, proven = learning_odds.chances(ada.scene, ada.spell("2a"), ada.world.items["Found"])
    start, ends = ada.world, Counter()
    for copy in range(1, 21):
        for cast in range(1, 21):
            ada.world = start
            ada.do("learn.work", copy)
            ada.do("learn.cast", cast, spell="2a")
            ada.do("learn.reveal", spell="2a")
            ends["sound"] += bool(ada.wizard.known)
            ends["proven"] += ada.wizard.can_pass_on(ada.spell("2a"))
    assert (sound, proven) == (Fraction(ends["sound"], 400), Fraction(ends["proven"], 400))
    assert "A sound copy: 35%\nProven at the first casting: 24.5%" in secret


@pytest.mark.parametrize(
    "start", slow_except(["unpaid", "failed from a book", "failed on the list"], "unpaid")
)
def test_the_forecast_and_its_chart_agree_with_play_where_something_is_still_to_pay(start):
    ada = scholar(13)
    ada.give("grimoire", "Found", "1a", legible=True)
    if start == "unpaid":
        begin(ada, "1a")
        ada.do("research.work", hours=30, money="100")
        ahead = research_odds._until_learned(
            ada.scene, 1, Throw(Fraction(research_odds._enhancing(ada.scene, 1).success), 150_00, 70)
        )
    else:
        complete(ada, "1a", "1b")
        ada.do("wizard.levelup")
        if start == "failed from a book":
            ada.do("learn.start", 99, spell="1a")
        else:
            ada.do("research.roll", 99, 99)
        ahead = research_odds.list_ahead(ada.scene)
    answer, world, before, dice = ada.odds("research"), ada.world, ada.wizard, seeded(5)
    assert set(describe(ada.scene, ahead)) <= set(answer.more)
    games = []
    for _ in range(200):
        ada.world = world
        if start == "unpaid":
            ada.do("research.work")
            ada.do("wizard.levelup")
        enhance_until_learned(ada, dice)
        games.append(Game.between(before, ada.wizard, ada.wizard.known[0].spell))
    check_forecast(ahead, games)
    check_chart(answer.curve, games, lambda game: game.money / 100)
