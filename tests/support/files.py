"""Files to upload, and reading the ones that come back."""

import csv
import json
from dataclasses import replace
from io import BytesIO, StringIO

from openpyxl import Workbook
from sqlalchemy import select

from models import tables
from services.exports import whole_campaign
from services.imports.campaigns import archive_checks, campaign_import
from services.imports.campaigns.campaign_import import Placing
from services.imports.spreadsheets import read_sheets, table_headed
from services.imports.uploads import Upload
from tests.support.random_play import button


def as_text(rows, encoding="utf-8", **dialect):
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    content = BytesIO()
    book.save(content)
    return content.getvalue()


async def download(screen):
    """The reply's file, in the form that a command takes."""
    [attachment] = screen.message.attachments
    return attachment.filename, await attachment.read()


async def document(screen):
    return json.loads((await download(screen))[1])


async def every_row(store):
    async with store.database.read() as connection:
        return {
            name: [repr(tuple(row)) for row in await connection.execute(select(table))]
            for name, table in tables.metadata.tables.items()
        }


async def exported(play):
    [file] = await export_files(play.store, play.gm)
    return file.content


async def export_files(store, gm):
    async with whole_campaign.packed(store, gm) as (_, packer):
        return list(packer.files())


def check_export(archive):
    list(archive_checks.in_steps(archive, (), set()))


async def move_to_another_server(play, content):
    gm = play.gm
    gm = replace(gm, guild_id=gm.guild_id + 1, channel_id=gm.channel_id + 1, campaign_id=None)
    placing = Placing(gm_role_id=min(gm.role_ids), gm_channel_id=1)
    [token] = button(
        await campaign_import.hand_in(play.store, gm, [Upload("a.json", content)], placing), "import-campaign"
    )
    await campaign_import.confirm(
        play.store, gm, token, await campaign_import.draft_of(play.store, gm, token)
    )
    play.gm = gm


async def assert_balanced(play):
    stored = json.loads(await exported(play))
    for wizard in stored["wizards"]:
        rows = [row for row in stored["journal"] if row.get("wizard_id") == wizard["id"]]
        for balance in ("money", "hours"):
            assert wizard.get(balance, 0) == sum(row.get(balance, 0) for row in rows)


def read_rows(name, content, heading=""):
    return table_headed(read_sheets(name, content), heading)
