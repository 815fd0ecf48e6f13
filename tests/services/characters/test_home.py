"""The player's home and the GM's desk: every ordinary command, by presses, menus and forms alone."""

import pytest

from cogs.ui.asking import COMMANDS
from services.home import entries
from tests.support.systems import PRESETS_SLOW
from tests.support.two_worlds import two_worlds

# Each of these is the home itself, takes a file, is no part of play, or does what another entry does.
NOT_ON_THE_HOME = {
    *("downtime status", "wizard sheet", "research status", "learn status", "help", "privacy"),
    *("wizard import", "campaign use", "campaign show", "campaign rules", "activity list"),
    *("scroll give", "grimoire give"),  # Give something away
    *("scroll list", "grimoire list"),  # the sheet
}


def choices(screen):
    return {one["label"]: one.get("description") for menu in screen.menus for one in menu["options"]}


async def from_home(person, label):
    return await person.tick(await person.run("downtime status"), label)


async def from_desk(table, label):
    return await table.gm.tick(await table.gm.run("gm dashboard"), label)


async def test_every_ordinary_command_is_on_the_home(table):
    for_players = {
        name for name, one in COMMANDS.items() if not name.startswith("gm ") and one.description[:3] != "GM:"
    }
    assert for_players - {one.command for one in entries.FOR_PLAYERS.values()} == NOT_ON_THE_HOME


async def test_every_entry_asks_for_all_that_its_command_needs(table):
    for entry in (*entries.FOR_PLAYERS.values(), *entries.FOR_GMS.values()):
        if entry.command == entries.CREATE:
            continue
        options, asks = COMMANDS[entry.command].parameters, entry.asks.split()
        assert {one.rstrip("?!") for one in asks} <= {one.name for one in options}, entry
        assert {one.name for one in options if one.required} <= {one.rstrip("!") for one in asks}, entry
    assert all(len(menu) <= 25 for menu in entries.DESK.values())


async def answer_anyhow(person, screen):
    """Takes the first of each menu and types 1 in each box, until the command has run."""
    for _ in range(8):
        if screen.refused or not any(":ask" in one for one in [*screen.buttons.values(), *_ids(screen)]):
            return screen
        if picks := [menu for menu in screen.menus if menu["custom_id"].endswith(":pick")]:
            screen = await person.tick(screen, picks[0]["options"][0]["label"])
        else:
            label = "Fill in" if screen.offers("Fill in") else "Type it"
            shown = await person.member.click(screen.message, custom_id=screen.button(label))
            boxes = [one["component"]["custom_id"] for one in shown.modal["components"]]
            screen = await person._submit(person.member, shown, dict.fromkeys(boxes, "1"))
    raise AssertionError(f"It never stops asking:\n{screen}")


def _ids(screen):
    return [menu["custom_id"] for menu in screen.menus]


async def seat(table, rules):
    await table.setup_with_our_spells(rules)
    sheet = {"level": 5, "intelligence": 16, "money": "5000", "spells": "Latchword"}
    for name, player in (("Mirela", table.player), ("Osric", table.other)):
        made = await table.gm.run("wizard create", name=name, player=player, **sheet)
        if made.offers("Fill in"):
            made = await table.gm.fill(made, "Fill in", college="Stellar", magical_aptitude="15")
        if made.offers("Confirm"):
            await table.gm.press(made, "Confirm")
    await table.gm.run("item add", kind="grimoire", name="Find", spells="Dry Ink", wizard="Mirela")
    await table.gm.run("item add", kind="scroll", name="Leaf", spells="Dry Ink", wizard="Mirela")
    await table.gm.run("item add", kind="gear", name="Rope", wizard="Mirela")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*PRESETS_SLOW, "own"])
async def test_everything_on_the_home_leads_somewhere(table, rules):
    await seat(table, rules)
    home = await table.player.run("downtime status")
    assert all(note for label, note in choices(home).items() if label != "More…")
    for label in choices(home):
        end = await answer_anyhow(table.player, await table.player.tick(home, label))
        assert "went wrong" not in end and "That belongs to" not in end, label


@pytest.mark.slow
async def test_everything_on_the_desk_leads_somewhere(table):
    await seat(table, "5e-2014")
    desk = await table.gm.run("gm dashboard")
    for label in choices(desk):
        assert "went wrong" not in await answer_anyhow(table.gm, await table.gm.tick(desk, label)), label


