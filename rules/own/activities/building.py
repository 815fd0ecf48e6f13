"""Checking an activity, and making it ready to play."""

import math
from dataclasses import replace
from functools import lru_cache

from rules.own import limits
from rules.own.activities import flow, rolls, sharing, unsaid
from rules.own.activities.parts import Activity, Course, Roll, Step
from rules.own.activities.secrets import Secrets
from rules.own.effects.changes import Change
from rules.own.effects.reading import EffectReader
from rules.own.files import model
from rules.own.files.model import FORMAT, RuleFile
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.terms import Kind, Term, reading
from rules.own.mistakes import Mistake, inside, quoted
from rules.own.vocabulary.inputs import Input, reads_of
from rules.own.vocabulary.periods import days_in
from rules.own.vocabulary.scope import Scope, StepScope
from rules.own.vocabulary.writer import Writer


@lru_cache(maxsize=512)
def thawed(frozen: str) -> Activity:
    """The one activity of a stored rule file."""
    rules = RuleFile.from_text(frozen)
    if rules.format != FORMAT or len(rules.activities) != 1:
        raise Mistake(
            "That work was begun under rules that this release can't read. Ask the host to upgrade."
        )
    return build(Scope(rules), rules.activities[0], frozen)


def build(file: Scope, written: model.Activity, frozen: str = "") -> Activity:
    _check_keys(written)
    about_spells = written.kind != "other"
    first = StepScope(file, about_spells=about_spells, is_taught=written.is_taught)
    needs = Writer(first).needs(written.needs)
    with inside("helpers"):
        helpers_needs = Writer(first).needs(written.helpers.needs if written.helpers else ())
        most_helpers = _most_helpers(first, written.helpers) if written.helpers else None
    with inside("longest_break"):
        typed = written.longest_break
        longest_break = Writer(first).without_dice(typed, "time", "2 days") if typed else None
    typed = written.approval if isinstance(written.approval, str) else ""
    _course(first, written)
    with inside("approval"):
        opening = StepScope(file, about_spells=about_spells, is_taught=written.is_taught)
        for name, question in written.steps[0].ask.items() if typed else ():
            if question.of == "player":
                opening.remember(name, first.remembered[name])
        approval_if = Writer(opening).without_dice(typed, "truth", "level < 5") if typed else None
    again = StepScope(file, about_spells=about_spells, foreseen=first.remembered, is_taught=written.is_taught)
    course = unsaid.spelled_out(_course(again, written), makes_something=about_spells)
    flow.check(course)
    terms = [term for need in (*needs, *helpers_needs) for term in need.terms]
    reads = course.reads | reads_of([*terms, approval_if, most_helpers])
    effects = (*(effect for step in course.steps for effect in step.effects), *course.ending_effects)
    per_spell = {name for name, field in file.rules.fields.items() if field.per_spell}
    uses_the_spell = any(name.startswith("spell.") for name in reads) or any(
        one.IS_ABOUT_THE_SPELL or (isinstance(one, Change) and one.name in per_spell) for one in effects
    )
    _check_subject(written, course, uses_the_spell=uses_the_spell)
    makes_one_spell = about_spells and written.makes in (None, "entry")
    secrets = Secrets(course)
    uses = frozenset(file.checked)
    fields = {name: file.field(name) for name in file.field_names}
    of_the_source = {"source.spells", *(name for name, one in fields.items() if one.of == "source")}
    about_a_book = bool(reads & of_the_source) and not (uses_the_spell or about_spells)
    activity = Activity(
        written=written,
        frozen=frozen,
        course=course,
        effects=effects,
        needs=needs,
        helpers_needs=helpers_needs,
        most_helpers=most_helpers,
        approval_if=approval_if,
        every=_every(written.every) if written.every else None,
        longest_break=longest_break,
        fields=fields,
        remembered={name: term.shown_as for name, term in first.remembered.items()},
        reads=reads,
        uses=uses,
        about_a_spell=uses_the_spell or bool(written.from_ and not about_a_book) or makes_one_spell,
        about_a_book=about_a_book,
        needed=flow.still_needed(course, fields),
        secret_terms=frozenset(secrets.terms),
        secret_names=frozenset(secrets.names),
        leaks=tuple(secrets.leaks),
    )
    sharing.check(activity)
    return activity


