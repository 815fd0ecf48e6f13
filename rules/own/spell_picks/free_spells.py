"""The free spells of a level-up. Those that aren't picked at once are kept for `/learn free`."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rules import limits
from rules.moves import Move, Offer
from rules.options import takes
from rules.own import campaign
from rules.own.formulas.arithmetic import word_key
from rules.own.play.cards import assumed
from rules.own.play.faults import refusing
from rules.own.spell_picks.spell_menus import Page, menu_form
from rules.own.stored import Pick, Sheet
from rules.own.walking.facts import SheetFacts
from rules.plans import Blank, Form, Incomplete, Plan
from rules.scene import Scene
from rules.system import LevelUpStep
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named, fold
from rules.words.text import count, listing
from rules.world.spells import Spell

_MOST = 20  # from one grant
_MOST_BUTTONS = 20


@takes("spells")
def at_level_up(scene: Scene, move: Move) -> LevelUpStep | None:
    new = list(granted(scene)) if scene.wizard.caster else []
    picks = [*scene.wizard.part(Sheet).free_spells, *new]
    if not picks and not move.spells:
        return None
    spells = scene.spells(move.spells)
    left = left_after(scene, picks, spells)
    lines = [f"Free spells: {listing(spells)}"] if spells else []
    if left:
        lines.append(f"Still to pick: {in_words(left)}. That can wait until after the level-up.")
    lines += defaults_used(scene)
    names = "; ".join(spell.name for spell in spells)
    blank = Blank("spells", "Free spells, with semicolons between them", names)
    return LevelUpStep(tuple(lines), lambda turn: take(turn, spells, left), (blank,), (spells, left))


@takes("spells", Page)
def pick_later(scene: Scene, move: Move) -> Plan:
    picks = scene.wizard.part(Sheet).free_spells
    if not picks:
        raise Refusal(
            f"{scene.wizard} has no free spell to pick. They come with /wizard levelup, where the "
            "rules give any."
        )
    spells, few = scene.spells(move.spells), list(islice(_fitting(scene, picks), _MOST_BUTTONS + 1))
    has_menus = len(few) > _MOST_BUTTONS

    def form() -> Form:
        if has_menus:
            return menu_form(
                scene, move, "Free spells", [one.thing for one in _fitting(scene, picks)], spells
            )
        buttons = tuple(one.name for one in _highest_first(scene, few))
        blank = Blank("spells", "Spells, with semicolons between them", required=True, choices=buttons)
        return Form("Free spells", (blank,), lambda answers: move.but(spells=answers["spells"]))

    if not spells:
        advice = (
            "Tick them below." if has_menus else "Press one." if few else "/spell list has none that fits."
        )
        raise Incomplete(f"{scene.wizard} can pick {in_words(picks)}. {advice}", form)
    left = left_after(scene, picks, spells)
    lines = (f"Still to pick after that: {in_words(left)}.",) if left else ()
    title, menus = f"Take {listing(spells)} for free", form() if has_menus else None
    return Plan(title, lambda turn: take(turn, spells, left), lines, facts=(left,), form=menus)


def offers(scene: Scene) -> Iterator[Offer]:
    if scene.wizard.part(Sheet).free_spells:
        yield Offer("Pick free spells", Move(verb="learn.free"))


def sheet_lines(scene: Scene) -> Iterator[str]:
    if picks := scene.wizard.part(Sheet).free_spells:
        yield f"Free spells to pick: {in_words(picks)}"


def suggestions(scene: Scene) -> list[Named[Spell]]:
    """What could be picked now or at the next level, the highest first."""
    risen = scene.of(scene.wizard.but(level=min(scene.wizard.level + 1, limits.WIZARD_LEVEL)))
    return _highest_first(scene, _fitting(scene, [*scene.wizard.part(Sheet).free_spells, *granted(risen)]))


def _highest_first(scene: Scene, spells: Iterable[Named[Spell]]) -> list[Named[Spell]]:
    level_of = SheetFacts(scene).level_of
    return sorted(spells, key=lambda one: -level_of(one.thing))


def _fitting(scene: Scene, picks: Sequence[Pick]) -> Iterator[Named[Spell]]:
    facts, kinds, known = SheetFacts(scene), set(picks), {one.spell for one in scene.wizard.known}
    levels = {
        level
        for pick in kinds
        for level in range(max(pick.lowest, 0), min(pick.highest, limits.SPELL_LEVEL) + 1)
    }
    near = (one for one in scene.spell_names if facts.level_of(one.thing) in levels and one.id not in known)
    return (one for one in near if any(fits(facts, pick, one.thing) for pick in kinds))


def granted(scene: Scene, *, first: bool = False) -> Iterator[Pick]:
    """What the scene's level gives, or else the `first` spells of a new caster."""
    rules = campaign.rules_of(scene.world.charter).home_set
    if rules is None:
        return
    facts = SheetFacts.under(scene, rules)
    with refusing(scene, "free spells"):
        for grant in rules.first_spells if first else rules.free_spells:
            school = facts.value(grant.school) if grant.school else ""
            pick = Pick(
                highest=math.floor(facts.value(grant.highest)),
                lowest=math.floor(facts.value(grant.lowest)),
                school="" if word_key(school) == "none" else school,
                not_of=tuple(sorted({word_key(facts.value(one)) for one in grant.not_of} - {"none", ""})),
                spell=grant.spell,
            )
            yield from [pick] * min(math.floor(facts.value(grant.count)), _MOST)


