"""Working on what has been begun, answering the GM's question about it, and giving it up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.common import projects
from rules.library.teaching import lesson_consents
from rules.moves import Move, Offer
from rules.options import takes
from rules.own.effects.payments import Payment
from rules.own.play import making, questions, results
from rules.own.play.answers import Given, Unanswered
from rules.own.play.cards import losses, standing, terms
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.play.questions import Reply
from rules.own.walking.position import Help, Run
from rules.own.walking.work import Work
from rules.plans import AskFirst, Consent, Plan, Unplayable
from rules.scene import Scene
from rules.system import Progress
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import listing, strong
from rules.world.wizards import COMMAND, Project, Wizard

OVER = "That work is over. Clear it with /downtime abandon."

_KINDS = {group: kind for kind, group in COMMAND.items()}


def work_of(scene: Scene, project: Project) -> Work | None:
    """The wizard's own, or the one that they have joined if it is still under way."""
    if Help.key not in project.parts:
        return Work.of(scene.world, scene.wizard, project)
    help_ = project.part(Help)
    owner = scene.world.wizards.get(help_.owner_id)
    if owner is None or owner.retired or owner.secret != scene.wizard.secret:
        return None
    joined = owner.project(help_.project_id)
    return Work.of(scene.world, owner, joined) if joined else None


def only_helps(project: Project) -> bool:
    """A helper who takes no turns of their own."""
    return Help.key in project.parts and not project.part(Help).takes_turns


@takes("project", "hours", Reply)
def work(scene: Scene, move: Move) -> Plan:
    own = scene.project(move.project, _KINDS[move.verb.partition(".")[0]])
    work = work_of(scene, own)
    if work is None:
        raise Refusal(f"The work that {scene.wizard} joined is over. Clear it with /downtime abandon.")
    owner = scene.world.wizards[work.owner_id]
    if only_helps(own):
        raise Refusal(f"{scene.wizard} helps whenever {owner} works on it, so there is nothing more to do.")
    with refusing(scene, work.activity.name):
        _check_can_go_on(scene, owner, work)
        return _plan(scene, move, own, work)


def _check_can_go_on(scene: Scene, owner: Wizard, work: Work) -> None:
    try:
        results.check_can_finish(scene.of(owner), work)
    except Refusal:
        if owner.id == scene.wizard.id:
            raise
        raise Refusal(f"{owner}'s work can't go on just now. Ask their player.") from None


def _plan(scene: Scene, move: Move, own: Project, work: Work) -> Plan:
    walk = making.rehearse(scene, work, "work", questions.given_with(move, work.activity), move.hours)
    title, stop = f"Carry on {'' if work.deed.verb else 'with '}{work.deed.doing}", walk.to_ask_now
    if stop:
        if not stop.question.of_gm:
            raise questions.incomplete(walk, move, stop)
        if not walk.has_moved:
            why = "It waits for the GM's answer to a question. Confirm asks them again."
            why = f"{stop.trouble} Confirm asks the GM again." if stop.trouble else why
            raise AskFirst(title, why, questions.of_the_gm(walk, move, stop, binding=False))
    money, hours = making.quoted(walk)
    if not walk.has_moved and not walk.is_over:
        money = _why_it_stands_still(scene, move, walk)
    chances, (money_back, hours_back) = terms.chances(walk), making.brought(walk)
    risk = losses.risk(walk, chances)
    return Plan(
        title,
        lambda turn: making.make(turn, walk, work, own),
        (
            *questions.answers_so_far(walk),
            *walk.results.changes,
            *_how_far(scene, walk),
            *terms.aid_lines(walk),
        ),
        money=money,
        hours=hours,
        by_the_hour=work.activity.course.by_the_hour,
        chance=chances.passes,
        risk=risk,
        foretell=partial(losses.of_the_roll, walk, chances, terms.roll_in_words(walk)),
        risk_foretold=risk,
        money_back=money_back,
        hours_back=hours_back,
        facts=(list(walk.answered.values()), terms.facts(walk, chances)),
        roll_can_cost=not walk.is_certain and work.activity.has(Payment),
        hints=tuple(questions.unused(walk)),
        consents=_teachers_consent(scene, work, hours),
        form=questions.form_to_change(walk, move),
    )


def _why_it_stands_still(scene: Scene, move: Move, walk: Playing) -> int:
    """Returns a price that is too dear, for the engine to refuse as it does any other."""
    if walk.refusal:
        raise Refusal(walk.refusal)
    if walk.price > scene.wizard.money:
        return walk.price
    if move.hours == 0:
        raise Refusal("The next step takes time. Name some, or leave the time out.")
    more = "the next week" if scene.common.time_by_clock else "the GM's next reward"
    raise Refusal(
        f"{scene.wizard} has no downtime in hand. More comes with {more}, or the GM can add some "
        "with /gm grant."
    )


def _how_far(scene: Scene, walk: Playing) -> Iterator[str]:
    place = walk.place
    helped = [(scene.world.wizards[key], hours) for key, hours in walk.helped.items() if hours]
    if helping := [f"{wizard} for {scene.time(hours)}" for wizard, hours in helped]:
        yield f"Working beside them: {listing(helping)}."
    if walk.is_over:
        yield "That finishes it." if walk.has_succeeded else "That ends it, with nothing made."
    elif place.phase == "time" and walk.time_is_secret:
        yield "Only the GM knows how long it takes. Any time that isn't needed is given back."
    elif place.phase == "time":
        left = scene.time(place.hours_due - place.hours_put, by_the_hour=walk.activity.course.by_the_hour)
        yield f"{left} of work will remain on this step."
    elif place.phase == "dice of the price":
        yield "The next step's price is rolled now, and paid when you next work on it."


