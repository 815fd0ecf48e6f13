"""The price list and the shop, through the real bot."""

import pytest

from rules.goods import prices
from rules.values import Refusal
from services.core.transactions import Caller
from services.imports.campaigns import archive
from tests.support.files import check_export, download
from tests.support.two_worlds import two_worlds

POTION = "Healing potion"


async def open_shop(table, rules="adept"):
    await table.setup_with_our_spells(rules)
    await table.gm.run("campaign edit", coin="gp")
    for name, person in (("Ann", table.player), ("Bo", table.other)):
        options = {"level": 5, "intelligence": 16, "money": "1000", "player": person}
        made = await table.gm.run("wizard create", name=name, **options)
        if made.offers("Confirm"):
            await table.gm.press(made, "Confirm")
    await table.gm.run("spell add", name="Cinder Moth", level=1)
    return await table.gm.run("gear price", item=POTION, price="50", stock=3)


@pytest.fixture
async def shop(table):
    await open_shop(table)
    return table


async def world_of(table):
    async with table.bot.store.read(Caller(table.gm.id, table.guild.id, table.channel.id)) as reader:
        return reader.world


async def has(table, name):
    """Their coins, and how many of each thing they hold."""
    world, held = await world_of(table), {}
    wizard = next(one for one in world.playing if one.name == name)
    for item in world.held_by(wizard.id):
        held[item.name] = held.get(item.name, 0) + item.count
    return wizard.money / 100, held


async def undo(table, name):
    return await table.gm.press(await table.gm.run("gm undo", wizard=name), "Undo")


async def advance(table, **options):
    preview = await table.gm.run("gm advance", **options)
    return await table.gm.press(preview, next(iter(preview.buttons)))


async def test_buying_and_selling_move_coins_and_goods_and_are_in_the_journal(shop):
    quote = await shop.player.press(await shop.player.run("gear shop"), f"Buy {POTION}")
    quote = await shop.player.fill(quote, "Change details", count="3")
    assert "Ann buys Healing potion × 3 for 150 gp." in await shop.player.press(quote, "Confirm")
    assert "sold out, more in 7 days" in await shop.other.run("gear shop")
    assert "for 50 gp" in await shop.player.confirm("gear sell", item="healing potions", count=2)
    assert await has(shop, "Ann") == (900, {POTION: 1})
    journal = await shop.player.run("wizard journal")
    assert "buys Healing potion × 3" in journal and "sells Healing potion × 2" in journal


async def test_a_count_and_a_plural_can_be_typed_with_the_name(shop):
    await shop.gm.run("gear price", item="Torch", price="2")
    assert "buys Torch × 5 for 10 gp" in await shop.player.confirm("gear buy", item="5 torches")
    assert "buys Torch × 2" in await shop.player.confirm("gear buy", item="torches", count=2)
    assert "sells Torch × 3" in await shop.player.confirm("gear sell", item="torch x3")
    for command in ("gear buy", "gear sell"):
        assert "must be a whole number" in await shop.player.run(command, item="-1 torches")
    assert await has(shop, "Ann") == (989, {"Torch": 4})
    assert "Did you mean Torch" in await shop.player.run("gear buy", item="troch")
    assert "isn't on the price list" in await shop.player.run("gear buy", item="Torch (everburning)")
    assert "Buy Lamp × 3" in await shop.player.confirm("gear buy", item="3 Lamps")


async def test_one_of_a_bundle_does_not_sell_at_the_price_of_the_bundle(shop):
    await shop.gm.run("gear price", item="Arrows (20)", price="2")
    await shop.gm.confirm("gm reward", wizards="Bo", items="7 arrows")
    assert "the GM names a price" in await shop.other.run("gear sell", item="arrows", count=7)
    await shop.player.confirm("gear buy", item="20 arrows")
    assert "sells Arrows (20) for 1 gp" in await shop.player.confirm("gear sell", item="arrows")


async def test_a_reworded_line_says_what_it_was(shop):
    card = await shop.gm.run("gear price", item="Potion of healing", price="50")
    assert "It was listed as Healing potion." in card


async def test_a_split_reward_says_that_each_gets_the_items(shop):
    preview = await shop.gm.run("gm reward", wizards="everyone", money="10", items="3 Gems", split=True)
    assert "In all: 10 gp and Gem × 6" in preview and "Split divides only money and XP" in preview


