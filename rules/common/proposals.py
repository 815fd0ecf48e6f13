"""A spell that a player proposes, and that the GM approves, amends or rejects."""

from collections.abc import Callable
from dataclasses import dataclass

from rapidfuzz import fuzz

from rules import limits
from rules.moves import Move
from rules.names import best, fold, matches, new_name
from rules.plans import Answers, AskFirst, Blank, Consent
from rules.scene import Scene
from rules.spells import DRAFT, Spell
from rules.text import listing
from rules.turn import Turn
from rules.typed import switch, whole
from rules.values import Refusal

KEY = "spell"


@dataclass(frozen=True)
class Proposal:
    spell: Spell  # a draft, until the GM has approved a new one
    consent: Consent
    hints: tuple[str, ...]  # for `Plan.hints`


def listed_spell(scene: Scene, move: Move) -> Spell | None:
    """The spell that the move names, if the wizard knows of one."""
    found = matches(move.spell or "", scene.spell_names)
    return found[0].thing if found else None


def propose(
    scene: Scene,
    move: Move,
    *,
    about: tuple[str, ...] = (),
    blanks: tuple[Blank, ...] = (),
    rule: Callable[[Move, Answers], Move] = lambda move, answers: move,
) -> Proposal:
    """Asks the GM about the spell, with up to two more `blanks` whose answers `rule` puts on the move.

    The player is told nothing that depends on whether a hidden spell has the same name.
    """
    listed = listed_spell(scene, move)
    spell = listed or Spell(
        id=DRAFT,
        name=new_name(move.spell, "A spell"),
        level=move.level or 0,
        description=move.description or "",
        healing=move.healing,
    )
    twin = None if listed else scene.world.spells.called(spell.name)
    level = "" if not listed and move.level is None else str(spell.level)
    question = [f"{scene.wizard} wants to research {spell}"]
    if listed:
        question.append(f"It is in the catalogue, at level {listed.level}.")
    else:
        question.append("A new spell" + ("." if move.level is None else f" of level {move.level}."))
    question += filter(None, [move.description or spell.description, *about])
    warning = twin and (
        f"🔒 A hidden spell of level {twin.level} has this name. Approving takes that spell, and shows it to "
        "everyone; amend the name to keep it hidden."
    )

    def answer(turn: Turn, answers: Answers) -> Move:
        approved = _approved(turn, spell, answers, level)
        # The player's own name for it is public either way, or the table could tell that it had a twin.
        if not listed and fold(approved.name) == fold(spell.name):
            approved = approved.but(hidden=False)
        turn.put(approved, turn.wizard.seeing(approved.id))
        return rule(move.but(spell=approved.id, level=None, description=None), answers)

    # Never filled in from a hidden twin, whose text would go public under an amended name.
    own = (
        Blank("name", "Spell (new, or one from the catalogue)", spell.name, required=True),
        Blank("level", "Level", level, required=True),
        Blank("description", "Description", spell.description, long=True),
    )
    consent = Consent(KEY, tuple(question), blanks=own + blanks, answer=answer, warning=warning or "")
    near = [] if listed else [f"“{name}”" for name in _slips_for(scene, spell.name)]
    hint = f" If you meant {listing(near, 'or')}, cancel and pick it from the list." if near else ""
    if not listed and move.level is None:
        why = (
            f"This would be a new spell. The GM sets its level, and then you see the price and decide.{hint}"
        )
        raise AskFirst(f"Propose {spell}", why, consent)
    return Proposal(spell, consent, (hint.strip(),) if hint else ())


def _slips_for(scene: Scene, name: str) -> list[str]:
    """Stricter than autocomplete, since a new name is expected to match nothing."""
    names = (one.name for one in best(name, scene.spell_names, 3))
    return [other for other in names if fuzz.token_set_ratio(name, other, processor=fold) >= 75]


def _approved(turn: Turn, proposed: Spell, answers: Answers, level_shown: str) -> Spell:
    name = new_name(answers["name"], "A spell")
    level = whole(answers["level"], "Level", 0, limits.SPELL_LEVEL)
    existing = turn.world.spells.called(name)
    if existing is None:
        if len(turn.world.spells.listed) >= limits.SPELLS:
            raise Refusal(f"The catalogue is full at {limits.SPELLS:,} spells. Make room with /spell remove.")
        return Spell(
            id=turn.scene.new_id("spell"),
            name=name,
            level=level,
            description=answers["description"],
            hidden=proposed.hidden,
            healing=switch(answers["healing"], "Healing") if "healing" in answers else proposed.healing,
        )
    relevelled = str(level) not in (level_shown, str(existing.level))
    if relevelled or answers["description"] not in (proposed.description, existing.description):
        raise Refusal(
            f"{existing} is already in the catalogue, at level {existing.level}. Take it as it stands, give "
            "your version a new name, or change the original with /spell edit."
        )
    return existing
