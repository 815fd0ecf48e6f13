"""The GM's grimoires, scrolls, captured notes and gear."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from rules import limits
from rules.details import Detail, with_details
from rules.goods import naming, stacks
from rules.library import history
from rules.play import helps, unused_options
from rules.system import Setback
from rules.systems import rulebook_of, scene_of, systems_of
from rules.values import Refusal
from rules.words.counts import times
from rules.words.name_lists import find_all
from rules.words.names import Named, find, fold, new_name, told_apart
from rules.words.text import count, listing, strong
from rules.words.typed import unless_cleared
from rules.world.items import Entry, Item, Kind, Renown
from rules.world.spells import Spell
from rules.world.world import World
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import NO_OPTION, Caller, CampaignWriter, new_token
from services.journal import record
from services.library import tomes

NOBODY = "nobody"


@dataclass(frozen=True)
class ItemEdit:
    """None leaves a field as it is."""

    name: str | None = None
    spells: str | None = None
    wizard: str | None = None
    identified: bool | None = None
    _: KW_ONLY
    count: int | None = None
    size: int | None = None
    author: str | None = None
    flawed: str | None = None
    helps: str | None = None
    description: str | None = None
    theme: str | None = None
    renown: Renown | None = None
    gm_notes: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)  # the systems' own fields, by name


def item_names(world: World) -> list[Named[Item]]:
    return told_apart(
        (
            Named(i, i.id, i.name, f"{times(i.kind, i.count)}, {_holder(world, i)}")
            for i in world.items_in_play
        ),
        lambda item: listing(world.spells[entry.spell].name for entry in item.entries[:3]),
    )


def spells_named(world: World, typed: str) -> list[Spell]:
    spells = find_all(typed, world.spells.listed, "spell", "Add it with /spell add.")
    if not 1 <= len(spells) <= limits.ITEM_SPELLS:
        raise Refusal(f"Name from 1 to {limits.ITEM_SPELLS} spells, with semicolons between them.")
    return spells


def levels_in(world: World, item: Item) -> int:
    return sum(max(world.spells[entry.spell].level, 1) for entry in item.entries)


async def add(store: Store, caller: Caller, kind: Kind, fields: ItemEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        return await create(writer, kind, fields)


async def create(writer: CampaignWriter, kind: Kind, fields: ItemEdit) -> Card:
    before = writer.world
    item = _edited(before, Item(id=new_token(), kind=kind, name=""), fields)
    number = fields.count or 1
    if kind == "gear":
        check_room(before, 0 if stacks.stack_for(before, item) else 1)
        world = stacks.joined(before, item, number)
        stored = stacks.stack_for(world, item) or item
    else:
        check_room(before, number)
        world, stored = before.put(item, *(item.but(id=new_token()) for _ in range(number - 1))), item
    writer.world = history.written(before, world, [item.id], in_play=False)
    added = times(item, number)
    record.add_entry(writer, "item.add", f"{added} is added")
    if holder := world.wizards.get(item.holder_id or ""):
        news = f"{holder} {_gain(before, item, number)}"
        await record.notify(writer, writer.scene(holder), "item.add", news, since=before)
    return _stored_card(writer, f"{added} is added.", stored, fields, min(number, stored.count))


def check_room(world: World, rows: int = 1) -> None:
    if rows and len(world.items_in_play) + rows > limits.ITEMS:
        raise Refusal(f"A campaign holds {limits.ITEMS:,} items at most. Make room with /item remove.")


def holder_named(world: World, typed: str) -> str | None:
    if fold(typed) == NOBODY or not unless_cleared(typed):
        return None
    return find(typed, world.wizard_names(), world.noun, f"For no holder, type {NOBODY}.").id


async def edit(store: Store, caller: Caller, typed: str, fields: ItemEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        if fields == ItemEdit():
            raise Refusal(NO_OPTION.format("name", "/item list"))
        world, old = writer.world, _find(writer.world, typed)
        before, item = world, _edited(world, old, fields)
        moves = item.holder_id != old.holder_id
        # With a new holder, a lesser count says how many go to them.
        stays = old.count - item.count if moves and item.count < old.count else 0
        if stays:
            world, item = world.put(old.but(count=stays)), item.but(id=new_token())
        stack = stacks.stack_for(world.without(item), item)
        if stack:
            world = stacks.joined(world if stays else stacks.parted(world, old), item, item.count, stack)
        else:
            check_room(world, int(stays > 0))
            world = world.put(item)
        writer.world = world
        record.add_entry(writer, "item.edit", f"{item} is changed")
        if moves:
            await _tell_of_loss(writer, old.but(count=old.count - stays), "item.edit")
            await _tell(writer, item.holder_id, "item.edit", _gain(before, item, item.count))
        elif more := item.count - old.count:
            news = f"{'gets' if more > 0 else 'loses'} {times(_as_told(writer, item), abs(more))}."
            await _tell(writer, item.holder_id, "item.edit", news)
        card = _stored_card(writer, f"{item} is changed.", world.items[(stack or item).id], fields)
        rest = [f"The other {stays:,} stay {_holder(world, old)}."] if stays else []
        return card.but(lines=(*card.lines, *rest))


async def list_items(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as reader:
        items = [one.thing for one in item_names(reader.world)]
        lines = [line for item in items for line in ("", *_describe(reader.world, item))]
        return reader.card(count(len(items), "item"), *(lines or ["Add one with /item add."]))


async def preview_removal(store: Store, caller: Caller, typed: str, number: int | None = None) -> Card:
    async with store.change(caller, gm=True) as writer:
        item = _find(writer.world, typed)
        part = _part_of(item, number or item.count)
        buttons = previews.confirm_buttons(
            writer, "remove-item", {"item": item.id, "count": part.count}, "Remove"
        )
        warnings = [setback.warning for setback in _setbacks(writer.world, item)]
        lines = (*_describe(writer.world, item, named=part != item), "Work that needs it stops.", *warnings)
        return writer.card(f"Remove {times(item, part.count)}?", *lines, buttons=buttons)


async def remove(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        shown = await previews.use(writer, token, "remove-item")
        row = _find(writer.world, shown["item"])
        item = _part_of(row, shown.get("count", 1))
        setbacks, world = _setbacks(writer.world, item), writer.world
        writer.world = stacks.parted(world, item)
        record.add_entry(writer, "item.remove", f"{times(item, item.count)} is removed")
        await _tell_of_loss(writer, item, "item.remove")
        for setback in setbacks:
            if setback.ends:
                wizard = writer.world.wizards[setback.wizard.id]
                writer.world = writer.world.put(wizard.without_project(setback.ends))
            await _tell(writer, setback.wizard.id, "item.remove", setback.news)
        return writer.card(f"{times(item, item.count)} is removed.")


def _part_of(item: Item, number: int) -> Item:
    if number > item.count:
        raise Refusal(
            f"There {'are' if item.count > 1 else 'is'} only {item.count:,} of {item}. Remove fewer."
        )
    return item.but(count=number)


def _setbacks(world: World, item: Item) -> list[Setback]:
    return [one for system in systems_of(world).values() for one in system.on_item_removed(world, item)]


def _stored_card(writer: CampaignWriter, title: str, item: Item, fields: ItemEdit, number: int = 1) -> Card:
    """The title names `number` of it, so only a stack of another size is named again."""
    idle = unused_options.of_item(rulebook_of(writer.world), item.kind, _for_the_rules(fields))
    notes = (
        *tomes.who_knows(writer.world, item),
        *_unreadable(writer, item),
        *unused_options.kept_note(idle),
    )
    return writer.card(title, *_describe(writer.world, item, named=item.count != number), *notes)


def _for_the_rules(fields: ItemEdit) -> list[str]:
    """The options that were given, of those that only some rules act on."""
    given = {
        "identified": fields.identified is False,  # where nothing is concealed, True is simply so
        "size": fields.size is not None,
        "flawed": bool(unless_cleared(fields.flawed or "")),
    }
    return [*(name for name, is_given in given.items() if is_given), *fields.details]


def _unreadable(writer: CampaignWriter, item: Item) -> list[str]:
    holder = writer.world.wizards.get(item.holder_id or "")
    if holder is None or not holder.caster or item.kind == "notes":
        return []
    if all(writer.scene(holder).reads(item, entry) for entry in item.entries):
        return []
    advice = "If it is their own, use /item edit with identified: True."
    return ["", f"{holder} must identify it before reading it. {advice}"]


async def _tell(writer: CampaignWriter, wizard_id: str | None, verb: str, news: str) -> None:
    if wizard := writer.world.wizards.get(wizard_id or ""):
        await record.notify(writer, writer.scene(wizard), verb, f"{wizard} {news}")


async def _tell_of_loss(writer: CampaignWriter, item: Item, verb: str) -> None:
    words = "loses" if _holds_namesake(writer.world, item) else "no longer holds"
    await _tell(writer, item.holder_id, verb, f"{words} {times(_as_told(writer, item), item.count)}.")


def _gain(before: World, item: Item, number: int) -> str:
    what = times(item, number)
    kind = "" if item.kind in fold(item.name) else f" ({item.kind})"
    return f"gets {what}." if _holds_namesake(before, item) else f"now holds {what}{kind}."


def _holds_namesake(world: World, item: Item) -> bool:
    """News goes by the name alone, since whether two things stack can be a secret."""
    return any(
        one.kind == "gear" and fold(one.name) == fold(item.name) for one in world.held_by(item.holder_id)
    )


def _as_told(writer: CampaignWriter, item: Item) -> str:
    holder = writer.world.wizards.get(item.holder_id or "")
    return strong(naming.name_for(writer.scene(holder), item)) if holder and holder.treasury else str(item)


def _edited(world: World, item: Item, fields: ItemEdit) -> Item:
    if fields.name is not None:
        item = item.but(name=new_name(fields.name, "An item"))
    if fields.count and item.kind == "gear":
        item = item.but(count=fields.count)
    elif (fields.count or 1) > 1 and (item.kind != "scroll" or item.id in world.items):
        way = "Add more with /item add." if item.kind == "scroll" else "Leave out count."
        raise Refusal(f"Only gear comes in stacks. {way}")
    texts = {"description": fields.description, "theme": fields.theme, "gm_notes": fields.gm_notes}
    item = item.but(**{name: unless_cleared(text) for name, text in texts.items() if text is not None})
    item = item.but(renown=fields.renown or item.renown)
    if fields.wizard is not None:
        holder_id = holder_named(world, fields.wizard)
        if giver := world.wizards.get(item.holder_id or ""):
            item = naming.leaving_its_holder(scene_of(world, giver), item)
        item = item.but(holder_id=holder_id)
    if item.kind == "gear" and fields.spells:
        raise Refusal("Gear holds no spells. Leave out spells, or make it a grimoire or a scroll.")
    if item.kind != "gear" and not fields.spells and item.id not in world.items:
        raise Refusal(
            "Name its spells, with semicolons between them. For a thing with none, the kind is gear."
        )
    if fields.helps is not None:
        item = item.but(helps=helps.read(world, fields.helps))
    entries = list(item.entries)
    if fields.spells is not None:
        entries = [item.entry(spell) or Entry(spell=spell.id) for spell in spells_named(world, fields.spells)]
    if fields.flawed is not None:
        named = spells_named(world, fields.flawed) if unless_cleared(fields.flawed) else []
        flawed = {spell.id for spell in named}
        if not flawed <= {entry.spell for entry in entries}:
            raise Refusal("A flawed spell must be one of the item's spells. Add it to those first.")
        entries = [entry.but(flawed=entry.spell in flawed) for entry in entries]
    # Identifying counts only for the holder. An item with no holder becomes legible to everyone.
    if fields.identified and item.holder_id:
        entries = [e.but(read_by=tuple(dict.fromkeys((*e.read_by, item.holder_id)))) for e in entries]
    elif fields.identified:
        item = item.but(legible=True)
    elif fields.identified is False:
        item, entries = item.but(legible=False), [entry.but(read_by=()) for entry in entries]
    author = item.author if fields.author is None else unless_cleared(fields.author)
    if fields.identified is not False and (fields.author or fields.spells):
        # Nobody has to identify what they wrote themselves.
        authors = [wizard.id for wizard in world.playing if fold(wizard.name) == fold(author)]
        entries = [e.but(read_by=tuple(dict.fromkeys((*e.read_by, *authors)))) for e in entries]
        for writer in (world.wizards[key] for key in authors):
            entries = [
                e.but(technique=e.technique or writer.technique(world.spells[e.spell])) for e in entries
            ]
    item = item.but(entries=tuple(entries), author=author, size=fields.size or item.size)
    details: list[Detail[Item]] = rulebook_of(world).details("item")
    item = with_details(world, item, fields.details, details)
    levels = levels_in(world, item)
    if item.size and levels > item.size and (fields.size or fields.spells):
        raise Refusal(
            f"Those spells add up to {levels} levels, more than its size of {item.size}. Give it a "
            "larger size."
        )
    return item


def _find(world: World, typed: str) -> Item:
    return find(typed, item_names(world), "item", "/item list shows them.")


def _holder(world: World, item: Item) -> str:
    holder = world.wizards.get(item.holder_id or "")
    return f"held by {holder.name if holder else NOBODY}"


def _describe(world: World, item: Item, *, named: bool = True) -> list[str]:
    what = f"{item.kind} by {item.author}" if item.author else item.kind
    what += f", {_holder(world, item)}" + ("" if item.renown == "secret" else f", {item.renown}")
    lines = [f"{times(item, item.count)}: {what}" if named else what[0].upper() + what[1:]]
    lines += [helps.explained(world, boon) for boon in item.helps]
    lines += filter(None, [item.description, item.theme and f"Theme: {item.theme}"])
    lines += [f"🔒 {item.gm_notes}"] if item.gm_notes else []
    return [*lines, *_contents(world, item)]


def _contents(world: World, item: Item) -> list[str]:
    def readers(entry: Entry) -> list[str]:
        return [world.wizards[key].name for key in entry.read_by if key in world.wizards]

    first = readers(item.entries[0]) if item.entries else []
    read_it_all = [name for name in first if all(name in readers(entry) for entry in item.entries)]
    # A player who can't read an entry has only its number to ask the GM by.
    is_numbered = rulebook_of(world).conceals and len(item.entries) > 1 and not item.legible
    systems, levels = systems_of(world).values(), dict[int, list[str]]()
    for number, entry in enumerate(item.entries, 1):
        spell, others = world.spells[entry.spell], [one for one in readers(entry) if one not in read_it_all]
        notes = [f"entry {number}"] if is_numbered else []
        notes += [note for system in systems for note in system.item_notes(world, item, entry)]
        notes += [f"identified by {listing(others)}"] if others else []
        notes += ["flawed"] if entry.flawed else []
        notes += [str(entry.technique)] if entry.technique else []
        notes += [] if entry.written else ["not yet inscribed"]
        levels.setdefault(spell.level, []).append(f"{spell} ({', '.join(notes)})" if notes else str(spell))
    lines = [f"Level {level}: {' · '.join(names)}" for level, names in sorted(levels.items())]
    return [*lines, f"Identified by {listing(read_it_all)}."] if read_it_all else lines