async def test_a_quote_binds_to_its_price_and_not_to_a_stock_that_suffices(shop):
    first, second, third = [await shop.player.run("gear buy", item=POTION) for _ in range(3)]
    await shop.other.confirm("gear buy", item=POTION)
    assert "Ann buys" in await shop.player.press(first, "Confirm")
    await shop.gm.run("gear price", item=POTION, price="60")
    again = await shop.player.press(second, "Confirm")
    assert "The terms have changed" in again and "60 gp" in again and "1 in stock" in again
    await shop.other.confirm("gear buy", item=POTION)
    assert "sold out, so Ann pays nothing" in await shop.player.press(again, "Confirm")
    await shop.gm.run("gear price", item=POTION, price="none")
    assert "no longer there" in await shop.player.press(third, "Confirm")
    assert await has(shop, "Ann") == (950, {POTION: 1})


async def test_undo_restores_coins_goods_and_stock_whoever_bought_since(shop):
    await shop.player.confirm("gear buy", item=POTION, count=2)
    await shop.other.confirm("gear buy", item=POTION)
    await shop.player.confirm("gear sell", item=POTION, count=2)
    await shop.gm.run("gear price", item=POTION, price="80")
    await undo(shop, "Ann")
    assert await has(shop, "Ann") == (900, {POTION: 2})
    assert "goes back into the shop's stock" in await undo(shop, "Ann")
    assert await has(shop, "Ann") == (1000, {})
    assert "80 gp · 2 left" in await shop.player.run("gear shop")
    await shop.gm.run("gear price", item=POTION, price="none")
    await undo(shop, "Bo")
    assert await has(shop, "Bo") == (1000, {})


async def test_stock_comes_back_on_its_period_and_goes_again_when_the_advance_is_undone(shop):
    await shop.gm.run("gear price", item="Map", price="1", stock=1, restock="2 weeks")
    await shop.gm.run("gear price", item="Relic", price="1", stock=1, restock="never")
    for item in (POTION, "Map", "Relic"):
        await shop.player.confirm("gear buy", item=item)
    await advance(shop, weeks=1)
    seen = await shop.other.run("gear shop")
    assert "50 gp · 3 left" in seen and "Map: 1 gp · sold out, more in 7 days" in seen
    done = await advance(shop, weeks=1)
    seen = await shop.other.run("gear shop")
    assert "Map: 1 gp · 1 left" in seen and "Relic: 1 gp · sold out" in seen
    preview = await shop.gm.press(done, "Undo")
    await shop.gm.press(preview, "Undo")
    assert "Map: 1 gp · sold out" in await shop.other.run("gear shop")


async def test_each_weeks_stock_is_sold_once_whatever_the_parties_clocks(shop):
    await shop.gm.run("gm party", name="Red", wizards="Ann")
    await shop.gm.run("gm party", name="Blue", wizards="Bo")
    await shop.player.confirm("gear buy", item=POTION, count=3)
    await advance(shop, weeks=1, party="Red")
    assert "sold out" in await shop.other.run("gear shop")
    await shop.player.confirm("gear buy", item=POTION, count=2)
    await advance(shop, weeks=1, party="Blue")
    assert "1 left" in await shop.other.run("gear shop")


async def test_selling_rounds_down_and_never_pays_more_than_the_price(shop):
    await shop.gm.run("gear price", item="Nail", price="0.01")
    await shop.player.confirm("gear buy", item="Nail", count=5)
    assert "would bring nothing" in await shop.player.run("gear sell", item="Nail")
    assert "for 0.01 gp" in await shop.player.confirm("gear sell", item="Nail", count=3)
    assert (await shop.gm.run("campaign rules", setting="sell_percent", value="101")).refused
    await shop.gm.run("campaign rules", setting="sell_percent", value="100%")
    assert "for 0.02 gp" in await shop.player.confirm("gear sell", item="Nail", count=2)


@pytest.mark.parametrize(("command", "after"), [("buy", (988, {"Idol": 2})), ("sell", (1012, {}))])
async def test_what_is_not_listed_goes_to_the_gm_for_a_price(shop, command, after):
    await shop.gm.run("item add", kind="gear", name="Idol", wizard="Ann")
    assert "Sent to the GM" in await shop.player.confirm(f"gear {command}", item="Idol")
    await shop.gm.fill(shop.whispers[-1], "Fill in", money="12")
    assert await has(shop, "Ann") == (1000, {"Idol": 1})
    quote = await shop.player.press(await shop.player.run("downtime status"), "Review")
    await shop.player.press(quote, "Confirm")
    assert await has(shop, "Ann") == after


