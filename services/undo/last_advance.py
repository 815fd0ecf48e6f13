"""Undoing the last advance: the preview, which says what can't be undone, and its Undo button."""

from dataclasses import dataclass, field

from rules.values import Refusal
from rules.words.text import count, listing, section
from rules.world.world import World
from services.advances import ledger, passing, rewinding
from services.advances.ledger import Advance
from services.advances.rewinding import History
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.journal import record

ACTION = "undo-advance-now"


@dataclass
class _Outlook:
    """What undoing an advance would do, as things stand."""

    world: World
    kept: dict[str, str] = field(default_factory=dict)  # the characters who keep what it brought, and why
    undone: int = 0
    rolled: int = 0

    def add(self, histories: list[History]) -> None:
        for past in histories:
            try:
                self.world = rewinding.rewind(self.world, past).world
            except Refusal as why:
                for key in past.wizard_ids[::-1]:
                    others = listing(self.world.wizards[one] for one in past.wizard_ids if one != key)
                    self.kept[key] = f"they shared work with {others}, and {why}" if others else str(why)
            else:
                self.undone += len(past.wizard_ids)
                self.rolled += past.rolled


async def preview(store: Store, caller: Caller, advance_id: str = "") -> Card:
    advance, outlook = await _look(store, caller, advance_id)
    return await _preview(store, caller, advance, outlook)


async def undo(store: Store, caller: Caller, token: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        shown = await previews.peek(reader, token, ACTION)
    advance, outlook = await _look(store, caller, shown["advance"])
    if sorted(outlook.kept) != shown["kept"]:
        card = await _preview(store, caller, advance, outlook)
        return card.but(title=f"Things have changed since your preview. {card.title}")
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, ACTION)
        await _last(writer, advance.id)
        await ledger.save_with_terms(writer, advance.but(status="undoing", done=0))
        record.add_entry(writer, "gm.undo", f"Undone: {advance.name}")
    await passing.carry_on(store, writer.campaign.id, caller)
    async with store.read(caller, gm=True) as reader:
        return reader.card(
            f"Undone: {advance.name}.",
            advance.today(reader.world),
            *_kept(reader, outlook),
            buttons=(reader.button("Dashboard", "dashboard"),),
        )


async def _last(reader: CampaignReader, advance_id: str) -> Advance:
    await ledger.check_none_under_way(reader)
    advance = await ledger.latest(reader)
    if advance_id and (advance is None or advance.id != advance_id):
        if (await ledger.named(reader, advance_id)).status == "undone":
            raise Refusal("That advance has already been undone.")
        raise Refusal(
            "Only the last advance can be undone, and another has come since. /gm undo shows that one."
        )
    if advance is None:
        raise Refusal(
            "There is no advance to undo. To take back a character's move, use /gm undo wizard: "
            "and their name."
        )
    return advance


async def _look(store: Store, caller: Caller, advance_id: str) -> tuple[Advance, _Outlook]:
    async with store.read(caller, gm=True, long=True) as reader:
        advance = await rewinding.with_crews(reader, await _last(reader, advance_id))
        groups, outlook = rewinding.groups(advance), _Outlook(reader.world)
        for done, group in enumerate(groups):
            await heavy(outlook.add, await rewinding.histories(reader, advance, group))
            await caller.show_progress("Checking what can be undone", done, len(groups))
    return advance, outlook


async def _preview(store: Store, caller: Caller, advance: Advance, outlook: _Outlook) -> Card:
    async with store.change(caller, gm=True) as writer:
        world, terms = writer.world, advance.terms
        day = advance.day_in(world)
        back = max(0, day - terms.days) if terms.party else advance.from_day
        whose = ", for this party" if terms.party else ""
        lasting = _kept(writer, outlook)
        if lasting:
            lasting.append("To take it back from them too, first undo their later moves with /gm undo.")
        lasting.append("What the players and the table have already read stays read.")
        if outlook.rolled:
            lasting.append(f"{count(outlook.rolled, 'roll')} will be made afresh if you advance again.")
        if terms.capped:
            lasting.append("The schedule counts the week as granted. /gm advance grants it again.")
        shown = {"advance": advance.id, "kept": sorted(outlook.kept)}
        return writer.card(
            f"Undo {advance.name}?",
            f"{world.heading_date(day)} → {world.date(back)}{whose}.",
            f"For {count(outlook.undone, 'character')}, the time that it gave and the work and "
            "spending that it brought are taken back.",
            *section("What can't be undone", lasting),
            buttons=previews.confirm_buttons(writer, ACTION, shown, "Undo"),
        )


def _kept(reader: CampaignReader, outlook: _Outlook) -> list[str]:
    wizards = reader.world.wizards
    return [
        f"{wizards[key]} keeps what it brought, since {why}."
        for key, why in reversed(outlook.kept.items())
        if key in wizards
    ]
