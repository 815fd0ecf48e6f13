"""Whatever a character's file says reaches the sheet, or the preview names it."""

import pytest

from tests.services.imports.readers.test_characters import book, read
from tests.support.exports_of_tools import (
    beyond_sheet,
    dnd5e_actor,
    dnd5e_spell,
    pathbuilder,
    pf2e_actor,
    upload,
)


def item(kind, name="", key="", **system):
    return {"_id": key, "type": kind, "name": name, "system": system}


def pf2e_with(*items, **system):
    actor = pf2e_actor(**system)
    return actor | {"items": [*actor["items"], *items]}


def pf2e_spell(name, rank=1, traditions=("arcane",), traits=(), rarity="common", **more):
    marks = {"rarity": rarity, "traditions": traditions, "value": traits}
    return item("spell", name, level={"value": rank}, traits=marks, **more)


def modifier(selector, value, kind="item", **more):
    return {"key": "FlatModifier", "selector": selector, "type": kind, "value": value, **more}


PRIMAL = {
    "Pathbuilder": pathbuilder(
        proficiencies={"crafting": 6, "nature": 4},
        mods={"Nature": {"Item Bonus": 1}},
        lores=[["Tea", 2], ["Bog", 4]],
        feats=[["Magical Crafting", None, "Skill Feat", 2]],
        specials=["Arcane School: School of Mentalism"],
        spellCasters=[{"magicTradition": "arcane", "innate": True}, {"magicTradition": "primal"}],
        equipment=[["Rope", 1]],
    ),
    "Foundry": pf2e_with(
        item("spellcastingEntry", key="wild", prepared={"value": "prepared"}, tradition={"value": "primal"}),
        item("lore", "Tea Lore", proficient={"value": 1}),
        item("lore", "Bog Lore", proficient={"value": 2}),
        item("feat", "Magisches Handwerk", slug="magical-crafting"),
        item("feat", "School of Mentalism"),
        item("equipment", "Rope", rules=[modifier("nature", 1)]),
        skills={"crafting": {"rank": 3}, "nature": {"rank": 2}},
    ),
}


@pytest.mark.parametrize("tool", PRIMAL)
async def test_every_field_of_a_pathfinder_sheet_is_filled_or_named(table, tool):
    await table.setup("pf-2")
    preview = await table.gm.run("wizard import", file=upload(PRIMAL[tool]), player=table.player)
    assert "Not taken from the file: Lifestyle." in preview and "Rope" in preview
    await table.gm.press(preview, "Confirm")
    sheet = await table.player.run("wizard sheet")
    for fact in (
        "Tradition: primal",
        "Tradition skill bonus: 11",
        "tradition's skill: yes",
        "School curriculum: yes",
        "Magical Crafting: yes",
        "Crafting bonus: 15",
        "Crafting rank: master",
        "Lore bonus: 13",
        "Lore rank: expert",
        "Performance rank: untrained",
    ):
        assert fact in sheet


@pytest.mark.parametrize(("level", "bonus"), [(3, "1"), (5, "4"), (7, "7")])
def test_untrained_improvisation(level, bonus):
    built = pathbuilder(level=level, abilities={"cha": 10}, feats=[["Untrained Improvisation", None]])
    feat = item("feat", slug="untrained-improvisation", rules=[modifier("skill-check", "@actor.level")])
    actor = pf2e_with(feat, details={"level": {"value": level}})
    for row in map(read, (built, actor)):
        assert (row.facts["performance"], row.uncounted["performance"]) == (bonus, [])
        assert row.facts["magical_crafting"] == "no"


def test_foundry_pf2e_bonuses_stack_by_type_and_ranks_follow_the_level():
    rank = {"path": "system.skills.crafting.rank", "value": "ternary(gte(@actor.level,5),2,1)"}
    actor = pf2e_with(
        item("heritage", rules=[rank]),
        item("equipment", rules=[modifier("crafting", 1), modifier(["skill-check"], 1, "status")]),
        item("equipment", rules=[modifier("crafting", 2)], equipped={"invested": True}),
        item("equipment", rules=[modifier("crafting", 3)], equipped={"invested": False}),
        item("feat", "Specialty", rules=[modifier("crafting", 1, "circumstance", predicate=["pottery"])]),
    )
    row = read(actor)
    assert (row.facts["crafting"], row.uncounted["crafting"]) == ("16", ["Specialty"])


async def test_a_spell_in_a_higher_slot_keeps_its_own_rank(table):
    await table.setup("pf-2")
    await table.gm.run("spell add", name="Moth Ward", level=2)
    slots = [{"spellLevel": 4, "list": ["Heal", "Moth Ward", "Odd Hymn"]}]
    cleric = pathbuilder(level=7, spellCasters=[{"name": "Cleric", "spells": slots}], **{"class": "Cleric"})
    preview = await table.gm.run("wizard import", file=upload(cleric))
    assert all(
        line in preview for line in ("Level 1: Heal", "Level 2: Moth Ward", "only the slot of Odd Hymn,")
    )


