"""What a browser can't show: who is pinged, and direct messages."""

import pytest

from tests.wire.people import Person, posted, said
from tests.wire.process import until

pytestmark = pytest.mark.slow


def may_ping(message):
    """All that `allowed_mentions` lets through, whether or not the text mentions it."""
    allowed = message.body["allowed_mentions"]
    return {*allowed["parse"], *map(int, allowed.get("users", ())), *map(int, allowed.get("roles", ()))}


async def test_the_week_reaches_each_player_as_they_chose_and_pings_nobody_else(patient_bot, play, discord):
    table = play.tables[0]
    pinged, direct, closed, silent = table.players
    discord.closed_dms.add(closed)
    discord.mentionable.add(table.gm_role)
    await patient_bot()
    for player, mode in ((direct, "dm"), (closed, "dm"), (silent, "off"), (table.gm, "off")):
        await said(discord.slash(table, player, "downtime reminders", mode=mode))
    name = f"@everyone <@&{table.gm_role}> <@{silent}>"
    await said(discord.slash(table, table.gm, "campaign edit", name=name))
    preview = await said(discord.slash(table, table.gm, "gm advance"))
    await said(discord.press(table, table.gm, preview, "Confirm"))

    at_table = discord.messages[table.channel]
    await until(lambda: len(at_table) == 2 and discord.messages[direct], "the reminders")
    week, fallback = at_table
    assert "@everyone" in week.text
    assert (discord.pinged(week), discord.pinged(fallback)) == ({pinged}, {closed})
    assert (may_ping(week), may_ping(fallback)) == ({pinged}, {closed})
    assert "direct messages are closed" in fallback.text
    assert "Cedar" in (await said(discord.press(table, closed, fallback, "Open"))).text
    (letter,) = discord.messages[direct]
    assert "Birch" in letter.body["content"] and "Ash" not in letter.text
    assert not any(discord.messages[user] for user in (pinged, closed, silent))
    assert not any(message.body.get("embeds") for message in (*at_table, letter, preview))
    assert not may_ping(letter)
    await assert_a_request_and_its_result_ping_only_the_asker(discord, play.tables[1])
    replies = [reply for asked in discord.interactions.values() for reply in asked.replies]
    assert any("@everyone" in reply.text for reply in replies) and not any(map(may_ping, replies))


async def assert_a_request_and_its_result_ping_only_the_asker(discord, table):
    gm, (asker, payer, paid, _) = Person(discord, table, table.gm), table.players
    discord.mentionable.add(table.gm_role)
    loud = f"@everyone @here <@&{table.gm_role}> <@{paid}>"
    await Person(discord, table, asker).confirm("wizard income", amount="30", reason=loud)
    request = await posted(discord, table.gm_channel, "@everyone")
    await gm.press(request, "Approve")
    await Person(discord, table, payer).confirm("wizard pay", amount="5", to="Cedar", reason=loud)
    await posted(discord, table.channel, f"<@{paid}>\n")
    assert not may_ping(request) and not discord.pinged(request)
    for heard in (may_ping, discord.pinged):
        assert [one for one in map(heard, discord.messages[table.channel]) if one] == [{asker}, {paid}]


@pytest.mark.parametrize("mentionable", [True, False])
async def test_the_notice_of_held_whispers_pings_the_gm(spellwright, play, discord, mentionable):
    table = play.tables[0]
    discord.mentionable |= {table.gm_role} if mentionable else set()
    del discord.channels[table.gm_channel]
    await (await spellwright()).ready()
    quote = await said(discord.slash(table, table.players[0], "wizard levelup"))
    await said(discord.press(table, table.players[0], quote, "Confirm"))
    await until(lambda: discord.messages[table.channel], "the notice")
    (notice,) = discord.messages[table.channel]
    assert discord.pinged(notice) == {table.gm_role if mentionable else table.gm}


async def test_a_request_comes_to_a_gm_directly_and_is_settled_there(spellwright, play, discord):
    table = play.tables[0]
    await (await spellwright()).ready()
    await said(discord.slash(table, table.gm, "campaign edit", whispers="dm"))
    quote = await said(discord.slash(table, table.players[0], "wizard levelup"))
    waiting = await said(discord.press(table, table.players[0], quote, "Confirm"))
    await until(lambda: discord.messages[table.gm], "the request")
    (request,) = discord.messages[table.gm]
    assert "Approve" in request.buttons and not discord.pinged(request)
    await said(discord.press(table, table.players[0], waiting, "Withdraw"))
    await until(lambda: list(request.buttons) == ["Withdrawn"], "the edit")
    assert "Ash" in request.text
    assert not discord.messages[table.gm_channel]
