from tests.rules.systems.vancian.campaign import ORDER, approve, hand, means, roll


async def test_a_scroll_is_scribed_listed_given_and_used(vancian):
    player, other = vancian.player, vancian.other
    assert "/scroll scribe" in await player.run("scroll list")
    quote = await player.run("scroll scribe", spell="ember volley")
    assert "Chance: 72.22%" in quote
    vancian.dice.load(4, 2)
    await player.press(quote, "Confirm and work")
    assert "4 + 2 + 1 = 7, needs 7" in vancian.said()[-1]
    assert "●○ 1/2" in await player.run("scroll list")
    assert "Time: about 1.4 actions" in await player.run("scroll odds")
    assert "finishes a scroll of Ember Volley" in await roll(vancian, "scroll work", 6, 6)
    assert await means(player) == (9400, 888)
    assert "can read what they hold" in await player.run("scroll identify", scroll="Scroll of Ember Volley")
    await player.confirm("scroll give", scroll="Scroll of Ember Volley", to="Osric")
    assert await other.suggestions("scroll use", "scroll") == ["Scroll of Ember Volley (scroll)"]
    await other.confirm("scroll use", scroll="Ember Volley")
    assert "Osric reads a scroll of Ember Volley" in vancian.said()[-1]
    assert "None yet" in await other.run("scroll list")
    await player.confirm("scroll scribe", spell="Ember Dart")
    await player.confirm("scroll abandon")
    assert "Under way" not in await player.run("scroll list")


async def test_a_grimoire_from_its_commission_to_the_library_and_a_copy(vancian):
    player, other, title = vancian.player, vancian.other, ORDER["title"]
    assert "shelves are bare" in await other.run("grimoire library")
    await player.confirm("grimoire commission", spells="Ember Dart; Ember Volley", **ORDER)
    assert "Theme: Small fires" in vancian.whispers[-1]
    assert await means(player) == (10000, 1000)
    await approve(vancian)
    assert await means(player) == (9000, 1000)
    assert "0/3 · 2d6 at +1" in await player.run("grimoire odds")
    assert "Which project" in await player.run("grimoire work")
    assert "used at once" in await roll(vancian, "grimoire work", 3, 3, project="Ember Dart")
    assert "unfinished" in await player.run("grimoire list")
    await player.confirm("grimoire abandon")
    await player.confirm("grimoire inscribe", grimoire=title, spell="Ember Volley")
    await roll(vancian, "grimoire inscribe", 3, 3, grimoire=title, spell="Ember Volley")
    await roll(vancian, "grimoire work", 3, 3)
    for fact in (f"{title} is finished", "By Mirela", ORDER["form"], "Small fires", "Ember Volley, level 2"):
        assert fact in vancian.said()[-1]

    await player.confirm("grimoire give", grimoire=title, to="Osric")
    shown = await other.run("grimoire show", grimoire=title)
    assert "Spell levels: 3 of 4" in shown
    assert "Cost: 1,000 gp" in await other.fill(
        await other.press(shown, "Copy"), "Fill in", differences="Tin"
    )
    await other.confirm("grimoire copy", grimoire=title, differences="On *tin*, @everyone", plain=True)
    await vancian.gm.run("gm grant", wizard="Osric", hours=112)
    for spell in ("Ember Dart", "Ember Volley", "Ember Volley"):
        vancian.dice.load(2, 2)
        await other.confirm("grimoire work", project=spell)
    assert await means(other) == (8600, 0)
    await vancian.gm.press(await vancian.gm.run("item remove", item=title), "Remove")
    library = await vancian.gm.run("grimoire library")
    for fact in (f"{title}, by Mirela", "since lost", "A plain copy by Osric, day 0: On *tin*, @"):
        assert fact in library


