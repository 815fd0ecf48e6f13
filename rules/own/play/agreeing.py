"""Asking another character first. Until they agree, nothing is worked out from their sheet."""

from collections.abc import Collection, Iterator

from rules.own.activities.parts import Activity
from rules.own.effects.changes import ChangeTheirField
from rules.own.formulas.grammar import formula_in_words
from rules.own.vocabulary.names import label_of
from rules.own.vocabulary.others import OPEN_TO_OTHERS, SHEET
from rules.own.walking.work import Work
from rules.plans import AskFirst, Consent
from rules.scene import Scene
from rules.words.text import listing
from rules.world.wizards import UNCLAIMED, Wizard


def ask(scene: Scene, granted: Collection[str], other: Wizard, role: str, *lines: str) -> None:
    """The first line says what is asked. The GM answers for a character who has no player."""
    key = f"{role}:{other.id}"
    if scene.must_ask(other) and key not in granted:
        player = None if other.player_id == UNCLAIMED else other.id
        consent = Consent(key, lines, teacher_id=player, approve="Agree", asks_facts=True)
        raise AskFirst(lines[0], f"Once {other} agrees, you see the terms and decide.", consent)


def ask_for_their_sheet(
    scene: Scene, granted: Collection[str], work: Work, other: Wizard, name: str, *lines: str
) -> None:
    """`name` is the one under which the rule keeps their id."""
    title = f"{scene.wizard} asks {other} to take part in {work.deed.doing}"
    ask(scene, granted, other, name, title, *lines, *_what_it_does(work.activity, other, name))


def _what_it_does(activity: Activity, other: Wizard, name: str) -> Iterator[str]:
    read = [one for one in (*activity.fields, *OPEN_TO_OTHERS) if f"{SHEET}{name}:{one}" in activity.reads]
    if read:
        yield f"It can read {other}'s {listing(dict.fromkeys(map(label_of, read)))}."
    changes = [
        formula_in_words(one.written)
        for one in activity.effects
        if isinstance(one, ChangeTheirField) and name in one.who.reads
    ]
    yield (
        f"⚠️ It can change {other}'s sheet: {listing(changes)}."
        if changes
        else "It leaves their sheet as it is."
    )
