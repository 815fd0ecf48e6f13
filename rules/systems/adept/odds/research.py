"""The odds of research: the level-up list, its order, and what enhancing would add."""

from collections.abc import Iterator
from fractions import Fraction

from rules import limits
from rules.common.proposals import listed_spell
from rules.moves import Move, Offer
from rules.odds.card import Odds, about, by_money, describe
from rules.odds.forecast import Forecast
from rules.odds.throws import Throw, in_turn
from rules.options import takes
from rules.scene import Scene
from rules.systems.adept import level_up, notes, research, slots
from rules.systems.adept.intelligence import chance_to_learn
from rules.systems.adept.rulings import NAME, AdeptRulings
from rules.values import Refusal, why_refused
from rules.words.dice import percentile
from rules.words.text import count, listing, percent, section
from rules.world.spells import DRAFT, Spell
from rules.world.wizards import Project


@takes("project", "spell", "level", "target")
def odds(scene: Scene, move: Move) -> Odds:
    project = scene.project(move.project, "research") if move.project else None
    listed = level_up.listed(scene)
    if project and project.spell and project not in listed:
        work = Offer("Work on it", Move(verb="research.work", project=project.id))
        resume = Offer("Resume it", Move(verb="research.resume", project=project.id))
        return _one_spell(scene, move, scene.spell_of(project), project, (), (work, resume))
    if project is None and (move.spell or move.level is not None):
        return _considered(scene, move)
    if listed:
        return _the_list(scene, move, sorted(listed, key=lambda other: other != project))
    return _next_level(scene, move)


def shares(scene: Scene, length: int) -> list[Fraction]:
    """The chance that each place on a list is the one learned."""
    chance = percentile(chance_to_learn(scene, "research"))
    return [chance * (1 - chance) ** place for place in range(length)]


def _enhancing(scene: Scene, length: int) -> Throw:
    """Paying for one more roll of a list of this length."""
    rulings, chance = scene.rulings(AdeptRulings), sum(shares(scene, length), Fraction(0))
    if not chance:
        raise Refusal(f"At INT {scene.intelligence} the chance to learn is nil. See /campaign rules.")
    return Throw(chance, scene.price(NAME, rulings.enhance_cost), rulings.enhance_hours)


def _until_learned(scene: Scene, length: int, first: Throw | None, *, counts_begun: bool = True) -> Forecast:
    """`first`, if there is one, and then enhancing again and again. One under way is already paid for."""
    again, begun = _enhancing(scene, length), level_up.enhancing(scene.wizard)
    paid_for = Throw(again.success, 0, begun.hours_needed - begun.hours) if begun and counts_begun else None
    return in_turn([one for one in (first, paid_for) if one], then=again)


def list_ahead(scene: Scene) -> Forecast:
    # The first, free roll skips spells that failed from a book. Enhancing puts them back on the list.
    free = Throw(sum(shares(scene, len(level_up.to_roll(scene))), Fraction(0)))
    return _until_learned(scene, len(level_up.listed(scene)), None if level_up.has_failed(scene) else free)


def _the_list(scene: Scene, move: Move, projects: list[Project]) -> Odds:
    ahead = list_ahead(scene)
    failed, open_now = level_up.has_failed(scene), level_up.to_roll(scene)
    lines = ["This level's list has failed, so the next roll comes by enhancing."] if failed else []
    if not failed and (closed := [scene.spell_of(p) for p in projects if p not in open_now]):
        lines.append(f"Failed from a book, so left out until the list is enhanced: {listing(closed)}.")
        projects = [project for project in projects if project in open_now]
    once = sum(shares(scene, len(projects)), Fraction(0))
    lines += [*_order(scene, projects), *_enhancing_lines(scene, move, ahead, failed=failed)]
    advice = [
        Offer(
            f"Roll, {scene.spell_of(p)} first" if len(projects) > 1 else "Roll",
            level_up.ROLL.but(project=p.id),
        )
        for p in projects
    ]
    advice.append(level_up.offer_to_enhance(scene.wizard))
    what = "something from the list" if len(projects) > 1 else scene.spell_of(projects[0])
    return Odds(
        f"{percent(once)} to learn {what}",
        tuple(lines),
        tuple(advice),
        by_money(scene, _bought(ahead)),
        tuple(notes.secret_odds(scene)),
        more=_until_it_is_learned(scene, ahead, "Enhancing until one is learned", failed=failed),
    )


def _next_level(scene: Scene, move: Move) -> Odds:
    """Gives the odds for the next level-up's list, when nothing is named and no list is open."""
    after = scene.of(scene.wizard.but(level=scene.wizard.level + 1))
    reasons = [(project, level_up.why_not(after, project)) for project in slots.spell_projects(scene.wizard)]
    ready = [project for project, reason in reasons if not reason]
    lines = (
        list(_order(scene, ready))
        if ready
        else [f"The chance to learn is {chance_to_learn(scene, 'research')}% a spell."]
    )
    lines += [f"{scene.spell_of(p)} would miss the roll: {reason}." for p, reason in reasons if reason]
    lines.append("Name a project or a spell to see its time and cost.")
    if move.target is not None:
        lines.append("⚠️ Left out, as it needs a project or a spell: target.")
    anything = sum(shares(scene, len(ready)), Fraction(0))
    title = f"{percent(anything)} to learn something at level {after.wizard.level}"
    return Odds(
        title if ready else "No research is ready for the next level-up",
        tuple(lines),
        secret=tuple(notes.secret_odds(scene)),
    )


