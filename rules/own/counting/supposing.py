"""A walk that plays no real move, and keeps a tally. `every_way` counts its dice, or they are sampled."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.library.aids import Aid
from rules.odds.card import GAINED
from rules.odds.chain import FAILURE, SEED, next_seed
from rules.odds.forecast import Tally
from rules.own.activities.aiding import AID
from rules.own.activities.asking import Retry
from rules.own.activities.parts import Activity, Band, Step
from rules.own.counting import wearing_off
from rules.own.effects.effect import TIMED, Effect
from rules.own.formulas.arithmetic import word_key
from rules.own.formulas.dice import Pool, Throw
from rules.own.formulas.terms import Number, Result
from rules.own.mistakes import Fault
from rules.own.stored import with_field
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input, Need, in_coin
from rules.own.vocabulary.names import SHEET_TO_CHANGE, field_in
from rules.own.walking import shopping
from rules.own.walking.facts import SheetFacts
from rules.own.walking.position import Position
from rules.own.walking.walk import Stop, Walk
from rules.values import Refusal
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Known

BAND = "band"  # among the tallies
# What the rules work out from the sheet, and so changes with it.
FOLLOW_THE_SHEET = frozenset(
    [
        "castable",
        "spells_known",
        "spell.is_known",
        "spell.is_written",
        "spell.known_at_level",
        "spell.pages",
        "free_pages",
    ]
)
KNOWN = "known:"  # before a spell's id, among a place's values


@dataclass(frozen=True)
class Outset:
    """Where a forecast begins."""

    activity: Activity
    facts: SheetFacts
    place: Position
    answers: Mapping[str, str]
    instead: Mapping[Input, Result] = field(default_factory=dict)  # of assumed answers that are refused


@dataclass(frozen=True)
class Assumed:
    """A question as it first came up, and the answer that was taken for it."""

    asked: str
    answer: Result
    choices: tuple[str, ...]
    to_try: list[Result]


class Supposing(Walk):
    """For a character who can always pay, and who gives the same answer each time. It keeps a tally."""

    def __init__(self, outset: Outset) -> None:
        super().__init__(outset.activity, outset.facts, outset.place)
        self.answers, self._instead = outset.answers, outset.instead
        self.refused: set[Input] = set()
        self.assumed: dict[Input, Assumed] = {}
        self._sheet: dict[str, Result] = {}
        self.begin_at(outset.place)

    def begin_at(self, place: Position) -> None:
        self.place, self.effort = place.copy(), 0
        self.money = self.time = self.rolls = 0
        self.tally: list[tuple[Tally, Number]] = []

    def take_step(self) -> None:
        try:
            self.play_step()
        except Stop:
            self.place.step = FAILURE

    def read(self, name: str) -> Result:
        if name in self.place.values:
            return self.place.values[name]
        if self._units or name == AID:
            return super().read(name)
        field = self.activity.fields.get(name)
        if field and field.default and field.default.reads and self.facts.entered(field) is None:
            return field.default.run(self)  # type: ignore[no-any-return]  # what it follows may have changed
        if name not in self._sheet:
            self._sheet[name] = super().read(name)
        return self._sheet[name]

    @cached_property
    def helping_gear(self) -> frozenset[str]:
        """The names under which such items are counted, since the rule may use them up."""
        aids = (Walk.aid_in(self, step) for step in self.activity.course.steps)
        return frozenset(_count_of(item) for aid in aids for item, _ in aid.parts)

    def aid_in(self, step: Step) -> Aid:
        aid = super().aid_in(step)
        left = tuple(part for part in aid.parts if self.place.values.get(_count_of(part[0]), 1))
        return aid if len(left) == len(aid.parts) else replace(aid, parts=left)

    def answer(self, step: Step, question: Input) -> Result:
        if ware := shopping.ware_of(self, question):
            return shopping.listed_price(self, question, ware)
        typed = self.answers.get(question.key, self.answers.get(question.name))
        if typed is not None:
            try:
                return self._given(question, typed)
            except Refusal:
                if question.key in self.answers or not self._fits_a_namesake(question, typed):
                    raise
        answer = (
            self._instead[question] if question in self._instead else inputs.assumed(question, self.value)
        )
        if question not in self.assumed:
            asked = inputs.said(question.label, self.facts.scene.world, self.value)
            choices, to_try = inputs.choices(question, self.value), inputs.to_try(question, self.value)
            choices = () if question.type == "character" else choices
            self.assumed[question] = Assumed(asked, answer, choices, to_try)
        return answer

    def _given(self, question: Input, typed: str) -> Result:
        scene = self.facts.scene
        answer = inputs.parse(question, typed, scene.world, self.value)
        other = self.facts.other(str(answer)) if question.type == "character" else None
        if other and scene.must_ask(other):
            raise Refusal(f"{other}'s sheet counts once they agree. Begin with them, and then ask again.")
        return answer

    def _fits_a_namesake(self, question: Input, typed: str) -> bool:
        for other in self.activity.course.questions:
            with suppress(Refusal):
                if other.name == question.name:
                    inputs.parse(other, typed, self.facts.scene.world, self.value)
                    return True
        return False

    def answer_again(self, retry: Retry) -> dict[str, Result]:
        """Only where real work stands at a refused answer."""
        again, self.place.again = self.place.again, ""
        return {one.name: self.answer(step, one) for step, one in retry.questions if again}

    def thrown(self, pool: Pool) -> Throw:
        raise Fault("dice can't be rolled there")

    def refuse(self, need: Need) -> None:
        """A purse that is too small today is no failure, as it isn't for a price. Nor is a wait."""
        if "has:" in need.holds.reads:
            timed = [one.name for one in self.facts.scene.wizard.conditions if one.until_day is not None]
            timed += [name.removeprefix(TIMED) for name in self.place.values if name.startswith(TIMED)]
            self.place.values |= {f"has:{word_key(name)}": False for name in timed}
            if self.value(need.holds):
                return
        if "money" not in need.holds.reads or self.read("money") != self.facts.read("money"):
            self.refused |= {question for _, question in self.retry_for(need).questions}
            raise Stop

    @cached_property
    def _may_buy(self) -> bool:
        activity = self.activity
        return bool(self.facts.scene.world.wares and not activity.every) and shopping.has_a_price(
            activity.effects
        )

    def check_supplies(self, step: Step) -> None:
        """What is missing and listed is bought, however short the stock is today."""
        for name, number in shopping.goods_needed(self, step).items() if self._may_buy else ():
            key, ware = word_key(name), shopping.for_sale(self.facts.scene, name)
            if ware and (missing := number - int(self.read(f"count:{key}"))) > 0:
                self.spend(missing * ware.price)
                self.place.values |= {f"count:{key}": number, f"holds:{key}": True}

    def pay(self, money: int) -> None:
        self.spend(money)

    def put_in_time(self) -> None:
        helpers = self.activity.written.helpers
        hands = 1 + len(self.facts.helpers) if helpers and helpers.how == "together" else 1
        self.take_time(math.ceil(Fraction(self.place.hours_due - self.place.hours_put, hands)))

    def landed(self, step: Step, band: Band | None) -> None:
        self.rolls += 1
        if band:
            self.tally.append(((BAND, f"{step.number}:{band.title}"), 1))

    def apply(self, effect: Effect) -> None:
        effect.suppose(self)

    def matters(self, name: str, reads: frozenset[str]) -> bool:
        what, colon, _ = name.partition(":")
        is_read = what + colon in reads or (colon == ":" and what == "count" and "holds:" in reads)
        return is_read or name in self.helping_gear or (what == "count" and self._may_buy)

    # What effects suppose

    def asks(self, *functions: str) -> bool:
        """Whether any formula of the activity does, as with has("Weary")."""
        is_for_buying = "count" in functions and self._may_buy
        return is_for_buying or any(f"{name}:" in self.activity.reads for name in functions)

    def spend(self, money: int) -> None:
        self.money += money
        self._purse(-money)

    def earn(self, money: int) -> None:
        self.tally.append((GAINED, money))
        self._purse(money)

    def take_time(self, hours: int) -> None:
        """Less than none is what the step gives back, as when work is finished early."""
        self.time = max(0, self.time + hours)
        if hours > 0 and self.asks("has"):
            wearing_off.wear_down(self.place.values, self.facts.scene.wizard, hours)
        if "downtime" in self.activity.reads:
            self.remember("downtime", max(0, int(self.read("downtime")) - hours))

    def leaving(self, to: int) -> int:
        if "has:" in self.activity.reads:
            wearing_off.end_what_is_over(self.place.values)
        return to

    def change_knowledge(self, spell: Spell, *, knows: bool) -> None:
        self.remember(f"knows:{word_key(spell.name)}", knows)
        self.change_sheet(KNOWN + spell.id, knows)

    def forget(self, name: str) -> None:
        self.place.values.pop(name, None)

    def change_sheet(self, name: str, value: Result) -> None:
        self.remember(name, value)
        if following := FOLLOW_THE_SHEET & self.activity.course.reads:
            facts = self.facts_by_now
            self.place.values |= {one: facts.read(one) for one in following - facts.fields.keys()}

    @property
    def facts_by_now(self) -> SheetFacts:
        """With the sheet as the effects so far would have left it."""
        facts, wizard = self.facts, self.facts.scene.wizard
        shared = {name for name, field in facts.fields.items() if field.is_shared}
        if changed := {name: one for name, one in self.place.values.items() if field_in(name) in shared}:
            facts = replace(facts, supposed=changed)
        for name, value in self.place.values.items():
            if name.startswith(KNOWN):
                others = tuple(one for one in wizard.known if KNOWN + one.spell != name)
                known = Known(spell=name.removeprefix(KNOWN))
                wizard = wizard.but(known=(*others, known) if value else others)
            elif name in facts.fields and name not in shared:
                wizard = with_field(wizard, facts.stored_as(facts.fields[name]), value)
            elif name in SHEET_TO_CHANGE:
                wizard = with_field(wizard, name, value)
        if wizard is facts.scene.wizard:
            return facts
        world = facts.scene.world.put(wizard, *filter(None, [facts.spell]))
        return replace(facts, scene=replace(facts.scene, world=world).of(wizard))

    def _purse(self, more: int) -> None:
        if "money" in self.activity.reads:
            purse: Any = self.read("money")
            self.place.values["money"] = max(0, purse + in_coin(more))


class Sampling(Supposing):
    """Its dice are its own and always start alike, so that an estimate never changes between two askings."""

    _state = SEED
    dice_thrown = 0

    def thrown(self, pool: Pool) -> Throw:
        self.spend_effort(pool.dice * (2 if pool.explodes else 1))
        return pool.throw(self._die)

    def _die(self, sides: int) -> int:
        self.dice_thrown += 1
        self._state = next_seed(self._state)
        return (self._state >> 24) % sides + 1


def _count_of(item: Item) -> str:
    return f"count:{word_key(item.name)}"
