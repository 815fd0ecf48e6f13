"""Dangerous spells in named tomes: all work is a tracker, and every step is a roll of 2d6."""

from itertools import chain

from rules.system import ENTER, Chapter, System, half_level
from rules.systems.vancian import (
    breakthroughs,
    commissions,
    details,
    disasters,
    fame,
    found_books,
    inscribing,
    learning,
    odds,
    research,
    scrolls,
)
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.systems.vancian.tracker import TWO_DICE

RESEARCH = Chapter(
    procedures={"research.start": research.start, ENTER: research.enter},
    follow_ups={
        "research.work": research.work,
        "research.abandon": research.abandon,
        "research.roll": research.work,
    },
    progress=research.progress,
    offers=research.offers,
    odds=odds.of_research,
    rolls=(TWO_DICE,),
    needs=("grimoires",),
    on={"session": disasters.on_session},
)

LEARNING = Chapter(
    procedures={"learn.start": learning.start, ENTER: learning.enter},
    follow_ups={"learn.work": learning.work},
    progress=learning.progress,
    offers=learning.offers,
    lines={"sheet": learning.sheet},
    spell_notes=learning.closed,
    odds=odds.of_learning,
    rolls=(TWO_DICE,),
    sheet_fields=(breakthroughs.FIELD,),
    level_up=breakthroughs.level_up,
)

SCROLLS = Chapter(
    procedures={"scroll.scribe": scrolls.scribe, ENTER: scrolls.enter},
    follow_ups={"scroll.work": scrolls.work},
    progress=scrolls.progress,
    offers=scrolls.offers,
    odds=odds.of_scroll,
    rolls=(TWO_DICE,),
)

GRIMOIRES = Chapter(
    procedures={
        "grimoire.commission": commissions.commission,
        "grimoire.inscribe": inscribing.inscribe,
        "grimoire.copy": commissions.copy,
        "grimoire.finish": inscribing.finish,
        ENTER: inscribing.enter,
    },
    follow_ups={"grimoire.work": inscribing.work},
    progress=inscribing.progress,
    offers=lambda scene: chain(inscribing.offers(scene), commissions.offers(scene)),
    odds=odds.of_grimoire,
    found_book=found_books.of_a_size,
    rolls=(TWO_DICE,),
    item_offers=commissions.item_offers,
    gm_options={"grimoire": ("size",)},
)

VANCIAN = System(
    name=NAME,
    summary="scrolls, named grimoires and perilous research, all on 2d6",
    coin="gp",
    counts_in="actions",
    rulings=VancianRulings,
    activities={"research": RESEARCH, "learning": LEARNING, "scrolls": SCROLLS, "grimoires": GRIMOIRES},
    castable=lambda scene: half_level(scene.wizard.level),
    home=Chapter(lines={"sheet": lambda scene: [f"Casts spells up to level {scene.castable}"]}),
    parts=(breakthroughs.VancianSheet, learning.Study, research.Pages, details.Book),
    item_notes=details.item_notes,
    hearsay=fame.hearsay,
    on_item_removed=details.on_item_removed,
    first_steps=("Hand a wizard a grimoire to learn from with /item add, and gold to spend with /gm grant.",),
    how_to={
        "research": "Propose a spell and a new book for it with /research start. Once the GM approves, "
        "/research work makes each roll. Snake eyes bring a disaster.",
        "learning": "Pick a spell in a book that you hold with /learn start, and roll with /learn work. "
        "Each new spell slot from /wizard levelup is a breakthrough: one spell with no roll.",
        "scrolls": "Begin with /scroll scribe, and roll with /scroll work.",
        "grimoires": "Begin with /grimoire commission or /grimoire copy, and roll with /grimoire work. "
        "/grimoire library has the tomes that you know of. Choose which to bring with /grimoire pack.",
    },
)
