"""State beyond one sheet: three published rules that need it, and what must hold of it in any rule."""

from fractions import Fraction

import pytest

from rules.odds.card import GAINED
from rules.own.counting.supposing import BAND
from rules.party import treasury
from rules.values import Refusal
from tests.support.data_rules import (
    ahead,
    at_once,
    example,
    finds,
    joins,
    known,
    playing_by,
    pupil_under,
    rolling,
    scene,
    spent,
    works,
)
from tests.support.scenes import attached
from tests.support.two_worlds import two_worlds

DAY, BUY = 8, "Buy at the market"


def asks_for(person, answer, **options):
    return person.run("downtime start", activity=BUY, answer=answer, **options)


async def buys(table, person, answer, **options):
    return await rolling(table, person, await asks_for(person, answer, **options), "Confirm and work")


async def market(table):
    await playing_by(table, example("market-stock"))
    await joins(table, "Bo", table.other)


async def days_pass(table, days, *faces, **options):
    return await rolling(
        table, table.gm, await table.gm.run("gm advance", days=days, **options), "Confirm", *faces
    )


async def purse(table, name="Ada"):
    return treasury.of(await scene(table, name)).money // 100


async def test_a_captured_book_is_deciphered_once_and_then_learned_from(table):
    await playing_by(table, example("captured-spellbook"), level=3, details="chance_to_learn: 65")
    await joins(table, "Bo", table.other)
    await table.gm.run("spell add", name="Third", level=3)
    await finds(table, "grimoire", "One; Two; Three; Third")
    assert "Decipher Find first" in await table.player.run("learn start", spell="Two")
    assert "2 days" in await table.player.run("downtime odds", activity="Decipher a spellbook")

    await at_once(table, "downtime start", activity="Decipher a spellbook")
    assert await spent(table) == (0, 2 * DAY)
    assert "needs no deciphering" in await table.player.run("downtime start", activity="Decipher a spellbook")
    assert ahead(await scene(table), "Learn a captured spell", level=2).success == Fraction(13, 20)

    await at_once(table, "learn start", 65, spell="Two")
    await works(table, "learn work")
    assert (await known(table), await spent(table)) == (["Two"], (0, 4 * DAY))
    await at_once(table, "learn start", 66, spell="One")
    assert await spent(table) == (0, 4 * DAY)
    assert "until level 4" in await table.player.run("learn start", spell="One")

    await table.gm.run("item edit", item="Find", wizard="Bo")
    assert "Chance: 50%" in await table.other.run("learn start", spell="One")
    await table.gm.run("gm set", wizard="Bo", field="deciphered", value="no", subject="Find")
    assert "Decipher Find first" in await table.other.run("learn start", spell="One")


async def test_the_inn_earns_once_for_the_whole_party_on_day_30(table):
    await playing_by(table, example("party-inn"))
    await joins(table, "Bo", table.other)
    for person in (table.player, table.other):
        quote = await person.run("downtime start", activity="Invest in the inn")
        await rolling(table, person, quote, "Confirm and work")
    await table.gm.run("gm set", wizard="Bo", field="bandits", value="yes")
    assert "Invested this month: 200 gp" in await table.player.run("party show")
    tallies = ahead(await scene(table), "The inn's month").tallies
    assert tallies[BAND, "0:A good month."] == Fraction(1, 3) and (BAND, "0:A roaring trade.") not in tallies
    assert tallies[GAINED] == (165_00 + 410_00 + 565_00) // 3

    await days_pass(table, 29)
    await days_pass(table, 1, 5, 3, 4, 8)
    assert await purse(table) == 550 and (await spent(table))[0] == (await spent(table, "Bo"))[0] == 100
    assert "The party earns 550 gp" in table.said()[-1].text
    shown = await table.other.run("party show")
    assert "Invested this month: 0 gp" in shown and "earns 550 gp" in shown

    await table.gm.press(await table.gm.run("gm undo"), "Undo")
    assert await purse(table) == 0 and "Invested this month: 200 gp" in await table.player.run("party show")
    await days_pass(table, 31, 5, 3, 4, 8, 1, 100, 100, 100)
    assert await purse(table) == 250


