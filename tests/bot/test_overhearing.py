"""A whisper goes nowhere that a player can read it, whatever lets them into the GM channel."""

import discord
import pytest
from simcord.backend.models import Overwrite

from services.core.transactions import GM_ONLY
from tests.support.files import document, download
from tests.support.scenes import copying, crowd, wizard
from tests.support.two_worlds import two_worlds

WHY = "A player can read the GM channel."


async def administrator(table, person):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    table.env.backend.guilds[table.guild.id].members[person.id].role_ids.append(role.id)  # with no event
    await table.env.settle()
    return role


async def owner(table, person):
    table.env.backend.guilds[table.guild.id].owner_id = person.id
    await table.restart()


async def let_in(table, person):
    view = discord.Permissions(view_channel=True).value
    table.env.backend.set_overwrite(table.gm_channel.id, Overwrite(person.id, type=1, allow=view, deny=0))
    await table.env.settle()


async def retired(table, person):
    await person.confirm("wizard retire")
    await let_in(table, person)


async def handed_on(table, person):
    await table.gm.run("gm transfer", wizard="Osric", player=table.player)
    await administrator(table, person)


async def one_of_hundreds(table, person):
    await crowd(table, 150)
    await administrator(table, person)


def close_direct_messages(table, person):
    table.env.inject_error(
        "POST", f"/channels/{person.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )


async def ask(table, level=6):
    await table.player.confirm("wizard set", field="level", value=str(level))


def asked(screens):
    return sum("asks to change" in screen for screen in screens)


@pytest.mark.parametrize("how", [administrator, owner, let_in, retired, handed_on, one_of_hundreds])
async def test_whispers_go_directly_and_the_gm_is_told_why_once(adept, how):
    await ask(adept, 9)
    await how(adept, adept.other)
    in_the_channel = len(adept.whispers)
    await ask(adept)
    await adept.restart()
    await adept.gm.confirm("gm advance", days=1)
    notice, request, digest = adept.gm.dms
    assert WHY in notice and f"<@{adept.other.id}>" in notice
    assert request.offers("Approve") and digest.offers("Dashboard")
    assert len(adept.whispers) == in_the_channel and not adept.other.dms
    assert not any("GM channel" in screen or "on hold" in screen for screen in adept.said())


async def test_the_first_request_of_an_administrator_reaches_the_gm_who_has_only_set_up(table):
    await administrator(table, table.player)
    await table.setup("adept")
    await table.player.confirm("wizard create", name="Tam", level=1, intelligence=12)
    assert "A new wizard: Tam" in table.gm.dms[-1] and not table.whispers


async def test_an_administrator_who_is_a_gm_or_does_not_play_changes_nothing(adept):
    await adept.gm.run("wizard create", name="Tam", level=1, intelligence=9)
    await administrator(adept, adept.gm)
    await administrator(adept, adept.join("Host"))
    await ask(adept)
    assert asked(adept.whispers) == 1 and not adept.gm.dms


async def test_buttons_work_in_every_gms_direct_messages(adept):
    second = adept.join("Co-GM", adept.gm_role)
    await second.run("gm grant", wizard="Osric", money="1")
    await administrator(adept, adept.other)
    await ask(adept)
    await second.press(second.dms[-1], "Approve")
    assert (await wizard(adept)).level == 6 and list(adept.gm.dms[-1].buttons) == ["Approved"]
    await ask(adept, 7)
    await adept.gm.fill(adept.gm.dms[-1], "Reject", reason="Too soon")
    assert "Too soon" in await adept.player.run("downtime status")
    await adept.gm.confirm("gm advance")
    assert "It is day 0" in await second.press(await second.press(second.dms[-1], "Undo"), "Undo")


async def test_a_gm_who_chose_direct_messages_gets_one_copy(adept):
    second = adept.join("Co-GM", adept.gm_role)
    await second.run("gm grant", wizard="Osric", money="1")
    await adept.gm.run("campaign edit", whispers="dm")
    await administrator(adept, adept.other)
    await ask(adept)
    for gm in (adept.gm, second):
        assert (asked(gm.dms), sum(WHY in screen for screen in gm.dms)) == (1, 1)


async def test_only_a_gm_gives_trust_and_can_take_it_back(adept):
    await administrator(adept, adept.other)
    await ask(adept)
    shown = await adept.other.run("campaign show")
    assert not shown.buttons and "can read" not in shown
    await adept.bot.http.remove_role(adept.guild.id, adept.gm.id, adept.gm_role.id)
    assert (await adept.gm.press(adept.gm.dms[0], "Trust")).text == GM_ONLY
    await adept.bot.http.add_role(adept.guild.id, adept.gm.id, adept.gm_role.id)

    assert "Whispers go there again" in await adept.gm.press(adept.gm.dms[0], "Trust")
    await ask(adept, 7)
    assert (asked(adept.whispers), asked(adept.gm.dms)) == (1, 1)
    await adept.gm.press(await adept.gm.run("campaign show"), "Stop trusting")
    await ask(adept, 8)
    assert (asked(adept.whispers), asked(adept.gm.dms)) == (1, 2)


async def test_a_member_who_was_only_seen_to_read_the_channel_finds_that_in_their_data(adept):
    await administrator(adept, adept.other)
    await ask(adept)
    data = await document(await adept.other.press(await adept.other.run("privacy"), "Export my data"))
    assert data["campaigns"][0]["last_seen_to_read_the_gm_channel"]


async def test_trust_in_one_member_does_not_cover_another(adept):
    await administrator(adept, adept.other)
    await ask(adept)
    await administrator(adept, adept.player)
    await adept.gm.press(adept.gm.dms[0], "Trust")
    await ask(adept, 7)
    assert not adept.whispers and f"<@{adept.player.id}>" in adept.gm.dms[-2]


async def test_whispers_return_to_the_channel_once_no_player_can_read_it(adept):
    role = await administrator(adept, adept.other)
    await ask(adept)
    await adept.bot.http.remove_role(adept.guild.id, adept.other.id, role.id)
    await ask(adept, 7)
    assert len(adept.whispers) == 1 and "can read" not in await adept.gm.run("campaign show")


@pytest.mark.parametrize("cure", ["trust", "open"])
async def test_with_direct_messages_closed_whispers_wait_in_the_inbox(adept, cure):
    await administrator(adept, adept.other)
    close_direct_messages(adept, adept.gm)
    for level in (6, 7):
        await ask(adept, level)
        await adept.wait(hours=2)
    assert sum("on hold" in screen for screen in adept.said()) == 1
    assert not adept.whispers and not asked(adept.said())
    inbox = await adept.gm.run("gm inbox")
    assert "2 requests" in inbox and f"<@{adept.other.id}> plays here" in inbox
    if cure == "trust":
        await adept.gm.press(inbox, "Trust")
        assert asked(adept.whispers) == len(adept.whispers) == 2
    else:
        adept.env.backend.faults.clear()
        await adept.wait(hours=2)
        assert asked(adept.gm.dms) == 2 and not adept.whispers
    assert "On hold" not in await adept.gm.run("gm inbox")


async def test_whispers_wait_for_a_gm_whom_the_bot_has_not_met(adept):
    await administrator(adept, adept.other)
    await adept.gm.run("gm grant", wizard="Osric", money="1")
    adept.guild.remove_member(adept.gm.member)
    heir = adept.join("Heir", adept.gm_role)
    await ask(adept)
    assert "whispers: dm" in adept.said()[-1]
    await heir.run("campaign edit", whispers="dm")
    assert asked(heir.dms) == 1 and not adept.whispers


async def test_one_gms_closed_direct_messages_hold_up_no_other(adept):
    second = adept.join("Co-GM", adept.gm_role)
    await second.run("gm grant", wizard="Osric", money="1")
    close_direct_messages(adept, second)
    await administrator(adept, adept.other)
    await ask(adept)
    await ask(adept, 7)
    (ping,) = [screen for screen in adept.said() if "closed to me" in screen]
    assert [user.id for user in ping.message.mentions] == [second.id] and asked(adept.gm.dms) == 2


@pytest.mark.parametrize("status", [403, 500])
async def test_a_player_who_cannot_be_looked_up_holds_the_whisper(adept, status):
    await administrator(adept, adept.other)
    adept.env.inject_error("GET", f"/guilds/*/members/{adept.other.id}", status=status, times=None)
    await ask(adept)
    assert not adept.whispers
    adept.env.backend.faults.clear()
    await adept.wait(hours=2)
    assert asked(adept.gm.dms) == 1 and not adept.whispers


async def test_neither_an_erasure_nor_an_import_keeps_trust(adept):
    await administrator(adept, adept.other)
    await ask(adept)
    await adept.gm.press(adept.gm.dms[0], "Trust")
    export = await download(await adept.gm.run("campaign export"))
    other = adept.other
    await other.press(await other.press(await other.run("privacy"), "Erase my data"), "Erase for good")
    assert str(other.id) not in await adept.gm.run("campaign show")
    await adept.gm.press(await adept.gm.run("campaign import", file=export), "Replace")
    await ask(adept, 7)
    assert not asked(adept.whispers)


async def test_an_administrator_who_plays_cannot_tell_two_secret_rolls_apart(tmp_path):
    heard = []

    async def play(table, face):
        await administrator(table, table.player)
        await copying(table)
        table.dice.load(face)
        await table.player.confirm("learn work")
        heard.append([screen.text for screen in table.gm.dms if "d20" in screen])
        return [screen.text for screen in table.whispers]

    await two_worlds(tmp_path, play, 1, 20)
    assert heard[0] != heard[1]
