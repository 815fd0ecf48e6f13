"""`/gear import`, the export, and the prices that the 5e games begin with."""

import pytest

from rules.goods import prices
from rules.systems import scene_of
from services.core.transactions import Caller
from tests.support.files import download
from tests.support.two_worlds import two_worlds

LIST = "Item,Price,Stock\nRope,1,\nLamp,5,3\n"


def gm_of(table):
    return Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))


async def world_of(table):
    async with table.bot.store.read(gm_of(table)) as reader:
        return reader.world


async def listed(table):
    return {ware.name: ware.price for ware in (await world_of(table)).wares.values()}


async def upload(table, text):
    return await table.gm.run("gear import", file=("prices.csv", text.encode()))


async def bring(table, text, label="Import"):
    return await table.gm.press(await upload(table, text), label)


async def sell_a_lamp(table):
    async with table.bot.store.change(gm_of(table)) as writer:
        lamp = prices.called(writer.world, "Lamp")
        writer.world = writer.world.put(lamp.selling(lamp.tally(writer.world.charter.day), 1))


async def test_nothing_is_stored_before_import_and_bad_rows_are_named(adept):
    preview = await upload(adept, LIST + "Oil,lots,\nrope,2,\n")
    assert "2 new, 0 changed, 1 wrong" in preview and "Row 4, Oil: I can't read “lots” as money" in preview
    assert "Row 5, rope: row 2 has it for" in preview and "3 in stock, restocked weekly" in preview
    assert "/gm undo can't take an import back" in preview
    assert await listed(adept) == {} and not preview.offers("Replace")
    assert "2 new prices" in await adept.gm.press(preview, "Import")
    assert await listed(adept) == {"Rope": 100, "Lamp": 500}
    assert (await adept.player.run("gear import", file=("prices.csv", LIST.encode()))).refused


async def test_replace_spares_a_wrong_row_and_gives_the_old_list_back(adept):
    await bring(adept, LIST + "Oil,2,\n")
    done = await bring(adept, "Item,Price\nLight,\nLamp,\nTent,9\nOil,3", "Replace")
    assert await listed(adept) == {"Lamp": 500, "Tent": 900, "Oil": 300}
    await adept.gm.press(await adept.gm.run("gear import", file=await download(done)), "Replace")
    assert await listed(adept) == {"Rope": 100, "Lamp": 500, "Oil": 200}
    await bring(
        adept, (await download(await bring(adept, "Item,Price\nOil,3\nTent,9")))[1].decode(), "Replace"
    )
    assert await listed(adept) == {"Rope": 100, "Lamp": 500, "Oil": 200}


async def test_a_sale_neither_spoils_a_preview_nor_is_forgotten(adept):
    await bring(adept, LIST)
    preview, stale = await upload(adept, LIST.replace("5", "6")), await upload(adept, LIST.replace("5", "7"))
    await sell_a_lamp(adept)
    await adept.gm.press(preview, "Import")
    assert "has changed since" in await adept.gm.press(stale, "Import")
    world = await world_of(adept)
    assert (prices.called(world, "Lamp").price, prices.called(world, "Lamp").left(world.charter.day)) == (
        600,
        2,
    )


async def test_the_gm_picks_an_unknown_column(adept):
    question = await upload(adept, "Item,Damage,Asking\nClub,1d4,3")
    await adept.gm.press(await adept.gm.press(question, "Asking"), "Import")
    assert await listed(adept) == {"Club": 300}


async def test_the_export_runs_no_formula_and_imports_as_it_was(adept):
    await adept.gm.run("spell add", name="Veil", level=1, hidden=True)
    rows = "=SUM(A1),1,2,3 days,@Odd,,Two words\nScroll of Veil,9,,never,,,\nBlank book (12),5,0,,,,\n"
    rows += "Spellbook,1,,,,gear,\nTotal recall,0,,,,,\n"
    await bring(adept, "Item,Price,Stock,Restock,Category,Sold as,Description\n" + rows)
    kinds = [ware.kind for ware in (await world_of(adept)).wares.values()]
    assert kinds == ["gear", "scroll", "grimoire", "gear", "gear"]
    file = await download(await adept.gm.press(await adept.gm.run("gear shop"), "Export"))
    assert b"'=SUM(A1)" in file[1] and b"'@Odd" in file[1]
    again = await adept.gm.run("gear import", file=file)
    assert "0 new, 0 changed, 0 wrong" in again and "Already the same: 5 items" in again


