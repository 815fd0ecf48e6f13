"""Two worlds: the same play under different secret dice looks the same to every player."""

import pytest

from rules.own import campaign
from tests.support.data_rules import joins, playing_by, pupil_under, request
from tests.support.scenes import attached
from tests.support.two_worlds import two_worlds

pytestmark = pytest.mark.slow

RULES = """
activities:
  - name: Cursed ink
    kind: scrolls
    steps:
      - {cost: 10, time: 1 day, roll: d20 >= 10, secret: yes, fail: [flaw, succeed]}
  - name: Hidden grade
    kind: research
    steps:
      - {time: 1 day, secret: yes, remember: {grade: d6}}
      - remember: {bonus: 2 * grade}
      - {when: grade > 3, then: "tell gm: A fine grade, worth {d4}."}
      - {name: The long part, cost: 50, time: 30 weeks, roll: d20 + bonus >= 15}
  - name: Unknown depth
    helpers: together
    steps:
      - {cost: 10, time: 40 + d20 weeks, secret: yes, roll: d6 > 1}
  - name: Hidden clock
    goal: 100
    steps:
      - time: 4 weeks
        roll: d20
        secret: yes
        bands: {1-10: {name: Slow}, 11+: {name: Quick}}
        then: add roll to progress
  - name: Hidden price
    steps:
      - ask: {hard: {question: How hard is it?, of: gm, secret: yes}}
      - {time: 30 weeks, roll: d20 >= hard}
  - name: Omens
    every: week
    needs: level = 6
    steps:
      - {roll: d6, secret: yes, bands: {1-3: "tell gm: A bad omen.", 4-6: nothing}}
"""


async def everything_else(table, *odds):
    """Odds, quotes, a week's reminder under a standing order, the journal's files and the exports."""
    player, files = table.player, []
    for command, options in odds:
        await player.run(command, **options)
    for command in ("downtime work", "research work", "activity list"):
        await player.run(command)
    await player.confirm("downtime plan", project=(await player.suggestions("downtime plan", "project"))[0])
    await table.wait(weeks=1)
    weekly = [one for one in table.said() if one.buttons][-1]
    await player.pages(await player.press(weekly, next(iter(weekly.buttons))))
    for name in await player.suggestions("activity show", "activity"):
        await player.pages(await player.run("activity show", activity=name))
    files.append(attached(table, await player.run("wizard export")))
    files.append(attached(table, await player.press(await player.run("privacy"), "Export")))
    return files


async def test_a_secret_roll_that_leaves_a_flaw(tmp_path):
    async def play(table, face):
        await playing_by(table, RULES, spells="One")
        quote = await table.player.run("scroll scribe", spell="One")
        table.dice.load(face)
        assert "finishes a scroll" in await table.player.press(quote, "Confirm and work")
        await table.player.confirm("downtime start", activity="Hidden clock")
        table.dice.load(5, 5, 5, 5, 5)
        return await everything_else(table, ("scroll odds", {"spell": "One"}))

    sound, cursed = await two_worlds(tmp_path, play, 18, 2)
    assert "flawed" in cursed and "flawed" not in sound


async def test_a_value_that_is_remembered_from_a_secret_die(tmp_path):
    async def play(table, faces):
        await playing_by(table, RULES)
        table.dice.load(*faces)
        await table.player.press(await table.player.run("research start", spell="One"), "Confirm and work")
        await table.player.confirm("research work", hours=8)
        seen = await everything_else(table, ("research odds", {}))
        truth = await table.gm.run("research odds", wizard="Ada")
        assert f"As it really stands: {90 if faces[0] == 6 else 40}%" in truth
        assert f"grade {faces[0]}" in await table.gm.run("wizard sheet", wizard="Ada")
        return seen

    fine, poor = await two_worlds(tmp_path, play, (6, 3), (1,))
    assert "A fine grade" in fine and "A fine grade" not in poor


