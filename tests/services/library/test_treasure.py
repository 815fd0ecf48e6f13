from contextlib import suppress

import pytest

from rules.values import Refusal
from services.core.transactions import Caller
from services.library import treasure
from tests.support.two_worlds import two_worlds

# What a wizard of level 5 pays to copy a spell of level 3 from a book, on a d20 of 19.
PRICES = {"5e-2014": 150, "5e-2024": 150, "d20-3.5": 300, "pf-1": 90, "pf-2": 16, "basic-fantasy": 1500}


def spells_on(preview):
    lines = [line.partition(": ")[2] for line in preview.text.splitlines() if line.startswith("Level ")]
    return [name for line in lines for name in line.split(" · ")]


async def small_campaign(table, rules="jar", spells=("Ash", "Birch", "Cedar", "Dogwood", "Elm"), **fields):
    await table.setup(rules, starter_spells=False)
    for name in spells:
        await table.gm.run("spell add", name=name, level=1, **fields)
    await table.gm.run("wizard create", name="Ada", player=table.player, level=1, intelligence=16)


async def find_a_book_with(table, game, spell, **sheet):
    await table.setup(game)
    await table.gm.run("wizard create", name="Ada", player=table.player, level=5, money="5000", **sheet)
    await table.gm.run("gm grant", wizard="Ada", hours=400)
    preview = await table.gm.run("item roll", kind="grimoire", wizard="Ada")
    assert "by a caster of level 5" in preview
    if spell not in spells_on(preview):
        preview = await table.gm.fill(preview, "Change a spell", old=spells_on(preview)[-1], new=spell)
    assert "is added" in await table.gm.press(preview, "Confirm")


@pytest.mark.parametrize("game", PRICES)
async def test_a_new_campaign_rolls_a_book_and_copies_fireball_from_it_at_the_games_price(table, game):
    await find_a_book_with(table, game, "Fireball", **({"details": "arcana: 5"} if game == "pf-2" else {}))
    table.dice.load(19)
    await table.player.press(await table.player.run("learn start", spell="Fireball"), "Confirm and work")
    if game in ("d20-3.5", "pf-1"):  # the writing follows the study
        await table.player.confirm("learn work")
    assert f"\n{5000 - PRICES[game]:,} gp" in await table.player.run("wizard sheet")
    assert "already knows" in await table.player.run("learn start", spell="Fireball")


async def test_bx_has_no_copying_so_a_found_spell_is_researched(table):
    await find_a_book_with(table, "bx", "Fire Ball")
    refusal = await table.player.run("learn start", spell="Fire Ball")
    assert "It takes a teacher" in refusal
    table.dice.load(85)
    await table.player.press(await table.player.run("research start", spell="Fire Ball"), "Confirm and work")
    assert "\n2,000 gp" in await table.player.run("wizard sheet")
    assert "already knows" in await table.player.run("research start", spell="Fire Ball")


async def test_nothing_exists_before_confirm_and_two_presses_make_one_item(table):
    await small_campaign(table)
    said = len(table.said())
    first = await table.gm.run("item roll", kind="grimoire", wizard="ada")
    assert "0 items" in await table.gm.run("item list")
    assert len(table.said()) == said
    preview = await table.gm.press(first, "Roll again")
    assert preview.text != first.text

    gm = Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))
    for stale in (first, preview, preview):
        with suppress(Refusal):
            await treasure.confirm(table.bot.store, gm, stale.button("Confirm").split(":")[3])
    await table.gm.press(await table.gm.run("item roll", kind="scroll"), "Cancel")
    listed = await table.gm.run("item list")
    title, _, look = preview.text.splitlines()[:3]
    assert all(words in listed for words in ("1 item", title, look))
    assert f"now holds {title}" in await table.player.press(table.said()[-1], "Open")


