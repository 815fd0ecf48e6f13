"""`/help` starts from the next step, and shows only what the rules and the caller can use."""

import pytest

from rules.systems import NAMES, choices
from tests.support.data_rules import joins

A_PHONE = 1100  # characters, which is about a screen and a half


async def test_with_no_campaign_it_has_a_line_for_each_set_of_rules(table):
    card = await table.gm.run("help")
    assert "Run /campaign setup" in card
    assert card.text.splitlines()[-len(NAMES) :] == [one.title for one in choices()]
    assert "\nD&D 5e (2024)\n" in card
    assert "Ask someone with Manage Server" in await table.player.run("help")


@pytest.mark.parametrize("rules", NAMES)
async def test_every_page_fits_a_phone_and_a_players_has_nothing_of_the_gms(table, rules):
    await table.setup(rules)
    first, gms = await table.player.run("help"), await table.gm.run("help")
    assert "Next: Press Make my character" in first
    pages = [first, await table.player.press(first, "Time")]
    assert not any("/gm " in page or page.offers("For the GM") for page in pages)
    for page in (*pages, gms, await table.gm.press(gms, "Setting up")):
        assert not page.refused and len(page.text) <= A_PHONE, page


async def test_it_follows_a_campaign_from_step_to_step(table):
    gm, player = table.gm, table.player
    await table.setup("adept", starter_spells=False)
    assert "Next: Bring in your spell list" in await gm.run("help")
    await gm.run("spell add", name="Ward", level=1)
    assert "Next: Have each player press Make my character" in await gm.run("help")
    await player.confirm("wizard create", name="Ada", level=3, intelligence=16)
    assert "Next: Your new character waits" in await player.run("help")
    waiting = await gm.run("help")
    assert "Next: Answer 1 request" in waiting
    await gm.press(await gm.press(waiting, "Inbox"), "1) Approve")
    assert "Next: Give a wizard a lead" in await gm.run("help")
    await gm.run("gm lead", wizard="Ada", spell="Ward")
    card = await player.run("help")
    assert "Next: Begin something, such as “Research Ward”" in card
    assert "on a lead" in await player.press(card, "Research Ward")
    assert "A lead is a spell" in card and "/research odds or /learn odds" in card
    assert "/scroll" not in card and "/downtime start" not in card
    setting_up = await gm.press(await gm.run("help"), "Setting up")
    assert "/teacher" not in setting_up and "/gm session" not in await gm.press(setting_up, "Back")
    await gm.run("campaign rules", setting="blind_rolls", value="on")
    assert "odds" not in await player.run("help")


async def test_it_knows_the_campaigns_own_activities_and_who_casts(table):
    gm, player = table.gm, table.player
    await table.setup("own")
    assert "Next: Enter your table's first rule" in await gm.run("help")
    await joins(table, "Bran", player, weeks=1, caster=False)
    assert "/downtime start" not in await player.run("help")
    await gm.confirm("activity add", name="Busking", time="1 day", gain="5 gp")
    await gm.run("campaign borrow", activity="learning", rules="tutelage")
    card = await player.run("help")
    assert "Activities\nBusking." in card and "/downtime odds" in card
    assert "/learn" not in card and "lead" not in card
    assert "Learning (tutelage rules)" in await table.other.run("help")
    assert "/teacher add" in await gm.press(await gm.run("help"), "Setting up")
