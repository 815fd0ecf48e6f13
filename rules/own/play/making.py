"""Rehearsing a move for its quote, and then making it and telling of it."""

from dataclasses import replace

from rules import limits
from rules.common import routines
from rules.library.teaching import give_lesson
from rules.moves import Move, Offer
from rules.own import campaign
from rules.own.formulas.arithmetic import word_key
from rules.own.play import questions
from rules.own.play.answers import Given, Refused, Unanswered
from rules.own.play.cards import headlines, standing
from rules.own.play.cards.headlines import Headline
from rules.own.play.faults import refusing
from rules.own.play.playing import Manner, Playing
from rules.own.play.supplies import gives_items
from rules.own.stored import Sheet, work_key
from rules.own.walking.position import Position, Run
from rules.own.walking.work import Work
from rules.scene import Scene
from rules.turn import Note, Turn
from rules.words.text import listing
from rules.world.items import Item
from rules.world.wizards import COMMAND, Project, Wizard

RULING = "downtime.rule"  # the GM's answer to a question that comes up midway


def work_on(project: Project) -> Move:
    return Move(verb=f"{COMMAND[project.activity]}.work", project=project.id)


def can_repeat(work: Work) -> bool:
    """A spell is learned once, and a book is wanted once."""
    return work.project.activity in ("other", "scrolls")


def rehearse(scene: Scene, work: Work, manner: Manner, given: Given, hours: int | None = None) -> Playing:
    """Goes as far as is certain, on a turn that is thrown away."""
    # The character may be as they would be, with more time or less money.
    if scene.world.wizards.get(scene.wizard.id) is not scene.wizard:
        scene = replace(scene, world=scene.world.put(scene.wizard))
    most_hours = limits.HOURS if hours is None else hours
    walk = Playing(Turn(scene, _no_dice), work, manner, given, hours=most_hours, dry=True)
    walk.go()
    return walk


def make(
    turn: Turn, rehearsed: Playing, work: Work, own: Project | None, *, since: int | None = None
) -> None:
    """`own` is the worker's project: the work's, or the one by which they help. A start has none yet.

    The engine has charged the quoted price. It is handed back, so that the walk pays each step as it comes.
    """
    money, hours = quoted(rehearsed)
    turn.credit(money=money, hours=hours)
    since = len(turn.notes) if since is None else since
    if own:
        routines.keep_answers(turn, own, questions.to_keep(rehearsed))
    with refusing(turn.scene, work.activity.name):
        walk = Playing(
            turn, work, rehearsed.manner, rehearsed.given, money=rehearsed.money, hours=rehearsed.hours_spent
        )
        walk.go()
        _teach(turn, walk)
        _keep_count(turn, walk, work)
        for key, helped in walk.helped.items():
            if helped:
                helper = turn.world.wizards[key]
                turn.tell(
                    f"{helper} puts {turn.scene.time(helped)} into {work.deed.of(turn.wizard)}.", to=helper
                )
        product = _finish(turn, walk) if walk.is_over else ""
        only_begins = own is None and not walk.is_over and not walk.results.first_line
        aloud, in_full = (f"{turn.wizard} begins {deed.doing}." for deed in (work.deed, work.own_deed))
        headline = Headline(aloud, in_full) if only_begins else headlines.of_a_move(walk, product)
        story = len(turn.notes)
        turn.tell(*filter(None, [headline.cost]))
        happened = len(turn.notes)
        if not walk.is_over:
            _rest(turn, walk, own)
        elif can_repeat(work) and turn.wizard.order is None and work.owner_id == turn.wizard.id:
            turn.offers.append(routines.every_week(work.project))
    turn.as_routine(story)
    if walk.is_over and walk.has_succeeded:
        _chronicle(turn, walk, headline)
    standing_lines = turn.notes[happened:]
    is_news = walk.is_over or own is None or bool(turn.opening or walk.results.first_line)
    is_news |= any(note.audience == "table" for note in turn.notes[since:])
    if is_news and not turn.is_private:
        first = Note("table", headline.aloud, in_full=headline.in_full)
    else:
        first = Note("player", headline.in_full, turn.wizard.id)
    turn.notes.insert(since, first)
    turn.in_short[first.text] = headline.in_short
    if only_begins:
        turn.opening = [first, *standing_lines]
    if any(note.audience == "gm" for note in turn.notes[since:]):
        turn.tell_first(since, "gm", headline.aloud)
    if work.owner_id != turn.wizard.id:
        turn.tell_first(since, "player", headline.aloud, to=turn.world.wizards[work.owner_id])


