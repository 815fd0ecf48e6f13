import pytest

from tests.wire.payloads import Table
from tests.wire.play import Play
from tests.wire.process import PATIENCE, Process
from tests.wire.seed import seed
from tests.wire.stand_in import StandIn

TABLES = [Table(server) for server in range(4)]


@pytest.fixture
async def discord():
    async with StandIn(TABLES, channel_window=1.0) as stand_in:
        yield stand_in


@pytest.fixture
async def spellwright(discord, tmp_path, database_url):
    """Starts the real command, by default `run`. Whatever still runs at the end is killed."""
    started = []

    async def start(*arguments, url=database_url, **settings):
        started.append(await Process(discord, tmp_path, url, *arguments, **settings).start())
        return started[-1]

    yield start
    for process in started:
        await process.kill()


@pytest.fixture
def patient_bot(spellwright, discord):
    """Starts a bot that is in no hurry, on a Discord that is in none either."""
    discord.deadline = PATIENCE

    async def start():
        return await (await spellwright(module="tests.wire.patient", COMMANDS_PER_MINUTE=1000)).ready()

    return start


@pytest.fixture
async def play(discord, database_url):
    await seed(database_url, *TABLES)
    return Play(discord, database_url, TABLES)
