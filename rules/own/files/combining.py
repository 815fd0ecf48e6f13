"""Laying one rule file over another, and cutting a file down to what one activity uses."""

from collections.abc import Container, Iterable
from typing import Any

from rules.own.files.mentions import Mentions
from rules.own.files.model import NAMED, Activity, RuleFile
from rules.words.names import fold

DECLARED = (*NAMED, "notes")  # these are combined name by name
ABOUT_CASTERS = (
    "castable",
    "spell_list",
    "spell_limit",
    "first_spells",
    "free_spells",
    "spellbook",
    "found_book",
)
_WHOLE = (*ABOUT_CASTERS, "coins")


def overlaid(base: RuleFile, top: RuleFile) -> RuleFile:
    """The top's new activities come first, so they are the ones that a command tries first."""
    new = [one for one in top.activities if not named(base.activities, one.name)]
    activities = {fold(one.name): one for one in (*new, *base.activities, *top.activities)}
    changes: dict[str, Any] = {key: getattr(base, key) | getattr(top, key) for key in DECLARED}
    changes |= {key: getattr(top, key) for key in _WHOLE if getattr(top, key)}
    return base.model_copy(update=changes | {"activities": tuple(activities.values())})


def beyond(base: RuleFile, rules: RuleFile) -> RuleFile:
    """What `rules` has that `base` doesn't have already."""
    changes: dict[str, Any] = {
        key: {name: one for name, one in getattr(rules, key).items() if getattr(base, key).get(name) != one}
        for key in DECLARED
    }
    for key in (*_WHOLE, "name", "description", "first_steps"):
        if getattr(rules, key) == getattr(base, key):
            changes[key] = RuleFile.model_fields[key].default
    changes["activities"] = tuple(one for one in rules.activities if one not in base.activities)
    return rules.model_copy(update=changes)


def only_for(rules: RuleFile, activity: Activity) -> RuleFile:
    """The activity, with the fields, values and tables whose names it mentions, and those that they do."""
    used = Mentions(rules).used_by(activity)
    kept: dict[str, Any] = {
        key: {n: one for n, one in getattr(rules, key).items() if (key, n) in used} for key in DECLARED
    }
    return RuleFile.model_construct(None, coins=rules.coins, activities=(activity,), **kept)


def narrowed(rules: RuleFile, uses: Container[tuple[str, str]]) -> RuleFile:
    """With just those values and tables. `only_for` goes by words, so `price_2` also brings `price`."""
    kept = {key: {n: one for n, one in getattr(rules, key).items() if (key, n) in uses} for key in DECLARED}
    return rules.model_copy(update=kept)


def named(activities: Iterable[Activity], name: str) -> Activity | None:
    return next((one for one in activities if fold(one.name) == fold(name)), None)
