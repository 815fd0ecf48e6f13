"""What a move changed, field by field: kept in the journal so that it can be taken back."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from pydantic import ValidationError

from models import upgrades, worlds
from rules import limits
from rules.common.references import references
from rules.goods import prices, tallies
from rules.goods.tallies import Tally
from rules.rulebook import Rulebook
from rules.systems import rulebook_of
from rules.values import EMPTY, Refusal, Value
from rules.words.names import fold
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wares import Ware
from rules.world.wizards import Wizard
from rules.world.world import Thing, World
from services.journal import edits
from services.journal.edits import Edit

# Balances have their own columns in the journal, and are undone by subtraction.
_BALANCES = {"money", "hours"}
# Undoing a move turns nobody's clock back either, and a ware's sales are undone by subtraction too.
_NOT_RECORDED = _BALANCES | {"clock", "sold"}
_RECORDED = {
    kind: [name for name in kind.model_fields if name not in _NOT_RECORDED] for kind in worlds.TABLES
}
_KINDS = {table.name: kind for kind, table in worlds.TABLES.items()}

_ID = re.compile(r"\b[0-9a-f]{12}\b")
# Placeholders for the required fields, so that a partial record can be validated.
_ANY_THING: dict[str, dict[str, Any]] = {
    "wizards": {"id": "", "name": "", "player_id": 0},
    "spells": {"id": "", "name": "", "level": 0},
    "items": {"id": "", "name": "", "kind": "scroll"},
    "teachers": {"id": "", "name": ""},
    "wares": {"id": "", "name": "", "price": 0},
}

UNREADABLE = "That move's record can't be read, so it can't be undone. Correct it with /gm grant or /gm set."


class Change(Value):
    """An added thing has its fields in `after`, a deleted one in `before`, and a changed one has `edits`."""

    table: Literal["wizards", "spells", "items", "teachers", "wares"]
    id: str
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
    edits: tuple[Edit, ...] = ()
    links: tuple[str, ...] = ()  # the ids of the things that it began or ceased to refer to
    is_first_use: bool = False  # of a treasury
    sold: dict[str, int] = EMPTY  # how many more of a ware, by `Ware.tally`

    def touches(self, key: str) -> bool:
        return key == self.id or key in self.links

    def set_to(self, name: str, otherwise: object) -> object:
        """The value that the move gave a field."""
        if self.after is not None:
            return self.after.get(name)
        return next((edit.after for edit in self.edits if edit.path == (name,)), otherwise)


class UndoRecord(Value):
    changes: tuple[Change, ...] = ()
    tallies: tuple[Tally, ...] = ()  # gear isn't among the changes
    aloud: str = ""  # the first line that was posted at the table
    receipt: str = ""  # the line that was posted in the log channel
    format: int = 1  # see `models.upgrades`

    def alters(self, wizard_id: str, *, is_a_treasury: bool = False) -> bool:
        """Says whether the move changed a wizard, apart from their balances and the spells they have seen."""
        own = [change for change in self.changes if change.id == wizard_id]
        shared = self.shared_values(wizard_id) if is_a_treasury else set()
        fields = {edit.path[0] for change in own for edit in change.edits if edit.path not in shared}
        return any(change.after for change in own) or not fields <= {"seen", "heard_of", "xp"}

    def shared_values(self, treasury_id: str) -> set[tuple[str, ...]]:
        """Those of a treasury that the move changed. Each is undone apart from the rest."""
        edits_ = (edit for change in self.changes if change.id == treasury_id for edit in change.edits)
        return {edit.path for edit in edits_ if edit.path[0] == "parts"}

    def with_gear_tallied(self, world: World) -> "UndoRecord":
        """A record from before gear came in stacks has a change for each piece."""
        pieces = [(change, _piece_of_gear(world, change)) for change in self.changes]
        if not any(sides for _, sides in pieces):
            return self
        found = (tally for _, sides in pieces if sides for tally in tallies.between(*sides))
        return self.but(changes=[one for one, sides in pieces if not sides], tallies=(*self.tallies, *found))

    def handed_over(self, world: World) -> Iterator[str]:
        """The ids of the items that it changed, and of the spells in them."""
        for change in self.changes:
            if item := world.items.get(change.id):
                yield item.id
                yield from (entry.spell for entry in item.entries)

    def left_as_the_gm_has_it(self, world: World) -> Iterator[str]:
        """Yields a warning for each of the move's items that has since been removed or handed on."""
        for change in self.changes:
            item = world.items.get(change.id)
            if change.table != "items" or change.before is not None or change.set_to("removed", False):
                continue
            if item is None or item.removed:
                yield "An item from that move has left play since, and stays gone."
            elif item.holder_id != change.set_to("holder_id", item.holder_id):
                fate = "is taken out of play all the same" if change.after else "stays where it is"
                yield f"{item} has changed hands since, and {fate}."


