"""How one move answers the questions that its walk comes to: as typed, by default, or not yet."""

from rules.own.activities.parts import Step
from rules.own.formulas.terms import Result
from rules.own.play import agreeing
from rules.own.play.answers import Given, Unanswered, next_unnamed
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input
from rules.own.walking import shopping
from rules.own.walking.walk import Walk
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.values import Refusal


class Answering:
    def __init__(self, walk: Walk, given: Given, *, is_a_start: bool, takes_defaults: bool) -> None:
        self._walk, self._given = walk, given
        self._is_a_start, self._takes_defaults = is_a_start, takes_defaults
        self.unnamed = list(given.unnamed)  # those that no question has taken yet
        self.answered: dict[Input, Result] = {}
        self.given_prices: dict[Input, str] = {}  # by the list or the GM, with what the player typed instead

    def answer(self, scene: Scene, work: Work, step: Step, question: Input, *, is_in_time: bool) -> Result:
        """Raises `Unanswered` if the question has to wait for another move."""
        walk = self._walk
        result = self._found(step, question, is_in_time=is_in_time)
        if question.name in walk.activity.course.things:
            result = shopping.as_listed(walk, question, result)
        if question.type == "character" and not question.of_gm and (other := walk.facts.other(str(result))):
            line = f"{inputs.said(question.label, scene.world, walk.value_without_dice)} {other}"
            agreeing.ask_for_their_sheet(scene, self._given.granted, work, other, question.name, line)
        self.answered[question] = result
        return result

    def has_another(self, question: Input) -> bool:
        """In place of an answer from an earlier move, which a need refuses."""
        is_typed = self._given.to(question) is not None or bool(self.unnamed and not question.of_gm)
        return is_typed and question not in self.answered

    def _found(self, step: Step, question: Input, *, is_in_time: bool) -> Result:
        walk, given, typed = self._walk, self._given, self._given.to(question)
        if priced := given.price_for(walk, question, self.unnamed, may_ask_the_gm=self._is_a_start):
            price, self.given_prices[question] = priced
            return price
        if given.assumes and typed is None:
            return inputs.assumed(question, walk.value)
        if not given.assumes and (question in self.answered or not is_in_time):
            raise Unanswered(step, question)
        if typed is not None or (self.unnamed and not question.of_gm):
            try:
                typed = next_unnamed(self.unnamed, step, question) if typed is None else typed
                return inputs.parse(question, typed, walk.facts.scene.world, walk.value_without_dice)
            except Refusal as refusal:
                raise Unanswered(step, question, str(refusal)) from None
        must_be_typed = question.of_gm or question.name in walk.activity.course.things
        if question.default and self._takes_defaults and not must_be_typed:
            default: Result = walk.value_without_dice(question.default)
            return default
        raise Unanswered(step, question)