def defaults_used(scene: Scene, *, first: bool = False) -> Iterator[str]:
    """A field that is filled in after the level-up earns nothing for it."""
    if rules := campaign.rules_of(scene.world.charter).home_set:
        grants = rules.first_spells if first else rules.free_spells
        reads = (term.reads for one in grants for term in (one.count, one.school) if term)
        facts = SheetFacts.under(scene, rules)
        yield from assumed.lines(assumed.among(facts, frozenset().union(*reads), even_none=True))


def fits(facts: SheetFacts, pick: Pick, spell: Spell) -> bool:
    if not (pick.lowest <= facts.level_of(spell) <= pick.highest and facts.is_on_list(spell)):
        return False
    if word_key(spell.main_school) in pick.not_of or (pick.spell and fold(pick.spell) != fold(spell.name)):
        return False
    return not pick.school or word_key(pick.school) == word_key(spell.main_school)


def left_after(scene: Scene, picks: Sequence[Pick], spells: Sequence[Spell]) -> list[Pick]:
    """The highest spells choose first, and each takes the narrowest pick that it fits."""
    narrowest_first = sorted(picks, key=lambda pick: (not pick.spell, not pick.school, pick.highest))
    facts, taken = SheetFacts(scene), dict[int, Spell]()

    def place(spell: Spell, tried: set[int]) -> bool:
        """With no fitting pick left, an earlier spell gives up its own if it can take another."""
        fitting = [n for n, pick in enumerate(narrowest_first) if fits(facts, pick, spell)]
        for n in sorted(fitting, key=lambda n: n in taken):
            if n not in tried:
                tried.add(n)
                if n not in taken or place(taken[n], tried):
                    taken[n] = spell
                    return True
        return False

    for spell in sorted(spells, key=lambda spell: -facts.level_of(spell)):
        scene.check_room(spell)
        if not facts.is_on_list(spell):
            raise Refusal(f"{spell} is a spell of another class. /spell list shows each class's own.")
        if not place(spell, set()):
            raise Refusal(
                f"{spell} doesn't fit. {scene.wizard} can pick {in_words(picks) or 'no free spells'}."
            )
    return [pick for n, pick in enumerate(narrowest_first) if n not in taken]


def take(turn: Turn, spells: Sequence[Spell], left: Sequence[Pick]) -> None:
    for spell in spells:
        turn.learn(spell)
    turn.put(turn.wizard.with_part(turn.wizard.part(Sheet).but(free_spells=tuple(left))))
    if spells:
        turn.announce(f"{turn.wizard} learns {listing(spells)}.")
    if left:
        turn.tell(f"Still to pick: {in_words(left)}.")
        turn.offer("Pick free spells", Move(verb="learn.free"))


def in_words(picks: Sequence[Pick]) -> str:
    return listing(pick.spell or _some(pick, number) for pick, number in Counter(picks).items())


def _some(pick: Pick, number: int) -> str:
    if pick.highest <= 0:
        return count(number, f"{pick.school} cantrip".strip())
    spells = count(number, f"{pick.school} spell".strip())
    if pick.lowest >= pick.highest:
        return f"{spells} of level {pick.highest}"
    if pick.lowest <= 1:
        return f"{spells} up to level {pick.highest}"
    return f"{spells} of levels {pick.lowest} to {pick.highest}"
