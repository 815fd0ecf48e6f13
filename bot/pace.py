"""Keeps the outbox under Discord's global rate limit, which discord.py only learns of by breaking it."""

import asyncio
import time

SHARE = 0.92  # of the limit. The rest is for commands, and for requests that bunch up on the way.


class Pace:
    """Spaces requests evenly. Reminders book one turn at a time, so a whisper waits for one at most."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / (per_second * SHARE)
        self._next = 0.0
        self._bulk = asyncio.Lock()

    async def turn(self, *, bulk: bool, requests: int = 1) -> None:
        if bulk:
            async with self._bulk:
                await self.turn(bulk=False, requests=requests)
            return
        now = time.monotonic()
        # A turn that a busy moment made late is caught up, but idle time isn't saved up.
        mine = max(self._next, now - 3 * self._gap)
        self._next = mine + requests * self._gap
        await asyncio.sleep(mine - now)
