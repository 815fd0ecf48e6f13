"""Share: posts a spell or a book at the table, as its preview showed it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules import limits
from rules.catalogue.edits import spell_facts
from rules.library import tomes
from rules.milestones import LONGEST_LINE, Milestone, Seal
from rules.play import views
from rules.scene import Scene
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.names import find
from rules.words.text import count, cut, listing, one_line, strong
from rules.world.items import Item
from rules.world.spells import Spell
from services.core import faces, previews
from services.core.cards import Card, Picture, channel, mention
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.journal import record

POST = "share-post"
MOST_ENTRIES = 30  # so that a large book doesn't flood the table


@dataclass(frozen=True)
class _Draft:
    title: str
    lines: list[str]
    pictures: tuple[Picture, ...]
    hidden: list[Spell]  # those that it names, and that the table doesn't know of
    shown: Milestone | None = None  # for the chronicle, which has no room for a spell that anyone can look up


async def preview(store: Store, caller: Caller, *which: str) -> Card:
    async with store.change(caller) as writer:
        return _preview(writer, which, await _draft(writer, *which))


async def post(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller) as writer:
        agreed = await previews.use(writer, token, POST)
        now = await _draft(writer, *agreed["which"])
        if any(spell.id not in agreed["hidden"] for spell in now.hidden):
            card = _preview(writer, agreed["which"], now)
            return card.but(
                lines=("This has changed since your preview, so nothing is posted yet.", *card.lines)
            )
        writer.send("table", Card.model_validate(agreed["card"]))
        if agreed.get("shown"):
            shown = Milestone.model_validate(agreed["shown"])
            sharer = writer.world.wizards.get(agreed["which"][0])
            whose = sharer.id if sharer and not sharer.secret else None
            record.add_entry(
                writer, "share", shown.line, wizard_id=whose, told=[shown.line], milestones=[shown]
            )
        return writer.card(f"Shared in {channel(writer.campaign.table_channel_id)}.").but(tone="good")


def _preview(writer: CampaignWriter, which: tuple[str, ...], draft: _Draft) -> Card:
    # It is signed by the person, since a character may be secret.
    lines = (*draft.lines, "", f"Shared by {mention(writer.user_id or 0)}")
    shared = Card(title=draft.title, lines=lines, pictures=draft.pictures)
    hidden, shown = [spell.id for spell in draft.hidden], draft.shown and draft.shown.stored()
    payload = {"which": which, "card": shared.stored(), "hidden": hidden, "shown": shown}
    buttons = previews.confirm_buttons(writer, POST, payload, "Confirm", destroys=False)
    notes = [f"Everyone in {channel(writer.campaign.table_channel_id)} will see what follows."]
    if draft.hidden:
        names = listing(strong(spell.name) for spell in draft.hidden)
        are = "are" if draft.hidden[1:] else "is"
        notes.append(
            f"⚠️ {names} {are} hidden from the table. Sharing is your own choice, and can't be taken back."
        )
    card = writer.card("Share this at the table?", *notes, "", strong(draft.title), *lines, buttons=buttons)
    return card.but(pictures=draft.pictures)


async def _draft(reader: CampaignReader, wizard_id: str, kind: str, key: str) -> _Draft:
    """`wizard_id` is empty for the GM's own view, and for someone who has no character."""
    scene = None if reader.is_gm and not wizard_id else await reader.onlooker(wizard_id)
    if kind == "spell":
        return _spell(reader, scene, key)
    item = reader.world.items.get(key)
    if item and scene and item.holder_id == scene.wizard.id:
        draft = _held(reader, scene, item)
    elif item and (scene is None or key in tomes.known(scene)):
        draft = _heard_of(reader, scene, item)
    else:
        raise Refusal("That book is no longer at hand. /grimoire library shows what is.")
    _check_names(reader, draft.title, *draft.lines)
    if not draft.pictures:
        return draft
    face = {name: str(fact) for name, fact in draft.pictures[0].facts.items()}  # just what the table sees
    seal = Seal(name=cut(face["title"], limits.NAME), author=face["author"], theme=face["theme"])
    return replace(draft, shown=_shown(seal, face["look"]))


