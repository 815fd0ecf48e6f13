"""Which of a file's fields, values and tables a piece of it mentions, going by its words alone."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any

from rules.own.files.model import NAMED, Activity, RuleFile, SheetField
from rules.own.formulas.grammar import tidied

Declared = tuple[str, str]  # a key of the file, and a name under it


class Mentions:
    def __init__(self, rules: RuleFile) -> None:
        self.rules = rules
        self._called: dict[tuple[str, ...], list[Declared]] = defaultdict(list)
        for key in NAMED:
            for name in getattr(rules, key):
                self._called[_words(name)].append((key, name))
        self._longest = max(map(len, self._called), default=0)

    def used_by(self, activity: Activity) -> set[Declared]:
        """All that it may need, and perhaps more."""
        return self.used_in(activity.written())

    def used_in(self, content: Any) -> set[Declared]:
        return set(self._following(self._within(content, overlapping=True), (), overlapping=True))

    def leading_to(self, last: Declared, passed_over: Container[Declared]) -> Iterator[Declared]:
        """Each comes after all that it mentions."""
        return self._following([last], passed_over, overlapping=False)

    def _following(
        self, first: Iterable[Declared], passed_over: Container[Declared], *, overlapping: bool
    ) -> Iterator[Declared]:
        seen: set[Declared] = set()
        path: list[tuple[Declared | None, Iterator[Declared]]] = [(None, iter(first))]
        while path:
            unseen = (one for one in path[-1][1] if one not in seen and one not in passed_over)
            if found := next(unseen, None):
                seen.add(found)
                written = getattr(self.rules, found[0])[found[1]]
                if isinstance(written, SheetField):
                    written = [written.default, written.min, written.max, written.step, written.choices]
                path.append((found, self._within(written, overlapping=overlapping)))
            elif finished := path.pop()[0]:
                yield finished

    def _within(self, content: Any, *, overlapping: bool) -> Iterator[Declared]:
        """With `overlapping`, “full con” also mentions con."""
        text = json.dumps(content, ensure_ascii=False).replace("\\n", " ").replace("\\t", " ")
        if "score" not in self.rules.fields and "score" not in self.rules.spell_fields:
            text = re.sub(r"(?<=\w)\.score\b", "", text)  # skill.score reads no value or table of that name
        words = _words(text)
        taken_to = 0
        for start in range(len(words)):
            for end in range(min(len(words), start + self._longest), start, -1):
                if words[start:end] in self._called and (overlapping or start >= taken_to):
                    yield from self._called[words[start:end]]
                    taken_to = end


def _words(text: str) -> tuple[str, ...]:
    """A name may be typed with spaces, and with or without its last s."""
    return tuple(word.removesuffix("s") for word in re.findall(r"\d+|[^\W\d_][^\W_]*", tidied(text)))
