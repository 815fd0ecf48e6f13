"""Spell lists as other tools save them."""

import json

import pytest

from rules.values import Refusal
from rules.world.charter import Charter
from rules.world.world import World
from services.imports.readers import documents, markup
from services.imports.readers.formats import SPELL_FORMATS
from services.imports.spells.spell_changes import compare
from services.imports.uploads import Upload
from tests.support.exports_of_tools import pathbuilder, upload
from tests.support.files import as_text

TEXT = "Keeps out moths.\n\nAt higher levels: Mice too."
USUAL = {"name": "Ward", "range": "60 feet", "duration": "Up to 10 minutes", "casting_time": "1 action"}
DATABASE = USUAL | {
    "level": 2,
    "desc": ["Keeps out **moths**."],
    "higher_level": ["Mice too."],
    "concentration": True,
    "school": {"name": "Abjuration"},
    "classes": [{"name": "Bard"}, {"name": "Wizard"}],
}
OPEN5E = USUAL | {"desc": "Keeps out _moths_.", "higher_level": "Mice too.", "school": "abjuration"}
OPEN5E_1 = OPEN5E | {
    "level": "2nd-level",
    "level_int": 2,
    "concentration": "yes",
    "dnd_class": "Bard",
    "spell_lists": ["wizard"],
}
OPEN5E_2 = OPEN5E | {
    "level": 2,
    "range": 60.0,
    "range_text": "60 feet",
    "casting_time": "action",
    "concentration": True,
}
AVRAE = {
    "name": "Ward",
    "level": 2,
    "school": "A",
    "classes": "Bard, Wizard",
    "casttime": "1 action",
    "range": "60 feet",
    "duration": "10 minutes",
    "concentration": 1,
    "description": "Keeps out *moths*.",
    "higherlevels": "Mice too.",
}
TOOLS = {
    "name": "Ward",
    "level": 2,
    "school": "A",
    "time": [{"number": 1, "unit": "action"}],
    "range": {"type": "point", "distance": {"type": "feet", "amount": 60}},
    "duration": [{"type": "timed", "duration": {"type": "minute", "amount": 10}, "concentration": True}],
    "classes": {"fromClassList": [{"name": "Bard"}, {"name": "Wizard"}]},
    "entries": ["Keeps out {@b {@creature giant moth|HB|moths}}."],
    "entriesHigherLevel": [{"type": "entries", "name": "At higher levels", "entries": ["Mice too."]}],
}
LISTS = {
    "5e-database": [DATABASE],
    "5e-database, one spell with plain text": DATABASE | {"desc": None, "description": "Keeps out moths."},
    "Open5e 1": {"count": 1, "results": [OPEN5E_1]},
    "Open5e 2": {"results": [OPEN5E_2 | {"classes": [{"name": "Bard"}, "http://x/v2/classes/srd_wizard/"]}]},
    "Open5e 2 data": [
        {"model": "api_v2.spell", "fields": OPEN5E_2 | {"classes": ["srd-2024_bard", "srd-2024_wizard"]}},
        {"model": "api_v2.spellcastingoption", "fields": {"parent": "ward"}},
    ],
    "Avrae": [AVRAE],
    "Avrae tome": {"name": "My tome", "spells": [AVRAE]},
    "5etools": {
        "_meta": {"sources": [{"authors": ["Someone"]}]},
        "monster": [{"name": "Moth"}],
        "spell": [TOOLS],
    },
}


def read(name, content, **options):
    return compare(World(Charter(rules="adept", coin="gp")), Upload(name, content, **options))


def facts(spell):
    return spell.name, spell.level, spell.school, spell.range, spell.duration, spell.casting_time


WARD = ("Ward", 2, "Abjuration", "60 feet", "Concentration, up to 10 minutes", "1 action")


@pytest.mark.parametrize("tool", LISTS)
def test_every_tools_list_gives_the_same_spell(tool):
    found = read(*upload(LISTS[tool]))
    [spell] = found.new
    assert (facts(spell), spell.description, spell.classes) == (WARD, TEXT, {"bard": 2, "wizard": 2})
    assert not found.listed.wrong and found.listed.notes[0].startswith(
        f"Read as {tool.split()[0].rstrip(',')}"
    )


@pytest.mark.parametrize(
    ("key", "form"),
    [
        ("system", {"properties": ["concentration"], "activation": {"type": "action", "value": None}}),
        ("data", {"components": {"concentration": True}, "activation": {"type": "action", "cost": 1}}),
    ],
)
def test_a_foundry_dnd5e_item_loses_its_markup_and_its_secrets(key, form):
    html = '<p>Keeps out @UUID[Actor.abc]{moths}.</p><section class="secret"><p>And kings.</p></section>'
    spell = {
        "level": 2,
        "school": "abj",
        "description": {"value": html},
        "range": {"value": "60", "units": "ft"},
    }
    item = {
        "name": "Ward",
        "type": "spell",
        key: spell | form | {"duration": {"value": 10, "units": "minute"}},
    }
    pack = "\n".join(map(json.dumps, [item, {"name": "Sword", "type": "weapon"}])).encode()
    for file in (upload(item), upload([item]), ("spells.db", pack)):
        assert [(facts(one), one.description) for one in read(*file).new] == [(WARD, "Keeps out moths.")]


