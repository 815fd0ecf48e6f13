"""Rules that go by the price list: the price of what is made, and buying what the work uses up."""

from fractions import Fraction

import pytest

from rules.goods import stacks
from rules.values import Refusal
from rules.world.wares import Ware
from tests.promises.test_agreements import reviewed
from tests.support.data_rules import ahead, joins, playing_by, pupil_under, request, scene, spent
from tests.support.pupil import Pupil

GAMES = ["5e-2014", "5e-2024", "d20-3.5", "pf-1", "pf-2"]
SCRIBING = "activities: [{name: Scribe, steps: [{cost: 10, time: 1 day, then: use up 3 items Silver ink}]}]"


async def lists(table, item, price, **more):
    reply = await table.gm.run("gear price", item=item, price=price, **more)
    assert not reply.refused, reply


async def crafts(table, answer, activity="Crafting"):
    return await table.player.run("downtime start", activity=activity, answer=answer)


async def holds(table, name, who="Ada"):
    now = await scene(table, who)
    return stacks.count_of(now, now.wizard, name)


def with_wares(text, rules="own", **prices):
    ada = pupil_under(text or "activities: [{name: Rest, steps: {time: 1 day}}]", rules)
    ada.put(*(Ware(id=f"ware {name}", name=name, price=price) for name, price in prices.items()))
    return ada


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("answer", ["harp", "Harps; 1 cp", "1 cp; Harp", "price: 1 cp; item: HARP"])
def test_a_listed_thing_has_its_listed_price(rules, answer):
    plan = with_wares("", rules, Harp=30_00).plan("downtime.start", activity_name="Crafting", answer=answer)
    # The list has no DC or item level, so in those games the GM sees the first try.
    assert [one.key for one in plan.consents] == ([] if rules.startswith("5e") else ["approval"])
    assert plan.price_said[0] == (10_00 if rules in ("d20-3.5", "pf-1") else 15_00)
    assert any("on the price list" in hint for hint in plan.hints) == ("1 cp" in answer)


def test_the_price_stays_as_agreed_and_the_odds_go_by_it():
    ada = with_wares("", "5e-2014", Harp=30_00)
    assert ahead(ada.scene, "Crafting", answer="Harp; 1 cp").money == 15_00
    ada.do("downtime.start", activity_name="Crafting", answer="harp")
    ada.put(ada.world.wares["ware Harp"].but(price=300_00))
    assert ahead(ada.scene).money == 15_00
    ada.do("downtime.work")
    assert (ada.wizard.money, ada.item("Harp").count) == (985_00, 1)


@pytest.mark.parametrize(("rules", "rounding"), [("5e-2014", -1), ("5e-2024", 1)])
@pytest.mark.parametrize("price", [1, 6, 7, 15_01])
def test_making_at_half_and_selling_at_half_differ_only_by_the_game_s_rounding(rules, rounding, price):
    ada = with_wares("", rules, Peg=price)
    for _ in range(2):
        ada.do("downtime.start", activity_name="Crafting", answer="Peg")
        ada.do("downtime.work")
    ada.do("gear.sell", item="Peg", count=2)
    assert ada.wizard.money == 1000_00 + rounding * (price % 2) and not ada.scene.held("gear")


def test_a_formula_reads_a_price():
    ada = with_wares("activities: [{name: Mend, steps: {cost: 'price(Harp) / 10'}}]", Harp=30_00)
    assert ada.plan("downtime.start", activity_name="Mend").price_said[0] == 3_00
    ada.world = ada.world.without(ada.world.wares["ware Harp"])
    with pytest.raises(Refusal):
        ada.plan("downtime.start", activity_name="Mend")


@pytest.mark.parametrize("cost", ["half the price", "market price / 2", "50% of the market price"])
def test_a_files_phrase_reads_the_list(cost):
    ada = with_wares(f"activities: [{{name: Forge, steps: {{cost: {cost}, time: 1 day}}}}]", Harp=30_00)
    assert not ada.plan("downtime.start", activity_name="Forge", answer="Harp").consents
    assert ada.plan("downtime.start", activity_name="Forge", answer="40").consents
    ada.do("downtime.start", activity_name="Forge", answer="Harp")
    ada.do("downtime.work")
    assert (ada.wizard.money, ada.item("Harp").count) == (985_00, 1)


async def test_half_the_price_is_one_command_and_can_be_edited_away(table):
    await playing_by(table, "")
    await lists(table, "Harp", "30 gp")
    await table.gm.confirm(
        "activity add", name="Commission", cost="half the price", time="1 day", gain="the item"
    )
    asked = await table.player.run("downtime start", activity="Commission")
    assert "What is the item?" in asked
    await table.player.press(await crafts(table, "harp", "Commission"), "Confirm and work")
    assert (await spent(table), await holds(table, "Harp")) == ((15, 8), 1)
    await table.gm.confirm("activity edit", activity="Commission", cost="5 gp", gain="none")
    assert (await table.player.run("downtime start", activity="Commission")).offers("Confirm and work")


@pytest.mark.parametrize("button", ["Fill in and approve", "Price it and list it"])
async def test_the_gm_prices_what_is_not_listed(table, button):
    await playing_by(table, "", "5e-2014")
    quote = await crafts(table, "Glass harp")
    assert "isn't on the price list" in quote
    await table.player.press(quote, "Confirm")
    assert (await table.gm.fill(request(table), button, price="40 zorks")).refused
    await table.gm.fill(request(table), button, price="40 gp")
    await table.player.press(await reviewed(table), "Confirm and work")
    assert (await spent(table), await holds(table, "Glass harp")) == ((20, 64), 1)
    assert (await crafts(table, "Glass harp")).offers("Confirm and work") == ("list" in button)


