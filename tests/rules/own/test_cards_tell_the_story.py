"""A data rule's cards give the outcome first, in the game's words, and then what it cost."""

import re

import pytest

from tests.support.data_rules import at_once, example, joins, playing_by, pupil_under, request, rolling, works

WORK = """
fields: {athletics: {label: Athletics bonus, default: 0}, arcana: 0}
activities:
  - name: Work
    steps:
      - time: 5 days
        roll: d20 + athletics
        bands: {9 or less: gain 1, 10-14: gain 5, 15+: gain 10}
        then: "if 10% then tell gm: A complication."
  - name: Odd jobs
    steps:
      - ask: {skill: {question: "Which skill?", choices: [athletics, arcana]}}
        time: 2 days
        roll: d20 + skill.score >= 10
        pass: gain 2d6
        fail: [condition Sore for 2 days, fail]
  - name: Order armour
    steps:
      - {cost: 200, then: condition Armour on order for 3 weeks}
      - needs: {if: not has("Armour on order"), else: The smith isn't done yet.}
        then: give item Plate armour
  - name: Dig
    helpers: take turns
    goal: 30
    steps:
      - {time: 1 day, roll: d20 + athletics, then: add roll to progress}
  - name: Haggle
    steps:
      - {cost: "if(level > 3, 10, 20) * d4", time: level days}
  - name: Wrestle
    steps:
      - {time: 1 day, roll: "if(level > 3, 3d6, 2d6) + athletics >= 2 * level"}
"""


def first_line(card):
    return card.text.splitlines()[0]


@pytest.fixture
async def ada(table):
    await playing_by(table, WORK)
    return table.player


async def test_what_was_earned_comes_first_with_the_roll_in_brackets(table, ada):
    done = await at_once(table, "downtime start", 5, 73, activity="Work")
    assert done.text.splitlines()[:-1] == ["Ada works 5 days and earns 1 gp. (Athletics 5)"]
    assert "Ada finishes working. (Athletics 5)" in table.said()[-1] and "gp" not in table.said()[-1]


async def test_a_chance_event_for_the_gm_alone_leaves_the_players_card_as_it_is(table, ada):
    quiet, eventful = [await at_once(table, "downtime start", 5, die, activity="Work") for die in (73, 3)]
    assert quiet.text.splitlines()[:-1] == eventful.text.splitlines()[:-1]
    assert "A complication" in table.whispers[-1]


@pytest.mark.parametrize("command", ["downtime start", "downtime odds"])
async def test_bands_are_shown_by_what_they_bring(ada, command):
    card = await ada.run(command, activity="Work")
    assert "45%: 1 gp · 25%: 5 gp · 30%: 10 gp" in card and "9 or less" not in card


async def test_a_check_names_what_each_side_brings(table, ada):
    quote = await ada.run("downtime start", activity="Odd jobs", answer="arcana")
    assert "• 55%: you earn 2 gp to 12 gp\n⚠️ 45%: you fail and get “Sore” for 2 days" in quote
    done = await rolling(table, ada, quote, "Confirm and work", 12, 3, 4)
    assert first_line(done) == "Ada spends 2 days on Odd jobs and earns 7 gp. (Arcana 12)"


async def test_a_welcome_condition_is_no_warning_and_things_given_are_one_stack(table):
    rules = """
activities:
  - name: Pray
    steps:
      time: 1 day
      roll: d6
      bands: {1-3: condition Cursed for 1 day, 4-6: [condition Blessed for 1 day, give 4 items Candle]}
"""
    await playing_by(table, rules)
    quote = await table.player.run("downtime start", activity="Pray")
    assert "⚠️ 50%: you get “Cursed”" in quote and "• 50%: you get “Blessed”" in quote
    await rolling(table, table.player, quote, "Confirm and work", 5)
    assert "Candle × 4" in await table.player.run("gear list")
    assert (await table.gm.run("item list")).text.count("Candle") == 1


async def test_an_order_is_one_sentence_with_its_price_and_its_day(table, ada):
    quote = await ada.run("downtime start", activity="Order armour")
    assert quote.text.count("200 gp") == 1
    done = await ada.press(quote, "Confirm and work")
    assert first_line(done) == "Ada orders armour for 200 gp. It is ready on day 21."
    assert not any(step in done for step in ("begins", "works on", "condition", "Next:"))
    await table.wait(weeks=3)
    assert first_line(await works(table, "downtime work")) == "Ada gets Plate armour."


async def test_formulas_are_given_in_figures(ada):
    assert "Cost: 10 gp to 40 gp\nTime: 5 days" in await ada.run("downtime start", activity="Haggle")
    assert "The roll: 3d6, needs 10 or more" in await ada.run("downtime start", activity="Wrestle")


