"""Heavy work, in threads of its own that take turns.

Threads share one interpreter lock, so a second at work gains nothing and slows the event loop. A job
pauses after so many of `rules.odds.steps`, until its next turn. One that counts none, such as reading a
file, runs on while others have theirs.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import cached_property, partial
from inspect import currentframe
from traceback import walk_stack
from typing import Generic, ParamSpec, TypeVar

from rules.odds import steps
from services.heavy_work import errands
from services.heavy_work.turns import HEAD_START, MOST_BEGUN, Place, Turns

P = ParamSpec("P")
T = TypeVar("T")

STEPS_IN_A_TURN = 150
LONGEST_TURN = 0.02  # seconds
RESTS, REST = 10, 0.002  # the most that long work gives way before one turn, in seconds each
LONGEST_PAUSE = 5.0  # seconds, in case the event loop itself waits for something that the job holds

# Like the interpreter lock, these are the whole process's.
_TURNS = Turns()
_THREADS = ThreadPoolExecutor(MOST_BEGUN, "heavy")
_FIRST: set[object] = set()
_IS_URGENT = ContextVar("is urgent", default=False)
_IS_PATIENT = ContextVar("is patient", default=False)


async def heavy(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Runs slow work that stores nothing, in its asker's turns. In a short transaction it begins at once.

    Raises a refusal if the asker has too much waiting, or has gone.
    """
    errand, whole = errands.current(), partial(work, *arguments, **options)
    if _IS_URGENT.get() or not errand.is_acknowledged():
        return await asyncio.to_thread(whole)
    async with _TURNS.take(errand.campaign_id, errand.user_id) as place:
        job = _Job(whole)
        place.is_running = lambda: not job.is_paused
        try:
            await _in_turns(job, place)
        finally:
            if not job.outcome.done():
                job.drop()
                await _in_turns(job, place)  # it keeps its place for as long as it keeps its thread
        return job.outcome.result()


async def patiently(work: Callable[[], T]) -> T:
    """For one piece of long work. Each is small, but none has a head start, or the whole would never rest."""
    token = _IS_PATIENT.set(True)
    try:
        await _give_way()
        return await heavy(work)
    finally:
        _IS_PATIENT.reset(token)


async def _give_way() -> None:
    for _ in range(RESTS):
        if not _FIRST:
            break
        await asyncio.sleep(REST)


@asynccontextmanager
async def going_first() -> AsyncIterator[None]:
    """For a short transaction. It takes no turns, since others would wait for its lock or its connection.

    Long work gives way meanwhile: beside a busy thread, each statement waits for the interpreter lock.
    """
    token = _IS_URGENT.set(True)
    _FIRST.add(key := object())
    try:
        yield
    finally:
        _FIRST.remove(key)
        _IS_URGENT.reset(token)


class _Dropped(BaseException):
    """Unwinds a job past every handler of the rules."""


class _Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.is_paused = self._is_dropped = False
        self._loop, self._steps = asyncio.get_running_loop(), 0
        self._go_on, self._stopped = threading.Event(), asyncio.Event()
        with steps.watched_by(self._count):
            context = copy_context()
        self.outcome: asyncio.Future[T] = self._loop.run_in_executor(_THREADS, context.run, work)
        self.outcome.add_done_callback(self._end)

    async def take_a_turn(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_TURN):
                await self._stopped.wait()

    def resume(self) -> None:
        if not self.outcome.done():
            self._stopped.clear()
        if self.is_paused:
            self.is_paused = False
            self._go_on.set()

    def drop(self) -> None:
        self._is_dropped = True
        self._go_on.set()

    def _end(self, outcome: "asyncio.Future[T]") -> None:
        self._stopped.set()
        if not outcome.cancelled():
            outcome.exception()  # or asyncio logs that of a dropped job

    def _count(self, taken: int) -> None:
        """Runs in the job's thread."""
        self._steps += taken
        if self._steps >= STEPS_IN_A_TURN and not self._is_dropped and not _is_in_a_cached_property():
            self._steps, self.is_paused = 0, True
            self._loop.call_soon_threadsafe(self._stopped.set)
            self._go_on.wait(LONGEST_PAUSE)
            self._go_on.clear()
        if self._is_dropped:
            raise _Dropped


def _is_in_a_cached_property() -> bool:
    """Python 3.11 holds a lock there for the whole class, which the event loop may need next."""
    return any(frame.f_code is cached_property.__get__.__code__ for frame, _ in walk_stack(currentframe()))


async def _in_turns(job: _Job[T], place: Place) -> None:
    await job.take_a_turn()
    while not job.outcome.done():
        place.errand.still_working()
        await _TURNS.again(place)
        if _IS_PATIENT.get() or place.campaign.turns > HEAD_START:
            await _give_way()
        job.resume()
        await job.take_a_turn()
