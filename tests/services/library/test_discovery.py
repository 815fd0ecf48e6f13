"""Hidden catalogues, clues, sightings and research by description, through the real bot."""

import pytest

from tests.support.data_rules import take_rules
from tests.support.files import document, download
from tests.support.two_worlds import two_worlds

FLAME = "a cold blue flame that burned only iron"
RESEARCH = f"Research “{FLAME}”"
RULES = """
activities:
  - name: Delving
    kind: research
    steps:
      - time: 1 day
        then:
          - "tell player: It is {if(level > 0, spell.name, 'nothing')}, or {spell}."
          - "tell table: Work on {spell} goes on."
          - condition Haunted by {spell}
      - time: 40 weeks
  - name: Gossip
    steps:
      - time: 1 day
        then:
          - "give clue to SECRET: Sparks, and a smell of tin."
  - name: Browsing
    steps:
      - time: 1 day
        then: give lead on Latchword
  - name: Dreaming
    steps:
      - time: 1 day
        then: give lead
"""


async def open_campaign(table, rules="adept", hidden=True):
    await table.setup(rules, hidden_spells=hidden)
    for name, player in (("Mirela", table.player), ("Osric", table.other)):
        await table.gm.run("wizard create", name=name, level=5, intelligence=16, money="50000", player=player)
    return table


@pytest.fixture
async def hidden(table):
    return await open_campaign(table)


async def add_rules(table, secret):
    assert not (await take_rules(table, RULES.replace("SECRET", secret))).refused


async def exported(person, name):
    return await document(await person.run("wizard export", wizard=name))


async def follow(table, label=RESEARCH):
    player = table.player
    return await player.press(await player.press(await player.run("wizard sheet"), label), "Confirm")


async def test_an_adept_hunts_a_spell_from_knowing_of_nothing(table):
    gm, player, other = table.gm, table.player, table.other
    await open_campaign(table, hidden=None)
    assert (await player.run("spell list")).text.startswith("0 spells")
    quote = await player.run("research sighting", what="A cabman flicked a spark of fire")
    await player.press(quote, "Confirm")
    assert "It is free" in quote and "It is free" not in table.whispers[-1]
    await gm.fill(table.whispers[-1], "Write a clue", text=FLAME, spell="ember dart")

    await gm.run("gm grant", wizard="Mirela", hours=100)
    quote = await follow(table)
    assert "Cost: 100 h and $250" in quote and "Level 1, on a lead." in quote
    assert f"completes the research on “{FLAME}”" in await player.press(quote, "Confirm and work")
    await player.confirm("wizard levelup")
    await gm.press(table.whispers[-1], "Approve")
    assert (await player.run("spell show", spell="Ember Dart")).refused
    assert not any("Ember Dart" in screen for screen in player.seen[:-1])

    table.dice.load(1)
    assert "Mirela learns Ember Dart!" in await player.confirm("research roll")
    await player.confirm("wizard set", field="technique", subject="Ember Dart", value="A struck match")
    assert "A struck match" in await player.run("spell show", spell="Ember Dart")
    assert "Clues" not in await player.run("wizard sheet")

    assert (await other.run("spell list")).text.startswith("0 spells")
    assert await other.suggestions("research start", "spell") == []
    for screen in (*other.seen, *other.dms, *table.said()):
        assert not any(word in screen for word in ("Ember", "blue flame", "cabman", "struck match"))


async def test_a_clue_looks_the_same_whatever_its_tie_until_it_is_followed(tmp_path):
    async def play(table, tie):
        await open_campaign(table)
        await table.gm.run("item add", kind="grimoire", name="The Ash Folio", spells="Salt Circle")
        await table.gm.run("spell edit", spell="Latchword", hidden=False)
        await table.gm.run("gm clue", wizards="Mirela", text=FLAME, **tie)
        await table.gm.run("gm grant", wizard="Mirela", spells="Latchword")
        for command in ("research start", "research odds", "spell show", "learn start"):
            await table.player.run(command, spell=FLAME)
        await table.player.run("grimoire library")
        return await exported(table.player, "Mirela")

    for number, ties in enumerate(
        (({"spell": "Latchword"}, {}), ({"spell": "Unwrite"}, {"item": "The Ash Folio"}))
    ):
        (tmp_path / str(number)).mkdir()
        await two_worlds(tmp_path / str(number), play, *ties)


