"""The odds of a study under way, and every teacher, book and scroll side by side."""

from dataclasses import replace
from fractions import Fraction
from itertools import chain

from rules.library import sources
from rules.library.sources import Source
from rules.moves import Move, Offer
from rules.odds.card import Odds, curve, describe, summary
from rules.odds.forecast import NEVER, Forecast
from rules.odds.throws import Leg, Throw, in_turn, until_done
from rules.options import takes
from rules.plans import AskFirst
from rules.scene import Scene
from rules.systems.tutelage import aptitude, learning, lessons, memory
from rules.systems.tutelage.lessons import Lesson, Study
from rules.systems.tutelage.rulings import NAME
from rules.systems.tutelage.sheet import TutelageSheet
from rules.values import Refusal, why_refused
from rules.words.dice import percentile
from rules.words.text import listing, percent, section
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard

_WAYS_UP_FRONT = 3
_SPENT = "The scroll is spent for nothing"
_NO_RETRY = "Failing, with no second attempt from that source"


@takes("project", "spell", "source", "teacher")
def of_learning(scene: Scene, move: Move) -> Odds:
    sheet = scene.wizard.part(TutelageSheet)
    if move.project or (not move.spell and scene.project_names("learning")):
        project = scene.project(move.project, "learning")
        return _under_way(scene, project) if project.spell else _of_the_test(scene)
    if not sheet.mage and sheet.aptitude is None:
        return _of_the_test(scene)
    if not (move.spell or move.source or move.teacher):
        return sources.overview(scene, lambda spell: _likeliest(scene, spell))
    return _side_by_side(scene, move)


def throw(scene: Scene, lesson: Lesson) -> Throw:
    chance = Fraction(1) if lesson.target is None else percentile(lesson.target)
    lockout = 1 - chance if learning.spends_scroll(scene, lesson.study) else NEVER
    return Throw(chance, lesson.price, lesson.hours, lockout=lockout)


def forecast(scene: Scene, project: Project) -> Forecast:
    """Forecasts a study. This attempt is already paid for, and any retry is on today's terms."""
    spell, study = scene.spell_of(project), project.part(Study)
    sources.item_in_use(scene, project)
    left = (project.steps_needed - project.steps) * learning.sitting_hours(project)
    present = throw(scene, Lesson(study, lessons.target(scene, spell, study), left, 0))
    again = None if present.lockout else _next_attempt(scene, project)
    return in_turn([Throw(present.success, hours=left)], then=again)


def _next_attempt(scene: Scene, project: Project) -> Throw | None:
    """Returns the throw for a retry, or None if the source can no longer be used."""
    spell, source = scene.spell_of(project), learning.source_of(scene, project)
    if source is None and not scene.world.is_public(spell):
        # A wizard who teaches a hidden spell is never listed among its sources.
        source = scene.world.wizards.get(project.part(Study).source)
    if source is None:
        return None
    try:
        return throw(scene, lessons.lesson(scene, sources.start_with(spell, source).move, spell, source))
    except (AskFirst, Refusal):
        return None


def _under_way(scene: Scene, project: Project) -> Odds:
    spell, ahead, study = scene.spell_of(project), forecast(scene, project), project.part(Study)
    target = lessons.target(scene, spell, study)
    lines = (
        *_warnings(scene, spell),
        "No roll is needed." if target is None else f"This attempt: {target}%",
        *describe(scene, ahead, lockout=_SPENT if learning.spends_scroll(scene, study) else _NO_RETRY),
    )
    go_on = Offer("Study", Move(verb="learn.work", project=project.id))
    return Odds(f"Learning {spell}", lines, (go_on,), curve(scene, ahead))


def _side_by_side(scene: Scene, move: Move) -> Odds:
    spell = scene.spell(move.spell)
    if scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} already knows {spell}. /learn relearn needs no roll.")
    named = sources.named_for_odds(scene, move, spell)
    among = [named] if named else lessons.likeliest_first(scene, spell)
    if not among:
        raise sources.no_source(scene, spell)
    ways: list[tuple[Throw, Source]] = []
    shut: list[str] = []
    asks: list[Offer] = []
    for source in among:
        offer = sources.start_with(spell, source)
        try:
            ways.append((throw(scene, lessons.lesson(scene, offer.move, spell, source)), source))
        except AskFirst as ask:
            shut += ["", offer.label, ask.plan.lines[0]]
            asks.append(offer)
        except Refusal as refusal:
            shut += ["", offer.label, str(refusal)]
    ways.sort(key=lambda way: (-way[0].success, way[0].fee, way[0].hours))
    offers = [sources.start_with(spell, source) for _, source in ways]
    sections = [["", offer.label, *_way_lines(scene, *way)] for way, offer in zip(ways, offers, strict=True)]
    lines = [*_warnings(scene, spell), *chain(*sections[:_WAYS_UP_FRONT]), *([] if ways else shut)]
    more = [*chain(*sections[_WAYS_UP_FRONT:]), *(shut if ways else [])]
    chart, lower = None, lessons.lacking(scene, spell)
    if ways and lower:
        lines += ["", *_with_the_lower_spells(scene, lower, until_done(Leg(ways[0][0])))]
    elif ways and ways[0][0].success < 1:
        ahead = until_done(Leg(ways[0][0]))
        more += section("By the likeliest way", describe(scene, ahead, lockout=_SPENT))
        chart = curve(scene, ahead)
    advice = tuple([*offers, *asks][: sources.MOST_BUTTONS])
    shown = tuple(lines if lines[0] else lines[1:])
    return Odds(f"Ways to learn {spell}", shown, advice, chart, more=tuple(more))