async def test_a_secret_time(tmp_path):
    async def play(table, face):
        await playing_by(table, RULES)
        await joins(table, "Bo", table.other, weeks=1)
        table.dice.load(face)
        await table.player.confirm("downtime start", activity="Unknown depth")
        await table.other.confirm("downtime join", project="Ada")
        assert "Only the GM knows how long" in await table.player.confirm("downtime work")
        assert "Busy" not in await table.player.run("wizard sheet")
        await table.other.run("downtime odds")
        return await everything_else(table, ("downtime odds", {}))

    short, long = await two_worlds(tmp_path, play, 1, 20)
    assert "41 weeks" in short and "60 weeks" in long


async def test_progress_that_comes_from_secret_rolls(tmp_path):
    async def play(table, face):
        await playing_by(table, RULES)
        table.dice.load(*[face] * 5)
        await table.player.press(
            await table.player.run("downtime start", activity="Hidden clock"), "Confirm and work"
        )
        return await everything_else(table, ("downtime odds", {}))

    slow, quick = await two_worlds(tmp_path, play, 2, 17)
    assert "Slow" in slow and "Quick" in quick


async def test_the_gms_secret_answer(tmp_path):
    async def play(table, hard):
        await playing_by(table, RULES)
        await table.player.confirm("downtime start", activity="Hidden price")
        await table.gm.fill(request(table), "Fill in", hard=hard)
        files = [attached(table, await table.player.press(await table.player.run("privacy"), "Export"))]
        await table.player.press(
            await table.player.press(await table.player.run("downtime status"), "Review"), "Confirm"
        )
        assert f"hard {hard}" in await table.gm.run("wizard sheet", wizard="Ada")
        return files + await everything_else(table, ("downtime odds", {}))

    await two_worlds(tmp_path, play, "7", "19")


async def test_a_secret_roll_that_comes_by_itself_each_week(tmp_path):
    async def play(table, face):
        await playing_by(table, RULES, level=6)
        await table.player.confirm("downtime start", activity="Hidden clock")
        table.dice.load(face, 5, 5, 5, 5, 5)
        return await everything_else(table)

    bad, good = await two_worlds(tmp_path, play, 1, 6)
    assert bad != good


async def test_a_secret_time_gives_back_what_it_didnt_need(table):
    await playing_by(table, "activities: [{name: Dig, steps: [{time: d6 days, secret: yes}]}]", weeks=1)
    quote = await table.player.run("downtime start", activity="Dig")
    assert "Cost: 7 days" in quote
    table.dice.load(2)
    assert "now has 5 days" in await table.player.press(quote, "Confirm and work")


@pytest.mark.parametrize(
    ("step", "leak"),
    [
        ("{cost: 10 * luck}", "the price shows a secret"),
        ("{when: luck > 3, time: 1 day}", "can see that the work has come this far"),
        ('{then: "tell player: It is {luck}."}', "shows the player something of a secret"),
        ("{then: if luck = 1 then pay 5}", "“pay 5” shows the player"),
        ("{needs: luck > 1}", "being refused shows a secret"),
        ('{then: "tell gm: It is {luck}."}', None),
    ],
)
def test_the_preview_warns_where_a_rule_gives_its_secret_away(step, leak):
    rule = f"activities: [{{name: Luck, steps: [{{secret: yes, remember: {{luck: d6}}}}, {step}]}}]"
    (listed,) = campaign.rules_of(pupil_under(rule).world.charter).listed
    assert [leak in line for line in listed.activity.leaks] == ([True] if leak else [])


async def test_the_warning_of_a_result_that_a_secret_chooses(tmp_path):
    async def play(table, secret):
        luck, loss = secret
        bands = f"{{luck > 3: {loss}, else: nothing}}"
        steps = f"{{secret: yes, remember: {{luck: d6}}}}, {{cost: 1, roll: d20, bands: {bands}}}"
        await playing_by(table, f"activities: [{{name: Delve, steps: [{steps}]}}]")
        quote = await table.player.run("downtime start", activity="Delve")
        assert "A bad roll can cost more money" in quote
        table.dice.load(luck)
        await table.player.press(quote, "Begin only")
        assert "A bad roll can cost more money" in await table.player.run("downtime work")

    await two_worlds(
        tmp_path, play, (1, "[pay 77, gain condition Hexed]"), (6, "[pay 5, gain condition Lame]")
    )
