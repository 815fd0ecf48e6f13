"""Random play with goods, beside a ledger of its own that says what there should be.

async with random_market(tmp_path, seed) as market:
    await market.step()    # one act, and then the world is checked against the ledger
"""

from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import select

from models.tables import journal, outbox
from rules.moves import Move
from rules.values import Refusal
from services.activities import browsing, changing
from services.campaign import campaigns, house_rules, trusting
from services.moves import quotes, stopped_orders
from services.party import rewards
from services.shop import pricing
from services.undo import last_advance, last_move
from tests.support.files import exported, move_to_another_server
from tests.support.random_play import button, random_play, standing_moves, stored_world, take_back

PRICES = {"Harp": 30_00, "Silver ink": 4_00, "Peg": 7, "Charm": 25_00}
HARP_COST, CHARM_COST, INKS_IN_A_CHARM = 15_00, 10_00, 3
CHARMS = b"""
activities:
  - name: Charms
    steps: [{cost: 10, time: 2 days, then: [use up 3 items Silver ink, give item Charm]}]
"""
WORK = (("Crafting", "harp"), ("Charms", ""), ("Charms", ""), ("Odd jobs", ""))
WAGES = {7: 4_00, 14: 8_00, 19: 12_00, 20: 20_00}  # of Odd jobs, by the highest face that earns it
TRUSTED = ("trust_income", "trust_party_purse", "trust_sheets")
ACTS = {
    **dict.fromkeys(("buy", "week", "undo"), 4),
    **dict.fromkeys(("sell", "use", "give", "deposit", "withdraw", "trade", "reward", "price"), 2),
    **dict.fromkeys(("start", "repeat", "go_on"), 2),
    **dict.fromkeys(("income", "trust", "share"), 1),
    "export": 0.5,
}


@dataclass
class Shelf:
    size: int
    period: int
    since: int
    sold: Counter = field(default_factory=Counter)  # by period

    def period_of(self, day):
        return (day - self.since) // self.period if self.period else 0

    def left(self, day):
        return self.size - self.sold[self.period_of(day)]


def counted(world):
    """All the coins and listed goods, whoever holds them."""
    found = Counter(coins=sum(one.money for one in world.wizards.values()))
    for item in world.items_in_play:
        found[item.name] += item.count if item.name in PRICES else 0
    return found


def goods_of(world):
    held = Counter()
    for item in world.items_in_play:
        held[item.holder_id, item.name] += item.count
    stock = {ware.name: ware.left(world.charter.day) for ware in world.wares.values()}
    return held, stock, {one.id: one.money for one in world.wizards.values() if one.money}


