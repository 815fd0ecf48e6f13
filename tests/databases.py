"""The database under test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import secrets
import subprocess

import pytest
from sqlalchemy import make_url

from models.database import file_url
from tests.postgres import programs

SERVER = os.environ.get("TEST_POSTGRES_URL")


def pytest_itemcollected(item):
    if {"database_url", "postgres_url"} & set(item.fixturenames):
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
    name = f"test_{secrets.token_hex(8)}"
    _administer(f"CREATE DATABASE {name}")
    yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    _administer(f"DROP DATABASE {name} WITH (FORCE)")


def _administer(statement):
    psql = [programs() / "psql", "--quiet", "--no-psqlrc", SERVER, "--command", statement]
    subprocess.run(psql, check=True)
