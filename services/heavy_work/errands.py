"""Who waits for the work in hand, and whether they still do."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

from rules.values import Refusal

LIFETIME = 15 * 60  # seconds for which Discord takes a reply
TOO_LATE = "That took too long, so I gave it up. Nothing was changed. Ask again."
ASKED_AGAIN = "You asked that again, so the answer comes in the newer reply."
RESTARTING = "I'm restarting, so I gave that up. Nothing was changed. Ask again in a minute."


@dataclass(eq=False)
class Errand:
    """One command or press, from its arrival to its reply."""

    user_id: int | None = None
    campaign_id: str = ""  # its server's id, until the campaign is known
    question: str = ""  # the same whenever one user asks the same
    is_acknowledged: Callable[[], bool] = lambda: True
    still_working: Callable[[], None] = lambda: None
    began: float = field(default_factory=monotonic)
    has_written: bool = False  # what is stored must be told, so it is then neither refused nor dropped
    is_admitted: bool = False  # a queue has let it in, so none refuses it halfway
    dropped: str = ""  # why, in words for the asker

    def drop(self, why: str) -> None:
        if self.has_written or self.dropped:
            return
        self.dropped = why
        for deadline, errand in _AT_WORK.items():
            if errand is self and not deadline.expired():
                deadline.reschedule(0)

    @asynccontextmanager
    async def while_wanted(self) -> AsyncIterator[None]:
        """Cancels the work within, and raises a refusal, once its asker has gone."""
        for other in _AT_WORK.values():
            if self.question and other.question == self.question and other.began < self.began:
                other.drop(ASKED_AGAIN)
        seconds = None if self.has_written else self.began + LIFETIME - monotonic()
        if seconds is not None and (self.dropped or seconds <= 0):
            raise Refusal(self.dropped or TOO_LATE)
        deadline = asyncio.timeout(seconds)
        try:
            async with deadline:
                _AT_WORK[deadline] = self
                yield
        except TimeoutError:
            if deadline.expired():
                raise Refusal(self.dropped or TOO_LATE) from None
            raise
        finally:
            del _AT_WORK[deadline]


_AT_WORK: dict[asyncio.Timeout, Errand] = {}
CURRENT: ContextVar[Errand | None] = ContextVar("errand", default=None)


def current() -> Errand:
    """The schedule and the host's commands have no asker."""
    return CURRENT.get() or Errand()


def drop_all() -> None:
    for errand in _AT_WORK.values():
        errand.drop(RESTARTING)
