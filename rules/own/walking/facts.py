"""What the names in a formula stand for, for one character at one piece of work."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules import limits
from rules.goods import prices
from rules.own import campaign
from rules.own.activities.rule_set import RuleSet, Spellbook
from rules.own.formulas.arithmetic import ACTION, DAY, WEEK, word_key
from rules.own.formulas.dice import Pool, Throw
from rules.own.formulas.terms import Result, Term, blank
from rules.own.mistakes import Fault
from rules.own.stored import OwnBook, Sheet, SpellFields, is_of_kind, restored, work_key
from rules.own.vocabulary.inputs import Input, in_coin, name_from, said, usual
from rules.own.vocabulary.names import FACTS, field_in
from rules.own.vocabulary.others import ANYONE, NAMED, NOBODY, SHEET, TEACHER_ID
from rules.own.vocabulary.sharing import Slot, party_purse
from rules.scene import Scene
from rules.words.classes import casting_class, class_name
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Wizard

# These are settled when the work begins, since the source may be gone before it ends.
AT_THE_START: dict[str, Result] = {
    "source.kind": "nothing",
    "source.is_own": False,
    "source mention": "no source",
    "teacher.level": 0,
    "teacher.castable": 0,
    "teacher.fee": 0,
    "teacher.has_fee": False,
    TEACHER_ID: NOBODY,
    "teacher mention": "no teacher",
    "spell.is_new": False,
}


@dataclass(frozen=True)
class SheetFacts:
    scene: Scene
    fields: Mapping[str, Input] = field(default_factory=dict)
    activity: str = ""
    spell: Spell | None = None
    spells: tuple[Spell, ...] = ()
    helpers: tuple[Wizard, ...] = ()
    borrowed: bool = False  # so the work's prices are multiplied by price_factor
    source: Item | None = None  # the book or scroll that is worked from, or written in
    supposed: Mapping[str, Result] | None = None  # in odds, the shared fields that effects have changed

    @classmethod
    def under(cls, scene: Scene, rules: RuleSet, spell: Spell | None = None) -> "SheetFacts":
        """For a formula that belongs to no activity."""
        return cls(scene, {name: rules.scope.field(name) for name in rules.scope.field_names}, spell=spell)

    @cached_property
    def sheet(self) -> Sheet:
        return self.scene.wizard.part(Sheet)

    def read(self, name: str) -> Result:
        if field := self.fields.get(field_in(name)):
            entered = self.entered(field, name)
            if entered is not None:
                return entered
            if field.default or name != "intelligence":
                return self.value(field.default) if field.default else usual(field)
        if name in AT_THE_START:
            return AT_THE_START[name]
        what, colon, called = name.partition(":")
        if what + colon == SHEET:
            return self._on_their_sheet(*called.split(":", 1))
        if what in _ASKED:
            return _ASKED[what](self.scene, called)
        if name not in _FACTS:
            raise Fault(f"it reads {name}, which only a step can ask for")
        return _FACTS[name](self)

    def entered(self, field: Input, name: str = "") -> Result | None:
        """None if it was never filled in, or was under rules that gave it another type."""
        wizard = self.scene.wizard
        if field.name == "class":
            return casting_class(wizard.character_class) or None
        if field.name == "intelligence":
            return wizard.intelligence or None
        if field.is_shared:
            if self.supposed and name in self.supposed:
                return self.supposed[name]
            value = self.slot(name or field.name).value
        else:
            part = self.the_spell.part(SpellFields) if field.name.startswith("spell.") else self.sheet
            value = part.fields.get(self.stored_as(field))
        if value is None or not is_of_kind(value, field.kind):
            return None
        is_a_choice = not field.choices or word_key(str(value)) in map(word_key, field.choices)
        return restored(value) if is_a_choice else None

    def stored_as(self, field: Input) -> str:
        return f"{field.name}:{self.the_spell.id}" if field.per_spell else field.name.removeprefix("spell.")

    def slot(self, name: str) -> Slot:
        """Of a shared field, by the name under which it is read."""
        field = self.fields[field_in(name)]
        about = self.the_spell.id if field.per_spell else name.partition(":")[2]
        return Slot(self.scene, field, about, self.source)

    def label(self, name: str) -> str:
        field = self.fields[field_in(name)]
        about = self.the_spell if field.per_spell else name.partition(":")[2]
        return said(field.label, self.scene.world, self.value) + (f" ({about})" if about else "")

    @property
    def source_spells(self) -> Sequence[Spell]:
        """Those that the character can read. A book that is only supposed has those of `spells`."""
        return self.scene.spells_in(self.source) if self.source else self.spells

    def value(self, term: Term) -> Any:
        return term.run(self)

    value_without_dice = value

    def throw(self, pool: Pool) -> Throw:
        raise Fault("dice can't be rolled there")

    def each(self, group: str) -> Sequence["SheetFacts"]:
        if group != "helpers":
            spells = self.spells if group == "spells" else self.source_spells
            return [replace(self, spell=spell) for spell in spells]
        return [self.about(helper) for helper in self.helpers]

    def about(self, other: Wizard) -> "SheetFacts":
        """No formula can find out which hidden spells another knows."""
        world = self.scene.world
        known = tuple(one for one in other.known if world.is_public(world.spells[one.spell]))
        return replace(self, scene=self.scene.of(other if known == other.known else other.but(known=known)))

    def other(self, key: str) -> Wizard | None:
        """One who has since retired, or become a secret, is nobody."""
        other = self.scene.world.wizards.get(key)
        return other if other and self.scene.deals_with(other) else None

    def _on_their_sheet(self, key: str, name: str) -> Result:
        other = Wizard(id="", player_id=0, name="Someone") if key == ANYONE else self.other(key)
        if other:
            return self.about(other).read(name)
        known = self.fields.get(name) or FACTS.get(name)
        return blank(known.kind) if known else NOBODY

    @property
    def the_spell(self) -> Spell:
        if self.spell is None:
            raise Fault("it reads a spell, and there is none")
        return self.spell

    @property
    def work_key(self) -> str:
        return work_key(self.activity, self.spell)

    def spells_in_no_book(self) -> list[Spell]:
        """The book that this work makes isn't there yet, so its spells are spared."""
        return [one for one in unwritten(self.scene, self.scene.known_spells) if one not in self.spells]

    @cached_property
    def lists(self) -> list[str]:
        """The classes whose spells the character casts: as the home rules say, or else their own."""
        rules = campaign.rules_of(self.scene.world.charter).home_set
        if rules and rules.spell_list:
            own = SheetFacts.under(self.scene, rules).value(rules.spell_list)
        else:
            own = self.read("class") if "class" in self.fields else self.scene.wizard.character_class
        return [class_name(one.strip()) for one in str(own).split("/") if one.strip()]  # Wizard / Fighter

    def level_of(self, spell: Spell) -> int:
        """For the character's own class, where the spell has a level for that."""
        if not spell.classes:
            return spell.level
        return next((spell.classes[one] for one in self.lists if one in spell.classes), spell.level)

    def is_on_list(self, spell: Spell) -> bool:
        """A spell that names no class is on every list, and a character with no class has them all."""
        return not spell.classes or not self.lists or any(one in spell.classes for one in self.lists)


