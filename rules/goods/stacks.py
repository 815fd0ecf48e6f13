"""Gear comes in stacks. This is the one way to give, take and count it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count as numbers
from itertools import islice

from rules import limits
from rules.library import history
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.counts import name_key
from rules.words.names import fold
from rules.words.text import strong
from rules.world.items import Item
from rules.world.wizards import Wizard
from rules.world.world import World


def plain(name: str) -> Item:
    """Gear that is no more than its name, and that isn't in play yet."""
    return Item(id="", kind="gear", name=name, legible=True)


def total(items: Iterable[Item]) -> int:
    return sum(item.count for item in items)


def alike(one: Item, other: Item) -> bool:
    """Whether two rows of gear differ in nothing, secrets included, but their holder and their count."""
    if not one.kind == other.kind == "gear" or fold(one.name) != fold(other.name):
        return False
    fields = Item.model_fields.keys() - {"id", "name", "holder_id", "count", "legible", "removed", "packed"}
    return all(getattr(one, name) == getattr(other, name) for name in fields)


def called(scene: Scene, holder: Wizard, name: str) -> list[Item]:
    """The holder's gear of this name, as they know it."""
    theirs, key = scene.of(holder), name_key(name)
    return plainest_first(item for item in theirs.held("gear") if name_key(theirs.name_of(item)) == key)


def plainest_first(items: Iterable[Item]) -> list[Item]:
    """The order in which namesakes are spent."""
    return sorted(items, key=lambda item: (list(map(str, item.helps)), item.description))


def count_of(scene: Scene, holder: Wizard, name: str) -> int:
    return total(called(scene, holder, name))


def gain(turn: Turn, holder: Wizard, item: Item, count: int) -> None:
    """Gives so many of an item, which serves as their pattern."""
    item = item.but(holder_id=holder.id)
    keys = (turn.scene.new_id(f"{holder.id} {item.name} {n}") for n in numbers(len(turn.world.items)))
    new = (item.but(id=key) for key in keys if key not in turn.world.items)
    if item.kind == "gear":
        turn.change(joined(turn.world, next(new), count))
    else:
        turn.put(*islice(new, count))


def move(turn: Turn, part: Item, taker: Wizard) -> None:
    """Hands over an item, or a part of a stack. A whole row that joins no other keeps its id."""
    is_whole = part.count == turn.world.items[part.id].count
    if part.kind != "gear" or (is_whole and not stack_for(turn.world, part.but(holder_id=taker.id))):
        turn.put(part.but(holder_id=taker.id))
    else:
        turn.change(parted(turn.world, part))
        gain(turn, taker, part, part.count)


def first(items: Sequence[Item], count: int) -> list[Item]:
    """The first so many things in these rows. Each part has its row's id, and a count of its own."""
    parts = []
    for item in items:
        if count > 0:
            parts.append(item if item.count <= count else item.but(count=count))
            count -= item.count
    return parts


def stack_for(world: World, item: Item) -> Item | None:
    """The row that this gear would join in its holder's hands."""
    return next((one for one in world.held_by(item.holder_id) if alike(one, item)), None)


def joined(world: World, item: Item, count: int, stack: Item | None = None) -> World:
    """Adds so many to the holder's stack. If they have none, `item` begins it."""
    if count <= 0:
        return world
    stack = stack or stack_for(world, item)
    count += stack.count if stack else 0
    if count > limits.COUNT:
        raise Refusal(f"Nobody can hold more than {limits.COUNT:,} of one thing. Try fewer.")
    return world.put((stack or item).but(count=count))


def parted(world: World, part: Item) -> World:
    """Takes a part from the row with its id. An empty row is gone."""
    row = world.items[part.id]
    if row.count > part.count:
        return world.put(row.but(count=row.count - part.count))
    # It stays on record if characters remember it, or the rules may still read its details.
    stays = row.parts or history.is_remembered(world, row)
    return world.put(history.lost(row)) if stays else world.without(row)


def gathered(world: World) -> World:
    """Makes stacks of the repeated rows that an older export has."""
    rows: dict[str, Item] = {}
    namesakes: dict[tuple[str | None, str], list[str]] = {}
    for item in world.items.values():
        keys = [] if item.removed else namesakes.setdefault((item.holder_id, fold(item.name)), [])
        stack = next((rows[key] for key in keys if alike(rows[key], item)), None)
        if stack and stack.count + item.count <= limits.COUNT and not history.is_remembered(world, item):
            rows[stack.id] = stack.but(count=stack.count + item.count)
        else:
            rows[item.id] = item
            keys += [item.id] if item.kind == "gear" else []
    return replace(world, items=rows)


def left_over(scene: Scene, item: Item, left: int) -> str:
    """What the holder keeps, after parting with some."""
    kept = f"{strong(scene.name_of(item))} × {left:,}"
    return (
        f"That leaves {scene.wizard} with {kept}." if left else f"That is the last that {scene.wizard} holds."
    )