@inside("most")
def _most_helpers(scope: StepScope, written: model.Helpers) -> Term:
    most = Writer(scope).without_dice(str(written.most), "number", "most: max(1, level / 2)")
    if most.fixed_value is not None and not 1 <= most.fixed_value <= limits.HELPERS:
        raise Mistake(f"Work can have from 1 to {limits.HELPERS} helpers.")
    return most


def _course(scope: StepScope, written: model.Activity) -> Course:
    reader = EffectReader(scope, [step.name for step in written.steps])
    steps = []
    for number, step in enumerate(written.steps):
        reader.step = number
        with inside("steps", number):
            if step.name and reader.step_names.index(word_key(step.name)) != number:
                raise Mistake(f"Another step is called {quoted(step.name)}. Give each its own name.", "name")
            steps.append(_step(reader, step, number))
    asked = [name for step in written.steps for name in step.ask]
    for at, one in enumerate(steps):
        told_apart = (replace(it, number=at + 1) if asked.count(it.name) > 1 else it for it in one.questions)
        steps[at] = replace(one, questions=tuple(told_apart))
    reader.step = None
    with inside("goal"):
        goal = reader.writer.without_dice(written.goal, "number", "8") if written.goal else None
    on_success = reader.effects(written.success, "success")
    on_failure = reader.effects(written.failure, "failure")
    return Course(tuple(steps), goal, on_success, on_failure)


def _step(reader: EffectReader, written: model.Step, number: int) -> Step:
    scope, writer = reader.scope, reader.writer

    def formula(key: str, kind: Kind, example: str) -> Term | None:
        with inside(key):
            return writer.formula(getattr(written, key), kind, example) if getattr(written, key) else None

    when = formula("when", "truth", "level >= 5")
    questions = tuple(_question(scope, name, question) for name, question in written.ask.items())
    remember = []
    for name, typed in written.remember.items():
        with inside("remember", name):
            remember.append((name, writer.compiler.formula(typed)))
            scope.remember(*remember[-1])
    needs = writer.needs(written.needs)
    had_a_cost = "cost" in scope.work
    # Either may be worked out from the other: 10 gp per day, or cost / 100 days.
    if written.cost:
        scope.work["cost"] = reading("cost", "number")
    time = formula("time", "time", "2 * spell.level weeks")
    if time:
        scope.work["time"] = reading("time", "time")
    cost = formula("cost", "number", "50 * spell.level")
    if cost and time and "time" in cost.reads and "cost" in time.reads:
        raise Mistake("The cost and the time depend on each other. Give one a plain number.", "cost")
    if cost and "cost" in cost.reads and not had_a_cost:
        raise Mistake("The cost depends on itself. Write it like 50 * spell.level.", "cost")
    for key, price in (("cost", cost), ("time", time)):
        if price and (price.fixed_value or 0) < 0:
            raise Mistake(f"A {key} can't be below zero. To pay a character, use an effect: “gain 50”.", key)
    if cost and cost.is_constant and cost.kind == "share":
        raise Mistake("A percentage of what? Write it like 10% of money.", "cost")
    roll = _roll(scope, written)
    _check_results(written, passes_or_fails=bool(roll and roll.passes_or_fails))
    return Step(
        number,
        written.name,
        when,
        questions,
        tuple(remember),
        needs,
        cost,
        time,
        roll,
        written.secret,
        on_pass=reader.effects(written.pass_, "pass"),
        on_fail=reader.effects(written.fail, "fail"),
        bands=rolls.bands_of(reader, written) if written.bands else (),
        then=reader.effects(written.then, "then"),
    )


def _roll(scope: StepScope, written: model.Step) -> Roll | None:
    with inside("shown_as"):
        shown_as = Writer(scope).text(written.shown_as)
        if shown_as and (not written.roll or any(isinstance(one, Term) and one.rolls for one in shown_as)):
            raise Mistake("This says a step's roll in words, so it needs a roll, and has no dice within { }.")
    with inside("roll"):
        roll = replace(rolls.roll_of(scope, written.roll), shown_as=shown_as) if written.roll else None
    with inside("degrees"):
        return rolls.with_degrees(scope, roll, written.degrees) if written.degrees else roll