def _teachers_consent(scene: Scene, work: Work, hours: int) -> tuple[Consent, ...]:
    teacher = work.teacher(scene.world)
    if not isinstance(teacher, Wizard) or work.spell is None or not hours:
        return ()
    if teacher.retired or not teacher.can_pass_on(work.spell):
        raise Refusal(f"{teacher} can no longer teach that. Use /{COMMAND[work.project.activity]} abandon.")
    return lesson_consents(scene, teacher, work.spell, hours=hours, fee=0)


@takes("project")
def ruling(scene: Scene, move: Move) -> Plan:
    """Its request can't be turned down, so if the work has moved on meanwhile, it simply lapses."""
    own = scene.wizard.project(move.project or "")
    work = work_of(scene, own) if own and (Run.key in own.parts or Help.key in own.parts) else None
    question = standing.question_at(work) if work else None
    if own is None or work is None or question is None or not question.of_gm:
        return Plan("A question that no longer needs an answer", lambda turn: None)
    with refusing(scene, work.activity.name):
        _check_can_go_on(scene, scene.world.wizards[work.owner_id], work)
        walk = making.rehearse(scene, work, "answer", questions.given_with(move, work.activity))
        title = f"The GM's answer about {work.deed.doing}"
        if isinstance(walk.stop, Unanswered) and not walk.answered:
            consent = questions.of_the_gm(walk, move, walk.stop, binding=True)
            raise AskFirst(title, "It waits for the GM.", consent)
        money, hours = making.quoted(walk)
        told = questions.answers_so_far(walk)

    def resolve(turn: Turn) -> None:
        since = len(turn.notes)
        turn.tell(*told)
        making.make(turn, walk, work, own, since=since)

    return Plan(title, resolve, money=money, hours=hours)


@takes("project")
def abandon(scene: Scene, move: Move) -> Plan:
    own = scene.project(move.project)
    plan = projects.abandon(scene, move)
    if Help.key in own.parts:
        return replace(plan, title=f"Stop helping with {projects.name_of(scene, own)}", risk="")
    work = Work.of(scene.world, scene.wizard, own)
    luck, on_failure = work.run.luck, work.activity.course.on_failure
    if luck.must_go_on and not scene.by_gm and losses.has_a_price_ahead(scene, work):
        raise Refusal(
            f"{work.title} has a price still to pay, for a roll that was made or for what it has brought. "
            f"Carry on with /{COMMAND[own.activity]} work, or ask the GM, who can abandon it for you."
        )
    has_open_dice = bool(luck.used or luck.spare) and not work.activity.secret_terms
    fails = luck.has_missed and bool(on_failure)
    lines = ["Its dice stand, and are used again if it is begun anew."] if has_open_dice else []
    if fails:
        lines.append(f"After a missed roll, that counts as failing. {losses.of_failing(scene, work)}".strip())

    def resolve(turn: Turn) -> None:
        plan.resolve(turn)
        making.end(turn, work)
        ended, said = turn.world, len(turn.notes)
        try:
            with refusing(scene, work.activity.name):
                if fails:
                    Playing(turn, work, "answer", Given(), money=0, hours=0).give_up()
        except Unplayable as fault:
            if not scene.by_gm:
                raise
            # Work keeps the rule that it began with, so no edit could free it.
            turn.change(ended)
            del turn.notes[said:]
            turn.whisper("It is abandoned without what its failure brings.", fault.for_gm)

    return replace(plan, resolve=resolve, facts=(fails,), lines=tuple(lines))


def progress(scene: Scene, project: Project) -> Progress:
    work = work_of(scene, project)
    if work is None:
        return Progress(strong(project.title), (OVER,), "waiting")
    owner, question = scene.world.wizards[work.owner_id], standing.question_at(work)
    lines = standing.lines(scene.of(owner), work)
    doing = work.title if owner.id == scene.wizard.id else f"Helping {owner} with {work.deed.doing}"
    if only_helps(project):
        return Progress(doing, lines, "waiting")
    name = work.spell or work.activity.name
    if question and question.of_gm:
        return Progress(doing, lines, "waiting", Offer(f"Ask the GM again: {name}", making.work_on(project)))
    is_ready = question is not None or standing.is_at_its_roll(work)
    label = f"{'Answer' if question else 'Roll' if is_ready else 'Work'}: {name}"
    step, price = Offer(label, making.work_on(project)), partial(standing.price_ahead, scene, work)
    return Progress(doing, lines, "ready" if is_ready else "working", step, price)


def waiting(scene: Scene) -> Iterator[str]:
    for work in Work.all_of(scene.world, scene.wizard):
        if (question := standing.question_at(work)) and not question.of_gm:
            yield f"A choice to make in {work.deed.doing}"


def truth(scene: Scene) -> Iterator[str]:
    for work in Work.all_of(scene.world, scene.wizard):
        yield from standing.secrets(scene, work)
