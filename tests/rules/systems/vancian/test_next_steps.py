"""A player who starts in the middle is led on, and loses nothing that they typed."""

from tests.rules.systems.vancian.campaign import ORDER, approve, hand, means, roll

WASP = {"spell": "Glass Wasp", "description": "A wasp of glass, with opinions."}
BOOK = {"name": "Stings", "form": "A paper nest", "theme": "Small and cross"}


async def test_research_with_no_book_orders_one_in_the_same_request(vancian):
    player = vancian.player
    asked = await player.run("research start", level=1, **WASP)
    assert "A new spell needs a new book. Order one, from 1,000 gp." in asked
    assert not asked.offers("Confirm")
    quote = await player.fill(asked, "Order a book", spells="Ember Dart", **BOOK)
    assert "Cost: 1,000 gp" in quote
    assert "To hold: Ember Dart and Glass Wasp (2 of 4 spell levels)" in quote
    await player.press(quote, "Confirm")
    for fact in (WASP["description"], *BOOK.values()):
        assert fact in vancian.whispers[-1]
    assert await means(player) == (10000, 1000)
    await approve(vancian)
    assert await means(player) == (9000, 1000)
    for _ in range(3):
        await roll(vancian, "research work", 6, 6)
    await roll(vancian, "grimoire work", 6, 6)
    assert "Stings is finished" in vancian.said()[-1]
    assert "Glass Wasp, level 1, invented by Mirela" in vancian.said()[-1]


async def test_a_book_too_small_for_the_research_is_ordered_again(vancian):
    player = vancian.player
    asked = await player.run("research start", spell="Clockwork Hour")
    again = await player.fill(asked, "Order a book", spells="Ember Volley", **BOOK)
    assert "would have room for 2 spell levels" in again
    quote = await player.fill(again, "Order a book", size="7")
    assert "Commission Stings, and research Clockwork Hour" in quote
    assert "Cost: 2,500 gp" in quote


async def test_the_gm_sets_the_level_and_amends_the_book_and_the_player_decides(vancian):
    player = vancian.player
    quote = await player.fill(await player.run("research start", **WASP), "Order a book", **BOOK)
    await player.press(quote, "Confirm")
    request = vancian.whispers[-1]
    assert BOOK["theme"] in request
    await vancian.gm.fill(request, next(iter(request.buttons)), level="3", size="7", theme="Glass")
    assert await means(player) == (10000, 1000)
    offer = await player.press(await player.run("downtime status"), "Review")
    assert "Theme: Glass" in offer
    await player.press(offer, "Confirm")
    assert await means(player) == (7500, 1000)
    assert "0/5" in await player.run("research status")


async def test_a_slip_in_a_commission_keeps_what_was_typed(vancian):
    player = vancian.player
    card = await player.run("grimoire commission", spells="Glass Wasp", **ORDER | {"size": 10})
    for cause, mended in (
        ("Choose 4 (1,000 gp)", {"size": "4"}),
        ("/research start adds it", {"spells": "Ember Volley; Storm in a Jar"}),
        ("add up to 5 levels", {"size": "7"}),
    ):
        assert cause in card
        assert not card.offers("Confirm")
        card = await player.fill(card, "Fill in", **mended)
    for fact in (ORDER["title"], ORDER["form"], ORDER["theme"], "Cost: 2,500 gp"):
        assert fact in card


async def test_a_teacher_with_no_fee_is_listed_as_free(vancian):
    await vancian.gm.run("teacher add", name="Old Yew", spells="Salt Circle", level=5)
    assert "Old Yew: level 5, no fee" in await vancian.player.run("teacher list")


async def test_a_roll_to_learn_offers_a_breakthrough_gained_since_it_began(vancian):
    player = vancian.player
    await hand(vancian, "Question the Bones")
    await player.confirm("learn start", spell="Question the Bones")
    assert not (await player.run("learn work")).offers("Use the breakthrough")
    assert (await player.run("learn odds")).offers("Roll for it")
    await player.confirm("wizard levelup")
    await approve(vancian)
    quote = await player.press(await player.run("learn work"), "Use the breakthrough")
    assert "learns Question the Bones in a breakthrough" in await player.press(quote, "Confirm")


async def test_a_standing_order_ends_with_its_tracker_and_names_what_the_book_lacks(vancian):
    player = vancian.player
    await player.confirm("grimoire commission", spells="Ember Dart; Ember Volley", **ORDER)
    await approve(vancian)
    await player.confirm("downtime plan", project="Ember Dart")
    vancian.dice.load(6, 6)
    await vancian.wait(weeks=1)
    news = await player.run("downtime status")
    assert "Still to inscribe: Ember Volley" in news
    assert "ends the standing order" in news
    assert await means(player) == (8700, 944)