async def test_an_order_that_waits_for_an_answer_has_its_buttons(table, ada):
    await ada.confirm("downtime plan", then="Odd jobs")
    status = await ada.run("downtime status")
    assert "Waiting for Ada to pick a skill." in status and "skip: True" not in status
    assert status.offers("Athletics")
    assert "Which skill? arcana" in await ada.press(status, "Arcana")


async def test_a_helpers_turn_names_whose_work_it_is(table, ada):
    await joins(table, "Bo", table.other)
    await ada.confirm("downtime start", activity="Dig")
    await table.other.confirm("downtime join", project="Dig")
    done = await works(table, "downtime work", 12, who=table.other)
    assert done.text.splitlines()[:2] == [
        "Bo makes progress on Ada's Dig. (Athletics 12)",
        "That took 1 day.",
    ]
    done = await works(table, "downtime work", 18, who=table.other)
    assert first_line(done) == "Ada finishes Dig. Bo helped. (Athletics 18)"


async def test_a_bad_roll_is_given_by_its_consequence_and_its_chance(table):
    await playing_by(table, "", "pf-2")
    await table.gm.run("item add", kind="scroll", name="Find", spells="One", wizard="Ada")
    for command in ("learn start", "learn odds"):
        pages = await table.player.pages(await table.player.run(command, spell="One"))
        card = "\n".join(page.text for page in pages)
        assert "45%: you fail, pay nothing, and can't try this spell until level 6" in card
        assert "bad roll" not in card and "for a while" not in card


def test_a_secret_roll_names_the_kinds_of_loss_and_none_of_their_figures():
    step = (
        "{time: 1 day, roll: d20 >= 10, secret: yes, fail: [pay 77, close for 9 days, gain condition Hexed]}"
    )
    ada = pupil_under(f"activities: [{{name: Delve, steps: [{step}]}}]")
    terms = ada.terms("downtime.start", activity_name="Delve")
    assert "A bad roll can cost more money, bar another try or bring a condition." in terms
    assert not re.search("77|9 days|Hexed", terms)


async def test_time_that_is_handed_back_is_explained(table):
    await playing_by(table, "", "pf-2")
    await table.player.confirm("downtime start", activity="Earn Income")
    await table.gm.press(request(table), "Approve")
    done = await works(table, "downtime work", 2)
    assert (
        first_line(done) == "Ada is dismissed on the first day. The other 6 days are free again. (Crafting 2)"
    )
    assert "That took 1 day." in done
    rule = await table.player.run("activity show", activity="Earn Income")
    assert "It lasts as many days as the job." in rule and "days days" not in rule


async def test_a_supposed_spell_is_not_told_its_own_level(table):
    await playing_by(table, "", "5e-2014", level=1)
    trial = await table.gm.run("activity try", activity="Copying", level=3, wizard="Ada")
    assert "Ada casts up to level 1" in trial and "level 3 is of level 3" not in trial


async def test_where_everything_costs_actions_downtime_is_counted_in_them(table):
    await playing_by(table, example("party-project"), weeks=4)
    assert "Ada: 4 actions and" in await table.player.run("downtime status")
    await table.gm.confirm("activity add", name="Rest", time="2 days")
    assert "Ada: 28 days and" in await table.player.run("downtime status")


async def test_a_fault_in_a_preset_is_spellwrights_own(table):
    await playing_by(table, "", "pf-2")
    await table.gm.run("spell add", name="Eleven", level=11)
    trial = await table.gm.run("activity try", activity="Learn a Spell", spell="Eleven", wizard="Ada")
    assert "Spellwright's fault" in trial and "Meanwhile" in trial and "Mend" not in trial


async def test_a_quotes_chance_follows_the_sheet_from_one_quote_to_the_next(table, ada):
    for bonus, chance in ((0, "55%"), (4, "75%"), (0, "55%")):
        await table.gm.run("gm set", wizard="Ada", field="arcana", value=str(bonus))
        assert f"Chance: {chance}" in await ada.run("downtime start", activity="Odd jobs", answer="arcana")
        assert "Chance: 55%" in await ada.run("downtime start", activity="Odd jobs", answer="athletics")


async def test_a_roll_with_no_skill_to_name_is_told_once(table):
    await playing_by(table, "activities: [{name: Prove, steps: [{time: 1 day, roll: 2 in 6}]}]")
    done = await at_once(table, "downtime start", 6, activity="Prove")
    assert "d6: 6" in done and "rolled 6" not in done
