"""A step's questions as forms: for the player before a quote, and for the GM as a request."""

from collections.abc import Callable, Sequence

from pydantic import Field

from rules.moves import Move
from rules.options import Options
from rules.own.activities.parts import Activity
from rules.own.files.model import key_of
from rules.own.play.answers import BY_GM, Given, Refused, Unanswered
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.vocabulary import inputs, picks
from rules.own.vocabulary.inputs import Input
from rules.own.vocabulary.others import TEACHER
from rules.plans import Answers, Blank, Consent, Form, Incomplete, Ticks
from rules.turn import Turn
from rules.words.money import exact_amount
from rules.words.names import Named
from rules.words.text import cut, listing, plain
from rules.words.typed import semicolons

_BOXES, _LABEL, _MENUS = 5, 45, 2


class Reply(Options):
    answer: str = ""  # "name: value; name: value", or just the values in order


class Which(Options):
    activity_name: str = Field("", title="activity")


def given_with(move: Move, activity: Activity) -> Given:
    named, unnamed = dict[str, str](), list[str]()
    names = {*activity.remembered, *(question.key for question in activity.course.questions)}
    for entry in semicolons(Reply.of(move).answer):
        name, colon, typed = entry.partition(":")
        if colon and key_of(name) in names:
            named[key_of(name)] = typed.strip()
        elif not unnamed and (last := next(reversed(named), None)) and last in activity.lists:
            named[last] += f"; {entry}"
        else:
            unnamed.append(entry)
    if move.teacher and TEACHER in activity.remembered:
        named.setdefault(TEACHER, move.teacher)
    ruled = (one.removeprefix(BY_GM).partition("=") for one in move.granted if one.startswith(BY_GM))
    return Given(named, tuple(unnamed), {name: typed for name, _, typed in ruled}, granted=move.granted)


def answers_so_far(walk: Playing) -> list[str]:
    """For the quote. The GM's secret answers are left out."""
    world = walk.turn.world
    return [
        f"{asked(walk, question)} {inputs.shown(question, answer, world)}"
        for question, answer in walk.answered.items()
        if question.name not in walk.activity.secret_names or not question.of_gm
    ]


def to_keep(walk: Playing) -> dict[str, str]:
    """The player's own answers, as they could be typed again."""
    given = (one for one in walk.answered if not one.of_gm and one not in walk.given_prices)
    return {one.key: _shown_at_first(walk, one).replace(";", ",") for one in given}


def gms_answers(move: Move) -> tuple[str, ...]:
    return tuple(one for one in move.granted if one.startswith(BY_GM))


def asked(walk: Playing, question: Input) -> str:
    text = inputs.said(question.label, walk.turn.world, walk.value_without_dice)
    return text if text.endswith(("?", ":", ".")) else f"{text}:"


def form_to_change(walk: Playing, move: Move) -> Form | None:
    own = [question for question in walk.answered if not question.of_gm and question not in walk.given_prices]
    return _form(walk, move, own[:_BOXES]) if own else None


def incomplete(walk: Playing, move: Move, stop: Unanswered) -> Incomplete:
    questions = _from_here(stop)
    lines = [*filter(None, [stop.trouble]), *(_in_full(walk, question) for question in questions)]
    if isinstance(stop, Refused) and len(questions) > 1:  # a lone question says what its buttons answer
        lines = [stop.trouble, "You can change your answers."]
    awaits = "" if stop.trouble else inputs.awaited(" ".join(asked(walk, one) for one in questions))
    return Incomplete("\n".join(lines), _form(walk, move, questions), awaits)


def quick_answers(walk: Playing, stop: Unanswered) -> list[tuple[str, str]]:
    """Labels and answers for buttons, if just one question waits and it has few answers."""
    question, *others = _from_here(stop)
    answers = () if others else inputs.choices(question, walk.value_without_dice)
    labelled = [(answer[:1].upper() + answer[1:], answer) for answer in answers[:8] if ";" not in answer]
    if question.several:  # a button has little room
        return [(label, f"#{place}") for place, (label, _) in enumerate(labelled, 1)]
    return labelled


def unused(walk: Playing) -> list[str]:
    asked_now = {name for question in walk.answered for name in (question.name, question.key)}
    left = [*walk.unnamed, *(typed for name, typed in walk.given.named.items() if name not in asked_now)]
    return [f"⚠️ Left out, as nothing asks for it now: {listing(left)}."] if left else []


