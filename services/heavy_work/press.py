"""Makes pictures and PDFs from a template and its data, off the event loop and in turns."""

import asyncio
import logging
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from services.heavy_work.turns import Turns

log = logging.getLogger(__name__)

PRINTING = Path(__file__).parent.parent / "printing"
LONGEST_JOB = 120  # seconds

Kind = Literal["png", "pdf"]


class Jammed(Exception):
    """The picture or PDF couldn't be made. The log says why."""


class Press:
    def __init__(self) -> None:
        # A queue for each, so that a picture never waits for a book. A card can do without its picture.
        self.turns: dict[Kind, Turns] = {"png": Turns(refuses_halfway=True), "pdf": Turns()}


async def typeset(template: str, kind: Kind, data: str) -> bytes:
    """`data` is JSON, which the template reads with `json(bytes(sys.inputs.data))`."""
    async with typesetter(template, kind) as set_type:
        return await set_type(data, False)


@asynccontextmanager
async def typesetter(
    template: str, kind: Kind | Literal["query"]
) -> AsyncIterator[Callable[[str, bool], Awaitable[bytes]]]:
    """Starts the process for one job, so that it loads while its data is prepared.

    The job takes its data, and whether the system's fonts may be used.
    A query returns the value of the template's `metadata`, as JSON.
    """

    async def set_type(data: str, system_fonts: bool) -> bytes:
        job = f"{'all' if system_fonts else 'own'}\n{data}".encode()
        made, fault = await asyncio.wait_for(process.communicate(job), LONGEST_JOB)
        if process.returncode:
            raise OSError(fault.decode(errors="replace"))
        return made

    arguments = (PRINTING / "typesetter.py", PRINTING / "templates" / f"{template}.typ", kind)
    try:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", *arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        try:
            yield set_type
        finally:
            if process.returncode is None:
                process.kill()
                await process.communicate()
    except OSError as error:
        log.error("Couldn't print %s: %r", template, error)
        raise Jammed from error
