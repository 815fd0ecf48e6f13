"""Options of the shared commands that no story of play comes across."""

from tests.support.data_rules import playing_by
from tests.support.scenes import campaign, researching, wizard


async def test_a_campaign_begins_with_its_own_channel_and_zone_and_no_spells(table):
    den = table.private_channel("den", table.gm_role)
    opened = await table.gm.run(
        "campaign setup",
        name="Ashfall",
        rules="jar",
        gm_role=table.gm_role,
        gm_channel=den,
        timezone="Berlin",
        starter_spells=False,
    )
    assert f"<#{den.id}>" in opened and "Europe/Berlin" in opened
    assert "0 spells" in await table.gm.run("spell list")


async def test_a_character_has_a_class_and_is_retired_by_name(adept):
    await adept.gm.run("wizard create", name="Tam", level=2, caster=False, **{"class": "cook"})
    assert "Tam, level 2 cook" in await adept.gm.run("wizard sheet", wizard="Tam")
    await adept.gm.confirm("wizard retire", wizard="Osric")
    assert [(await wizard(adept, name)).retired for name in ("Tam", "Osric")] == [False, True]


async def test_the_dashboard_is_narrowed_to_a_player_or_a_state(adept):
    await researching(adept)
    theirs = await adept.gm.run("gm dashboard", player=adept.other)
    working = await adept.gm.run("gm dashboard", state="working")
    assert "Osric" in theirs and "Mirela" not in theirs
    assert "Mirela" in working and "Osric" not in working


async def test_a_standing_order_skips_to_its_next_piece(adept):
    await researching(adept)
    await researching(adept, "Dry Ink")
    await adept.player.confirm("downtime plan", project="Salt Circle", then="Dry Ink")
    await adept.player.confirm("downtime plan", skip=True)
    await adept.gm.confirm("gm advance", days=1)
    assert [project.hours > 0 for project in (await wizard(adept)).projects] == [False, True]


async def test_the_gm_uses_a_partys_purse_and_trades_for_a_character(adept):
    gm = adept.gm
    await gm.run("gm party", name="Red", wizards="Mirela")
    await gm.run("gm party", name="Blue", wizards="Osric")
    await gm.confirm("party deposit", money="50", party="Blue", wizard="Mirela")
    await gm.confirm("party withdraw", money="20", reason="A mule", wizard="Osric")
    blue = await gm.run("party show", wizard="Osric")
    assert "$30 in the purse" in blue and "A mule" in await adept.other.run("wizard journal")
    assert "$0 in the purse" in await gm.run("party show", wizard="Mirela")
    await gm.confirm("party trade", to="Osric", money="7", wizard="Mirela")
    await adept.other.press(await adept.other.run("downtime status"), "Agree")
    assert [(await wizard(adept, name)).money for name in ("Mirela", "Osric")] == [4943_00, 5027_00]


async def test_a_spells_fields_and_the_list_as_one_character_sees_it(table):
    gm = table.gm
    await campaign(table, "tutelage")
    await gm.run("campaign borrow", activity="research", rules="jar")
    await gm.run("spell add", name="Hymn", level=1, hidden=True, range="A chapel", duration="One verse")
    await gm.run("spell edit", spell="Hymn", casting_time="One breath", healing=True, points="3")
    await gm.run("gm lead", wizard="Mirela", spell="Hymn")
    shown = await gm.run("spell show", spell="Hymn", wizard="Mirela")
    assert all(
        fact in shown for fact in ("A chapel", "One verse", "One breath", "Heals the living", "points: 3")
    )
    assert "points: 4" in await gm.run("spell edit", spell="Hymn", details="points: 4")
    assert (await gm.run("spell show", spell="Hymn", wizard="Osric")).refused
    assert "Hymn" in await gm.run("spell list", wizard="Mirela")
    assert "Hymn" not in await gm.run("spell list", wizard="Osric")


async def test_research_with_a_teacher_under_a_tables_own_rule(table):
    await playing_by(table, "")
    await table.gm.confirm("activity add", name="Study", kind="research", time="1 day", source="teacher")
    for name, fee in (("Crane", "40"), ("Orrin", "70")):
        await table.gm.run("teacher add", name=name, spells="One", fee=fee)
    quote = await table.player.run("research start", spell="One", teacher="Orrin")
    assert "With Orrin." in quote and "Cost: 70 gp" in quote
