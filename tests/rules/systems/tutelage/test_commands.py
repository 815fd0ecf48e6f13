import pytest

from tests.support.files import download
from tests.support.two_worlds import two_worlds

SPELL = "Salt Circle"  # difficulty 2, 4 points


async def enrol(table):
    """Ysolde is a mage, and Bram is not."""
    await table.setup("tutelage")
    await table.gm.run("teacher add", name="Orrin", spells=f"{SPELL}; Ember Volley", level=6)
    for name, score, player in (("Ysolde", 13, table.player), ("Bram", 9, table.other)):
        await table.gm.run(
            "wizard create", name=name, level=3, intelligence=score, money="100", player=player
        )
    await table.gm.run("gm set", wizard="Bram", field="mage", value="no")


@pytest.fixture
async def tutelage(table):
    await enrol(table)
    return table


async def test_a_guild_mage_is_created_and_buys_a_spell_from_the_sheet(table):
    player = table.player
    await table.setup("tutelage")
    await table.gm.run("teacher add", name="Orrin", spells=SPELL)
    quote = await player.run("wizard create", name="Ysolde", level=3, intelligence=13, money="20")
    await player.press(await player.fill(quote, "Change details", guild="yes"), "Confirm")
    table.dice.load(2)
    await table.gm.press(table.whispers[-1], "Approve")
    sheet = await player.run("wizard sheet")
    assert "Mage · guild member · 1.5 spell points · +2% to cast" in sheet
    learned = await player.press(await player.press(sheet, f"Learn {SPELL}"), "Confirm and work")
    assert "2/15" in learned
    assert "44 h and 11.50 sp" in learned
    assert f"Ysolde learns {SPELL}" in table.said()[-1]


async def test_a_book_is_read_in_sittings_and_again_after_a_failure(tutelage):
    player = tutelage.player
    await tutelage.gm.run("item add", kind="grimoire", name="Primer", spells=SPELL, wizard="Ysolde")
    odds = await player.run("learn odds", spell=SPELL)
    assert "26% · 24 h · free" in odds
    await player.press(await player.press(odds, "From Primer"), "Confirm")
    await player.confirm("learn work", hours=16)
    assert "2/3 sittings, from Primer" in await player.run("learn status")
    assert "This attempt: 26%" in await player.run("learn odds")
    tutelage.dice.load(27)
    failed = await player.confirm("learn work")
    assert "d100 = 27, needs 26 or under" in tutelage.said()[-1]
    await player.press(await player.press(failed, "Try again"), "Confirm")
    await player.confirm("learn abandon")
    assert "Nothing is under way" in await player.run("learn status")


async def test_forgetting_makes_room_and_relearning_takes_a_day(tutelage):
    player = tutelage.player
    await tutelage.gm.run("gm grant", wizard="Ysolde", spells="Erratum; Borrowed Moon")
    assert "/learn forget" in await player.run("learn start", spell=SPELL)
    await player.confirm("learn forget", spell="Erratum")
    assert "Erratum (out of memory)" in await player.run("wizard sheet")
    assert "stacked on Ember Dart" in await player.run("learn start", spell="Ember Volley")
    relearned = await player.confirm("learn relearn", spell="Erratum")
    assert "15/15" in relearned
    assert "48 h and 100 sp" in relearned


async def test_a_non_mage_is_tested_and_then_taught_by_another_players_wizard(tutelage):
    gm, player, other = tutelage.gm, tutelage.player, tutelage.other
    assert "/learn aptitude" in await other.run("learn start", spell=SPELL)
    tutelage.dice.load(3)
    assert "56 h and 90 sp" in await other.confirm("learn aptitude")
    assert "The test will say" in await gm.run("wizard sheet", wizard="Bram")
    await tutelage.wait(weeks=1)
    assert "Bram has aptitude, with 1 spell point" in await other.run("downtime status")
    assert not any("has aptitude" in screen for screen in tutelage.said())
    await gm.run("gm grant", wizard="Ysolde", spells=SPELL)
    await other.confirm("learn start", spell=SPELL, teacher="Ysolde")
    await player.press(await player.run("downtime status"), "Agree")
    assert "120 sp · 100 h" in await player.run("wizard sheet")
    tutelage.dice.load(39)
    assert f"Bram learns {SPELL}" in await other.confirm("learn work")


async def test_what_tutelage_lacks_is_answered_with_the_way_forward(tutelage):
    assert "/campaign borrow" in await tutelage.player.run("research start", spell=SPELL)
    assert "without the triple_time option" in await tutelage.player.run(
        "learn start", spell=SPELL, triple_time=True
    )


async def test_two_worlds_of_the_aptitude_test(tmp_path):
    async def play(table, face):
        await enrol(table)
        await table.gm.run("campaign rules", setting="tutelage.test_days", value="14")
        table.dice.load(face)
        await table.other.confirm("learn aptitude")
        await table.wait(weeks=1)
        for command in ("learn aptitude", "learn odds", "learn work", "learn abandon"):
            await table.other.run(command)
        for command in ("learn start", "learn odds"):
            await table.other.run(command, spell=SPELL)
        return await download(await table.other.run("wizard export"))

    none, some = await two_worlds(tmp_path, play, 1, 3)
    assert "Bram has no aptitude" in none
    assert "Bram has aptitude" in some


async def test_two_worlds_of_blind_rolls(tmp_path):
    async def play(table, face):
        await enrol(table)
        await table.gm.run("campaign rules", setting="blind_rolls", value="on")
        await table.gm.run("item add", kind="scroll", name="Leaf", spells=SPELL, wizard="Ysolde")
        quote = await table.player.run("learn start", spell=SPELL, source="Leaf")
        table.dice.load(face)
        assert "fails to learn" in await table.player.press(quote, "Confirm and work")

    first, second = await two_worlds(tmp_path, play, 40, 100)
    assert "d100 = 40" in first
    assert "d100 = 100" in second


