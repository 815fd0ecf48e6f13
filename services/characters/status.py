"""`/downtime status`: a player's home, with their news, what waits on them, and all that they can do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Row, func

from models.tables import journal
from rules.moves import Move, Offer
from rules.plans import Incomplete
from rules.play import calendar, engine, menu, orders, queues, repeating, views
from rules.scene import Scene
from rules.words.text import listing, section, strong
from services.characters import sheets
from services.core.cards import Button, Card, timestamp
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.home import menus
from services.journal.record import Held, player_key
from services.moves import open_requests, own_consent, quotes

NEWS_IN_FULL = 12  # entries
STARTS = (".start", ".scribe", ".inscribe", ".commission", ".copy")
SETTING_UP = {*quotes.ARRIVALS, "gm.project"}  # no news once time has passed
# All that these moves do can be read off the sheet.
ON_THE_SHEET = {*quotes.ARRIVALS, "gm.grant", "gm.lead", "gm.project", "gm.set", "item.add", "item.edit"}


async def status(store: Store, caller: Caller, wizard: str | None = None) -> Card:
    async with store.change(caller) as writer:
        chosen = [await writer.wizard(wizard)] if wizard else writer.own_wizards
        pending = await open_requests.pending(writer)
        rows = await _take_news(writer)
        news, earlier = _in_lines(rows, {one.id: _balance(writer.scene(one)) for one in chosen})
        on_me, on_others, buttons, withdrawals = _waiting(writer, pending)
        lines: list[str] = []
        at_home = chosen[0] if wizard else await writer.usual_wizard()
        if not chosen and not any(row.player_id == writer.user_id for row in pending):
            lines += [f"You have no {writer.world.noun} in {writer.campaign.name} yet."]
            buttons += menus.for_a_newcomer(writer)
        elif not at_home:
            buttons += [writer.button(f"Play as {one.name}", "status", one.id) for one in chosen]
        for one in chosen:
            scene = writer.scene(one)
            view = views.wizard_view(scene)
            lines += ["", f"{strong(view.name)}: {scene.time(view.hours)} and {view.money}"]
            lines += ["🔒 Secret from the players."] if one.secret else []
            if view.hours >= calendar.bank_limit(scene, capped=True):
                lines.append("That is the most that can be saved up, so a week brings no more.")
            idle = [] if view.order else ["Nothing is under way."]
            begun = any(row.wizard_id == one.id and row.verb.endswith(STARTS) for row in rows[-1:])
            quoted, next_lines, next_buttons = _next_step(
                writer, scene, open_requests.asked_by(pending, one), named=len(chosen) > 1, just_begun=begun
            )
            for project, shown in zip(one.projects, view.projects, strict=True):
                needless = shown.price_ahead if project.id == quoted else ""
                lines += [line for line in sheets.project_lines([shown]) if line != needless]
                news = [line for line in news if not line or line != shown.price_ahead]
            earlier = [line for line in earlier if not line or line != view.stalled]
            lines += [] if view.projects else idle
            lines += [f"Waits on you: {listing(view.waiting)}."] if view.waiting else []
            lines += [f"Standing order: {view.order}."] if view.order else []
            if view.stalled and view.stalled not in news:
                lines.append(f"⏸️ It has stopped. {view.stalled}")
            lines += sheets.time_lines(scene, view)
            if view.stalled and one.order and one.order.queue:
                skip = Offer("Skip it", Move(verb=queues.VERB).but(skip=True))
                buttons += quotes.offer_buttons(writer, scene, [*orders.answers(scene), skip])
            buttons += _order_buttons(writer, scene, named=len(chosen) > 1)
            lines += next_lines
            buttons += next_buttons
        lines = [*on_me, *section("News", news), *lines, *on_others, *section("Earlier", earlier)]
        due = writer.campaign.next_due_at
        lines += ["", f"The next week comes {timestamp(due)}."] if due else []
        lines += [f"The menus are for {at_home}."] if at_home and chosen[1:] else []
        card = writer.card(f"Your downtime in {writer.campaign.name}", *lines, buttons=buttons + withdrawals)
    held = (Held.model_validate(row.held) for row in reversed(rows) if row.held and row.undoable)
    card = card.but(pictures=next((one.own_pictures for one in held if one.own_pictures), ()))
    if not at_home:
        return card
    scene, asked = writer.scene(at_home), open_requests.asked_by(pending, at_home)
    return card.but(menus=await writer.in_a_thread(partial(menus.of_home, writer, scene, asked)))


def _order_buttons(writer: CampaignWriter, scene: Scene, *, named: bool) -> list[Button]:
    wizard = scene.wizard
    if not (wizard.order and wizard.order.repeat):
        return []
    way_on = orders.way_on(scene)
    buttons = [writer.button(way_on.label, "go-on", wizard.id, style="success")] if way_on else []
    buttons += [one.but(style="secondary") for one in quotes.offer_buttons(writer, scene, [repeating.STOP])]
    return [one.but(label=f"{wizard.name}: {one.label}") for one in buttons] if named else buttons


async def _take_news(writer: CampaignWriter) -> list[Row[Any]]:
    own = [wizard.id for wizard in writer.world.wizards.values() if wizard.player_id == writer.user_id]
    entry = journal.c
    theirs = entry.wizard_id.in_([*own, player_key(writer.user_id or 0)])
    unread = writer.update(journal, theirs, entry.unread.is_(True))
    aloud = entry.changes["aloud"].as_string().label("aloud")
    columns = (
        entry.seq,
        entry.wizard_id,
        entry.verb,
        entry.told,
        entry.advance_id,
        entry.held,
        entry.undoable,
        aloud,
    )
    rows = await writer.connection.execute(unread.values(unread=False).returning(*columns))
    return await _still_new(writer, sorted(rows, key=lambda row: row.seq))


def _balance(scene: Scene) -> str:
    """As the news of an arrival ends."""
    return f", with {scene.coins(scene.wizard.money)} and {scene.time(scene.wizard.hours)}"


def _in_lines(news: list[Row[Any]], balances: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """What has just happened, and what came before it. The latest is first in each.

    Leaves out a balance that the card is about to give.
    """
    # A long advance says the same every week, and the last of those says how things stand.
    last = {row.told[0]: row.seq for row in news if row.told}
    is_short = len(news) <= NEWS_IN_FULL
    kept = [row for row in news[::-1] if is_short or not row.advance_id or last[row.told[0]] == row.seq]
    # All since the last advance began is fresh, or with no advance, all of it.
    advance = next((row.advance_id for row in kept if row.advance_id), None)
    since = min((row.seq for row in kept if row.advance_id == advance), default=0)
    fresh: list[str] = []
    earlier: list[str] = []
    for row in kept:
        told = (line.removesuffix(balances.get(row.wizard_id, "")) for line in row.told)
        if row.seq >= since:
            fresh += told
        elif row.verb not in SETTING_UP:
            earlier += told
    if left_out := len(news) - len(kept):
        fresh.append(f"{left_out:,} earlier steps are in /wizard journal.")
    return fresh, earlier


async def _still_new(writer: CampaignWriter, news: list[Row[Any]]) -> list[Row[Any]]:
    """Leaves out what the table heard or the sheet shows, once the player has played on from it."""
    if not news:
        return news
    entry = journal.c
    own_moves = writer.select(entry.wizard_id, func.max(entry.seq)).where(
        entry.wizard_id.in_({row.wizard_id for row in news}),
        entry.seq > news[0].seq,
        entry.actor_id == writer.user_id,
        entry.advance_id.is_(None),
    )
    latest = {row[0]: row[1] for row in await writer.connection.execute(own_moves.group_by(entry.wizard_id))}
    known = {row.seq for row in news if row.aloud or row.verb in ON_THE_SHEET}
    return [row for row in news if row.seq > latest.get(row.wizard_id, 0) or row.seq not in known]


def _waiting(
    writer: CampaignWriter, pending: Sequence[Row[Any]]
) -> tuple[Sequence[str], Sequence[str], list[Button], list[Button]]:
    """Lines for what waits on the player and on others, and buttons to answer and to withdraw."""
    own = {wizard.id for wizard in writer.own_wizards}
    own_rows = [row for row in pending if row.player_id == writer.user_id]
    titles = Counter(row.title for row in own_rows)
    on_me: list[str] = []
    on_others: list[str] = []
    first: list[Button] = []
    last: list[Button] = []
    for row in pending:
        if row.status == "open" and row.teacher_id in own:
            card = Card.model_validate(row.card)
            on_me += [card.title, *card.lines]
            asker = writer.world.wizards[row.wizard_id]
            first += [button.but(label=f"{button.label}: {asker.name}") for button in card.buttons]
        if row.player_id != writer.user_id:
            continue
        # Requests that share a title are numbered to tell them apart.
        title = f"{row.title} ({own_rows.index(row) + 1})" if titles[row.title] > 1 else row.title
        if row.status == "offered":
            on_me.append(f"{title}: answered. Review the terms, and confirm.")
            first.append(writer.button(f"Review: {title}", "review", row.id, style="primary"))
        elif row.teacher_id is None and writer.is_gm:
            card = own_consent.as_their_own(row.card)
            on_me += [card.title, *card.lines]
            first += [one.but(label=f"{one.label}: {title}") for one in card.buttons]
        else:
            teacher = writer.world.wizards.get(row.teacher_id or "")
            on_others.append(f"{title}: waits for {teacher or 'the GM'} (asked {timestamp(row.at)})")
        if not row.binding:
            last.append(writer.button(f"Withdraw: {title}", "withdraw", row.id))
    return section("Waits on you", on_me), section("Waits on others", on_others), first, last


def _next_step(
    writer: CampaignWriter, scene: Scene, asked: Sequence[Move], *, named: bool, just_begun: bool
) -> tuple[str | None, Sequence[str], list[Button]]:
    """Quotes the next step of work under way, so that an ordinary week takes only Continue and Confirm.

    Returns the id of that work, if any, and the lines and buttons.
    """
    wizard = scene.wizard
    ordered = wizard.order.project if wizard.order else ""
    wanted = wizard.projects[-1].id if just_begun and wizard.projects else ordered
    offers = [offer for offer in engine.open_moves(scene) if not menu.is_asked(offer.move, asked)]
    offers = sorted(offers, key=lambda offer: offer.move.project != wanted)[:4]
    steps = [engine.next_step(scene, project) for project in wizard.projects]
    lines: Sequence[str] = ()
    buttons = [*quotes.offer_buttons(writer, scene, offers), writer.button("Sheet", "sheet", wizard.id)]
    if offers and offers[0] in steps:
        try:
            lines, first = quotes.next_step(writer, scene, offers[0].move)
        except Incomplete as incomplete:
            first = list(quotes.offer_buttons(writer, scene, incomplete.answers))
        buttons[:1] = first or buttons[:1]
    buttons = [one.but(label=f"{wizard.name}: {one.label}") for one in buttons] if named else buttons
    return offers[0].move.project if lines else None, lines, buttons
