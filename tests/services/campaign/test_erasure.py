"""/privacy, /campaign delete, and a server that has removed the bot."""

from datetime import timedelta

import pytest

from services.campaign import erasure
from services.exports import privacy
from services.process.shards import Shard
from tests.support.files import (
    assert_balanced,
    document,
    download,
    every_row,
    exported,
    move_to_another_server,
)
from tests.support.random_play import GUILD, NOW, SEEDS, random_play
from tests.support.systems import ALL_RULES


async def erase(person):
    preview = await person.press(await person.run("privacy"), "Erase my data")
    assert "Your data is erased" in await person.press(preview, "Erase for good")


async def tables_naming(table, text):
    return {name for name, rows in (await every_row(table.bot.store)).items() if str(text) in str(rows)}


async def test_erasure_leaves_no_row_with_a_players_id(adept):
    gm, player = adept.gm, adept.player
    second = adept.guild.create_text_channel("second")
    await adept.setup("adept", name="Ashfall", where=second)
    await player.confirm("wizard create", name="Turned Down", level=1, intelligence=9, where=second)
    await gm.fill(adept.whispers[-1], "Reject", reason=f"Sorry, <@{player.id}>")
    await player.run("downtime reminders", mode="ping")
    await player.confirm("wizard pay", amount="100", to="Osric")
    await player.confirm("wizard set", field="intelligence", value="18")
    await gm.run("item add", kind="grimoire", name="Diary", spells="Dry Ink", author=f"<@{player.id}>")
    await gm.run("campaign import", file=await download(await gm.run("campaign export")))
    await adept.bot.courier.close()  # so that the week's reminder is still in the outbox
    adept.bot.store.on_mail = lambda: None
    await gm.confirm("gm advance")
    assert await tables_naming(adept, player.id) >= {
        "wizards",
        "items",
        "seats",
        "journal",
        "requests",
        "slips",
        "outbox",
    }

    await erase(player)
    assert await tables_naming(adept, player.id) == set()
    assert "You have no wizard" in await player.run("wizard sheet")
    assert "$5,100" in await adept.other.run("wizard sheet")


async def test_erasure_leaves_no_row_with_a_gms_id_and_the_campaign_stands(adept):
    await adept.player.confirm("wizard set", field="intelligence", value="18")
    await adept.gm.press(adept.whispers[-1], "Approve")
    await adept.gm.run("campaign edit", whispers="dm")
    assert await tables_naming(adept, adept.gm.id) >= {"campaigns", "journal", "requests"}
    await erase(adept.gm)
    assert await tables_naming(adept, adept.gm.id) == set()
    assert "INT 18" in await adept.player.run("wizard sheet")


async def test_a_user_can_export_their_data_and_think_better_of_erasing_it(adept):
    player = adept.player
    preview = await player.press(await player.run("privacy"), "Erase my data")
    assert "Emberfall: Mirela" in preview
    mine = await document(await player.press(await player.press(preview, "Keep it"), "Export my data"))
    assert [one["wizard"]["name"] for one in mine["campaigns"][0]["wizards"]] == ["Mirela"]
    await erase(player)
    assert "Gone from the campaign: Mirela" in adept.whispers[-1]
    assert "No campaign holds anything" in await player.press(await player.run("privacy"), "Export my data")


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ALL_RULES)
async def test_a_campaign_plays_on_after_an_erasure(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        await play.run(20)
        await privacy.erase(play.store, play.caller((await play.world()).playing[0]))
        await move_to_another_server(play, await exported(play))
        await play.run(10)
        await assert_balanced(play)


async def test_deleting_a_campaign_removes_its_every_row_and_no_others(adept):
    gm, second = adept.gm, adept.guild.create_text_channel("second")
    await adept.setup("adept", name="Ashfall", where=second)
    await adept.player.confirm("wizard set", field="intelligence", value="18")
    preview = await gm.run("campaign delete")
    campaign_id = preview.button("Delete").split(":")[2]
    assert (await document(await gm.press(preview, "Export first")))["name"] == "Emberfall"
    assert "Emberfall is deleted" in await gm.press(preview, "Delete")
    assert await tables_naming(adept, campaign_id) == set()
    assert "Ashfall" in await gm.run("campaign show")
    assert (await gm.press(adept.whispers[-1], "Approve")).refused


async def test_an_outage_is_not_a_removal(adept):
    adept.env.backend.emit("GUILD_DELETE", {"id": str(adept.guild.id), "unavailable": True})
    await adept.env.settle()
    assert adept.bot.guilds[0].unavailable
    await adept.wait(days=31)
    assert await tables_naming(adept, "Mirela")

    adept.env.backend.remove_guild(adept.guild.id)
    await adept.env.settle()
    await adept.wait(days=31)
    assert not await tables_naming(adept, "Mirela")


async def survives(play, days):
    play.store.clock = lambda: NOW + timedelta(days=days)
    await erasure.sweep(play.store, Shard())
    return any((await every_row(play.store)).values())


async def test_a_server_is_erased_thirty_days_after_it_removed_the_bot(tmp_path):
    async with random_play(tmp_path, "adept") as play:
        await erasure.mark_removed(play.store, GUILD)
        assert await survives(play, 29.9)
        await erasure.mark_removed(play.store, GUILD)
        assert not await survives(play, 30)


async def test_inviting_the_bot_back_keeps_the_campaign(tmp_path):
    async with random_play(tmp_path, "adept") as play:
        await erasure.mark_removed(play.store, GUILD)
        await erasure.mark_present(play.store, GUILD)
        assert await survives(play, 100)


async def test_what_happened_while_the_bot_was_down_is_caught_up_by_its_own_shard(tmp_path):
    async with random_play(tmp_path, "adept") as play:
        await erasure.reconcile(play.store, Shard(1, 2), [])
        assert await survives(play, 31)
        await erasure.mark_removed(play.store, GUILD)
        await erasure.reconcile(play.store, Shard(0, 2), [GUILD])
        assert await survives(play, 62)
        await erasure.reconcile(play.store, Shard(0, 2), [])
        assert await survives(play, 91)
        assert not await survives(play, 92)


async def test_privacy_says_when_erased_data_leaves_the_backups(table):
    notice = await table.player.run("privacy")
    asked = await table.player.press(notice, "Erase my data")
    for card in (notice, await table.player.press(asked, "Erase for good")):
        assert "leaves the bot's own backups within 30 days" in card
