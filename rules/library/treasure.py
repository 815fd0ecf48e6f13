"""Drawing the spells of a found book or scroll from the campaign's catalogue."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from rules import limits
from rules.library.treasure_words import FoundKind, one_of
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.system import FoundBook, FoundSpell
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.names import fold
from rules.words.text import count
from rules.world.spells import Spell
from rules.world.wizards import Wizard
from rules.world.world import World

_FIRST_SPELLS = 4  # where the rules don't say. Each level gained adds one.
_INTELLIGENCE = 19  # the maker's: enough for spells of every level
_BOOK_CLASSES = frozenset({"wizard", "magic-user", "arcane"})
_WEIGHTS = {"common": 20, "uncommon": 5, "rare": 1, "very rare": 1, "unique": 0}
_MORE_SPELLS = "add spells with /spell import or /spell add"


def gained_by_level(scene: Scene) -> Iterator[tuple[Scene, FoundSpell]]:
    """The maker at each level that they gained, and a spell for it: of the new level, if one has opened."""
    before = scene.of(scene.wizard.but(level=1)).castable
    for level in range(2, scene.wizard.level + 1):
        then = scene.of(scene.wizard.but(level=level))
        if (castable := then.castable) >= 1:
            yield then, FoundSpell(1, castable, castable, exactly=castable > before)
        before = castable


@dataclass(frozen=True)
class Treasure:
    """What a caster of one level could have left behind."""

    world: World
    rulebook: Rulebook
    kind: FoundKind
    level: int
    school: str = ""

    @cached_property
    def maker(self) -> Scene:
        maker = Wizard(id="", player_id=0, name="its maker", level=self.level, intelligence=_INTELLIGENCE)
        return Scene(self.world, self.rulebook, maker, by_gm=True)

    @cached_property
    def book(self) -> FoundBook:
        """The general rule, as the campaign's chapters change it."""
        top = self.maker.castable
        gained = (replace(spell, highest=top) for _, spell in gained_by_level(self.maker))
        listed = any(_BOOK_CLASSES & one.thing.classes.keys() for one in self.world.spells.listed)

        def level_of(spell: Spell) -> int | None:
            is_of_others = listed and spell.classes and not _BOOK_CLASSES & spell.classes.keys()
            return None if is_of_others else spell.level

        rule = f"{_FIRST_SPELLS} first spells, and 1 more for each level gained"
        book = FoundBook(rule, (*[FoundSpell(1, top, 1)] * _FIRST_SPELLS, *gained), level_of)
        for chapter in self.rulebook.chapters:
            book = chapter.found_book(self.maker, book)
        return book

    def level_of(self, spell: Spell) -> int:
        level = self.book.level_of(spell)
        return spell.level if level is None else level

    def roll(self, dice: Dice) -> list[Spell]:
        if not self.world.spells.listed:
            raise Refusal(f"The catalogue has no spells to draw from. First {_MORE_SPELLS}.")
        top = self.maker.castable
        if top < 1:
            raise Refusal(f"A caster of level {self.level} casts no spells here. Choose a higher level.")
        if self.kind == "scroll":
            return self._draw(dice, [FoundSpell(1, top, top)], [])
        places, spells = sorted(self.book.spells, key=_narrowest), list[Spell]()
        if len(places) > limits.ITEM_SPELLS:
            raise Refusal(f"A book holds {limits.ITEM_SPELLS} spells at most. Choose a lower level.")
        for spell in self._stock:
            if self.book.always(spell):
                spells.append(spell)
                if taken := next((place for place in places if self._fits(spell, place)), None):
                    places.remove(taken)
        return sorted(self._one_volume(self._draw(dice, places, spells)), key=self.level_of)

    def pages_filled(self, spells: Iterable[Spell]) -> int:
        return sum(map(self.book.pages_of, spells))

    def another(self, dice: Dice, old: Spell, spells: Sequence[Spell]) -> Spell:
        """A spell of the same level, to take the place of one of these."""
        level = self.level_of(old)
        others = [one for one in self._by_level.get(level, ()) if one not in spells]
        if not others:
            raise Refusal(f"No other spell of level {level} suits it. Name the spell to put in.")
        return self._weighted(dice, [one for one in others if self._is_of_school(one)] or others)

    def cautions(self, spells: Iterable[Spell]) -> Iterator[str]:
        """Where the GM's own choices, or what has happened since the roll, depart from the rules."""
        for spell in spells:
            if self.book.level_of(spell) is None:
                yield f"{spell} is a spell of another class."
            elif self.level_of(spell) > self.maker.castable:
                yield f"{spell} is beyond a caster of level {self.level}."
            if self._is_spoken_for(spell):
                yield f"{spell} should stand only in one unique tome."

    @cached_property
    def _stock(self) -> list[Spell]:
        """All that can be drawn. What a character invented isn't lying in some old chest."""
        characters = {fold(wizard.name) for wizard in self.world.wizards.values()}
        return [
            spell
            for spell in (one.thing for one in self.world.spells.listed)
            if spell.offered_to is None and fold(spell.inventor) not in characters
            if self.book.level_of(spell) is not None and self._weight(spell)
            if not self._is_spoken_for(spell)
        ]

    @cached_property
    def _by_level(self) -> dict[int, list[Spell]]:
        by_level: dict[int, list[Spell]] = {}
        for spell in self._stock:
            by_level.setdefault(self.level_of(spell), []).append(spell)
        return by_level

    @cached_property
    def _in_items(self) -> set[str]:
        return {entry.spell for item in self.world.items_in_play for entry in item.entries}

    def _is_spoken_for(self, spell: Spell) -> bool:
        return spell.level >= self.book.unique_from and (self.kind == "scroll" or spell.id in self._in_items)

    def _is_of_school(self, spell: Spell) -> bool:
        return bool(self.school) and fold(spell.main_school) == fold(self.school)

    def _fits(self, spell: Spell, place: FoundSpell) -> bool:
        return place.lowest <= self.level_of(spell) <= place.highest

    def _weight(self, spell: Spell) -> int:
        said = (one.read(spell) for one in self.rulebook.spell_details if one.name == "rarity")
        return _WEIGHTS.get(fold(str(next(said, ""))), _WEIGHTS["common"])

    def _weighted(self, dice: Dice, spells: Sequence[Spell]) -> Spell:
        weights = [self._weight(spell) for spell in spells]
        unit = math.gcd(*weights)
        totals = list(accumulate(weight // unit for weight in weights))
        face = one_of(dice, range(1, totals[-1] + 1))
        return next(spell for spell, total in zip(spells, totals, strict=True) if face <= total)

    def _draw(self, dice: Dice, places: Sequence[FoundSpell], spells: list[Spell]) -> list[Spell]:
        size, taken = self.book.size if self.kind == "grimoire" else None, {spell.id for spell in spells}
        left = {n: [one for one in of_level if one.id not in taken] for n, of_level in self._by_level.items()}
        for place in places:
            room = size - sum(max(one.level, 1) for one in spells) if size else limits.SPELL_LEVEL
            levels = [n for n in range(place.lowest, min(place.highest, room) + 1) if left.get(n)]
            if not levels and size and spells:
                break  # a book with a size holds what fits
            if not levels:
                raise self._too_rich(places, place)
            aim = place.aim if place.exactly or dice(2) == 1 else one_of(dice, range(1, place.aim + 1) or [0])
            choices = {level: left[level] for level in levels}
            has_one = any(map(self._is_of_school, spells))
            if self.school and (not has_one or dice(3) > 1):
                reach = [aim] if has_one and place.exactly else levels
                leaning = {
                    n: found for n in reach if (found := [*filter(self._is_of_school, left.get(n, ()))])
                }
                choices = leaning or choices
            level = min(choices, key=lambda level: (abs(level - aim), level))
            spells.append(self._weighted(dice, choices[level]))
            left[level].remove(spells[-1])
        if not spells:
            raise Refusal(f"These rules give a caster of level {self.level} no book. Choose a higher level.")
        if self.school and not any(map(self._is_of_school, spells)):
            raise Refusal(
                f"No {self.school} spell in the catalogue suits a caster of level {self.level}. "
                "Choose another school or a higher level."
            )
        return spells

    def _one_volume(self, spells: list[Spell]) -> list[Spell]:
        """Thins out the level with the most spells until they fit, so that the highest stay."""
        if self.book.pages is None:
            return spells
        over = self.pages_filled(spells) - self.book.pages
        while over > 0 and len(spells) > 1:
            spare = [one for one in spells if not self.book.always(one)] or spells
            many = Counter(map(self.level_of, spare))
            going = max(
                spare,
                key=lambda one: (many[self.level_of(one)], not self._is_of_school(one), -self.level_of(one)),
            )
            spells.remove(going)
            over -= self.book.pages_of(going)
        return spells

    def _too_rich(self, places: Sequence[FoundSpell], short: FoundSpell) -> Refusal:
        needed = sum(short.lowest <= one.lowest and one.highest <= short.highest for one in places)
        if self.kind == "grimoire" and self.book.size:
            needed = 1
        have = sum(self._fits(one, short) and not self.book.always(one) for one in self._stock)
        levels = f"{short.lowest} to {short.highest}" if short.lowest < short.highest else short.lowest
        lower = "Choose a lower level, or " if have and self.level > 1 else "First "
        return Refusal(
            f"That {self.kind} is too rich for the catalogue. For a caster of level {self.level} it needs "
            f"{count(needed, 'spell')} of level {levels}, and the catalogue has {have or 'none'} to draw. "
            f"{lower}{_MORE_SPELLS}. With /item add you pick the spells yourself."
        )


def _narrowest(place: FoundSpell) -> tuple[int, int]:
    """Filled in this order, no place takes a spell that only another could use."""
    return place.highest - place.lowest, place.highest
