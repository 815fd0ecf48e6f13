"""What a teacher adds to a roll to learn, and what they charge."""

from rules import limits
from rules.common.teaching import Tutor
from rules.items import Teacher
from rules.moves import Move
from rules.plans import Answers, AskFirst, Blank, Consent
from rules.scene import Scene
from rules.spells import Spell
from rules.turn import Turn
from rules.typed import whole
from rules.vancian import tracker
from rules.vancian.rulings import VancianRulings
from rules.wizards import Wizard


def taught_bonus(scene: Scene, tutor: Tutor, spell: Spell) -> int:
    rulings, own = scene.rulings(VancianRulings), tracker.usual_bonus(scene, spell)
    theirs = max(tracker.usual_bonus(scene.of(_as_wizard(tutor)), spell), 0)
    if rulings.teacher_cap == "teacher":
        return own + min(theirs, rulings.teacher_cap_bonus)
    return max(own, min(rulings.teacher_cap_bonus, own + theirs))


def fee_of(tutor: Tutor | None) -> int:
    """The rules name no price for a lesson, so only a fee that the GM gave a teacher is charged."""
    return (tutor.fee or 0) if isinstance(tutor, Teacher) else 0


def ask_for_level(scene: Scene, move: Move, tutor: Tutor | None) -> None:
    """Asks the GM, once, about a teacher who was added without a level."""
    if not isinstance(tutor, Teacher) or tutor.level is not None:
        return

    def answer(turn: Turn, answers: Answers) -> Move:
        turn.put(tutor.but(level=whole(answers["level"], "Level", 1, limits.WIZARD_LEVEL)))
        return move

    consent = Consent(
        f"level:{tutor.id}",
        (f"What level of wizard is {tutor}?", f"{scene.wizard} wants a lesson, and the bonus depends on it."),
        blanks=(Blank("level", "The teacher's level as a wizard", required=True),),
        answer=answer,
    )
    why = f"The bonus depends on {tutor}'s level, which the GM has yet to give. Then you see the terms."
    raise AskFirst(f"Ask about {tutor}", why, consent)


def _as_wizard(tutor: Tutor) -> Wizard:
    """A non-player teacher casts what the home system gives their level, whatever it asks of a mind."""
    if isinstance(tutor, Wizard):
        return tutor
    assert tutor.level is not None
    return Wizard(
        id=tutor.id, player_id=0, name=tutor.name, level=tutor.level, intelligence=limits.INTELLIGENCE
    )
