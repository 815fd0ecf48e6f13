"""A rule that is being built, and how it would stand among the campaign's rules."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from rules.own import campaign
from rules.own.campaign import Listed
from rules.own.changing import editing
from rules.own.files import combining, level_limit, model
from rules.own.files.reading import checked
from rules.own.mistakes import Mistake
from rules.values import Value
from rules.words.names import fold, new_name
from rules.world.charter import Charter


@dataclass(frozen=True)
class Trial:
    """The campaign's rules with a draft among them."""

    charter: Charter
    listed: Listed
    idle_rolls: tuple[int, ...]  # the steps whose roll has no results yet


class Draft(Value):
    activity: model.Activity
    was: model.Activity | None = None  # as it was stored when the draft was begun
    fields: dict[str, model.SheetField] = {}  # that its words have called for
    declared: dict[str, model.SheetField] = {}  # that the GM has listed
    keys: tuple[int, ...] = (0,)  # one for each step. A button names it, since a step's number can change
    made: int = 0  # the last key given
    picked: int = 0  # the key of the step that the buttons change
    said: dict[str, str] = {}  # the GM's own words, by box and step, to show them again

    @classmethod
    def new(cls, name: str, kind: str) -> Self:
        empty = {"name": new_name(name, "An activity"), "kind": kind, "steps": [{}]}
        return cls(activity=level_limit.applied(checked(model.Activity, empty)))

    @classmethod
    def of(cls, written: model.Activity) -> Self:
        steps = len(written.steps)
        return cls(activity=written, was=written, keys=tuple(range(steps)), made=steps)

    @property
    def place(self) -> int:
        return self.keys.index(self.picked)

    @property
    def step(self) -> model.Step:
        return self.activity.steps[self.place]

    @property
    def is_empty(self) -> bool:
        return not (self.activity.success or any(step.but(name="").written() for step in self.activity.steps))

    def with_rule(self, **keys: Any) -> Self:
        return self.but(activity=checked(model.Activity, self.activity.written() | keys))

    def with_step(self, **keys: Any) -> Self:
        steps = [step.written() for step in self.activity.steps]
        steps[self.place] |= keys
        return self.with_rule(steps=steps)

    def of_kind(self, kind: str) -> Self:
        """Leaves out what only the old kind could have."""
        had_limit = self.activity.kind in level_limit.KINDS
        keys: dict[str, Any] = {"kind": kind}
        keys |= {} if kind == "grimoires" else {"makes": None}
        keys |= {"from": []} if kind in ("scrolls", "grimoires") else {}
        if had_limit and kind not in level_limit.KINDS:
            keys["needs"] = [one for one in self.activity.needs if one != level_limit.LIMIT]
        after = self.with_rule(**keys)
        return after.but(activity=level_limit.applied(after.activity, is_new=not had_limit))

    def stored_as(self, charter: Charter) -> Listed | None:
        """The activity whose place it would take, as that is now."""
        name = fold((self.was or self.activity).name)
        return next(
            (one for one in campaign.rules_of(charter).listed if fold(one.written.name) == name), None
        )

    def new_fields(self, charter: Charter) -> dict[str, model.SheetField]:
        """Not one that a mended slip left behind, nor one that the campaign has gained meanwhile."""
        file = campaign.rules_of(charter).main.file
        used = combining.only_for(file.model_copy(update={"fields": self.fields}), self.activity).fields
        return {name: one for name, one in used.items() if name not in file.fields} | self.declared

    def tried(self, charter: Charter) -> Trial:
        """Checks it whole. A roll may still wait for its results."""
        stored, fields = self.stored_as(charter), self.new_fields(charter)
        if stored and stored.written == self.activity and not fields:
            return Trial(charter, stored, ())
        draft, idle = self, list[int]()
        first: Mistake | None = None
        while True:
            try:
                after = editing.with_activity(charter, draft.activity, fields, stored)
            except Mistake as mistake:
                first = first or mistake
                at = step_of(mistake)
                if at is None or mistake.path[-1] != "roll" or _has_results(draft.activity.steps[at]):
                    raise (first if at in idle else mistake) from None
                draft = draft.but(picked=draft.keys[at]).with_step(bands={"else": "nothing"})
                idle.append(at)
            else:
                listed = self.but(was=None).stored_as(after)
                assert listed
                return Trial(after, listed, tuple(idle))


def _has_results(step: model.Step) -> bool:
    return bool(step.pass_ or step.fail or step.bands)


def step_of(mistake: Mistake) -> int | None:
    with suppress(ValueError, IndexError):
        return int(mistake.path[mistake.path.index("steps") + 1])
    return None