class Market:
    def __init__(self, play):
        self.play, self.rng, self.done = play, play.rng, Counter()
        self.prices, self.shelves, self.percent, self.day = dict(PRICES), {}, 50, 0
        self.ledger = Counter()  # coins, and goods by name
        self.entries = {}  # what each single move has entered in it, and on which shelf
        self.d20s = []

    async def set_up(self):
        store, gm, dice = self.play.store, self.play.gm, self.play.store.dice

        def watched(sides):
            face = dice(sides)
            self.d20s += [face] * (sides == 20)
            return face

        store.dice = watched
        await campaigns.edit(store, gm, campaigns.Edit(log_channel_id=5000))
        await browsing.add(store, gm, "ours/odd-jobs")
        await changing.confirm(store, gm, *button(await changing.import_file(store, gm, CHARMS), "activity"))
        for name, price in PRICES.items():
            await pricing.set_price(store, gm, name, f"{price} cp", pricing.Listing())
        for wizard in (await self.play.world()).playing:
            await quotes.begin(store, gm, wizard.id, Move(verb="gm.set", field="tools", value="yes"))
        self.ledger = counted(await self.play.world())

    async def step(self):
        [act] = self.rng.choices(list(ACTS), list(ACTS.values()))
        self.world = await self.play.world()
        self.wizard, self.other = self.rng.sample(self.world.playing, 2)
        self.name, self.count = self.rng.choice(list(PRICES)), self.rng.choice((1, 1, 2, 3, 7))
        try:
            await getattr(self, act)()
            self.done[act] += 1
        except Refusal:
            assert await self.play.world() == self.world, act
        world = await self.play.world()
        assert counted(world) == self.ledger, act
        for name in PRICES:
            [ware] = [one for one in world.wares.values() if one.name == name]
            left = self.shelves[name].left(self.day) if name in self.shelves else None
            assert ware.left(world.charter.day) == left, (act, name)
        assert all(item.holder_id in world.wizards for item in world.items_in_play), act
        held, booked = await self.play.books()
        assert held == booked, act

    # The ledger

    async def enter(self, change, sold=0):
        self.ledger.update(change)
        shelf = self.shelves.get(self.name) if sold else None
        if shelf:
            shelf.sold[shelf.period_of(self.day)] += sold
        async with self.play.store.read(self.play.gm) as reader:
            moves = reader.select(journal.c.move_id).where(journal.c.undoable)
            key = await reader.connection.scalar(moves.order_by(journal.c.seq.desc()).limit(1))
        self.entries[key] = change, shelf, shelf and shelf.period_of(self.day), sold

    async def receipts(self):
        """No courier runs here, so they all wait, and an undo withdraws its move's."""
        async with self.play.store.database.read() as connection:
            cards = await connection.scalars(select(outbox.c.card).where(outbox.c.route == "log"))
            return sum(not card.get("pings") for card in cards)

    async def move(self, verb, **options):
        caller = self.play.caller(self.wizard)
        card = await quotes.begin(self.play.store, caller, self.wizard.id, Move(verb=verb).but(**options))
        return await self.play.confirm(caller, card)

    async def deal(self, verb, change, *, sold=0, receipts=1, **options):
        before = await self.receipts()
        await self.move(verb, **options)
        assert await self.receipts() == before + receipts, verb
        await self.enter(change, sold)

    def some(self, holder_id):
        """Mostly what is there to be had, and now and then more."""
        held = [one for one in self.world.held_by(holder_id) if one.name in PRICES]
        if held and self.rng.random() < 0.9:
            item = self.rng.choice(held)
            self.name, self.count = item.name, self.rng.randint(1, item.count)
        return f"{self.count} {self.name}"

    # Dealing

    async def buy(self):
        change = {"coins": -self.prices[self.name] * self.count, self.name: self.count}
        await self.deal("gear.buy", change, sold=self.count, item=self.name, count=self.count)

    async def sell(self):
        self.some(self.wizard.id)
        change = {"coins": self.prices[self.name] * self.count * self.percent // 100, self.name: -self.count}
        await self.deal("gear.sell", change, item=self.name, count=self.count)

    async def use(self):
        self.some(self.wizard.id)
        await self.deal("gear.use", {self.name: -self.count}, receipts=0, item=self.name, count=self.count)

    async def give(self):
        self.some(self.wizard.id)
        await self.deal("gear.give", {}, item=self.name, count=self.count, to=self.other.name)
        held = goods_of(await self.play.world())[0] - goods_of(self.world)[0]
        assert held == {(self.other.id, self.name): self.count}

    async def deposit(self):
        await self.deal("party.deposit", {}, items=self.some(self.wizard.id), money="3.07")

    async def withdraw(self):
        purse = next((one.id for one in self.world.wizards.values() if one.treasury), "")
        card = await self.move("party.withdraw", items=self.some(purse), money="1.01")
        assert bool(button(card, "withdraw")) != self.is_trusted("trust_party_purse")
        await self.play.answer_requests()

    async def trade(self):
        given, asked = self.some(self.wizard.id), self.some(self.other.id)
        await self.move("party.trade", to=self.other.name, items=given, for_items=asked, for_money="2.50")
        await self.play.answer_requests()

    async def income(self):
        card = await self.move("wizard.income", money="12", reason="A wager")
        assert bool(button(card, "withdraw")) != self.is_trusted("trust_income")
        await self.play.answer_requests()
        if await self.play.world() != self.world:
            await self.enter({"coins": 12_00})

    async def reward(self):
        store, gm, split = self.play.store, self.play.gm, self.rng.random() < 0.5
        things = {"items": f"{self.name} x{self.count}", "dice": self.rng.choice(("", "d6"))}
        names = f"{self.wizard.name}; {self.other.name}"
        preview = await rewards.reward(store, gm, names, None, money="10.01", split=split, **things)
        await rewards.confirm(store, gm, *button(preview, "reward"))
        await self.enter({"coins": 10_01 if split else 20_02, self.name: 2 * self.count})

    # The GM's settings

    async def price(self):
        name, size, period = self.name, self.rng.choice((None, 0, 4, 20)), self.rng.choice((0, 7, 10))
        price = PRICES[name] if name == "Harp" else self.rng.choice((1, 2)) * PRICES[name]
        listing = pricing.Listing(unlimited=True) if size is None else pricing.Listing(size, f"{period} days")
        await pricing.set_price(self.play.store, self.play.gm, name, f"{price} cp", listing)
        self.prices[name] = price
        self.shelves.pop(name, None)
        self.shelves |= {} if size is None else {name: Shelf(size, period, self.day)}

    async def share(self):
        self.percent = self.rng.choice((0, 33, 50, 100))
        await house_rules.change(self.play.store, self.play.gm, "sell_percent", str(self.percent))

    async def trust(self):
        await trusting.tick(self.play.store, self.play.gm, *self.rng.sample(TRUSTED, self.rng.randint(0, 2)))

    def is_trusted(self, kind):
        return bool(self.world.charter.house.get(kind))

    # Work

    async def start(self):
        activity, answer = self.rng.choice(WORK)
        count = len(await standing_moves(self.play))

        async def back():
            for wizard_id, _ in reversed((await standing_moves(self.play))[count:]):
                await take_back(self.play, wizard_id)

        await self.work(self.move("downtime.start", activity_name=activity, answer=answer), back)

    async def repeat(self):
        (activity, answer), budget = self.rng.choice(WORK), self.rng.choice((None, None, "60"))
        await self.move("downtime.plan", project=activity, repeat=True, answer=answer, money=budget)

    async def go_on(self):
        caller = self.play.caller(self.wizard)

        async def press():
            await self.play.confirm(
                caller, await stopped_orders.go_on(self.play.store, caller, self.wizard.id)
            )

        await self.work(press())

    async def week(self):
        async def back():
            store, gm = self.play.store, self.play.gm
            preview = await last_advance.preview(store, gm)
            await last_advance.undo(store, gm, *button(preview, last_advance.ACTION))

        await self.work(self.play.week(), back, days=7)

    async def work(self, doing, back=None, days=0):
        """What was made says what must have been bought and paid, and the dice say what was earned."""
        self.d20s.clear()
        receipts = await self.receipts()
        await doing
        world = await self.play.world()
        if back and self.rng.random() < 0.3:
            await back()
            assert goods_of(await stored_world(self.play)) == goods_of(self.world)
            assert await self.receipts() == receipts
            self.done["work undone"] += 1
            return
        now, was, self.day = counted(world), counted(self.world), self.day + days
        harps, charms = now["Harp"] - was["Harp"], now["Charm"] - was["Charm"]
        inks = now["Silver ink"] - was["Silver ink"] + INKS_IN_A_CHARM * charms
        assert min(harps, charms, inks) >= 0
        assert (await self.receipts() > receipts) == (inks > 0)
        paid = harps * HARP_COST + charms * CHARM_COST + inks * self.prices["Silver ink"]
        paid += paid_ahead(world) - paid_ahead(self.world)
        earned = sum(next(pay for most, pay in WAGES.items() if face <= most) for face in self.d20s)
        made = {"Harp": harps, "Charm": charms, "Silver ink": inks - INKS_IN_A_CHARM * charms}
        self.ledger.update(made, coins=earned - paid)
        if shelf := self.shelves.get("Silver ink"):
            shelf.sold[shelf.period_of(self.day)] += inks
        self.done.update(harps=harps, charms=charms, inks=inks, wages=len(self.d20s))

    # Going back, and moving house

    async def undo(self):
        """Any earlier deal, and not only the latest."""
        if not self.entries:
            raise Refusal("There is nothing to undo.")
        store, gm, key = self.play.store, self.play.gm, self.rng.choice(list(self.entries)[-6:])
        await last_move.undo(store, gm, *button(await last_move.preview_move(store, gm, key), "undo"))
        change, shelf, period, sold = self.entries.pop(key)
        self.ledger.subtract(change)
        if shelf:
            shelf.sold[period] -= sold

    async def export(self):
        content = await exported(self.play)
        await move_to_another_server(self.play, content)
        assert await self.play.world() == self.world
        assert await exported(self.play) == content
        log = campaigns.Edit(log_channel_id=self.play.gm.channel_id + 5000)
        await campaigns.edit(self.play.store, self.play.gm, log)
        self.entries.clear()


def paid_ahead(world):
    """For work that is under way."""
    costs = {"Crafting": HARP_COST, "Charms": CHARM_COST}
    under_way = (one for wizard in world.playing for one in wizard.projects if one.hours)
    return sum(costs.get(one.title, 0) for one in under_way)


@asynccontextmanager
async def random_market(folder, seed):
    """A 5e game, with the jar's research for the sake of its dice."""
    async with random_play(folder, "5e-2024", f"market {seed}", borrowed={"research": "jar"}) as play:
        market = Market(play)
        await market.set_up()
        yield market
