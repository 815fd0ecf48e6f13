"""Answering a request: approve, amend, reject, and the player's own review or withdrawal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row

from models.tables import outbox, requests
from rules import limits
from rules.common import proposals
from rules.goods import trades
from rules.moves import Move
from rules.plans import PICKED, Answers, Blank, Consent, Incomplete, Pick
from rules.play import engine, seals
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import cut
from services.core import preferences
from services.core.cards import Card, FormView, mention
from services.core.store import Store
from services.core.transactions import NOT_YOURS, Caller, CampaignReader, CampaignWriter
from services.heavy_work.workers import heavy
from services.journal import record
from services.journal.record import player_key
from services.moves import first_moves, open_requests, own_consent, quotes
from services.moves.faults import keeping_the_dice, telling_the_gm
from services.requests import unsealed

_REASON = Blank("reason", "Why? The player will read this", long=True)
_NOTHING = Blank("nothing", "Already answered. Submit to tell the player")


@telling_the_gm
@keeping_the_dice
async def approve(store: Store, caller: Caller, request_id: str, *, answers: Answers | None = None) -> Card:
    """With `answers`, from the form that `open_amend` gives, it is approved as amended."""
    try:
        return await _approve(store, caller, request_id, answers, None)
    except _SearchFirst as undone:
        return await _approve(store, caller, request_id, answers, await heavy(undone.search))


@dataclass
class _SearchFirst(Exception):
    """The approval leads to a request that offers the nearest spells, too slow to find under the lock."""

    search: Callable[[], Sequence[Pick]]


async def _approve(
    store: Store, caller: Caller, request_id: str, answers: Answers | None, picks: Sequence[Pick] | None
) -> Card:
    async with store.change(caller) as writer:
        row = await _to_answer(writer, request_id)
        scene, move, consent = _as_it_stands(writer, row)
        card = Card.model_validate(row.card)
        if consent is None or consent.warning in ("", *card.lines) or row.teacher_id:
            return await _answer(writer, row, scene, move, consent, answers, picks)
        warned = card.but(lines=(*card.lines, consent.warning))
        await open_requests.mark(writer, row.id, "open", card=warned.stored())
    # This is raised after the commit, so the warning is stored and the next answer goes through.
    raise Refusal(f"This is new since it was asked. {consent.warning} Answer again when you have decided.")


async def pick(
    store: Store, caller: Caller, request_id: str, key: str, *, answers: Answers | None = None
) -> Card:
    """Approves in one of the further ways that the request's card offers."""
    return await approve(store, caller, request_id, answers={**(answers or {}), PICKED: key})


async def open_pick(store: Store, caller: Caller, request_id: str, key: str) -> FormView:
    async with store.read(caller) as reader:
        *_, consent = _as_it_stands(reader, await _to_answer(reader, request_id))
    for one in await reader.in_a_thread(consent.picks) if consent and consent.picks else ():
        if one.key == key:
            return FormView(title=one.label, blanks=one.blanks)
    raise Refusal("That answer no longer fits. Choose another in /gm inbox.")


async def approve_if_routine(store: Store, caller: Caller, request_id: str) -> bool:
    """What is routine may have changed since it was asked. Returns False if it goes back to the player."""
    async with store.read(caller) as reader:
        *_, consent = _as_it_stands(reader, await _to_answer(reader, request_id))
    if consent and not consent.routine:
        raise Refusal("It is no longer routine, so answer it by itself.")
    await approve(store, caller, request_id)
    async with store.read(caller) as reader:
        return bool((await _find(reader, request_id)).status == "approved")


async def open_amend(store: Store, caller: Caller, request_id: str, inbox_page: str = "") -> FormView:
    async with store.read(caller) as reader:
        row = await _to_answer(reader, request_id)
        *_, consent = _as_it_stands(reader, row)
        if _overtaken(row, consent):
            return FormView(title=row.title, blanks=(_NOTHING,))
        if consent is None or not consent.blanks:
            raise Refusal("There is nothing left to amend. Approve it or reject it in /gm inbox.")
        return FormView(title=row.title, blanks=consent.blanks)


async def open_reject(store: Store, caller: Caller, request_id: str, inbox_page: str = "") -> FormView:
    async with store.read(caller) as reader:
        await _to_answer(reader, request_id)
        return FormView(title="Turn this down", blanks=(_REASON,))


