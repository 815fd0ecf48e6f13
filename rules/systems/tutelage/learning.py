"""Learning a new spell, in three sittings with a teacher, a book or a scroll."""

from dataclasses import replace

from rules.common import half_done, projects
from rules.common.projects import units_of_work
from rules.library import sources
from rules.library.aids import Aid
from rules.library.sources import Source, by_way_of
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.tutelage import aptitude, lessons, memory
from rules.systems.tutelage.lessons import Lesson, Study
from rules.systems.tutelage.rulings import NAME, TutelageRulings
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import percentile
from rules.words.text import count, pips
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard


@takes("spell", "source", "teacher")
def start(scene: Scene, move: Move) -> Plan:
    spell = scene.spell(move.spell)
    if scene.wizard.knows(spell) and spell not in memory.in_memory(scene):
        return memory.relearn(scene, move)
    if "triple_time" in move.typed:
        raise Refusal("Under these rules study has one pace. Run it without the triple_time option.")
    sources.check_not_begun(scene, spell)
    lessons.check_room(scene, spell)
    lessons.check_pupil(scene, spell)
    named = sources.named_source(scene, move, spell)
    among = [named] if named else lessons.likeliest_first(scene, spell)
    if not among:
        raise sources.no_source(scene, spell)
    return sources.first_open(scene, among, lambda source: _start_from(scene, move, spell, source))


@takes("project", "hours")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, _study_meant(scene, move)
    spell, item = scene.spell_of(project), sources.item_in_use(scene, project)
    left, each = project.steps_needed - project.steps, sitting_hours(project)
    sittings = min(left, units_of_work(scene, move, each, "sittings"))
    held_up = _hold_up(scene, project) if sittings == left else ""
    if held_up and left == 1:
        raise Refusal(f"The last sitting has to wait. {held_up}")
    if held_up:
        sittings -= 1
    after = project.but(steps=project.steps + sittings)
    title = f"Study {spell} for {count(sittings, 'sitting')}"
    if sittings < left:
        rest = f"The last sitting has to wait. {held_up}" if held_up else f"{left - sittings} will remain."

        def go_on(turn: Turn) -> None:
            turn.save(after)
            turn.tell(f"{wizard} studies {spell}.", _tally(after), *([rest] if held_up else []))

        room = (spell, memory.capacity(scene), memory.used(scene)) if held_up else ()
        return Plan(title, go_on, (rest,), hours=sittings * each, facts=(sittings, left, room))
    study = project.part(Study)
    target = lessons.target(scene, spell, study)
    aid = Aid() if target is None else lessons.aid(scene)
    spent = item if spends_scroll(scene, study) else None
    return Plan(
        title,
        lambda turn: _finish(turn, project, target, spent),
        (
            "That finishes the study, " + ("with no roll." if target is None else "and the d100 is rolled."),
            *aid.lines,
        ),
        hours=sittings * each,
        chance=None if target is None else percentile(target),
        risk=sources.risk_to(spent) if spent else "",
        facts=(sittings, target is None, aid),
    )


@takes("project")
def abandon(scene: Scene, move: Move) -> Plan:
    return projects.abandon(scene, move.but(project=_study_meant(scene, move).id))


def enter(scene: Scene, move: Move) -> Plan:
    spell = scene.any_spell(move.spell)
    how = "A study is counted in sittings: enter those as steps, or its hours."
    half_done.takes_only(move, "steps", "hours", "source", "teacher", because=how)
    project = begun = scene.wizard.project_on(spell, "learning")
    named = sources.named_by_gm(scene, move, spell)
    if project is None or named:
        usual = [one for one in lessons.likeliest_first(scene, spell) if not isinstance(one, Wizard)]
        source = named or next(iter(usual), None)
        if source is None:
            raise Refusal(
                f"The chance depends on what {spell} is learned from. First supply a teacher with "
                "/teacher add, or a book or a scroll with /item add."
            )
        project = _project(scene, spell, lessons.lesson(scene, move, spell, source))
        project = project.but(id=begun.id, steps=begun.steps) if begun else project
    by_hours = project.steps if move.hours is None else move.hours // sitting_hours(project)
    project = project.but(steps=by_hours if move.steps is None else move.steps)
    if project.steps >= project.steps_needed:
        raise Refusal(
            f"That study takes {count(project.steps_needed, 'sitting')}, so enter fewer steps than that. "
            "For a spell that is learned, use /gm grant."
        )
    return half_done.plan_for(scene, project, f"study of {spell}")


def progress(scene: Scene, project: Project) -> Progress:
    if project.spell is None:
        return Progress("Being tested for aptitude", (aptitude.when(scene, project),))
    if stalled := sources.stalled(scene, project, _tally(project)):
        return stalled
    spell, source = scene.spell_of(project), source_of(scene, project)
    tally = _tally(project) + (f", {by_way_of(source)}" if source else "")
    held_up = _hold_up(scene, project)
    return Progress(
        f"Learning {spell}",
        (tally, *([f"The last sitting has to wait. {held_up}"] if held_up else [])),
        "waiting" if held_up and project.steps == project.steps_needed - 1 else "working",
        Offer(f"Study {spell}", Move(verb="learn.work", project=project.id)),
    )


