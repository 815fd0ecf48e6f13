"""Bringing in a character from a file, and bringing one up to date from it."""

from collections.abc import Mapping
from dataclasses import replace

from rules.common import sheet
from rules.common.fields import sheet_fields
from rules.importing import gear
from rules.importing.books import LEAVE_OUT, Book, FileSpell, with_book
from rules.importing.gear import FileGear
from rules.library.new_items import check_shelf_room
from rules.moves import Move
from rules.options import Options, takes
from rules.plans import Answers, Consent, Plan
from rules.scene import Scene
from rules.system import SheetField
from rules.trust import Trust, characters_of_its_player, for_a_rise
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import listing
from rules.world.wizards import Wizard

IMPORT, UPDATE = "wizard.import", "wizard.update"


class FromFile(Options):
    book: tuple[FileSpell, ...] = ()
    gear: tuple[FileGear, ...] = ()  # only a new character takes it
    balances: bool = False  # an update sets the money and the hours too
    may_be_incomplete: bool = False  # a form for each of a roster's rows would never end


def file_fields(scene: Scene) -> dict[str, SheetField]:
    """The sheet fields that one cell or one fact can fill."""
    fields = sheet_fields(scene).values()
    return {
        f.name: f
        for f in fields
        if f.name not in ("name", "level") and (not f.subject or f.at_creation != "unasked")
    }


