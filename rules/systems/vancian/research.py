"""Research: a spell written up, approved by the GM, and worked out in a new book at some peril."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from rules import limits
from rules.common import projects
from rules.common.proposals import Proposal, listed_spell, propose
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Answers, Blank, Form, Incomplete, Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.vancian import books, commissions, disasters, inscribing, tracker
from rules.systems.vancian.commissions import Commission
from rules.systems.vancian.details import Book
from rules.systems.vancian.rulings import NAME, VancianRulings
from rules.systems.vancian.tracker import Roll
from rules.turn import Turn
from rules.values import Part, Refusal
from rules.words.text import count, listing
from rules.words.typed import whole
from rules.world.items import Item
from rules.world.spells import DRAFT, Spell
from rules.world.wizards import Project

RISK = "Snake eyes lose all progress, and bring a disaster."


class InBook(Options):
    item: str | None = Field(None, title="grimoire")


class Pages(Part):
    key = "vancian.pages"

    reserved: bool = False  # this research took the pages, so abandoning it frees them


def roll_for(scene: Scene, spell: Spell) -> Roll:
    scene.check_castable(spell)
    fee = scene.price(NAME, scene.rulings(VancianRulings).research_fee)
    return tracker.roll_at(scene, "research", tracker.usual_bonus(scene, spell), fee)


def new_project(scene: Scene, spell: Spell, book: Item) -> Project:
    extra = scene.rulings(VancianRulings).research_extra_steps
    project = tracker.new_tracker(scene, "research", spell, extra_steps=extra)
    return _housed(project, spell, book)


def why_unfit(scene: Scene, book: Item) -> str:
    """Why a book can't house research, or nothing if it can."""
    made = book.part(Book)
    if book.original_id:
        return "is a copy"
    if made.maker_id != scene.wizard.id:
        return f"isn't of {scene.wizard}'s own commission"
    if made.finished_day is not None and scene.rulings(VancianRulings).research_needs_new_book:
        return "is finished"
    return ""


def homes(scene: Scene, spell: Spell) -> list[Item]:
    """The books that could house the spell, first any that was commissioned for it."""
    fit = [b for b in scene.held("grimoire") if not why_unfit(scene, b) and books.has_room(scene, b, spell)]
    return sorted(fit, key=lambda book: book.entry(spell) is None)


@takes("spell", "level", "description", InBook, Commission)
def start(scene: Scene, move: Move) -> Plan:
    """A move that describes a book also commissions it, and the GM is asked about both at once."""
    wizard, listed = scene.wizard, listed_spell(scene, move)
    if listed and wizard.project_on(listed, "research"):
        raise Refusal(f"{wizard} is already researching {listed}. Carry on with /research work.")
    ordered = commissions.new_book(scene, move) if move.name else None
    if not listed and move.level is None:
        # Check that even a level 1 spell would have a book, before the GM is asked for a level.
        _home(scene, move, Spell(id=DRAFT, name="the least of spells", level=1), ordered)
    proposal = _propose_with(scene, move, ordered) if ordered else propose(scene, move)
    spell = proposal.spell
    scene.check_room(spell)
    roll = roll_for(scene, spell)
    try:
        book = _home(scene, move, spell, ordered)
    except Incomplete as no_book:
        extra = scene.rulings(VancianRulings).research_extra_steps
        rolls = tracker.outlay(scene, tracker.new_tracker(scene, "research", spell, extra_steps=extra), roll)
        if size := books.size_for(scene, tracker.level_of(spell)):
            no_book.outlay = f"a new book for {scene.coins(books.price(scene, size))}, then {rolls()}"
        raise
    project = new_project(scene, spell, book)
    slows = inscribing.slows_the_rest(scene, book, spell)
    lines = (
        f"Level {spell.level}, to stand in {book}.",
        *tracker.outlook(scene, project, roll),
        *slows,
        f"⚠️ {RISK}",
        *(("", "The book", *commissions.terms(scene, book, to_research=spell)) if ordered else ()),
    )
    others = [other for other in homes(scene, spell) if other.id != book.id]
    hints = [f"To house it in {listing(others, 'or')}, pick that in the grimoire option."] if others else []

    def resolve(turn: Turn) -> None:
        turn.announce(f"{wizard} begins to research {spell}.")
        turn.offer("Roll for it", tracker.work_on(project))
        turn.save(project)
        if ordered:
            commissions.deliver(turn, book)
        books.declare(turn, book, spell)

    form = None if listed else _write_up(move)
    plan = Plan(
        f"Commission {book}, and research {spell}" if ordered else f"Research {spell}",
        resolve,
        lines,
        money=commissions.price_of(scene, book) if ordered else 0,
        facts=(spell, roll, commissions.facts(scene, book) if ordered else book, bool(slows)),
        hints=(*proposal.hints, *hints, *(commissions.craft_hint(book) if ordered else ())),
        instead=(commissions.craft_offer(move),) if ordered else (),
        consents=(proposal.consent,),
        outlay=tracker.outlay(scene, project, roll),
        form=commissions.order_form(scene, move) if ordered else form,
    )
    return tracker.as_a_start(plan, scene, project, roll)