def of(before: World, after: World, aloud: str, receipt: str = "") -> UndoRecord:
    rulebook = rulebook_of(after)
    changes, counted = [], list[Tally]()
    for one in worlds.differences(before, after):
        if one.kind is Item and (before.items.get(one.id) or after.items[one.id]).kind == "gear":
            counted += tallies.between(before.items.get(one.id), after.items.get(one.id))
        elif change := _change(rulebook, one):
            changes.append(change)
    return UndoRecord(
        changes=tuple(changes), tallies=tuple(counted), aloud=aloud, receipt=receipt, format=upgrades.FORMAT
    )


def read(stored: object) -> UndoRecord:
    try:
        found = UndoRecord.model_validate(stored or {})
        if found.format == upgrades.FORMAT:
            return found
        changes = tuple(_upgraded(change, found.format) for change in found.changes)
    except (ValidationError, KeyError):
        raise Refusal(UNREADABLE) from None
    return found.but(changes=changes, format=upgrades.FORMAT)


def reverse(world: World, undo_record: UndoRecord) -> World:
    """Returns the world without the move, leaving balances alone. Refuses if later changes depend on it."""
    gone: list[Thing] = []
    undo_record = undo_record.with_gear_tallied(world)
    world = tallies.take_back(world, undo_record.tallies)
    for change in undo_record.changes:
        now = worlds.things(world)[_KINDS[change.table]].get(change.id)
        is_gone = now is None or (
            isinstance(now, Item) and now.removed and not change.set_to("removed", False)
        )
        if change.table == "items" and change.before is None and is_gone:
            continue
        if change.sold:
            world = world.put(_unsold(now, change.sold)) if isinstance(now, Ware) else world
            continue
        restored = _restored(change, now)
        if restored:
            world = world.put(restored)
            _check_name(world, restored)
        elif now:
            world = world.put(now.but(removed=True)) if isinstance(now, Spell) else world.without(now)
            gone.append(now)
    _check_unused(world, gone)
    return world


def without_if_unused(world: World, treasury_id: str) -> World:
    treasury = world.wizards[treasury_id]
    if not (treasury.parts or treasury.money or treasury.conditions):
        with suppress(Refusal):
            _check_unused(world, [treasury])
            return world.without(treasury)
    return world


def _piece_of_gear(world: World, change: Change) -> tuple[Item | None, Item | None] | None:
    """As it was before the move and after. A move only ever made it, used it up or handed it on."""
    if change.table != "items":
        return None
    if (change.before or change.after or {}).get("kind") == "gear":
        try:
            was, now = (Item.model_validate(one) if one else None for one in (change.before, change.after))
        except ValidationError:
            raise Refusal(UNREADABLE) from None
        return was, now
    row = world.items.get(change.id)
    for edit in change.edits:
        if row and row.kind == "gear" and edit.path == ("holder_id",):
            piece = row.but(count=1, removed=False)
            return piece.but(holder_id=edit.before), piece.but(holder_id=edit.after)
    return None


def _change(rulebook: Rulebook, difference: worlds.Difference) -> Change | None:
    was, now, is_first_use = difference.before, difference.after, False
    which: dict[str, Any] = {"table": worlds.TABLES[difference.kind].name, "id": difference.id}
    if was is None and isinstance(now, Wizard) and now.treasury:
        # Undone value by value, since others may have used it by then.
        was, is_first_use = now.but(parts={}), True
    if isinstance(was, Ware) and isinstance(now, Ware):
        more = {tally: number - was.sold.get(tally, 0) for tally, number in now.sold.items()}
        if sold := {tally: number for tally, number in more.items() if number > 0}:
            return Change(**which, sold=sold)
    # Comparing the values is much quicker than writing out the fields that are the same.
    names = _RECORDED[difference.kind]
    if was and now:
        fields, fields_now = vars(was), vars(now)
        names = [name for name in names if fields[name] != fields_now[name]]
        if not names and not is_first_use:
            return None
    old, new = (references(rulebook, thing) if thing else Counter() for thing in (was, now))
    links = () if old.items() == new.items() else tuple(sorted((old - new) | (new - old)))
    sides = _sides(_stored(was, names), _stored(now, names))
    return Change(**which, links=links, is_first_use=is_first_use, **sides)


def _stored(thing: Thing | None, names: Iterable[str]) -> dict[str, Any] | None:
    return thing.model_dump(mode="json", include=set(names), exclude_defaults=True) if thing else None


