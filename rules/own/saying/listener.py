"""What is known while one rule is read, and what the reading adds: fields, questions and remarks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.own.effects.reading import EffectReader
from rules.own.files import model
from rules.own.files.model import RuleFile, key_of
from rules.own.formulas import effort
from rules.own.formulas.compiler import Compiler
from rules.own.formulas.terms import Term, reading
from rules.own.mistakes import Mistake, nearest, quoted
from rules.own.vocabulary import names
from rules.own.vocabulary.scope import Scope, StepScope, check_name
from rules.words.coins import coin_key
from rules.words.text import listing

ABILITIES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
ABILITY = "|".join([*ABILITIES.values(), *ABILITIES])
_LARGEST_BONUS = 5  # an ability whose field starts no higher holds the modifier itself

Readings = Mapping[str, int]  # which reading the GM chose, by the topic of each question


class TwoReadings(Mistake):
    """A question to the GM. To go on, read the same text again with `topic` among the readings."""

    def __init__(self, topic: str, question: str, choices: Mapping[str, str]) -> None:
        ways = [f"“{how}” ({label[0].lower()}{label[1:]})" for label, how in choices.items()]
        super().__init__(f"{question} Write it like {listing(ways, 'or')}.")
        self.topic, self.question, self.labels = topic, question, tuple(choices)


@dataclass
class Listener:
    file: RuleFile
    readings: Readings = field(default_factory=dict)
    about_spells: bool = False
    has_cost: bool = False
    has_time: bool = False
    has_sources: bool = False
    every: int = 0  # days
    roll: str = ""
    gains: tuple[str, ...] = ()  # what success brings
    steps: tuple[str, ...] = ()  # their names
    remembered: dict[str, Term] = field(default_factory=dict)
    makes_fields: bool = True
    reads_hits: bool = False  # as in “10 gp for each success”, which only a pool of dice can answer
    fields: dict[str, model.SheetField] = field(default_factory=dict)
    questions: dict[str, dict[str, Any]] = field(default_factory=dict)  # to the player, for this step
    remarks: list[str] = field(default_factory=list)

    def choose(self, topic: str, question: str, choices: Mapping[str, str]) -> int:
        """`choices` has each button's label, the likeliest first, and words that say it beyond doubt."""
        if self.readings.get(topic) not in range(len(choices)):
            raise TwoReadings(topic, question, choices)
        return self.readings[topic]

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def ask(self, name: str, question: str, **details: str) -> str:
        self.questions[name] = {"question": question, **details}
        self.remembered[name] = reading(name, "number")
        return name

    @property
    def all_fields(self) -> dict[str, model.SheetField]:
        return self.file.fields | self.fields

    @property
    def own_names(self) -> list[str]:
        return [*self.remembered, *self.all_fields, *self.file.values]

    @property
    def main_coin(self) -> str:
        return next((name for name, worth in self.file.coins.items() if worth == "1"), "gp")

    def coin(self, word: str) -> str:
        key = coin_key(word)
        found = next((name for name in self.file.coins or ["gp"] if coin_key(name) == key), "")
        return found or (self.main_coin if key in ("coin", "money") else "")

    def scope(self) -> StepScope:
        effort.spend(20 + len(self.own_names))
        scope = StepScope(
            Scope(self.file.model_copy(update={"fields": self.all_fields})), about_spells=self.about_spells
        )
        lacking = {"cost": not self.has_cost, "time": not self.has_time}
        scope.work |= {
            name: reading(name, kind) for name, kind in names.WORK.items() if not lacking.get(name)
        }
        scope.remembered |= self.remembered
        return scope

    def formula(self, typed: str) -> Term | None:
        """None unless the rule language takes it as it stands."""
        try:
            return Compiler(self.scope()).formula(typed)
        except Mistake:
            return None

    def is_an_effect(self, typed: str) -> bool:
        try:
            reader = EffectReader(self.scope(), self.steps)
            reader.step = 0  # or `repeat` and `go to` would be taken for a line of text
            reader.effects([typed])
        except Mistake:
            return False
        return True

    def known(self, words: str) -> str:
        """The field or value that these words name, if any."""
        key = key_of(words.replace("'", ""))
        forms = [
            key,
            key.removesuffix("s"),
            f"{key}s",
            *(f"{key}_{end}" for end in ("bonus", "skill", "mod")),
        ]
        forms += [short if key == full else full for short, full in ABILITIES.items() if key in (short, full)]
        by_key = {name.replace("'", ""): name for name in self.own_names}
        return next((by_key[form] for form in forms if form in by_key), "")

    def field(self, words: str, default: str = "0") -> str:
        """Gives every sheet a new field, unless the words look like a slip for a name that there is."""
        if found := self.known(words):
            return found
        name = key_of(words.replace("'", ""))
        usual = [*self.own_names, "level", "intelligence", "advantage", "disadvantage"]
        if not self.makes_fields or self.slip_for(name, usual):
            raise Mistake(
                f"I don't know the name {quoted(words)}.{nearest(name, usual)} "
                f"If it is a new one, list it under fields, as in {name}: {default}."
            )
        check_name(name)
        self.fields[name] = model.SheetField(default=default)
        return name

    def slip_for(self, word: str, among: Iterable[str]) -> str:
        from rapidfuzz import fuzz  # imported when first needed, to keep an idle bot small

        return next((one for one in among if fuzz.ratio(word, one) >= 80), "")

    def default_of(self, name: str) -> int | None:
        written = self.all_fields.get(name)
        return int(written.default) if written and re.fullmatch(r"[+-]?[0-9]{1,9}", written.default) else None

    def ability(self, word: str, use: str) -> str:
        """`use` is modifier, score, or empty where the words leave it open."""
        full = ABILITIES[word[:3]]
        bonus = self.known(f"{full} mod") or self.known(f"{word[:3]} mod") or self.known(f"{full} modifier")
        name = self.known(word) or self.known(word[:3]) or self.known(full)
        if bonus and use != "score" and name in ("", bonus):
            return bonus
        default = self.default_of(name)
        if name != "intelligence" and default is not None and default <= _LARGEST_BONUS:
            return name
        if not use:
            title = full.capitalize()
            choices = {f"{title} modifier": f"{word} modifier", f"{title} score": f"{word} score"}
            question = f"Is {quoted(word)} the modifier (14 gives +2), or the whole score?"
            use = ("modifier", "score")[self.choose("ability", question, choices)]
        name = name or (full if full == "intelligence" else self.field(full, "10"))
        return f"modifier({name})" if use == "modifier" else name

    def level(self) -> str:
        if not self.about_spells:
            return "level"
        choices = {"Spell level": "per spell level", "Character level": "per character level"}
        return ("spell.level", "level")[self.choose("level", "Whose level is meant?", choices)]
