"""Rulings, prices and tables: typed data that a campaign's house rules override.

A ruling is a field with a description. It is a switch, a number, a choice, a `Price`, or a table:
a dict from a number or a name to one of those, to text, or to a `Value` whose fields are its columns.
"""

from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules import limits
from rules.values import Value

# A price is stored in hundredths of a coin. The GM types and reads it as money.
Price = Annotated[int, Field(ge=0, le=limits.MONEY, json_schema_extra={"price": True})]


class Rulings(Value):
    prefix: ClassVar[str]  # starts its settings' names: the system's name and a full stop
    read_only_by: ClassVar[dict[str, tuple[str, ...]]] = {}  # by activity: the settings that no other reads

    @classmethod
    def as_meant(cls, name: str, typed: Any, was: Any) -> tuple[Any, str]:
        """What to store for a value that a GM has typed, and why if that is another. It may refuse."""
        return typed, ""


def _trust(description: str) -> Any:
    return Field(None, description=description, json_schema_extra={"unset": "as trust_players"})


class CommonRulings(Rulings):
    prefix = ""

    hours_per_day: int = Field(8, ge=1, le=24, description="Hours in a working day.")
    hours_per_week: int = Field(56, ge=1, le=168, description="Hours of downtime that a week grants.")
    hours_per_action: int = Field(56, ge=1, le=1000, description="Hours that one downtime action costs.")
    bank_weeks: int = Field(4, ge=1, le=520, description="The weekly grant stops at this many weeks in hand.")
    bank_days: int | None = Field(
        None,
        ge=1,
        le=3650,
        description=(
            "The most days of downtime that weeks, advances and rewards leave in hand. It replaces "
            "bank_weeks."
        ),
    )
    time_by_clock: bool = Field(
        True, description="Weeks and advances give downtime. Off, only the GM's rewards and grants do."
    )
    show_time: Literal["hours", "days"] | None = Field(
        None,
        description="Cards give downtime in hours or in days, and not in the rules' own unit.",
        json_schema_extra={"unset": "as the rules count"},
    )
    price_factor: Decimal = Field(
        Decimal(1), gt=0, le=1000, description="A borrowed system's prices are multiplied by this."
    )
    blind_rolls: bool = Field(
        False, description="Every roll goes to the GM, and the player is told only the result."
    )
    quiet: bool = Field(False, description="Open rolls and finished work go to the player, not the table.")
    hidden_spells: bool = Field(
        False,
        description="Spells that are added, imported or invented begin hidden, until a character finds them.",
    )
    sell_percent: int = Field(
        50, ge=0, le=100, description="The percentage of its list price that selling a thing pays."
    )
    routine_income: Price = Field(
        100_00, description="The largest income that Approve all takes. You answer a larger one on its own."
    )
    trust_players: bool = Field(
        False,
        description=(
            "Players edit sheets, report income and draw on a party's purse without the GM's approval. "
            "Each kind of change follows this, unless its own setting is on or off."
        ),
    )
    trust_new_characters: bool | None = _trust("A new character needs no approval.")
    trust_sheets: bool | None = _trust(
        "A change to a sheet needs no approval, unless it gives a level or XP."
    )
    trust_levels: bool | None = _trust("A level or XP needs no approval.")
    trust_first_spells: bool | None = _trust("A caster's first spells need no approval.")
    trust_imports: bool | None = _trust(
        "A player's file needs no approval, unless it brings a character, level or income that would."
    )
    trust_income: bool | None = _trust("Income needs no approval, up to income_ceiling.")
    trust_party_purse: bool | None = _trust("Drawing on the party's purse needs no approval.")
    income_ceiling: Price | None = Field(
        None,
        description="The most income that one member takes on trust in a week, over all their characters.",
    )
    characters_per_member: int | None = Field(
        None,
        ge=1,
        le=limits.WIZARDS,
        description="The most characters that one member plays. The retired don't count. A GM has no cap.",
    )
