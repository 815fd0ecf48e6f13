"""Renown, histories, the library and packing, through the bot."""

import pytest

from models.upgrades import upgraded
from rules import limits
from tests.support.files import document
from tests.support.two_worlds import two_worlds

CODEX = "The Drowned Codex"
TOME = {"kind": "grimoire", "name": CODEX, "spells": "Moth Light", "author": "Ulm", "description": "Eelskin"}
ORDER = {"title": "Cinders", "form": "Slate leaves", "theme": "Small fires", "spells": "Moth Light"}


async def found(table, rules="tutelage"):
    await table.setup(rules)
    await table.gm.run("spell add", name="Moth Light", level=1, hidden=False)
    for name, player, spells in (("Ann", table.player, {"spells": "Moth Light"}), ("Bede", table.other, {})):
        sheet = {"level": 5, "intelligence": 15, "money": "9000"}
        await table.gm.run("wizard create", name=name, player=player, **sheet, **spells)
    await table.gm.run("gm grant", wizard="Ann", hours=1000)
    return table.gm, table.player, table.other


async def history(person, title=CODEX):
    return (
        (await person.run("grimoire library", tome=title)).text.partition("History")[2].strip().splitlines()
    )


async def exports(table):
    files = []
    for person in (table.player, table.other):
        for card in (
            await person.run("wizard export"),
            await person.press(await person.run("privacy"), "Export"),
        ):
            files.append(await document(card))
        await person.run("spell show", spell="Moth Light")
        await person.run("grimoire library", tome=CODEX)
        await person.run("grimoire show", grimoire=CODEX)
    return files


@pytest.mark.parametrize(
    ("renown", "known"),
    [("secret", []), ("rumoured", [CODEX, "Eelskin"]), ("famous", [CODEX, "Eelskin", "Ulm", "Moth Light"])],
)
async def test_renown_says_what_is_known_of_a_tome_never_held(table, renown, known):
    gm, _, other = await found(table)
    await gm.run("item add", **TOME, wizard="Ann", renown=renown, gm_notes="A forgery")
    facts = [CODEX, "Eelskin", "Ulm", "Moth Light", "Ann", "A forgery"]
    listed = await other.run("grimoire library")
    opened = await other.press(listed, CODEX) if known else listed
    for card in (listed, opened, await gm.run("grimoire library", wizard="Bede")):
        assert [fact for fact in facts if fact in card] == known
    everything = await gm.run("grimoire library")
    assert all(fact in everything for fact in facts)
    await gm.run("item edit", item=CODEX, description="none", gm_notes="none")
    assert "Eelskin" not in await gm.run("item list")


async def test_a_history_writes_itself_and_an_undo_takes_its_line_back(table):
    gm, player, other = await found(table)
    await gm.run("item add", **TOME, wizard="Ann")
    await table.wait(weeks=1)
    await player.confirm("grimoire give", grimoire=CODEX, to="Bede")
    both = ["Day 0: found by Ann", "Day 7: handed on from Ann to Bede"]
    assert await history(other) == await history(player) == both
    await gm.press(await gm.run("gm undo", wizard="Ann"), "Undo")
    assert await history(gm) == both[:1]
    assert "shelves are bare" in await other.run("grimoire library")
    await gm.run("item edit", item=CODEX, wizard="Bede")
    assert await history(player) == [both[0], "Day 7: lost by Ann"]
    await gm.press(await gm.run("item remove", item=CODEX), "Remove")
    assert await history(gm) == await history(other) == [*both, "Day 7: lost by Bede"]
    assert "since lost" in await gm.run("grimoire library")


async def test_a_purse_and_an_erased_player_stand_in_a_history(table):
    gm, player, other = await found(table)
    await gm.run("gm party", name="Red", wizards="Ann; Bede")
    await gm.run("item add", **TOME, wizard="Ann")
    await player.confirm("party deposit", items=CODEX)
    await other.confirm("party withdraw", items=CODEX)
    await gm.press(table.whispers[-1], "Approve")
    await player.press(await player.press(await player.run("privacy"), "Erase"), "Erase for good")
    lines = await history(other)
    assert len(lines) == 3
    assert "Red" in lines[2]
    assert "Ann" not in str(lines)


