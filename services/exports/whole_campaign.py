"""`/campaign export`: one moment of the whole campaign, written a piece at a time."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, closing
from itertools import islice
from typing import Any

from sqlalchemy import Row

from models import worlds
from models.tables import journal, preferences
from models.worlds import from_row
from rules.own.trying import affording, trials
from rules.systems import scene_of
from rules.values import Refusal, Value, why_refused
from rules.words.text import file_stem
from services.advances import ledger
from services.campaign import erasure
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.imports.campaigns import archive, parts
from services.imports.campaigns.archive import JournalRow, Preference, Request, Schedule
from services.journal.long_journals import Entry, pages
from services.moves import open_requests

Send = Callable[[Card], Awaitable[None]]


@asynccontextmanager
async def packed(store: Store, who: Caller | str) -> AsyncIterator[tuple[Card, parts.Packer]]:
    """Yields a card about the export, and its files. One transaction reads it all, and is over by then."""
    with closing(parts.Packer(store.part_size)) as packer:
        async with store.read(who, gm=isinstance(who, Caller), long=True) as reader:
            await _write(reader, packer)
            card = reader.card(
                f"{reader.campaign.name} is exported{f', in {packer.count} parts' * (packer.count > 1)}.",
                f"It holds {erasure.contents(reader.world)}, with the house rules, journals and "
                "open requests.",
                "🔒 Every secret is in it, so keep it from the players. /campaign import reads it in "
                "any server.",
            )
        yield card, packer


async def export(store: Store, caller: Caller, send: Send) -> Card:
    """`send` shows the caller alone one more card, since a message has room for only one part."""
    async with packed(store, caller) as (card, packer):
        files = packer.files()
        if packer.count == 1:
            return card.but(file=await heavy(next, files, None))
        for number in range(1, packer.count + 1):
            file = await heavy(next, files, None)
            await send(Card(title=f"🔒 Part {number} of {packer.count}", file=file))
    save = f"Save all {packer.count} files now, since these messages don't last. An import needs every one."
    return card.but(lines=(save, *card.lines))


async def _write(reader: CampaignReader, packer: parts.Packer) -> None:
    campaign = reader.campaign
    await ledger.check_none_under_way(reader)  # the file would hold half of it
    preference_rows = await reader.rows(reader.select(preferences).order_by(preferences.c.user_id))
    pending = await open_requests.pending(reader)

    def write_outline() -> None:
        outline: dict[str, object] = {
            "format": archive.FORMAT,
            "version": archive.VERSION,
            "name": campaign.name,
            "schedule": Schedule.model_validate(campaign, from_attributes=True).stored(),
            "charter": reader.world.charter.stored(),
            "seats": [_preference(row).stored() for row in preference_rows],
            "requests": [_request(row, campaign.id).stored() for row in pending],
        }
        if why_refused(affording.check, scene_of(reader.world, trials.SAMPLE, by_gm=True)):
            outline["over_budget"] = True
        packer.write(json.dumps(outline, ensure_ascii=False, indent=1).removesuffix("\n}").encode())
        for kind, things in worlds.things(reader.world).items():
            packer.write(f',\n "{worlds.TABLES[kind].name}": [\n  '.encode())
            rest, first = iter(things.values()), True
            while some := list(islice(rest, archive.ROWS_AT_ONCE)):
                write_lines(some, first)
                first = False
            packer.write(b"\n ]")
        packer.write(b',\n "journal": [\n  ')
        if packer.size > archive.LARGEST_WORLD:
            raise Refusal(parts.TOO_LARGE)

    def write_lines(values: Iterable[Value], first: bool) -> None:
        lines = (json.dumps(value.stored(), ensure_ascii=False) for value in values)
        packer.write((",\n  " * (not first) + ",\n  ".join(lines)).encode())

    await heavy(write_outline)
    query, first = reader.select(*(journal.c[name] for name in JournalRow.model_fields), journal.c.seq), True
    async for page in pages(reader, query, "Exporting"):
        await heavy(write_lines, _journal_rows(page), first)
        first = False
    await heavy(packer.finish, b"\n ]\n}", file_stem(campaign.name))


def _journal_rows(page: Iterable[Entry]) -> Iterator[JournalRow]:
    names = list(JournalRow.model_fields)
    for row in page:
        yield JournalRow.model_validate(dict(zip(names, row, strict=False)))


def _preference(row: Row[Any]) -> Preference:
    preference = Preference(user_id=row.user_id, wizard_id=row.wizard_id)
    return preference.but(reminders="off") if row.reminders == "off" else preference


def _request(row: Row[Any], campaign_id: str) -> Request:
    request = from_row(Request, row)
    buttons = (b.but(target=b.target.replace(f":{campaign_id}:", "::", 1)) for b in request.card.buttons)
    return request.but(card=request.card.but(buttons=tuple(buttons), campaign_id=None))
