from tests.rules.systems.adept.campaign import complete, copy_ward, find, heard, level_up


async def test_research_runs_from_a_lead_to_the_level_up_roll(parlour):
    player, gm = parlour.player, parlour.gm
    await gm.run("gm lead", wizard="Mirela", spell="Ward")
    quote = await player.run("research start", spell="Ward")
    assert "200 h and $500" in quote
    assert "56/200 h" in await player.press(quote, "Confirm and work")
    assert "$500/$500" in await player.run("research status")

    await gm.run("gm grant", wizard="Mirela", hours=500)
    assert "100/200 h" in await player.confirm("research work", hours=44)
    assert "lead on Gloom" in await gm.press(parlour.whispers[-1], "Offer Gloom")
    assert "completes the research" in await player.confirm("research work")
    assert "at a level-up" in await player.run("research roll")

    await level_up(parlour)
    quote = await player.press(await player.run("wizard sheet"), "Roll for research")
    assert "Chance: 70%" in quote
    parlour.dice.load(70)
    assert "Mirela learns Ward!" in await player.press(quote, "Confirm")
    assert "d100 = 70" in parlour.said()[-1]


async def test_the_gm_picks_the_spell_for_research_without_a_lead(parlour):
    player = parlour.player
    await player.confirm("research start", spell="Something to keep ghosts out", description="A barrier.")
    await parlour.gm.fill(parlour.whispers[-1], "Fill in", name="Ward", level="2", hours="50")
    quote = await player.press(await player.run("downtime status"), "Review")
    assert "450 h and $1,500" in quote
    assert "begins to research Ward" in await player.press(quote, "Confirm")


async def test_shelving_resuming_and_abandoning(parlour):
    player = parlour.player
    await complete(parlour, "Ward", 120, "100")
    assert "shelves Ward" in await player.confirm("research shelve")
    assert "/research resume" in await player.run("research work")
    assert "120/200 h" in await player.confirm("research resume")
    assert "abandons Ward" in await player.confirm("research abandon")
    assert "Ward" not in await player.run("research status")


async def test_a_list_is_ordered_fails_and_is_enhanced(parlour):
    player = parlour.player
    await complete(parlour, "Ward", 200, "500")
    await complete(parlour, "Gloom", 100, "250")
    await level_up(parlour)
    odds = await player.run("research odds")
    assert "91% to learn something" in odds
    assert "In this order: Gloom and Ward" in await player.press(odds, "Roll, Gloom first")

    parlour.dice.load(71, 100)
    assert "comes to nothing" in await player.confirm("research roll")
    worked = await player.press(await player.run("research enhance"), "Confirm and work")
    assert "56/100 h" in worked
    assert "$4,500" in worked
    await parlour.wait(weeks=1)
    assert "may roll again" in await player.confirm("research work")
    parlour.dice.load(71, 70)
    assert "learns Ward" in await player.confirm("research roll", order="Gloom; Ward")


async def test_captured_notes_are_credited_and_used_up(parlour):
    await find(parlour, "notes", "Ward", hours=120, money="400")
    parlour.dice.load(3)
    told = await parlour.player.confirm("research notes", item="Black Folio")
    assert "120/200 h" in told
    assert "$400/$500" in told
    assert "d20 = 3 against DC 3" in parlour.whispers[-1]
    assert "Black Folio" not in await parlour.player.run("grimoire list")


async def test_only_the_gm_sees_the_checks_to_identify(parlour):
    player = parlour.player
    await find(parlour, "grimoire", "Ward; Gloom")
    parlour.dice.load(3, 1)
    told = await player.confirm("grimoire identify", grimoire="Black Folio")
    assert "Entry 1: Ward (level 2). What Ward does." in told
    assert "Entry 2: not identified" in await player.run("grimoire show", grimoire="Black Folio")
    assert "d20 = 1 against DC 2 (95%), failed" in parlour.whispers[-1]
    await player.run("wizard journal")
    assert not any(word in heard([*player.seen, *parlour.said()]) for word in ("Gloom", "d20", "DC "))


async def test_a_guide_needs_the_gm_and_rolls_no_die(parlour):
    await find(parlour, "grimoire", "Gloom; Ward")
    await parlour.player.confirm("grimoire identify", grimoire="Black Folio", entry=2, guided=True, take=10)
    await parlour.gm.press(parlour.whispers[-1], "Approve")
    assert "Entry 2: Ward" in await parlour.player.run("downtime status")
    assert parlour.dice.thrown == []


