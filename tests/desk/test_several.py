"""Several campaigns in one server, and several wizards for one player."""

from tests.desk.scenes import researching, wizard


async def second_campaign(table):
    channel = table.guild.create_text_channel("second-table")
    await table.setup("vancian", name="Saltmarsh", where=channel)
    await table.gm.run("wizard create", where=channel, name="Tamsin", level=3, player=table.player)
    return channel


async def test_a_command_belongs_to_its_channel_or_else_to_the_active_campaign(adept):
    second, lounge = await second_campaign(adept), adept.guild.create_text_channel("lounge")
    assert "Mirela" in await adept.player.run("wizard sheet")
    assert "Tamsin" in await adept.player.run("wizard sheet", where=second)
    assert "Tamsin" in await adept.player.run("wizard sheet", where=await thread(adept, second))
    assert await adept.player.suggestions("wizard sheet", "wizard", where=second) == ["Tamsin (level 3)"]

    assert "Which campaign: Emberfall or Saltmarsh?" in await adept.player.run("wizard sheet", where=lounge)
    for name, own in (("saltmarsh", "Tamsin"), ("Emberfall", "Mirela"), ("Saltmarsh", "Tamsin")):
        await adept.player.run("campaign use", where=lounge, campaign=name)
        assert own in await adept.player.run("wizard sheet", where=lounge)
    assert "Mirela" in await adept.player.run("wizard sheet")


async def thread(table, channel):
    made = await table.bot.http.start_thread_without_message(
        channel.id, name="aside", auto_archive_duration=60, type=11
    )
    await table.env.settle()
    return next(one for one in channel.threads if one.id == int(made["id"]))


async def test_campaigns_that_share_a_gm_channel_keep_their_own_weeks_and_requests(adept):
    second = await second_campaign(adept)
    await adept.player.confirm("wizard levelup", where=second)
    assert "Tamsin reaches level 4" in await adept.gm.press(adept.whispers[-1], "Approve")
    assert "Which campaign" in await adept.gm.run("gm inbox", where=adept.gm_channel)

    await adept.gm.run("campaign schedule", where=second, day="tuesday", time="noon")
    await adept.wait(days=1)
    assert "Tamsin: 112 h" in adept.said(second)[-1] and (await wizard(adept)).hours == 56


async def test_a_player_of_two_wizards_chooses_one_and_is_reminded_of_both(adept):
    await adept.gm.run("wizard create", name="Anselm", level=5, intelligence=16, player=adept.player)
    assert "Anselm, level 5" in await adept.player.run("wizard sheet")
    await adept.player.run("wizard use", wizard="Mirela")
    assert "Mirela, level 5" in await adept.player.run("wizard sheet")
    assert (await adept.player.run("wizard use", wizard="Osric")).refused

    await researching(adept)
    await researching(adept, wizard="Anselm")
    await adept.wait(weeks=1)
    assert adept.said()[-1].message.content.count(str(adept.player.id)) == 1
    status = await adept.player.press(adept.said()[-1], "Continue")
    await adept.player.press(status, "Anselm: Confirm")
    assert (await wizard(adept, "Anselm")).hours == 0
    await adept.player.press(await adept.player.press(adept.said()[-1], "Continue"), "Mirela: Confirm")
    assert (await wizard(adept)).hours == 0

    await adept.player.confirm("wizard retire")
    assert "Anselm, level 5" in await adept.player.run("wizard sheet")
