"""kill -9 in the middle of work that touches many characters. `make kills` runs 25 in each kind.

To cover another kind, add a `Deed` to `DEEDS`.
"""

import asyncio
import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from sqlalchemy import func, select

from models.tables import campaigns, journal
from rules.goods import stacks
from rules.moves import Move
from services.advances import ledger
from services.campaign import erasure, unseen
from services.core.store import Store
from services.moves import quotes
from services.process import health
from services.process.shards import Shard
from services.shop import pricing
from tests.support.advances import store_scholars
from tests.support.files import export_files
from tests.support.journals import lengthen_journal
from tests.wire.payloads import Table
from tests.wire.play import idle
from tests.wire.process import until
from tests.wire.seed import OWN_RULES, gm_of, opened, seed

KILLS = max(1, int(os.environ.get("KILLS", "3")) // 4)
TABLE = Table(0)
SCHOLARS, WEEKS, RECRUITS, ROWS, STOCK = 40, 4, 15, 1500, 1000


@dataclass(frozen=True)
class Deed:
    prepare: Callable  # gets the stand-in, a store and the round; returns who presses which button of what
    count: Callable  # gets the world, and returns how often it stands in each of the places that it changes
    announced: str = ""  # the table hears this once each time
    audit: Callable | None = None  # gets the store, and checks what the world doesn't show


async def asked(discord, user, command, **options):
    return await result_of(await discord.slash(TABLE, user, command, **options))


def scholars(world):
    return [one for one in world.playing if one.name.startswith("Scholar")]


def named(world, name):
    return next(one for one in world.playing if one.name == name)


async def advance(discord, store, number):
    return TABLE.gm, await asked(discord, TABLE.gm, "gm advance", weeks=WEEKS), "Confirm"


def advances(world):
    weeks = [world.charter.day / 7, *((one.hours + one.projects[0].hours) / 56 for one in scholars(world))]
    return [each / WEEKS for each in weeks]


async def reward(discord, store, number):
    return TABLE.gm, await asked(discord, TABLE.gm, "gm reward", party="Party 0", money="1", xp=1), "Confirm"


def rewards(world):
    return [each for one in scholars(world) for each in (one.xp, (one.money - 500_00) / 1_00)]


async def trade(discord, store, number):
    giver, taker = TABLE.players[:2]
    await asked(
        discord, TABLE.gm, "item add", kind="scroll", name=f"Relic {number}", spells="Dry Ink", wizard="Ash"
    )
    quote = await asked(discord, giver, "party trade", to="Birch", items=f"Relic {number}", for_money="1")
    await (await discord.press(TABLE, giver, quote, "Confirm")).reply()
    return taker, await asked(discord, taker, "downtime status"), "Agree: Ash"


def trades(world):
    ash, birch, purse = named(world, "Ash"), named(world, "Birch"), 100_000_000_00
    return [len(world.held_by(birch.id)), (ash.money - purse) / 1_00, (purse - birch.money) / 1_00]


async def roster(discord, store, number):
    rows = "".join(f"Recruit {number}-{n},3,12,7\n" for n in range(RECRUITS))
    file = discord.upload("roster.csv", f"Name,Level,Intelligence,Money\n{rows}".encode())
    preview = await asked(discord, TABLE.gm, "wizard import", file=file)
    return TABLE.gm, preview, next(iter(preview.buttons))


def rosters(world):
    recruits = [one for one in world.playing if one.name.startswith("Recruit")]
    return [len(recruits) / RECRUITS, sum(one.money for one in recruits) / RECRUITS / 7_00]


async def own_rule(discord, store, number):
    if number == 0:
        file = discord.upload("rules.yaml", OWN_RULES.encode())
        await press(discord, TABLE.gm, await asked(discord, TABLE.gm, "activity import", file=file), "Import")
        quote = await asked(discord, TABLE.players[0], "downtime start", activity="Ledgers")
        await press(discord, TABLE.players[0], quote, "Begin only")
    return TABLE.players[0], await asked(discord, TABLE.players[0], "downtime work"), "Confirm"


def own_rules_moves(world):
    ash = named(world, "Ash")
    return [ash.xp, (100_000_000_00 - ash.money) / 6_00, (900_056 - ash.hours) / 56]


async def purchase(discord, store, number):
    if number == 0:
        await pricing.set_price(store, gm_of(TABLE), "Relic", "7", pricing.Listing(stock=STOCK))
    return TABLE.players[0], await asked(discord, TABLE.players[0], "gear buy", item="Relic"), "Confirm"


def purchases(world):
    ash, (relic,) = named(world, "Ash"), world.wares.values()
    return [stacks.total(world.held_by(ash.id)), (100_000_000_00 - ash.money) / 7_00, STOCK - relic.left(0)]


async def import_in_parts(discord, store, number):
    """Ash has one more coin in the export than in the campaign that it replaces."""
    gm, store.part_size = gm_of(TABLE), 32_000
    if number == 0:
        await lengthen_journal(store, gm, ROWS)
    await quotes.begin(store, gm, "Ash", Move(verb="gm.grant", money="1"))
    files = await export_files(store, gm)
    await quotes.begin(store, gm, "Ash", Move(verb="gm.grant", money="-1"))
    assert len(files) > 2
    for file in reversed(files):
        handed = await discord.slash(
            TABLE, TABLE.gm, "campaign import", file=discord.upload(file.name, file.content)
        )
        preview = await result_of(handed)
    return TABLE.gm, preview, "Replace"


def imports(world):
    return [(named(world, "Ash").money - 100_000_000_00) / 1_00]


async def one_whole_journal(store):
    """Once the sweep has had its time, nothing is left of a half-made campaign or of the replaced one."""
    later = Store(store.database, store.dice, lambda: store.clock() + unseen.GIVEN_UP_AFTER)
    await erasure.sweep(later, Shard())
    rows = select(func.count(), func.count(journal.c.move_id.distinct())).where(
        journal.c.verb == "research.work"
    )
    async with store.database.read() as connection:
        assert tuple((await connection.execute(rows)).one()) == (ROWS, ROWS)
        assert await connection.scalar(select(func.count()).select_from(campaigns)) == 1


DEEDS = {
    "an advance": Deed(advance, advances, "have passed in"),
    "a reward": Deed(reward, rewards, "A reward for"),
    "a trade": Deed(trade, trades),
    "an import": Deed(roster, rosters),
    "a data rule's move": Deed(own_rule, own_rules_moves),
    "a purchase": Deed(purchase, purchases),
    "an import in parts": Deed(import_in_parts, imports, audit=one_whole_journal),
}


async def times_made(store, deed):
    """Waits for the bot to run out of work. Half of a deed shows as counts that differ."""
    await idle(store)
    async with store.read(gm_of(TABLE)) as reader:
        assert await health.unbalanced(reader.connection) == []
        (times,) = set(deed.count(reader.world))
    if deed.audit:
        await deed.audit(store)
    return times


async def result_of(asked):
    await until(lambda: asked.replies and "…**" not in asked.replies[-1].text, "the result")
    return asked.replies[-1]


async def press(discord, user, message, label):
    await result_of(await discord.press(TABLE, user, message, label))


@pytest.mark.slow
@pytest.mark.postgres
@pytest.mark.parametrize("name", DEEDS)
async def test_it_is_whole_or_absent_and_then_stands_once(spellwright, discord, database_url, name):
    deed, found = DEEDS[name], Counter()
    await seed(database_url, TABLE)
    async with opened(database_url) as store:
        await store_scholars(store, gm_of(TABLE), SCHOLARS, TABLE.players[2:])
        bot = await (await spellwright()).ready()
        # The first is left to finish, which shows how long a kill can wait.
        button, began = await deed.prepare(discord, store, 0), time.monotonic()
        await press(discord, *button)
        takes = time.monotonic() - began
        for number in range(1, KILLS + 1):
            discord.logins_left = 1000  # or the bot would rightly slow its restarts
            button = await deed.prepare(discord, store, number)
            pressed = await discord.press(TABLE, *button)
            await asyncio.sleep(takes * (number - 0.5) / KILLS)  # spread evenly over its length
            await bot.kill()
            async with store.read(gm_of(TABLE)) as reader:
                under_way = await ledger.under_way(reader)
            bot = await (await spellwright()).ready()
            made = await times_made(store, deed) - number
            told = any("…**" not in reply.text for reply in pressed.replies)
            assert made == 1 if told or under_way else made in (0, 1)
            found["resumed" if under_way else "made" if made else "not made"] += 1
            await press(discord, *button)
            assert await times_made(store, deed) == number + 1
    if deed.announced:
        assert sum(deed.announced in one.text for one in discord.messages[TABLE.channel]) == KILLS + 1
    print(f"\n{KILLS} kills in {name}: {dict(found)}.")


def processes():
    """Each living process, with its parent and how nice it is."""
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if fields[0] != "Z":
                yield int(path.parent.name), int(fields[1]), int(fields[16])


async def typesetter_of(bot):
    """It lowers its priority once it has started."""
    found, own = [], os.nice(0)

    def has_started():
        found.extend(pid for pid, parent, nice in processes() if parent == bot.pid and nice > own)
        return found

    await until(has_started, "the typesetter")
    return found[0]


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="It finds the typesetter in /proc")
async def test_a_print_changes_nothing_and_leaves_no_process(spellwright, discord, database_url):
    await seed(database_url, TABLE)
    async with opened(database_url) as store:
        await quotes.begin(store, gm_of(TABLE), "Ash", Move(verb="gm.grant", spells="Dry Ink"))
        bot = await (await spellwright()).ready()
        await idle(store)
        before = await export_files(store, gm_of(TABLE))
        for _ in range(KILLS):
            discord.logins_left = 1000
            printing = await discord.slash(TABLE, TABLE.players[0], "grimoire print")
            typesetter = await typesetter_of(bot)
            with suppress(ProcessLookupError):
                os.kill(typesetter, signal.SIGSTOP)  # like a long book, it won't end by itself
            await bot.kill()
            try:
                await until(lambda: all(pid != typesetter for pid, *_ in processes()), "it to end")  # noqa: B023
            except AssertionError:
                os.kill(typesetter, signal.SIGKILL)
                raise
            assert sum(len(reply.files) for reply in printing.replies) <= 1
            bot = await (await spellwright()).ready()
        printed = await result_of(await discord.slash(TABLE, TABLE.players[0], "grimoire print"))
        assert [content[:4] for content in printed.files.values()] == [b"%PDF"]
        assert await export_files(store, gm_of(TABLE)) == before
    print(f"\n{KILLS} kills in a print: no process was left.")
