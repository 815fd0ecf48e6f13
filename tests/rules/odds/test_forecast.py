import random
from fractions import Fraction
from statistics import fmean

import icepool
import pytest

from rules.odds.card import curve, describe, summary
from rules.odds.throws import Leg, Throw, in_turn, until_done
from rules.systems import scene_of
from rules.words.text import percent
from rules.world.charter import Charter
from rules.world.wizards import Wizard
from rules.world.world import World

SEVEN, SNAKE_EYES = Fraction(21, 36), Fraction(1, 36)
RESEARCH = Throw(SEVEN, 300_00, 56, disaster=SNAKE_EYES)


def scene(money=0):
    return scene_of(
        World(Charter(rules="adept", coin="gp")), Wizard(id="w", player_id=1, name="Ada", money=money)
    )


def lines(scene, ahead):
    return tuple(describe(scene, ahead))


def repeat(throw, steps=1, done=0, money=0):
    return until_done(Leg(throw, steps, done), money=money)


def test_known_answers():
    scroll = repeat(Throw(SEVEN, fee=300_00), 3)
    assert (scroll.rolls, round(scroll.money / 100)) == (Fraction(36, 7), 1543)
    assert percent(repeat(Throw(SEVEN, lockout=SNAKE_EYES), 3).lockout) == "13.03%"
    for steps, disaster, throws in [(3, "13.03%", 5.392), (5, "20.75%", 9.428)]:
        ahead = repeat(RESEARCH, steps)
        assert (percent(ahead.disaster), round(float(ahead.rolls), 3), ahead.success) == (
            disaster,
            throws,
            1,
        )


@pytest.mark.parametrize("setback", ["disaster", "lockout"])
@pytest.mark.parametrize("done", [0, 2])
def test_every_stage_agrees_with_icepool(setback, done):
    def step(at, total):
        if at in (-1, 3):
            return at
        return (0 if setback == "disaster" else -1) if total == 2 else at + (total >= 7)

    at = icepool.Die([done])
    ahead = repeat(Throw(SEVEN, **{setback: SNAKE_EYES}), 3, done)
    for rolls in range(12):
        stage = ahead.within("rolls", rolls)
        exact = at.probability(3), at.probability(-1)
        assert (stage.done, stage.over - stage.done) == pytest.approx(exact, abs=1e-4)
        at = icepool.map(step, at, 2 @ icepool.d6)


def test_a_disaster_and_a_lock_out_together_agree_with_a_simulation():
    ahead = repeat(Throw(Fraction(1, 2), 10, 3, Fraction(1, 10), Fraction(1, 20)), 4, 1, money=100)
    source, games = random.Random(1), []
    for _ in range(20_000):
        at, throws, struck = 1, 0, False
        while 0 <= at < 4:
            face, throws = source.randint(1, 20), throws + 1
            struck |= face in (2, 3)
            at = -1 if face == 1 else 0 if face <= 3 else at + (face > 10)
        games.append((at == 4, struck, throws))
    done, struck, throws = zip(*games, strict=True)
    assert (fmean(done), fmean(struck)) == pytest.approx((ahead.success, ahead.disaster), abs=0.01)
    assert fmean(throws) == pytest.approx(ahead.rolls, rel=0.02)
    assert (ahead.hours, ahead.money) == (3 * ahead.rolls, 100 + 10 * ahead.rolls)
    assert ahead.within("rolls", 8).over == pytest.approx(fmean(one <= 8 for one in throws), abs=0.01)


def test_throws_in_turn_stop_at_the_first_success():
    ahead = in_turn([Throw(Fraction(1, 2), 100, 8), Throw(Fraction(1, 4), 40, 16)])
    assert (ahead.success, ahead.lockout) == (Fraction(5, 8), Fraction(3, 8))
    assert (ahead.rolls, ahead.hours, ahead.money) == (Fraction(3, 2), 16, 120)
    assert (ahead.done_in(0.9), ahead.within("money", 139).done) == (None, Fraction(1, 2))


def test_legs_in_a_row_agree_with_icepool_and_a_disaster_sets_back_only_its_own():
    easy = Throw(Fraction(26, 36), 300_00, 56)
    ahead = until_done(Leg(easy, 2), Leg(RESEARCH, 3, 1))

    def step(at, total):
        if at < 2:
            return {0: 1, 1: 3}[at] if total >= 6 else at
        return at if at == 5 else 2 if total == 2 else at + (total >= 7)

    at = icepool.Die([0])
    mean = 0
    for rolls in range(80):
        if rolls < 15:
            assert ahead.within("money", rolls * 300_00).done == pytest.approx(at.probability(5))
        mean += 1 - at.probability(5)
        at = icepool.map(step, at, 2 @ icepool.d6)
    assert float(ahead.rolls) == pytest.approx(mean)
    assert ahead.disaster == 1 - Fraction(21, 22) ** 2


def test_a_lock_out_is_not_among_the_nine_times_in_ten():
    def rolls(success, lockout):
        ahead = repeat(Throw(Fraction(success, 100), lockout=Fraction(lockout, 100)))
        return lines(scene(), ahead)[2:]

    # Over in 4 rolls 93.75% of the time, but done only 86.25% of the time; 90.56% takes 6.
    assert rolls(46, 4) == ("Rolls: about 2", "In 9 games of 10 it takes 6 rolls or fewer.")
    assert rolls(44, 6) == ("Rolls: about 2",)


def test_a_chart_reaches_the_nine_times_in_ten_of_its_text():
    ahead = repeat(Throw(Fraction(451, 1000), hours=56, lockout=Fraction(49, 1000)))
    assert "9 rolls or fewer (504 h)" in lines(scene(), ahead)[4]
    assert next(week for week, chance in curve(scene(), ahead).points if chance >= 0.9) == 9


def test_the_wording():
    ahead = repeat(RESEARCH, 3)
    assert (round(float(ahead.rolls), 2), round(ahead.money)) == (5.39, 1617_49)
    assert lines(scene(1000_00), ahead) == (
        "Success: certain in the end, if you keep at it",
        "⚠️ A disaster on the way: 13.03%",
        "Rolls: about 5.4",
        "Time: about 5.4 weeks",
        "Money: about 1,617 gp",
        "In 9 games of 10 it takes 8 rolls or fewer (448 h and 2,400 gp).",
        "⚠️ The purse (1,000 gp) pays for 3 rolls: 19.85% to be done before it runs out.",
    )
    assert lines(scene(299_99), ahead)[-1].endswith("can't pay for the next roll.")
    assert summary(scene(), ahead) == "100% · about 5.4 weeks · about 1,617 gp"


def test_a_sure_thing_has_no_averages_and_no_chart():
    ahead = repeat(Throw(Fraction(1), 10_00, 12))
    assert lines(scene(10_00), ahead) == ("Success: certain", "Time: 12 h", "Money: 10 gp")
    assert curve(scene(), ahead) is None


def test_hopeless_work_keeps_its_exact_average_and_says_that_it_is_long():
    ahead = repeat(Throw(SNAKE_EYES, hours=1, disaster=SNAKE_EYES), 11)
    assert (ahead.rolls, ahead.done_in(0.9)) == (36 * (2**11 - 1), None)
    assert "over 1,000 rolls" in lines(scene(), ahead)[-1]
