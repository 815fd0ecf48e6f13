"""The chronicle as cards."""

from collections.abc import Iterator

from rules.words.text import strong
from services.chronicle import volumes
from services.chronicle.story import Paragraph
from services.chronicle.volumes import Volume
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller

WHOLE, TOLD = "all", "table"  # the GM's version, and the table's
LAST = 10**6  # as a page's or a volume's number
PAGE = 1200  # characters, after which the next paragraph turns the page
EMPTY = (
    "Nothing is written here yet. It fills itself with what the table hears: arrivals, levels, "
    "spells, books and disasters."
)
_SIGNS = {"invention": "✨ ", "research": "✨ ", "book": "📖 ", "find": "📖 ", "disaster": "💥 "}


async def show(
    store: Store, caller: Caller, version: str = WHOLE, number: str = "0", page: str = "0"
) -> Card:
    async with store.read(caller) as reader:
        version = WHOLE if reader.is_gm and version == WHOLE else TOLD
        volume = await volumes.read(reader, int(number), secrets=version == WHOLE)
    pages = await reader.in_a_thread(lambda: list(_pages(volume)))
    at, last = min(int(page), len(pages) - 1), len(pages) - 1
    turns: dict[str, tuple[int, int]] = {}
    if at > 0 or volume.number:
        turns["◀ Earlier"] = (volume.number, at - 1) if at > 0 else (volume.number - 1, LAST)
    if at < last or volume.number + 1 < volume.of:
        turns["More ▶"] = (volume.number, at + 1) if at < last else (volume.number + 1, 0)
    if at + 1 < last or volume.number + 1 < volume.of:
        turns["Latest"] = (LAST, LAST)
    buttons = [reader.button(label, "chronicle", version, *to) for label, to in turns.items()]
    lines = list(pages[at]) if pages else [EMPTY]
    if at == 0 and volume.summary:
        lines[:0] = [f"In these pages: {volume.summary}.", ""]
    if last > 0:
        lines += ["", f"Page {at + 1} of {last + 1}"]
    if pages:
        buttons.append(reader.button("PDF", "chronicle-pdf", version, volume.number, style="primary"))
    if version == WHOLE:
        lines += ["", "🔒 marks what the table wasn't told."] if volume.has_secrets else []
        buttons.append(reader.button("The table's version", "chronicle", TOLD, 0, 0))
    elif reader.is_gm:
        lines += ["", "This is what the players read, so its PDF is safe to hand out."]
        buttons.append(reader.button("With secrets", "chronicle", WHOLE, 0, 0))
    return reader.card(volume.title, *lines, buttons=buttons)


def _pages(volume: Volume) -> Iterator[list[str]]:
    page: list[str] = []
    for chapter in volume.chapters:
        heading = True
        for passage in chapter.passages:
            dated = False
            for paragraph in passage.paragraphs:
                lines = _lines(paragraph)
                if page and (sum(map(len, page + lines)) > PAGE or len(page) > 30):
                    yield page[1:]
                    page, heading, dated = [], True, False
                page += ["", strong(f"❧ {chapter.title}")] if heading else []
                page += [] if dated else [strong(passage.date)] if heading else ["", strong(passage.date)]
                page += lines
                heading, dated = False, True
    if page:
        yield page[1:]


def _lines(paragraph: Paragraph) -> list[str]:
    sign = "🔒 " if paragraph.secret else _SIGNS.get(paragraph.kind, "• ")
    truth = [f"🔒 {paragraph.truth}"] if paragraph.truth else []
    aside = paragraph.aside[:1].upper() + paragraph.aside[1:]  # a look is often typed as "red leather"
    return [f"{sign}{paragraph.text} {aside}".strip(), *truth]
