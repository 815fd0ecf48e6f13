"""Learning a spell from a book, alone or with a teacher."""

from collections.abc import Iterator
from dataclasses import replace

from rules import limits
from rules.common.missing import Gap, ask_the_gm
from rules.library.sources import book_with
from rules.library.teaching import Tutor, find_tutor, give_lesson, lesson_consents, tutors_of
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Answers, Blank, Plan
from rules.scene import Scene
from rules.system import Progress, while_unknown
from rules.systems.vancian import breakthroughs, tracker
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.systems.vancian.tracker import Roll
from rules.turn import Turn
from rules.values import Part, Refusal
from rules.words.text import signed
from rules.words.typed import whole
from rules.world.items import Item, Teacher
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard

_LOCK = "vancian.learn:"
ALONE = "-"  # stands in for a teacher's id, to mean no teacher
RISK = "Snake eyes lose all progress, and close the spell until the next level."


class Breakthrough(Options):
    breakthrough: bool | None = None  # None uses one if it fits


class Study(Part):
    key = "vancian.study"

    teacher_id: str = ""

    def references(self) -> tuple[str]:
        return (self.teacher_id,)


def lock(spell: Spell) -> str:
    return _LOCK + spell.id


def closed(scene: Scene) -> list[tuple[str, str]]:
    return while_unknown(scene, scene.wizard.closed_under(_LOCK))


def roll_for(scene: Scene, spell: Spell, tutor: Tutor | None) -> Roll:
    bonus = _taught_bonus(scene, tutor, spell) if tutor else tracker.usual_bonus(scene, spell)
    # The rules name no price for a lesson, so only a fee that the GM gave a teacher is charged.
    return tracker.roll_at(scene, "learning", bonus, (tutor.fee or 0) if isinstance(tutor, Teacher) else 0)


def check_open(scene: Scene, spell: Spell) -> None:
    scene.check_room(spell)
    scene.check_castable(spell)
    if scene.wizard.is_closed(lock(spell)):
        raise Refusal(
            f"{spell} defeated {scene.wizard} at this level, and is closed. "
            "It opens again after /wizard levelup."
        )


@takes("spell", "source", "teacher", Breakthrough)
def start(scene: Scene, move: Move) -> Plan:
    """On a spell already begun, this changes the teacher and keeps the progress."""
    wizard, spell = scene.wizard, scene.spell(move.spell)
    if "triple_time" in move.typed:
        raise Refusal("Vancian learning goes at one pace. Run it without the triple_time option.")
    check_open(scene, spell)
    book = _source(scene, spell, move.source)
    wanted = Breakthrough.of(move).breakthrough
    if wanted or (wanted is None and not move.teacher and breakthroughs.fits(scene, spell)):
        return breakthroughs.use(scene, spell, book)
    begun = wizard.project_on(spell, "learning")
    if begun and begun.system != NAME:
        raise Refusal(f"{wizard} began {spell} under other rules. Use /learn work, or /learn abandon.")
    project = begun or tracker.new_tracker(scene, "learning", spell, book_id=book.id)
    tutor = _tutor(scene, move, project) if move.teacher else None
    if isinstance(tutor, Wizard):
        # Another player must agree to spend their hours, so the quote is for the first lesson itself.
        return _lesson(scene, project, tutor)
    if begun and _taught_by(begun, tutor) == begun:
        raise Refusal(f"{wizard} is already learning {spell}. Carry on with /learn work.")
    project, roll = _taught_by(project, tutor), roll_for(scene, spell, tutor)
    company = f"with {tutor}" if tutor else "alone"

    def resolve(turn: Turn) -> None:
        turn.save(project)
        turn.announce(f"{wizard} {'goes on with' if begun else 'begins to learn'} {spell}, {company}.")
        turn.offer("Roll for it", tracker.work_on(project))

    lines = [f"From {book}, {company}.", *tracker.outlook(scene, project, roll), *_help(scene, spell, tutor)]
    lines += ["The progress so far is kept."] if begun else []
    plan = Plan(
        f"Learn {spell}",
        resolve,
        tuple(lines),
        facts=(book, tutor, roll, tracker.usual_bonus(scene, spell), bool(begun)),
        outlay=tracker.outlay(scene, project, roll),
        instead=_other_company(scene, spell, tutor, Move(verb="learn.start", spell=spell.id)),
    )
    return tracker.as_a_start(plan, scene, project, roll)


