"""The jar beside other systems, through the real bot."""

from tests.rules.systems.jar.at_table import approve, sheet


async def test_jar_research_ends_in_an_inscribed_vancian_book(jar):
    for activity in ("learning", "scrolls", "grimoires"):
        await jar.gm.run("campaign borrow", activity=activity, rules="vancian")
    await jar.player.confirm("research start", spell="Salt Door", level=1)
    await approve(jar)
    await jar.player.confirm("research study", subject="the salt mines' archive")
    await approve(jar)
    await jar.player.confirm("research buy", die="d20")
    jar.dice.load(8, 6)
    assert "now knows it" in await jar.player.confirm("research roll")

    await jar.player.confirm("scroll scribe", spell="Salt Door")
    jar.dice.load(3, 4)
    await jar.player.confirm("scroll work")
    assert "Salt Door" in await jar.player.run("scroll list")

    book = {"title": "The Brine Codex", "size": 4, "form": "Slates", "theme": "Salt", "spells": "Salt Door"}
    await jar.player.confirm("grimoire commission", **book)
    await approve(jar)
    jar.dice.load(3, 4)
    await jar.player.confirm("grimoire inscribe", grimoire="The Brine Codex", spell="Salt Door")
    assert "The Brine Codex" in await jar.other.run("grimoire library")
    # A d20, the throw, a scroll, the commission and the inscription; four actions.
    assert f"{5000 - 700 - 300 - 300 - 1000 - 300:,} gp · {10 - 3} actions" in await sheet(jar)

    await jar.gm.run("wizard create", name="Tam", level=1, player=jar.other)
    await jar.player.confirm("grimoire give", grimoire="The Brine Codex", to="Tam")
    jar.dice.load(3, 4)
    await jar.other.press(await jar.other.run("learn start", spell="Salt Door"), "Confirm and work")
    assert "Level 1: Salt Door" in await jar.other.run("wizard sheet")


async def test_an_adept_table_borrows_the_jar_and_finishes_after_giving_it_back(adept):
    await adept.gm.run("campaign borrow", activity="research", rules="jar")
    await adept.gm.run("campaign rules", setting="price_factor", value="0.5")
    await adept.player.confirm("research start", spell="Salt Door", level=1)
    await approve(adept)
    assert "$4,650" in await adept.player.confirm("research buy", die="d20")

    await adept.gm.run("campaign borrow", activity="research", rules="adept")
    assert "Jar:" not in await adept.other.run("wizard sheet")
    await adept.player.confirm("research buy", die="d20")
    adept.dice.load(6, 6)
    assert "$4,150" in await adept.player.confirm("research roll")
    assert "Level 1: Salt Door" in await sheet(adept)
