"""Reading and showing a field's value or a question's answer, and the other values in a rule's own text."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from rules import limits
from rules.odds.card import figure
from rules.own.files import model
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.terms import Facts, Kind, Number, Result, Term, blank, bounded, made_of, reading
from rules.own.mistakes import nearest, quoted
from rules.own.vocabulary import picks
from rules.own.vocabulary.others import ANYONE, COMPANY, NAMED, NOBODY
from rules.scene import Scene
from rules.values import Refusal
from rules.words.text import cut, listing, one_line, percent, plain
from rules.words.typed import switch, whole
from rules.world.world import World

Value = Callable[[Term], Any]

_LARGEST = 1_000_000_000
_MOST_BUTTONS = 10
_MOST_AS_A_PERCENTAGE = 10  # beyond 1,000%, it is a share of something


Text = tuple[str | Term, ...]  # words, and the formulas that stood in { } among them


def reads_of(pieces: Iterable[str | Term | None]) -> set[str]:
    return {name for piece in pieces if isinstance(piece, Term) for name in piece.reads}


@dataclass(frozen=True, eq=False)
class Input:
    """A field of the sheet or of a spell, or a question."""

    name: str
    label: Text
    type: model.Type
    kind: Kind
    choices: tuple[str, ...] = ()
    default: Term | None = None
    least: Term | None = None
    most: Term | None = None
    step: Term | None = None  # a number or an amount goes up by this, from its least
    several: bool = False  # of its choices are picked, as many as `least` and `most` say
    per_spell: bool = False  # a sheet has one value of it for each spell
    of_gm: bool = False
    secret: bool = False
    of: model.Owner = "character"
    per: str = ""  # it has one value for each answer to the question of this name
    reset: int = 0  # days
    price_of: str = ""  # the question that names a thing. If that is listed, its price is the answer.

    @property
    def is_shared(self) -> bool:
        return bool(self.of != "character" or self.per or self.reset)

    number: int = 0  # of its step, from 1, where several steps ask under one name

    @property
    def key(self) -> str:
        """What tells its answer from any other."""
        return f"{self.name}_{self.number}" if self.number else self.name

    @property
    def terms(self) -> list[Term]:
        parts = (*self.label, self.default, self.least, self.most, self.step)
        return [one for one in parts if isinstance(one, Term)]


@dataclass(frozen=True, eq=False)
class Need:
    holds: Term
    otherwise: Text

    @property
    def terms(self) -> list[Term]:
        return [self.holds, *(one for one in self.otherwise if isinstance(one, Term))]


def in_coin(hundredths: int) -> Number:
    return bounded(Fraction(hundredths, 100))


def usual(field: Input) -> Result:
    """What a field or a question is, with no default."""
    if not field.choices or field.name == "class":
        return blank(field.kind)
    return int(field.choices[0]) if field.kind == "number" else field.choices[0]


def parse(field: Input, typed: str, world: World, value: Value) -> Result:
    what = quoted(plain(world.for_table(said(field.label, world, value))))
    if field.type == "yes-no":
        return switch(typed, what)
    if field.type == "text":
        return cut(one_line(typed), limits.NAME)
    if field.type == "character":
        is_nobody = field.default and word_key(typed) in (NOBODY, "none", "no one", "no", "alone")
        return NOBODY if is_nobody else str(value(reading(NAMED + typed, "text")))
    if field.several:
        return picks.parse(field.choices, typed, *to_pick(field, value))
    if field.type == "choice":
        for choice in field.choices:
            if word_key(choice) == word_key(typed):
                return int(choice) if field.kind == "number" else choice
        hint = nearest(typed, field.choices)
        raise Refusal(f"{what} takes {listing(field.choices, 'or')}, not {quoted(typed)}.{hint}")
    least, most = bounds(field, value)
    if field.type == "number":
        amount: Number = whole(typed, what, math.ceil(least), math.floor(most))
    else:
        amount = in_coin(world.amount(typed))
    if not least <= amount <= most or (field.step and (amount - _first(field, value)) % _step(field, value)):
        raise Refusal(f"{what} takes {takes(field, world, value)}, not {shown(field, amount, world)}.")
    return amount


def to_pick(field: Input, value: Value) -> tuple[int, int]:
    """The fewest and the most, of a question that picks several."""
    least, most = (min(max(0, math.floor(one)), len(field.choices)) for one in bounds(field, value))
    return min(least, most), most


def _first(field: Input, value: Value) -> Any:
    return value(field.least) if field.least else 0


def _step(field: Input, value: Value) -> Any:
    step = value(field.step) if field.step else 1
    return step if step > 0 else 1


def bounds(field: Input, value: Value) -> tuple[Any, Any]:
    least = value(field.least) if field.least else 0 if field.type == "amount" else -_LARGEST
    return least, value(field.most) if field.most else _LARGEST


def takes(field: Input, world: World, value: Value) -> str:
    """What may be typed."""
    if field.type == "character":
        return "another character" + (f", or {NOBODY}" if field.default else "")
    if field.several:
        return f"{picks.how_many(*to_pick(field, value))} of: {picks.together(field.choices)}"
    if field.type in ("choice", "yes-no", "text"):
        return listing(options(field), "or") or "a few words"
    what = "an amount" if field.type == "amount" else "a number"
    least, most = (shown(field, value(term), world) if term else "" for term in (field.least, field.most))
    if least and most:
        what += f" from {least} to {most}"
    elif least or most:
        what += f" of {least} or more" if least else f" up to {most}"
    return f"{what}, in steps of {shown(field, _step(field, value), world)}" if field.step else what


def options(field: Input) -> tuple[str, ...]:
    return ("yes", "no") if field.type == "yes-no" else field.choices


def choices(field: Input, value: Value) -> tuple[str, ...]:
    """Every answer, where there are few enough for a button each."""
    if field.type == "character":
        names = [*filter(None, value(COMPANY).split(";")), *([NOBODY] if field.default else [])]
        return tuple(names) if len(names) <= _MOST_BUTTONS else ()
    if field.several:
        return field.choices if to_pick(field, value) == (1, 1) else ()
    if not (field.type == "number" or field.step) or not field.least or not field.most:
        return options(field)
    least, step = math.ceil(value(field.least)), _step(field, value)
    if field.step and (step % 1 or least != value(field.least)):
        return ()
    numbers = range(least, math.floor(value(field.most)) + 1, int(step))
    return tuple(map(str, numbers)) if len(numbers) <= _MOST_BUTTONS else ()


def assumed(field: Input, value: Value) -> Result:
    """The answer that odds and trials go by: its default, or else yes, the first choice or the least."""
    if field.default:
        default: Result = value(field.default)
        return default
    if field.type == "character":
        return ANYONE
    if field.several:
        least, most = to_pick(field, value)
        return picks.together(field.choices[: min(max(least, 1), most)])
    if field.type in ("number", "amount"):
        least, most = bounds(field, value)
        first, step = _first(field, value), _step(field, value)
        lowest = (
            first + step * math.ceil(Fraction(max(least, 1) - first) / step) if field.step else max(least, 1)
        )
        smallest: Result = min(lowest, most)
        return smallest
    return True if field.type == "yes-no" else usual(field) or "something"


def to_try(field: Input, value: Value) -> list[Result]:
    """The assumed answer, and then a few others for when the rule won't take that."""
    others: list[Result] = [int(one) if field.kind == "number" else one for one in field.choices]
    if field.several:
        ways = combinations(field.choices, len(picks.apart(str(assumed(field, value)))))
        others = [picks.together(one) for one in islice(ways, _MOST_BUTTONS)]
    elif field.step:
        start, step = assumed(field, value), _step(field, value)
        others = [
            start + more * step for more in range(1, 4) if start + more * step <= bounds(field, value)[1]
        ]
    elif field.type == "yes-no":
        others = [True, False]
    elif field.type in ("number", "amount"):
        least, most = bounds(field, value)
        first = max(least, 1)
        usual_ones = (first, first + 1, first + 2, *([most] if field.most else []), 0, 5, 10, 100, 1000)
        others = [one for one in usual_ones if least <= one <= most]
    return list(dict.fromkeys([assumed(field, value), *others]))