def spellbook_rules(scene: Scene) -> tuple[RuleSet, Spellbook] | None:
    """The home system's say, whichever system the work belongs to."""
    rules = campaign.rules_of(scene.world.charter).home_set
    book = rules.spellbook if rules else None
    if rules is None or book is None or (book.when and not SheetFacts.under(scene, rules).value(book.when)):
        return None
    return rules, book


def own_books(scene: Scene) -> list[Item]:
    """A blank one is its holder's, and is marked as theirs once they write in it."""
    books = scene.held("grimoire")
    return [book for book in books if book.is_blank or book.part(OwnBook).owner_id == scene.wizard.id]


def can_rewrite(scene: Scene) -> bool:
    """Whether a lost spellbook can be made again. It can't where books go by a system written in Python."""
    rules = campaign.rules_of(scene.world.charter)
    return any(one.written.makes == "book" for one in rules.open("grimoires"))


def unwritten(scene: Scene, spells: Iterable[Spell]) -> list[Spell]:
    """Those that need a book and stand in none of the wizard's own, as after a loss."""
    found = spellbook_rules(scene)
    if found is None:
        return []
    rules, by_heart = found[0], found[1].by_heart
    written = {entry.spell for book in own_books(scene) for entry in book.entries}
    return [
        spell
        for spell in spells
        if spell.id not in written
        and not (by_heart and SheetFacts.under(scene, rules, spell).value(by_heart))
    ]


def pages_of(scene: Scene, spell: Spell) -> int:
    found = spellbook_rules(scene)
    if found is None:
        return 1
    return max(0, math.ceil(SheetFacts.under(scene, found[0], spell).value(found[1].pages_per_spell)))


def pages_in_a_book(scene: Scene) -> int | None:
    """None where a book never fills."""
    found = spellbook_rules(scene)
    pages = found[1].pages if found else None
    return math.floor(SheetFacts.under(scene, found[0]).value(pages)) if found and pages else None


