"""What holds of every rule, tried on rules that are made at random."""

import os
import re
from collections import Counter
from random import Random

import pytest

from rules.moves import Move
from rules.odds.card import GAINED
from rules.own import campaign, odds
from rules.own.changing import editing
from rules.own.counting.states import forecast
from rules.own.effects.effect import FIELD
from rules.own.effects.reading import EFFECTS
from rules.own.files.reading import read_file
from rules.own.files.writing import write
from rules.own.mistakes import Fault
from rules.own.play.making import work_on
from rules.values import Refusal
from services.activities import changing
from services.requests import answering
from tests.support.data_rules import pupil_under
from tests.support.own.brute_force import WON, BruteForce, TooLarge, next_move
from tests.support.own.random_rules import STARTS, random_rule
from tests.support.pupil import seeded
from tests.support.random_play import Choice, random_play, standing_moves, stored_world, take_back

pytestmark = pytest.mark.slow

# RULE_BATCHES=100 searches further.
BATCHES = range(int(os.environ.get("RULE_BATCHES", "2")))


def seeds(batch, size):
    return range(batch * size, (batch + 1) * size)


def counted(rule, pupil):
    (listed,) = campaign.rules_of(pupil.world.charter).listed
    work = odds.supposed(pupil.scene, listed, rule.spell and pupil.spell(rule.spell))
    return forecast(odds.outset_of(pupil.scene, work, Move(verb="", answer=rule.typed_answers)), 2000)


def effects_in(pupil):
    (listed,) = campaign.rules_of(pupil.world.charter).listed
    return {type(effect) for effect in listed.activity.effects}


def agrees_with_play(rule, pupil, most_moves):
    """False where there are too many ways to count."""
    try:
        ahead = counted(rule, pupil)
        if ahead.games:
            return False
        played = BruteForce(rule, pupil, most_moves)
    except (Fault, TooLarge):
        return False
    assert ahead.success == played.mean(WON), rule.text
    assert ahead.tallies.get(GAINED, 0) - ahead.money == played.mean("money"), rule.text
    assert ahead.hours == -played.mean("hours"), rule.text
    # A field that follows another, as vigour does, also changes when no effect names it.
    for field in ("arcana", "xp", "full_vigour" if "full vigour" in rule.text else "vigour"):
        assert ahead.tallies.get((FIELD, field), 0) == played.mean(field), (field, rule.text)
    for figure in ("hours", "money"):
        if not ahead.loops and not (figure == "money" and GAINED in ahead.tallies):
            for amount in {getattr(one, figure) - less for one in ahead.by(figure)[:4] for less in (0, 1)}:
                exact = played.won_within(figure, amount)
                assert ahead.within(figure, amount).done == pytest.approx(exact, abs=1e-4), rule.text
    return True


@pytest.mark.parametrize("batch", BATCHES)
def test_exact_odds_are_those_of_every_way_that_real_play_can_go_with_every_effect(batch):
    wanted = Counter(dict.fromkeys(EFFECTS, 2 if batch else 1))
    for seed in seeds(batch, 1000):
        rule = random_rule(seed, small=True)
        pupil = rule.pupil()
        if (new := effects_in(pupil) & wanted.keys()) and agrees_with_play(rule, pupil, 100):
            wanted -= Counter(new)
        if not wanted:
            break
    assert not wanted