async def test_a_long_history_keeps_its_beginning_and_its_end(table, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY", 3)
    gm, _, _ = await found(table)
    await gm.run("item add", **TOME, wizard="Ann")
    for holder in ("Bede", "Ann", "Bede", "nobody"):
        await gm.run("item edit", item=CODEX, wizard=holder)
    assert await history(gm) == [
        "Day 0: found by Ann",
        "Day 0: handed on from Ann to Bede",
        "Day 0: lost by Bede",
    ]


async def test_a_tome_that_nobody_came_upon_is_removed_without_trace_and_the_library_has_pages(table):
    gm, player, _ = await found(table)
    for number in range(10):
        await gm.run("item add", **TOME | {"name": f"Volume {number}"}, renown="famous")
    await gm.press(await gm.run("item remove", item="Volume 0"), "Remove")
    for reader in (gm, player):
        first, second = await reader.pages(await reader.run("grimoire library"))
        assert "9 books" in first
        assert "Volume 9" in second


async def test_under_data_rules_a_book_has_its_look_and_its_copy_stands_under_it(table):
    gm, player, _ = await found(table, "5e-2014")
    for command, options in (("grimoire commission", ORDER), ("grimoire copy", {"grimoire": "Cinders"})):
        quote = await player.run(command, **options)
        assert "Left out" not in quote
        await player.press(quote, "Confirm and work")
    shown = await player.run("grimoire show", grimoire="Cinders")
    for fact in ("Author: Ann", "Slate leaves", "Theme: Small fires", "Day 0: made by Ann", "copied by Ann"):
        assert fact in shown
    for reader in (gm, player):
        text = (await reader.run("grimoire library")).text
        assert text.index("📖 Cinders") < text.index("↳ Copy of Cinders")


async def test_a_vancian_book_takes_an_artisan_becomes_famous_and_is_envied(table):
    gm, player, other = await found(table, "vancian")
    await gm.run("wizard create", name="Vex", level=9, secret=True)
    await gm.run("wizard create", name="Quill", level=9, player=other)
    await gm.run("gm transfer", wizard="Quill", player=gm)
    await gm.run("wizard create", name="Sated", level=9, spells="Moth Light")
    await gm.run("teacher add", name="Crane", spells="Ember Dart", level=9)
    asked = await player.press(await player.run("grimoire commission", size=4, **ORDER), "Artisan")
    quote = await player.fill(asked, "Fill in", artisan="Blind Oda", materials="Comet iron")
    await player.press(quote, "Confirm")
    assert "Artisan: Blind Oda" in table.whispers[-1]
    await gm.press(table.whispers[-1], "Approve")
    assert "Cinders" not in await other.run("grimoire library")
    table.dice.load(6, 6)
    await player.confirm("grimoire work")
    envy = table.whispers[-1].text
    assert [name for name in ("Vex", "Quill", "Sated", "Bede", "Crane") if name in envy] == [
        "Vex",
        "Quill",
        "Crane",
    ]
    assert "Materials: Comet iron" in await other.run("grimoire library", tome="Cinders")


async def test_powerful_vancian_wizards_know_the_great_tomes_by_name(table):
    gm, player, other = await found(table, "vancian")
    await gm.run("spell add", name="Unmaking", level=7)
    await gm.run("gm set", wizard="Ann", field="level", value="13")
    assert "Its title is known to Ann." in await gm.run("item add", **TOME | {"spells": "Unmaking"})
    heard = await player.run("grimoire library", tome=CODEX)
    assert [fact for fact in (CODEX, "Unmaking", "Ulm", "Eelskin") if fact in heard] == [CODEX]
    assert CODEX not in await other.run("grimoire library")


async def test_packing_shows_on_the_sheet_and_the_dashboard_until_the_book_is_handed_on(table):
    gm, player, other = await found(table)
    assert (await player.run("grimoire pack")).refused
    for name in (CODEX, "Primer"):
        await gm.run("item add", **TOME | {"name": name}, wizard="Ann")
    ticked = await player.tick(await player.run("grimoire pack"), CODEX, "Primer")
    ticked = await player.tick(ticked, CODEX)
    for card in (ticked, await player.run("wizard sheet"), await gm.run("gm dashboard")):
        assert f"Packed for the road: {CODEX}\n" in card.text + "\n"
    await player.confirm("grimoire give", grimoire=CODEX, to="Bede")
    assert "Packed" not in await other.run("wizard sheet")


async def test_secret_tomes_notes_and_what_lies_behind_a_rumour_reach_no_player(tmp_path):
    async def play(table, secret):
        gm, _, _ = await found(table)
        await gm.run("spell add", name=f"{secret} Word", level=2, hidden=True)
        inside = {"Ash": "Ash Word", "Bone": "Moth Light; Bone Word"}[secret]
        for number in range(len(secret)):
            await gm.run("item add", **TOME | {"name": f"{secret} Book {number}", "spells": inside})
        await gm.run(
            "item add", **TOME | {"spells": inside, "author": secret}, renown="rumoured", theme=secret
        )
        famous = {"name": "Famed", "spells": {"Ash": "Moth Light", "Bone": inside}[secret]}
        await gm.run("item add", **TOME | famous, renown="famous", gm_notes=secret)
        await gm.run("item add", **TOME | {"name": "Primer"}, wizard="Ann", gm_notes=secret)
        await table.player.run("grimoire show", grimoire="Primer")
        await table.player.run("grimoire library", tome="Famed")
        assert (await table.player.run("grimoire library", tome="Ash Book 0")).refused
        assert f"🔒 {secret}" in await gm.run("grimoire library", tome="Primer")
        return await exports(table)

    await two_worlds(tmp_path, play, "Ash", "Bone")


async def test_a_history_tells_of_no_secret_character_and_not_of_where_a_book_went(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY", 4)

    async def play(table, hands):
        gm, player, other = await found(table)
        for name in ("Vex", "Wren"):
            await gm.run("wizard create", name=name, level=1, intelligence=12, secret=True)
        await gm.run("item add", **TOME, wizard="Ann", renown="famous")
        for holder in (*hands, "Bede"):
            await gm.run("item edit", item=CODEX, wizard=holder)
        assert await history(other) == ["Day 0: found by Ann", "Day 0: lost by Ann", "Day 0: found by Bede"]
        assert await history(player) == ["Day 0: found by Ann", "Day 0: lost by Ann"]
        await gm.run("item edit", item=CODEX, wizard=hands[0])
        assert ("Vex" in str(await history(gm))) == ("Vex" in hands)
        return await exports(table)

    await two_worlds(tmp_path, play, ["nobody"], ["Vex", "Wren", "nobody", "Wren", "Vex"])


def test_a_vancian_book_of_an_earlier_release_keeps_all_that_it_had():
    own = {"maker_id": "w", "differences": "Tin", "finished_day": 0}
    stored = {"parts": {"vancian.book": {"form": "Slate", "theme": "Fire", "original_id": "b", **own}}}
    assert upgraded("items", stored, 2) == {
        "description": "Slate",
        "theme": "Fire",
        "original_id": "b",
        "renown": "famous",
        "parts": {"vancian.book": own},
    }


async def test_a_book_ordered_for_research_takes_an_artisan_too(table):
    gm, player, _ = await found(table, "vancian")
    asked = await player.run("research start", spell="Kettle Song", level=1, description="It boils.")
    quote = await player.fill(asked, "Order a book", name="Cinders", form="Slate", theme="Heat")
    quote = await player.fill(await player.press(quote, "Artisan"), "Fill in", artisan="Blind Oda")
    await player.press(quote, "Confirm")
    await gm.press(table.whispers[-1], "Approve")
    assert "Artisan: Blind Oda" in await player.run("grimoire show", grimoire="Cinders")
