"""Asks for a command's options with menus and forms, from the same lists as autocomplete."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules import limits
from rules.plans import Answers, Blank
from rules.values import EMPTY, Refusal, Value
from rules.words.text import cut, strong
from services import suggestions
from services.core import previews
from services.core.cards import IN_A_MENU, Card, Choice, FormView, Menu
from services.core.store import Store
from services.core.transactions import Caller

BOXES = 5
SEARCH = "search"

Given = str | int | bool


@dataclass(frozen=True)
class Question:
    """One option of a command."""

    label: str
    meaning: str
    required: bool = False
    choices: Mapping[str, Given] = field(default_factory=dict)  # by label
    source: suggestions.Source | None = None
    several: bool = False
    numbers: range | None = None
    longest: int = limits.LINE
    only_if_several: bool = False  # the command finds the only one by itself

    def read(self, text: str) -> Given:
        """Checks what Discord would have checked in a command."""
        if self.numbers is None:
            if len(text) > self.longest:
                raise Refusal(f"{self.label} takes at most {self.longest:,} characters. Shorten it.")
            return text
        digits = text.replace(",", "")
        if len(digits) < 20 and digits.removeprefix("-").isdecimal() and int(digits) in self.numbers:
            return int(digits)
        raise Refusal(
            f"{self.label} must be a whole number from {self.numbers[0]:,} to {self.numbers[-1]:,}."
        )


Questions = Mapping[str, Question]


class Asking(Value):
    """A command that is being filled in. Each step stores it under a new token."""

    title: str
    command: str
    asks: tuple[str, ...]  # what is left to ask, marked as in an `Entry`
    given: dict[str, Given] = EMPTY
    shown: dict[str, str] = EMPTY  # the answers so far, as they were read
    typed: tuple[str, ...] = ()  # the asks that a form has answered, which it shows again
    offered: dict[str, str] = EMPTY  # the labels in the menu, by value
    form: FormView | None = None
    search: str = ""
    page: int = 0

    @property
    def key(self) -> str:
        return _key(self.asks[0])

    def answered(self, keys: Sequence[str], given: Mapping[str, Given], shown: Mapping[str, str]) -> "Asking":
        """Those of `keys` that aren't in `given` are left out of the command."""
        return self.but(
            asks=tuple(one for one in self.asks if _key(one) not in keys),
            given={key: one for key, one in self.given.items() if key not in keys} | dict(given),
            shown={key: one for key, one in self.shown.items() if key not in keys} | dict(shown),
            search="",
            page=0,
        )


def _key(ask: str) -> str:
    return ask.rstrip("?!")


async def recall(store: Store, caller: Caller, token: str) -> Asking:
    return Asking.model_validate(await previews.recall(store, caller, token))


async def use_up(store: Store, caller: Caller, token: str) -> None:
    """Some commands act at once, so a second tap mustn't run them again."""
    async with store.change(caller) as writer:
        await previews.use(writer, token, "kept")


async def open_form(store: Store, caller: Caller, token: str, kind: str) -> FormView:
    asking = await recall(store, caller, token)
    if kind == SEARCH or asking.form is None:
        return FormView(title=asking.title, blanks=(Blank(SEARCH, "Part of its name", asking.search),))
    return asking.form


def after_press(asking: Asking, questions: Questions, what: str, values: Sequence[str]) -> Asking:
    if what == "page":
        return asking.but(page=int(values[0]))
    if what == "skip":
        keys = [blank.key for blank in asking.form.blanks] if asking.form else [asking.key]
        return asking.answered(keys, {}, {})
    if what == "detail" and values and values[0] in questions:
        added = values[0] if questions[values[0]].required else f"{values[0]}?"
        waiting = next((one for one in asking.asks if _key(one) == values[0]), added)
        others = (one for one in asking.asks if one != waiting)
        return asking.but(asks=(waiting, *others), search="", page=0)
    if what == "pick" and (picked := [one for one in values if one in asking.offered]):
        key, labels = asking.key, "; ".join(asking.offered[one] for one in picked)
        value = questions[key].choices.get(picked[0], "; ".join(picked))
        return asking.answered([key], {key: value}, {key: labels})
    return asking


def after_form(asking: Asking, questions: Questions, kind: str, answers: Answers) -> Asking:
    if kind == SEARCH or asking.form is None:
        return asking.but(search=cut(answers.get(SEARCH, ""), limits.NAME), page=0)
    blanks = asking.form.blanks
    texts = {one.key: text for one in blanks if (text := answers.get(one.key, "").strip())}
    if missing := [one.label for one in blanks if one.required and one.key not in texts]:
        raise Refusal(f"Fill in {missing[0]}.")
    given = {key: questions[key].read(text) for key, text in texts.items()}
    typed = tuple(f"{one.key}{'' if one.required else '?'}!" for one in blanks)
    return asking.answered([one.key for one in blanks], given, texts).but(typed=typed)


