"""Dice once rolled stand. Neither giving work up nor having a move refused brings better luck."""

from rules.own import limits
from rules.own.activities.parts import Course
from rules.own.effects.changes import ChangeValue
from rules.own.effects.steering import GoTo
from rules.own.stored import KeptDie, Sheet, work_key
from rules.own.vocabulary.names import ROLL_FACTS
from rules.own.walking.position import Luck
from rules.own.walking.work import Work
from rules.plans import Unplayable
from rules.turn import Die, Turn
from rules.values import Refusal

_MOST_REFUSED = 4 * limits.DICE_IN_A_MOVE  # that a sheet keeps for one piece of work


class KeptDice:
    """The dice of one piece of work during one move: those that it meets again, and those that it keeps."""

    def __init__(self, turn: Turn, work: Work, *, is_a_try: bool) -> None:
        """Upkeep and a trial game are nobody's try at the work, so their dice are new and aren't kept."""
        self._turn, self._is_a_try = turn, is_a_try
        self._owner_id, self._key = work.owner_id, work_key(work.activity.key, work.spell)
        self.luck = work.run.luck if is_a_try else Luck()
        self.has_missed = self.has_given = False  # in the step in hand
        self._refused: list[KeptDie] | None = None
        self._has_met_one = False

    def of_an_abandoned_try(self, step: int, sides: int) -> int | None:
        """The face of a price, a time or a value that was rolled before the work was given up."""
        spare = list(self.luck.spare)
        die = _taken(spare, step, sides)
        if die:
            self.luck = self.luck.model_copy(update={"used": (*self.luck.used, die), "spare": tuple(spare)})
        return die[2] if die else None

    def expect_chance(self) -> list[KeptDie]:
        """From here on a refusal reads the same, whether or not a secret has led to any die."""
        return self._turn.to_stand.setdefault((self._owner_id, self._key), []) if self._is_a_try else []

    def roll(self, step: int, sides: int, *, is_the_steps_roll: bool) -> int:
        """Nobody was shown the dice of a refused move, so they fall again as if they were new."""
        if not self._is_a_try:
            return self._turn.roll(sides)
        if self._refused is None:
            owner = self._turn.world.wizards[self._owner_id]
            self._refused = list(owner.part(Sheet).refused_dice.get(self._key, ()))
        if die := _taken(self._refused, step, sides):
            self._turn.dice.append(Die(sides, die[2]))
            self._has_met_one = True
        else:
            die = step, sides, self._turn.roll(sides)
            self.expect_chance().append(die)
        if not is_the_steps_roll:
            self.luck = self.luck.model_copy(update={"used": (*self.luck.used, die)})
        return die[2]

    def leave_step(self, course: Course, step: int, to: int) -> None:
        changes: dict[str, object] = {"has_missed": True} if self.has_missed else {}
        if 0 <= to <= step:  # round again, as it was before
            changes |= {"used": (), "must_go_on": False}
        elif self.has_given or (self.has_missed and _steers(course, step)):
            changes |= {"used": () if self.has_given else self.luck.used, "must_go_on": True}
        self.luck = self.luck.model_copy(update=changes) if changes else self.luck
        self.has_missed = self.has_given = False

    def end_move(self, *, ends_the_work: bool) -> None:
        """Takes the refused dice that were met off the sheet. Work that is over has no use for the rest."""
        if self._has_met_one:
            left = () if ends_the_work else tuple(self._refused or ())
            _put_refused(self._turn, self._owner_id, self._key, left)


class DiceStand(Unplayable):
    """A move is refused after something was left to chance. Whoever rolls it back must `keep` its dice."""

    TITLE = "Dice kept from a refused move"

    def __init__(self, why: Refusal, turn: Turn) -> None:
        cause = why.for_gm if isinstance(why, Unplayable) else f"{turn.wizard}'s move is refused. {why}"
        super().__init__(
            f"{why} The dice stand, and the next try meets them again.",
            f"{cause} The dice stand, also if the work is abandoned and begun again under a mended rule.",
        )
        self.wizard_id, self.dice = turn.wizard.id, turn.to_stand

    def keep(self, turn: Turn) -> None:
        for (owner_id, key), dice in self.dice.items():
            if dice and (owner := turn.world.wizards.get(owner_id)):
                earlier = owner.part(Sheet).refused_dice.get(key, ())
                _put_refused(turn, owner_id, key, (*earlier, *dice)[:_MOST_REFUSED])
                turn.dice += [Die(sides, face) for _, sides, face in dice]  # for the GM's journal


def _taken(dice: list[KeptDie], step: int, sides: int) -> KeptDie | None:
    """Removes the first that fell in this step with so many sides."""
    place = next((place for place, die in enumerate(dice) if die[:2] == (step, sides)), None)
    return None if place is None else (step, sides, min(dice.pop(place)[2], sides))


def _put_refused(turn: Turn, owner_id: str, key: str, dice: tuple[KeptDie, ...]) -> None:
    owner = turn.world.wizards[owner_id]
    sheet = owner.part(Sheet)
    refused = {name: some for name, some in (sheet.refused_dice | {key: dice}).items() if some}
    turn.put(owner.with_part(sheet.but(refused_dice=refused)))


def _steers(course: Course, step: int) -> bool:
    """Whether this step's roll can change what follows it."""
    effects = course.steps[step].effects
    return bool(course.reads & ROLL_FACTS) or any(isinstance(one, GoTo | ChangeValue) for one in effects)
