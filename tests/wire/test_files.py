"""Files in both directions: uploads are fetched and read, and pictures and PDFs arrive whole."""

import gzip
import json
from io import BytesIO

import pytest
from discord import Permissions
from PIL import Image
from pypdf import PdfReader

from tests.wire.people import Person, posted

pytestmark = pytest.mark.slow

SPELL = "Œil de verre"
CHARACTER = {
    "name": "Imra",
    "type": "character",
    "system": {"currency": {"gp": 77}, "abilities": {"int": {"value": 15}}},
    "items": [{"type": "class", "name": "Wizard", "system": {"levels": 3}}],
}


def picture(message, name):
    """Its bytes and its description, once it has been decoded to the last pixel."""
    assert list(message.files) == [name], message.text
    with Image.open(BytesIO(message.files[name])) as image:
        image.load()
        assert image.format == "PNG" and min(image.size) > 100
    assert message.descriptions[name]
    return message.files[name], message.descriptions[name]


def printed(message):
    ((name, content),) = message.files.items()
    assert name.endswith(".pdf")
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(content), strict=True).pages)


async def share(person, card, saying):
    await person.press(await person.press(card, "Share"), "Confirm")
    return await posted(person.discord, person.table.channel, saying)


async def test_uploads_are_read_and_downloads_are_whole(patient_bot, play, discord):
    table, bare = play.tables[:2]
    no_files = {
        "id": str(bare.guild),
        "type": 0,
        "allow": "0",
        "deny": str(Permissions(attach_files=True).value),
    }
    discord.channels[bare.channel]["permission_overwrites"].append(no_files)
    bot = await patient_bot()
    gm, player = Person(discord, table, table.gm), Person(discord, table, table.players[0])
    await assert_uploads_are_read(discord, gm)
    await assert_pictures_arrive(gm, player)
    await assert_pdfs_arrive(gm)
    await assert_text_goes_alone(discord, gm, Person(discord, bare, bare.gm))
    assert "Traceback" not in bot.log


async def assert_uploads_are_read(discord, gm):
    file = discord.upload("spells.csv", f"Name,Level\n{SPELL},2\n".encode("utf-8-sig"))
    preview = await gm.run("spell import", file=file)
    await gm.press(preview, next(iter(preview.buttons)))
    (export,) = (await gm.run("campaign export")).files.values()
    assert SPELL in str(json.loads(gzip.decompress(export) if export[:1] != b"{" else export))
    discord.fail("attachment", 404)
    assert "Upload it again" in (await gm.run("spell import", file=file)).text

    newcomer = Person(discord, gm.table, gm.table.players[-1] + 1)
    sheet = discord.upload("imra.json", json.dumps(CHARACTER).encode())
    quote = await newcomer.fill(await newcomer.run("downtime status"), "Make my character", file=sheet)
    assert "Imra" in quote.text and "77" in quote.text


async def assert_pictures_arrive(gm, player):
    picture(await player.run("research odds"), "odds.png")
    spell = await gm.run("spell show", spell=SPELL)
    assert picture(await share(gm, spell, SPELL), "sigil.png") == picture(spell, "sigil.png")
    await gm.run("item add", kind="grimoire", name="Folio", spells=SPELL, wizard="Ash", identified=True)
    book = await player.run("grimoire show", grimoire="Folio")
    assert picture(await share(player, book, "Folio"), "cover.png") == picture(book, "cover.png")
    assert "Folio" in book.descriptions["cover.png"]


async def assert_pdfs_arrive(gm):
    assert SPELL in printed(await gm.run("grimoire print", grimoire="Folio"))
    chronicle = await gm.run("campaign chronicle")
    as_pdf = next(label for label, to in chronicle.buttons.items() if ":chronicle-pdf:" in to)
    assert "Folio" in printed(await gm.press(chronicle, as_pdf))


async def assert_text_goes_alone(discord, gm, without_attach_files):
    await without_attach_files.run("spell add", name=SPELL, level=2)
    post = await share(without_attach_files, await without_attach_files.run("spell show", spell=SPELL), SPELL)
    assert not post.files and not discord.rest.statuses[403]

    # The right is taken away, and the bot hasn't heard yet.
    rules = discord.channels[without_attach_files.table.channel]["permission_overwrites"]
    discord.channels[gm.table.channel]["permission_overwrites"] = [rules[0] | {"id": str(gm.table.guild)}]
    await gm.run("spell add", name="Glim", level=1)
    post = await share(gm, await gm.run("spell show", spell="Glim"), "Glim")
    assert not post.files and discord.rest.statuses[403] == 1

    discord.fail("reply", 403, code=50013, saying="sigil.png")
    reply = await gm.run("spell show", spell="Glim")
    assert "Share" in reply.buttons and "attachment://" not in str(reply.body) and not reply.files
