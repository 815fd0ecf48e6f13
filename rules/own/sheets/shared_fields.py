"""Shared fields as people meet them: on a sheet, in /party show, and in the GM's /gm set."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.moves import Move
from rules.own import campaign
from rules.own.activities.rule_set import RuleSet
from rules.own.files import model
from rules.own.mistakes import Fault
from rules.own.play.faults import refusing
from rules.own.stored import Shared
from rules.own.vocabulary import inputs, sharing
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import each_of
from rules.own.walking.facts import SheetFacts
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named, find
from rules.words.text import strong
from rules.words.typed import semicolons
from rules.world.wizards import Wizard

_MOST_SHOWN = 25  # of one field's values


def lines(scene: Scene, *whose: str) -> Iterator[str]:
    """For a sheet, or with `whose` for just those keepers."""
    rules = campaign.rules_of(scene.world.charter)
    if not any(written.is_shared for _, written in rules.sheet_fields.values()):
        return
    with suppress(Fault, Refusal):  # a sheet is shown even if a rule on it is broken
        facts = SheetFacts(scene, rules.inputs)
        keepers = [("character", "", facts), ("party", "Party · ", facts), ("campaign", "Campaign · ", facts)]
        keepers += [
            ("source", f"{one} · ", replace(facts, source=one))
            for one in scene.held()
            if Shared.key in one.parts
        ]
        for of, heading, theirs in keepers:
            fields = (one for one in facts.fields.values() if one.is_shared and one.of == of)
            shown = [value for field in fields for value in _values(theirs, field)]
            if shown and (not whose or of in whose):
                yield heading + " · ".join(shown)


def _values(facts: SheetFacts, field: Input) -> Iterator[str]:
    """Where there is one for each answer or spell, only those that have been set."""
    scene, start = facts.scene, sharing.prefix(facts.scene, field)
    keys = (key for one in sharing.keepers(scene, field, facts.source) for key in one.part(Shared).values)
    abouts = dict.fromkeys(key.removeprefix(start) for key in keys if key.startswith(start))
    if field.per_spell:
        spells = filter(None, map(scene.world.spells.by_id.get, abouts))
        cases = [(replace(facts, spell=spell), field.name) for spell in spells if scene.sees(spell)]
    elif field.per:
        cases = [(facts, each_of(field.name, about)) for about in abouts]
    else:
        cases = [(facts, field.name)]
    for theirs, name in cases[-_MOST_SHOWN:]:
        yield f"{theirs.label(name)}: {inputs.shown(field, theirs.read(name), scene.world) or 'none'}"


def subject_of(field: Input | model.SheetField) -> str:
    """What /gm set needs to be told, beside the value."""
    parts = ["book or scroll" * (field.of == "source"), "spell" if field.per_spell else field.per]
    return "; ".join(filter(None, parts)).replace("_", " ")


def not_on_a_sheet(name: str, *_: object) -> Wizard:
    raise Refusal(f"The rules keep {strong(name)}, so only the GM changes it, with /gm set. Leave it out.")


def set_by_hand(rules: RuleSet, name: str, scene: Scene, move: Move) -> Plan:
    if not scene.by_gm:
        raise Refusal(f"The rules keep {strong(name)}. Ask the GM, who changes it with /gm set.")
    field, typed = rules.scope.field(name), move.value or ""
    facts, key = _meant(SheetFacts.under(scene, rules), field, move.subject or "")
    with refusing(scene, name):
        is_reset = typed.casefold() == "default"
        keeper = facts.slot(key).set_to(
            None if is_reset else inputs.parse(field, typed, scene.world, facts.value)
        )
        change = f"{facts.label(key)} becomes {strong(typed)}."
    whose = {"party": f"for {keeper}", "campaign": "for the whole campaign"}.get(field.of, f"on {keeper}")
    if scene.wizard.secret and field.of in ("party", "campaign"):
        whose = f"for {scene.wizard} alone, who is secret"

    def resolve(turn: Turn) -> None:
        turn.put(keeper)
        turn.tell(change, f"That is {whose}.")

    return Plan(f"Change {facts.label(key)}", resolve, (change,), at_once=True)


def _meant(facts: SheetFacts, field: Input, typed: str) -> tuple[SheetFacts, str]:
    wanted, scene = subject_of(field), facts.scene
    parts = semicolons(typed) if ";" in wanted else [typed] if typed else []
    if len(parts) != len(semicolons(wanted)):
        raise Refusal(f"Say which one: run it again with subject: {wanted}.")
    if field.of == "source":
        facts = replace(facts, source=scene.item(parts[0], "grimoire", "scroll"))
    if field.per_spell:
        facts = replace(facts, spell=scene.spell(parts[-1]))
    if not field.per:
        return facts, field.name
    choices = _answers(scene, field.per)
    return facts, each_of(field.name, find(parts[-1], choices, wanted) if choices else parts[-1])


def _answers(scene: Scene, name: str) -> list[Named[str]]:
    """Empty unless every question of this name has a list of choices."""
    steps = (step for one in campaign.rules_of(scene.world.charter).listed for step in one.written.steps)
    asked = [step.ask[name].choices for step in steps if name in step.ask]
    choices = dict.fromkeys(choice for one in asked for choice in one) if all(asked) else {}
    return [Named(choice, choice, choice) for choice in choices]


def subjects(scene: Scene) -> list[Named[object]]:
    shared = [one for _, one in campaign.rules_of(scene.world.charter).sheet_fields.values() if one.is_shared]
    names = [one.name for per in dict.fromkeys(one.per for one in shared) for one in _answers(scene, per)]
    if any(one.of == "source" for one in shared):
        names += [one.name for one in scene.item_names("grimoire", "scroll")]
    return [Named(name, name, name) for name in names]
