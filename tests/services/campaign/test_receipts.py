"""The log channel."""

import discord
import pytest

from tests.support.files import download
from tests.support.two_worlds import two_worlds


async def with_a_log(table):
    log = table.guild.create_text_channel("receipts")
    assert "Receipts of purchases" in await table.gm.run("campaign edit", log_channel=log)
    return log


def receipts_in(table, log):
    """Without the pings that go there too."""
    return [one.text for one in table.said(log) if not one.offers("Open")]


@pytest.fixture
async def log(adept):
    return await with_a_log(adept)


async def test_each_dealing_is_one_line_and_the_table_stays_quiet(adept, log):
    gm, player, at_the_table = adept.gm, adept.player, len(adept.said())
    await gm.run("gear price", item="Healing potion", price="50")
    await player.confirm("gear buy", item="Healing potion", count=5, where=log)
    await player.confirm("gear sell", item="Healing potion")
    await player.confirm("party deposit", money="7", items="Healing potion")
    rewarded = await gm.confirm(
        "gm reward", wizards="everyone", money="10", items="Rope", reason="The barrow"
    )
    await gm.press(await gm.press(rewarded, "Undo"), "Undo")
    assert not any("reward" in one or "takes a move back" in one for one in adept.said()[at_the_table:])
    await player.confirm("gear give", item="Healing potion", to="Osric", count=2)
    await player.confirm("wizard pay", amount="3", to="Osric", reason="Hush money")
    await player.confirm("party trade", to="Osric", items="Healing potion", for_money="20")
    await adept.other.press(await adept.other.run("downtime status"), "Agree")
    await gm.press(await gm.run("gm undo", wizard="Mirela"), "Undo")
    assert len(adept.said()) == at_the_table
    pings = [one for one in adept.said(log) if one.offers("Open")]
    told = (adept.other, adept.other, adept.other, player, adept.other, player)
    assert sorted(one.text.split()[0] for one in pings[-6:]) == sorted(f"<@{one.id}>" for one in told)
    reward = "A reward: Mirela and Osric each get $10 and Rope. For: The barrow"
    assert receipts_in(adept, log) == [
        "Mirela buys Healing potion × 5 for $250.",
        "Mirela sells Healing potion for $25.",
        "Mirela gives $7 and Healing potion to the party's purse.",
        reward,
        f"Undone by the GM: {reward}",
        "Mirela gives Healing potion × 2 to Osric.",
        "Mirela gives $3 to Osric.",
        "Mirela trades Healing potion to Osric for $20.",
        "Undone by the GM: Mirela trades Healing potion to Osric for $20.",
    ]
    assert sum(bool(message.mentions) for message in log.history()) == len(pings)

    await gm.press(await gm.run("campaign show"), "Stop receipts")
    await gm.confirm("gm reward", wizards="Mirela", money="1")
    assert "A reward for Mirela" in adept.said()[-1] and len(adept.said(log)) == 9 + len(pings)


async def test_a_lost_log_stops_no_move_and_its_receipts_go_nowhere_else(adept, log):
    adept.env.backend.delete_channel(log.id)
    at_the_table = len(adept.said())
    for money in ("1", "2"):
        await adept.gm.confirm("gm reward", wizards="Mirela", money=money)
        await adept.wait(hours=2)
    assert "$5,003" in await adept.player.run("wizard sheet")
    assert sum("Receipts are on hold" in one for one in adept.whispers) == 1
    assert len(adept.said()) == at_the_table
    assert "log channel is gone" in await adept.gm.run("gm inbox")
    assert len(adept.said(await with_a_log(adept))) == 2
    assert "On hold" not in await adept.gm.run("campaign show")


async def test_no_channel_is_chosen_wrongly(adept, log):
    gm, second = adept.gm, adept.guild.create_text_channel("second")
    closed = {adept.guild.me: discord.PermissionOverwrite(send_messages=False)}
    secrets = adept.private_channel("secrets", adept.gm_role)
    assert (await adept.setup("jar", name="Second", where=log)).refused
    assert not (await adept.setup("jar", name="Second", where=second, gm_channel=secrets)).refused
    for wrong in (
        adept.gm_channel,
        second,
        secrets,
        adept.guild.create_text_channel("shut", overwrites=closed),
    ):
        assert (await gm.run("campaign edit", log_channel=wrong)).refused
    for option in ("log_channel", "table_channel"):
        assert (await gm.run("campaign edit", where=second, **{option: log})).refused
    assert (await adept.player.run("campaign edit", log_channel=adept.channel)).refused
    assert "Emberfall" in await adept.player.run("campaign show", where=log)


