"""`/campaign import`: an export becomes a new campaign, or takes the place of the channel's own."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import delete

from models import tables
from models.campaign import Campaign
from rules.own.campaign import rules_in_words
from rules.values import Refusal, Value
from rules.words.names import fold, new_name
from rules.words.text import count, section, strong
from services.campaign import campaigns, erasure
from services.core import previews, receipts
from services.core.cards import NO_CAMPAIGN, Card, button, channel, gms_in_words, mention, timestamp
from services.core.store import InDoubt, Store, Unavailable, in_server
from services.core.transactions import NOT_YOURS, Caller
from services.heavy_work.workers import heavy
from services.imports.campaigns import archive_checks, parts, waiting_parts
from services.imports.campaigns.archive import Archive, read_archive
from services.imports.campaigns.moving_in import Place, move_in, require_rights
from services.imports.campaigns.parts import Handed, Label
from services.imports.campaigns.waiting_parts import Waiting
from services.imports.uploads import Upload
from services.schedule import schedule


class Placing(Value):
    """The command's options. One that is left out comes from the file, or from the replaced campaign."""

    name: str | None = None
    gm_role_id: int | None = None
    gm_channel_id: int | None = None


class Draft(Place):
    """An import that has been previewed and waits to be confirmed."""

    label: Label  # by which its files are found
    people: tuple[int, ...]  # the users in it, so that erasing one's data finds this draft


async def check_rights(store: Store, caller: Caller) -> Campaign | None:
    """Returns the campaign that would be replaced. Call it before any file is downloaded."""
    async with store.database.read() as connection:
        return require_rights(caller, await in_server(connection, caller.guild_id))


async def hand_in(store: Store, caller: Caller, uploads: Sequence[Upload], placing: Placing) -> Card:
    """Takes an export, or some of its parts. Once it is whole, it is checked and previewed."""
    old = await check_rights(store, caller)
    handed = await heavy(lambda: [parts.examine(one.name, one.content) for one in uploads])
    parts.check_together(handed)
    label, exports = handed[0].label, await waiting_parts.of_caller(store, caller)
    waiting = exports.get(label.export, Waiting(label, set(), {}))
    if unwanted := _unwanted(handed, waiting, exports.values()):
        return unwanted
    placing = Placing.model_validate(waiting.placing | placing.stored())
    new = [
        (one, up.content)
        for one, up in zip(handed, uploads, strict=True)
        if one.label.part not in waiting.numbers
    ]
    at_hand = {one.label.part: content for one, content in new}
    if parts.missing(label, waiting.numbers | at_hand.keys()):
        await waiting_parts.keep(store, caller, new, placing.stored())
        # Another command may have brought the rest meanwhile.
        waiting = (await waiting_parts.of_caller(store, caller)).get(label.export, waiting)
        if parts.missing(label, waiting.numbers):
            return _still_wanted(f"Got {parts.numbered(at_hand)} of {label.parts}.", waiting)
        new = []
    async with waiting_parts.spooled(store, caller, label, at_hand) as files:
        archive, place, people = await examined(store, caller, files, label.size, placing)
    await waiting_parts.keep(store, caller, new, placing.stored())
    return await _preview(store, caller, archive, Draft(**dict(place), label=label, people=people), old)


def _unwanted(handed: Sequence[Handed], waiting: Waiting, exports: Iterable[Waiting]) -> Card | None:
    """Once all of an export is in, any part of it brings its preview again."""
    first, unfinished = handed[0], [one for one in exports if parts.missing(one.label, one.numbers)]
    is_whole = len(handed) == first.label.parts
    if waiting.label.whole != first.label.whole or (unfinished and not waiting.numbers and not is_whole):
        fault = f"“{first.name}” is from another export than the parts that are in."
        waiting = waiting if waiting.numbers else unfinished[0]
    elif waiting in unfinished and (again := {one.label.part for one in handed} & waiting.numbers):
        fault = f"You have already handed in {parts.numbered(again)}."
    else:
        return None
    return _still_wanted(f"{fault} Nothing was changed.", waiting).but(tone="refusal")


def _still_wanted(title: str, waiting: Waiting) -> Card:
    label = waiting.label
    wanted = parts.numbered(parts.missing(label, waiting.numbers))
    return Card(
        title=title,
        lines=(
            f"Still wanted: {strong(wanted)} of {label.parts}, with “{label.export[:4]}” in the name.",
            "Run /campaign import again with any of them, up to four at a time.",
            f"Nothing changes until all are in and you confirm. They wait {waiting_parts.HOURS} hours.",
        ),
        buttons=(button("Start over", "drop-parts", NO_CAMPAIGN, label.export),),
    )


