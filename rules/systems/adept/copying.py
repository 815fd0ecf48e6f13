"""Learning from another's grimoire: the chance to learn, then the copy and its hidden check."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common import half_done
from rules.common.projects import units_of_work
from rules.library.aids import Aid, aid_to
from rules.library.sources import book_with
from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Plan, if_it_can_fail
from rules.scene import Scene
from rules.system import Progress
from rules.systems.adept import grasping, spell_craft
from rules.systems.adept.details import Copy
from rules.systems.adept.intelligence import chance_to_learn
from rules.systems.adept.rulings import NAME, AdeptRulings
from rules.systems.adept.sheet import AdeptSheet
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import D100, percentile
from rules.words.text import count, pips
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Known, Project

_CLOSES = "The chance to learn is rolled first. A failure closes the spell until the next level."


def days_for(spell: Spell) -> int:
    return max(spell.level, 1)


def rolls_to_learn(scene: Scene) -> bool:
    return scene.rulings(AdeptRulings).book_learn_roll


def must_roll(scene: Scene, spell: Spell) -> bool:
    """Says whether the chance to learn must be rolled. Once passed for a spell, it never is again."""
    return rolls_to_learn(scene) and spell.id not in scene.wizard.part(AdeptSheet).grasped


def is_flawed(book: Item | None, spell: Spell) -> bool:
    """Says whether the book's entry is a miscopy, which secretly flaws every copy made from it."""
    entry = book.entry(spell) if book else None
    return entry is not None and entry.flawed


def check_start(scene: Scene, spell: Spell, source: str | None) -> Item:
    """Returns the book to copy from, or refuses if the copy can't begin."""
    book = _source(scene, spell, source)
    scene.check_castable(spell)
    if scene.wizard.is_closed(grasping.book_lock(spell)):
        raise Refusal(
            f"{spell} is closed to {scene.wizard} at this level. It opens again after /wizard levelup."
        )
    return book


def book_for(scene: Scene, project: Project) -> Item | None:
    """Finds the copy's source book, or another with the spell. Work that the GM entered may have none."""
    spell = scene.spell_of(project)
    books = scene.sources(spell, "grimoire")
    if project.item and not books:
        raise Refusal(
            f"{scene.wizard} no longer holds a grimoire with {spell}. Get it back, or use /learn abandon."
        )
    return next((book for book in books if book.id == project.item), books[0] if books else None)


@takes("spell", "source")
def start(scene: Scene, move: Move) -> Plan:
    wizard, spell = scene.wizard, scene.spell(move.spell)
    if move.teacher or "triple_time" in move.typed:
        raise Refusal(
            "An adept learns from a grimoire, at one pace. Run it without the teacher and "
            "triple_time options."
        )
    scene.check_room(spell)
    if wizard.project_on(spell, "learning"):
        raise Refusal(f"{wizard} is already copying {spell}. Carry on with /learn work.")
    book = check_start(scene, spell, move.source)
    project, target, rolls = (
        _project(scene, spell, book),
        chance_to_learn(scene, "learning"),
        must_roll(scene, spell),
    )
    aid = aid_to(scene, D100, "learning") if rolls else Aid()

    def resolve(turn: Turn) -> None:
        turn.save(project)  # it may be refused, and a refusal after the roll would take the roll back
        if rolls:
            face = turn.roll(100)
            result = f"{wizard} grasps {spell}." if face <= target else f"{wizard} can't grasp {spell}."
            turn.open_roll(
                result, f"d100 = {face}, needs {target} or under{aid.aloud}", passed=face <= target
            )
            aid.report(turn)
            if face > target:
                turn.end(project)
                grasping.fail(turn, spell)
                turn.tell("It is closed until the next level, by book or by research. No time was spent.")
                return
            _grasp(turn, spell)
        turn.tell(f"{wizard} begins to copy {spell} from {book}.")
        turn.offer("Copy", Move(verb="learn.work", project=project.id))

    length = f"The copy takes {scene.world.days_of_work(project.steps_needed)}."
    return Plan(
        f"Learn {spell} from {book}",
        resolve,
        (length, *aid.lines),
        price_said=(0, project.steps_needed * scene.common.hours_per_day),
        beside_work={length: ""},
        chance=percentile(target) if rolls else None,
        risk=if_it_can_fail(percentile(target), _CLOSES) if rolls else "",
        facts=(book, scene.common.hours_per_day, aid),
        begins=project,
        outlay=lambda: f"{scene.world.days_of_work(project.steps_needed)}, and no money.",
    )


