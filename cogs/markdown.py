"""Turns a card's plain text into Markdown in which users' text stays text."""

import re
from collections.abc import Iterator

import regex

from rules.text import END_MARKUP, END_STRONG, MARKUP, STRONG, name_spells, plain, width

NAMES: set[str] = set()  # of the commands, such as "research start", which are drawn as code
PIECE = 1800  # escaping can double it, and it must still fit a page

_RUNS = re.compile(f"({MARKUP}.*?{END_MARKUP}|{STRONG}|{END_STRONG})")
_LETTER = regex.compile(rf"{MARKUP}.*?{END_MARKUP}|\X")
_ACTIVE = re.compile(r"[\\*_~|><`\[\]]|:(?=//)")
_LIST_OR_HEADING = re.compile(r"^(\s*(?:[0-9]+(?=\.\s))?)([-+#]|(?<=[0-9])\.)")
_COMMAND = re.compile(r"(?<![^\s(])/([a-z]+)( [a-z]+)?\b")


def markdown(line: str) -> str:
    out, depth = [], 0
    for run in _RUNS.split(name_spells(line, lambda _: "a spell")):
        if run == STRONG:
            out.append("" if depth else "**")
            depth += 1
        elif run == END_STRONG:
            out.append("**" if depth == 1 else "")
            depth = max(depth - 1, 0)
        elif run.startswith(MARKUP):
            out.append(plain(run))
        else:
            out.append(_COMMAND.sub(_as_code, _ACTIVE.sub(r"\\\g<0>", plain(run))))
    return _LIST_OR_HEADING.sub(r"\1\\\2", "".join(out) + "**" * bool(depth))


def pieces(text: str) -> Iterator[str]:
    """Its lines, a long one split at a space if it has one, and never inside an accent or an emoji."""
    for line in text.split("\n"):
        while width(line) > PIECE:
            end, room = 0, PIECE
            for letter in _LETTER.finditer(line):
                room -= width(letter[0])
                if room < 0:
                    break
                end = letter.end()
            space = line.rfind(" ", end // 2, end)
            end = space + 1 if space > 0 else end or PIECE // 2
            yield line[:end]
            line = line[end:]
        yield line


def _as_code(match: re.Match[str]) -> str:
    if match[0][1:] in NAMES:
        return f"`{match[0]}`"
    return f"`/{match[1]}`{match[2]}" if match[1] in NAMES else match[0]
