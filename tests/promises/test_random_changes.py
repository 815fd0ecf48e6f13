"""Random play in which parties, coins, settings and rules change while quotes, requests and work are open.

Throughout, what was shown is what happens, dice stand, and every export can be imported.
"""

import asyncio
import re
from collections import Counter
from contextlib import suppress

import pytest

from rules.moves import Move
from rules.own.changing import editing
from rules.own.files.reading import read_file
from rules.own.files.writing import write
from rules.own.stored import Sheet
from rules.own.walking.position import Run
from rules.values import Refusal
from rules.words.text import plain
from services.activities import changing
from services.campaign import campaigns, house_rules
from services.core.cards import Card
from services.imports.campaigns import archive
from services.moves import quotes
from services.party import parties
from services.requests import answering
from tests.support.files import assert_balanced, check_export, exported
from tests.support.random_play import SEEDS, Choice, button, random_play

RULES = """
fields: {revels: 0, settled: 0, bought: 0}
activities:
  - {name: Haggle, steps: {cost: d100, time: 1 day}, success: add 1 to bought}
  - {name: Permit, approval: yes, steps: {cost: 3 pp, time: 1 hour}}
  - name: Revel
    steps:
      - {cost: 5, then: add 1 to revels, roll: 30%, pass: succeed}
      - {ask: {how: {question: How?, choices: [fine, stocks], default: fine}}, cost: 2d6}
    success: add 1 to settled
"""
SETTINGS = {"hours_per_day": ["6", "8"], "price_factor": ["1", "2"], "routine_income": ["5", "500"]}
PLAIN_SUMS = ("wizard.income", "wizard.pay", "party.deposit", "party.withdraw", "party.trade")


def text_of(card):
    return plain("\n".join([card.title, *card.lines]))


