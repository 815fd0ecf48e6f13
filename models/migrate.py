"""Brings a database up to this release's schema."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from models.database import Database


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


async def migrate(database: Database) -> None:
    async with database.write() as connection:
        await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
