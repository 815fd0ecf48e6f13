"""The campaign's spells: listing and showing them, and the GM's additions, edits and removals."""

from itertools import groupby
from operator import itemgetter

from rules import limits
from rules.catalogue.edits import SpellEdit, edited, spell_facts
from rules.catalogue.filters import filtered
from rules.common.references import uses_of
from rules.details import Sees
from rules.goods import prices
from rules.library import clues, techniques
from rules.moves import Offer
from rules.play import engine, unused_options, views, ways
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.names import find
from rules.words.text import count, listing, section, strong
from rules.world.spells import Spell
from rules.world.world import World
from services.core import faces, previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, new_token
from services.journal import record
from services.library.items import levels_in
from services.moves import quotes

_UNDISCOVERED = (
    "Nobody knows what magic exists until they find it. Report magic that you meet with /research sighting, "
    "or describe what you want in /research start."
)


async def list_spells(
    store: Store,
    caller: Caller,
    wizard: str | None,
    level: int | None,
    of_class: str | None = None,
    school: str | None = None,
) -> Card:
    async with store.read(caller) as reader:
        scene = await reader.onlooker(wizard)
        everything = reader.is_gm and not wizard
        visible = [one.thing for one in (reader.world.spells.listed if everything else scene.spell_names)]
        spells = sorted(filtered(visible, level, of_class, school), key=itemgetter(0))
        known = {known.spell for known in scene.wizard.known}
        closed = views.closed_spells(scene)
        hidden = {spell.id for spell in visible if everything and spell.hidden}
        marks = {" ✓": known, " ⛔": set(closed), " 🔒": hidden}
        lines: list[str] = []
        for spell_level, group in groupby(spells, itemgetter(0)):
            marked = (s.name + "".join(mark for mark in marks if s.id in marks[mark]) for _, s in group)
            lines += section(f"Level {spell_level}", [" · ".join(marked)])
        key = ["✓ known"] if known else []
        if any(spell.id in closed for _, spell in spells):
            key.append("⛔ closed for now")
        if everything:
            key.append("🔒 hidden")
        key.append("/spell show has the details")
        title = " · ".join(filter(None, [count(len(spells), "spell"), of_class, school]))
        if not visible and reader.world.common.hidden_spells and not everything:
            return reader.card(title, _UNDISCOVERED)
        if not visible:
            return reader.card(title, "None yet. The GM adds them with /spell add or /spell import.")
        if not lines:
            return reader.card(title, "None fits. Leave an option out to see more.")
        return reader.card(title, " · ".join(key), *lines)


async def show(store: Store, caller: Caller, wizard: str | None, typed: str) -> Card:
    async with store.read(caller) as reader:
        scene = await reader.onlooker(wizard)
        is_the_gms_view = reader.is_gm and not wizard
        if not is_the_gms_view and (clue := scene.clue(typed)):
            research = engine.possible(scene, [clues.offer(clue)])
            about = "That is only a clue. A spell's name and text come when you learn it."
            buttons = quotes.offer_buttons(reader, scene, research)
            return reader.card(f"{scene.wizard}'s clue", f"“{clue.text}”", about, buttons=buttons)
        spell = _find_spell(reader, typed) if is_the_gms_view else scene.spell(typed)
    card, is_the_gms_own = _card(reader, spell.name, spell, scene.sees), reader.is_gm and not scene.wizard.id

    def work_out() -> tuple[list[str], tuple[Offer, ...]]:
        if is_the_gms_own or not scene.sees(spell):
            return [], ()
        found, notes = ways.to(scene, spell), views.closed_spells(scene).get(spell.id, ())
        closed = [f"⛔ For {scene.wizard} it is {listing(notes)}."] if notes else []
        own = section("Techniques", techniques.known_of(scene, spell))
        how = (
            ("", *found.lines)
            if scene.wizard.knows(spell)
            else section("How to get it", (*closed, *found.lines))
        )
        return [scene.for_player(line) for line in (*how, *own)], found.offers

    lines, offers = await reader.in_a_thread(work_out)
    lines += section("🔒 For the GM", ways.whereabouts(reader.world, spell) if reader.is_gm else ())
    share = reader.button("Share", "share", "" if is_the_gms_view else scene.wizard.id, "spell", spell.id)
    buttons = (*quotes.offer_buttons(reader, scene, offers), share)
    return card.but(lines=(*card.lines, *lines), buttons=buttons, pictures=(faces.sigil(spell),))


