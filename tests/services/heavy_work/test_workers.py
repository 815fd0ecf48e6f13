"""Floods of heavy work, judged by the steps and turns that each asker gets."""

import asyncio
import threading
from fractions import Fraction
from functools import cached_property

import pytest

from rules.moves import Move
from rules.odds import chain, steps
from rules.odds.chain import SUCCESS, Edge
from rules.play import odds as asking
from rules.values import Refusal
from services.core.transactions import Caller
from services.heavy_work import errands, workers
from services.heavy_work.errands import Errand
from services.heavy_work.turns import HEAD_START, MOST_RUNNING, MOST_WAITING
from services.heavy_work.workers import STEPS_IN_A_TURN, heavy
from services.moves import odds
from tests.support.data_rules import playing_by, scene


@pytest.fixture
def by_steps_alone(monkeypatch):
    """A turn ends by its steps, however busy the machine is."""
    monkeypatch.setattr(workers, "LONGEST_TURN", 60)
    monkeypatch.setattr(workers, "LONGEST_PAUSE", 60)


def ask(errand, asking, log=None):
    """Runs it as a command would be run. Each step adds the errand to the log."""

    async def run():
        errands.CURRENT.set(errand)
        with steps.watched_by(lambda taken: log is None or log.extend([errand] * taken)):
            return await asking()

    return asyncio.create_task(run())


def walk(turns):
    def work():
        for _ in range(turns * STEPS_IN_A_TURN - 1):
            steps.take()
        return turns

    return lambda: heavy(work)


async def until(is_so):
    while not is_so():  # noqa: ASYNC110
        await asyncio.sleep(0.001)


async def test_a_flood_of_the_hardest_odds_costs_another_server_one_turn(table, by_steps_alone):
    await playing_by(table, "", "pf-1", details="crafting: 8")
    store, log = table.bot.store, []
    caller = Caller(table.player.id, table.guild.id, table.channel.id)

    def crafting(price):
        return Move(verb="downtime.odds", activity_name="Crafting", answer=str(price))

    flood = [
        ask(Errand(user), lambda price=price: odds.show(store, caller, None, crafting(price)), log)
        for user in range(5)
        for price in range(5000, 5006)
    ]
    await until(
        lambda: len(log) > 2 * HEAD_START * STEPS_IN_A_TURN and sum(one.done() for one in flood) == 10
    )
    assert all("still working" in str(one.exception()) for one in flood if one.done())  # two of each six

    ada, other, asked_at = await scene(table), Errand(9, "another campaign"), len(log)
    small = await ask(other, lambda: heavy(asking.ask, ada, "other", crafting(30)), log)
    meanwhile = log[asked_at : len(log) - log[::-1].index(other)]
    assert "Rolls: about 1.9" in small.lines
    assert meanwhile.count(other) > 3 * STEPS_IN_A_TURN  # so it kept the turn
    assert len(meanwhile) - meanwhile.count(other) <= 3 * STEPS_IN_A_TURN

    # Loading and writing wait for no turn, and shutting down drops the rest.
    store.forget(await _campaign_id(store, caller))
    async with store.change(caller):
        assert await heavy(lambda: "at once") == "at once"
    errands.drop_all()
    dropped_at = len(log)
    ends = await asyncio.gather(*flood, return_exceptions=True)
    assert [str(end) for end in ends].count(errands.RESTARTING) == 5 * (MOST_WAITING + 1)
    assert len(log) - dropped_at < 20 * STEPS_IN_A_TURN


async def _campaign_id(store, caller):
    async with store.read(caller) as reader:
        return reader.campaign.id