def _shown(seal: Seal, about: str) -> Milestone:
    by = f", by {cut(seal.author, limits.NAME)}," if seal.author else ""
    line = f"{strong(seal.name)}{by} is shown to the company."
    return Milestone(kind="deed", line=line, aside=cut(one_line(about), LONGEST_LINE // 2), seal=seal)


def _spell(reader: CampaignReader, scene: Scene | None, key: str) -> _Draft:
    world = reader.world
    spell = scene.spell(key) if scene else find(key, world.spells.listed, "spell", "/spell list shows them.")
    signed = spell.but(inventor=_unless_secret(reader, spell.inventor))
    level, *facts = spell_facts(world, signed, rulebook_of(world).spell_fields, world.is_public)
    lines = [
        strong(level),
        *map(world.for_table, facts),
        *(["", spell.description] if spell.description else []),
    ]
    technique = scene and scene.wizard.technique(spell)
    if technique and _unless_secret(reader, technique.by):
        lines += ["", str(technique)]
    hidden = [] if world.is_public(spell) else [spell]
    if hidden:
        _check_names(reader, spell.name, *lines)
    shown = _shown(Seal.of(spell), spell.description) if hidden else None
    return _Draft(f"✨ {spell.name}", lines, (faces.sigil(spell),), hidden, shown)


def _held(reader: CampaignReader, scene: Scene, item: Item) -> _Draft:
    """As far as its holder has read it. What they have learned or failed at stays with them."""
    world, view = reader.world, views.item_view(scene, item)
    item = item.but(author=_unless_secret(reader, item.author))
    is_legible = bool(view.details) and scene.wizard.caster and item.kind == "grimoire"
    lines = _about(item.author * is_legible, item.description, item.theme * is_legible)
    written = [entry for entry in item.entries if entry.written or not scene.reads(item, entry)]
    inside = [world.spells[e.spell] if scene.reads(item, e) else None for e in written if view.entries]
    shown = inside[:MOST_ENTRIES]
    entries = [f"✦ {strong(s.name)}, level {s.level}" if s else "✦ An entry, not identified" for s in shown]
    entries += [f"And {count(len(inside) - len(shown), 'more entry', 'more entries')}."] * (inside != shown)
    lines += [""] * bool(lines and entries) + entries
    named = dict.fromkeys([*filter(None, shown), *_in_title(reader, scene, item)])
    hidden = [spell for spell in named if not world.is_public(spell)]
    return _Draft(f"📖 {view.name}", lines, faces.of_held(scene, item), hidden)


def _heard_of(reader: CampaignReader, scene: Scene | None, item: Item) -> _Draft:
    """Its outside alone, so that the GM's share identifies nothing for whoever holds or finds it."""
    world = reader.world
    if scene:
        view = tomes.view(scene, item, tomes.known(scene)[item.id])
    else:
        view = tomes.gm_view(world, rulebook_of(world), item)
    view = replace(view, author=_unless_secret(reader, view.author))
    hidden = [spell for spell in _in_title(reader, scene, item) if not world.is_public(spell)]
    lines = _about(view.author, view.description, faces.theme_in(view, item))
    return _Draft(f"📖 {view.title}", lines, faces.of_tome(item, view), hidden)


def _about(author: str, look: str, theme: str) -> list[str]:
    return list(filter(None, [author and f"By {author}", look, theme and f"Theme: {theme}"]))


def _in_title(reader: CampaignReader, scene: Scene | None, item: Item) -> Iterator[Spell]:
    named = (reader.world.spells[key] for key in item.named_after)
    return (spell for spell in named if scene is None or scene.sees(spell))


def _secret_names(reader: CampaignReader) -> list[str]:
    """None for a player: they share only what they can see, and a gap would itself be a hint."""
    return [one.name for one in reader.world.wizards.values() if one.secret] if reader.is_gm else []


def _unless_secret(reader: CampaignReader, name: str) -> str:
    return "" if name in _secret_names(reader) else name


def _check_names(reader: CampaignReader, *lines: str) -> None:
    for name in _secret_names(reader):
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", "\n".join(lines)):
            raise Refusal(
                f"That would name {strong(name)}, who is secret, so nothing is shared. "
                "Reword it with /item edit or /spell edit, or reveal them with /gm show."
            )
