"""Plans, quotes and makes a move. Every move goes through here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from rules.common import proposals, worked_time
from rules.library import clues
from rules.moves import Move, Offer
from rules.options import taken_by, takes
from rules.own import budget
from rules.own.limits import BUDGET_OF_BUTTONS
from rules.own.play import breaks
from rules.own.play.kept_dice import DiceStand
from rules.own.system import keep_spellbooks
from rules.plans import AskFirst, Consent, Incomplete, Plan, Procedure
from rules.play import queues, repeating, rounds, seals, terms, unused_options
from rules.play.procedures import PROCEDURES
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import Dice
from rules.world.wizards import COMMAND, SPELL_WORK, Activity, Project, Wizard

MOST_OFFERS = 15
FIRST_OF_A_KIND = 6  # so that a thick spellbook doesn't push every activity out of sight
_ALWAYS_OPEN = {"wizard.retire", "wizard.set"}


@dataclass(frozen=True)
class Quote:
    """A plan as its player may see it."""

    scene: Scene
    plan: Plan
    consent: Consent | None  # the next one that is needed
    first_work: Plan | None  # what "Confirm and work" adds
    seal: str
    work_seal: str  # for "Confirm and work"

    # Confirm needs only the seals, so the words are made when they are asked for.

    @property
    def title(self) -> str:
        return self.scene.for_player(self.plan.title)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return tuple(map(self.scene.for_player, terms.of_a_plan(self.scene, self.plan)))

    @property
    def lines(self) -> tuple[str, ...]:
        """The terms as their player is shown them, with those of the first work."""
        return tuple(map(self.scene.for_player, terms.on_a_quote(self.scene, self.plan, self.first_work)))


def plan(scene: Scene, move: Move) -> Plan:
    """What the move would take. Raises a refusal if it can't be made now."""
    planned = draft(scene, move)
    _check_means(scene, planned)
    return planned


def draft(scene: Scene, move: Move) -> Plan:
    """The plan, whether or not the wizard can pay for it."""
    if not move.is_gms and move.verb not in _ALWAYS_OPEN:
        for condition in scene.wizard.conditions:
            if condition.stops_moves:
                raise Refusal(f"{scene.wizard} can do nothing until the GM clears “{condition.name}”.")
    if _is_about_spells(move):
        scene.check_caster()
    procedure, meant = _procedure(scene, move)
    unused = unused_options.of(scene, move, procedure)
    if unused and move.is_gms:
        raise unused.refusal
    try:
        planned = proposals.with_approved_spell(scene, meant, procedure(scene, meant))
        planned = rounds.remembering(scene, meant, planned)
    except AskFirst as ask:
        planned = ask.plan
    takes_time_from_work = planned.hours and scene.wizard.projects
    if takes_time_from_work and (stakes := list(breaks.at_stake(scene, meant, planned.hours))):
        risk = " ".join(filter(None, [planned.risk, *stakes]))
        planned = replace(planned, risk=risk, facts=(*planned.facts, len(stakes)))
    if unused and planned.at_once:
        raise unused.refusal
    return replace(planned, hints=(*planned.hints, unused.warning)) if unused else planned


def quote(scene: Scene, move: Move) -> Quote:
    return quote_of(scene, move, plan(scene, move))


def quote_of(scene: Scene, move: Move, planned: Plan) -> Quote:
    consent = next_consent(scene, planned, move)
    work = None if consent else _first_work(scene, planned)
    seal = seals.of_plans(scene, planned)
    return Quote(scene, planned, consent, work, seal, seals.of_plans(scene, planned, work) if work else seal)


def next_consent(scene: Scene, planned: Plan, move: Move) -> Consent | None:
    """One that was given to other terms is needed again."""
    for consent in planned.consents:
        seal = move.agreed.get(consent.key)
        if consent.key not in move.granted or (seal and seal != seals.of_consent(scene, planned, consent)):
            return consent
    return None


def granting(scene: Scene, move: Move, key: str) -> Move:
    """The move with one more consent, which holds for as long as the terms stay as they now are."""
    agreed = {other: seal for other, seal in move.agreed.items() if other != key}
    move = move.but(granted=(*move.granted, key), agreed=agreed)
    with suppress(Refusal):
        planned = draft(scene, move)
        agreed |= {
            one.key: seals.of_consent(scene, planned, one) for one in planned.consents if one.key == key
        }
    return move.but(agreed=agreed)


