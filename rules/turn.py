"""The record of one move as it is carried out: the world after it, and who is told what."""

from dataclasses import dataclass
from typing import Literal

from rules import limits
from rules.milestones import Kind, Mark
from rules.moves import Move, Offer
from rules.scene import Scene
from rules.values import Part, Refusal
from rules.words.dice import Dice
from rules.words.text import spells_in
from rules.world.items import Item
from rules.world.spells import Spell, Technique
from rules.world.wizards import Known, Project, Wizard
from rules.world.world import Thing, World

Tone = Literal["plain", "good", "bad", "grand"]
Audience = Literal["table", "player", "gm"]


@dataclass(frozen=True)
class Note:
    audience: Audience
    text: str
    wizard_id: str = ""  # for a note to a player: their wizard
    in_full: str = ""  # for a note to the table: how the acting wizard's player is told it, if that differs

    @property
    def for_its_player(self) -> str:
        return self.in_full or self.text


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    open: bool = False  # the player was shown it


@dataclass(frozen=True)
class Proclamation:
    lines: tuple[str, ...]  # the first is its title
    book: Item | None = None  # one whose author, look and theme it makes known


class Turn:
    """Collects a move's results. It changes nothing outside itself.

    The first note to each audience heads their card, so it should be the outcome, in one short line.
    """

    def __init__(self, scene: Scene, dice: Dice) -> None:
        self.before = scene.world
        self.scene = scene
        self.dice: list[Die] = []
        self._throw = dice
        # A data rule's new dice, which stand even if the move is refused. By the work's owner and its key.
        self.to_stand: dict[tuple[str, str], list[tuple[int, int, int]]] = {}
        self._reported = 0  # how many of the dice someone has been told of
        self.notes: list[Note] = []
        self.opening: list[Note] = []  # those that say no more than that work has begun
        # What a line comes to when repeated work is summed up, which for most is nothing.
        self.in_short: dict[str, str] = {}
        self.is_private = False  # what it announces from here on goes to the player alone
        self.worked_out: list[Spell] = []  # research that is complete, though its spell isn't learned
        self.learned_in_private: set[str] = set()  # spells, though the table may hear of the work on them
        self.tone: Tone = "plain"  # the card's colour, so never set it from a secret
        self.offers: list[Offer] = []
        self.gm_offers: list[Offer] = []
        self.asks: list[Move] = []
        self.receipts: list[str] = []
        self.proclamations: list[Proclamation] = []
        self.told_in_sum: list[str] = []  # what its caller tells the table in a message of its own
        self.marks: list[Mark] = []

    @property
    def wizard(self) -> Wizard:
        return self.scene.wizard

    @property
    def world(self) -> World:
        return self.scene.world

    def roll(self, sides: int) -> int:
        """One face. The die is recorded as a secret, unless `open_roll` or `show_dice` reports it."""
        self.dice.append(Die(sides, self._throw(sides)))
        return self.dice[-1].face

    # Changes

    def change(self, world: World) -> None:
        wizard = self.scene.wizard
        self.scene = self.scene.but(world=world, wizard=world.wizards.get(wizard.id, wizard))

    def put(self, *things: Thing) -> None:
        self.change(self.world.put(*things))

    def discard(self, item: Item) -> None:
        self.change(self.world.without(item))

    def use_up(self, scroll: Item, spell: Spell) -> None:
        """Takes one spell off a scroll, and discards the scroll if that empties it."""
        left = tuple(entry for entry in scroll.entries if entry.spell != spell.id)
        if left:
            self.put(scroll.but(entries=left))
        else:
            self.discard(scroll)

    def put_part(self, part: Part) -> None:
        self.put(self.wizard.with_part(part))

    def save(self, project: Project) -> None:
        if not self.wizard.project(project.id) and len(self.wizard.projects) >= limits.PROJECTS:
            raise Refusal(f"{self.wizard} has {limits.PROJECTS} projects, which is the most. Abandon one.")
        self.put(self.wizard.with_project(project))

    def end(self, project: Project) -> None:
        self.put(self.wizard.without_project(project))

    def learn(self, spell: Spell, technique: Technique | None = None) -> None:
        self.put(
            self.wizard.knowing(Known(spell=spell.id, technique=technique or self.wizard.technique(spell)))
        )

    def credit(self, *, money: int = 0, hours: int = 0, to: Wizard | None = None) -> None:
        """The one way in which a balance changes. Negative amounts are taken."""
        if not money and not hours:
            return
        wizard = self.world.wizards[to.id] if to else self.wizard
        money, hours = wizard.money + money, wizard.hours + hours
        if money < 0 or hours < 0:
            raise Refusal(
                f"{wizard} hasn't that much {'money' if money < 0 else 'time'}. Try a smaller amount."
            )
        if money > limits.MONEY or hours > limits.HOURS:
            raise Refusal(f"That is more than {wizard}'s sheet can hold. Try a smaller amount.")
        self.put(wizard.but(money=money, hours=hours))

    # Telling

    def announce(self, *lines: str, regardless: bool = False) -> None:
        """Tells the table. The acting wizard's player is told too."""
        if self.is_private and not regardless:
            self.tell(*lines)
        else:
            self.notes += [Note("table", line) for line in lines]

    def rolls_for(self, *spells: Spell) -> None:
        """A roll for a hidden spell and all that comes of it could tell the table that spell's level."""
        self.is_private |= not all(map(self.world.is_public, spells))

    def tell(self, *lines: str, to: Wizard | None = None) -> None:
        self.notes += [Note("player", line, (to or self.wizard).id) for line in lines]

    def whisper(self, *lines: str) -> None:
        self.notes += [Note("gm", line) for line in lines]
        self._reported = len(self.dice)

    def tell_first(self, since: int, audience: Audience, line: str, to: Wizard | None = None) -> None:
        """Puts an outcome before the notes from number `since` on, which led up to it."""
        self.notes.insert(since, Note(audience, line, (to or self.wizard).id if audience == "player" else ""))

    def as_routine(self, since: int) -> None:
        """A week of repeated work leaves the notes from that one on to the journal."""
        self.in_short |= {note.text: "" for note in self.notes[since:]}

    def show_dice(self, line: str, *, aloud: bool = True) -> None:
        """Shows the table the dice rolled since the last whisper or open roll, unless rolls are blind."""
        self.in_short[line] = ""
        if not self.scene.common.blind_rolls:
            (self.announce if aloud else self.tell)(line)
            self.dice[self._reported :] = [
                Die(die.sides, die.face, True) for die in self.dice[self._reported :]
            ]
        self._reported = len(self.dice)

    def open_roll(self, result: str, dice: str, *, passed: bool) -> None:
        """Reports a roll. `result` must not give the faces away, since with blind rolls only it is shown."""
        self.tone = "good" if passed else "bad"
        self.rolls_for(*(self.world.spells[key] for key in spells_in(result + dice)))
        self.announce(result)
        self.show_dice(f"🎲 {dice}")
        if self.scene.common.blind_rolls:
            self.whisper(result, f"🎲 {dice}")

    def proclaim(self, title: str, *lines: str, book: Item | None = None) -> None:
        """Posts a separate card at the table, even in a quiet campaign."""
        self.proclamations.append(Proclamation((title, *lines), book))

    def receipt(self, line: str) -> None:
        """A short public line for the log channel, if there is one. `rules.goods.in_public` words goods."""
        if not self.wizard.secret:
            self.receipts.append(line)

    def chronicle(
        self,
        kind: Kind,
        about: Spell | Item | None = None,
        *,
        line: str = "",
        aside: str = "",
        truth: str = "",
        whose: Wizard | None = None,
    ) -> None:
        """Marks what this turn tells of as worth the chronicle. With no `line`, its kind words it.

        The table's chronicle has it only if the table heard the line, or else the character's name with the
        spell's. `aside` must be as open as that is, and `truth` is for the GM.
        """
        wizard = whose or self.wizard
        spell, book = (about, None) if isinstance(about, Spell) else (None, about)
        if kind == "research" and spell and spell.proposed_by == wizard.id:
            kind = "invention"
        in_private = wizard.secret or self.wizard.secret or (self.is_private and not (line or book))
        self.marks.append(Mark(kind, wizard, line, aside, spell, book, in_private, truth))

    def offer(self, label: str, move: Move) -> None:
        """Adds a button for the natural next step. The engine drops it if it would be refused."""
        self.offers.append(Offer(label, move))

    def ask(self, move: Move) -> None:
        """Files a request for a move whose plan has a binding consent."""
        self.asks.append(move)
