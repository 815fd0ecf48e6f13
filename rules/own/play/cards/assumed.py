"""The fields that a move reads and nobody has entered. A default is harmless only if its player knows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.own.activities.parts import Step
from rules.own.mistakes import Fault
from rules.own.vocabulary import inputs
from rules.own.walking.facts import SheetFacts
from rules.own.walking.walk import Walk


def in_work(walk: Walk, facts: SheetFacts) -> dict[str, str]:
    """A step that this spell and source never come to counts for nothing."""
    activity, course = walk.activity, walk.activity.course
    met = replace(course, steps=tuple(step for step in course.steps if not _is_skipped(walk, step)))
    needs = inputs.reads_of(term for need in activity.needs for term in need.terms)
    return among(facts, activity.reads - (course.reads - met.reads - needs))


def among(facts: SheetFacts, reads: frozenset[str], *, even_none: bool = False) -> dict[str, str]:
    """By name, each with its label and default. A blank plainly means none, so it is left out."""
    world, found = facts.scene.world, {}
    for name, field in facts.fields.items():
        is_their_own = not (name.startswith("spell.") or field.per_spell or field.is_shared)
        if name not in reads or not is_their_own or facts.entered(field) is not None:
            continue
        follows_another = field.default and field.default.reads & facts.fields.keys()
        if follows_another or (name == "intelligence" and not field.default):
            continue
        value = inputs.shown(field, facts.read(name), world) or "none"
        if even_none or value != "none":
            label = inputs.said(field.label, world, facts.value)
            found[name] = f"{label}: {value}" if value in ("yes", "no") else f"{label} {value}"
    return found


def lines(fields: dict[str, str]) -> Iterator[str]:
    if fields:
        yield f"Assumed until you use /wizard set: {' · '.join(fields.values())}"


def _is_skipped(walk: Walk, step: Step) -> bool:
    if step.when and not step.when.rolls and step.when.reads <= {"source.kind", "spell.level"}:
        with suppress(Fault):
            return not step.when.run(walk)
    return False
