"""Research dice, gathered in a jar and staked on one throw."""

from itertools import chain

from rules.system import AWARD, ENTER, Chapter, System, half_level
from rules.systems.jar import advice, details, gathering, research, sheet, throwing
from rules.systems.jar.rulings import NAME, JarRulings

RESEARCH = Chapter(
    procedures={"research.start": research.start, ENTER: research.enter, AWARD: gathering.award},
    # Buying and studying are follow-ups, so a spell can be finished after the campaign changes rules.
    follow_ups={
        "research.roll": throwing.throw,
        "research.buy": gathering.buy,
        "research.study": gathering.study,
        "research.work": throwing.throw,
        "research.abandon": research.abandon,
    },
    progress=research.progress,
    offers=lambda scene: chain(research.offers(scene), gathering.offers(scene)),
    lines={"sheet": sheet.lines, "waiting": research.waiting},
    odds=advice.odds,
    for_a_sighting=gathering.for_a_sighting,
    rolls=(throwing.THROW,),
    suggestions={"die": gathering.dice_on_sale},
    sheet_fields=sheet.FIELDS,
    spell_fields=("healing",),
)

JAR = System(
    name=NAME,
    summary="research dice, gathered in a jar and staked on one throw",
    coin="gp",
    counts_in="actions",
    rulings=JarRulings,
    activities={"research": RESEARCH},
    castable=lambda scene: half_level(scene.wizard.level, 6),
    parts=(sheet.JarSheet, details.JarSpell),
    spell_details=(details.HEALING,),
    first_steps=(
        "Award research dice with /gm grant when a wizard meets a strange spell, item or creature.",
        "The jar covers research alone. /campaign borrow adds learning, scrolls or grimoires.",
    ),
    how_to={
        "research": "Fill the jar with /research study or /research buy, and propose a spell with "
        "/research start. Then /research roll stakes the dice on one throw."
    },
)