def _question(scope: StepScope, name: str, written: model.Question) -> Input:
    writer = Writer(scope)
    with inside("ask", name):
        if written.secret and written.of != "gm":
            raise Mistake("Only the GM's answer can be secret. Add “of: gm”.", "secret")
        if written.price_of:
            thing = scope.remembered.get(written.price_of)
            if thing is None or thing.kind != "text" or written.type != "amount" or written.of == "gm":
                raise Mistake(
                    "This is for a player's question of type amount. It names an earlier question of type "
                    "text, as in price_of: item.",
                    "price_of",
                )
        question = writer.input(name, written, writer.text(written.question))
        if any(term.rolls for term in question.terms):
            raise Mistake("Dice can't be rolled in a question. Roll them in an earlier step, under remember.")
        if question.type == "character":
            if name in scope.others and name not in scope.remembered:
                raise Mistake("This is done from a teacher already. Give the question another name.")
            scope.others[name] = reading(name, "text")
        if question.several:
            scope.lists[name] = question.choices
        choices = (
            []
            if question.several
            else [int(one) if question.kind == "number" else one for one in question.choices]
        )
        answer = reading(name, question.kind, choices or _whole_numbers(question))
        scope.remember(name, replace(answer, is_amount=question.type == "amount"))
    return replace(question, of_gm=written.of == "gm", secret=written.secret, price_of=written.price_of)


def _whole_numbers(question: Input) -> range | None:
    least, most = (term.fixed_value if term else None for term in (question.least, question.most))
    if question.type != "number" or least is None or most is None:
        return None
    step = question.step.fixed_value if question.step else 1
    numbers = range(math.ceil(least), math.floor(most) + 1, int(step or 1))
    if not numbers:
        raise Mistake("Its min is above its max. Swap them.", "min")
    return numbers if len(numbers) <= 100 else None


def _check_results(written: model.Step, *, passes_or_fails: bool) -> None:
    results = {"pass": written.pass_, "fail": written.fail, "bands": written.bands}
    given = next((key for key, effects in results.items() if effects), None)
    if given and not written.roll:
        raise Mistake(
            f"This step has no roll, so it has no {given}. Add a roll, or put these under then.", given
        )
    if written.bands and given != "bands":
        raise Mistake("A roll has pass and fail, or bands, but not both. Keep one.", "bands")
    if given in ("pass", "fail") and not passes_or_fails:
        raise Mistake("To pass or fail, a roll needs a target, as in d20 + level >= 15 or 85%.", "roll")


def _check_keys(written: model.Activity) -> None:
    if ";" in written.name or "\n" in written.name:
        raise Mistake("A name is one line, with no semicolon.", "name")
    if written.makes and written.kind != "grimoires":
        raise Mistake("Only an activity of kind grimoires has “makes”. Leave it out.", "makes")
    if written.from_ and written.kind in ("scrolls", "grimoires"):
        raise Mistake("That is done from memory, so it has no “from”. Leave it out.", "from")
    if written.kind == "research" and isinstance(written.approval, str):
        raise Mistake("A new spell always goes to the GM. For the others, write yes or no.", "approval")
    if written.every and (written.kind != "other" or written.helpers or written.goal or written.approval):
        raise Mistake("An activity that runs by itself has no kind, helpers, goal or approval.", "every")


def _check_subject(written: model.Activity, course: Course, *, uses_the_spell: bool) -> None:
    if written.every and (uses_the_spell or written.from_):
        raise Mistake("An activity that runs by itself is about no spell, so it can't read one.", "every")
    if uses_the_spell and written.makes in ("copy", "book"):
        raise Mistake("A book has many spells. Add them up, as in total(spells, 10 * spell.level).", "makes")
    for step in course.steps:
        if written.every and step.questions:
            raise Mistake(
                "Nobody is there to answer in an activity that runs by itself. Use a field of the sheet.",
                *("steps", step.number, "ask"),
            )


def _every(typed: str) -> int:
    days = days_in(typed)
    if not days:
        raise Mistake(
            "It can run once a day at most. Write day, week, month or a time such as 2 weeks.", "every"
        )
    return days