@takes("project", "teacher")
def work(scene: Scene, move: Move) -> Plan:
    project = scene.project(move.project, "learning")
    spell = scene.spell_of(project)
    if move.hours is not None:
        raise Refusal("Vancian learning is one roll for one whole action. Run it without time or hours.")
    if scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} has come to know {spell} another way. Use /learn abandon.")
    check_open(scene, spell)
    _source(scene, spell, None)
    return _lesson(scene, project, _tutor(scene, move, project))


def _lesson(scene: Scene, project: Project, tutor: Tutor | None) -> Plan:
    wizard, spell = scene.wizard, scene.spell_of(project)
    project, roll = _taught_by(project, tutor), roll_for(scene, spell, tutor)
    try:
        consents = lesson_consents(scene, tutor, spell, hours=roll.hours, fee=roll.fee) if tutor else ()
    except Refusal as refusal:
        raise Refusal(f"{refusal} To go on alone, use /learn start with no teacher.") from None

    def resolve(turn: Turn) -> None:
        outcome = tracker.attempt(
            turn,
            project,
            roll,
            work=f"in learning {spell}",
            done=f"{wizard} learns {spell}!",
            ruin=f"{spell} defeats {wizard}.",
        )
        if outcome == "done":
            held = [book.id for book in scene.sources(spell, "grimoire")]
            ids = [*([tutor.id] if tutor else []), *([project.item] if project.item in held else held[:1])]
            turn.learn(spell, next(filter(None, (scene.world.technique_in(spell, one) for one in ids)), None))
            turn.chronicle("learning", spell)
        elif outcome == "snake eyes":
            turn.end(project)
            turn.put(turn.wizard.closing(lock(spell)))
            turn.announce("All progress is lost, and the spell is closed until the next level.")
        if tutor:
            give_lesson(turn, tutor, spell, hours=roll.hours, fee=roll.fee)

    begun = wizard.project(project.id)
    again = tracker.work_on(project) if begun else Move(verb="learn.start", spell=spell.id)
    title = f"Study {spell}" + (f" with {tutor}" if tutor else "")
    plan = tracker.plan(title, resolve, project, roll, *_help(scene, spell, tutor))
    return replace(
        plan,
        facts=(*plan.facts, tutor, tracker.usual_bonus(scene, spell)),
        risk=RISK,
        outlay=tracker.outlay(scene, project, roll),
        consents=consents,
        instead=(*breakthroughs.offer_for(scene, spell), *_other_company(scene, spell, tutor, again)),
    )


def enter(scene: Scene, move: Move) -> Plan:
    spell = scene.any_spell(move.spell)
    project = scene.wizard.project_on(spell, "learning") or tracker.new_tracker(scene, "learning", spell)
    if move.source:
        project = project.but(item=_source(scene, spell, move.source).id)
    if move.teacher:
        project = _taught_by(project, _tutor(scene, move.but(granted=("knows",)), project))
    return tracker.entered(scene, move, project, "source", "teacher")


def progress(scene: Scene, project: Project) -> Progress:
    spell, tutor = scene.spell_of(project), usual_tutor(scene, project)
    company = [f"With {tutor}"] if tutor else []
    return tracker.progress(f"Learning {spell}", f"Study {spell}", project, *company)


def offers(scene: Scene) -> Iterator[Offer]:
    for project in scene.wizard.projects:
        if project.part(Study).teacher_id:
            yield Offer(f"Study {scene.spell_of(project)} alone", tracker.work_on(project).but(teacher=ALONE))
    yield from breakthroughs.offers(scene)
    for book in scene.held("grimoire"):
        for spell in scene.spells_in(book):
            begun = scene.wizard.knows(spell) or scene.wizard.project_on(spell, "learning")
            if not begun and spell.level <= scene.castable and not breakthroughs.fits(scene, spell):
                yield Offer(f"Learn {spell}", Move(verb="learn.start", spell=spell.id, source=book.id))