def test_a_foundry_pf2e_item():
    spell = {
        "level": {"value": 1},
        "traits": {"value": ["cantrip"], "traditions": ["arcane"]},
        "time": {"value": "2"},
    }
    [spark] = read(*upload({"name": "Spark", "type": "spell", "system": spell})).new
    assert (spark.level, spark.classes, spark.casting_time) == (0, {"arcane": 0}, "2 actions")


@pytest.mark.parametrize(
    ("convert", "marked", "plain"),
    [
        (markup.from_markdown, "## Uses\n\n- one\n- two", "Uses\n\n• one\n• two"),
        (markup.from_markdown, "| d4 | Gift |\n|---|---|\n| 1 | *Tea* |", "d4 | Gift\n1 | Tea"),
        (markup.from_markdown, "```\n| d4 | Gift\n|----+----\n| 1  | Tea\n```", "d4 | Gift\n1 | Tea"),
        (markup.from_markdown, "2 * 3 < 7", "2 * 3 < 7"),
        (
            markup.from_html,
            "<ul><li><p>one</p></li></ul><script>x()</script>a<br>b &amp; c",
            "• one\n\na\nb & c",
        ),
        (markup.from_html, "<table><tr><td><p>1</p></td><td><p>Tea</p></td></tr></table>", "1 | Tea"),
        (
            markup.from_foundry,
            "@Damage[2d6[fire]] in a @Template[type:burst|distance:20]",
            "2d6 fire in a 20-foot burst",
        ),
        (
            markup.from_foundry,
            "[[/r 1d4 #rounds]], [[/damage 2d6 type=cold]] or [[/r 1d8]]{a d8}",
            "1d4, 2d6 cold or a d8",
        ),
        (
            markup.from_foundry,
            "&amp;Reference[prone apply=false], @UUID[Compendium.a.b.Item.Dazzled]",
            "prone, Dazzled",
        ),
        (
            markup.from_tags,
            "{@damage 4d6}, {@dc 15}, {@scaledamage 4d6|2-9|1d6}, {@spell ward|HB}",
            "4d6, DC 15, 1d6, ward",
        ),
        (markup.from_html, "<!-- a note -->hits if a <b and <![c", "hits if a <b and <![c"),
        (markup.from_cell, "*as typed* <target>", "*as typed* <target>"),
    ],
)
def test_markup_becomes_plain_text(convert, marked, plain):
    assert convert(marked) == plain


def test_5etools_lists_and_tables():
    table = {"type": "table", "colLabels": ["d4", "Gift"], "rows": [[{"roll": {"min": 1, "max": 2}}, "Tea"]]}
    entries = [{"type": "list", "items": ["one", {"name": "Two.", "entry": "both"}]}, table]
    [spell] = read(*upload({"spell": [{"name": "Gift", "level": 1, "entries": entries}]})).new
    assert spell.description == "• one\n• Two: both\n\nd4 | Gift\n1–2 | Tea"


def copy(name, of, changes=None, **own):
    return {"name": name, "source": "H", "_copy": {"name": of, "source": "H", "_mod": changes}, **own}


def test_a_5etools_copy_is_resolved_within_its_file():
    changes = {
        "*": {"mode": "replaceTxt", "replace": "mice", "with": "Rats", "flags": "i"},
        "entries": [{"mode": "appendArr", "items": "It hums."}, {"mode": "scalarAddProp"}],
    }
    spells = [
        copy("Greatest Ward", "Greater Ward"),
        copy("Greater Ward", "ward", changes, level=4),
        TOOLS | {"source": "H"},
        copy("Stray", "Ember"),
        copy("Hen", "Egg"),
        copy("Egg", "Hen"),
    ]
    found = read(*upload({"spell": spells}))
    assert [facts(spell) for spell in found.new[:2]] == [
        (name, 4, *WARD[2:]) for name in ("Greatest Ward", "Greater Ward")
    ]
    assert found.new[0].description == "Keeps out moths.\n\nIt hums.\n\nAt higher levels: Rats too."
    assert "scalarAddProp" in found.listed.remarks[2][0]
    assert list(found.listed.wrong) == [4, 5, 6] and "copies “Ember” from elsewhere" in found.listed.wrong[4]


def test_copies_cannot_swell_a_small_file():
    long = TOOLS | {"source": "H", "entries": ["moth " * 100_000]}
    with pytest.raises(Refusal, match="copied spells come to over 10 MB"):
        read(*upload({"spell": [long, *(copy(f"Ward {number}", "Ward") for number in range(30))]}))


