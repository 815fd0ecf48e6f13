"""The rules that one campaign has as data: its own, and the presets with its house rules."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Self

from pydantic import model_validator

from rules import presets
from rules.own import budget
from rules.own.activities.parts import Activity
from rules.own.activities.rule_set import RuleSet, id_of
from rules.own.files import combining, model, reading
from rules.own.files.model import FORMAT, RuleFile, key_of
from rules.own.settings import FileRulings, rulings_for
from rules.own.vocabulary.inputs import Input
from rules.values import Part
from rules.words.names import Named, fold
from rules.world.charter import Charter
from rules.world.wizards import ACTIVITIES
from rules.world.wizards import Activity as Kind

OWN = "own"


class OwnRules(Part):
    """On the charter. Under a preset, it is laid over the preset's own file."""

    key = OWN

    text: str = ""
    switched: dict[str, bool] = {}  # activities that the GM turned on or off, by their folded names
    from_the_shelf: dict[str, dict[str, str]] = {}  # each entry's activities, with a digest of how they came
    shelf_names: dict[str, str] = {}  # likewise, the fields, values and tables that came with them

    @property
    def file(self) -> RuleFile:
        return _stored_file(self.text)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.file.format != FORMAT:
            raise ValueError("its rules were written by a newer Spellwright")
        return self


@dataclass(frozen=True)
class Listed:
    """An activity of the campaign, and the set of rules that it comes from."""

    system: str
    rules: RuleSet
    written: model.Activity
    enabled: bool

    @property
    def activity(self) -> Activity:
        return self.rules.activity(self.written)

    @property
    def id(self) -> str:
        return id_of(self.written)

    @property
    def is_switched(self) -> bool:
        return self.enabled != self.rules.is_enabled(self.written)


@dataclass(frozen=True)
class DataRules:
    """Only those facts of a charter that its data rules depend on, so that one is shared by many moves."""

    home: str
    text: str
    terms: str  # JSON of the house rules, loans, coins and switches

    @cached_property
    def _terms(self) -> tuple[dict[str, object], dict[Kind, str], str, dict[str, int], dict[str, bool]]:
        house, borrowed, coin, coins, switched = json.loads(self.terms)
        return house, borrowed, coin, coins, switched

    @cached_property
    def sets(self) -> dict[str, RuleSet]:
        house, _, coin, coins, _ = self._terms
        sets = {}
        for name in presets.NAMES:
            # A house rule on something that a later release of the preset lacks is passed over.
            kind = preset_rulings(name)
            keys = [key for key in kind.model_fields if kind.prefix + key in house]
            changed = {key: house[kind.prefix + key] for key in keys}
            sets[name] = _preset(name, json.dumps(changed), self.text if name == self.home else "")
        if self.home in presets.NAMES:
            return sets | {OWN: _NOTHING}
        coins = coins or {coin or "gp": 100}
        worth = {name: str(Fraction(hundredths, 100)) for name, hundredths in coins.items()}
        return sets | {OWN: _own(self.text, json.dumps(worth))}

    @property
    def main(self) -> RuleSet:
        """The set that the GM's own activities belong to."""
        return self.sets[self.main_name]

    @property
    def main_name(self) -> str:
        return self.home if self.home in self.sets else OWN

    @property
    def home_set(self) -> RuleSet | None:
        """None where the home system is written in Python."""
        return self.sets.get(self.home)

    @property
    def preset_file(self) -> RuleFile:
        """The home rules by the book. Empty unless they are a preset."""
        return preset_rulings(self.home).file if self.main_name != OWN else RuleFile()

    def of_system(self, system: str) -> list[Listed]:
        switched, rules = self._terms[-1], self.sets[system]
        return [
            Listed(system, rules, one, switched.get(fold(one.name), rules.is_enabled(one)))
            for one in rules.file.activities
        ]

    @cached_property
    def listed(self) -> list[Listed]:
        """Those of the kinds that the campaign plays as data, the switched off too."""
        borrowed = self._terms[1]
        runs: dict[Kind, str] = {kind: borrowed.get(kind, self.home) for kind in ACTIVITIES}
        runs["other"] = self.main_name
        by_system = {system: self.of_system(system) for system in set(runs.values()) & set(self.sets)}
        return [
            one
            for kind, system in runs.items()
            for one in by_system.get(system, ())
            if one.written.kind == kind
        ]

    def open(self, kind: Kind) -> list[Listed]:
        """Those that a character can begin."""
        of_the_kind = (one for one in self.listed if one.written.kind == kind)
        return [one for one in of_the_kind if one.enabled and not one.written.every]

    @cached_property
    def weekly(self) -> list[Listed]:
        """Those that run by themselves."""
        return [one for one in self.listed if one.enabled and one.written.every]

    @cached_property
    def shares(self) -> dict[str, int]:
        """Of a character's week, for one run of each of those."""
        return budget.shares([one.activity for one in self.weekly])

    @cached_property
    def sheet_fields(self) -> dict[str, tuple[RuleSet, model.SheetField]]:
        """All of the campaign's own, and those that a borrowed activity uses."""
        found: dict[str, tuple[RuleSet, model.SheetField]] = {}
        for one in self.listed:
            if one.rules is not self.main:
                used = combining.only_for(one.rules.file, one.written).fields
                found |= {name: (one.rules, field) for name, field in used.items()}
        return found | {name: (self.main, field) for name, field in self.main.file.fields.items()}

    def figures_in_use(self, system: str) -> set[str]:
        """The values and tables of one set that anything in play reads."""
        listed = [one for one in self.listed if one.system == system]
        used = {name for one in listed if one.enabled for _, name in one.activity.uses}
        used |= {key_of(one.written.enabled) for one in listed}
        return used | (self.sets[system].figures_about_casters if system == self.home else set())

    @property
    def inputs(self) -> dict[str, Input]:
        return {name: rules.scope.field(name) for name, (rules, _) in self.sheet_fields.items()}


