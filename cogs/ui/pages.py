"""Splits a card's text into pages of Markdown, each of which fits one message."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cogs.ui.markdown import markdown, pieces
from rules.words.text import END_STRONG, NEW_PAGE, STRONG, width
from services.core.cards import Card

TITLE = 256
LINES_ON_A_PAGE = 45
FRAME = 40  # characters, for a page's number and the marks around its title and body


def pages(card: Card, room: int, quote: str = "") -> list[str]:
    """Each is at most `room` long. `quote` stands before each line under a title."""
    title, lines = markdown(card.title.replace(STRONG, "").replace(END_STRONG, "")).strip(), list(card.lines)
    # A refusal reads better as a sentence.
    if width(title) > TITLE or "\n" in title or (card.tone == "refusal" and not lines):
        title, lines = "", [card.title, *lines]
    room -= width(title) + FRAME + len(quote) * (LINES_ON_A_PAGE + 1)
    parts = [list(part) for is_a_break, part in groupby(lines, NEW_PAGE.__eq__) if not is_a_break]
    bodies = [body for part in parts or [[]] for body in _bodies(part, room)]
    drawn = []
    for number, body in enumerate(bodies, 1):
        under = body.split("\n") if body else []
        if len(bodies) > 1:
            under.append(f"-# Page {number} of {len(bodies)}")
        # A quotation must begin its line, and a post's first line may begin with a mark.
        drawn.append(f"\n{quote}".join([f"**{title}**", *under]) if title else "\n".join(under))
    return drawn


def _bodies(lines: Iterable[str], room: int) -> list[str]:
    bodies: list[list[str]] = [[]]
    for run in _kept_together(lines, room):
        if bodies[-1] and not _fit([*bodies[-1], *run], room):
            bodies.append([])
        for line in run:
            if line or bodies[-1]:
                bodies[-1].append(line)
    return ["\n".join(body).rstrip() for body in bodies if body] or [""]


def _kept_together(lines: Iterable[str], room: int) -> Iterator[list[str]]:
    """What stands between empty lines is one entry or section. It is parted only if no page could hold it."""
    blocks: list[list[list[str]]] = [[]]
    for text in lines:
        if not text:
            blocks.append([])
        # Escaping can double a piece, and it must still fit a page.
        blocks[-1].append([markdown(piece) for piece in pieces(text, room // 2 - 2)])
    for block in blocks:
        whole = [line for entry in block for line in entry]
        for run in [whole] if _fit(whole, room) else block:
            yield from [run] if _fit(run, room) else ([line] for line in run)


def _fit(lines: list[str], room: int) -> bool:
    return len(lines) <= LINES_ON_A_PAGE and width("\n".join(lines)) <= room
