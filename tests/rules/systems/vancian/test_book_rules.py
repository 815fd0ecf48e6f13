import pytest

from rules.library import tomes
from rules.values import Refusal
from rules.world.wizards import Known
from tests.rules.systems.vancian.magician import HOURS, PASS, PURSE, casting, commission, magician, succeed

COPY = {"item": "Found", "differences": "Smaller"}


@pytest.mark.parametrize(("size", "price"), [(4, 1000_00), (7, 2500_00), (9, 5000_00)])
def test_prices_of_a_book_and_of_its_copies(size, price):
    ada = magician()
    commission(ada, size=size)
    assert (ada.wizard.money, ada.wizard.hours) == (PURSE - price, HOURS)
    ada.give("grimoire", "Found", "1a", size=size)
    assert ada.plan("grimoire.copy", **COPY).money == price
    assert ada.plan("grimoire.copy", plain=True, **COPY).money == price // 2


def test_a_book_holds_its_size_in_levels_and_a_cantrip_takes_one():
    with pytest.raises(Refusal, match="add up to 5 levels"):
        commission(magician(), "3a", "1a", "0a", size=4)
    with pytest.raises(Refusal, match=r"Choose 4 \(1,000 gp\), 7"):
        commission(magician(), size=5)


def test_the_highest_spell_sets_the_bonus_for_all_and_it_can_be_negative():
    ada = magician(2, "1a", "4a")
    commission(ada, "1a", "4a")
    assert "Cost: 1 action and 300 gp\nChance: 27.78%\n○ 0/1 · 2d6 at −2" in ada.terms(
        "grimoire.work", project="1a"
    )
    with pytest.raises(Refusal, match="Which project"):
        ada.plan("grimoire.work")


def test_an_inscription_that_cannot_succeed_is_warned_of_and_refused():
    ada = magician(1, "1a", "7a")
    order = {"name": "Tome", "size": 9, "form": "Slate", "theme": "Pride", "spells": "1a;7a"}
    assert "No roll of 2d6 at −6" in ada.terms("grimoire.commission", **order)
    commission(ada, "1a", "7a")
    with pytest.raises(Refusal, match="No roll of 2d6 at −6"):
        ada.plan("grimoire.work", project="1a")


def test_a_finished_spell_can_be_learned_while_the_book_is_unfinished():
    ada = magician(3, "1a", "2a")
    ada.join("Bede", level=casting(3))
    commission(ada, "1a", "2a")
    assert not ada.do("grimoire.work", *PASS, project="1a").proclamations
    ada.do("grimoire.give", item="Tome", to="Bede")
    assert ada.plan("learn.start", who="Bede", spell="1a").begins
    with pytest.raises(Refusal, match="isn't written"):
        ada.plan("learn.start", who="Bede", spell="2a")
    with pytest.raises(Refusal, match="doesn't know"):
        ada.plan("grimoire.inscribe", who="Bede", item="Tome", spell="2a")
    with pytest.raises(Refusal, match="no longer holds"):
        ada.plan("grimoire.work")


def test_an_addition_needs_approval_and_room_and_a_book_is_announced_once():
    ada = magician(3, "1a", "2a", "2b")
    commission(ada, "1a", size=4)
    assert ada.do("grimoire.work", *PASS).proclamations
    assert ada.plan("grimoire.inscribe", spell="2a").consents
    ada.do("grimoire.inscribe", spell="2a")
    with pytest.raises(Refusal, match="room for 1 more spell level,"):
        ada.plan("grimoire.inscribe", spell="2b")
    assert not succeed(ada, "grimoire.work", 2).proclamations
    assert [item.renown for item in ada.scene.held("grimoire")] == ["famous"]


def test_a_book_can_be_finished_once_the_gm_strikes_its_last_missing_spell():
    ada = magician(3, "1a")
    commission(ada, "1a", "2a")
    ada.do("grimoire.work", *PASS)
    with pytest.raises(Refusal, match="isn't waiting"):
        ada.plan("grimoire.finish")
    ada.put(ada.item("Tome").but(entries=ada.item("Tome").entries[:1]))
    assert ada.do("grimoire.finish").proclamations


def test_an_abandoned_tracker_opens_again_without_approval():
    ada = magician(3, "2a")
    commission(ada, "2a")
    ada.do("grimoire.work", *PASS)
    ada.do("grimoire.abandon")
    again = ada.plan("grimoire.inscribe", spell="2a")
    assert (again.consents, again.begins.steps) == ((), 0)


def test_a_copy_leaves_out_level_7_takes_its_bonus_from_the_rest_and_teaches_nothing():
    ada = magician(3, "7a")
    ada.give("grimoire", "Found", "2a", "7a", size=9)
    terms = ada.terms("grimoire.copy", **COPY)
    assert "no copy holds a spell above level 6: 7a" in terms
    assert "2d6 at +1" in terms
    ada.do("grimoire.copy", **COPY)
    succeed(ada, "grimoire.work", 2)
    copy = ada.item("Found, copy")
    assert ([entry.spell for entry in copy.entries], copy.size, ada.knows("2a")) == (["2a"], 9, False)
    assert ada.wizard.money == PURSE - 5600_00
    with pytest.raises(Refusal, match="no copy holds"):
        ada.plan("grimoire.inscribe", item="Found, copy", spell="7a")


def test_level_6_is_copied_and_a_book_of_higher_spells_alone_is_not():
    ada = magician(6)
    ada.give("grimoire", "Found", "6a")
    ada.give("grimoire", "High", "7a")
    assert ada.plan("grimoire.copy", **COPY).money == 2500_00
    with pytest.raises(Refusal, match="nothing to copy"):
        ada.plan("grimoire.copy", item="High", differences="Smaller")


