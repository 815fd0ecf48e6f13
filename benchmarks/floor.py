"""The floor: a bare discord.py bot that defers, makes one ORM transaction, and replies.

It shares no code with Spellwright, and sets SQLite up just as durably.
"""

import asyncio
import os

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from sqlalchemy import event, make_url, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)


class Campaign(Base):
    __tablename__ = "campaigns"


class Wizard(Base):
    __tablename__ = "wizards"
    money: Mapped[int]


class Quote(Base):
    __tablename__ = "quotes"
    price: Mapped[int]


class Entry(Base):
    __tablename__ = "journal"
    money: Mapped[int]


class Letter(Base):
    __tablename__ = "outbox"
    text: Mapped[str]


url = make_url(os.environ["DATABASE_URL"]).set(drivername="sqlite+aiosqlite")
engine = create_async_engine(url, pool_size=1, max_overflow=0)
sessions = async_sessionmaker(engine, expire_on_commit=False)
client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@event.listens_for(engine.sync_engine, "connect")
def configure(connection, _):
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.cursor().execute(f"PRAGMA {pragma}")


@event.listens_for(engine.sync_engine, "begin")
def begin(connection):
    connection.exec_driver_sql("BEGIN IMMEDIATE")


@tree.command()
async def spend(interaction: discord.Interaction):
    await interaction.response.defer(ephemeral=True)
    async with sessions.begin() as session:
        await session.scalar(select(Campaign).where(Campaign.id == 1))
        quote = await session.scalar(select(Quote).where(Quote.id == 1))
        wizard = await session.scalar(select(Wizard).where(Wizard.id == 1))
        wizard.money -= quote.price
        session.add_all([Entry(money=-quote.price), Letter(text="Spent.")])
    await interaction.edit_original_response(content=f"{wizard.money} left.")


@client.event
async def on_ready():
    print("Ready", flush=True)


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    async with sessions.begin() as session:
        session.add_all([Campaign(id=1), Wizard(id=1, money=10**9), Quote(id=1, price=1)])
    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
