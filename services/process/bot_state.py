"""Small facts that the process keeps between starts."""

from sqlalchemy import delete, insert, select

from models.database import Database
from models.tables import bot_state


async def recall(database: Database, key: str) -> str | None:
    found = await database.values(select(bot_state.c.value).where(bot_state.c.key == key))
    return next(iter(found), None)


async def remember(database: Database, key: str, value: str) -> None:
    async with database.write() as connection:
        await connection.execute(delete(bot_state).where(bot_state.c.key == key))
        await connection.execute(insert(bot_state).values(key=key, value=value))