def source_of(scene: Scene, project: Project) -> Source | None:
    among = sources.sources_of(scene, scene.spell_of(project))
    return next((source for source in among if source.id == project.part(Study).source), None)


def sitting_hours(project: Project) -> int:
    return project.hours_needed // project.steps_needed


def spends_scroll(scene: Scene, study: Study) -> bool:
    return study.kind == "scroll" and scene.rulings(TutelageRulings).scroll_consumed


def _start_from(scene: Scene, move: Move, spell: Spell, source: Source) -> Plan:
    lesson = lessons.lesson(scene, move, spell, source)
    project = _project(scene, spell, lesson)
    sittings = count(project.steps_needed, "sitting")
    pace = f" of {scene.time(sitting_hours(project))}, at most two a day"
    if isinstance(source, Item):
        pace = ", each using up a day"
    lines = [f"{sittings}{pace}: {scene.time(lesson.hours)} in all."]
    at_the_end = f"Chance at the end: {lesson.target}%"
    shorter = {lines[0]: f"{sittings}{pace}.", at_the_end: ""}
    aid = Aid() if lesson.target is None else lessons.aid(scene)
    if lesson.target is None:
        lines.append("With a teacher, a mage needs no roll.")
    else:
        lines += [] if scene.common.blind_rolls else [at_the_end]
        lines += aid.lines
        if lesson.target < 100:
            lines.append(
                f"After a failure, the time {'and the price are' if lesson.price else 'is'} paid again."
            )
    free = memory.capacity(scene) - memory.used(scene)
    lines.append(f"It takes {spell.level} of memory, and {scene.wizard} has {free} free.")
    return replace(
        sources.plan_of_study(scene, project, source, lesson.price),
        lines=tuple(lines),
        price_said=(0, lesson.hours),
        beside_work=shorter,
        risk=sources.risk_to(source)
        if isinstance(source, Item) and spends_scroll(scene, lesson.study)
        else "",
        facts=(
            source,
            spell,
            free,
            aid,
            lesson.target is None if scene.common.blind_rolls else lesson.target,
        ),
        instead=tuple(sources.start_with(spell, one) for one in sources.other_sources(scene, spell, source)),
    )


def _finish(turn: Turn, project: Project, target: int | None, spent: Item | None) -> None:
    scene, wizard = turn.scene, turn.wizard
    spell, passed = scene.spell_of(project), True
    if target is None:
        turn.tone = "good"
        turn.announce(f"{wizard} learns {spell}.")
    else:
        face = turn.roll(100)
        passed = face <= target
        result = f"{wizard} {'learns' if passed else 'fails to learn'} {spell}."
        turn.open_roll(
            result, f"d100 = {face}, needs {target} or under{lessons.aid(scene).aloud}", passed=passed
        )
        lessons.aid(scene).report(turn)
    if spent:
        sources.use_up(turn, spent, spell, f"{spent} is used up.")
    if passed:
        turn.chronicle("learning", spell)
        turn.end(project)
        turn.learn(spell, scene.world.technique_in(spell, project.part(Study).source))
        memory.hold(turn, [*memory.in_memory(scene), spell])
        turn.tell(memory.gauge(turn.scene))
    elif project.item and not spent and wizard.order and wizard.order.project == project.id:
        turn.save(project.but(steps=0))
        turn.tell("Under the standing order, the study begins again.")
    else:
        turn.end(project)
        if source := source_of(scene, project):
            turn.offer("Try again", sources.start_with(spell, source).move)


def _hold_up(scene: Scene, project: Project) -> str:
    """Says why the study can't be finished now, or returns an empty string if it can."""
    spell = scene.spell_of(project)
    try:
        lessons.check_room(scene, spell)
        lessons.check_pupil(scene, spell)
        lessons.target(scene, spell, project.part(Study))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _study_meant(scene: Scene, move: Move) -> Project:
    project = scene.project(move.project, "learning")
    if project.spell is None:
        raise Refusal(f"The test can be neither hurried nor called off. {aptitude.when(scene, project)}")
    return project


def _project(scene: Scene, spell: Spell, lesson: Lesson) -> Project:
    return Project(
        id=scene.new_id("project"),
        system=NAME,
        activity="learning",
        spell=spell.id,
        item=None if lesson.study.kind == "teacher" else lesson.study.source,
        steps_needed=scene.rulings(TutelageRulings).sittings,
        hours_needed=lesson.hours,
        money=lesson.price,
        money_needed=lesson.price,
    ).with_part(lesson.study)


def _tally(project: Project) -> str:
    return f"{pips(project.steps, project.steps_needed)} sittings"
