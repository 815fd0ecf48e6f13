"""Quotes a move from a command or a button, and makes it when the player confirms."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rules.importing.characters import IMPORT
from rules.importing.claims import CLAIM
from rules.moves import Move, Offer
from rules.plans import Answers, Form, Incomplete, Pick, Plan
from rules.play import engine, pinning, queues
from rules.play.engine import Quote
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal, Value
from rules.words.text import plain, section
from rules.world.wizards import Wizard
from services.core import faces, preferences, previews
from services.core.cards import Button, Card, FormView, Menu, move_buttons, move_from_button
from services.core.store import Store
from services.core.transactions import (
    GM_ONLY,
    NOT_YOURS,
    Caller,
    CampaignReader,
    CampaignWriter,
    MoreThanAQuote,
    new_token,
)
from services.journal import record
from services.moves import first_moves, form_parts, handover, open_requests, own_consent
from services.moves.faults import keeping_the_dice, telling_the_gm

CREATE = "wizard.create"
# The moves that give a player a wizard, and so begin without one.
ARRIVALS = (CREATE, IMPORT, CLAIM)
MOST_BOXES = 5  # in one of Discord's forms
SPEND_LESS = "less"  # on a Confirm button, in the place of "work"
WITH_PICKS = "picks"  # the same, where the GM will be offered the nearest spells


class Ticket(Value):
    """The move and terms that are stored under a quote's token."""

    wizard_id: str
    player_id: int
    move: Move
    seal: str = ""
    work_seal: str = ""
    request_id: str | None = None  # the amended request that confirming this quote accepts


@telling_the_gm
async def begin(store: Store, caller: Caller, wizard: str | None, move: Move) -> Card:
    if not move.is_gms:
        # A quote that a power cut takes has only expired, so nobody need wait for the disk.
        with suppress(MoreThanAQuote):
            async with store.change(caller, only_quotes=True) as writer:
                return await put_forward(writer, writer.scene(await writer.wizard(wizard)), move)
    async with store.change(caller, gm=move.is_gms) as writer:
        if move.is_gms and wizard == "":  # a GM's move acts at once, so a blank name has no default
            raise Refusal("Which character? Pick one from the list as you type.")
        return await put_forward(writer, writer.scene(await writer.wizard(wizard)), move)


async def begin_from_button(store: Store, caller: Caller, wizard_id: str, verb: str, options: str) -> Card:
    return await begin(store, caller, wizard_id, move_from_button(verb, options))


async def create_wizard(store: Store, caller: Caller, move: Move, player_id: int | None) -> Card:
    async with store.change(caller) as writer:
        if player_id not in (None, caller.user_id) and not writer.is_gm:
            raise Refusal(f"{GM_ONLY} To make a character of your own, run it without the player option.")
        if move.typed.get("secret") and player_id not in (None, caller.user_id):
            raise Refusal(
                "A secret character is the GM's own, and can't have a player. Run it without "
                "player, or without secret."
            )
        scene = scene_for(writer, new_token(), player_id or caller.user_id, move)
        return await put_forward(writer, scene, move)