async def test_odds_that_name_no_spell_cover_all_within_reach(tutelage):
    odds = await tutelage.player.run("learn odds")
    assert f"{SPELL}: certain · 12 h · 10 sp · with Orrin" in odds
    assert "is stacked on Ember Dart" in odds
    assert list(odds.buttons) == [f"Learn {SPELL}"]


async def test_starting_on_a_forgotten_spell_re_learns_it(tutelage):
    await tutelage.gm.run("gm grant", wizard="Ysolde", spells=SPELL)
    await tutelage.player.confirm("learn forget", spell=SPELL)
    relearned = await tutelage.player.confirm("learn start", spell=SPELL)
    assert f"Ysolde re-learns {SPELL}" in relearned
    assert "48 h and 100 sp" in relearned


@pytest.mark.parametrize(("score", "added"), [(13, "adds 0.5"), (7, "takes off 0.5"), (4, "allows none")])
async def test_the_roll_for_spell_points_shows_its_working(table, score, added):
    await table.setup("tutelage")
    table.dice.load(3)
    made = await table.gm.run("wizard create", name="Ysolde", level=1, intelligence=score)
    assert f"d3 = 3. Half of that is 1.5, and INT {score} {added}" in made


async def test_a_study_of_a_spell_since_granted_says_so_in_its_status(tutelage):
    await tutelage.player.confirm("learn start", spell=SPELL)
    await tutelage.gm.run("gm grant", wizard="Ysolde", spells=SPELL)
    assert "another way. Use /learn abandon" in await tutelage.player.run("learn status")


async def test_a_sitting_takes_no_more_than_the_hours_named(tutelage):
    await tutelage.player.confirm("learn start", spell=SPELL)
    assert "Name 4 h or more" in await tutelage.player.run("learn work", hours=3)
    assert "1/3 sittings" in await tutelage.player.confirm("learn work", hours=7)


@pytest.mark.parametrize(
    ("house", "hours"),
    [
        ({}, 8),
        ({"relearn_hours": "24"}, 24),
        ({"relearn_days": "2"}, 16),
        ({"relearn_days": "2", "hours_per_day": "6"}, 12),
        ({"relearn_days": "2", "relearn_hours": "5"}, 5),
    ],
)
async def test_relearning_says_both_figures_and_follows_either_setting(tutelage, house, hours):
    for setting, value in house.items():
        assert not (await tutelage.gm.run("campaign rules", setting=setting, value=value)).refused
    await tutelage.gm.run("gm grant", wizard="Ysolde", spells=SPELL)
    await tutelage.player.confirm("learn forget", spell=SPELL)
    quote = await tutelage.player.run("learn relearn", spell=SPELL)
    assert f"Cost: {hours} h" in quote
    assert "24 hours with the book" in quote and f"counts as {hours} h of downtime" in quote


async def test_a_second_attempt_is_forecast_on_todays_terms(tutelage):
    bram, gm = tutelage.other, tutelage.gm
    await gm.run("gm set", wizard="Bram", field="aptitude", value="yes")
    await bram.confirm("learn start", spell=SPELL)
    await gm.run("spell edit", spell=SPELL, level=8)
    # 42% an attempt, and each after the first now costs 5 × 8.
    assert "Money: about 55 sp" in await bram.run("learn odds")
    await gm.run("teacher edit", teacher="Orrin", spells="Ember Volley")
    assert "no second attempt from that source: 58%" in await bram.run("learn odds")


async def test_the_odds_of_a_stacked_spell_count_the_spells_below_it(tutelage):
    gm = tutelage.gm
    await gm.run("spell add", name="Salt Wall", level=3, points="6", requires=SPELL)
    await gm.run("teacher add", name="Pell", spells="Salt Wall")
    odds = await tutelage.player.run("learn odds", spell="Salt Wall")
    assert f"In all, with {SPELL} first, each by its likeliest way:\n100% · 24 h · 25 sp" in odds
    assert "It costs 10 sp" in await tutelage.other.run("learn odds", spell="Salt Wall")


async def test_the_odds_of_a_stack_give_no_hidden_spell_away(tmp_path):
    async def play(table, points):
        await enrol(table)
        await table.gm.run("spell add", name="Root", level=1, points=points, hidden=True)
        await table.gm.run("spell edit", spell=SPELL, requires="Root")
        assert "leave out what it is stacked on" in await table.player.run("learn odds", spell=SPELL)
        await table.gm.run("spell show", spell="Root")

    await two_worlds(tmp_path, play, "1", "9")


async def test_a_scroll_that_is_used_up_loses_only_the_spell_learned(tutelage):
    gm, player = tutelage.gm, tutelage.player
    await gm.run("campaign rules", setting="scroll_consumed", value="on")
    await gm.run("item add", kind="scroll", name="Roll", spells=f"{SPELL}; Ember Volley", wizard="Ysolde")
    tutelage.dice.load(1)
    told = await player.press(await player.run("learn start", spell=SPELL, source="Roll"), "Confirm and work")
    assert f"{SPELL} fades from Roll" in told
    assert "Roll: Ember Volley" in await player.run("wizard sheet")


async def test_a_spell_of_any_level_is_granted_with_no_warning(tutelage):
    await tutelage.gm.run("spell add", name="Zenith", level=9)
    told = await tutelage.gm.run("gm grant", wizard="Ysolde", spells="Zenith")
    assert "Zenith" in told and "can't yet cast" not in told