def _considered(scene: Scene, move: Move) -> Odds:
    spell = listed_spell(scene, move)
    if spell is None and move.level is None:
        raise Refusal("I find no such spell in /spell list. For a new one, give its level as well.")
    spell = spell or Spell(id=DRAFT, name="a new spell", level=move.level or 0)
    if scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} already knows {spell}. Name another spell.")
    if begun := scene.wizard.project_on(spell, "research"):
        if begun.system != NAME:
            raise Refusal(
                f"{spell} was begun under other rules. Run it again, and pick one in the project option."
            )
        return odds(scene, move.but(project=begun.id))
    lead = research.has_lead(scene, spell)
    lines = [] if lead else ["There is no lead on it, which costs extra, and the GM may ask more."]
    if why := why_refused(slots.check_slot, scene, spell):
        lines.append(f"⚠️ {why}")
    start = () if spell.id == DRAFT else (Offer("Begin it", Move(verb="research.start", spell=spell.id)),)
    return _one_spell(scene, move, spell, research.new_project(scene, spell, lead=lead), tuple(lines), start)


def _one_spell(
    scene: Scene,
    move: Move,
    spell: Spell,
    project: Project,
    remarks: tuple[str, ...],
    advice: tuple[Offer, ...],
) -> Odds:
    if scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} has come to know {spell} another way. Use /research abandon.")
    level = _earliest_level(scene, spell)
    if level is None or not scene.has_room(spell):
        why = "There is no room for another of its level" if level else "No level-up makes it castable"
        return Odds(f"No roll for {spell}", (f"{why}, with INT {scene.intelligence}. Choose another spell.",))
    hours, money = project.hours_needed - project.hours, project.money_needed - project.money
    (chance,) = shares(scene, 1)
    ahead = _until_learned(scene, 1, Throw(chance, money, hours), counts_begun=not level_up.has_failed(scene))
    short, weeks = money - scene.wizard.money, Fraction(hours, scene.common.hours_per_week)
    lines = [
        f"Still to put in: {research.left(scene, project)}"
        + (f" ({about(weeks, 'week')} of downtime)." if weeks >= 2 else ".")
        if hours or money
        else "It is complete.",
        *([f"⚠️ The purse is {scene.coins(short)} short of that."] if short > 0 else []),
        *remarks,
        f"The earliest roll is on reaching level {level}.",
        *(["⚠️ It is shelved, and must be resumed first."] if project.shelved else []),
        *_enhancing_lines(scene, move, ahead),
    ]
    return Odds(
        f"{percent(chance)} to learn {spell}, first on a level-up list",
        tuple(lines),
        advice,
        by_money(scene, _bought(ahead)),
        tuple(notes.secret_odds(scene)),
        more=_until_it_is_learned(
            scene, ahead, "Enhancing it alone until it is learned, apart from the wait for that level"
        ),
    )


def _earliest_level(scene: Scene, spell: Spell) -> int | None:
    wizard = scene.wizard
    levels = range(wizard.level + 1, limits.WIZARD_LEVEL + 1)
    return next(
        (level for level in levels if scene.of(wizard.but(level=level)).castable >= spell.level), None
    )


def _order(scene: Scene, projects: list[Project]) -> Iterator[str]:
    if len(projects) > 1:
        for place, (project, share) in enumerate(zip(projects, shares(scene, len(projects)), strict=True), 1):
            yield f"{place}. {scene.spell_of(project)}: {percent(share)}"
        yield "The order doesn't change the total, so put first the spell that you want most."


def _enhancing_lines(scene: Scene, move: Move, ahead: Forecast, *, failed: bool = False) -> Iterator[str]:
    """Describes what enhancing adds. The figures match the chart, so money is counted from today."""
    first, *later = ahead.by("rolls")[:2]
    if first.done == 1 and not failed:
        return
    rulings = scene.rulings(AdeptRulings)
    price = f"{scene.coins(scene.price(NAME, rulings.enhance_cost))} and {scene.time(rulings.enhance_hours)}"
    if failed and level_up.enhancing(scene.wizard):
        yield (
            f"The enhancing under way is paid for, and gives {percent(first.done)} after "
            f"{scene.time(first.hours)}."
        )
    elif failed:
        yield f"Enhancing ({price}) gives {percent(first.done)}."
    if first.done < 1:
        second = later[0]
        yield (
            f"Enhancing once more ({price}) raises {percent(first.done)} to {percent(second.done)}, "
            f"for {scene.coins(second.money)} in all."
        )
    if move.target:
        stage = ahead.done_in(move.target / 100)
        yield (
            f"To reach {move.target}%: {count(stage.rolls, 'roll')}, {scene.time(stage.hours)} and "
            f"{scene.coins(stage.money)}."
            if stage
            else f"No amount of enhancing reaches {move.target}%."
        )


def _until_it_is_learned(
    scene: Scene, ahead: Forecast, heading: str, *, failed: bool = False
) -> tuple[str, ...]:
    return section(heading, describe(scene, ahead)) if failed or ahead.by("rolls")[0].done < 1 else ()


def _bought(ahead: Forecast) -> Iterator[tuple[int, float]]:
    for stage in ahead.by("rolls"):
        yield stage.money, stage.done
        if stage.over >= 0.995:
            return
