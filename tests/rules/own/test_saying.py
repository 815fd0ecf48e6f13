"""Each kind of phrasing: what it means, what is asked about, and what is refused."""

import json
from dataclasses import replace

import pytest

from rules.own import campaign
from rules.own.changing import editing, one_step
from rules.own.saying.listener import TwoReadings
from rules.own.saying.words import plain
from rules.values import Refusal
from tests.support.data_rules import ahead, playing_by, pupil_under, rolling, scene, spent
from tests.support.own.meanings import kinds, meaning

COINS = "coins: {gp: 1, sp: 0.1, cp: 0.01, pp: 10}"
CAROUSE = {
    "name": "Carouse",
    "cost": "100 gp x level",
    "time": "1 week",
    "roll": "2d6",
    "results": '6 or less: pay 50 gp; 7-9: gain 100 xp; 10+: gain 200 xp and "A useful friend"',
}

STORIES = (
    "A 100 gp reward is posted",
    "a 50 gp reward for your head",
    "A noble owes you 500 gp",
    "you hear of a 50 gp prize",
    "a 50 gp debt is forgiven",
    "100 gp is stolen from the temple",
    "you learn that the duke lost 300 gp",
    "you find a merchant who sells potions for 40 gp",
    "100 gp of store credit",
    "you make a 10 gp donation",
    "the festival ends",
    "a dragon attacks",
)


def means(options):
    """Takes the first reading of each question."""
    ada, readings = pupil_under(COINS, level=5, intelligence=16, money=2000_00, character_class="wizard"), {}
    while True:
        try:
            rule = one_step.understood(ada.world.charter, "It", options, readings)
            break
        except TwoReadings as doubt:
            readings[doubt.topic] = 0
    charter = editing.with_activity(ada.world.charter, rule.activity, rule.fields)
    ada.world = replace(ada.world, charter=charter)
    return meaning(ada.scene)