def _teach(turn: Turn, walk: Playing) -> None:
    """A teacher who is another player's character spends as long as their pupil did."""
    teacher, spell = walk.work.teacher(turn.world), walk.work.spell
    if isinstance(teacher, Wizard) and spell and walk.hours_spent:
        give_lesson(turn, teacher, spell, hours=min(walk.hours_spent, teacher.hours), fee=0)


def _chronicle(turn: Turn, walk: Playing, headline: Headline) -> None:
    """Spells, books, goals reached and things made with the GM's approval. A rule marks the rest itself.

    The table hears no item's name, and "finishes Crafting" is no story, so what was made is the GM's to read.
    """
    work, written, kind = walk.work, walk.activity.written, walk.activity.written.kind
    owner = turn.world.wizards[work.owner_id]

    def made() -> list[Item]:
        return [one for one in turn.world.held_by(owner.id) if one != turn.before.items.get(one.id)]

    if any(mark.line == walk.results.first_line != "" for mark in turn.marks):
        return
    if work.spell and kind in ("research", "learning"):
        # A rule's own first line may be all that the table hears.
        line = headline.bare if walk.results.first_line else ""
        turn.chronicle("research" if kind == "research" else "learning", work.spell, line=line, whose=owner)
    elif kind == "grimoires":
        for book in (one for one in made() if one.kind == "grimoire" and one.id not in turn.before.items):
            turn.chronicle("book", book, aside=book.description, whose=owner)
    elif kind == "other" and (written.goal or (written.approval and gives_items(walk.activity))):
        # The name of an activity that asks nothing says what was achieved, as "Raise the tower" does.
        is_named = written.goal and not any(step.questions for step in walk.activity.course.steps)
        if walk.results.first_line or is_named:
            turn.chronicle("deed", line=headline.bare, truth=listing(made()), whose=owner)
        elif written.approval and made():
            turn.chronicle(
                "deed", line=f"{owner} now has {listing(made())}, from {work.deed.doing}.", whose=owner
            )


def _keep_count(turn: Turn, walk: Playing, work: Work) -> None:
    """What later work may ask about this: that its spell is a new one, and the time put into it."""
    sheet = turn.wizard.part(Sheet)
    if work.spell and work.run.at.values.get("spell.is_new") and work.spell.id not in sheet.proposed:
        turn.put_part(sheet.but(proposed=(*sheet.proposed, work.spell.id)))
    name = word_key(work.activity.name)
    if any(f"worked:{name}" in one.activity.reads for one in campaign.rules_of(turn.world.charter).weekly):
        for key, hours in {turn.wizard.id: walk.hours_spent, **walk.helped}.items():
            if hours:
                worker = turn.world.wizards[key]
                worked = dict(worker.part(Sheet).worked)
                worked[name] = worked.get(name, 0) + hours
                turn.put(worker.with_part(worker.part(Sheet).but(worked=tuple(worked.items()))))


def quoted(rehearsed: Playing) -> tuple[int, int]:
    """Money and hours. What a move gains and then spends needn't be in hand beforehand."""
    return min(rehearsed.money, rehearsed.purse), min(rehearsed.hours_spent, rehearsed.bank)


def brought(rehearsed: Playing) -> tuple[int, int]:
    """The money and hours that the move is certain to bring."""
    after, (money, hours) = rehearsed.turn.wizard, quoted(rehearsed)
    return after.money - rehearsed.purse + money, after.hours - rehearsed.bank + hours


