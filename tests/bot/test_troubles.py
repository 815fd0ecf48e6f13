"""What the bot does when a channel, a role, a person or its own commands go missing."""

import discord
import pytest

from services.core.transactions import GM_ONLY


def fail_to_post(table, channel, code=50007, times=None):
    table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=code, times=times)


async def ask_for_levels(table, times):
    for number in range(times):
        await table.player.confirm("wizard set", field="level", value=str(6 + number))
        await table.wait(hours=2)


def notices(table):
    return [screen for screen in table.said() if "on hold" in screen]


@pytest.fixture
async def co_gm(adept):
    """A second GM. Both take whispers by direct message."""
    second = adept.join("Co-GM", adept.gm_role)
    for gm in (adept.gm, second):
        await gm.run("campaign edit", whispers="dm")
    return second


@pytest.mark.parametrize("code", [50007, 50278])
async def test_a_player_whose_direct_messages_are_closed_is_pinged_instead(adept, code):
    await adept.other.run("downtime reminders", mode="dm")
    fail_to_post(adept, adept.other.user.dm_channel, code)
    await adept.wait(weeks=1)
    fallback = adept.said()[-1]
    assert [user.id for user in fallback.message.mentions] == [adept.other.id]
    assert "/downtime reminders" in fallback
    assert "Osric: 112 h" in await adept.other.press(fallback, "Open")

    before = len(adept.said())
    await adept.wait(weeks=1)
    (week,) = adept.said()[before:]
    assert adept.other.id in [user.id for user in week.message.mentions]


@pytest.mark.parametrize("how", ["leaves the server", "loses the role"])
async def test_a_co_gm_who_has_gone_is_dropped_without_a_public_word(adept, co_gm, how):
    if how == "leaves the server":
        adept.guild.remove_member(co_gm.member)
    else:
        await adept.bot.http.remove_role(adept.guild.id, co_gm.id, adept.gm_role.id)
    await ask_for_levels(adept, 3)
    assert not notices(adept) and not co_gm.dms and not adept.whispers
    assert sum(screen.offers("Approve") for screen in adept.gm.dms) == 3
    assert sum("no longer a GM" in screen for screen in adept.gm.dms) == 1
    assert str(co_gm.id) not in await adept.gm.run("campaign show")


async def test_a_co_gm_whose_direct_messages_are_closed_is_told_once(adept, co_gm):
    fail_to_post(adept, co_gm.user.dm_channel)
    await ask_for_levels(adept, 3)
    (notice,) = notices(adept)
    assert [user.id for user in notice.message.mentions] == [co_gm.id]
    assert len(adept.gm.dms) == 3
    adept.env.backend.faults.clear()
    await adept.wait(hours=2)
    assert len(co_gm.dms) == 3
    assert "On hold" not in await adept.gm.run("gm inbox")


async def test_the_last_gm_to_leave_has_whispers_held_for_the_next(adept):
    await adept.gm.run("campaign edit", whispers="dm")
    adept.guild.remove_member(adept.gm.member)
    await ask_for_levels(adept, 2)
    (notice,) = notices(adept)
    assert "no longer a GM" in notice and not adept.whispers
    heir = adept.join("Heir", adept.gm_role)
    await heir.run("campaign edit", whispers="dm")
    assert sum(screen.offers("Approve") for screen in heir.dms) == 2


async def test_replaced_channels_get_the_latest_week_and_all_else_that_still_matters(adept):
    for channel in (adept.channel, adept.gm_channel):
        adept.env.backend.delete_channel(channel.id)
    adept.channel, private = (
        adept.guild.create_text_channel("new"),
        adept.private_channel("gm", adept.gm_role),
    )
    await adept.player.confirm("wizard levelup")
    for _ in range(3):
        await adept.wait(weeks=1)
        await adept.gm.run("gm grant", wizard="Osric", money="1")
    await adept.gm.confirm("gm advance")
    await adept.gm.run("campaign edit", table_channel=adept.channel, gm_channel=private)

    news, week = adept.said()
    assert news.offers("Open") and "day 28" in week
    request, digest = adept.said(private)
    assert request.offers("Approve") and digest.offers("Dashboard")


async def test_a_held_digest_with_whispers_in_it_is_never_stale(adept):
    project = {"spell": "Ember Dart", "activity": "research", "hours_needed": 2000, "money_needed": "100"}
    await adept.gm.run("gm project", wizard="Mirela", **project)
    await adept.player.confirm("downtime plan", project="Ember Dart")
    adept.env.backend.delete_channel(adept.gm_channel.id)
    for _ in range(6):
        await adept.wait(weeks=1)
    private = adept.private_channel("gm", adept.gm_role)
    await adept.gm.run("campaign edit", gm_channel=private)
    assert ["tangents" in digest for digest in adept.said(private)].count(True) == 3


async def test_a_deleted_gm_role_points_to_its_cure(adept):
    manager = adept.join(
        "Manager", adept.guild.create_role("Mod", permissions=discord.Permissions(manage_guild=True))
    )
    assert (await manager.run("gm inbox")).text == GM_ONLY
    adept.env.backend.delete_role(adept.guild.id, adept.gm_role.id)
    await adept.env.settle()
    refusals = [await adept.gm.run("gm inbox"), await adept.gm.run("campaign edit", name="Mine")]
    for screen in (adept.said()[-1], *refusals, await adept.player.run("campaign show")):
        assert "GM role has been deleted" in screen and "the gm_role option of /campaign edit" in screen

    role = adept.guild.create_role("Referee")
    changed = await manager.run("campaign edit", gm_role=role)
    assert f"<@&{role.id}> can't read <#{adept.gm_channel.id}>" in changed
    assert "deleted" not in changed
    assert not (await adept.join("Referee", role).run("gm inbox")).refused


async def test_a_deleted_gm_role_drops_nobody_from_direct_messages(adept, co_gm):
    adept.env.backend.delete_role(adept.guild.id, adept.gm_role.id)
    await ask_for_levels(adept, 2)
    assert len(notices(adept)) <= 1
    role = adept.guild.create_role("Referee", permissions=discord.Permissions(manage_guild=True))
    for gm in (adept.gm, co_gm):
        await adept.bot.http.add_role(adept.guild.id, gm.id, role.id)
    await adept.env.settle()  # the new role has the held letters tried again, which must not race the edit
    await adept.gm.run("campaign edit", gm_role=role)
    assert len(adept.gm.dms) == len(co_gm.dms) == 2


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, 50013, "Manage Channels"),
        (403, 60003, "two-factor"),
        (400, 30013, "as many channels as Discord allows"),
        (503, 0, "Try again"),
        (400, 50035, "code 50035"),
    ],
)
async def test_a_channel_that_cannot_be_made_is_blamed_on_its_real_cause(table, status, code, cause):
    table.env.inject_error("POST", "/guilds/*/channels", status=status, code=code)
    refusal = await table.gm.run("campaign setup", name="Emberfall", rules="jar", gm_role=table.gm_role)
    assert cause in refusal and "gm_channel" in refusal
    assert ("Manage Channels" in refusal) == (code == 50013)


@pytest.mark.parametrize("kept", [0, 3])
@pytest.mark.parametrize("when", ["restart", "wait"])
async def test_commands_that_discord_has_lost_are_synced_again(table, kept, when):
    await table.restart()
    http, application = table.bot.http, table.bot.application_id
    ours = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    await http.bulk_upsert_global_commands(application, ours[:kept])
    await getattr(table, when)(hours=2)
    assert len(await table.bot.http.get_global_commands(application)) == len(ours)
