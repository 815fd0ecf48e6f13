"""An export in parts, through the bot."""

import gzip
import json
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import func, select

from bot.demo.screens import Screen
from models import tables
from rules.values import Refusal
from services.campaign import unseen
from services.core.transactions import Caller
from services.exports import privacy, whole_campaign
from services.imports.campaigns import campaign_import, parts
from services.imports.campaigns.campaign_import import Placing
from services.imports.uploads import Upload
from services.process import health
from tests.support.files import document, download, every_row
from tests.support.journals import lengthen_journal
from tests.support.random_play import button
from tests.support.table import open_table

pytestmark = pytest.mark.postgres

PART, ROWS = 16_000, 1200


class Crash(BaseException):
    """Nothing tidies up after it, as after a kill."""


@pytest.fixture
async def table(migrated_database_url):
    async with open_table(migrated_database_url, part_size=PART) as opened:
        yield opened


@pytest.fixture
async def old(adept):
    await lengthen_journal(adept.bot.store, gm_of(adept), ROWS)
    return adept


def gm_of(table):
    return Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))


async def export(table):
    result = await table.gm.member.slash(table.channel, "campaign export")
    assert all(message.ephemeral for message in (result.response, *result.followups))
    assert f"is exported, in {len(result.followups)} parts" in Screen.of(result.response)
    return [await download(Screen.of(message)) for message in result.followups]


def text(files):
    """As the manual says to join them."""
    return b"".join(gzip.decompress(content).partition(b"\n")[2] for _, content in files)


async def hand_in(table, *files, **options):
    for at in range(0, len(files), 4):
        given = dict(zip(("file", "file2", "file3", "file4"), files[at : at + 4], strict=False))
        reply = await table.gm.run("campaign import", **given, **options)
        options = {"where": options.get("where")}
    return reply


async def rows_in(table, *kinds):
    database = table.bot.store.database
    return [(await database.values(select(func.count()).select_from(kind)))[0] for kind in kinds]


async def importing(table, files, meanwhile):
    """Replaces the campaign, and calls `meanwhile` once a first page of the journal has been stored."""
    store, uploads, called = table.bot.store, [Upload(*file) for file in files], []

    async def progress(doing, done, whole):
        if done and not called:
            called.append(await meanwhile())

    gm = replace(gm_of(table), show_progress=progress)
    [token] = button(
        await campaign_import.hand_in(store, gm_of(table), uploads, Placing()), "import-campaign"
    )
    return await campaign_import.confirm(store, gm, token, await campaign_import.draft_of(store, gm, token))


async def test_parts_come_back_in_any_order_as_the_same_campaign(old):
    files = await export(old)
    assert len(files) > 4 and all(len(content) <= PART for _, content in files)
    assert len(json.loads(text(files))["journal"]) > ROWS
    second = old.guild.create_text_channel("second")
    await old.gm.press(await old.gm.run("campaign delete"), "Delete")
    assert await rows_in(old, tables.campaigns, tables.journal) == [0, 0]

    card = await hand_in(old, files[1], gm_role=old.gm_role, gm_channel=old.gm_channel, where=second)
    assert f"Still wanted: parts 1 and 3 to {len(files)} of {len(files)}" in card
    await old.restart()
    preview = await hand_in(old, *reversed(files[2:]), files[0])
    await old.wait(minutes=31)
    assert "expired" in await old.gm.press(preview, "Import")
    assert "Emberfall is imported" in await old.gm.press(await hand_in(old, files[3]), "Import")
    assert text(await export(old)) == text(files)
    assert await rows_in(old, tables.campaigns, tables.export_parts) == [1, 0]


async def test_a_wrong_part_is_named_and_nothing_changes(old):
    files, others = await export(old), await export(old)
    await hand_in(old, files[0])
    before, (name, content), of = await every_row(old.bot.store), files[2], f"of {len(files)}"
    flipped = content[:3000] + bytes([content[3000] ^ 1]) + content[3001:]
    edited = gzip.compress(gzip.decompress(content).replace(b"Mirela", b"Mirelo", 1))
    for given, fault in (
        ([files[1], files[0]], "already handed in part 1."),
        ([files[1], files[1]], "Part 2 is given twice"),
        ([others[1]], f"“{others[1][0]}” is from another export"),
        ([files[1], others[2]], f"“{others[2][0]}” is from another export"),
        ([files[1], (name, content[:-100])], f"Part 3 {of}, “{name}”, is damaged: it is cut short"),
        ([(name, flipped)], f"Part 3 {of}, “{name}”, is damaged"),
        ([(name, edited)], "changed since it was exported"),
        ([(name, content[:30])], f"“{name}” is damaged"),
    ):
        reply = await hand_in(old, *given)
        assert reply.refused and fault in reply and "Nothing was changed" in reply
    assert (await old.player.run("campaign import", file=files[1])).refused
    assert await every_row(old.bot.store) == before

    await old.gm.press(await hand_in(old, others[1]), "Start over")
    unpacked = "part", gzip.decompress(others[0][1])  # as some browsers save it
    await old.gm.press(await hand_in(old, unpacked, *others[1:]), "Cancel")
    assert await rows_in(old, tables.export_parts) == [0]


