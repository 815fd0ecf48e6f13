"""A spell is found by its other names, and never mistaken for another."""

import json

import pytest

from rules.catalogue.game_lists import game_list, with_ids
from rules.values import Refusal
from rules.words.name_lists import split_names
from rules.words.names import Named, best, matches
from rules.world.spells import Catalogue, Spell
from services.core.transactions import new_token
from tests.support.files import as_text
from tests.support.two_worlds import two_worlds


def listed(rules):
    return Catalogue(with_ids(game_list(rules), new_token))


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("bx", "fireball", "Fire Ball"),
        ("bx", "Passwall", "Pass-Wall"),
        ("bx", "Silence, 15-foot radius", "Silence 15' Radius"),
        ("bx", "Somebody’s Floating Disk", "Floating Disc"),
        ("bx", "Wizard's Eye", "Wizard Eye"),
        ("pf-1", "Greater Invisibility", "Invisibility, Greater"),
        ("pf-1", "Restoration (Lesser)", "Restoration, Lesser"),
        ("pf-1", "mass bulls strength", "Bull's Strength, Mass"),
        ("pf-1", "Summon Monster 4", "Summon Monster IV"),
        ("pf-1", "Somebody's Faithful Hound", "Mage's Faithful Hound"),
        ("pf-1", "Somebody's Sword", "Mage's Sword"),
        ("5e-2014", "Invisibility, Greater", "Greater Invisibility"),
        ("5e-2014", "Abi-Somebody's Acid Arrow", "Acid Arrow"),
        ("5e-2014", "Somebody's Hand", "Arcane Hand"),
        ("5e-2014", "Mage's Hand", "Mage Hand"),
        ("5e-2014", "Somebody's Magic Aura", "Arcanist's Magic Aura"),
        ("5e-2014", "Hand", None),
        ("5e-2014", "Mass Invisibility", None),
        ("5e-2014", "Fireball II", None),
        ("5e-2014", "Mark", None),
        ("pf-1", "Summon Monster", None),
    ],
)
def test_commands_suggestions_and_files_agree(rules, typed, meant):
    catalogue = listed(rules)
    assert [one.name for one in matches(typed, catalogue.listed)] == ([meant] if meant else [])
    assert getattr(catalogue.also_called(typed), "name", None) == meant
    assert not meant or best(typed, catalogue.listed, 25)[0].name == meant


def test_half_of_another_name_is_completed():
    names = listed("pf-1").listed
    assert best("greater invis", names, 25)[0].name == "Invisibility, Greater"
    assert best("somebody's acid ar", names, 25)[0].name == "Acid Arrow"


def test_a_short_name_inside_a_long_word_is_not_suggested():
    names = [Named(name, name, name) for name in ("Bo", "Ada")]
    found = {typed: [one.name for one in best(typed, names, 3)] for typed in ("Nobodyhere", "Bob", "Sir Ada")}
    assert found == {"Nobodyhere": [], "Bob": ["Bo"], "Sir Ada": ["Ada"]}


def test_an_exact_name_wins_and_a_list_is_not_read_as_one_name():
    names = ("Fire Ball", "Fireball", "Fire", "Ball", "Ada's Web")
    among = Catalogue(Spell(id=name, name=name, level=1) for name in names).listed
    assert [one.name for one in matches("fireball", among)] == ["Fireball"]
    assert not matches("Web", among) and not matches("Bo's Web", among)
    with pytest.raises(Refusal, match="two ways"):
        split_names("Fire, Ball", among)


async def test_an_import_adds_texts_and_keeps_a_namesakes_own_spell_apart(table):
    await table.setup("5e-2014")
    rows = [
        ("name", "level", "description"),
        ("Somebody's Acid Arrow", 2, "It stings."),
        ("Invisibility, Greater", 4, "Unseen."),
        ("Ada's Fireball", 3, "Green."),
        ("Ada's Tiny Hut", 7, "Larger."),
    ]
    preview = await table.gm.run("spell import", file=("spells.csv", as_text(rows)))
    assert "2 new, 2 changed" in preview and "“Somebody's Acid Arrow” as Acid Arrow" in preview
    await table.gm.press(preview, "Import 4 spells")
    assert "It stings." in await table.player.run("spell show", spell="Acid Arrow")
    assert "Green." not in await table.player.run("spell show", spell="Fireball")


async def test_a_player_can_propose_their_own_version(table):
    await table.setup("bx")
    await table.gm.run("wizard create", name="Ada", level=5, money="9000", player=table.player)
    assert "Fire Ball" in await table.player.run("research start", spell="Somebody's Fireball")
    await table.player.confirm("research start", spell="Ada's Fireball", level=3)
    await table.gm.press(table.whispers[-1], "Approve")
    assert "Ada's Fireball" in await table.player.run("spell list", level=3)
    assert "Ada's Fireball" in await table.player.run("downtime status")


async def test_another_name_reveals_no_hidden_spell_and_doubles_none(tmp_path):
    caster = {"magicTradition": "arcane", "spells": [{"spellLevel": 2, "list": ["Somebody's Acid Arrow"]}]}
    file = json.dumps({"build": {"name": "Ma", "class": "Wizard", "level": 3, "spellCasters": [caster]}})

    async def play(table, hidden):
        await table.setup("pf-2", starter_spells=False)
        await table.gm.run("spell add", name=hidden, level=2, hidden=True)
        await table.player.run("spell show", spell="Somebody's Acid Arrow")
        preview = await table.player.run("wizard import", file=("ma.json", file.encode()))
        await table.player.press(preview, "Confirm")
        return await table.player.suggestions("spell show", "spell", "Somebody's Acid Arrow")

    first, second = await two_worlds(tmp_path, play, "Acid Arrow", "Quiet Hinge")
    assert "Hidden in your catalogue" in first and "lacks" not in first and "lacks" in second
