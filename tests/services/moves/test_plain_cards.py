"""Cards say what happened and what to do next, and nothing that isn't so."""

from tests.rules.systems.adept.campaign import begin, find
from tests.rules.systems.vancian.campaign import found, hand, roll
from tests.support.data_rules import playing_by


def colour(screen, label):
    rows = [one if isinstance(one, dict) else one.to_dict() for one in screen.message.components]
    (button,) = (one for row in rows for one in row["components"] if one.get("label", "").startswith(label))
    return {3: "green", 4: "red"}.get(button["style"])


async def test_a_ping_says_for_whom_and_what_to_press(adept):
    await adept.player.run("downtime status")
    await adept.gm.run("gm lead", wizard="Mirela", spell="Dry Ink")
    assert "You have a private update for Mirela.\nPress Open to read it." in adept.said()[-1]
    assert "lead on Dry Ink" in await adept.player.press(adept.said()[-1], "Open")


async def test_news_that_the_table_hears_pings_its_player_in_the_same_post(adept):
    await adept.player.confirm("wizard levelup")
    before = len(adept.said())
    await adept.gm.press(adept.whispers[-1], "Approve")
    (post,) = adept.said()[before:]
    assert "Mirela reaches level" in post and f"<@{adept.player.id}>" in post
    assert "reaches level" in await adept.player.press(post, "Open")


async def test_news_that_the_player_has_played_on_from_is_not_repeated(adept):
    gm, player = adept.gm, adept.player
    await gm.run("gm grant", wizard="Mirela", money="5")
    await player.confirm("wizard levelup")
    await gm.fill(adept.whispers[-1], "Reject", reason="Not before the dragon.")
    await player.confirm("wizard pay", amount="1")
    await gm.run("gm grant", wizard="Mirela", money="7")
    status = await player.run("downtime status")
    assert "Not before the dragon." in status and "+$7" in status
    assert "joins the campaign" not in status and "+$5" not in status


async def test_the_weekly_message_does_not_say_that_old_news_waits(adept):
    await adept.gm.run("gm grant", wizard="Mirela", money="5")
    await adept.wait(weeks=1)
    assert "A week has passed" in adept.said()[-1]
    assert "Waiting for you" not in adept.said()[-1] and "update" not in adept.said()[-1]


async def test_the_weekly_message_points_to_a_private_result_that_it_brought(table):
    await table.setup("tutelage")
    sheet = {"level": 1, "intelligence": 16, "money": "5000", "details": "mage: no"}
    await table.gm.run("wizard create", name="Pip", player=table.player, **sheet)
    await table.player.confirm("learn aptitude")
    await table.gm.press(await table.gm.run("gm advance", weeks=2), "Confirm")
    assert "This brought a private update" in table.said()[-1]
    assert "aptitude" in await table.player.press(table.said()[-1], "Continue")


async def test_a_quote_says_what_is_left_and_offers_to_spend_less(table):
    gm, player = table.gm, table.player
    await begin(table)
    await gm.run("gm grant", wizard="Mirela", money="-4600")
    await gm.run("gm lead", wizard="Mirela", spell="Ward")
    quote = await player.run("research start", spell="Ward")
    assert "Cost: 56 h and $400, leaving 0 h and $0\n⚠️ That takes all of Mirela's money." in quote
    less = await player.press(quote, "Begin, and spend less")
    assert "begins to research Ward" in less and "leaving 0 h and $260\n" in less
    assert "all of Mirela's money" not in less
    status = await player.run("downtime status")
    assert "all of Mirela's money" in status and status.offers("Pay only $140")
    work = await player.run("research work")
    assert "Cost: 56 h and $140" in await player.press(work, "Pay only $140")
    assert "Cost: 56 h, leaving 0 h\n" in await player.press(work, "Pay nothing yet")
    assert "Mirela now has 0 h and $260." in await player.press(less, "Confirm")


async def test_nobody_identifies_a_book_that_they_wrote(table):
    await begin(table)
    added = await table.gm.run("item add", kind="grimoire", name="Folio", spells="Ward", wizard="Mirela")
    assert "If it is their own, use /item edit with identified: True" in added
    assert "not identified" in await table.player.run("grimoire list")
    assert "must identify" not in await table.gm.run("item edit", item="Folio", author="mirela")
    await table.gm.run("item edit", item="Folio", spells="Ward; Gloom")
    assert "Folio: 2 entries\n" in f"{(await table.player.run('grimoire list')).text}\n"


async def test_a_closed_spell_is_marked_wherever_it_is_listed_until_it_opens(table):
    player = table.player
    await begin(table)
    await find(table, "grimoire", "Ward; Gloom")
    table.dice.load(20, 1, 100)
    await player.confirm("grimoire identify", grimoire="Black Folio")
    await player.confirm("learn start", spell="Ward")
    book = await player.run("grimoire show", grimoire="Black Folio")
    assert "Ward (level 2, closed until level 4)" in book
    assert "Entry 2: not identified, closed until the next level" in book
    assert "Ward ⛔" in await player.run("spell list")
    assert "For Mirela it is closed until level 4." in await player.run("spell show", spell="Ward")
    assert "Leads\nLevel 2: Ward (closed until level 4)" in await player.run("wizard sheet")
    await table.gm.run("gm set", wizard="Mirela", field="level", value="4")
    assert "⛔" not in await player.run("spell list")


