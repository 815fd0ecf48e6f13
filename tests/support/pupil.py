"""The one harness for the rules: Ada plays any system with no bot around her, on dice that the test names."""

import copy
import random
import sys
from functools import reduce

from rules.moves import Move
from rules.odds.card import describe
from rules.play import calendar, engine, views
from rules.play.odds import ask
from rules.systems import scene_of
from rules.turn import Turn
from rules.words.text import plain
from rules.world.charter import Charter
from rules.world.items import Entry, Item, Teacher
from rules.world.spells import Catalogue, Spell
from rules.world.wizards import Known, Wizard
from rules.world.world import World


def spell(name, level=1, *parts):
    return reduce(Spell.with_part, parts, Spell(id=name, name=name, level=level))


def spells_by_level(highest, letters):
    """One spell for each letter at each level from 0, so that "2a" is the first spell of level 2."""
    return [spell(f"{level}{letter}", level) for level in range(highest + 1) for letter in letters]


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


class Pupil:
    """Each name that a test gives is also the id of its thing. A move is a `Move`, or a verb with options."""

    def __init__(self, rules, spells, *, coin="sp", house=None, borrowed=None, **sheet):
        charter = Charter(rules=rules, coin=coin, house=house or {}, borrowed=borrowed or {})
        self.world, self.moves = World(charter, Catalogue(spells)), 0
        self.join("Ada", **sheet)

    def copy(self):
        """The same game, to be played on without changing this one."""
        return copy.copy(self)

    # Setting the scene

    def put(self, *things):
        self.world = self.world.put(*things)

    def join(self, name, knows=(), **sheet):
        sheet = {"money": 1000_00, "hours": 1000, "known": tuple(Known(spell=s) for s in knows)} | sheet
        self.put(Wizard(id=name, name=name, player_id=len(self.world.wizards) + 1, **sheet))

    def hire(self, name, *spells, part=None, **fields):
        teacher = Teacher(id=name, name=name, spells=spells, **fields)
        self.put(teacher.with_part(part) if part else teacher)

    def give(self, kind, name, *spells, flawed=False, part=None, **fields):
        """`flawed` and `part` go on each entry, and the other fields on the item."""
        entries = [Entry(spell=one, flawed=flawed) for one in spells]
        entries = tuple(entry.with_part(part) if part else entry for entry in entries)
        self.put(Item(id=name, name=name, kind=kind, holder_id="Ada", entries=entries, **fields))

    def set(self, field, value, subject=None, *, of="Ada"):
        scene = scene_of(self.world, self.world.wizards[of], by_gm=True)
        move = Move(verb="gm.set", field=field, value=str(value), subject=subject)
        self.world = engine.make(scene, engine.plan(scene, move), None).world

    # Playing

    def plan(self, move, /, *, who="Ada", **options):
        return engine.plan(self.scene_of(who), _move(move, options))

    def quote(self, move, /, *, who="Ada", **options):
        return engine.quote(self.scene_of(who), _move(move, options))

    def do(self, move, /, *faces, who="Ada", roll=None, **options):
        """Makes the move as if all had agreed to it. It must use exactly these faces, or else `roll`."""
        plan = self.plan(move, who=who, **options)
        return self._play(lambda dice: engine.make(self.scene_of(who), plan, dice), faces, roll)

    def week(self, *faces, roll=None):
        self.world = self.world.chartered(day=self.world.charter.day + calendar.DAYS_IN_A_WEEK)
        return self._play(lambda dice: calendar.end_what_is_due(self.scene, dice), faces, roll)

    def learn(self, name, *faces, roll=None, **options):
        self.do("learn.start", spell=name, **options)
        return self.do("learn.work", *faces, roll=roll, project=name)

    def answer(self, plan, **answers):
        """The GM fills in the form of a plan's first request."""
        turn = Turn(self.scene, None)
        move = plan.consents[0].answer(turn, {b.key: b.default for b in plan.consents[0].blanks} | answers)
        self.world = turn.world
        return move

    def odds(self, activity="learning", **options):
        return ask(self.scene, activity, Move(verb="odds", **options))

    # Reading the state

    @property
    def wizard(self):
        return self.world.wizards["Ada"]

    @property
    def scene(self):
        return self.scene_of("Ada")

    def scene_of(self, who):
        return scene_of(self.world, self.world.wizards[who], token=str(self.moves))

    def spell(self, name):
        return self.world.spells[name]

    def item(self, name):
        return next(item for item in self.world.items.values() if item.name == name)

    def project(self, spell):
        return next(project for project in self.wizard.projects if project.spell == spell)

    def knows(self, name):
        return self.wizard.knows(self.spell(name))

    # Reading the words

    def text(self, *lines):
        return plain(self.world.for_gm("\n".join(lines)))

    def terms(self, move, /, **options):
        quote = self.quote(move, **options)
        return self.text(quote.title, *quote.terms)

    def told(self, turn, *audiences):
        heard = audiences or ("table", "player")
        return self.text(
            *(
                note.for_its_player if "player" in heard else note.text
                for note in turn.notes
                if note.audience in heard
            )
        )

    def forecast(self, *asked, **options):
        """The exact figures that the card of these odds rounds."""
        seen, earlier = [], sys.getprofile()

        def watch(frame, *_):
            if frame.f_code is describe.__code__:
                seen.append(frame.f_locals["ahead"])

        sys.setprofile(watch)
        try:
            self.odds(*asked, **options)
        finally:
            sys.setprofile(earlier)
        return seen[0]

    def odds_text(self, activity="learning", **options):
        answer = self.odds(activity, **options)
        return self.text(answer.title, *answer.lines, *answer.more)

    def sheet(self):
        view = views.wizard_view(self.scene)
        work = [line for project in view.projects for line in (project.doing, *project.lines)]
        return self.text(
            *view.details,
            *views.defaults(self.scene),
            *work,
            *(" ".join((s.name, *s.notes)) for s in view.spells),
        )

    def _play(self, make, faces, roll):
        left = list(faces)
        turn = make(roll or (lambda sides: left.pop(0)))
        assert not left
        self.world, self.moves = turn.world, self.moves + 1
        return turn


def _move(move, options):
    return move.but(**options) if isinstance(move, Move) else Move(verb=move, **options)
