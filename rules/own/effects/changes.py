"""Adding to, taking from and setting a value of the work or a field of the sheet."""

import math
import re
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rules import limits
from rules.own.effects import sentences
from rules.own.effects.effect import (
    FIELD,
    Audience,
    Effect,
    Effects,
    Play,
    Reading,
    Supposition,
    Walking,
    WithinTheWork,
)
from rules.own.effects.payments import PERCENT, TAKES, Payment, payment
from rules.own.effects.steering import If
from rules.own.files.model import key_of
from rules.own.formulas.compiler import as_kind
from rules.own.formulas.grammar import check_length, formula_in_words
from rules.own.formulas.terms import Facts, Kind, Term, bounded
from rules.own.mistakes import Mistake, nearest, quoted
from rules.own.stored import with_field
from rules.own.vocabulary import inputs, names, others
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import PROGRESS, label_of
from rules.words.coins import coin_key
from rules.words.text import strong
from rules.world.wizards import Wizard

_NAME = r"((?:\w+(?:\.|['’]s ))?[\w ]+?)"  # perhaps on another's sheet: teacher.renown
_ON_EVERY_SHEET = {
    "xp": (0, limits.XP),
    "level": (1, limits.WIZARD_LEVEL),
    "intelligence": (1, limits.INTELLIGENCE),
}


@dataclass(frozen=True, eq=False)
class Change(Effect):
    """The work's values and the sheet's fields change by the same words, and are told apart by name."""

    FORMS = (
        *Payment.FORMS,  # gain 100 xp
        rf"(add) (.+) to (?:the )?{_NAME}\.?",
        rf"(take|subtract) (.+) from (?:the )?{_NAME}\.?",
        rf"(set) (?:the )?{_NAME} (?:to|=) (.+)",
        r"(remember) ([\w ]+?) (?:as|=) (.+)",
    )

    name: str
    amount: Term
    how: Literal["add", "take", "set"]

    @classmethod
    def read(cls, reader: Reading, match: re.Match[str]) -> Effect | None:
        word = match[1].casefold()
        if word in ("add", "take", "subtract", "set"):
            to, amount = (match[2], match[3]) if word == "set" else (match[3], match[2])
            if len(parts := re.split(r"\.|['’]s ", to)) == 2:
                is_a_purse = key_of(parts[0]) == "party"
                return None if is_a_purse else _of_another(reader, word, parts[0], parts[1], amount)
        if word in ("add", "take", "subtract"):
            return _adding(reader, word, match[2], match[3])
        if word in ("set", "remember"):
            return (_setting if word == "set" else _remembering)(reader, match[2], match[3])
        return _as_if_paid(reader, word, match[2])

    def describe(self, audience: Audience) -> str:
        return formula_in_words(self.written)

    def _read_as(self, walk: Walking) -> str:
        return self.name

    def _changed(self, before: Any, amount: Any) -> Any:
        if self.how == "set":
            return amount
        return bounded(before + amount if self.how == "add" else before - amount)


class ChangeValue(Change, WithinTheWork):
    EXAMPLES = ("add 1 to progress", "take 1 from progress", "remember fine as 2d6")

    def follow(self, walk: Walking) -> None:
        value = self._changed(walk.read(self.name), walk.value_for_later(self.amount, label_of(self.name)))
        walk.remember(self.name, max(0, value) if self.name == PROGRESS else value)