async def test_each_party_has_its_own_and_the_campaign_runs_once(table):
    rules = """
    fields: {fame: {of: party}, doom: {of: campaign}}
    activities:
      - {name: Dues, every: week, for: party, steps: [{cost: 5, then: add 1 to fame}]}
      - {name: Doom, every: week, for: campaign, steps: [{then: add d6 to doom}]}
      - {name: Busk, steps: [{then: [add 8 to the party's purse, add 10 to fame]}]}
      - {name: Feast, needs: party purse >= 2, steps: [{then: take 2 from the party purse}]}
    """
    await playing_by(table, rules, details="party: Red")
    await joins(table, "Bo", table.other, details="party: Blue")
    await works(table, "downtime start", activity="Busk")
    await works(table, "downtime start", activity="Feast")
    assert "party purse is at least 2" in await table.other.run("downtime start", activity="Feast")
    await days_pass(table, 7, 4, party="Red")
    await days_pass(table, 7, party="Blue")
    assert (await purse(table), await purse(table, "Bo"), (await spent(table))[0]) == (1, 0, 0)
    assert "Party · Fame: 11\nCampaign · Doom: 4" in await table.player.run("wizard sheet")
    assert "Party · Fame: 1\nCampaign · Doom: 4" in await table.other.run("wizard sheet")
    assert "Blue is 5 gp short" in "".join(one.text for one in table.whispers)
    assert await table.gm.suggestions("party show", "party") == ["Blue", "Red"]


async def test_the_market_has_one_stock_for_all_each_month(table):
    await market(table)
    boat = ahead(await scene(table), BUY, answer="boat").success
    assert 1 - (1 - boat) ** 2 == Fraction(7, 16)
    assert "2 × Plate armour" in await buys(table, table.player, "plate armour; 2")
    assert await spent(table) == (120, 0)
    assert "The market has 0 left" in await asks_for(table.other, "plate armour")

    none = await rolling(table, table.player, await asks_for(table.player, "galley"), "Confirm", 42)
    assert "The market has 0 this month" in none
    assert "The market has 0 left" in await asks_for(table.other, "galley")
    await days_pass(table, 29)
    assert "The market has 0 left" in await asks_for(table.other, "plate armour")
    await days_pass(table, 1)
    assert "Bo buys at the market for 60 gp and gets Plate armour" in await buys(
        table, table.other, "plate armour"
    )


async def test_a_boat_that_is_found_and_not_bought_is_there_for_another(table):
    await market(table)
    await rolling(table, table.player, await asks_for(table.player, "boat"), "Confirm", 25)
    await works(table, "downtime abandon")
    assert ahead(await scene(table, "Bo"), BUY, answer="boat").success == 1
    assert "for 4,000 gp and gets Boat" in await buys(table, table.other, "boat")
    await rolling(table, table.player, await asks_for(table.player, "galley"), "Confirm", 3)


@pytest.mark.parametrize("goods, second", [("warhorse", "0 left"), ("plate armour", "from 1 to 0")])
async def test_a_quote_doesnt_hold_once_another_has_bought(table, goods, second):
    await market(table)
    first, late = await asks_for(table.player, goods), await asks_for(table.other, goods)
    await table.player.press(first, "Confirm and work")
    assert second in await table.other.press(late, "Confirm and work")
    assert await spent(table, "Bo") == (0, 0)


async def test_of_two_who_have_begun_one_gets_the_last(table):
    await market(table)
    for person in (table.player, table.other):
        await person.press(await asks_for(person, "warhorse"), "Confirm")
    late = await table.player.run("downtime work")
    assert "Bo buys at the market for 700 gp and gets Warhorse" in await works(
        table, "downtime work", who=table.other
    )
    assert "no longer there" in await table.player.press(late, "Confirm")
    assert await spent(table) == (0, 0)


async def test_undo_takes_back_its_own_change_and_no_other(table):
    await market(table)

    async def undo(name):
        preview = await table.gm.run("gm undo", wizard=name)
        return preview if preview.refused else await table.gm.press(preview, "Undo")

    await buys(table, table.player, "plate armour")
    await buys(table, table.other, "sword")
    await buys(table, table.other, "plate armour")
    assert "later move depends on it" in await undo("Ada")
    assert "Undone" in await undo("Bo") and "Undone" in await undo("Ada")
    sheet = await table.player.run("wizard sheet")
    assert "In stock (sword): 14" in sheet and "plate" not in sheet.text.casefold()
    assert await spent(table) == (0, 0)


