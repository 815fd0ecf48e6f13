"""The GM plays Mirela by name. Each command must reach her, and the one project or source that it names."""

from tests.rules.systems.adept.campaign import begin, complete, find
from tests.rules.systems.vancian.campaign import ORDER, commission, found, hand
from tests.support.scenes import campaign, wizard


async def under_way(table):
    return sorted(
        (project.hours, project.steps, project.shelved) for project in (await wizard(table)).projects
    )


async def test_adept_research(table):
    gm = table.gm
    await begin(table)
    await complete(table, "Ward", 10, "0")
    await complete(table, "Gloom", 0, "0")
    await gm.confirm("research work", project="Gloom", hours=20, wizard="Mirela")
    await gm.confirm("research shelve", project="Ward", wizard="Mirela")
    assert await under_way(table) == [(10, 0, True), (20, 0, False)]
    await gm.confirm("research resume", project="Ward", wizard="Mirela")
    assert "Still to put in: 190 h and $500" in await gm.run("research odds", project="Ward", wizard="Mirela")
    await gm.confirm("research abandon", project="Gloom", wizard="Mirela")
    status = await gm.run("research status", wizard="Mirela")
    assert "Researching Ward" in status and "Gloom" not in status and "Shelved" not in status

    await find(table, "notes", "Ward", hours=1)
    await gm.run("item edit", item="Black Folio", hours=190, money="500")
    table.dice.load(20, 100)
    await gm.confirm("research notes", item="Black Folio", wizard="Mirela")
    assert "Complete" in await gm.run("downtime status", wizard="Mirela")
    await gm.confirm("wizard levelup", wizard="Mirela")
    assert "Mirela's research comes to nothing" in await gm.confirm("research roll", wizard="Mirela")
    assert "Mirela begins to enhance" in await gm.confirm("research enhance", wizard="Mirela")


async def test_adept_learning(table):
    gm = table.gm
    await begin(table)
    await gm.run(
        "item add", kind="grimoire", name="Folio", spells="Ward; Gloom", flawed="Gloom", wizard="Mirela"
    )
    await gm.run("item add", kind="scroll", name="Leaf", spells="Ward; Gloom", wizard="Mirela")
    assert "Folio: 2 entries, 2 not identified" in await gm.run("grimoire list", wizard="Mirela")
    table.dice.load(20, 20, 20, 20, 1, 1)
    await gm.confirm("grimoire identify", grimoire="Folio", wizard="Mirela")
    assert "Entry 2: Gloom" in await gm.run("grimoire show", grimoire="Folio", wizard="Mirela")
    assert "Mirela makes out 2 of 2" in await gm.confirm("scroll identify", scroll="Leaf", wizard="Mirela")
    assert "reads a scroll of Gloom" in await gm.confirm(
        "scroll use", scroll="Leaf", spell="Gloom", wizard="Mirela"
    )
    for spell in ("Ward", "Gloom"):
        await gm.confirm("learn start", spell=spell, wizard="Mirela")
    assert "Folio is flawed there" in await gm.run("learn odds", project="Gloom", wizard="Mirela")
    await gm.confirm("learn abandon", project="Ward", wizard="Mirela")
    status = await gm.run("learn status", wizard="Mirela")
    assert "Copying Gloom" in status and "Copying Ward" not in status
    table.dice.load(20)
    assert "is a miscopy" in await gm.confirm("learn work", project="Gloom", wizard="Mirela")
    assert "Mirela casts Gloom" in await gm.confirm("learn cast", spell="Gloom", wizard="Mirela")


