"""Saying a rule back in plain words."""

import math
import re
from collections.abc import Iterator, Sequence

from rules.odds.chain import SUCCESS
from rules.own.activities.parts import Activity, Degrees, Step
from rules.own.effects.effect import Audience, Effect, described
from rules.own.effects.steering import jumps_in
from rules.own.files import model
from rules.own.formulas.grammar import formula_in_words
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.names import label_of
from rules.words.text import count, cut, listing, strong

_KINDS = {
    "research": "Spell research, with /research start",
    "learning": "Learning a spell, with /learn start",
    "scrolls": "Scribing a scroll, with /scroll scribe",
    "entry": "Writing a spell into a book, with /grimoire inscribe",
    "copy": "Copying a book, with /grimoire copy",
    "book": "Making a book, with /grimoire commission",
    "other": "For any character, with /downtime start",
}
_FIGURE = re.compile(r"\d[\d,.]*(%| [a-z]+)?")
_WHOSE = {
    "character": "the character's own",
    "party": "shared by the party",
    "campaign": "shared by everyone",
    "source": "kept on the book or scroll",
}
_HELP = {
    "together": "work beside its owner",
    "alongside": "spend the same time, without shortening it",
    "take turns": "take turns at it",
    "free": "join at no cost",
}


def what_it_is(written: model.Activity) -> str:
    if written.every:
        whose = {"party": ", once for each party", "campaign": ", once for the campaign"}.get(
            written.for_, ""
        )
        return f"Runs by itself every {written.every}{whose}"
    return _KINDS[(written.makes or "entry") if written.kind == "grimoires" else written.kind]


def activity_in_words(activity: Activity, *, for_gm: bool) -> Iterator[str]:
    """A player isn't shown what the GM is told, nor what comes of a secret."""
    written, course = activity.written, activity.course
    yield f"{what_it_is(written)}."
    if written.description:
        yield written.description
    if sources := [f"a {source}" for source in activity.sources if source != "nothing"]:
        unaided = ["nothing at all"] if "nothing" in activity.sources else []
        yield f"Done from {listing([*sources, *unaided], 'or')}."
    yield from (f"Needs: {formula_in_words(need.if_)}" for need in written.needs)
    shared = (one for name, one in activity.fields.items() if one.is_shared and name in activity.reads)
    yield from map(_whose_it_is, shared)
    if written.approval:
        only = f" where {formula_in_words(written.approval)}" if isinstance(written.approval, str) else ""
        only = re.sub(r" where not listed\(\w+\)", " where the thing isn't on the price list", only)
        yield f"The GM approves each start{only}."
    if written.exclusive:
        yield "Once time is put in, nothing else can be done until it is finished."
    if written.longest_break:
        yield f"The longest break that doesn't ruin it: {formula_in_words(written.longest_break)}."
    if helpers := written.helpers:
        most = helpers.most
        who = f"Up to {count(most, 'helper')}" if isinstance(most, int) else "Helpers"
        yield f"{who} can {_HELP[helpers.how]}, with /downtime join."
        if isinstance(most, str):
            yield f"The most helpers: {formula_in_words(most)}"
    if written.goal:
        yield f"It is done when progress reaches {formula_in_words(written.goal)}."
    teller = _Teller(activity, for_gm=for_gm)
    for step in course.steps:
        if len(course.steps) > 1:
            yield ""
            yield strong(f"Step {step.number + 1}{f': {step.name}' if step.name else ''}")
        yield from teller.step(step)
    if course.goal:
        yield f"{'The last step' if len(course.steps) > 1 else 'That'} is repeated until then."
    for heading, effects in (("On success", course.on_success), ("On failure", course.on_failure)):
        if told := teller.effects(effects):
            yield f"{heading}: {told}"


def _whose_it_is(field: Input) -> str:
    per = "spell" if field.per_spell else field.per and f"answer about {field.per.replace('_', ' ')}"
    each = f", with a value for each {per}" if per else ""
    reset = f", and is reset every {count(field.reset, 'day')}" if field.reset else ""
    return f"{label_of(field.name)} is {_WHOSE[field.of]}{each}{reset}."


