"""One piece of work under a data rule: whose it is, what it is about, and who has joined it."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.library.teaching import Tutor
from rules.own.activities.parts import Activity
from rules.own.vocabulary.sharing import acting_for
from rules.own.walking.facts import SheetFacts
from rules.own.walking.position import Help, Run
from rules.scene import Scene
from rules.words import deeds
from rules.words.deeds import Deed
from rules.world.spells import Spell
from rules.world.wizards import Project, Wizard
from rules.world.world import World


@dataclass(frozen=True)
class Work:
    owner_id: str
    project: Project
    run: Run
    spell: Spell | None = None  # a proposed one isn't in the catalogue yet
    book_of: tuple[Spell, ...] = ()  # stands for the spells of a book that is only supposed

    @classmethod
    def of(cls, world: World, owner: Wizard, project: Project) -> "Work":
        spell = world.spells[project.spell] if project.spell else None
        return cls(owner.id, project, project.part(Run), spell)

    @classmethod
    def all_of(cls, world: World, owner: Wizard) -> list["Work"]:
        return [cls.of(world, owner, project) for project in owner.projects if Run.key in project.parts]

    @cached_property
    def activity(self) -> Activity:
        return self.run.activity

    @property
    def deed(self) -> Deed:
        """The table may hear it, so it names no item."""
        name = self.activity.name
        if self.spell:
            return deeds.on_a_spell(name, self.project.activity, self.spell)
        deed = deeds.named(name)
        return Deed("write", "a book") if self.project.activity == "grimoires" and not deed.verb else deed

    @property
    def own_deed(self) -> Deed:
        """As its owner hears it, with a new book's title."""
        is_a_book = self.activity.makes == "book" and self.project.title
        return Deed("write", self.project.title) if is_a_book else self.deed

    @property
    def title(self) -> str:
        return self.deed.heading

    def with_run(self, **changes: object) -> "Work":
        run = self.run.but(**changes)
        return replace(self, run=run, project=self.project.with_part(run))

    def with_project(self, **changes: object) -> "Work":
        return replace(self, project=self.project.but(**changes))

    def helpers(self, world: World) -> list[tuple[Wizard, Project]]:
        """Each with the project by which they take part. One who is still secret sits out once the owner is
        shown.
        """
        owner = world.wizards.get(self.owner_id)
        joined = (world.wizards[key] for key in self.run.helpers if key in world.wizards)
        return [
            (wizard, project)
            for wizard in joined
            for project in wizard.projects
            if not wizard.retired and owner and wizard.secret == owner.secret
            if project.part(Help).project_id == self.project.id
        ]

    def helpers_at_hand(self, scene: Scene) -> list[Wizard]:
        joined = (wizard for wizard, _ in self.helpers(scene.world) if wizard.id not in self.run.sat_out)
        return [
            one
            for one in joined
            if self.helped not in ("together", "alongside") or _can_be_spared(scene, one)
        ]

    @property
    def helped(self) -> str:
        """How, if it takes helpers."""
        rule = self.activity.written.helpers
        return rule.how if rule else ""

    @property
    def is_half_way(self) -> bool:
        return self.run.at.phase == "time" and self.run.at.hours_put > 0

    def teacher(self, world: World) -> Tutor | None:
        return world.teachers.get(self.run.teacher_id) or world.wizards.get(self.run.teacher_id)

    def facts(self, scene: Scene) -> SheetFacts:
        activity, run = self.activity, self.run
        return SheetFacts(
            acting_for(scene, activity.written.for_),
            activity.fields,
            activity.key,
            self.spell,
            tuple(scene.world.spells[key] for key in run.spells) if run.spells else self.book_of,
            tuple(self.helpers_at_hand(scene)) if run.helpers else (),
            run.borrowed,
            scene.world.items.get(self.project.item or ""),
        )


def _can_be_spared(scene: Scene, helper: Wizard) -> bool:
    """Nobody asks a helper each time, so they sit out while away, or while their own work bears no break."""
    if any(condition.stops_moves for condition in helper.conditions) or not scene.is_beside(helper):
        return False
    own = (work.activity for work in Work.all_of(scene.world, helper) if work.is_half_way)
    return not any(activity.written.exclusive or activity.longest_break for activity in own)
