"""Each character tool's file, in its older and newer forms."""

import json
import random

import pytest

from rules.values import Refusal
from services.imports.readers.documents import read_document
from services.imports.readers.formats import character_in
from tests.support.exports_of_tools import (
    beyond_sheet,
    dnd5e_actor,
    dnd5e_spell,
    pathbuilder,
    pf2e_actor,
    upload,
)

A_SCRIBE = {"scribe": "yes", "tools": "no"}


def read(document):
    return character_in(read_document(*upload(document)))[1]


def book(row):
    return [(spell.name, spell.level) for spell in row.spells]


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_foundry_dnd5e_actor(key):
    others = [
        {"name": "Fighter", "type": "class", key: {"levels": 1, "spellcasting": "none"}},
        dnd5e_spell("Glow", 1, key, preparation={"mode": "innate"}),
        dnd5e_spell("Gleam", 1, key, method="innate"),
        dnd5e_spell("Bargain", 1, key, method="pact"),
        dnd5e_spell("From a Wand", 3, key) | {"flags": {"dnd5e": {"cachedFor": "wand"}}},
    ]
    row = read(dnd5e_actor(levels=4, key=key, items=others))
    assert (row.name, row.level, row.coins) == ("Ada", "5", {"pp": "0", "gp": "120", "sp": "5"})
    scores = {"class": "Wizard / Fighter", "xp": "6500", "intelligence": "16", "wisdom": "12"}
    assert row.facts == scores | {"arcana": "10", "performance": "0", "con_save": "5"} | A_SCRIBE
    assert (book(row), row.granted) == (
        [("Quiet Hinge", "1"), ("Bargain", "1")],
        ["Glow", "Gleam", "From a Wand"],
    )


def test_only_foundrys_lasting_effects_count_and_each_once():
    def effect(mode, value, **more):
        return {"changes": [{"key": "system.abilities.int.value", "mode": mode, "value": value}], **more}

    tome = {"_id": "tome", "type": "feat", "effects": [effect(2, "+2", transfer=True)]}
    band = {
        "_id": "band",
        "type": "equipment",
        "system": {"equipped": False},
        "effects": [effect(4, "25", transfer=True)],
    }
    effects = [
        effect(2, "+2", origin="Actor.a.Item.tome"),
        effect(2, "4", disabled=True),
        effect(5, "3", duration={"rounds": 10}),
    ]
    row = read(dnd5e_actor(items=[tome, band], effects=effects))
    assert (row.facts["intelligence"], row.notes) == (
        "18",
        ["Intelligence is 16, and 18 with the effects that are always on."],
    )


def test_a_foundry_pf2e_actor_is_added_up_from_its_boosts():
    row = read(pf2e_actor())
    scores = {"class": "Wizard", "xp": "300", "intelligence": "19", "wisdom": "12"}
    assert (
        row.facts.items()
        >= (scores | {"arcana": "13", "crafting": "11", "performance": "0", "con_save": "8"}).items()
    )
    assert (row.level, row.coins) == ("5", {"gp": "12", "sp": "7"})
    assert (book(row), row.granted) == ([("Spark", "0"), ("Ward", "2")], ["Glow", "School Trick"])


@pytest.mark.parametrize("typed", [{"mod": 3}, {"value": 16}])
def test_a_pf2e_score_that_was_typed_in_stands(typed):
    assert read(pf2e_actor(abilities={"int": typed})).facts["intelligence"] == "16"


def test_a_pathbuilder_export():
    row = read(pathbuilder())
    scores = {"class": "Wizard", "intelligence": "19", "wisdom": "12"}
    assert (
        row.facts.items()
        >= (scores | {"arcana": "14", "crafting": "11", "performance": "-1", "con_save": "9"}).items()
    )
    assert (book(row), row.granted) == ([("Spark", "0"), ("Ward", "2")], ["Glow", "School Trick"])
    old = read(
        pathbuilder(money=None, gp=4, spellCasters=[{"spells": [{"spellLevel": 1, "list": ["Ward"]}]}])
    )
    assert (old.coins, book(old)) == ({"gp": "4"}, [("Ward", "1")])


@pytest.mark.parametrize("root", ["data", "character", None])
def test_a_dnd_beyond_character(root):
    row = read({root: beyond_sheet()} if root else beyond_sheet())
    scores = {"class": "Wizard / Fighter", "xp": "6500", "intelligence": "17", "wisdom": "18"}
    assert row.facts == scores | {"arcana": "9", "performance": "-1", "con_save": "5"} | A_SCRIBE
    assert (row.level, book(row), row.granted) == ("5", [("Ward", "2")], ["Glow"])
    assert row.spells[0].description == "Keeps out moths."


def test_who_casts_nothing():
    fighter = dnd5e_actor(spells=())
    fighter["items"] = [
        {"name": "Fighter", "type": "class", "system": {"levels": 3, "spellcasting": {"progression": "none"}}}
    ]
    plain = beyond_sheet(
        classSpells=[], classes=[{"level": 3, "definition": {"name": "Rogue", "canCastSpells": False}}]
    )
    assert [read(one).casts for one in (fighter, plain, pathbuilder(spellCasters=[]))] == [False] * 3
    assert read(dnd5e_actor(spells=())).casts and read(beyond_sheet(classSpells=[])).casts


@pytest.mark.parametrize("document", [dnd5e_actor(), pf2e_actor(), pathbuilder(), beyond_sheet()])
def test_a_value_of_the_wrong_type_anywhere_is_read_past_or_refused(document):
    rng, outcomes = random.Random(1), set()
    for _ in range(150):
        copy = holder = json.loads(json.dumps(document))
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, [], [None], {"value": None}, "x", -1, 1e300, True])
        try:
            outcomes.add(bool(read(copy).name))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("kind", ["SPELL", "spell.", "\uff53\uff50\uff45\uff4c\uff4c"])
def test_a_foundry_spell_whose_type_was_typed_by_hand_is_kept(kind):
    row = read(dnd5e_actor(items=[dnd5e_spell("Glow", 2) | {"type": kind}]) | {"type": "Character"})
    assert book(row) == [("Quiet Hinge", "1"), ("Glow", "2")]


@pytest.mark.parametrize("actor", [dnd5e_actor(), pf2e_actor()])
def test_a_foundry_item_of_an_unknown_type_is_named(actor):
    assert read(actor).notes == []
    odd = [{"name": "Glow", "type": "psionics"}, {"name": "Alert", "type": "feat"}, {"name": "Gleam"}]
    row = read(actor | {"items": [*actor["items"], *odd]})
    assert row.notes == ["Left out, as I don't know their type: Glow (psionics) and Gleam."]
