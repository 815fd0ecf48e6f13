"""From a proposal to the throw, through the real bot."""

from tests.rules.systems.jar.at_table import approve, begin, sheet
from tests.support.two_worlds import two_worlds


async def test_a_proposal_is_levelled_by_the_gm_and_thrown_for(jar):
    await jar.player.confirm("research start", spell="Salt Door", description="A door in any wall of salt.")
    await jar.gm.fill(jar.whispers[-1], "Fill in and approve", level="2")
    quote = await jar.player.press(await jar.player.run("downtime status"), "Review")
    assert "needs 3 successes, and costs 500 gp" in quote
    await jar.player.press(quote, "Confirm")
    assert "0/3 dice" in await jar.player.run("research status")

    await jar.gm.run("gm grant", wizard="Ysolde", dice="2d6 d8 d12 d20")
    quote = await jar.player.run("research roll")
    assert "Chance: 30.92%" in quote and "A failure loses 2d6" in quote
    jar.dice.load(6, 5, 2, 7, 20)
    assert "4,500 gp" in await jar.player.press(quote, "Confirm")
    assert "d6: 6 5 · d8: 2 · d12: 7 · d20: 20 = 3 successes, needs 3" in jar.said()[-1]
    after = await sheet(jar)
    assert "Level 2: Salt Door" in after and "Jar: empty" in after


async def test_a_failure_loses_half_and_offers_another_throw(jar):
    await begin(jar, "2d6 d8 d12 d20")
    jar.dice.load(1, 1, 1, 1, 6)
    result = await jar.player.confirm("research work")
    assert "Lost from the jar: 2d6" in jar.said()[-1] and "4,700 gp" in result
    assert "Throws d8 d12 d20 from the jar" in await jar.player.press(result, "Throw again")


async def test_chosen_dice_onto_a_scroll_leave_the_spell_unknown(jar):
    await begin(jar, "4d6 2d20")
    assert "lacks d20" in await jar.player.run("research roll", dice="3d20")
    quote = await jar.player.press(await jar.player.run("research roll"), "Onto a scroll instead")
    assert "Type book or scroll" in await jar.player.fill(quote, "Change details", into="hat")
    quote = await jar.player.fill(quote, "Change details", dice="2d20")
    assert quote.text == (await jar.player.run("research roll", dice="2d20", into="scroll")).text
    jar.dice.load(6, 6)
    await jar.player.press(quote, "Confirm")
    after = await sheet(jar)
    assert "Scroll of Glass Cricket" in after and "Jar: 4d6" in after and "Level 1:" not in after
    assert "it is spent" in await jar.player.confirm("scroll use", scroll="Scroll of Glass Cricket")


async def test_a_jar_that_changed_after_the_quote_is_quoted_again(jar):
    await begin(jar, "2d6")
    quote = await jar.player.run("research roll")
    await jar.gm.run("gm grant", wizard="Ysolde", dice="d20")
    assert "The terms have changed" in await jar.player.press(quote, "Confirm")
    assert not jar.dice.thrown


async def test_a_lead_needs_no_proposal_and_can_be_thrown_for_at_once(jar):
    await jar.gm.run("gm lead", wizard="Ysolde", spell="Glass Cricket")
    await jar.gm.run("gm grant", wizard="Ysolde", dice="2d20")
    quote = await jar.player.press(await sheet(jar), "Research Glass Cricket")
    jar.dice.load(6, 6)
    assert "now knows it" in await jar.player.press(quote, "Confirm and work")
    assert "already knows" in await jar.player.run("research start", spell="Glass Cricket")


async def test_a_spell_is_kept_until_level_library_and_training_allow_it(jar):
    await jar.player.confirm("research start", spell="Second Breath", level=5)
    await jar.gm.fill(jar.whispers[-1], "Amend", healing="yes")
    quote = await jar.player.press(await jar.player.run("downtime status"), "Review")
    assert "Kept for later" in await jar.player.press(quote, "Confirm")
    await jar.gm.run("gm grant", wizard="Ysolde", dice="11d20")
    for cause, field, value in (
        ("casts up to level 4", "level", "9"),
        ("needs a library", "library", "yes"),
        ("specialist training", "healer", "yes"),
    ):
        refusal = await jar.player.run("research roll")
        assert refusal.refused and cause in refusal
        await jar.gm.run("gm set", wizard="Ysolde", field=field, value=value)
    assert "Cost: 3,000 gp" in await jar.player.run("research roll")


async def test_level_3_needs_no_library_and_is_the_one_that_fits(jar):
    for name, level in (("Third", 3), ("Fourth", 4)):
        await jar.gm.run("spell add", name=name, level=level)
        await begin(jar, "4d20", name)
    assert "Throw for Third" in await jar.player.run("research roll")
    assert "needs a library" in await jar.player.run("research roll", project="Fourth")


