"""The promises that every rule system keeps, checked at each move of a random campaign."""

import re
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from models import tables, worlds
from rules.plans import Incomplete
from rules.play import engine
from rules.systems import scene_of
from rules.values import Refusal
from rules.words.text import STRONG, plain
from services.core.cards import move_buttons, move_from_button
from tests.support import random_moves
from tests.support.cases import slow_except
from tests.support.plain_cards import check_quote
from tests.support.random_play import SEEDS, Choice, button, random_play
from tests.support.systems import ALL_RULES, PRESETS


def text_of(card):
    return "\n".join((card.title, *card.lines))


def quoted(world, card, *, and_work):
    """Money and hours, read off the card as its player would read them."""
    money = hours = 0
    said = re.search(r"^(?:Cost: (.*), leaving|Pay (.*?)(?: to .*)?$)", text_of(card), re.MULTILINE)
    start, to_begin, work = (said[1] or said[2]).partition(" to begin") if said else ("", "", "")
    if not to_begin and any(one.label == "Begin only" for one in card.buttons):
        start, work = "", start
    for price in filter(None, (start, work.removeprefix(", then ") if and_work else "")):
        for part in re.sub(r"[0-9,]+ [a-z]+ [(](.+)[)]", r"\1", price).split(" and "):
            if re.search(r" (h|days?|weeks?|actions?)$", part):
                hours += world.hours(part)
            else:
                money += world.amount(part)
    if sale := re.search(r" gets (.*), (?:[0-9]+% of the list|the GM's) price", text_of(card)):
        money -= world.amount(sale[1])
    return money, hours


def told(world, cards, verb):
    """The money that a roll took or brought, as its result says."""
    said = "\n".join(text_of(card).partition(f"{STRONG}Next: ")[0] for card in cards)
    return sum(
        map(world.amount, re.findall(rf" {verb} ((?:[0-9][0-9,.]* [a-z]p ?)+)(?![0-9 ]*for|[0-9])", said))
    )


async def stored(play):
    """The world as its rows have it, past the store's cache, and how many rows the logs have."""
    async with play.store.database.read() as connection:
        world = await worlds.load(connection, (await connection.execute(select(tables.campaigns))).one())
        logs = (tables.journal, tables.outbox, tables.requests)
        return world, [await connection.scalar(select(func.count()).select_from(log)) for log in logs]


@pytest.mark.parametrize("rules", slow_except(ALL_RULES, "vancian"))
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_quote_is_plain_and_its_cost_is_what_is_charged(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        paid = 0
        for step in range(35):
            if step % 7 == 6:
                await play.week()
            choice, before, and_work = await play.choose(), await play.world(), step % 2 == 0
            try:
                quote = await play.quote(choice)
            except Refusal:
                continue
            if not button(quote, "confirm"):
                continue
            assert await play.world() == before, "a quote changes nothing"
            check_quote(plain(text_of(quote)), [one.label for one in quote.buttons])
            card = await play.confirm(choice.caller, quote, and_work=and_work)
            if button(card, "withdraw"):
                assert await play.world() == before, "a request reserves nothing"
            shown = len(play.cards)
            await play.answer_requests()
            answers = play.cards[shown:]
            if button(card, "withdraw") and (not answers or any(a.settles != "Approved" for a in answers)):
                continue  # turned down, or quoted anew
            was, now = choice.wizard, (await play.world()).wizards[choice.wizard.id]
            # A start whose own roll fails leaves no work to pay for.
            failed_start = card.tone == "bad" and "is rolled first" in text_of(quote)
            cost = quoted(before, quote, and_work=and_work and not failed_start)
            results = play.cards[shown - 1 :] if rules in PRESETS and choice.move.verb != "wizard.pay" else []
            fine, gain = (told(before, results, verb) for verb in ("pays", "(?:earns|gets)"))
            assert not fine or re.search("more money|(pay|cost) [0-9]", "".join(quote.lines)), (
                "the quote warns of it"
            )
            assert (was.money - now.money - fine + gain, was.hours - now.hours) == cost, quote
            paid += any(cost)
        assert paid >= 3


@pytest.mark.parametrize("rules", slow_except(ALL_RULES, "college"))
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_refusal_changes_nothing_and_says_why(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        await play.run(8)
        verbs = random_moves.SYSTEM_VERBS + random_moves.COMMON_VERBS
        before, world = await stored(play), await play.world()
        refused = 0
        for _ in range(60):
            wizard = play.rng.choice(world.playing)
            scene = scene_of(world, wizard)
            move = random_moves.typed_move(play.rng, scene, verbs, likely=False)
            if not random_moves.allowed(scene, move):
                assert await play.attempt(Choice(play.caller(wizard), wizard, move)) is None
                assert play.refusals[-1].endswith((".", "?")), play.refusals[-1]
                refused += 1
        assert refused >= 20
        assert await stored(play) == before


@pytest.mark.parametrize("rules", slow_except(ALL_RULES, "tutelage"))
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_listed_move_can_be_made(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        listed = 0
        for step in range(30):
            if step % 6 == 5:
                await play.week()
                await play.answer_requests()
            choice, world = await play.choose(), await play.world()
            # One move goes through the services. All the others are made on the rules alone.
            scene = replace(scene_of(world, choice.wizard), token=str(step))
            for offer in engine.open_moves(scene):
                [target] = (one.target for one in move_buttons("c" * 12, "w" * 12, [offer]))
                assert len(target) <= 100
                assert move_from_button(*target.split(":")[4:]) == offer.move
                listed += 1
                try:
                    plan = engine.plan(scene, offer.move)
                except Incomplete:
                    continue
                assert not [hint for hint in plan.hints if "make no use" in hint], offer
                if not plan.consents:
                    turn = engine.make(scene, plan, lambda sides: play.rng.randint(1, sides))
                    assert turn.notes, offer
            made = await play.attempt(choice)
            # The form for free spells is filled in with no spell's name.
            is_excused = made or not choice.listed or choice.move.verb == "learn.free"
            assert is_excused or "already asked" in play.refusals[-1], play.refusals[-1]
        assert listed >= 15


@pytest.mark.parametrize("rules", slow_except(ALL_RULES, "jar"))
@pytest.mark.parametrize("seed", SEEDS)
async def test_the_same_dice_give_the_same_result(tmp_path, rules, seed):
    async def told():
        async with random_play(tmp_path, rules, seed) as play:
            await play.run(25)
            held, _ = await play.books()
            return held, [(card.title, card.lines, [b.label for b in card.buttons]) for card in play.cards]

    assert await told() == await told()
