"""Reading a long journal without holding up the event loop."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Row, Select, func

from models.tables import journal
from services.core.transactions import CampaignReader
from services.heavy_work.workers import heavy

T = TypeVar("T")
Entry = Row[*tuple[Any, ...]]

ROWS_AT_ONCE = 500


async def all_rows(
    reader: CampaignReader, query: Select[*tuple[Any, ...]], doing: str, convert: Callable[[Entry], T]
) -> list[T]:
    """Returns what a thread makes of each row of a query on the journal, oldest first. It must select `seq`.

    Have it make something flat, such as text. A heap of nested rows lengthens each garbage collection.
    """
    made: list[T] = []
    async for page in pages(reader, query, doing):
        await heavy(made.extend, map(convert, page))
    return made


async def pages(
    reader: CampaignReader, query: Select[*tuple[Any, ...]], doing: str
) -> AsyncIterator[Sequence[Entry]]:
    """Yields the rows of a query on the journal, some at a time and oldest first. It must select `seq`."""
    rest, done, whole = query, 0, 0
    while found := await reader.rows(rest.order_by(journal.c.seq).limit(ROWS_AT_ONCE)):
        yield found
        if len(found) < ROWS_AT_ONCE:
            return
        rest, done = query.where(journal.c.seq > found[-1].seq), done + len(found)
        if reader.caller:
            counting = query.with_only_columns(func.count(journal.c.seq))
            whole = whole or await reader.connection.scalar(counting) or 0
            await reader.caller.show_progress(doing, done, whole)
