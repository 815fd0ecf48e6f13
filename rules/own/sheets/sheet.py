"""The fields that data rules add to sheets and spells, and what the home rules decide about a caster."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rules import limits
from rules.details import Detail
from rules.own import campaign
from rules.own.activities.rule_set import RuleSet
from rules.own.files import model
from rules.own.mistakes import Fault
from rules.own.play import books, locks
from rules.own.play.faults import refusing
from rules.own.sheets import shared_fields
from rules.own.spell_picks import free_spells
from rules.own.stored import Sheet, SpellFields, restored, stored, with_field
from rules.own.vocabulary import inputs, names
from rules.own.vocabulary.names import label_of
from rules.own.walking.facts import SheetFacts, spellbook_rules
from rules.scene import Scene
from rules.system import SheetField, half_level
from rules.values import Refusal
from rules.words.text import listing
from rules.words.typed import unless_cleared
from rules.world.spells import DRAFT, Spell
from rules.world.wizards import Wizard
from rules.world.world import World


def sheet_fields(rules: RuleSet, fields: dict[str, model.SheetField]) -> tuple[SheetField, ...]:
    """Each has a default, so a new character needs none of them."""
    return tuple(
        _shared_field(rules, name, field)
        if field.is_shared
        else SheetField(
            name,
            field.label or label_of(name),
            partial(_write, rules, name),
            subject="spell" if field.per_spell else "",
            at_creation="unasked" if field.per_spell else "optional",
            read=None if field.per_spell else partial(_read, rules, name),
            casters_only=field.casters_only,
        )
        for name, field in fields.items()
        if name not in names.SHEET_WITH_DEFAULT
    )


def _shared_field(rules: RuleSet, name: str, field: model.SheetField) -> SheetField:
    return SheetField(
        name,
        field.label or label_of(name),
        partial(shared_fields.not_on_a_sheet, name),
        subject=shared_fields.subject_of(field),
        plan=partial(shared_fields.set_by_hand, rules, name),
    )


def spell_details(rules: RuleSet) -> tuple[Detail[Spell], ...]:
    return tuple(_spell_detail(rules, name, field) for name, field in rules.file.spell_fields.items())


def lines(scene: Scene) -> Iterator[str]:
    rules = campaign.rules_of(scene.world.charter)
    if not (rules.sheet_fields or scene.wizard.locks or Sheet.key in scene.wizard.parts or rules.home_set):
        return
    with suppress(Fault, Refusal):  # a sheet is shown even if a rule on it is broken
        facts = SheetFacts(scene, rules.inputs)
        yield from _field_lines(facts, are_set=True)
        yield from _for_each_spell(facts)
        yield from shared_fields.lines(scene)
        yield from locks.sheet_lines(facts)
        yield from free_spells.sheet_lines(scene)
        yield from books.sheet_lines(scene)
        yield from _room(rules.home_set, scene) if rules.home_set and scene.wizard.caster else ()


def defaults(scene: Scene) -> Iterator[str]:
    rules = campaign.rules_of(scene.world.charter)
    if rules.sheet_fields:
        with suppress(Fault, Refusal):
            yield from _field_lines(SheetFacts(scene, rules.inputs), are_set=False)


def _field_lines(facts: SheetFacts, *, are_set: bool) -> Iterator[str]:
    wizard, world = facts.scene.wizard, facts.scene.world
    for name, (_, written) in campaign.rules_of(world.charter).sheet_fields.items():
        is_elsewhere = name in names.SHEET_WITH_DEFAULT or written.per_spell or written.is_shared
        if is_elsewhere or (written.casters_only and not wizard.caster):
            continue
        field = facts.fields[name]
        if (facts.entered(field) is not None) == are_set:
            value = inputs.shown(field, facts.read(name), world) or "none"
            yield f"{written.label or label_of(name)}: {value}"


def _for_each_spell(facts: SheetFacts) -> Iterator[str]:
    """Only those values that have been set."""
    world = facts.scene.world
    for name, _, spell_id in (key.partition(":") for key in facts.sheet.fields):
        field, spell = facts.fields.get(name), world.spells.by_id.get(spell_id)
        if field and field.per_spell and spell and facts.scene.sees(spell):
            value = inputs.shown(field, replace(facts, spell=spell).read(name), world)
            yield f"{inputs.said(field.label, world, facts.value)} ({spell}): {value}"


def closed(scene: Scene) -> Iterator[tuple[str, str]]:
    if scene.wizard.locks or scene.wizard.conditions or Sheet.key in scene.wizard.parts:
        rules = campaign.rules_of(scene.world.charter)
        with suppress(Fault, Refusal):
            yield from locks.closed_spells(SheetFacts(scene, rules.inputs))


def castable(rules: RuleSet, scene: Scene) -> int:
    if rules.castable is None:
        return half_level(scene.wizard.level)
    with refusing(scene, "castable"):
        return math.floor(SheetFacts.under(scene, rules).value(rules.castable))  # type: ignore[no-any-return]


def check_room(rules: RuleSet, scene: Scene, spell: Spell) -> None:
    for need in rules.spell_limit:
        facts = SheetFacts.under(scene, rules, spell)
        with refusing(scene, "spell limit"):
            if not facts.value(need.holds):
                raise Refusal(inputs.said(need.otherwise, scene.world, facts.value))


def _room(rules: RuleSet, scene: Scene) -> Iterator[str]:
    """Under a limit on spells known, the levels that have a place free."""
    if not rules.spell_limit or (rules.spellbook and not spellbook_rules(scene)):
        return
    levels = [
        str(level)
        for level in range(1, min(scene.castable, limits.SPELL_LEVEL) + 1)
        if scene.has_room(Spell(id=DRAFT, name="", level=level))
    ]
    yield f"Room for a new spell of level {listing(levels, 'or')}." if levels else "No room for a new spell."


def _read(rules: RuleSet, name: str, scene: Scene) -> str:
    """Empty while it is at its default."""
    field = rules.scope.field(name)
    entered = SheetFacts(scene).entered(field)
    return "" if entered is None else inputs.shown(field, entered, scene.world).replace("−", "-")


def _write(rules: RuleSet, name: str, scene: Scene, typed: str, subject: str) -> Wizard:
    field, wizard = rules.scope.field(name), scene.wizard
    facts = SheetFacts.under(scene, rules, scene.spell(subject) if field.per_spell else None)
    key = facts.stored_as(field)
    if typed.casefold() == "default":
        others = {other: value for other, value in facts.sheet.fields.items() if other != key}
        return wizard.with_part(facts.sheet.but(fields=others))
    with refusing(scene, name):
        return with_field(wizard, key, inputs.parse(field, typed, scene.world, facts.value))


def _spell_detail(rules: RuleSet, name: str, written: model.SheetField) -> Detail[Spell]:
    def read(spell: Spell) -> object:
        return spell.part(SpellFields).fields.get(name, written.default or "its default")

    def write(world: World, spell: Spell, typed: str) -> Spell:
        field = rules.scope.field(f"spell.{name}")
        fields = {key: one for key, one in spell.part(SpellFields).fields.items() if key != name}
        if unless_cleared(typed) or typed in field.choices:
            fields[name] = stored(inputs.parse(field, typed, world, lambda term: term.fixed_value or 0))
        return spell.with_part(SpellFields(fields=fields))

    def fact(world: World, spell: Spell, _: object) -> str:
        value = spell.part(SpellFields).fields.get(name)
        if value is None:
            return ""
        return f"{written.label or label_of(name)}: {inputs.in_words('number', restored(value), world)}"

    return Detail(name, read, write, fact, (name,))
