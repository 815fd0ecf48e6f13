"""Beginning an activity. It costs nothing yet: the quote says what the work will take."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from rules.common import proposals
from rules.common.routines import Again
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.own import budget, campaign
from rules.own.counting.next_roll import NextRoll
from rules.own.counting.outlay import goes_by_dice, outlay
from rules.own.counting.supposing import Outset
from rules.own.formulas.arithmetic import word_key
from rules.own.mistakes import Fault
from rules.own.play import agreeing, breaks, joining, locks, making, pricing, questions, results, subjects
from rules.own.play.answers import Unpriced
from rules.own.play.cards import assumed, losses, standing, terms
from rules.own.play.faults import refusing
from rules.own.play.playing import Playing
from rules.own.play.questions import Reply, Which
from rules.own.play.subjects import Subject, Way
from rules.own.vocabulary import inputs
from rules.own.vocabulary.inputs import Need
from rules.own.vocabulary.others import TEACHER_ID
from rules.own.walking import shopping
from rules.own.walking.work import Work
from rules.plans import AskFirst, Consent, Incomplete, Plan, Procedure, Repeats
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.deeds import as_a_verb
from rules.words.text import listing, percent, strong
from rules.world.items import Item, Teacher
from rules.world.spells import Spell
from rules.world.wizards import COMMAND, Wizard
from rules.world.wizards import Activity as Kind

_MOST_WAYS = 12
_APPROVAL = "approval"
_WHAT_IT_IS = attrgetter("activity", "spell", "title")  # of a project


class _Unmet(Refusal):
    def __init__(self, text: str, reads: frozenset[str]) -> None:
        super().__init__(text)
        self.reads_helpers = "helpers" in reads


def procedure(kind: Kind, *options: str | type[Options]) -> Procedure:
    return takes(*options, Which, Reply, Again, joining.Helping)(partial(_start, kind))


def check_needs(scene: Scene, work: Work, needs: tuple[Need, ...]) -> None:
    walk = standing.looking_at(scene, work)
    for need in needs:
        budget.charge(work.activity, need.holds.pieces)
        if not walk.value(need.holds):
            why = inputs.said(need.otherwise, scene.world, walk.value)
            # A spell that is only supposed is named by its level, which the sentence may give again.
            why = re.sub(r"a spell of level \d+(\W?)(?=,? (?:which )?is of )", r"That spell\1", why)
            raise _Unmet(why, need.holds.reads)


def check_can_begin(scene: Scene, work: Work) -> None:
    activity, project = work.activity, work.project
    for other in scene.wizard.projects:
        is_alike = _WHAT_IT_IS(other) == _WHAT_IT_IS(project)
        if is_alike and (project.activity != "grimoires" or other.item == project.item):
            command = COMMAND[project.activity]
            raise Refusal(
                f"{scene.wizard} has already begun that. Carry on with /{command} work, or use "
                f"/{command} abandon."
            )
    results.check_can_finish(scene, work)
    locks.check_open(work.facts(scene), activity)
    check_needs(scene, work, activity.needs)


def _start(kind: Kind, scene: Scene, move: Move) -> Plan:
    """With no way named, the first that is open and can be paid for. The others are buttons on its quote."""
    ways, shut = _ways(kind, scene, move)
    too_dear: list[Plan] = []
    refused: list[Refusal] = []
    for way, subject in ways[:_MOST_WAYS]:
        try:
            with refusing(scene, way.listed.written.name):
                plan = _plan(scene, move, way, subject)
        except Incomplete:
            raise
        except Refusal as refusal:
            refused.append(refusal)
            continue
        if plan.money > scene.wizard.money:
            too_dear.append(plan)
        elif subject.proposal or move.granted:
            return plan
        else:
            return replace(plan, instead=_other_ways(kind, scene, move, way))
    if too_dear:
        return min(too_dear, key=lambda plan: plan.money)
    raise [*refused, *shut][0]


def _ways(kind: Kind, scene: Scene, move: Move) -> tuple[list[tuple[Way, Subject]], list[Refusal]]:
    """The ways that the move allows, and why the other activities have none."""
    candidates = subjects.activities_for(scene, kind, move)
    if kind == "other" and len(candidates) > 1:
        raise Refusal(f"Name the activity: {listing((one.written.name for one in candidates[:15]), 'or')}.")
    ways: list[tuple[Way, Subject]] = []
    shut: list[Refusal] = []
    for listed in candidates:
        try:
            with refusing(scene, listed.written.name):
                subject = subjects.subject_of(scene, move, listed)
            ways += [(way, subject) for way in subjects.ways_of(scene, move, listed, subject.spell)]
        except Refusal as refusal:
            shut.append(refusal)
    return ways, shut


def _other_ways(kind: Kind, scene: Scene, move: Move, chosen: Way) -> tuple[Offer, ...]:
    """A move is pinned to its way before it is quoted, so the others are looked for without that."""
    loose = move.but(source=None, teacher=None, activity_name=chosen.listed.id if kind == "other" else None)
    ways, _ = _ways(kind, scene, loose)
    return tuple(Offer(way.label, way.on(move)) for way, _ in ways[:_MOST_WAYS] if way != chosen)


def _plan(scene: Scene, move: Move, way: Way, subject: Subject) -> Plan:
    work = subjects.new_work(scene, way, subject)
    if isinstance(way.source, Wizard) and TEACHER_ID in work.activity.reads:
        agreeing.ask_for_their_sheet(scene, move.granted, work, way.source, TEACHER_ID)
        work = work.with_run(at=work.run.at.but(values=work.run.at.values | {TEACHER_ID: way.source.id}))
    if not work.helped and not joining.Helping.of(move).helpers:
        return _plan_for(scene, move, way, subject, work)
    return _plan_with_helpers(scene, move, way, subject, work)


def _plan_with_helpers(scene: Scene, move: Move, way: Way, subject: Subject, work: Work) -> Plan:
    owner, helpers = scene.wizard, joining.taken_on(scene, move, work)
    if helpers:
        scene = replace(scene, world=scene.world.put(*helpers))
        work = work.with_run(helpers=[one.id for one in helpers])
    for helper in helpers:
        try:
            check_needs(work.facts(scene).about(helper).scene, work, work.activity.helpers_needs)
        except Refusal as refusal:
            raise Refusal(f"{helper} can't help. {refusal}") from None
    try:
        plan = _plan_for(scene, move, way, subject, work)
    except _Unmet as unmet:
        form = joining.with_menu(scene, move, work, None) if unmet.reads_helpers else None
        if form is None or len(helpers) >= joining.most(scene, work):
            raise
        raise Incomplete(f"{unmet}\nHelp may make up for that. Pick who helps.", form) from None

    def resolve(turn: Turn) -> None:
        for helper in helpers:
            turn.put(turn.world.wizards[helper.id].with_project(helper.projects[-1]))
            turn.tell(f"{helper} joins {work.deed.of(owner)}.", joining.terms(work, owner, helper), to=helper)
        plan.resolve(turn)

    lines = (*plan.lines, *(joining.terms(work, owner, one) for one in helpers))
    form, facts = joining.with_menu(scene, move, work, plan.form), (*plan.facts, *helpers)
    # The first work is quoted once the helpers have joined, since it takes their time too.
    return replace(
        plan, resolve=resolve, lines=lines, form=form, facts=facts, begins=None if helpers else plan.begins
    )


def _plan_for(scene: Scene, move: Move, way: Way, subject: Subject, work: Work) -> Plan:
    activity, title = work.activity, work.own_deed.title
    check_can_begin(scene, work)
    walk = making.rehearse(scene, work, "start", questions.given_with(move, activity))
    proposal, stop = subject.proposal, walk.to_ask_now
    # Work that has already changed the sheet has begun, and waits at the need as it would after a price.
    if walk.refusal and walk.is_certain and not stop and walk.turn.wizard == scene.wizard:
        raise _Unmet(walk.refusal, activity.course.reads)
    if isinstance(stop, Unpriced):
        raise pricing.ask_the_gm(walk, move, stop, title)
    if stop:
        if not stop.question.of_gm:
            lacking = questions.incomplete(walk, move, stop)
            if walk.refusal and "helpers" in activity.course.reads:
                lacking.form = joining.with_menu(scene, move, work, lacking.form) or lacking.form
            raise lacking
        if proposal and proposals.KEY not in move.granted:
            consent = proposal.consent
        else:
            consent = questions.of_the_gm(walk, move, stop, binding=False)
        raise AskFirst(title, "The GM is asked something first. Then you see the terms, and decide.", consent)
    begun = making.as_it_stands(walk) if walk.is_certain and not walk.is_over else None
    lines = [*_about(scene, way, subject), *questions.answers_so_far(walk), *walk.results.changes]
    ahead = making.looking_ahead(walk.turn.scene, begun) if begun else walk
    chances = terms.chances(ahead) if begun else NextRoll()
    price = _price_ahead(walk.turn.scene, ahead) if begun else {}
    lines += (*price, *_ahead(ahead, chances)) if begun else _left_to_chance(walk)
    lines += terms.aid_lines(walk)
    roll = terms.roll_in_words(ahead) if begun else ""
    warning = tuple(breaks.warning(scene, begun)) if begun else ()
    further_on = tuple(losses.further_on(ahead)) if begun else ()
    money, hours = making.quoted(walk)
    if begun and walk.money + begun.project.money_needed > scene.wizard.money:
        money = walk.money + begun.project.money_needed  # so that it is refused as any move that is too dear
    money_back, hours_back = making.brought(walk)
    unset = assumed.in_work(walk, work.facts(scene))
    meant = {"activity_name": activity.name}
    if way.source:
        meant["source" if isinstance(way.source, Item) else "teacher"] = way.source.id
    return Plan(
        title,
        lambda turn: making.make(turn, walk, work, None),
        tuple(lines),
        money=money,
        hours=hours,
        by_the_hour=activity.course.by_the_hour,
        foretell=lambda: (
            *(losses.of_the_roll(ahead, chances, roll) if begun else ()),
            *further_on,
            *warning,
        ),
        price_said=(ahead.money, ahead.hours_spent) if begun else (0, 0),
        beside_work=price,
        price_in_words=terms.price(scene, activity, ahead.money, ahead.hours_spent),
        money_back=money_back,
        hours_back=hours_back,
        facts=(
            activity.frozen,
            subject.spells,
            list(walk.answered.values()),
            terms.facts(ahead, chances),
            *walk.results.shared,
        ),
        repeats=_repeats(scene, move, walk, ahead) if making.can_repeat(work) else None,
        leaves=walk.turn.world if begun and walk.results.shared else None,
        hints=(
            *(proposal.hints if proposal else ()),
            *assumed.lines(unset),
            *questions.unused(walk),
            *pricing.passed_over(walk),
        ),
        assumed=tuple(unset),
        consents=tuple(_consents(scene, move, walk, subject)),
        begins=begun.project if begun else None,
        form=questions.form_to_change(walk, move),
        meant=meant,
        outlay=partial(_outlay, scene, work),
    )


def _repeats(scene: Scene, move: Move, walk: Playing, ahead: Playing) -> Repeats:
    work, verb = walk.work, as_a_verb(walk.activity.name)
    is_approved = _APPROVAL in move.granted or scene.by_gm
    return Repeats(
        work.deed.title if work.spell else strong(work.activity.name),
        work.project.id,
        work.activity.frozen,
        ahead.money,
        ahead.hours_spent,
        doing="" if " " in verb or work.spell else verb,
        answers=tuple(questions.answers_so_far(walk)),
        granted=(*questions.gms_answers(move), *[_APPROVAL] * is_approved),
        buys=tuple(ahead.results.bought),
    )


def _outlay(scene: Scene, work: Work) -> str:
    activity = work.activity
    if any(
        term in activity.secret_terms for step in activity.course.steps for term in (step.cost, step.time)
    ):
        return "Only the GM knows all that it takes."
    walk = outlay(Outset(activity, work.facts(scene), work.run.at.place(), {}))
    if walk is None:
        return "As things stand it may never succeed. /activity show has the rule."
    price = terms.price(scene, walk.activity, walk.money, walk.time) or "No time"
    rough = "about " if walk.is_rough or walk.assumed else ""
    luck = ", if the dice go well" if walk.rolls and goes_by_dice(activity.course) else ""
    return f"{rough}{price}{'' if walk.money else ', and no money'}{luck}."


def lesson_price(scene: Scene, spell: Spell, teacher: Teacher) -> int | None:
    """What the teacher's fee adds, since a rule may take it as a rate, or have a usual fee of its own."""
    rules = campaign.rules_of(scene.world.charter).open("learning")
    listed = next((one for one in rules if "teacher" in one.activity.sources), None)
    matters = "teacher.has_fee" if teacher.fee is None else "teacher.fee"
    if listed is None or matters not in listed.activity.reads:
        return teacher.fee or 0
    try:
        paid, unpaid = (
            making.looking_ahead(scene, subjects.new_work(scene, Way(listed, one), Subject(spell))).money
            for one in (teacher, teacher.but(fee=0))
        )
    except (Fault, Refusal):
        return None
    return paid - unpaid or (None if teacher.fee else 0)