async def test_campaigns_share_the_steps_alike_however_many_users_ask(by_steps_alone):
    log, crowd, alone = [], [Errand(user, "crowded") for user in range(4)], Errand(9, "quiet")
    await asyncio.gather(*(ask(one, walk(40), log) for one in (*crowd, alone)))
    until_alone_is_done = log[: len(log) - log[::-1].index(alone)]
    assert [until_alone_is_done.count(one) // STEPS_IN_A_TURN for one in crowd] == [10] * 4


async def test_a_users_small_job_passes_their_own_large_one(by_steps_alone):
    log = []
    large = ask(Errand(1, "a"), walk(4 * HEAD_START), log)
    await until(lambda: len(log) > STEPS_IN_A_TURN)
    assert await ask(Errand(1, "a"), walk(1)) == 1
    assert not large.done()
    await large


async def test_asking_the_same_again_drops_the_first_midway(by_steps_alone):
    log, first = [], Errand(1, "a", "the same")
    earlier = ask(first, walk(10**6), log)
    await until(lambda: log)
    assert await ask(Errand(1, "a", "the same"), walk(2)) == 2
    with pytest.raises(Refusal, match="asked that again"):
        await earlier


async def test_an_expired_errand_takes_no_step_unless_it_has_stored_something():
    log = []
    with pytest.raises(Refusal, match="took too long"):
        await ask(Errand(1, "a", began=-errands.LIFETIME), walk(2), log)
    assert not log
    assert await ask(Errand(1, "a", began=-errands.LIFETIME, has_written=True), walk(2)) == 2


async def test_files_that_count_no_steps_are_few_at_once_and_hold_nobody_up():
    gate, begun = threading.Event(), []

    def read():
        begun.append(True)
        gate.wait()

    files = [ask(Errand(user, "a"), lambda: heavy(read)) for user in range(8)]
    try:
        await until(lambda: len(begun) == MOST_RUNNING // 2)
        assert await ask(Errand(9, "b"), walk(3)) == 3
        # An autocomplete, or a form that must open within three seconds
        assert await ask(Errand(1, "a", is_acknowledged=lambda: False), walk(3)) == 3
        assert len(begun) == MOST_RUNNING // 2
    finally:
        gate.set()
    await asyncio.gather(*files)


async def test_no_job_pauses_under_the_lock_of_a_cached_property(by_steps_alone):
    class Terms:
        @cached_property
        def lines(self):
            for _ in range(3 * STEPS_IN_A_TURN):
                steps.take()
            return "lines"

    pauses = []
    assert await ask(
        Errand(1, "a", still_working=lambda: pauses.append(1)), lambda: heavy(lambda: Terms().lines)
    )
    assert not pauses


@pytest.mark.parametrize(
    ("price", "most", "says"),
    [
        (1000, 70_000, "The chance and the averages are worked out. The rest is an estimate from 2,000"),
        (50_000, 60_000, "ran out in every trial game"),
    ],
)
async def test_costly_crafting_keeps_to_its_steps_and_says_what_is_an_estimate(table, price, most, says):
    await playing_by(table, "", "pf-1", details="crafting: 8")
    taken, move = [], Move(verb="downtime.odds", activity_name="Crafting", answer=str(price))
    ada = await scene(table)
    with steps.watched_by(taken.append):
        lines = asking.ask(ada, "other", move).lines
    assert sum(taken) < most and says in "\n".join(lines)
    # A week brings 70% of 21.5 times 1.5 gp, and the last overshoots by about half a week's worth.
    rolls = next(line for line in lines if line.startswith("Rolls")).split()[-1].replace(",", "")
    assert float(rolls) == pytest.approx(price / 22.575, rel=0.04)


def test_trial_games_of_a_chain_agree_with_counting_it():
    states = [
        [Edge(at + 1 if at < 9 else SUCCESS, Fraction(1, 3), 1), Edge(at, Fraction(2, 3), 1)]
        for at in range(10)
    ]
    counted = {one.rolls: one.done for one in chain.spread(states, chain.in_order(states), "rolls")}
    tried = chain.spread_of(chain.tried(states), "rolls")
    assert len(tried) > 20 and all(abs(one.done - counted[one.rolls]) < 0.03 for one in tried)
