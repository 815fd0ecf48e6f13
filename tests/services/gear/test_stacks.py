"""Gear in stacks: counting, splitting, rewards, undo and secrets."""

import pytest

from rules import limits
from services.core.transactions import Caller
from tests.support.scenes import campaign, undo
from tests.support.two_worlds import two_worlds


async def rows(table):
    """Each row in play, as its holder, name and count."""
    async with table.bot.store.read(Caller(table.gm.id, table.guild.id, table.channel.id)) as reader:
        holders = {key: wizard.name for key, wizard in reader.world.wizards.items()}
        return sorted((holders.get(i.holder_id, ""), i.name, i.count) for i in reader.world.items_in_play)


async def add(table, count, name="Torch", wizard="Mirela", **more):
    return await table.gm.run("item add", kind="gear", name=name, wizard=wizard, count=count, **more)


async def undo_by_button(table, done):
    preview = await table.gm.press(done, "Undo")
    return await table.gm.press(preview, "Undo") if preview.offers("Undo") else preview


async def test_a_stack_is_one_row_and_splits_in_every_way(adept):
    await add(adept, 5)
    await add(adept, 7, "torch")
    listed = await adept.player.run("gear list")
    assert "Torch × 12" in listed and "Torch × 12" in await adept.player.run("wizard sheet")
    assert await adept.player.suggestions("gear use", "item") == ["Torch (12 held)"]
    assert list(listed.buttons) == ["Use Torch", "Give something away", "Sell something", "Shop"]
    assert "To whom" in await adept.player.tick(await adept.player.press(listed, "Give"), "Torch (12 held)")
    used = await adept.player.press(await adept.player.press(listed, "Use Torch"), "Confirm")
    assert "That leaves Mirela with Torch × 11." in used and used.offers("Use another")
    await adept.player.confirm("gear give", item="Torch (12 held)", to="Osric", count=2)
    await adept.player.confirm("party deposit", items="3 torches; Torch")
    assert "Torch × 4" in await adept.other.run("party show")
    await adept.gm.confirm("party withdraw", items="Torch x3", wizard="Osric")
    await adept.player.confirm("party trade", to="Osric", items="Torch × 5", for_items="2x Torch")
    await adept.other.press(await adept.other.run("downtime status"), "Agree: Mirela")
    assert await rows(adept) == [("Mirela", "Torch", 2), ("Osric", "Torch", 8), ("The party", "Torch", 1)]


async def test_bad_counts_and_names_change_nothing(adept):
    await add(adept, 3)
    for typed, why in (
        ("0 Torch", "whole number from 1"),
        ("Torch x-1", "whole number from 1"),
        ("4 Torch", "has only 3 of Torch"),
        ("2 Torch, 2 Torch", "has only 3 of Torch"),
        ("2 Toch", "Did you mean “Torch”?"),
    ):
        assert why in await adept.player.run("party deposit", items=typed)
    assert "has only 3" in await adept.player.run("gear use", item="Torch", count=4)
    assert "only 3" in await adept.gm.run("item remove", item="Torch", count=4)
    assert "Nobody can hold more" in await add(adept, limits.COUNT)
    assert await rows(adept) == [("Mirela", "Torch", 3)]


async def test_two_quotes_cannot_spend_the_same_things(adept):
    await add(adept, 3)
    quotes = [await adept.player.run("gear give", item="Torch", to="Osric", count=2) for _ in range(2)]
    assert "has only 1" in [await adept.player.press(one, "Confirm") for one in quotes][1]
    assert await rows(adept) == [("Mirela", "Torch", 1), ("Osric", "Torch", 2)]


async def test_the_gm_recounts_splits_joins_and_removes(adept):
    await add(adept, 2, wizard="Osric")
    await add(adept, 1, "Brand")
    await adept.gm.run("item edit", item="Brand", count=9)
    assert "The other 5 stay" in await adept.gm.run(
        "item edit", item="Brand", name="Torch", wizard="Osric", count=4
    )
    await adept.gm.press(await adept.gm.run("item remove", item="Brand", count=2), "Remove")
    assert await rows(adept) == [("Mirela", "Brand", 3), ("Osric", "Torch", 6)]


async def test_things_that_differ_stay_apart_and_the_plainest_goes_first(adept):
    await add(adept, 1, helps="learning +10%")
    await add(adept, 2)
    await adept.player.confirm("gear give", item="Torch", to="Osric", count=2)
    assert "learning +10%" in await adept.player.run("wizard sheet")
    assert await rows(adept) == [("Mirela", "Torch", 1), ("Osric", "Torch", 2)]


async def test_a_quote_follows_a_rename_and_can_take_from_two_stacks(adept):
    await add(adept, 2)
    quote = await adept.player.run("gear use", item="Torch")
    await adept.gm.run("item edit", item="Torch", name="Brand")
    assert "uses Brand" in await adept.player.press(quote, "Confirm")
    await add(adept, 1, "Brand", description="Tarred")
    assert "That is the last that Mirela holds." in await adept.player.confirm("gear use", item="2 Brands")


