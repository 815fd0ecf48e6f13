"""A GM isn't asked to approve their own move. They are asked only for what the rules leave to them."""

from rules.moves import Move
from rules.plans import Consent, Plan
from rules.play import engine
from rules.scene import Scene
from rules.turn import Turn
from services.core.cards import Card
from services.core.transactions import CampaignReader, CampaignWriter
from services.journal import record
from services.moves import open_requests

_OWN_WORDS = {"Fill in and approve": "Fill in", "Approve": "Go ahead"}


def is_theirs(reader: CampaignReader, consent: Consent | None) -> bool:
    return consent is not None and consent.teacher_id is None and reader.is_gm


def plays(reader: CampaignReader, player_id: int) -> bool:
    """Whether the caller is both this player and a GM."""
    return reader.is_gm and player_id == reader.user_id


def is_a_plain_yes(consent: Consent) -> bool:
    asks = consent.must_fill or consent.asks_facts or consent.is_a_question
    return not (asks or consent.is_the_outcome or consent.warning)


def next_to_give(reader: CampaignReader, scene: Scene, plan: Plan, move: Move) -> Consent | None:
    """Even one that comes after another player's, which would otherwise reach the inbox later."""
    due = engine.next_consent(scene, plan, move)
    waiting = (one for one in plan.consents if one is due or one.key not in move.granted)
    return next((one for one in waiting if is_theirs(reader, one) and is_a_plain_yes(one)), None)


async def give(writer: CampaignWriter, scene: Scene, move: Move, consent: Consent) -> tuple[Scene, Move]:
    """As Approve would."""
    turn = Turn(scene, writer.dice)
    if consent.answer:
        move = consent.answer(turn, {blank.key: blank.default for blank in consent.blanks})
    if turn.world is not turn.before:
        title = f"The GM rules on: {consent.question[0]}"
        await record.publish(writer, turn, "request.rule", title, undoable=False)
        scene = writer.scene(scene.wizard)
    return scene, engine.granting(scene, move, consent.key)


def as_their_own(stored: object) -> Card:
    """A request's card, for the GM who made the move: there is nobody to approve of or turn down."""
    card = Card.model_validate(stored)
    buttons = (one for one in card.buttons if not one.target.startswith("sw:reject:"))
    return card.but(
        lines=tuple(line for line in card.lines if not line.startswith(open_requests.ASKED_BY)),
        buttons=tuple(one.but(label=_OWN_WORDS.get(one.label, one.label)) for one in buttons),
    )


async def questions(writer: CampaignWriter, key: str) -> list[Card]:
    """The cards of the request with this id, or of those that the move with this id has raised."""
    await writer.flush()
    rows = open_requests.for_the_gm(await open_requests.pending(writer))
    return [as_their_own(row.card) for row in rows if key in (row.id, row.raised_by)]
