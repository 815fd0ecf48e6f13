"""Rules in a rulebook's own manner of speaking: each means what it seems to, or is refused with a way out."""

import json
from fractions import Fraction

import pytest

from rules.odds.card import GAINED
from rules.own import campaign
from rules.own.effects.effect import FIELD
from rules.own.trying import trials
from rules.values import Refusal
from tests.support.data_rules import ahead, playing_by, pupil_under, rolling, scene, spent, works

FIELDS = {"sword skill": 40, "ride": 20, "wounds": 2, "stake": {"type": "amount", "default": 200}}


def file_of(*steps, **activity):
    return json.dumps({"fields": FIELDS, "activities": [{"name": "It", "steps": steps, **activity}]})


def odds(*steps, answer="", **activity):
    ada = pupil_under(file_of(*steps, **activity), level=5, intelligence=14)
    return ahead(ada.scene, "It", level=3, answer=answer)


def preview(*steps, **activity):
    ada = pupil_under(file_of(*steps, **activity)).scene
    (listed,) = campaign.rules_of(ada.world.charter).listed
    return "\n".join([*trials.samples(ada, listed, trials.SAMPLE_BUDGET), *trials.warnings(ada, listed)])


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        ("2 in 6", "1/3"),
        ("2-in-6", "1/3"),
        ("(level - 1) in 6", "2/3"),
        ("1 in 6 or 1 in 2", "7/12"),
        ("d6 in (5, 6)", "1/3"),
        ("d20 + level vs 15", "11/20"),
        ("d20 at most intelligence", "7/10"),
        ("d20 is at least 15", "3/10"),
        ("d100 > Sword Skill", "3/5"),
        ("d20 with advantage >= 15", "51/100"),
        ("d20 with disadvantage + level >= 20", "9/100"),
        ("d6 reroll 1s = 1", "1/36"),
        ("2d6 reroll 1-2 = 12", "4/81"),
        ("2d6 reroll ones keep lowest = 6", "49/1296"),
        ("d10 <= sqrt(sword skill + 9)", "7/10"),
    ],
)
def test_a_roll_has_the_chance_that_it_seems_to(roll, chance):
    assert odds({"roll": roll}).success == Fraction(chance)


@pytest.mark.parametrize(
    ("cost", "time", "coin", "hours"),
    [
        ("1000 gp/week", "two weeks per level of the spell", 6000, 336),
        ("300 per month", "a season", 900, 720),
        ("10% of stake", "half a day", 20, 4),
        ("100 gp / (level)", "1 fortnight", 20, 112),
        ("100 / level", "10 - 4 days", 20, 48),
    ],
)
def test_a_price_is_what_it_seems_to_be(cost, time, coin, hours):
    found = odds({"cost": cost, "time": time})
    assert (found.money, found.hours) == (coin * 100, hours)


@pytest.mark.parametrize(
    ("effect", "tallies"),
    [
        ("gain 100 xp and 50 gp", {"xp": 100, "gained": 5000}),
        ("gain 1,000 gp, 2 ride", {"ride": 2, "gained": 100_000}),
        ("gain 1d6-2 sword skill", {"sword_skill": Fraction(3, 2)}),
        ("gain 2 * sword skill", {"gained": 8000}),
        ("remove 1 wound, then raise ride by 3", {"wounds": -1, "ride": 3}),
        ("take 10% of stake from stake", {"stake": -20}),
        ("if 25% then gain 4 xp and lose 4 ride", {"xp": 1, "ride": -1}),
        ("gain max(1, 2) xp", {"xp": 2}),
        ("tell gm: They win and gain 5 xp", {}),
    ],
)
def test_an_effect_does_what_it_seems_to(effect, tallies):
    found = odds({"then": effect}).tallies
    assert found == {GAINED if name == "gained" else (FIELD, name): one for name, one in tallies.items()}


def test_a_day_is_time_beside_a_value_called_days():
    assert odds({"remember": {"days": 3}, "then": "lose 1 day"}).hours == 8


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ({"time": "1-4 weeks"}, "1d4 weeks"),
        ({"roll": "d6 = 1-2"}, "d6 <= 2"),
        ({"roll": "d66 > 40"}, r"10 \* d6 \+ d6"),
        ({"roll": "d20 > 10 and natural > 3"}, "if natural = 1 then fail"),
        ({"roll": "2d6 with advantage > 7"}, "keep highest"),
        ({"needs": "class = cleric or druid"}, r"class in \(cleric, druid\)"),
        ({"then": "take 2d10% from stake"}, "2d10% of stake"),
        ({"then": "add 5% to ride"}, "leave out the %"),
        ({"then": "pay 10%"}, "10% of money"),
        ({"then": "give item 1d4 Potions"}, "give 1d4 items"),
        ({"roll": "4d6 count 4+ >= 2", "fail": "take margin from ride"}, r"abs\(margin\)"),
        ({"roll": "2d6 + level", "bands": {"10+": "gain 5", "7-9": "gain 1"}}, "a roll of 6"),
        ({"roll": "d20 + level", "bands": {"1-2": "pay 5"}}, "a roll of 3"),
        ({"ask": {"skill": {"question": "How good?", "default": "40%"}}}, "Leave out the %"),
        ({"roll": "50%", "success": "gain 5"}, "In a step, write pass"),
    ],
)
def test_what_would_be_misread_is_refused_with_the_right_way(step, advice):
    with pytest.raises(Refusal, match=advice):
        pupil_under(file_of(step))