@pytest.mark.parametrize(
    "rules",
    [
        "vancian",
        "own",
        *(pytest.param(one, marks=pytest.mark.slow) for one in ("adept", "jar", "college", "bx")),
    ],
)
async def test_research_from_a_clue_names_nothing(tmp_path, rules):
    async def play(table, secret):
        gm, player = table.gm, table.player
        await open_campaign(table, rules)
        await gm.run(
            "spell add", name=secret, level=1, description=f"All about {secret}.", details="multiple: 200"
        )
        if rules == "own":
            await add_rules(table, secret)
            await player.run("activity show", activity="Gossip")
            await player.press(await player.run("downtime start", activity="Gossip"), "Confirm and work")
        await gm.run("gm clue", wizards="Mirela", text=FLAME, spell=secret)
        await gm.run("gm grant", wizard="Mirela", hours=20)
        screen = await follow(table)
        for _ in range(8):
            if screen.offers("Order a book"):
                book = {"name": "The Blue Book", "form": "Slate", "theme": "Cold"}
                screen = await player.fill(screen, "Order a book", **book)
            elif screen.offers("Confirm"):
                screen = await player.press(screen, "Confirm")
            elif "Sent to the GM" in screen:
                asked = table.whispers[-1]
                if asked.offers("Approve"):
                    await gm.press(asked, "Approve")
                else:
                    await gm.fill(asked, "Fill in", chance="40", divisor="8")
                status = await player.run("downtime status")
                screen = await player.press(status, "Review") if status.offers("Review") else status
        assert "(being researched)" in await player.run("wizard sheet"), player.seen[-4:]
        table.dice.load(*[3, 4] * (rules == "vancian"))
        work = await player.run("research work")
        if work.offers("Confirm"):
            await player.press(work, "Confirm")
        await player.run("research odds")
        await player.run("research odds", spell=FLAME)
        await player.run("research start", spell=FLAME)
        await player.run("grimoire show", grimoire="The Blue Book")
        await player.run("grimoire library")
        await player.run("downtime plan", project=FLAME)
        await table.wait(weeks=1)
        await player.run("research abandon", project=FLAME)
        return await exported(player, "Mirela")

    whispers = await two_worlds(tmp_path, play, "Ironbane", "Azure Pyre")
    assert "Ironbane" in whispers[0] and "Azure Pyre" in whispers[1]


async def test_a_new_player_cannot_probe_a_hidden_list(tmp_path):
    async def play(table, secret):
        await table.setup("adept", hidden_spells=None)
        await table.gm.run("campaign rules", setting="trust_players", value="yes")
        await table.gm.run("spell import", file=("list.csv", b"Name,Level\nOther,1"))
        await table.gm.run("spell add", name=secret, level=9)
        await table.player.confirm(
            "wizard create", name="Mirela", level=1, intelligence=16, spells="Ironbane, Latchword"
        )
        await table.gm.run("wizard create", name="Osric", level=1, intelligence=16, player=table.other)
        await table.other.run("spell show", spell="Ironbane")
        await table.other.confirm("research start", spell="Ironbane")
        return await table.other.suggestions("spell show", "spell", "Iron"), await exported(
            table.other, "Osric"
        )

    there, lacking = await two_worlds(tmp_path, play, "Ironbane", "Azure Pyre")
    assert "Approve gives them Ironbane and Latchword" in there
    assert "no one spell called “Ironbane”" in lacking


async def test_the_gm_settles_starting_spells(table):
    await table.setup("adept", hidden_spells=None)
    await table.player.confirm(
        "wizard create", name="Mirela", level=1, intelligence=16, spells="latchword; Nope"
    )
    assert "Knows Latchword" in await table.gm.press(table.whispers[-1], "Approve")
    await table.other.confirm("wizard create", name="Osric", level=1, intelligence=16, spells="Salt Circel")
    assert (await table.gm.fill(table.whispers[-1], "Amend", spells="Salt")).refused
    await table.gm.fill(table.whispers[-1], "Amend", spells="Salt Circle")
    quote = await table.other.press(await table.other.run("downtime status"), "Review")
    assert "Knows Salt Circle" in await table.other.press(quote, "Confirm")
    assert await table.other.suggestions("spell show", "spell") == ["Salt Circle (level 2)"]