async def test_a_catalogue_spell_is_proposed_and_can_be_abandoned(jar):
    assert "/research start" in await jar.player.run("research roll")
    assert "jar.research" in await jar.player.run("research start", spell="Too Much", level=7)
    await jar.gm.run("gm grant", wizard="Ysolde", dice="d8")
    await jar.player.confirm("research start", spell="Glass Cricket")
    await approve(jar)
    assert "1/2 dice" in await jar.player.run("research status")
    await jar.player.confirm("research abandon")
    after = await sheet(jar)
    assert "Glass Cricket" not in after and "Jar: d8" in after


async def test_a_standing_order_stakes_no_dice_unasked(jar):
    await begin(jar, "2d20")
    await jar.player.confirm("downtime plan", project="Glass Cricket")
    await jar.wait(weeks=1)
    assert not jar.dice.thrown
    assert "A failure loses d20" in await jar.player.run("downtime status")


async def test_undo_puts_the_dice_back(jar):
    await begin(jar, "2d20")
    before = await sheet(jar)
    jar.dice.load(6, 6)
    await jar.player.confirm("research roll", into="scroll")
    await jar.gm.press(await jar.gm.run("gm undo", wizard="Ysolde"), "Undo")
    assert (await sheet(jar)).text == before.text


async def test_the_odds_lead_to_a_purchase_with_that_chance(jar):
    assert "Level 6: 13 dice short" in await jar.player.run("research odds")
    await jar.gm.run("gm project", wizard="Ysolde", spell="Glass Cricket", activity="research")
    odds = await jar.player.run("research odds", target=90)
    assert odds.message.attachments
    bought = await jar.player.press(await jar.player.press(odds, "Buy d10 3d20"), "Confirm")
    assert "Chance: 91.41%" in await jar.player.press(bought, "Throw for")


async def test_blind_rolls_show_players_neither_faces_nor_odds(tmp_path):
    async def play(table, faces):
        await table.setup("jar")
        await table.gm.run("campaign rules", setting="blind_rolls", value="on")
        await table.gm.run("wizard create", name="Ysolde", level=1, money="5000", player=table.player)
        await table.gm.run("spell add", name="Glass Cricket", level=1)
        await table.gm.confirm("gm grant", hours=56)
        await begin(table, "3d20")
        await table.player.confirm("research buy", die="d20")
        await table.player.run("research status")
        await table.player.run("research odds")
        table.dice.load(*faces)
        await table.player.confirm("research roll")
        await table.player.confirm("research roll")
        assert not any("%" in screen or "🎲" in screen for screen in (*table.player.seen, *table.said()))

    first, second = await two_worlds(tmp_path, play, (1, 2, 3, 4, 6, 6), (19, 5, 5, 5, 20, 11))
    assert "0 successes" in first and "1 success," in second


async def test_odds_with_nothing_begun_say_what_to_buy_for_each_castable_level(jar):
    odds = await jar.player.run("research odds", target=90)
    assert "Level 1: 2 dice short · 90% with d10 3d20, for 2,550 gp" in odds
    assert "90% with 3d12 3d20, for 3,600 gp" in odds
    assert odds.text.count("90% with") == 4


async def test_the_gm_is_told_whether_a_proposal_counts_as_healing(jar):
    await jar.player.confirm("research start", spell="Knit Bone", level=1)
    assert "does not heal the living" in jar.whispers[-1]


async def test_a_throw_takes_no_time_unless_the_gm_rules_that_it_does(jar):
    await begin(jar, "2d20")
    assert "Cost: 300 gp" in await jar.player.run("research roll")
    odds = await jar.player.run("research odds")
    assert "action" not in odds and "no time" not in odds
    await jar.gm.run("campaign rules", setting="throw_actions", value="2")
    assert "Cost: 2 actions and 300 gp" in await jar.player.run("research roll")
    assert "costs 2 actions and 300 gp" in await jar.player.run("research status")
    _, rest = await jar.player.pages(await jar.player.run("research odds"))
    assert "As it stands: about 1.8 throws, 3.6 actions and" in rest


async def test_a_throw_names_the_options_that_it_has_no_use_for(jar):
    await begin(jar, "2d20")
    assert "no use of it: money and hours" in await jar.player.run("research work", hours=8, money="5")
    assert "no use of it: order" in await jar.player.run("research roll", order="Glass Cricket")


async def test_approve_all_leaves_every_proposal_to_the_gm(jar):
    await jar.player.confirm("research start", spell="Glass Cricket")
    await jar.player.confirm("research study", subject="a newt")
    await jar.player.confirm("wizard levelup")
    await jar.gm.press(await jar.gm.run("gm inbox"), "Approve all 2 routine")
    assert "wants to research Glass Cricket" in await jar.gm.run("gm inbox")


async def test_the_odds_follow_a_change_of_the_spells_level(jar):
    await begin(jar, "2d6 d8 d12 d20")
    await jar.gm.run("spell edit", spell="Glass Cricket", level=2)
    assert "30.92%\nLevel 2 needs 3 successes, at 500 gp" in await jar.player.run("research odds")
