async def test_the_list_gives_what_the_rules_charge_for_each_spell(table):
    await table.setup("college")
    await table.gm.run("spell add", name="Witchlight", level=1, multiple=300)
    await table.gm.run("teacher add", name="Old Yew", spells="Witchlight")
    assert "Old Yew: charges by the spell\nTeaches Witchlight" in await table.player.run("teacher list")
    await table.gm.run("teacher edit", teacher="Old Yew", rank=7)
    assert "Teaches Witchlight (262.50 sp)" in await table.player.run("teacher list")
    await table.gm.run("teacher edit", teacher="Old Yew", fee="0")
    assert "rank 7, no fee" in await table.player.run("teacher list")


async def test_a_tutelage_teacher_is_priced_for_a_player_with_no_wizard(table):
    await table.setup("tutelage")
    await table.gm.run("teacher add", name="Old Yew", spells="Ember Dart")
    listed = await table.player.run("teacher list")
    assert "Teaches Ember Dart (" in listed
    assert " sp)" in listed