async def test_only_the_gm_sets_it_and_it_travels_in_an_export(table):
    await market(table)
    rule = await table.player.run("activity show", activity=BUY)
    assert (
        "Stock is shared by everyone, with a value for each answer about goods, and is reset every 30" in rule
    )
    stock = {"field": "stock", "value": "7"}
    assert "Ask the GM" in await table.player.run("wizard set", subject="Boat", **stock)
    assert "subject: goods" in await table.gm.run("gm set", wizard="Ada", **stock)
    assert (await table.gm.run("gm set", wizard="Ada", subject="Baot", **stock)).refused
    await table.gm.run("gm set", wizard="Ada", subject="boat", **stock)

    file = attached(table, await table.gm.run("campaign export")).encode()
    await table.gm.press(await table.gm.run("campaign delete"), "Delete")
    place = {"gm_role": table.gm_role, "gm_channel": table.gm_channel}
    await table.gm.press(await table.gm.run("campaign import", file=("c.json", file), **place), "Import")
    assert "In stock (boat): 7" in await table.other.run("wizard sheet")


@pytest.mark.slow
async def test_a_secret_character_leaves_no_mark_on_what_is_shared(tmp_path):
    rules = example("market-stock").replace("fields:", "fields:\n  fame: {of: party}") + (
        "  - {name: Busk, steps: [{then: [add 8 to the party purse, add 1 to fame]}]}\n"
        "  - {name: Dues, every: week, for: party, steps: [{then: gain 5 + fame}]}\n"
    )

    async def play(table, has_a_rival):
        await playing_by(table, rules)
        await joins(table, "Bo", table.other)
        if has_a_rival:
            await table.gm.run("wizard create", name="Vex", level=3, money="900", secret=True)
            assert "Vex buys at the market for 700 gp and gets Warhorse" in await buys(
                table, table.gm, "warhorse", wizard="Vex"
            )
            assert "0 left" in await asks_for(table.gm, "warhorse", wizard="Vex")
            await works(table, "downtime start", who=table.gm, activity="Busk", wizard="Vex")
        await days_pass(table, 7)
        await buys(table, table.player, "warhorse")
        await table.player.press(await table.player.run("party show"), "Journal")

    await two_worlds(tmp_path, play, True, False)


@pytest.mark.parametrize(
    "field, activity, advice",
    [
        ("of: party", "steps: [{secret: yes, then: add d6 to it}]", "hangs on a secret"),
        ("of: campaign", "steps: [{secret: yes, roll: 50%, fail: set it to 1}]", "hangs on a secret"),
        ("of: party, per: x", "steps: [{remember: {x: spell.name}, then: add 1 to it}]", "a hidden spell"),
        ("per: goods", "steps: [{cost: it}]", "no step up to here asks for goods"),
        ("per: level", "steps: [{cost: it}]", "the name of one question"),
        ("per: spell", "steps: [{cost: it}]", "per_spell: yes"),
        ("reset: often", "steps: [{cost: it}]", "day, week, month"),
        ("reset: month", "every: month, steps: [{cost: it}]", "set it to 0"),
        ("of: source", "steps: [{cost: it}]", "from: grimoire"),
        ("of: party", "for: party, steps: [{cost: it}]", "every: month"),
        ("of: party", "every: week, for: party, steps: [{cost: level}]", "has no “level”"),
        ("of: party", "every: week, for: campaign, steps: [{then: add 1 to it}]", "of: campaign"),
        ("of: party", "every: week, for: party, steps: [{then: gain 5 xp}]", "needs a character"),
    ],
)
def test_what_cant_be_meant_is_refused_with_advice(field, activity, advice):
    with pytest.raises(Refusal, match=advice):
        pupil_under(f"fields: {{it: {{{field}}}}}\nactivities: [{{name: Try, {activity}}}]")


async def test_a_treasury_goes_with_its_first_use_unless_another_has_used_it(table):
    await market(table)
    before = (await scene(table)).world.wizards
    await buys(table, table.player, "Sword; 1")
    await table.player.confirm("party deposit", money="5")
    while (await scene(table)).world.wizards.keys() != before.keys():
        undone = await table.gm.press(await table.gm.run("gm undo", wizard="Ada"), "Undo")
        assert "Undone" in undone and "leaves the campaign" not in undone
    await table.player.confirm("party deposit", money="5")
    await table.other.confirm("party deposit", money="7")
    await table.gm.press(await table.gm.run("gm undo", wizard="Ada"), "Undo")
    assert await purse(table) == 7


@pytest.mark.parametrize("name", ["Everyone", "EVERYONE"])
async def test_no_party_shares_the_campaigns_treasury(table, name):
    await market(table)
    await buys(table, table.player, "Sword; 1")
    roster = await table.gm.run("wizard import", file=("roster.csv", f"name,party\nAda,{name}\n".encode()))
    by_hand = await table.gm.run("gm set", wizard="Ada", field="party", value=name)
    assert all("already means all the characters" in card for card in (roster, by_hand))
    now = await scene(table)
    assert treasury.of(now).id != treasury.of_the_campaign(now).id
