"""The odds of a study under way, and every teacher, book and scroll side by side."""

from fractions import Fraction

from rules.common import sources
from rules.common.sources import Source
from rules.dice import percentile
from rules.forecast import NEVER, Forecast, Throw, repeat
from rules.moves import Move, Offer
from rules.odds import Odds, by_week, describe, summary, weeks
from rules.plans import AskFirst
from rules.scene import Scene
from rules.spells import Spell
from rules.text import percent, strong
from rules.tutelage import aptitude, learning, lessons, memory
from rules.tutelage.lessons import Lesson, Study
from rules.tutelage.sheet import TutelageSheet
from rules.values import Refusal
from rules.wizards import Project, Wizard

_SPENT = "The scroll is spent for nothing"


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
    """The present attempt is paid for. Any later one is on the same terms."""
    study = project.part(Study)
    target = lessons.target(scene, scene.spell_of(project), study)
    again = throw(scene, Lesson(study, target, project.hours_needed, project.money_needed))
    return repeat(again, hours=-project.steps * learning.sitting_hours(project), money=-project.money)


def _under_way(scene: Scene, project: Project) -> Odds:
    spell, ahead = scene.spell_of(project), forecast(scene, project)
    target = lessons.target(scene, spell, project.part(Study))
    lines = (
        "No roll is needed." if target is None else f"This attempt: {target}%",
        *describe(scene, ahead, lockout=_SPENT),
    )
    study = Offer("Study", Move(verb="learn.work", project=project.id))
    return Odds(f"Learning {spell}", lines, (study,), by_week(scene, ahead))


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
    lines: list[str] = []
    try:
        lessons.check_room(scene, spell)
        lessons.check_pupil(scene, spell)
    except Refusal as refusal:
        lines.append(f"⚠️ {refusal}")
    for (attempt, source), offer in zip(ways, offers, strict=True):
        lines += ["", offer.label, *_way_lines(scene, attempt, source)]
    lines += shut
    curve = None
    if ways and ways[0][0].success < 1:
        ahead = repeat(ways[0][0])
        lines += ["", strong("By the likeliest way"), *describe(scene, ahead, lockout=_SPENT)]
        curve = by_week(scene, ahead)
    advice = tuple([*offers, *asks][: sources.MOST_BUTTONS])
    return Odds(f"Ways to learn {spell}", tuple(lines if lines[0] else lines[1:]), advice, curve)


def _likeliest(scene: Scene, spell: Spell) -> tuple[str, Offer]:
    lessons.check_pupil(scene, spell)

    def way(source: Source) -> tuple[Throw, Source]:
        move = sources.start_with(spell, source).move
        return throw(scene, lessons.lesson(scene, move, spell, source)), source

    among = lessons.likeliest_first(scene, spell)
    attempt, source = sources.best_of(among, way, lambda way: (-way[0].success, way[0].fee))
    terms = [_way_lines(scene, attempt, source)[0], sources.by_way_of(source)]
    terms += ["⚠️ no room in memory"] * (memory.used(scene) + spell.level > memory.capacity(scene))
    return " · ".join(terms), sources.start_with(spell, source)


def _way_lines(scene: Scene, attempt: Throw, source: Source) -> list[str]:
    chance = "certain" if attempt.success == 1 else percent(attempt.success)
    terms = [chance, weeks(scene, attempt.hours), scene.coins(attempt.fee) if attempt.fee else "free"]
    terms += ["⚠️ more than the purse"] * (attempt.fee > scene.wizard.money)
    terms += ["⚠️ uses up the scroll"] * (sources.is_scroll(source) and bool(attempt.lockout))
    terms += ["⚠️ they haven't the time now"] * (isinstance(source, Wizard) and source.hours < attempt.hours)
    ahead = repeat(attempt)
    until = [f"Until it is learned: {summary(scene, ahead).partition(' · ')[2]}"] if ahead.throws > 1 else []
    return [" · ".join(terms), *until]


def _of_the_test(scene: Scene) -> Odds:
    lines = ("A non-mage must pass it before any lesson. Its roll is secret, so it has no odds to show.",)
    advice = tuple(aptitude.offers(scene))
    return Odds("The aptitude test", lines, advice, secret=(aptitude.prospects(scene),))
