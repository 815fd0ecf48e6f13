"""What a move changed, field by field: kept in the journal so that it can be taken back."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from pydantic import ValidationError

from models import worlds
from rules.items import Item
from rules.names import fold
from rules.spells import Spell
from rules.values import Refusal, Value
from rules.wizards import Wizard
from rules.world import Thing, World

# These are in the journal's own columns, and are reversed by arithmetic.
_BALANCES = {"money", "hours"}
_KINDS = {table.name: kind for kind, table in worlds.TABLES.items()}

UNREADABLE = "That move's record can't be read, so it can't be undone. Correct it with /gm grant or /gm set."


class Change(Value):
    """A thing that came or went has all its fields on one side, and None on the other."""

    table: Literal["wizards", "spells", "items", "teachers"]
    id: str
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None

    def touches(self, key: str) -> bool:
        return key == self.id or json.dumps(self.before).count(key) != json.dumps(self.after).count(key)


class Trace(Value):
    changes: tuple[Change, ...] = ()
    aloud: str = ""  # the headline that the table heard

    def alters(self, wizard_id: str) -> bool:
        """Whether it changed more of a wizard than their balances and what they have heard of."""
        return any(c.id == wizard_id and set(c.after or ()) - {"seen"} for c in self.changes)

    def handed_over(self, world: World) -> Iterator[str]:
        """The ids of the items that it changed, and of the spells in them."""
        for change in self.changes:
            if item := world.items.get(change.id):
                yield item.id
                yield from (entry.spell for entry in item.entries)


def of(before: World, after: World, aloud: str) -> Trace:
    return Trace(changes=tuple(filter(None, map(_change, worlds.differences(before, after)))), aloud=aloud)


def read(stored: object) -> Trace:
    try:
        return Trace.model_validate(stored or {})
    except ValidationError:
        raise Refusal(UNREADABLE) from None


def reverse(world: World, trace: Trace) -> World:
    """The world without the move, but for its balances. Refuses if something has been built on it since."""
    gone: list[Thing] = []
    for change in trace.changes:
        now = worlds.things(world)[_KINDS[change.table]].get(change.id)
        restored = _restored(change, now)
        if restored:
            world = world.put(restored)
            _check_name(world, restored)
        elif isinstance(now, Spell):
            world = world.put(now.but(removed=True))
            gone.append(now)
        elif now:
            world = world.without(now)
            gone.append(now)
    _check_unused(world, gone)
    return world


def _change(difference: worlds.Difference) -> Change | None:
    was, now = difference.before, difference.after
    fields = set(difference.kind.model_fields) - _BALANCES
    if was and now:
        fields = {name for name in fields if getattr(was, name) != getattr(now, name)}
    if not fields:
        return None
    return Change.model_validate(
        {
            "table": worlds.TABLES[difference.kind].name,
            "id": difference.id,
            "before": was.model_dump(mode="json", include=fields) if was else None,
            "after": now.model_dump(mode="json", include=fields) if now else None,
        }
    )


def _restored(change: Change, now: Thing | None) -> Thing | None:
    if now is None and change.after is not None:
        raise Refusal("Something that the move changed has since been removed, so it can't be undone.")
    fields = now.model_dump(mode="json") if now else {}
    before, after = dict(change.before or {}), dict(change.after or {})
    # A ruling on a request also shows a wizard a spell, and that stays when an earlier move goes.
    added = set(after.pop("seen", ())) - set(before.pop("seen", ()))
    if "seen" in fields:
        fields["seen"] = [spell for spell in fields["seen"] if spell not in added]
    # An import may have given the wizard to another player.
    after.pop("player_id", None)
    if now and any(fields.get(name) != value for name, value in after.items()):
        raise Refusal(f"{now} has been changed since, so that move can't be undone. /gm journal shows how.")
    if change.before is None:
        return None
    try:
        return _KINDS[change.table].model_validate(fields | before)
    except ValidationError:
        raise Refusal(UNREADABLE) from None


def _check_name(world: World, thing: Thing) -> None:
    if isinstance(thing, Wizard) and not thing.retired:
        namesakes = [other for other in world.playing if fold(other.name) == fold(thing.name)]
        if len(namesakes) > 1:
            raise Refusal(f"Another wizard is now called {thing}. Rename them with /gm set, then undo.")


def _check_unused(world: World, gone: Iterable[Thing]) -> None:
    for thing in gone:
        others: list[Wizard | Item] = [*world.wizards.values(), *world.items.values()]
        for other in others:
            if thing.id in other.model_dump_json():
                raise Refusal(
                    f"The move brought {thing} into play, and {other} now depends on that. "
                    "Undo or change that first."
                )
