"""Each forecast, as the player reads it, against seeded play of the real moves."""

import re
from statistics import fmean, stdev

import pytest

from rules.play import engine
from rules.values import Refusal
from tests.rules.systems.vancian.magician import HOURS, PASS, PURSE, casting, commission, magician
from tests.support.pupil import seeded

RUNS = 300


def play(ada, runs=RUNS):
    """Works on every project to its end, many times over. Yields the last world, and whether ruin struck."""
    start, roll = ada.world, seeded(7)
    for _ in range(runs):
        ada.world, ruined = start, False
        while ada.wizard.projects:
            move = engine.next_step(ada.scene, ada.wizard.projects[0]).move
            turn = ada.do(move, roll=roll)
            ruined |= any("Disaster strikes" in note.text for note in turn.notes)
        yield ada.wizard, ruined


def figure(text, pattern):
    return float(re.search(pattern.replace("#", r"([\d,]+(?:\.\d+)?)"), text)[1].replace(",", ""))


def agree(shown, samples):
    assert abs(fmean(samples) - shown) <= 3.5 * stdev(samples) / len(samples) ** 0.5


def check(ada, activity, **options):
    text, before = ada.odds_text(activity, **options), ada.wizard
    ahead, runs = ada.forecast(activity, **options), list(play(ada))
    rolls = [(before.hours - wizard.hours) / 56 for wizard, _ in runs]
    agree(ahead.rolls, rolls)
    agree(ahead.hours / 56, rolls)
    if "Closed" in text:
        assert "9 games of 10" not in text  # these spells close more often than that
    else:
        most = figure(text, "9 games of 10 it takes no more than # actions")
        assert fmean(n <= most for n in rolls) > 0.9 - 0.05
        assert fmean(n < most for n in rolls) < 0.9 + 0.05
    if "Money" in text:
        agree(ahead.money / 100, [(before.money - wizard.money) / 100 for wizard, _ in runs])
    return text, runs


@pytest.mark.slow
def test_a_scroll():
    ada = magician(3, "3a", house={"vancian.scroll_fee": 125_50})
    ada.do("scroll.scribe", spell="3a")
    check(ada, "scrolls")


@pytest.mark.slow
def test_research_from_part_way_with_its_restarts():
    ada = magician(2)
    commission(ada)
    ada.do("research.start", spell="2a")
    ada.do("research.work", *PASS)
    text, runs = check(ada, "research")
    agree(figure(text, "disaster on the way: #%") / 100, [ruined for _, ruined in runs])


@pytest.mark.slow
@pytest.mark.parametrize("teacher", [None, "Crane"])
def test_learning(teacher):
    ada = magician(3)
    ada.give("grimoire", "Found", "3a")
    ada.hire("Crane", "3a", level=casting(4), fee=40_00)
    ada.do("learn.start", spell="3a", teacher=teacher)
    text, runs = check(ada, "learning")
    assert ("Money" in text) is bool(teacher)
    agree(figure(text, "Success: #%") / 100, [bool(wizard.known) for wizard, _ in runs])


@pytest.mark.slow
def test_a_whole_grimoire_at_a_negative_bonus():
    ada = magician(2, "1a", "3a")
    commission(ada, "1a", "3a")
    ada.do("grimoire.work", *PASS, project="3a")
    text, _ = check(ada, "grimoires")
    assert "●○○○ 1/4 · 2d6 at −1" in text


def until_broke(ada, prepare):
    """Yields the wizard after `prepare` and all the work that the purse can pay for, many times over."""
    start, roll = ada.world, seeded(11)
    for _ in range(RUNS):
        ada.world = start
        prepare(ada)
        while ada.wizard.projects:
            move = engine.next_step(ada.scene, ada.wizard.projects[0]).move
            if engine.draft(ada.scene, move).money > ada.wizard.money:
                break
            ada.do(move, roll=roll)
        yield ada.wizard


def unhoused(money):
    def prepare(ada):
        commission(ada, size=4)
        ada.do("research.start", spell="3a")

    return magician(3, money=money), "research", {"spell": "3a"}, prepare