async def test_bad_input_is_refused_and_changes_nothing(shop):
    await shop.player.confirm("gear buy", item=POTION)
    before = await world_of(shop)
    for person, command, options, why in (
        (shop.gm, "price", {"item": "Rope", "price": "3 zorkmids"}, "zorkmids"),
        (shop.gm, "price", {"item": "Rope", "price": "-1"}, "negative"),
        (shop.gm, "price", {"item": "Rope", "price": "none"}, "I find no"),
        (shop.gm, "price", {"item": "Rope", "price": "1", "restock": "daily"}, "no stock to restock"),
        (shop.gm, "price", {"item": "Rope", "price": "1", "stock": 1, "restock": "soon"}, "can't read"),
        (shop.gm, "price", {"item": "Scroll of Cindr Moth", "price": "1"}, "Scroll of Cinder Moth"),
        (shop.player, "price", {"item": "Rope", "price": "1"}, "Only this campaign's GM"),
        (shop.player, "buy", {"item": POTION, "count": 3}, "only 2 left"),
        (shop.player, "sell", {"item": POTION, "count": 2}, "only 1"),
        (shop.player, "sell", {"item": "Rope"}, "I find no item"),
        (shop.other, "sell", {"item": POTION}, "nothing to sell"),
    ):
        reply = await person.run(f"gear {command}", **options)
        assert reply.refused and why in reply
    for count in ("0", "-1"):
        quote = await shop.player.run("gear buy", item=POTION)
        assert (await shop.player.fill(quote, "Change details", count=count)).refused
    assert await world_of(shop) == before


async def test_the_shop_has_pages_search_and_categories(shop):
    for number in range(10):
        await shop.gm.run(
            "gear price", item=f"Tool {number}", price="1", category=("Iron", "Wood")[number % 2]
        )
    first, second = await shop.player.pages(await shop.player.run("gear shop"))
    assert "Page 1 of 2" in first and "Tool 9" in second and second.offers("◀ Back")
    wood = await shop.player.tick(second, "Wood")
    assert "5 things" in wood and "Tool 2" not in wood
    found = await shop.player.fill(wood, "Search", search="potions heal")
    assert "1 thing" in found and found.offers(f"Buy {POTION}")
    assert POTION in await shop.player.run("gear shop", search="heeling potoin")
    (label,) = await shop.player.suggestions("gear buy", "item", "heal")
    assert "Ann buys" in await shop.player.confirm("gear buy", item=label)
    assert (await shop.player.run("gear buy", item="Heeling potion")).offers(f"Buy {POTION}")


@pytest.mark.parametrize("rules", ["adept", "vancian", "jar", "college", "tutelage", "5e-2014"])
async def test_scrolls_and_blank_books_are_real_ones(table, rules):
    await open_shop(table, rules)
    for item in ("scroll of cinder moth", "Blank book"):
        await table.gm.run("gear price", item=item, price="10")
        await table.player.confirm("gear buy", item=item, count=2)
        assert "for 5 gp" in await table.player.confirm("gear sell", item=item)
    assert "Blank book" in await table.player.run("grimoire list")
    assert "is in use" in await table.gm.run("spell remove", spell="Cinder Moth")
    assert "it is spent" in await table.player.confirm("scroll use", scroll="Scroll of Cinder Moth")


@pytest.mark.parametrize("rules", ["vancian", "5e-2014"])
async def test_a_bought_book_can_be_written_in(table, rules):
    await open_shop(table, rules)
    await table.gm.run("gm grant", wizard="Ann", spells="Cinder Moth", hours=200)
    await table.gm.run("gear price", item="Spellbook", price="50")
    await table.player.confirm("gear buy", item="Spellbook")
    quote = await table.player.run("grimoire inscribe", grimoire="Spellbook", spell="Cinder Moth")
    assert quote.offers("Confirm")


async def test_the_list_and_its_stock_are_exported_and_imported(shop):
    await shop.gm.run("gear price", item="Scroll of Cinder Moth", price="25", category="Scrolls")
    await shop.player.confirm("gear buy", item=POTION)
    async with shop.bot.store.read(Caller(shop.gm.id, shop.guild.id, shop.channel.id)) as reader:
        read = archive.read_archive([(await download(await shop.gm.run("campaign export")))[1]])
    check_export(read)
    await shop.restart()
    assert read.world().wares == (await world_of(shop)).wares == reader.world.wares
    with pytest.raises(Refusal, match="isn't in the file"):
        check_export(read.but(wares=[read.wares[1].but(spell="gone")]))


