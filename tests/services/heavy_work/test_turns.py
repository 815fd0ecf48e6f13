import asyncio

import pytest

from rules.values import Refusal
from services.heavy_work.turns import MOST_WAITING, Turns


class Line:
    """Jobs that queue behind a gate, and note the order in which they are let in."""

    def __init__(self):
        self.turns, self.gate, self.order = Turns(), asyncio.Event(), []

    async def job(self, campaign, user):
        async with self.turns.take(campaign, user):
            self.order.append(f"{campaign}{user}")
            await self.gate.wait()

    async def join(self, *askers):
        tasks = [asyncio.create_task(self.job(campaign, int(user))) for campaign, user in askers]
        await asyncio.sleep(0)
        return tasks


async def test_campaigns_take_turns_and_so_do_the_users_of_one():
    line = Line()
    tasks = await line.join("a1", "a1", "a1", "a2", "b3", "b3", "c4")
    assert line.order == ["a1"]
    line.gate.set()
    await asyncio.gather(*tasks)
    assert line.order == ["a1", "b3", "c4", "a2", "b3", "a1", "a1"]


async def test_a_user_with_too_much_waiting_is_refused_and_nobody_else():
    line = Line()
    tasks = await line.join(*["a1"] * (MOST_WAITING + 1), "a2")
    with pytest.raises(Refusal, match="still working"):
        await line.job("a", 1)
    line.gate.set()
    await asyncio.gather(*tasks)
    assert line.order == ["a1", "a2", *["a1"] * MOST_WAITING]


@pytest.mark.parametrize("gone", range(4))
async def test_a_job_whose_asker_has_gone_holds_nobody_up(gone):
    line, askers = Line(), ["a1", "a2", "b3", "b3"]
    tasks = await line.join(*askers)
    tasks.pop(gone).cancel()
    await asyncio.sleep(0)
    line.gate.set()
    await asyncio.gather(*tasks)
    had_begun = gone == 0
    assert sorted(line.order) == [one for at, one in enumerate(askers) if at != gone or had_begun]
