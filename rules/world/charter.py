"""A campaign's charter: the rules and coins that it plays by, and where its calendar stands."""

from typing import Self

from pydantic import JsonValue, StrictInt, model_validator

from rules.values import Part, WithParts
from rules.words.coins import Coinage
from rules.world.dates import Calendar
from rules.world.wizards import Activity


class Measure(Part):
    """Nothing reads it, but some stored charters have it."""

    key = "measure"

    in_actions: bool = False


class Charter(WithParts):
    """What a campaign plays by, and where its calendar stands."""

    rules: str
    coin: str
    coins: dict[
        str, StrictInt
    ] = {}  # each one's worth in hundredths of `coin`; empty if that is the only one
    day: int = 0
    borrowed: dict[Activity, str] = {}
    house: dict[str, JsonValue] = {}  # by a setting's full name, such as "bank_weeks"
    calendar: Calendar | None = None

    @property
    def coinage(self) -> Coinage:
        return Coinage(self.coin, self.coins)

    @model_validator(mode="after")
    def _check_coins(self) -> Self:
        if fault := self.coinage.fault:
            raise ValueError(fault)
        return self