async def next_card(store: Store, caller: Caller, asking: Asking, questions: Questions) -> Card | Asking:
    """Asks the next question. Where none is left, it returns the answers."""
    while asking.asks:
        question = questions.get(asking.key)
        if question is None:  # the campaign's rules make no use of it
            asking = asking.answered([asking.key], {}, {})
            continue
        if _is_typed(asking.asks[0], question):
            return await _card(store, caller, asking, questions, None)
        found = await _listed(store, caller, asking, question)
        needless = len(found) == 1 if question.only_if_several else not found and "?" in asking.asks[0]
        if asking.search or not needless:
            return await _card(store, caller, asking, questions, found)
        asking = asking.answered([asking.key], {}, {})
    return asking


async def refused(store: Store, caller: Caller, asking: Asking, questions: Questions, why: str) -> Card:
    """Keeps every answer, so that only the wrong one need be given again."""
    card = await _card(store, caller, asking.but(asks=asking.typed), questions, None, again=True)
    return card.but(title=why, tone="refusal")


def _is_typed(ask: str, question: Question) -> bool:
    return "!" in ask or not (question.source or question.choices)


async def _listed(store: Store, caller: Caller, asking: Asking, question: Question) -> list[tuple[str, str]]:
    """Labels and values, up to one past the page."""
    source = question.source
    if source is None:
        return [(label, label) for label in question.choices]
    wizard = None if asking.key == "wizard" else str(asking.given.get("wizard", "")) or None
    most = (asking.page + 1) * IN_A_MENU + 1

    async def others(store: Store, caller: Caller, whose: str | None) -> suggestions.Names:
        """Nobody pays, teaches or trades with themselves."""
        return [one for one in await source(store, caller, whose) if one.id != whose]

    return await suggestions.suggest(store, caller, others, wizard, asking.search, most=most)


def _form(asking: Asking, questions: Questions, is_listed: bool) -> FormView | None:
    """Boxes for all that is to be typed, or for the one option whose list may lack what is wanted."""
    asks = [one for one in asking.asks if _key(one) in questions and _is_typed(one, questions[_key(one)])]
    if is_listed:
        asks = [] if questions[asking.key].choices else [asking.key]
    blanks = tuple(
        Blank(
            _key(ask),
            question.label,
            str(asking.given.get(_key(ask), "")),
            required="?" not in ask,
            long=question.longest > limits.LINE,
            example=question.meaning,
        )
        for ask in asks[:BOXES]
        for question in [questions[_key(ask)]]
    )
    return FormView(title=asking.title, blanks=blanks) if blanks else None


async def _card(
    store: Store,
    caller: Caller,
    asking: Asking,
    questions: Questions,
    found: list[tuple[str, str]] | None,
    *,
    again: bool = False,
) -> Card:
    first = asking.page * IN_A_MENU
    offered = {value: label for label, value in (found or [])[first : first + IN_A_MENU]}
    form = _form(asking, questions, found is not None)
    async with store.read(caller) as reader:
        stored = asking.but(offered=offered, form=form).stored()
    token = await previews.keep(store, caller, stored, reader.campaign.id, for_gm=reader.is_gm)

    def menu(prompt: str, what: str, choices: Sequence[Choice], most: int = 1) -> list[Menu]:
        target = reader.button("", "ask", token, what).target
        return [Menu(prompt=prompt, target=target, choices=tuple(choices), most=most)] if choices else []

    lines = [f"{questions[key].label}: {strong(cut(text, 200))}" for key, text in asking.shown.items()]
    menus, buttons, asked = [], [], [blank.key for blank in form.blanks] if form else []
    if found is None and form:
        lines += [] if again else [f"Press Fill in for: {', '.join(one.label for one in form.blanks)}."]
        buttons.append(
            reader.button("Edit again" if again else "Fill in", "ask-form", token, "", style="primary")
        )
    elif found is not None:
        question, asked = questions[asking.key], [asking.key]
        nothing = f"Nothing fits “{asking.search}”." if asking.search else "There is none to pick from now."
        lines.append(f"{question.label}: pick from the menu." if offered else f"{question.label}: {nothing}")
        choices = [Choice(label=label, value=value) for value, label in offered.items()]
        menus += menu(question.label, "pick", choices, 0 if question.several else 1)
        has_more = len(found) > first + IN_A_MENU
        buttons += [reader.button("◀ Back", "ask", token, "page", asking.page - 1)] if first else []
        buttons += [reader.button("More ▶", "ask", token, "page", asking.page + 1)] if has_more else []
        if question.source and (has_more or first or asking.search):
            buttons.append(reader.button("Search", "ask-form", token, SEARCH, style="primary"))
        buttons += [reader.button("Type it", "ask-form", token, "")] if form else []
    if not again and all("?" in one for one in asking.asks if _key(one) in asked):
        buttons.append(reader.button("Skip", "ask", token, "skip"))
    coming = () if again else {*asked, *map(_key, asking.asks)}
    others = [Choice(label=q.label, value=k, note=q.meaning) for k, q in questions.items() if k not in coming]
    menus += menu("Change or add something" if again else "More options", "detail", others[:IN_A_MENU])
    buttons.append(reader.button("Cancel", "cancel", token))
    return reader.card(asking.title, *lines, buttons=buttons).but(menus=tuple(menus))