@pytest.mark.parametrize("batch", BATCHES)
def test_a_quotes_price_is_what_confirm_takes(batch):
    seen = Counter()
    for seed in seeds(batch, 40 if batch else 20):
        rule, rng, dice = random_rule(seed), Random(seed), seeded(seed)
        pupil = rule.pupil(money=rng.choice([8_00, 1000_00]), hours=rng.choice([5, 20, 1000]))
        for _ in range(8):
            before = pupil.wizard
            try:
                move, plan = next_move(pupil, rule)
                turn = pupil.do(move, roll=dice)
            except Refusal:
                break
            told = pupil.told(turn)
            # An effect that hangs on the dice can't be quoted, so the card tells of it instead.
            is_open = not turn.dice and "secret" not in rule.text
            money, hours = before.money - pupil.wizard.money, before.hours - pupil.wizard.hours
            if not re.search(
                r"(earns|gets|pays) [\d,.]+ [gs]p" if not is_open else r"(earns|gets) [\d,.]+ [gs]p", told
            ):
                assert money == plan.money, (rule.text, told)
                seen["money"] += money > 0
            if not re.search("free again|of downtime" + ("" if is_open else "|loses [0-9]"), told):
                is_a_most = "Any time that isn't needed is given back" in "".join(plan.lines)
                assert hours <= plan.hours if is_a_most else hours == plan.hours, (rule.text, told)
                seen["hours"] += hours > 0
            if not pupil.wizard.projects:
                break
    assert min(seen["money"], seen["hours"]) >= 5, seen


@pytest.mark.parametrize("batch", BATCHES)
def test_export_and_import_give_the_same_rule(batch):
    for seed in seeds(batch, 15 if batch else 8):
        rule = random_rule(seed)
        charter = rule.pupil().world.charter
        exported = write(editing.exported(charter))
        assert read_file(exported)[0].as_text() == read_file(rule.text)[0].as_text(), exported
        assert pupil_under(exported).world.charter == charter, exported


@pytest.mark.parametrize("batch", BATCHES)
async def test_a_move_and_its_undo_restore_the_state(tmp_path, batch):
    undone = 0
    async with random_play(tmp_path, "own", batch) as play:
        for seed in seeds(batch, 8 if batch else 3):
            rule = random_rule(seed)
            try:
                preview = await changing.import_file(play.store, play.gm, rule.text.encode())
            except Refusal as refusal:
                assert "round and round" in str(refusal)
                continue
            await changing.confirm(play.store, play.gm, *first_button(preview))
            wizard_id = (await play.world()).playing[0].id
            for attempt in range(4):
                before, count = await play.world(), len(await standing_moves(play))
                wizard = before.wizards[wizard_id]
                # A rule can go on asking the GM for longer than `made` answers.
                if (attempt and not wizard.projects) or await play.pending():
                    break
                spell = {"other": None, "scrolls": "Ember Dart"}.get(rule.kind, "Latchword")
                move = (
                    work_on(wizard.projects[0])
                    if wizard.projects
                    else Move(verb=STARTS[rule.kind], spell=spell)
                )
                choice = Choice(play.caller(wizard), wizard, move.but(answer=rule.typed_answers))
                await made(play, choice, rule)
                for mover, _ in reversed((await standing_moves(play))[count:]):
                    await take_back(play, mover)
                    undone += 1
                assert await stored_world(play) == before, rule.text
                assert not await play.pending(), rule.text
                await made(play, choice, rule)  # for good, so that the next move starts from somewhere new
            while await play.pending():
                await take_back(play, wizard_id)
            held, booked = await play.books()
            assert held == booked
            async with play.store.change(play.gm) as writer:
                wizard = writer.world.wizards[wizard_id]
                known = tuple(
                    one for one in wizard.known if writer.world.spells[one.spell].name != "Latchword"
                )
                writer.world = writer.world.put(wizard.but(projects=(), known=known, conditions=(), locks={}))
    assert undone >= 3


def first_button(card):
    return card.buttons[0].target.split(":")[3:4]


async def made(play, choice, rule):
    """With the GM's answers to whatever it asks."""
    await play.attempt(choice)
    for _ in range(4):
        for row in await play.pending():
            try:
                if row.status == "offered":
                    await play.confirm(
                        choice.caller, await answering.review(play.store, choice.caller, row.id)
                    )
                else:
                    await answering.approve(play.store, play.gm, row.id, answers=rule.answers)
            except Refusal:
                await answering.withdraw(play.store, choice.caller, row.id)