async def add(store: Store, caller: Caller, fields: SpellEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        if len(writer.world.spells.listed) >= limits.SPELLS:
            raise Refusal(f"The catalogue is full at {limits.SPELLS:,} spells. Make room with /spell remove.")
        hidden = writer.world.common.hidden_spells if fields.hidden is None else fields.hidden
        spell = edited(writer.world, Spell(id=new_token(), name="", level=0, hidden=hidden), fields)
        writer.world = writer.world.put(spell)
        record.add_entry(writer, "spell.add", f"{spell} is added to the catalogue")
        return _saved(writer, f"{spell} is added.", spell, fields)


async def edit(store: Store, caller: Caller, typed: str, fields: SpellEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        old = _find_spell(writer, typed)
        spell = edited(writer.world, old, fields)
        if spell == old:
            raise Refusal(
                f"That changes nothing about {old}. Add the option that you want to change, such as level."
            )
        writer.world = writer.world.put(spell)
        record.add_entry(writer, "spell.edit", f"{spell} is edited")
        card = _saved(writer, f"{spell} is changed.", spell, fields)
        books = [item for item in writer.world.items.values() if item.entry(spell) and not item.removed]
        overfull = [item for item in books if item.size and levels_in(writer.world, item) > item.size]
        warning = f"⚠️ That is more than the size of {listing(overfull)} allows. Raise it with /item edit."
        return card.but(lines=(*card.lines, "", warning)) if overfull and spell.level > old.level else card


async def preview_removal(store: Store, caller: Caller, typed: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        spell = _find_spell(writer, typed)
        _check_unused(writer.world, spell)
        buttons = previews.confirm_buttons(writer, "remove-spell", {"spell": spell.id}, "Remove")
        effect = "Nobody knows or holds it, so only the spell list changes."
        if prices.scroll_of(writer.world, spell):
            effect = "Nobody knows or holds it. Its scroll comes off the price list too."
        return writer.card(f"Remove {spell}?", effect, buttons=buttons)


async def remove(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        spell = _find_spell(writer, (await previews.use(writer, token, "remove-spell"))["spell"])
        _check_unused(writer.world, spell)
        writer.world = _off_the_price_list(writer.world, spell).put(spell.but(removed=True))
        record.add_entry(writer, "spell.remove", f"{spell} is removed from the catalogue")
        return writer.card(f"{spell} is removed.")


def _find_spell(reader: CampaignReader, typed: str) -> Spell:
    return find(typed, reader.world.spells.listed, "spell", "/spell list shows them.")


def _card(reader: CampaignReader, title: str, spell: Spell, sees: Sees = lambda spell: False) -> Card:
    fields = rulebook_of(reader.world).spell_fields
    facts = spell_facts(reader.world, spell, fields, lambda other: reader.is_gm or sees(other))
    hidden = ["🔒 Hidden from players until they discover it."] if spell.hidden and reader.is_gm else []
    description = ["", spell.description] if spell.description else []
    return reader.card(title, strong(facts[0]), *facts[1:], *hidden, *description)


def _saved(reader: CampaignReader, title: str, spell: Spell, typed: SpellEdit) -> Card:
    """Shows a saved spell, and names any typed fields that the campaign's rules don't use."""
    card, used = _card(reader, title, spell), rulebook_of(reader.world).spell_fields
    idle = [name for name in sorted(typed.details) if name not in used]
    idle += unused_options.of_classes(rulebook_of(reader.world), spell) if typed.classes else []
    return card.but(lines=(*card.lines, *unused_options.kept_note(idle)))


def _off_the_price_list(world: World, spell: Spell) -> World:
    scroll = prices.scroll_of(world, spell)
    return world.without(scroll) if scroll else world


def _check_unused(world: World, spell: Spell) -> None:
    if uses := list(uses_of(_off_the_price_list(world, spell), rulebook_of(world), spell)):
        raise Refusal(
            f"{spell} is in use: {listing(uses[:10])}. Change that first, or hide it with /spell edit."
        )