def rules_of(charter: Charter) -> DataRules:
    """A move asks many times, so the latest answer is kept."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not charter:
        latest = _latest = charter, _rules_of(charter)
    return latest[1]


def _rules_of(charter: Charter) -> DataRules:
    own = charter.parts.get(OWN, {})
    terms = [charter.house, charter.borrowed, charter.coin, charter.coins, own.get("switched", {})]
    return _shared(DataRules(charter.rules, str(own.get("text", "")), json.dumps(terms)))


def activity_names(listed: list[Listed]) -> list[Named[Listed]]:
    return [Named(one, one.id, one.written.name, "" if one.enabled else "off") for one in listed]


@cache
def preset_rulings(name: str) -> type[FileRulings]:
    file, _ = reading.read_file(presets.text_of(name))
    return rulings_for(name, file)


_NOTHING = RuleSet(RuleFile())
_latest: tuple[Charter, DataRules] | None = None


@lru_cache(maxsize=512)
def _shared(rules: DataRules) -> DataRules:
    return rules


@lru_cache(maxsize=256)
def _stored_file(text: str) -> RuleFile:
    return RuleFile.from_text(text)


@lru_cache(maxsize=256)
def _preset(name: str, house: str, own: str) -> RuleSet:
    file = preset_rulings(name).model_validate_json(house).applied()
    return RuleSet(combining.overlaid(file, _stored_file(own)))


@lru_cache(maxsize=256)
def _own(text: str, coins: str) -> RuleSet:
    """A file that names no coins of its own uses the campaign's."""
    file = _stored_file(text)
    return RuleSet(file if file.coins else file.model_copy(update={"coins": json.loads(coins)}))


def rules_in_words(system: str) -> str:
    return "your table's own rules" if system == OWN else presets.TITLES.get(system, f"the {system} rules")
