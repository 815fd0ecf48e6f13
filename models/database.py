"""The engine, set up so that concurrent writes queue and never overwrite each other."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def async_url(database_url: str) -> URL:
    """Hosts hand out URLs that name no driver."""
    url = make_url(database_url)
    return url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))


class Database:
    def __init__(self, database_url: str) -> None:
        self.url = async_url(database_url)
        if self.url.get_backend_name() == "sqlite":
            # One writer, since SQLite's own locking loses updates or fails under contention.
            self.writer = _sqlite(self.url, "BEGIN IMMEDIATE", connections=1)
            self.reader = _sqlite(self.url, "BEGIN", connections=4)
        else:
            self.writer = create_async_engine(self.url, hide_parameters=True, pool_pre_ping=True)
            self.reader = self.writer.execution_options(isolation_level="REPEATABLE READ")

    def write(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self.writer.begin()

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """One snapshot, which never waits for a write."""
        return self.reader.connect()

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def _sqlite(url: URL, begin: str, connections: int) -> AsyncEngine:
    # Parameters hold secrets, and would otherwise reach the logs with an error.
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver would begin too late to lock a read-then-write
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
