"""Several buyers confirm at once, and the shop has one left."""

import asyncio

import pytest

from rules.goods import stacks
from services.process import health
from services.shop import pricing
from tests.wire.conftest import TABLES
from tests.wire.seed import gm_of, opened, seed

pytestmark = pytest.mark.slow

TABLE = TABLES[0]
WARES = [f"Relic {number}" for number in range(5)]
PRICE = 700


@pytest.mark.postgres
async def test_one_buyer_gets_the_last_one_and_the_others_pay_nothing(spellwright, discord, database_url):
    await _stock_the_shop(database_url)
    await (await spellwright()).ready()
    await _race(discord, database_url)


async def test_so_it_is_when_they_reach_two_processes(spellwright, discord, postgres_url):
    await _stock_the_shop(postgres_url)
    for _ in range(2):
        await (await spellwright(url=postgres_url, SHARD_ID=0, SHARD_COUNT=2)).ready()
    await _race(discord, postgres_url)


async def _stock_the_shop(url):
    await seed(url, TABLE)
    async with opened(url) as store:
        for name in WARES:
            await pricing.set_price(store, gm_of(TABLE), name, "7", pricing.Listing(stock=1))


async def _race(discord, url):
    before, won = await _world(url), []
    for name in WARES:
        asked = [await discord.slash(TABLE, player, "gear buy", item=name) for player in TABLE.players]
        quotes = {player: await one.reply() for player, one in zip(TABLE.players, asked, strict=True)}
        presses = await asyncio.gather(*(discord.press(TABLE, *one, "Confirm") for one in quotes.items()))
        told = {press.user_id: (await press.reply()).text for press in presses}
        (winner,) = [player for player, text in told.items() if "buys" in text]
        assert all(
            "sold out" in text and "pays nothing" in text for one, text in told.items() if one != winner
        )
        won.append(winner)
    world = await _world(url)
    for wizard in world.playing:
        wins = won.count(wizard.player_id)
        assert before.wizards[wizard.id].money - wizard.money == PRICE * wins
        assert stacks.total(item for item in world.held_by(wizard.id) if item.kind == "gear") == wins
    assert [ware.left(0) for ware in world.wares.values()] == [0] * len(WARES)


async def _world(url):
    async with opened(url) as store, store.read(gm_of(TABLE)) as reader:
        assert await health.unbalanced(reader.connection) == []
        return reader.world
