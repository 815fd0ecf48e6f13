"""Keeps the outbox under Discord's global rate limit, which discord.py only learns of by breaking it."""

import asyncio
import time
from collections import deque

# Shares of the limit. What reminders leave is for whispers, and what those leave is for commands.
BULK, URGENT = 0.9, 0.96


class Pace:
    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._sent: deque[float] = deque(maxlen=int(per_second) + 1)

    async def turn(self, *, bulk: bool, requests: int = 1) -> None:
        most = max(1, int(self._per_second * (BULK if bulk else URGENT)))
        for _ in range(requests):
            while len(self._sent) >= most and (wait := self._sent[-most] + 1 - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)
            self._sent.append(time.monotonic())
