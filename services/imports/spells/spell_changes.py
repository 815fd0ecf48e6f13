"""What an uploaded spell list would change in the catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import product

from rules import limits
from rules.catalogue.edits import SpellEdit, edited
from rules.details import Detail
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import cut, listing
from rules.words.typed import semicolons, unless_cleared
from rules.world.spells import Spell
from rules.world.world import World
from services.core.transactions import new_token
from services.imports.spells.spell_lists import SpellList, read_spell_list
from services.imports.uploads import Upload


@dataclass(frozen=True)
class Comparison:
    listed: SpellList
    new: list[Spell]
    changed: list[tuple[Spell, Spell]]
    same: int
    repeats: tuple[str, ...] = ()  # a line for each name that is listed more than once


def compare(world: World, upload: Upload) -> Comparison:
    """A row changes the spell of its name, if there is one. An empty cell leaves a field as it is."""
    catalogue = {_key(world, one.thing): one.thing for one in world.spells.listed}
    listed = read_spell_list(world, upload)
    columns = listed.table.columns if listed.table else {}
    rows, repeats = _first_of_each(world, listed)
    # A column that names other spells may name one further down, so those are read first.
    links = [detail for detail in rulebook_of(world).spell_details if detail.link and detail.name in columns]
    named: dict[str, list[str]] = {key: [] for key in (*rows, *catalogue)}
    for key, detail in product(named, links):
        typed = listed.edits[rows[key]].details.get(detail.name) if key in rows else None
        if typed is not None:
            named[key] += map(fold, semicolons(unless_cleared(typed)))
        elif key in catalogue:
            named[key] += (_key(world, world.spells[other]) for other in detail.read(catalogue[key]))
    for key in filter(rows.__contains__, _lowest_first(named, links)):
        edit = listed.edits[rows[key]]
        hidden = world.common.hidden_spells and edit.hidden is None
        spell = catalogue.get(key) or Spell(id=new_token(), name=edit.name or "", level=0, hidden=hidden)
        try:
            catalogue[key], left_out = _with_row(world, spell, edit, links, catalogue)
            listed.remarks[rows[key]] += left_out
        except Refusal as refusal:
            listed.wrong[rows[key]] = str(refusal)
            del listed.remarks[rows[key]], rows[key]
    if len(catalogue) > limits.SPELLS:
        raise Refusal(f"That would make {len(catalogue):,} spells, and a catalogue holds {limits.SPELLS:,}.")
    # A spell whose cell was left out keeps its old links, which may close a circle.
    by_id = world.spells.by_id | {spell.id: spell for spell in catalogue.values()}
    names = {spell.id: _told_apart(world, spell) for spell in by_id.values()}
    linked = {names[s.id]: [names[key] for one in links for key in one.read(s)] for s in catalogue.values()}
    _lowest_first(linked, links)
    pairs = [(world.spells.by_id.get(catalogue[key].id), catalogue[key]) for key in rows]
    new = [spell for old, spell in pairs if old is None]
    changed = [(old, spell) for old, spell in pairs if old and old != spell]
    return Comparison(listed, new, changed, len(rows) - len(new) - len(changed), repeats)


def _told_apart(world: World, spell: Spell) -> str:
    """The first of namesakes has the bare name. No name holds a semicolon, so the others clash with none."""
    ids = [one.id for one in world.spells.all_called(spell.name)]
    return f"{spell.name}; no. {ids.index(spell.id) + 1}" if spell.id in ids[1:] else spell.name


def _key(world: World, spell: Spell) -> str:
    return fold(_told_apart(world, spell))


def _with_row(
    world: World, spell: Spell, edit: SpellEdit, links: list[Detail[Spell]], catalogue: Mapping[str, Spell]
) -> tuple[Spell, list[str]]:
    link_of, left_out = {detail.name: detail.link for detail in links}, []
    spell = edited(world, spell, replace(edit, name=None, details={}))
    for about, typed in edit.details.items():
        try:
            if link := link_of.get(about):
                spell = link(spell, _ids(semicolons(unless_cleared(typed)), catalogue))
            else:
                spell = edited(world, spell, SpellEdit(details={about: typed}))
        except Refusal as refusal:
            left_out.append(f"Its {about} cell is left out. {refusal}")
    return spell, left_out


def _first_of_each(world: World, listed: SpellList) -> tuple[dict[str, int], tuple[str, ...]]:
    """Returns the first row of each name, and what to say of the names that have more."""
    numbers: dict[str, list[int]] = {}
    for number, edit in listed.edits.items():
        # Of namesakes, a row means the public one unless it says that it is hidden.
        hidden = [spell for spell in world.spells.all_called(edit.name or "") if spell.hidden]
        key = _key(world, hidden[0]) if edit.hidden and hidden else fold(edit.name or "")
        numbers.setdefault(key, []).append(number)
    repeats = []
    for first, *others in numbers.values():
        for number in others:
            listed.remarks.pop(number, None)
        if others:
            kept = listed.edits[first]
            if any(listed.edits[number].hidden for number in others):
                listed.edits[first] = replace(kept, hidden=True)
            levels = sorted({listed.edits[number].level or 0 for number in others} - {kept.level})
            differing = f" It is of level {kept.level}, not {listing(levels, 'or')}." if levels else ""
            where = listing([first, *others[:5], *(["more"] if others[5:] else [])])
            repeats.append(f"{kept.name}: {'rows' if listed.table else 'entries'} {where}.{differing}")
    return {key: first for key, (first, *_) in numbers.items()}, tuple(repeats)


def _lowest_first(named: Mapping[str, list[str]], links: list[Detail[Spell]]) -> list[str]:
    try:
        return list(TopologicalSorter(named).static_order())
    except CycleError as circle:
        names = listing(f"“{name}”" for name in circle.args[1][1:11])
        column = listing(detail.name.capitalize() for detail in links)
        raise Refusal(f"The {column} column goes round in a circle, through {names}. Take one out.") from None


def _ids(names: list[str], catalogue: Mapping[str, Spell]) -> tuple[str, ...]:
    for name in names:
        if fold(name) not in catalogue:
            raise Refusal(
                f"It names “{cut(name, 80)}”, which is in neither the catalogue nor the file. "
                "Put semicolons between names."
            )
    return tuple(dict.fromkeys(catalogue[fold(name)].id for name in names))
