"""A whole rule file, ready to play. Each piece is checked when it is first needed, or all by `check`."""

import hashlib
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from rules.own.activities import building
from rules.own.activities.parts import Activity
from rules.own.files import combining, model
from rules.own.formulas import effort
from rules.own.formulas.terms import Kind, Term
from rules.own.mistakes import TOP, Mistake, inside, nearest, quoted
from rules.own.vocabulary import names
from rules.own.vocabulary.inputs import Need, reads_of
from rules.own.vocabulary.scope import Scope, check_name
from rules.own.vocabulary.writer import Writer
from rules.values import Refusal
from rules.words.names import fold
from rules.words.typed import switch


@dataclass(frozen=True)
class FreeSpells:
    count: Term
    highest: Term
    school: Term | None
    lowest: Term
    not_of: tuple[Term, ...]
    spell: str


@dataclass(frozen=True)
class Spellbook:
    pages: Term | None  # none for a book that never fills
    pages_per_spell: Term
    when: Term | None  # none where every caster has one
    by_heart: Term | None  # holds for a spell that isn't lost with the book


def id_of(activity: model.Activity) -> str:
    """What a button carries in place of the name."""
    return hashlib.blake2s(fold(activity.name).encode(), digest_size=6).hexdigest()


class RuleSet:
    def __init__(self, file: model.RuleFile) -> None:
        self.file = file
        self.scope = Scope(file)
        self._frozen: dict[str, str] = {}

    def activity(self, written: model.Activity) -> Activity:
        if written.name not in self._frozen:
            self._frozen[written.name] = combining.only_for(self.file, written).as_text()
        return building.thawed(self._frozen[written.name])

    def is_enabled(self, written: model.Activity) -> bool:
        typed = self.file.values.get(model.key_of(written.enabled), written.enabled)
        try:
            return switch(typed, "enabled")
        except Refusal:
            hint = nearest(written.enabled, self.file.values)
            raise Mistake(
                f"This takes yes, no or the name of a value that is one of them.{hint}", "enabled"
            ) from None

    @cached_property
    def castable(self) -> Term | None:
        typed = self.file.castable
        with inside("castable"):
            return self._about_the_sheet(typed, "number", "ceil(level / 2)", "castable") if typed else None

    @cached_property
    def spell_list(self) -> Term | None:
        typed = self.file.spell_list
        with inside("spell_list"):
            return self._about_the_sheet(typed, "text", "wizard", "free_pages") if typed else None

    @cached_property
    def spell_limit(self) -> tuple[Need, ...]:
        return Writer(self.scope).needs(self.file.spell_limit, "spell_limit")

    @cached_property
    def first_spells(self) -> list[FreeSpells]:
        return self._grants("first_spells", self.file.first_spells)

    @cached_property
    def free_spells(self) -> list[FreeSpells]:
        return self._grants("free_spells", self.file.free_spells)

    def _grants(self, key: str, written: tuple[model.FreeSpells, ...]) -> list[FreeSpells]:
        grants = []
        for place, one in enumerate(written):
            with inside(key, place):
                count = self._about_the_sheet(one.count, "number", "2")
                highest = self._about_the_sheet(one.highest, "number", "2")
                lowest = self._about_the_sheet(one.lowest, "number", "2")
                school = self._about_the_sheet(one.school, "text", "evocation") if one.school else None
                not_of = tuple(self._about_the_sheet(typed, "text", "evocation") for typed in one.not_of)
                if one.spell and key != "first_spells":  # a level-up would tell a hidden spell's name
                    raise Mistake("Only first_spells can name a spell. Leave this out.", "spell")
            grants.append(FreeSpells(count, highest, school, lowest, not_of, one.spell))
        return grants

    @cached_property
    def spellbook(self) -> Spellbook | None:
        book, barred = self.file.spellbook, ("free_pages", "spell.pages")
        if book is None:
            return None
        with inside("spellbook"):
            pages = self._about_the_sheet(book.pages, "number", "100", *barred) if book.pages else None
            each = Writer(self.scope).without_dice(book.pages_per_spell, "number", "max(1, spell.level)")
            if each.reads & {*barred}:
                raise Mistake("A spell's pages can't depend on pages. Write it like max(1, spell.level).")
            when = by_heart = None
            if book.when:
                when = self._about_the_sheet(book.when, "truth", "class != cleric", *barred)
            if book.by_heart:
                by_heart = Writer(self.scope).without_dice(book.by_heart, "truth", "spell.level = 0")
            if by_heart and "spell.is_written" in by_heart.reads:
                raise Mistake(
                    "That can't depend on what is written. Write it like spell.level = 0.", "by_heart"
                )
        return Spellbook(pages, each, when, by_heart)

    @cached_property
    def found_book(self) -> dict[str, Term]:
        """The counts that it gives, by their keys."""
        book, terms = self.file.found_book, {}
        if book is None:
            return {}
        for key in ("first", "gained", *(() if book.has_every_cantrip else ("cantrips",))):
            if typed := getattr(book, key):
                with inside("found_book", key):
                    terms[key] = self._about_the_sheet(typed, "number", "2")
        if book.of_each_level:
            with inside("found_book", "of_each_level"):
                terms["of_each_level"] = Writer(self.scope).without_dice(book.of_each_level, "number", "2")
        return terms

    @cached_property
    def figures_about_casters(self) -> set[str]:
        """The names that the rules for the sheet use, whatever the activities are."""
        alone = RuleSet(self.file)
        alone._check_about_casters()
        _ = [alone.scope.field(name) for name in alone.scope.field_names]
        return {name for _, name in alone.scope.checked}

    @effort.limited()
    def check(self, lent: Container[str] = ()) -> None:
        """`lent` are values of other rules, which may read the answers of steps that aren't here."""
        file = self.file
        _ = self.scope.coins  # it is checked as it is first read
        self._check_names()
        for name in self.scope.field_names:
            self._check_field(name)
        for name in file.values:
            self.scope.stands_alone(name)
        for name in file.tables:
            self.scope.table(name)
        self._check_about_casters()
        for place, written in enumerate(file.activities):
            with inside("activities", place):
                if combining.named(file.activities, written.name) is not written:
                    raise Mistake(f"Another activity is called {quoted(written.name)}. Rename one.", "name")
                self.is_enabled(written)
                building.build(self.scope, written)
        for name, mistake in self.scope.left_to_steps.items():
            if ("values", name) not in self.scope.checked and name not in lent:
                raise mistake

    def _check_about_casters(self) -> None:
        for key in combining.ABOUT_CASTERS:
            getattr(self, key)

    def _check_names(self) -> None:
        taken: set[str] = set()
        for key in ("fields", "values", "tables", "spell_fields"):
            for name in getattr(self.file, key):
                with inside(key, name):
                    check_name(name)
                    full = f"spell.{name}" if key == "spell_fields" else name
                    is_the_sheets = name in names.SHEET_WITH_DEFAULT and key != "fields"
                    if full in taken or is_the_sheets or full in ("spell.level", "spell.school"):
                        raise Mistake(
                            f"{quoted(name)} is already the name of something else. Choose another."
                        )
                    taken.add(full)
        for name in self.file.notes:
            if name not in taken:
                raise Mistake(f"Nothing is called {quoted(name)}.{nearest(name, taken)}", "notes", name)

    def _check_field(self, name: str) -> None:
        field = self.scope.field(name)
        path = (TOP, "spell_fields", name[6:]) if name.startswith("spell.") else (TOP, "fields", name)
        if {"class": "text", "intelligence": "number"}.get(name, field.kind) != field.kind:
            raise Mistake("Class is a word, and intelligence a number. Leave out the type.", *path)
        is_about_a_spell = name.startswith("spell.") or field.per_spell
        if not is_about_a_spell and any(read.startswith("spell.") for read in reads_of(field.terms)):
            raise Mistake("A field of the sheet is about no spell, so it can't read one.", *path)

    def _about_the_sheet(self, typed: str, kind: Kind, example: str, *barred: str) -> Term:
        term = Writer(self.scope).without_dice(typed, kind, example)
        for name in sorted(term.reads):
            if name.startswith(("spell.", "source.", "teacher.")) or name in barred:
                raise Mistake(f"{quoted(name)} can't be read here. Use the sheet, as in {example}.")
        return term
