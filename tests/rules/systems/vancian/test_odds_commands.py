"""What the odds commands count, and that each chart tells what its text does."""

import re

import pytest

from tests.rules.systems.vancian.campaign import ORDER, approve, commission, hand, researching, roll

pytestmark = pytest.mark.slow


async def test_research_with_no_book_pays_for_one_first(vancian):
    await vancian.gm.run("gm grant", wizard="Mirela", money="-6800")
    odds = await vancian.player.run("research odds", level=3)
    assert "pays for 7 rolls: 35.95% to be done" in odds
    assert "Money: about 3,828 gp" in odds
    await commission(vancian)
    odds = await vancian.player.run("research odds", level=3)
    assert "pays for 7 rolls: 35.95% to be done" in odds
    assert "Money: about 2,828 gp" in odds


async def test_inscribing_pays_for_a_book_unless_one_in_hand_has_room(vancian):
    assert "Money: about 2,543 gp" in await vancian.player.run("grimoire odds", spell="Storm in a Jar")
    await commission(vancian)
    assert "Money: about 1,543 gp" in await vancian.player.run("grimoire odds", spell="Storm in a Jar")
    unknown = await vancian.player.run("grimoire odds", spell="Latchword")
    assert "Not counted: Mirela doesn't know Latchword" in unknown


async def test_a_whole_book_counts_the_research_that_it_waits_for(vancian):
    await commission(vancian, "Ember Dart")
    await vancian.player.confirm("research start", spell="Clockwork Hour")
    await approve(vancian)
    odds = await vancian.player.run("grimoire odds", grimoire=ORDER["title"])
    assert "Money: about 3,343 gp" in odds  # 36/21 rolls to inscribe, and 9.428 of research
    assert "A disaster on the way: 20.75%" in odds


async def test_a_whole_book_follows_its_trackers_when_a_level_is_edited(vancian):
    await commission(vancian, "Ember Volley; Storm in a Jar", size=7)
    for spell, steps in (("Ember Volley", 1), ("Storm in a Jar", 2)):
        for _ in range(steps):
            await roll(vancian, "grimoire work", 6, 6, project=spell)
        await vancian.gm.run("spell edit", spell=spell, level=1)
    odds = await vancian.player.run("grimoire odds", grimoire=ORDER["title"])
    assert "●●●○○ 3/5" in odds
    assert "Time: about 2.4 actions" in odds


async def test_a_spell_that_closes_too_often_has_no_nine_times_in_ten(vancian):
    await hand(vancian, "Clockwork Hour")
    odds = await vancian.player.run("learn odds", spell="Clockwork Hour")
    assert "Success: 86.97%" in odds
    assert "9 games of 10" not in odds


async def test_mean_money_is_rounded_to_the_nearest(vancian):
    # 300 gp × 36/26 × 3 is 1,246.1538 gp.
    await vancian.gm.run("wizard set", wizard="Mirela", field="max_spell_level", value="4")
    assert "Money: about 1,246 gp" in await vancian.player.run("scroll odds", spell="Storm in a Jar")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("research odds", {"level": 3}),
        ("research odds", {}),
        ("learn odds", {"spell": "Salt Circle"}),
        ("learn odds", {"spell": "Clockwork Hour"}),
        ("scroll odds", {"spell": "Storm in a Jar"}),
        ("grimoire odds", {"level": 3, "size": 4}),
        ("grimoire odds", {"grimoire": ORDER["title"]}),
    ],
)
async def test_a_chart_has_the_figures_of_its_text(vancian, command, options):
    await researching(vancian, "Question the Bones")
    await commission(vancian, "Ember Dart; Storm in a Jar")
    odds = await vancian.player.run(command, **options)
    [picture] = odds.message.attachments
    drawn = [
        (float(chance), int(week)) for chance, week in re.findall(r"([\d.]+)% at (\d+)", picture.description)
    ]
    nine_in_ten = [week for chance, week in drawn if chance >= 90][:1]
    assert nine_in_ten == [int(week) for week in re.findall(r"no more than (\d+) actions", odds.text)]
    success = re.search(r"Success: ([\d.]+)%", odds.text)
    assert 0 <= (float(success[1]) if success else 100) - drawn[-1][0] <= 1