def sheet(scene: Scene) -> Iterator[str]:
    yield from breakthroughs.sheet(scene)
    for spell in map(scene.world.spells.__getitem__, scene.wizard.seen):
        if scene.wizard.is_closed(lock(spell)) and not scene.wizard.knows(spell):
            yield f"Closed until the next level: {spell}"


def usual_tutor(scene: Scene, project: Project) -> Tutor | None:
    """The teacher of the last lesson, if they are still in the campaign."""
    teacher_id = project.part(Study).teacher_id
    wizard = scene.world.wizards.get(teacher_id)
    return wizard if wizard and not wizard.retired else scene.world.teachers.get(teacher_id)


def _tutor(scene: Scene, move: Move, project: Project) -> Tutor | None:
    usual = usual_tutor(scene, project)
    typed = move.teacher or (usual.id if usual else ALONE)
    if typed == ALONE:
        return None
    # One who has taught a hidden spell once needn't be asked again whether they know it.
    asked = move.but(granted=(*move.granted, "knows")) if usual and typed == usual.id else move
    tutor = find_tutor(scene, asked, scene.spell_of(project), typed)
    _ask_for_level(scene, move, tutor)
    return tutor


def _taught_by(project: Project, tutor: Tutor | None) -> Project:
    return project.with_part(Study(teacher_id=tutor.id if tutor else ""))


def _help(scene: Scene, spell: Spell, tutor: Tutor | None) -> tuple[str, ...]:
    if tutor is None:
        return ()
    gain = _taught_bonus(scene, tutor, spell) - tracker.usual_bonus(scene, spell)
    return (
        f"That includes {signed(gain)} for {tutor}." if gain else f"⚠️ {tutor} adds nothing to this roll.",
    )


def _other_company(scene: Scene, spell: Spell, tutor: Tutor | None, move: Move) -> tuple[Offer, ...]:
    others = [other for other in tutors_of(scene, spell) if tutor is None or other.id != tutor.id]
    offers = [Offer(f"With {other}", move.but(teacher=other.id)) for other in others[:5]]
    return (Offer("Alone", move.but(teacher=ALONE)), *offers) if tutor else tuple(offers)


def _source(scene: Scene, spell: Spell, typed: str | None) -> Item:
    scroll = (
        f"A scroll can't be learned from or copied. It takes a grimoire with {spell} in it, "
        "or else /research start."
    )
    nothing = (
        f"{spell} isn't written in {'that' if typed else f'any grimoire that {scene.wizard} holds'}, and "
        "learning takes the book, even with a teacher. Borrow one (/grimoire give), or try /research start."
    )
    return book_with(scene, spell, typed, if_scroll=scroll, if_none=nothing)


def _taught_bonus(scene: Scene, tutor: Tutor, spell: Spell) -> int:
    rulings, own = scene.rulings(VancianRulings), tracker.usual_bonus(scene, spell)
    theirs = max(tracker.usual_bonus(scene.of(_as_wizard(tutor)), spell), 0)
    if rulings.teacher_cap == "teacher":
        return own + min(theirs, rulings.teacher_cap_bonus)
    return max(own, min(rulings.teacher_cap_bonus, own + theirs))


def _ask_for_level(scene: Scene, move: Move, tutor: Tutor | None) -> None:
    """Asks the GM, once, about a teacher who was added without a level."""
    if not isinstance(tutor, Teacher) or tutor.level is not None:
        return

    def keep(turn: Turn, answers: Answers) -> None:
        turn.put(tutor.but(level=whole(answers["level"], "Level", 1, limits.WIZARD_LEVEL)))

    blank = Blank("level", "The teacher's level as a wizard", required=True)
    ask_the_gm(scene, move, f"Ask about {tutor}", [Gap(f"{tutor}'s level", "/teacher edit", (blank,), keep)])


def _as_wizard(tutor: Tutor) -> Wizard:
    """Models a non-player teacher as a wizard of their level, with INT too high to limit their casting."""
    if isinstance(tutor, Wizard):
        return tutor
    assert tutor.level is not None
    return Wizard(
        id=tutor.id, player_id=0, name=tutor.name, level=tutor.level, intelligence=limits.INTELLIGENCE
    )