def as_it_stands(walk: Playing, at: Position | None = None) -> Work:
    place = walk.place
    before_secret = walk.before_secret.to_store() if walk.before_secret else None
    at = at or walk.resting_place
    return walk.work.with_run(
        at=at.to_store(), before_secret=before_secret, luck=walk.kept.luck
    ).with_project(
        hours=place.hours_put,
        hours_needed=0 if walk.time_is_secret else place.hours_due,
        money_needed=walk.price if place.phase == "pay" else 0,
    )


def end(turn: Turn, work: Work, *, is_finished: bool = False) -> None:
    """The dice of unfinished work are kept for the next try at it."""
    owner, luck = turn.world.wizards[work.owner_id].without_project(work.project), work.run.luck
    for helper, helping in work.helpers(turn.world):
        turn.put(helper.without_project(helping))
        if helper.id != turn.wizard.id:
            turn.tell(f"{work.deed.of(owner)}, which {helper} had joined, is over.", to=helper)
    sheet, key = owner.part(Sheet), work_key(work.activity.key, work.spell)
    standing = sheet.standing_dice | {key: () if is_finished else (*luck.used, *luck.spare)}
    standing = {name: dice for name, dice in standing.items() if dice}
    turn.put(owner if standing == sheet.standing_dice else owner.with_part(sheet.but(standing_dice=standing)))


def _finish(turn: Turn, walk: Playing) -> str:
    results, succeeded = walk.results, walk.has_succeeded
    end(turn, walk.work, is_finished=True)
    results.count_the_try(succeeded=succeeded)
    # An activity that can't fail keeps the colour of its last roll.
    if not succeeded or walk.activity.written.kind != "other" or turn.tone == "plain":
        turn.tone = "good" if succeeded else "bad"
    return results.product() if succeeded else ""


def _waits_only_for_means(wizard: Wizard, walk: Playing) -> bool:
    """Whether it stopped before a price that is in hand, with no spell, rule or condition in the way."""
    has_one_rule = sum(Run.key in project.parts for project in wizard.projects) == 1
    is_free = has_one_rule and not wizard.conditions and wizard.id == walk.work.owner_id
    is_plain = not (walk.work.spell or walk.activity.makes or walk.refusal)
    has_the_means = wizard.hours > 0 and walk.price <= wizard.money
    return is_free and is_plain and has_the_means and walk.place.phase == "pay"


def _rest(turn: Turn, walk: Playing, own: Project | None) -> None:
    work = as_it_stands(walk)
    if own is None or own.id == work.project.id:
        turn.save(work.project)
    else:
        turn.put(turn.world.wizards[work.owner_id].with_project(work.project))
    mine = own or work.project
    turn.tell(*standing.lines(turn.scene, work), *filter(None, [walk.refusal]))
    if isinstance(walk.stop, Refused) and walk.stop.question.of_gm:
        turn.offer("Ask the GM again", work_on(mine))
    elif isinstance(walk.stop, Unanswered) and walk.stop.question.of_gm:
        turn.ask(Move(verb=RULING, project=mine.id))
    elif isinstance(walk.stop, Unanswered):
        for label, answer in questions.quick_answers(walk, walk.stop):
            turn.offer(label, work_on(mine).but(answer=answer))
        turn.offer("Answer", work_on(mine))
    else:
        label = "Work on it" if own is None else "Carry on"
        turn.offers.append(Offer(label, work_on(mine), is_open=_waits_only_for_means(turn.wizard, walk)))
        # An order is worth offering at the start, and whenever the time in hand won't do.
        is_short = turn.wizard.hours < max(1, work.project.hours_needed)
        if turn.wizard.order is None and (own is None or is_short):
            turn.offers.append(routines.every_week(mine) if can_repeat(work) else routines.until_done(mine))


def _no_dice(sides: int) -> int:
    raise AssertionError("A rehearsal stops before any die")


def looking_ahead(scene: Scene, work: Work) -> Playing:
    """As far as the first die or question, whether or not the character has the money and the time."""
    return rehearse(scene, work, "ahead", Given())