def of_the_gm(walk: Playing, move: Move, stop: Unanswered, *, binding: bool) -> Consent:
    questions, scene = _from_here(stop), walk.turn.scene

    def answer(_: Turn, answers: Answers) -> Move:
        with refusing(scene, walk.activity.name):
            ruled = [f"{BY_GM}{one.key}={_settled(walk, one, answers[one.key])}" for one in questions]
        return move.but(granted=(*move.granted, *ruled))

    heading = f"A question about {walk.work.deed.of(scene.wizard)}"
    lines = (heading, *(_in_full(walk, one) for one in questions))
    blanks = tuple(_blank(walk, question) for question in questions)
    return Consent(
        f"question:{len(move.granted)}",
        lines,
        blanks=blanks,
        answer=answer,
        binding=binding,
        amend="Answer",
        is_a_question=True,
    )


def _settled(walk: Playing, question: Input, typed: str) -> str:
    """Refuses a bad answer now. Money is kept in the main coin, as another coin's worth may change."""
    answer = inputs.parse(question, typed, walk.turn.world, walk.value_without_dice)
    if question.type == "character":
        return str(answer)
    return exact_amount(int(answer * 100)) if question.type == "amount" else typed


def _from_here(stop: Unanswered) -> list[Input]:
    """The step's next questions for the same person, up to one that hangs on an answer to another of them."""
    found: list[Input] = []
    ahead = stop.step.questions[stop.step.questions.index(stop.question) :]
    for question in stop.questions[:_BOXES] if isinstance(stop, Refused) else ahead:
        reads = {name for term in question.terms for name in term.reads}
        if question.of_gm != stop.question.of_gm or any(one.name in reads for one in found):
            break
        found.append(question)
    return found


def _in_full(walk: Playing, question: Input) -> str:
    takes = inputs.takes(question, walk.turn.world, walk.value_without_dice)
    if question.price_of and walk.manner == "start" and not question.default:
        takes = "leave it out, and the price list or the GM says"
    # Its default waits in the form's box.
    return asked(walk, question) + ("" if question.type == "text" else f" ({takes})")


def _shown_at_first(walk: Playing, question: Input) -> str:
    if question in walk.answered:
        return inputs.shown(question, walk.answered[question], walk.turn.world)
    if question.default and question.name not in walk.activity.course.things:
        return inputs.shown(question, inputs.assumed(question, walk.value_without_dice), walk.turn.world)
    return ""


def _blank(walk: Playing, question: Input) -> Blank:
    scene = walk.turn.scene
    voice = scene.world.for_gm if question.of_gm else scene.for_player
    label = cut(plain(voice(asked(walk, question))).rstrip(":"), _LABEL)
    choices = inputs.choices(question, walk.value_without_dice)
    is_optional = question.price_of or (question.name in walk.activity.course.things and question.default)
    return Blank(
        question.key, label, _shown_at_first(walk, question), required=not is_optional, choices=choices
    )


def _form(walk: Playing, move: Move, questions: Sequence[Input]) -> Form:
    def fill(answers: Answers) -> Move:
        earlier = {one.key: _shown_at_first(walk, one) for one in walk.answered if not one.of_gm}
        given = {**walk.given.named, **earlier, **answers}
        for settled in walk.given_prices:  # it may be another thing now
            given.pop(settled.key, None)
        entries = (f"{name}: {' '.join(typed.replace(';', ',').split())}" for name, typed in given.items())
        return move.but(answer="; ".join(entries))

    blanks = tuple(_blank(walk, question) for question in questions)
    lists = [one for one, blank in zip(questions, blanks, strict=True) if one.several and not blank.choices]
    menus = tuple(_menu(walk, one, fill) for one in lists[:_MENUS])
    return Form(
        walk.activity.name, blanks, fill, after_consent=True, menus=menus, also_typed=len(menus) < len(blanks)
    )


def _menu(walk: Playing, question: Input, fill: Callable[[Answers], Move]) -> Ticks:
    least, most = inputs.to_pick(question, walk.value_without_dice)
    picked = picks.apart(str(walk.answered.get(question, picks.NONE)))
    voice = walk.turn.scene.for_player
    choices: tuple[Named[object], ...] = tuple(
        Named(one, f"#{n}", one) for n, one in enumerate(question.choices, 1)
    )
    return Ticks(
        f"Pick {picks.how_many(least, most)}: {plain(voice(asked(walk, question))).rstrip(':')}",
        choices,
        frozenset(one.id for one in choices if one.name in picked),
        lambda ticked: fill({question.key: picks.together(ticked)}),
        most=most,
    )
