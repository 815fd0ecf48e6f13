"""Learning from a spellbook, a scroll or a teacher."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common import half_done
from rules.common.missing import ask_the_gm
from rules.common.projects import hours_tally, units_of_work
from rules.library import sources
from rules.library.sources import Source, by_way_of, is_scroll
from rules.library.teaching import Tutor
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Consent, Plan, if_it_can_fail
from rules.scene import Scene
from rules.system import Progress
from rules.systems.college import attempts
from rules.systems.college.attempts import Attempt, Study
from rules.systems.college.details import CollegeSpell, CollegeTeacher
from rules.systems.college.gaps import gaps
from rules.systems.college.rulings import NAME
from rules.systems.college.sheet import CollegeSheet, check_language, closed_at, reads
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import signed
from rules.world.items import Item, Teacher
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard

_CLOSES = "A failure closes this source for the spell until INT rises."


class Pace(Options):
    triple_time: bool = False


@takes("spell", "source", "teacher", Pace)
def start(scene: Scene, move: Move) -> Plan:
    spell = scene.spell(move.spell)
    scene.check_room(spell)
    sources.check_not_begun(scene, spell)
    check_language(scene, spell)
    named = sources.named_source(scene, move, spell)
    among = [named] if named else sources.sources_of(scene, spell)
    if not among:
        raise sources.no_source(scene, spell)
    return sources.first_open(scene, among, lambda source: _start_from(scene, move, spell, source))


def start_at_pace(spell: Spell, source: Source, *, triple_time: bool) -> Offer:
    offer = sources.start_with(spell, source)
    if not triple_time:
        return offer
    return Offer(f"Triple time {by_way_of(source)}", offer.move.but(triple_time=True))


def open_attempt(scene: Scene, move: Move, spell: Spell, source: Source) -> Attempt:
    """Returns the attempt's terms, or refuses if the mage can't use this source at the move's pace."""
    failed_at = closed_at(scene, spell, source.id)
    if failed_at:
        raise Refusal(
            f"{scene.wizard} has failed at {spell} {by_way_of(source)}, which stays closed until "
            f"INT {failed_at + 1}. Try another book, scroll or teacher."
        )
    if not isinstance(source, Item) and other_college(scene, source):
        _check_same_language(scene, spell, source)
    ask_the_gm(scene, move, f"Learn {spell} {by_way_of(source)}", gaps(scene, spell, source))
    attempt = attempts.attempt(scene, spell, source, triple_time=Pace.of(move).triple_time)
    if attempt.target <= 0:
        raise Refusal(f"No roll could teach {scene.wizard} {spell} {by_way_of(source)}. Try another source.")
    return attempt


def other_college(scene: Scene, tutor: Tutor) -> str:
    """The teacher's college, if they have one and it isn't the mage's."""
    theirs = (
        tutor.part(CollegeTeacher).college if isinstance(tutor, Teacher) else tutor.part(CollegeSheet).college
    )
    return "" if fold(theirs) == fold(scene.wizard.part(CollegeSheet).college) else theirs


@takes("project", "hours")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "learning")
    spell, item = scene.spell_of(project), sources.item_in_use(scene, project)
    left = project.hours_needed - project.hours
    hours = min(left, units_of_work(scene, move, 1, "hours"))
    after = project.but(hours=project.hours + hours)
    title = f"Study {spell}"

    def go_on(turn: Turn) -> None:
        turn.save(after)
        turn.tell(f"{wizard} studies {spell} for {scene.time(hours)}.", hours_tally(scene, after))

    if hours < left:
        return Plan(title, go_on, (f"{scene.time(left - hours)} will remain.",), hours=hours, facts=(left,))
    scene.check_room(spell)
    scroll = item if is_scroll(item) else None
    return Plan(
        title,
        lambda turn: attempts.roll(turn, project, scroll),
        ("That finishes the study, and the d100 is rolled.", *attempts.aid_in(scene, project).lines),
        hours=hours,
        chance=attempts.chance(scene, attempts.target_of(scene, project)),
        risk=_risk(scene, project, item),
        facts=(scroll, attempts.aid_in(scene, project)),
    )


def enter(scene: Scene, move: Move) -> Plan:
    spell = scene.any_spell(move.spell)
    options = ("hours", "hours_needed", "source", "teacher", "triple_time")
    half_done.takes_only(move, *options, because="College study is counted in hours alone.")
    project = begun = scene.wizard.project_on(spell, "learning")
    if project is None or move.source or move.teacher or Pace.of(move).triple_time:
        source = sources.named_by_gm(scene, move, spell) or _usual_source(scene, spell, begun)
        ask_the_gm(scene, move, "", gaps(scene, spell, source))
        attempt = attempts.attempt(scene, spell, source, triple_time=Pace.of(move).triple_time)
        project = _project(scene, spell, source, attempt, triple_time=Pace.of(move).triple_time)
        project = project.but(id=begun.id, hours=begun.hours) if begun else project
    project = project.but(
        hours=project.hours if move.hours is None else move.hours,
        hours_needed=move.hours_needed or project.hours_needed,
    )
    if project.hours >= project.hours_needed:
        raise Refusal(
            f"That study takes {scene.time(project.hours_needed)}, so enter fewer hours, or raise "
            "hours_needed. "
            "For a spell that is learned, use /gm grant."
        )
    return half_done.plan_for(scene, project, f"study of {spell}")


