"""The vancian prices, tables and rulings."""

from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.rulings import Price, Rulings
from rules.values import Value

NAME = "vancian"

_Entry = Annotated[str, Field(min_length=1, max_length=1000)]


class Commission(Value):
    splendid: Price
    plain: Price


class VancianRulings(Rulings):
    prefix = "vancian."

    target: int = Field(7, ge=2, le=20, description="What 2d6 and the bonus must reach to advance a tracker.")
    scroll_fee: Price = Field(300_00, description="The fee for each roll to scribe a scroll.")
    inscribe_fee: Price = Field(300_00, description="The fee for each roll to inscribe or copy into a book.")
    research_fee: Price = Field(300_00, description="The fee for each research roll.")
    research_extra_steps: int = Field(
        2, ge=0, le=20, description="A research tracker has this many steps more than the spell's level."
    )
    teacher_cap: Literal["total", "teacher"] = Field(
        "total",
        description="What the cap on a taught roll applies to. total: the whole bonus, though a teacher "
        "never lowers it. teacher: the teacher's part alone.",
    )
    teacher_cap_bonus: int = Field(3, ge=0, le=10, description="The cap on a taught roll.")
    research_needs_new_book: bool = Field(
        True, description="Research goes into a book that is still unfinished. Off, a finished one will do."
    )
    highest_copied_level: int = Field(
        6, ge=1, le=limits.SPELL_LEVEL, description="No copy of a book holds a spell above this level."
    )
    books: dict[Annotated[int, Field(ge=1, le=200)], Commission] = Field(
        {
            4: Commission(splendid=1000_00, plain=500_00),
            7: Commission(splendid=2500_00, plain=1250_00),
            9: Commission(splendid=5000_00, plain=2500_00),
        },
        min_length=1,
        description="By the spell levels that it holds: the price of a splendid book, and of a plain copy.",
    )
    disasters: dict[Annotated[int, Field(ge=2, le=8 + limits.SPELL_LEVEL)], _Entry] = Field(
        {},
        description="Your own disasters, by the total that each replaces. Each stays on the sheet until you "
        "clear it. Begin one with “Secret:” and the player gets only the omen.",
    )
    school_disasters: dict[Annotated[str, Field(pattern=r"^\S.* [0-9]{1,2}$", max_length=100)], _Entry] = (
        Field(
            {}, description="The same for one school of magic, by school and total, such as “Necromancy 12”."
        )
    )