@takes("project")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "research")
    spell = scene.spell_of(project)
    if move.hours is not None or move.money or move.typed.keys() & {"dice", "into"}:
        raise Refusal(
            "Vancian research is one roll of 2d6 for one action and a set fee. Run it without time or money."
        )
    if wizard.knows(spell):
        raise Refusal(f"{wizard} has come to know {spell} another way. Use /research abandon.")
    scene.check_room(spell)
    book, roll = _book_of(scene, project), roll_for(scene, spell)
    books.check_room(scene, book, spell)  # the GM may have given its pages to another spell
    lines, changes_book = [], book.id != project.item
    if changes_book:
        lines.append(f"Its book is gone, so it moves to {book}, and keeps its progress.")
        lines += inscribing.slows_the_rest(scene, book, spell)
        project = _housed(project, spell, book)

    def resolve(turn: Turn) -> None:
        if changes_book:
            books.declare(turn, book, spell)
        outcome = tracker.attempt(
            turn,
            project,
            roll,
            work=f"in researching {spell}",
            done=f"{wizard} completes the research on {spell}!",
            ruin=f"Disaster strikes {wizard}'s research on {spell}.",
        )
        if outcome == "done":
            if not wizard.secret:  # the catalogue would name them
                turn.put(spell.but(inventor=spell.inventor or wizard.name))
            turn.learn(spell)
            turn.chronicle("invention" if spell.inventor in ("", wizard.name) else "research", spell)
            turn.tell(f"It is known, and stands in {book} at no further cost.")
            disasters.end_obsession(turn, spell)
            books.write(turn, book, spell)
        elif outcome == "snake eyes":
            disasters.befall(turn, spell)
            turn.offer("Begin again", tracker.work_on(project))

    plan = tracker.plan(f"Roll for research on {spell}", resolve, project, roll, *lines)
    return replace(plan, risk=RISK, facts=(*plan.facts, book.id if changes_book else None))


def _book_of(scene: Scene, project: Project) -> Item:
    """Returns the research's book. If the GM has removed it, the next book that fits takes its place."""
    spell = scene.spell_of(project)
    if not books.is_gone(scene, project.item):
        return books.held(scene, project.item, "use /research abandon")
    if fit := homes(scene, spell):
        return fit[0]
    raise Refusal(
        f"The book that was to house {spell} is gone, but the progress is kept. Order one with room for "
        f"{count(tracker.level_of(spell), 'spell level')} with /grimoire commission, and /research work "
        "carries on in it."
    )


def _housed(project: Project, spell: Spell, book: Item) -> Project:
    return project.but(item=book.id).with_part(Pages(reserved=book.entry(spell) is None))


@takes("project")
def abandon(scene: Scene, move: Move) -> Plan:
    project, plan = scene.project(move.project, "research"), projects.abandon(scene, move)
    spell = scene.spell_of(project)
    book = next((book for book in scene.held("grimoire") if book.id == project.item), None)
    entry = book.entry(spell) if book and project.part(Pages).reserved else None
    if book is None or entry is None or entry.written or inscribing.tracker_for(scene, book, spell):
        return plan
    freed = book.but(entries=tuple(other for other in book.entries if other != entry))

    def resolve(turn: Turn) -> None:
        plan.resolve(turn)
        turn.put(freed)
        if books.is_due(freed):
            turn.tell(f"{book} stays open for other research, until you choose to finish it.")
            turn.offer(f"Finish {book}", Move(verb="grimoire.finish", item=book.id))

    return replace(plan, resolve=resolve, lines=(f"Its pages in {book} are free again.",), facts=(book,))


