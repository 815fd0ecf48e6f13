import pytest

from tests.support.two_worlds import two_worlds

SPELL = "Clockwork Hour"  # SK, in Old Script, multiple 300


async def enrol(table):
    await table.setup("college")
    for name, player in (("Ysolde", table.player), ("Bram", table.other)):
        await table.gm.run("wizard create", name=name, level=4, intelligence=21, money="600", player=player)
        await table.gm.run("gm set", wizard=name, field="language_rank", value="8", subject="Old Script")
    await table.gm.run("item add", kind="scroll", name="Leaf", spells=SPELL, wizard="Ysolde")


@pytest.fixture
async def college(table):
    await enrol(table)
    return table


async def test_a_player_enters_college_and_languages_at_creation(table):
    await table.setup("college")
    quote = await table.player.run("wizard create", name="Ysolde", level=1, intelligence=21)
    details = {"college": "Letters", "language_rank": "Old Script 8; Cindric 4", "willpower": "17"}
    await table.player.press(await table.player.fill(quote, "Change details", **details), "Confirm")
    await table.gm.press(table.whispers[-1], "Approve")
    sheet = await table.player.run("wizard sheet")
    assert "College: Letters · willpower 17\nLanguages: Old Script 8, Cindric 4" in sheet
    assert "Experience multiple: 300" in await table.player.run("spell show", spell=SPELL)
    assert "needs rank 4 in Murmur" in await table.player.run("learn start", spell="Borrowed Voice")


async def test_from_the_odds_to_a_failed_lesson_to_the_scroll(college):
    player = college.player
    await college.gm.run("teacher add", name="Orrin", spells=SPELL, rank=7, willpower=17)
    odds = await player.run("learn odds", spell=SPELL)
    assert "Triple time: 91% · 18 h · 262.50 sp" in odds
    quote = await player.press(odds, "Triple time with Orrin")
    college.dice.load(92)
    failed = await player.press(quote, "Confirm and work")
    assert "38 h and 337.50 sp" in failed
    assert "d100 = 92, needs 91 or under" in college.said()[-1]
    assert "closed until INT 22" in await player.run("learn start", spell=SPELL, teacher="Orrin")
    await player.press(await player.press(failed, "Try another source"), "Confirm")
    await player.confirm("learn work", hours=2)
    assert "2/6 h, from Leaf" in await player.run("learn status")
    college.dice.load(11, 50)
    assert "Leaf survives" in await player.confirm("learn work")
    assert f"{SPELL} (rank 0)" in await player.run("wizard sheet")


async def test_abandoning_a_study_keeps_the_scroll(college):
    await college.player.confirm("learn start", spell=SPELL, source="Leaf", triple_time=True)
    await college.player.confirm("learn abandon")
    assert "Nothing is under way" in await college.player.run("learn status")
    assert "Leaf" in await college.player.run("scroll list")


async def test_a_wizard_of_another_college_teaches_once_the_gm_and_their_player_agree(college):
    gm, player, other = college.gm, college.player, college.other
    await gm.run("gm grant", wizard="Bram", spells=SPELL)
    await gm.run("gm set", wizard="Bram", field="spell_rank", value="4", subject=SPELL)
    await gm.run("gm set", wizard="Bram", field="college", value="Veils")
    assert "Sent to the GM" in await player.confirm("learn start", spell=SPELL, teacher="Bram")
    await gm.press(college.whispers[-1], "Approve")
    await other.press(await other.run("downtime status"), "Agree")
    assert "750 sp · 50 h" in await other.run("wizard sheet")
    assert "Chance: 79%" in await player.run("learn work")


