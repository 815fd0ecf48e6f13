"""An option that the campaign's rules make no use of is named, and never dropped in silence."""

import pytest

from rules.values import Refusal
from tests.rules.systems.adept.scholar import scholar
from tests.rules.systems.college.mage import mage
from tests.rules.systems.tutelage.student import student
from tests.rules.systems.vancian.magician import commission, magician
from tests.support.scenes import campaign
from tests.support.two_worlds import two_worlds

UNDER_WAY = "Left out, as these are the odds of the work under way"


@pytest.mark.parametrize(
    ("rules", "command", "options", "named"),
    [
        ("adept", "wizard levelup", {"slots": "1 3"}, "slots"),
        ("adept", "research start", {"spell": "Dry Ink", "grimoire": "Primer"}, "grimoire"),
        ("adept", "research start", {"spell": "Glimmer", "healing": True}, "healing"),
        ("adept", "learn start", {"spell": "Dry Ink", "breakthrough": True}, "breakthrough"),
        ("vancian", "research odds", {"level": 1, "target": 50}, "target"),
    ],
)
async def test_it_is_named_on_the_quote(table, rules, command, options, named):
    await campaign(table, rules)
    await table.gm.run(
        "item add", kind="grimoire", name="Primer", spells="Dry Ink", wizard="Mirela", identified=True
    )
    quote = await table.player.run(command, **options)
    assert f"Left out, as these rules make no use of it: {named}." in quote and not quote.refused


async def test_a_move_that_has_no_quote_is_refused(adept):
    refusal = await adept.gm.run("gm grant", wizard="Mirela", money="5", dice="d20")
    assert "no use of dice, which belongs to the jar rules" in refusal
    assert "$5,000" in await adept.player.run("wizard sheet")


PAGE_ONE = "\nPage 1 of 2"


async def with_two_spells(table, rules):
    await table.setup(rules, starter_spells=False)
    await table.gm.run("spell add", name="Ward", level=3)
    await table.gm.run("spell add", name="Spark", level=1)
    await table.gm.run("wizard create", name="Mirela", level=5, intelligence=16, player=table.player)


@pytest.mark.parametrize(
    ("rules", "command"),
    [
        ("vancian", "research odds"),
        ("vancian", "scroll odds"),
        ("vancian", "grimoire odds"),
        ("adept", "research odds"),
        ("jar", "research odds"),
        ("bx", "research odds"),
    ],
)
async def test_odds_go_by_a_listed_spell_and_else_by_the_level(table, rules, command):
    await with_two_spells(table, rules)
    by_spell = (await table.player.run(command, spell="Ward")).text
    assert (await table.player.run(command, spell="Ward", level=3)).text == by_spell
    both = await table.player.run(command, spell="Ward", level=1)
    assert by_spell.removesuffix(PAGE_ONE) in both.text
    assert "Left out, as Ward is of level 3: level." in both

    by_level = (await table.player.run(command, level=1)).text
    new = await table.player.run(command, spell="Wart", level=1)
    assert by_level.removesuffix(PAGE_ONE) in new.text and "“Wart” isn't in /spell list" in new


async def test_two_worlds_a_hidden_spell_has_the_odds_of_one_that_does_not_exist(tmp_path):
    async def play(table, name):
        await with_two_spells(table, "vancian")
        await table.gm.run("spell add", name=name, level=2, hidden=True)
        assert not (await table.player.run("research odds", spell="Gloom", level=1)).refused

    await two_worlds(tmp_path, play, "Gloom", "Other")


def studying(rules):
    ada = {"college": mage, "tutelage": student, "adept": scholar, "vancian": magician}[rules]()
    first, second, *_ = (one.id for one in ada.world.spells.by_id.values() if one.level == 1)
    ada.give("grimoire", "Primer", first, second, legible=True)
    ada.give("grimoire", "Second", first, legible=True)
    ada.hire("Orrin", first, level=9)
    ada.do("learn.start", spell=first, source="Primer", roll=lambda sides: 1)
    return ada, first, second


@pytest.mark.parametrize("rules", ["adept", "vancian", "college", "tutelage"])
def test_the_odds_of_work_under_way_name_what_asks_about_other_work(rules):
    ada, begun, other = studying(rules)
    assert f"{UNDER_WAY}: spell." in ada.odds_text(project=begun, spell=other)
    assert "Left out" not in ada.odds_text(project=begun, spell=begun)
    if rules != "vancian":
        assert f"{UNDER_WAY}: source." in ada.odds_text(spell=begun, source="Second")
        assert "Left out" not in ada.odds_text(spell=begun, source="Primer")
    if rules != "adept":
        assert (f"{UNDER_WAY}: teacher." in ada.odds_text(teacher="Orrin")) is (rules != "vancian")


def test_vancian_odds_take_a_book_or_a_size_but_not_both():
    ada = magician(3, "1a")
    commission(ada, "1a")
    with pytest.raises(Refusal, match="Leave out grimoire or size"):
        ada.odds("grimoires", spell="1b", item="Tome", size=4)
    assert f"{UNDER_WAY}: level and size." in ada.odds_text("grimoires", project="1a", level=2, size=4)


def test_adept_odds_name_a_target_that_has_nothing_to_aim_at():
    assert "needs a project or a spell: target." in scholar().odds_text("research", target=50)


@pytest.mark.parametrize(
    ("rules", "kind", "options", "named"),
    [
        ("vancian", "grimoire", {"flawed": "Ward", "size": 4}, "flawed"),
        ("vancian", "grimoire", {"identified": False}, "identified"),
        ("vancian", "grimoire", {"identified": True, "flawed": "none"}, None),
        ("vancian", "scroll", {"flawed": "Ward", "size": 4}, "size"),
        ("jar", "notes", {"hours": 5, "money": "5"}, "notes, hours and money"),
        ("college", "grimoire", {"flawed": "Ward", "size": 4}, "size and flawed"),
        ("tutelage", "grimoire", {"flawed": "Ward"}, "flawed"),
        ("adept", "grimoire", {"flawed": "Ward", "identified": False, "size": 4}, "size"),
        ("adept", "notes", {"hours": 5, "money": "5", "identified": False, "flawed": "Ward"}, "flawed"),
    ],
)
async def test_an_items_options_are_used_or_named(table, rules, kind, options, named):
    await with_two_spells(table, rules)
    added = await table.gm.run("item add", kind=kind, name="Find", spells="Ward", **options)
    assert "is added" in added
    assert f"make no use of it: {named}." in added if named else "make no use" not in added


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("vancian", "rank"),
        ("tutelage", "rank"),
        ("bx", "rank"),
        ("college", "level"),
        ("adept", "teachers"),
        ("jar", "teachers"),
    ],
)
async def test_a_teachers_options_are_used_or_named(table, rules, named):
    await with_two_spells(table, rules)
    added = await table.gm.run("teacher add", name="Orrin", spells="Ward", level=5, fee="5", rank=3)
    assert f"make no use of it: {named}." in added


@pytest.mark.parametrize(
    ("rules", "classes", "is_named"),
    [("vancian", "wizard, bard 2", True), ("vancian", "wizard, bard", False), ("pf-1", "bard 2", False)],
)
async def test_a_spells_level_for_a_class_is_used_or_named(table, rules, classes, is_named):
    await with_two_spells(table, rules)
    changed = await table.gm.run("spell edit", spell="Ward", classes=classes)
    assert ("make no use of it: levels by class." in changed) is is_named