async def test_snake_eyes_mark_a_spell_as_closed(table):
    await found(table)
    await hand(table, "Clockwork Hour")
    await table.player.confirm("learn start", spell="Clockwork Hour")
    await roll(table, "learn work", 1, 1)
    assert "Clockwork Hour ⛔" in await table.player.run("spell list")
    assert "⛔" not in await table.other.run("spell list")


async def test_a_rule_of_the_tables_own_marks_a_spell_as_closed(table):
    await playing_by(table, "")
    rule = {"kind": "research", "time": "1 day", "roll": "50%", "fail": "close until next level"}
    await table.gm.confirm("activity add", name="Study", **rule)
    table.dice.load(100)
    await table.player.press(await table.player.run("research start", spell="One"), "Confirm and work")
    assert "One ⛔" in await table.player.run("spell list")
    assert "closed for research until level 6" in await table.player.run("spell show", spell="One")


async def test_the_schedule_is_paused_and_resumed_without_a_day_or_a_time(adept):
    gm = adept.gm
    await gm.run("campaign schedule", day="friday", time="6pm")
    paused = await gm.run("campaign schedule", advance="paused")
    assert "The week: paused" in paused
    await adept.wait(weeks=2)
    assert "56 h" in await adept.player.run("wizard sheet")
    assert "The week: Fridays at 18:00" in await gm.press(paused, "Resume")
    assert "Sundays at 18:00" in await gm.run("campaign schedule", day="sunday")
    assert "Sundays at 19:30" in await gm.press(await gm.run("campaign schedule", time="7:30"), "7:30pm")
    assert "The week: paused" in await gm.press(await gm.run("campaign schedule"), "Pause")


async def test_the_inbox_lists_the_latest_answers_as_they_now_stand(adept):
    gm = adept.gm
    for player in (adept.player, adept.other):
        await player.confirm("wizard income", amount="10", reason="Busking")
    mirelas, osrics = adept.whispers[-2:]
    await gm.press(osrics, "Approve")
    await gm.press(await gm.run("gm undo", wizard="Osric"), "Undo")
    await adept.wait(minutes=1)
    await gm.fill(mirelas, "Amend", money="5")

    async def answers():
        return (await gm.run("gm inbox")).text.partition("Latest answers\n")[2].splitlines()[:2]

    latest, earlier = await answers()
    assert latest.startswith("Answered by") and "waits for the player: Mirela" in latest
    assert earlier.startswith("Approved by") and "since undone: Osric" in earlier
    await adept.player.press(
        await adept.player.press(await adept.player.run("downtime status"), "Review"), "Confirm"
    )
    latest, _ = await answers()
    assert latest.startswith("Approved by") and "undone" not in latest and "waits" not in latest


async def test_only_a_button_that_destroys_something_is_red(adept):
    gm = adept.gm
    assert colour(await gm.run("spell import", file=("a.csv", b"name,level\nWard,1\n")), "Import") == "green"
    assert (
        colour(await gm.run("wizard import", file=("a.csv", b"name,level,class\nTam,1,cook\n")), "Import")
        == "green"
    )
    assert colour(await gm.run("gm grant", money="5"), "Confirm") == "green"
    assert colour(await gm.run("gm reward", wizards="Mirela", xp=5), "Confirm") == "green"
    assert colour(await gm.run("activity add", name="Busking", time="1 day"), "Confirm") == "green"
    assert colour(await gm.run("spell remove", spell="Dry Ink"), "Remove") == "red"
    assert colour(await gm.run("campaign delete"), "Delete") == "red"


async def test_a_cleric_is_not_called_a_wizard(table):
    await table.setup("vancian")
    assert "You have no character in Emberfall" in await table.player.run("wizard sheet")
    await table.player.confirm("wizard create", name="Tam", level=1, **{"class": "cleric"})
    assert "A new character: Tam" in table.whispers[-1]
    await table.gm.press(table.whispers[-1], "Approve")
    assert "Characters\nTam" in await table.player.run("campaign show")


async def test_a_quote_has_a_form_for_the_bonus_that_it_had_to_assume(table):
    gm, ada = table.gm, table.player
    await table.setup("5e-2014")
    await gm.run("wizard create", name="Ada", level=5, money="900", player=ada, details="class: wizard")
    await gm.run("item add", kind="grimoire", name="Primer", spells="Sleep", wizard="Ada")
    await gm.run("item add", kind="scroll", name="A leaf", spells="Web", wizard="Ada")
    from_a_book = await ada.press(await ada.run("grimoire show", grimoire="Primer"), "Learn Sleep")
    assert from_a_book.offers("Confirm and work") and "Assumed" not in from_a_book
    quote = await ada.run("learn start", spell="Web")
    assert "Arcana bonus 0" in quote and "45%" in quote
    await ada.press(await ada.fill(quote, "Correct my sheet", arcana="7"), "Confirm")
    await gm.press(table.whispers[-1], "Approve")
    quote = await ada.run("learn start", spell="Web")
    assert "Assumed" not in quote and "80%" in quote and not quote.offers("Correct my sheet")
    assert "Arcana bonus becomes 8" in await ada.run("wizard set", field="Arcana bonus", value="8")