def test_the_preview_names_what_no_reader_understood():
    ward = TOOLS | {"components": {"v": True}, "meta": {"ritual": False}, "_id": 1}
    ward |= {
        "classes": {"fromSubclass": [{"name": "Moon"}]},
        "entries": [{"type": "statblock", "name": "Moth"}],
    }
    listed = read(*upload({"spell": [ward], "monster": [{"name": "Moth"}]})).listed
    assert listed.notes[1:] == [
        "Fields left out: classes.fromSubclass, components.",
        "Other parts left out: monster.",
    ]
    assert "statblock" in listed.remarks[1][0]
    spell = {"level": {"value": 1}, "traits": {"rarity": "rare"}, "area": {"value": 5}}
    items = [{"name": "Spark", "type": "spell", "system": spell}, {"name": "Sword", "type": "weapon"}]
    assert read(*upload(items)).listed.notes[1:] == [
        "Fields left out: area, rarity.",
        "Left out, as no spell: Sword (weapon).",
    ]


BY_CLASS = {
    "one cell": 'name,spell_level\nWard,"bard 2, sorcerer/wizard 3"\nHymn,"bard 4, cleric 5"',
    "short forms": "Name;Level\nWard;Brd 2, Sor/Wiz 3\nHymn;Brd 4, Clr 5",
    "a column each": "name,sor,wiz,cleric,bard\nWard,3,3,NULL,2\nHymn,NULL,NULL,5,4",
    "headed by level": "Name,Level (Sor/Wiz),Cleric Level,bard_level\nWard,3,-,2\nHymn,,5,4",
}


@pytest.mark.parametrize("form", BY_CLASS)
def test_a_level_for_each_class(form):
    found = read("a.csv", BY_CLASS[form].encode())
    assert [(spell.level, spell.classes) for spell in found.new] == [
        (3, {"bard": 2, "sorcerer": 3, "wizard": 3}),
        (4, {"bard": 4, "cleric": 5}),
    ]
    assert "gets the wizard's, or else its lowest" in found.listed.notes[-1]
    clerics = read("a.csv", BY_CLASS[form].encode(), only_class="Cleric").new
    assert [(spell.name, spell.level) for spell in clerics] == [("Hymn", 5)]


@pytest.mark.parametrize(
    "rows",
    [
        [["name_de", "name_en", "level", "classes"], ["Schutz", "Ward", 3, "['Bard', 'Wizard']"]],
        [["Zauber", "Grad", "Klassen"], ["Ward", "3. Grad", "Barde, Magier"]],
        [["Nom", "Niveau", "Classes"], ["Ward", "niveau 3", "barde, magicien"]],
        [["Название", "Уровень", "Классы"], ["Ward", "3 уровень", "bard; wizard"]],
        [["Name", "Level", "Bard", "Cleric", "Wizard"], ["Ward", "3rd-level abjuration", "x", "0", "1"]],
    ],
)
def test_headings_and_classes_as_sites_write_them(rows):
    [spell] = read("a.csv", as_text(rows)).new
    assert (spell.name, spell.level, spell.classes) == ("Ward", 3, {"bard": 3, "wizard": 3})


def test_an_entry_with_nulls_is_named_and_the_rest_are_read():
    found = read(
        *upload([AVRAE | {"level": None}, None, dict.fromkeys(AVRAE) | {"name": "Bare", "level": 0}])
    )
    assert [spell.name for spell in found.new] == ["Bare"]
    assert list(found.listed.wrong) == [1, 2] and all("null" in why for why in found.listed.wrong.values())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", json.dumps([AVRAE]).encode()[:-30], "cut off"),
        ("a.txt", json.dumps([AVRAE]).encode()[:-30], "cut off"),
        ("a.json", b"[1, 2,]", "isn't valid JSON: trailing comma at line 1"),
        ("a.json", b"null", "only nulls"),
        ("a.json", b'{"results": null}', "a null for “results”"),
        ("a.json", b'[{"name": "Rage", "level": 1, "class": {}}]', "find no spells"),
        ("a.json", json.dumps([AVRAE]).encode()[:200] + bytes(500), "It may be damaged or half saved"),
        (*upload(pathbuilder()), "a character from Pathbuilder 2e"),
        (*upload({"name": "Sword", "type": "weapon", "system": {"price": 1}}), "of the type “weapon”"),
        ("a.csv", b"Character,Player,Level\nAda,sam,3", "looks like a roster"),
        ("a.pdf", b"%PDF-1.7", "a PDF"),
        ("a.json", b"<!DOCTYPE html><html>", "a web page"),
        ("a.json", b"[" * (documents.DEEPEST + 5), "nested over 200"),
        ("a.json", b"[" + b"{}," * (documents.VALUES // 2) + b"{}]", "over 1,000,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_its_cause_and_our_formats(name, content, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read(name, content)
    assert str(refusal.value).endswith(SPELL_FORMATS)


def test_short_utf_8_is_not_taken_for_windows_text():
    content = json.dumps(pathbuilder(name="构弹胆茎"), indent=1, ensure_ascii=False).encode()
    assert documents.read_document("a.json", content)["build.name"].text == "构弹胆茎"
