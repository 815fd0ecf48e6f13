"""Turns a parsed formula into a term, checking each name and each kind of value on the way."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Protocol

from rules.own import limits
from rules.own.formulas import arithmetic, effort, everyday, functions, throws
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.functions import FUNCTIONS, GATHERINGS, GROUPS, PICKED, truth
from rules.own.formulas.grammar import Node, branches, check_length, parse, tidied, words
from rules.own.formulas.tables import LookupTable, look_up
from rules.own.formulas.terms import Kind, Number, Term, applying, constant, made_of
from rules.own.mistakes import Mistake, nearest, no_coin_called, quoted
from rules.words.coins import KNOWN, coin_key
from rules.words.text import listing

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_UNIT_WORDS = ("minutes", "hours", "days", "weeks", "fortnights", "months", "seasons", "years", "actions")


class Vocabulary(Protocol):
    """The words that a formula may use where it stands."""

    tables: Collection[str]
    about_spells: bool

    @property
    def coins(self) -> Mapping[str, Number]:
        """What each is worth, by its `coin_key`."""
        ...

    @property
    def names(self) -> Collection[str]: ...

    def term(self, name: str) -> Term: ...

    def table(self, name: str) -> LookupTable: ...

    def filled_in(self, text: str) -> Term:
        """Words with formulas in { }, as the name that an effect would make of them."""
        ...


class UnknownName(Mistake):
    """So that the caller can say how a new name is made."""

    def __init__(self, name: str, *, advice: str = "", guess: str = "") -> None:
        what = f"I can't read {quoted(name)}. " if advice else f"I don't know the name {quoted(name)}."
        super().__init__(what + advice + guess)
        self.name, self.is_a_slip = name, bool(guess)
        self.could_be_a_field = not advice and "." not in name


class Compiler:
    """Each kind of node in the grammar has a method of its name."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._depth = 0

    def formula(self, typed: str) -> Term:
        return self.term(self.parse(typed))

    def parse(self, typed: str) -> Node:
        check_length(typed)
        names = [*self.vocabulary.names, *self.vocabulary.tables]
        effort.spend(len(typed) + len(names) // 10)
        return parse(everyday.in_grammars_words(tidied(typed), names))

    def term(self, node: Node) -> Term:
        self._depth += 1
        try:
            if self._depth > limits.DEPTH:
                raise Mistake("That formula is nested too deeply. Work part of it out first, under remember.")
            build: Callable[[Node], Term] = getattr(self, f"_{node.data}")
            return build(node)
        finally:
            self._depth -= 1

    def wording(self, node: Node, choices: Collection[str] = ()) -> Term:
        """Where a word is expected, one that is no name stands for itself, without quotation marks."""
        bare = _bare_words(node)
        if bare is None:
            return self._if_(node, self.wording) if node.data == "if_" else self.term(node)
        is_a_name = bare in self.vocabulary.names and self.vocabulary.term(bare).kind == "text"
        if is_a_name and word_key(bare) not in map(word_key, choices):
            return self.term(node)
        return constant("text", bare)

    def sides_of(self, node: Node) -> tuple[Term, str, Term]:
        """Of a comparison."""
        left, right = branches(node)
        sign = arithmetic.comparison_sign(words(node)[0])
        first = self.term(left)
        return first, sign, self._beside(first, right)

    def _beside(self, first: Term, node: Node) -> Term:
        return self.wording(node, first.can_be or ()) if first.kind == "text" else self.term(node)

    def _parts(self, node: Node) -> list[Term]:
        return [self.term(branch) for branch in branches(node)]

    # Values

    def _number(self, node: Node) -> Term:
        return arithmetic.number(words(node)[0])

    def _text(self, node: Node) -> Term:
        text = words(node)[0][1:-1]
        # Braces around what is no formula are just part of the words, as they are in stored rules.
        with suppress(Mistake):
            if "{" in text:
                return self.vocabulary.filled_in(text)
        return constant("text", text)

    def _brackets(self, node: Node) -> Term:
        return self._parts(node)[0]

    def _name(self, node: Node) -> Term:
        name = words(node)[0]
        if " " in name:
            owner = name.split()[0].removesuffix("'s")
            name = f"{owner}.level" if owner in ("spell", "teacher") else "level"
        if name in self.vocabulary.names:
            return self.vocabulary.term(name)
        if name in _SWITCHES:
            return constant("truth", _SWITCHES[name])
        if name in self.vocabulary.tables:
            raise Mistake(f"{quoted(name)} is a table. Pick a row of it, as in {name}[level].")
        if advice := everyday.advice_on(name):
            raise UnknownName(name, advice=advice)
        raise UnknownName(name, guess=nearest(name, self.vocabulary.names))

    def _dice(self, node: Node) -> Term:
        *number, sides = branches(node)
        if words(sides) == ["d66"]:
            raise Mistake("For a d66's two dice, write 10 * d6 + d6. For a die of 66 sides, write d(66).")
        if branches(sides):
            faces = self._parts(sides)[0]
        else:
            faces = arithmetic.number(words(sides)[0][1:].replace("%", "100"))
        how_many = self.term(number[0]) if number else constant("number", 1)
        return throws.dice(how_many, faces, words(node), self.formula)

    def _lookup(self, node: Node) -> Term:
        name, tables = words(node)[0], self.vocabulary.tables
        if name not in tables:
            raise Mistake(
                f"There is no table called {quoted(name)}.{nearest(name, tables)} "
                f"One is written under tables, like {name}: {{1: 25, 2: 100}}."
            )
        table = self.vocabulary.table(name)
        return look_up(table, [self._row_key(table, key) for key in branches(node)])

    def _row_key(self, table: LookupTable, node: Node) -> Term:
        word = _bare_words(node)
        if word is None or word in self.vocabulary.names:
            return self.term(node)
        tables = [table, *(row for row in table.rows if isinstance(row, LookupTable))]
        is_a_row = any(word_key(word) in one.named for one in tables)
        return constant("text", word) if is_a_row else self.term(node)

    def _call(self, node: Node) -> Term:
        name, given = words(node)[0], branches(node)
        if name in GATHERINGS:
            group = _bare_words(given[0])
            if group not in GROUPS or len(given) != 2:
                raise Mistake(f"Write it like {name}(spells, spell.level) or {name}(helpers, level).")
            return functions.over(group, GATHERINGS[name], self.term(given[1]))
        if name in self.vocabulary.tables:
            return self._lookup(node)
        if name == PICKED and len(given) == 1:
            return self.vocabulary.term(f"{PICKED}:{self.wording(given[0]).fixed_value}")
        if name not in FUNCTIONS:
            known = [*FUNCTIONS, *GATHERINGS, PICKED, "if"]
            raise Mistake(
                f"There is no function {quoted(name)}.{nearest(name, known)} There are {listing(known)}."
            )
        function = FUNCTIONS[name]
        if not function.least <= len(given) <= function.most:
            raise Mistake(f"Write it like {function.example}, with a space after each comma between numbers.")
        return function.build(*map(self.wording if function.takes_words else self.term, given))

    def _if_(self, node: Node, result: Callable[[Node], Term] | None = None) -> Term:
        given = branches(node)
        is_result = [place % 2 == 1 or place == len(given) - 1 for place in range(len(given))]
        builders = [result if result and flag else self.term for flag in is_result]
        return functions.choose(*(build(branch) for build, branch in zip(builders, given, strict=True)))

    # Units and coins

    def _unit(self, node: Node) -> Term:
        inner, unit = branches(node)[0], arithmetic.one_unit(words(node)[0])
        if inner.data == "multiply" and words(inner) == ["/"]:
            first, second = self._parts(inner)
            if first.kind == "time":  # time / 1 day
                return arithmetic.divide(first, arithmetic.multiply(second, unit))
            return arithmetic.multiply(arithmetic.divide(first, second), unit)
        return arithmetic.multiply(self.term(inner), unit)

    def _per_unit(self, node: Node) -> Term:
        return self._rate(self._parts(node)[0], words(node)[0].split()[1])

    def _rate(self, amount: Term, unit: str) -> Term:
        periods = arithmetic.divide(self.vocabulary.term("time"), arithmetic.one_unit(unit))
        return arithmetic.multiply(amount, periods)

    def _percent(self, node: Node) -> Term:
        return arithmetic.multiply(self._parts(node)[0], constant("share", Fraction(1, 100)))

    def _word(self, node: Node) -> Term:
        inner, word = branches(node)[0], words(node)[0]
        if inner.data == "word" and coin_key(f"{words(inner)[0]} {word}") in self.vocabulary.coins:
            inner, word = branches(inner)[0], f"{words(inner)[0]} {word}"  # gold pieces
        return self._in_coin(self.term(inner), word)

    _symbol = _word

    def _more_coins(self, node: Node) -> Term:
        number, coin = words(node)
        if branches(node)[0].data not in ("word", "more_coins"):
            raise Mistake(f"There is a space before {quoted(number)}. Write a thousand as 1,000 or 1000.")
        return arithmetic.add(self._parts(node)[0], self._in_coin(arithmetic.number(number), coin))

    def _in_coin(self, amount: Term, word: str) -> Term:
        coins = self.vocabulary.coins
        if coin_key(word) in coins:
            worth = arithmetic.multiply(amount, constant("number", coins[coin_key(word)]))
            return replace(worth, is_amount=True)
        if coin_key(word) in KNOWN:
            raise Mistake(no_coin_called(word, coins))
        if word in self.vocabulary.names:
            how = " To take some, use the effect “lose 100 xp”." if word == "xp" else ""
            raise Mistake(f"A sign is missing before {quoted(word)}. To multiply, write 2 * {word}.{how}")
        if advice := everyday.advice_on(word):
            raise Mistake(f"I can't read {quoted(word)}. {advice}")
        raise Mistake(
            f"{quoted(word)} is neither a coin nor a unit of time.{nearest(word, [*coins, *_UNIT_WORDS])} "
            f"Write it like 50 {next(iter(coins))} or 2 weeks."
        )

    # Arithmetic

    def _sign(self, node: Node) -> Term:
        return arithmetic.add(constant("zero", 0), self._parts(node)[0], -1 if words(node) == ["-"] else 1)

    def _add(self, node: Node) -> Term:
        everyday.refuse_a_range(node)
        (first, second), last = self._parts(node), branches(node)[1]
        if last.data == "unit" and second.kind == "time" and first.is_number:  # d4 + 1 weeks
            first = arithmetic.multiply(first, arithmetic.one_unit(words(last)[0]))
        if last.data == "percent" and first.kind == "number":
            raise Mistake(
                "A percentage of what? For a tenth more, write * 110%. In a chance, give each number a %."
            )
        return arithmetic.add(first, second, -1 if words(node) == ["-"] else 1)

    def _multiply(self, node: Node) -> Term:
        sign, last = words(node)[0], branches(node)[1]
        word = _bare_words(last) or ""
        if sign in ("per", "/") and f"{word}s" in _UNIT_WORDS and word not in self.vocabulary.names:
            return self._rate(self.term(branches(node)[0]), word)
        everyday.refuse_a_rate(node)
        if sign == "per" and word == "level" and self.vocabulary.about_spells:
            raise Mistake("Whose level? Write “per spell level” or “per character level”.")
        if sign == "per" and last.data in ("number", "word"):
            sign = "/"  # 1 day per 1,000 gp
        parts = self._parts(node)
        term = (arithmetic.divide if sign == "/" else arithmetic.multiply)(*parts)
        wholes = (one for one in parts if one.kind == "number" and sign != "/")
        is_of_one = any(sign == "of" or min(one.can_be or [0]) >= 100 for one in wholes)
        return replace(term, is_amount=True) if is_of_one and term.kind == "share" else term

    def _power(self, node: Node) -> Term:
        return arithmetic.power(*self._parts(node))

    # Conditions

    def _compare(self, node: Node) -> Term:
        return arithmetic.compare(*self.sides_of(node))

    def _among(self, node: Node) -> Term:
        first = self.term(branches(node)[0])
        others = [self._beside(first, other) for other in branches(node)[1:]]
        if not first.rolls:
            found = reduce(_either, [arithmetic.compare(first, "=", other) for other in others])
        elif all(one.is_number and one.kind != "share" for one in (first, *others)):
            found = applying("truth", lambda rolled, *listed: rolled in listed, first, *others)
        else:
            raise Mistake("Roll those dice first, and then ask whether the roll is in the list.")
        return found if words(node) == ["in"] else _denied(found)

    def _not_(self, node: Node) -> Term:
        return _denied(truth(self._parts(node)[0]))

    def _or_(self, node: Node) -> Term:
        first, last = branches(node)
        word = _bare_words(last)
        is_a_value = last.data == "number" or word not in (None, *self.vocabulary.names, *_SWITCHES)
        if first.data == "compare" and words(first)[0] in ("=", "is") and is_a_value:
            raise Mistake("For one of several, write it like class in (cleric, druid) or d6 in (5, 6).")
        return _either(*map(truth, self._parts(node)))

    def _and_(self, node: Node) -> Term:
        first, second = map(truth, self._parts(node))
        return made_of("truth", lambda facts: first.run(facts) and second.run(facts), first, second)


def as_kind(term: Term, kind: Kind, example: str) -> Term:
    """Refuses a term that doesn't give what its place needs."""
    if kind == "truth":
        return truth(term)
    if kind == "number" and term.kind == "truth":
        return arithmetic.as_number(term)
    if kind == "number" and term.kind == "share" and term.rolls:
        return replace(term, is_amount=True)
    if term.kind == kind or (kind == "number" and term.is_number):
        return term
    if kind == "time" and term.kind == "zero":
        return replace(term, kind="time")
    needed = {"time": "a time with its unit: hours, days or weeks", "text": "a word"}.get(kind, "a number")
    raise Mistake(f"This needs {needed}, as in {example}.")


def _either(first: Term, second: Term) -> Term:
    return made_of("truth", lambda facts: first.run(facts) or second.run(facts), first, second)


def _denied(term: Term) -> Term:
    return applying("truth", lambda holds: not holds, term)


def _bare_words(node: Node) -> str | None:
    """`cleric`, `magic-user` or `white wizard`, which the grammar took for names, a difference and a coin."""
    if node.data == "name":
        return words(node)[0]
    if node.data in ("word", "unit") and (head := _bare_words(branches(node)[0])):
        return f"{head} {words(node)[0]}"
    if node.data == "add" and words(node) == ["-"]:
        head, tail = map(_bare_words, branches(node))
        return f"{head}-{tail}" if head and tail else None
    return None
