"""The builder's cards: the rule so far, its kinds, and its other settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.own.drafting import boxes, steps
from rules.own.drafting.draft import Draft, Trial, step_of
from rules.own.mistakes import Mistake
from rules.own.trying import trials
from rules.own.wording import what_it_is
from rules.play import helps
from rules.systems import scene_of
from rules.values import Refusal
from rules.words.text import strong
from rules.world.charter import Charter
from services.activities import changing, showing
from services.activities.drafts import Desk, digest
from services.core.cards import Button, Card, Choice, Menu, Style
from services.core.transactions import CampaignReader

KINDS = {
    "other": ("Other", "Any character can do it. It brings what you say"),
    "research": ("Research", "It brings a spell, which can be a new one"),
    "learning": ("Learning", "It brings a spell from a book, a scroll or a teacher"),
    "scrolls": ("Scrolls", "It brings a scroll of a known spell"),
    "grimoires": ("Grimoires", "It writes a spell into a book"),
}
ENDINGS: dict[steps.Ending, str] = {
    "fail": "A fail ends the work",
    "go on": "After a fail, the work goes on",
    "repeat": "After a fail, try this step again",
}
_IN_BRIEF = ("cost", "time", "roll")
_BOX_OF = {"success": "gain", "from": "source", "bands": "results"}


def explained(draft: Draft, refusal: Refusal) -> str:
    """Names the step and the box."""
    if not isinstance(refusal, Mistake):
        return str(refusal)
    labels = (boxes.label_of(_BOX_OF.get(str(key), str(key))) for key in refusal.path if key != "name")
    at = step_of(refusal) if len(draft.keys) > 1 else None
    where = ", ".join(filter(None, ["" if at is None else f"Step {at + 1}", next(filter(None, labels), "")]))
    return f"{where}: {refusal}" if where else str(refusal)


def rival_of(draft: Draft, charter: Charter) -> str:
    """A digest of what has been stored under its name since the draft was begun. Empty if nothing has."""
    stored = draft.stored_as(charter)
    written = stored.written if stored else None
    return "" if written == draft.was else digest(written)


@dataclass(frozen=True)
class Builder:
    """Drawing a card tries the rule, which is slow. Do it in a thread."""

    reader: CampaignReader
    token: str
    desk: Desk

    def button(self, label: str, action: str, *arguments: object, style: Style = "secondary") -> Button:
        return self.reader.button(label, action, self.token, self.desk.draft.picked, *arguments, style=style)

    def card(self, notes: Sequence[str] = ()) -> Card:
        """Refuses a rule that is unsound."""
        draft = self.desk.draft
        trial = draft.tried(self.reader.world.charter)
        lines = [*self._rule(trial), *(["", *notes] if notes else [])]
        if trial.idle_rolls:
            where = f"Step {trial.idle_rolls[0] + 1}'s" if len(draft.keys) > 1 else "The"
            lines += ["", f"{where} roll brings nothing yet. Press Results to give it a table."]
        roll = trial.listed.activity.course.steps[draft.place].roll
        has_no_target = bool(roll and not roll.passes_or_fails)
        return self._with_controls(
            lines, steps.ending_in(trial, draft), "table" if has_no_target else "results"
        )

    def as_it_stands(self, notes: Sequence[str] = ()) -> Card:
        """Also for a draft that a change to the campaign's other rules has broken."""
        try:
            return self.card(notes)
        except Refusal as refusal:
            why = explained(self.desk.draft, refusal)
            return self._with_controls([f"⚠️ It can't be stored as it stands. {why}", *notes], None)

    def _rule(self, trial: Trial) -> Iterator[str]:
        draft, before = self.desk.draft, self.reader.world
        if draft.activity == Draft.new(draft.activity.name, draft.activity.kind).activity:
            yield f"{what_it_is(draft.activity)}."
            yield "Nothing in it yet. Add a cost, a time or a roll, in your own words."
            return
        after = replace(before, charter=trial.charter)
        scene = scene_of(after, trials.SAMPLE, by_gm=True)
        is_changed = trial.listed.enabled and changing.payload_for(before, after)["summary"]
        yield from helps.changes_to(before, after)
        yield from (
            changing.details_of(before, scene) if is_changed else showing.described(scene, trial.listed)
        )

    def _with_controls(self, lines: list[str], ending: steps.Ending | None, results: str = "results") -> Card:
        draft, charter = self.desk.draft, self.reader.world.charter
        is_long, name = len(draft.keys) > 1, strong(draft.activity.name)
        last = [self.button("Confirm", "build-confirm", style="success")]
        if rival := rival_of(draft, charter):
            stored = draft.stored_as(charter)
            what = "removed" if not stored else "changed" if draft.was else "added"
            theirs = strong((draft.was or draft.activity).name)
            lines = [f"⚠️ {theirs} was {what} while you worked. Your draft, below, isn't stored.", "", *lines]
            label = "Replace theirs" if stored else "Add it again"
            last = [self.button(label, "build-confirm", rival, style="danger")]
            last += [self.reader.button("See theirs", "build-open", stored.id)] if stored else []
        forms = [self.button(form.title(), "build-form", form) for form in ("cost", "time", "roll", "needs")]
        lines += (
            ["", f"The buttons change step {draft.place + 1}. The menu picks another."] if is_long else []
        )
        rows = [
            forms[:3],
            [self.button("Results", "build-form", results), forms[3], self.button("Kind", "build", "kinds")],
            [
                self.button("Add step", "build-form", "step"),
                *([self.button("Remove step", "build", "remove")] if is_long else []),
                self.button("More", "build", "more"),
            ],
            [self.button("Put the step back", "build", "restore")] if self.desk.before_removal else [],
            [*last, self.reader.button("Cancel", "cancel", self.token)],
        ]
        menus = [self._steps()] if is_long else []
        if ending:
            choices = [Choice(label=text, value=key, ticked=key == ending) for key, text in ENDINGS.items()]
            menus.append(self._menu("After a failed roll", "ending", choices))
        title = f"{'Changing' if draft.was else 'Building'} {name}"
        return self.reader.card(title, *lines, buttons=in_rows(*rows)).but(menus=menus)

    def _menu(self, prompt: str, action: str, choices: Sequence[Choice]) -> Menu:
        return Menu(prompt=prompt, target=self.button("", "build", action).target, choices=choices, most=1)

    def _steps(self) -> Menu:
        draft = self.desk.draft
        choices = [
            Choice(
                label=f"Step {at}{f': {step.name}' if step.name else ''}",
                value=str(key),
                note=" · ".join(filter(None, map(boxes.shown(draft.but(picked=key)).get, _IN_BRIEF))),
                ticked=key == draft.picked,
            )
            for at, (key, step) in enumerate(zip(draft.keys, draft.activity.steps, strict=True), 1)
        ]
        return self._menu("Pick a step to change", "pick", choices)

    def kinds(self) -> Card:
        now = self.desk.draft.activity
        buttons = [
            self.button(label, "build", "kind", kind, style="primary" if kind == now.kind else "secondary")
            for kind, (label, _) in KINDS.items()
        ]
        return self.reader.card(
            f"What kind of work is {strong(now.name)}?",
            *(f"{strong(label)}: {note}." for label, note in KINDS.values()),
            buttons=in_rows(buttons[:3], buttons[3:], [self.button("Back", "build", "show")]),
        )

    def more(self) -> Card:
        draft = self.desk.draft
        roll = f"step {draft.place + 1}'s dice" if len(draft.keys) > 1 else "the dice"
        switches = [
            self.button(f"{label}: {'yes' if is_on else 'no'}", "build", key, "no" if is_on else "yes")
            for label, key, is_on in (
                ("Secret", "secret", draft.step.secret),
                ("Approval", "approval", draft.activity.approval),
            )
        ]
        last = [self.button("Back", "build", "show", style="primary")]
        if stored := draft.was and draft.stored_as(self.reader.world.charter):
            last.append(self.reader.button("Stored rule as text", "activity-form", stored.id, "whole"))
        return self.reader.card(
            f"More for {strong(draft.activity.name)}",
            f"{strong('Names')}: of the activity and this step, and a line for the players.",
            f"{strong('Details')}: what failure brings, a source, upkeep and sheet fields.",
            f"{strong('Secret')}: only the GM sees {roll}.",
            f"{strong('Approval')}: the GM approves each start.",
            buttons=in_rows(
                [self.button(form.title(), "build-form", form) for form in ("names", "details")],
                switches,
                last,
            ),
        )


def in_rows(*rows: Sequence[Button]) -> tuple[Button, ...]:
    return tuple(one.but(starts_a_row=at == 0) for row in rows for at, one in enumerate(row))
