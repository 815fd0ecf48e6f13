"""Writes a turn into the journal, and sends each of its notes to its audience."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from pydantic import JsonValue

from models import tables, worlds
from rules.importing.claims import CLAIM
from rules.library import history
from rules.milestones import Milestone
from rules.moves import Offer
from rules.play import chronicling
from rules.play.tallies import Tally
from rules.scene import Scene
from rules.turn import Die, Turn
from rules.values import Value
from rules.world.wizards import UNCLAIMED, Wizard
from rules.world.world import World
from services.core import faces, preferences, receipts
from services.core.cards import Button, Card, Picture, move_buttons
from services.core.transactions import CampaignWriter, new_token
from services.journal import undo_records

ONE_PING_COVERS = timedelta(minutes=10)
_PAYOUTS = ("gm.grant", "wizard.income")  # rewards that are private, and so have no receipt
# What an undo makes of a move's rows.
STRUCK_OUT = {"undoable": False, "changes": None, "milestones": None, "milestones_told": None}


class Held(Value):
    """What a move within an advance would have posted. The advance's own two messages take it up."""

    aloud: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()  # those of its whisper
    pictures: tuple[Picture, ...] = ()  # of what `aloud` tells
    own_pictures: tuple[Picture, ...] = ()  # for the player's news, within an advance or not
    tally: Tally | None = None  # a week of repeated work


_NOTHING_HELD = Held()


@dataclass(frozen=True)
class Recorded:
    move_id: str
    aloud: tuple[str, ...]  # for the table
    secret: tuple[str, ...]
    told: dict[str, tuple[str, ...]]  # by wizard
    pictures: tuple[Picture, ...] = ()  # for the table


def player_key(player_id: int) -> str:
    """Returns the id under which a player's journal rows are filed when their wizard doesn't exist."""
    return f"player:{player_id}"


def add_entry(
    writer: CampaignWriter,
    verb: str,
    title: str,
    *,
    wizard_id: str | None = None,
    move_id: str | None = None,
    money: int = 0,
    hours: int = 0,
    told: Sequence[str] = (),
    secret: Sequence[str] = (),
    changes: JsonValue = None,
    undoable: bool = False,
    unread: bool = False,
    dice: Sequence[Die] = (),
    held: JsonValue = None,
    milestones: Sequence[Milestone] = (),
    dated_by: Wizard | None = None,
) -> None:
    """Adds one journal row. `told` must already name only spells that the wizard's player may know."""
    wizard = dated_by or writer.world.wizards.get(wizard_id or "")
    writer.add(
        tables.journal,
        move_id=move_id or new_token(),
        wizard_id=wizard_id,
        actor_id=writer.user_id,
        at=writer.now,
        day=writer.world.day_of(wizard) if wizard else writer.world.charter.day,
        verb=verb,
        title=writer.world.for_gm(title),
        money=money,
        hours=hours,
        told=list(told) or None,
        secret=[writer.world.for_gm(line) for line in secret] or None,
        open_dice=[(die.sides, die.face) for die in dice if die.open] or None,
        secret_dice=[(die.sides, die.face) for die in dice if not die.open] or None,
        changes=changes,
        undoable=undoable,
        unread=unread and bool(told),
        advance_id=writer.advance_id,
        held=held,
        milestones=[one.stored() for one in milestones] or None,
        milestones_told=[one.stored() for one in chronicling.as_told(milestones)] or None,
    )


