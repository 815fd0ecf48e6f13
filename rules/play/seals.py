"""A seal is a digest of a plan's facts. It changes with the terms, and not with their wording or a rename."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from rules.plans import Consent, Plan
from rules.scene import Scene
from rules.values import Value
from rules.world.items import Item, Teacher
from rules.world.spells import Spell
from rules.world.wares import Ware
from rules.world.wizards import Project, Wizard


def of_plans(scene: Scene, *plans: Plan | None) -> str:
    return digest([_facts_of(scene, plan) for plan in plans if plan])


def of_consent(scene: Scene, plan: Plan, consent: Consent) -> str:
    """Another player agrees only to their own part, and the GM to the whole."""
    return digest(consent.facts) if consent.teacher_id else of_plans(scene, plan)


def _facts_of(scene: Scene, plan: Plan) -> tuple[object, ...]:
    chance = None if scene.common.blind_rolls else plan.chance
    balances = plan.money, plan.hours, plan.money_back, plan.hours_back
    return *balances, chance, bool(plan.risk), plan.begins, plan.facts


def digest(facts: object) -> str:
    return hashlib.blake2s(repr(_plain(facts)).encode(), digest_size=8).hexdigest()


def _plain(fact: object) -> object:
    """Leaves out what may be secret, and what differs between two presses, such as a new project's id."""
    match fact:
        case None | int() | str():  # most are, and the tests below are slow
            return fact
        case list() | tuple():
            return [_plain(one) for one in fact]
        case Wizard() | Item() | Teacher() | Ware():
            return fact.id
        case Spell():  # which spell it is stands in the move, and a proposed one has no id yet
            return fact.level
        case Project():
            return fact.steps, fact.steps_needed, fact.hours, fact.hours_needed, fact.money, fact.money_needed
        case Value():
            return fact.stored()
        case Mapping():
            return _plain(list(fact.items()))
    if callable(fact):  # it is slow to work out, and most plans are never sealed
        return _plain(fact())
    return _plain([getattr(fact, one.name) for one in fields(fact)]) if is_dataclass(fact) else fact
