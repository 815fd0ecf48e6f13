"""What each name means: in a rule file as a whole, and at one place in an activity."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from rules.own.files import model
from rules.own.files.mentions import Declared, Mentions
from rules.own.formulas import effort
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.compiler import Compiler, UnknownName
from rules.own.formulas.functions import PICKED
from rules.own.formulas.tables import LookupTable, look_up
from rules.own.formulas.terms import Number, Term, any_of, common_kind, constant, in_words, made_of, reading
from rules.own.mistakes import TOP, Mistake, inside, quoted
from rules.own.vocabulary import lists, names, others
from rules.own.vocabulary.inputs import Input, as_a_name
from rules.own.vocabulary.names import ROLL_FACTS
from rules.own.vocabulary.periods import days_in
from rules.own.vocabulary.writer import Writer
from rules.values import Refusal
from rules.words.coins import checked_coins, coin_key

SCORE = ".score"  # after a choice among fields, for the number in the chosen one

# The declarations that are being checked, each within the last. Threads share a scope, so it is here.
_UNFINISHED: ContextVar[tuple[tuple[str, str], ...]] = ContextVar("unfinished", default=())
_IN_ORDER = ContextVar("in order", default=False)
_MOST_UNFINISHED = 3  # only names that go round in a circle come so far
_MOST_WITHIN = 8  # values that read answers, each within the last


class Scope:
    """The names of a rule file. Each value, table and field is checked when it is first used."""

    def __init__(self, rules: model.RuleFile) -> None:
        self.rules = rules
        self.about_spells = True
        self.tables: Collection[str] = rules.tables.keys()
        self.field_names = [*rules.fields, *(f"spell.{name}" for name in rules.spell_fields)]
        self.names = dict.fromkeys([*self.field_names, *rules.values, *names.FACTS])
        self._terms: dict[str, Term] = {}
        self._tables: dict[str, LookupTable] = {}
        self._fields: dict[str, Input] = {}
        # Values that mean nothing outside a step, and why. Each may still read the answers of one.
        self.left_to_steps: dict[str, Mistake] = {}
        self.checked: set[Declared] = set()

    @cached_property
    def coins(self) -> Mapping[str, Number]:
        try:
            main, worth = checked_coins(self.rules.coins or {"gp": "1"})
        except Refusal as refusal:
            raise Mistake(str(refusal), TOP, "coins") from None
        worth = worth or {main: 100}
        return {coin_key(name): Fraction(hundredths, 100) for name, hundredths in worth.items()}

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self.rules)

    def term(self, name: str) -> Term:
        if name not in self._terms:
            if name in self.field_names:
                self._terms[name] = _reading_of(self.field(name))
            elif name in self.rules.values:
                if not self.stands_alone(name):
                    raise self.left_to_steps[name].with_traceback(None)
            elif name in names.FACTS:
                return names.FACTS[name]
            else:
                raise Mistake(f"{quoted(name)} can be read only within a step.")
        return self._terms[name]

    def stands_alone(self, value: str) -> bool:
        if value not in self._terms and value not in self.left_to_steps:
            try:
                with self._declaration("values", value):
                    self._terms[value] = self._value(self.rules.values[value])
            except Mistake as mistake:
                self.left_to_steps[value] = mistake
        return value in self._terms

    def table(self, name: str) -> LookupTable:
        if name not in self._tables:
            with self._declaration("tables", name):
                rows = self.rules.tables[name]
                self._tables[name] = self._table(name, rows, as_words=self._holds_words(rows))
        return self._tables[name]

    def filled_in(self, text: str) -> Term:
        return as_a_name(Writer(self).text(text))

    def answer_in_words(self, name: str) -> Term | None:
        return None

    def field(self, name: str) -> Input:
        if name not in self._fields:
            key, own = ("spell_fields", name[6:]) if name.startswith("spell.") else ("fields", name)
            written: model.SheetField = getattr(self.rules, key)[own]
            with self._declaration(key, own):
                if name == "class" and not written.type and not written.choices:
                    written = written.but(type="text")
                if written.per_spell and (key == "spell_fields" or name in names.SHEET_WITH_DEFAULT):
                    raise Mistake("Only a new field of the sheet can be kept for each spell.", "per_spell")
                if written.type == "character":
                    raise Mistake("Only a question can name a character. Put it under a step's ask.", "type")
                field = Writer(self).input(name, written, (written.label or names.label_of(own),))
                field = replace(field, per_spell=written.per_spell)
                self._fields[name] = self._shared(field, written) if written.is_shared else field
                if any(read.startswith(names.EACH) for term in field.terms for read in term.reads):
                    raise Mistake("A field can't go by one that has a value for each answer. Use a number.")
        return self._fields[name]

    def _shared(self, field: Input, written: model.SheetField) -> Input:
        if field.name.startswith("spell.") or field.name in names.SHEET_WITH_DEFAULT:
            raise Mistake("Only a new field, under fields, has “of”, “per” or “reset”. Leave it out.")
        if written.per == "spell":
            raise Mistake("For a value for each spell, write per_spell: yes.", "per")
        if written.per and (written.per_spell or written.per in self.names):
            raise Mistake("This takes the name of one question, as in per: goods, and no per_spell.", "per")
        with inside("reset"):
            reset = days_in(written.reset) if written.reset else 0
            if written.reset and not reset:
                raise Mistake("Write day, week, month, year or a time such as 2 weeks.")
        return replace(field, of=written.of, per=written.per, reset=reset)

    @contextmanager
    def _declaration(self, key: str, name: str) -> Iterator[None]:
        unfinished = _UNFINISHED.get()
        if (key, name) in unfinished or len(unfinished) >= _MOST_UNFINISHED:
            raise Mistake(f"{quoted(name)} depends on itself. Give one of them a plain number.")
        if not unfinished and not _IN_ORDER.get():
            self._check_what_it_uses(key, name)
        token = _UNFINISHED.set((*unfinished, (key, name)))
        try:
            with inside(TOP, key, name):
                yield
            self.checked.add((key, name))
        finally:
            _UNFINISHED.reset(token)

    def _check_what_it_uses(self, key: str, name: str) -> None:
        """Those come first, so that a long chain of names is never checked one within another."""
        token = _IN_ORDER.set(True)
        try:
            for kind, used in list(self._mentions.leading_to((key, name), self.checked)):
                if (kind, used) != (key, name):
                    check = {"tables": self.table, "values": self.stands_alone}.get(kind, self.term)
                    check(f"spell.{used}" if kind == "spell_fields" else used)
        finally:
            _IN_ORDER.reset(token)

    def _value(self, typed: str) -> Term:
        try:
            return Compiler(self).formula(typed)
        except UnknownName as unknown:
            if unknown.path or word_key(typed) != word_key(unknown.name) or unknown.is_a_slip:
                raise
            return constant("text", typed)

    def _holds_words(self, rows: model.Rows) -> bool:
        """If most cells are no formula, the table is one of words. Otherwise such a cell is a slip."""
        cells = list(_cells(rows))
        wordy: list[str] = []
        for cell in cells:
            try:
                Compiler(self).formula(cell)
            except Mistake as mistake:
                if mistake.path:
                    raise
                wordy += [cell] if re.search(r"[^\W\d]{3}", cell) else []
        # Among several different words, one may happen to be a name in another of the campaign's rules.
        is_all_words = len(set(wordy)) > 1 and all(cell.isalpha() for cell in cells)
        return is_all_words or 2 * len(wordy) > len(cells)

    def _table(self, name: str, rows: model.Rows, *, as_words: bool) -> LookupTable:
        table = LookupTable(name)
        if not rows:
            raise Mistake(f"The table {name} has no rows. Write it like {{1: 25, 2: 100}}.")
        for heading, row in rows.items():
            with inside(heading):
                if isinstance(row, dict):
                    table.add(heading, self._table(name, row, as_words=as_words))
                else:
                    table.add(heading, constant("text", row) if as_words else Compiler(self).formula(row))
        table.check()
        return table


class StepScope:
    """The file's names, and those that the steps so far have given a value."""

    def __init__(
        self,
        file: Scope,
        *,
        about_spells: bool,
        foreseen: Mapping[str, Term] | None = None,
        is_taught: bool = False,
    ) -> None:
        self.file, self.about_spells = file, about_spells
        self.coins, self.tables, self.table = file.coins, file.tables, file.table
        self.remembered: dict[str, Term] = {}
        self.work = {name: reading(name, "number") for name in ("progress", "rolls", "spent")}
        # A later step may loop back with another kind of number, so the steps are gone through twice.
        self._foreseen = foreseen
        self.lists: dict[str, tuple[str, ...]] = {}  # the questions that pick several, with their choices
        # Those whose sheets can be read, each with the term that gives their id.
        self.others = {others.TEACHER: reading(others.TEACHER_ID, "text")} if is_taught else {}
        self._unfinished: list[str] = []
        self._of_values = Compiler(self)  # one for all, so that it counts the depth of each within the last

    @property
    def names(self) -> Collection[str]:
        own = [*self.remembered, *self.file.names, *names.WORK]
        choosers = (*self.remembered, *self.file.rules.fields)
        effort.spend(len(choosers) // 4 + len(own) // 200)
        scores = [name + SCORE for name in choosers if self.picks(name)]
        theirs = [f"{who}.{name}" for who in self.others for name in (*self.open_to_others, *scores)]
        return [*own, *scores, *theirs]

    @cached_property
    def open_to_others(self) -> list[str]:
        fields = self.file.rules.fields
        own = (name for name, one in fields.items() if not one.per_spell and not one.is_shared)
        return [*others.OPEN_TO_OTHERS, *own]

    def picks(self, name: str) -> list[str]:
        """The choices of a question or a field, if each names a number on the sheet, as in “Which skill?”."""
        fields = self.file.rules.fields
        if known := self.remembered.get(name):
            choices = sorted(known.can_be or ()) if known.kind == "text" else []
        else:
            choices = list(fields[name].choices) if name in fields else []
        keys = [model.key_of(one) for one in choices]
        on_the_sheet = all(key in (*fields, *names.SHEET_TO_CHANGE) for key in keys)
        return choices if on_the_sheet and all(self.term(key).is_number for key in keys) else []

    def term(self, name: str) -> Term:
        who, _, theirs = name.partition(".")
        # A teacher's level and fee are known without their sheet.
        if theirs and who in self.others and (who in self.remembered or name not in names.FACTS):
            return self._of_another(self.others[who], theirs)
        if name.endswith(SCORE) and self.picks(name.removesuffix(SCORE)):
            return self._score(name.removesuffix(SCORE), self.term)
        if name.startswith(f"{PICKED}:"):
            return lists.picked(self.lists, name.partition(":")[2])
        if name in self.lists:
            return lists.number_picked(name)
        if name in self.file.rules.values and not self.file.stands_alone(name):
            return self._value(name)
        if name in self.remembered:
            known = self.remembered[name]
            if self._foreseen is not None:
                return self._foreseen[name]
            return replace(known, can_be=None) if known.kind == "text" else known
        if name in self.work:
            return self.work[name]
        if name in names.WORK:
            lacking = "roll with degrees" if name == "degree" else "roll" if name in ROLL_FACTS else name
            how = (
                f" Read it after the roll, as in pass: if {name} = 1 then fail." if name == "natural" else ""
            )
            raise Mistake(f"{quoted(name)} has no value here, as no step up to here has a {lacking}.{how}")
        if (field := self.file.rules.fields.get(name)) and field.per and field.per not in self.remembered:
            self.file.term(name)  # its own mistakes come first
            raise Mistake(
                f"{quoted(name)} has a value for each {field.per}, and no step up to here asks for "
                f"{field.per}. Use it in or after the step that does."
            )
        return self.file.term(name)

    def _score(self, chooser: str, term: Callable[[str], Term]) -> Term:
        rows: dict[str, LookupTable | Term] = {
            word_key(one): term(model.key_of(one)) for one in self.picks(chooser)
        }
        return look_up(LookupTable(chooser + SCORE, named=rows), [self.term(chooser)])

    def _of_another(self, who: Term, name: str) -> Term:
        if name.endswith(SCORE):
            return self._score(name.removesuffix(SCORE), partial(self._of_another, who))
        if name not in self.open_to_others:
            raise Mistake(f"{quoted(name)} can't be read on another's sheet. Use a field, or their level.")
        return others.of_their_sheet(who, name, self.file.term(name).kind)

    def _value(self, name: str) -> Term:
        """One that reads the work is worked out where it is used."""
        with inside(TOP, "values", name):
            if name in self._unfinished:
                raise Mistake(f"{quoted(name)} depends on itself. Give one of them a plain number.")
            if len(self._unfinished) >= _MOST_WITHIN:
                raise self.file.left_to_steps[name]
            self._unfinished.append(name)
            try:
                term = self._of_values.formula(self.file.rules.values[name])
            finally:
                self._unfinished.pop()
        self.file.checked.add(("values", name))
        return term

    def filled_in(self, text: str) -> Term:
        return as_a_name(Writer(self).text(text))

    def answer_in_words(self, name: str) -> Term | None:
        if name in self.remembered and name in self.others:
            return others.of_their_sheet(self.others[name], "character mention", "text")
        return reading(name, "text") if name in self.remembered and name in self.lists else None

    def remember(self, name: str, value: Term, *, adds: bool = False) -> None:
        if name not in self.others or name != others.TEACHER:
            check_name(name)
        if name in (*self.lists, *self.others) and value.reads != {name}:
            raise Mistake(f"{quoted(name)} is an answer that only its question can set. Choose another name.")
        file = self.file
        if name in (*file.field_names, *file.rules.values, *file.tables, *names.SHEET_WITH_DEFAULT):
            raise Mistake(
                f"{quoted(name)} is already the name of a field, a value or a table. Choose another."
            )
        earlier = self.remembered.get(name, value)
        kind = common_kind([earlier.kind, value.kind])
        if kind is None:
            raise Mistake(
                f"{quoted(name)} is {in_words(earlier.kind)}, so it can't take {in_words(value.kind)}."
            )
        known = reading(name, kind, None if adds else any_of([earlier, value]))
        self.remembered[name] = replace(known, is_amount=earlier.is_amount or value.is_amount)


def check_name(name: str) -> None:
    if name in names.RESERVED:
        raise Mistake(f"{quoted(name)} already means something. Choose another name, such as my_{name}.")
    if not re.fullmatch(r"(?!d[0-9])[^\W\d]\w{0,39}", name):
        raise Mistake(f"{quoted(name)} can't be a name. Use letters and _, as in library_value.")


def _reading_of(field: Input) -> Term:
    """A field that was never filled in is its default, so reading it is as much work as that."""
    choices = [int(one) if field.kind == "number" else one for one in field.choices]
    term = reading(field.name, field.kind, choices if choices and field.name != "class" else None)
    if field.per:
        term = replace(
            term,
            run=lambda facts: facts.read(names.each_of(field.name, facts.read(field.per))),
            reads=term.reads | {field.per, names.each_of(field.name)},
        )
    parts = [term, *field.terms, *([names.FACTS["spell.name"]] if field.per_spell else [])]
    return replace(
        made_of(field.kind, term.run, *parts), can_be=term.can_be, is_amount=field.type == "amount"
    )


def _cells(rows: model.Rows) -> Iterator[str]:
    for row in rows.values():
        yield from _cells(row) if isinstance(row, dict) else [row]
