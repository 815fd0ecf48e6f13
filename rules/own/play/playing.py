"""The walk that makes a real move, and decides where it stops. Made dry, it is also the quote.

A move pays only while nothing has been left to chance. After the first die, or the first look at a secret, it
goes on through whatever is free, and stops before the next cost. So a quote's price is what Confirm takes.
"""

from bisect import bisect_left
from typing import Any, Literal

from rules import limits as general
from rules.common import worked_time
from rules.odds.chain import FAILURE, SUCCESS
from rules.own import budget, limits
from rules.own.activities.asking import Retry
from rules.own.activities.parts import Band, Roll, Step
from rules.own.effects.changes import ChangeShared, ChangeValue
from rules.own.effects.effect import Effect
from rules.own.effects.payments import Payment
from rules.own.effects.steering import If
from rules.own.effects.telling import Tell
from rules.own.formulas.dice import Pool, Throw
from rules.own.formulas.terms import Result, Term, blank
from rules.own.mistakes import Fault
from rules.own.play import dice_lines, help_time, supplies
from rules.own.play.answering import Answering
from rules.own.play.answers import Given, Refused, Unanswered
from rules.own.play.dice_lines import DiceLines
from rules.own.play.kept_dice import KeptDice
from rules.own.play.results import Results
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Input, Need
from rules.own.walking import reports
from rules.own.walking.position import Phase, Position
from rules.own.walking.walk import Stop, Walk, roll_facts
from rules.own.walking.work import Work
from rules.turn import Turn
from rules.values import Refusal

# A start neither pays nor rolls, and the GM's answer doesn't pay. Unattended work takes what money and time
# there are, and goes on to the end. A look ahead only adds the prices up.
Manner = Literal["start", "work", "answer", "unattended", "ahead"]

_WITHOUT_FIGURES = (ChangeValue, If, Payment, Tell)  # a quote states none of theirs, or only in its sums
_STANDS = "The dice that were rolled before this was abandoned still stand."