class ChangeField(Change):
    EXAMPLES: ClassVar[tuple[str, ...]] = ("set bonus to 2", "gain 100 xp")

    def play(self, play: Play) -> None:
        walk, field = play.walk, play.walk.facts.fields.get(self.name)
        before, after = walk.read(self.name), self._within_bounds(walk)
        if after != before:
            play.turn.put(with_field(play.wizard, walk.facts.stored_as(field) if field else self.name, after))
            if self.name == "xp" and self.how == "add" and after > before:
                play.tell_deed(f"gains {after - int(before):,} XP")
            else:
                play.tell(self._in_words(play, before, after))

    def suppose(self, walk: Supposition) -> None:
        before, after = walk.read(self._read_as(walk)), self._within_bounds(walk)
        if after != before:
            walk.change_sheet(self._read_as(walk), after)
        # A mean over several answers' values would say nothing.
        if not isinstance(after, str | bool) and self._read_as(walk) == self.name:
            walk.tally.append(((FIELD, self.name), after - before))

    def loss(self, walk: Walking) -> str:
        return f"lower {self.name.replace('_', ' ')}" if self.how == "take" else ""

    def foretold(self, walk: Walking) -> str:
        is_a_figure = self.amount.kind not in ("text", "truth") and self._read_as(walk) == self.name
        return "" if is_a_figure else f"change the {self.name.replace('_', ' ')}"

    @property
    def gives(self) -> bool:
        return self.how != "take"

    def _in_words(self, play: Play, before: Any, after: Any) -> str:
        world, field = play.turn.world, play.walk.facts.fields.get(self.name)
        label = inputs.said(field.label, world, play.walk.value) if field else label_of(self.name)
        was, now = (inputs.shown(field, one, world) if field else f"{one:,}" for one in (before, after))
        return f"{label} goes from {was} to {now}."

    def _within_bounds(self, walk: Walking, sheet: Facts | None = None) -> Any:
        amount, sheet = walk.value(self.amount, label_of(self.name)), sheet or walk
        value = self._changed(sheet.read(self._read_as(walk)), amount)
        field = walk.facts.fields.get(self.name)
        if field and field.most:
            value = min(value, field.most.run(sheet))
        if field and field.least:
            value = max(value, field.least.run(sheet))
        if self.name in _ON_EVERY_SHEET:
            least, most = _ON_EVERY_SHEET[self.name]
            return min(max(math.floor(value), least), most)
        return value


@dataclass(frozen=True, eq=False)
class ChangeTheirField(ChangeField):
    """They agreed to it as they were named. With nobody there, nothing happens."""

    EXAMPLES = ("add 1 to teacher.xp",)

    who: Term

    def play(self, play: Play) -> None:
        walk = play.walk
        if other := walk.facts.other(self.who.run(walk)):
            sheet = others.TheirSheet(walk, other.id)
            before, after = sheet.read(self.name), self._within_bounds(walk, sheet)
            if after != before:
                play.turn.put(with_field(other, self.name, after))
                line = f"{other}'s {self._in_words(play, before, after)}"
                play.tell(line)
                play.turn.tell(f"{play.wizard}'s {strong(play.activity_name)}: {line}", to=other)

    def suppose(self, walk: Supposition) -> None:
        if other := walk.facts.other(self.who.run(walk)):
            after = self._within_bounds(walk, others.TheirSheet(walk, other.id))
            walk.remember(f"{others.SHEET}{other.id}:{self.name}", after)

    def loss(self, walk: Walking) -> str:
        return f"lower another's {self.name.replace('_', ' ')}" if self.how == "take" else ""

    def foretold(self, walk: Walking) -> str:
        other = walk.facts.other(self.who.run(walk))
        verb = {"add": "raise", "take": "lower", "set": "change"}[self.how]
        return f"{verb} {other}'s {self.name.replace('_', ' ')}" if other else ""


def _of_another(reader: Reading, word: str, whose: str, field: str, typed: str) -> Effect:
    scope = reader.scope
    if key_of(whose) not in scope.others:
        raise Mistake(
            f"Nobody is called {quoted(whose)} here.{nearest(whose, scope.others)} "
            "Name them first, with a question of type: character."
        )
    own = _setting(reader, field, typed) if word == "set" else _adding(reader, word, typed, field)
    if not isinstance(own, ChangeField) or own.name not in scope.open_to_others:
        raise Mistake(f"Only a field of their sheet can be changed, as in add 1 to {whose}.xp.")
    return ChangeTheirField(own.name, own.amount, own.how, scope.others[key_of(whose)])


@dataclass(frozen=True, eq=False)
class ChangeShared(ChangeField):
    field: Input
    reading: Term  # of the field, so that the rule counts as reading it, and whatever it goes by

    def play(self, play: Play) -> None:
        walk, name = play.walk, self._read_as(play.walk)
        slot, before, after = walk.facts.slot(name), walk.read(name), self._within_bounds(walk)
        if after == before or (self.field.of == "source" and slot.source is None):
            return
        play.turn.put(keeper := slot.set_to(after))
        play.shares(slot.key, before, after)
        was, now = (inputs.shown(self.field, one, play.turn.world) or "none" for one in (before, after))
        line = walk.facts.label(name) + (f": {now}." if self.how == "set" else f" goes from {was} to {now}.")
        play.tell(line)
        is_the_partys = self.field.of == "party" and not self.field.per_spell
        if is_the_partys and isinstance(keeper, Wizard) and keeper.id != play.wizard.id:
            play.turn.tell(f"{play.wizard}, {strong(play.activity_name)}: {line}", to=keeper)

    @property
    def gives(self) -> bool:
        """To set one is to note how things stand, and leaves nothing owed."""
        return self.how == "add"

    def _read_as(self, walk: Walking) -> str:
        return names.each_of(self.name, walk.read(self.field.per)) if self.field.per else self.name


