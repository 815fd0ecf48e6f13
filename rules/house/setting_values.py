"""One value of a house rule, or one cell of its table: how it is typed, shown and exported."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules import limits
from rules.values import Refusal
from rules.words import typed
from rules.words.coins import Coinage
from rules.words.money import parse_money, show_money
from rules.words.names import fold
from rules.words.text import clean, cut, fits, length, listing

NONE = "none"
NO_COINS = Coinage("")  # for showing what is no price


def name_key(name: str) -> str:
    """Normalises a name, so that `Round up`, `round-up` and `round_up` all match."""
    return fold(name.replace("_", " ").replace("-", " "))


@dataclass(frozen=True)
class Cell:
    name: str
    kind: Any
    optional: bool
    price: bool
    bounds: dict[str, Any]  # by pydantic's names for them
    unset: str = NONE  # what an optional one is called while it has no value
    formula: bool = False

    @classmethod
    def of(cls, name: str, field: FieldInfo) -> "Cell":
        kind, fields = field.annotation, [field]
        optional = type(None) in get_args(kind)
        if optional:
            fields.append(FieldInfo.from_annotation(get_args(kind)[0]))
            kind = fields[-1].annotation
        assert get_origin(kind) is not Annotated
        bounds = {
            bound: getattr(constraint, bound)
            for one in fields
            for constraint in one.metadata
            for bound in ("ge", "gt", "le", "min_length", "max_length")
            if getattr(constraint, bound, None) is not None
        }
        price = any(one.json_schema_extra == {"price": True} for one in fields)
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        return cls(name, kind, optional, price, bounds, str(extra.get("unset", NONE)), "formula" in extra)

    @property
    def choices(self) -> tuple[Any, ...]:
        if self.kind is bool:
            return True, False
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def is_narration(self) -> bool:
        return self.kind is str and self._longest > limits.SETTING

    @property
    def takes(self) -> str:
        if self.choices:
            what = listing((self.show(choice) for choice in self.choices), "or")
        elif self.price:
            what = "an amount of money"
        elif self.formula:
            what = "a value or a formula"
        elif self.kind is str:
            what = f"text of up to {self._longest:,} characters"
        else:
            least, most = self._range
            start = f"above {least}, up" if "gt" in self.bounds else f"from {least:,}"
            what = f"{'a whole number' if self.kind is int else 'a number'} {start} to {most:,}"
        return f"{what}, or {self.unset}" if self.optional else what

    def parse(self, text: str, coin: Coinage) -> Any:
        if self.optional and fold(text) in ("", NONE, fold(self.unset)):
            return None
        if self.kind is bool:
            return typed.switch(text, self.name)
        if self.price:
            return self._price(text, coin)
        if self.kind is int:
            return typed.whole(text.removesuffix("%"), self.name, *self._range)
        if self.kind is Decimal:
            number = typed.decimal(text, self.name, *self._range)
            if number != self.bounds.get("gt"):
                return number
        elif self.choices:
            for choice in self.choices:
                if name_key(str(choice)) == name_key(text):
                    return choice
        elif fits(clean(text), self._longest) and length(clean(text)) >= self.bounds.get("min_length", 0):
            return clean(text)
        limit = f" of up to {self._longest} characters" if self.formula else ""
        raise Refusal(f"{self.name} takes {self.takes}{limit}, not “{cut(text, 40)}”.")

    def show(self, value: Any, coin: Coinage = NO_COINS) -> str:
        if value is None:
            return self.unset
        if self.kind is bool:
            return "on" if value else "off"
        return show_money(value, coin) if self.price else str(value)

    def export(self, value: Any) -> str:
        """A price goes out as a bare number, which a spreadsheet can add up."""
        return str(Decimal(value) / 100) if self.price and value is not None else self.show(value)

    def _price(self, text: str, coin: Coinage) -> int:
        amount, least = parse_money(text, coin), self.bounds.get("ge", 0)
        if amount < least:
            raise Refusal(f"{self.name} must be {show_money(least, coin)} or more, not “{cut(text, 40)}”.")
        return amount

    @property
    def _range(self) -> tuple[int, int]:
        least = self.bounds.get("ge", self.bounds.get("gt", -limits.HOURS))
        return least, self.bounds.get("le", limits.HOURS)

    @property
    def _longest(self) -> int:
        longest: int = self.bounds.get("max_length", limits.LINE)
        return longest
