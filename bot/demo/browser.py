"""Serves the demo's table in a browser. The terminal changes channel and passes weeks."""

import asyncio
import sys
import threading

from bot.demo.table import Table

_KEYS = "Type a letter, then Enter: w passes a week, c changes between the table and the GM channel, q quits."


async def carry_on(table: Table) -> None:
    typed, channel = _keyboard(), table.channel
    while True:
        async with table.page(channel) as page:
            print(f"\n#{channel.name} is at {page.url}")
            print("Type / there for the commands, and use “viewing as” to be a player or the GM.")
            print(_KEYS)
            while (key := await typed.get()) not in ("c", "q"):
                if key == "w":
                    await table.wait(weeks=1)
                    await table.refresh(page)
                print("A week has passed." if key == "w" else _KEYS)
        if key == "q":
            return
        channel = table.gm_channel if channel is table.channel else table.channel


def _keyboard() -> asyncio.Queue[str]:
    loop, typed = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        # Unbuffered, since a buffer's lock would still be held at exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                loop.call_soon_threadsafe(typed.put_nowait, line.decode(errors="replace").strip().lower())

    # A daemon, so that Ctrl+C doesn't wait for a line.
    threading.Thread(target=read, daemon=True).start()
    return typed
