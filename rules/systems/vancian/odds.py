"""Exact forecasts for the four trackers, from the same rolls that the moves make."""

from collections.abc import Iterator
from contextlib import suppress

from rules.library.teaching import Tutor, tutors_of
from rules.moves import Move, Offer
from rules.odds.card import Odds, curve, describe, summary
from rules.odds.forecast import NEVER, Forecast
from rules.odds.throws import Leg, Throw, until_done
from rules.options import takes
from rules.scene import Scene
from rules.systems.vancian import books, breakthroughs, inscribing, learning, research, scrolls, tracker
from rules.systems.vancian.commissions import Commission
from rules.systems.vancian.disaster_table import DISASTERS
from rules.systems.vancian.research import InBook
from rules.systems.vancian.rulings import VancianRulings
from rules.systems.vancian.tracker import SNAKE_EYES, Roll, level_of
from rules.values import Lacks, Refusal
from rules.words.names import Named, find
from rules.words.text import listing, percent, pips, signed, strong
from rules.world.items import Item
from rules.world.spells import DRAFT, Spell
from rules.world.wizards import Activity, Project

_TEACHERS_SHOWN = 10
_WAYS_UP_FRONT = 3


def forecast(activity: Activity, roll: Roll, steps: int, done: int = 0, *, money: int = 0) -> Forecast:
    return until_done(Leg(_throw(activity, roll), steps, done), money=money)


def _throw(activity: Activity, roll: Roll) -> Throw:
    disaster = SNAKE_EYES if activity == "research" else NEVER
    lockout = SNAKE_EYES if activity == "learning" else NEVER
    return Throw(roll.chance, roll.fee, roll.hours, disaster, lockout)


@takes("project", "spell", "level")
def of_research(scene: Scene, move: Move) -> Odds:
    spell, project = _subject(scene, move, "research")
    if not project and spell.id != DRAFT:
        scene.check_room(spell)
    roll, level = research.roll_for(scene, spell), level_of(spell)
    steps = project.steps_needed if project else level + scene.rulings(VancianRulings).research_extra_steps
    done = project.steps if project else 0
    price, notes = 0, []
    if project and not books.is_gone(scene, project.item):
        if all(book.id != project.item for book in scene.held("grimoire")):
            notes.append(f"⚠️ {scene.wizard} must first get back the book that this is for.")
    elif not research.homes(scene, spell):
        price = books.price(scene, books.size_to_order(scene, spell))
        notes.append(f"⚠️ It needs a new book first, for {scene.coins(price)}. The money includes that.")
    ahead = forecast("research", roll, steps, done, money=price)
    lines = [_one_roll(roll, steps, done), *describe(scene, ahead), *notes]
    lines.append(
        f"A disaster rolls {level + 1} to {level + 8} on a table of {max(DISASTERS)}. Higher is worse."
    )
    advice = _next(project, spell, "research.start")
    return Odds(f"Researching {spell}", tuple(lines), advice, curve(scene, ahead))


@takes("project", "spell", "level")
def of_scroll(scene: Scene, move: Move) -> Odds:
    spell, project = _subject(scene, move, "scrolls")
    roll = scrolls.roll_for(scene, spell)
    steps, done = (project.steps_needed, project.steps) if project else (level_of(spell), 0)
    ahead = forecast("scrolls", roll, steps, done)
    lines = [_one_roll(roll, steps, done), *describe(scene, ahead)]
    if spell.id != DRAFT and not scene.wizard.knows(spell):
        lines.append(f"⚠️ {scene.wizard} must know the spell first.")
    advice = _next(project, spell, "scroll.scribe")
    return Odds(f"A scroll of {spell}", tuple(lines), advice, curve(scene, ahead))


