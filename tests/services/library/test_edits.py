"""Each option of an edit reaches its own field, and leaves the others alone."""


async def test_a_spells_fields_are_set_changed_and_cleared(table):
    await table.setup("college")
    await table.gm.run("spell add", name="Hymn", level=1, college="Air", language="Cindric", type="GK")
    changed = await table.gm.run("spell edit", spell="Hymn", multiple=300, type="SK", description="A song")
    for fact in ("College: Air", "Language: Cindric", "Type: SK", "Experience multiple: 300", "A song"):
        assert fact in changed

    cleared = await table.gm.run("spell edit", spell="Hymn", college="none", language="-", description="none")
    assert "Type: SK" in cleared
    assert not [gone for gone in ("College", "Language", "A song") if gone in cleared]


async def test_the_gm_hears_of_a_field_that_only_other_rules_use(adept):
    added = await adept.gm.run("spell add", name="Hymn", level=1, healing=True, multiple=200)
    assert "make no use of it: healing and multiple." in added
    assert "make no use" not in await adept.gm.run("spell edit", spell="Hymn", school="Song")


async def test_a_teachers_fields_are_changed_and_cleared(table):
    await table.setup("college")
    await table.gm.run("teacher add", name="Orrin", spells="Latchword", level=6, rank=2, language="Cindric")
    changes = {"name": "Orla", "spells": "Ember Volley", "willpower": 18, "college": "Air"}
    changed = await table.gm.run("teacher edit", teacher="Orrin", language="none", **changes)
    assert "Orla: level 6, rank 2, willpower 18, Air, charges by the spell" in changed
    assert "Teaches Ember Volley" in changed and "Latchword" not in changed


async def test_a_book_is_renamed_identified_and_flawed(adept):
    await adept.gm.run("item add", kind="grimoire", name="Primer", spells="Ember Volley", wizard="Mirela")
    changed = await adept.gm.run(
        "item edit", item="Primer", name="Tome", identified=True, flawed="Ember Volley"
    )
    assert "Tome is changed.\nGrimoire, held by Mirela" in changed
    assert "Level 2: Ember Volley (flawed)\nIdentified by Mirela." in changed


async def test_only_notes_are_given_another_worth(adept):
    await adept.gm.run("item add", kind="notes", name="Jottings", spells="Latchword", hours=20, money="30")
    await adept.gm.run("item add", kind="scroll", name="Leaf", spells="Latchword")
    assert "10 h and $30" in await adept.gm.run("item edit", item="Jottings", hours=10)
    assert "Only notes are worth" in await adept.gm.run("item edit", item="Leaf", hours=10)


async def test_entered_work_is_given_another_length(adept):
    work = {"wizard": "Mirela", "spell": "Latchword", "activity": "research"}
    assert "10/100 h" in await adept.gm.run("gm project", hours=10, **work)
    assert "10/50 h" in await adept.gm.run("gm project", hours_needed=50, **work)
