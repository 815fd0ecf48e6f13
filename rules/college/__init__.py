"""The college system."""

from rules.rulings import Rulings
from rules.system import System, half_level


class CollegeRulings(Rulings):
    prefix = "college."


COLLEGE = System(
    name="college",
    summary="no activities yet",
    coin="gp",
    rulings=CollegeRulings,
    activities={},
    castable=lambda scene: half_level(scene.wizard.level),
)