def shown(field: Input, result: Any, world: World) -> str:
    if field.type == "character" and result in world.wizards:
        return world.wizards[result].name
    if field.type == "amount":
        return world.coins(math.ceil(result * 100))
    return in_words(field.kind, result, world)


def in_words(kind: Kind, result: Any, world: World) -> str:
    return world.span(math.ceil(result)) if kind == "time" else _figure_or_word(kind, result)


def _figure_or_word(kind: Kind, result: Any) -> str:
    if isinstance(result, bool):
        return "yes" if result else "no"
    if isinstance(result, str):
        return result
    if kind == "share" and abs(result) <= _MOST_AS_A_PERCENTAGE:
        return percent(Fraction(result))
    return f"−{figure(-result)}" if result < 0 else figure(result)


def said(text: Text, world: World, value: Value) -> str:
    def words(piece: Term) -> str:
        result = in_words(piece.shown_as, value(piece), world)
        # A formula can give a hidden spell's name, which its own researcher may not know yet.
        spell = world.spells.called(result) if "spell.name" in piece.reads else None
        return str(spell) if spell and spell.hidden else result

    return "".join(piece if isinstance(piece, str) else words(piece) for piece in text)


def awaited(question: str) -> str:
    """To follow "Waiting for Ada to"."""
    if which := re.fullmatch(r"(?i)(?:with )?which (\w+[^\Ws])\?", question):
        return f"pick {'an' if which[1][0] in 'aeio' else 'a'} {which[1]}."
    return f"answer: {question}"


def name_from(scene: Scene, words: str) -> str:
    """Of an item or a condition."""
    return cut(one_line(plain(scene.for_player(words))), limits.NAME).replace(";", ",") or "?"


def as_a_name(text: Text) -> Term:
    """For a formula that asks after what an effect has named, as in has("Met {character}")."""

    def words(piece: Term, facts: Facts) -> str:
        if piece.kind == "time":
            return str(facts.read(f"span:{math.ceil(piece.run(facts))}"))
        return _figure_or_word(piece.shown_as, piece.run(facts))

    def run(facts: Facts) -> Result:
        return facts.read(
            "name from:" + "".join(one if isinstance(one, str) else words(one, facts) for one in text)
        )

    parts = [one for one in text if isinstance(one, Term)]
    # It reads the campaign's words for things, so it is never worked out before play.
    return made_of("text", run, reading("name from:", "text"), *parts)