async def test_the_gm_is_asked_once_for_a_missing_row(college):
    gm, player, other = college.gm, college.player, college.other
    for name in ("Ysolde", "Bram"):
        await gm.run("gm set", wizard=name, field="intelligence", value="18")
    await player.confirm("learn start", spell=SPELL)
    first = college.whispers[-1]
    await other.confirm("research start", spell="Latchword")
    second = college.whispers[-1]
    assert "row for INT 18" in first
    assert (await gm.fill(first, "Fill in", chance="lots", divisor="40")).refused
    await gm.fill(first, "Fill in", chance="60", divisor="40")
    quote = await player.press(await player.run("downtime status"), "Review")
    assert "8 h" in quote
    assert "60%" in quote
    assert "60" in await gm.run("campaign rules", setting="college.intelligence")
    # The other request for that row needs no numbers now, and must not be left stuck.
    assert not (await gm.fill(second, "Fill in")).refused
    assert "60%" in await other.run("research odds", spell="Latchword")


async def test_the_gm_enters_the_whole_table_at_once(college):
    rows = ("table.csv", b"INT,chance,divisor\n18,60,40\n21,75,50\n")
    preview = await college.gm.run("campaign rules", setting="college.intelligence", file=rows)
    await college.gm.press(preview, next(iter(preview.buttons)))
    await college.gm.run("gm set", wizard="Ysolde", field="intelligence", value="18")
    assert "Chance: 60%" in await college.player.run("learn start", spell=SPELL)


async def test_study_with_no_source_is_approved_and_rolled_by_the_calendar(college):
    gm, player = college.gm, college.player
    await player.confirm("research start", spell="Latchword")
    await gm.press(college.whispers[-1], "Approve")
    await college.wait(weeks=1)
    assert "7/10 days" in await player.run("research status")
    assert "rolls by itself" in await player.run("research work")
    college.dice.load(75)
    await college.wait(weeks=1)
    assert "Ysolde learns Latchword" in college.said()[-1]


async def test_a_proposed_spell_is_priced_by_the_gm_and_can_be_given_up(college):
    gm, player = college.gm, college.player
    await player.confirm("research start", spell="Tin Rain", description="It rains tin.")
    await gm.fill(college.whispers[-1], "Fill in", level="2", multiple="210", type="GK Old Script")
    quote = await player.press(await player.run("downtime status"), "Review")
    assert "20 days" in quote
    assert "begins to work out Tin Rain" in await player.press(quote, "Confirm")
    await player.confirm("research abandon")
    assert "Nothing is under way" in await player.run("research status")


async def test_two_worlds_of_blind_rolls(tmp_path):
    async def play(table, faces):
        await enrol(table)
        await table.gm.run("campaign rules", setting="blind_rolls", value="on")
        await table.gm.run("gm project", wizard="Bram", spell="Latchword", activity="research", steps=9)
        table.dice.load(*faces)
        await table.player.press(await table.player.run("learn start", spell=SPELL), "Confirm and work")
        await table.wait(weeks=1)
        assert not table.dice.loaded

    first, second = await two_worlds(tmp_path, play, (70, 80), (8, 90, 99))
    assert "d100 = 70" in first
    assert "a critical success" in second


async def test_two_worlds_of_a_proposal_that_matches_a_hidden_spell(tmp_path):
    async def play(table, hidden):
        await enrol(table)
        await table.gm.run("spell add", name=hidden, level=5, hidden=True, multiple=900)
        await table.player.run("research odds", spell="Tin Rain")
        await table.player.run("learn start", spell="Tin Rain", teacher="Bram")
        await table.player.confirm("research start", spell="Tin Rain", level=2)

    twin, other = await two_worlds(tmp_path, play, "Tin Rain", "Lead Snow")
    assert "A hidden spell" in twin
    assert "A hidden spell" not in other


async def test_a_missing_language_rank_is_entered_from_the_sheet(college):
    player = college.player
    await college.gm.run("item add", kind="grimoire", name="Primer", spells="Ember Dart", wizard="Ysolde")
    sheet = await player.run("wizard sheet")
    assert not sheet.offers("Learn Ember Dart")
    asked = await player.press(sheet, "Enter a rank in Cindric")
    await player.press(await player.fill(asked, "Fill in", rank="4"), "Confirm")
    assert "needs rank 4 in Cindric" in await player.run("learn start", spell="Ember Dart")
    await college.gm.press(college.whispers[-1], "Approve")
    assert (await player.run("wizard sheet")).offers("Learn Ember Dart")