@pytest.mark.slow
def test_each_phrase_means_what_its_formula_does():
    assert not "\n".join(str(typed) for typed, formula in kinds() if means(typed) != means(formula))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"cost": "50 gp per goat"}, "“goat”"),
        ({"cost": "50 gp, halved for wizards"}, "“halved”"),
        ({"cost": "-5 gp"}, "below zero"),
        ({"cost": "1 gp per night"}, "Give a time"),
        ({"time": "1 day per 25 gp"}, "Give it a cost"),
        ({"time": "a few days"}, "“few”"),
        ({"roll": "gain Plate armour"}, "put it under Results"),
        ({"cost": "3 gp 5 ep"}, "no coin called “ep”"),
        ({"gain": "find 3d6 ep"}, "no coin called “ep”"),
        ({"roll": "level >= 5"}, "rolls no die"),
        ({"roll": "d6, 7+"}, "never pass"),
        ({"roll": "d20 + 25 vs 15"}, "never fail"),
        ({"roll": "d20 + levl vs 10"}, "Did you mean “level”"),
        ({"roll": "DC 15 Arcana three times"}, "“3”"),
        ({"gain": "50 gp or a potion"}, "“or”"),
        ({"gain": "+10% xp"}, "Name the amount"),
        ({"cost": "100 gp", "gain": "refund all but 10 gp"}, "Name the amount"),
        ({"cost": "1 gp", "needs": "a library worth 1000 gp"}, "what a thing is worth"),
        ({"cost": "100 gp", "gain": "1 xp per ep spent"}, "no coin called"),
        ({"gain": "10 glod"}, "“glod”"),
        ({"gain": "up to 50 gp"}, "“up to”"),
        ({"gain": "100 gp and as much xp"}, "“as much xp”"),
        ({"gain": "50 xp for everyone"}, "“everyone”"),
        ({"cost": "50 gp for wizards"}, "“for”"),
        ({"roll": "DC 10-15 Arcana"}, "is a range"),
        ({"roll": "d20 + level, natural 15+"}, "has no bonus"),
        ({"roll": "d6", "results": "1: 5 gp; 7: 9 gp"}, "never rolls 7"),
        ({"roll": "d6", "results": "1-3: 5 gp; 4-6: double that"}, "“double that”"),
        ({"roll": "d6, 4+", "gain": "5 gp", "results": "6: 9 gp instead"}, "would bring both"),
        ({"cost": "5 gp", "roll": "d6", "results": "6: 9 gp and roll again"}, "the cost and the time again"),
        ({"results": "1: 5 gp"}, "needs a roll"),
        ({"roll": "d6", "results": "1-3: 5 gp; 3-6: 9 gp"}, "3 is there twice"),
        ({"roll": "d6", "results": "low: 5 gp"}, "“low”"),
        ({"cost": "100 gp (waived for guild members)"}, "“waived”"),
        ({"time": "1 week (shorter with a teacher)"}, "“shorter”"),
        ({"gain": "100 xp the first time"}, "“first time”"),
        ({"gain": "50 gp for the party"}, "“for the party”"),
        ({"gain": "xp x 2"}, "“xp x 2”"),
        ({"gain": "a week's wages"}, "“a week's wages”"),
        ({"gain": "50 gp next session"}, "“next session”"),
        ({"gain": "double xp"}, "“double xp”"),
        ({"cost": "100 gp", "gain": "100 gp, half of it in gems"}, "“half of it in gems”"),
        ({"cost": "100 gp", "gain": "half the time back"}, "“half the time back”"),
        ({"roll": "d6, 4+", "fail": "lose 2 days of pay"}, "“lose 2 days of pay”"),
        ({"roll": "d20 > 10", "gain": "20 gp for each success"}, "counts no successes"),
        ({"roll": "2d6 reroll 6s vs 7"}, "“reroll”"),
        ({"roll": "2d6", "results": "2-4, 10-12: 10 gp"}, "“2-4, 10-12”"),
        ({"cost": "1 gp", "needs": "no wizards below level 5"}, "whom .* keeps out"),
        ({"cost": "1 gp", "needs": "level 5+ for wizards"}, "whom .* keeps out"),
        (
            {"cost": "1", "fields": "; ".join(f"f{n}x" for n in range(101))},
            "room for 100 fields, and this has 101",
        ),
        ({"gain": "twice " * 60 + "level gp"}, "nested too deeply"),
    ],
)
def test_what_is_surely_not_meant_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        means(typed)


@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        ("lose half your xp", "lose (xp / 2) xp"),
        ("two ticks", "tell table: two ticks"),
        ("40-60 gp", "gain (1d21 + 39) gp"),
        ("20-120 gp", "gain 2d6 * 10 gp"),
        ("1000-2500 gp", "gain (1d151 + 99) * 10 gp"),
        *((story, f"tell table: {story}") for story in STORIES),
        ("a rival loses 50 gp", "tell table: a rival loses 50 gp"),
        ("50 gp to a friend", "tell table: 50 gp to a friend"),
    ],
)
def test_an_amount_keeps_its_unit_and_may_be_anothers(typed, effect):
    readings = {f"way of {plain(typed)}": 2, f"thing {typed.partition(' ')[2]}": 1}
    rule = one_step.understood(pupil_under(COINS).world.charter, "It", {"gain": typed}, readings)
    assert rule.activity.success == (effect,)


@pytest.mark.parametrize(
    ("typed", "topic", "reading", "roll"),
    [
        ("Hard INT roll", "hard", 1, "d100 <= intelligence / 2"),
        ("Library Use", "target", 4, "d100 <= library_use"),
        ("5d10, 8s are successes, need 2", "faces", 0, "5d10 count 8+ >= 2"),
        ("5d10, 8s are successes, need 2", "faces", 1, "5d10 count = 8 >= 2"),
    ],
)
def test_a_roll_that_games_read_differently_is_asked_about(typed, topic, reading, roll):
    charter = pupil_under(COINS).world.charter
    with pytest.raises(TwoReadings):
        one_step.understood(charter, "It", {"roll": typed}, {})
    assert (
        one_step.understood(charter, "It", {"roll": typed}, {topic: reading}).activity.steps[0].roll == roll
    )


