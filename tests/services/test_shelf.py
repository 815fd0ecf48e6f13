"""`/activity browse`, through the real bot."""

import re
from dataclasses import replace

import pytest

from rules import presets
from rules.own import campaign, limits
from rules.shelf import entries, prices, taking
from rules.systems import BUILT_IN, rulebook_of
from rules.world.charter import Charter
from rules.world.world import World
from services.activities import changing
from tests.support.data_rules import example, joins, playing_by, scene, spent, take_rules

ENTRIES = entries.entries()
OURS = [one for one in ENTRIES if one.key.startswith("ours/")]
RULES = [*(system.name for system in BUILT_IN), *presets.NAMES, "own"]
# What the examples say that they need, and the answers that have no default.
FIELDS = {
    "examples/enchanting": "arcane_talent",
    "examples/ritual-clock": "ritual",
    "examples/lodgings": "lodger",
    "examples/party-inn": "owns_an_inn",
}
ANSWERS = {"Skill training": "stealth"}


async def page_of(table, title):
    screen = await table.gm.run("activity browse")
    while not screen.offers(f"Add {title}") and not screen.offers(f"Remove {title}"):
        screen = await table.gm.press(screen, "More ▶")
    return screen


async def add(table, title):
    card = await table.gm.press(await page_of(table, title), f"Add {title}")
    card = await table.gm.press(card, "Add it anyway") if card.offers("Add it anyway") else card
    assert f"{title} is added." in card, card
    return card


async def remove(table, title):
    return await table.gm.press(await page_of(table, title), f"Remove {title}")


async def week_of(table, name):
    answer = {"answer": ANSWERS[name]} if name in ANSWERS else {}
    quote = await table.player.run("downtime start", activity=name, **answer)
    return await table.player.press(quote, "Confirm and work")


async def rules_now(table):
    return campaign.rules_of((await scene(table)).world.charter).main.file


def test_every_file_is_on_the_shelf_and_every_edit_finds_its_text():
    folder = entries.files("rules.shelf")
    names = {f"{kind}/{one.name}" for kind in ("ours", "examples") for one in (folder / kind).iterdir()}
    assert {f"{one.key}.yaml" for one in ENTRIES} == names
    assert [(one.key, old) for one in ENTRIES for old in one.edits if old not in one.text] == []


@pytest.mark.parametrize(
    ("coin", "coins", "said"),
    [
        ("gp", {}, "4 gp"),
        ("sp", {}, "40 sp"),
        ("sp", {"gp": 5000, "sp": 100}, "200 sp"),
        ("pp", {"pp": 100, "gp": 10}, "4 gp"),
        ("$", {}, "$40"),
        ("crowns", {}, "4 crowns"),
    ],
)
def test_a_price_keeps_its_worth(coin, coins, said):
    assert prices.in_words(Charter(rules="own", coin=coin, coins=coins), "Pay 4 gp.") == f"Pay {said}."


async def test_one_press_adds_and_one_takes_back(table):
    await playing_by(table, "", "adept", intelligence=16)
    shelf = await table.gm.press(await table.gm.run("activity list"), "Ready-made")
    look = await table.gm.tick(shelf, "Odd jobs")
    assert "New on sheets: Athletics bonus (0) and Persuasion bonus (0)." in look
    assert not (await rules_now(table)).activities
    added = await table.gm.press(look, "Add")
    assert "✅ Odd jobs (added): Whatever needs doing, for about $90 a week." in added
    table.dice.load(16, 3)
    assert "$120" in await week_of(table, "Odd jobs")
    assert "Ada herds forty geese" in "".join(one.text for one in table.said())
    removed = await table.gm.press(added, "Remove Odd jobs")
    assert removed.offers("Add Odd jobs")
    now = await rules_now(table)
    assert (now.activities, now.fields, now.tables) == ((), {}, {})


async def test_it_is_the_gms_and_a_second_press_adds_nothing(table):
    await playing_by(table, "")
    assert "/activity browse" in await table.gm.run("help")
    assert (await table.player.run("activity browse")).refused
    assert not (await table.player.run("activity list")).offers("Ready-made")
    stale = await table.gm.run("activity browse")
    await add(table, "Thieving")
    assert "Thieving is already added." in await table.gm.press(stale, "Add Thieving")
    assert len((await rules_now(table)).activities) == 1


async def test_it_uses_the_campaigns_fields_and_overwrites_nothing(table):
    await playing_by(
        table,
        """
        fields: {diplomacy: 3, strength: 18, heat: {choices: [cold, warm]}}
        tables: {chores: [1, 2]}
        activities: [{name: Odd jobs, steps: [{time: 1 day}]}]
        """.replace("\n        ", "\n"),
    )
    before = await rules_now(table)
    card = await add(table, "Odd jobs")
    assert "It uses your own Diplomacy." in card and "Athletics bonus (the modifier of strength)" in card
    assert "You already have Odd jobs, which stays. This one is Odd jobs 2." in card
    table.dice.load(11)
    assert "earns 12 gp" in await week_of(table, "Odd jobs 2")
    await add(table, "Thieving")
    assert (await rules_now(table)).fields["heat"] == before.fields["heat"]
    for title in ("Odd jobs", "Thieving"):
        assert f"{title} is removed." in await remove(table, title)
    assert (await rules_now(table)).but(coins={}) == before.but(coins={})