class Playing(Walk):
    def __init__(
        self,
        turn: Turn,
        work: Work,
        manner: Manner,
        given: Given,
        *,
        money: int = general.MONEY,
        hours: int = general.HOURS,
        dry: bool = False,
        most_effort: int = budget.MOVE,
    ) -> None:
        """It spends no more than `money` and `hours` on the steps themselves."""
        super().__init__(work.activity, work.facts(turn.scene), work.run.at.place())
        given = given.with_price_and_thing(work, turn.world)
        self.turn, self.manner, self.given, self.dry = turn, manner, given, dry
        self.results = Results(turn, work, self, only_adds_up=manner == "ahead")
        self._most_money, self._most_hours, self.most_effort = money, hours, most_effort
        self._rests_after = most_effort - budget.LAST_STEP
        self.purse, self.bank = turn.wizard.money, turn.wizard.hours  # as the move begins
        self.price = 0  # of the step that it has come to
        self._answers = Answering(
            self, given, is_a_start=manner == "start", takes_defaults=manner != "answer"
        )
        self.answered, self.given_prices = self._answers.answered, self._answers.given_prices
        self.unnamed = self._answers.unnamed
        self._purchases: list[supplies.Purchase] = []  # of what the step lacks, to be made as it is paid
        self.helped = self.results.helped
        self.stop: Stop | None = None
        self.refusal = ""  # of the step's needs
        self.is_certain, self._certain_effort = True, 0
        self.has_paid = False
        self.figures: list[object] = []  # of what a rehearsal is sure to bring, beside money and time
        self._lines = DiceLines(self.results, aloud=manner != "unattended")
        self.rolls = self._lines.rolls
        self.paid = self.worked = 0  # for the steps themselves
        self.worked_before = 0  # on a step whose time this move completes
        self.before_secret = work.run.before_secret.place() if work.run.before_secret else None
        self._checkpoint, self._secretly, self._dice = self.place.copy(), False, 0
        # The step before its values were worked out, for as long as nothing has been paid or rolled in it.
        self._unsettled = self.place.copy() if self.place.phase == "remember" else None
        self._is_the_roll = False
        self.kept = KeptDice(turn, work, is_a_try=dry or manner not in ("unattended", "ahead"))

    @property
    def work(self) -> Work:
        return self.results.work

    @property
    def money(self) -> int:
        return self.results.money

    @property
    def hours_spent(self) -> int:
        return self.results.hours

    @property
    def has_succeeded(self) -> bool:
        return self.place.step == SUCCESS and not self.results.is_short

    @property
    def has_moved(self) -> bool:
        """Whether the move has done anything yet."""
        has_spent = self.has_paid or self.hours_spent or self._needs_a_rest
        return bool(self.answered or has_spent or self.turn.notes or not self.is_certain)

    @property
    def can_take_answers(self) -> bool:
        """Once something is spent or left to chance, a question waits for the next move."""
        return self.is_certain and not (self.has_paid or self.hours_spent)

    @property
    def to_ask_now(self) -> Unanswered | None:
        """The question that this move can't be quoted without."""
        stop = self.stop
        if not isinstance(stop, Unanswered) or not self.can_take_answers:
            return None
        is_to_mend = isinstance(stop, Refused) and not stop.question.of_gm
        return stop if is_to_mend or stop.question not in self.answered else None

    @property
    def resting_place(self) -> Position:
        """A step that hasn't begun keeps no values, as the sheet or the worker may change before it does."""
        return self._unsettled or self.place

    def go(self) -> None:
        try:
            while True:
                self.spend_effort(budget.STEP)
                self.play_step()
                if self.is_over or self._needs_a_rest:
                    break
        except Stop as stop:
            self.stop = stop
        except Refusal as refusal:
            if self.activity.secret_terms and self.turn.to_stand:  # its words may come of the secret
                raise Fault(str(refusal).rstrip(".")) from None
            raise
        finally:
            hides = self.activity.secret_terms and not (self.is_certain or self.dry)
            effort = self._certain_effort + budget.of_a_secret(self.activity) if hides else self.effort
            budget.charge(self.activity, effort)
        self.kept.end_move(ends_the_work=self.is_over)

    def give_up(self) -> None:
        super().give_up()
        self.kept.end_move(ends_the_work=False)

    @property
    def _needs_a_rest(self) -> bool:
        """Long work is done in several moves, so that what was paid and rolled stands."""
        # What follows a secret has a move's room of its own, or the rest would come by how it fell.
        effort = self.effort - (self._certain_effort if self.activity.secret_terms else 0)
        is_long = effort > self._rests_after or 2 * self._dice > limits.DICE_IN_A_MOVE
        is_under_way = self.has_paid or not self.is_certain or self.manner == "work"
        return is_long and is_under_way and self.manner != "unattended"

    # Chance and secrets

    def enter(self, phase: Phase) -> None:
        super().enter(phase)
        if phase in ("when", "remember"):
            self._unsettled = self.place.copy() if phase == "remember" else None
        if phase == "dice of the price":
            self.resting_place.again = ""
        if self.activity.secret_names and self.before_secret is None:
            self._checkpoint = self.place.copy()

    def value(self, term: Term, label: str = "") -> Any:
        if term in self.activity.secret_terms:
            self._leave_to_chance()
        return self.value_for_later(term, label)

    def value_for_later(self, term: Term, label: str) -> Any:
        if self.dry and term in self.activity.secret_terms:
            self.before_secret, self._unsettled = self.before_secret or self._checkpoint, None
            return blank(term.kind)
        result = self._worked_out(term)
        if self.throws:
            line = reports.dice(label, self.throws, term.shown_as, result, self.turn.world)
            self._lines.tell(line, secretly=self._secretly)
        return result

    def _worked_out(self, term: Term) -> Any:
        self._secretly = term in self.activity.secret_terms
        if self._secretly:
            self._unsettled = None
            self.kept.expect_chance()
        if self._secretly and self.activity.secret_names:
            self.before_secret = self.before_secret or self._checkpoint
        self.spend_effort(budget.STEP * term.rolls)
        return super().value(term)

    def thrown(self, pool: Pool) -> Throw:
        self._dice += pool.dice
        if self._dice > limits.DICE_IN_A_MOVE:
            raise Fault(f"it rolls more than {limits.DICE_IN_A_MOVE:,} dice in one move")
        throw = pool.throw(self._die)
        self._unsettled = None
        return throw

    def _die(self, sides: int) -> int:
        self.spend_effort(budget.DIE)
        step = self.place.step
        if not self._is_the_roll and (face := self.kept.of_an_abandoned_try(step, sides)):
            if not self._secretly and _STANDS not in self.results.changes:
                self.results.tell(_STANDS)
            return face
        if not self._secretly:
            self._leave_to_chance()
        return self.kept.roll(step, sides, is_the_steps_roll=self._is_the_roll)

    def _leave_to_chance(self) -> None:
        if self.is_certain:
            self.is_certain, self._certain_effort = False, self.effort
            if self.manner != "unattended":
                self.most_effort += budget.GRACE  # to refuse the move now would give a second roll
        if self.dry:
            raise Stop
        self.kept.expect_chance()

    def roll(self, step: Step, roll: Roll) -> dict[str, Result]:
        if self.manner == "start":
            raise Stop
        if roll.term.rolls or roll.term in self.activity.secret_terms:
            self._leave_to_chance()
        self._is_the_roll = True
        result = self._worked_out(roll.term)
        self._is_the_roll = False
        facts = roll_facts(roll, result, self.throws)
        if self.throws or self._secretly:
            self._lines.tell_roll(step, roll, facts, secretly=self._secretly)
        if self.throws and not self._secretly:
            self.kept.has_missed = not (roll.passes_or_fails and facts["passed"])
        return facts

    def landed(self, step: Step, band: Band | None) -> None:
        if band and band.name:
            self._lines.tell_band(step, band)

    def leaving(self, to: int) -> int:
        self.kept.leave_step(self.activity.course, self.place.step, to)
        if self.results.wizard.conditions:
            worked_time.end_what_is_over(self.turn, self.results.wizard_id)
            self.results.look_again()
        if self.work.run.sat_out and to >= 0 and self.activity.course.steps[to].time:
            self.results.work = self.work.with_run(sat_out=())
            self.results.look_again()
        return FAILURE if self.results.is_short else to

    # Questions

    def answer(self, step: Step, question: Input) -> Result:
        scene, is_in_time = self.turn.scene, self.can_take_answers
        result = self._answers.answer(scene, self.work, step, question, is_in_time=is_in_time)
        if question.name in self.activity.secret_names:
            self.before_secret = self.before_secret or self._checkpoint
        return result

    def answer_again(self, retry: Retry) -> dict[str, Result]:
        answers = {
            one.name: self.answer(step, one)
            for step, one in retry.questions
            if self.can_take_answers and self._answers.has_another(one)
        }
        if answers:
            self._unsettled = None  # or the work would rest with the old ones
        return answers

    def refuse(self, need: Need) -> None:
        self.refusal = inputs.said(need.otherwise, self.turn.world, self.value_without_dice)
        retry = self.retry_for(need)
        if not retry.questions:
            raise Stop
        stop = Refused(retry, self.refusal)
        self.place.again = self.resting_place.again = "" if stop.question.of_gm else stop.question.key
        raise stop

    def check_supplies(self, step: Step) -> None:
        if self.manner == "unattended" or self.before_secret is not None:
            return
        try:
            self._purchases = supplies.to_buy(self, self.results, step)
        except Refusal as refusal:
            if self.manner != "ahead":
                self.refusal = str(refusal)
                raise Stop from None
        if self._purchases and self.place.phase in ("time", "roll"):  # they were parted with since
            self.pay(0)

    # Money and time

    def pay(self, money: int) -> None:
        purchases, self._purchases = self._purchases, []
        self.price = money + sum(one.plan.money for one in purchases)
        is_timed = self.place.phase != "roll" and (self.place.hours_due > 0 or self.time_is_secret)
        if not (money or is_timed or purchases):
            return
        if self.manner not in ("unattended", "ahead"):
            affordable = self.price <= min(self._most_money - self.money, self.results.wizard.money)
            lacks_time = is_timed and not self._in_hand
            if self.manner != "work" or not self.is_certain or not affordable or lacks_time:
                raise Stop
        self.spend_effort(0 if self.manner == "ahead" else budget.PAYING)
        supplies.buy(self.results, purchases)
        paid = self.results.take_money(money)
        if paid and self.manner == "unattended":
            self.results.tell_of_money("pays {}", paid)
        self.paid += paid
        self.has_paid, self._unsettled = True, None

    def put_in_time(self) -> None:
        place, is_secret = self.place, self.time_is_secret
        left = place.hours_due - place.hours_put
        if self.manner == "unattended":
            self.results.take_hours(left)
            return
        if self.manner == "ahead" and not (is_secret and self.dry):
            self.results.hours += left
            return
        if self.manner != "work" and (left > 0 or is_secret):
            raise Stop
        helpers = self.work.helpers_at_hand(self.turn.scene) if self.work.helped == "together" else []

        def done_in(hours: int) -> int:
            return hours + sum(min(hours, helper.hours) for helper in helpers)

        hours = self._in_hand
        if not (is_secret and self.dry):
            hours = min(hours, bisect_left(range(hours + 1), left, key=done_in))
        if not helpers and place.hours_put + hours >= place.hours_due:
            self.worked_before += place.hours_put
        place.hours_put += done_in(hours)
        self.worked += hours
        self.results.take_hours(hours)
        for helper in helpers:
            help_time.take(self.results, helper, min(hours, helper.hours))
        if self.work.helped == "alongside":
            help_time.keep_up(self.results, knows_the_end=not (is_secret and self.dry))
        if is_secret and hours:
            self._leave_to_chance()
        if place.hours_put < place.hours_due or (is_secret and self.dry):
            raise Stop

    @property
    def _in_hand(self) -> int:
        return max(0, min(self._most_hours - self.hours_spent, self.results.wizard.hours))

    # Effects

    def apply(self, effect: Effect) -> None:
        self.spend_effort(budget.of_effect(effect))
        self.kept.has_given |= effect.gives
        if not (effect.gives and self.results.is_short):
            told, jumps, world = len(self.turn.notes), len(self.jumps), self.turn.world
            luck = self.kept.luck
            is_quoted = self.dry and effect.is_seen and not isinstance(effect, _WITHOUT_FIGURES)
            if is_quoted and self.activity.secret_terms.isdisjoint(effect.terms):
                self.figures += effect.figures(self)
            effect.play(self.results)
            if isinstance(effect, ChangeShared):
                self.kept.luck = luck  # its dice stand in the field, so the next try has others
            self.results.look_again()
            self.results.take_back(dice_lines.story_die(self.activity.course, effect, self.turn.notes[told:]))
            shows_every_die = not (self.activity.secret_names or self.turn.scene.common.blind_rolls)
            if shows_every_die and len(self.jumps) == jumps and self.turn.world is world:
                self.results.take_back(dice_lines.idle_luck(effect, self.turn.notes[told:]))

    def ending(self) -> None:
        self.results.wizard_id = self.work.owner_id
        self.results.look_again()
