"""Who can really read the channel that setup makes, by Discord's own arithmetic of roles and overwrites."""

import pytest
from discord import Permissions

from cogs.ui.channels import INVITE
from tests.wire import payloads
from tests.wire.conftest import TABLES
from tests.wire.payloads import APPLICATION, Thing
from tests.wire.people import Person, posted

pytestmark = pytest.mark.slow

READING = Permissions(view_channel=True, send_messages=True, read_message_history=True)
MODERATOR = Permissions(view_channel=True, manage_guild=True, manage_messages=True, manage_channels=True)


async def test_only_the_gms_read_it_and_an_administrator_who_plays_gets_no_whisper(patient_bot, discord):
    with_a_role, without, picked, _ = TABLES
    for table in TABLES:
        discord.give_role(table.guild, APPLICATION, INVITE)
        discord.give_role(table.guild, table.players[1], MODERATOR)
        discord.give_role(table.guild, table.players[2], Permissions(administrator=True))
    bot = await patient_bot()

    gm, role = Person(discord, with_a_role, with_a_role.gm), Thing("roles", payloads.gm_role(with_a_role))
    await gm.run("campaign setup", name="Saltmarsh", rules="jar", gm_role=role)
    await assert_private(discord, with_a_role, with_a_role.gm_role, gm.id)

    gm = Person(discord, without, without.gm)
    await gm.run("campaign setup", name="Saltmarsh", rules="jar")
    await assert_private(discord, without, None, gm.id)

    # Whoever sets it up for others to run is no reader.
    host, gms = Person(discord, picked, picked.gm), (picked.players[3], picked.players[3] + 1)
    card = await host.pick(await host.run("campaign setup"), "Or a magic system", "jar")
    await host.press(await host.pick(card, "Who", *map(str, gms)), "Start")
    await assert_private(discord, picked, None, *gms)
    assert "Traceback" not in bot.log


async def assert_private(discord, table, gm_role, *gms):
    (made,) = discord.made[table.guild]
    player, _, administrator, _ = (Person(discord, table, one) for one in table.players)
    assert {
        int(rule["id"]): (rule["type"], int(rule["allow"]), int(rule["deny"]))
        for rule in discord.channels[made]["permission_overwrites"]
    } == {
        table.guild: (0, 0, payloads.VIEW),
        APPLICATION: (1, READING.value, 0),
        **({gm_role: (0, READING.value, 0)} if gm_role else dict.fromkeys(gms, (1, READING.value, 0))),
    }
    rights = {one: discord.rights(one, made) for one in (APPLICATION, table.gm, *table.players, *gms)}
    assert {one for one in rights if rights[one].view_channel} == {APPLICATION, administrator.id, *gms}
    assert all(rights[one] >= READING for one in gms)

    await player.confirm("wizard create", name="Tam", level=1)
    assert "Approve" in (await posted(discord, made, "Tam")).buttons
    await Person(discord, table, gms[0]).run("gm inbox")
    readable = len(discord.messages[made])

    await administrator.confirm("wizard create", name="Orla", level=1)
    await player.confirm("wizard create", name="Wren", level=1)
    for gm in gms:
        assert "Approve" in (await posted(discord, gm, "Wren")).buttons
        assert f"<@{administrator.id}>" in discord.messages[gm][0].text
    assert len(discord.messages[made]) == readable
    assert not any(discord.messages[one] for one in {table.gm, *table.players} - set(gms))
    assert "Tam" not in (await administrator.run("gm inbox")).text
