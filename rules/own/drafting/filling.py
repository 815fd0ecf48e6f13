"""Writes a form's boxes into a draft. Only what was changed is read, so the rest stays exactly as it was."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.own.changing import editing, one_step
from rules.own.drafting import boxes, steps
from rules.own.drafting.draft import Draft
from rules.own.files import level_limit, model
from rules.own.mistakes import Mistake
from rules.own.saying.listener import Readings, TwoReadings
from rules.words.names import fold, new_name
from rules.words.text import one_line
from rules.words.typed import unless_cleared
from rules.world.charter import Charter

_LINES = 50  # in one box


def filled(
    draft: Draft, charter: Charter, typed: Mapping[str, str], readings: Readings
) -> tuple[Draft, list[str]]:
    """The draft, and remarks on how the words were taken. A mistake's path begins with its box."""
    shown = boxes.shown(draft)
    changed = {
        box: unless_cleared(text)
        for box, text in typed.items()
        if box in shown and one_line(text) != one_line(shown[box])
    }
    filling = _Filling(draft, charter, readings)
    filling.names(changed)
    filling.say(**{box: changed[box] for box in ("cost", "time", "source", "every") if box in changed})
    filling.draft = _with_what_was_there(filling.draft, draft)
    filling.roll(changed)
    for box, key in (("gain", "success"), ("failure", "failure")):
        if box in changed:
            effects = filling.effects(box, changed[box])
            filling.draft = filling.draft.with_rule(**{key: effects})
    filling.needs(changed)
    return filling.draft, filling.remarks


def _with_what_was_there(draft: Draft, before: Draft) -> Draft:
    """A new price drops the old one's question, items and XP. In a stored rule they may not be its own."""
    rest = str(draft.activity.written())
    asked = {name: one for name, one in before.step.ask.items() if re.search(rf"\b{re.escape(name)}\b", rest)}
    draft = draft.with_step(ask=asked | draft.step.ask)
    if f"cost {before.picked}" in before.said:
        return draft
    return draft.with_step(
        then=[*(one for one in draft.step.then if one not in before.step.then), *before.step.then]
    )


