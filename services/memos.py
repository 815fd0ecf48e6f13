"""Small facts that the process keeps between starts."""

from sqlalchemy import delete, insert, select

from models.tables import memos
from services.store import Store


async def recall(store: Store, key: str) -> str | None:
    async with store.database.read() as connection:
        value: str | None = await connection.scalar(select(memos.c.value).where(memos.c.key == key))
    return value


async def remember(store: Store, key: str, value: str) -> None:
    async with store.database.write() as connection:
        await connection.execute(delete(memos).where(memos.c.key == key))
        await connection.execute(insert(memos).values(key=key, value=value))
