"""The vancian system."""

from rules.rulings import Rulings
from rules.system import System, half_level


class VancianRulings(Rulings):
    prefix = "vancian."


VANCIAN = System(
    name="vancian",
    summary="no activities yet",
    coin="gp",
    rulings=VancianRulings,
    activities={},
    castable=lambda scene: half_level(scene.wizard.level),
)