async def test_an_identified_scroll_is_a_lead_and_no_source(parlour):
    await find(parlour, "scroll", "Ward")
    parlour.dice.load(20)
    told = await parlour.player.confirm("scroll identify", scroll="Black Folio")
    assert "on a lead" in await parlour.player.press(told, "Research Ward")
    assert "can't be copied" in await parlour.player.run("learn start", spell="Ward")


async def test_a_copy_entered_by_the_gm_can_be_carried_on_or_abandoned(parlour):
    player = parlour.player
    await find(parlour, "grimoire", "Ward; Gloom", identified=True, flawed="Ward")
    await parlour.gm.run(
        "gm project", wizard="Mirela", spell="Ward", activity="learning", steps=1, source="Black Folio"
    )
    assert "1/2 days" in await player.run("learn status")
    parlour.dice.load(20, 1)
    assert "48 h" in await player.confirm("learn work")
    assert "source was itself flawed" in parlour.whispers[-1]
    assert "grasps Gloom" in await player.confirm("learn start", spell="Gloom")
    assert "abandons Gloom" in await player.confirm("learn abandon")


async def test_a_sound_copy_fizzles_and_is_then_proven(parlour):
    assert "untested" in await copy_ward(parlour, 3)
    for face, outcome in [(2, "fizzles"), (3, "is proven")]:
        parlour.dice.load(face)
        await parlour.player.confirm("learn cast", spell="Ward")
        assert outcome not in heard(parlour.said())
        await parlour.gm.press(parlour.whispers[-1], "Reveal")
        assert outcome in heard(parlour.said())
    assert "untested" not in await parlour.player.run("wizard sheet")


async def test_a_miscopy_is_revealed_with_the_gms_narration(parlour):
    await copy_ward(parlour, 2)
    parlour.dice.load(20)
    await parlour.player.confirm("learn cast", spell="Ward")
    assert not (await parlour.player.run("downtime status")).offers("Withdraw")
    await parlour.gm.fill(parlour.whispers[-1], "Narrate", narration="The gas lamps scream.")
    assert "had miscopied Ward.\nThe gas lamps scream." in heard(parlour.said())
    assert "closed" in await parlour.player.run("learn start", spell="Ward")


async def test_a_copy_takes_no_more_than_the_hours_named(parlour):
    await find(parlour, "grimoire", "Ward", identified=True)
    parlour.dice.load(70)
    await parlour.player.confirm("learn start", spell="Ward")
    assert "Name 8 h or more" in await parlour.player.run("learn work", hours=7)
    worked = await parlour.player.confirm("learn work", hours=12)
    assert "1/2 days" in worked and "48 h" in worked


async def test_the_advice_on_enhancing_quotes_the_points_of_its_chart(parlour):
    async def check(*said, drawn):
        odds = await parlour.player.run("research odds")
        assert all(words in odds for words in said), odds
        assert drawn in odds.message.attachments[0].description

    await complete(parlour, "Ward", 200, "100")
    await check("raises 70% to 91%, for $900 in all", drawn="70% at $400; 91% at $900;")
    await complete(parlour, "Ward", 200, "500")
    await level_up(parlour)
    await check("raises 70% to 91%, for $500 in all", drawn="70% at $0; 91% at $500;")
    parlour.dice.load(71)
    await parlour.player.confirm("research roll")
    await check(
        "($500 and 100 h) gives 70%", "to 91%, for $1,000 in all", drawn="70% at $500; 91% at $1,000;"
    )
    await parlour.player.confirm("research enhance")
    await check("gives 70% after 100 h", "to 91%, for $500 in all", drawn="70% at $0; 91% at $500;")


async def test_the_odds_of_half_done_work_match_its_quote_after_a_change_of_level(parlour):
    await find(parlour, "grimoire", "Ward", identified=True)
    await parlour.gm.run("gm project", wizard="Mirela", spell="Ward", activity="learning", steps=1)
    await complete(parlour, "Ward", 150, "400")
    await parlour.gm.run("spell edit", spell="Ward", level=0)
    assert "Still to put in: 50 h and $100" in await parlour.player.run("research odds")
    assert "Cost: 50 h and $100" in await parlour.player.run("research work")
    assert "Time: 1 day (8 h)" in await parlour.player.run("learn odds")
    assert "Cost: 8 h" in await parlour.player.run("learn work")
