"""Every example in the guide and the reference of own rules runs, and they list all that the language has."""

import json
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from rules import presets
from rules.own import campaign
from rules.own.effects import reading
from rules.own.files import model
from rules.own.formulas.functions import FUNCTIONS, GATHERINGS
from rules.own.odds import any_spell, supposed
from rules.own.play.answers import Given
from rules.own.stored import with_field
from rules.own.trying import trials
from rules.own.vocabulary import names
from tests.support.data_rules import EXAMPLES, playing_by, pupil_under
from tests.support.pupil import seeded

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = "\n".join((DOCS / name).read_text("utf-8") for name in ("own-rules.md", "rule-reference.md"))
FILES = [
    *re.findall(r"```yaml\n(.*?)```", GUIDE, re.S),
    *(one.read_text("utf-8") for one in sorted(EXAMPLES.iterdir())),
]


def cells(heading, column):
    """What stands in backticks in one column of the table whose header starts with this."""
    table = re.search(rf"^\| {heading} \|.*?\n\n", GUIDE, re.S | re.M)[0]
    return [
        code
        for row in table.splitlines()[2:]
        if row
        for code in re.findall("`(.*?)`", row.split(" | ")[column])
    ]


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
def test_each_file_is_taken_and_each_activity_plays_to_its_end(text):
    scene = pupil_under(text, level=5, intelligence=14).scene
    wizard = with_field(scene.wizard, "karma", 1)  # which training spends
    scene = replace(scene, world=scene.world.put(wizard), wizard=wizard)
    listed = campaign.rules_of(scene.world.charter).listed
    assert listed
    for one in listed:
        assert list(trials.samples(scene, one, trials.SAMPLE_BUDGET))
        work = supposed(scene, one, any_spell(1))
        *_, outcome = trials.one_game(scene, work, Given(), seeded(1))
        assert re.match("It (succeeds|fails|stops. The smith)", outcome)


@pytest.mark.parametrize(
    "text", [*FILES, *map(presets.text_of, presets.NAMES)], ids=lambda text: str(len(text))
)
@pytest.mark.slow
def test_each_file_fits_the_published_schema(text):
    schema = json.loads((DOCS / "rule-file.schema.json").read_text("utf-8"))
    content = YAML(typ="base").load(re.sub(r"(?<=\d),(?=\d{3})", "", text))
    content["format"] = 1
    validator = jsonschema.Draft202012Validator(schema)
    validator.validate(json.loads(re.sub(r'"most": "(\d+)"', r'"most": \1', json.dumps(content))))
    with pytest.raises(jsonschema.ValidationError):
        validator.validate(content | {"activitys": []})


async def test_each_command_is_taken(table):
    await playing_by(table, "")
    commands = re.findall(r"^/activity add (.*)", GUIDE, re.M)
    for typed in commands:
        options = dict(option.split(": ", 1) for option in typed.split("  "))
        options |= {name: True for name, value in options.items() if value == "True"}
        assert f"{options['name']} is added" in await table.gm.confirm("activity add", **options)
    assert len(commands) > 3


@pytest.mark.slow
async def test_each_sample_phrase_is_read_or_asked_about(table):
    await playing_by(table, "")
    beside = {"cost": "100 gp", "time": "1 week", "roll": "d20 >= 10", "gain": "200 gp"}
    rows = re.findall(r"^\| `(cost|time|roll|gain|fail|needs|every)` \| (.* · .*)", GUIDE, re.M)
    for option, row in rows:
        for phrase in re.findall("`(.*?)`", row):
            reply = await table.gm.run("activity add", name="It", **beside | {option: phrase})
            assert not reply.refused, (phrase, reply)
    assert len(rows) == 7


def test_each_formula_and_each_effect_is_taken():
    formulas = {f"value_{n}": one for n, one in enumerate([*cells("For", 1), *cells("Function", 0)])}
    steps = [
        {"ask": {"teacher": {"question": "Who?", "type": "character"}}},
        {"time": "1 day", "roll": "d20", "remember": {"bonus": "0"}},
        {"name": "Mishap", "time": "1 day", "remember": formulas, "then": cells("Effect", 0)},
    ]
    rules = {
        "coins": {"gp": 1, "sp": 0.1},
        "fields": {"arcana": 0},
        "activities": [{"name": "All", "steps": steps}],
    }
    (listed,) = campaign.rules_of(pupil_under(json.dumps(rules)).world.charter).listed
    assert len(listed.activity.remembered) > len(formulas) > 40


def test_the_guide_lists_every_name_function_effect_and_key():
    assert {*names.FACTS, *names.WORK} <= set(cells("Name", 0))
    assert {*FUNCTIONS, *GATHERINGS} <= {call.partition("(")[0] for call in cells("Function", 0)}
    assert set(reading.EXAMPLES) <= set(cells("Effect", 0))
    kinds = [
        kind for kind in vars(model).values() if isinstance(kind, type) and issubclass(kind, model.Entry)
    ]
    assert [key for kind in kinds for key in kind.key_names() if not re.search(f"`{key}[`:]", GUIDE)] == []
