"""The B/X preset, unedited, through the real bot."""

from fractions import Fraction

import pytest

from tests.support.data_rules import ahead, at_once, finds, known, playing_by, request, scene, spent, works
from tests.support.pupil import Pupil, spells_by_level

pytestmark = pytest.mark.slow

WEEK, DAY = 56, 8
SLOTS = [
    "1",
    "2",
    "21",
    "22",
    "221",
    "222",
    "3221",
    "3322",
    "33321",
    "33332",
    "433321",
    "443332",
    "444333",
    "444433",
]


async def seat(table, **sheet):
    await playing_by(table, "", "bx", **sheet)


@pytest.mark.parametrize(("face", "learned"), [(85, ["Three"]), (86, [])])
async def test_research_of_the_third_level(table, face, learned):
    await seat(table)
    assert ahead(await scene(table), "Research", level=3).success == Fraction(17, 20)
    await at_once(table, "research start", face, spell="Three")
    assert (await known(table), await spent(table)) == (learned, (3000, 42 * DAY))


async def test_a_new_spell_goes_to_the_gm_and_costs_no_more(table):
    await seat(table)
    await table.player.confirm("research start", spell="Glass Rain", level=1)
    await table.gm.press(request(table), "Approve")
    await works(table, "research work", 1)
    assert (await known(table), await spent(table)) == (["Glass Rain"], (1000, 2 * WEEK))


async def test_a_lost_book_of_nine_spell_levels_leaves_time_for_nothing_else(table):
    await seat(table, level=6, weeks=1)
    for name, level in (("Also One", 1), ("Also Two", 2), ("Also Three", 3)):
        await table.gm.run("spell add", name=name, level=level)
    await table.gm.run("gm grant", wizard="Ada", spells="One; Also One; Two; Also Two; Three")
    assert "lost nothing" in await table.player.run("grimoire commission", title="Second")
    await table.gm.press(await table.gm.run("item remove", item="Ada's spellbook"), "Remove")
    await at_once(table, "grimoire commission", title="Second")

    await table.gm.confirm("gm advance", weeks=8)
    await table.player.confirm("research start", spell="Also Three")
    assert "nothing else until they finish writing Second" in await table.player.run("research work")
    await works(table, "grimoire work")
    assert await spent(table, weeks=9) == (9000, 63 * DAY)
    assert "5 entries" in await table.player.run("grimoire show", grimoire="Second")


async def test_a_mentor_fills_an_empty_slot_in_a_week_and_nothing_is_copied(table):
    await seat(table, level=3, spells="One")
    await finds(table, "scroll", "Two")
    assert "It takes a teacher" in await table.player.run("learn start", spell="Two")
    assert "can't be done from a scroll" in await table.player.run("learn start", spell="Two", source="Find")
    assert "Room for a new spell of level 1 or 2" in await table.player.run("wizard sheet")

    await table.gm.run("spell add", name="Also Two", level=2)
    await table.gm.run("teacher add", name="Orrin", spells="Two; Also Two")
    await at_once(table, "learn start", spell="Two")
    assert (await known(table), await spent(table)) == (["One", "Two"], (0, WEEK))
    for command in ("learn start", "research start"):
        assert "no empty slot of level 2" in await table.player.run(command, spell="Also Two")
    await table.gm.run("wizard levelup", wizard="Ada")
    assert (
        len(await known(table)) == 2 and not (await table.player.run("learn start", spell="Also Two")).refused
    )


def book_of(character_class, level):
    """How many spells of each level fit, as a digit for each."""
    ada = Pupil("bx", spells_by_level(7, "abcde"), level=level, character_class=character_class)
    for one in ada.world.spells.listed:
        if ada.scene.has_room(one.thing):
            ada.do("gm.grant", spells=one.name)
    levels = [spell.level for spell in ada.scene.known_spells]
    return "".join(str(levels.count(level)) for level in sorted(set(levels)))


def test_the_book_holds_as_many_spells_as_there_are_slots():
    assert [book_of("", level) for level in range(1, 16)] == [*SLOTS, SLOTS[-1]]
    assert [book_of("Elf", level) for level in (9, 10, 11)] == [SLOTS[8], SLOTS[9], SLOTS[9]]
    assert [book_of("Cleric", level) for level in range(1, 9)] == [
        "",
        "5",
        "5",
        "55",
        "55",
        "5555",
        "55555",
        "55555",
    ]


@pytest.mark.parametrize(("face", "scrolls"), [(85, 1), (86, 0)])
async def test_scrolls_are_scribed_from_level_9(table, face, scrolls):
    await seat(table, level=8, spells="Two")
    assert "from level 9" in await table.player.run("scroll scribe", spell="Two")
    await table.gm.run("wizard levelup", wizard="Ada")
    await at_once(table, "scroll scribe", face, spell="Two")
    assert (len((await scene(table)).held("scroll")), await spent(table)) == (scrolls, (1000, 2 * WEEK))


@pytest.mark.parametrize(("character_class", "terms"), [("Elf", "2,000 gp"), ("Cleric", "1,000 gp")])
async def test_a_spell_has_the_level_of_the_list_that_the_class_goes_by(table, character_class, terms):
    await seat(table, **{"class": character_class})
    listed = b'Name,Level,Classes\nGlow,1,"cleric 1, magic-user 2"\n'
    await table.gm.press(await table.gm.run("spell import", file=("spells.csv", listed)), "Import")
    assert terms in await table.player.run("research start", spell="Glow")
    assert bool((await scene(table)).held("grimoire")) == (character_class == "Elf")