async def test_an_activity_has_its_price_and_is_quoted_from_the_menu(adept):
    await adept.gm.run("activity add", name="Carouse", cost="50", time="2 days", gain="10 xp")
    await adept.gm.press(adept.gm.seen[-1], "Confirm")
    home = await adept.player.run("downtime status")
    assert "$50" in choices(home)["Carouse"] and "2 days" in choices(home)["Carouse"]
    assert (await adept.player.tick(home, "Carouse")).offers("Confirm")


async def test_only_a_price_that_a_roll_can_change_is_said_to_go_by_the_dice(adept):
    rules = """activities:
  - {name: Busk, kind: other, steps: [{time: 2 days, roll: d20 >= 10, pass: [gain 5]}]}
  - {name: Brawl, kind: other, steps: [{time: 2 days, roll: d20 >= 10, fail: [pay 5]}]}
"""
    await adept.gm.press(await adept.gm.run("activity import", file=("jobs.yaml", rules.encode())), "Import")
    listed = choices(await adept.player.run("downtime status"))
    assert listed["Busk"] == "2 days (16 h), and no money"
    assert listed["Brawl"] == "2 days (16 h), and no money, if the dice go well"
    assert listed["Odds of an activity"] == "Your chance, and the likely price and time"


async def test_many_activities_come_in_pages(adept):
    rules = "".join(
        f"  - {{name: Job {n}, kind: other, steps: [{{time: 1 day, cost: {n}}}]}}\n" for n in range(1, 31)
    )
    preview = await adept.gm.run("activity import", file=("jobs.yaml", f"activities:\n{rules}".encode()))
    await adept.gm.press(preview, "Import")
    home = await adept.player.run("downtime status")
    listed = choices(home) | choices(await adept.player.tick(home, "More…"))
    assert all(f"${n} " in listed[f"Job {n}"] for n in range(1, 31))


async def test_a_move_that_lacks_an_option_asks_for_it(adept):
    await adept.gm.confirm("activity add", name="Ponder", cost="10 per spell level", gain="1 xp")
    which = await adept.player.fill(
        await from_home(adept.player, "Begin an activity"), "Type it", activity="Ponder"
    )
    quote = await adept.player.tick(which, "Latchword (level 1)")
    done = await adept.player.press(quote, "Confirm")
    assert "$4,990" in await adept.player.press(done, "Home")


async def test_a_long_list_has_pages_and_a_search(adept):
    sheet = "Name,Level\n" + "".join(f"Charm {n},1\n" for n in range(60))
    await adept.gm.press(await adept.gm.run("spell import", file=("s.csv", sheet.encode())), "Import")
    first = await from_home(adept.player, "Research a spell")
    second = await adept.player.press(first, "More ▶")
    assert second.menus[0]["options"][0] not in first.menus[0]["options"]
    found = await adept.player.fill(second, "Search", search="charm 59")
    quote = await adept.player.tick(found, found.menus[0]["options"][0]["label"])
    assert "Charm 59" in quote and quote.offers("Confirm")


async def test_a_refusal_keeps_the_answers(adept):
    whom = await from_home(adept.player, "Pay another character")
    form = await adept.player.tick(whom, next(one for one in choices(whom) if one.startswith("Osric")))
    refused = await adept.player.fill(form, "Fill in", amount="9000", reason="a bet")
    assert refused.refused
    quote = await adept.player.fill(refused, "Edit again", amount="9")
    assert adept.player.form == {"amount": "9000", "reason": "a bet"}
    assert "Osric" in await adept.player.press(quote, "Confirm")
    assert "$4,991" in await adept.player.run("downtime status")


async def test_a_newcomer_is_offered_a_character(table):
    await table.setup("adept")
    assert (await table.player.run("downtime status")).offers("Make my character")


async def test_the_gm_rewards_from_the_desk(adept):
    form = await adept.gm.press(await adept.gm.run("gm dashboard"), "Reward")
    assert "whole number" in await adept.gm.fill(form, "Fill in", xp="lots")
    who = await adept.gm.tick(await adept.gm.fill(form, "Fill in", money="25"), "Mirela")
    await adept.gm.press(await adept.gm.press(who, "Preview"), "Confirm")
    assert "$5,025" in await adept.player.run("downtime status")