async def test_players_hear_nothing_of_a_hidden_spells_scroll(tmp_path):
    async def play(table, spell):
        await table.setup("adept")
        await table.player.run("wizard create", name="Ada", level=3, intelligence=16)
        await table.gm.run("spell add", name=spell, level=1, hidden=True)
        assert f"Scroll of {spell} 🔒" in await upload(table, f"Item,Price\nScroll of {spell},9")
        await bring(table, f"Item,Price\nScroll of {spell},9")

        await table.player.pages(await table.player.run("gear shop"))

    await two_worlds(tmp_path, play, "Veil", "Doom")


@pytest.mark.parametrize(
    ("rules", "number", "pack", "thing", "kind"),
    [("5e-2014", 232, 1900, "Spellbook", "grimoire"), ("5e-2024", 300, 3300, "Scroll of Sleep", "scroll")],
)
async def test_a_5e_game_begins_with_its_prices(table, rules, number, pack, thing, kind):
    assert f"{number} prices are in /gear shop" in await table.setup(rules)
    await table.gm.run("wizard create", name="Ada", level=1)
    world = await world_of(table)
    scene = scene_of(world, world.playing[0])
    expected = {"Healing potion": 5000, "crossbow, light": 2500, "Plate armour": 150000, "Dart": 5}
    expected |= {"arrows": 100, "priests pack": pack, "Ring mail barding": 12000}
    assert {name: prices.listed(scene, name).price for name in expected} == expected
    assert prices.listed(scene, thing).kind == kind
    assert not (await table.gm.run("campaign show")).offers("Add the game's prices")
    preview = await upload(table, "Item,Price\nHealing potion,40")
    assert "0 new, 1 changed" in preview and "price 50 gp → 40 gp" in preview
    await table.gm.press(await table.gm.run("spell remove", spell="Sleep"), "Remove")
    assert "Scroll of Sleep" not in await listed(table)


async def test_an_older_campaign_adds_them_in_its_own_coins(table):
    await table.setup("5e-2014")
    async with table.bot.store.change(gm_of(table)) as writer:
        writer.world = writer.world.without_wares(*writer.world.wares)
    await table.gm.run("campaign edit", coin="crowns", coins="sp 0.05, cp 0.01")
    assert not (await table.player.run("campaign show")).offers("Add the game's prices")
    assert not (await table.player.run("gear shop")).buttons
    assert (await table.gm.run("campaign show")).offers("Add the game's prices")
    preview = await table.gm.press(await table.gm.run("gear shop"), "Add the game's prices")
    assert "1 gp counts as 1 crowns" in preview and await listed(table) == {}
    await table.gm.press(preview, "Import 232 prices")
    assert [(await listed(table))[name] for name in ("Dagger", "Javelin")] == [200, 25]


async def test_a_healing_potion_is_one_line_under_either_name(table):
    await table.setup("5e-2014")
    await table.gm.run("wizard create", name="Ada", level=1, money="100", player=table.player)
    assert "Potion of Healing (50 gp)" in await table.player.suggestions("gear buy", "item", "healing pot")
    shop = await table.player.run("gear shop")
    assert "232 things" in shop and not shop.offers("Export")
    await table.player.confirm("gear buy", item="Healing potion")
    assert "Potion of Healing" in await table.player.run("gear list")
    assert "It was 50 gp" in await table.gm.run("gear price", item="Healing potion", price="40", stock=2)
    assert len(await listed(table)) == 232
    assert "20 gp" in await table.player.run("gear sell", item="Potion of Healing")