def make(scene: Scene, planned: Plan, dice: Dice, *, and_work: bool = False) -> Turn:
    turn = Turn(scene, dice)
    carry_out(turn, planned)
    project = turn.wizard.project(planned.begins.id) if and_work and planned.begins else None
    work = _work_on(turn.scene, project) if project else None
    if project and work:
        begun, turn.notes, turn.offers = turn.notes, [], []
        carry_out(turn, work)
        outcome = turn.wizard.project(project.id) is None or any(n.audience == "table" for n in turn.notes)
        outcome |= turn.is_private
        if turn.opening:
            # What the start did comes between the outcome and the rest of the work.
            at = 1 + next((n for n, note in enumerate(turn.notes) if note.audience != "gm"), 0)
            turn.notes[at:at] = [one for one in begun if one not in turn.opening and one.audience != "gm"]
        if turn.opening or (outcome and planned.chance is None):
            # The work already has an outcome, so the players needn't be told that it began.
            begun = [note for note in begun if note.audience == "gm"]
        turn.notes = begun + turn.notes
    turn.offers = list(possible(turn.scene, turn.offers))
    return turn


def carry_out(turn: Turn, planned: Plan) -> None:
    try:
        _carry_out(turn, planned)
    except Refusal as why:
        if turn.to_stand and not planned.at_once:  # what the GM enters by hand is no try
            raise DiceStand(why, turn) from None
        raise


def _carry_out(turn: Turn, planned: Plan) -> None:
    if planned.money or planned.hours:
        turn.credit(money=-planned.money, hours=-planned.hours)
    before = turn.world
    planned.resolve(turn)
    keep_spellbooks(turn, before)
    if planned.hours:
        was = before.wizards[turn.wizard.id]
        # What the move hands back, as when a secret time ends early, wasn't spent.
        spent = min(planned.hours, was.hours + planned.hours - turn.wizard.hours)
        note_time_gone(turn, was, spent)
        if was.conditions:  # a data rule has worn them down step by step, and so changed them
            worked_time.wear_down(turn, was.id, spent, only=was.conditions)
            worked_time.end_what_is_over(turn, was.id)


def note_time_gone(turn: Turn, before: Wizard, hours: int) -> None:
    if hours > 0 and before.projects:
        breaks.time_gone(turn, before, hours)


def open_moves(scene: Scene) -> list[Offer]:
    """What the wizard can do now, the likeliest first."""
    return list(islice(possible(scene, islice(candidates(scene), 5 * MOST_OFFERS)), MOST_OFFERS))


def candidates(scene: Scene) -> Iterator[Offer]:
    """Work under way, then a few moves of each kind, then the rest. Some of these would be refused."""
    yield from filter(None, (next_step(scene, project) for project in scene.wizard.projects))
    kinds = [iter(chapter.offers(scene)) for chapter in Rulebook.of(scene).in_play(scene.wizard)]
    first = [*clues.offers(scene), *(offer for kind in kinds for offer in islice(kind, FIRST_OF_A_KIND))]
    yield from sorted(first, key=lambda offer: _place(scene, offer.move))
    for kind in reversed(kinds):
        yield from kind


def _place(scene: Scene, move: Move) -> int:
    """A roll that waits comes first, and research on a spell that they hold in writing last."""
    if move.verb.endswith(".roll"):
        return 0
    spell = scene.world.spells.by_id.get(move.spell or "") if move.verb == "research.start" else None
    return 2 if spell and scene.sources(spell) else 1


def next_step(scene: Scene, project: Project) -> Offer | None:
    return Rulebook.of(scene).progress(scene, project).next


def possible(scene: Scene, offers: Iterable[Offer]) -> Iterator[Offer]:
    """Past a budget, those that would have to be tried are left out. Their commands still work."""
    listed: list[Move] = []
    meter = budget.Meter()
    for offer in offers:
        if offer.move in listed or (meter.pieces > BUDGET_OF_BUTTONS * budget.STEP and not offer.is_open):
            continue
        try:
            if not offer.is_open:
                with meter.running():
                    plan(scene, offer.move)
        except Incomplete:
            pass
        except Refusal:
            continue
        listed.append(offer.move)
        yield offer


