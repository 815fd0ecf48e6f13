"""A sighting: a player's report of magic that they met, which the GM answers with a press."""

from collections.abc import Iterator
from contextlib import suppress

from rules import limits
from rules.library import clues, leads
from rules.moves import Move
from rules.options import takes
from rules.plans import PICKED, Answers, Blank, Consent, Pick, Plan
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import cut, fits, one_line

_KEY = "sighting"
_NEAREST = 3


@takes("description", "value", "reason", "spell", "item")
def report(scene: Scene, move: Move) -> Plan:
    """The GM's answer comes back on the move: its kind in `value`, and a clue's words in `reason`."""
    wizard, what = scene.wizard, move.description or ""
    if not what or not fits(what, limits.DESCRIPTION):
        raise Refusal(f"Say what {wizard} saw, in 1 to {limits.DESCRIPTION:,} characters.")
    outcome = _outcome(scene, move) if _KEY in move.granted else None

    def resolve(turn: Turn) -> None:
        if outcome:
            outcome.resolve(turn)
        else:
            turn.tell(f"{wizard} can make nothing of it, for now.")
        if (move.value, move.reason) != ("clue", what):  # such a clue has just said it
            turn.tell(f"The sighting: {cut(one_line(what), limits.LINE)}")

    def answer(_: Turn, answers: Answers) -> Move:
        kind, _colon, spell = answers.get(PICKED, "").partition("-")
        answered = move.but(
            value=kind,
            reason=answers.get("text", what),
            spell=spell or answers.get("spell") or None,
            item=answers.get("item") or None,
        )
        _outcome(scene, answered)  # a refusal goes to the GM, and leaves the request open
        return answered

    consent = Consent(
        _KEY,
        (f"{wizard} reports a sighting", what, "A clue keeps the spell's name from them. A lead tells it."),
        answer=answer,
        picks=lambda: list(_picks(scene, what)),
        approve="Nothing",
        is_the_outcome=True,
    )
    brief, hint = cut(one_line(what), 60), "It is free. The GM may answer with a clue or a lead."
    lines = () if brief == what else (what,)
    return Plan(f"A sighting: {brief}", resolve, lines, hints=(hint,), consents=(consent,))


def _picks(scene: Scene, what: str) -> Iterator[Pick]:
    for spell in leads.nearest_spells(scene, what, _NEAREST):
        yield Pick(f"clue-{spell.id}", f"Clue to {spell}")
        if spell.id not in scene.wizard.leads:
            yield Pick(f"lead-{spell.id}", f"Lead on {spell}")
    words = Blank("text", "The clue, as the player will read it", what, required=True, long=True)
    ties = Blank("spell", "Tied in secret to this spell, if any"), Blank("item", "Or to this tome")
    yield Pick("clue", "Write a clue", (words, *ties))
    yield Pick("lead", "Name a lead", (Blank("spell", "The spell", required=True),))
    with suppress(Refusal):
        yield Pick("gift", _gift(scene).title)


def _outcome(scene: Scene, move: Move) -> Plan | None:
    if move.value == "clue":
        given = Move(verb=clues.GIVE, description=move.reason, spell=move.spell, item=move.item)
        return clues.give(scene, given)
    if move.value == "lead":
        return leads.give(scene, move)
    return _gift(scene) if move.value == "gift" else None


def _gift(scene: Scene) -> Plan:
    for chapter in Rulebook.of(scene).in_play(scene.wizard):
        if chapter.for_a_sighting:
            return chapter.for_a_sighting(scene)
    raise Refusal("These rules no longer give that for a sighting. Choose another answer.")
