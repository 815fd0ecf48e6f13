"""Keeps a letter that no font has from printing as a box: it is spelled in Latin letters instead."""

import json
import re

from anyascii import anyascii

from rules.words.text import SERVER_EMOJI
from services.heavy_work.press import Kind, typesetter
from services.heavy_work.workers import heavy

# Typst's own font has the Latin, Greek and Cyrillic letters, and the usual punctuation.
_UNUSUAL = re.compile("[^\0-\u0377\u0384-\u04ff\u1e00-\u1eff\u2010-\u2027\u2030-\u203a\u20ac\u2192\u2212]")
SHOWN = 5


async def typeset_legibly(template: str, kind: Kind, data: object) -> tuple[bytes, str]:
    """Like `typeset`, for data with users' words. Also returns a line for the card, if any were respelled.

    `data` may be a function that makes it, which then runs in a thread while the press warms up.
    """

    def written() -> tuple[str, list[str]]:
        text = json.dumps(data() if callable(data) else data, ensure_ascii=False)
        return SERVER_EMOJI.sub(r":\1:", text), list(dict.fromkeys(_UNUSUAL.findall(text)))

    async with typesetter(template, kind) as set_type:
        text, unusual = await heavy(written)
        if missing := await _in_no_font(unusual):
            text = text.translate({ord(one): json.dumps(anyascii(one) or "?")[1:-1] for one in missing})
        made = await set_type(text, len(missing) < len(unusual))
    return made, _respelled(missing) if missing else ""


async def _in_no_font(letters: list[str]) -> list[str]:
    if not letters:
        return []
    async with typesetter("coverage", "query") as ask:
        return list(json.loads(await ask(json.dumps(letters), True)))


def _respelled(letters: list[str]) -> str:
    some = " ".join(letters[:SHOWN]) + " …" * (len(letters) > SHOWN)
    return (
        f"No font here has {some}, so Latin letters stand in. "
        "Whoever runs the bot can install one that does, such as Noto."
    )