def record(
    writer: CampaignWriter,
    turn: Turn,
    verb: str,
    title: str,
    *,
    seen_by: int | None,
    undoable: bool = True,
    headline: str = "",
    is_summed: bool = False,
) -> Recorded:
    """Stores the turn and queues its whisper. News for the user `seen_by` is marked as read.

    `headline` is the title of an announcement that the caller sends itself, for an undo to take back.
    The table hears nothing of a turn that `is_summed` up with others.
    """
    changed = worlds.changed(turn.before.items, turn.world.items)
    turn.change(history.written(turn.before, turn.world, changed, in_play=not verb.startswith("gm.")))
    move_id, world = new_token(), turn.world
    writer.world = world
    secret = tuple(world.for_gm(note.text) for note in turn.notes if note.audience == "gm")
    is_heard = not (world.common.quiet or turn.wizard.secret or is_summed)
    aloud = tuple(world.for_table(n.text) for n in turn.notes if n.audience == "table" and is_heard)
    headline = aloud[0] if aloud else headline
    receipt = receipts.post(writer, turn, move_id)
    changes = undo_records.of(turn.before, world, headline, receipt).stored() if undoable else None
    offers = [Offer(world.for_gm(offer.label), offer.move) for offer in turn.gm_offers]
    buttons = move_buttons(writer.campaign.id, turn.wizard.id, offers)
    pictures = faces.for_the_table(turn, verb) if aloud else ()
    held = Held(aloud=aloud, buttons=buttons, pictures=pictures) if writer.advance_id else _NOTHING_HELD
    if turn.wizard.player_id != seen_by and (own := faces.for_the_player(turn, verb)):
        held = held.but(own_pictures=own)
    told, milestones = {}, chronicling.milestones(turn, is_summed=is_summed)
    for wizard_id in _touched(turn):
        wizard, before = world.wizards[wizard_id], turn.before.wizards.get(wizard_id)
        money, hours = wizard.money - getattr(before, "money", 0), wizard.hours - getattr(before, "hours", 0)
        acting = wizard_id == turn.wizard.id
        lines = [
            n.for_its_player
            for n in turn.notes
            if n.wizard_id == wizard_id or (acting and n.audience == "table")
        ]
        lines = lines or ([title] if money or hours else [])
        told[wizard_id] = tuple(map(turn.scene.of(wizard).for_player, lines))
        add_entry(
            writer,
            verb,
            title,
            wizard_id=wizard_id,
            move_id=move_id,
            money=money,
            hours=hours,
            told=told[wizard_id],
            secret=secret if acting else (),
            dice=turn.dice if acting else (),
            changes=changes if acting else None,
            held=held.stored() if acting and held != _NOTHING_HELD else None,
            milestones=milestones.get(wizard_id, ()),
            # A party has no clock, and the campaign's day lags during an advance.
            dated_by=turn.wizard if wizard.treasury and wizard_id in milestones else None,
            undoable=undoable,
            unread=wizard.player_id != seen_by,
        )
    if secret and not writer.advance_id:
        whisper = Card(title=secret[0], lines=secret[1:], buttons=buttons, tone="secret")
        writer.send("gm", whisper, move_id=move_id)
    return Recorded(move_id, aloud, secret, told, pictures)


def proclaim(writer: CampaignWriter, turn: Turn, move_id: str) -> None:
    for proclamation in () if turn.wizard.secret else turn.proclamations:
        title, *lines = map(turn.world.for_table, proclamation.lines)
        pictures = faces.of_proclaimed(turn.world, proclamation.book)
        if writer.advance_id:
            held = Held(aloud=(title, *lines), pictures=pictures)
            add_entry(writer, "week.proclaim", title, held=held.stored())
        else:
            card = Card(title=title, lines=tuple(lines), tone="grand", pictures=pictures)
            writer.send("table", card, move_id=move_id)


async def publish(
    writer: CampaignWriter, turn: Turn, verb: str, title: str, *, undoable: bool = True
) -> Recorded:
    """Records a turn, tells the table, and pings each player who has news and isn't the caller."""
    recorded = record(writer, turn, verb, title, seen_by=writer.user_id, undoable=undoable)
    card = None
    if recorded.aloud:
        card = Card(
            title=recorded.aloud[0], lines=recorded.aloud[1:], tone=turn.tone, pictures=recorded.pictures
        )
    if verb == CLAIM or (verb.startswith("wizard.") and turn.wizard.id not in turn.before.wizards):
        await _tell_of_arrival(writer, turn, card, recorded.move_id)
        return recorded
    told = (writer.world.wizards[key] for key, lines in recorded.told.items() if lines)
    players = {wizard.player_id: wizard for wizard in told if not wizard.secret}
    due = {key: wizard for key, wizard in players.items() if await _is_due_a_ping(writer, wizard, verb)}
    if card:
        player = turn.wizard.player_id
        # The news itself pings its own player, so that the table gets one post and not two.
        if player in due.keys() - {UNCLAIMED} and await preferences.reminder_mode(writer, player) == "ping":
            card = card.but(pings=(player,), buttons=(preferences.open_button(writer, "Open"),))
            del due[player]
        writer.send("table", card, move_id=recorded.move_id)
    proclaim(writer, turn, recorded.move_id)
    routine = bool(turn.receipts) or verb in _PAYOUTS
    for wizard in due.values():
        await preferences.ping_about(writer, wizard, recorded.move_id, routine=routine)
    return recorded


