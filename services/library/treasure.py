"""`/item roll`: a found book or scroll, which the GM can change before it exists."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from statistics import median_high

from rules import limits
from rules.catalogue.filters import school_names
from rules.goods.naming import NAME_CLUE
from rules.library.treasure import Treasure
from rules.library.treasure_words import FoundKind, Words, roll_words
from rules.plans import Blank
from rules.systems import rulebook_of
from rules.values import Refusal, Value
from rules.words.dice import Dice
from rules.words.names import find, fold, new_name
from rules.words.text import count, cut, fits, listing, one_line
from rules.words.typed import unless_cleared
from rules.world.spells import Spell
from rules.world.world import World
from services.core import previews
from services.core.cards import Card, FormView
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.library import items

ROLLED = "rolled-item"
_TRIES = 5  # at a title that is free, and names none of the spells


class Draft(Value):
    kind: FoundKind
    level: int
    school: str = ""
    holder_id: str | None = None
    spells: tuple[str, ...] = ()
    rolled: Words = Words()
    typed: dict[str, str] = {}  # the words that the GM changed, which outlast another roll
    shown: tuple[str, ...] = ()  # the title and the cautions that the GM last saw

    def treasure(self, world: World) -> Treasure:
        return Treasure(world, rulebook_of(world), self.kind, self.level, self.school)

    def spells_in(self, world: World) -> list[Spell]:
        return [one for key in self.spells if (one := world.spells.by_id.get(key)) and not one.removed]

    def words(self, world: World) -> Words:
        """A scroll goes by its spell's name only where anyone who picks it up may know that."""
        words, spells = self.rolled, self.spells_in(world)
        if self.kind == "scroll" and len(spells) == 1 and not _is_secret(world, spells[0]):
            words = words.but(title=cut(f"Scroll of {spells[0].name}", limits.NAME))
        return words.but(**self.typed)


async def roll(
    store: Store, caller: Caller, kind: FoundKind, level: int | None, school: str | None, wizard: str | None
) -> Card:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
        items.check_room(world)
        holder = world.wizards.get(items.holder_named(world, wizard or "") or "")
        levels = [holder.level] if holder and not holder.treasury else [one.level for one in world.shown]
        draft = Draft(
            kind=kind,
            level=level or median_high(levels or [1]),
            school=_school_named(world, school) if school and unless_cleared(school) else "",
            holder_id=holder and holder.id,
        )
    draft = await reader.in_a_thread(partial(_rolled, store.dice, world, draft))
    async with store.change(caller, gm=True) as writer:
        return _preview(writer, draft)


async def roll_a_book_for(store: Store, caller: Caller, wizard_id: str) -> Card:
    return await roll(store, caller, "grimoire", None, None, wizard_id)


async def roll_again(store: Store, caller: Caller, token: str) -> Card:
    return await _change(store, caller, token, partial(_rolled, store.dice))


async def open_spells(store: Store, caller: Caller, token: str) -> FormView:
    async with store.read(caller, gm=True) as reader:
        spells = Draft.model_validate(await previews.peek(reader, token, ROLLED)).spells_in(reader.world)
    old = Blank("old", "Take out (empty to only add one)", spells[0].name if len(spells) == 1 else "")
    return FormView(
        title="Change a spell", blanks=(old, Blank("new", "Put in (empty to roll one, or type none)"))
    )


async def change_spell(store: Store, caller: Caller, token: str, *, answers: Mapping[str, str]) -> Card:
    old, new = (one_line(answers.get(key, "")) for key in ("old", "new"))
    return await _change(store, caller, token, partial(_with_spell_changed, store.dice, old, new))


async def open_words(store: Store, caller: Caller, token: str) -> FormView:
    async with store.read(caller, gm=True) as reader:
        words = Draft.model_validate(await previews.peek(reader, token, ROLLED)).words(reader.world)
    blanks = (
        Blank("title", "Title", words.title, required=True),
        Blank("author", "Author", words.author),
        Blank("look", "Look", words.look, long=True),
    )
    return FormView(title="Rename it", blanks=blanks)


