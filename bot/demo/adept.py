"""The adept demo: the hunt for a spell, a stranger's grimoire, and a copy that may be bad."""

from bot.demo.story import Story

SPELLS = "Salt Circle; Clockwork Hour; Latchword; Furnace Coat; Unwrite"


async def play(story: Story) -> None:
    gm, player = story.gm, story.player
    await story.setup("adept")

    story.chapter("A player brings a wizard")
    await story.confirm(player, "wizard create", name="Mirela", level=5, intelligence=16, money="2,000")
    await story.approve()

    story.chapter("Nobody knows what magic exists, until they meet some")
    await story.run(player, "spell list")
    await story.confirm(
        player, "research sighting", what="A cabman flicked a spark of fire across the street"
    )
    await story.press(gm, story.table.whispers[-1], "Clue to Ember Dart")

    story.chapter("Research from the clue. The name comes only with the spell")
    sheet = await story.run(player, "wizard sheet")
    await story.press(player, sheet, "Research “A cabman", "Confirm", "Confirm and work")

    story.chapter("The weekly reminder, and the week in two taps")
    await story.press(player, await story.week(), "Continue", "Confirm")

    story.chapter("A captured grimoire: only the GM sees the Spell Craft rolls")
    await story.run(gm, "item add", kind="grimoire", name="The Ash Folio", spells=SPELLS, wizard="Mirela")
    await story.run(gm, "gm grant", wizard="Mirela", hours=112)
    await story.confirm(player, "grimoire identify", grimoire="The Ash Folio")
    # Mirela copies the first identified spell that she can grasp, if there is one.
    book = await player.run("grimoire show", grimoire="The Ash Folio")
    for spell in (name for name in SPELLS.split("; ") if name in book):
        begun = await story.confirm(player, "learn start", spell=spell)
        if begun.offers("Confirm"):
            await story.press(player, begun, "Confirm")
            story.chapter("The first casting shows whether the copy is sound")
            await story.confirm(player, "learn cast", spell=spell)
            whisper = story.table.whispers[-1]
            if whisper.offers("Reveal"):
                await story.press(gm, whisper, "Reveal")
            break

    story.chapter("A new level, and the roll for the research")
    await story.confirm(player, "wizard levelup")
    await story.approve()
    await story.confirm(player, "research roll")
    await story.run(player, "wizard sheet")
