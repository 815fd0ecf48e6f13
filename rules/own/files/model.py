"""The shape of a rule file. It is a stored format, so a default or a key never changes its meaning."""

import json
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator
from typing_extensions import TypeAliasType

from rules import limits as general
from rules.own import limits
from rules.own.mistakes import Mistake, nearest, quoted
from rules.values import Value
from rules.words.text import listing
from rules.world.wizards import Activity as Kind

FORMAT = 1  # of stored rules
FILE_FORMAT = 2  # of files. It differs only in that a rule for spells has the level limit unless it lifts it

NAMED = ("fields", "spell_fields", "values", "tables")  # the keys under which a file declares names

_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Formula = Annotated[str, _SCALAR]
Text = Annotated[str, Field(max_length=general.LINE), _SCALAR]
Name = Annotated[str, Field(min_length=1, max_length=general.NAME), _SCALAR]

Switch = Annotated[bool, WithJsonSchema({"enum": [True, False, "yes", "no"]})]

Source = Literal["nothing", "grimoire", "scroll", "teacher"]
Group = Literal["character", "party", "campaign"]
Owner = Literal[Group, "source"]
Type = Literal["number", "amount", "choice", "yes-no", "text", "character"]

_OTHER_WORDS = {
    "book": "grimoire",
    "spellbook": "grimoire",
    "money": "amount",
    "yes/no": "yes-no",
    "yes or no": "yes-no",
    "switch": "yes-no",
    "wizard": "character",
}


def key_of(typed: str) -> str:
    return "_".join(typed.casefold().replace("-", " ").split())


def _word(typed: Any) -> Any:
    return _OTHER_WORDS.get(typed.casefold(), typed.casefold()) if isinstance(typed, str) else typed


def _whose(typed: Any) -> Any:
    word = _word(typed.split()[-1]) if isinstance(typed, str) and typed.strip() else typed  # each party
    return "source" if word in ("grimoire", "scroll") else word


def _listed(typed: Any) -> Any:
    """One thing needs no list around it."""
    return typed if isinstance(typed, list | tuple) else [typed] if typed else []


def _words(typed: Any) -> Any:
    return [word.strip() for word in typed.split(",")] if isinstance(typed, str) and typed else _listed(typed)


def _named(typed: Any) -> Any:
    if not isinstance(typed, dict):
        return typed or {}
    named: dict[str, Any] = {}
    for name, value in typed.items():
        if key_of(name) in named:
            raise ValueError(Mistake(f"{quoted(name)} is there twice. Keep one.", name))
        named[key_of(name)] = value
    return named


def _in_the_schema(typed_as: Any) -> BeforeValidator:
    """Changes no value. It only tells the JSON schema of a short form."""
    return BeforeValidator(lambda one: one, json_schema_input_type=typed_as)


class Entry(Value):
    """A group of keys. Their case doesn't matter, and one with nothing after it counts as left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)
    SHORT_FORM: ClassVar[str] = ""  # the key that a value stands for, where it is given in place of the group

    @classmethod
    def key_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def from_short_form(cls, typed: Any) -> Any:
        return {cls.SHORT_FORM: typed} if cls.SHORT_FORM else typed

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, typed: Any) -> Any:
        given = typed if isinstance(typed, dict | Entry) else cls.from_short_form(typed)
        if isinstance(given, str):
            text = f"{quoted(given)} needs a key, a colon and a space, as in cost: 50."
            raise ValueError(Mistake(f"{text} The keys here are {listing(cls.key_names())}."))
        if not isinstance(given, dict):
            return given
        for key in given:
            if key_of(key) not in (*cls.key_names(), *cls.model_fields):
                hint = _where_it_belongs(cls.__name__, key_of(key)) or nearest(key_of(key), cls.key_names())
                text = f"{quoted(key)} has no place here.{hint} The keys here are {listing(cls.key_names())}."
                raise ValueError(Mistake(text, key))
        return {key: value for key, value in _named(given).items() if value != ""}

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _where_it_belongs(found_in: str, key: str) -> str:
    if found_in == "Step" and key in ("success", "failure"):
        return f" In a step, write {'pass' if key == 'success' else 'fail'}."
    if found_in == "Activity" and key in Step.key_names():
        return " It belongs under steps."
    if found_in == "RuleFile" and key in (*Activity.key_names(), *Step.key_names()):
        return " It belongs to an activity, under activities."
    return ""


class Need(Entry):
    """What must hold, and what the player is told if it doesn't."""

    if_: Formula = Field(alias="if")
    else_: Text = Field("", alias="else")

    SHORT_FORM = "if"


Needs = Annotated[
    tuple[Need, ...], BeforeValidator(_listed, json_schema_input_type=list[Need | str] | Need | str)
]