def progress(scene: Scene, project: Project) -> Progress:
    spell, study = scene.spell_of(project), project.part(Study)
    if stalled := sources.stalled(scene, project, hours_tally(scene, project)):
        return stalled
    source = next((one for one in sources.sources_of(scene, spell) if one.id == study.source), None)
    how = [by_way_of(source)] if source else []
    if study.triple_time:
        how.append("at triple time")
    return Progress(
        f"Learning {spell}",
        (
            ", ".join([hours_tally(scene, project), *how]),
            *attempts.chance_line(scene, attempts.target_of(scene, project)),
        ),
        next=Offer(f"Study {spell}", Move(verb="learn.work", project=project.id)),
    )


def offers(scene: Scene) -> Iterator[Offer]:
    """Offers the spells that can be begun, then one button for each language that has no rank yet."""
    spells, sheet = sources.within_reach(scene), scene.wizard.part(CollegeSheet)
    yield from (sources.offer_to_learn(spell) for spell in spells if reads(scene, spell))
    unread = {
        fold(spell.part(CollegeSpell).language): spell
        for spell in reversed(spells)
        if not reads(scene, spell)
    }
    for spell in unread.values():
        language = spell.part(CollegeSpell).language
        if not sheet.language_rank(language):
            yield Offer(f"Enter a rank in {language}", sources.offer_to_learn(spell).move)


def _start_from(scene: Scene, move: Move, spell: Spell, source: Source) -> Plan:
    attempt, triple_time = open_attempt(scene, move, spell, source), Pace.of(move).triple_time
    project = _project(scene, spell, source, attempt, triple_time=triple_time)
    pace = " at triple time" if triple_time else ""
    fee = " The fee is for this attempt alone." if attempt.fee else ""
    length = f"The study takes {scene.time(attempt.hours)}{pace}.{fee}"
    made_of = attempt.sum if attempt.triple_time or attempt.teacher else ""
    at_the_end = attempts.chance_line(scene, attempt.target, made_of)
    lines = [length, *at_the_end, *attempt.aid.lines]
    why = attempts.why_the_chance(scene, attempt.target, made_of)
    shorter = dict.fromkeys(at_the_end, f"Why that chance: {why}." if why else "")
    shorter[length] = f"{'It is at triple time.' if triple_time else ''}{fee}".strip()
    if attempt.teacher < 0:
        lines.append(f"⚠️ {source} is so weak of will as to make things worse: {signed(attempt.teacher)}.")
    chance = attempts.chance_facts(scene, attempt.target, attempt.base, attempt.triple_time, attempt.teacher)
    other_pace = start_at_pace(spell, source, triple_time=not triple_time)
    others = sources.other_sources(scene, spell, source)
    plan = sources.plan_of_study(scene, project, source, attempt.fee)
    return replace(
        plan,
        lines=tuple(lines),
        price_said=(0, attempt.hours),
        beside_work=shorter,
        risk=_risk(scene, project, source),
        facts=(source, min(attempt.teacher, 0), chance, attempt.aid),
        consents=(*_gms_consent(scene, spell, source), *plan.consents),
        instead=(
            Offer("At the usual pace" if triple_time else "At triple time", other_pace.move),
            *(start_at_pace(spell, other, triple_time=triple_time) for other in others),
        ),
    )


def _risk(scene: Scene, project: Project, source: Source | None) -> str:
    if not isinstance(source, Item) or not is_scroll(source):
        return if_it_can_fail(attempts.chance(scene, attempts.target_of(scene, project)), _CLOSES)
    return f"{sources.risk_to(source)} Only a critical or grievous success can spare it."


def _check_same_language(scene: Scene, spell: Spell, tutor: Tutor) -> None:
    """Refuses a teacher who lacks the spell's language. If either is unrecorded, the GM decides."""
    language = spell.part(CollegeSpell).language
    if isinstance(tutor, Teacher):
        taught_in = tutor.part(CollegeTeacher).language
        same = not taught_in or fold(taught_in) == fold(language)
    else:
        same = tutor.part(CollegeSheet).language_rank(language) > 0
    if language and not same:
        raise Refusal(
            f"{tutor} is of another college ({other_college(scene, tutor)}), and doesn't work in "
            f"{language}. Find another teacher, or correct the sheet with /wizard set college."
        )


def _gms_consent(scene: Scene, spell: Spell, source: Source) -> tuple[Consent, ...]:
    if isinstance(source, Item) or not other_college(scene, source) or scene.by_gm:
        return ()
    question = (
        f"{scene.wizard} would learn {spell} from a teacher of another college",
        f"Teacher: {source}, of {other_college(scene, source)}",
        f"Pupil's college: {scene.wizard.part(CollegeSheet).college or 'none'}",
        "Approve if the language is the same and the spell is much the same.",
    )
    return (Consent(f"college:{source.id}", question),)


def _project(
    scene: Scene, spell: Spell, source: Source | None, attempt: Attempt, *, triple_time: bool = False
) -> Project:
    study = Study(source=source.id if source else "entered", target=attempt.unaided, triple_time=triple_time)
    return Project(
        id=scene.new_id("project"),
        system=NAME,
        activity="learning",
        spell=spell.id,
        item=source.id if isinstance(source, Item) else None,
        hours_needed=attempt.hours,
    ).with_part(study)


def _usual_source(scene: Scene, spell: Spell, begun: Project | None) -> Source | None:
    """Picks the source of the study under way, or else the first that isn't a player's wizard."""
    among = sources.sources_of(scene, spell)
    in_use = [one for one in among if begun and one.id == begun.part(Study).source]
    return next(iter(in_use + [one for one in among if not isinstance(one, Wizard)]), None)
