"""Filling the jar, through the real bot."""

from tests.rules.systems.jar.at_table import approve, begin, sheet


async def test_study_costs_an_action_only_once_approved(jar):
    sent = await jar.player.confirm("research study", subject="a *basilisk's* eye")
    assert "Sent to the GM" in sent and "a *basilisk's* eye" in jar.whispers[-1]
    assert "10 actions" in await sheet(jar)
    await approve(jar)
    after = await sheet(jar)
    assert "9 actions" in after and "Jar: d8" in after


async def test_the_gm_amends_the_die_and_the_player_decides(jar):
    asked = await jar.player.press(await sheet(jar), "Study")
    await jar.player.press(await jar.player.fill(asked, "Fill in", subject="a dragon's tooth"), "Confirm")
    assert "can never show 6" in await jar.gm.fill(jar.whispers[-1], "Amend", die="d4")
    await jar.gm.fill(jar.whispers[-1], "Amend", die="D20")
    quote = await jar.player.press(await jar.player.run("downtime status"), "Review")
    assert "It earns d20" in quote
    assert "The jar now holds d20" in await jar.player.press(quote, "Confirm")


async def test_the_usual_die_is_a_house_rule_and_study_needs_the_time(jar):
    await jar.gm.run("campaign rules", setting="jar.study_die", value="d12")
    assert "It earns d12" in await jar.player.run("research study", subject="a potion")
    await jar.gm.run("gm grant", wizard="Ysolde", hours=-505)
    refusal = await jar.player.run("research study", subject="a potion")
    assert refusal.refused and "takes 1 action" in refusal


async def test_buying_shows_what_it_adds_and_leads_to_the_throw(jar):
    await begin(jar, "d20")
    quote = await jar.player.run("research buy", die="d20")
    assert "Cost: 700 gp" in quote and "0% → 56.25%" in quote
    bought = await jar.player.press(quote, "Confirm")
    assert "10 actions and 4,300 gp" in bought and bought.offers("Throw for Glass Cricket")
    assert "holds 3d6 2d20" in await jar.player.confirm("research buy", die="d6", count=3)


async def test_the_sheet_has_a_button_to_the_price_list(jar):
    prices = await jar.player.press(await sheet(jar), "Buy dice")
    assert "d12: 500 gp, a success 58.33% of the time" in prices
    assert "Cost: 2,550 gp" in await jar.player.fill(prices, "Fill in", dice="d10 + 3d20")


async def test_a_refused_purchase_names_the_cause_and_costs_nothing(jar):
    for options, cause in (
        ({"die": "d7"}, "Choose d6, d8, d10, d12 or d20"),
        ({"die": "twenty"}, "like 2d6 d20"),
        ({"die": "d20", "count": 8}, "costs 5,600 gp"),
        ({"die": "d6", "count": 201}, "from 1 to 200"),
    ):
        refusal = await jar.player.run("research buy", **options)
        assert refusal.refused and cause in refusal
    after = await sheet(jar)
    assert "5,000 gp" in after and "Jar: empty" in after


async def test_the_gm_awards_and_takes_dice(jar):
    assert "drops 2d6 d20 into Ysolde's jar" in await jar.gm.run("gm grant", wizard="Ysolde", dice="2d6 d20")
    await jar.gm.confirm("gm grant", dice="-d6 d8")
    assert "lacks d12" in await jar.gm.run("gm grant", wizard="Ysolde", dice="-d12", money="100")
    assert "holds 200 dice" in await jar.gm.run("gm grant", wizard="Ysolde", dice="198d6")
    assert (await jar.player.run("gm grant", wizard="Ysolde", dice="d20")).refused
    after = await sheet(jar)
    assert "Jar: d6 d8 d20" in after and "5,000 gp" in after


async def test_the_sheet_holds_bonus_dice_a_library_and_training(jar):
    quote = await jar.other.run("wizard create", name="Tam", level=1)
    quote = await jar.other.fill(quote, "Change details", bonus_dice="2d6", library="yes", healer="yes")
    await jar.other.press(quote, "Confirm")
    await approve(jar)
    shown = await jar.other.run("wizard sheet")
    assert "Bonus dice: 2d6" in shown and "Has a library · trained healer" in shown
    await jar.gm.run("gm set", wizard="Tam", field="bonus_dice", value="none")
    assert "Bonus dice" not in await jar.other.run("wizard sheet")


async def test_elsewhere_the_jar_commands_say_what_to_use(adept):
    refusal = await adept.player.run("research buy", die="d6")
    assert refusal.refused and "belongs to the jar rules" in refusal and "/research start" in refusal
    assert "belongs to the jar rules" in await adept.gm.run("gm grant", wizard="Mirela", dice="d6")


async def test_the_dice_suggested_are_the_houses_at_the_houses_prices(jar):
    for row in ("10: remove", "14: 600"):
        await jar.gm.run("campaign rules", setting="jar.prices", value=row)
    offered = await jar.player.suggestions("research buy", "die", "D1")
    assert offered == [
        "d12 (500 gp, a success 58.33% of the time)",
        "d14 (600 gp, a success 64.29% of the time)",
    ]
    assert await jar.player.suggestions("research buy", "die", "3d20") == []
    for typed in (offered[1], "14"):
        assert "Buy 2d14\nCost: 1,200 gp" in await jar.player.run("research buy", die=typed, count=2)


async def test_no_dice_are_suggested_where_there_is_no_jar(adept):
    assert await adept.player.suggestions("research buy", "die") == []