def bereft(money):
    ada = magician(3, money=money + 1000_00)
    commission(ada, size=4, name="Lost")
    ada.do("research.start", spell="3a")
    ada.put(ada.item("Lost").but(removed=True, holder_id=None))
    return ada, "research", {}, lambda ada: commission(ada, size=4)


def bookless(money):
    return (
        magician(3, "3a", money=money),
        "grimoires",
        {"spell": "3a"},
        lambda ada: commission(ada, "3a", size=4),
    )


def half_researched(money):
    ada = magician(3, "1a", money=money + 1000_00)
    commission(ada, "1a", size=4)
    ada.do("research.start", spell="3a")
    return ada, "grimoires", {"item": "Tome"}, lambda ada: None


@pytest.mark.slow
@pytest.mark.parametrize("state", [unhoused, bereft, bookless, half_researched])
def test_all_that_must_be_bought_is_in_the_money_and_in_the_purse(state):
    ada, activity, options, prepare = state(PURSE)
    text, mean = ada.odds_text(activity, **options), ada.forecast(activity, **options).money
    spent = [(PURSE - wizard.money) / 100 for wizard in until_broke(ada, prepare)]
    agree(mean / 100, spent)
    most = figure(text, "9 games of 10 it takes .* # gp")
    assert fmean(n < most for n in spent) - 0.05 < 0.9 < fmean(n <= most for n in spent) + 0.05

    ada, activity, options, prepare = state(2800_00)
    text = ada.odds_text(activity, **options)
    agree(figure(text, "#% to be done") / 100, [not wizard.projects for wizard in until_broke(ada, prepare)])


@pytest.mark.slow
def test_nine_times_in_ten_a_spell_that_can_close_is_learned_in_the_rolls_named():
    ada = magician(2)
    ada.give("grimoire", "Found", "2a")
    ada.do("learn.start", spell="2a")
    most = figure(ada.odds_text("learning"), "9 games of 10 it takes no more than # actions")
    runs = [wizard for wizard, _ in play(ada, 3000)]
    in_time = [bool(wizard.known) and HOURS - wizard.hours <= most * 56 for wizard in runs]
    assert fmean(in_time) > 0.9 - 0.015


def test_learning_sets_each_teacher_beside_study_alone_with_a_button_to_its_quote():
    ada = magician(3)
    ada.give("grimoire", "Found", "3a")
    ada.hire("Crane", "3a", level=casting(4), fee=40_00)
    ada.hire("Nameless", "3a")
    ada.join("Bede", knows=["3a"], level=casting(6))
    answer = ada.odds("learning", spell="3a")
    assert ada.text(*answer.lines[-3:], *answer.more).splitlines() == [
        "With Bede (+3): 91.43% · about 3.1 actions · free",
        "With Crane (+1): 89.3% · about 3.9 actions · about 154 gp",
        "Alone (+0): 86.97% · about 4.7 actions · free",
        "The GM has yet to give a level for Nameless.",
    ]
    quotes = [ada.quote(offer.move) for offer in answer.advice]
    assert [re.search("2d6 at (..)", " ".join(quote.terms))[1] for quote in quotes] == ["+3", "+1", "+0"]
    assert "+1" in ada.odds("learning", spell="3a", teacher="crane").lines[0]


def test_the_odds_point_to_a_breakthrough():
    ada = magician(3)
    ada.give("grimoire", "Found", "3a")
    ada.do("wizard.set", field="breakthroughs", value="3")
    answer = ada.odds("learning", spell="3a")
    assert "A breakthrough makes it certain, in 1 action." in answer.lines
    assert answer.advice[0].move.typed["breakthrough"]


def test_a_spell_only_being_considered_counts_or_names_its_book():
    ada = magician(3)
    assert "needs a new book first, for 1,000 gp" in ada.odds_text("research", level=3)
    assert "Money: about 2,543 gp" in ada.odds_text("grimoires", spell="3a", size=4)
    assert (ada.wizard.money, ada.wizard.hours) == (PURSE, HOURS)


@pytest.mark.parametrize("activity", ["research", "learning", "scrolls", "grimoires"])
def test_odds_of_nothing_ask_for_a_spell(activity):
    with pytest.raises(Refusal, match="Name a spell"):
        magician().odds(activity)
