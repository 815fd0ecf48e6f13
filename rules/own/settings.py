"""A preset's values and tables as house rules, so that `/campaign rules` changes one and keeps the rest.

Only what differs is stored, down to one row, so a later correction to the preset reaches all the others.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, create_model, model_validator

from rules import limits
from rules.own.activities.rule_set import RuleSet
from rules.own.files.model import Rows, RuleFile
from rules.own.mistakes import Mistake
from rules.rulings import Rulings
from rules.words.typed import switch

_WITHIN = ", "  # joins the two keys of a cell in a table of tables
_Formula = Annotated[str, Field(min_length=1, max_length=limits.SETTING, json_schema_extra={"formula": True})]


class FileRulings(Rulings):
    file: ClassVar[RuleFile]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.stored() and (mistake := _mistake_in(self.applied().as_text())):
            raise ValueError(mistake)
        return self

    @classmethod
    def as_meant(cls, name: str, typed: Any, was: Any) -> tuple[Any, str]:
        from rules.own.saying.settings import setting_of  # kept out of an idle bot

        usual = cls.model_fields[name].default
        if isinstance(typed, dict):
            for key, cell in [row for row in typed.items() if was.get(row[0]) != row[1]]:
                rows = [usual[key]] if key in usual else []
                typed = typed | {key: setting_of(cls.file, name, cell, [*rows, *usual.values()])[0]}
        elif isinstance(typed, str) and typed != usual:
            return setting_of(cls.file, name, typed, [usual])
        return typed, ""

    def applied(self) -> RuleFile:
        """The preset, with these house rules written into it."""
        values, tables = dict(self.file.values), dict(self.file.tables)
        for name in self.stored():
            changed = getattr(self, name)
            if name in tables:
                tables[name] = _nested(changed)
            else:
                values[name] = {True: "yes", False: "no"}.get(changed, changed)
        return self.file.model_copy(update={"values": values, "tables": tables})


def rulings_for(system: str, file: RuleFile) -> type[FileRulings]:
    fields: dict[str, Any] = {}
    text = file.as_text()
    for name, value in file.values.items():
        about = file.notes.get(name, "")
        if value in ("yes", "no"):
            fields[name] = (bool, Field(switch(value, name), description=about))
        elif len(value) <= limits.SETTING:
            fields[name] = (_Formula, Field(value, description=about))
    for name, rows in file.tables.items():
        fields[name] = _table(flat(rows), file.notes.get(name, ""), _picked_by(name, text), name)
    made: type[FileRulings] = create_model("PresetRulings", __base__=FileRulings, **fields)
    made.prefix, made.file = f"{system}.", file
    return made


def flat(rows: Rows) -> dict[Any, str]:
    """A setting's table has one key, which is a number if every one is."""
    cells = dict(_cells(rows))
    is_numbered = all(key.isdecimal() for key in cells)
    return {int(key) if is_numbered else key: cell for key, cell in cells.items()}


def _picked_by(table: str, text: str) -> str:
    """What its rows are called, from the first formula that picks one, as in `ink[spell.level]`."""
    picked = re.search(rf"\b{table}\[([^][]+)", text)
    names = re.findall(r"[a-z][\w.]*+(?!\()", picked[1]) if picked else []
    return _WITHIN.join(re.sub("[._]", " ", name) for name in names) or "heading"


def _table(usual: Mapping[Any, str], about: str, heading: str, name: str) -> tuple[Any, Any]:
    def whole(changed: Any) -> Any:
        if not isinstance(changed, dict):
            return changed
        by_text = {str(key): key for key in usual}
        return {**usual, **{by_text.get(str(key), key): cell for key, cell in changed.items()}}

    def differences(rows: Mapping[Any, str]) -> dict[str, str]:
        return {str(key): cell for key, cell in rows.items() if usual.get(key) != cell}

    key: Any = Annotated[int if all(isinstance(key, int) for key in usual) else str, Field(title=heading)]
    cell: Any = Annotated[_Formula, Field(title=name.replace("_", " "))]
    rows: Any = Annotated[dict[key, cell], BeforeValidator(whole), PlainSerializer(differences)]
    return rows, Field(usual, description=about)


def _cells(rows: Rows) -> Iterator[tuple[str, str]]:
    for heading, row in rows.items():
        if isinstance(row, dict):
            yield from ((f"{heading}{_WITHIN}{key}", cell) for key, cell in _cells(row))
        else:
            yield heading, row


def _nested(cells: Mapping[Any, str]) -> Rows:
    rows: dict[str, Any] = {}
    for key, cell in cells.items():
        *outer, last = str(key).split(_WITHIN)
        within = rows
        for heading in outer:
            within = within.setdefault(heading, {})
            if not isinstance(within, dict):
                raise ValueError("a row of this table has one key")
        within[last] = cell
    return rows


@lru_cache(maxsize=64)
def _mistake_in(text: str) -> str:
    try:
        RuleSet(RuleFile.from_text(text)).check()
    except Mistake as mistake:
        return str(mistake)
    return ""
