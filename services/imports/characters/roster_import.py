"""`/wizard import` of a GM's roster: one preview, one announcement and one undo."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping

from rules import limits
from rules.importing.characters import file_fields
from rules.party.parties import some_names
from rules.turn import Turn
from rules.values import Refusal, Value
from rules.words.text import count, listing, section
from rules.world.wizards import UNCLAIMED, Wizard
from rules.world.world import World
from services.core import preferences, previews
from services.core.cards import Card, mention
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.heavy_work.workers import heavy
from services.imports import list_previews
from services.imports.characters import roster_changes
from services.imports.characters.roster_changes import Comparison, Entry
from services.imports.list_previews import ListKind, Preview, advice, at_most, tally
from services.imports.readers import formats
from services.imports.readers.rows import CharacterRow
from services.imports.readers.tables import SheetTable
from services.imports.uploads import Upload
from services.journal import record
from services.moves import handover

_KIND = ListKind("import-roster", "roster-column", formats.CHARACTER_FORMATS)
MOST_ROWS = 2 * limits.WIZARDS  # which leaves room for wrong ones

# Finds ids and names in the server, and gives the id of each that it finds.
Members = Callable[[Collection[int | str]], Awaitable[roster_changes.Accounts]]


class Roster(Value):
    """What a preview's token stands for."""

    entries: list[Entry]
    terms: list[str]
    terms_with_balances: list[str]


async def preview(store: Store, caller: Caller, upload: Upload, members: Members) -> Card:
    async def work_out(reader: CampaignReader) -> Preview:
        world, gms = reader.world, (caller.user_id, *reader.campaign.gms)
        table, rows = await heavy(_read, world, upload)
        named = {one for row in rows.values() if (one := roster_changes.account(row.player))}
        found = await heavy(roster_changes.compare, world, rows, await members(named), caller.user_id, gms)
        touched = len(found.new) + len(found.changed)
        return Preview(
            f"Roster: {tally(len(found.new), len(found.changed), len(found.wrong))}",
            await heavy(lambda: list(_lines(world, table, rows, found))),
            table,
            await heavy(_to_keep, world, found, gms),
            f"Import {count(touched, 'character')}" if touched else "",
            ("Overwrite money and downtime too", "balances") if found.balances else None,
        )

    return await list_previews.show(store, caller, upload, _KIND, work_out)


async def confirm(store: Store, caller: Caller, token: str, balances: str = "") -> Card:
    async with store.change(caller, gm=True) as writer:
        kept = await previews.use(writer, token, _KIND.action)
        before = writer.world
        turn = await asyncio.to_thread(_played, writer, kept, bool(balances))
        touched = [w for w in turn.world.playing if w != before.wizards.get(w.id)]
        new = [wizard for wizard in touched if wizard.id not in before.wizards]
        for player_id in {w.player_id for w in touched} & {w.player_id for w in before.playing}:
            await preferences.keep_active(writer, player_id)
        turn.scene = turn.scene.of(touched[0])
        shown = [wizard for wizard in new if not wizard.secret]
        joined = f"{count(len(shown), 'character joins', 'characters join')} the campaign."
        news = Card(title=joined, lines=(f"{some_names(shown)}.", *_how_to_claim(shown)), tone="good")
        announcement = news if shown and not before.common.quiet else None
        title = f"Imported a roster: {count(len(new), 'new character')}, {len(touched) - len(new):,} changed"
        undo = await record.announce(writer, turn, "gm.roster", "A roster is imported", announcement)
        await handover.follow_players(writer, before)
        buttons = (writer.button("Dashboard", "dashboard"), undo)
        return writer.card(f"{title}.", *_how_to_claim(shown), buttons=buttons).but(tone="good")


def _read(world: World, upload: Upload) -> tuple[SheetTable, dict[int, CharacterRow]]:
    fields = {name: one.label for name, one in file_fields(roster_changes.blank_scene(world)).items()}
    with formats.naming(formats.CHARACTER_FORMATS):
        from services.imports.readers.characters.roster import read_roster  # kept out of an idle bot

        table, rows = read_roster(upload.name, upload.content, fields, upload.chosen)
    if len(rows) > MOST_ROWS:
        raise Refusal(
            f"That lists {len(rows):,} characters, and a campaign holds {limits.WIZARDS:,}. Trim it."
        )
    return table, rows


def _to_keep(world: World, found: Comparison, gms: tuple[int, ...]) -> Mapping[str, object]:
    entries = found.entries if found.balances else []
    _, terms = roster_changes.play(world, entries, lambda sides: 1, balances=True, gms=gms)
    return Roster(entries=found.entries, terms=found.terms, terms_with_balances=terms).stored()


def _lines(
    world: World, table: SheetTable, rows: Mapping[int, CharacterRow], found: Comparison
) -> Iterator[str]:
    yield advice(bool(found.entries), bool(found.wrong))
    if found.same:
        yield f"Already the same: {count(found.same, 'character')}."
    yield from table.how_it_was_read()
    if found.rates:
        yield f"Coins are counted as {listing(sorted(found.rates))}."
    if found.new and (unlevelled := sum(not row.level for n, row in rows.items() if n not in found.wrong)):
        yield f"⚠️ No level is given in {count(unlevelled, 'row')}. A new character then starts at level 1."
    for label, number in found.lacking.items():
        whom = count(number, "character")
        yield f"⚠️ {label} is missing for {whom}. The rules ask for it when they need it."
    yield from _how_to_claim(found.new)
    yield from section("Wrong", at_most(f"Row {number}: {why}" for number, why in found.wrong.items()))
    if found.wrong and not (found.entries or found.same):
        yield from ("", formats.CHARACTER_FORMATS)
    remarks = (f"Row {number}, {why}" for number, why in found.remarks.items())
    yield from section("Kept, with something left out", at_most(remarks))
    yield from section("Changed", [*found.changed, *found.purses])
    yield from section("These differ, and stay unless you overwrite them", found.balances)
    yield from section("New", (_summary(world, wizard) for wizard in found.new))


def _summary(world: World, wizard: Wizard) -> str:
    facts = [
        f"level {wizard.level} {wizard.character_class}".strip(),
        "" if wizard.caster else "casts nothing",
        world.coins(wizard.money),
        count(len(wizard.known), "spell") if wizard.known else "",
        wizard.party,
        mention(wizard.player_id),
    ]
    return f"{wizard}{' 🔒' if wizard.secret else ''}: {' · '.join(filter(None, facts))}"


def _played(writer: CampaignWriter, kept: object, balances: bool) -> Turn:
    roster, again = Roster.model_validate(kept), "Run /wizard import again."
    try:
        turn, terms = roster_changes.play(
            writer.world, roster.entries, writer.dice, balances, writer.campaign.gms
        )
    except Refusal as refusal:
        raise Refusal(f"The campaign has changed since that preview. {refusal} {again}") from None
    if terms != (roster.terms_with_balances if balances else roster.terms) or turn.world == turn.before:
        raise Refusal(f"The campaign has changed since that preview. {again}")
    return turn


def _how_to_claim(wizards: list[Wizard]) -> list[str]:
    free = sum(wizard.player_id == UNCLAIMED for wizard in wizards)
    line = f"{count(free, 'has', 'have')} no player yet. A player takes theirs with /wizard claim."
    return [line] if free else []