@takes("project", "spell", "level", "teacher")
def of_learning(scene: Scene, move: Move) -> Odds:
    spell, project = _subject(scene, move, "learning")
    learning.check_open(scene, spell)
    steps, done = (project.steps_needed, project.steps) if project else (level_of(spell), 0)
    usual = learning.usual_tutor(scene, project) if project else None
    tutors = {tutor.id: tutor for tutor in (*tutors_of(scene, spell), *filter(None, [usual]))}
    names = [Named(tutor, tutor.id, tutor.name) for tutor in tutors.values()]
    hint = "Leave out teacher to compare all who teach it."
    chosen = find(move.teacher, names, "teacher of that spell", hint) if move.teacher else usual
    ways = sorted(_ways(scene, spell, [None, *tutors.values()]), key=lambda way: (-way[1].chance, way[1].fee))
    if not ways:
        learning.roll_for(scene, spell, None)  # refuses, with the reason
    tutor, roll = next((way for way in ways if way[0] == chosen), None) or next(
        (way for way in ways if way[0] is None), ways[0]
    )
    ahead = forecast("learning", roll, steps, done)
    lines = [_one_roll(roll, steps, done), *describe(scene, ahead, lockout="Closed until the next level")]
    if spell.id != DRAFT and not scene.sources(spell, "grimoire"):
        lines.append(f"⚠️ {scene.wizard} must first hold a book with the spell in it.")
    begin = Move(verb="learn.start", spell=spell.id)
    advice: list[Offer] = []
    if breakthroughs.fits(scene, spell):
        lines += ["", f"A breakthrough makes it certain, in {scene.time(roll.hours)}."]
        advice += breakthroughs.offer_for(scene, spell)
    lines += ["", strong("Alone or with a teacher, the best first")] if tutors else []
    more: list[str] = []
    for place, (other, their_roll) in enumerate(ways):
        if other and place >= _TEACHERS_SHOWN:
            continue
        label = f"With {other}" if other else "Alone"
        if tutors:
            theirs = forecast("learning", their_roll, steps, done)
            page = lines if place < _WAYS_UP_FRONT else more
            page.append(f"{label} ({signed(their_roll.bonus)}): {summary(scene, theirs)}")
        else:
            label = "Roll for it" if project else "Begin"
        teacher = other.id if other else learning.ALONE
        advice.append(Offer(label, (tracker.work_on(project) if project else begin).but(teacher=teacher)))
    if unrated := [other for other in tutors.values() if other.level is None]:
        more.append(f"The GM has yet to give a level for {listing(unrated)}.")
    title = f"Learning {spell}" + (f" with {tutor}" if tutor else "")
    offers = tuple(advice) if spell.id != DRAFT else ()
    return Odds(title, tuple(lines), offers, curve(scene, ahead), more=tuple(more), supposes=("teacher",))


@takes("project", "spell", "level", "size", InBook)
def of_grimoire(scene: Scene, move: Move) -> Odds:
    """Gives the odds for one spell under way, a spell being considered, or all that a book still lacks."""
    if move.project or move.spell or move.level is not None:
        spell, project = _subject(scene, move, "grimoires")
        return _of_inscription(scene, move, spell, project)
    unfinished = [book for book in scene.held("grimoire") if _left_in(scene, book)]
    if Commission.of(move).size is not None or not (move.item or unfinished):
        raise Refusal("Name a spell to see the odds of inscribing it, with the size of a book to commission.")
    if not move.item and len(unfinished) > 1:
        raise Lacks("grimoire", f"Which book: {listing(unfinished, 'or')}? Pick one in the grimoire option.")
    book = scene.item(move.item, "grimoire") if move.item else unfinished[0]
    left = _left_in(scene, book)
    if not left:
        raise Refusal(f"Nothing in {book} waits to be inscribed. Name a spell to see the odds of adding it.")
    return _of_book(scene, book, left)


def _of_book(scene: Scene, book: Item, left: list[tuple[Spell, Project | None]]) -> Odds:
    """Forecasts finishing a book, including any research that it houses."""
    roll = inscribing.roll_for(scene, book, left[0][0])
    # A tracker keeps its length when its spell's level is edited.
    steps = sum(project.steps_needed if project else level_of(spell) for spell, project in left)
    done = sum(project.steps for _, project in left if project)
    legs = [Leg(_throw("grimoires", roll), steps, done)]
    lines = [f"Still to inscribe: {listing(spell for spell, _ in left)}", _one_roll(roll, steps, done)]
    for project in _research_in(scene, book):
        spell = scene.spell_of(project)
        its_roll = research.roll_for(scene, spell)
        legs.append(Leg(_throw("research", its_roll), project.steps_needed, project.steps))
        lines += [f"Still to research: {spell}", _one_roll(its_roll, project.steps_needed, project.steps)]
    ahead = until_done(*legs)
    lines += describe(scene, ahead)
    lines += dict.fromkeys(line for spell, _ in left for line in _in_the_way(scene, book, spell))
    advice = tuple(Offer(f"Inscribe {spell}", _inscribe(book, spell)) for spell, _ in left)
    return Odds(f"Finishing {book}", tuple(lines), advice, curve(scene, ahead))


