import re
from collections import Counter

import pytest

from rules import limits, presets
from rules.catalogue.game_lists import game_list
from rules.catalogue.starter import starter_spells
from rules.library.treasure import Treasure
from rules.library.treasure_words import roll_words, word_tables
from rules.own.stored import SpellFields
from rules.systems import BUILT_IN, rulebook_of
from rules.values import Refusal
from services.printing.art.bindings import binding_of
from services.printing.art.pen import Luck
from tests.support.data_rules import pupil_under
from tests.support.pupil import Pupil, seeded, spell, spells_by_level

PAGED = ("d20-3.5", "pf-1")


def playing(rules):
    return Pupil(rules, starter_spells(map(str, range(1000)).__next__, rules))


def treasure(pupil, level, kind="grimoire", school=""):
    return Treasure(pupil.world, rulebook_of(pupil.world), kind, level, school)


def rolls(found, times=20):
    return [found.roll(seeded(seed)) for seed in range(times)]


@pytest.mark.parametrize(
    ("game", "of_class", "cantrips", "first", "gained"),
    [
        ("5e-2014", "wizard", 0, 6, 2),
        ("5e-2024", "wizard", 0, 6, 2),
        ("d20-3.5", "wizard", 19, 7, 2),
        ("pf-1", "wizard", 20, 7, 2),
        ("pf-2", "arcane", 10, 5, 2),
        ("basic-fantasy", "magic-user", 0, 2, 1),
    ],
)
def test_a_book_follows_its_game_and_each_spell_was_castable_when_gained(
    game, of_class, cantrips, first, gained
):
    pupil = playing(game)
    for level in (1, 2, 5, 8) if game in PAGED else (1, 2, 5, 11, 20):
        most = [0] * cantrips + [1] * first
        most += [treasure(pupil, then).maker.castable for then in range(2, level + 1) for _ in range(gained)]
        for book in rolls(treasure(pupil, level), 3):
            levels = sorted(one.classes[of_class] for one in book)
            assert len({one.id for one in book}) == len(most)
            assert all(min(top, 1) <= own <= top for own, top in zip(levels, most, strict=True))
            assert levels[-1] == most[-1]


@pytest.mark.parametrize("game", PAGED)
@pytest.mark.parametrize(("level", "top"), [(13, 7), (20, 9)])
def test_a_great_wizards_book_fits_its_pages_and_keeps_the_highest_spells(game, level, top):
    for book in rolls(treasure(playing(game), level), 3):
        levels = [one.classes["wizard"] for one in book]
        assert 90 < sum(max(one, 1) for one in levels) <= 100
        assert {*levels} == {*range(top + 1)} and levels.count(0) >= 19


@pytest.mark.parametrize(("level", "slots"), [(1, "1"), (7, "3221"), (14, "444433"), (30, "444433")])
def test_an_old_school_book_has_a_spell_for_each_slot(level, slots):
    (book,) = rolls(treasure(playing("bx"), level), 1)
    assert "".join(map(str, Counter(one.classes["magic-user"] for one in book).values())) == slots


def test_basic_fantasy_books_always_have_read_magic():
    assert all(
        "Read Magic" in [one.name for one in book] for book in rolls(treasure(playing("basic-fantasy"), 1))
    )


@pytest.mark.parametrize("rules", [*(system.name for system in BUILT_IN), "own"])
def test_the_starter_spells_fill_a_book_and_a_scroll_of_every_level(rules):
    pupil = playing(rules)
    for kind in ("grimoire", "scroll"):
        for level in range(1, 21):
            found = treasure(pupil, level, kind)
            assert all(1 <= one.level <= found.maker.castable for book in rolls(found, 2) for one in book)


def test_a_vancian_tome_fits_its_size_and_its_greatest_spells_are_in_no_other():
    pupil = Pupil("vancian", spells_by_level(9, "ab"))
    for level, size in ((1, 4), (5, 7), (9, 9), (20, 9)):
        assert treasure(pupil, level).book.size == size
        assert all(sum(one.level for one in book) <= size for book in rolls(treasure(pupil, level)))
    pupil.give("grimoire", "The only one", "7a")
    assert {book[-1].name for book in rolls(treasure(pupil, 13))} == {"7b"}
    assert max(one.level for (one,) in rolls(treasure(pupil, 20, "scroll"))) == 6


def test_a_lean_favours_its_school_and_a_scroll_keeps_to_it():
    pupil = playing("5e-2014")
    schools = [one.school for book in rolls(treasure(pupil, 9, school="illusion")) for one in book]
    assert 0.45 < schools.count("Illusion") / len(schools) < 0.85
    assert {one.school for (one,) in rolls(treasure(pupil, 9, "scroll", "necromancy"))} == {"Necromancy"}


def test_rare_spells_are_seldom_found_and_unique_or_invented_ones_never():
    spells = [
        spell(name, 1, SpellFields(fields={"rarity": name}))
        for name in ("common", "uncommon", "rare", "unique")
    ]
    pupil = Pupil("pf-2", [*spells, spell("Ada's own").but(inventor="Ada")])
    found = Counter(one.name for (one,) in rolls(treasure(pupil, 1, "scroll"), 400))
    assert [name for name, _ in found.most_common()] == ["common", "uncommon", "rare"]


def test_a_tables_rule_file_says_what_a_book_holds():
    pupil = pupil_under("found_book: {cantrips: all, first: 1, gained: level = 3, always: 9a}")
    (book,) = rolls(treasure(pupil, 4), 1)
    assert [one.level for one in book] == [0, 0, 1, 2, 9]
    with pytest.raises(Refusal, match="needs 3 spells of level 1, and the catalogue has 2"):
        treasure(pupil_under("found_book: {first: 3}"), 1).roll(seeded(0))
    with pytest.raises(Refusal, match="frist"):
        pupil_under("found_book: {first: frist}")


def test_fifty_books_do_not_feel_alike():
    dice = seeded(1)
    books = [roll_words(dice, "grimoire") for _ in range(50)]
    for key in ("title", "author", "look"):
        assert len({getattr(book, key) for book in books}) >= 49
    assert len({word for book in books for word in book.title.split()}) > 100
    sentences = Counter(one for book in books for one in book.look.removesuffix(".").split(". "))
    assert max(sentences.values()) <= 5


@pytest.mark.parametrize("school", word_tables())
def test_all_words_are_whole_and_no_title_names_a_published_spell(school):
    dice = seeded(2)
    rolled = [roll_words(dice, kind, school) for kind in ("grimoire", "scroll") for _ in range(400)]
    for words in rolled:
        assert max(len(words.title), len(words.author)) <= limits.NAME
        assert not re.search(
            r"[{}();\n]|  |\b[Aa] [aeiouAEIOU]", f"{words.title} {words.author} {words.look}"
        )
    adjectives = word_tables()[school]["Adjective"]
    assert not [one for one in adjectives if binding_of("", one.lower(), Luck("")).colour_name]
    titles = "\n".join(words.title for words in rolled).lower()
    assert not {one.name for game in presets.NAMES for one in game_list(game) if one.name.lower() in titles}