async def test_the_house_rule_hides_later_spells_and_offers_the_present_ones(adept):
    gm, player = adept.gm, adept.player
    changed = await gm.run("campaign rules", setting="hidden_spells", value="on")
    await gm.run("spell add", name="Ironbane", level=1)
    await gm.run("spell add", name="Common Light", level=1, hidden=False)
    await gm.press(await gm.run("spell import", file=("list.csv", b"Name,Level\nAzure Pyre,1")), "Import")
    preview = await gm.press(changed, "Hide the present")
    assert "41 spells" in preview and "41 spells" in await player.run("spell list")
    await gm.press(preview, "Confirm")
    assert (await player.run("spell list")).text.startswith("0 spells")
    changed = await gm.run("campaign rules", setting="hidden_spells", value="off")
    await gm.press(await gm.press(changed, "Show the present"), "Confirm")
    assert "43 spells" in await player.run("spell list")


async def test_a_games_list_that_is_added_later_is_hidden_too(table):
    await table.setup("bx", hidden_spells=True, starter_spells=False)
    preview = await table.gm.press(await table.gm.run("spell list"), "Add the game's spells")
    assert "Added" in await table.gm.press(preview, "Import")
    assert (await table.player.run("spell list")).text.startswith("0 spells")


async def test_the_gm_explains_and_removes_clues(hidden):
    gm, player = hidden.gm, hidden.player
    await gm.run("item add", kind="grimoire", name="The Ash Folio", spells="Salt Circle")
    await gm.run("gm clue", wizards="Mirela; Osric", text=FLAME, spell="Ember Dart")
    await gm.run("gm clue", wizards="Mirela", text="a grey book", item="The Ash Folio")
    await gm.run("gm clue", wizards="Mirela", text="a red herring")
    await player.press(await follow(hidden), "Confirm")
    assert "behind a clue" in await gm.run("spell remove", spell="Ember Dart")

    card = await gm.press(await gm.run("wizard sheet", wizard="Mirela"), "🔒 Clues")
    assert "is researching" in await gm.press(card, "1) Remove")
    for label in ("1) Turn into a lead", "2) Tell the title", "3) Remove"):
        assert not (await gm.press(card, label)).refused
    assert "no longer has that clue" in await gm.press(card, "3) Remove")
    sheet = await player.run("wizard sheet")
    assert "Researching Ember Dart" in sheet and "Clues" not in sheet
    assert "The Ash Folio" in await player.run("grimoire library")
    assert "The Ash Folio" not in await hidden.other.run("grimoire library")
    theirs = await hidden.other.run("wizard sheet")
    assert FLAME in theirs and "Ember" not in theirs


async def test_a_bad_clue_changes_nothing(hidden):
    gm, second = hidden.gm, hidden.guild.create_text_channel("second")
    await hidden.setup("jar", name="Saltmarsh", where=second)
    await gm.run("wizard create", name="Quill", level=1, where=second)
    for options, why in (
        ({"wizards": "Mirela; Quill"}, "no character or party called “Quill”"),
        ({"spell": "Nope"}, "no spell called"),
        ({"item": "Nope"}, "no tome called"),
        ({"spell": "Unwrite", "item": "Nope"}, "not to both"),
        ({"text": " "}, "from 1 to 4,000"),
    ):
        assert why in await gm.run("gm clue", **{"wizards": "Mirela", "text": FLAME} | options)
    assert (await hidden.player.run("gm clue", wizards="Mirela", text=FLAME)).refused
    await gm.press(await gm.press(await gm.run("gm clue", wizards="everyone", text=FLAME), "Undo"), "Undo")
    assert "Clues" not in await hidden.player.run("wizard sheet")


