"""An activity's name may be a verb or a noun, and is said as a person would say it."""

import pytest

from rules.words import deeds
from rules.words.text import plain


@pytest.mark.parametrize(
    ("name", "doing", "whose"),
    [
        ("Brew healing potions", "brewing healing potions", "Ann's work brewing healing potions"),
        ("Run a business", "running a business", "Ann's work running a business"),
        ("Raise the tower", "raising the tower", "Ann's work raising the tower"),
        ("Study with a mentor", "studying with a mentor", "Ann's work studying with a mentor"),
        ("Train", "training", "Ann's training"),
        ("Carousing", "Carousing", "Ann's Carousing"),
        ("Rest day", "Rest day", "Ann's Rest day"),
        ("Order of the Rose", "Order of the Rose", "Ann's Order of the Rose"),
        ("Guarding the gate", "Guarding the gate", "Ann's Guarding the gate"),
    ],
)
def test_a_name_is_its_own_title_and_fits_into_a_sentence(name, doing, whose):
    deed = deeds.named(name)
    assert [plain(one) for one in (deed.title, deed.doing, deed.of("Ann"))] == [name, doing, whose]


@pytest.mark.parametrize(
    ("name", "kind", "title", "heading"),
    [
        ("Copying", "learning", "Copy Ward", "Copying Ward"),
        ("Learn a Spell", "learning", "Learn Ward", "Learning Ward"),
        ("Gold buys odds", "research", "Research Ward", "Researching Ward"),
        ("Scroll crafting", "scrolls", "Scribe a scroll of Ward", "Scribing a scroll of Ward"),
        ("Backup of one spell", "grimoires", "Write Ward into a book", "Writing Ward into a book"),
        ("Brew a potion", "other", "Brew a potion of Ward", "Brewing a potion of Ward"),
        ("Enchanting", "other", "Enchanting with Ward", "Enchanting with Ward"),
    ],
)
def test_work_on_a_spell_names_the_deed(name, kind, title, heading):
    deed = deeds.on_a_spell(name, kind, "Ward")
    assert (plain(deed.title), plain(deed.heading)) == (title, heading)