@telling_the_gm
@keeping_the_dice
async def confirm(store: Store, caller: Caller, token: str, and_work: str = "") -> Card:
    spends_less = and_work == SPEND_LESS
    picks = await _picks_ahead(store, caller, token) if and_work == WITH_PICKS else None
    and_work = "" if and_work in (SPEND_LESS, WITH_PICKS) else and_work
    async with store.change(caller) as writer:
        ticket, scene = _unpacked(writer, await previews.use(writer, token, "quote"))
        move = ticket.move
        quote = engine.quote(scene, move)
        if ticket.work_seal != quote.work_seal if and_work else ticket.seal != quote.seal:
            card = quote_card(writer, scene, move, quote, ticket.request_id)
            return card.but(title=f"The terms have changed. {card.title}")
        if ticket.request_id:
            if not any(row.id == ticket.request_id for row in await open_requests.pending(writer)):
                raise Refusal("That request is already settled. /downtime status shows what is open.")
            await open_requests.mark(writer, ticket.request_id, "approved")
        while consent := own_consent.next_to_give(writer, scene, quote.plan, move):
            scene, move = await own_consent.give(writer, scene, move, consent)
            try:
                quote = engine.quote(scene, move)
            except Incomplete as incomplete:
                return form_card(writer, scene, move, incomplete)
            if quote.seal != ticket.seal:
                return quote_card(writer, scene, move, quote)
        if quote.consent:
            return await _ask(writer, scene, move, quote, picks)
        card, move_id = await make(writer, scene, move, quote.plan, and_work=bool(and_work))
        if ticket.request_id:
            await open_requests.mark(writer, ticket.request_id, "approved", made_as=move_id)
        if quote.plan.then:
            return await _going_on(writer, scene, card, quote.plan.then)
        if spends_less and quote.first_work and quote.first_work.cheaper:
            begun = writer.scene(writer.world.wizards[scene.wizard.id])
            work = await put_forward(writer, begun, quote.first_work.cheaper[0].move)
            return work.but(title=card.title, lines=section(f"Next: {plain(work.title)}", work.lines)[1:])
        return card


async def _picks_ahead(store: Store, caller: Caller, token: str) -> Sequence[Pick] | None:
    """Searching a large catalogue takes a while, so it is done before the campaign is locked."""
    with suppress(Refusal):  # it is met again under the lock
        async with store.read(caller) as reader:
            ticket, scene = _unpacked(reader, await previews.peek(reader, token, "quote"))
        consent = engine.quote(scene, ticket.move).consent
        return await reader.in_a_thread(consent.picks) if consent and consent.picks else None
    return None


async def _going_on(writer: CampaignWriter, scene: Scene, done: Card, move: Move) -> Card:
    """What was just done stands, even if what follows it can't be begun yet."""
    after = writer.scene(writer.world.wizards[scene.wizard.id])
    try:
        card = await put_forward(writer, after, move)
    except Refusal as refusal:
        return done.but(lines=(*done.lines, after.for_player(str(refusal))))
    return card.but(lines=(*done.lines, *card.lines))


async def queue(store: Store, caller: Caller, token: str) -> Card:
    """Offers to put a quoted start at the end of the standing order, in place of making it now."""
    async with store.change(caller) as writer:
        ticket, scene = _unpacked(writer, await previews.use(writer, token, "quote"))
        title = engine.draft(scene, ticket.move).title
        return await put_forward(writer, scene, queues.adding(ticket.move, title))


async def open_form(store: Store, caller: Caller, token: str) -> FormView:
    async with store.read(caller) as reader:
        ticket, scene = _unpacked(reader, await previews.peek(reader, token, "quote"))
        form = _form(scene, ticket.move)
        return FormView(title=reader.for_caller(form.title), blanks=form.blanks)


@telling_the_gm
async def fill_form(store: Store, caller: Caller, token: str, *, answers: Answers) -> Card:
    async with store.change(caller) as writer:
        ticket, scene = _unpacked(writer, await previews.use(writer, token, "quote"))
        form = _form(scene, ticket.move)
        move = form.fill({blank.key: answers.get(blank.key, "") for blank in form.blanks})
        return await put_forward(writer, scene, move, ticket.request_id)


@telling_the_gm
async def choose(store: Store, caller: Caller, token: str, place: str) -> Card:
    async with store.change(caller) as writer:
        ticket, scene = _unpacked(writer, await previews.use(writer, token, "quote"))
        form = _form(scene, ticket.move)
        blank = form.blanks[0]
        chosen = dict(enumerate(blank.choices)).get(int(place), "")
        return await put_forward(writer, scene, form.fill({blank.key: chosen}), ticket.request_id)


