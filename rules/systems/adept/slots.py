"""How many research projects an adept can keep, and of what level."""

from collections.abc import Iterator

from rules.scene import Scene
from rules.systems.adept.intelligence import known_mind, mind
from rules.systems.adept.rulings import NAME
from rules.values import Refusal
from rules.words.text import count
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard


def spell_projects(wizard: Wizard) -> list[Project]:
    return [p for p in wizard.projects if (p.system, p.activity) == (NAME, "research") and p.spell]


def used(scene: Scene) -> tuple[int, int]:
    """Counts the slots used at castable levels, and above them. A spell learned another way uses none."""
    spells = [scene.spell_of(p) for p in spell_projects(scene.wizard) if not p.shelved]
    levels = [spell.level for spell in spells if not scene.wizard.can_pass_on(spell)]
    castable = sum(level <= scene.castable for level in levels)
    return castable, len(levels) - castable


def check_slot(scene: Scene, spell: Spell) -> None:
    wizard, limit = scene.wizard, mind(scene)
    highest = min(scene.castable + (1 if limit.higher_projects else 0), limit.highest_level)
    if spell.level > highest:
        raise Refusal(
            f"{spell.with_its_level}. With INT {scene.intelligence} at level {wizard.level}, "
            f"{wizard} can research up to level {highest}. Choose a lesser spell for now."
        )
    castable, higher = used(scene)
    if castable > limit.projects or higher > limit.higher_projects:
        raise Refusal(f"{wizard} has more projects than slots. Finish one, or use /research shelve.")
    above = spell.level > scene.castable
    taken, slots = (higher, limit.higher_projects) if above else (castable, limit.projects)
    if not slots:
        raise Refusal(f"INT {scene.intelligence} allows no research. Copy from a grimoire with /learn start.")
    if taken >= slots:
        raise Refusal(
            f"INT {scene.intelligence} allows {count(slots, 'project')} "
            f"{'one level above castable' if above else 'at castable levels'}, and {wizard} has {taken}. "
            "Free a slot with /research shelve."
        )


def sheet(scene: Scene) -> Iterator[str]:
    limit = known_mind(scene)
    if limit:
        castable, higher = used(scene)
        above = f", and {higher}/{limit.higher_projects} one level higher" if limit.higher_projects else ""
        yield f"Research slots: {castable}/{limit.projects}{above}"