def _is_about_spells(move: Move) -> bool:
    """Anyone can carry a book or a scroll, and hand it on."""
    group, _, action = move.verb.partition(".")
    if move.is_gms:
        return action == "lead" or bool(move.spells) or move.activity in SPELL_WORK
    return action not in ("give", "pack") and any(COMMAND[activity] == group for activity in SPELL_WORK)


@takes("project", "money", "risky", queues.Queueing)
def _queue(scene: Scene, move: Move) -> Plan:
    """It is here since it plans other moves."""
    return queues.plan(scene, move, draft)


@takes("project", "money", "risky", queues.Queueing, repeating.Repeating)
def _repeat(scene: Scene, move: Move) -> Plan:
    return repeating.plan(scene, move, draft)


def _procedure(scene: Scene, move: Move) -> tuple[Procedure, Move]:
    if move.verb in (queues.VERB, "downtime.plan") and repeating.Repeating.of(move).repeat:
        return _repeat, move
    if move.verb == queues.VERB:
        return _queue, move
    if move.verb in PROCEDURES:
        return PROCEDURES[move.verb], move
    if move.verb == "research.start" and (clue := scene.clue(move.spell)) and not clue.followed:
        return clues.follow, move
    group, _, action = move.verb.partition(".")
    activity = next((activity for activity in COMMAND if COMMAND[activity] == group), None)
    if activity and _is_about_a_project(scene, move.verb):
        project = _project_meant(scene, move, activity)
        if project:
            follow_ups = Rulebook.of(scene).chapter_of(project).follow_ups
            if move.verb in follow_ups:
                named = move if action == "roll" and not move.project else move.but(project=project.id)
                return follow_ups[move.verb], named
            if action == "abandon":
                return PROCEDURES["project.abandon"], move.but(project=project.id)
    return Rulebook.of(scene).procedure(move.verb, scene.wizard), move


def _is_about_a_project(scene: Scene, verb: str) -> bool:
    if verb.endswith((".work", ".abandon", ".roll")):
        return True
    follow_ups = (chapter.follow_ups.get(verb) for chapter in Rulebook.of(scene).in_play(scene.wizard))
    return any("project" in (taken_by(procedure) or ()) for procedure in follow_ups)


def _project_meant(scene: Scene, move: Move, activity: Activity) -> Project | None:
    """The project named, or else the only one that the move fits."""
    projects = [project for project in scene.wizard.projects if project.activity == activity]
    if not projects:
        Rulebook.of(scene).chapter(activity)
        if not move.verb.endswith((".work", ".abandon")):
            return None
    if not move.project and len(projects) > 1:
        fitting = [p for p in projects if any(possible(scene, [Offer("", move.but(project=p.id))]))]
        if len(fitting) == 1:
            return fitting[0]
        # A roll may cover several projects, so its procedure is left to choose among them.
        if move.verb.endswith(".roll") or not fitting:
            return (fitting or projects)[0]
    return scene.project(move.project, activity)


def _check_means(scene: Scene, planned: Plan) -> None:
    wizard = scene.wizard
    if planned.hours > wizard.hours:
        time = scene.time(planned.hours, by_the_hour=planned.by_the_hour)
        raise Refusal(
            f"That takes {time}, and {wizard} has {scene.time(wizard.hours)}. "
            + (
                "More comes with the next week, or the GM can add some with /gm grant."
                if scene.common.time_by_clock
                else "More comes with the GM's next reward."
            )
        )
    if planned.money > wizard.money:
        raise Refusal(
            f"That costs {scene.coins(planned.money)}, and {wizard} has {scene.coins(wizard.money)}. "
            "Report earnings with /wizard income, or ask the GM for a /gm grant."
        )


def _first_work(scene: Scene, start: Plan) -> Plan | None:
    if start.begins is None:
        return None
    if start.leaves:
        scene = replace(scene, world=start.leaves)
        return _work_on(
            scene.of(start.leaves.wizards[scene.wizard.id].with_project(start.begins)), start.begins
        )
    wizard = scene.wizard
    begun = wizard.with_project(start.begins).but(
        money=wizard.money - start.money + start.money_back,
        hours=wizard.hours - start.hours + start.hours_back,
    )
    return _work_on(scene.of(begun), start.begins)


def _work_on(scene: Scene, project: Project) -> Plan | None:
    step = next_step(scene, project)
    if step is None:
        return None
    try:
        work = plan(scene, step.move)
    except Refusal:
        return None
    return None if work.consents else work