@contextmanager
def _in_box(box: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        mistake.path = (box,)
        raise


def _lines(text: str) -> list[str]:
    lines = [one_line(line) for line in text.splitlines() if line.strip()]
    if len(lines) > _LINES:
        raise Mistake(f"A box takes {_LINES} lines at most. For more, use /activity import.")
    return lines


@dataclass
class _Filling:
    draft: Draft
    charter: Charter
    readings: Readings
    remarks: list[str] = field(default_factory=list)

    def heard(self, draft: Draft, **options: str) -> model.Activity:
        stored, fields = draft.stored_as(self.charter), self.draft.fields | self.draft.declared
        rule = one_step.understood(
            self.charter, draft.activity, options, self.readings, step=draft.place, was=stored, fields=fields
        )
        self.remarks += [one for one in rule.remarks if one not in self.remarks]
        self.draft = self.draft.but(fields=rule.fields)
        return rule.activity

    def say(self, **options: str) -> None:
        if options:
            activity = self.heard(self.draft, **options)
            self.draft = self.draft.but(activity=activity)
            self.keep_words(options)

    def keep_words(self, options: Mapping[str, str]) -> None:
        words = {f"{box} {self.draft.picked}": text for box, text in options.items()}
        of_the_step = {key: text for key, text in words.items() if not key.startswith(("source", "every"))}
        self.draft = self.draft.but(said=self.draft.said | of_the_step)

    def names(self, changed: Mapping[str, str]) -> None:
        if "name" in changed:
            name = new_name(changed["name"], "An activity")
            if fold(name) not in {fold(one.name) for one in (self.draft.activity, self.draft.was) if one}:
                editing.check_name_is_free(self.charter, name)
            self.draft = self.draft.with_rule(name=name)
        if "description" in changed:
            self.draft = self.draft.with_rule(description=changed["description"])
        if "title" in changed:
            self.draft = self.draft.with_step(name=changed["title"])
        if "fields" in changed:
            with _in_box("fields"):
                self.draft = self.draft.but(declared=one_step.fields_in(changed["fields"]))

    def roll(self, changed: Mapping[str, str]) -> None:
        """The roll and all that comes of it. A failed roll leads where it did, or else ends the work."""
        if changed.keys().isdisjoint({"roll", "results", "pass", "fail", "then"}):
            return
        before, texts = self.draft, {**boxes.shown(self.draft), **changed}
        ending = steps.ending_of(before, self.charter)
        if texts["results"] and (texts["pass"] or texts["fail"]):
            raise Mistake(
                "Use either the table, or what a pass and a fail bring. Empty the other.", "results"
            )
        if not texts["roll"] and (texts["results"] or texts["pass"] or texts["fail"]):
            raise Mistake("Results need a roll to go by. Give one, such as 2d6 or DC 15 Arcana.", "roll")
        if ending or changed.get("results") or not texts["roll"]:
            self.draft = self.draft.with_step(fail=steps.on_a_fail(before))
        for box in ("pass", "fail"):
            if changed.get(box) == "":
                self.draft = self.draft.with_step(**{box: []})
        plain = self.draft.step
        self._roll_and_table(changed, texts)
        # "A natural 1 fails" wraps what a pass and a fail bring, so it is read again after them.
        is_overruled = not texts["results"] and (self.draft.step.pass_, self.draft.step.fail) != (
            plain.pass_,
            plain.fail,
        )
        if is_overruled:
            self.draft = self.draft.with_step(**{"pass": plain.pass_, "fail": plain.fail})
        for box in ("pass", "fail", "then"):
            if changed.get(box) or (box == "then" and box in changed):
                effects = self.effects(box, changed[box])
                self.draft = self.draft.with_step(**{box: effects})
        if is_overruled:
            self.say(roll=texts["roll"])
        step = self.draft.step
        if not step.bands:  # a table of a pass and a fail is now in their own boxes
            said = {key: text for key, text in self.draft.said.items() if key != f"results {before.picked}"}
            self.draft = self.draft.but(said=said)
        is_new = not (before.step.pass_ or before.step.fail or before.activity.goal)
        if steps.on_a_fail(self.draft) == step.fail and steps.ending_of(self.draft, self.charter):
            self.draft = steps.ending_with(self.draft, ending or ("fail" if is_new else None))

    def _roll_and_table(self, changed: Mapping[str, str], texts: Mapping[str, str]) -> None:
        before, is_typed = self.draft.step, f"results {self.draft.picked}" in self.draft.said
        options = {box: changed[box] for box in ("roll", "results") if box in changed}
        if "roll" in options:
            self.draft = self.draft.with_step(shown_as="")
            options |= {"results": texts["results"]} if is_typed else {}  # its gaps depend on the dice
        with _in_box("results"):
            lines, rows = _lines(options.get("results", "")), boxes.rows_of(before)
        pairs = list(zip(lines, rows.values(), strict=False))
        is_by_row = 0 < len(lines) == len(rows) and all(line.startswith(f"{to}: ") for line, to in pairs)
        if is_by_row and not is_typed:
            del options["results"]
        try:
            self.say(**options)
        except Mistake as mistake:
            if isinstance(mistake, TwoReadings) or any(texts[box] for box in ("results", "pass", "fail")):
                raise
            self._say_before_its_table(options, mistake)
        bands = dict(self.draft.step.bands)
        for heading in bands.keys() & before.bands.keys():
            bands[heading] = bands[heading].but(name=before.bands[heading].name)
        bands |= {rows[line]: before.bands[rows[line]] for line in lines if rows.get(line) in bands}
        for line, heading in pairs if is_by_row and not is_typed else ():
            if line not in rows:
                with _in_box("results"):
                    effects = self._effect("results", line.removeprefix(f"{heading}: "))
                bands[heading] = bands[heading].but(then=effects)
        self.draft = self.draft.with_step(bands=bands)

    def _say_before_its_table(self, options: Mapping[str, str], first: Mistake) -> None:
        """A roll such as 2d6+CHA needs no target if results are still to come."""
        if self.draft.step.bands:
            raise first
        self.draft = self.draft.with_step(bands={"else": "nothing"})
        try:
            self.say(**options)
        except TwoReadings:
            raise
        except Mistake:
            raise first from None
        self.draft = self.draft.with_step(bands={})

    def effects(self, box: str, text: str) -> model.Effects:
        had = {boxes.line_of(one): (one,) for one in boxes.effects_in(self.draft)[box]}
        with _in_box(box):
            return tuple(one for line in _lines(text) for one in had.get(line) or self._effect(box, line))

    def _effect(self, box: str, line: str) -> model.Effects:
        if box in ("fail", "failure"):
            return self.heard(self.draft, fail=line).steps[self.draft.place].fail
        return self.heard(self.draft.with_rule(success=[]), gain=line).success

    def needs(self, changed: Mapping[str, str]) -> None:
        if "needs" in changed:
            needs = self._needs("needs", changed["needs"], self.draft.activity.needs)
            is_lifted = "any spell level" in fold(changed["needs"])
            needs = tuple(one for one in needs if not (is_lifted and one == level_limit.LIMIT))
            rule = self.draft.with_rule(needs=needs).activity
            self.draft = self.draft.but(activity=level_limit.applied(rule, is_new=False))
        if "waits" in changed:
            needs = self._needs("waits", changed["waits"], self.draft.step.needs)
            self.draft = self.draft.with_step(needs=needs)
        if "when" in changed:
            found = [need.if_ for need in self._needs("when", changed["when"], ())]
            self.draft = self.draft.with_step(when=" and ".join(f"({x})" if found[1:] else x for x in found))
            self.keep_words({"when": changed["when"]})

    def _needs(self, box: str, text: str, before: model.Needs) -> model.Needs:
        had = {one_line(need.if_): (need,) for need in before}
        with _in_box(box):
            return tuple(
                need
                for line in _lines(text)
                for need in had.get(line) or self.heard(self.draft.with_rule(needs=[]), needs=line).needs
            )
