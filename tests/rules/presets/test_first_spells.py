"""A caster who knows no spells picks their first ones from menus."""

import pytest

from rules.values import Refusal
from tests.support.data_rules import pupil_under
from tests.support.scenes import undo, wizard
from tests.support.two_worlds import two_worlds

PICK = "Pick first spells"


async def menus(table, rules, **sheet):
    await table.setup(rules)
    made = await table.gm.run("wizard create", name="Ada", player=table.player, **{"level": 1} | sheet)
    assert made.offers(PICK)
    return await table.player.press(await table.player.run("wizard sheet"), PICK)


def names(screen):
    return [one["label"] for menu in screen.menus for one in menu["options"]]


@pytest.mark.parametrize(
    ("rules", "sheet", "offer", "choices"),
    [
        ("5e-2014", {}, "3 cantrips and 6 spells of level 1.", 41),
        ("5e-2024", {"details": "class: sorcerer"}, "4 cantrips and 2 spells of level 1.", 37),
        ("d20-3.5", {"intelligence": 15}, "Still to pick, now or later: 5 spells of level 1.", 61),
        ("pf-1", {"intelligence": 18}, "Still to pick, now or later: 7 spells of level 1.", 62),
        ("pf-2", {}, "10 cantrips and 5 spells of level 1.", 61),
        ("bx", {"level": 3}, "2 spells of level 1 and 1 spell of level 2.", 24),
        ("basic-fantasy", {}, "Still to pick, now or later: 1 spell of level 1.", 13),
    ],
)
async def test_each_game_offers_its_number_from_the_class_list(table, rules, sheet, offer, choices):
    card = await menus(table, rules, **sheet)
    assert offer in card and len(names(card)) == choices and "Bless" not in names(card)


async def test_a_new_sheet_has_its_unset_fields_at_the_foot_one_to_a_line(table):
    await menus(table, "5e-2014", details="arcana: 5")
    top, foot = (await table.player.run("wizard sheet")).text.split("Not yet set with /wizard set")
    assert "\nArcana bonus: 5\n" in top and "Holds" in top and "\nLifestyle: modest\n" in foot


async def test_a_basic_fantasy_magic_user_begins_with_read_magic_and_one_other(table):
    card = await menus(table, "basic-fantasy")
    assert "Learns Read Magic" in card
    assert "doesn't fit" in await table.player.tick(card, "Sleep", "Shield")
    card = await table.player.tick(card, "Read Magic", "Sleep")
    assert "Learns Read Magic and Sleep" in card and "Still to pick" not in card


async def test_a_pathfinder_specialist_begins_without_the_cantrips_of_opposed_schools(table):
    details = "school: illusion; opposed: evocation; also_opposed: necromancy"
    offered = set(names(await menus(table, "pf-1", details=details)))
    assert {"Ghost Sound", "Magic Missile"} <= offered and not {"Ray of Frost", "Bleed"} & offered


async def test_they_are_not_offered_while_the_request_waits(table):
    card = await table.player.tick(await menus(table, "bx"), "Sleep")
    asked = await table.player.press(card, "Confirm")
    for command in ("downtime status", "wizard sheet"):
        card = await table.player.run(command)
        assert not card.offers(PICK) and PICK not in names(card)
    await table.player.press(asked, "Withdraw")
    card = await table.player.run("downtime status")
    assert card.offers(PICK) and PICK in names(card)


def test_only_first_spells_can_name_a_spell():
    with pytest.raises(Refusal, match="Only first_spells can name a spell"):
        pupil_under("free_spells: [{count: 1, spell: Sleep}]")


async def test_the_gm_approves_and_it_works_once(table):
    ada = table.player
    card = await menus(table, "5e-2014", level=3)
    spare = await ada.press(await ada.run("wizard sheet"), PICK)
    assert "doesn't fit" in await ada.tick(card, *names(card)[:4])
    card = await ada.tick(await ada.tick(card, "Light", "Fire Bolt"), "Sleep")
    card = await ada.tick(await ada.press(card, "Higher levels"), "Web")
    await ada.press(card, "Confirm")
    await ada.press(await ada.tick(spare, "Shield"), "Confirm")
    first, second = table.whispers[-2:]
    assert not (await wizard(table, "Ada")).known
    await table.gm.press(first, "Approve")
    await table.gm.press(second, "Approve")
    assert len((await wizard(table, "Ada")).known) == 4
    assert "Web" in await ada.run("grimoire show", grimoire="Ada's spellbook")
    sheet = await ada.run("wizard sheet")
    assert not sheet.offers(PICK) and sheet.offers("Pick free spells")
    rest = await ada.tick(await ada.press(sheet, "Pick free spells"), "Shield", "Thunderwave")
    assert "learns Shield and Thunderwave" in await ada.press(rest, "Confirm")
    await undo(table, "Ada")
    await undo(table, "Ada")
    await ada.press(await ada.run("downtime status"), "Withdraw")  # the undone request waits again
    assert (await ada.run("wizard sheet")).offers(PICK)


async def test_nothing_is_offered_to_one_who_has_spells_or_casts_none(table):
    await table.setup("bx")
    for name, sheet in (
        ("A", {"spells": "Sleep"}),
        ("B", {"caster": False}),
        ("C", {"details": "class: cleric"}),
    ):
        assert not (await table.gm.run("wizard create", name=name, level=1, **sheet)).offers(PICK)
        assert not (await table.gm.run("wizard sheet", wizard=name)).offers(PICK)


async def test_the_menus_have_no_hidden_spell(tmp_path):
    async def play(table, hidden):
        await table.setup("bx")
        await table.gm.run("spell add", name=hidden, level=1, hidden=True)
        await table.gm.run("wizard create", name="Ada", level=1, player=table.player)
        shown = names(await table.player.press(await table.player.run("wizard sheet"), PICK))
        assert len(shown) == 12
        return shown

    await two_worlds(tmp_path, play, "Quiet Hinge", "Loud Latch")


def test_a_spell_gives_up_its_pick_to_one_that_fits_no_other():
    ada = pupil_under("first_spells: [{count: 1, lowest: 1, highest: 2}, {count: 1, lowest: 2, highest: 3}]")
    ada.do("learn.first", spells="2a; 1a")
    assert [spell.level for spell in ada.scene.known_spells] == [1, 2]