async def reject(store: Store, caller: Caller, request_id: str, *, answers: Answers) -> Card:
    async with store.change(caller) as writer:
        row = await _to_answer(writer, request_id)
        if row.binding:
            raise Refusal("This can't be turned down. Answer it, or take the move back with /gm undo.")
        await open_requests.mark(writer, request_id, "rejected", answered_by=caller.user_id)
        who = str(writer.world.wizards[row.teacher_id]) if row.teacher_id else "The GM"
        reason = cut(answers.get("reason", ""), limits.DESCRIPTION)
        told = [f"{who} turned down: {row.title}", *filter(None, [reason])]
        wizard_id = row.wizard_id if row.wizard_id in writer.world.wizards else player_key(row.player_id)
        record.add_entry(writer, "request.reject", told[0], wizard_id=wizard_id, told=told, unread=True)
        await _ping_asker(writer, row)
        return writer.card(f"Turned down: {Card.model_validate(row.card).title}").but(settles="Turned down")


async def withdraw(store: Store, caller: Caller, request_id: str) -> Card:
    async with store.change(caller) as writer:
        row = await _own(writer, request_id)
        if row.binding:
            raise Refusal("That is done, and only waits for the GM to say what came of it.")
        await open_requests.mark(writer, request_id, "withdrawn", answered_by=caller.user_id)
        await writer.connection.execute(writer.delete(outbox, outbox.c.move_id == request_id))
        if wizard := writer.world.wizards.get(row.wizard_id):
            move = Move.model_validate(row.move)
            writer.world = proposals.without_offered_spell(writer.scene(wizard), move)
        return writer.card(f"Withdrawn: {row.title}")


async def review(store: Store, caller: Caller, request_id: str) -> Card:
    """The quote for terms that the GM amended."""
    async with store.change(caller) as writer:
        row = await _own(writer, request_id)
        if row.status != "offered":
            raise Refusal("That hasn't been answered yet. You will be pinged when it is.")
        move = Move.model_validate(row.move)
        scene = quotes.scene_for(writer, row.wizard_id, row.player_id, move)
        return await quotes.put_forward(writer, scene, move, row.id)


async def _answer(
    writer: CampaignWriter,
    row: Row[Any],
    scene: Scene,
    move: Move,
    consent: Consent | None,
    typed: Answers | None,
    picks: Sequence[Pick] | None,
) -> Card:
    """Gives the consent, then makes the move if its terms are those that the player confirmed."""
    amended, seal = False, row.seal
    if consent and consent.teacher_id == row.teacher_id and not _overtaken(row, consent):
        asked = engine.quote_of(scene, move, engine.draft(scene, move))
        if not move.agreed and unsealed.showed(Card.model_validate(row.card), scene, asked):
            seal = seal if row.teacher_id else asked.seal
        elif not row.binding and move.agreed.get(consent.key) != seals.of_consent(scene, asked.plan, consent):
            why = "The terms have changed since this was asked, so it goes back to the player."
            card = await _offer(writer, row, move, f"{why} If they still want it, you are asked again.")
            return card.but(title="Nothing is agreed yet.")
        defaults = {blank.key: blank.default for blank in consent.blanks}
        answers = {key: (typed or {}).get(key, default) for key, default in defaults.items()}
        if typed and PICKED in typed:
            answers |= typed
        elif any(blank.required and not answers[blank.key] for blank in consent.blanks):
            raise Refusal("That can't be approved with a blank in it. Amend it, or reject it, in /gm inbox.")
        amended = answers != defaults and not consent.binding and not consent.is_the_outcome
        amended &= not (PICKED in answers and consent.picks_approve)
        turn = Turn(scene, writer.dice)
        move = consent.answer(turn, answers) if consent.answer else move
        if turn.world is not turn.before:
            title = f"The GM rules on: {row.title}"
            await record.publish(writer, turn, "request.rule", title, undoable=False)
            scene = replace(writer.scene(scene.wizard), by_gm=False)
        move = engine.granting(scene, move, consent.key)
        if amended and not consent.asks_facts:
            _check_possible(scene, move)
    try:
        quote = engine.quote(scene, move)
    except Refusal as refusal:
        if row.teacher_id and consent and consent.asks_facts:  # why not is the asker's affair
            return await _offer(writer, row, move, "The player now sees the terms, and decides.")
        if row.teacher_id:
            raise _fell_through(writer, row) from None
        if row.binding:
            raise
        why = f"It can't be done yet, so it waits for the player. {refusal}"
        if isinstance(refusal, Incomplete):
            why = "The player has a question to answer, and then sees the terms."
        return await _offer(writer, row, move, why)
    goes_on = quote.consent and own_consent.plays(writer, row.player_id)
    if not row.binding and (amended or quote.seal != seal or goes_on):
        return await _offer(writer, row, move, "The player now sees the terms, and decides.")
    if quote.consent:
        if picks is None and quote.consent.picks:
            raise _SearchFirst(quote.consent.picks)
        await open_requests.mark(writer, row.id, "approved", answered_by=writer.user_id)
        await open_requests.file(writer, scene, move, picks=picks)
        card = writer.card("Agreed.", "It needs one more answer, which has been asked for.")
        return card.but(settles="Approved")
    card, move_id = await quotes.make(writer, scene, move, quote.plan)
    await open_requests.mark(writer, row.id, "approved", answered_by=writer.user_id, made_as=move_id)
    is_done = row.binding or (consent and consent.is_the_outcome)
    buttons = card.buttons if own_consent.plays(writer, row.player_id) else ()
    card = card.but(buttons=buttons, settles="Done" if is_done else "Approved")
    return first_moves.offered(writer, row.wizard_id, card, move_id) if move.verb in quotes.ARRIVALS else card


