"""Each story of the demo is told to its end."""

from importlib import import_module

import pytest

from bot.demo.cli import STORIES
from bot.demo.story import Story
from tests.support.cases import slow_except

ENDINGS = {"5e-2014": "Ilse, level 6", "bx": "4,000 gp and 4 weeks", "own": "Brann, level 3"}


@pytest.mark.parametrize("rules", slow_except(ENDINGS, "5e-2014"))
async def test_a_story_is_told(table, capsys, rules):
    await import_module(STORIES[rules]).play(Story(table))
    assert ENDINGS[rules] in capsys.readouterr().out
