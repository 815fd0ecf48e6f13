"""Export, import and export again, after random play in every system."""

import copy
import gzip
import json
from random import Random

import pytest

from models import tables
from rules.values import Refusal
from services.characters import sheets
from services.imports.campaigns import archive
from tests.support.files import assert_balanced, export_files, exported, move_to_another_server
from tests.support.random_play import SEEDS, random_play
from tests.support.systems import ALL_RULES


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ALL_RULES)
async def test_an_import_is_the_same_campaign_and_plays_on(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed, house={"bank_weeks": 9}) as play:
        await play.run(25)
        for _ in range(5):  # which may leave requests open
            await play.attempt(await play.choose())
        world, first = await play.world(), await exported(play)
        await move_to_another_server(play, first)
        assert await play.world() == world
        assert await exported(play) == first
        await play.answer_requests()
        await play.run(5)
        await assert_balanced(play)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ALL_RULES)
async def test_an_export_edited_at_random_is_refused_or_playable(tmp_path, rules, seed):
    oddities = [
        None,
        -1,
        0,
        7,
        10**30,
        1.5,
        "",
        "x",
        "\x00",
        "\ufdd0x\ufdd1",
        "0123456789ab",
        [],
        {},
        ["x"],
        True,
    ]
    async with random_play(tmp_path, rules, seed) as play:
        await play.run(20)
        whole, rng, refused = json.loads(await exported(play)), Random(seed), 0
        for _ in range(8):
            edited = copy.deepcopy(whole)
            part = rng.choice([edited, *(edited[key] for key in ("wizards", "wizards", "items", "charter"))])
            holder, key = rng.choice(list(places(part)))
            if rng.random() < 0.25:
                del holder[key]
            else:
                holder[key] = rng.choice(oddities)
            try:
                await move_to_another_server(play, json.dumps(edited).encode())
            except Refusal:
                refused += 1
                continue
            for wizard in (await play.world()).playing:
                assert (await sheets.sheet(play.store, play.gm, wizard.id)).title
            await play.week()
        assert refused


async def test_an_export_too_large_for_discord_is_compressed_and_comes_back(tmp_path):
    async with random_play(tmp_path, "adept") as play:
        first = await exported(play)
        play.store.part_size = len(first) - 1
        [file] = await export_files(play.store, play.gm)
        assert file.name.endswith(".json.gz") and gzip.decompress(file.content) == first
        await move_to_another_server(play, file.content)
        play.store.part_size = len(first)
        assert await exported(play) == first


def test_a_gzip_bomb_is_refused():
    with pytest.raises(Refusal, match="unpacks to over the limit"):
        archive.read_archive([gzip.compress(b" " * 2**20) * 2000])


def test_the_export_has_a_place_for_every_column_but_those_it_leaves_out_on_purpose():
    def left_out(table, kind):
        return set(table.c.keys()) - set(kind.model_fields) - {"seq", "campaign_id"}

    assert left_out(tables.journal, archive.JournalRow) == {"changes", "undoable", "advance_id", "held"}
    assert left_out(tables.requests, archive.Request) == {"made_as"}
    assert left_out(tables.preferences, archive.Preference) == {"active"}