async def test_a_commission_from_the_sheet_is_amended_and_a_later_addition_is_approved(vancian):
    player = vancian.player
    blank = await player.press(await player.run("wizard sheet"), "Commission")
    quote = await player.fill(blank, "Fill in", name="Odds", form="A boot", theme="None", spells="Ember Dart")
    await player.press(quote, "Confirm")
    await vancian.gm.fill(vancian.whispers[-1], "Amend", theme="Heat")
    amended = await player.press(await player.run("downtime status"), "Review")
    assert "Theme: Heat" in amended
    await player.press(amended, "Confirm")
    assert "Sent to the GM" in await player.confirm(
        "grimoire inscribe", grimoire="Odds", spell="Storm in a Jar"
    )
    assert "Its theme: Heat" in vancian.whispers[-1]
    await approve(vancian)
    assert "Spell levels: 4 of 4" in await player.run("grimoire show", grimoire="Odds")


async def test_research_from_the_write_up_through_an_amendment_to_the_book(vancian):
    player = vancian.player
    await player.confirm("grimoire commission", **ORDER)
    await approve(vancian)
    await player.confirm("research start", spell="Kettle Song", level=2, description="Boils a lake.")
    assert "Boils a lake." in vancian.whispers[-1]
    await vancian.gm.fill(vancian.whispers[-1], "Amend", level="1", description="Boils a pot.")
    quote = await player.press(await player.run("downtime status"), "Review")
    assert "It takes 3 successful rolls" in quote
    vancian.dice.load(2, 3)
    await player.press(quote, "Confirm and work")
    assert "●○○ 1/3" in await player.run("research status")
    assert "A disaster on the way" in await player.run("research odds")
    await roll(vancian, "research roll", 2, 3)
    await roll(vancian, "research work", 2, 3)
    assert "Kettle Song, level 1, invented by Mirela" in vancian.said()[-1]
    assert "Boils a pot." in await vancian.other.run("spell show", spell="Kettle Song")
    assert "invented by Mirela, known" in await player.run("grimoire show", grimoire=ORDER["title"])
    assert await means(player) == (8100, 832)


async def test_a_write_up_that_is_approved_as_it_stands_begins_at_once(vancian):
    await vancian.player.confirm("grimoire commission", **ORDER)
    await approve(vancian)
    await vancian.player.confirm("research start", spell="Kettle Song", level=2)
    await approve(vancian)
    assert "Mirela begins to research Kettle Song" in vancian.said()[-2].text + vancian.said()[-1].text
    assert "pages in The Cinder Psalter are free" in await vancian.player.run("research abandon")


async def test_a_teacher_is_added_hired_edited_and_removed(vancian):
    gm, player = vancian.gm, vancian.player
    await hand(vancian, "Clockwork Hour")
    assert (await player.run("teacher add", name="Crane", spells="Clockwork Hour")).refused
    await gm.run("teacher add", name="Crane", spells="Clockwork Hour", fee="50")
    assert "already a teacher" in await gm.run("teacher add", name="crane", spells="Latchword")
    assert "charges 50 gp" in await player.run("teacher list")
    await player.confirm("learn start", spell="Clockwork Hour", teacher="Crane")
    await gm.fill(vancian.whispers[-1], "Fill in", level="7")
    await player.press(await player.press(await player.run("downtime status"), "Review"), "Confirm")
    assert "3 + 3 + 1 = 7" in await roll(vancian, "learn work", 3, 3)
    await gm.run("teacher edit", teacher="Crane", level=17, fee="none")
    odds = await player.run("learn odds")
    assert all(way in odds for way in ("With Crane (+3)", "With Osric (+2)", "Alone (+0)"))
    assert "2 + 2 + 3 = 7" in await roll(vancian, "learn work", 2, 2)
    await gm.press(await gm.run("teacher remove", teacher="Crane"), "Remove")
    assert "0 teachers" in await player.run("teacher list")
    assert "Mirela learns Clockwork Hour" in await roll(vancian, "learn work", 3, 4)
    assert await means(player) == (9950, 832)


