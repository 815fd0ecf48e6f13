async def begin(table, rules):
    await table.setup(rules, starter_spells=False)
    await table.gm.run("spell add", name="Ward", level=3)
    await table.gm.run(
        "wizard create", name="Mirela", level=5, intelligence=16, money="5000", player=table.player
    )


async def test_all_four_commands_answer_and_the_advice_leads_to_a_quote(table):
    await begin(table, "vancian")
    player = table.player
    research = await player.run("research odds", spell="Ward")
    assert "A disaster on the way: 20.75%" in research
    (picture,) = research.message.attachments
    assert "Actions of downtime" in picture.description
    assert "13.03%" in await player.run("learn odds", spell="Ward")
    assert "Money: about 2,543 gp" in await player.run("grimoire odds", level=3, size=4)

    await table.gm.run("gm grant", wizard="Mirela", spells="Ward")
    scroll = await player.run("scroll odds", spell="Ward")
    assert "Time: about 5.1 actions" in scroll
    assert (await player.press(scroll, "Begin")).offers("Confirm")
    assert table.dice.thrown == []


async def test_refusals_name_the_way_forward_and_blind_odds_are_the_gms(table):
    await begin(table, "adept")
    assert "/campaign borrow" in await table.player.run("scroll odds", spell="Ward")
    assert "give its level" in await table.player.run("research odds", spell="Unheard of")
    assert (await table.other.run("research odds", wizard="Mirela")).refused

    await table.gm.run("campaign rules", setting="blind_rolls", value="on")
    refusal = await table.player.run("research odds", spell="Ward")
    assert refusal.refused
    assert "%" not in refusal
    assert "70% to learn Ward" in await table.gm.run("research odds", spell="Ward", wizard="Mirela")


async def test_long_odds_lead_with_the_answer_and_keep_the_rest_a_press_away(adept):
    first, rest = await adept.player.pages(await adept.player.run("research odds", spell="Salt Circle"))
    assert first.text.startswith("70% to learn Salt Circle") and len(first.text.splitlines()) <= 6, first
    assert "Money: about $" in rest and rest.offers("Begin it")
