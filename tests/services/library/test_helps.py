from fractions import Fraction

import pytest

from rules.moves import Move
from rules.play import engine, helps
from rules.systems.college.details import CollegeSpell
from rules.systems.jar.sheet import JarSheet
from rules.values import Refusal
from rules.world.items import Item
from tests.support.data_rules import ahead, pupil_under
from tests.support.files import download
from tests.support.own.brute_force import every_way
from tests.support.pupil import Pupil, spell
from tests.support.two_worlds import two_worlds


def holding(ada, typed, name="Lens", key=None):
    ada.put(Item(id=key or name, kind="gear", name=name, holder_id="Ada", helps=helps.read(ada.world, typed)))
    return ada


def under(rules, typed, intelligence=13):
    glow = spell("Glow", 1, CollegeSpell(multiple=100))
    ada = Pupil(rules, [glow], level=3, intelligence=intelligence, money=10**7)
    ada.give("grimoire", "Book", "Glow", legible=True)
    return holding(ada, typed)


def played(ada, verb, has_won=lambda turn: turn.tone == "good"):
    """The chance of a move, from making it on every face of every die."""
    scene, plan = ada.scene, ada.plan(verb)
    ways = every_way(lambda dice: engine.make(scene, plan, dice), 1000)
    return sum(chance for turn, chance in ways if has_won(turn))


@pytest.mark.parametrize(
    ("rules", "typed", "intelligence", "chance"),
    [
        ("vancian", "learning +1", 13, Fraction(30, 36)),
        ("vancian", "learning +10%", 13, Fraction(30, 36)),
        ("vancian", "learning -2", 13, Fraction(15, 36)),
        ("vancian", "learning +9", 13, Fraction(35, 36)),
        ("college", "learning +10%", 21, Fraction(85, 100)),
        ("college", "learning +30", 21, Fraction(95, 100)),
        ("tutelage", "learning +10%", 13, Fraction(49, 100)),
    ],
)
def test_quote_odds_and_play_agree(rules, typed, intelligence, chance):
    ada = under(rules, typed, intelligence)
    assert "Lens" in ada.terms("learn.start", spell="Glow")
    assert "Lens" in ada.odds_text(spell="Glow")
    ada.do("learn.start", spell="Glow")
    assert ada.plan("learn.work").chance == played(ada, "learn.work") == chance
    assert f"{float(chance * 100):.4g}%" in ada.odds_text(spell="Glow")
    assert "Lens" in ada.terms("learn.work")

    seal = ada.quote("learn.work").seal
    turn = ada.copy().do("learn.work", roll=lambda sides: 3)
    assert "Lens" in ada.told(turn, "player") and "Lens" not in ada.told(turn, "table")
    ada.put(ada.item("Lens").but(holder_id=None))
    assert ada.quote("learn.work").seal != seal
    assert played(ada, "learn.work") == ada.plan("learn.work").chance != chance


def test_an_adept_is_helped_to_grasp_and_in_secret_to_copy():
    ada = under("adept", "learning +10%", 12)
    start = Move(verb="learn.start", spell="Glow")
    assert ada.plan(start).chance == played(ada, start) == Fraction(60, 100)
    assert "A sound copy: 51%" in ada.odds(spell="Glow").secret
    ada.do(start, 60)
    assert played(ada, "learn.work", lambda turn: not turn.wizard.known[0].flawed) == Fraction(17, 20)


def test_an_adepts_research_roll_is_helped():
    ada = holding(under("adept", "none", 12), "research +5")
    ada.do("research.start", spell="Glow")
    ada.do("research.work")
    ada.do("wizard.levelup")
    assert ada.plan("research.roll").chance == played(ada, "research.roll") == Fraction(55, 100)
    assert "55%" in ada.odds_text("research")


def test_college_research_is_helped_when_it_comes_due():
    ada = under("college", "research +10%", 21)
    ada.do("research.start", spell="Glow")
    assert "85%" in ada.odds_text("research")
    ada.week()
    assert "Lens" in ada.told(ada.week(85))
    assert ada.knows("Glow")


@pytest.mark.parametrize(("typed", "chance"), [("research +1", 7), ("research +5", 7), ("research -1", 1)])
def test_the_jar_counts_successes(typed, chance):
    ada = under("jar", typed)
    ada.put(ada.wizard.with_part(JarSheet(dice=(10, 10, 10))).with_lead(ada.spell("Glow")))
    ada.do("research.start", spell="Glow")
    scene, plan = ada.scene, ada.plan("research.roll")
    ways = every_way(lambda dice: engine.make(scene, plan, dice), 1200)
    assert plan.chance == sum(p for turn, p in ways if turn.tone == "good") == Fraction(chance, 8)
    assert f"{chance * 12.5}%" in ada.odds_text("research")


def brewing(*steps, more=""):
    return pupil_under(
        f"{more}activities:\n  - name: Brew\n    steps:\n" + "".join(f"      - {s}\n" for s in steps)
    )


def wins(ada):
    if not ada.wizard.projects:
        return Fraction(ada.wizard.xp)
    total, scene, plan = Fraction(0), ada.scene, ada.plan("downtime.work")
    for turn, chance in every_way(lambda dice: engine.make(scene, plan, dice), 1000):
        after = ada.copy()
        after.world = turn.world
        total += chance * wins(after)
    return total


WIN = "{time: 1 hour, then: gain 1 xp}"


