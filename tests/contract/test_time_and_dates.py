"""Every card counts downtime as the table does, and gives dates by the campaign's calendar."""

import re

import pytest

from tests.support.advances import rule
from tests.support.systems import ALL_RULES

RULES = """
activities:
  - name: Duel
    steps:
      - time: 3 days
        roll: d6 >= 6
        pass: gain 10 gp
        fail: condition Limping for 10 days; close for 2 weeks
  - name: Sulk
    steps:
      - time: 10 days
  - name: Shine boots
    steps:
      - time: 10 hours
"""
BALANCES = dict.fromkeys(ALL_RULES, "7 days") | {"own": "7 days", "vancian": "1 action", "jar": "1 action"}
BALANCES |= dict.fromkeys(("adept", "college", "tutelage"), "56 h")
QUICK = ("5e-2024", "vancian")


async def seat(table, name, player):
    options = {"level": 5, "intelligence": 16, "money": "900"}
    await table.gm.run("wizard create", name=name, player=player, **options)


async def own_rules(table, text=RULES):
    await table.setup("own")
    await table.gm.press(await table.gm.run("activity import", file=("rules.yaml", text.encode())), "Import")
    await seat(table, "Ilse", table.player)


@pytest.mark.parametrize(
    "rules", [one if one in QUICK else pytest.param(one, marks=pytest.mark.slow) for one in BALANCES]
)
async def test_the_home_gives_the_balance_once_in_the_tables_own_unit(table, rules):
    await table.setup(rules, starter_spells=False)
    await seat(table, "Ilse", table.player)
    home = await table.player.run("downtime status")
    assert "News" in home and f"Ilse: {BALANCES[rules]} and " in home
    assert home.text.count(BALANCES[rules]) == 1, home


async def test_time_is_typed_as_it_is_shown_and_a_rule_in_hours_says_hours(table):
    await own_rules(table)
    gm, player = table.gm, table.player
    await player.confirm("downtime start", activity="Sulk")
    assert not (await gm.confirm("gm grant", time="-1 day 4 h")).refused
    assert "Ilse: 5 days 4 h" in await player.run("downtime status")
    await player.confirm("downtime work", time="3")
    assert "3 of 10 days" in await player.run("wizard sheet")
    boots = await player.run("downtime start", activity="Shine boots")
    assert "10 h" in boots and "1 day 2 h and" not in boots.text.partition("leaves")[0], boots
    for options, why in (
        ({"time": "soon"}, "Type it like 3 days"),
        ({"time": "-1 day"}, "can't be negative"),
        ({"time": "1 day", "hours": 8}, "Leave one of them out"),
    ):
        assert why in await player.run("downtime work", **options)


@pytest.mark.slow
async def test_nobody_reads_day_14_in_a_campaign_with_a_calendar(table):
    await own_rules(table)
    gm, player, other = table.gm, table.player, table.other
    await seat(table, "Osric", other)
    await rule(table, trust_players="on")
    table.dice.load(1, 1)
    await other.press(await other.run("downtime start", activity="Duel"), "Confirm and work")
    for person in table.people:
        person.seen.clear()
    posts, whispers = len(table.said()), len(table.whispers)

    await gm.run("campaign calendar", today="3 March 1492")
    assert "until 17 March 1492" in await other.run("wizard sheet")  # closed before the calendar was named
    await player.press(await player.run("downtime start", activity="Duel"), "Confirm and work")
    assert "17 March 1492" in await player.run("downtime start", activity="Duel")
    await player.confirm("downtime start", activity="Sulk")
    await gm.run("gear price", item="Rope", price="1", stock=1)
    await player.confirm("gear buy", item="Rope")
    await player.run("gear buy", item="Rope")
    await gm.run("gm party", name="Scouts", wizards="Osric")
    await gm.confirm("gm advance", days=3, party="Scouts")
    await gm.confirm("gm advance", days=2)
    await gm.press(await gm.run("gm undo"), "Undo")
    await table.wait(weeks=1)
    await player.confirm("downtime work")
    await gm.press(await gm.run("gm undo", wizard="Ilse"), "Undo")
    for command in ("downtime status", "wizard sheet", "wizard journal", "gear shop", "campaign chronicle"):
        await player.pages(await player.run(command))
    for command in ("gm dashboard", "gm journal", "gm inbox", "campaign show"):
        await gm.pages(await gm.run(command))
    await gm.run("wizard sheet", wizard="Ilse")
    assert "The campaign is at" in await player.run("wizard sheet")

    read = [*gm.seen, *player.seen, *player.dms, *table.said()[posts:], *table.whispers[whispers:]]
    numbered = {line for one in read for line in repr(one).splitlines() if re.search(r"(?i)\bday \d", line)}
    # The GM's journal keeps what was said before the calendar was named.
    assert {line for line in numbered if "Osric" not in line} == set()
