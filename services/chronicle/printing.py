"""The chronicle as a PDF. Nothing goes into it but the volume, so the table's holds no secret."""

import re

from rules.milestones import Seal
from rules.values import Refusal
from rules.words.text import END_STRONG, STRONG, file_stem, plain
from services.chronicle import pages, volumes
from services.chronicle.story import Paragraph
from services.chronicle.volumes import Volume
from services.core.cards import Card, File
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.press import Jammed
from services.printing.lettering import typeset_legibly

MOST_SIGILS = 500  # which keeps a volume within an upload


async def as_pdf(store: Store, caller: Caller, version: str, number: str) -> Card:
    async with store.read(caller) as reader:
        secrets = reader.is_gm and version == pages.WHOLE
        volume = await volumes.read(reader, int(number), secrets=secrets)
    if not volume.chapters:
        raise Refusal(pages.EMPTY)
    async with store.press.turns["pdf"].take(reader.campaign.id, caller.user_id):
        data = await reader.in_a_thread(lambda: _set_out(volume))
        try:
            content, respelled = await typeset_legibly("chronicle", "pdf", data)
        except Jammed:
            raise Refusal("The PDF couldn't be made just now. /campaign chronicle has it in pages.") from None
    lines = [
        "🔒 It holds your secrets. To hand one out, press The table's version, and then PDF."
        if volume.has_secrets
        else "It holds only what the table was told, so anyone there may read it.",
        *filter(None, [respelled]),
    ]
    buttons = [reader.button("The table's version", "chronicle", pages.TOLD, 0, 0)] * volume.has_secrets
    if volume.number + 1 < volume.of:
        version = pages.WHOLE if secrets else pages.TOLD
        buttons.append(reader.button("Next volume", "chronicle-pdf", version, volume.number + 1))
    file = File(name=f"{file_stem(volume.title)}{'-secret' * volume.has_secrets}.pdf", content=content)
    return reader.card(volume.title, *lines, buttons=buttons).but(file=file)


def _set_out(volume: Volume) -> dict[str, object]:
    from services.printing.art import pictures  # large, and an idle bot has no need of it

    every = (one for chapter in volume.chapters for day in chapter.passages for one in day.paragraphs)
    # If some must go without a sigil, it is the spells that were only learned.
    seals = [one.seal for one in sorted(every, key=lambda one: one.kind == "learning") if one.seal]
    places = {seal: place for place, seal in enumerate(list(dict.fromkeys(seals))[:MOST_SIGILS])}

    def face(seal: Seal) -> pictures.SpellFace | pictures.BookFace:
        if seal.level is None:
            return pictures.BookFace(seal.name, seal.author, theme=seal.theme)
        return pictures.SpellFace(seal.name, seal.level, seal.school)

    def paragraph(one: Paragraph) -> dict[str, object]:
        runs = re.split(f"[{STRONG}{END_STRONG}]", one.text)  # each second is a name
        return {
            "runs": list(map(plain, runs)),
            "kind": one.kind,
            "aside": plain(one.aside),
            "sigil": places.get(one.seal) if one.seal else None,
            "secret": one.secret,
            "truth": plain(one.truth),
        }

    return {
        "title": volume.title,
        "summary": volume.summary,
        "has_secrets": volume.has_secrets,
        "cover": pictures.cover(pictures.BookFace(volume.title, look="leather")),
        "emblem": pictures.sigil(pictures.BookFace(volume.title)),
        "sigils": [pictures.sigil(face(seal)) for seal in places],
        "chapters": [
            {
                "title": chapter.title,
                "passages": [
                    {"date": day.date, "paragraphs": list(map(paragraph, day.paragraphs))}
                    for day in chapter.passages
                ],
            }
            for chapter in volume.chapters
        ],
    }