def _effects(typed: Any) -> Any:
    """YAML takes `tell gm: Hello` for a key and its value, so they are put together again."""

    def effect(one: Any) -> Any:
        if not isinstance(one, dict):
            return one
        if any(key_of(key) == "if" for key in one) or not all(isinstance(v, str) for v in one.values()):
            return Branch.model_validate(one)
        if len(one) != 1:
            raise ValueError(Mistake("Put each effect on a line of its own, with “- ” before it."))
        return ": ".join(next(iter(one.items())))

    return [effect(one) for one in _listed(typed)]


_AN_EFFECT = {"type": ["string", "object"]}
Effects = Annotated[
    tuple["str | Branch", ...],
    BeforeValidator(_effects),
    WithJsonSchema({"anyOf": [_AN_EFFECT, {"type": "array", "items": _AN_EFFECT}]}),
]


class Branch(Entry):
    """Effects that hang on a condition."""

    if_: Formula = Field(alias="if")
    then: Effects = ()
    else_: Effects = Field((), alias="else")


class Band(Entry):
    """What comes of some of a roll's results."""

    name: Text = ""
    then: Effects = ()


def _bands(typed: Any) -> Any:
    def band(one: Any) -> Any:
        keys = {key_of(key) for key in one} if isinstance(one, dict) else set()
        is_whole = isinstance(one, Band) or (keys & {"name", "then"} and "if" not in keys)
        return one if is_whole else {"then": one}

    return {heading: band(one) for heading, one in typed.items()} if isinstance(typed, dict) else typed


class Input(Entry):
    """Something that a person types: a field of the sheet, or the answer to a question."""

    type: Annotated[Type | None, BeforeValidator(_word)] = None
    choices: Annotated[tuple[Name, ...], BeforeValidator(_words)] = Field((), max_length=limits.CHOICES)
    default: Formula = ""
    min: Formula = ""
    max: Formula = ""
    step: Formula = ""

    @property
    def holds(self) -> Type:
        """Its type, which may go without saying."""
        is_a_switch = self.default.casefold() in ("yes", "no", "true", "false")
        return self.type or ("choice" if self.choices else "yes-no" if is_a_switch else "number")


class SheetField(Input):
    """A field of every character's sheet, or of every spell."""

    label: Text = ""
    casters_only: Switch = False
    per_spell: Switch = False
    of: Annotated[Owner, BeforeValidator(_whose)] = "character"
    per: Annotated[str, BeforeValidator(lambda name: key_of(name) if isinstance(name, str) else name)] = ""
    reset: Formula = ""

    SHORT_FORM = "default"

    @property
    def is_shared(self) -> bool:
        """Whether it is anything more than a plain value of one sheet."""
        return bool(self.of != "character" or self.per or self.reset)


class Question(Input):
    """A question to the player or the GM."""

    question: Text
    pick: Formula = ""
    of: Annotated[Literal["player", "gm"], BeforeValidator(_word)] = "player"
    secret: Switch = False
    price_of: Annotated[str, BeforeValidator(lambda name: key_of(str(name)))] = ""

    SHORT_FORM = "question"


class Degrees(Entry):
    """Grades a check as a critical success, a success, a failure or a critical failure."""

    by: Formula
    up: Formula = ""
    down: Formula = ""

    SHORT_FORM = "by"


class Step(Entry):
    """Its parts are played in this order."""

    name: Text = ""
    when: Formula = ""
    ask: Annotated[
        dict[str, Question], BeforeValidator(_named, json_schema_input_type=dict[str, Question | str])
    ] = Field({}, max_length=limits.QUESTIONS)
    remember: Annotated[dict[str, Formula], BeforeValidator(_named)] = {}
    needs: Needs = ()
    cost: Formula = ""
    time: Formula = ""
    roll: Formula = ""
    shown_as: Text = ""
    degrees: Annotated[Degrees | None, _in_the_schema(Degrees | Formula)] = None
    secret: Switch = False
    pass_: Effects = Field((), alias="pass")
    fail: Effects = ()
    bands: Annotated[dict[str, Band], BeforeValidator(_bands), WithJsonSchema({"type": "object"})] = {}
    then: Effects = ()


class Helpers(Entry):
    """How other characters can join in."""

    how: Annotated[Literal["together", "alongside", "take turns", "free"], BeforeValidator(_word)]
    most: Annotated[int | str, Field(union_mode="left_to_right"), _SCALAR] = 20
    needs: Needs = ()

    SHORT_FORM = "how"


