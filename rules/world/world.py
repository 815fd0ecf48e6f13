"""Everything in one campaign that the rules can read."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, TypeVar, cast

from rules.rulings import CommonRulings, Rulings
from rules.values import altered
from rules.words.downtime import Unit, parse_downtime
from rules.words.money import parse_money, show_money
from rules.words.names import Named, told_apart
from rules.words.text import count, name_spells, strong
from rules.world.charter import Charter
from rules.world.items import Item, Teacher
from rules.world.spells import Catalogue, Spell, Technique
from rules.world.things import with_changed
from rules.world.wares import Ware
from rules.world.wizards import Wizard

DAYS_IN_A_WEEK = 7

R = TypeVar("R", bound=Rulings)
T = TypeVar("T")
Thing = Wizard | Spell | Item | Teacher | Ware


@lru_cache(maxsize=512)
def _rulings(kind: type[Rulings], overrides: str) -> Rulings:
    return kind.model_validate_json(overrides)


def _read_rulings(kind: type[R], charter: Charter) -> R:
    house = charter.house
    overrides = {name: house[key] for name in kind.model_fields if (key := kind.prefix + name) in house}
    return cast(R, _rulings(kind, json.dumps(overrides)))


def _note(wizard: Wizard) -> str:
    return ", ".join(filter(None, [f"level {wizard.level}", "secret" if wizard.secret else "", wizard.party]))


@dataclass(frozen=True)
class World:
    charter: Charter
    spells: Catalogue = field(default_factory=Catalogue)
    wizards: Mapping[str, Wizard] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    teachers: Mapping[str, Teacher] = field(default_factory=dict)
    wares: Mapping[str, Ware] = field(default_factory=dict)  # change it only by `put` and `without`
    # Stands for the price list in `derived`. A sale leaves it the same, so that nothing is indexed again.
    price_list: object = field(default_factory=object, compare=False, repr=False)
    # The `System`s that the host gives this campaign beside the built-in ones. Only `rules.systems` reads it.
    added_systems: tuple[Any, ...] = field(default=(), compare=False)
    # `rules.systems` sets this, since the world knows no system.
    unit_of_rules: ClassVar[Callable[["World"], Unit]] = lambda world: "hours"
    # Each changed copy shares this, so that a move doesn't work out again what it left alone.
    _derived: dict[object, tuple[object, Any]] = field(default_factory=dict, compare=False, repr=False)

    def derived(self, key: object, source: object, work_out: Callable[[], T]) -> T:
        """Keeps a result for as long as `source`, the part of the world that it comes from, is the same."""
        kept = self._derived.get(key)
        if kept is None or kept[0] is not source:
            kept = self._derived[key] = source, work_out()
        return kept[1]

    def rulings(self, kind: type[R]) -> R:
        kept = self._derived.get(kind)  # a move asks some dozens of times
        if kept and kept[0] is self.charter:
            return kept[1]  # type: ignore[no-any-return]
        return self.derived(kind, self.charter, lambda: _read_rulings(kind, self.charter))

    @property
    def common(self) -> CommonRulings:
        return self.rulings(CommonRulings)

    def coins(self, hundredths: int) -> str:
        return show_money(hundredths, self.derived("coinage", self.charter, lambda: self.charter.coinage))

    def amount(self, typed: str, *, negative: bool = False) -> int:
        """Reads typed money, in hundredths."""
        return parse_money(typed, self.charter.coinage, negative=negative)

    @property
    def unit(self) -> Unit:
        """What the table counts its downtime in."""
        return self.common.show_time or self.derived("unit", self.charter, lambda: World.unit_of_rules(self))

    def time(self, hours: int, *, signed: bool = False, by_the_hour: bool = False) -> str:
        """Downtime, as in "28 h", "3 days 4 h" or "2 actions". A day is a working day."""
        sign = "−" if hours < 0 else "+" if signed else ""
        if by_the_hour or self.unit == "hours":
            return f"{sign}{abs(hours):,} h"
        rest, parts = abs(hours), []
        for unit in ("action", "day") if self.unit == "actions" else ("day",):
            number, rest = divmod(rest, self.hours_in[unit])
            parts += [count(number, unit)] if number else []
        return sign + (" ".join([*parts, f"{rest} h"] if rest else parts) or f"0 {self.unit}")

    @property
    def hours_in(self) -> dict[str, int]:
        common = self.common
        day, week, action = common.hours_per_day, common.hours_per_week, common.hours_per_action
        return {"hour": 1, "day": day, "week": week, "action": action}

    def hours(self, typed: str) -> int:
        """Reads typed downtime. A bare number is in the table's own unit."""
        return parse_downtime(typed, self.hours_in, self.unit.removesuffix("s"))

    def span(self, hours: int, *, by_the_hour: bool = False) -> str:
        """In weeks or days where it is a whole number of them, as a rule would have it."""
        for unit in () if by_the_hour or self.unit == "actions" else ("week", "day"):
            if hours > 0 and hours % self.hours_in[unit] == 0:
                return count(hours // self.hours_in[unit], unit)
        return self.time(hours, by_the_hour=by_the_hour)

    def span_in_full(self, hours: int, *, by_the_hour: bool = False) -> str:
        """With the hours beside it, where the table counts those, or with a week's days if not seven."""
        words, measure = (say(hours, by_the_hour=by_the_hour) for say in (self.span, self.time))
        has_usual_weeks = self.hours_in["week"] == DAYS_IN_A_WEEK * self.hours_in["day"]
        is_plain = words == measure or (self.unit == "days" and has_usual_weeks)
        return words if is_plain else f"{words} ({measure})"

    def days_of_work(self, days: int) -> str:
        """Gives the hours too, where that is how the campaign counts its downtime."""
        hours = f" ({self.time(days * self.common.hours_per_day)})" if self.unit == "hours" else ""
        return count(days, "day") + hours

    def time_out_of(self, done: int, needed: int, *, by_the_hour: bool = False) -> str:
        if by_the_hour or self.unit == "hours":
            return f"{done:,}/{needed:,} h"
        so_far, whole = self.time(done), self.time(needed)
        number, unit = so_far.split(" ", 1)
        is_alike = not done or [unit.removesuffix("s")] == whole.removesuffix("s").split()[1:]
        return f"{number if is_alike else so_far} of {whole}"

    def wait(self, days: int) -> str:
        """Days of the calendar. A campaign that goes by the week waits for whole weeks."""
        return count(days, "day") if self.unit == "days" else count(-(-days // DAYS_IN_A_WEEK), "week")

    def day_of(self, wizard: Wizard) -> int:
        return wizard.clock.day if wizard.clock else self.charter.day

    def date(self, day: int | None = None) -> str:
        """By the campaign's calendar, or else as in "day 14". By default it is today's."""
        day = self.charter.day if day is None else day
        return self.charter.calendar.show(day) if self.charter.calendar else f"day {day}"

    def heading_date(self, day: int | None = None) -> str:
        """The same, for the start of a line."""
        return self.date(day) if self.charter.calendar else self.date(day).capitalize()

    def bankable(self, wizard: Wizard, hours: int) -> int:
        """As much of these hours as the campaign's cap lets the character keep."""
        days = self.common.bank_days
        return min(hours, max(0, days * self.common.hours_per_day - wizard.hours)) if days else hours

    def held_by(self, holder_id: str | None) -> Sequence[Item]:
        def by_holder() -> dict[str | None, list[Item]]:
            held: dict[str | None, list[Item]] = {}
            for item in self.items_in_play:
                held.setdefault(item.holder_id, []).append(item)
            return held

        return self.derived("held", self.items, by_holder).get(holder_id, ())

    @property
    def playing(self) -> list[Wizard]:
        def in_play() -> list[Wizard]:
            return [w for w in self.wizards.values() if not w.retired and not w.treasury]

        return list(self.derived("playing", self.wizards, in_play))

    @property
    def shown(self) -> list[Wizard]:
        """Those in play whom players may hear of. Use it for whatever a player reads or counts."""
        return [wizard for wizard in self.playing if not wizard.secret]

    @property
    def noun(self) -> str:
        """What cards call the campaign's characters."""
        return "wizard" if {wizard.noun for wizard in self.shown} == {"wizard"} else "character"

    @property
    def items_in_play(self) -> list[Item]:
        return [item for item in self.items.values() if not item.removed]

    def wizard_names_with_retired(self, player_id: int | None = None) -> list[Named[Wizard]]:
        retired = [w for w in self.wizards.values() if w.retired and player_id in (None, w.player_id)]
        return self.wizard_names(player_id) + told_apart(Named(w, w.id, w.name, "retired") for w in retired)

    def wizard_names(self, player_id: int | None = None) -> list[Named[Wizard]]:
        """With no player it has the GM's secret characters too. A move looks names up in `Scene.company`."""

        def names() -> list[Named[Wizard]]:
            return [
                Named(w, w.id, w.name, _note(w)) for w in self.playing if player_id in (None, w.player_id)
            ]

        return list(self.derived("names", self.wizards, names)) if player_id is None else names()

    def is_public(self, spell: Spell) -> bool:
        """What a non-player teacher offers is no secret, even if the catalogue hides it."""

        def taught() -> set[str]:
            return {spell_id for teacher in self.teachers.values() for spell_id in teacher.spells}

        return not spell.hidden or spell.id in self.derived("taught", self.teachers, taught)

    def technique_in(self, spell: Spell, source_id: str | None) -> Technique | None:
        """What comes with the spell from this book, scroll or teacher."""
        if teacher := self.wizards.get(source_id or ""):
            return teacher.technique(spell)
        item = self.items.get(source_id or "")
        entry = item.entry(spell) if item else None
        return entry.technique if entry else None

    def for_gm(self, text: str) -> str:
        return name_spells(text, lambda spell_id: strong(self.spells[spell_id].name))

    def for_table(self, text: str) -> str:
        def name(spell_id: str) -> str:
            spell = self.spells[spell_id]
            return strong(spell.name) if self.is_public(spell) else "an undisclosed spell"

        return name_spells(text, name)

    def put(self, *things: Thing) -> "World":
        if len(things) == 1 and isinstance(wizard := things[0], Wizard):  # as nearly every change is
            return altered(self, wizards=with_changed(self.wizards, {wizard.id: wizard}))
        spells = [thing for thing in things if isinstance(thing, Spell)]
        world = replace(self, spells=Catalogue([*self.spells.by_id.values(), *spells])) if spells else self
        for name, kind in (("wizards", Wizard), ("items", Item), ("teachers", Teacher), ("wares", Ware)):
            if changed := {thing.id: thing for thing in things if isinstance(thing, kind)}:
                world = altered(world, **{name: with_changed(getattr(world, name), changed)})
        if spells or any(isinstance(thing, Ware) and not self._is_a_sale(thing) for thing in things):
            world = replace(world, price_list=object())
        return world

    def _is_a_sale(self, ware: Ware) -> bool:
        was = self.wares.get(ware.id)
        return was is not None and vars(was) | {"sold": ware.sold} == vars(ware)

    def without_wares(self, *ids: str) -> "World":
        gone = set(ids)
        return replace(
            self, wares={k: v for k, v in self.wares.items() if k not in gone}, price_list=object()
        )

    def without(self, thing: Wizard | Item | Teacher | Ware) -> "World":
        if isinstance(thing, Ware):
            return self.without_wares(thing.id)
        if isinstance(thing, Wizard):
            return replace(self, wizards={k: v for k, v in self.wizards.items() if k != thing.id})
        if isinstance(thing, Item):
            return replace(self, items={k: v for k, v in self.items.items() if k != thing.id})
        return replace(self, teachers={k: v for k, v in self.teachers.items() if k != thing.id})

    def chartered(self, **changes: object) -> "World":
        return replace(self, charter=self.charter.but(**changes))