@takes("project", "hours")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "learning")
    spell, day = scene.spell_of(project), scene.common.hours_per_day
    book = book_for(scene, project)
    bad_source, technique = is_flawed(book, spell), scene.world.technique_in(spell, book.id if book else None)
    scene.check_room(spell)
    left = project.steps_needed - project.steps
    days = min(left, units_of_work(scene, move, day, "days"))
    aid = spell_craft.aid_to_copy(scene)
    secret = (f"Spell Craft: {spell_craft.odds(scene, spell.level, aid.points)}",)

    def resolve(turn: Turn) -> None:
        if days < left:
            turn.save(project.but(steps=project.steps + days))
            turn.tell(f"{wizard} copies {spell} for {count(days, 'day')}.")
            turn.tell(f"{pips(project.steps + days, project.steps_needed)} days")
            return
        check = spell_craft.check(turn, spell.level, bonus=aid.points)
        flawed = bad_source or not check.passed
        turn.end(project)
        copy = Known(spell=spell.id, untested=True, flawed=flawed, technique=technique).with_part(
            Copy(copied_at_level=wizard.level)
        )
        turn.put(turn.wizard.knowing(copy))
        turn.announce(f"{wizard} finishes copying {spell}.")
        turn.tell("It stands in the book as untested. Only its first casting will tell.")
        turn.whisper(f"{wizard}'s copy of {spell} is {'a miscopy' if flawed else 'sound'}", check.text)
        aid.report(turn, secret=True)
        if bad_source:
            turn.whisper("Its source was itself flawed.")
        turn.offer(f"Cast {spell}", Move(verb="learn.cast", spell=spell.id))

    ending = "That finishes it. The GM gets a secret check, and you aren't told the result."
    line = ending if days == left else f"{count(left - days, 'day')} will remain."
    title = f"Copy {spell} for {count(days, 'day')}"
    return Plan(title, resolve, (line, *aid.lines), hours=days * day, facts=(days, left, aid), secret=secret)


def enter(scene: Scene, move: Move) -> Plan:
    spell = scene.any_spell(move.spell)
    how = "A copy is made from a book, and counted in days: enter those as steps, or its hours."
    half_done.takes_only(move, "steps", "hours", "source", because=how)
    project = scene.wizard.project_on(spell, "learning") or _project(scene, spell, None)
    if move.source or (project.item is None and scene.sources(spell, "grimoire")):
        project = project.but(item=_source(scene, spell, move.source).id)
    by_hours = project.steps if move.hours is None else move.hours // scene.common.hours_per_day
    days = by_hours if move.steps is None else move.steps
    if days >= project.steps_needed:
        raise Refusal(
            f"Copying {spell} takes {count(project.steps_needed, 'day')}, so enter fewer steps than that. "
            "For a finished copy, use /gm grant."
        )
    plan = half_done.plan_for(scene, project.but(steps=days), f"copy of {spell}")

    def resolve(turn: Turn) -> None:
        _grasp(turn, spell)
        plan.resolve(turn)

    return replace(plan, resolve=resolve)


def progress(scene: Scene, project: Project) -> Progress:
    spell = scene.spell_of(project)
    return Progress(
        f"Copying {spell}",
        (f"{pips(project.steps, project.steps_needed)} days",),
        next=Offer(f"Copy {spell}", Move(verb="learn.work", project=project.id)),
    )


def offers(scene: Scene) -> Iterator[Offer]:
    for book in scene.held("grimoire"):
        for spell in scene.spells_in(book):
            if not scene.wizard.knows(spell) and spell.level <= scene.castable:
                yield Offer(f"Learn {spell}", Move(verb="learn.start", spell=spell.id, source=book.id))


def _project(scene: Scene, spell: Spell, book: Item | None) -> Project:
    return Project(
        id=scene.new_id("project"),
        system=NAME,
        activity="learning",
        spell=spell.id,
        item=book.id if book else None,
        steps_needed=days_for(spell),
    )


def _source(scene: Scene, spell: Spell, typed: str | None) -> Item:
    scroll = f"A scroll can't be copied, but it is a lead: try /research start on {spell}."
    nothing = (
        f"{scene.wizard} hasn't identified {spell} in {'that' if typed else 'any grimoire they hold'}. "
        "Try /grimoire identify, or /research start."
    )
    return book_with(scene, spell, typed, if_scroll=scroll, if_none=nothing)


def _grasp(turn: Turn, spell: Spell) -> None:
    sheet = turn.wizard.part(AdeptSheet)
    if spell.id not in sheet.grasped:
        turn.put_part(sheet.but(grasped=(*sheet.grasped, spell.id)))