@pytest.mark.parametrize(
    ("steps", "typed", "chance"),
    [
        (["{roll: d20 >= 15}"], "brew +10%", "2/5"),
        (["{roll: d20 <= 5}"], "brew +2", "7/20"),
        (["{roll: 15 <= d20}"], "brew -1", "1/4"),
        (["{roll: 30%}"], "brew +10%", "2/5"),
        (["{roll: 4 in 6}"], "brew +1", "5/6"),
        (["{roll: d100 > 15, secret: true}"], "brew +10%", "19/20"),
        (["{roll: 2d6 count 6+ >= 2}"], "brew +1", "11/36"),
        (["{roll: d6 >= 4}", "{roll: d4 <= 2}"], "brew +1", "1/2"),
        (["{roll: d6, bands: {5-6: nothing, else: fail}}"], "brew +1", "1/2"),
        (["{roll: d6, bands: {1-2: nothing, 3-6: fail}}"], "brew +1", "1/2"),
        (["{roll: d6 >= 4}", "{roll: d4, bands: {1: fail, 2-4: nothing}}"], "brew +1", "1/2"),
        (["{roll: 'luck[d6] >= 1'}"], "brew +1", "1/2"),
        (["{time: 1 hour, then: use up item Lens}", "{roll: d4 >= 3}"], "brew +1", "1/2"),
    ],
)
def test_a_data_rules_odds_are_its_play(steps, typed, chance):
    ada = holding(brewing(*steps, WIN, more="tables:\n  luck: {1-4: 0, 5-6: 1}\n"), typed)
    assert "Lens" in ada.terms("downtime.start", activity_name="Brew")
    assert "Lens" in ada.odds_text("other", activity_name="Brew")
    forecast = ahead(ada.scene, "Brew").success
    ada.do("downtime.start", activity_name="Brew")
    assert forecast == wins(ada) == Fraction(chance)


def test_different_items_add_up_and_like_ones_count_once():
    ada = holding(holding(under("vancian", "learning +1"), "learning +1", key="twin"), "learn +1", "Ink")
    assert "2d6 at +3" in ada.terms("learn.start", spell="Glow")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Research +1; learn +10 %", "research +1; learning +10%"),
        ("+1 to research rolls, −2 on scribing", "research +1; scrolls −2"),
        ("inscribing: 2", "grimoires +2"),
        ("research and learning+1.", "research +1; learning +1"),
        ("NONE", ""),
    ],
)
def test_it_is_read_as_people_type_it(typed, read):
    assert "; ".join(map(str, helps.read(under("vancian", "none").world, typed))) == read


@pytest.mark.parametrize(
    ("rules", "typed", "why"),
    [
        ("vancian", "cooking +1", "no activity called “cooking”.*can help research, learning"),
        ("vancian", "research", "needs an activity and an amount"),
        ("vancian", "+1", "needs an activity and an amount"),
        ("vancian", "research +0", "does nothing"),
        ("vancian", "research +1.5", "whole number"),
        ("vancian", "research +101", "whole number"),
        ("vancian", "research +1; research +2", "twice"),
        ("vancian", "research +2%", "less than one point"),
        ("jar", "research +10%", "has no meaning"),
        ("bx", "learning +1", "no roll for learning"),
        ("5e-2014", "baking +1", "“baking”. Here an item can help"),
    ],
)
def test_what_can_mean_nothing_is_refused(rules, typed, why):
    with pytest.raises(Refusal, match=why):
        under(rules, typed)


async def with_a_library(table, name="Library"):
    await table.setup("vancian")
    await table.gm.run("wizard create", name="Ada", level=1, money="500", player=table.player)
    await table.gm.run("item add", kind="grimoire", name="Primer", spells="Ember Dart", wizard="Ada")
    return await table.gm.run("item add", kind="gear", name=name, wizard="Ada", helps="learning +10%")


async def test_the_gm_sets_it_and_the_holder_sees_it(table):
    assert "+1 on the 2d6, in its holder's favour" in await with_a_library(table)
    assert (await table.gm.run("item edit", item="Library", name="Shed", helps="cooking +1")).refused
    assert "Library: learning +10%" in await table.player.run("wizard sheet")
    assert b'"activity":"learning"' in (await download(await table.gm.run("campaign export")))[1].replace(
        b" ", b""
    )

    quote = await table.player.run("learn start", spell="Ember Dart")
    await table.gm.run("item edit", item="Library", helps="none")
    again = await table.player.press(quote, "Confirm and work")
    assert "Library helps: +1" in quote and "2d6 at +0" in again and not table.dice.thrown


async def test_the_gm_is_warned_of_a_change_that_ends_an_items_help(table):
    await table.setup("own")
    await table.gm.confirm("activity add", name="Brew", roll="4 in 6")
    assert "+1 on the d6 of Brew" in await table.gm.run(
        "item add", kind="gear", name="Still", helps="brew +1"
    )
    assert "That ends the help from Still" in await table.gm.run("activity remove", activity="Brew")


async def test_the_table_never_hears_which_item_helped(tmp_path):
    async def play(table, name):
        await with_a_library(table, name)
        holder, table.player = table.player, table.join("Onlooker")
        assert name in await holder.press(
            await holder.run("learn start", spell="Ember Dart"), "Confirm and work"
        )

    await two_worlds(tmp_path, play, "The Black Folio", "Lens")
