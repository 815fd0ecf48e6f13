"""`spellwright export` and `spellwright import`: one campaign, for the host, with no Discord in between."""

import argparse
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from secrets import SystemRandom
from typing import Any

from sqlalchemy import Row, select

from bot.settings import Settings
from models import migrate
from models.database import Database, Unusable
from models.tables import campaigns
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import plain
from services.campaign import erasure
from services.campaign.unseen import UNSEEN
from services.core.cards import MEGABYTE, UPLOAD, File
from services.core.store import Store, in_server
from services.core.transactions import Caller
from services.imports.campaigns import parts

_NONE_YET = "There is no campaign yet."


def add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", nargs="?", help="its name or id; leave it out to list them")
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), help="by default, this one")
    parser.add_argument(
        "--part-size", type=_megabytes, default=UPLOAD, metavar="MB", help="by default 10, as Discord takes"
    )


def add_import_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", help="the file, or its parts in any order, or their folder"
    )
    parser.add_argument("--server", type=_id, metavar="ID", required=True)
    parser.add_argument("--table", type=_id, metavar="ID", required=True, help="the players' channel")
    parser.add_argument("--gm-role", type=_id, metavar="ID", help="a new campaign needs it, or --gm")
    parser.add_argument("--gm", type=_id, metavar="ID", help="the member who is GM, where there is no role")
    parser.add_argument("--gm-channel", type=_id, metavar="ID", help="a private one; a new campaign needs it")
    parser.add_argument("--name", help="another name for the campaign")
    parser.add_argument("--replace", action="store_true", help="delete the campaign that is at that table")


async def export(settings: Settings, arguments: argparse.Namespace) -> None:
    from services.exports import whole_campaign  # here, so that a running bot doesn't load it

    async with _opened(settings) as store:
        if not arguments.campaign:
            rows = await _campaigns(store)
            print(f"To export one, give its name or id:{_listed(rows)}" if rows else _NONE_YET)
            return
        store.part_size = arguments.part_size
        async with whole_campaign.packed(store, await _chosen(store, arguments.campaign)) as (card, packer):
            written = _write(packer.files(), arguments.folder)
    print(plain(card.title), "It holds every secret, so keep it private.", *written, sep="\n")


def _write(files: Iterator[File], folder: Path) -> list[Path]:
    """Writes all of them, or none."""
    folder.mkdir(parents=True, exist_ok=True)
    written: list[Path] = []
    try:
        for file in files:
            with open(folder / file.name, "xb", opener=partial(os.open, mode=0o600)) as out:
                written.append(folder / file.name)
                out.write(file.content)
    except BaseException as error:
        for path in written:
            path.unlink()
        if isinstance(error, FileExistsError):
            taken = f"{error.filename} already exists, and is never overwritten. Name another folder."
            raise Unusable(taken) from None
        raise
    return written


async def import_(settings: Settings, arguments: argparse.Namespace) -> None:
    from services.imports.campaigns import campaign_import, moving_in

    files, label = _in_order(arguments.files)
    caller = Caller(arguments.gm or 0, arguments.server, arguments.table, manages_server=True)
    placing = campaign_import.Placing(
        name=arguments.name, gm_role_id=arguments.gm_role, gm_channel_id=arguments.gm_channel
    )
    async with _opened(settings, to_write=True) as store:
        async with store.database.read() as connection:
            old = moving_in.require_rights(caller, await in_server(connection, caller.guild_id))
        if old and not arguments.replace:
            raise Unusable(f"{old.name} is in that channel. To delete it for good, add --replace.")
        if not old and not ((arguments.gm_role or arguments.gm) and arguments.gm_channel):
            raise Unusable(
                "That channel has no campaign, and a new one needs --gm-role (or --gm) and --gm-channel."
            )
        archive, place, _ = await campaign_import.examined(store, caller, files, label.size, placing)
        campaign, world = await moving_in.move_in(store, caller, archive, label.size, place)
    print(f"{campaign.name} is imported, as {campaign.id}. It holds {erasure.contents(world)}.")
    print(f"To check its channels and role, run: spellwright doctor --server {campaign.guild_id}")


@asynccontextmanager
async def _opened(settings: Settings, *, to_write: bool = False) -> AsyncIterator[Store]:
    async with Database(settings.database_url) as database:
        database.check_engine()
        store = Store(database, partial(SystemRandom().randint, 1), partial(datetime.now, UTC))
        try:
            if to_write:
                with database.claim():
                    await migrate.migrate(database)
                    yield store
                return
            if database.file and not database.file.exists():
                raise Unusable(f"There is no {database.file}. Check DATABASE_URL.")
            async with database.read() as connection:
                if await migrate.revision_of(connection) != migrate.newest():
                    raise Unusable(f"{database} is not yet upgraded to this release. Start the bot once.")
            yield store
        except Refusal as refusal:
            raise Unusable(plain(str(refusal))) from None


async def _campaigns(store: Store) -> Sequence[Row[Any, Any, Any]]:
    query = select(campaigns.c.id, campaigns.c.guild_id, campaigns.c.name).where(~UNSEEN)
    async with store.database.read() as connection:
        return (await connection.execute(query.order_by(campaigns.c.guild_id, campaigns.c.name))).all()


def _listed(rows: Sequence[Row[Any, Any, Any]]) -> str:
    return "".join(f"\n{row.id}  {row.name}, in server {row.guild_id}" for row in rows)


async def _chosen(store: Store, typed: str) -> str:
    rows = await _campaigns(store)
    found = [row for row in rows if typed == row.id or fold(typed) == fold(row.name)]
    if len(found) == 1:
        return str(found[0].id)
    unknown = "" if found else f"No campaign is called “{typed}”. "
    raise Unusable(f"{unknown}Name one of these by its id:{_listed(found or rows)}" if rows else _NONE_YET)


@dataclass(frozen=True)
class _Files:
    """Read one at a time, and as often as needed."""

    paths: list[Path]

    def __iter__(self) -> Iterator[bytes]:
        return map(Path.read_bytes, self.paths)


def _in_order(given: list[Path]) -> tuple[_Files, parts.Label]:
    paths = [one for path in given for one in (sorted(path.glob("[!.]*")) if path.is_dir() else [path])]
    if absent := [path for path in paths if not path.is_file()] or ([] if paths else given):
        raise Unusable(f"There is no export at {absent[0]}. Nothing was changed.")
    try:
        handed = [parts.examine(path.name, path.read_bytes()) for path in paths]
        parts.check_together(handed)
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
    label, numbered = handed[0].label, {one.label.part: path for one, path in zip(handed, paths, strict=True)}
    if wanted := parts.missing(label, numbered):
        raise Unusable(f"Missing: {parts.numbered(wanted)} of {label.parts}. Nothing was changed.")
    return _Files([path for _, path in sorted(numbered.items())]), label


def _megabytes(typed: str) -> int:
    if not parts.SMALLEST <= float(typed) * MEGABYTE <= parts.ONE_UNPACKED:
        raise argparse.ArgumentTypeError(f"give from 0.002 to {parts.ONE_UNPACKED // MEGABYTE}")
    return int(float(typed) * MEGABYTE)


def _id(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) < 2**63:
        raise argparse.ArgumentTypeError("give the number that Discord's Copy ID gives")
    return int(typed)
