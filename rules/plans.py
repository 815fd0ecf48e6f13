"""A procedure's answer to a move: its terms, whose consent it needs, and how it is carried out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rules.moves import Move, Offer
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named
from rules.world.wizards import Project
from rules.world.world import World

Answers = Mapping[str, str]
PICKED = "picked"  # among the answers: the key of the `Pick` that was pressed


@dataclass(frozen=True)
class Blank:
    """One box of a form. A form holds five at most, and a label 45 characters."""

    key: str
    label: str
    default: str = ""
    required: bool = False
    long: bool = False
    choices: tuple[str, ...] = ()  # every answer, where there are few. A form of this one box shows buttons
    example: str = ""  # shown while the box is empty


@dataclass(frozen=True)
class Ticks:
    """A menu of up to 25 things, of which several can be ticked."""

    prompt: str
    choices: tuple[Named[object], ...]
    ticked: frozenset[str]  # by id
    fill: Callable[[Sequence[str]], Move]
    most: int = 0  # that can be ticked, if not all


@dataclass(frozen=True)
class Form:
    """What the player can fill in before confirming."""

    title: str
    blanks: tuple[Blank, ...]
    fill: Callable[[Answers], Move]
    after_consent: bool = False  # it changes nothing that anyone has agreed to, so it stays open
    menus: tuple[Ticks, ...] = ()  # with these, nothing is typed
    also_typed: bool = False  # unless some blank has no menu

    @property
    def is_typed(self) -> bool:
        return self.also_typed or not self.menus


@dataclass(frozen=True)
class Pick:
    """One more way for the GM to answer a request, on a button. With blanks, it opens a form."""

    key: str  # short, and with no colon, since the button carries it
    label: str
    blanks: tuple[Blank, ...] = ()


@dataclass(frozen=True)
class Consent:
    """An agreement that turns Confirm into a request. It is given once `key` is in `Move.granted`."""

    key: str
    question: tuple[str, ...]  # for the one who is asked; the first line is the title
    teacher_id: str | None = None  # the wizard whose player is asked, if not the GM
    facts: tuple[object, ...] = ()  # what that player agrees to. The GM agrees to the whole plan.
    blanks: tuple[Blank, ...] = ()  # what Amend can change; Approve takes their defaults
    answer: Callable[[Turn, Answers], Move] | None = None
    warning: str = ""  # the consent isn't taken until the GM has been shown this
    routine: bool = False  # safe for approve-all
    brings_money: bool = False  # from outside the campaign, so a second such request is never routine
    binding: bool = False  # can be neither rejected nor withdrawn
    approve: str = "Approve"
    amend: str = "Amend"
    asks_facts: bool = False  # the answers are kept even if the move then can't be made
    picks: Callable[[], Sequence[Pick]] | None = None  # worked out only when the GM is asked
    picks_approve: bool = False  # they change no terms, so the player needn't see those again
    is_a_question: bool = False  # even a GM who makes the move is asked it
    is_the_outcome: bool = False  # any answer settles it, so it has no Reject and no second quote

    @property
    def must_fill(self) -> bool:
        return any(blank.required and not blank.default for blank in self.blanks)


@dataclass(frozen=True)
class Repeats:
    """On a start that a standing order can make again: the terms of one round."""

    name: str
    project: str  # the id of the one that it begins
    rule: object  # if this changes, or the money rises, the player is asked again
    money: int
    hours: int
    doing: str = ""  # as in "works"
    answers: tuple[str, ...] = ()  # as a quote shows them
    granted: tuple[str, ...] = ()  # what the GM has said, which holds for later rounds
    buys: tuple[tuple[str, int, int], ...] = ()  # each missing supply's name, price and count. In `money`.

    @property
    def fee(self) -> int:
        """What it costs with its supplies in hand."""
        return max(0, self.money - sum(price * count for _, price, count in self.buys))

    @property
    def supply_prices(self) -> dict[str, int]:
        return {name: price for name, price, _ in self.buys}


@dataclass(frozen=True)
class Plan:
    """The engine checks and charges `money` and `hours`, then calls `resolve`.

    All but `secret` is shown to the player, so none of it may depend on a secret.
    """

    title: str
    resolve: Callable[[Turn], None]
    lines: tuple[str, ...] = ()
    money: int = 0
    hours: int = 0
    by_the_hour: bool = False  # its rule is written in hours, whatever the table counts in
    chance: Fraction | None = None  # the chance of success, if the roll is open
    risk: str = ""  # what a failure can cost beyond the fee; a standing order stops before it
    # What its roll can bring, worded only when a quote is shown. It says `risk_foretold` in its own way.
    foretell: Callable[[], Iterable[str]] = tuple
    risk_foretold: str = ""
    price_said: tuple[int, int] = (0, 0)  # the money and hours of the work ahead, if its lines give them
    # Where "Confirm and work" costs just that, what is left of each line or hint that the work says again.
    beside_work: Mapping[str, str] = field(default_factory=dict)
    price_in_words: str = ""  # that price in its rule's own units, with the money first
    title_has_price: bool = False
    hints: tuple[str, ...] = ()  # shown on the quote, but no part of the terms
    assumed: tuple[str, ...] = ()  # the sheet fields that it reads, and that were never entered
    # What its lines state and its other fields don't, such as each roll's fee. The seal is made of these.
    facts: tuple[object, ...] = ()
    secret: tuple[str, ...] = ()  # added to the quote when the GM is the one asking
    consents: tuple[Consent, ...] = ()
    begins: Project | None = None  # lets the quote offer "Confirm and work"
    repeats: Repeats | None = None
    leaves: World | None = None  # as the start leaves it, where the work goes by more than the purse
    form: Form | None = None
    instead: tuple[Offer, ...] = ()  # other ways to do it, as buttons on the quote
    at_once: bool = False  # needs no Confirm
    # The ids of things that the procedure chose for itself, by option. The quote keeps them.
    meant: Mapping[str, str] = field(default_factory=dict)
    money_back: int = 0  # this and the next are what it is certain to bring
    hours_back: int = 0
    roll_can_cost: bool = False  # its result can change the purse or the time in hand, beyond the price
    # For /spell show: the whole work's price and time, where neither its project nor its first line has them.
    outlay: Callable[[], str] | None = None
    cheaper: tuple[Offer, ...] = ()  # the same work for less money now, the likeliest choice first
    then: Move | None = None  # quoted as soon as this is confirmed. Like `resolve`, it may hold a secret.


def if_it_can_fail(chance: Fraction, warning: str) -> str:
    """A `Plan.risk` that only a failure brings."""
    return warning if chance < 1 else ""


Procedure = Callable[[Scene, Move], Plan]


class Incomplete(Refusal):
    """The move lacks something that a form can ask for."""

    def __init__(self, text: str, form: Form | Callable[[], Form], awaits: str = "") -> None:
        super().__init__(text)
        self._form = form
        self.awaits = awaits  # what the player is to do, as in "pick a skill."
        self.outlay = ""  # as on a plan, where that is known already

    @cached_property
    def form(self) -> Form:
        """Long menus are made only if they are shown, and not to learn whether a button may be offered."""
        return self._form() if callable(self._form) else self._form

    @property
    def has_long_menus(self) -> bool:
        return callable(self._form)

    @property
    def answers(self) -> list[Offer]:
        """A button for each, where one question waits and it has few."""
        blanks = self.form.blanks
        choices = blanks[0].choices[:8] if len(blanks) == 1 else ()
        return [Offer(one[:1].upper() + one[1:], self.form.fill({blanks[0].key: one})) for one in choices]


class NotYet(Refusal):
    """It opens later with no move of the player's, so an order only has to wait."""


class Unplayable(Refusal):
    """A rule can't be worked out. The move is refused, and the GM is told why."""

    def __init__(self, text: str, for_gm: str) -> None:
        super().__init__(text)
        self.for_gm = for_gm


class AskFirst(Exception):
    """No terms can be given until someone has answered."""

    def __init__(self, title: str, why: str, consent: Consent) -> None:
        super().__init__(title)
        self.plan = Plan(title, lambda turn: None, (why,), consents=(consent,))