class Activity(Entry):
    """One thing that a character can do in their downtime."""

    name: Name
    kind: Annotated[Kind, BeforeValidator(_word)] = "other"
    description: Text = ""
    enabled: Formula = "yes"
    from_: Annotated[
        tuple[Annotated[Source, BeforeValidator(_word)], ...],
        BeforeValidator(_words, json_schema_input_type=list[Source] | str),
    ] = Field((), alias="from")
    makes: Annotated[
        Literal["entry", "copy", "book"] | None,
        BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word),
    ] = None
    every: Formula = ""
    for_: Annotated[Group, BeforeValidator(_whose)] = Field("character", alias="for")
    approval: Annotated[bool | str, Field(union_mode="left_to_right"), _SCALAR] = False
    exclusive: Switch = False
    longest_break: Formula = ""
    needs: Needs = ()
    helpers: Annotated[Helpers | None, _in_the_schema(Helpers | str)] = None
    goal: Formula = ""
    steps: Annotated[tuple[Step, ...], BeforeValidator(_listed)] = Field(
        min_length=1, max_length=limits.STEPS
    )
    success: Effects = ()
    failure: Effects = ()

    @property
    def is_taught(self) -> bool:
        return "teacher" in self.from_ or (self.kind == "learning" and not self.from_)


class FreeSpells(Entry):
    """Spells that a caster picks at no cost, at the start or at a level-up."""

    count: Formula
    school: Formula = ""
    highest: Formula = "castable"
    lowest: Formula = "0"
    not_of: Annotated[tuple[Formula, ...], Field(max_length=limits.CHOICES)] = ()
    spell: Text = ""

    SHORT_FORM = "count"


Grants = Annotated[
    tuple[FreeSpells, ...],
    BeforeValidator(_listed, json_schema_input_type=list[FreeSpells | Formula] | FreeSpells | Formula),
    Field(max_length=limits.CHOICES),
]


class Spellbook(Entry):
    """Each caster has a book of their own, in which the spells that they learn are written."""

    when: Formula = ""
    pages: Formula = ""
    pages_per_spell: Formula = "1"
    by_heart: Formula = ""

    @classmethod
    def from_short_form(cls, typed: Any) -> Any:
        return {} if _word(typed) in ("yes", "true") else typed


class FoundBook(Entry):
    """How many spells the book of a caster holds, for /item roll."""

    cantrips: Formula = ""
    first: Formula = ""
    gained: Formula = ""
    of_each_level: Formula = ""
    always: Text = ""

    @property
    def has_every_cantrip(self) -> bool:
        return self.cantrips.strip().casefold() == "all"


def _rows(typed: Any) -> Any:
    """A list is a table whose rows are numbered from 1."""
    if isinstance(typed, list):
        if len(typed) == 1 and isinstance(typed[0], str) and "," in typed[0]:
            raise ValueError(
                Mistake(f"Is {quoted(typed[0])} one number? Put a space after each comma of a list.")
            )
        typed = {str(number): row for number, row in enumerate(typed, 1)}
    return {heading: _rows(row) for heading, row in typed.items()} if isinstance(typed, dict) else typed


Rows = TypeAliasType("Rows", "dict[str, str | Rows]")
Fields = Annotated[
    dict[str, SheetField],
    BeforeValidator(_named, json_schema_input_type=dict[str, SheetField | Formula]),
    Field(max_length=limits.FIELDS),
]


class RuleFile(Entry):
    """A set of rules for Spellwright."""

    format: int = FORMAT
    name: Text = ""
    description: Text = ""
    first_steps: Annotated[tuple[Text, ...], BeforeValidator(_listed)] = ()
    coins: dict[str, Formula] = {}
    castable: Formula = ""
    spell_list: Formula = ""
    spell_limit: Needs = ()
    first_spells: Grants = ()
    free_spells: Grants = ()
    spellbook: Annotated[Spellbook | None, _in_the_schema(Spellbook | Formula)] = None
    found_book: FoundBook | None = None
    fields: Fields = {}
    spell_fields: Fields = {}
    values: Annotated[dict[str, Formula], BeforeValidator(_named)] = {}
    tables: Annotated[
        dict[str, Annotated[Rows, BeforeValidator(_rows), WithJsonSchema({"type": ["object", "array"]})]],
        BeforeValidator(_named),
    ] = {}
    notes: Annotated[dict[str, Text], BeforeValidator(_named)] = {}
    activities: Annotated[tuple[Activity, ...], BeforeValidator(_listed)] = Field(
        (), max_length=limits.ACTIVITIES
    )

    def as_text(self) -> str:
        """As it is stored. It is one string, since a database may not keep the order of JSON's keys."""
        return json.dumps({"format": self.format} | self.written(), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_text(cls, stored: str) -> Self:
        return cls.model_validate_json(stored) if stored else cls()
