"""The Basic Fantasy preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.support.data_rules import (
    ahead,
    at_once,
    finds,
    joins,
    known,
    playing_by,
    request,
    rolling,
    scene,
    spent,
    works,
)
from tests.support.pupil import Pupil
from tests.support.scenes import undo
from tests.support.two_worlds import two_worlds

pytestmark = pytest.mark.slow

DAY = 8


async def seat(table, **sheet):
    await playing_by(table, "", "basic-fantasy", **sheet)


async def invents(table):
    await table.player.confirm("research start", spell="Glass Rain", level=2)
    await table.gm.press(request(table), "Approve")


@pytest.mark.parametrize(("face", "learned"), [(30, ["Glass Rain"]), (31, [])])
async def test_inventing_a_spell_of_the_second_level(table, face, learned):
    await seat(table)
    await invents(table)
    assert ahead(await scene(table)).success == Fraction(3, 10)
    result = await works(table, "research work", face)
    assert (await known(table), await spent(table)) == (learned, (4000, 14 * DAY))
    assert "🎲" not in result and f"d100: {face}" in table.whispers[-1]


async def test_a_listed_spell_costs_half_but_ones_own_invention_stays_new(table):
    await seat(table)
    await invents(table)
    await table.player.confirm("research abandon")
    assert "4,000 gp" in await table.player.run("research start", spell="Glass Rain")
    assert "2,000 gp" in await table.player.run("research start", spell="Two")


async def test_a_scroll_adds_the_score_and_a_retry_halves_the_cost_or_the_time(table):
    await seat(table, intelligence=16, spells="Three")
    assert ahead(await scene(table), "Scribing", level=3).success == Fraction(13, 50)
    assert "fails at" in await at_once(table, "scroll scribe", 27, spell="Three")
    assert await spent(table) == (150, 3 * DAY)
    await at_once(table, "scroll scribe", 99, spell="Three")
    assert await spent(table) == (150 + 75, 6 * DAY)

    quote = await table.player.press(await table.player.run("scroll scribe", spell="Three"), "Change to time")
    assert "finishes a scroll" in await rolling(table, table.player, quote, "Confirm and work", 26)
    assert await spent(table) == (150 + 75 + 150, 6 * DAY + 12)
    assert "150 gp and 3 days" in await table.player.run("scroll scribe", spell="Three")


async def test_a_cleric_adds_wisdom(table):
    await seat(table, intelligence=18, spells="One", details="class: cleric; wisdom: 13")
    assert "Chance: 43%" in await table.player.run("scroll scribe", spell="One")
    assert not (await scene(table)).held("grimoire")


@pytest.mark.parametrize(
    ("command", "level", "spell", "terms", "face", "outcome"),
    [
        ("research start", 20, "One", ("needs 95 or less", "Chance: 95%"), 96, "fails at"),
        ("scroll scribe", 20, "Three", ("needs 100 or less", "Chance: 100%"), 100, "finishes"),
        ("scroll scribe", 1, "Nine", ("needs 0 or less", "Chance: 0%"), 1, "fails at"),
    ],
)
async def test_chances_stay_within_their_bounds(table, command, level, spell, terms, face, outcome):
    await seat(table, level=level, intelligence=18, details="max_spell_level: 9")
    await table.gm.run("spell add", name="Nine", level=9)
    await table.gm.run("gm grant", wizard="Ada", spells="Three; Nine")
    quote = await table.player.run(command, spell=spell)
    assert all(one in quote for one in terms), quote
    assert outcome in await rolling(table, table.player, quote, "Confirm and work", face)


@pytest.mark.parametrize(
    ("teacher", "cost"), [(None, (1500, 3 * DAY)), ({}, (1500, DAY)), ({"fee": "200"}, (2100, DAY))]
)
async def test_learning_from_a_book_or_a_teacher(table, teacher, cost):
    await seat(table)
    if teacher is None:
        await finds(table, "grimoire", "Three")
    else:
        added = await table.gm.run("teacher add", name="Orrin", spells="Three", **teacher)
        assert ("Three (600 gp)" if teacher else "no fee") in added
    await at_once(table, "learn start", spell="Three")
    assert (await known(table), await spent(table)) == (["Three"], cost)


async def test_one_cleric_teaches_another_in_an_hour_a_level_once_the_gm_agrees(table):
    await seat(table, details="class: cleric")
    await joins(table, "Bo", table.other, spells="Two", details="class: cleric")
    await table.player.confirm("learn start", spell="Two", teacher="Bo")
    await table.gm.press(request(table), "Approve")
    await table.player.confirm("learn work")
    await table.other.press(await table.other.run("downtime status"), "Agree")
    assert (await known(table), await spent(table), await spent(table, "Bo")) == (["Two"], (0, 2), (0, 2))


async def test_a_cleric_learns_nothing_from_a_book(table):
    await seat(table, details="class: cleric")
    await finds(table, "grimoire", "Two")
    assert "learns nothing from books" in await table.player.run("learn start", spell="Two")


async def test_a_scroll_teaches_nothing_and_no_work_is_done_without_a_laboratory(table):
    await seat(table, spells="One", details="laboratory: no")
    await finds(table, "scroll", "Two")
    assert "a grimoire or a teacher" in await table.player.run("learn start", spell="Two")
    assert "takes a laboratory" in await table.player.run("research start", spell="Two")
    assert "takes a laboratory" in await table.player.run("scroll scribe", spell="One")


def test_the_levels_at_which_spells_come():
    def casts(character_class):
        pupils = (Pupil("basic-fantasy", [], level=n, character_class=character_class) for n in range(1, 15))
        return "".join(str(one.scene.castable) for one in pupils)

    assert (casts(""), casts("Cleric")) == ("11223344556666", "01122334455666")


async def test_a_blank_book_is_25_gp_and_the_gm_prices_a_lost_one(table):
    await seat(table, spells="Two")
    await table.gm.press(await table.gm.run("item remove", item="Ada's spellbook"), "Remove")
    await table.player.confirm("grimoire commission", title="Second")
    await table.gm.fill(request(table), "Fill in", price="300", length="2")
    quote = await table.player.press(await table.player.run("downtime status"), "Review")
    await rolling(table, table.player, quote, "Confirm and work")
    await at_once(table, "grimoire commission", title="Blank")
    assert await spent(table) == (325 + 25, 2 * DAY)


async def half_way(table):
    """One week of two is put into research, and another is in hand."""
    await seat(table, weeks=1)
    await finds(table, "grimoire", "One; Three")
    await table.gm.run("spell add", name="Also One", level=1)
    await table.gm.run("teacher add", name="Orrin", spells="One; Also One; Three")
    await at_once(table, "research start", spell="Two")
    await table.wait(weeks=1)


async def researching(table):
    return any(one.activity == "research" for one in (await scene(table)).wizard.projects)


async def test_a_break_of_over_two_days_ruins_the_work_after_a_warning(table):
    await half_way(table)
    for spell in ("One", "Also One"):
        assert "ruin" not in await at_once(table, "learn start", spell=spell, teacher="Orrin")
    quote = await table.player.run("learn start", spell="Three", teacher="Orrin")
    assert "This ruins Research: Two" in quote
    assert "ruined by a break of 3 days" in await rolling(table, table.player, quote, "Confirm and work")
    assert not await researching(table)
    await undo(table, "Ada")
    assert await researching(table)


async def test_going_back_to_the_work_ends_the_break(table):
    await half_way(table)
    for spell in ("One", "Also One", "Three"):
        await at_once(table, "learn start", spell=spell, teacher="Orrin")
        await works(table, "research work", hours=1)
    assert await researching(table)


async def test_a_standing_order_stops_before_it_ruins_anything(table):
    await half_way(table)
    await table.player.confirm("learn start", spell="Three", source="Find")
    await table.player.confirm("downtime plan", project="Three")
    await table.wait(weeks=1)
    assert await researching(table) and "This ruins" in await table.player.run("downtime status")


async def test_downtime_in_hand_is_no_break_but_days_away_are(table):
    await half_way(table)
    await table.gm.confirm("gm advance", weeks=2)
    await table.gm.run("wizard create", name="Bo", level=1, player=table.other)
    await table.gm.confirm("gm advance", days=2, absent="Ada")
    assert await researching(table)
    await table.gm.confirm("gm advance", days=1, absent="Ada")
    assert not await researching(table) and "ruined" in await table.player.run("downtime status")


async def test_weeks_lost_to_a_full_bank_are_a_break(table):
    await half_way(table)
    await table.wait(weeks=3)
    assert await researching(table)
    await table.wait(weeks=1)
    assert not await researching(table)


@pytest.mark.parametrize("faces", [([3, 9], [22, 30]), ([41, 77], [99, 100])], ids=["passes", "fails"])
async def test_two_worlds_the_faces_stay_with_the_gm(tmp_path, faces):
    async def play(table, secret):
        await seat(table, spells="One")
        await at_once(table, "research start", secret[0], spell="Two")
        await at_once(table, "scroll scribe", secret[1], spell="One")
        await table.player.run("scroll scribe", spell="One")

    first, second = await two_worlds(tmp_path, play, *faces)
    assert first != second
