"""Whatever is exported is imported: rules up to the largest, and campaigns with any number in them."""

import json
from random import Random

import pytest

from rules.moves import Move
from rules.own import limits
from rules.own.changing import editing, rule_coins
from rules.own.files.reading import read_file
from rules.own.files.writing import write
from rules.values import Refusal
from rules.words.coin_rates import edited
from services.activities import changing
from tests.support.cases import slow_except
from tests.support.data_rules import pupil_under
from tests.support.files import exported, move_to_another_server
from tests.support.own.random_rules import DECLARED, random_rule
from tests.support.random_play import SEEDS, Choice, button, random_play
from tests.support.systems import PRESETS


def grown(rng, size):
    """Random rules under new names, and tables of several shapes, written as tightly as a file can be."""
    file = DECLARED | {"activities": [], "tables": dict(DECLARED["tables"])}
    while len(text := json.dumps(file, ensure_ascii=False, separators=(",", ": "))) < size:
        last, number = text, len(file["tables"]) + len(file["activities"])
        if rng.random() < 0.6 and len(file["activities"]) < 45:
            (activity,) = json.loads(random_rule(rng.randrange(30)).text)["activities"]
            file["activities"].append(activity | {"name": f"Work {number}"})
        else:
            cells = [rng.choice(["It's “odd”: é", "a long road to the far south"]) for _ in range(30)]
            file["tables"][f"t{number}"] = rng.choice([cells, {"1-3": {"1-2": cells}}])
    return last


def assert_comes_back(charter):
    again = editing.with_file(charter, *read_file(write(editing.exported(charter))))
    assert editing.exported(again).as_text() == editing.exported(charter).as_text()
    assert again.coinage == charter.coinage


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["own", "pf-1"])
def test_the_largest_rules_that_are_taken_come_back(rules, seed):
    for size in range(limits.RULES_BYTES, 40_000, -2000):
        try:
            charter = pupil_under(grown(Random(seed), size), rules).world.charter
        except Refusal as refusal:
            assert "Shorten" in str(refusal)
            continue
        assert len(write(editing.exported(charter)).encode()) > limits.RULES_BYTES
        return assert_comes_back(charter)
    raise AssertionError("No large file was taken")


def test_rules_whose_export_could_not_be_read_are_not_taken():
    with pytest.raises(Refusal, match="too large to export"):
        pupil_under(f"tables: {{t: {[[1] * 9] * 700}}}")


@pytest.mark.parametrize("rules", slow_except(PRESETS, "bx"))
@pytest.mark.parametrize(("coin", "coins"), [(None, "pp 7, sp 0.05"), ("sp", "gp 10"), ("crown", None)])
def test_a_presets_export_comes_back_whatever_the_coins_have_become(rules, coin, coins):
    charter = pupil_under("activities: [{name: Toll, steps: {cost: 2 pp}}]", rules).world.charter
    assert_comes_back(rule_coins.with_coins(charter, edited(charter.coinage, coin, coins)))


def random_number(rng, depth=3):
    if not depth:
        return rng.choice(["1/3", "1/7", "1.07", "0.999", "2/9", "level / 11"])
    a, b = random_number(rng, depth - 1), random_number(rng, depth - 1)
    return rng.choice([f"({a}) * ({b})", f"({a}) + ({b})", f"min(1, {a}) ^ (2 * level)", f"sqrt({a})"])


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_campaign_comes_back_whatever_numbers_its_work_remembers(tmp_path, seed):
    rng = Random(seed)
    values = {f"v{n}": random_number(rng) for n in range(20)} | {"fine": "(1/3)^14 * (1/7)^14"}
    steps = [{"remember": values, "cost": "1", "then": "set luck to fine * v1"}, {"time": "99 weeks"}]
    text = json.dumps({"fields": {"luck": "0"}, "activities": [{"name": "Sum", "steps": steps}]})
    async with random_play(tmp_path, "own", seed) as play:
        preview = await changing.import_file(play.store, play.gm, text.encode())
        await changing.confirm(play.store, play.gm, *button(preview, "activity"))
        for wizard in (await play.world()).playing:
            choice = Choice(play.caller(wizard), wizard, Move(verb="downtime.start", activity_name="Sum"))
            await play.confirm(choice.caller, await play.quote(choice), and_work=True)
        world = await play.world()
        assert all("fine" in one.projects[0].parts["own.run"]["at"]["values"] for one in world.playing)
        await move_to_another_server(play, await exported(play))
        assert await play.world() == world