async def test_a_stack_counts_once_against_the_limit(adept, monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 1)
    await add(adept, 50)
    await adept.gm.confirm("gm reward", wizards="Mirela", items="50 Torch")
    assert "at most" in await add(adept, 1, "Rope")
    assert await rows(adept) == [("Mirela", "Torch", 100)]


async def test_a_count_is_undone_by_arithmetic(adept):
    three = await adept.gm.confirm("gm reward", wizards="Mirela", items="3 Torch")
    await adept.player.confirm("gear give", item="Torch", to="Osric", count=3)
    assert "has none left" in await undo_by_button(adept, three)
    await adept.gm.confirm("gm reward", wizards="Mirela", items="2 torches")
    assert "has 2 left" in await undo_by_button(adept, three)
    await add(adept, 3)
    assert "Mirela loses Torch × 3" in await undo_by_button(adept, three)
    assert await rows(adept) == [("Mirela", "Torch", 2), ("Osric", "Torch", 3)]
    assert "Mirela gets Torch × 3 back" in await undo(adept, "Osric")
    assert await rows(adept) == [("Mirela", "Torch", 5)]


async def test_what_the_gm_added_is_undone(adept):
    await add(adept, 2)
    await add(adept, 3)
    await adept.gm.confirm("item roll", kind="grimoire", wizard="Mirela")
    await adept.player.confirm("gear use", item="Torch", count=5)
    for _ in range(3):
        await undo(adept)
    assert await rows(adept) == [("Mirela", "Torch", 2)]


async def test_an_advance_is_undone_by_arithmetic(adept):
    await adept.gm.confirm("activity add", name="Forage", every="weekly", gain="3 items Torch")
    await adept.gm.confirm("gm advance", weeks=2)
    await add(adept, 2)
    assert await rows(adept) == [("Mirela", "Torch", 8), ("Osric", "Torch", 6)]
    await adept.gm.press(await adept.gm.run("gm undo"), "Undo")
    assert await rows(adept) == [("Mirela", "Torch", 2)]


async def test_a_reward_has_gear_scrolls_and_a_prepared_book(adept):
    await adept.gm.run("spell add", name="Quiet Hinge", level=1, hidden=True)
    await adept.gm.run("item add", kind="grimoire", name="Primer", spells="Quiet Hinge")
    assert "too few of Primer" in await adept.gm.run("gm reward", wizards="everyone", items="Primer")
    items = "Primer; 2 10-foot pole, 3 scrolls of quiet hinge; Arrows (20)"
    done = await adept.gm.confirm("gm reward", wizards="Mirela", items=items)
    post = adept.said()[-1]
    assert "10-foot pole × 2" in post and "Hinge" not in post and "Primer" not in post
    assert "Scroll of Quiet Hinge × 3" in await adept.player.run("scroll list")
    assert await adept.player.suggestions("scroll use", "scroll") == ["Scroll of Quiet Hinge (3 held)"]
    await adept.player.confirm("gear give", item="Scroll of Quiet Hinge", to="Osric", count=2)
    assert "Scroll of Quiet Hinge × 2" in await adept.other.run("gear list")
    await undo(adept)
    await undo_by_button(adept, done)
    assert await rows(adept) == [("", "Primer", 1)]
    assert "no research dice" in await adept.gm.run("gm reward", wizards="everyone", dice="d6")


async def test_a_reward_has_dice_where_the_rules_do(table):
    await campaign(table, "jar")
    assert "can't read" in await table.gm.run("gm reward", wizards="everyone", dice="-d6")
    done = await table.gm.confirm("gm reward", wizards="everyone", dice="d6 d20 d6")
    assert "each get research dice (2d6 d20)" in table.said()[-1]
    assert "Jar: 2d6 d20" in await table.other.run("wizard sheet")
    await undo_by_button(table, done)
    assert "Jar: empty" in await table.other.run("wizard sheet")


@pytest.mark.parametrize("limit", [2000, 3])
async def test_nobody_can_tell_which_things_have_a_secret(tmp_path, monkeypatch, limit):
    async def play(table, notes):
        monkeypatch.setattr(limits, "ITEMS", 2000)
        await campaign(table, "adept")
        await add(table, 1, gm_notes=notes)
        await add(table, 1, "Rope")
        await add(table, 4)
        monkeypatch.setattr(limits, "ITEMS", limit)
        suggested = [await table.player.suggestions(f"gear {verb}", "item") for verb in ("use", "sell")]
        listed, quote = await table.player.run("gear list"), await table.player.run("gear use", item="Torch")
        await table.player.confirm("gear give", item="Torch", to="Osric", count=3)
        await table.player.press(quote, "Confirm")
        await table.player.press(listed, "Use Torch")
        await table.other.confirm("gear use", item="Torch", count=2)
        for player in (table.player, table.other):
            await player.run("gear list")
        return suggested

    whispers = await two_worlds(tmp_path, play, "none", "It burns green")
    assert ["It burns green" in text for text in whispers] == [False, True]
