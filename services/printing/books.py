"""`/grimoire print`: a book, a scroll or a character's spells, as a PDF."""

from rules.systems import rulebook_of, scene_of
from rules.values import Refusal
from rules.words.names import Named, find, told_apart
from rules.words.text import count, listing, strong
from rules.world.items import Item, Kind
from rules.world.world import World
from services.core.cards import UPLOAD, Button, Card, File
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.press import Jammed
from services.heavy_work.workers import heavy

WRITINGS: tuple[Kind, ...] = ("grimoire", "scroll", "notes")
MOST_NAMED = 8
MOST_VOLUME_BUTTONS = 15


async def names(store: Store, caller: Caller, wizard: str | None) -> list[Named[Item]]:
    async with store.read(caller) as reader:
        if reader.is_gm and not wizard:
            return _all_writings(reader.world)
        return (await reader.onlooker(wizard)).item_names(*WRITINGS)


def _all_writings(world: World) -> list[Named[Item]]:
    def note(item: Item) -> str:
        holder = world.wizards.get(item.holder_id or "")
        return f"{item.kind}, {'lost' if item.removed else holder.name if holder else 'held by nobody'}"

    writings = (one for one in world.items.values() if one.kind in WRITINGS)
    kept = (one for one in writings if one.kind == "grimoire" or not one.removed)
    return told_apart(Named(one, one.id, one.name, note(one)) for one in kept)


async def print_book(
    store: Store, caller: Caller, wizard: str | None, typed: str | None, volume: str = "1"
) -> Card:
    from services.printing import lettering, printouts, volumes

    async with store.read(caller) as reader:
        world, scene, item = reader.world, None, None
        if typed and reader.is_gm and not wizard:
            item = find(typed, _all_writings(world), "book or scroll", "/grimoire library shows the books.")
        else:
            scene = reader.scene(await reader.past_or_present(wizard))
            item = scene.item(typed, *WRITINGS) if typed else None
            if not item and not scene.wizard.known:
                raise Refusal(
                    f"{scene.wizard} knows no spells yet. For a book or scroll, fill in the grimoire option."
                )

    def bind() -> volumes.Volume:
        if scene:
            whole = printouts.for_holder(scene, item) if item else printouts.of_known_spells(scene)
        else:
            assert item
            whole = printouts.to_hand_out(world, rulebook_of(world), item)
        return volumes.bound(whole, int(volume))

    async with store.press.turns["pdf"].take(reader.campaign.id, caller.user_id):
        made = await heavy(bind)
        try:
            content, respelled = await lettering.typeset_legibly(made.template, "pdf", made.data)
            if len(content) > UPLOAD:
                raise Jammed
        except Jammed:
            raise Refusal(
                f"I couldn't print {strong(made.title)}. Try again in a moment, and tell whoever runs the "
                "bot if it fails again. /spell show has each spell's text."
            ) from None

    lines, buttons = [made.summary, *filter(None, [respelled])], list[Button]()
    first = max(1, min(made.number - MOST_VOLUME_BUTTONS // 2, made.of - MOST_VOLUME_BUTTONS + 1))
    whose, which = scene.wizard.id if scene else "", item.id if item else ""
    for number in range(first, made.of + 1)[:MOST_VOLUME_BUTTONS]:
        if number != made.number:
            buttons.append(reader.button(f"Volume {number}", "print", whose, which, number))
    if item and not scene:
        warnings, as_held = _before_handing_out(reader, item)
        lines, buttons = [*lines, "", *warnings], [*buttons, *as_held]
    card = reader.card(f"{'📜' if made.template == 'scroll' else '📖'} {made.title}", *lines, buttons=buttons)
    return card.but(file=File(name=made.file_name, content=content))


def _before_handing_out(reader: CampaignReader, item: Item) -> tuple[list[str], list[Button]]:
    """Tells the GM what their print gives away."""
    world = reader.world
    lines = ["It is made to hand out, so it has none of your notes, and doesn't mark flawed entries."]
    spells = (world.spells[entry.spell] for entry in item.entries)
    if hidden := [str(spell) for spell in spells if not world.is_public(spell)]:
        more = [count(len(hidden) - MOST_NAMED, "other")] if hidden[MOST_NAMED:] else []
        named = listing([*hidden[:MOST_NAMED], *more])
        lines.append(f"⚠️ Whoever reads it sees {count(len(hidden), 'hidden spell')} in full: {named}.")
    holder = world.wizards.get(item.holder_id or "")
    if holder is None or holder.treasury:
        return lines, []
    scene = scene_of(world, holder)
    if not (unread := sum(not scene.reads(item, entry) for entry in item.entries)):
        return lines, []
    lines.append(f"⚠️ It shows {count(unread, 'entry', 'entries')} that {holder} can't yet read.")
    return lines, [reader.button(f"Print as {holder.name} sees it", "print", holder.id, item.id)]