async def test_a_typed_price_is_listed_as_it_is_approved(table):
    await playing_by(table, "", "5e-2014")
    await table.player.press(await crafts(table, "40 gp; Glass harp"), "Confirm")
    await table.gm.press(request(table), "List it and approve")
    wares = (await scene(table)).world.wares.values()
    assert [ware.price for ware in wares if ware.name == "Glass harp"] == [40_00]
    assert (await scene(table)).wizard.projects


def test_the_gms_price_is_for_that_one_thing():
    ada = with_wares("", "5e-2014")
    move = ada.answer(ada.plan("downtime.start", activity_name="Crafting", answer="Peg"), price="1 gp")
    assert not ada.plan(move).consents
    assert ada.plan(move, answer="Warship").consents and ada.plan(move, answer="Warship; 1 gp").consents


async def test_missing_ink_is_bought_in_the_same_confirm_and_undone_with_it(table):
    await playing_by(table, SCRIBING)
    assert "/gear price" in await table.player.run("downtime start", activity="Scribe")
    await lists(table, "Silver ink", "4 gp", stock=5)
    await table.player.confirm("gear buy", item="Silver ink")
    quote = await table.player.run("downtime start", activity="Scribe")
    assert "18 gp" in quote and "8 gp to buy Silver ink × 2" in quote
    await table.player.press(quote, "Confirm and work")
    assert (await spent(table), await holds(table, "Silver ink")) == ((22, 8), 0)
    assert "only 2 left" in await table.player.run("downtime start", activity="Scribe")
    await table.gm.press(await table.gm.run("gm undo", wizard="Ada"), "Undo")
    assert (await spent(table), await holds(table, "Silver ink")) == ((4, 0), 1)
    assert (await table.player.run("downtime start", activity="Scribe")).offers("Confirm and work")


async def test_two_want_the_last_ink_and_one_pays(table):
    await playing_by(table, SCRIBING)
    await joins(table, "Bo", table.other)
    await lists(table, "Silver ink", "4 gp", stock=3)
    quotes = [await one.run("downtime start", activity="Scribe") for one in (table.player, table.other)]
    await table.player.press(quotes[0], "Confirm and work")
    assert "sold out" in await table.other.press(quotes[1], "Confirm and work")
    assert (await spent(table), await spent(table, "Bo")) == ((22, 8), (0, 0))


async def test_ink_in_a_typed_cost_is_bought(table):
    await playing_by(table, "")
    await lists(table, "Silver ink", "4 gp")
    await table.gm.confirm("activity add", name="Scribe", cost="10 gp and 2 silver inks", time="1 day")
    done = await table.player.press(
        await table.player.run("downtime start", activity="Scribe"), "Confirm and work"
    )
    assert "buys Silver ink × 2 for 8 gp" in done and await spent(table) == (18, 8)


def test_nothing_is_bought_unless_the_whole_step_can_be_paid():
    ada = with_wares(SCRIBING, **{"Silver ink": 4_00})
    ada.do("downtime.start", activity_name="Scribe")
    ada.put(ada.wizard.but(money=21_00))
    with pytest.raises(Refusal, match="costs 22 gp"):
        ada.plan("downtime.work")


def test_the_odds_count_what_each_try_buys():
    step = "{cost: 1, time: 1 day, roll: 50%, then: use up item Ink, pass: succeed, fail: repeat}"
    ada = with_wares(f"activities: [{{name: Try, steps: [{step}]}}]", Ink=4_00)
    assert ahead(ada.scene, "Try").money == 10_00
    ada.give("gear", "Ink", count=2)
    assert ahead(ada.scene, "Try").money == 2_00 + 4_00 * Fraction(1, 2)


@pytest.mark.parametrize(("held", "paid"), [(0, 325_00), (1, 25_00)])
def test_a_scrolls_component_is_paid_for_once(held, paid):
    ada = with_wares("", "5e-2024", Diamond=300_00)
    ada.join("Ada", knows=["1a"], caster=True)
    if held:
        ada.give("gear", "Diamond")
    ada.do("scroll.scribe", spell="1a", answer="components: 300; component: diamond")
    ada.do("scroll.work")
    assert (ada.wizard.money, ada.scene.held("gear")) == (1000_00 - paid, [])


@pytest.mark.parametrize(
    ("game", "activity", "honest", "easier"),
    [
        ("d20-3.5", "Crafting", "item_dc: 18", "item_dc: 5"),
        ("pf-1", "Crafting", "item_dc: 18", "item_dc: 5"),
        ("pf-2", "Crafting", "item_level: 2; rarity: rare", "item_level: 0"),
        ("pf-2", "Craft consumables", "item_level: 2; rarity: rare", "rarity: common"),
        ("pf-2", "Copy a formula", "item_level: 2", "item_level: 0"),
    ],
)
def test_how_hard_a_listed_thing_is_goes_to_the_gm_once(game, activity, honest, easier):
    ada = Pupil(game, [], coin="gp", level=5)
    ada.put(Ware(id="plate", name="Plate", price=30_00), Ware(id="lute", name="Lute", price=5_00))

    def start(answer):
        return ada.plan("downtime.start", activity_name=activity, answer=f"item: {answer}")

    assert start(f"Plate; {easier}").consents and start(f"Plate; {honest}").consents
    approved = start(f"Plate; {honest}")
    ada.do("downtime.start", activity_name=activity, answer=f"item: Plate; {honest}")
    ada.do("downtime.work", hours=1)
    if ada.wizard.projects:
        ada.do("downtime.abandon")
    assert not start(f"plate; {honest}").consents
    assert start(f"Plate; {easier}").consents and start(f"Lute; {honest}").consents
    if activity != "Copy a formula":
        unsaid = start("Plate")
        assert not unsaid.consents and unsaid.facts[2] == approved.facts[2]