async def rename(store: Store, caller: Caller, token: str, *, answers: Mapping[str, str]) -> Card:
    def renamed(world: World, draft: Draft) -> Draft:
        author, look = one_line(answers.get("author", "")), answers.get("look", "")
        if not fits(author, limits.NAME):
            raise Refusal(f"An author's name has {limits.NAME} characters at most. Shorten it.")
        given = {"title": new_name(answers.get("title"), "An item"), "author": author, "look": look}
        before = draft.words(world)
        changed = {key: text for key, text in given.items() if text != getattr(before, key)}
        return draft.but(typed=draft.typed | changed)

    return await _change(store, caller, token, renamed)


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        draft, world = Draft.model_validate(await previews.use(writer, token, ROLLED)), writer.world
        treasure = draft.treasure(world)
        if _terms(treasure, draft) != draft.shown:
            card = _preview(writer, draft)
            return card.but(
                lines=("Things have changed since it was rolled. Look it over again.", *card.lines)
            )
        words = draft.words(world)
        fields = items.ItemEdit(
            words.title,
            "; ".join(spell.id for spell in draft.spells_in(world)),
            draft.holder_id,
            size=treasure.book.size if draft.kind == "grimoire" else None,
            author=words.author,
            description=words.look,
        )
        return await items.create(writer, draft.kind, fields)


async def _change(store: Store, caller: Caller, token: str, change: Callable[[World, Draft], Draft]) -> Card:
    """The changed draft gets a new token, so that no older card can confirm what it didn't show."""
    async with store.read(caller, gm=True) as reader:
        draft = Draft.model_validate(await previews.peek(reader, token, ROLLED))
    draft = await reader.in_a_thread(partial(change, reader.world, draft))
    async with store.change(caller, gm=True) as writer:
        await previews.use(writer, token, ROLLED)
        return _preview(writer, draft)


def _school_named(world: World, typed: str) -> str:
    names = school_names(one.thing for one in world.spells.listed)
    if not names:
        raise Refusal("This campaign's spells have no schools. Leave out school.")
    some = listing((one.name for one in names[:12]), "or")
    return find(typed, names, "school", f"Choose {some}, or leave out school.")


def _rolled(dice: Dice, world: World, draft: Draft) -> Draft:
    # The words come first, so that not even the dice that they get depend on the spells.
    words = roll_words(dice, draft.kind, draft.school)
    spells, taken = draft.treasure(world).roll(dice), {fold(item.name) for item in world.items.values()}
    for _ in range(_TRIES):
        if fold(words.title) not in taken and not _given_away(world, words, spells):
            break
        words = roll_words(dice, draft.kind, draft.school)
    return draft.but(rolled=words, spells=tuple(spell.id for spell in spells))


def _with_spell_changed(dice: Dice, old: str, new: str, world: World, draft: Draft) -> Draft:
    treasure, spells = draft.treasure(world), draft.spells_in(world)
    if not old and not unless_cleared(new):
        raise Refusal("Name a spell to take out, one to put in, or both.")
    going = items.spells_named(world, old) if old else []
    if absent := [spell for spell in going if spell not in spells]:
        raise Refusal(f"{absent[0]} isn't in this {draft.kind}. Take out one that the preview lists.")
    coming = items.spells_named(world, new) if unless_cleared(new) else []
    for spell in () if new else going:
        coming.append(treasure.another(dice, spell, [*spells, *coming]))
    spells = [spell for spell in spells if spell not in going]
    if twice := [spell for spell in coming if spell in spells]:
        raise Refusal(f"{twice[0]} is already in this {draft.kind}. Name another.")
    spells = sorted([*spells, *coming], key=treasure.level_of)
    if not 1 <= len(spells) <= limits.ITEM_SPELLS:
        raise Refusal(f"A {draft.kind} holds from 1 to {limits.ITEM_SPELLS} spells. Change one for another.")
    size, levels = treasure.book.size, sum(max(spell.level, 1) for spell in spells)
    if draft.kind == "grimoire" and size and levels > size:
        raise Refusal(f"That makes {levels} spell levels, and it has room for {size}. Take out more.")
    pages = treasure.book.pages if draft.kind == "grimoire" else None
    if pages and (filled := treasure.pages_filled(spells)) > pages:
        raise Refusal(f"That makes {filled} pages, and a book has {pages}. Take out more.")
    return draft.but(spells=tuple(spell.id for spell in spells))


