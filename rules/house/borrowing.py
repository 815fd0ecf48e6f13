"""Taking an activity from another system, and what that asks of the campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.presets import title_of
from rules.rulebook import Rulebook
from rules.system import System
from rules.values import Refusal
from rules.words.text import count, listing
from rules.world.wizards import ACTIVITIES, Activity
from rules.world.world import World

Loans = Mapping[Activity, str]  # the system to run each activity; the home system ends a borrow


def loans_needed(rulebook: Rulebook, activity: Activity, rules: str) -> Loans:
    """Returns the loan that was asked for, and any others that must come with it."""
    lender, home = rulebook.named(rules), rulebook.home
    if activity not in lender.activities and not (lender is home and rulebook.runs(activity)):
        lenders = [name for name, other in rulebook.systems.items() if activity in other.activities]
        raise Refusal(
            f"The {title_of(rules)} rules have nothing on {activity}. Take it from {listing(lenders, 'or')}."
        )
    if rulebook.runs(activity) is lender:
        raise Refusal(
            f"This campaign already plays {activity} by the {title_of(rules)} rules. See /campaign show."
        )
    loans = {activity: rules}
    while unmet := next(unmet_needs(with_loans(rulebook, loans)), None):
        system, needy, needed = unmet
        if needed not in loans:
            loans[needed] = system.name
        elif system is not home:
            loans[needy] = home.name
        else:
            raise Refusal(
                f"The {title_of(home.name)} rules for {needy} need their own {needed}. "
                f"Borrow {needy} from another system first."
            )
    return loans


def unmet_needs(rulebook: Rulebook) -> Iterator[tuple[System, Activity, Activity]]:
    """Yields a system, an activity that it runs, and another that it needs but doesn't run."""
    for activity in ACTIVITIES:
        if system := rulebook.runs(activity):
            for needed in system.activities[activity].needs:
                if rulebook.runs(needed) is not system:
                    yield system, activity, needed


def with_loans(rulebook: Rulebook, loans: Loans) -> Rulebook:
    charter = rulebook.charter
    borrowed = {
        name: rules for name, rules in {**charter.borrowed, **loans}.items() if rules != charter.rules
    }
    return replace(rulebook, charter=charter.but(borrowed=borrowed))


def consequences(world: World, before: Rulebook, after: Rulebook) -> Iterator[str]:
    """Describes what a borrow changes, and what the sheets and spells now need filled in."""
    gained = [field for name, field in after.sheet_fields().items() if name not in before.sheet_fields()]
    if gained:
        yield f"Sheets gain {listing(field.name for field in gained)}: fill in with /gm set or /wizard set."
    unmeasured = [wizard for wizard in world.playing if wizard.caster and wizard.intelligence is None]
    if unmeasured and any(field.name == "intelligence" for field in gained):
        yield f"⚠️ No intelligence is entered for {listing(unmeasured)}."
    if used := [name for name in after.spell_fields if name not in before.spell_fields]:
        yield f"Spells gain {listing(used)}: fill in with /spell edit."
        for detail in (one for one in after.spell_details if one.name in used):
            # An empty list or a “no” counts as filled in.
            if lacking := sum(detail.read(one.thing) in (None, "") for one in world.spells.listed):
                yield f"⚠️ No {detail.name} is entered for {count(lacking, 'spell')}."
    if any(chapter.level_up and chapter not in before.chapters for chapter in after.chapters):
        yield "/wizard levelup gains a step."
    if after.conceals != before.conceals:
        yield "Entries in books and scrolls " + (
            "must now be identified before they can be read."
            if after.conceals
            else "no longer need identifying: whoever holds one reads it, hidden spells included."
        )
    left = [
        project
        for wizard in world.playing
        for project in wizard.projects
        if (system := after.runs(project.activity)) is not before.runs(project.activity)
        and (system is None or system.name != project.system)
    ]
    if left:
        yield f"{count(len(left), 'project')} under way will finish by the old rules."