def _about(scene: Scene, way: Way, subject: Subject) -> Iterator[str]:
    written = way.listed.written
    # The title has the deed, which may not tell this rule from another of its kind.
    if (
        subject.spell
        and written.kind != "other"
        and campaign.rules_of(scene.world.charter).open(written.kind)[1:]
    ):
        yield f"Rule: {written.name}"
    if written.description:
        yield written.description
    if way.source:
        yield way.sentence
    elif subject.book:
        yield f"{'In' if subject.spell else 'From'} {subject.book}."
    yield from subject.look.lines
    if subject.spells:
        more = f" and {len(subject.spells) - 12} more" if len(subject.spells) > 12 else ""
        yield f"It will hold {', '.join(map(str, subject.spells[:12]))}{more}."
    elif written.makes == "book":
        yield f"{strong(subject.title)} will be blank. To write spells in it now, fill in the spells option."


def _price_ahead(scene: Scene, walk: Playing) -> dict[str, str]:
    """The line that gives it, and what is left to say once the first work has given it."""
    price, course = terms.price(scene, walk.activity, walk.money, walk.hours_spent), walk.activity.course
    if not price:
        return {}
    price += ", paid as you work" if walk.money else ""
    later = course.steps[walk.place.step + 1 :]
    has_more = terms.step_at_its_roll(walk) is None or course.goal or not all(one.is_free for one in later)
    if has_more and not walk.is_over:
        return {f"To begin with, it takes {price}.": "Later steps can take more time or money."}
    return {f"It takes {price}.": ""}