async def test_another_players_wizard_agrees_by_button_and_spends_an_action(vancian):
    player, other = vancian.player, vancian.other
    await hand(vancian, "Clockwork Hour")
    assert "Sent to Osric" in await player.confirm("learn start", spell="Clockwork Hour", teacher="Osric")
    assert await means(player) == (10000, 1000)
    vancian.dice.load(2, 3)
    assert "spends 1 action teaching" in await other.press(await other.run("downtime status"), "Agree")
    assert any("2 + 3 + 2 = 7" in screen for screen in vancian.said())
    assert (await means(player), await means(other)) == ((10000, 944), (10000, 0))
    refusal = await player.run("learn work")
    assert "they have 0 actions" in refusal
    assert "/learn start" in refusal
    assert "1/3 · 2d6 at +0" in await player.press(
        await player.run("learn status"), "Study Clockwork Hour alone"
    )
    await player.confirm("learn abandon")
    assert "Nothing is under way" in await player.run("learn status")


async def test_a_level_up_asks_for_the_new_slots_and_a_breakthrough_needs_no_roll(vancian):
    player = vancian.player
    await hand(vancian, "Salt Circle")
    quote = await player.run("wizard levelup")
    assert "New spell slots: level 3." in quote
    await player.press(await player.fill(quote, "Change details", slots="2, 3"), "Confirm")
    await approve(vancian)
    sheet = await player.run("wizard sheet")
    assert "Breakthroughs in hand: level 2 and level 3" in sheet
    await player.press(await player.press(sheet, "Breakthrough"), "Confirm")
    assert "learns Salt Circle in a breakthrough" in vancian.said()[-1]
    assert (vancian.dice.thrown, await means(player)) == ([], (10000, 944))


async def test_a_standing_order_scribes_but_stops_before_a_roll_that_could_close_a_spell(vancian):
    player = vancian.player
    await hand(vancian, "Salt Circle")
    await player.confirm("scroll scribe", spell="Ember Dart")
    await player.confirm("downtime plan", project="Ember Dart")
    vancian.dice.load(6, 6)
    await vancian.wait(weeks=1)
    assert "Scroll of Ember Dart" in await player.run("scroll list")
    await player.confirm("learn start", spell="Salt Circle")
    await player.confirm("downtime plan", project="Salt Circle")
    await vancian.wait(weeks=1)
    assert "Snake eyes" in await player.run("downtime status")
    assert len(vancian.dice.thrown) == 2


async def test_a_refusal_names_the_cause_and_the_way_forward_and_costs_nothing(vancian):
    player, gm = vancian.player, vancian.gm

    async def refused(command, cause, way, **options):
        reply = await player.run(command, **options)
        assert (reply.refused, cause in reply, way in reply) == (True, True, True), reply

    await hand(vancian, "Salt Circle", kind="scroll", name="A scrap")
    await hand(vancian, "Furnace Coat", size=5)
    primer = "The Grey Primer"
    await refused(
        "learn start", "scroll can't be learned from", "grimoire", spell="Salt Circle", source="A scrap"
    )
    await refused(
        "grimoire copy", "no grimoire called", "/wizard sheet", grimoire="A scrap", differences="Ink"
    )
    await refused("learn start", "casts up to level 3", "/wizard levelup", spell="Furnace Coat")
    await refused("scroll scribe", "doesn't know", "/learn start", spell="Latchword")
    await refused(
        "grimoire inscribe", "room for 1", "/grimoire commission", grimoire=primer, spell="Ember Volley"
    )
    await player.confirm("scroll scribe", spell="Ember Dart")
    await gm.run("gm grant", wizard="Mirela", money="-9701")
    await refused("scroll work", "costs 300 gp", "/gm grant")
    await refused("grimoire commission", "costs 1,000 gp", "/gm grant", **ORDER)
    await gm.run("gm grant", wizard="Mirela", money="1", hours=-945)
    await refused("scroll work", "takes 1 action", "next week")
    assert (vancian.dice.thrown, await means(player)) == ([], (300, 55))