async def test_a_clue_to_nothing_is_a_lead_to_what_the_gm_picks(hidden):
    gm, player = hidden.gm, hidden.player
    await gm.run("gm clue", wizards="Mirela", text=FLAME)
    await player.press(await follow(hidden), "Confirm")
    await gm.press(hidden.whispers[-1], "Ember Dart")
    quote = await player.press(await player.run("downtime status"), "Review")
    assert "on a lead: 100 h" in quote
    await player.press(quote, "Confirm")
    assert await player.suggestions("research work", "project") == [f"{FLAME} (research)"]
    assert not any("Ember Dart" in screen for screen in player.seen)


async def test_a_tangent_can_be_given_as_a_clue(hidden):
    await hidden.gm.run("gm lead", wizard="Mirela", spell="Ember Dart")
    await hidden.gm.run("gm grant", wizard="Mirela", hours=100)
    await hidden.player.press(
        await hidden.player.run("research start", spell="Ember Dart"), "Confirm and work"
    )
    await hidden.gm.fill(await hidden.gm.press(hidden.whispers[-1], "Clue to"), "Fill in", text=FLAME)
    assert "is tied to the spell" in await hidden.gm.run("wizard sheet", wizard="Mirela")


async def test_a_sighting_is_free_and_answered_with_a_press(table):
    gm, player = (await open_campaign(table, "jar")).gm, table.player
    for label, news in (
        ("1) A research die (d8)", "d8"),
        ("1) Lead on Ember Dart", "lead on"),
        ("1) Nothing", "nothing"),
    ):
        await player.confirm("research sighting", what="a dart of fire")
        await gm.press(await gm.run("gm inbox"), label)
        assert news in await player.run("downtime status")
    assert "50,000 gp · 1 action" in await player.run("wizard sheet")


@pytest.mark.parametrize("option", ["description", "spell"])
async def test_the_longest_description_reaches_the_gm_with_the_nearest_spells(hidden, option):
    wish = ("to open a latch with a word " * 150)[:3999] + "!"
    await hidden.player.confirm("research start", **{option: wish})
    asked = hidden.whispers[-1]
    assert next(iter(asked.buttons)).startswith("Latchword")
    await hidden.gm.fill(asked, "Fill in and approve", name="Open Sesame", level="2 Abjuration")
    assert hidden.gm.form["description"] == wish
    quote = await hidden.player.press(await hidden.player.run("downtime status"), "Review")
    assert "without a lead: 400 h and $1,500" in quote
    await hidden.player.press((await hidden.player.pages(quote))[-1], "Confirm")
    assert "Abjuration" in await hidden.player.run("spell show", spell="Open Sesame")
    assert (await hidden.other.run("spell list")).text.startswith("0 spells")


async def test_a_rule_gives_a_clue_or_a_lead(table):
    await open_campaign(table, "own")
    await add_rules(table, "Ember Dart")
    for name in ("Gossip", "Gossip", "Browsing", "Dreaming"):
        await table.player.press(await table.player.run("downtime start", activity=name), "Confirm and work")
    assert "has a lead on" in await table.gm.press(table.whispers[-1], "Lead on")
    sheet = await table.gm.run("wizard sheet", wizard="Mirela")
    assert sheet.text.count("“Sparks, and a smell of tin.” is tied to the spell Ember Dart") == 1
    assert "Latchword" in sheet
    assert "Latchword" not in await table.other.run("activity show", activity="Browsing")


async def test_clues_and_open_sightings_come_back_from_an_export(hidden):
    await hidden.gm.run("gm clue", wizards="Mirela", text=FLAME, spell="Ember Dart")
    await hidden.player.press(await follow(hidden), "Confirm")
    await hidden.other.confirm("research sighting", what="a word that opened a latch")
    await hidden.other.confirm("research start", description="a circle of salt")
    file = await download(await hidden.gm.run("campaign export"))
    second = hidden.guild.create_text_channel("second")
    place = {"gm_role": hidden.gm_role, "gm_channel": hidden.gm_channel, "name": "Again", "where": second}
    preview = await hidden.gm.run("campaign import", file=file, **place)
    assert "2 requests came along" in await hidden.gm.press(preview, "Import")
    sheet = await hidden.player.run("wizard sheet", where=second)
    assert f"Researching “{FLAME}”" in sheet and "Ember" not in sheet
    inbox = await hidden.gm.run("gm inbox", where=second)
    assert "has a lead on Latchword" in await hidden.gm.press(inbox, "1) Lead on Latchword")