async def test_languages_can_be_listed_with_commas(college):
    await college.gm.run("gm set", wizard="Ysolde", field="language_rank", value="Cindric 4, Murmur: 6")
    assert "Old Script 8, Cindric 4, Murmur 6" in await college.player.run("wizard sheet")


async def test_odds_that_name_no_spell_cover_all_within_reach(college):
    assert "no book, scroll or non-player teacher" in await college.other.run("learn odds")
    await college.gm.run("teacher add", name="Orrin", spells=f"{SPELL}; Ember Dart", rank=7, willpower=17)
    odds = await college.player.run("learn odds")
    assert f"{SPELL}: 86% · 6 h · 262.50 sp · with Orrin" in odds
    assert "needs rank 4 in Cindric" in odds
    assert "Cost: 262.50 sp" in await college.player.press(odds, f"Learn {SPELL}")
    assert "Success: 75%, whatever the spell" in await college.player.run("research odds")


async def test_failure_with_a_scroll_is_forecast_as_the_loss_of_the_scroll(college):
    await college.player.confirm("learn start", spell=SPELL)
    assert "The scroll is spent for nothing: 25%" in await college.player.run("learn odds")


async def test_a_gm_who_enters_work_is_told_how_to_type_the_missing_row(college):
    gm, work = college.gm, {"wizard": "Ysolde", "spell": SPELL, "activity": "learning", "hours": 2}
    await gm.run("gm set", wizard="Ysolde", field="intelligence", value="18")
    assert "setting: college.intelligence, value: 18: chance; divisor" in await gm.run("gm project", **work)
    await gm.run("campaign rules", setting="college.intelligence", value="18: 60; 40")
    assert "2/8 h" in await gm.run("gm project", **work)


async def test_a_chance_over_95_says_why_it_stops_there(college):
    await college.gm.run("teacher add", name="Orrin", spells=SPELL, rank=25, willpower=20, fee="1")
    quote = await college.player.run("learn start", spell=SPELL, teacher="Orrin")
    assert "Chance: 95%" in quote
    assert "Why that chance: base 75, +35 for the teacher; a roll over 95 always fails." in quote


async def test_a_study_whose_scroll_is_gone_says_so_in_its_status(college):
    await college.player.confirm("learn start", spell=SPELL)
    await college.player.confirm("scroll give", scroll="Leaf", to="Bram")
    status = await college.player.run("learn status")
    assert "no longer holds" in status
    assert "Chance" not in status


async def test_languages_can_be_typed_among_the_details_at_creation(table):
    await table.setup("college")
    details = "language_rank: Cindric 4, Murmur 6; college: Embers"
    await table.gm.run("wizard create", name="Ysolde", level=1, intelligence=21, details=details)
    assert "Languages: Cindric 4, Murmur 6" in await table.gm.run("wizard sheet", wizard="Ysolde")


async def test_no_hours_named_is_not_taken_for_one(college):
    await college.player.confirm("learn start", spell=SPELL)
    assert "Name 1 h or more" in await college.player.run("learn work", hours=0)


@pytest.mark.parametrize("face", [60, 99])
async def test_an_attempt_takes_only_its_own_spell_from_a_scroll(college, face):
    spells = f"{SPELL}; Salt Circle"
    await college.gm.run("item add", kind="scroll", name="Roll", spells=spells, wizard="Bram")
    college.dice.load(face)
    told = await college.other.press(await college.other.run("learn start", spell=SPELL), "Confirm and work")
    assert f"{SPELL} fades from Roll" in told
    assert "Roll: Salt Circle" in await college.other.run("wizard sheet")


async def test_a_spell_of_any_level_is_granted_with_no_warning(college):
    await college.gm.run("spell add", name="Zenith", level=9)
    told = await college.gm.run("gm grant", wizard="Ysolde", spells="Zenith")
    assert "Zenith" in told and "can't yet cast" not in told