async def test_a_shared_field_goes_with_its_last_user_and_edits_go_only_when_agreed(table):
    await playing_by(table, "")
    await add(table, "Odd jobs")
    await add(table, "Guard duty")
    await table.gm.confirm("activity edit", activity="Odd jobs", needs="level 2+")
    question = await remove(table, "Odd jobs")
    assert "It was edited" in question and len((await rules_now(table)).activities) == 2
    assert (await table.gm.press(question, "Remove it anyway")).message.attachments
    assert list((await rules_now(table)).fields) == ["athletics"]
    await remove(table, "Guard duty")
    assert not (await rules_now(table)).fields


async def test_a_systems_own_research_gives_way_only_when_agreed_and_comes_back(table):
    await playing_by(table, "", "adept", intelligence=16)
    question = await table.gm.press(await page_of(table, "Research by stake"), "Add Research by stake")
    assert "Research will no longer go by the adept rules" in question
    assert not (await rules_now(table)).activities
    await table.gm.press(await table.gm.press(question, "Add it anyway"), "Remove Research by stake")
    assert rulebook_of((await scene(table)).world).runs("research").name == "adept"


async def test_an_imported_example_is_marked_and_a_full_campaign_is_told_so(table):
    await playing_by(table, example("carousing"))
    assert "✅ Carousing for XP" in await page_of(table, "Carousing for XP")
    await take_rules(table, "fields:\n" + "".join(f"  f{n}x: 0\n" for n in range(limits.FIELDS - 2)))
    refusal = await table.gm.press(await page_of(table, "Odd jobs"), "Add Odd jobs")
    assert refusal.refused and "A sheet has room for 100 fields, and this would make 101." in refusal


@pytest.mark.parametrize(("title", "answer"), [("Gambling", "20"), ("Skill training", "stealth")])
async def test_one_repeats_each_week_with_its_answer_and_no_press(table, title, answer):
    await playing_by(table, "", weeks=1)
    await add(table, title)
    begun = await table.player.confirm("downtime start", activity=title, answer=answer)
    planned = await table.player.press(begun, "Do this every week")
    if planned.offers("Confirm"):
        await table.player.press(planned, "Confirm")
    table.dice.load(*[1] * 12)
    for _ in range(3):
        await table.wait(weeks=1)
    money, hours = await spent(table, weeks=4)
    assert hours >= 3 * 56 and money == hours / 56 * (20 if title == "Gambling" else 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "coin", "taken"),
    [("adept", "", ENTRIES), ("5e-2014", "", OURS[::2]), ("own", "crowns", OURS[1::2])],
)
async def test_every_entry_is_added_played_and_taken_back(table, rules, coin, taken):
    await table.setup(rules, starter_spells=False)
    if coin:
        await table.gm.run("campaign edit", coin=coin)
    await table.gm.run("spell add", name="One", level=1)
    await joins(table, "Ada", table.player, weeks=40, intelligence=16)
    before, screen = await rules_now(table), await table.gm.run("activity browse")
    coinage = (await scene(table)).world.charter.coinage
    for entry in taken:
        if not screen.offers(f"Add {entry.title}"):
            screen = await table.gm.press(screen, "More ▶")
        screen = await table.gm.press(screen, f"Add {entry.title}")
        screen = await table.gm.press(screen, "Add it anyway") if screen.offers("Add it anyway") else screen
        if entry.key in FIELDS:
            assert not (
                await table.gm.run("gm set", wizard="Ada", field=FIELDS[entry.key], value="yes")
            ).refused
        for one in taking.activities_of((await scene(table)).world.charter, entry):
            if entry in OURS:
                played = await week_of(table, one.name)
            else:
                played = await table.gm.run("activity try", activity=one.name, wizard="Ada")
                assert "One game" in "".join(page.text for page in await table.gm.pages(played))
            assert not played.refused, played
            assert all(map(coinage.named, re.findall(r"\b[gs]p\b", played.text + screen.text))), played
        screen = await table.gm.press(screen, f"Remove {entry.title}")
        assert f"{entry.title} is removed." in screen
    ada, after = (await scene(table)).wizard, await rules_now(table)
    assert not ada.projects and ada.money % 100 == 0
    assert [*after.fields, *after.tables] == [*before.fields, *before.tables]
    assert after.activities == before.activities


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_shelf_fits_all_rules_and_coins(rules):
    """Each set of rules takes its turn of the entries, and blank rules take them all."""
    turn = RULES.index(rules)
    world = World(Charter(rules=rules, coin=("gp", "sp", "$", "crowns")[turn % 4]))
    had = campaign.rules_of(world.charter).listed
    for entry in ENTRIES if rules == "own" else ENTRIES[turn % 10 :: 10]:
        after = replace(world, charter=taking.with_entry(world, entry)[0])
        assert changing.payload_for(world, after)["summary"] and taking.activities_of(after.charter, entry)
        world = after
    now = [one.written for one in campaign.rules_of(world.charter).listed]
    assert all(one.written in now for one in had)
    fields = len(campaign.rules_of(world.charter).main.file.fields)
    for game in (campaign.preset_rulings(name).file for name in presets.NAMES if rules == "own"):
        assert (
            fields + len(game.fields) <= limits.FIELDS
            and len(now) + len(game.activities) <= limits.ACTIVITIES
        )