def _check_possible(scene: Scene, move: Move) -> None:
    """Refuses an amendment that makes the move impossible. One that the player can't yet afford is fine."""
    try:
        engine.draft(scene, move)
    except Incomplete:
        return
    except Refusal as refusal:
        raise Refusal(f"As amended it couldn't be done, so the request is still open. {refusal}") from None


async def _offer(writer: CampaignWriter, row: Row[Any], move: Move, why: str) -> Card:
    await open_requests.mark(writer, row.id, "offered", answered_by=writer.user_id, move=move.stored())
    if own_consent.plays(writer, row.player_id):
        scene = quotes.scene_for(writer, row.wizard_id, row.player_id, move)
        with suppress(Refusal):  # then it waits in their home, like anyone's
            return (await quotes.put_forward(writer, scene, move, row.id)).but(settles="Answered")
    else:
        await _ping_asker(writer, row)
    return writer.card("Your answer is sent.", why).but(settles="Answered")


async def _ping_asker(writer: CampaignWriter, row: Row[Any]) -> None:
    if wizard := writer.world.wizards.get(row.wizard_id):
        await preferences.ping_about(writer, wizard, routine=row.move["verb"] == trades.VERB)
    else:
        await preferences.ping(writer, row.player_id)


def _as_it_stands(reader: CampaignReader, row: Row[Any]) -> tuple[Scene, Move, Consent | None]:
    move = Move.model_validate(row.move)
    # A request is its player's move, whoever answers it.
    scene = replace(quotes.scene_for(reader, row.wizard_id, row.player_id, move), by_gm=False)
    try:
        return scene, move, engine.next_consent(scene, engine.draft(scene, move), move)
    except Refusal as refusal:
        if row.teacher_id:
            raise _fell_through(reader, row) from None
        raise Refusal(f"That can't be done as things now stand, so it is still open. {refusal}") from None


def _fell_through(reader: CampaignReader, row: Row[Any]) -> Refusal:
    """Gives the teacher a general refusal, since the rules' own reason may reveal the pupil's secrets."""
    teacher, pupil = (reader.world.wizards[key] for key in (row.teacher_id, row.wizard_id))
    if row.move["verb"] == trades.VERB:
        return Refusal(
            f"{pupil} can no longer keep their side, so nothing was traded. Try again later, or decline it."
        )
    if not row.move["verb"].startswith("learn."):
        return Refusal(f"{pupil} can't do that as things now stand. Try again later, or decline it.")
    return Refusal(
        f"That lesson can't be given as things now stand, so it is still open. {teacher} must know the "
        f"spell, have proven it and have the time ({reader.world.time(teacher.hours)} in hand), and "
        f"{pupil} must still be ready and able to pay. Try again later, or decline it."
    )


def _overtaken(row: Row[Any], consent: Consent | None) -> bool:
    """Says whether the request asks the GM for details that another answer has since supplied."""
    must_fill = not any(one.target.startswith("sw:approve:") for one in Card.model_validate(row.card).buttons)
    return must_fill and not (consent and consent.must_fill)


async def _find(reader: CampaignReader, request_id: str) -> Row[Any]:
    found = await reader.rows(reader.select(requests).where(requests.c.id == request_id))
    if not found:
        raise Refusal(NOT_YOURS)
    return found[0]


async def _to_answer(reader: CampaignReader, request_id: str) -> Row[Any]:
    row = await _find(reader, request_id)
    if row.teacher_id is None:
        reader.require_gm()
    elif not any(wizard.id == row.teacher_id for wizard in reader.own_wizards):
        raise Refusal(NOT_YOURS)
    if row.status != "open":
        raise _settled(row)
    return row


async def _own(reader: CampaignReader, request_id: str) -> Row[Any]:
    row = await _find(reader, request_id)
    if row.player_id != reader.user_id and not reader.is_gm:
        raise Refusal(NOT_YOURS)
    if row.status not in ("open", "offered"):
        raise _settled(row)
    return row


def _settled(row: Row[Any]) -> Refusal:
    who = f" by {mention(row.answered_by)}" if row.answered_by else ""
    return Refusal(f"That was already {open_requests.outcome(row)}{who}, so this press did nothing.")