async def test_parts_that_wait_expire_and_are_erased(old):
    files = await export(old)
    await hand_in(old, files[1])
    await old.wait(hours=5)
    await hand_in(old, files[2])
    await old.wait(hours=1, minutes=1)
    assert await rows_in(old, tables.export_parts) == [0]
    for person, left in ((old.join("Stranger"), 1), (old.player, 0)):
        await hand_in(old, files[1])
        await privacy.erase(old.bot.store, Caller(person.id, old.guild.id, old.channel.id))
        assert await rows_in(old, tables.export_parts) == [left]


async def test_an_export_is_one_moment_though_play_goes_on(old):
    before, sent = text(await export(old)), []

    async def play_on(*_):
        await old.gm.run("gm grant", wizard="Mirela", money="1")

    async def send(card):
        sent.append((card.file.name, card.file.content))

    await whole_campaign.export(old.bot.store, replace(gm_of(old), show_progress=play_on), send)
    assert text(sent) == before != text(await export(old))


async def test_nobody_sees_half_an_import_and_the_sweep_takes_what_a_crash_left(old):
    files, [rows] = await export(old), await rows_in(old, tables.journal)

    async def look_and_crash():
        await old.gm.run("gm grant", wizard="Mirela", money="700")
        mine = await document(await old.player.press(await old.player.run("privacy"), "Export my data"))
        assert len(mine["campaigns"]) == 1
        async with old.bot.store.database.read() as connection:
            assert (await health.unbalanced(connection), await health.campaign_count(connection)) == ([], 1)
        await old.wait(minutes=1)
        raise Crash

    with pytest.raises(Crash):
        await importing(old, files, look_and_crash)
    assert await rows_in(old, tables.campaigns) == [2]
    await old.wait(seconds=unseen.GIVEN_UP_AFTER.total_seconds())
    assert await rows_in(old, tables.campaigns, tables.journal) == [1, rows + 1]
    assert "$5,700" in await old.player.run("wizard sheet")


async def test_an_erasure_stops_an_import_that_would_bring_the_player_back(old):
    player = Caller(old.player.id, old.guild.id, old.channel.id)
    with pytest.raises(Refusal):
        await importing(old, await export(old), lambda: privacy.erase(old.bot.store, player))
    assert str(player.user_id) not in str(await every_row(old.bot.store))
    assert await rows_in(old, tables.campaigns, tables.export_parts) == [1, 0]


async def test_a_fault_deep_in_the_journal_is_named(old):
    stored = json.loads(text(await export(old)))
    for change, fault in (({"day": -1}, "no. 900 → day"), ({"told": ["\x00"]}, "no. 900 → told → no. 1")):
        rows = [*stored["journal"][:899], stored["journal"][899] | change, *stored["journal"][900:]]
        assert fault in await hand_in(old, ("a.json", json.dumps(stored | {"journal": rows}).encode()))
    lines = text(await export(old)).split(b"\n")
    lines[1000] = b"  ?"
    assert "line 1001, column 3" in await hand_in(old, ("a.json", b"\n".join(lines)))


async def test_a_files_name_keeps_its_letters(adept):
    await adept.gm.run("campaign edit", name="Zoë's जादू / 塔")
    assert (await download(await adept.gm.run("campaign export")))[0].startswith("zoë-s-जादू-塔.json")


def test_a_text_that_will_not_shrink_still_fits_its_parts():
    packer, noise = parts.Packer(parts.SMALLEST), Random(0).randbytes(50_000)
    packer.finish(noise, "noise")
    files = [file.content for file in packer.files()]
    packer.close()
    assert max(map(len, files)) <= parts.SMALLEST
    assert b"".join(parts.text_of(iter(files))) == noise
