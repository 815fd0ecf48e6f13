"""The difference between two states of one stored thing, as small edits that can be taken back."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from pydantic import JsonValue

from rules.own.stored import Shared
from rules.values import Value

Fields = dict[str, Any]


class Edit(Value):
    """One value that was set, added or taken away. None stands for a value that is absent."""

    path: tuple[str, ...]  # field names; the name of a list is followed by the key of one of its entries
    before: JsonValue = None
    after: JsonValue = None
    place: int = 0  # where in its list an entry stood before it was taken away


def between(before: Fields, after: Fields) -> Iterator[Edit]:
    """Yields the edits. Only top-level lists are compared entry by entry, since only they grow long."""
    for name in {**before, **after}:
        was, now = before.get(name), after.get(name)
        if isinstance(was, list) or isinstance(now, list):
            yield from _in_list(name, was or [], now or [])
        else:
            yield from _in_value((name,), was, now)


def take_back(fields: Fields, edits: list[Edit]) -> list[Edit]:
    """Reverses the edits in `fields`, which must include every list, even an empty one.

    Returns the edits that have been overwritten since.
    """
    # Added entries are removed first, so that deleted ones can go back to their old places in order.
    in_order = sorted(edits, key=lambda edit: (edit.after is None, edit.place))
    return [edit for edit in in_order if not _take_back(fields, edit)]


def _key(entry: Any) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    # A condition has no id, and two can be about one spell, so its whole content is its key.
    return str(entry.get("id") or (json.dumps(entry, sort_keys=True) if "name" in entry else entry["spell"]))


def _in_list(name: str, before: list[Any], after: list[Any]) -> Iterator[Edit]:
    old, new = list(map(_key, before)), list(map(_key, after))
    in_place = [("equal", 0, len(old), 0, len(new))]
    runs = in_place if old == new else SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in runs:
        if kind == "equal":
            for was, now in zip(before[start:end], after[new_start:new_end], strict=True):
                yield from _in_value((name, _key(was)), was, now)
        else:
            for place, was in enumerate(before[start:end], start):
                yield Edit(path=(name, _key(was)), before=was, place=place)
            yield from (Edit(path=(name, _key(now)), after=now) for now in after[new_start:new_end])


def _in_value(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Edit]:
    if before == after:
        return
    # `parts`, `locks` and shared values aren't stored when empty, but must still be compared key by key.
    of_many = path[-1] in ("parts", "locks") or (path[:2] == ("parts", Shared.key) and len(path) < 4)
    if of_many or (isinstance(before, dict) and isinstance(after, dict)):
        was, now = before or {}, after or {}
        for name in {**was, **now}:
            if was.get(name) != now.get(name):
                yield from _in_value((*path, name), was.get(name), now.get(name))
    else:
        yield Edit(path=path, before=before, after=after)


def _take_back(fields: Fields, edit: Edit) -> bool:
    holder, path = fields, edit.path
    if isinstance(entries := fields.get(path[0]), list):
        if len(path) == 2:
            return _take_back_entry(entries, edit)
        holder, path = next((one for one in entries if _key(one) == path[1]), {}), path[2:]
        if not holder:
            return False
    return _take_back_value(holder, path, edit)


def _take_back_value(holder: Fields, path: tuple[str, ...], edit: Edit) -> bool:
    name = path[0]
    if path[1:]:
        done = _take_back_value(holder.setdefault(name, {}), path[1:], edit)
        if not holder[name]:
            del holder[name]
        return done
    if holder.get(name) != edit.after:
        return False
    holder.pop(name, None)
    if edit.before is not None:
        holder[name] = edit.before
    return True


def _take_back_entry(entries: list[Any], edit: Edit) -> bool:
    if edit.after is not None:
        if edit.after not in entries:
            return False
        del entries[len(entries) - 1 - entries[::-1].index(edit.after)]
        return True
    is_unique = not (isinstance(edit.before, dict) and "name" in edit.before and "id" not in edit.before)
    if is_unique and edit.path[1] in map(_key, entries):
        return False
    entries.insert(edit.place, edit.before)
    return True
