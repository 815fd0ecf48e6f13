"""A wizard and all that is on their sheet. Fields marked secret are the GM's alone."""

from typing import Literal, Self

from pydantic import Field, JsonValue, NonNegativeInt

from rules import limits
from rules.values import EMPTY, Value, WithParts
from rules.words import deeds
from rules.words.text import cut, one_line, strong
from rules.world.spells import Spell, Technique

Activity = Literal["research", "learning", "scrolls", "grimoires", "other"]
# The kinds that a campaign can borrow. Every campaign has the other kind, which its GM fills.
ACTIVITIES: tuple[Activity, ...] = ("research", "learning", "scrolls", "grimoires")
# What only a caster can do.
SPELL_WORK: tuple[Activity, ...] = ("research", "learning", "scrolls", "grimoires")

UNCLAIMED = 0  # the `player_id` of a character who has no player

COMMAND: dict[Activity, str] = {
    "research": "research",
    "learning": "learn",
    "scrolls": "scroll",
    "grimoires": "grimoire",
    "other": "downtime",
}
# The command that begins each kind of work.
FIRST_COMMAND: dict[Activity, str] = {
    "research": "/research start",
    "learning": "/learn start",
    "scrolls": "/scroll scribe",
    "grimoires": "/grimoire commission",
    "other": "/downtime start",
}


class Known(WithParts):
    spell: str
    untested: bool = False  # can't yet be taught or scribed
    flawed: bool = False  # secret
    technique: Technique | None = None


class Project(WithParts):
    """Work under way. It finishes under the system that it began in."""

    id: str
    system: str
    activity: Activity
    spell: str | None = None
    title: str = ""  # for a project that isn't about one spell
    item: str | None = None
    steps: int = Field(0, ge=0)
    steps_needed: int = Field(0, ge=0)
    hours: int = Field(0, ge=0)
    hours_needed: int = Field(0, ge=0)
    money: int = Field(0, ge=0)
    money_needed: int = Field(0, ge=0)
    shelved: bool = False
    due_day: int | None = None  # for work that goes on in the background


class Condition(Value):
    """Something that befell a wizard. The player sees `name` and `text`, and nothing else."""

    name: str
    text: str = ""
    kind: str = ""  # secret
    truth: str = ""  # secret
    spell: str | None = None
    until_day: int | None = None  # secret
    sessions: int | None = None  # secret
    hours_left: int | None = None  # of work, where it lasts by that and not by the calendar. Secret.
    stops_moves: bool = False


class Clue(Value):
    """The GM's own words. The player sees `text`, and nothing else."""

    id: str
    text: str = Field(min_length=1)
    spell: str | None = None  # secret
    item: str | None = None  # secret
    followed: bool = False  # from then on it is a lead, and stands for its spell's name

    @property
    def name(self) -> str:
        return cut(one_line(self.text), 60)

    def __str__(self) -> str:
        return strong(f"“{self.name}”")


class Piece(Value):
    """Work that waits its turn in a standing order: a project, or the move that begins one."""

    title: str
    project: str = ""
    move: dict[str, JsonValue] = EMPTY


class Routine(Value):
    """Work that can be done again: how it was begun, and the terms that were agreed to."""

    name: str
    move: dict[str, JsonValue]
    doing: str = ""  # as in "works", if its name reads as a verb
    project: str = ""  # of its latest round, which may be over
    answers: dict[str, str] = EMPTY  # to the questions that came up midway
    rule: str = ""  # a digest
    price: int = Field(0, ge=0)  # without supplies
    buys: dict[str, int] = {}  # the supplies that it may buy when they are missing, and the price of each
    granted: tuple[str, ...] = ()  # the GM's approval and answers. Secret.
    seal: str = ""  # of the terms that the GM approved

    @property
    def heading(self) -> str:
        """To begin a sentence with, as in "Brewing potions costs more"."""
        deed = deeds.named(self.name)
        return deed.heading if deed.thing else self.name

    def allowing(self, price: int, buys: dict[str, int]) -> Self:
        """The player has agreed to these prices too."""
        dearest = {name: max(each, self.buys.get(name, 0)) for name, each in buys.items()}
        return self.but(price=max(self.price, price), buys=self.buys | dearest)

    def is_like(self, other: Self) -> bool:
        return all(self.move.get(key) == other.move.get(key) for key in ("verb", "activity_name", "spell"))


class Order(Value):
    """A standing order: each advance works on the project, and then on the queue, within one budget."""

    project: str  # empty between two pieces of work
    budget: int | None = Field(None, ge=0)  # what is left of it; None is the whole purse
    risky: bool = False
    queue: tuple[Piece, ...] = Field((), max_length=limits.QUEUE)
    repeat: Routine | None = None  # begun again whenever there is nothing else to do
    refill: int | None = Field(None, ge=0)  # the budget as it was given, to offer once it is spent
    round_hours: int = 0  # that the present round has taken
    rests_until: int = Field(0, ge=0)  # in days lived. Work that takes no time is done once a week.

    def moving_on(self) -> Self | None:
        return self.but(project="") if self.queue or self.repeat else None


class Clock(Value):
    """A character's own time, since one party can be advanced without the others."""

    day: int = Field(ge=0, le=10**8)
    lived: int = Field(0, ge=0)  # the days that have passed for them. Each seventh ends their week.
    away: bool = False  # the latest advance left them out