@telling_the_gm
async def tick(store: Store, caller: Caller, token: str, place: str, *ticked: str) -> Card:
    async with store.change(caller) as writer:
        ticket, scene = _unpacked(writer, await previews.use(writer, token, "quote"))
        menu = dict(enumerate(_form(scene, ticket.move).menus)).get(int(place))
        return await put_forward(writer, scene, menu.fill(ticked) if menu else ticket.move, ticket.request_id)


async def put_forward(
    writer: CampaignWriter, scene: Scene, move: Move, request_id: str | None = None
) -> Card:
    """Returns the move's quote, or makes the move at once if it needs no confirming."""
    if move.verb == "wizard.levelup" and move.level is None:
        move = move.but(level=scene.wizard.level + 1)
    move = pinning.pinned(scene, pinning.with_time_read(scene.world, move))
    try:
        quote = engine.quote(scene, move)
    except Incomplete as incomplete:
        return form_card(writer, scene, move, incomplete, request_id)
    if quote.plan.at_once and not quote.consent and not request_id:
        card, _ = await make(writer, scene, move, quote.plan)
        return card
    return quote_card(writer, scene, move, quote, request_id)


def form_card(
    writer: CampaignWriter, scene: Scene, move: Move, incomplete: Incomplete, request_id: str | None = None
) -> Card:
    token = _write_ticket(writer, scene, move, request_id)
    fill_in = writer.button(incomplete.form.button, "fill", token, style="primary")
    choices = form_parts.choices(writer, token, incomplete.form) or (
        [fill_in] if incomplete.form.is_typed else []
    )
    buttons = (*choices, writer.button("Cancel", "cancel", token))
    card = writer.card(incomplete.form.title, *str(incomplete).splitlines(), buttons=buttons)
    return card.but(menus=form_parts.menus(writer, token, incomplete.form))


def quote_card(
    writer: CampaignWriter, scene: Scene, move: Move, quote: Quote, request_id: str | None = None
) -> Card:
    plan, wizard = quote.plan, scene.wizard
    token = _write_ticket(writer, scene, move, request_id, seal=quote.seal, work_seal=quote.work_seal)
    lines = list(quote.lines)
    if quote.first_work:
        buttons = [
            writer.button("Confirm and work", "confirm", token, "work", style="success"),
            writer.button("Begin only", "confirm", token),
        ]
    else:
        how = [WITH_PICKS] if quote.consent and quote.consent.picks else []
        buttons = [writer.button("Confirm", "confirm", token, *how, style="success")]
    if quote.consent and own_consent.is_theirs(writer, quote.consent):
        lines += (
            [] if own_consent.is_a_plain_yes(quote.consent) else ["After Confirm, you rule on it as the GM."]
        )
    elif quote.consent:
        costs = plan.money or plan.hours or plan.begins
        waits = " Nothing is spent until they agree." if costs else ""
        lines.append(f"Confirm sends this to {_asked(scene, quote)}.{waits}")
    if quote.first_work and quote.first_work.cheaper:
        buttons.append(writer.button("Begin, and spend less", "confirm", token, SPEND_LESS))
    if plan.begins and wizard.order and not plan.consents:
        buttons.append(writer.button("Add to my order", "queue", token))
    if writer.is_gm:
        lines += section("🔒 For the GM", plan.secret)
    menus: tuple[Menu, ...] = ()
    if plan.form and (plan.form.after_consent or not move.granted):
        menus = form_parts.menus(writer, token, plan.form)
        choices = form_parts.choices(writer, token, plan.form)
        has_few = len(plan.form.blanks) == 1 and 0 < len(plan.form.blanks[0].choices) <= 9
        buttons += choices[:8] if has_few else []
        if plan.form.is_typed and not has_few:
            buttons.append(writer.button("Change details", "fill", token))
    if plan.assumed:
        boxes = Move(verb="wizard.set", sheet=dict.fromkeys(plan.assumed[:MOST_BOXES], ""))
        buttons.append(writer.button("Correct my sheet", "fill", _write_ticket(writer, scene, boxes, None)))
    others = offer_buttons(writer, scene, engine.possible(scene, (*plan.cheaper, *plan.instead)))
    buttons += [other.but(style="secondary") for other in others[:20]]
    buttons.append(writer.button("Cancel", "cancel", token))
    return writer.card(quote.title, *lines, buttons=buttons).but(menus=menus)


