"""`/gm undo`: a new journal entry that reverses a wizard's latest move, for everyone whom it touched."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, or_

from models.tables import journal, outbox, requests
from rules import limits
from rules.common import character_cap
from rules.common.references import uses_of
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.counts import times
from rules.words.text import section, signed, strong
from rules.world.wizards import Wizard
from rules.world.world import World
from services.advances import ledger
from services.characters.journal import amounts, find_wizard
from services.core import preferences, previews, receipts, request_cards
from services.core.cards import Card, timestamp
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter, new_token
from services.journal import record, undo_records
from services.journal.record import player_key
from services.journal.undo_records import UndoRecord
from services.moves import handover, open_requests

_UNDOABLE = journal.c.undoable.is_(True)
MOST_PINGS = 2  # a move for more players than this is taken back in one message to the table


@dataclass(frozen=True)
class Reversal:
    rows: Sequence[Row[Any]]  # the move's journal rows, with the acting wizard's first
    undo_record: UndoRecord
    world: World  # the world as it is once the move is undone
    advances: list[ledger.Advance]  # likewise, those that counted its days if it is a reward

    @property
    def move(self) -> Row[Any]:
        return self.rows[0]


async def preview(store: Store, caller: Caller, wizard: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        whose = find_wizard(writer.world, wizard)
        return _preview(writer, whose, await _latest(writer, whose))


async def preview_move(store: Store, caller: Caller, move_id: str) -> Card:
    """Previews undoing a move made for several wizards, which needn't be the latest move of each."""
    async with store.change(caller, gm=True) as writer:
        return _preview(writer, None, await _reversal(writer, move_id))


