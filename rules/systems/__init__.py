"""The rule systems that a campaign can choose."""

from contextlib import suppress
from typing import NamedTuple

from rules import presets
from rules.own.campaign import OWN, rules_of
from rules.own.system import SUMMARY, systems_for
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.system import System
from rules.systems.adept import ADEPT
from rules.systems.college import COLLEGE
from rules.systems.jar import JAR
from rules.systems.tutelage import TUTELAGE
from rules.systems.vancian import VANCIAN
from rules.values import Refusal
from rules.words.downtime import Unit
from rules.world.charter import Charter
from rules.world.wizards import Wizard
from rules.world.world import World

BUILT_IN: tuple[System, ...] = (ADEPT, VANCIAN, JAR, COLLEGE, TUTELAGE)
NAMES = (*(system.name for system in BUILT_IN), *presets.NAMES, OWN)
_TITLES = {
    ADEPT.name: "Slow research and secret checks (adept)",
    VANCIAN.name: "Perilous magic on 2d6 (vancian)",
    JAR.name: "A jar of research dice (jar)",
    COLLEGE.name: "A college of wizards (college)",
    TUTELAGE.name: "Spells bought from teachers (tutelage)",
    OWN: "My own rules",
}


def systems_of(world: World) -> dict[str, System]:
    """All that this campaign can play by or borrow from."""
    return {system.name: system for system in (*BUILT_IN, *systems_for(world.charter), *world.added_systems)}


def every_system() -> list[System]:
    """As they are by the book. It reads every preset, which `choices` needn't."""
    return list(systems_of(World(Charter(rules=OWN, coin=""))).values())


class Choice(NamedTuple):
    name: str
    summary: str

    @property
    def title(self) -> str:
        """In a GM's words."""
        return (_TITLES | presets.TITLES).get(self.name, self.name)

    @property
    def is_built_in(self) -> bool:
        return any(system.name == self.name for system in BUILT_IN)


def choices() -> list[Choice]:
    """What `/campaign setup` offers."""
    built_in = (Choice(system.name, system.summary) for system in BUILT_IN)
    return [
        *built_in,
        *(Choice(name, presets.summary_of(name)) for name in presets.NAMES),
        Choice(OWN, SUMMARY),
    ]


def prepare(world: World) -> None:
    """Reads and checks the rules that are data. It is slow the first time, so do it in a thread."""
    with suppress(Refusal):  # a move under a broken rule is refused when it is made
        systems_for(world.charter)
        for listed in rules_of(world.charter).listed:
            _ = listed.activity


def rulebook_of(world: World) -> Rulebook:
    """A move asks for it many times, so it is kept until the charter changes."""
    key = (Rulebook, *map(id, world.added_systems))
    return world.derived(key, world.charter, lambda: Rulebook(systems_of(world), world.charter))


def _unit_of(world: World) -> Unit:
    """What all the work in play counts in, or else days. A preset or a home in hours decides alone."""
    charter = world.charter
    in_python = {system.name: system.counts_in for system in (*BUILT_IN, *world.added_systems)}
    if charter.rules in presets.NAMES:
        return "days"
    if in_python.get(charter.rules) == "hours":
        return "hours"
    units = {in_python[name] for name in (charter.rules, *charter.borrowed.values()) if name in in_python}
    if OWN in charter.parts or not set(charter.borrowed.values()) <= set(in_python):
        with suppress(Refusal):  # a broken rule is refused when it is played
            units |= {unit for one in rules_of(charter).listed for unit in one.activity.course.units}
    return units.pop() if len(units) == 1 else "days"


World.unit_of_rules = _unit_of


def scene_of(
    world: World, wizard: Wizard, *, by_gm: bool = False, token: str = "", gms: tuple[int, ...] = ()
) -> Scene:
    return Scene(world, rulebook_of(world), wizard, by_gm, token, gms=gms)
