"""The character whom a move's effects fall on, and what finished work brings them."""

from typing import Any

from rules import limits
from rules.common import worked_time
from rules.goods import stacks
from rules.library.new_items import check_shelf_room, items_counted, new_scroll
from rules.own.effects.effect import FLAWED
from rules.own.effects.spells import Learn
from rules.own.formulas.terms import Term
from rules.own.mistakes import Fault
from rules.own.play import books, locks
from rules.own.stored import Sheet, work_key
from rules.own.vocabulary.sharing import group_of
from rules.own.walking.walk import Walk
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.turn import Note, Turn
from rules.values import Refusal
from rules.world.items import Item
from rules.world.spells import Spell, Technique
from rules.world.wizards import Known, Wizard


class Results:
    """Each effect falls on one character: whoever is at work, and at the end the work's owner."""

    def __init__(self, turn: Turn, work: Work, walk: Walk, *, only_adds_up: bool) -> None:
        self.turn, self.work, self.walk, self._only_adds_up = turn, work, walk, only_adds_up
        self.wizard_id = turn.wizard.id
        self.changes: list[str] = []  # for a quote
        self.money = self.hours = 0  # that the move has taken
        self.helped: dict[str, int] = {}  # hours, by helper
        self.bought: list[tuple[str, int, int]] = []  # each missing supply's name, price and count
        self.is_short = False  # of an item that was the price of what the work brings
        self.first_line = ""  # of the result, where the rule has its own
        self.deeds: list[tuple[Note, str]] = []  # what the first line can take in, as in "earns 5 gp"
        self._sums: dict[tuple[str, str, bool], tuple[Note, int]] = {}  # money told of, by whose and how
        self.wait: tuple[Note, int] | None = None  # a condition that ends on a day
        self.freed = 0  # hours of the step that turned out not to be needed
        self._time_freed: Note | None = None
        self._made = 0
        self.shared: list[tuple[object, ...]] = []  # what it changes that others can too, for the seal
        self._group_id = ""  # of the party or the campaign, where the rule runs for one
        if work.activity.written.for_ != "character":
            turn.put(group := group_of(turn.scene, work.activity.written.for_))
            self._group_id = group.id

    @property
    def wizard(self) -> Wizard:
        if self._group_id:
            return self.turn.world.wizards[self._group_id]
        if self.wizard_id == self.turn.wizard.id:
            return self.turn.wizard
        return self.turn.world.wizards[self.wizard_id]

    @property
    def scene(self) -> Scene:
        return self.turn.scene.of(self.wizard)

    def tell(self, line: str) -> None:
        self.changes.append(line)
        self.turn.tell(line, to=self.wizard)

    def tell_deed(self, deed: str, *, on_a_quote: bool = True) -> None:
        self.changes += [f"{self.wizard} {deed}."] if on_a_quote else []
        self.turn.tell(f"{self.wizard} {deed}.", to=self.wizard)
        if self.wizard_id == self.turn.wizard.id:
            self.deeds.append((self.turn.notes[-1], deed))
            self.turn.as_routine(-1)

    def tell_of_money(self, deed: str, money: int, *, on_a_quote: bool = True) -> None:
        """`deed` has {} for the amount. Like deeds are told once, with their sum."""
        key = self.wizard.id, deed, on_a_quote
        if key in self._sums:
            told, earlier = self._sums[key]
            money += earlier
            self.take_back(told)
            self.deeds = [one for one in self.deeds if one[0] is not told]
            if on_a_quote:
                self.changes.remove(told.text)
        self.tell_deed(deed.format(self.scene.coins(money)), on_a_quote=on_a_quote)
        self._sums[key] = self.turn.notes[-1], money

    def tell_of_time_gained(self, hours: int) -> None:
        time = self.turn.world.span(hours)
        if hours > self.walk.place.hours_due:
            self.tell_deed(f"gains {time} of downtime")
            return
        self.tell(f"The other {time} {'is' if time.startswith('1 ') else 'are'} free again.")
        self.turn.as_routine(-1)
        self.freed, self._time_freed = self.freed + hours, self.turn.notes[-1]

    def tell_of_a_wait(self, line: str, day: int) -> None:
        self.tell(line)
        self.wait = self.turn.notes[-1], day

    def take_back_deeds(self, most: int) -> list[str]:
        """This and the next two remove lines of the result, and return their words for its first line."""
        self.take_back(*(note for note, _ in self.deeds[:most]))
        return [deed for _, deed in self.deeds[:most]]

    def take_back_time_freed(self) -> str:
        self.take_back(self._time_freed)
        return f" {self._time_freed.text}" if self._time_freed else ""

    def take_back_wait(self) -> str:
        if self.wait is None:
            return ""
        self.take_back(self.wait[0])
        return f" It is ready on {self.turn.world.date(self.wait[1])}."

    def take_back(self, *notes: Note | None) -> None:
        if gone := {id(note) for note in notes if note}:  # a long loop calls this at every effect
            self.turn.notes[:] = [one for one in self.turn.notes if id(one) not in gone]

    def shares(self, *facts: object) -> None:
        self.shared.append(facts)

    @property
    def flawed(self) -> bool:
        return FLAWED in self.walk.place.values

    @property
    def activity_name(self) -> str:
        return self.work.activity.name

    @property
    def runs_by_itself(self) -> bool:
        return self.work.activity.every is not None

    def is_secret(self, term: Term) -> bool:
        return term in self.work.activity.secret_terms

    def take_money(self, money: int) -> int:
        """Takes what there is, and returns that."""
        paid = money if self._only_adds_up else min(money, self.wizard.money)
        self.turn.credit(money=-min(money, self.wizard.money), to=self.wizard)
        if paid < money:
            missing = self.scene.coins(money - paid)
            short = f"{self.wizard} is {missing} short. The GM decides what comes of that."
            self.tell(short)
            self.turn.whisper(short)
        self.money += paid
        self.look_again()
        return paid

    def take_hours(self, hours: int) -> int:
        taken = min(hours, self.wizard.hours)
        self.turn.credit(hours=-taken, to=self.wizard)
        worked_time.wear_down(self.turn, self.wizard_id, taken)
        self.hours += taken
        self.look_again()
        return taken

    def look_again(self) -> None:
        self.walk.facts = self.work.facts(self.scene)

    def fit_for_the_table(self, term: Term) -> Any:
        """A hidden spell's name can also come by `spell.name`, or as the name of its scroll."""
        value, spell = self.walk.value(term), self.work.spell
        if spell and value == spell.name:
            return str(spell)
        # The table is never told an item's name.
        is_an_item = not self.work.run.teacher_id and "source mention" in self.work.run.at.values
        return "a book or scroll" if is_an_item and "source mention" in term.reads else value

    @property
    def _technique(self) -> Technique | None:
        work = self.work
        at_hand = work.spell and self.turn.world.technique_in(
            work.spell, work.run.teacher_id or work.project.item
        )
        return at_hand or work.run.technique

    def learn(self, spell: Spell) -> None:
        self.turn.learned_in_private.add(spell.id)
        technique = self.wizard.technique(spell) or self._technique
        self.turn.put(self.wizard.knowing(Known(spell=spell.id, flawed=self.flawed, technique=technique)))

    def scroll(self) -> Item:
        scroll = new_scroll(self.scene, self.walk.facts.the_spell).but(id=self._new_id())
        return scroll.but(entries=(scroll.entries[0].but(flawed=True),)) if self.flawed else scroll

    def give(self, item: Item, number: int) -> None:
        # There was room when the step was paid for, so it may go past the limit.
        rows, held = number, 0
        if item.kind == "gear":
            held = stacks.count_of(self.scene, self.wizard, item.name)
            rows = int(number > 0 and not held)
        if items_counted(self.scene) + rows > limits.ITEMS_AT_THE_VERY_MOST or held + number > limits.COUNT:
            raise Fault("it gives more items than the campaign has room for")
        if number > 0:
            stacks.gain(self.turn, self.wizard, item, number)
            self.tell_deed(f"gets {f'{number} × ' if number > 1 else ''}{item}")

    def _new_id(self) -> str:
        self._made += 1
        return self.scene.new_id(f"{self.work.project.id} item {self._made}")

    def part_with_source(self) -> Item | None:
        """The book or the scroll that the work is done from, which it then no longer needs."""
        item = next((one for one in self.turn.world.items_in_play if one.id == self.work.project.item), None)
        if item is None or self.work.activity.written.kind == "grimoires":
            return None
        self.work = self.work.with_run(technique=self._technique).with_project(item=None)
        return item

    def tell_of_closing(self) -> None:
        facts = self.work.facts(self.scene)
        if until := locks.closed_until(facts, facts.work_key):
            self.tell(f"{self.wizard} can't try {facts.spell or self.activity_name} again until {until}.")

    # The end of the work

    def product(self) -> str:
        """Gives the owner what the kind of work makes, and returns the news of it, if it makes anything."""
        activity, spell, wizard = self.work.activity, self.work.spell, self.wizard
        kind = activity.written.kind
        if spell and kind in ("research", "learning"):
            self.learn(spell)
            self.turn.learned_in_private.discard(spell.id)
            return f"{wizard} learns {spell}!"
        if spell and kind == "scrolls":
            self.turn.put(self.scroll())
            self.turn.tell("It is in /scroll list, ready to use or to give away.", to=wizard)
            self.turn.as_routine(-1)
            return f"{wizard} finishes a scroll of {spell}."
        if spell and activity.makes == "entry":
            book = books.taken_up(self.turn.world.items[self.work.project.item or ""], wizard)
            entry = books.entry_by(wizard, spell)
            self.turn.put(book.with_entry(entry.but(flawed=entry.flawed or self.flawed)))
            return f"{wizard} writes {spell} into a book."
        if kind == "grimoires":
            book = books.new_book(self.scene, self.work.project.title, self.walk.facts.spells)
            book = book.but(description=self.work.run.form, theme=self.work.run.theme)
            world = self.turn.world
            if original := world.items.get(self.work.project.item or ""):
                copied = (
                    e.but(technique=world.technique_in(world.spells[e.spell], original.id) or e.technique)
                    for e in book.entries
                )
                book = book.but(entries=tuple(copied), original_id=original.id, theme=original.theme)
            self.turn.put(book)
            self.turn.tell(f"{book} is in /grimoire list.", to=wizard)
            return f"{wizard} finishes a book."
        return ""

    def count_the_try(self, *, succeeded: bool) -> None:
        sheet, key = self.wizard.part(Sheet), work_key(self.work.activity.key, self.work.spell)
        failures = {name: number for name, number in sheet.failures.items() if name != key}
        if not succeeded:
            failures[key] = sheet.failures.get(key, 0) + 1
        is_counted = not succeeded or "tries" in self.work.activity.reads
        tries = sheet.tries | {key: sheet.tries.get(key, 0) + 1} if is_counted else sheet.tries
        if (tries, failures) != (sheet.tries, sheet.failures):
            self.turn.put(self.wizard.with_part(sheet.but(tries=tries, failures=failures)))


def check_can_finish(scene: Scene, work: Work) -> None:
    """Asked before each piece of work, since nothing may be refused once the dice have fallen."""
    wizard, spell, kind = scene.wizard, work.spell, work.activity.written.kind
    if spell and kind in ("research", "learning"):
        # A rule may give the spell midway, and go on to other things.
        if not (wizard.knows(spell) and work.run.at.step and work.activity.has(Learn)):
            scene.check_room(spell)
    elif spell and kind != "other" and not wizard.can_pass_on(spell):
        why = "hasn't yet proven" if wizard.knows(spell) else "doesn't know"
        raise Refusal(f"{wizard} {why} {spell}, so can't write it out. /wizard sheet shows their spells.")
    if kind == "scrolls" or work.activity.makes in ("copy", "book"):
        check_shelf_room(scene)
    if work.project.item is not None:
        held = scene.sources(spell) if spell and kind != "grimoires" else scene.held()
        if not any(item.id == work.project.item for item in held):
            raise Refusal(
                f"{wizard} no longer has the book or scroll that this needs. Get it back, or "
                "abandon the work."
            )
