"""Filing a request for the GM's or a teacher's consent, and finding the open ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Row, bindparam, select

from models import worlds
from models.tables import requests
from rules import limits
from rules.goods import trades
from rules.moves import Move
from rules.plans import Pick, Unplayable
from rules.play import engine, seals
from rules.play.engine import Quote
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.world.wizards import Wizard
from services.core import preferences, request_cards
from services.core.cards import Button, Card, Style, mention
from services.core.transactions import CampaignReader, CampaignWriter, new_token
from services.journal import record

# "offered" means that it was answered with terms that the player has yet to confirm.
Status = Literal["open", "offered", "approved", "rejected", "withdrawn"]

ASKED_BY = "Asked by"
IS_PENDING = requests.c.status.in_(("open", "offered"))
_PENDING = select(requests).where(requests.c.campaign_id == bindparam("campaign"), IS_PENDING).order_by("seq")


@dataclass
class Pending:
    """Saves a week of many moves from reading the requests anew after each."""

    rows: Sequence[Row[Any]] | None = None


async def pending(reader: CampaignReader) -> Sequence[Row[Any]]:
    rows = await reader.rows(_PENDING)
    # A retired wizard's requests are hidden, not closed, so they return if the retirement is undone.
    retired = {wizard.id for wizard in reader.world.wizards.values() if wizard.retired}
    return [row for row in rows if row.wizard_id not in retired]


def for_the_gm(rows: Sequence[Row[Any]]) -> list[Row[Any]]:
    return [row for row in rows if row.status == "open" and row.teacher_id is None]


def asked_by(rows: Sequence[Row[Any]], wizard: Wizard) -> list[Move]:
    """Leaves out what a roll has raised, which may be a secret."""
    return [Move.model_validate(row.move) for row in rows if row.wizard_id == wizard.id and not row.binding]


def outcome(row: Row[Any]) -> str:
    return {"offered": "answered", "rejected": "turned down"}.get(row.status, str(row.status))


async def mark(writer: CampaignWriter, request_id: str, status: Status, **columns: object) -> None:
    row = writer.update(requests, requests.c.id == request_id)
    if "answered_by" in columns:
        columns["at"] = writer.now
    await writer.connection.execute(row.values(status=status, **columns))
    if status != "open":
        await request_cards.settle(writer, [request_id], status)


async def lapse_lessons(writer: CampaignWriter, teacher: Wizard) -> None:
    """Withdraws the open requests for lessons from a teacher who retires, and tells the pupils."""
    for row in await pending(writer):
        if row.status == "open" and row.teacher_id == teacher.id:
            await mark(writer, row.id, "withdrawn")
            pupil = writer.scene(writer.world.wizards[row.wizard_id])
            news = f"{teacher} has retired, so this lapses: {row.title}"
            await record.notify(writer, pupil, "request.lapse", news)


async def file_what_it_asks(
    writer: CampaignWriter,
    turn: Turn,
    scene: Scene,
    move_id: str,
    *,
    quietly: bool = False,
    known: Pending | None = None,
) -> None:
    """The dice have fallen, so a question that can't be put holds up neither its move nor an advance."""
    known = known or Pending()
    await _lapse_with_their_work(writer, turn, known)
    for ask in turn.asks:
        known.rows = None
        try:
            await file(writer, scene, ask, raised_by=move_id, quietly=quietly)
        except Refusal as why:
            note = Turn(scene, writer.dice)
            title = f"A question about {scene.wizard}'s work can't be put to you yet"
            note.whisper(title, why.for_gm if isinstance(why, Unplayable) else str(why))
            record.record(writer, note, "request.lapse", title, seen_by=None, undoable=False)


async def _lapse_with_their_work(writer: CampaignWriter, turn: Turn, known: Pending) -> None:
    """A request about work that has ended, or a clue that is gone, has nothing left to ask."""
    before, after = turn.before.wizards, turn.world.wizards
    changed = [key for key in worlds.changed(before, after) if key in before and key in after]
    ended = {one.id for key in changed for one in before[key].projects if not after[key].project(one.id)}
    for key in changed:
        ended |= {clue.id for clue in before[key].clues} - {clue.id for clue in after[key].clues}
    if not ended:
        return
    if known.rows is None:
        known.rows = await pending(writer)
    for row in known.rows:
        if row.move.get("project") in ended or row.move.get("spell") in ended:
            known.rows = None
            await mark(writer, row.id, "withdrawn")