class _Teller:
    def __init__(self, activity: Activity, *, for_gm: bool) -> None:
        self.activity, self.for_gm = activity, for_gm

    def step(self, step: Step) -> Iterator[str]:
        written, secret = self.activity.written.steps[step.number], self.activity.secret_terms
        if step.when in secret and not self.for_gm:
            yield "Only the GM knows of this step."
            return
        if written.when:
            yield f"Only when {formula_in_words(written.when)}."
        for question in written.ask.values():
            if question.price_of:
                yield "Takes its price from the price list. The GM prices what isn't listed."
                continue
            yield f"Asks the {'GM' if question.of == 'gm' else 'player'}: {_with_gaps(question.question)}"
            if question.choices and (most := question.pick or question.max):
                how_many = f"{'' if question.pick else 'up to '}{formula_in_words(most)}"
                yield f"They pick {how_many} of: {'; '.join(question.choices)}"
        for (name, term), typed in zip(step.remember, written.remember.values(), strict=True):
            label = name.replace("_", " ").capitalize()
            yield f"{label}{', in secret' if term in secret else ''}: {formula_in_words(typed)}"
        yield from (f"Needs: {formula_in_words(need.if_)}" for need in written.needs)
        if written.cost:
            yield f"Cost: {self._with_figures(written.cost)}"
        if written.time:
            lasts = self._as_long_as(written.time) if step.time not in secret else ""
            label = f"Time{', in secret' if step.time in secret else ''}"
            yield lasts or f"{label}: {self._with_figures(written.time)}"
        is_secret = step.roll is not None and step.roll.term in secret
        if written.roll:
            yield f"Roll{', in secret' if is_secret else ''}: {self._with_figures(written.roll)}"
        if step.roll and step.roll.degrees:
            yield from _degrees(step.roll.degrees)
        if self.for_gm or not is_secret:
            yield from self._results(step)
            if told := self.effects(step.then):
                yield f"Then: {told}"

    def _with_figures(self, typed: str) -> str:
        """A named value that is a plain figure is given as that figure, unless the rule has secrets."""
        activity = self.activity
        is_open = activity.frozen and (self.for_gm or not activity.secret_terms)
        values = model.RuleFile.from_text(activity.frozen).values if is_open else {}
        figures = {name: one for name, one in values.items() if _FIGURE.fullmatch(one)}
        words = formula_in_words(
            re.sub(r"(?<![\w.])[a-z]\w*", lambda name: figures.get(name[0], name[0]), typed)
        )
        return re.sub(r"\b(hours|days|weeks) \1\b", r"\1", words)

    def _as_long_as(self, time: str) -> str:
        """For a time such as `job_days days`, whose number is the answer to a question."""
        match = re.fullmatch(r"(\w+) (hour|day|week)s?", time)
        asked = {name: one for step in self.activity.written.steps for name, one in step.ask.items()}
        if not match or match[1] not in asked:
            return ""
        thing = match[1].removesuffix(f"_{match[2]}s")
        is_a_thing = thing != match[1] and thing not in ("more", "extra", "total", "many")
        who = "GM" if asked[match[1]].of == "gm" else "player"
        return (
            f"It lasts as many {match[2]}s as the {thing.replace('_', ' ') if is_a_thing else f'{who} says'}."
        )

    def _results(self, step: Step) -> Iterator[str]:
        for band in step.bands:
            if self.for_gm or band.holds not in self.activity.secret_terms:
                told = " — ".join(filter(None, [band.name.rstrip("."), self.effects(band.effects)]))
                yield f"• {formula_in_words(band.heading)}: {told or 'nothing'}"
        yield from _strays(step)
        if step.roll and step.roll.passes_or_fails and not step.bands:
            is_the_end = self.activity.course.after(step) == SUCCESS and not step.then
            onward = "it succeeds" if is_the_end else "it goes on"
            passed, failed = (self._outcome(effects, onward) for effects in (step.on_pass, step.on_fail))
            if (passed, failed) != ("it succeeds", "it fails"):  # which goes without saying
                yield from (f"• On a pass: {passed}", f"• On a fail: {failed}")

    def _outcome(self, effects: Sequence[Effect], onward: str) -> str:
        return "; ".join(filter(None, [self.effects(effects), "" if jumps_in(effects) else onward]))

    def effects(self, effects: Sequence[Effect]) -> str:
        return _with_gaps(described(effects, Audience(self.for_gm, self.activity.secret_terms)))


def _with_gaps(text: str) -> str:
    """What play will fill in is named in words, as in “The market has ‹stock› left”."""
    return re.sub(r"\{([^{}]*)\}", lambda gap: f"‹{formula_in_words(gap[1])}›", text)


def _strays(step: Step) -> Iterator[str]:
    ranges = [band.numbers for band in step.bands if band.numbers]
    has_an_else = any(not band.numbers and not band.holds for band in step.bands)
    if not ranges or has_an_else or not step.roll or step.roll.term.can_be is not None:
        return
    least, most = min(one.least for one in ranges), max(one.most for one in ranges)
    bounds = ("under", least), ("over", most)
    ends = [f"{way} {end:.0f} counts as {end:.0f}" for way, end in bounds if math.isfinite(end)]
    if ends:
        yield f"A result {', and one '.join(ends)}."


def _degrees(degrees: Degrees) -> Iterator[str]:
    yield f"A pass or a miss by {degrees.by} or more is critical."
    for natural, way in ((degrees.up, "better"), (degrees.down, "worse")):
        if natural is not None:
            yield f"A natural {natural} makes the result one degree {way}."


def figures_in(file: model.RuleFile) -> Iterator[str]:
    """The values and tables of a file."""
    for name, value in file.values.items():
        yield f"{name}: {formula_in_words(value)}"
    for name, rows in file.tables.items():
        yield cut(f"{name}: {_rows_in_words(rows)}", 300)


def _rows_in_words(rows: model.Rows) -> str:
    return " · ".join(
        f"{heading} → {f'({_rows_in_words(row)})' if isinstance(row, dict) else row}"
        for heading, row in rows.items()
    )