class Wizard(WithParts):
    id: str
    player_id: int
    name: str
    level: int = Field(1, ge=1, le=limits.WIZARD_LEVEL)
    intelligence: int | None = Field(None, ge=1, le=limits.INTELLIGENCE)
    character_class: str = ""
    xp: int = Field(0, ge=0, le=limits.XP)
    party: str = ""  # the name of the saved party that they go out with
    caster: bool = True  # one who casts nothing is never asked for or shown anything about spells
    secret: bool = False  # one of the GM's own, of whom no player has heard yet
    # Not a character, but the purse and items of the party in `party`. It has no player, and is never in
    # play.
    treasury: bool = False
    max_spell_level: int | None = None
    money: int = Field(0, ge=0)
    hours: int = Field(0, ge=0)
    retired: bool = False
    income_on_trust: dict[str, NonNegativeInt] = EMPTY  # by the campaign's week. Only the latest is kept.
    known: tuple[Known, ...] = ()
    leads: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()  # hidden spells that this wizard has found out about
    heard_of: tuple[str, ...] = ()  # tomes whose title they have come to know, by a clue or by holding them
    clues: tuple[Clue, ...] = Field((), max_length=limits.CLUES)
    locks: dict[str, int] = EMPTY  # what is closed, and the level that the wizard must pass to open it
    projects: tuple[Project, ...] = ()
    conditions: tuple[Condition, ...] = ()
    order: Order | None = None
    routines: tuple[Routine, ...] = Field((), max_length=limits.ROUTINES)  # the latest last
    clock: Clock | None = None  # none until their first advance, while they go by the campaign's day

    def __str__(self) -> str:
        return strong(self.name)

    @property
    def noun(self) -> str:
        return "wizard" if self.caster and self.character_class.casefold() in ("", "wizard") else "character"

    def knowledge(self, spell: Spell) -> Known | None:
        return next((known for known in self.known if known.spell == spell.id), None)

    def knows(self, spell: Spell) -> bool:
        return self.knowledge(spell) is not None

    def technique(self, spell: Spell) -> Technique | None:
        known = self.knowledge(spell)
        return known.technique if known else None

    def with_technique(self, spell: Spell, technique: Technique | None) -> Self:
        known = (one.but(technique=technique) if one.spell == spell.id else one for one in self.known)
        return self.but(known=tuple(known))

    def can_pass_on(self, spell: Spell) -> bool:
        """Whether they can teach or scribe it."""
        known = self.knowledge(spell)
        return known is not None and not known.untested

    def knowing(self, known: Known) -> Self:
        others = tuple(other for other in self.known if other.spell != known.spell)
        leads = tuple(lead for lead in self.leads if lead != known.spell)
        return self._told_of(known.spell).but(known=(*others, known), leads=leads)

    def not_knowing(self, spell: Spell) -> Self:
        return self.but(known=tuple(known for known in self.known if known.spell != spell.id))

    def seeing(self, spell_id: str) -> Self:
        return self if spell_id in self.seen else self.but(seen=(*self.seen, spell_id))

    def with_lead(self, spell: Spell) -> Self:
        if spell.id in self.leads or self.knows(spell):
            return self
        return self._told_of(spell.id).but(leads=(*self.leads, spell.id))

    def _told_of(self, spell_id: str) -> Self:
        """A clue that wasn't followed stays, or its going would give away its tie."""
        clue = self.clue_to(spell_id)
        return self.without_clue(clue)._told_of(spell_id) if clue else self.seeing(spell_id)

    def has_lead(self, spell: Spell) -> bool:
        return spell.id in self.leads or self.clue_to(spell.id) is not None

    def clue_to(self, spell_id: str) -> Clue | None:
        """The clue that they have followed to this spell."""
        return next((clue for clue in self.clues if clue.followed and clue.spell == spell_id), None)

    def researches(self, clue: Clue) -> bool:
        begun = (p.spell for p in self.projects if p.activity == "research" and p.spell)
        return clue.followed and any(spell == clue.spell for spell in begun)

    def with_clue(self, changed: Clue) -> Self:
        return self.but(clues=tuple(changed if clue.id == changed.id else clue for clue in self.clues))

    def without_clue(self, gone: Clue) -> Self:
        return self.but(clues=tuple(clue for clue in self.clues if clue.id != gone.id))

    def is_closed(self, key: str) -> bool:
        return self.level <= self.locks.get(key, 0)

    def closed_under(self, prefix: str) -> list[tuple[str, str]]:
        """For each lock in force whose key starts so: the rest of the key, and a note of when it opens."""
        return [
            (key.removeprefix(prefix), f"closed until level {level + 1}")
            for key, level in self.locks.items()
            if key.startswith(prefix) and self.is_closed(key)
        ]

    def closing(self, key: str, level: int | None = None) -> Self:
        """Locks `key` until the wizard's level is above `level`, which by default is their present level."""
        return self.but(locks={**self.locks, key: level or self.level})

    def project(self, project_id: str) -> Project | None:
        for project in self.projects:
            if project.id == project_id:
                return project
        return None

    def project_on(self, spell: Spell, activity: Activity) -> Project | None:
        return next((p for p in self.projects if p.spell == spell.id and p.activity == activity), None)

    def with_project(self, project: Project) -> Self:
        if self.project(project.id):
            return self.but(projects=tuple(project if p.id == project.id else p for p in self.projects))
        from_a_clue = project.activity == "research" and self.clue_to(project.spell or "")
        wizard = self.seeing(project.spell) if project.spell and not from_a_clue else self
        return wizard.but(projects=(*self.projects, project))

    def without_project(self, project: Project) -> Self:
        order = self.order.moving_on() if self.order and self.order.project == project.id else self.order
        return self.but(projects=tuple(p for p in self.projects if p.id != project.id), order=order)
