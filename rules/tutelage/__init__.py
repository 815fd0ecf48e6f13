"""The tutelage system."""

from rules.rulings import Rulings
from rules.system import System, half_level


class TutelageRulings(Rulings):
    prefix = "tutelage."


TUTELAGE = System(
    name="tutelage",
    summary="no activities yet",
    coin="gp",
    rulings=TutelageRulings,
    activities={},
    castable=lambda scene: half_level(scene.wizard.level),
)
