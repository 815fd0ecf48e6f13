"""Where clues, scrolls, helping items, house rules and envy meet the rest of the bot."""

import sys

import pytest

from services.journal import undo_records
from tests.services.library.test_discovery import FLAME, exported, follow, open_campaign
from tests.support.files import download
from tests.support.two_worlds import two_worlds

NAMELESS = "Scroll of an unnamed spell"


async def begin_from_a_clue(table, secret):
    gm, player = table.gm, table.player
    await gm.run("spell add", name=secret, level=1, description=f"All about {secret}.")
    await gm.run("gm clue", wizards="Mirela", text=FLAME, spell=secret)
    screen = await follow(table)
    if screen.offers("Order a book"):
        screen = await player.fill(screen, "Order a book", name="The Blue Book", form="Slate", theme="Cold")
    if "Sent to the GM" in await player.press(screen, "Confirm"):
        await gm.press(table.whispers[-1], "Approve")
    assert "(being researched)" in await player.run("wizard sheet")


async def make_a_scroll(table, rules, secret):
    await open_campaign(table, rules)
    await begin_from_a_clue(table, secret)
    if rules == "jar":
        await table.gm.run("gm grant", wizard="Mirela", dice="4d8")
        table.dice.load(8, 8, 8, 8)
        await table.player.confirm("research roll", into="scroll")
    else:
        table.dice.load(1, 1, 1)  # snake eyes, and the stray scroll
        await table.player.confirm("research work")
    assert NAMELESS in await table.player.run("scroll list")


@pytest.mark.parametrize("rules", ["jar", "vancian"])
async def test_a_scroll_that_comes_of_a_clue_is_cast_without_its_name(tmp_path, rules):
    async def play(table, secret):
        await make_a_scroll(table, rules, secret)
        file = await exported(table.player, "Mirela")
        shown = await table.player.run("spell show", spell=FLAME)
        assert "only a clue" in shown and shown.offers("Research") == (rules == "jar")
        assert "it is spent" in await table.player.confirm("scroll use", scroll=NAMELESS)
        return file

    await two_worlds(tmp_path, play, "Ironbane", "Azure Pyre")


async def test_another_caster_reads_such_a_scroll_like_any_other(table):
    await make_a_scroll(table, "jar", "Ironbane")
    await table.player.confirm("scroll give", scroll=NAMELESS, to="Osric")
    assert "Ironbane" in await table.other.run("scroll list")
    assert (await table.player.run("spell show", spell="Ironbane")).refused


async def test_under_tutelage_a_clue_is_followed_once_research_is_borrowed(tmp_path):
    async def play(table, secret):
        await open_campaign(table, "tutelage")
        await table.gm.run("gm clue", wizards="Mirela", text="a red herring")
        assert not (await table.player.run("wizard sheet")).offers("Research")
        assert "nothing on research" in await table.player.run("research start", spell="a red herring")
        await table.gm.run("campaign borrow", activity="research", rules="jar")
        await begin_from_a_clue(table, secret)
        await table.gm.run("gm grant", wizard="Mirela", dice="4d8")
        await table.player.run("research odds")
        await table.player.run("research roll")
        return await exported(table.player, "Mirela")

    await two_worlds(tmp_path, play, "Ironbane", "Azure Pyre")


async def test_hidden_spells_are_no_house_rule_under_adept(table):
    gm = table.gm
    await table.setup("adept", hidden_spells=None)
    assert "hidden_spells" not in await gm.run("campaign show")
    rules = await gm.run("campaign rules")
    assert "No house rules" in rules and "hidden_spells: on" in rules
    await gm.run("campaign rules", setting="hidden_spells", value="off")
    assert "hidden_spells: off (default on)" in await gm.run("campaign show")
    assert "now on" in await gm.run("campaign rules", setting="hidden_spells", value="default")


@pytest.mark.parametrize("also", [("", ""), ("4 in 6", "5 in 6")])
async def test_an_item_goes_on_helping_a_renamed_activity(table, also):
    gm = table.gm
    await open_campaign(table, "own")
    await gm.confirm("activity add", name="Brew", roll="4 in 6", time="1 day")
    await gm.run("item add", kind="gear", name="Still", helps="brew +1", wizard="Mirela")
    name, rules = await download(await gm.run("activity export"))
    renamed = rules.decode().replace("Brew", "Distil").replace(*also)
    preview = await gm.run("activity import", file=(name, renamed.encode()))
    assert "Still will help Distil +1" in preview and "ends the help" not in preview
    await gm.press(preview, "Replace")
    assert "Still helps: +1" in await table.player.run("downtime start", activity="Distil")


async def test_spell_show_gives_the_price_of_a_plain_success(table):
    await open_campaign(table, "pf-2", hidden=False)
    await table.gm.run("item add", kind="scroll", name="Scrap", spells="Fireball", wizard="Mirela")
    assert "From Scrap: 16 gp and 3 h" in await table.player.run("spell show", spell="Fireball")


@pytest.mark.parametrize(("command", "option"), [("sighting", "what"), ("start", "description")])
async def test_the_nearest_spells_are_sought_off_the_event_loop(table, command, option):
    await open_campaign(table)
    quote = await table.player.run(f"research {command}", **{option: "a word that opened a latch"})
    on_this_thread = set()
    sys.setprofile(lambda frame, *_: on_this_thread.add(frame.f_code.co_name))
    try:
        await table.player.press(quote, "Confirm")
    finally:
        sys.setprofile(None)
    assert "confirm" in on_this_thread and "nearest_spells" not in on_this_thread
    assert "Latchword" in next(iter(table.whispers[-1].buttons))


def test_an_undo_record_of_the_last_release_keeps_its_edits_and_links():
    spell, edit = "b" * 12, {"path": ["level"], "before": 1, "after": 2}
    change = {"table": "wizards", "id": "a" * 12, "edits": [edit], "links": [spell]}
    (read,) = undo_records.read({"format": 2, "changes": [change]}).changes
    assert read.touches(spell) and read.set_to("level", None) == 2
