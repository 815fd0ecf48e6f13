"""`/gm undo`, through the bot."""

from rules import limits
from tests.support.files import download
from tests.support.scenes import campaign, copying, crowd, researching, undo, wizard


async def test_undo_previews_then_reverses_and_is_itself_in_the_journal(adept):
    await researching(adept)
    before = await wizard(adept)
    await adept.player.confirm("research work", money="250")
    preview = await adept.gm.run("gm undo", wizard="Mirela")
    assert "Undo: Work on Salt Circle?" in preview and "Mirela: +$250, +56 h" in preview
    assert await wizard(adept) != before

    done = await adept.gm.press(preview, "Undo")
    assert await wizard(adept) == before
    journal = await adept.player.run("wizard journal")
    assert "The GM takes back: Mirela works on Salt Circle." in journal and "−$250" in journal
    assert "The GM enters Mirela's research" in await adept.gm.press(done, "Undo the one before")


async def test_a_week_that_has_passed_since_stays(adept):
    await researching(adept)
    await adept.player.confirm("research work")
    await adept.wait(weeks=1)
    await undo(adept)
    mirela = await wizard(adept)
    assert (mirela.hours, mirela.money, mirela.projects[0].hours) == (112, 5000_00, 0)


async def test_work_under_an_order_is_undone_with_its_budget(adept):
    await researching(adept)
    await adept.player.confirm("downtime plan", budget="100")
    await adept.wait(weeks=1)
    await undo(adept)
    mirela = await wizard(adept)
    assert (mirela.hours, mirela.order.budget) == (112, 100_00)


async def test_a_payment_is_undone_for_both_unless_it_is_spent(adept):
    await adept.player.confirm("wizard pay", amount="1000", to="Osric")
    await adept.other.confirm("wizard pay", amount="5500")
    assert "Osric has spent what it brought" in await adept.gm.run("gm undo", wizard="Mirela")
    await undo(adept, "Osric")
    await adept.other.confirm("wizard pay", amount="10")
    await undo(adept)
    assert ((await wizard(adept)).money, (await wizard(adept, "Osric")).money) == (5000_00, 4990_00)
    assert "The GM takes back: Mirela pays $1,000 to Osric." in await adept.other.run("downtime status")


async def test_a_gift_stays_while_its_taker_has_built_on_it(table):
    await campaign(table, "vancian")
    await table.gm.run("item add", kind="grimoire", name="Primer", spells="Salt Circle", wizard="Mirela")
    await table.player.confirm("grimoire give", grimoire="Primer", to="Osric")
    await table.other.confirm("learn start", spell="Salt Circle")
    assert "Osric's later move depends on it" in await table.gm.run("gm undo", wizard="Mirela")
    await undo(table, "Osric")
    await undo(table, "Osric")
    assert "Primer" in await table.player.run("grimoire list")


async def test_a_lesson_is_undone_for_teacher_and_pupil(table):
    await campaign(table, "vancian")
    await table.gm.run("gm grant", wizard="Osric", spells="Ember Dart")
    await table.gm.run("item add", kind="grimoire", name="Primer", spells="Ember Dart", wizard="Mirela")
    before = await wizard(table), await wizard(table, "Osric")
    await table.player.confirm("learn start", spell="Ember Dart", teacher="Osric")
    table.dice.load(6, 6)
    await table.other.press(await table.other.run("downtime status"), "Agree")
    assert (await wizard(table)).known and (await wizard(table, "Osric")).hours == 0

    done = await undo(table, "Osric")
    assert "Mirela: +1 action" in done and "Osric: +1 action" in done
    assert (await wizard(table), await wizard(table, "Osric")) == before


async def test_a_preview_never_undoes_a_move_that_it_did_not_show(adept):
    await adept.player.confirm("wizard pay", amount="1")
    preview = await adept.gm.run("gm undo", wizard="Mirela")
    await adept.player.confirm("wizard pay", amount="20")
    assert "The latest move is now another. Undo: Pay $20?" in await adept.gm.press(preview, "Undo")
    assert (await wizard(adept)).money == 4979_00


