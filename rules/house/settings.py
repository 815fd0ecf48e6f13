"""Every ruling, price and table as a setting that a GM can name, read from the systems' own models."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from rules import trust
from rules.house.setting_values import Cell, name_key
from rules.house.tables import SettingTable, invalid
from rules.own.campaign import OWN, rules_of
from rules.presets import title_of
from rules.rulings import CommonRulings, Rulings
from rules.system import System
from rules.systems import rulebook_of, systems_of
from rules.values import Refusal
from rules.words.names import Named, find
from rules.words.text import listing
from rules.world.wizards import ACTIVITIES
from rules.world.world import World

HIDDEN_SPELLS = "hidden_spells"


@dataclass(frozen=True)
class Setting:
    system: str  # empty for one that every system shares
    rulings: type[Rulings]
    field: str
    shape: Cell | SettingTable
    on_at_home: bool = False  # a switch that the home system turns on as a campaign begins

    @property
    def name(self) -> str:
        return self.rulings.prefix + self.field

    @property
    def description(self) -> str:
        return self.rulings.model_fields[self.field].description or ""

    @property
    def default(self) -> Any:
        return self.on_at_home or getattr(self.rulings(), self.field)

    def value(self, world: World) -> Any:
        return getattr(world.rulings(self.rulings), self.field)

    def differs(self, world: World) -> bool:
        return self.name in world.charter.house and bool(self.value(world) != self.default)

    def in_use(self, world: World) -> bool:
        return self.system in ("", world.charter.rules, *world.charter.borrowed.values())

    def why_unread(self, world: World) -> str:
        """Empty if the setting has an effect in this campaign."""
        common = world.common
        if not self.in_use(world):
            return f"this campaign borrows nothing from {title_of(self.system)}"
        if self.system:
            return "" if is_read(world, self.system, self.field) else "no rule in play reads it"
        if self.field == "price_factor" and not set(world.charter.borrowed.values()) - {OWN}:
            return "this campaign borrows nothing"
        if self.field == "bank_weeks" and common.bank_days:
            return "bank_days is set, and replaces it"
        if self.field == "bank_weeks" and not common.time_by_clock:
            return "time_by_clock is off"
        trusts_income = trust.is_given(common, "trust_income")
        if self.field == "routine_income" and trusts_income:
            return f"{'trust_income' if common.trust_income else 'trust_players'} is on"
        return "trust_income is off" if self.field == "income_ceiling" and not trusts_income else ""

    def put(self, world: World, value: Any) -> World:
        """Changes the setting, validating it with the system's other rulings. A default isn't stored."""
        try:
            rulings = self.rulings.model_validate(dict(world.rulings(self.rulings)) | {self.field: value})
        except ValidationError as error:
            raise invalid(self.name, error, self.description) from None
        house = {name: stored for name, stored in world.charter.house.items() if name != self.name}
        if self.on_at_home or getattr(rulings, self.field) != self.default:
            house[self.name] = rulings.model_dump(mode="json")[self.field]
        return world.chartered(house=house)


def is_read(world: World, system: str, field: str) -> bool:
    """A system's setting counts only while the activities that read it go by that system."""
    rulebook, data = rulebook_of(world), rules_of(world.charter)
    if system in data.sets:
        return field in data.figures_in_use(system)
    named = rulebook.named(system)
    only = named.rulings.read_only_by
    return all(rulebook.runs(one) is named for one in ACTIVITIES if field in only.get(one, ()))


@lru_cache(maxsize=256)
def _settings(system: str, rulings: type[Rulings]) -> list[Setting]:
    settings = []
    for name, field in rulings.model_fields.items():
        shape: Cell | SettingTable
        if get_origin(field.annotation) is dict:
            shape = SettingTable.of(*map(FieldInfo.from_annotation, get_args(field.annotation)))
        else:
            shape = Cell.of(rulings.prefix + name, field)
        settings.append(Setting(system, rulings, name, shape))
    return settings


def settings_for(systems: Iterable[System]) -> list[Setting]:
    """Lists the systems' settings, starting with those that every system shares."""
    return [*_settings("", CommonRulings), *(s for one in systems for s in _settings(one.name, one.rulings))]


def settings_of(world: World) -> list[Setting]:
    hides = rulebook_of(world).named(world.charter.rules).hides_spells
    return [
        replace(one, on_at_home=hides) if one.name == HIDDEN_SPELLS else one
        for one in settings_for(systems_of(world).values())
    ]


def setting_names(world: World) -> list[Named[Setting]]:
    """Lists the settings by name, starting with those that the campaign uses."""
    settings = sorted(settings_of(world), key=lambda setting: not setting.in_use(world))
    return [Named(s, s.name, s.name, "" if s.in_use(world) else "not in use") for s in settings]


def find_setting(world: World, typed: str) -> Setting:
    """Finds a setting by name. The system's prefix may be left out if only one setting fits."""
    key = name_key(typed)
    found = [s for s in settings_of(world) if key in (name_key(s.name), name_key(s.field))]
    found = [setting for setting in found if setting.in_use(world)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"Which setting: {listing((setting.name for setting in found), 'or')}?")
    return find(typed, setting_names(world), "setting", "/campaign rules lists them.")
