"""`/activity browse`: the shelf of ready-made activities, each added or taken back with one press."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.own import campaign
from rules.own.campaign import Listed
from rules.own.play import subjects
from rules.own.trying import trials
from rules.own.wording import what_it_is
from rules.shelf import entries, prices, taking
from rules.shelf.entries import Entry
from rules.systems import rulebook_of, scene_of
from rules.values import Refusal
from rules.words.text import strong
from rules.world.wizards import ACTIVITIES
from rules.world.world import World
from services.activities import changing, showing
from services.core.cards import Button, Card, Choice, Menu
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy

_RETRY = "Press it again."


async def browse(store: Store, caller: Caller, page: str = "0") -> Card:
    async with store.read(caller, gm=True) as reader:
        pass
    return await reader.in_a_thread(lambda: _page(reader, int(page)))


async def look(store: Store, caller: Caller, page: str, key: str = "") -> Card:
    """The entry as it would be in this campaign, or as it is now. An emptied menu gives no key."""
    if not key:
        return await browse(store, caller, page)
    reader, entry = await _opened(store, caller, key)

    def card() -> Card:
        world, notes = reader.world, list[str]()
        if taking.activities_of(world.charter, entry):
            title, button = f"{entry.title}: added", reader.button("Remove", "shelf-remove", key)
        else:
            charter, notes = taking.with_entry(world, entry)
            world = replace(world, charter=charter)
            notes = [*_displaced(reader.world, world, entry), *notes]
            title, button = entry.title, reader.button("Add", "shelf-add", key, "seen", style="success")
        lines = [prices.in_words(world.charter, entry.line), *notes]
        scene, listed = scene_of(world, trials.SAMPLE, by_gm=True), _listed(world, entry)
        for one in listed:
            lines += ["", f"📖 {strong(one.written.name)}", *showing.described(scene, one, len(listed))]
        return reader.card(title, *lines, buttons=(button, _back(reader, entry)))

    return await reader.in_a_thread(card)


async def add(store: Store, caller: Caller, key: str, seen: str = "") -> Card:
    reader, entry = await _opened(store, caller, key)
    before = reader.world
    if taking.activities_of(before.charter, entry):
        return await _after(store, caller, entry, f"{entry.title} is already added.")

    def prepare() -> tuple[dict[str, Any], list[str], list[str]]:
        charter, notes = taking.with_entry(before, entry)
        after = replace(before, charter=charter)
        ways = [_how_to_begin(one) for one in _listed(after, entry)]
        return changing.payload_for(before, after), [*ways, *notes], list(_displaced(before, after, entry))

    payload, notes, displaced = await reader.in_a_thread(prepare)
    if displaced and not seen:
        anyway = reader.button("Add it anyway", "shelf-add", key, "seen", style="primary")
        lines = (*displaced, "Nothing is added yet.")
        return reader.card(f"Add {entry.title}?", *lines, buttons=(anyway, _back(reader, entry)))
    async with store.change(caller, gm=True) as writer:
        changing.take(writer, payload, _RETRY)
    return (await _after(store, caller, entry, f"{entry.title} is added.", *notes)).but(tone="good")


async def remove(store: Store, caller: Caller, key: str, seen: str = "") -> Card:
    reader, entry = await _opened(store, caller, key)
    before = reader.world
    if not taking.activities_of(before.charter, entry):
        return await _after(store, caller, entry, f"{entry.title} isn't among your rules.")

    def prepare() -> tuple[dict[str, Any], bool]:
        after = replace(before, charter=taking.without_entry(before.charter, entry))
        return changing.payload_for(before, after), taking.is_edited(before.charter, entry)

    payload, is_edited = await reader.in_a_thread(prepare)
    if is_edited and not seen:
        anyway = reader.button("Remove it anyway", "shelf-remove", key, "seen", style="danger")
        line = "⚠️ It was edited or imported, so adding it again may not bring back what you have now."
        return reader.card(f"Remove {entry.title}?", line, buttons=(anyway, _back(reader, entry)))
    async with store.change(caller, gm=True) as writer:
        changing.take(writer, payload, _RETRY)
    line = "Work under way finishes as it began."
    card = await _after(store, caller, entry, f"{entry.title} is removed.", line)
    return card.but(file=await showing.as_file(before)) if is_edited else card


async def _opened(store: Store, caller: Caller, key: str) -> tuple[CampaignReader, Entry]:
    async with store.read(caller, gm=True) as reader:
        pass
    return reader, await heavy(entries.entry_of, key)


async def _after(store: Store, caller: Caller, entry: Entry, title: str, *lines: str) -> Card:
    """The outcome, above the page that the GM was on, so that the next entry is one press too."""
    page = await browse(store, caller, str(entry.page))
    return page.but(title=title, lines=(*lines, "", strong(page.title), *page.lines))


def _page(reader: CampaignReader, number: int) -> Card:
    pages, charter = entries.pages(), reader.world.charter
    if not 0 <= number < len(pages):
        raise Refusal("The shelf has changed. Open it again with /activity browse.")
    lines, buttons, choices = [], [], []
    for entry in pages[number].entries:
        line, is_added = prices.in_words(charter, entry.line), taking.activities_of(charter, entry)
        lines.append(
            f"{'✅ ' if is_added else ''}{strong(entry.title)}{' (added)' if is_added else ''}: {line}"
        )
        choices.append(Choice(label=entry.title, value=entry.key, note=line))
        buttons.append(
            reader.button(f"Remove {entry.title}", "shelf-remove", entry.key)
            if is_added
            else reader.button(f"Add {entry.title}", "shelf-add", entry.key, style="success")
        )
    turns = [reader.button("◀ Back", "shelf", number - 1)] if number else []
    if following := pages[number + 1 :]:
        turns.append(reader.button("More ▶", "shelf", number + 1))
    lines += [
        "",
        f"Page {number + 1} of {len(pages)}." + (f" Next is “{following[0].heading}”." if following else ""),
    ]
    if not number:
        lines.append(
            f"One press adds any of the {len(entries.entries())}, and /activity edit makes it your own."
        )
    target = reader.button("", "shelf-look", number).target
    card = reader.card(
        f"Ready-made activities · {pages[number].heading}",
        *lines,
        buttons=(*buttons, turns[0].but(starts_a_row=True), *turns[1:]),
    )
    return card.but(menus=(Menu(prompt="Look at one first", target=target, choices=tuple(choices), most=1),))


def _back(reader: CampaignReader, entry: Entry) -> Button:
    return reader.button("Back to the shelf", "shelf", entry.page)


def _listed(world: World, entry: Entry) -> list[Listed]:
    rules, came = campaign.rules_of(world.charter), taking.activities_of(world.charter, entry)
    return [one for one in rules.of_system(rules.main_name) if one.written in came]


def _how_to_begin(listed: Listed) -> str:
    name = strong(listed.written.name)
    if listed.written.every:
        return f"{name}: {what_it_is(listed.written)}"
    return f"Players begin {name} with {subjects.command_of(listed)}."


def _displaced(before: World, after: World, entry: Entry) -> Iterator[str]:
    """Where the entry changes how spells are got today, which no single press should do unannounced."""
    kinds = {one.written.kind for one in _listed(after, entry)}
    for kind in ACTIVITIES:
        if kind in kinds and (old := rulebook_of(before).runs(kind)):
            new = rulebook_of(after).runs(kind)
            if new and new.name == old.name:
                yield f"⚠️ You already have rules for {kind}. Players will be offered this one beside them."
            else:
                yield f"⚠️ {kind.title()} will no longer go by the {old.name} rules, until you remove this."
