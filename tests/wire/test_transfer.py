"""`spellwright export` and `spellwright import`, beside a running bot."""

import gzip
import os

import pytest

from services.core.transactions import Caller
from tests.support.files import export_files
from tests.support.journals import lengthen_journal
from tests.wire.conftest import TABLES
from tests.wire.seed import gm_of, opened, seed

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

HERE, THERE = TABLES[:2]


async def test_the_host_moves_a_campaign_in_parts(spellwright, database_url, tmp_path):
    async def run(*arguments, code=0):
        process = await spellwright(*arguments)
        assert await process.exit_code() == code, process.log
        return process.log

    await seed(database_url, HERE)
    async with opened(database_url) as store:
        await lengthen_journal(store, gm_of(HERE), 600)
        bot = await (await spellwright()).ready()
        assert "Campaign 0, in server" in await run("export")
        assert "No campaign is called “Nowhere”" in await run("export", "Nowhere", code=2)
        assert " parts." in await run("export", "campaign 0", "out", "--part-size", "0.01")
        files = sorted((tmp_path / "out").iterdir())
        assert os.name == "nt" or {file.stat().st_mode & 0o777 for file in files} == {0o600}
        there = ("--server", THERE.guild, "--table", THERE.channel)
        there += ("--gm-role", THERE.gm_role, "--gm-channel", THERE.gm_channel)
        assert "Missing: part 1 of" in await run("import", *files[1:], *there, code=2)
        if store.database.file:
            assert "Stop it first" in await run("import", "out", *there, code=2)
            await bot.stop()
        assert "Campaign 0 is imported" in await run("import", *reversed(files), *there)
        assert "add --replace" in await run("import", "out", *there, code=2)
        third = TABLES[2]
        named = ("--server", third.guild, "--table", third.channel, "--gm-channel", third.gm_channel)
        assert "is imported" in await run("import", "out", *named, "--gm", 77)
        async with store.read(Caller(77, third.guild, third.channel)) as reader:
            assert reader.is_gm and (reader.campaign.gm_role_id, reader.campaign.named_gms) == (0, (77,))
        [again] = await export_files(store, gm_of(THERE))
    assert again.content == b"".join(gzip.decompress(one.read_bytes()).partition(b"\n")[2] for one in files)
