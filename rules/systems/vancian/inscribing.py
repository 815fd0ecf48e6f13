"""Writing one spell into a book, either from memory or from the original that is being copied."""

from collections.abc import Iterator
from dataclasses import replace

from rules.moves import Move, Offer
from rules.options import takes
from rules.plans import Consent, Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.vancian import books, disasters, scrolls, tracker
from rules.systems.vancian.details import Book, noting
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.systems.vancian.tracker import Roll
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import count, listing, signed
from rules.world.items import Entry, Item
from rules.world.spells import Spell
from rules.world.wizards import Project


def bonus(scene: Scene, spells: list[Spell]) -> int:
    """The highest spell that the book is to hold sets the bonus for all of them."""
    return scene.castable - max(map(tracker.level_of, spells))


def fee(scene: Scene) -> int:
    return scene.price(NAME, scene.rulings(VancianRulings).inscribe_fee)


def terms_of_roll(scene: Scene, spells: list[Spell]) -> Roll:
    """The roll for a book of these spells, even if it can't succeed."""
    return tracker.terms(scene, "grimoires", bonus(scene, spells), fee(scene))


def roll_for(scene: Scene, book: Item, spell: Spell) -> Roll:
    books.check_legible(scene, book)
    return tracker.roll_at(
        scene, "grimoires", bonus(scene, [spell, *books.contents(scene, book)]), fee(scene)
    )


def outlook(scene: Scene, book: Item, spells: list[Spell]) -> list[str]:
    try:
        roll = roll_for(scene, book, spells[0])
    except Refusal as refusal:
        return [f"⚠️ {refusal}"]
    return [
        f"Inscribing takes {count(books.levels(spells), 'step')}. A step needs a successful roll: {roll}.",
        *roll.aid.lines,
        f"Each roll takes {scene.time(roll.hours)} and {scene.coins(roll.fee)}, pass or fail.",
    ]


def tracker_for(scene: Scene, book: Item, spell: Spell) -> Project | None:
    wanted = ("grimoires", book.id, spell.id)
    return next((p for p in scene.wizard.projects if (p.activity, p.item, p.spell) == wanted), None)


@takes("item", "spell")
def inscribe(scene: Scene, move: Move) -> Plan:
    """Opens the spell's tracker or, if it is open, rolls on it."""
    wizard, book, spell = scene.wizard, scene.item(move.item, "grimoire"), scene.spell(move.spell)
    if begun := tracker_for(scene, book, spell):
        return work(scene, tracker.work_on(begun))
    roll = _check(scene, book, spell)
    project = tracker.new_tracker(scene, "grimoires", spell, book_id=book.id)
    lines, consents = list(tracker.outlook(scene, project, roll)), []
    if book.entry(spell) is None:
        question = [f"{wizard} wants to add {spell} to {book}"]
        if theme := book.theme:
            question.append(f"Its theme: {theme}")
        consents.append(Consent("addition", tuple(question)))
        left = books.room(scene, book) - tracker.level_of(spell)
        lines.append(f"It is an addition to the book, and leaves room for {count(left, 'spell level')}.")
        lines += slows_the_rest(scene, book, spell)

    def resolve(turn: Turn) -> None:
        books.declare(turn, book, spell)
        turn.save(project)
        turn.tell(f"{wizard} begins to inscribe {spell} in {book}.")
        turn.offer("Roll for it", tracker.work_on(project))

    title = f"Inscribe {spell} in {book}"
    facts = (roll, books.room(scene, book) - tracker.level_of(spell) if consents else None)
    plan = Plan(title, resolve, tuple(lines), facts=facts, consents=tuple(consents))
    return tracker.as_a_start(plan, scene, project, roll)


def slows_the_rest(scene: Scene, book: Item, spell: Spell) -> list[str]:
    spells = books.contents(scene, book)
    if all(entry.written for entry in book.entries) or bonus(scene, [spell]) >= bonus(scene, spells):
        return []
    lowered = terms_of_roll(scene, [spell]).bonus
    return [f"⚠️ It lowers the bonus for inscribing the book's other spells to {signed(lowered)}."]


@takes("project")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "grimoires")
    book, spell = books.held(scene, project.item, "use /grimoire abandon"), scene.spell_of(project)
    if book.entry(spell) is None:
        raise Refusal(f"The GM has struck {spell} from {book}. Drop the work on it with /grimoire abandon.")
    roll = _check(scene, book, spell)
    source = _in_original(scene, book, spell) or wizard.knowledge(spell)

    def resolve(turn: Turn) -> None:
        done = f"{wizard} inscribes {spell}."
        # The bonus goes by the highest spell in the book.
        turn.rolls_for(
            *(scene.world.spells[one.spell] for one in scene.world.items[project.item or ""].entries)
        )
        if tracker.attempt(turn, project, roll, work=f"in inscribing {spell}", done=done) == "done":
            books.write(turn, book, spell, source)
            if wizard.knows(spell):
                disasters.end_obsession(turn, spell)
            trackers = (tracker_for(turn.scene, book, other) for other in books.contents(scene, book))
            rest = list(filter(None, trackers))
            if rest:
                turn.tell(f"Still to inscribe: {listing(map(scene.spell_of, rest))}.")
            for other in rest:
                turn.offer(f"Inscribe {scene.spell_of(other)}", tracker.work_on(other))

    return tracker.plan(f"Inscribe {spell} in {book}", resolve, project, roll)