async def test_the_home_shows_no_secret(tmp_path):
    async def play(table, secret):
        await seat(table, "adept")
        await table.gm.run("spell add", name=f"Doom {secret}", level=secret, hidden=True)
        await table.gm.run("item add", kind="grimoire", name="Odd", spells=f"Doom {secret}", wizard="Mirela")
        await table.gm.run("wizard create", name=f"Spy {secret}", level=1, intelligence=12, secret=True)
        for label in ("Research a spell", "Learn or copy a spell", "Pay another character"):
            await from_home(table.player, label)
        return [screen.menus for screen in table.player.seen]

    await two_worlds(tmp_path, play, 1, 3)


async def test_a_gm_is_asked_before_a_command_means_their_secret_character(adept):
    await adept.gm.run("wizard create", name="Vex", level=3, intelligence=12, money="100", secret=True)
    asked = await adept.gm.run("wizard pay", amount="7")
    assert "Which wizard" in asked and not asked.offers("Confirm")
    quote = await adept.gm.tick(asked, next(one for one in choices(asked) if one.startswith("Vex")))
    assert "$93" in await adept.gm.press(quote, "Confirm")
    home = await adept.gm.run("downtime status")
    assert not home.menus and (await adept.gm.press(home, "Play as Vex")).menus
    assert not (await adept.gm.run("help")).refused


async def test_a_gm_is_not_asked_to_approve_their_own_move(adept):
    await adept.gm.run("wizard create", name="Vex", level=5, intelligence=16, money="5000")
    quote = await adept.gm.run("research start", spell="Glass Rain", level=1, description="It rains glass.")
    assert "sends this to" not in quote
    await adept.gm.press(quote, "Confirm")
    assert "Glass Rain" in await adept.gm.run("research status")
    assert "waiting in your inbox" not in await adept.gm.run("gm dashboard")
    trade = await adept.gm.confirm("party trade", to="Mirela", money="1", for_money="2")
    assert "Sent to Mirela" in trade


async def test_a_gm_fills_in_their_own_move_there_and_then(adept):
    await adept.gm.run("wizard create", name="Vex", level=5, intelligence=16, money="100")
    before = len(adept.whispers)
    asked = await adept.gm.confirm("gear buy", item="Mule")
    assert len(adept.whispers) == before
    home = await adept.gm.run("downtime status")
    assert list(asked.buttons) == ["Fill in", "Withdraw"] and "Asked by" not in asked
    assert "Waits on others" not in home and home.offers("Fill in: Buy Mule")
    priced = await adept.gm.fill(asked, "Fill in", money="8")
    assert "$92" in await adept.gm.press(priced, "Confirm")


async def test_a_gm_answers_a_rules_question_about_their_own_move(table):
    await table.setup("5e-2014", starter_spells=False)
    await table.gm.run("wizard create", name="Vex", level=5, money="100")
    asked = await table.gm.press(await from_home(table.gm, "Lore research"), "Confirm")
    assert "A question about Vex" in asked and not any(one.buttons for one in table.whispers)
    quote = await table.gm.fill(asked, "Answer")
    assert "Vex begins" in await table.gm.press(quote, "Confirm")
    assert "waiting in your inbox" not in await table.gm.run("gm dashboard")


async def test_the_home_and_the_desk_make_characters_with_the_tables_form(adept):
    card = await from_home(adept.player, "Make another character")
    assert list(card.buttons) == ["Make my character"]
    quote = await adept.player.fill(card, "Make my character", name="Tam", level="4 fighter")
    await adept.player.press(quote, "Confirm")
    await adept.gm.press(adept.whispers[-1], "Approve")
    assert "The menus are for Mirela" in await adept.player.run("downtime status")
    await adept.gm.fill(
        await from_desk(adept, "Make a character"), "Make a secret one", name="Vex", level="2 thief"
    )
    assert "Vex · level 2" in await adept.gm.run("gm dashboard")
    assert "Vex" not in await adept.player.run("campaign show") and "Vex" not in adept.said()[-1]


async def test_a_former_gms_menus_open_nothing(adept):
    former = adept.join("Former")
    await adept.gm.run("campaign edit", add_gm=former)
    desk = await former.run("gm dashboard")
    half_way, making = await former.tick(desk, "Change a sheet"), await former.tick(desk, "Make a character")
    home = await former.run("downtime status", wizard="Mirela")
    await adept.gm.run("campaign edit", remove_gm=former)
    assert (await former.fill(making, "Make a secret one", name="Vex")).refused
    for card, label in ((desk, "Spells"), (half_way, next(iter(choices(half_way)))), (home, "Journal")):
        assert (await former.tick(card, label)).refused
