"""Sigils and covers on cards and in the news, and what happens when they can't be had."""

import asyncio
import json

import discord
import pytest
from simcord.backend.models import Overwrite
from sqlalchemy import select

from cogs.ui.channels import invite_link
from models.tables import previews
from services.core import faces
from services.core.cards import Card
from services.core.transactions import Caller
from services.heavy_work.press import typeset
from services.printing import drawn
from services.printing.art import pictures
from services.undo import last_move
from tests.rules.systems.vancian.campaign import ORDER, commission, found, roll
from tests.support.data_rules import playing_by
from tests.support.scenes import undo
from tests.support.two_worlds import two_worlds

RULES = """
activities:
  - {name: Study, kind: research, steps: [{time: 1 day}]}
  - {name: Bind, kind: grimoires, makes: book, steps: [{time: 1 day}]}
"""


def described(screen):
    return [file.description.partition(":")[0] for file in screen.files]


async def study(table, spell="Two"):
    quote = await table.player.run("research start", spell=spell)
    return await table.player.press(quote, "Confirm and work" if quote.offers("Confirm and") else "Confirm")


def forbid_files(table):
    files = discord.Permissions(attach_files=True).value
    table.env.backend.set_overwrite(table.channel.id, Overwrite(table.guild.id, type=0, allow=0, deny=files))


@pytest.fixture
def nothing_kept(monkeypatch):
    monkeypatch.setattr(drawn, "_kept", {})


async def test_a_spell_and_a_book_show_their_pictures_on_every_page_and_store_none(adept, monkeypatch):
    spell = await adept.player.run("spell show", spell="Ember Dart")
    assert described(spell) == ["The sigil of Ember Dart"]
    book = {"name": "Primer", "description": "Red leather", "spells": "Ember Dart; Salt Circle"}
    await adept.gm.run("item add", kind="grimoire", wizard="Mirela", **book)
    monkeypatch.setattr("cogs.ui.pages.LINES_ON_A_PAGE", 3)
    pages = await adept.player.pages(await adept.player.run("grimoire show", grimoire="Primer"))
    assert len(pages) > 1 and all("red leather" in page.files[0].description for page in pages)
    assert (await pages[-1].files[0].read()).startswith(b"\x89PNG")
    assert len(str(await adept.bot.store.database.values(select(previews.c.payload)))) < 5000


async def test_finished_work_brings_its_picture_to_those_who_are_told_of_it(table):
    await playing_by(table, RULES)
    assert described(await study(table)) == described(table.said()[-1]) == ["The sigil of Two"]
    await table.gm.run("spell edit", spell="One", hidden=True)
    await table.gm.run("gm project", wizard="Ada", spell="One", activity="research")
    assert described(await table.player.confirm("research work")) == ["The sigil of One"]
    quote = await table.player.run("grimoire commission", title="Psalter", spells="Two")
    assert described(await table.player.press(quote, "Confirm and work")) == ["The cover of Psalter, by Ada"]
    assert sum(len(screen.files) for screen in table.said()) == 1


async def test_an_advance_has_the_sigils_of_its_news_in_its_one_message(table):
    await playing_by(table, RULES, weeks=1)
    for spell in ("One", "Two"):
        await table.player.confirm("research start", spell=spell)
        await table.player.confirm("downtime plan", project=spell)
    said = len(table.said())
    await table.wait(weeks=1)
    (week,) = table.said()[said:]
    assert "learns Two" in week and "The sigil of Two" in described(week)
    assert len({file.filename for file in week.files}) == week.text.count(" learns ")


@pytest.mark.parametrize("is_undone", [False, True])
async def test_a_hidden_spell_that_an_advance_finishes_has_its_sigil_in_its_players_news(table, is_undone):
    await playing_by(table, RULES, weeks=0)
    await table.gm.run("spell edit", spell="One", hidden=True)
    await table.gm.run("gm project", wizard="Ada", spell="One", activity="research")
    await table.player.confirm("downtime plan", project="One")
    await table.gm.confirm("gm advance", weeks=1)
    week = table.said()[-1]
    if is_undone:
        await undo(table, "Ada")
    news = await table.player.press(week, "Continue")
    assert described(news) == ["The sigil of One"] * (not is_undone)
    assert not week.files and not (await table.player.run("downtime status")).files


@pytest.mark.parametrize("is_undone", [False, True])
async def test_a_slow_picture_holds_up_no_whisper_and_outlives_no_undo(
    table, nothing_kept, monkeypatch, is_undone
):
    monkeypatch.setattr(drawn, "PATIENCE", 60)  # so that a busy machine doesn't give the picture up
    await playing_by(table, RULES)
    store, said = table.bot.store, len(table.said())
    wake, store.on_mail = store.on_mail, lambda: None
    await study(table)
    drawn._kept.clear()
    gm = Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))
    async with store.press.turns["png"].take("another campaign", 1):
        async with store.change(gm) as writer:
            writer.send("gm", Card(title="Psst"))
        wake()
        async with asyncio.timeout(drawn.PATIENCE):
            while not any("Psst" in one for one in table.whispers):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert len(table.said()) == said
        if is_undone:
            confirm = (await last_move.preview(store, gm, "Ada")).buttons[0]
            await last_move.undo(store, gm, confirm.target.rpartition(":")[2])
    store.on_mail = wake
    await table.bot.courier.close()
    assert [described(one) for one in table.said()[said:] if "learns Two" in one and one.files] == (
        [] if is_undone else [["The sigil of Two"]]
    )
    assert any("Ada learns Two!" in one for one in table.said()[said:]) != is_undone