def free_pages(scene: Scene, book: Item) -> int:
    pages = pages_in_a_book(scene)
    if pages is None:
        return limits.ITEM_SPELLS - len(book.entries)
    used = sum(pages_of(scene, scene.world.spells[entry.spell]) for entry in book.entries)
    return max(0, pages - used) if len(book.entries) < limits.ITEM_SPELLS else 0


def _most_free_pages(scene: Scene) -> int:
    if spellbook_rules(scene) is None:
        return limits.ITEM_SPELLS
    return max((free_pages(scene, book) for book in own_books(scene)), default=0)


def _known_at_level(facts: SheetFacts) -> int:
    level = facts.level_of(facts.the_spell)
    return sum(facts.level_of(spell) == level for spell in facts.scene.known_spells)


def _count(scene: Scene, name: str) -> int:
    key = prices.key_of(name)
    return sum(item.count for item in scene.held() if prices.key_of(item.name) == key)


def _price(scene: Scene, name: str) -> Result:
    ware = prices.listed(scene, name)
    if ware is None:
        raise Fault(f"it needs the price of “{name}”, which isn't on the list that /gear price keeps")
    return in_coin(ware.price)


def _worked(scene: Scene, name: str) -> int:
    this_week, _ = scene.wizard.part(Sheet).split_worked(scene.common.hours_per_week)
    return this_week.get(name, 0)


def _spellbooks(scene: Scene) -> int:
    """A book that the rules give no way to replace is never found lacking."""
    return len(own_books(scene)) or int(not (spellbook_rules(scene) and can_rewrite(scene)))


def _is_written(facts: SheetFacts) -> bool:
    return facts.scene.wizard.knows(facts.the_spell) and not unwritten(facts.scene, [facts.the_spell])


_ASKED: dict[str, Callable[[Scene, str], Result]] = {
    "has": lambda scene, name: any(word_key(one.name) == name for one in scene.wizard.conditions),
    "holds": lambda scene, name: _count(scene, name) > 0,
    "count": _count,
    "listed": lambda scene, name: bool((ware := prices.listed(scene, name)) and ware.kind == "gear"),
    "price": _price,
    "name from": name_from,
    "span": lambda scene, hours: scene.world.span(int(hours)),
    "worked": _worked,
    NAMED.rstrip(":"): lambda scene, typed: scene.other(typed).id,
    "knows": lambda scene, name: any(word_key(spell.name) == name for spell in scene.known_spells),
}
_FACTS: dict[str, Callable[[SheetFacts], Result]] = {
    DAY: lambda facts: facts.scene.common.hours_per_day,
    WEEK: lambda facts: facts.scene.common.hours_per_week,
    ACTION: lambda facts: facts.scene.common.hours_per_action,
    "level": lambda facts: facts.scene.wizard.level,
    "intelligence": lambda facts: facts.scene.intelligence,
    "class": lambda facts: casting_class(facts.scene.wizard.character_class),
    "xp": lambda facts: facts.scene.wizard.xp,
    "money": lambda facts: in_coin(facts.scene.wizard.money),
    "party_purse": lambda facts: in_coin(party_purse(facts.scene).money),
    "source.spells": lambda facts: len(facts.source_spells),
    "downtime": lambda facts: facts.scene.wizard.hours,
    "caster": lambda facts: facts.scene.wizard.caster,
    "castable": lambda facts: facts.scene.castable if facts.scene.wizard.caster else 0,
    "spells_known": lambda facts: len(facts.scene.wizard.known),
    "spellbooks": lambda facts: _spellbooks(facts.scene),
    "free_pages": lambda facts: _most_free_pages(facts.scene),
    "character mention": lambda facts: str(facts.scene.wizard),
    "company mention": lambda facts: ";".join(
        one.name for one in facts.scene.company if one.id != facts.scene.wizard.id
    ),
    "spell.mention": lambda facts: str(facts.the_spell),
    "spell.name": lambda facts: facts.the_spell.name,
    "spell.level": lambda facts: facts.level_of(facts.the_spell),
    "spell.school": lambda facts: facts.the_spell.main_school,
    "spell.is_known": lambda facts: facts.scene.wizard.knows(facts.the_spell),
    "spell.is_written": _is_written,
    "spell.is_on_list": lambda facts: facts.is_on_list(facts.the_spell),
    "spell.pages": lambda facts: pages_of(facts.scene, facts.the_spell),
    "spell.known_at_level": _known_at_level,
    "spells": lambda facts: len(facts.spells),
    "helpers": lambda facts: len(facts.helpers),
    "tries": lambda facts: facts.sheet.tries.get(facts.work_key, 0),
    "failures": lambda facts: facts.sheet.failures.get(facts.work_key, 0),
}