async def test_the_list_follows_new_coins_and_a_renamed_spell_and_lets_the_spell_go(shop):
    await shop.gm.run("gear price", item="Scroll of Cinder Moth", price="25")
    assert await shop.player.suggestions("gear buy", "item", "scroll") == ["Scroll of Cinder Moth (25 gp)"]
    await shop.gm.run("campaign edit", coin="crowns")
    await shop.gm.run("spell edit", spell="Cinder Moth", name="Spark")
    assert await shop.player.suggestions("gear buy", "item", "scroll") == ["Scroll of Spark (25 crowns)"]
    await shop.gm.press(await shop.gm.run("gear price", item="Scroll of Spark", price="5"), "Take off")
    assert "is removed" in await shop.gm.press(await shop.gm.run("spell remove", spell="Spark"), "Remove")
    assert [ware.name for ware in (await world_of(shop)).wares.values()] == [POTION]


@pytest.mark.parametrize("item", [POTION, "Scroll of Cinder Moth", "Blank book"])
async def test_each_of_several_sales_is_undone_in_turn(shop, item):
    await shop.gm.run("gear price", item=item, price="10", stock=5)
    steps = []
    for command, count in (("buy", 2), ("buy", 1), ("sell", 2), ("buy", 1), ("sell", 2)):
        steps.append(await has(shop, "Ann"))
        await shop.player.confirm(f"gear {command}", item=item, count=count)
    assert await has(shop, "Ann") == (980, {})
    for before in reversed(steps):
        await undo(shop, "Ann")
        assert await has(shop, "Ann") == before
    assert "5 left" in await shop.player.run("gear shop", search=item)


async def test_what_an_erased_player_bought_stays_sold(shop):
    await shop.player.confirm("gear buy", item=POTION)
    await shop.other.confirm("gear buy", item=POTION)
    preview = await shop.player.press(await shop.player.run("privacy"), "Erase my data")
    await shop.player.press(preview, "Erase for good")
    await undo(shop, "Bo")
    assert "2 left" in await shop.other.run("gear shop")


async def test_hidden_scrolls_and_secret_buyers_leave_no_trace(tmp_path):
    async def play(table, secret):
        await open_shop(table)
        made = await table.gm.run(
            "wizard create", name="Vex", level=5, intelligence=16, money="500", secret=True
        )
        if made.offers("Confirm"):
            await table.gm.press(made, "Confirm")
        if secret:
            await table.gm.run("spell add", name="Doom", level=1, hidden=True)
            await table.gm.run("gear price", item="Scroll of Doom", price="5", category="Forbidden")
            assert "🔒" in await table.gm.run("gear shop")
            assert "Vex buys" in await table.gm.confirm("gear buy", item=POTION, count=3, wizard="Vex")
            assert "sold out" in await table.gm.run("gear shop", wizard="Vex")
        for search in ("doom", "forbidden", "scroll"):
            await table.player.run("gear shop", search=search)
        await table.player.run("gear shop")
        await table.player.run("gear sell", item="Scroll of Doom")
        await table.player.confirm("gear buy", item=POTION, count=3)
        await table.player.run("gear sell", item="Scroll of Doom")
        await table.player.confirm("gear buy", item="Scroll of Doom")
        return [await table.player.suggestions(f"gear {name}", "item") for name in ("buy", "price")]

    await two_worlds(tmp_path, play, False, True)


@pytest.mark.parametrize(
    ("typed", "days"),
    [("Daily", 1), ("weekly", 7), ("every 2 weeks", 14), ("30", 30), ("once a month", 30), ("never", 0)],
)
def test_a_period_is_read_as_people_say_it(typed, days):
    assert prices.period_of(typed) == days


async def test_the_gm_is_told_that_a_secret_purchase_leaves_the_stock(shop):
    gm, said = shop.gm, "Vex is secret, so the stock that players see stays as it is"
    await gm.run("wizard create", name="Vex", level=5, intelligence=16, money="500", secret=True)
    await gm.run("gear price", item="Gloam oil", price="1", stock=1)
    quote = await gm.run("gear buy", wizard="Vex", item="Gloam oil")
    assert said in quote and said in await gm.press(quote, "Confirm")
    assert "secret" not in await shop.player.confirm("gear buy", item="Gloam oil")