async def examined(
    store: Store, caller: Caller, files: Iterable[bytes], size: int, placing: Placing
) -> tuple[Archive, Place, tuple[int, ...]]:
    """Checks a whole export, and works out where it goes. Returns the users who are in it too."""
    async with store.database.read() as connection:
        others = await in_server(connection, caller.guild_id)
    old = require_rights(caller, others)
    table_channel_id = old.table_channel_id if old else caller.channel_id
    archive, people = await heavy(read_archive, files), set[int]()
    taken = any(fold(other.name) == fold(archive.name) for other in others)
    gm_role_id = placing.gm_role_id or (old.gm_role_id if old else 0)
    place = Place(
        guild_id=caller.guild_id,
        table_channel_id=table_channel_id,
        gm_role_id=gm_role_id,
        named_gms=old.named_gms if old else () if gm_role_id else (caller.user_id,),
        name=new_name(placing.name or (old.name if old and taken else archive.name), "A campaign"),
        gm_channel_id=placing.gm_channel_id or (old.gm_channel_id if old else None),
        replaces=old.id if old else None,
    )
    if old is None:
        await campaigns.check_founding(store, caller, place.founding)
    steps = archive_checks.in_steps(
        archive, store.systems_added_at(caller.guild_id, table_channel_id), people
    )
    while done := await heavy(next, steps, None):
        await caller.show_progress("Checking", done, size)
    people |= {wizard.player_id for wizard in archive.wizards} | {seat.user_id for seat in archive.seats}
    people |= {user or 0 for request in archive.requests for user in (request.player_id, request.answered_by)}
    return archive, place, (*people, *place.named_gms)


async def _preview(
    store: Store, caller: Caller, archive: Archive, draft: Draft, old: Campaign | None
) -> Card:
    token = await previews.keep(store, caller, draft.stored(), None, for_gm=False)
    go = button("Import", "import-campaign", NO_CAMPAIGN, token, style="success")
    cancel = button("Cancel", "drop-import", NO_CAMPAIGN, token)
    lines = _preview_lines(store, archive, draft, old)
    if old is None:
        return Card(title=f"Import {draft.name} here?", lines=lines, buttons=(go, cancel))
    export = button("Export first", "export-campaign", old.id, style="primary")
    buttons = (export, go.but(label="Replace", style="danger"), cancel)
    return Card(title=f"Replace {old.name} with this export?", lines=lines, buttons=buttons)


async def draft_of(store: Store, caller: Caller, token: str) -> Draft:
    """Refuses what `confirm` would, before a GM channel is created for nothing."""
    draft = await _recalled(store, caller, token)
    if draft.guild_id != caller.guild_id:
        raise Refusal("That was previewed in another server. Run /campaign import here.")
    if draft.replaces is None:
        at_the_table = replace(caller, channel_id=draft.table_channel_id)
        await campaigns.check_founding(store, at_the_table, draft.founding)
    return draft


async def confirm(store: Store, caller: Caller, token: str, draft: Draft) -> Card:
    async with waiting_parts.spooled(store, caller, draft.label, {}) as files:
        archive = await heavy(read_archive, files)
        campaign, world = await move_in(store, caller, archive, draft.label.size, draft, token)
    with suppress(Unavailable, InDoubt):  # they expire anyway
        await waiting_parts.throw_away(store, caller, draft.label.export)
    lines = [
        f"It holds {erasure.contents(world)}.",
        f"Table: {channel(campaign.table_channel_id)} · Secrets: {channel(campaign.gm_channel_id)}",
        *receipts.described(campaign),
        f"The week: {schedule.describe(campaign)}.",
    ]
    if campaign.next_due_at:
        lines.append(f"The next one comes {timestamp(campaign.next_due_at)}.")
    if archive.requests:
        lines.append(f"{count(len(archive.requests), 'request')} came along: see /gm inbox.")
    return Card(title=f"{campaign.name} is imported.", lines=tuple(lines), tone="good")


async def drop(store: Store, caller: Caller, token: str) -> Card:
    draft = await _recalled(store, caller, token)
    await store.database.execute(delete(tables.previews).where(tables.previews.c.token == token))
    await waiting_parts.throw_away(store, caller, draft.label.export)
    return Card(title="Cancelled. Nothing was changed.")


async def drop_parts(store: Store, caller: Caller, export: str) -> Card:
    if caller.campaign_id:  # its button belongs to none
        raise Refusal(NOT_YOURS)
    if export not in await waiting_parts.of_caller(store, caller):
        raise Refusal("No such parts of yours are waiting. /campaign import takes any export.")
    await waiting_parts.throw_away(store, caller, export)
    return Card(title="Those parts are thrown away.", lines=("/campaign import now takes any export.",))


async def _recalled(store: Store, caller: Caller, token: str) -> Draft:
    stored = await previews.recall(store, caller, token)
    if "label" not in stored:  # it is from before an upgrade
        raise Refusal(waiting_parts.GONE)
    return Draft.model_validate(stored)


def _preview_lines(store: Store, archive: Archive, draft: Draft, old: Campaign | None) -> tuple[str, ...]:
    world, last = archive.world(), archive.schedule.last_due_at
    missed = (store.clock() - last) // timedelta(weeks=1) if last else 0
    to_catch_up = f"{count(missed, 'week')} passed since its last one. /gm advance grants those, if you wish."
    playing = (f"{w}, level {w.level}: {mention(w.player_id)}" for w in world.playing)
    gms = gms_in_words(draft.gm_role_id, draft.named_gms)
    secrets = channel(draft.gm_channel_id) if draft.gm_channel_id else "a new private channel"
    return (
        *([f"⚠️ All that {strong(old.name)} now holds is deleted, and there is no undo."] if old else []),
        f"{strong(draft.name)}, under {rules_in_words(world.charter.rules)}, on {world.date()}.",
        f"It holds {erasure.contents(world)}.",
        f"GM: {gms} · Table: {channel(draft.table_channel_id)} · Secrets: {secrets}",
        "Moves from before the import stay in the journals, and can't be undone.",
        *([to_catch_up] if missed > 0 else []),
        *section(f"{world.noun.title()}s", playing),
    )