async def undo(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        kept = await previews.use(writer, token, "undo")
        whose = find_wizard(writer.world, kept["wizard"]) if kept["wizard"] else None
        reversal = await (_latest(writer, whose) if whose else _reversal(writer, kept["move"]))
        if reversal.move.move_id != kept["move"]:
            card = _preview(writer, whose, reversal)
            return card.but(title=f"The latest move is now another. {card.title}")
        lines = _effects(writer, reversal)
        await _carry_out(writer, reversal)
        card = writer.card(f"Undone: {reversal.move.title}", *lines)
        if whose and whose.id in writer.world.wizards:
            return card.but(buttons=(writer.button("Undo the one before", "undo-latest", whose.id),))
        return card


def _preview(writer: CampaignWriter, whose: Wizard | None, reversal: Reversal) -> Card:
    move, which = reversal.move, f"{whose}'s latest move, made" if whose else "Made"
    payload = {"wizard": whose and whose.id, "move": move.move_id}
    return writer.card(
        f"Undo: {move.title}?",
        f"{which} {timestamp(move.at)}, on {writer.world.date(move.day)}.",
        *section("What was told", move.told or ()),
        *section("🔒 In secret", move.secret or ()),
        *section("Undoing it", _effects(writer, reversal) or ["No balance changes."]),
        buttons=previews.confirm_buttons(writer, "undo", payload, "Undo"),
    )


def _effects(writer: CampaignWriter, reversal: Reversal) -> list[str]:
    lines = []
    for row in reversal.rows:
        wizard = writer.world.wizards[row.wizard_id]
        if wizard.id not in reversal.world.wizards and not wizard.treasury:
            lines.append(f"{wizard} leaves the campaign.")
            continue
        xp = reversal.world.wizards.get(wizard.id, wizard).xp - wizard.xp
        if changes := amounts(writer.world, -row.money, -row.hours) + ([f"{signed(xp)} XP"] if xp else []):
            lines.append(f"{wizard}: {', '.join(changes)}")
    for change in reversal.undo_record.changes:
        item, then = writer.world.items.get(change.id), reversal.world.items.get(change.id)
        if item and not then:
            lines.append(f"{item} is taken out of play.")
        if item and then and then.holder_id and then.holder_id != item.holder_id:
            lines.append(f"{item} goes back to {reversal.world.wizards[then.holder_id]}.")
        if change.sold and (ware := writer.world.wares.get(change.id)):
            lines.append(f"{times(ware, sum(change.sold.values()))} goes back into the shop's stock.")
    gear: Counter[tuple[str, str]] = Counter()
    for tally in reversal.undo_record.tallies:
        gear[tally.item.holder_id or "", tally.item.name] += tally.more
    for (key, name), more in gear.items():
        if more and key in writer.world.wizards:
            what = times(strong(name), abs(more))
            lines.append(
                f"{writer.world.wizards[key]} {f'loses {what}' if more > 0 else f'gets {what} back'}."
            )
    listed = {one.id for one in writer.world.spells.listed}
    back = [one.thing for one in reversal.world.spells.listed if one.id not in listed]
    lines += [f"{spell} returns to the catalogue." for spell in back]
    return lines + list(reversal.undo_record.left_as_the_gm_has_it(writer.world))


async def _latest(writer: CampaignWriter, whose: Wizard) -> Reversal:
    latest = writer.select(journal.c.move_id).where(_UNDOABLE, journal.c.wizard_id == whose.id)
    move_id = await writer.connection.scalar(latest.order_by(journal.c.seq.desc()).limit(1))
    if move_id is None:
        raise Refusal(f"{whose} has no move left to undo. Correct their sheet with /gm grant or /gm set.")
    return await _reversal(writer, move_id)


async def _reversal(writer: CampaignWriter, move_id: str) -> Reversal:
    query = writer.select(journal).where(_UNDOABLE, journal.c.move_id == move_id).order_by(journal.c.seq)
    rows = await writer.rows(query)
    if not rows:
        raise Refusal("That can no longer be undone. /gm journal shows what became of it.")
    if rows[0].changes is None or any(row.wizard_id not in writer.world.wizards for row in rows):
        raise Refusal(undo_records.UNREADABLE)
    undo_record = undo_records.read(rows[0].changes).with_gear_tallied(writer.world)
    await _check_later_moves(writer, rows, undo_record)
    world = await writer.work_out(lambda: _without_the_move(writer.world, rows, undo_record))
    character_cap.check_change(writer.world, world, writer.campaign.gms)
    for key in (change.id for change in undo_record.changes if change.is_first_use):
        others = (_UNDOABLE, journal.c.wizard_id == key, journal.c.move_id != move_id)
        if not await writer.rows(writer.select(journal.c.seq).where(*others).limit(1)):
            world = undo_records.without_if_unused(world, key)
    advances = await ledger.without_reward(writer, rows) if rows[0].verb == "gm.reward" else []
    return Reversal(rows, undo_record, world, advances)


def _without_the_move(before: World, rows: Sequence[Row[Any]], undo_record: UndoRecord) -> World:
    world = undo_records.reverse(before, undo_record)
    for row in rows:
        if wizard := world.wizards.get(row.wizard_id):
            world = world.put(_paid_back(world, wizard, row))
    world = _with_spells_back(world)
    _check_limits(before, world)
    return world


def _check_limits(before: World, after: World) -> None:
    """Refuses an undo that would bring back more wizards, spells or items than a campaign may hold."""
    for what, was, now, most, way in (
        (f"{after.noun}s", before.playing, after.playing, limits.WIZARDS, "/wizard retire"),
        ("spells", before.spells.listed, after.spells.listed, limits.SPELLS, "/spell remove"),
        ("items", before.items_in_play, after.items_in_play, limits.ITEMS, "/item remove"),
    ):
        if len(now) > max(most, len(was)):
            raise Refusal(
                f"That can't be undone yet, since a campaign holds {most:,} {what} at most. "
                f"Make room with {way}."
            )


def _with_spells_back(world: World) -> World:
    """Restores any removed spell that is in use again after the undo."""
    rulebook = rulebook_of(world)
    for spell in [spell for spell in world.spells.by_id.values() if spell.removed]:
        if any(uses_of(world, rulebook, spell)):
            if namesake := world.spells.called(spell.name):
                raise Refusal(
                    f"That would bring back a removed spell, and the catalogue now has another {namesake}. "
                    "Rename that one with /spell edit, then undo."
                )
            world = world.put(spell.but(removed=False))
    return world


async def _check_later_moves(
    writer: CampaignWriter, rows: Sequence[Row[Any]], undo_record: UndoRecord
) -> None:
    """Refuses if a wizard in this move, such as the other side of a gift, has since built on it."""
    later = writer.select(journal.c.wizard_id, journal.c.title, journal.c.move_id).where(
        _UNDOABLE, journal.c.seq > rows[-1].seq, journal.c.wizard_id.in_([r.wizard_id for r in rows])
    )
    handed_over = set(undo_record.handed_over(writer.world))
    # A move's record is on the row of whoever made it, who may be a third character.
    records = writer.select(journal.c.move_id, journal.c.changes).where(
        _UNDOABLE,
        journal.c.changes.is_not(None),
        journal.c.move_id.in_(later.with_only_columns(journal.c.move_id)),
    )
    # Gear that an old record names by id alone can't be counted once its row is gone.
    lost = {
        one.id for one in undo_record.changes if one.table == "items" and one.id not in writer.world.items
    }
    treasuries = {row.wizard_id for row in rows if writer.world.wizards[row.wizard_id].treasury}
    stored = (
        {row.move_id: row.changes for row in await writer.rows(records)}
        if handed_over or treasuries or lost
        else {}
    )
    for row in await writer.connection.execute(later.order_by(journal.c.seq.desc())):
        theirs, key = undo_records.read(stored.get(row.move_id)), row.wizard_id
        if (
            undo_record.alters(key, is_a_treasury=key in treasuries)
            or undo_record.shared_values(key) & theirs.shared_values(key)
            or any(change.touches(one) for change in theirs.changes for one in handed_over)
            or any(tally.item.id in lost for tally in theirs.tallies)
        ):
            other = writer.world.wizards[row.wizard_id]
            whose, advice = f"{other}'s", f"Undo {other}'s moves back to that one first."
            if other.treasury:
                whose, advice = "a", "Undo that first: /gm journal says whose it was."
            raise Refusal(
                f"“{rows[0].title}” can't be undone yet, since {whose} later move depends on it: "
                f"“{row.title}”. {advice}"
            )


def _paid_back(world: World, wizard: Wizard, row: Row[Any]) -> Wizard:
    money, hours = wizard.money - row.money, wizard.hours - row.hours
    if money < 0 or hours < 0:
        raise Refusal(
            f"“{row.title}” can't be undone yet, since {wizard} has spent what it brought and has "
            f"{world.coins(wizard.money)} and {world.time(wizard.hours)} left. Undo the spending, "
            "or use /gm grant."
        )
    if money > limits.MONEY or hours > limits.HOURS:
        raise Refusal(f"That would pay back more than {wizard}'s sheet can hold. Take some with /gm grant.")
    return wizard.but(money=money, hours=hours)


async def _carry_out(writer: CampaignWriter, reversal: Reversal) -> None:
    before, move, undo_id = writer.world, reversal.move, new_token()
    writer.world = reversal.world
    undone = writer.update(journal, _UNDOABLE, journal.c.move_id == move.move_id)
    await writer.connection.execute(undone.values(record.STRUCK_OUT))
    for advance in reversal.advances:
        await ledger.save_with_terms(writer, advance)
    await _settle_requests(writer, move.move_id)
    await receipts.strike_out(writer, move.move_id, reversal.undo_record.receipt)
    await _retract(writer, move.move_id, reversal.undo_record.aloud)
    await handover.follow_players(writer, before)
    players: dict[int, Wizard] = {}
    for row in reversal.rows:
        was, now = before.wizards[row.wizard_id], writer.world.wizards.get(row.wizard_id)
        if now is None:
            await _file_under_player(writer, was)
        # The notice repeats only what the player was told of the move, so it reveals nothing new.
        told = [f"The GM takes back: {row.told[0]}"] if row.told else []
        record.add_entry(
            writer,
            "gm.undo",
            f"Undone: {move.title}",
            wizard_id=now.id if now else player_key(was.player_id),
            move_id=undo_id,
            money=-row.money if now else -was.money,
            hours=-row.hours if now else -was.hours,
            told=told,
            unread=(now or was).player_id != writer.user_id,
        )
        whose = now or was
        if told and whose.player_id not in (0, writer.user_id) and not whose.secret:
            players[whose.player_id] = whose
    if (reversal.undo_record.aloud or reversal.undo_record.receipt) and len(players) > MOST_PINGS:
        return
    for player_id in sorted(players):
        await preferences.ping_about(
            writer, players[player_id], undo_id, routine=bool(reversal.undo_record.receipt)
        )


async def _retract(writer: CampaignWriter, move_id: str, aloud: str) -> None:
    """Drops the move's unsent messages. If the table already saw the result, posts a retraction."""
    unsent = writer.delete(outbox, outbox.c.move_id == move_id)
    withdrawn = await writer.connection.execute(unsent.returning(outbox.c.route, outbox.c.card))
    if aloud and not any(row.route == "table" and row.card["title"] == aloud for row in withdrawn):
        struck_out = f"{strong('Struck out:')} {aloud}"
        writer.send("table", Card(title="The GM takes a move back.", lines=(struck_out,)))


async def _settle_requests(writer: CampaignWriter, move_id: str) -> None:
    """Withdraws the requests that the move raised, and reopens any binding one that it answered."""
    await request_cards.withdraw(writer, requests.c.raised_by == move_id, requests.c.status == "open")
    answered = writer.update(requests, requests.c.made_as == move_id, requests.c.binding)
    reopened = answered.values(status="open", answered_by=None, made_as=None)
    for row in await writer.connection.execute(reopened.returning(requests.c.card, requests.c.raised_by)):
        writer.send("gm", Card.model_validate(row.card), move_id=row.raised_by)


async def _file_under_player(writer: CampaignWriter, wizard: Wizard) -> None:
    """Files an undone wizard's journal under their player, for erasure, and withdraws their requests."""
    rows = writer.update(journal, journal.c.wizard_id == wizard.id)
    await writer.connection.execute(rows.values(wizard_id=player_key(wizard.player_id), unread=False))
    theirs = or_(requests.c.wizard_id == wizard.id, requests.c.teacher_id == wizard.id)
    await request_cards.withdraw(writer, theirs, open_requests.IS_PENDING)
