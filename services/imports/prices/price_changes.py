"""What a file's rows would change on the price list."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.goods import prices
from rules.values import Refusal
from rules.words.names import fold
from rules.world.wares import Ware
from rules.world.world import World
from services.core.transactions import new_token
from services.imports.prices.price_sheet import HIDDEN, WareRow
from services.library import batches


@dataclass
class Changes:
    new: list[Ware] = field(default_factory=list)
    changed: list[tuple[Ware, Ware]] = field(default_factory=list)  # as it is, and as it would be
    same: int = 0
    wrong: dict[int, str] = field(default_factory=dict)  # by row number
    repeats: dict[int, int] = field(default_factory=dict)  # the row that each one repeats
    absent: list[Ware] = field(default_factory=list)  # listed, and named by no row, good or bad

    @property
    def wares(self) -> list[Ware]:
        return [*self.new, *(ware for _, ware in self.changed)]

    @property
    def seal(self) -> str:
        replaced = (was for was, _ in self.changed)
        return batches.seal(self.wares, replaced, sorted(self.absent, key=lambda ware: ware.id))


def compare(world: World, rows: Mapping[int, WareRow]) -> Changes:
    changes, drafts, first = Changes(), dict[int, Ware](), dict[str, int]()
    for number, row in rows.items():
        try:
            draft = _draft(world, row)
        except Refusal as refusal:
            changes.wrong[number] = str(refusal)
            continue
        if (earlier := first.setdefault(draft.spell or fold(draft.name), number)) == number:
            drafts[number] = draft
        else:
            changes.repeats[number] = earlier
    listed = _listed(world, drafts)
    for number, draft in drafts.items():
        was = listed.get(number)
        ware = _filled(world, was or draft, draft, rows[number])
        if was is None:
            changes.new.append(ware)
        elif ware == was:
            changes.same += 1
        else:
            changes.changed.append((was, ware))
    spared = (prices.called(world, rows[number].name) for number in changes.wrong)
    named = {ware.id for ware in (*listed.values(), *spared) if ware}
    changes.absent = [ware for ware in world.wares.values() if ware.id not in named]
    return changes


def _draft(world: World, row: WareRow) -> Ware:
    if row.fault:
        raise Refusal(row.fault)
    spells = (
        prices.spells_meant(world, row.name.removesuffix(HIDDEN)) if row.facts.get("kind") != "gear" else []
    )
    spells = [one for one in spells if one.hidden or not row.name.endswith(HIDDEN)]
    if spells:  # its name may be longer than any other thing's
        spell = min(spells, key=lambda one: one.hidden)
        return Ware(id=new_token(), name=prices.scroll_name(spell), price=0, kind="scroll", spell=spell.id)
    return prices.new_ware(world, new_token(), row.name, 0, row.facts.get("kind"))


def _listed(world: World, drafts: Mapping[int, Ware]) -> dict[int, Ware]:
    """Each row's ware. “Healing potion” is Potion of Healing, unless the file has both."""
    found = {
        number: alike[0] for number, draft in drafts.items() if (alike := prices.namesakes(world, draft))
    }
    taken = {ware.id for ware in found.values()}
    for number, draft in drafts.items():
        near = None if number in found else prices.reworded(world, draft.name)
        if near and near.id not in taken:
            found[number] = near
            taken.add(near.id)
    return found


def _filled(world: World, ware: Ware, draft: Ware, row: WareRow) -> Ware:
    """An unchanged stock keeps its count of sales, so importing a file again refills nothing."""
    facts = dict(row.facts)
    stock, period = facts.pop("stock", ware.stock), facts.pop("period", ware.period)
    facts |= {"kind": draft.kind, "spell": draft.spell, "size": draft.size}
    ware = ware.but(**facts, name=ware.name if ware.spell and draft.spell else draft.name)
    return (
        ware if (stock, period) == (ware.stock, ware.period) else prices.stocked(world, ware, stock, period)
    )
