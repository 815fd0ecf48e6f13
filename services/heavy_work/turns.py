"""A queue for heavy work, which takes turns between campaigns and, within one, between its users."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from rules.values import Refusal
from services.heavy_work import errands

MOST_WAITING = 3  # of one user
HEAD_START = 25  # turns. Whoever has had fewer goes first, so small work needn't share with large.
MOST_BEGUN = 64  # jobs, each of which keeps a thread
MOST_RUNNING = 4  # of those that run on between their turns
BUSY = "I'm still working on what you asked for before. Ask again when that has come."


@dataclass(eq=False)
class _Served:
    """What a campaign or a user has had since they last had nothing in the queue."""

    turns: int = 0
    latest: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        return min(self.turns, HEAD_START), self.latest


@dataclass(eq=False)
class Place:
    asker: tuple[str, int | None]
    errand: errands.Errand
    campaign: _Served
    user: _Served
    turns: int = 0
    is_running: Callable[[], bool] = lambda: False
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Gives the turn to one job at a time."""

    def __init__(self, *, refuses_halfway: bool = False) -> None:
        """With `refuses_halfway`, even an errand that is under way or has stored something can be refused."""
        self._refuses_halfway = refuses_halfway
        self._places: list[Place] = []  # oldest first
        self._given = 0

    @asynccontextmanager
    async def take(
        self, campaign_id: str, user_id: int | None, *, stops_midway: bool = True
    ) -> AsyncIterator[Place]:
        """Raises a refusal if the user has too much waiting, or once they have gone."""
        errand = errands.current()
        async with AsyncExitStack() as watch:
            await watch.enter_async_context(errand.while_wanted())
            place = self._join(campaign_id, user_id, errand)
            try:
                self._call_the_next()
                await place.called.wait()
                if not stops_midway:
                    await watch.aclose()
                yield place
            finally:
                self._places.remove(place)
                self._call_the_next()

    async def again(self, place: Place) -> None:
        """Hands the turn on, and waits for another."""
        place.called.clear()
        self._call_the_next()
        await place.called.wait()

    def _join(self, campaign_id: str, user_id: int | None, errand: errands.Errand) -> Place:
        fellows = [one for one in self._places if one.asker[0] == campaign_id]
        own = [one for one in fellows if one.asker[1] == user_id]
        may_refuse = self._refuses_halfway or not (errand.is_admitted or errand.has_written)
        if may_refuse and user_id is not None and sum(not one.errand.dropped for one in own) > MOST_WAITING:
            raise Refusal(BUSY)
        errand.is_admitted = True
        campaign, user = fellows[0].campaign if fellows else _Served(), own[0].user if own else _Served()
        self._places.append(Place((campaign_id, user_id), errand, campaign, user))
        return self._places[-1]

    def _call_the_next(self) -> None:
        if any(one.called.is_set() for one in self._places):
            return
        begun = [one for one in self._places if one.turns]
        running = [one for one in begun if one.is_running()]
        ready = (
            one
            for one in self._places
            if _has_room(one, begun, MOST_BEGUN) and _has_room(one, running, MOST_RUNNING)
        )
        if place := min(ready, key=_rank, default=None):
            self._given += 1
            place.turns += 1
            for served in (place.campaign, place.user):
                served.turns, served.latest = served.turns + 1, self._given
            place.called.set()


def _rank(place: Place) -> tuple[object, ...]:
    return place.campaign.rank, place.user.rank, min(place.turns, HEAD_START)


def _has_room(place: Place, among: list[Place], most: int) -> bool:
    """Half of the room is kept for campaigns that have none of it."""
    if len(among) < most // 2 or place in among:
        return True
    return len(among) < most and all(one.campaign is not place.campaign for one in among)