def test_the_copier_must_hold_the_original_throughout():
    ada = magician(3)
    ada.join("Bede", level=casting(1))
    ada.give("grimoire", "Found", "2a")
    ada.do("grimoire.copy", **COPY)
    assert "can't go on without it" in ada.terms("grimoire.give", item="Found", to="Bede")
    ada.do("grimoire.give", item="Found", to="Bede")
    with pytest.raises(Refusal, match="needs the original"):
        ada.plan("grimoire.work")


def test_a_copy_of_a_copy_is_shelved_with_the_first_original():
    ada = magician(3)
    ada.give("grimoire", "Found", "1a", author="Old Crane")
    for source in ("Found", "Found, copy"):
        ada.do("grimoire.copy", item=source, differences="Smaller")
        ada.do("grimoire.work", *PASS)
    (family,) = tomes.shelved(ada.scene.world, tomes.known(ada.scene))
    assert [book.name for book in family] == ["Found", "Found, copy", "Found, copy, copy"]


def test_research_needs_an_unfinished_original_of_ones_own_with_room():
    ada = magician(3, "1a", "3b")
    ada.give("grimoire", "Found", "1b", size=9)
    ada.do("grimoire.copy", **COPY)
    commission(ada, "3b", size=4, name="Full")
    commission(ada, "1a", name="Done")
    ada.do("grimoire.work", *PASS, project="1a")
    causes = {
        "Found": "own commission",
        "Found, copy": "is a copy",
        "Full": "room for 1",
        "Done": "is finished",
    }
    for book, cause in {**causes, None: "needs a new book"}.items():
        with pytest.raises(Refusal, match=cause):
            ada.plan("research.start", spell="2a", item=book)
    ada.world = ada.world.chartered(house={"vancian.research_needs_new_book": False})
    assert ada.plan("research.start", spell="2a").begins.item == ada.item("Done").id


def test_research_takes_two_more_steps_and_the_spell_stands_in_its_book_for_free():
    ada = magician(3)
    commission(ada, size=4)
    with pytest.raises(Refusal, match="casts up to level 3"):
        ada.plan("research.start", spell="4a")
    ada.do("research.start", spell="3a")
    with pytest.raises(Refusal, match="needs a new book"):
        ada.plan("research.start", spell="2a")
    assert succeed(ada, "research.work", 5).proclamations
    assert (ada.knows("3a"), ada.spell("3a").inventor) == (True, "Ada")
    assert ada.wizard.money == PURSE - 1000_00 - 5 * 300_00


def test_research_never_overfills_a_book_that_the_gm_has_changed():
    ada = magician(3)
    commission(ada, "2b", size=4)
    ada.do("research.start", spell="2a")
    ada.put(ada.item("Tome").but(size=3, entries=ada.item("Tome").entries[:1]))
    with pytest.raises(Refusal, match="room for 1 more"):
        ada.plan("research.work")


def test_abandoned_research_frees_its_pages_and_leaves_finishing_to_the_player():
    ada = magician(3, "1a")
    commission(ada, "1a")
    ada.do("research.start", spell="2a")
    assert not ada.do("grimoire.work", *PASS).proclamations
    assert not ada.do("research.abandon").proclamations
    assert ada.do("grimoire.finish").proclamations
    assert [entry.spell for entry in ada.item("Tome").entries] == ["1a"]


def test_the_gm_enters_half_done_work_of_each_kind():
    ada = magician(3, "2a", "3b")
    ada.give("grimoire", "Tome", "3b", size=9)
    work = {"scrolls": "2a", "learning": "2b", "research": "2c", "grimoires": "3b"}
    for activity, spell in work.items():
        ada.do("gm.project", activity=activity, spell=spell, steps=1)
    assert [(p.steps, p.steps_needed) for p in ada.wizard.projects] == [(1, 2), (1, 2), (1, 4), (1, 3)]
    with pytest.raises(Refusal, match="has 2 steps"):
        ada.plan("gm.project", activity="scrolls", spell="2a", steps=2)
    succeed(ada, "grimoire.work", 2)
    assert succeed(ada, "research.work", 3).proclamations


def test_borrowed_prices_take_the_price_factor():
    borrowed = {"scrolls": "vancian", "grimoires": "vancian"}
    ada = magician(3, "1a", rules="jar", borrowed=borrowed, house={"price_factor": "0.333"})
    commission(ada, "1a", size=4)
    ada.do("scroll.scribe", spell="1a")
    assert ada.wizard.money == PURSE - 333_00
    assert ada.plan("scroll.work").money == ada.plan("grimoire.work").money == 99_90


def test_under_adept_learning_an_untested_spell_or_unread_book_cannot_be_written_out():
    borrowed = {"scrolls": "vancian", "grimoires": "vancian"}
    ada = magician(3, rules="adept", borrowed=borrowed, intelligence=16)
    ada.put(ada.wizard.knowing(Known(spell="1a", untested=True)))
    ada.give("grimoire", "Found", "2a", size=9)
    with pytest.raises(Refusal, match="untested"):
        ada.plan("scroll.scribe", spell="1a")
    with pytest.raises(Refusal, match="/grimoire identify"):
        ada.plan("grimoire.copy", **COPY)


def test_a_disaster_past_the_end_of_the_table_is_its_last_entry():
    ada = magician(9, max_spell_level=10, house={"vancian.books": {"12": {"splendid": 1, "plain": 1}}})
    commission(ada, size=12)
    ada.do("research.start", spell="10a")
    ada.do("research.work", 1, 1, 8)
    assert ada.wizard.conditions[0].stops_moves
