"""Borrowing between presets and the built-in systems."""

import pytest

from rules.house import borrowing
from rules.play import engine, views
from rules.systems import rulebook_of
from rules.values import Refusal
from tests.support.data_rules import at_once, finds, known, playing_by, request, scene, spent, works
from tests.support.pupil import Pupil, spells_by_level
from tests.support.systems import ALL_RULES, PRESETS

pytestmark = pytest.mark.slow


async def borrows(table, activity, rules):
    return await table.gm.run("campaign borrow", activity=activity, rules=rules)


async def test_fifth_edition_copying_with_vancian_research(table):
    await playing_by(table, "", "5e-2014", spells="One")
    offer = await borrows(table, "research", "vancian")
    assert "vancian rules for research need vancian grimoires" in offer
    await table.gm.press(offer, "Change both")

    await table.gm.run("item add", kind="grimoire", name="Notes", spells="One", size=9, wizard="Ada")
    await table.gm.run("gm project", wizard="Ada", spell="Two", activity="research", source="Notes", steps=1)
    for _ in range(5):
        if "Two" not in await known(table):
            await works(table, "research work", 6, 6)
    assert "Two" in await table.player.run("grimoire show", grimoire="Ada's spellbook")

    # No rule is left by which to rewrite a lost spellbook, so its lack holds nothing up.
    await table.gm.press(await table.gm.run("item remove", item="Ada's spellbook"), "Remove")
    await finds(table, "grimoire", "Three")
    await at_once(table, "learn start", spell="Three")
    assert await known(table) == ["One", "Two", "Three"] and "⚠️" not in await table.player.run("wizard sheet")


async def test_a_built_in_system_copies_as_in_fifth_edition_at_its_own_prices(table):
    await playing_by(table, "", "college", intelligence=16)
    assert "Sheets gain arcana and savant" in await borrows(table, "learning", "5e-2014")
    await table.gm.run("campaign rules", setting="price_factor", value="10")
    await table.gm.run("campaign rules", setting="copy_cost", value="20")
    await table.gm.run("gm set", wizard="Ada", field="arcana", value="5")
    await finds(table, "scroll", "Three")
    await at_once(table, "learn start", 8, spell="Three")
    assert (await known(table), await spent(table)) == (["Three"], (600, 6))


async def test_fifth_edition_takes_the_research_and_the_scrolls_that_it_lacks(table):
    await playing_by(table, "", "5e-2014")
    await borrows(table, "research", "bx")
    await borrows(table, "scrolls", "5e-2024")
    await table.player.confirm("research start", spell="Glass Rain", level=3)
    await table.gm.press(request(table), "Approve")
    await borrows(table, "research", "5e-2014")
    await works(table, "research work", 85)
    await at_once(table, "scroll scribe", spell="Glass Rain")
    assert await spent(table) == (3150, 47 * 8) and len((await scene(table)).held("scroll")) == 1


async def test_the_home_games_slots_hold_for_borrowed_copying(table):
    await playing_by(table, "", "bx", level=1)
    await borrows(table, "learning", "5e-2014")
    await table.gm.run("spell add", name="Also One", level=1)
    await finds(table, "grimoire", "One; Also One")
    await at_once(table, "learn start", spell="One")
    assert "no empty slot" in await table.player.run("learn start", spell="Also One")


async def test_what_cannot_be_borrowed_is_refused_with_the_reason(table):
    await table.setup("vancian")
    assert "D&D 5e (2014) rules have nothing on research" in await borrows(table, "research", "5e-2014")
    assert "research need their own grimoires" in await borrows(table, "grimoires", "5e-2014")


@pytest.mark.parametrize("home", ALL_RULES)
def test_every_loan_to_or_from_a_preset_leaves_a_sheet_with_its_moves(home):
    loans = [
        (kind, name)
        for name, lender in ALL_RULES.items()
        for kind in lender.activities
        if name != home and {home, name} & {*PRESETS}
    ]
    for kind, lender in loans:
        ada = Pupil(home, spells_by_level(2, "ab"), coin="gp", level=9, intelligence=16, knows=["1a"])
        ada.give("grimoire", "Find", "1b")
        before = rulebook_of(ada.world)
        try:
            after = borrowing.with_loans(before, borrowing.loans_needed(before, kind, lender))
        except Refusal as refusal:
            assert "need their own" in str(refusal)
            continue
        ada.world = ada.world.chartered(borrowed=after.charter.borrowed)
        assert rulebook_of(ada.world).runs(kind).name == lender and views.wizard_view(ada.scene).name == "Ada"
        assert all(offer.label for offer in engine.open_moves(ada.scene))


async def test_a_standing_order_goes_by_the_rules_that_its_work_began_under(table):
    await playing_by(table, "", "5e-2014", intelligence=16)
    await finds(table, "grimoire", "Two")
    await table.player.confirm("learn start", spell="Two")
    await borrows(table, "learning", "tutelage")
    await table.player.confirm("downtime plan", project="Two")
    await table.wait(weeks=1)
    assert (await known(table), await spent(table)) == (["Two"], (100, 4))