def usable_facts(scene: Scene, facts: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Returns the facts that this campaign's sheet takes, and a note on each that it refuses."""
    kept, notes = {}, []
    # Whether they cast decides which other fields they have.
    for name in sorted(facts, key=lambda name: name != "caster"):
        if field := file_fields(scene).get(name):
            try:
                scene, kept[name] = scene.of(field.write(scene, facts[name], "")), facts[name]
            except Refusal as refusal:
                notes.append(f"{field.label} is left out. {refusal}")
    return kept, notes


@takes("name", "level", "money", "hours", "spells", "sheet", FromFile, sheet.Secrecy)
def bring_in(scene: Scene, move: Move) -> Plan:
    options = FromFile.of(move)
    book, ask = Book(scene, options.book), not options.may_be_incomplete
    trust = sheet.trust_to_create(scene, move, "trust_imports")
    if options.gear:
        check_shelf_room(scene)
    if characters_of_its_player(scene):  # then gear counts as income, like the purse
        trust = replace(trust, income=trust.income + gear.worth(scene, options.gear))
    created = sheet.create(scene, move, in_hand=move.hours, ask=ask, trust=trust)
    lines = (*created.lines, *gear.lines(options.gear), *book.lines("Knows"))

    def resolve(turn: Turn) -> None:
        plan = created
        if book.spells:
            # Created in the usual way, so that the rules treat these as starting spells.
            spells = "; ".join(spell.id for spell in book.enter(turn))
            plan = sheet.create(
                replace(scene, world=turn.world, by_gm=True),
                move.but(spells=spells),
                in_hand=move.hours,
                ask=ask,
                trust=trust,
            )
        plan.resolve(turn)
        gear.give(turn, options.gear)
        for line in gear.lines(options.gear):
            turn.tell(line)
            replace(trust, income=0).tell_the_gm(turn, f"{turn.wizard} came from a file.", line)
        book.note_techniques(turn)

    # A trusted player's creation needs no consent, but their unlisted spells still do.
    usual = created.consents[0] if created.consents else Consent("sheet", ())
    question = (f"A character from a file: {move.name}", *lines)
    consent = replace(usual, question=question, routine=usual.routine and not options.gear)
    return replace(
        created,
        title=f"Import {move.name}",
        resolve=resolve,
        lines=lines,
        hints=(*created.hints, *([] if move.granted else book.hints())),
        consents=_consents(book, move, consent, trust),
        at_once=False,
    )


@takes("level", "money", "hours", "spells", "sheet", FromFile)
def update(scene: Scene, move: Move) -> Plan:
    """Takes no spell away and touches no work. The purse and the hours change only if that was asked for."""
    options, old = FromFile.of(move), scene.wizard
    wizard, lines = _with_facts(scene, move)
    new = [
        one
        for one in _spells_of(scene, move)
        if not ((s := one.found_in(scene.world.spells)) and old.knows(s))
    ]
    at_work = {project.spell for project in old.projects}
    waiting = [one for one in new if (s := one.found_in(scene.world.spells)) and s.id in at_work]
    book = Book(scene, [one for one in new if one not in waiting])
    lines += book.lines("Gains")
    hints = [*sheet.skipped_level_up(scene, wizard), *([] if move.granted else book.hints())]
    if waiting:
        hints.append(f"Work is under way on {listing(one.name for one in waiting)}, and stays as it is.")
    money, hours = balance_changes(scene, move)
    income = max(money, 0) if options.balances else 0
    trust = Trust(scene, ("trust_imports", *for_a_rise(old, wizard)), income)
    hints += trust.past_the_ceiling
    purse = scene.coins(old.money), scene.coins(old.money + money)
    time = scene.time(old.hours), scene.time(old.hours + hours)
    for label, (was, now) in {"Money": purse, "Downtime": time}.items():
        if was != now and options.balances:
            lines.append(f"{label}: {was} → {now}")
        elif was != now:
            hints.append(f"{label} stays at {was}, though the file says {now}.")

    def resolve(turn: Turn) -> None:
        turn.put(wizard)
        for spell in book.enter(turn):
            turn.learn(spell)
        book.note_techniques(turn)
        if options.balances:
            turn.credit(money=money, hours=hours)
        turn.tell(f"{old}'s sheet is brought up to date.", *lines)
        trust.tell_the_gm(turn, f"{old}'s sheet was brought up to date from a file.", *lines)

    gains = bool(book.spells) or (options.balances and (money > 0 or hours > 0))
    routine = sheet.is_a_small_change(scene, wizard) and not gains
    consent = Consent("sheet", (f"{old} asks to update their sheet from a file", *lines), routine=routine)
    consents = _consents(book, move, consent, trust)
    facts = len(lines), (money, hours) if options.balances else None, [one.name for one in book.spells]
    return Plan(
        f"Update {old} from the file",
        resolve,
        tuple(lines),
        facts=facts,
        hints=tuple(hints),
        consents=consents,
    )


def balance_changes(scene: Scene, move: Move) -> tuple[int, int]:
    """What taking the file's money and hours would add to the wizard's."""
    money = scene.amount(move.money) - scene.wizard.money if move.money else 0
    return money, 0 if move.hours is None else move.hours - scene.wizard.hours


def _spells_of(scene: Scene, move: Move) -> list[FileSpell]:
    """A character's file has a book. A roster only names spells of the catalogue."""
    named = scene.spells(move.spells, hidden_too=scene.by_gm)
    return [*FromFile.of(move).book, *(FileSpell(name=s.name, level=s.level, id=s.id) for s in named)]


def _with_facts(scene: Scene, move: Move) -> tuple[Wizard, list[str]]:
    lines = []
    for name, value in ({"level": str(move.level or "")} | move.sheet).items():
        field = sheet_fields(scene).get(name)
        if field and value and (changed := field.write(scene, value, "")) != scene.wizard:
            was = field.read(scene) or "none" if field.read else ""
            lines.append(f"{field.label}: {was} → {value}" if was else f"{field.label} becomes {value}")
            scene = scene.of(changed)
    return scene.wizard, lines


def _consents(book: Book, move: Move, consent: Consent, trust: Trust) -> tuple[Consent, ...]:
    """Trust in players doesn't reach to the catalogue."""
    if book.scene.by_gm or not book.unlisted:
        return trust.or_else(consent)

    def answer(turn: Turn, answers: Answers) -> Move:
        amended = consent.answer(turn, answers) if consent.answer else move
        return with_book(amended, book.without(answers[LEAVE_OUT.key]))

    question, blanks = (*consent.question, *book.for_the_gm()), (*consent.blanks, LEAVE_OUT)
    return (
        replace(
            consent, question=question, blanks=blanks, answer=answer, warning=book.warning(), routine=False
        ),
    )
