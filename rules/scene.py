"""One wizard in their world: what a procedure is given, and how it looks things up."""

import hashlib
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Protocol, TypeVar

from rules.rulings import CommonRulings, Rulings
from rules.values import Lacks, Refusal, altered, why_refused
from rules.words.name_lists import find_all
from rules.words.names import Named, find, matches, told_apart
from rules.words.text import count, listing, name_spells, plain, strong
from rules.words.typed import semicolons
from rules.world.items import Entry, Item, Kind
from rules.world.spells import Spell
from rules.world.wizards import FIRST_COMMAND, Activity, Clue, Project, Wizard
from rules.world.world import World

R = TypeVar("R", bound=Rulings)


class CampaignRules(Protocol):
    """The few things that a scene needs from its rules. `Rulebook.of(scene)` gives the whole rulebook."""

    @property
    def conceals(self) -> bool: ...

    @property
    def limits_casting(self) -> bool: ...

    def castable(self, scene: "Scene") -> int: ...

    def check_room(self, scene: "Scene", spell: Spell) -> None: ...


@dataclass(frozen=True)
class Advancing:
    """Days pass for one character after another, so meanwhile their clocks differ."""

    days: int
    places: Mapping[str, int]  # of those who take part, in that order


@dataclass(frozen=True)
class Scene:
    """Every look-up here searches only what the wizard may know, so its refusals are safe to show."""

    world: World
    rulebook: CampaignRules
    wizard: Wizard
    by_gm: bool = False
    token: str = ""  # random, and new for each move: the ids of new things come from it
    advance: Advancing | None = None  # while days are passing
    gms: tuple[int, ...] = ()  # the users who are known to be GMs

    def of(self, wizard: Wizard) -> "Scene":
        """Returns this scene for another wizard, or for a changed copy of this one."""
        return self if wizard is self.wizard else self.but(wizard=wizard)

    def but(self, **changes: object) -> "Scene":
        scene = altered(self, **changes)
        if len(vars(scene)) > len(_FIELDS):  # what was worked out for this scene may not hold for that one
            for name in vars(scene).keys() - _FIELDS:
                del vars(scene)[name]
        return scene

    def new_id(self, what: str) -> str:
        """Makes an id for a new thing. Within one move, the same `what` always gives the same id."""
        return hashlib.blake2s(f"{self.token}:{what}".encode(), digest_size=6).hexdigest()

    # Other characters

    @property
    def company(self) -> list[Named[Wizard]]:
        """Those whom the wizard can deal with. The GM's secret characters deal only with each other."""
        return [one for one in self.world.wizard_names() if self.deals_with(one.thing)]

    def deals_with(self, other: Wizard) -> bool:
        return other.secret == self.wizard.secret and not other.retired and not other.treasury

    def must_ask(self, other: Wizard) -> bool:
        """Nobody's leave is needed by the GM, nor for a player's own other character."""
        return not self.by_gm and other.player_id != self.wizard.player_id

    def is_beside(self, other: Wizard) -> bool:
        """Whether the two are in the same days, so that they can work together."""
        day, advance = self.world.day_of(other), self.advance
        if advance is None:
            return day == self.day and not (other.clock and other.clock.away)
        if other.id not in advance.places:
            return False
        is_to_come = advance.places[other.id] > advance.places.get(self.wizard.id, 0)
        return day + (advance.days if is_to_come else 0) == self.day

    def other(self, typed: str | None) -> Wizard:
        # A confirmed move has an id, and so needn't go through everyone's name.
        by_id = self.world.wizards.get(typed or "")
        if by_id and by_id.id != self.wizard.id and self.deals_with(by_id):
            return by_id
        company = self.company
        if (
            self.by_gm
            and not matches(typed or "", company)
            and matches(typed or "", self.world.wizard_names())
        ):
            raise Refusal("A secret character deals only with other secret ones. Use /gm show first.")
        other = find(typed or "", company, self.world.noun, "/campaign show lists them.")
        if other.id == self.wizard.id:
            raise Refusal(f"{other} can't do that with themselves. Pick another {self.world.noun}.")
        return other

    # Rulings and money

    def rulings(self, kind: type[R]) -> R:
        return self.world.rulings(kind)

    @property
    def common(self) -> CommonRulings:
        return self.world.common

    @property
    def day(self) -> int:
        return self.world.day_of(self.wizard)

    def coins(self, hundredths: int) -> str:
        return self.world.coins(hundredths)

    def time(self, hours: int, *, by_the_hour: bool = False) -> str:
        return self.world.time(hours, by_the_hour=by_the_hour)

    def amount(self, typed: str, *, negative: bool = False) -> int:
        return self.world.amount(typed, negative=negative)

    def price(self, system: str, hundredths: int | Fraction) -> int:
        """A system's price in this campaign, rounded up. Call it once, on the final figure."""
        borrowed = system != self.world.charter.rules
        return math.ceil(hundredths * (Fraction(self.common.price_factor) if borrowed else 1))

    # What the home system decides

    @property
    def castable(self) -> int:
        set_by_gm = self.wizard.max_spell_level
        return self.rulebook.castable(self) if set_by_gm is None else set_by_gm

    def check_caster(self) -> None:
        if not self.wizard.caster:
            raise Refusal(
                f"{self.wizard} casts no spells, so that isn't open to them. /wizard sheet shows what is. "
                "If they do cast, use /wizard set with field: caster and value: yes."
            )

    def check_castable(self, spell: Spell) -> None:
        if spell.level > self.castable:
            raise Refusal(
                f"{spell} is of level {spell.level}, and {self.wizard} casts up to level "
                f"{max(self.castable, 0)}. Choose a lesser spell, or come back after /wizard levelup."
            )

    def too_high(self, spells: Iterable[Spell]) -> list[str]:
        """A warning, if the wizard is given spells that they can't yet cast."""
        above = [spell for spell in spells if spell.level > self.castable]
        if not above or not self.rulebook.limits_casting:
            return []
        return [
            f"⚠️ {self.wizard} casts up to level {max(self.castable, 0)}, so can't yet cast {listing(above)}."
        ]

    def check_room(self, spell: Spell) -> None:
        """Refuses if the wizard knows the spell or has no room for it. Call it as work starts and ends."""
        if self.wizard.knows(spell):
            raise Refusal(f"{self.wizard} already knows {spell}. /spell list shows others.")
        self.rulebook.check_room(self, spell)

    def has_room(self, spell: Spell) -> bool:
        return not why_refused(self.check_room, spell)

    @property
    def intelligence(self) -> int:
        if self.wizard.intelligence is None:
            raise Refusal(f"These rules need {self.wizard}'s intelligence. Enter it with /wizard set.")
        return self.wizard.intelligence

    # Spells

    @cached_property
    def _discovered(self) -> frozenset[str]:
        read = (entry.spell for item in self.held() for entry in item.entries if self.reads(item, entry))
        return frozenset((*self.wizard.seen, *read))

    def sees(self, spell: Spell) -> bool:
        return not spell.hidden or spell.id in self._discovered or self.world.is_public(spell)

    def for_player(self, text: str) -> str:
        def name(spell_id: str) -> str:
            spell = self.world.spells[spell_id]
            if self.sees(spell):
                return strong(spell.name)
            return str(self.wizard.clue_to(spell_id) or "an undisclosed spell")

        return name_spells(text, name)

    def name_for(self, spell: Spell) -> str:
        """As plain text. A spell that is researched from a clue goes by the clue's words."""
        clue = None if self.sees(spell) else self.wizard.clue_to(spell.id)
        return clue.name if clue else spell.name

    @property
    def clue_names(self) -> list[Named[Clue]]:
        return told_apart(Named(clue, clue.id, clue.name, "clue") for clue in self.wizard.clues)

    def clue(self, typed: str | None) -> Clue | None:
        """By its id, its label or its words. A spell that the wizard knows of by that name comes first."""
        if not typed or not self.wizard.clues:
            return None
        words = typed.strip('“”"')
        in_full = [Named(clue, clue.id, clue.text) for clue in self.wizard.clues]
        found = matches(typed, self.clue_names) or matches(words, in_full + self.clue_names)
        return found[0].thing if found and not matches(typed, self.spell_names) else None

    @property
    def spell_names(self) -> list[Named[Spell]]:
        return [one for one in self.world.spells.listed if not one.thing.hidden or self.sees(one.thing)]

    def spell(self, typed: str | None) -> Spell:
        if not typed:
            raise Lacks("spell", "Which spell? Pick one in the spell option. /spell list shows them.")
        by_id = self.world.spells.by_id.get(typed)
        if by_id and self.sees(by_id):
            if by_id.removed:
                raise Refusal(
                    f"The GM has removed {by_id} from the catalogue. /spell list shows what is left."
                )
            return by_id
        return find(typed, self.spell_names, "spell", "/spell list shows them.")

    def any_spell(self, typed: str | None) -> Spell:
        """Finds any spell, even a hidden one. Use it only for the GM's moves."""
        return find(typed or "", self.world.spells.listed, "spell", "Add it with /spell add.")

    def spells(self, typed: str | None, *, hidden_too: bool = False) -> list[Spell]:
        """Finds the spells in a typed list. Use `hidden_too` only for the GM's moves."""
        # A list of ids needs no search, which matters for a roster of hundreds.
        by_id = [self.world.spells.by_id.get(key) for key in dict.fromkeys(semicolons(typed))]
        if hidden_too and all(spell and not spell.removed for spell in by_id):
            return list(filter(None, by_id))
        if hidden_too:
            return find_all(typed, self.world.spells.listed, "spell", "Add it with /spell add.")
        return find_all(typed, self.spell_names, "spell", "/spell list shows them.") if typed else []

    def spell_of(self, project: Project) -> Spell:
        assert project.spell is not None
        return self.world.spells[project.spell]

    @property
    def known_spells(self) -> list[Spell]:
        spells = (self.world.spells[known.spell] for known in self.wizard.known)
        return sorted(spells, key=lambda spell: (spell.level, spell.name))

    # Items

    def held(self, *kinds: Kind) -> list[Item]:
        return [item for item in self.world.held_by(self.wizard.id) if not kinds or item.kind in kinds]

    def lacks_name(self, entry: Entry) -> bool:
        """Whether the entry comes of research from a clue, and its spell has no name for the wizard yet."""
        if not entry.unnamed or (entry.written and self.wizard.id not in entry.read_by):
            return False
        return entry.spell not in self.wizard.seen and not self.world.is_public(
            self.world.spells[entry.spell]
        )

    def reads(self, item: Item, entry: Entry) -> bool:
        if not self.wizard.caster:
            return False
        if self.lacks_name(entry):
            return False
        if item.legible or self.wizard.id in entry.read_by:
            return True
        return item.kind != "notes" and not self.rulebook.conceals

    def spells_in(self, item: Item) -> list[Spell]:
        """Lists the spells that are written in the item and that the wizard can read."""
        return [self.world.spells[e.spell] for e in item.entries if e.written and self.reads(item, e)]

    def sources(self, spell: Spell, *kinds: Kind) -> list[Item]:
        """The held items from which the wizard can read this spell."""
        return [
            item
            for item in self.held(*kinds)
            if (entry := item.entry(spell)) and entry.written and self.reads(item, entry)
        ]

    def name_of(self, item: Item) -> str:
        return plain(self.for_player(str(item))) if item.named_after else item.name

    def note_on(self, item: Item) -> str:
        is_counted = item.kind == "grimoire" and self.wizard.caster
        return count(len(item.entries), "entry", "entries") if is_counted else item.kind

    def item_names(self, *kinds: Kind) -> list[Named[Item]]:
        return told_apart(
            (Named(item, item.id, self.name_of(item), self.note_on(item)) for item in self.held(*kinds)),
            lambda item: listing(spell.name for spell in self.spells_in(item)[:3]),
        )

    def item(self, typed: str | None, *kinds: Kind) -> Item:
        what = listing(kinds, "or") or "item"
        names = self.item_names(*kinds)
        if not names:
            raise Refusal(f"{self.wizard} holds no {what}. The GM hands such things out with /item add.")
        if not typed and len(names) == 1:
            return names[0].thing
        alike = [one.thing for one in matches(typed or "", names)]
        if alike and all(self._same_scroll(alike[0], other) for other in alike):
            return alike[0]
        return find(typed or "", names, what, f"/wizard sheet shows what {self.wizard} holds.")

    def _same_scroll(self, one: Item, other: Item) -> bool:
        spells = self.spells_in(one)
        is_all_they_see = bool(spells) or not self.wizard.caster
        return one.kind == other.kind == "scroll" and is_all_they_see and spells == self.spells_in(other)

    # Projects

    def project_names(self, activity: Activity | None = None) -> list[Named[Project]]:
        def note(project: Project) -> str:
            book = self.world.items.get(project.item or "")
            return f"in {book.name}" if book and project.activity == "grimoires" else project.activity

        def name(project: Project) -> str:
            return project.title or self.name_for(self.spell_of(project))

        return told_apart(
            Named(project, project.id, name(project), note(project), is_a_spell=bool(project.spell))
            for project in self.wizard.projects
            if activity in (None, project.activity)
        )

    def project(self, typed: str | None, activity: Activity | None = None) -> Project:
        by_id = self.wizard.project(typed or "")
        if by_id and activity in (None, by_id.activity):
            return by_id
        names = self.project_names(activity)
        if not names:
            where = (
                f"Begin with {FIRST_COMMAND[activity]}."
                if activity
                else "/wizard sheet shows what they can begin."
            )
            raise Refusal(f"{self.wizard} has no such work under way. {where}")
        if typed:
            return find(typed, names, "project", "It may be finished: /downtime status shows what is open.")
        if len(names) > 1:
            raise Lacks(
                "project",
                f"Which project: {listing((one.name for one in names), 'or')}? Run it again, and "
                "pick one in the project option.",
            )
        return names[0].thing


_FIELDS = frozenset(one.name for one in fields(Scene))