async def test_an_import_over_the_campaign_keeps_its_log(adept, log):
    exported = await adept.gm.run("campaign export")
    preview = await adept.gm.run("campaign import", file=await download(exported))
    assert "Receipts of purchases" in await adept.gm.press(preview, "Replace")
    await adept.player.confirm("wizard pay", amount="3", to="Osric")
    assert len(receipts_in(adept, log)) == 1


async def test_a_receipt_answers_no_guess_at_a_hidden_spell(tmp_path):
    async def play(table, spell):
        gm, player = table.gm, table.player
        await table.setup("adept")
        log = await with_a_log(table)
        await gm.run("spell add", name=spell, level=1, hidden=True)
        for name, person in (("Mirela", player), ("Osric", table.other)):
            await gm.run("wizard create", name=name, level=1, intelligence=16, money="9", player=person)
        await gm.run("gear price", item=f"Scroll of {spell}", price="5")
        await gm.run("gear price", item="Gloam oil", price="1")
        await gm.run("item add", kind="gear", name="Wand of Gloam", wizard="Mirela")
        await player.confirm("gear give", item="Wand of Gloam", to="Osric")
        await player.confirm("gear buy", item="Gloam oil")
        await player.run("gear shop", search="scroll of gloam")
        for command in ("gear buy", "gear sell"):
            for guess in ("Scroll of Gloam", "2 scrolls of gloam", "Scroll of Glom"):
                await player.run(command, item=guess)
        receipts = receipts_in(table, log)
        assert receipts == ["Mirela gives Wand of Gloam to Osric.", "Mirela buys Gloam oil for $1."]
        return await player.suggestions("gear buy", "item", "scroll of gl")

    await two_worlds(tmp_path, play, "Gloam", "Starfall")


async def test_the_log_holds_no_secret(tmp_path):
    logs = []

    async def play(table, secret):
        (spell, level, others), gm, player = secret, table.gm, table.player
        await table.setup("adept")
        log = await with_a_log(table)
        await gm.run("spell add", name=spell, level=level, hidden=True)
        for name in ("Mirela", "Osric"):
            await gm.run(
                "wizard create", name=name, level=1, intelligence=16, player=player if name < "N" else gm
            )
        for name in others:
            await gm.run("wizard create", name=name, level=1, caster=False, money="9", secret=True)
        if others:
            await gm.confirm("wizard pay", wizard=others[0], to=others[1], amount="5")
            await gm.confirm("gm reward", wizards=others[0], money="5")
        await gm.confirm("gm reward", wizards="; ".join([*others, "Mirela"]), money="5")
        await gm.run("item add", kind="scroll", name="Dusty scroll", spells=spell, wizard="Mirela")
        await player.confirm("scroll give", scroll="Dusty scroll", to="Osric")
        await gm.run("item add", kind="gear", name=f"Wand of {spell}", gm_notes=spell, wizard="Osric")
        await gm.run("item add", kind="grimoire", name=f"Book {level}", spells=spell, wizard="Osric")
        await gm.run("item add", kind="scroll", name=f"Scroll of {spell}", spells=spell, wizard="Osric")
        await gm.run("gm grant", wizard="Osric", spells=spell)
        await gm.run("wizard create", name="Tam", level=1, caster=False)
        for item in (f"Wand of {spell}", f"Book {level}", f"Scroll of {spell}"):
            await gm.confirm("gear give", wizard="Osric", item=item, to="Tam")
        logs.append(receipts_in(table, log))
        return [one.text for one in table.said(log)]

    await two_worlds(tmp_path, play, ("Gloam", 1, ()), ("Starfall", 4, ("Vex", "Mor")))
    assert logs[0][1:] == [
        "Mirela gives a scroll to Osric.",
        "Osric gives an undisclosed item to Tam.",
        "Osric gives a book to Tam.",
        "Osric gives a scroll to Tam.",
    ]


async def test_the_ping_for_a_private_reward_leaves_the_table_quiet(adept, log):
    at_the_table = len(adept.said())
    await adept.wait(hours=1)  # or her arrival, still unread, would stand for the ping
    await adept.gm.run("gm grant", wizard="Mirela", money="77")
    await adept.other.confirm("wizard income", amount="77", reason="A patron")
    await adept.gm.press(adept.whispers[-1], "Approve")
    assert len(adept.said()) == at_the_table
    assert [one.text.split()[0] for one in adept.said(log)] == [
        f"<@{adept.player.id}>",
        f"<@{adept.other.id}>",
    ]
    assert "$77" in await adept.player.press(adept.said(log)[0], "Open")