async def test_a_cover_that_is_respelled_says_so(adept):
    for name in ("Book \U000f0001", "Primer"):
        await adept.gm.run("item add", kind="grimoire", name=name, wizard="Mirela", spells="Ember Dart")
        shown = await adept.player.run("grimoire show", grimoire=name)
        assert shown.files and ("Latin letters stand in" in shown) == (name != "Primer")


async def test_a_proclaimed_book_has_the_cover_that_its_owner_and_the_library_show(table):
    await found(table)
    await commission(table, "Ember Dart")
    await roll(table, "grimoire work", 3, 3)
    own = await table.player.run("grimoire show", grimoire=ORDER["title"])
    heard_of = await table.other.run("grimoire library", tome=ORDER["title"])
    assert "is finished" in table.said()[-1]
    assert len({await screen.files[0].read() for screen in (table.said()[-1], own, heard_of)}) == 1


async def test_complete_research_has_its_sigil_before_it_is_rolled_for(adept):
    await adept.gm.run("gm grant", wizard="Mirela", hours=900)
    await adept.gm.run("gm project", wizard="Mirela", spell="Ember Dart", activity="research")
    assert "completes the research" in await adept.player.confirm("research work")
    assert described(adept.said()[-1]) == ["The sigil of Ember Dart"]


async def test_a_spell_that_is_learned_in_private_has_no_sigil_at_the_table(table):
    step = "{time: 1 day, then: learn spell}, {time: 100 weeks}"
    await playing_by(table, f"activities: [{{name: Study, kind: research, steps: [{step}]}}]")
    assert "now knows Two" in await study(table)
    assert not any(screen.files for screen in table.said())


async def test_without_attach_files_setup_says_so_and_the_text_goes_alone(table):
    forbid_files(table)
    await table.env.settle()
    assert "Allow me Attach Files" in await table.setup("jar")
    await table.player.confirm("wizard create", name="Ada", level=1)
    await table.player.press(
        await table.player.press(await table.player.run("spell show", spell="Ember Dart"), "Share"), "Confirm"
    )
    assert "Ember Dart" in table.said()[-1] and not table.said()[-1].files
    assert "permissions=101392" in invite_link(table.bot)


@pytest.mark.parametrize("status", [403, 413])
async def test_a_picture_that_discord_refuses_leaves_the_text(table, status):
    await playing_by(table, RULES)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=status, code=50013)
    shown = await table.player.run("spell show", spell="Two")
    await table.player.press(await table.player.press(shown, "Share"), "Confirm")
    assert "Two" in table.said()[-1] and not table.said()[-1].files
    table.env.inject_error("PATCH", "/webhooks/*", status=status, code=50013)
    shown = await table.player.run("spell show", spell="Two")
    assert "Level 2" in shown and not shown.files


@pytest.mark.logs_errors
async def test_a_jammed_press_leaves_the_text(adept, nothing_kept, monkeypatch, tmp_path):
    monkeypatch.setattr("services.heavy_work.press.PRINTING", tmp_path)
    odds = await adept.player.run("research odds", spell="Ember Dart")
    assert "70% to learn" in odds and not odds.refused and not odds.files


async def test_a_busy_press_is_not_waited_for(table, nothing_kept, monkeypatch):
    monkeypatch.setattr(drawn, "PATIENCE", 0.01)
    store, cover = table.bot.store, (faces.cover("Primer"),)
    async with store.press.turns["png"].take("another campaign", 1):
        assert await asyncio.gather(*(drawn.files(store, cover, "ours", 2) for _ in range(6))) == [[]] * 6


async def test_only_the_latest_pictures_are_kept(table, nothing_kept, monkeypatch):
    monkeypatch.setattr(drawn, "KEPT", 1)
    assert await drawn.files(table.bot.store, (faces.cover("Primer"),), "ours")
    assert not drawn._kept


async def test_a_title_that_no_font_has_is_not_drawn_as_boxes(table):
    cover = faces.cover("Book \U000f0001")
    boxes = await typeset("cover", "png", json.dumps(pictures.cover(pictures.BookFace(**cover.facts))))
    (file,) = await drawn.files(table.bot.store, (cover,), "ours")
    assert file.content != boxes and "Book \U000f0001" in file.alt


async def test_no_secret_changes_a_picture(tmp_path):
    async def play(table, secret):
        name, level, school = secret
        await table.setup("adept")
        await table.gm.run("wizard create", name="Mirela", level=5, intelligence=16, player=table.player)
        await table.gm.run("spell add", name=name, level=level, school=school, hidden=True)
        book = {"kind": "grimoire", "spells": name, "gm_notes": school}
        await table.gm.run("item add", name="Primer", wizard="Mirela", **book)
        rumour = {"author": name, "theme": school, "description": "Slate", "renown": "rumoured"}
        await table.gm.run("item add", name="Codex", **book, **rumour)
        for command, option in (("show", {"grimoire": "Primer"}), ("library", {"tome": "Codex"})):
            shown = await table.player.run(f"grimoire {command}", **option)
            await table.player.press(await table.player.press(shown, "Share"), "Confirm")
            assert shown.files and table.said()[-1].files

    await two_worlds(tmp_path, play, ("Hex", 1, "Necromancy"), ("Long Doom", 3, "Illusion"))


async def test_two_worlds_tells_pictures_apart(tmp_path):
    async def play(table, look):
        await table.setup("jar", starter_spells=False)
        table.bot.store.on_mail = lambda: None  # the simulator waits only for what the bot itself begins
        async with table.bot.store.change(Caller(table.gm.id, table.guild.id, table.channel.id)) as writer:
            writer.send("table", Card(title="News", pictures=(faces.cover("Primer", theme=look),)))
        await table.wait(minutes=1)
        assert table.said()[-1].files

    with pytest.raises(AssertionError, match=r"^$|cover\.png"):
        await two_worlds(tmp_path, play, "Fire", "Frost")