def test_a_band_may_list_its_numbers():
    bands = {"1": "fail", "2, 3": "gain 6", "4, 5 or 6": "nothing"}
    assert odds({"roll": "d6", "bands": bands}).tallies[GAINED] == 200


def test_the_opponents_dice_are_no_part_of_the_natural_roll():
    found = odds({"roll": "d20 >= 5 + 2d10", "then": "if natural = 20 then gain 20"})
    assert found.tallies[GAINED] == 100


def test_a_rule_is_taken_though_a_weak_character_would_never_finish():
    season = {"time": "1 season", "then": "add ride - 5 * spell.level to progress"}
    told = preview(season, kind="research", goal="5 * spell.level", needs="ride > 5 * spell.level")
    assert "Spell level 3: free, 270 days" in told
    assert "Spell level 5: ⚠️ this character would never finish" in told


def test_a_last_roll_that_only_tells_of_an_event_is_warned_of():
    bout = {"time": "1 day", "roll": "d20 > 10", "pass": "gain 50"}
    assert "the whole work fails" in preview(bout, {"roll": "10%", "pass": "tell gm: A rival."})
    assert "the whole work fails" not in preview(bout)


TRAINING = {
    "ask": {"skill": {"question": "Which skill?", "choices": ["Sword skill", "Ride"], "default": "Ride"}},
    "time": "2 weeks",
    "roll": "d100 > skill.score",
    "pass": "add 1d4 + 1 to skill",
}


def test_a_chosen_skill_is_rolled_against_and_raised():
    assert odds(TRAINING).tallies[FIELD, "ride"] == Fraction(4, 5) * Fraction(7, 2)
    sword = odds(TRAINING, answer="skill: sword skill")
    assert sword.success == Fraction(3, 5)
    assert (FIELD, "ride") not in sword.tallies


async def test_a_chosen_skill_is_trained_through_the_bot(table):
    await playing_by(table, file_of(TRAINING))
    quote = await table.player.run("downtime start", activity="It")
    assert "Ride goes from 20 to 24" in await rolling(table, table.player, quote, "Confirm and work", 21, 3)


async def test_a_batch_is_brewed_by_one_command_and_used_up_by_another(table):
    await playing_by(table, file_of({"then": "use up 2 items Salve and gain 30"}, needs="count(Salve) >= 2"))
    brew = {"cost": "25gp", "time": "a day", "roll": "d6 reroll 1s >= herb lore", "fields": "herb lore: 4"}
    await table.gm.confirm("activity add", name="Brew", gain="1d4 items Salve and 10 xp", **brew)
    quote = await table.player.run("downtime start", activity="Brew")
    assert "d6: 5 (dropped 1)" in await rolling(table, table.player, quote, "Confirm and work", 1, 5, 3)
    ada = await scene(table)
    assert ([(item.name, item.count) for item in ada.held("gear")], ada.wizard.xp) == ([("Salve", 3)], 10)

    await works(table, "downtime start", activity="It")
    assert len((await scene(table)).held("gear")) == 1
    assert await spent(table) == (-5, 8)


async def test_the_preview_says_where_a_stray_result_goes(table):
    await playing_by(table, file_of({"roll": "d8 + level", "bands": {"1-5": "gain 1", "6-12": "gain 2"}}))
    shown = await table.gm.run("activity show", activity="It")
    assert "A result under 1 counts as 1, and one over 12 counts as 12." in shown


async def test_a_quote_says_that_its_chance_is_of_the_first_roll_alone(table):
    bout = {"roll": "d20 >= 5 + 2d10", "pass": "gain 50"}
    await playing_by(table, file_of({"cost": "7 gp/week", "time": "1 week", **bout}, bout))
    assert "Cost: 7 gp per week" in await table.gm.run("activity show", activity="It")
    assert "of this one alone" in await table.player.run("downtime start", activity="It")


async def test_an_investment_pays_or_dwindles_by_itself(table):
    bands = {
        "01-05": "set stake to 0",
        "06-15": "take 2d10% of stake from stake",
        "16-00": "gain 9% of stake",
    }
    await playing_by(table, file_of({"roll": "d100", "bands": bands}, every="fortnight"), weeks=1)
    table.dice.load(10, 4, 6, 100)
    await table.wait(weeks=2)
    await table.wait(weeks=2)
    assert (await scene(table)).wizard.money == 20_016_20  # 9% of what is left of 200


@pytest.mark.parametrize(
    ("step", "chance"),
    [
        ({"roll": "d20 + 8 >= 9", "pass": "if natural <= 3 then fail"}, "85%"),
        ({"roll": "d20 >= 30", "fail": "if natural = 20 then succeed"}, "5%"),
        ({"roll": "d20 + 8 >= 9", "then": "if natural = 1 then fail"}, "95%"),
    ],
)
async def test_a_quotes_chance_allows_for_a_natural_roll_that_overrules_the_total(table, step, chance):
    await playing_by(table, file_of({"time": "1 day", **step}))
    assert f"Chance: {chance}" in await table.player.run("downtime start", activity="It")