def next_step(writer: CampaignWriter, scene: Scene, move: Move) -> tuple[tuple[str, ...], list[Button]]:
    """A quote to put on another card, so that the work is one press away. Empty if it needs a consent."""
    quote = engine.quote(scene, move)
    if quote.consent:
        return (), []
    token = _write_ticket(writer, scene, move, None, seal=quote.seal, work_seal=quote.work_seal)
    cheaper = [one.but(style="secondary") for one in offer_buttons(writer, scene, quote.plan.cheaper)]
    confirm = writer.button("Confirm", "confirm", token, style="success")
    return section(f"Next: {plain(quote.title)}", quote.lines or ["It is free."]), [confirm, *cheaper]


async def make(
    writer: CampaignWriter, scene: Scene, move: Move, plan: Plan, *, and_work: bool = False
) -> tuple[Card, str]:
    """Makes the move, stores it and queues its messages. Returns the caller's card and the move's id."""
    if writer.only_quotes:
        raise MoreThanAQuote  # before any die is rolled
    turn = engine.make(scene, plan, writer.dice, and_work=and_work)
    active = await preferences.keep_active(writer, scene.wizard.player_id) if move.verb in ARRIVALS else None
    recorded = await record.publish(writer, turn, move.verb, plan.title)
    hints = first_moves.stays_active(writer, active) if active else []
    if move.verb == CLAIM:
        await handover.follow_players(writer, turn.before)
    after = writer.scene(turn.wizard)
    wizard, is_own = turn.wizard, own_consent.plays(writer, turn.wizard.player_id)
    await open_requests.file_what_it_asks(writer, turn, after, recorded.move_id, quietly=is_own)
    if wizard.retired:
        await open_requests.lapse_lessons(writer, wizard)
    if wizard.player_id != writer.user_id and not writer.is_gm:
        # The caller is a teacher who agreed to a lesson, and sees only their own wizard's notes.
        own = [line for mine in writer.own_wizards for line in recorded.told.get(mine.id, ())]
        return writer.card(*(own or ["Agreed."])), recorded.move_id
    title, *lines = recorded.told[wizard.id] or (plan.title,)
    lines += hints
    before = scene.wizard
    if (before.money, before.hours) != (wizard.money, wizard.hours) and move.verb not in ARRIVALS:
        lines += ["", f"{wizard} now has {scene.time(wizard.hours)} and {after.coins(wizard.money)}."]
    if writer.is_gm:
        lines += section("🔒 For the GM", recorded.secret)
    sheet = () if wizard.retired else (writer.button("Sheet", "sheet", wizard.id),)
    home = (
        (writer.button("Home", "status", wizard.id),) if sheet and wizard.player_id == writer.user_id else ()
    )
    offers = () if move.is_gms else offer_buttons(writer, after, turn.offers[:9])
    if offers and not and_work and not plan.then and (scene.by_gm or wizard.player_id == writer.user_id):
        lines, offers = _with_first_work(writer, turn, plan, lines, offers)
    if turn.asks and is_own:
        for asked in await own_consent.questions(writer, recorded.move_id):
            lines += section(f"🔒 {asked.title}", asked.lines)
            offers = (*asked.buttons, *offers)
    card = writer.card(title, *lines, buttons=(*offers, *sheet, *home))
    if move.verb in ARRIVALS and (scene.by_gm or not writer.is_gm):
        card = first_moves.offered(writer, wizard.id, card, recorded.move_id)
    return card.but(tone=turn.tone, pictures=faces.for_the_player(turn, move.verb)), recorded.move_id