def _warnings(scene: Scene, spell: Spell) -> list[str]:
    checks = (lessons.check_room, lessons.check_pupil)
    return [f"⚠️ {why}" for check in checks if (why := why_refused(check, scene, spell))]


def _with_the_lower_spells(scene: Scene, lower: list[Spell], top: Forecast) -> list[str]:
    """Forecasts the whole stack of spells, each begun only once those below it are learned."""
    unknown = ["⚠️ The figures above leave out what it is stacked on, which can't all be forecast yet."]
    if not all(map(scene.sees, lower)):
        return unknown
    try:
        stack = [*(_until_learned(scene, spell) for spell in lower), top]
    except (AskFirst, Refusal):
        return unknown
    reached, hours, money = Fraction(1), Fraction(0), Fraction(0)
    for ahead in stack:
        hours, money = hours + reached * ahead.hours, money + reached * ahead.money
        reached *= ahead.success
    varying = frozenset().union(*(one.varying for one in stack))
    whole = replace(top, success=reached, hours=hours, money=money, varying=varying)
    lines = [f"In all, with {listing(lower)} first, each by its likeliest way:", summary(scene, whole)]
    if money > scene.wizard.money:
        lines.append(f"⚠️ That is more than the purse ({scene.coins(scene.wizard.money)}).")
    return lines


def _until_learned(scene: Scene, spell: Spell) -> Forecast:
    begun = scene.wizard.project_on(spell, "learning")
    if begun and begun.system == NAME:
        return forecast(scene, begun)
    return until_done(Leg(_likeliest_way(scene, spell)[0]))


def _likeliest_way(scene: Scene, spell: Spell) -> tuple[Throw, Source]:
    def way(source: Source) -> tuple[Throw, Source]:
        move = sources.start_with(spell, source).move
        return throw(scene, lessons.lesson(scene, move, spell, source)), source

    among = lessons.likeliest_first(scene, spell)
    if not among:
        raise sources.no_source(scene, spell)
    return sources.best_of(among, way, lambda way: (-way[0].success, way[0].fee))


def _likeliest(scene: Scene, spell: Spell) -> tuple[str, Offer]:
    lessons.check_pupil(scene, spell)
    attempt, source = _likeliest_way(scene, spell)
    terms = [_way_lines(scene, attempt, source)[0], sources.by_way_of(source)]
    if memory.used(scene) + spell.level > memory.capacity(scene):
        terms.append("⚠️ no room in memory")
    return " · ".join(terms), sources.start_with(spell, source)


def _way_lines(scene: Scene, attempt: Throw, source: Source) -> list[str]:
    chance = "certain" if attempt.success == 1 else percent(attempt.success)
    terms = [chance, scene.time(attempt.hours), scene.coins(attempt.fee) if attempt.fee else "free"]
    if attempt.fee > scene.wizard.money:
        terms.append("⚠️ more than the purse")
    if sources.is_scroll(source) and bool(attempt.lockout):
        terms.append("⚠️ uses up the scroll")
    if isinstance(source, Wizard) and source.hours < attempt.hours:
        terms.append("⚠️ they haven't the time now")
    ahead = until_done(Leg(attempt))
    until = [f"Until it is learned: {summary(scene, ahead).partition(' · ')[2]}"] if ahead.loops else []
    return [" · ".join(terms), *until]


def _of_the_test(scene: Scene) -> Odds:
    lines = ["A non-mage must pass it before any lesson. Its roll is secret, so it has no odds to show."]
    if begun := aptitude.under_test(scene.wizard):
        lines.append(aptitude.when(scene, begun))
    else:
        lines.append(f"It costs {scene.coins(aptitude.price(scene))}, on top of the price of any lesson.")
    advice = tuple(aptitude.offers(scene))
    return Odds("The aptitude test", tuple(lines), advice, secret=(aptitude.prospects(scene),))