def _ahead(walk: Playing, chances: NextRoll) -> Iterator[str]:
    if walk.place.phase in ("pay", "time") and walk.time_is_secret:
        yield "Only the GM knows how long it takes."
    yield from walk.results.changes
    if chances.passes is not None:
        yield f"Chance: {percent(chances.passes)}"


def _left_to_chance(walk: Playing) -> Iterator[str]:
    if walk.is_over or walk.place.phase != "dice of the price":
        return
    written = walk.activity.written.steps[walk.place.step]
    yield from terms.rolled_price(walk)
    rolled = "price" if written.cost else "time"
    yield f"Confirm rolls for the {rolled}. Nothing is paid until you work on it."


def _consents(scene: Scene, move: Move, walk: Playing, subject: Subject) -> Iterator[Consent]:
    if subject.proposal:
        yield subject.proposal.consent
    elif not scene.by_gm and _needs_approval(scene, walk):
        form = questions.form_to_change(walk, move)
        approval = Consent(
            _APPROVAL,
            (f"{scene.wizard} asks to begin {walk.work.deed.doing}",),
            blanks=form.blanks if form else (),
            answer=(lambda _, answers: form.fill(answers)) if form else None,
        )
        yield pricing.with_listing(walk, approval)


def _needs_approval(scene: Scene, walk: Playing) -> bool:
    holds, at_the_start = walk.activity.approval_if, standing.looking_at(scene, walk.work)
    if holds is None:
        return bool(walk.activity.written.approval)
    for question, answer in reversed(walk.answered.items()):
        at_the_start.place.values[question.name] = answer
        if question in walk.given_prices and not shopping.ware_of(walk, question):
            # The GM has priced it, which is as good as listed.
            at_the_start.place.values[f"listed:{word_key(str(walk.read(question.price_of)))}"] = True
    return bool(at_the_start.value(holds))