def test_proficiency_with_a_tool_is_one_need():
    typed = {"cost": "1 gp", "needs": "proficiency with herbalism kit"}
    (need,) = one_step.understood(pupil_under(COINS).world.charter, "It", typed, {}).activity.needs
    assert need.if_ == "herbalism_kit > 0"


@pytest.mark.parametrize("cost", ["50 xp", "5 gp and 10 xp per day", "1d50 xp"])
async def test_a_cost_in_xp_is_needed_to_begin(table, cost):
    await playing_by(table, "")
    preview = await table.gm.run("activity add", name="Bind", cost=cost, time="5 days", needs="level 2+")
    assert "can't fail" in preview, preview
    await table.gm.press(preview, "Confirm")
    await table.gm.confirm("activity add", name="Study", time="1 day", gain="50 xp")
    assert "It takes 50 XP to begin" in await table.player.run("downtime start", activity="Bind")
    await table.player.press(await table.player.run("downtime start", activity="Study"), "Confirm and work")
    assert (await table.player.run("downtime start", activity="Bind")).offers("Confirm")
    await table.gm.confirm("activity edit", activity="Bind", cost="60 xp")
    assert (await table.player.run("downtime start", activity="Bind")).refused
    await table.gm.confirm("activity edit", activity="Bind", cost="5 gp")
    assert (await table.player.run("downtime start", activity="Bind")).offers("Confirm")


@pytest.mark.parametrize("key", ["cost", "gain"])
@pytest.mark.parametrize("said", [{}, {"approval": False}])
async def test_a_price_that_the_player_names_goes_to_the_gm(table, key, said):
    await playing_by(table, "")
    preview = await table.gm.run(
        "activity add", name="Trade", time="1 day", **{key: "half the price"}, **said
    )
    assert ("The GM approves each start" in preview) == (not said), preview
    await table.gm.press(preview, "Confirm")
    await table.gm.confirm("activity edit", activity="Trade", **{key: "a third of the price"})
    (listed,) = campaign.rules_of((await scene(table)).world.charter).listed
    approval = not said and (key == "gain" or "not listed(item)")
    assert (listed.written.approval, list(listed.written.steps[0].ask)) == (approval, ["item", "price"])


async def test_the_limit_on_spell_levels_is_lifted_as_the_kind_changes(table):
    await playing_by(table, "activities: [{name: Study, steps: [{cost: 5}]}]", level=1)
    await table.gm.confirm("activity edit", activity="Study", kind="research", needs="any spell level")
    assert (await table.player.run("research start", spell="Three")).offers("Confirm")


async def test_a_table_of_results_is_one_command_and_can_be_edited(table):
    await playing_by(table, "")
    added = await table.gm.confirm("activity add", **CAROUSE)
    assert "A trial of carousing" in await table.gm.press(added, "Try it")
    assert (await table.gm.press(added, "Edit")).offers("Add step")
    assert "1 activity" in await table.gm.press(added, "All activities")
    quote = await table.player.run("downtime start", activity="Carouse")
    assert "A useful friend" in await rolling(table, table.player, quote, "Confirm and work", 5, 6)
    assert (await spent(table), (await scene(table)).wizard.xp) == ((500, 56), 200)
    await table.gm.confirm("activity edit", activity="Carouse", results="12: 360 gp")
    assert meaning(await scene(table))["gold"] == 10


