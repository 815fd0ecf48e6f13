"""What a rule file's `found_book` says that a caster's book holds."""

import math
from dataclasses import replace

from rules import limits
from rules.library.treasure import gained_by_level
from rules.own.activities.rule_set import RuleSet
from rules.own.formulas.terms import Term
from rules.own.play.faults import refusing
from rules.own.walking.facts import SheetFacts, pages_in_a_book, pages_of
from rules.scene import Scene
from rules.system import FoundBook, FoundSpell
from rules.words.names import fold
from rules.words.text import count, listing
from rules.words.typed import semicolons
from rules.world.spells import DRAFT, Spell


def by_the_rules(rules: RuleSet, scene: Scene, book: FoundBook) -> FoundBook:
    def pages(spell: Spell) -> int:
        with refusing(scene, "spellbook"):
            return pages_of(scene, spell)

    with refusing(scene, "found book"):
        facts = SheetFacts.under(scene, rules)
        book = replace(book, pages=pages_in_a_book(scene), pages_of=pages)
        if facts.lists:
            book = replace(book, level_of=lambda one: facts.level_of(one) if facts.is_on_list(one) else None)
        return _filled(rules, scene, book) if rules.file.found_book else book


def _filled(rules: RuleSet, scene: Scene, book: FoundBook) -> FoundBook:
    written, terms = rules.file.found_book, rules.found_book
    assert written is not None

    def number(key: str, maker: Scene = scene, level: int = 0) -> int:
        term: Term | None = terms.get(key)
        facts = SheetFacts.under(maker, rules, Spell(id=DRAFT, name="", level=level))
        return max(0, min(math.floor(facts.value(term)), limits.ITEM_SPELLS + 1)) if term else 0

    novice = scene.of(scene.wizard.but(level=1))
    cantrips, first = number("cantrips", novice), number("first", novice)
    spells = [FoundSpell(0, 0, 0)] * cantrips + [FoundSpell(1, 1, 1)] * first
    for level in range(1, min(scene.castable, limits.SPELL_LEVEL) + 1):
        spells += [FoundSpell(level, level, level)] * number("of_each_level", level=level)
    gains = set()
    for then, spell in gained_by_level(scene):
        gains.add(gained := number("gained", then))
        spells += [spell, *[replace(spell, exactly=False)] * gained][:gained]

    names = set(map(fold, semicolons(written.always)))
    rule = [
        "every cantrip" if written.has_every_cantrip else cantrips and count(cantrips, "cantrip"),
        first and f"{count(first, 'spell')} of level 1",
        written.of_each_level and "the set number of spells of each level",
        any(gains) and f"{listing(sorted(gains), 'or')} more for each level gained",
    ]
    return replace(
        book,
        rule=listing(filter(None, rule))
        + (f", always with {listing(semicolons(written.always))}" if names else ""),
        spells=tuple(spells),
        always=lambda one: fold(one.name) in names or (written.has_every_cantrip and book.level_of(one) == 0),
    )
