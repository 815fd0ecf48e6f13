"""A player who meets a limit, or a name that is taken, learns nothing of what the GM keeps secret."""

import pytest

from rules import limits
from rules.systems.vancian.details import noting
from rules.world.items import Item
from rules.world.spells import Spell
from tests.rules.systems.vancian.campaign import ORDER, found, store
from tests.support.data_rules import at_once, playing_by
from tests.support.exports_of_tools import dnd5e_actor, upload
from tests.support.files import download
from tests.support.scenes import campaign, crowd, wizard
from tests.support.two_worlds import two_worlds

VILLAIN = {"name": "Vexmoor", "level": 9, "intelligence": 18, "secret": True}
RULES = """
activities:
  - {name: Whittle, steps: [{cost: 1, time: 1 day, then: "give item: A peg"}]}
  - name: Pry
    steps:
      - {time: 1 day, secret: yes, roll: d6 > 3, fail: fail}
      - ask: {fit: {question: "Is it there?", of: gm, type: yes-no}}
"""


def leaves(number, holder_id, kind="Leaf"):
    return [
        Item(id=f"{kind}{n}", kind="scroll", name=f"{kind} {n}", holder_id=holder_id) for n in range(number)
    ]


@pytest.mark.slow
async def test_secret_characters_take_no_place_from_a_player(tmp_path):
    async def play(table, villain):
        await campaign(table, "adept")
        if villain:
            await table.gm.run("wizard create", **VILLAIN)
        await crowd(table, limits.WIZARDS - 3)
        await table.player.confirm("wizard create", name="Tam", level=1, intelligence=9)
        await table.gm.press(table.whispers[-1], "Approve")
        assert "holds 500" in await table.player.run("wizard create", name="Una", level=1, intelligence=9)
        assert "holds 500" in await table.gm.run("wizard create", **VILLAIN | {"name": "Quill"})
        export = await download(await table.gm.run("campaign export"))
        assert (await table.gm.run("campaign import", file=export)).offers("Replace")

    await two_worlds(tmp_path, play, False, True)


async def test_the_gms_items_take_no_room_from_a_player(tmp_path):
    async def play(table, hoard):
        await playing_by(table, RULES)
        await table.gm.run("wizard create", name="Mirela", level=1, player=table.join("Third"))
        await table.gm.run("wizard create", **VILLAIN)
        villain = await wizard(table, "Vexmoor")
        hidden = [*leaves(hoard, None, "Buried"), *leaves(hoard, villain.id, "Hoarded")]
        await store(table, lambda _, mirela: [*leaves(limits.ITEMS - 1, mirela.id), *hidden])
        await at_once(table, "downtime start", activity="Whittle")
        assert "A peg" in await table.player.run("wizard sheet")

    await two_worlds(tmp_path, play, 0, 3)


async def test_hidden_spells_take_no_room_from_a_players_import(tmp_path):
    async def play(table, hidden):
        await table.setup("vancian", starter_spells=False)
        await table.gm.run("wizard create", name="Mirela", level=1, player=table.other)
        spells = [Spell(id=f"s{n}", name=f"Secret {n}", level=1, hidden=True) for n in range(hidden)]
        await store(table, lambda *_: spells)
        await table.player.confirm(
            "wizard import", file=upload(dnd5e_actor(spells=[("Ward", 1), ("Wish", 9)]))
        )
        await table.gm.fill(table.whispers[-1], "Amend", left_out="wish")
        quote = await table.player.press(await table.player.run("downtime status"), "Review")
        assert "Knows Ward" in await table.player.press(quote, "Confirm")

    await two_worlds(tmp_path, play, 0, limits.SPELLS)


async def test_a_secret_characters_book_leaves_its_title_free(tmp_path):
    async def play(table, title):
        await found(table)
        await table.gm.run("wizard create", **VILLAIN)
        maker = (await wizard(table, "Vexmoor")).id
        book = Item(id="book", kind="grimoire", name=title, holder_id=maker)
        await store(table, lambda *_: [noting(book, maker_id=maker, finished_day=0)])
        assert (await table.player.run("grimoire commission", **ORDER)).offers("Confirm")

    await two_worlds(tmp_path, play, "The Black Ledger", ORDER["title"])


@pytest.mark.slow
async def test_a_question_that_a_roll_raised_is_not_among_a_players_requests(table):
    await playing_by(table, RULES)
    await at_once(table, "downtime start", 6, activity="Pry")
    assert "1 request waiting" in await table.gm.run("gm inbox")
    for xp in range(limits.OPEN_REQUESTS):
        assert not (await table.player.confirm("wizard set", field="xp", value=str(xp + 1))).refused
    assert "You have 25 requests" in await table.player.confirm("wizard set", field="xp", value="99")
