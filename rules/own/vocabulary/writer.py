"""The formulas, texts, needs and questions that several parts of a rule file are written in."""

import re
from typing import Protocol

from rules.own.files import model
from rules.own.formulas.arithmetic import check_choice, word_key
from rules.own.formulas.compiler import Compiler, Vocabulary, as_kind
from rules.own.formulas.grammar import formula_in_words
from rules.own.formulas.terms import Kind, Term, constant, reading
from rules.own.mistakes import Mistake, inside
from rules.own.vocabulary import lists, others
from rules.own.vocabulary.inputs import Input, Need, Text


class Place(Vocabulary, Protocol):
    def answer_in_words(self, name: str) -> Term | None:
        """For an answer that a text gives otherwise than a formula reads it."""


class Writer:
    """Checks the small pieces that several parts of a file are written in."""

    def __init__(self, scope: Place) -> None:
        self.scope, self.compiler = scope, Compiler(scope)

    def formula(self, typed: str, kind: Kind, example: str) -> Term:
        node = self.compiler.parse(typed)
        term = self.compiler.wording(node) if kind == "text" else self.compiler.term(node)
        return as_kind(term, kind, example)

    def without_dice(self, typed: str, kind: Kind, example: str) -> Term:
        term = self.formula(typed, kind, example)
        if term.rolls:
            raise Mistake(
                "Dice can't be rolled here. Roll them in a step, under remember, and use that name."
            )
        return term

    def text(self, typed: str) -> Text:
        pieces = re.split(r"\{([^{}]*)\}", typed)
        return tuple(
            self._mention(piece) if place % 2 else piece for place, piece in enumerate(pieces) if piece
        )

    def needs(self, written: tuple[model.Need, ...], key: str = "needs") -> tuple[Need, ...]:
        needs = []
        for place, need in enumerate(written):
            with inside(key, place, "if"):
                holds = self.without_dice(need.if_, "truth", "level >= 5")
            with inside(key, place, "else"):
                otherwise = self.text(need.else_) or (
                    f"That needs: {formula_in_words(need.if_)}. /activity show has the rule.",
                )
            if any(isinstance(piece, Term) and piece.rolls for piece in otherwise):
                raise Mistake("Dice can't be rolled in a refusal.", key, place, "else")
            needs.append(Need(holds, otherwise))
        return tuple(needs)

    def input(self, name: str, written: model.Input, label: Text) -> Input:
        type_ = written.holds
        pick = written.pick if isinstance(written, model.Question) else ""
        if pick or (written.choices and isinstance(written, model.Question) and written.max):
            return lists.several(self.without_dice, name, written, label, pick)
        if type_ == "character" and word_key(written.default) not in ("", others.NOBODY, "none"):
            raise Mistake("The only default for a character is nobody.", "default")
        if (type_ == "choice") != bool(written.choices):
            raise Mistake(
                "A choice, and nothing else, has choices. Write them like choices: [town, city].", "type"
            )
        if len(set(map(word_key, written.choices))) < len(written.choices):
            raise Mistake("One of the choices is there twice. Keep one.", "choices")
        kind: Kind = (
            "truth" if type_ == "yes-no" else "text" if type_ in ("choice", "text", "character") else "number"
        )
        if written.choices and all(re.fullmatch(r"-?[0-9]{1,9}", choice) for choice in written.choices):
            kind = "number"
        terms: dict[str, Term] = {}
        for key in ("default", "min", "max", "step"):
            if typed := getattr(written, key):
                with inside(key):
                    if key != "default" and type_ not in ("number", "amount"):
                        raise Mistake("Only a number or an amount has a min, a max and a step. Leave it out.")
                    terms[key] = self._default(typed, kind, written.choices)
        default, least, most, step = map(terms.get, ("default", "min", "max", "step"))
        if step and (size := step.fixed_value) is not None:
            if size <= 0 or (type_ == "number" and size % 1):
                raise Mistake("A step is above 0, and a number's is whole, as in step: 100.", "step")
            usual, first = default.fixed_value if default else None, least.fixed_value if least else 0
            if usual is not None and first is not None and (usual - first) % size:
                raise Mistake("The default isn't one of the steps. They are counted from min.", "default")
        if default and type_ == "character":
            default = constant("text", others.NOBODY)
        return Input(name, label, type_, kind, written.choices, default, least, most, step)

    def _default(self, typed: str, kind: Kind, choices: tuple[str, ...]) -> Term:
        if re.fullmatch(r"[0-9]+ ?%", typed) and kind == "number":
            raise Mistake("Leave out the %. A skill of 40 is then rolled as d100 <= skill.")
        if kind != "text":
            return self.without_dice(typed, kind, "0")
        if choice := next((one for one in choices if word_key(one) == word_key(typed)), None):
            return constant("text", choice)
        if "(" not in typed and typed.casefold() not in self.compiler.vocabulary.names:
            if choices:
                check_choice(typed, frozenset(choices))
            return constant("text", typed)
        term = self.without_dice(typed, kind, "town")
        for word in term.can_be or () if choices else ():
            check_choice(word, frozenset(choices))
        return term

    def _mention(self, typed: str) -> Term:
        """What stands within { } in a text: someone or something by name, or a formula."""
        word = {"name": "character", "spell.name": "spell"}.get(word_key(typed), word_key(typed))
        if answer := self.scope.answer_in_words(model.key_of(typed)):
            return answer
        if word in ("character", "spell", "source", "teacher"):
            return reading("spell.mention" if word == "spell" else f"{word} mention", "text")
        return self.compiler.formula(typed)
