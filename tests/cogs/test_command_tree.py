"""The command tree against Discord's limits, and the migrations against the models."""

import re
from contextlib import nullcontext
from pathlib import Path

import pytest

from cogs.ui.markdown import NAMES
from rules.systems import choices

STRING, INTEGER = 3, 4


def size(node):
    own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


def check(node, depth=0):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 < len(node["description"]) <= 100
    assert not re.fullmatch(".{85,}…", node["description"]), "discord.py has cut it short"
    children = node.get("options", [])
    assert depth <= 2
    assert len({child["name"] for child in children}) == len(children) <= 25
    required = [child.get("required", False) for child in children]
    assert required == sorted(required, reverse=True)
    choices = node.get("choices", [])
    assert len({choice["value"] for choice in choices}) == len(choices) <= 25
    assert all(1 <= len(str(choice[key])) <= 100 for choice in choices for key in ("name", "value"))
    assert size(node) <= 8000, f"{node['name']} has {size(node)} characters"
    if depth and not node.get("choices"):
        assert node["type"] != STRING or node["max_length"] <= 6000
        assert node["type"] != INTEGER or {"min_value", "max_value"} <= node.keys()
    assert not (node.get("choices") and node.get("autocomplete"))
    for child in children:
        check(child, depth + 1)


async def test_the_command_tree_is_within_discords_limits(table):
    tree = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    assert 12 <= len(tree) <= 100
    for command in tree:
        check(command)
        assert command["contexts"] == [0], "servers only"


@pytest.mark.parametrize(("subcommands", "options", "fits"), [(25, 2, True), (26, 0, False), (20, 4, False)])
def test_the_limits_are_those_of_25_subcommands_and_8000_characters(subcommands, options, fits):
    def node(number, kind, children=()):
        return {"name": f"n{number}", "description": "x" * 84, "type": kind, "options": list(children)}

    switches = [node(number, 5) for number in range(options)]
    command = node(0, 1, (node(number, 1, switches) for number in range(subcommands)))
    with nullcontext() if fits else pytest.raises(AssertionError):
        check(command)


async def test_every_command_that_a_message_names_exists(table):
    groups = "|".join({name.split()[0] for name in NAMES if " " in name})
    root = Path(__file__).parents[2]
    sources = [
        path for layer in ("rules", "services", "cogs", "bot") for path in (root / layer).rglob("*.py")
    ]
    texts = [
        path.read_text("utf-8") for path in (*sources, root / "README.md", *(root / "docs").rglob("*.md"))
    ]
    named = {name for text in texts for name in re.findall(rf"(?<![\w/.}}])/((?:{groups}) [a-z]+)\b", text)}
    assert len(named) > 40
    assert named <= NAMES


async def test_every_system_can_be_chosen(table):
    rules = table.bot.tree.get_command("campaign").get_command("setup").get_parameter("rules")
    assert [choice.value for choice in rules.choices] == [system.name for system in choices()]


async def test_unchanged_commands_are_not_synced_again(table):
    await table.restart()
    await table.restart()
    assert (
        len([one for one in table.env.http_requests if one.method == "PUT" and "/commands" in one.path]) == 1
    )