def _sides(before: dict[str, Any] | None, after: dict[str, Any] | None) -> dict[str, Any]:
    if before is None or after is None:
        return {"before": before, "after": after}
    return {"before": None, "after": None, "edits": tuple(edits.between(before, after))}


def _upgraded(change: Change, format_: int) -> Change:
    """Upgrades an old change. Format 1 stored each field's old and new value whole, and had no links."""
    kind, sides = _KINDS[change.table], []
    for side in (change.before, change.after):
        fields = upgrades.upgraded(change.table, side or {}, format_, "That move's record")
        thing = kind.model_validate(_ANY_THING[change.table] | fields)
        sides.append(None if side is None else _stored(thing, fields))
    if format_ > 1:
        return change.but(before=sides[0], after=sides[1])
    old, new = (Counter(_ID.findall(json.dumps(side))) for side in sides)
    return change.but(links=sorted((old - new) | (new - old)), **_sides(*sides))


def _restored(change: Change, now: Thing | None) -> Thing | None:
    """Returns the thing as it was before the move, or None if the move created it."""
    fields = change.before
    if fields is None:
        if now is None:
            raise Refusal("Something that the move changed has since been removed, so it can't be undone.")
        fields = {name: [] for name, value in now if isinstance(value, tuple)} | now.stored()
        if change.after is not None:
            present = _stored(now, _RECORDED[type(now)]) or {}
            _check_unchanged(now, edits.between(change.after, present))
            return None
        _check_unchanged(now, edits.take_back(fields, [e for e in change.edits if e.path != ("xp",)]))
        if isinstance(now, Wizard):
            fields["xp"] = _xp_without(change, now)
    try:
        return _KINDS[change.table].model_validate(fields)
    except ValidationError:
        raise Refusal(UNREADABLE) from None


def _unsold(ware: Ware, sold: dict[str, int]) -> Ware:
    for tally, number in sold.items():
        ware = ware.selling(tally, -number)
    return ware


def _xp_without(change: Change, wizard: Wizard) -> int:
    """XP is reversed by arithmetic, like a balance, so that a later reward isn't in the way."""
    gained = sum(int(str(e.after or 0)) - int(str(e.before or 0)) for e in change.edits if e.path == ("xp",))
    if not 0 <= wizard.xp - gained <= limits.XP:
        raise Refusal(
            f"{wizard}'s XP has been changed since, so that can't be undone. Change it with /gm set."
        )
    return wizard.xp - gained


def _check_unchanged(thing: Thing, since: Iterable[Edit]) -> None:
    # These don't block an undo: a GM's ruling can change `seen`, and an import can change `player_id`.
    changed = {edit.path[0] for edit in since} - {"seen", "heard_of", "player_id"}
    way = "Undo or change back what came later, or correct this with /gm grant or /gm set."
    if isinstance(thing, Item):
        # A later change to an item's name or holder is kept. Only a change to its spells blocks the undo.
        changed &= {"entries"}
        way = "Change it back or take it away with /item remove, and undo again."
    if changed:
        raise Refusal(
            f"{thing} has been changed since, so that move can't be undone: /gm journal shows how. {way}"
        )


def _check_name(world: World, thing: Thing) -> None:
    if isinstance(thing, Ware):
        if len(prices.namesakes(world, thing)) > 1:
            raise Refusal(f"{thing} is on the price list again by now. Change it with /gear price instead.")
    elif isinstance(thing, Wizard) and thing.treasury:
        purses = [one for one in world.wizards.values() if one.treasury]
        if sum(fold(one.party) == fold(thing.party) for one in purses) > 1:
            raise Refusal(
                f"{thing} has another purse by now, so that can't be undone. Use /gm party instead."
            )
    elif isinstance(thing, Wizard) and not thing.retired:
        alike = [other for other in world.playing if other.secret == thing.secret]
        if sum(fold(other.name) == fold(thing.name) for other in alike) > 1:
            raise Refusal(f"Another {world.noun} is now called {thing}. Rename them with /gm set, then undo.")


def _check_unused(world: World, gone: Sequence[Thing]) -> None:
    gone = [thing for thing in gone if not isinstance(thing, Ware)]  # nothing refers to one
    if not gone:
        return
    rulebook = rulebook_of(world)
    others: list[Thing] = [*world.wizards.values(), *world.items.values()]
    others += [ware for ware in world.wares.values() if ware.spell]
    for thing in gone:
        for other in others:
            if thing.id in references(rulebook, other):
                raise Refusal(
                    f"The move brought {thing} into play, and {other} now depends on that. "
                    "Undo or change that first."
                )
