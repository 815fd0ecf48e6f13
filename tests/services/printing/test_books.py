from io import BytesIO

import pytest
from pypdf import PdfReader

from rules.world.items import Entry, Item
from rules.world.spells import Spell
from services.core.cards import UPLOAD
from services.core.transactions import Caller
from services.heavy_work import press
from services.printing import volumes
from tests.support.files import download
from tests.support.two_worlds import two_worlds

BOOK = {"kind": "grimoire", "name": "Folio", "wizard": "Mirela"}


async def begin(table, rules="vancian", **sheet):
    await table.setup_with_our_spells(rules)
    await table.gm.run("wizard create", name="Mirela", level=5, player=table.player, **sheet)


async def opened(screen):
    return PdfReader(BytesIO((await download(screen))[1]))


async def pages(screen):
    """The text of each page, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in (await opened(screen)).pages]


async def put(table, *things):
    gm = Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))
    async with table.bot.store.change(gm) as writer:
        writer.world = writer.world.put(*things)


async def test_a_book_has_a_cover_a_title_page_contents_and_a_page_for_each_spell(table):
    await begin(table, spells="Ember Dart")
    await table.gm.run("spell add", name="Hush", level=2, school="Illusion", range="30 feet")
    await table.gm.run("item add", **BOOK, spells="Ember Dart; Hush", author="Ulm", description="Eelskin")
    await table.player.confirm("wizard set", field="technique", subject="Ember Dart", value="Hummed")

    card = await table.player.press(await table.player.run("grimoire show", grimoire="Folio"), "Print")

    assert "2 spells" in card and (await download(card))[0] == "folio.pdf"
    cover, title, contents, dart, hush = await pages(card)
    assert "Folio" in cover and "Ulm" in cover
    assert "Eelskin" in title and "found by Mirela" in title
    assert "Ember Dart level 1 4 Hush level 2 5" in contents
    assert "Mirela's technique Hummed" in dart
    assert "Level 2 · Illusion Range: 30 feet" in hush
    assert [one.title for one in (await opened(card)).outline] == ["Contents", "Ember Dart", "Hush"]


@pytest.mark.parametrize("rules", ["adept", "jar", "college", "tutelage", "own", "5e-2014", "bx"])
async def test_with_no_book_named_it_is_the_known_spells(table, rules):
    await begin(table, rules, spells="Ember Dart", intelligence=17)
    cover, *_, last = await pages(await table.player.run("grimoire print"))
    assert "The Spells of Mirela" in cover and "Ember Dart" in last


async def test_users_words_are_printed_as_typed(table):
    await begin(table)
    names = ['#read("x") *b* _i_ $a$ <l> @r \\', "Œil brûlé d'Ångström", "Огненный шар", "X", "W" * 80]
    for name in names:
        await table.gm.run("spell add", name=name, level=1, description=f"Says {name}")
    await table.gm.run("item add", **BOOK | {"name": names[0]}, spells="; ".join(names))
    card = await table.player.run("grimoire print", grimoire=names[0])
    for name, page in zip(names, (await pages(card))[3:], strict=True):
        assert page.replace(" ", "").count(name.replace(" ", "")) >= 2
    assert (await opened(card)).metadata.title == names[0] and "No font" not in card


async def test_letters_that_no_font_has_are_respelled_and_the_card_says_so(table):
    await begin(table)
    await table.gm.run("spell add", name="Ward \U000f0001", level=1)
    await table.gm.run("item add", **BOOK, spells="Ward \U000f0001")
    card = await table.player.run("grimoire print", grimoire="Folio")
    assert "No font here has \U000f0001" in card and "Ward ?" in (await pages(card))[-1]


async def test_a_scroll_is_one_page_however_much_is_on_it(table):
    await begin(table)
    spells = [
        Spell(id=f"s{n}", name=f"Long {n}", level=1, description="word " * 798 + "Finis") for n in range(15)
    ]
    await put(table, *spells)
    await table.gm.run("item add", **BOOK | {"kind": "scroll"}, spells="; ".join(one.name for one in spells))
    card = await table.player.run("grimoire print", grimoire="Folio")
    (page,) = await pages(card)
    assert page.count("Finis") == 15 and (await opened(card)).pages[0].mediabox.height <= 14400


async def test_a_long_book_comes_in_volumes_that_leave_nothing_out(table, monkeypatch):
    monkeypatch.setattr(volumes, "MOST_PAGES", 3)
    await begin(table)
    spells = [Spell(id=f"s{n}", name=f"Charm {n}", level=1) for n in range(7)]
    await put(table, *spells)
    await table.gm.run("item add", **BOOK, spells="; ".join(one.name for one in spells))
    first = await table.player.run("grimoire print", grimoire="Folio")
    assert "volume 1 of 3" in first and list(first.buttons) == ["Volume 2", "Volume 3"]
    cards = [first, *[await table.player.press(first, label) for label in first.buttons]]
    printed = [one.title for card in cards for one in (await opened(card)).outline[1:]]
    assert printed == [one.name for one in spells]
    assert (await download(cards[2]))[0] == "folio-3.pdf"


async def test_a_volume_of_the_longest_spells_fits_an_upload(table):
    await begin(table)
    text = " ".join(f"w{n}" for n in range(900))[:4000]
    spells = [Spell(id=f"s{n}", name=f"Charm {n}", level=9, description=f"{n}{text}") for n in range(500)]
    entries = [Entry(spell=one.id) for one in spells]
    await put(table, *spells, Item(id="big", kind="grimoire", name="Folio", entries=entries))
    card = await table.gm.run("grimoire print", grimoire="Folio")
    assert "500 spells" in card and card.offers("Volume 2")
    assert len((await download(card))[1]) < UPLOAD / 4


async def test_the_gm_prints_any_book_to_hand_out_and_is_told_what_it_gives_away(table):
    await begin(table, "adept", intelligence=17)
    await table.gm.run("spell add", name="Gloom", level=1, hidden=True)
    await table.gm.run("item add", **BOOK, spells="Gloom", gm_notes="Cursed")
    assert await table.gm.suggestions("grimoire print", "grimoire", "Fol") == ["Folio (grimoire, Mirela)"]

    card = await table.gm.press(await table.gm.run("grimoire library", tome="Folio"), "Print")

    assert "1 hidden spell in full: Gloom" in card and "1 entry that Mirela can't yet read" in card
    text = " ".join(await pages(card))
    assert "Gloom" in text and "Cursed" not in text
    hers = " ".join(await pages(await table.gm.press(card, "Print as Mirela sees it")))
    assert "Not identified" in hers and "Gloom" not in hers


async def test_a_player_prints_only_what_they_hold(table):
    await begin(table)
    await table.gm.run("wizard create", name="Osric", level=1, player=table.other)
    await table.gm.run("item add", **BOOK, spells="Ember Dart", renown="famous")
    assert "knows no spells yet" in await table.other.run("grimoire print")
    assert (await table.other.run("grimoire print", grimoire="Folio")).refused
    assert (await table.other.run("grimoire print", grimoire="Folio", wizard="Mirela")).refused
    assert not await table.other.suggestions("grimoire print", "grimoire")
    assert not (await table.other.run("grimoire library", tome="Folio")).offers("Print")


@pytest.mark.logs_errors
async def test_a_press_that_fails_gives_a_refusal(table, monkeypatch, tmp_path):
    await begin(table, spells="Ember Dart")
    monkeypatch.setattr(press, "PRINTING", tmp_path)
    card = await table.player.run("grimoire print")
    assert card.refused and "I couldn't print The Spells of Mirela" in card


@pytest.mark.slow
async def test_no_secret_changes_a_byte_of_what_a_player_prints(tmp_path):
    async def play(table, secret):
        gm, player = table.gm, table.player
        await begin(table, "adept", intelligence=17, spells="Ember Dart")
        await gm.run("wizard create", name="Brann", level=1, player=table.other, caster=False)
        await gm.run("spell add", name=secret, level=len(secret), description=secret * 99, hidden=True)
        assert not (
            await gm.run("wizard create", name=f"Lord {secret}", level=9, intelligence=17, secret=True)
        ).refused
        is_first = secret == "Gloom"
        flawed = {"flawed": "Salt Circle"} if is_first else {}
        things = [
            ("grimoire", "Sealed", {"spells": secret, "wizard": f"Lord {secret}" if is_first else "nobody"}),
            ("grimoire", "Open", {"spells": "Salt Circle", "identified": True, "wizard": "Mirela", **flawed}),
            ("scroll", "Slip", {"spells": secret, "wizard": "Mirela"}),
            ("notes", "Jottings", {"spells": secret + "; Salt Circle" * is_first, "wizard": "Mirela"}),
            ("grimoire", "Loot", {"spells": secret + "; Salt Circle" * is_first, "wizard": "Brann"}),
        ]
        for kind, name, fields in things:
            assert not (await gm.run("item add", kind=kind, name=name, gm_notes=secret, **fields)).refused
        await gm.run("item edit", item="Sealed", wizard="Mirela")
        cards = [await player.run("grimoire print", grimoire=name) for _, name, _ in things[:4]]
        cards += [
            await player.run("grimoire print"),
            await table.other.run("grimoire print", grimoire="Loot"),
        ]
        # What the GM prints to hand out keeps notes, flaws and secret characters out too.
        await gm.run("item edit", item="Open", wizard=f"Lord {secret}")
        cards.append(await gm.run("grimoire print", grimoire="Open"))
        return [await download(card) for card in cards]

    await two_worlds(tmp_path, play, "Gloom", "Radiance")