def wording(scene: Scene, quote: Quote) -> list[str]:
    """The title and the lines of the card that asks for the quote's next consent."""
    consent = quote.consent
    assert consent is not None
    teacher = scene.world.wizards[consent.teacher_id] if consent.teacher_id else None
    for_reader = scene.of(teacher).for_player if teacher else scene.world.for_gm
    title, *lines = map(for_reader, (*consent.question, *filter(None, [consent.warning])))
    if not teacher and not consent.binding:
        lines += [term for term in quote.terms if term not in lines]
        lines.append(f"{ASKED_BY} {mention(scene.wizard.player_id)}")
    return [title, *lines]


async def file(
    writer: CampaignWriter,
    scene: Scene,
    move: Move,
    *,
    raised_by: str | None = None,
    picks: Sequence[Pick] | None = None,
    quietly: bool = False,  # the GM is shown it in their reply
) -> str:
    """Files a request and returns its id. No money or hours are reserved for it."""
    quote, wizard = engine.quote(scene, move), scene.wizard
    consent = quote.consent
    assert consent is not None
    # A consent that is asked for again no longer counts as given.
    granted = tuple(key for key in move.granted if key != consent.key or consent.key not in move.agreed)
    agreed = move.agreed | {consent.key: seals.of_consent(scene, quote.plan, consent)}
    move = move.but(granted=granted, agreed=agreed)
    routine = consent.routine and not consent.must_fill
    if not consent.binding:
        # A binding request is raised by a roll, and may be a secret, so it isn't counted.
        own = [row for row in await pending(writer) if row.player_id == wizard.player_id and not row.binding]
        # Or a large sum could be had in small requests.
        routine &= not (consent.brings_money and any(row.move["verb"] == move.verb for row in own))
        alike = [row for row in own if row.status == "open" and row.title == quote.title]
        if any(Move.model_validate(row.move).as_text() == move.as_text() for row in alike):
            raise Refusal(
                "You have already asked that. /downtime status shows it, with a button to withdraw it."
            )
        if len(own) >= limits.OPEN_REQUESTS:
            raise Refusal(
                f"You have {len(own)} requests open, which is the most. Withdraw one in /downtime status."
            )
    request_id = new_token()
    teacher = writer.world.wizards[consent.teacher_id] if consent.teacher_id else None
    title, *lines = wording(scene, quote)
    buttons: list[Button] = []
    if picks is None and consent.picks:
        picks = consent.picks()
    for pick in picks or ():
        action = "answer-form" if pick.blanks else "answer"
        buttons.append(writer.button(writer.world.for_gm(pick.label), action, request_id, pick.key))
    if not consent.must_fill:
        style: Style = "secondary" if consent.is_the_outcome else "success"
        buttons.append(writer.button(consent.approve, "approve", request_id, style=style))
    if consent.blanks:
        label = "Fill in and approve" if consent.must_fill else consent.amend
        buttons.append(writer.button(label, "amend", request_id, style="primary"))
    if not consent.binding and not consent.is_the_outcome:
        label = "Decline" if teacher else "Reject"
        buttons.append(writer.button(label, "reject", request_id, style="danger"))
    card = Card(title=title, lines=tuple(lines), buttons=tuple(buttons))
    card = card if teacher else card.but(tone="secret")
    writer.add(
        requests,
        id=request_id,
        wizard_id=wizard.id,
        player_id=wizard.player_id,
        teacher_id=consent.teacher_id,
        status="open",
        move=move.stored(),
        seal=quote.seal,
        title=quote.title,
        card=card.stored(),
        routine=routine,
        binding=consent.binding,
        raised_by=raised_by,
        at=writer.now,
    )
    if teacher:
        await preferences.ping_about(writer, teacher, routine=move.verb == trades.VERB)
    elif not writer.advance_id and not quietly:  # an advance lists its requests in its digest
        writer.send("gm", card, move_id=raised_by or request_id)
    return request_id