@takes("item")
def finish(scene: Scene, move: Move) -> Plan:
    """Finishes a book after the GM has removed the last of its unwritten spells."""
    book = scene.item(move.item, "grimoire")
    if not books.is_due(book):
        raise Refusal(f"{book} isn't waiting to be finished. /grimoire show tells how it stands.")

    def resolve(turn: Turn) -> None:
        books.finish_if_full(turn, book)

    return Plan(f"Finish {book}", resolve, ("All that it is to hold is written. The world will hear of it.",))


def enter(scene: Scene, move: Move) -> Plan:
    """Enters half-done inscribing. The GM adds a book whole, then enters each spell that isn't done."""
    wizard, spell = scene.wizard, scene.any_spell(move.spell)
    held = books.for_entered_work(scene, move.source)
    fitting = [book for book in held if _may_enter(scene, book, spell)]
    if not fitting:
        lack = f"{held[0]} is no" if move.source else f"{wizard} can read no"
        raise Refusal(f"{lack} unfinished book with a place for {spell}. Add one with /item add.")
    book = min(fitting, key=lambda book: entry.written if (entry := book.entry(spell)) else 2)
    begun = tracker_for(scene, book, spell)
    project = begun or tracker.new_tracker(scene, "grimoires", spell, book_id=book.id)
    plan = tracker.entered(scene, move, project, "source")

    def resolve(turn: Turn) -> None:
        unwritten = book.with_entry(Entry(spell=spell.id, written=False, read_by=(wizard.id,)))
        turn.put(noting(unwritten, maker_id=book.part(Book).maker_id or wizard.id))
        if not book.author and not book.original_id:
            turn.put(turn.world.items[book.id].but(author=wizard.name))
        plan.resolve(turn)

    return replace(plan, resolve=resolve)


def progress(scene: Scene, project: Project) -> Progress:
    spell, book = scene.spell_of(project), scene.world.items.get(project.item or "")
    doing = f"{'Copying' if book and book.original_id else 'Inscribing'} {spell}"
    return tracker.progress(doing, f"Inscribe {spell}", project, *([f"In {book}"] if book else []))


def offers(scene: Scene) -> Iterator[Offer]:
    for book in scene.held("grimoire"):
        if books.is_due(book):
            yield Offer(f"Finish {book}", Move(verb="grimoire.finish", item=book.id))
        for entry in book.entries:
            spell = scene.world.spells[entry.spell]
            if not entry.written and scene.reads(book, entry) and not tracker_for(scene, book, spell):
                yield Offer(f"Inscribe {spell}", Move(verb="grimoire.inscribe", item=book.id, spell=spell.id))


def _check(scene: Scene, book: Item, spell: Spell) -> Roll:
    _check_belongs(scene, book, spell)
    check_source(scene, book, spell)
    books.check_room(scene, book, spell)
    return roll_for(scene, book, spell)


def check_place(scene: Scene, book: Item, spell: Spell) -> None:
    """Refuses if the book can't take the spell."""
    _check_belongs(scene, book, spell)
    books.check_room(scene, book, spell)


def check_source(scene: Scene, book: Item, spell: Spell) -> None:
    """Refuses unless the wizard holds the copy's original or, if there is none, knows the spell."""
    original = books.in_play(scene, book.original_id)
    if original:
        _check_at_hand(scene, original)
    else:
        scrolls.check_knows(scene, spell)


def _check_belongs(scene: Scene, book: Item, spell: Spell) -> None:
    books.check_legible(scene, book)
    entry = book.entry(spell)
    if entry and entry.written:
        way = "Use /grimoire abandon" if tracker_for(scene, book, spell) else "Choose another spell"
        raise Refusal(f"{spell} already stands in {book}. {way}.")
    if book.original_id:
        _check_copy_takes(scene, book, spell)


def _check_copy_takes(scene: Scene, book: Item, spell: Spell) -> None:
    highest = scene.rulings(VancianRulings).highest_copied_level
    if spell.level > highest:
        raise Refusal(
            f"{book} is a copy, and no copy holds a spell above level {highest}. "
            f"{spell} needs an original: /grimoire commission."
        )
    original, declared = books.in_play(scene, book.original_id), book.entry(spell) is not None
    if original:
        # This is checked first, since the later refusals would reveal what is in the original.
        _check_at_hand(scene, original)
        if not declared:
            books.check_legible(scene, original)
    if _in_original(scene, book, spell) or (declared and not original):
        return
    way = "The GM can strike it with /item edit" if declared else "Choose another book"
    raise Refusal(f"{book} is a copy, and takes only what stands in its original. {spell} doesn't. {way}.")


def _check_at_hand(scene: Scene, original: Item) -> None:
    if original.holder_id != scene.wizard.id:
        raise Refusal(f"Copying needs the original, {original}, at hand. Get it back with /grimoire give.")


def _may_enter(scene: Scene, book: Item, spell: Spell) -> bool:
    made = book.part(Book)
    foreign = book.original_id and not (book.entry(spell) or _in_original(scene, book, spell))
    too_high = book.original_id and spell.level > scene.rulings(VancianRulings).highest_copied_level
    return made.finished_day is None and books.has_room(scene, book, spell) and not (foreign or too_high)


def _in_original(scene: Scene, book: Item, spell: Spell) -> Entry | None:
    original = books.in_play(scene, book.original_id)
    entry = original.entry(spell) if original else None
    return entry if entry and entry.written else None