def _change(reader: Reading, name: str, amount: Term, how: Literal["add", "take", "set"]) -> Change:
    if is_of_the_work(reader, name):
        return ChangeValue(name, amount, how)
    file = reader.scope.file
    if name in file.rules.fields and file.field(name).is_shared:
        return ChangeShared(name, amount, how, file.field(name), reader.scope.term(name))
    return ChangeField(name, amount, how)


def target(reader: Reading, typed: str) -> tuple[str, Kind]:
    name = key_of(typed)
    if name not in _changeable(reader):
        raise Mistake(
            f"There is no {quoted(name)} to change.{nearest(name, _changeable(reader))} "
            f"Make it a field of the sheet, or remember it first, as in remember: {{{name}: 0}}."
        )
    return name, reader.scope.term(name).kind


def is_of_the_work(reader: Reading, name: str) -> bool:
    return name == PROGRESS or name in reader.scope.remembered


def _changeable(reader: Reading) -> list[str]:
    fields = [name for name in reader.scope.file.rules.fields if name != "class"]
    return [PROGRESS, *reader.scope.remembered, *fields, *names.SHEET_TO_CHANGE]


def _as_if_paid(reader: Reading, word: str, typed: str) -> Effect | None:
    scope = reader.scope
    check_length(typed)
    if key_of(typed) in scope.names:
        return None
    found = sentences.amount_of(typed, _changeable(reader), scope.coins)
    if found and any(coin_key(coin) in scope.coins for coin in re.findall(r"([^\W\d]+) ?\+", found[0])):
        raise Mistake(f"That would all count as {found[1]}. Write it like {word} 50 gp and 100 xp.")
    return _adding(reader, "take" if word in TAKES else "add", *found) if found else None


def _adding(reader: Reading, word: str, typed: str, to: str) -> Effect:
    scope, adds = reader.scope, word == "add"
    if key_of(to) in ("money", "purse", "downtime"):
        return payment(reader, "gain" if adds else "pay", typed)
    name, kind = target(reader, to)
    if scope.picks(name):
        return _for_the_chosen(reader, name, f"{word} {typed} {'to' if adds else 'from'}")
    if PERCENT.fullmatch(typed) and not is_of_the_work(reader, name):
        raise Mistake(
            f"A percentage of what? For points, leave out the %. For a share, write {typed} of {name}."
        )
    amount = reader.writer.compiler.formula(typed)
    if kind in ("text", "truth"):
        raise Mistake(f"{quoted(name)} isn't a number. Change it with “set {name} to …”.")
    if name not in scope.remembered or amount.kind != "time":
        amount = as_kind(amount, "number", f"add 1 to {name}")
    if name in scope.remembered:
        scope.remember(name, amount, adds=True)
    return _change(reader, name, amount, "add" if adds else "take")


def _for_the_chosen(reader: Reading, chooser: str, change: str) -> Effect:
    chosen: Effects = ()
    in_short = formula_in_words(f"{change} the chosen {chooser}")
    for choice in reversed(reader.scope.picks(chooser)):
        test = f'{chooser} = "{choice}"'
        holds, then = reader.writer.formula(test, "truth", ""), reader.sentence(f"{change} {key_of(choice)}")
        chosen = (If(test, holds, (then,), chosen, in_short, written=test),)
    return chosen[0]


def _setting(reader: Reading, to: str, typed: str) -> Effect:
    name, kind = target(reader, to)
    if name in reader.scope.remembered and kind != "text":
        return _remembering(reader, name, typed)
    value = reader.writer.formula(typed, kind, f"set {name} to {'1' if kind == 'number' else 'a word'}")
    if name in reader.scope.remembered:
        reader.scope.remember(name, value)
    elif kind == "text":
        reader.writer.compiler.formula(f"{name} = ({typed})")  # refuses a word that isn't among its choices
    return _change(reader, name, value, "set")


def _remembering(reader: Reading, name: str, typed: str) -> Effect:
    value = reader.writer.compiler.formula(typed)
    reader.scope.remember(key_of(name), value)
    return ChangeValue(key_of(name), value, "set")