class Unsettled:
    def __init__(self, play):
        self.play, self.rng, self.store, self.gm = play, play.rng, play.store, play.gm
        self.quotes = []  # each with its caller, and its move's verb
        self.shown = {}  # by request: what its player last confirmed, and what the other side last agreed to
        self.prices = {}  # by wizard, and by how often they have bought: what Haggle's die showed
        self.seen = Counter()

    async def begin(self):
        await campaigns.edit(self.store, self.gm, campaigns.Edit(coin="gp", coins="pp 10"))
        await self.stores(await changing.import_file(self.store, self.gm, RULES.encode()))
        for party, wizard in zip("AAB", (await self.play.world()).playing, strict=True):
            await parties.add(self.store, self.gm, party, wizard.name)
            await self.play.attempt(
                Choice(self.play.caller(wizard), wizard, Move(verb="party.deposit", money="900"))
            )

    async def stores(self, preview):
        if token := button(preview, "activity"):
            await changing.confirm(self.store, self.gm, *token)

    async def step(self):
        actions = [self.quote] * 5 + [self.press] * 5 + [self.answer] * 2 + [self.change] * 4 + [self.other]
        with suppress(Refusal):
            await self.rng.choice(actions)()
        for wizard in (await self.play.world()).playing:
            self.check_dice(wizard)

    async def other(self):
        await (self.play.week() if self.rng.random() < 0.5 else self.play.attempt(await self.play.choose()))

    async def change(self):
        rng, wizards = self.rng, (await self.play.world()).playing
        setting = rng.choice(list(SETTINGS))
        match rng.randrange(4):
            case 0:
                await parties.add(self.store, self.gm, rng.choice("AB"), rng.choice(wizards).name)
            case 1:
                await campaigns.edit(
                    self.store, self.gm, campaigns.Edit(coins=f"pp {rng.choice([5, 10, 20])}")
                )
            case 2:
                await house_rules.change(self.store, self.gm, setting, rng.choice(SETTINGS[setting]))
            case 3:
                cost = f"{rng.randint(1, 9)} pp"
                await self.stores(await changing.edit(self.store, self.gm, "Permit", {"cost": cost}))

    async def quote(self):
        rng = self.rng
        wizard, other = rng.sample((await self.play.world()).playing, 2)
        money, name = f"{rng.randint(1, 9)} pp", rng.choice(["Haggle", "Haggle", "Revel", "Permit"])
        move = rng.choice(
            [
                Move(verb="wizard.income", money=money, reason="Loot"),
                Move(verb="wizard.pay", money=money, to=other.id),
                Move(verb=rng.choice(["party.deposit", "party.withdraw", "party.withdraw"]), money=money),
                Move(verb="party.trade", to=other.id, for_money=money),
                *[Move(verb="downtime.start", activity_name=name)] * 3,
                *(
                    Move(verb=f"downtime.{rng.choice(['work', 'abandon', 'abandon'])}", project=one.id)
                    for one in wizard.projects * 2
                ),
            ]
        )
        caller = self.play.caller(wizard)
        self.quotes.append((caller, await quotes.begin(self.store, caller, wizard.id, move), move.verb, []))

    async def press(self):
        if not self.quotes:
            return
        caller, quote, verb, agreed = self.quotes.pop(self.rng.randrange(len(self.quotes)))
        if not (token := button(quote, "confirm")):
            return
        card = await self.checked(quotes.confirm(self.store, caller, token[0]), verb, [quote, *agreed])
        if card.title.startswith("The terms have changed"):
            self.seen["quoted again"] += 1
            self.quotes.append((caller, card, verb, agreed))
        elif request := button(card, "withdraw"):
            self.shown[request[0]] = [quote]
        self.seen[verb] += 1

    async def answer(self):
        if self.rng.random() < 0.5:
            await self.change()
        if not (rows := [row for row in await self.play.pending() if row.id in self.shown]):
            return
        row, wizards = self.rng.choice(rows), (await self.play.world()).wizards
        verb, player = row.move["verb"], self.play.caller(wizards[row.wizard_id])
        if row.status == "offered":
            quote = await answering.review(self.store, player, row.id)
            self.quotes.append((player, quote, verb, self.shown.pop(row.id)[1:]))
            return
        self.shown[row.id].append(Card.model_validate(row.card))
        asked = self.play.caller(wizards[row.teacher_id]) if row.teacher_id else self.gm
        card = await self.checked(answering.approve(self.store, asked, row.id), verb, self.shown[row.id])
        self.seen[card.settles] += 1

    async def checked(self, press, verb, cards):
        """Each purse that moves, and by how much, is on the last card of everyone who had a say."""
        before = await self.play.world()
        card = await press
        after = await self.play.world()
        for key, wizard in after.wizards.items():
            was = before.wizards.get(key)
            moved = wizard.money - (was.money if was else 0)
            begun = [
                one for one in wizard.projects if was and not was.project(one.id) and one.title == "Permit"
            ]
            figures = [one.money_needed for one in begun] + [abs(moved)] * (moved and verb in PLAIN_SUMS)
            for text in map(text_of, cards):
                assert all(re.search(rf"(?<![\d,]){figure // 100} gp", text) for figure in figures), text
                assert not (moved and wizard.treasury) or f"purse of {wizard.party}" in text, text
            if moved and verb == "downtime.work":
                assert re.search(rf"Cost: .*\b{-moved // 100} gp", text_of(cards[0])), text_of(cards[0])
        return card

    def check_dice(self, wizard):
        fields, work = wizard.part(Sheet).fields, {one.title: one for one in wizard.projects}
        is_owed = "Revel" in work and work["Revel"].part(Run).at.step == 1
        assert fields.get("revels", 0) - fields.get("settled", 0) == is_owed
        if "Haggle" in work:
            price, key = work["Haggle"].part(Run).at.values["cost"], (wizard.id, fields.get("bought", 0))
            first_id, first_price = self.prices.setdefault(key, (work["Haggle"].id, price))
            assert price == first_price
            self.seen["begun anew"] += first_id != work["Haggle"].id

    async def check_exports(self):
        world, content = await self.play.world(), await exported(self.play)
        read = await asyncio.to_thread(archive.read_archive, [content])
        check_export(read)
        assert read.world() == world
        rules = write(editing.exported(world.charter))
        assert write(editing.exported(editing.with_file(world.charter, *read_file(rules)))) == rules


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["own", "5e-2014", "pf-2", "bx", "adept", "vancian"])
async def test_the_promises_hold_while_everything_changes(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        table = Unsettled(play)
        await table.begin()
        wanted = {"quoted again", "Approved", "Answered", "begun anew"}
        for rounds in range(1, 16):
            for _ in range(100):
                await table.step()
            await table.check_exports()
            if rounds >= 4 and wanted <= set(+table.seen):
                break
        await assert_balanced(play)
        assert wanted <= set(+table.seen)