async def test_rarity_and_focus_spells_are_played_as_the_file_has_them(table):
    await table.setup("pf-2")
    gm = table.gm
    spells = [
        pf2e_spell("Rare Ward", rarity="rare"),
        pf2e_spell("Vow", traditions=[], traits=["focus", "champion"]),
    ]
    await gm.press(await gm.run("spell import", file=upload(spells)), "Import")
    await gm.confirm("wizard import", file=upload(pf2e_with(pf2e_spell("Odd Ward", rarity="uncommon"))))
    assert "Rarity: uncommon" in await gm.run("spell show", spell="Odd Ward")
    await gm.run("wizard create", name="Ada", level=3, money="50", player=table.player)
    await gm.run("teacher add", name="Orrin", spells="Rare Ward; Vow")
    assert "against DC 20" in await table.player.run("learn start", spell="Rare Ward")
    assert "tradition" in (refusal := await table.player.run("learn start", spell="Vow")) and refusal.refused


async def test_a_translated_spell_is_the_catalogues_by_its_slug(table):
    await table.setup("pf-2")
    await table.gm.run("spell add", name="Miser's Ward", level=1)
    translated = pf2e_spell("Schutz des Geizhalses", slug="misers-ward")
    preview = await table.gm.run("wizard import", file=upload(pf2e_with(translated)))
    assert "Level 1: Miser's Ward" in preview and "“Schutz des Geizhalses” as Miser's Ward" in preview
    homebrew = pf2e_spell("Greater Ward", 4, slug="misers-ward")
    assert "1 new, 1 changed" in await table.gm.run("spell import", file=upload([translated, homebrew]))


async def test_a_slug_never_shows_a_player_a_hidden_spell(table):
    await table.setup("pf-2")
    await table.gm.run("spell add", name="Veil", level=1, hidden=True)
    preview = await table.player.run(
        "wizard import", file=upload(pf2e_with(pf2e_spell("Schleier", slug="veil")))
    )
    assert "Schleier" in preview and "Veil" not in preview


def test_foundry_dnd5e_spells_from_gear_and_feats_are_left_out():
    def given_by(name, origin):
        return dnd5e_spell(name, 1) | {"_id": name, "flags": {"dnd5e": {"advancementOrigin": f"{origin}.a"}}}

    actor = dnd5e_actor()
    actor["items"] = [
        item("class", "Kämpferin", identifier="fighter", levels=3),
        item("feat", key="gift", type={"value": "feat"}),
        dnd5e_spell("False Face", 1, method="spell", sourceItem="equipment:hat"),
        given_by("Glow", "gift"),
    ]
    row = read(actor)
    assert (row.spells, row.granted, row.casts, row.facts["class"]) == (
        [],
        ["False Face", "Glow"],
        False,
        "Fighter",
    )
    actor["items"] += [
        item("subclass", key="own"),
        given_by("Hum", "own"),
        dnd5e_spell("Ward", 1, sourceItem="class:bard"),
    ]
    assert book(read(actor)) == [("Hum", "1"), ("Ward", "1")]


async def test_a_formula_is_counted_or_named(table):
    await table.setup("5e-2024")
    actor = dnd5e_actor(items=[item("subclass", "Evoker")])
    actor["system"]["skills"]["arc"]["bonuses"]["check"] = "@abilities.wis.mod + 1d4"
    actor["system"]["tools"] = {"smith": {"value": 1}}
    actor["effects"] = [
        {"changes": [{"key": "system.bonuses.abilities.skill", "mode": 2, "value": "+@prof"}]}
    ]
    preview = await table.player.run("wizard import", file=upload(actor))
    for line in ("Arcana bonus: 13", "Not counted in Arcana bonus: “1d4”", "school: evocation", "tools: yes"):
        assert line in preview


@pytest.mark.parametrize(
    ("settings", "arcana"),
    [
        ({}, "1"),
        ({26: 3}, "3"),
        ({26: 4, 24: 1, 25: 2}, "8"),
        ({27: 5}, "4"),
        ({23: 9, 26: 3}, "9"),
        ({23: None}, "1"),
    ],
)
def test_what_was_set_by_hand_on_dnd_beyond(settings, arcana):
    values = [{"typeId": kind, "value": value, "valueId": "6"} for kind, value in settings.items()]
    sheet = beyond_sheet(
        classes=[{"level": 2, "definition": {"name": "Wizard"}}],
        stats=[{"id": number, "value": 12} for number in range(1, 7)],
        bonusStats=[],
        modifiers={},
        characterValues=[*values, {"typeId": 41, "value": 3, "valueId": "3"}],
    )
    assert [read(sheet).facts[name] for name in ("arcana", "con_save", "performance")] == [arcana, "3", "1"]


def test_dnd_beyonds_other_bonuses_and_choices():
    sheet = beyond_sheet(lifestyleId=5)
    sheet["classes"][1]["subclassDefinition"] = {"name": "School of Illusion"}
    sheet["modifiers"]["feat"] = [
        {"type": "bonus", "subType": "arcana", "statId": 5},
        {"type": "bonus", "subType": "intelligence-ability-checks", "dice": {"diceString": "1d4"}},
        {"type": "proficiency", "subType": "performance"},
        {"type": "proficiency", "subType": "smiths-tools"},
    ]
    row = read(sheet)
    names = ("arcana", "lifestyle", "savant", "profession", "tools")
    assert [row.facts[name] for name in names] == ["13", "comfortable", "illusion", "performer", "yes"]
    assert row.uncounted == {"arcana": ["a bonus marked “1d4”"]}
