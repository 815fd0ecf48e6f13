"""The database under test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import asyncio
import os
import secrets
import subprocess
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event, make_url

from models.database import Database, file_url
from models.migrate import migrate
from tests.support.postgres import programs

SERVER = os.environ.get("TEST_POSTGRES_URL")
_migrated = bytearray()
# Cuts off whatever the last test left connected, and takes every row that it left.
_EMPTY = """DO $$ BEGIN
    PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid();
    EXECUTE (SELECT 'TRUNCATE ' || string_agg(quote_ident(tablename), ', ') || ' RESTART IDENTITY'
        FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'alembic_version');
END $$"""


class SharedStatements(dict):
    """SQLAlchemy's cache of compiled SQL, kept from test to test. Compiling anew was a tenth of their time.

    Its keys begin with the engine's own dialect, and here any dialect of the same kind counts as that one.
    """

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


_statements = SharedStatements()


@event.listens_for(Engine, "engine_connect")
def _share_statements(connection):
    connection.execution_options(compiled_cache=_statements)


async def _migrate(url):
    async with Database(url) as database:
        await migrate(database)


async def migrated_url(file):
    """An empty SQLite database. The migrations run once, and later tests get a copy of what they made."""
    if _migrated:
        file.write_bytes(_migrated)
    else:
        await _migrate(file_url(file))
        _migrated.extend(file.read_bytes())
    return file_url(file)


def pytest_itemcollected(item):
    if {"database_url", "migrated_database_url", "postgres_url"} & set(item.fixturenames):
        item.add_marker("database")
    if "postgres_url" in item.fixturenames:
        item.add_marker("postgres")


@pytest.fixture
def database_url(request, tmp_path):
    return request.getfixturevalue("postgres_url") if SERVER else file_url(tmp_path / "spellwright.db")


@pytest.fixture
def postgres_url():
    """An empty database of the test's own."""
    if not SERVER:
        pytest.skip("needs PostgreSQL: make test-postgres")
    with _postgres_database() as url:
        yield url


@pytest.fixture(scope="session")
def shared_postgres_url():
    """A migrated database, if there is a server. Emptying it is much quicker than making another."""
    if not SERVER:
        yield None
        return
    with _postgres_database() as url:
        asyncio.run(_migrate(url))
        yield url


@pytest.fixture
async def migrated_database_url(shared_postgres_url, tmp_path):
    """Like `database_url`, with the tables already made."""
    if not SERVER:
        return await migrated_url(tmp_path / "spellwright.db")
    _administer(_EMPTY, shared_postgres_url)
    return shared_postgres_url


@contextmanager
def _postgres_database():
    name = f"test_{secrets.token_hex(8)}"
    _administer(f"CREATE DATABASE {name}")
    yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    _administer(f"DROP DATABASE {name} WITH (FORCE)")


def _administer(statement, url=SERVER):
    psql = [programs() / "psql", "--quiet", "--no-psqlrc", url, "--command", statement]
    subprocess.run(psql, check=True)
