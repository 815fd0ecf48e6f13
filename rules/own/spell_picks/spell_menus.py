"""Picking several spells by ticking them in menus, level by level."""

from collections.abc import Sequence
from itertools import groupby

from pydantic import Field

from rules.moves import Move
from rules.options import Options
from rules.own.walking.facts import SheetFacts
from rules.plans import Blank, Form, Ticks
from rules.scene import Scene
from rules.words.names import Named
from rules.world.spells import Spell

_IN_A_MENU = 25
_MENUS_ON_A_PAGE = 4


class Page(Options):
    page: int = Field(0, ge=0)


def menu_form(
    scene: Scene, move: Move, title: str, fitting: Sequence[Spell], picked: Sequence[Spell]
) -> Form:
    def menu(prompt: str, spells: Sequence[Spell]) -> Ticks:
        here = {spell.id for spell in spells}
        elsewhere = [spell.id for spell in picked if spell.id not in here]
        return Ticks(
            prompt,
            tuple(Named(spell, spell.id, spell.name, spell.main_school) for spell in spells),
            frozenset(spell.id for spell in picked),
            lambda ticked: move.but(spells="; ".join([*elsewhere, *ticked]) or None),
        )

    level_of, menus = SheetFacts(scene).level_of, []
    for level, group in groupby(sorted(fitting, key=lambda spell: (level_of(spell), spell.name)), level_of):
        spells = list(group)
        parts = -(-len(spells) // _IN_A_MENU)
        size = -(-len(spells) // parts)
        for some in (spells[at : at + size] for at in range(0, len(spells), size)):
            span = f": {some[0].name} to {some[-1].name}" if parts > 1 else ""
            menus.append((f"Level {level}{span}" if level else f"Cantrips{span}", some))
    pages = [menus[at : at + _MENUS_ON_A_PAGE] for at in range(0, len(menus), _MENUS_ON_A_PAGE)]
    here = min(Page.of(move).page, len(pages) - 1)
    turns = {"lower levels": here - 1, "higher levels": here + 1}
    turns = {label: page for label, page in turns.items() if 0 <= page < len(pages)}
    return Form(
        title,
        (Blank("page", "Other levels", choices=tuple(turns)),),
        lambda answers: move.but(page=turns.get(answers["page"], here)),
        menus=tuple(menu(*one) for one in pages[here]),
    )