def _is_secret(world: World, spell: Spell) -> bool:
    return spell.hidden or rulebook_of(world).conceals


def _given_away(world: World, words: Words, spells: Sequence[Spell]) -> list[Spell]:
    title, rest = (
        fold(words.title),
        f" {fold(f'{words.author} {words.look}')} ".replace(",", " ").replace(".", " "),
    )
    secret = ((spell, fold(spell.name)[:NAME_CLUE]) for spell in spells if _is_secret(world, spell))
    return [spell for spell, name in secret if name in title or f" {name} " in rest]


def _terms(treasure: Treasure, draft: Draft) -> tuple[str, ...]:
    """The title, and then whatever the GM should be warned of."""
    world = treasure.world
    words, spells = draft.words(world), draft.spells_in(world)
    cautions = [*treasure.cautions(spells)]
    cautions += [f"Its words give away {one}. Press Rename." for one in _given_away(world, words, spells)]
    if gone := len(draft.spells) - len(spells):
        cautions.append(f"It has lost {count(gone, 'spell')} that the catalogue no longer has.")
    return words.title, *cautions


def _preview(writer: CampaignWriter, draft: Draft) -> Card:
    world = writer.world
    treasure, words, spells = draft.treasure(world), draft.words(world), draft.spells_in(world)
    draft = draft.but(shown=_terms(treasure, draft))
    lines = [*filter(None, [words.author and f"By {words.author}", words.look]), ""]
    for level, group in groupby(sorted(spells, key=treasure.level_of), treasure.level_of):
        names = (
            f"{one} (hidden)" if one.hidden else str(one) for one in sorted(group, key=lambda one: one.name)
        )
        lines.append(f"Level {level}: {' · '.join(names)}")
    made = f"by a caster of level {draft.level}" + (f" who favoured {draft.school}" if draft.school else "")
    if draft.kind == "scroll":
        lines += ["", f"A scroll {made}."]
    else:
        pages = treasure.book.pages
        limit = ", as far as they fit" if pages else ""
        rule = f" The rule: {treasure.book.rule}{limit}." if treasure.book.rule else ""
        lines += ["", f"A grimoire of {count(len(spells), 'spell')}, {made}.{rule}"]
        lines += [f"It fills {treasure.pages_filled(spells)} of its {pages} pages."] if pages else []
        if any(spell.level >= treasure.book.unique_from for spell in spells):
            lines.append(
                "It is a unique tome. To have wizards know its name, give it renown with /item edit."
            )
    lines += [f"⚠️ {caution}" for caution in draft.shown[1:]]
    holder = world.wizards.get(draft.holder_id or "")
    outcome = f"gives it to {holder}" if holder else "adds it, with no holder yet"
    token = previews.write(writer, ROLLED, draft.stored())
    buttons = (
        writer.button("Confirm", ROLLED, token, style="success"),
        writer.button("Roll again", "rolled-again", token),
        writer.button("Change a spell", "rolled-spell", token),
        writer.button("Rename", "rolled-words", token),
        writer.button("Cancel", "cancel", token),
    )
    return writer.card(words.title, *lines, f"Only you see this. Confirm {outcome}.", buttons=buttons)
