"""Draws a card's pictures as it is shown or posted. One that can't be had in time is left out."""

import asyncio
import json
import logging
from typing import Any

from rules.values import Refusal
from rules.words.text import cut
from services.core.cards import MEGABYTE, File, Picture
from services.core.store import Store
from services.heavy_work.press import Jammed, typeset
from services.heavy_work.workers import heavy

log = logging.getLogger(__name__)

PATIENCE = 6.0  # seconds, for all of one card's pictures
KEPT = 4 * MEGABYTE
LONGEST_ALT = 1024  # Discord's limit

_NAMES = {"sigil": "sigil", "cover": "cover", "chart": "odds"}

# By their facts, the latest last. A picture depends on nothing else, so campaigns can share them.
_kept: dict[str, File] = {}


async def files(
    store: Store, pictures: tuple[Picture, ...], campaign_id: str, user_id: int | None = None
) -> list[File]:
    """Call it outside any transaction."""
    drawn: list[File] = []
    try:
        async with asyncio.timeout(PATIENCE):
            for picture in pictures:
                file = await _file(store, picture, campaign_id, user_id)
                drawn.append(file.but(name=f"{len(drawn) + 1}-{file.name}") if drawn else file)
    except (TimeoutError, Refusal):
        log.warning("The press is busy, so a picture is left out")
    except Jammed:
        pass
    except Exception:
        log.exception("A picture is left out")
    return drawn


async def _file(store: Store, picture: Picture, campaign_id: str, user_id: int | None) -> File:
    key = picture.model_dump_json()
    if key not in _kept:
        async with store.press.turns["png"].take(campaign_id, user_id):
            # A reply and the table's post often want the same picture at once.
            if key not in _kept:
                _kept[key] = await _draw(picture)
    file = _kept[key] = _kept.pop(key)
    while sum(len(facts) + len(one.content) for facts, one in _kept.items()) > KEPT:
        del _kept[next(iter(_kept))]
    return file


async def _draw(picture: Picture) -> File:
    from services.printing.lettering import typeset_legibly

    data = await heavy(_data, picture)
    if picture.kind == "sigil":  # it has no letters
        content, respelled = await typeset("sigil", "png", json.dumps(data)), ""
    else:
        content, respelled = await typeset_legibly(picture.kind, "png", data)
    alt = cut(data["alt"], LONGEST_ALT)
    return File(name=f"{_NAMES[picture.kind]}.png", content=content, alt=alt, caption=respelled)


def _data(picture: Picture) -> dict[str, Any]:
    facts: dict[str, Any] = picture.facts
    if picture.kind == "chart":
        return facts
    from services.printing.art import pictures  # large, and many bots never draw

    if picture.kind == "cover":
        return pictures.cover(pictures.BookFace(**facts))
    return pictures.sigil(pictures.SpellFace(**facts), night=True)
