"""Reading a rule file's YAML, and saying on which line a mistake lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.own import limits
from rules.own.files import level_limit
from rules.own.files.model import FILE_FORMAT, FORMAT, Entry, RuleFile, key_of
from rules.own.formulas.compiler import UnknownName
from rules.own.mistakes import TOP, Mistake, Path, nearest, quoted
from rules.values import Refusal
from rules.words.faults import fault
from rules.words.text import clean, cut

E = TypeVar("E", bound=Entry)

# Within [ ] and { } YAML would split 1,000 in two, so its commas are hidden while the text is parsed.
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?!\d|\s*:)")
_HIDDEN_COMMA = "\uf8ff"
_EXAMPLE = "/activity export gives a file to begin from."


@dataclass
class Document:
    """Every value is text, so that `no`, `010` and `1-5` stay as they were typed."""

    content: Any = None
    lines: dict[tuple[str, ...], int] = field(default_factory=dict)

    def as_(self, kind: type[E]) -> E:
        with self.pointing():
            return checked(kind, self.content)

    @contextmanager
    def pointing(self, within: Path = ()) -> Iterator[None]:
        """Puts the line before a mistake. `within` is the list of which the document is one entry."""
        try:
            yield
        except Mistake as mistake:
            known: tuple[str, ...] = ()
            for step in mistake.path[len(within) + 1 :] if within else mistake.path:
                # A short form leaves out some of the levels that the path has.
                if (*known, key_of(str(step))) in self.lines:
                    known = (*known, key_of(str(step)))
            keys = [one for one in mistake.path if isinstance(one, str) and one != TOP and "[" not in one]
            key = f" ({cut(keys[-1], 40)})" if keys else ""
            text = f"Line {self.lines.get(known, 1)}{key}: {mistake}"
            if isinstance(mistake, UnknownName) and mistake.could_be_a_field and not mistake.is_a_slip:
                # A price that reads a field of 0 would be nothing.
                default = int(bool({"cost", "time"} & {*keys}))
                text += f" To make one, put “{mistake.name}: {default}” under fields."
            raise Refusal(text) from None


def read(text: str) -> Document:
    from ruamel.yaml import YAML  # imported when first needed, to keep an idle bot small
    from ruamel.yaml.error import YAMLError

    if len(text.encode()) > limits.FILE_BYTES:
        raise Refusal(
            f"A rule file holds {limits.FILE_BYTES:,} bytes at most. Shorten it, or leave activities out."
        )
    text = re.sub(r"[^\S\n\t]", " ", text.replace("\r\n", "\n").replace("\r", "\n")).lstrip("\ufeff")
    # A word processor makes bullets of a list's dashes, and a chat message comes within ``` lines.
    text = re.sub(r"(?m)^( *)[–—•] ", r"\1- ", re.sub(r"(?m)^```\w* *$", "", text))
    hidden = _THOUSANDS.sub(lambda number: number[0].replace(",", _HIDDEN_COMMA), text)
    builder = _Builder()
    try:
        for event in YAML(typ="safe", pure=True).parse(hidden):
            builder.take(event)
    except YAMLError as error:
        raise Refusal(_not_yaml(text, error)) from None
    except (AssertionError, ValueError, OverflowError):  # ruamel's own, for a bad directive or escape
        raise Refusal(f"That isn't YAML that I can read. {_EXAMPLE}") from None
    return builder.document


def read_file(text: str) -> tuple[RuleFile, Document]:
    document = read(text)
    if not isinstance(document.content, dict):
        raise Refusal(f"That isn't a rule file: it has no keys such as “activities:”. {_EXAMPLE}")
    written_as = next((value for key, value in document.content.items() if key_of(key) == "format"), "")
    if written_as not in ("", str(FORMAT), str(FILE_FORMAT)):
        raise Refusal(
            f"That file is of format {cut(str(written_as), 20)}, and I read up to format {FILE_FORMAT}. "
            "If a newer Spellwright wrote it, ask the host to upgrade."
        )
    file = document.as_(RuleFile)
    activities = tuple(level_limit.applied(one, is_new=written_as != str(FORMAT)) for one in file.activities)
    return file.model_copy(update={"format": FORMAT, "activities": activities}), document


def checked(kind: type[E], content: Any) -> E:
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        raise _mistake(error) from None


def _mistake(error: ValidationError) -> Mistake:
    first = error.errors()[0]
    path, cause = first["loc"], first.get("ctx", {}).get("error")
    if isinstance(cause, ValueError) and isinstance(cause.args[0], Mistake):
        return Mistake(str(cause.args[0]), *path, *cause.args[0].path)
    if first["type"] == "missing":
        return Mistake(f"“{path[-1]}:” is missing here. {_EXAMPLE}", *path[:-1])
    if first["type"] == "too_long":
        given, most = len(first["input"]), first["ctx"]["max_length"]
        what = {"ask": "questions", "not_of": "schools"}.get(str(path[-1]), str(path[-1]).replace("_", " "))
        return Mistake(f"There is room for {most} {what}, and this has {given}. Take some out.", *path)
    if first["type"] == "literal_error":
        words = re.findall(r"'(.*?)'", first["ctx"]["expected"])
        word = str(first["input"])
        return Mistake(
            f"{quoted(word)} won't do.{nearest(word, words)} Use one of: {', '.join(words)}.", *path
        )
    if first["type"] == "dict_type" and isinstance(first["input"], str):
        return Mistake(f"{quoted(first['input'])} needs a name, a colon and a space, as in fee: 50.", *path)
    if first["type"] == "string_type":
        return Mistake("This takes one line. If it starts with [ or {, put quotation marks around it.", *path)
    reason = fault(error).replace("true or false", "yes or no")
    return Mistake(f"{reason[0].upper()}{reason[1:]}. {_EXAMPLE}", *path)


def _not_yaml(text: str, error: Any) -> str:
    if getattr(error, "problem_mark", None) is None:
        return "That file holds characters that aren't text. Save it again as plain text, in UTF-8."
    problem, mark = str(error.problem), error.problem_mark
    if error.context_mark and ("flow" in str(error.context) or "scanning" in str(error.context)):
        mark = error.context_mark
    lines = text.split("\n")
    number = min(mark.line, len(lines) - 1)
    if "\t" in lines[number]:
        advice = "It has a tab. Indent with spaces."
    elif "mapping values" in problem:
        advice = (
            "It has a second colon, or is indented too far. Put quotation marks around text with a colon."
        )
    elif "flow" in str(error.context):
        advice = "Something in its [ ] or { } is unclosed, or needs quotation marks around it."
    elif "expected ':'" in problem:
        advice = "It needs a colon and a space after its key, as in cost: 50."
    elif "quoted scalar" in str(error.context):
        advice = "A quotation mark isn't closed, or a backslash stands within it."
    else:
        advice = (
            "Line it up with its neighbours, and put quotation marks around text that starts with a sign."
        )
    return f"Line {number + 1}: I can't read {quoted(lines[number].strip())}. {advice}"


@dataclass
class _Open:
    """A list or a group that is still being read."""

    content: list[Any] | dict[str, Any]
    path: tuple[str, ...]
    anchor: str | None
    entries_before: int
    key: str | None = None


class _Builder:
    """Builds the document from the parser's events, so that a limit is met as soon as it is passed."""

    def __init__(self) -> None:
        self.document = Document()
        self._open: list[_Open] = []
        self._anchors: dict[str | None, tuple[Any, int]] = {}  # with the number of entries in each
        self._entries = self._letters = self._line = 0

    def take(self, event: Any) -> None:
        from ruamel.yaml import events

        self._line = event.start_mark.line + 1
        if getattr(event, "tag", None) and not str(event.tag).startswith("tag:yaml.org,2002:"):
            raise self._refusal("A value can't start with !. Write “not”, or put quotation marks around it.")
        if isinstance(event, events.ScalarEvent):
            text = clean(event.value).replace(_HIDDEN_COMMA, ",")
            if not event.style and re.fullmatch("“[^“”]*”|‘[^‘’]*’", text):
                text = text[1:-1]
            self._anchors[event.anchor] = (text, 1)
            self._place(text, 1)
        elif isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._refusal("A value can't start with *. Put quotation marks around it.")
            content, entries = self._anchors[event.anchor]
            self._place(content, entries)
            self._letters += len(repr(content))
            if self._letters > limits.FILE_BYTES or _depth(content) + len(self._open) > limits.NESTING:
                raise self._refusal("Its aliases make the file too large. Use fewer.")
        elif isinstance(event, events.CollectionStartEvent):
            if len(self._open) >= limits.NESTING:
                raise self._refusal(f"That is nested more than {limits.NESTING} deep. Split it into steps.")
            empty: Any = [] if isinstance(event, events.SequenceStartEvent) else {}
            self._open.append(_Open(empty, self._place(empty, 1), event.anchor, self._entries))
        elif isinstance(event, events.CollectionEndEvent):
            done = self._open.pop()
            self._anchors[done.anchor] = (done.content, self._entries - done.entries_before + 1)

    def _place(self, content: Any, entries: int) -> tuple[str, ...]:
        self._entries += entries
        if self._entries > limits.ENTRIES:
            raise self._refusal(f"A rule file holds {limits.ENTRIES:,} entries at most, aliases included.")
        if not self._open:
            if self.document.content and content:
                raise self._refusal("A second document starts here. Remove the --- above it.")
            self.document.content = self.document.content or content
            return ()
        parent = self._open[-1]
        if isinstance(parent.content, list):
            path = (*parent.path, str(len(parent.content)))
            parent.content.append(content)
        elif parent.key is not None:
            path = (*parent.path, key_of(parent.key))
            parent.content[parent.key], parent.key = content, None
        elif not isinstance(content, str):
            raise self._refusal("A key is a plain word. Put quotation marks around text that starts with {.")
        elif content in parent.content:
            raise self._refusal(
                f"{quoted(content)} is there twice. Keep one, or start a new entry with “- ”."
            )
        else:
            path, parent.key = (*parent.path, key_of(content)), content
        self.document.lines.setdefault(path, self._line)
        return path

    def _refusal(self, text: str) -> Refusal:
        return Refusal(f"Line {self._line}: {text}")


def _depth(content: Any) -> int:
    if isinstance(content, str):
        return 0
    return 1 + max(map(_depth, content.values() if isinstance(content, dict) else content), default=0)
