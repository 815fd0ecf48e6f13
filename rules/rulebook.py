"""The chapters that one campaign plays by: its home system's, and those it has borrowed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

from rules.details import Detail
from rules.plans import Procedure
from rules.scene import Scene
from rules.system import Chapter, Progress, SheetField, System, Topic
from rules.values import Part, Refusal
from rules.words.text import listing
from rules.world.charter import Charter
from rules.world.spells import Spell
from rules.world.wizards import ACTIVITIES, COMMAND, SPELL_WORK, Activity, Project, Wizard


@dataclass(frozen=True)
class Rulebook:
    systems: Mapping[str, System]
    charter: Charter

    @classmethod
    def of(cls, scene: Scene) -> Self:
        assert isinstance(scene.rulebook, cls)
        return scene.rulebook

    @property
    def home(self) -> System:
        return self.named(self.charter.rules)

    def named(self, name: str) -> System:
        if name not in self.systems:
            raise Refusal(f"This campaign has no “{name}” rules. Choose {listing(self.systems, 'or')}.")
        return self.systems[name]

    def runs(self, activity: Activity) -> System | None:
        if activity not in ACTIVITIES:
            return next((system for system in self.systems.values() if activity in system.activities), None)
        system = self.systems[self.charter.borrowed.get(activity, self.charter.rules)]
        return system if activity in system.activities else None

    def chapter(self, activity: Activity) -> Chapter:
        system = self.runs(activity)
        if system is None:
            lenders = [name for name, other in self.systems.items() if activity in other.activities]
            raise Refusal(
                f"This campaign's rules have nothing on {activity}. "
                f"The GM can take that from {listing(lenders, 'or')} with /campaign borrow, or "
                f"enter the table's own rule with /activity add, kind: {activity}."
            )
        return system.activities[activity]

    def chapter_of(self, project: Project) -> Chapter:
        system = self.systems[project.system]
        return (
            system.activities.get(project.activity) or system.finishing or system.activities[project.activity]
        )

    def progress(self, scene: Scene, project: Project) -> Progress:
        return self.chapter_of(project).progress(scene, project)

    def lines(self, scene: Scene, topic: Topic) -> list[str]:
        hooks = (chapter.lines.get(topic) for chapter in self.in_play(scene.wizard))
        return [line for hook in hooks if hook for line in hook(scene)]

    @cached_property
    def chapters(self) -> list[Chapter]:
        return [self.home.home, *(self.chapter(activity) for activity in COMMAND if self.runs(activity))]

    @cached_property
    def _other_chapters(self) -> dict[tuple[str, Activity], Chapter]:
        return {
            (system.name, activity): chapter
            for system in self.systems.values()
            for activity, chapter in system.activities.items()
            if self.runs(activity) is not system
        }

    def in_play(self, wizard: Wizard) -> list[Chapter]:
        """The campaign's chapters, then any others under which this wizard has work to finish."""
        begun = {(project.system, project.activity) for project in wizard.projects}
        chapters = self.chapters + [
            chapter
            for key, chapter in self._other_chapters.items()
            if key in begun or chapter.unfinished(wizard)
        ]
        ends = (
            self.systems[name].finishing for name, kind in begun if kind not in self.systems[name].activities
        )
        chapters += filter(None, ends)
        return chapters if wizard.caster else [one for one in chapters if not self._is_for_casters(one)]

    def _is_for_casters(self, chapter: Chapter) -> bool:
        of_spells = (system.activities.get(kind) for system in self.systems.values() for kind in SPELL_WORK)
        return chapter is self.home.home or any(chapter is other for other in of_spells)

    @property
    def limits_casting(self) -> bool:
        return self.home.limits_casting

    def castable(self, scene: Scene) -> int:
        return self.home.castable(scene)

    def check_room(self, scene: Scene, spell: Spell) -> None:
        self.home.check_room(scene, spell)

    @cached_property
    def conceals(self) -> bool:
        """Whether an item's entries must be identified before they can be read."""
        return any("grimoire.identify" in chapter.procedures for chapter in self.chapters)

    def sheet_fields(self, wizard: Wizard | None = None) -> dict[str, SheetField]:
        chapters = self.in_play(wizard) if wizard else self.chapters
        return {field.name: field for chapter in chapters for field in chapter.sheet_fields}

    @property
    def spell_fields(self) -> list[str]:
        return list(dict.fromkeys(name for chapter in self.chapters for name in chapter.spell_fields))

    @cached_property
    def spell_details(self) -> list[Detail[Spell]]:
        """Lists every system's spell details, since a GM may fill them in before borrowing.

        `spell_fields` names those in use.
        """
        return [detail for system in self.systems.values() for detail in system.spell_details]

    def details(self, of: Literal["teacher", "item"]) -> list[Detail[Any]]:
        return [detail for system in self.systems.values() for detail in system.details.get(of, ())]

    @cached_property
    def parts(self) -> dict[str, type[Part]]:
        return {kind.key: kind for system in self.systems.values() for kind in system.parts}

    def procedure(self, verb: str, wizard: Wizard) -> Procedure:
        for chapter in self.chapters:
            if verb in chapter.procedures:
                return chapter.procedures[verb]
        for chapter in self.in_play(wizard):
            if verb in chapter.follow_ups:
                return chapter.follow_ups[verb]
        raise self.not_here(verb)

    def not_here(self, verb: str) -> Refusal:
        group, _, action = verb.partition(".")
        is_identifying = action == "identify"
        owners = [
            system
            for system in self.systems.values()
            if any(verb in chapter.procedures or verb in chapter.follow_ups for chapter in system.chapters)
        ]
        activity = next((activity for activity in ACTIVITIES if COMMAND[activity] == group), None)
        if activity and not self.runs(activity) and not is_identifying:
            self.chapter(activity)
        if not owners:
            return Refusal("This campaign's rules have no such move. /help lists what they do have.")
        text = (
            f"That belongs to the {listing(one.name for one in owners)} rules, which this campaign doesn't "
            "use for it."
        )
        if activity is None:
            return Refusal(f"{text} /help lists what it does use.")
        if is_identifying:
            return Refusal(f"{text} Here a wizard can read what they hold: see /{group} list.")
        chapter = self.chapter(activity)
        verbs = [
            verb for verb in {**chapter.procedures, **chapter.follow_ups} if verb.startswith(f"{group}.")
        ]
        return Refusal(f"{text} Use {listing(('/' + verb.replace('.', ' ') for verb in verbs[:3]), 'or')}.")