def _with_first_work(
    writer: CampaignWriter, turn: Turn, plan: Plan, lines: list[str], offers: tuple[Button, ...]
) -> tuple[list[str], tuple[Button, ...]]:
    """After a start, the work's own quote takes the place of the button that would ask for it."""
    scene, work = writer.scene(turn.wizard), turn.offers[0].move
    project = turn.wizard.project(plan.begins.id) if plan.begins else None
    if project and (step := engine.next_step(scene, project)) and step.move == work:
        with suppress(Refusal):  # as when a question comes first
            quoted, buttons = next_step(writer, scene, work)
            if buttons:
                ahead = {scene.for_player(note.text) for note in turn.opening}
                return [*(line for line in lines if line not in ahead), *quoted], (*buttons, *offers[1:])
    return lines, offers


def offer_buttons(reader: CampaignReader, scene: Scene, offers: Iterable[Offer]) -> tuple[Button, ...]:
    named = [Offer(scene.for_player(offer.label), offer.move) for offer in offers]
    return move_buttons(reader.campaign.id, scene.wizard.id, named)


def scene_for(reader: CampaignReader, wizard_id: str, player_id: int, move: Move) -> Scene:
    """Builds the wizard's scene, with a placeholder for one who is still being created."""
    wizard = reader.world.wizards.get(wizard_id)
    if move.verb in ARRIVALS and wizard is None:
        return reader.scene(Wizard(id=wizard_id, player_id=player_id, name=move.name or ""))
    if wizard is None or wizard.retired or move.verb in ARRIVALS:
        raise Refusal(
            "That is out of date: the character has joined or left the campaign since. See /campaign show."
        )
    return reader.scene(wizard)


def _unpacked(reader: CampaignReader, stored: object) -> tuple[Ticket, Scene]:
    ticket = Ticket.model_validate(stored)
    scene = scene_for(reader, ticket.wizard_id, ticket.player_id, ticket.move)
    if scene.wizard.player_id != reader.user_id and not reader.is_gm:
        raise Refusal(NOT_YOURS)
    return ticket, scene


def _write_ticket(writer: CampaignWriter, scene: Scene, move: Move, request: str | None, **seals: str) -> str:
    ticket = Ticket(wizard_id=scene.wizard.id, player_id=scene.wizard.player_id, move=move)
    return previews.write(writer, "quote", ticket.but(request_id=request, **seals).stored())


def _form(scene: Scene, move: Move) -> Form:
    try:
        form = engine.draft(scene, move).form
    except Incomplete as incomplete:
        form = incomplete.form
    if form is None or (move.granted and not form.after_consent):
        raise Refusal("There is nothing to fill in any more. Run the command again.")
    return form


def _asked(scene: Scene, quote: Quote) -> str:
    teacher_id = quote.consent.teacher_id if quote.consent else None
    return str(scene.world.wizards[teacher_id]) if teacher_id else "the GM"


async def _ask(
    writer: CampaignWriter, scene: Scene, move: Move, quote: Quote, picks: Sequence[Pick] | None
) -> Card:
    is_theirs = own_consent.is_theirs(writer, quote.consent)
    request_id = await open_requests.file(writer, scene, move, picks=picks, quietly=is_theirs)
    if is_theirs:
        (card,) = await own_consent.questions(writer, request_id)
        buttons = (*card.buttons, writer.button("Withdraw", "withdraw", request_id))
        return writer.card(card.title, *card.lines, buttons=buttons).but(tone="secret")
    return writer.card(
        f"Sent to {_asked(scene, quote)}: {quote.title}",
        "Nothing changes until they answer. You will find their answer in /downtime status.",
        buttons=(writer.button("Withdraw", "withdraw", request_id),),
    )
