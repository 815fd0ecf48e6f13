"""Players who keep making moves, and the audit of what the database and the channels then hold."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import func, select

from models.tables import advances, campaigns, journal, outbox
from services.advances import ledger
from services.process import health
from tests.wire.process import PATIENCE, until
from tests.wire.seed import IDLER, NAMES, bring_week, gm_of, now, opened
from tests.wire.stand_in import Interaction, Message

WHISPER_HOURS = 100  # each time research passes this many, the GM gets a whisper
WEEK_HOURS = 56
OUTCOMES = {
    "made": ("now has", "already been answered", "was saved"),
    "not made": ("Nothing was changed", "The terms have changed"),
    "unknown": ("can't tell",),
}


@dataclass
class Attempt:
    """A Confirm that was pressed. Its price is unique, which is how the audit finds it in the journal."""

    price: int
    verb: str
    quote: Message
    press: Interaction

    @property
    def outcome(self):
        """What the player was told."""
        if not self.press.replies:
            return "unknown" if self.press.acknowledged_at else "unacknowledged"
        text = self.press.replies[0].text
        found = [outcome for outcome, signs in OUTCOMES.items() if any(sign in text for sign in signs)]
        assert found, text
        return found[0]


class Play:
    def __init__(self, discord, database_url, tables, seed=0):
        self.discord, self.database_url, self.tables = discord, database_url, tables
        self.random = random.Random(seed)
        self.attempts = []
        self.weeks = Counter()
        self._prices = itertools.count(1)
        self._pressed = asyncio.Event()

    @property
    def outcomes(self):
        return Counter(attempt.outcome for attempt in self.attempts)

    async def quote(self, table, player, verb):
        price = next(self._prices)
        if verb == "research.work":
            asked = self.discord.slash(table, player, "research work", hours=WHISPER_HOURS, money=str(price))
        elif verb == "downtime.work":
            asked = self.discord.slash(table, player, "downtime work")
        else:
            asked = self.discord.slash(table, player, "wizard pay", amount=str(price), to=IDLER)
        return price, await (await asked).reply()

    async def confirm(self, table, player, verb, price, quote):
        press = await self.discord.press(table, player, quote, "Confirm")
        self.attempts.append(Attempt(price, verb, quote, press))
        self._pressed.set()
        return self.attempts[-1]

    async def next_press(self):
        self._pressed.clear()
        await asyncio.wait_for(self._pressed.wait(), PATIENCE)

    async def ready_to_confirm(self, verb="research.work"):
        """Gets a quote now, and returns the function that presses its Confirm and waits for the answer."""
        table = self.random.choice(self.tables)
        player = self.random.choice(table.players)
        quoted = await self.quote(table, player, verb)

        async def press():
            attempt = await self.confirm(table, player, verb, *quoted)
            await attempt.press.reply()
            return attempt

        return press

    @asynccontextmanager
    async def going_on(self):
        """Yields the players' tasks. Each finishes its move before this ends, or the audit would race it."""
        ending = asyncio.Event()
        seats = [(table, player) for table in self.tables for player in table.players]
        async with asyncio.TaskGroup() as players:
            yield [players.create_task(self._keep_on(*seat, ending)) for seat in seats]
            ending.set()

    async def more_moves(self, count):
        goal = self.outcomes["made"] + count
        await until(lambda: self.outcomes["made"] >= goal, f"{count} more moves")

    async def bring_weeks(self, share=1.0):
        chosen = [table for table in self.tables if self.random.random() < share]
        self.weeks.update(await bring_week(self.database_url, *chosen))

    async def press_again(self):
        """What a player does who saw no result. The move must then stand exactly once."""
        for attempt in self.attempts:
            for _ in range(5):
                if attempt.outcome == "made":
                    break
                if attempt.press.replies and "Confirm" in attempt.press.replies[0].buttons:
                    attempt.quote = attempt.press.replies[0]  # its terms had changed
                table, player = attempt.press.table, attempt.press.user_id
                attempt.press = await self.discord.press(table, player, attempt.quote, "Confirm")
                await attempt.press.reply()
            assert attempt.outcome == "made", attempt

    async def audit(self):
        """Waits for the bot to run out of work, then holds everything to what the players were told."""
        async with opened(self.database_url) as store:
            await idle(store)
            await self.audit_moves(store, self.attempts)
            for table in self.tables:
                await self._audit_messages(store, table)

    async def audit_moves(self, store, attempts):
        async with store.database.read() as connection:
            assert await health.unbalanced(connection) == []
            rows = (await connection.execute(select(journal.c.verb, journal.c.money))).all()
        booked = Counter((verb, money) for verb, money in rows)
        allowed = {"made": {1}, "not made": {0}, "unacknowledged": {0}, "unknown": {0, 1}}
        for attempt in attempts:
            assert booked[attempt.verb, -100 * attempt.price] in allowed[attempt.outcome], attempt
        assert sum(money for verb, money in rows if verb == "wizard.pay") == 0, "a payment is half made"
        for table in self.tables:
            async with store.read(gm_of(table)) as reader:
                for wizard in (one for one in reader.world.playing if one.name in NAMES):
                    spent = await _rows(reader, "research.work", wizard)
                    (project,) = wizard.projects
                    assert project.money == -sum(row.money for row in spent), "work is half made"
                    assert project.hours == WHISPER_HOURS * len(spent)

    async def _audit_messages(self, store, table):
        weeks = self.weeks[table]
        days = [7 * week for week in range(1, weeks + 1)]
        async with store.read(gm_of(table)) as reader:
            assert (reader.campaign.period, reader.world.charter.day) == (weeks, 7 * weeks)
            whispers = [m.text for m in self.discord.messages[table.gm_channel] if "tangents" in m.text]
            for wizard in reader.world.playing:
                heard = [text for text in whispers if wizard.name in text.partition("'s work")[0]]
                assert len(heard) == len(await _rows(reader, "research.work", wizard)), "whispers are off"
                if wizard.name == IDLER:
                    assert sorted(row.day for row in await _rows(reader, "week.grant", wizard)) == days
                    assert wizard.hours == WEEK_HOURS * (weeks + 1)
        at_table = [message.text for message in self.discord.messages[table.channel]]
        assert not any("tangents" in text for text in at_table)
        reminders = [text for text in at_table if "passed in" in text]
        assert len(reminders) == weeks, reminders
        assert all(f"day {day}" in text for day, text in zip(days, reminders, strict=True))

    async def _keep_on(self, table, player, ending):
        while not ending.is_set():
            await asyncio.sleep(self.random.uniform(0, 0.6))
            verb = self.random.choice(("research.work", "wizard.pay"))
            price, quote = await self.quote(table, player, verb)
            if quote and "Confirm" in quote.buttons:
                attempt = await self.confirm(table, player, verb, price, quote)
                await attempt.press.reply()
            await asyncio.sleep(0.7)  # stays under the bot's limit on one user's commands


async def _rows(reader, verb, wizard):
    own = (journal.c.campaign_id == reader.campaign.id, journal.c.wizard_id == wizard.id)
    return (await reader.connection.execute(select(journal).where(*own, journal.c.verb == verb))).all()


async def idle(store):
    letters = select(func.count()).select_from(outbox).scalar_subquery()
    weeks = select(func.count()).where(campaigns.c.next_due_at <= now()).scalar_subquery()
    unfinished = select(func.count()).where(advances.c.status.in_(ledger.UNFINISHED)).scalar_subquery()
    for _ in range(PATIENCE * 5):
        async with store.database.read() as connection:
            if not await connection.scalar(select(letters + weeks + unfinished)):
                return
        await asyncio.sleep(0.2)
    raise AssertionError("The outbox never emptied, or a week never came")
