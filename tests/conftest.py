import gc
import logging

import pytest

from tests.support.databases import *  # noqa: F403
from tests.support.table import open_table


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    """What has been imported stays, and scanning it for garbage slows every test."""
    gc.freeze()
    gc.enable()
    gc.set_threshold(200_000, 20, 20)


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """discord.py only logs what goes wrong in a press or an autocomplete."""
    yield
    errors = [r for when in ("setup", "call") for r in caplog.get_records(when) if r.levelno >= logging.ERROR]
    assert request.node.get_closest_marker("logs_errors") or not errors, errors[0].getMessage()


@pytest.fixture
async def table(migrated_database_url):
    """The real bot in a simulated server that has no campaign yet. See `tests.support.table`."""
    async with open_table(migrated_database_url) as opened:
        yield opened


@pytest.fixture
async def adept(table):
    """An adept campaign. The player has Mirela, and the other player has Osric."""
    await table.setup("adept")
    for name, player in (("Mirela", table.player), ("Osric", table.other)):
        await table.gm.run("wizard create", name=name, level=5, intelligence=16, money="5000", player=player)
    return table
