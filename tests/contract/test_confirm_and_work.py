"""The two buttons of a start, and the card after each."""


async def test_unfinished_work_is_told_after_its_start(adept):
    await adept.gm.run("gm lead", wizard="Mirela", spell="Salt Circle")
    quote = await adept.player.run("research start", spell="Salt Circle")
    first, second, *_ = (await adept.player.press(quote, "Confirm and work")).text.splitlines()
    assert "begins to research" in first and "works on" in second


async def test_work_that_was_only_begun_is_one_press_away_on_the_terms_shown(adept):
    await adept.gm.run("gm lead", wizard="Mirela", spell="Salt Circle")
    quote = await adept.player.run("research start", spell="Salt Circle")
    assert list(quote.buttons)[:2] == ["Confirm and work", "Begin only"] and "Confirm" not in quote.buttons
    begun = await adept.player.press(quote, "Begin only")
    assert "Next: Work on Salt Circle\nCost: 56 h and $" in begun
    await adept.gm.confirm("gm grant", hours=4)
    changed = await adept.player.press(begun, "Confirm")
    assert "The terms have changed" in changed and "Cost: 60 h" in changed
    assert "works on Salt Circle" in await adept.player.press(changed, "Confirm")


async def test_an_outcome_takes_the_place_of_the_start(adept):
    await adept.gm.confirm("gm grant", hours=100)
    await adept.gm.run("gm lead", wizard="Mirela", spell="Ember Dart")
    quote = await adept.player.run("research start", spell="Ember Dart")
    done = await adept.player.press(quote, "Confirm and work")
    assert "completes the research" in done.text.splitlines()[0] and "begins" not in done
