from fractions import Fraction

import pytest

from rules.odds.card import about
from rules.systems import BUILT_IN
from rules.values import Refusal
from rules.world.charter import Charter
from rules.world.world import World


@pytest.mark.parametrize(
    ("house", "hours", "shown"),
    [
        ({}, 1204, "1,204 h"),
        ({}, -8, "−8 h"),
        ({"show_time": "days"}, 56, "7 days"),
        ({"show_time": "days"}, 8, "1 day"),
        ({"show_time": "days"}, 0, "0 days"),
        ({"show_time": "days"}, 3, "3 h"),
        ({"show_time": "days"}, -28, "−3 days 4 h"),
        ({"show_time": "days", "hours_per_day": 10}, 28, "2 days 8 h"),
    ],
)
def test_downtime_is_worded_the_campaigns_way(house, hours, shown):
    assert World(Charter(rules="adept", coin="gp", house=house)).time(hours) == shown


def under(rules, **terms):
    return World(Charter(rules=rules, coin="gp", **terms))


def test_the_rules_in_play_decide_the_unit_unless_the_gm_does():
    shown = {system.name: under(system.name).time(84) for system in BUILT_IN}
    assert (shown["adept"], shown["vancian"]) == ("84 h", "1 action 3 days 4 h")
    assert under("bx").time(52) == under("own").time(52) == "6 days 4 h"
    assert under("bx", house={"show_time": "hours"}).time(52) == "52 h"
    assert under("vancian", borrowed={"research": "jar"}).time(56) == "1 action"
    assert under("vancian", borrowed={"research": "adept"}).time(56) == "7 days"


def test_progress_names_its_unit_once():
    shown = [under("bx").time_out_of(*pair) for pair in ((24, 80), (0, 80), (8, 80), (4, 80), (12, 80))]
    assert shown == ["3 of 10 days", "0 of 10 days", "1 of 10 days", "4 h of 10 days", "1 day 4 h of 10 days"]
    assert under("bx").time_out_of(20, 44) == "2 days 4 h of 5 days 4 h"


def test_what_is_shown_can_be_typed():
    for world in (under("bx"), under("adept"), under("vancian")):
        for hours in (0, 3, 8, -28, 56, 84, 12_345):
            assert world.hours(world.time(hours, signed=True)) == hours
    typed = ("3", "A week", "1.5d", "2 weeks, and 1 hour", "0.1 h")
    assert [under("bx").hours(one) for one in typed] == [24, 56, 12, 113, 1]
    for nonsense in ("", "-", "days", "3 moons", "1,5 days", "3 days 4", "1 day -4 h", "999999999 weeks"):
        with pytest.raises(Refusal):
            under("bx").hours(nonsense)


def test_an_average_is_rounded_as_a_person_would():
    said = [about(Fraction(mean)) for mean in ("0.001", "0.47", "1.43", "5.39", "343.75", "1617.49")]
    assert said == ["about 0.01", "about 0.5", "about 1.4", "about 5.4", "about 344", "about 1,617"]