async def test_vancian_scrolls_and_breakthroughs(table):
    gm = table.gm
    await found(table)
    for spell in ("Ember Volley", "Storm in a Jar"):
        await gm.confirm("scroll scribe", spell=spell, wizard="Mirela")
    table.dice.load(6, 6)
    await gm.confirm("scroll work", project="Ember Volley", wizard="Mirela")
    assert "Time: about 1.4 actions" in await gm.run("scroll odds", project="Ember Volley", wizard="Mirela")
    assert "a spell of level 3" in await gm.run("scroll odds", level=3, wizard="Mirela")
    await gm.confirm("scroll abandon", project="Storm in a Jar", wizard="Mirela")
    assert await under_way(table) == [(0, 1, False)]

    await hand(table, "Clockwork Hour")
    await gm.confirm("wizard levelup", slots="3", wizard="Mirela")
    rolled = await gm.run("learn start", spell="Clockwork Hour", breakthrough=False, wizard="Mirela")
    assert "2d6" in rolled
    spent = await gm.confirm("learn start", spell="Clockwork Hour", breakthrough=True, wizard="Mirela")
    assert "learns Clockwork Hour in a breakthrough" in spent


async def test_vancian_books(table):
    gm, title = table.gm, ORDER["title"]
    await found(table)
    await commission(table, "Ember Dart; Ember Volley")
    assert "Ember Volley" in await gm.run("grimoire odds", project="Ember Volley", wizard="Mirela")
    await gm.confirm("grimoire abandon", project="Ember Volley", wizard="Mirela")
    assert len(await under_way(table)) == 1
    await gm.confirm("grimoire inscribe", grimoire=title, spell="Ember Volley", wizard="Mirela")
    assert len(await under_way(table)) == 2
    assert "on the shelf" in await gm.run("grimoire library", wizard="Mirela")

    await commission(table, title="Second Thoughts")
    quote = await gm.run("research start", spell="Latchword", grimoire="Second Thoughts", wizard="Mirela")
    assert "to stand in Second Thoughts" in quote
    await hand(table, "Latchword")
    await gm.run("item edit", item="The Grey Primer", size=7)
    assert "Spell levels: 1 of 7" in await table.player.run("grimoire show", grimoire="The Grey Primer")
    copied = await gm.confirm("grimoire copy", grimoire="The Grey Primer", differences="Tin", wizard="Mirela")
    assert "Mirela commissions a splendid copy" in copied
    await gm.confirm("grimoire give", grimoire="The Grey Primer", to="Osric", wizard="Mirela")
    assert "The Grey Primer" in await table.other.run("grimoire list")


async def test_the_jar(table):
    gm = table.gm
    await campaign(table, "jar")
    assert "Mirela buys 2d6" in await gm.confirm("research buy", die="2d6", wizard="Mirela")
    assert "A troll" in await gm.confirm("research study", subject="A troll", wizard="Mirela")
    await table.player.confirm("research start", spell="Knit Bone", level=1, healing=True)
    assert "a spell that heals the living" in table.whispers[-1]


async def test_tutelage(table):
    gm = table.gm
    await campaign(table, "tutelage", spells="Dry Ink")
    await gm.confirm("learn forget", spell="Dry Ink", wizard="Mirela")
    assert "Dry Ink (out of memory)" in await table.player.run("wizard sheet")
    await gm.confirm("learn relearn", spell="Dry Ink", wizard="Mirela")
    assert "out of memory" not in await table.player.run("wizard sheet")
    await gm.run("gm set", wizard="Osric", field="mage", value="no")
    assert "Osric is being tested" in await gm.confirm("learn aptitude", wizard="Osric")


async def test_a_college_teacher_and_the_odds_of_one_source(table):
    gm, player, spell = table.gm, table.player, "Clockwork Hour"
    await campaign(table, "college", intelligence=21, details="language_rank: Old Script 8")
    await hand(table, spell)
    assert "Letters" in await gm.run("teacher add", name="Orrin", spells=spell, rank=7, college="Letters")
    edited = await gm.run("teacher edit", teacher="Orrin", college="Embers", willpower=17)
    assert "Embers" in edited and "17" in edited and "Letters" not in edited
    taught = await player.run("learn odds", spell=spell, teacher="Orrin")
    read = await player.run("learn odds", spell=spell, source="The Grey Primer")
    assert "Orrin" in taught and "Primer" not in taught
    assert "Primer" in read and "Orrin" not in read
