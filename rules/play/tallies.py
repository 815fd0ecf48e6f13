"""Repeated work, added up into one line. It holds only what the player was told or can see."""

from collections import Counter
from typing import Self

from rules.scene import Scene
from rules.turn import Turn
from rules.values import Value
from rules.words.text import count, listing, strong
from rules.world.wizards import Routine, Wizard
from rules.world.world import World

_LONGEST_LINE = 300
_SUMMED = ("rounds", "hours", "paid", "earned", "xp")
_COUNTED = ("items", "told", "aloud")


class Tally(Value):
    name: str
    doing: str = ""  # as in "works"
    rounds: int = 0  # that have ended
    hours: int = 0
    paid: int = 0
    earned: int = 0
    xp: int = 0
    items: dict[str, int] = {}
    told: dict[str, int] = {}  # whatever else happened, and how often
    aloud: dict[str, int] = {}  # the part of that which the table hears

    def plus(self, other: Self) -> Self:
        sums = {name: getattr(self, name) + getattr(other, name) for name in _SUMMED}
        counts = {name: Counter(getattr(self, name)) + Counter(getattr(other, name)) for name in _COUNTED}
        return self.but(**sums, **counts)

    def line(self, world: World, wizard: Wizard) -> str:
        gains = [f"gains {self.xp:,} XP"] if self.xp > 0 else []
        things = [f"{strong(name)}{f' × {n:,}' * (n > 1)}" for name, n in self.items.items()]
        gains += [f"gets {listing(things)}"] if things else []
        return f"{wizard} {listing([self._work(world), *self._coins(world), *gains])}."

    def for_player(self, scene: Scene) -> list[str]:
        lines = [scene.for_player(one) for one in (self.line(scene.world, scene.wizard), *_times(self.told))]
        return [" ".join(lines)] if sum(map(len, lines)) <= _LONGEST_LINE else lines

    def for_table(self, world: World, wizard: Wizard) -> str:
        """As with work by hand, the table hears of no money or belongings."""
        return world.for_table(" ".join([f"{wizard} {self._work(world)}.", *_times(self.aloud)]))

    def _work(self, world: World) -> str:
        if self.hours <= 0:
            return f"does {self.name}" + f" {self.rounds:,} times" * (self.rounds > 1)
        time = world.span(self.hours)
        return f"{self.doing} {time}" if self.doing else f"spends {time} on {self.name}"

    def _coins(self, world: World) -> list[str]:
        amounts = {"pays": self.paid, "earns": self.earned}
        return [f"{verb} {world.coins(money)}" for verb, money in amounts.items() if money]


def of(routine: Routine, turn: Turn, price: int) -> Tally:
    """One step of a round. `price` is what its plan charged."""
    now, was = turn.wizard, turn.before.wizards[turn.wizard.id]
    beyond_price = now.money - was.money + price
    own = [note for note in turn.notes if note.audience == "table" or note.wizard_id == now.id]
    short = [(note.audience, turn.in_short.get(note.text, note.text)) for note in own]
    items: Counter[str] = Counter()
    if turn.world.items is not turn.before.items:
        items = _held(turn.scene, turn.world) - _held(turn.scene, turn.before)
    is_under_way = bool(now.order and now.order.project)
    return Tally(
        name=routine.name,
        doing=routine.doing,
        rounds=int(not is_under_way),
        hours=was.hours - now.hours,
        paid=price + max(0, -beyond_price),
        earned=max(0, beyond_price),
        xp=now.xp - was.xp,
        items=items,
        told=Counter(text for _, text in short if text),
        aloud=Counter(text for audience, text in short if text and audience == "table"),
    )


def of_many(world: World, alike: list[Tally]) -> str:
    """One line for all who did the same work."""
    sums = {"paid": sum(one.paid for one in alike), "earned": sum(one.earned for one in alike)}
    parts = [f"{world.coins(money)} {how}" for how, money in sums.items() if money]
    if gained := sum(sum(one.items.values()) for one in alike):
        parts.append(f"{count(gained, 'item')} gained")
    return " · ".join([f"{alike[0].name}: {count(len(alike), 'character')}", *parts])


def _held(scene: Scene, world: World) -> Counter[str]:
    held: Counter[str] = Counter()
    for item in world.items.values():
        if item.holder_id == scene.wizard.id and not item.removed:
            held[scene.name_of(item)] += item.count
    return held


def _times(lines: dict[str, int]) -> list[str]:
    ended = {line if line.endswith((".", "!", "?")) else f"{line}.": n for line, n in lines.items()}
    return [line if n == 1 else f"{line[:-1]} ({n:,} times){line[-1]}" for line, n in ended.items()]
