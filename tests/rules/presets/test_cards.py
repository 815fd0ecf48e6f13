"""A preset's cards say each thing once, and briefly."""

import pytest


@pytest.fixture
async def ada(table):
    await table.setup("pf-1")
    await table.gm.run("wizard create", name="Ada", level=5, money="500", player=table.player)
    await table.gm.run("item add", kind="scroll", name="Scrap", spells="Arcane Lock", wizard="Ada")
    return table.player


async def test_a_start_gives_its_roll_its_price_and_its_risk_once(ada):
    quote = (await ada.run("learn start", spell="Arcane Lock")).text
    for once in (
        "needs 17 or more",
        "Chance: 20%",
        "80%: you fail and can't try this spell for 7 days",
        "1 h, leaving 6 days 7 h",
    ):
        assert quote.count(once) == 1, quote
    assert "takes 1 h" not in quote and "bad roll" not in quote and "Confirm" not in quote


@pytest.mark.parametrize("command", ["learn start", "learn odds"])
async def test_what_is_assumed_is_named_until_it_is_on_the_sheet(table, ada, command):
    card = await ada.run(command, spell="Arcane Lock")
    assert "/wizard set: Class wizard · Intelligence 19 · Spellcraft bonus 0" in card
    assert "school" not in card
    await table.gm.run("gm set", wizard="Ada", field="spellcraft", value="9")
    assert "Spellcraft bonus" not in await ada.run(command, spell="Arcane Lock")


async def test_activities_are_listed_by_the_command_that_begins_them(ada):
    listed = await ada.run("activity list")
    assert (
        "Spell research: /research start" in listed and "a magic item, Paid work: /downtime start" in listed
    )
