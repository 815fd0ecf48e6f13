"""An uploaded JSON file, and a way through it that no null or missing key can trip."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic_core import from_json

from rules.values import Refusal
from rules.words.text import clean
from services.imports.spreadsheets import check_content, decoded, is_workbook

DEEPEST = 200  # the parser's own limit
VALUES = 1_000_000

_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a packed file",
    b"{\\rtf": "a word processor's file",
}
_PAGE = re.compile(r"\s*<(!doctype|html|\?xml)", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*([]\[{]|null))')
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]{1,15})?")


@dataclass(frozen=True, slots=True)
class Node:
    """A value of any type. Asking it for what it isn't gives nothing."""

    value: object = None
    # Given a set, it notes there which keys are asked for, so that `unread` can name the rest.
    asked: set[tuple[int, str]] | None = field(default=None, compare=False)

    def __getitem__(self, path: str) -> "Node":
        """The path's keys have dots between them."""
        value = self.value
        for key in path.split("."):
            if self.asked is not None:
                self.asked.add((id(value), key))
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self.asked)

    def __iter__(self) -> Iterator["Node"]:
        """A list's entries, or an object's values."""
        if isinstance(self.value, dict):
            return map(Node, self.value.values())
        return map(Node, self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def first(self, *paths: str) -> "Node":
        """For a fact that has moved from one version of a tool to the next."""
        found = [self[path] for path in paths]  # all are asked for, so that none counts as unread
        return next((one for one in found if one.value not in (None, "")), Node())

    def pairs(self) -> Iterator[tuple[str, "Node"]]:
        return zip(self.value, self, strict=True) if isinstance(self.value, dict) else iter(())

    def unread(self) -> Iterator[str]:
        """The paths of the keys that hold something, and that nobody has asked for."""
        for key, inner in self.pairs():
            if (id(self.value), key) in (self.asked or ()):
                yield from (f"{key}.{path}" for path in Node(inner.value, self.asked).unread())
            elif inner.is_filled:
                yield key

    @property
    def is_filled(self) -> bool:
        return any(one.is_filled for one in self) if isinstance(self.value, dict | list) else bool(self)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return f"{self.value:.15g}"
        return clean(str(self.value)) if type(self.value) in (str, int) else ""

    @property
    def texts(self) -> list[str]:
        """One text counts as a list of one."""
        return [text for one in (self if self.is_list else [self]) if (text := one.text)]

    @property
    def number(self) -> float | None:
        return float(self.text) if _NUMBER.fullmatch(self.text) else None

    @property
    def whole(self) -> int:
        """0 where there is no number."""
        return int(self.number or 0)


def read_document(name: str, content: bytes) -> Node | None:
    """None for a file that isn't JSON, and may be a spreadsheet."""
    check_content(content)
    for start, kind in _OTHER_KINDS.items():
        if content.startswith(start):
            raise Refusal(f"That file is {kind}.")
    if is_workbook(name, content):
        return None
    text, _ = decoded(content)
    if _PAGE.match(text):
        raise Refusal("That file is a web page or XML.")
    if not _JSON.match(text) and not name.lower().endswith(".json"):
        return None
    # Each value costs many times its size in memory, so they are counted before any is built.
    if sum(map(text.count, ",[{")) > VALUES:
        raise Refusal(f"That file has over {VALUES:,} values, which is the limit. Split it.")
    # Foundry's older packs have one document on each line.
    if name.lower().endswith((".db", ".jsonl", ".ndjson")):
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    try:
        document = Node(from_json(text))
    except ValueError as error:
        why = f"That file isn't valid JSON: {error}. Export it again, and upload it unedited."
        if str(error).startswith("recursion limit"):
            why = f"That JSON file is nested over {DEEPEST} levels deep, which is the limit."
        elif str(error).startswith("EOF"):
            why = "That JSON file is cut off: it ends in the middle. Export or download it again."
        raise Refusal(why) from None
    if not document or (document.is_list and not any(document)):
        raise Refusal("That JSON file holds nothing, or only nulls. Export it again.")
    return document