async def test_each_doubt_is_asked_in_turn_and_nothing_is_stored_meanwhile(table):
    await playing_by(table, "", intelligence=16)
    typed = {"kind": "scrolls", "cost": "50gp/level", "time": "1-4 weeks", "roll": "d20 + int vs 25"}
    card = await table.gm.run("activity add", name="Scribe", **typed)
    for label in ("Character level", "The player chooses", "Intelligence score"):
        assert not campaign.rules_of((await scene(table)).world.charter).listed
        card = await table.gm.press(card, label)
    await table.gm.press(card, "Confirm")
    found = ahead(await scene(table), "Scribe", level=2, answer="3")
    assert (found.money, found.hours, found.success * 20) == (250_00, 3 * 56, 12)


async def test_the_preview_says_how_the_words_were_taken(table):
    await playing_by(table, "")
    typed = {"cost": "100 gp in gifts", "time": "1 day per 25 gp", "roll": "Arcana DC 15"}
    preview = await table.gm.run("activity add", name="Study", gain="+1 Stealth until next week", **typed)
    assert "“+1 Stealth until next week” is only told" in preview
    for said in ("1 day for each 25 gp of the cost", "4 days", "30%", "Sheets gain arcana", "“in gifts”"):
        assert said in preview
    told = await table.gm.run("activity add", name="Train", time="1 day", gain="proficiency with a lute")
    assert "proficiency bonus" not in told


async def test_a_setting_that_the_rules_would_read_otherwise_is_refused(table):
    await playing_by(table, "", "5e-2014")
    for name, value in (("cost", "100 gp flat"), ("cost", "50 gp per page"), ("time", "1 hour per 25 gp")):
        card = await table.gm.run("campaign rules", setting=f"copy_{name}", value=value)
        assert card.refused and "/activity edit" in card, card


async def test_a_counted_word_with_no_plural_may_be_a_skill(table):
    await playing_by(table, "")
    card = await table.gm.run("activity add", name="Read", roll="d100 over Occult", gain="1d10 Occult")
    await table.gm.press(await table.gm.press(card, "A number on the sheet"), "Confirm")
    (listed,) = campaign.rules_of((await scene(table)).world.charter).listed
    assert list(listed.written.success) == ["add 1d10 to occult"]


async def test_a_daily_rule_runs_each_day(table):
    await playing_by(table, "", weeks=1)
    await table.gm.confirm("activity add", name="Stabling", cost="2 gp", every="daily")
    await table.wait(weeks=1)
    assert (await spent(table))[0] == 14


def file_of(**step):
    return json.dumps({"fields": {"arcana": 6}, "activities": [{"name": "It", "steps": [step]}]})


def test_a_file_takes_the_same_phrasings():
    step = {"cost": "20gp/level", "time": "1 day per 25 gp", "roll": "Arcana DC 15", "pass": "1d6 rations"}
    found = meaning(pupil_under(file_of(**step), level=5).scene)
    assert (found["cost"], found["hours"], found["chance"] * 20, found["items"]["ration"] * 10) == (
        100,
        32,
        12,
        21,
    )


@pytest.mark.parametrize(
    ("step", "first", "second"),
    [
        ({"time": "1-4 weeks"}, "1d4 weeks", "1-4 weeks, player's choice"),
        ({"roll": "d20 + int vs 15"}, "int modifier", "int score"),
    ],
)
def test_a_file_is_told_both_readings_and_each_can_be_followed(step, first, second):
    ((key, typed),) = step.items()
    with pytest.raises(Refusal, match=f"Line 1 .*“{first}”.*“{second}”"):
        pupil_under(file_of(**step))
    followed = [typed.replace("int", one) if key == "roll" else one for one in (first, second)]
    one, other = (meaning(pupil_under(file_of(**{key: it}), intelligence=16).scene) for it in followed)
    assert one != other


async def test_a_setting_is_typed_the_same_way_and_shows_a_sample(table):
    await playing_by(table, "", "5e-2014")
    card = await table.gm.run("campaign rules", setting="copy_cost", value="twenty gold for each spell level")
    assert "is now 20 gp" in card and ": 40 gp, 4 h" in card and "was 100 gp" in card
    assert "is now 50 days" in await table.gm.run(
        "campaign rules", setting="training_time", value="ten workweeks"
    )
