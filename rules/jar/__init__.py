"""The jar system."""

from rules.rulings import Rulings
from rules.system import System, half_level


class JarRulings(Rulings):
    prefix = "jar."


JAR = System(
    name="jar",
    summary="no activities yet",
    coin="gp",
    rulings=JarRulings,
    activities={},
    castable=lambda scene: half_level(scene.wizard.level),
)