def enter(scene: Scene, move: Move) -> Plan:
    """Enters half-done research, in any book with room: one from before the bot has no commission."""
    wizard, spell = scene.wizard, scene.any_spell(move.spell)
    begun, held = wizard.project_on(spell, "research"), books.for_entered_work(scene, move.source)
    housed = begun is not None and not books.is_gone(scene, begun.item)
    if begun and housed and move.source and held[0].id != begun.item:
        raise Refusal(f"{spell} is to stand in another book. To move it, first use /research abandon.")
    if begun and (housed or not move.source):
        return tracker.entered(scene, move, begun, "source")
    if move.source and held[0].original_id:
        raise Refusal(f"{held[0]} is a copy, and takes only what stands in its original. Name another book.")
    if move.source:
        books.check_room(scene, held[0], spell)
    roomy = [book for book in held if not book.original_id and books.has_room(scene, book, spell)]
    book = next(iter([book for book in homes(scene, spell) if book in roomy] + roomy), None)
    if book is None:
        raise Refusal(
            f"{wizard} can read no book with room for {spell}. Hand them one with /item add, giving its size."
        )
    project = _housed(begun, spell, book) if begun else new_project(scene, spell, book)
    plan = tracker.entered(scene, move, project, "source")

    def resolve(turn: Turn) -> None:
        books.declare(turn, book, spell)
        plan.resolve(turn)

    return replace(plan, resolve=resolve)


def progress(scene: Scene, project: Project) -> Progress:
    spell, book = scene.spell_of(project), books.in_play(scene, project.item)
    where = f"For {book}" if book else "Its book is gone. It goes on in a new one: /grimoire commission"
    return tracker.progress(f"Researching {spell}", f"Research {spell}", project, where)


def offers(scene: Scene) -> Iterator[Offer]:
    own = [book for book in scene.held("grimoire") if not why_unfit(scene, book)]
    declared = [entry.spell for book in own for entry in book.entries if not entry.written]
    for spell_id in (*declared, *scene.wizard.leads):
        yield Offer(f"Research {scene.world.spells[spell_id]}", Move(verb="research.start", spell=spell_id))


def _home(scene: Scene, move: Move, spell: Spell, ordered: Item | None) -> Item:
    level = tracker.level_of(spell)
    if ordered:
        if not books.has_room(scene, ordered, spell):
            room = count(books.room(scene, ordered), "spell level")
            why = f"{ordered} would have room for {room}, and {spell} takes {level}."
            raise _to_order(scene, move, why, Commission.of(move).size)
        return ordered
    if move.item:
        book = scene.item(move.item, "grimoire")
        if reason := why_unfit(scene, book):
            raise Refusal(f"{book} {reason}, and research needs a new book. Order one: /grimoire commission.")
        books.check_room(scene, book, spell)
        return book
    if fit := homes(scene, spell):
        return fit[0]
    unfinished = " that is still unfinished" if scene.rulings(VancianRulings).research_needs_new_book else ""
    why = (
        f"Research needs a new book to house it, and {scene.wizard} holds none of their own commission with "
        f"room for {count(level, 'spell level')}{unfinished}."
    )
    raise _to_order(scene, move, why, books.size_for(scene, level))


def _to_order(scene: Scene, move: Move, why: str, size: int | None) -> Refusal:
    """Offers the artisan's form, unless the GM has already answered or no book is large enough."""
    if move.granted or size is None:
        return Refusal(f"{why} Order one that will do with /grimoire commission.")
    way = "Fill in an order here, and it goes to the GM with your spell; or use /grimoire commission first."
    form = commissions.order_form(scene, move.but(size=size))
    return Incomplete(f"{why} {way} Sizes, in spell levels: {books.price_list(scene)}.", form)


def _propose_with(scene: Scene, move: Move, book: Item) -> Proposal:
    def rule(approved: Move, answers: Answers) -> Move:
        return approved.but(theme=answers["theme"], size=whole(answers["size"], "The size", 1, 200))

    about: tuple[str, ...] = (f"Approving also approves a new book for it, {book}.",)
    if move.level is None and not listed_spell(scene, move):
        about += commissions.terms(scene, book)  # with no level yet, there is no quote to show these
    blanks = (
        Blank("theme", "The book's theme", book.theme, required=True, long=True),
        Blank("size", "The book's size, in spell levels", str(book.size), required=True),
    )
    return propose(scene, move, about=about, blanks=blanks, rule=rule)


def _write_up(move: Move) -> Form:
    def fill(answers: Answers) -> Move:
        level = whole(answers["level"], "Level", 0, limits.SPELL_LEVEL)
        return move.but(spell=answers["spell"] or None, level=level, description=answers["description"])

    blanks = (
        Blank("spell", "Name, or leave that to the GM", move.spell or ""),
        Blank("level", "Level", str(move.level), required=True),
        Blank("description", "What it does", move.description or "", long=True),
    )
    return Form("Write the spell up", blanks, fill)