def _of_inscription(scene: Scene, move: Move, spell: Spell, project: Project | None) -> Odds:
    book, size = None, Commission.of(move).size
    if project:
        book = books.held(scene, project.item, "use /grimoire abandon")
    elif move.item and size is not None:
        raise Refusal("A size is for a book that isn't commissioned yet. Leave out grimoire or size.")
    elif move.item:
        book = scene.item(move.item, "grimoire")
    elif size is None:
        book = _book_for(scene, spell)
    if book:
        inscribing.check_place(scene, book, spell)
        roll, price, notes = inscribing.roll_for(scene, book, spell), 0, []
        project = project or inscribing.tracker_for(scene, book, spell)
    else:
        size = books.size_to_order(scene, spell) if size is None else size
        books.check_size(scene, size)
        if size < level_of(spell):
            raise Refusal(f"{spell} takes {level_of(spell)} spell levels. Choose a larger size.")
        roll = tracker.roll_at(scene, "grimoires", inscribing.bonus(scene, [spell]), inscribing.fee(scene))
        price = books.price(scene, size)
        notes = [
            f"That is for a new book of size {size} that holds no higher spell.",
            f"The money includes its commission, {scene.coins(price)}.",
        ]
    steps, done = (project.steps_needed, project.steps) if project else (level_of(spell), 0)
    ahead = forecast("grimoires", roll, steps, done, money=price)
    lines = (_one_roll(roll, steps, done), *describe(scene, ahead), *notes, *_in_the_way(scene, book, spell))
    advice = (Offer("Inscribe it", _inscribe(book, spell)),) if book and spell.id != DRAFT else ()
    title = f"Inscribing {spell}" + (f" in {book}" if book else "")
    return Odds(title, lines, advice, curve(scene, ahead))


def _book_for(scene: Scene, spell: Spell) -> Item | None:
    """Picks a held book that awaits the spell, or else the one with room that gives the best roll."""
    roomy = []
    for book in scene.held("grimoire"):
        if spell in (waiting for waiting, _ in _left_in(scene, book)):
            return book
        with suppress(Refusal):
            inscribing.check_place(scene, book, spell)
            roomy.append((inscribing.roll_for(scene, book, spell).bonus, book))
    return max(roomy, key=lambda one: one[0])[1] if roomy else None


def _in_the_way(scene: Scene, book: Item | None, spell: Spell) -> list[str]:
    """Warns of anything that must be done first and that the forecast can't put a price on."""
    try:
        if book and spell.id != DRAFT:
            inscribing.check_place(scene, book, spell)
            inscribing.check_source(scene, book, spell)
        elif spell.id != DRAFT:
            scrolls.check_knows(scene, spell)
    except Refusal as refusal:
        return [f"⚠️ Not counted: {refusal}"]
    return []


def _subject(scene: Scene, move: Move, activity: Activity) -> tuple[Spell, Project | None]:
    """Returns the spell asked about (a project's, a named one or a placeholder), and any project."""
    if not move.project and move.level is not None:
        return Spell(id=DRAFT, name=f"a spell of level {move.level}", level=move.level), None
    if not move.project and move.spell:
        return scene.spell(move.spell), None
    if not scene.project_names(activity):
        raise Refusal("Nothing of that kind is under way. Name a spell to see its odds before you begin.")
    project = scene.project(move.project, activity)
    return scene.spell_of(project), project


def _ways(scene: Scene, spell: Spell, tutors: list[Tutor | None]) -> Iterator[tuple[Tutor | None, Roll]]:
    for tutor in tutors:
        if tutor is None or tutor.level is not None:
            with suppress(Refusal):
                yield tutor, learning.roll_for(scene, spell, tutor)


def _left_in(scene: Scene, book: Item) -> list[tuple[Spell, Project | None]]:
    """Lists the spells left to inscribe. One under research is left out, as research writes it for free."""
    unwritten = [scene.world.spells[e.spell] for e in book.entries if not e.written and scene.reads(book, e)]
    researched = {project.spell for project in _research_in(scene, book)}
    return [(s, inscribing.tracker_for(scene, book, s)) for s in unwritten if s.id not in researched]


def _research_in(scene: Scene, book: Item) -> list[Project]:
    """Lists the research housed in the book, except for spells that the wizard has since come to know."""
    housed = (p for p in scene.wizard.projects if (p.activity, p.item) == ("research", book.id))
    return [project for project in housed if not scene.wizard.knows(scene.spell_of(project))]


def _inscribe(book: Item, spell: Spell) -> Move:
    return Move(verb="grimoire.inscribe", item=book.id, spell=spell.id)


def _one_roll(roll: Roll, steps: int, done: int) -> str:
    return f"{pips(done, steps)} · {roll}: {percent(roll.chance)} a roll"


def _next(project: Project | None, spell: Spell, verb: str) -> tuple[Offer, ...]:
    if project:
        return (Offer("Roll for it", tracker.work_on(project)),)
    return () if spell.id == DRAFT else (Offer("Begin", Move(verb=verb, spell=spell.id)),)