async def _tell_of_arrival(writer: CampaignWriter, turn: Turn, card: Card | None, move_id: str) -> None:
    """One card says it and leads on. It pings only a player who was waiting for the GM's answer."""
    wizard = turn.wizard
    play = (preferences.open_button(writer, "Start playing"),) if wizard.player_id != UNCLAIMED else ()
    waited = not (turn.scene.by_gm or wizard.secret) and wizard.player_id != writer.user_id
    mode = await preferences.reminder_mode(writer, wizard.player_id) if waited else "off"
    ready = Card(title=f"{wizard} is approved, and ready to play.", buttons=play)
    if mode == "ping":
        card = (card or ready).but(pings=(wizard.player_id,))
    elif mode == "dm":
        writer.send("player", ready, to=wizard.player_id, move_id=move_id)
    if card:
        writer.send("table", card.but(buttons=play), move_id=move_id)
    proclaim(writer, turn, move_id)


async def announce(writer: CampaignWriter, turn: Turn, verb: str, title: str, news: Card | None) -> Button:
    """Records the GM's move for many characters, with one message and no pings. Returns its Undo button."""
    if turn.receipts and writer.campaign.log_channel_id:
        news = None  # the receipt takes its place
    writer.world, headline = turn.world, news.title if news else ""
    recorded = await writer.work_out(
        lambda: record(writer, turn, verb, title, seen_by=writer.user_id, headline=headline)
    )
    if news:
        writer.send("table", news, move_id=recorded.move_id)
    return writer.button("Undo", "undo-move", recorded.move_id)


async def notify(
    writer: CampaignWriter, scene: Scene, verb: str, *lines: str, since: World | None = None
) -> None:
    """Gives a wizard's player news that doesn't come from a move, and pings them.

    `since` is the world before the change, if /gm undo is to take it back.
    """
    told = [scene.for_player(line) for line in lines]
    unread = scene.wizard.player_id != writer.user_id
    changes = undo_records.of(since, writer.world, "").stored() if since else None
    add_entry(
        writer,
        verb,
        lines[0],
        wizard_id=scene.wizard.id,
        told=told,
        unread=unread,
        changes=changes,
        undoable=bool(changes),
    )
    if await _is_due_a_ping(writer, scene.wizard, verb):
        await preferences.ping_about(writer, scene.wizard, routine=verb in _PAYOUTS)


async def _is_due_a_ping(writer: CampaignWriter, wizard: Wizard, verb: str) -> bool:
    """When a GM enters several things in a row, only the first pings."""
    if wizard.player_id == writer.user_id:
        return False
    if not verb.startswith(("gm.", "item.")):
        return True
    entries = tables.journal.c
    own = [
        one.id
        for one in writer.world.wizards.values()
        if one.player_id == wizard.player_id and not one.secret
    ]
    news = writer.select(entries.seq).where(entries.wizard_id.in_(own), entries.unread.is_(True))
    lately = entries.at > writer.now - ONE_PING_COVERS
    # An arrival is unread news too, but may have pinged nobody.
    return not await writer.rows(news.where(lately, entries.verb.not_like("wizard.%")).limit(1))


def _touched(turn: Turn) -> list[str]:
    changed = worlds.changed(turn.before.wizards, turn.world.wizards)
    told = [note.wizard_id for note in turn.notes if note.wizard_id]
    return [key for key in dict.fromkeys([turn.wizard.id, *changed, *told]) if key in turn.world.wizards]