async def test_retirement_and_creation_are_undone(adept):
    await adept.wait(weeks=1)
    await adept.player.confirm("wizard levelup")
    await adept.player.confirm("wizard retire")
    assert "No request waits" in await adept.gm.run("gm inbox")
    assert "Mirela (retired)" in await adept.gm.suggestions("gm undo", "wizard")
    await undo(adept)
    assert not (await wizard(adept)).retired and "1 request waiting" in await adept.gm.run("gm inbox")
    assert "Struck out: Mirela retires." in [line for s in adept.said() for line in s.text.splitlines()]

    assert "Mirela leaves the campaign" in await undo(adept)
    assert await wizard(adept) is None and "No request waits" in await adept.gm.run("gm inbox")
    assert "The GM takes back: Mirela joins" in await adept.player.run("downtime status")
    assert "Mirela joins" in await adept.gm.run("gm journal")


async def test_a_creation_stays_while_the_wizard_holds_something(adept):
    await adept.gm.run("item add", kind="scroll", name="Scrap", spells="Dry Ink")
    await adept.gm.run("item edit", item="Scrap", wizard="Mirela")
    assert "Scrap now depends on that" in await adept.gm.run("gm undo", wizard="Mirela")


async def test_a_reveal_is_asked_again_and_a_casting_takes_its_question_along(table):
    await copying(table)
    await table.player.confirm("learn work")
    await table.player.confirm("learn cast", spell="Quiet Hinge")
    await table.gm.press(table.whispers[-1], "Reveal")
    await undo(table)
    assert table.whispers[-1].offers("Reveal") and "1 request waiting" in await table.gm.run("gm inbox")
    await undo(table)
    assert "No request waits" in await table.gm.run("gm inbox")


async def test_a_whisper_not_yet_sent_is_withdrawn(table):
    await copying(table)
    await table.bot.http.edit_channel_permissions(table.gm_channel.id, table.guild.id, "1024", "0", 0)
    await table.env.settle()
    await table.player.confirm("learn work")
    assert "On hold" in await table.gm.run("gm inbox")
    await undo(table)
    await table.bot.http.edit_channel_permissions(table.gm_channel.id, table.guild.id, "0", "1024", 0)
    await table.wait(weeks=1)
    assert [screen.text.splitlines()[0] for screen in table.whispers] == ["Emberfall: no requests waiting"]


async def test_an_item_that_the_gm_has_removed_since_does_not_block_undo(adept):
    await adept.gm.run("item add", kind="scroll", name="Scrap", spells="Dry Ink", wizard="Mirela")
    await adept.player.confirm("scroll give", scroll="Scrap", to="Osric")
    await adept.gm.press(await adept.gm.run("item remove", item="Scrap"), "Remove")
    done = await undo(adept)
    assert "Undone: Give Scrap" in done and "stays gone" in done
    assert "Scrap" not in await adept.gm.run("item list")


async def test_an_item_that_the_gm_has_handed_on_since_does_not_block_undo(adept):
    await adept.gm.run("item add", kind="scroll", name="Scrap", spells="Dry Ink", wizard="Mirela")
    await adept.player.confirm("scroll give", scroll="Scrap", to="Osric")
    await adept.gm.run("item edit", item="Scrap", wizard="nobody")
    assert "Scrap has changed hands since, and stays where it is" in await undo(adept)
    assert "held by nobody" in await adept.gm.run("item list")


async def test_undo_stops_at_the_campaigns_limits(adept):
    await adept.player.confirm("wizard retire")
    await crowd(adept, limits.WIZARDS - 1)
    assert "500 wizards at most" in await adept.gm.run("gm undo", wizard="Mirela")
    await adept.other.confirm("wizard retire")
    assert "Undone: Retire Mirela" in await undo(adept)


async def test_an_export_of_a_campaign_past_its_limits_is_imported(adept):
    await crowd(adept, limits.WIZARDS)
    export = await download(await adept.gm.run("campaign export"))
    await adept.gm.press(await adept.gm.run("campaign delete"), "Delete")
    preview = await adept.gm.run(
        "campaign import", file=export, gm_role=adept.gm_role, gm_channel=adept.gm_channel
    )
    await adept.gm.press(preview, "Import")
    assert await wizard(adept, f"Extra {limits.WIZARDS - 1}")