async def test_the_gm_changes_a_spell_and_renames_it(table):
    await small_campaign(table)
    preview = await table.gm.run("item roll", kind="grimoire", wizard="Ada")
    before = spells_on(preview)
    (spare,) = {"Ash", "Birch", "Cedar", "Dogwood", "Elm"} - {*before}
    assert "isn't in this grimoire" in await table.gm.fill(preview, "Change a spell", old=spare)
    assert "already in" in await table.gm.fill(preview, "Change a spell", new=before[0])
    preview = await table.gm.fill(preview, "Change a spell", old=before[0].upper())
    assert {*spells_on(preview)} == {spare, *before[1:]}
    preview = await table.gm.fill(preview, "Change a spell", old=spare, new="none")
    assert spells_on(preview) == before[1:]

    assert (await table.gm.fill(preview, "Rename", title="a; b")).refused
    preview = await table.gm.fill(preview, "Rename", title="*Mine*", author="Old Tom", look="Damp.")
    preview = await table.gm.press(preview, "Roll again")
    made = await table.gm.press(preview, "Confirm")
    assert made.text.splitlines()[:3] == ["*Mine* is added.", "Grimoire by Old Tom, held by Ada", "Damp."]
    assert sorted(spells_on(made)) == spells_on(preview) and len(made.text.splitlines()) == 4


async def test_the_gm_cannot_overfill_a_book_and_the_shelf_says_each_name_once(table):
    await table.setup("d20-3.5")
    await table.gm.run("wizard create", name="Ada", player=table.player, level=1)
    preview = await table.gm.run("item roll", kind="grimoire", level=20)
    assert "of its 100 pages" in preview
    refusal = await table.gm.fill(preview, "Change a spell", new="Miracle; Implosion")
    assert "pages, and a book has 100" in refusal
    for name in ("Scroll of Grease", "Leaf"):
        await table.gm.run("item add", kind="scroll", name=name, spells="Grease", wizard="Ada")
    sheet = (await table.player.run("wizard sheet")).text.splitlines()
    assert {"📜 Scroll of Grease", "📜 Leaf: Grease"} <= {*sheet}
    assert "Ada's spellbook · on the shelf" in await table.player.run("grimoire library")


async def test_a_spell_hidden_after_the_preview_is_not_given_away_by_its_scroll(table):
    await small_campaign(table, spells=("Ash",))
    preview = await table.gm.run("item roll", kind="scroll", wizard="Ada")
    assert preview.text.startswith("Scroll of Ash")
    await table.gm.run("spell edit", spell="Ash", hidden=True)
    again = await table.gm.press(preview, "Confirm")
    assert "Things have changed" in again
    assert "Ash" not in again.text.splitlines()[0]
    assert "give away Ash" in await table.gm.fill(again, "Rename", title="Ash for beginners")


async def test_what_cannot_be_rolled_says_what_to_do_and_changes_nothing(table):
    await small_campaign(table, spells=())
    assert "no spells to draw from" in await table.gm.run("item roll", kind="scroll")
    await table.gm.run("spell add", name="Ash", level=1)
    assert "have no schools" in await table.gm.run("item roll", kind="scroll", school="fire")
    await table.gm.run("spell add", name="Bone", level=6, school="Necromancy", hidden=True)
    assert await table.gm.suggestions("item roll", "school") == ["Necromancy (1 spell)"]
    assert await table.player.suggestions("item roll", "school") == []
    for options, words in (
        ({"school": "necromansy"}, "Did you mean “Necromancy”?"),
        ({"level": 3}, "needs 6 spells of level 1 to 2, and the catalogue has 1"),
        ({"wizard": "Zed"}, "For no holder"),
    ):
        assert words in await table.gm.run("item roll", kind="grimoire", **options)
    assert "No necromancy spell" in await table.gm.run("item roll", kind="scroll", school="necromancy")
    assert "Only this campaign's GM" in await table.player.run("item roll", kind="scroll")
    assert "0 items" in await table.gm.run("item list")


@pytest.mark.parametrize("kind", ["grimoire", "scroll"])
async def test_a_found_item_looks_the_same_whatever_hidden_spells_it_holds(tmp_path, kind):
    async def play(table, secret):
        names, school = secret
        await small_campaign(table, "adept", names.split(), school=school, hidden=True)
        made = await table.gm.confirm("item roll", kind=kind, wizard="Ada")
        assert any(name in made for name in names.split())
        assert "now holds" in await table.player.press(table.said()[-1], "Open")
        await table.player.run("grimoire library")

    await two_worlds(tmp_path, play, ("Zax Zex Zix Zox", "Illusion"), ("Qua Qub Quc Qud Quf", "Evocation"))
