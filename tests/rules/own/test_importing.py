"""An import adds to a campaign's rules, and a new rule for spells keeps to what a character casts."""

import pytest

from rules.own import campaign
from rules.own.changing import adding, editing
from rules.own.files import writing
from rules.own.files.reading import read_file
from tests.support.data_rules import EXAMPLES, ahead, playing_by, pupil_under, scene, take_rules

MINE = """
coins: {gp: 1, sp: 0.1}
fields: {luck: 3}
values: {price: 10, twice: 2 * price}
activities: [{name: Mine, steps: [{remember: {fee: 1}, cost: twice + luck + fee + 10 sp}]}]
"""
THEIRS = """
coins: {sp: 1, gem: 50}
fields: {luck: 0}
values: {price: 100, twice: 2 * price, fee: 7}
activities:
  - name: Theirs
    description: The price is high.
    steps: [{cost: twice + luck + fee + 1 gem, then: "tell player: The price was {Price}."}]
"""


async def prices(table):
    now = await scene(table)
    names = (one.written.name for one in campaign.rules_of(now.world.charter).listed)
    return {name: ahead(now, name, level=1).money / 100 for name in names}


async def test_names_and_coins_that_clash_leave_the_other_rules_as_they_were(table):
    await playing_by(table, MINE)
    preview = await table.gm.run("activity import", file=("rules.yaml", THEIRS.encode()))
    assert "the file's is now called “price_2”" in preview
    assert "sp is worth 0.1 gp here, and 1 in the file" in preview
    assert "Mine is removed" in preview.text.partition("Replace keeps only")[2]
    await take_rules(table, THEIRS)
    assert await prices(table) == {"Mine": 25, "Theirs": 215}
    shown = await table.gm.run("activity show", activity="Theirs")
    assert "The price is high." in shown
    assert "The price was" in shown
    await take_rules(table, THEIRS.replace("100", "200"))
    assert await prices(table) == {"Mine": 25, "Theirs": 415}
    await take_rules(table, THEIRS, "Replace")
    assert await prices(table) == {"Theirs": 257}


async def test_a_file_may_use_the_campaigns_names_or_only_change_one(table):
    await playing_by(table, MINE)
    await take_rules(table, "activities: [{name: More, steps: [{cost: twice}]}]")
    assert "Mine reads the same, but uses the new price" in await take_rules(table, "values: {price: 20}")
    assert await prices(table) == {"Mine": 45, "More": 40}


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["own", "5e-2014"])
def test_every_example_adds_to_the_others_and_the_export_comes_back_the_same(rules):
    charter, _ = adding.with_file_added(pupil_under("name: Ours", rules).world.charter, *read_file(MINE))
    for path in sorted(EXAMPLES.iterdir()):
        file, document = read_file(path.read_text("utf-8"))
        before = campaign.rules_of(charter).listed
        charter, _ = adding.with_file_added(charter, file, document)
        now = {one.id: one for one in campaign.rules_of(charter).listed}
        for one in before:
            if one.written.name not in [new.name for new in file.activities]:
                was, kept = one.rules.file, now[one.id].rules.file
                assert (now[one.id].written, now[one.id].activity.uses) == (one.written, one.activity.uses)
                assert all(
                    getattr(kept, key)[name] == getattr(was, key)[name] for key, name in one.activity.uses
                )
    text = writing.write(editing.exported(charter))
    assert editing.exported(adding.with_file_added(charter, *read_file(text))[0]) == editing.exported(charter)
    assert editing.exported(pupil_under(text, rules).world.charter) == editing.exported(charter)


@pytest.mark.parametrize(
    ("heading", "needs", "is_limited"),
    [
        ("", "", True),
        ("format: 2", "needs: level > 0,", True),
        ("", "needs: money >= 5 * spell.level,", True),
        ("format: 1", "", False),
        ("", "needs: any spell level,", False),
        ("", "needs: spell.level <= 3,", False),
    ],
)
async def test_a_new_rule_for_spells_keeps_to_what_is_castable(table, heading, needs, is_limited):
    await playing_by(table, "", level=1)
    text = f"{heading}\nactivities: [{{name: Study, kind: research, {needs} steps: [{{cost: 5}}]}}]"
    preview = await table.gm.run("activity import", file=("rules.yaml", text.encode()))
    assert ("To lift that" in preview) == is_limited
    await table.gm.press(preview, "Import")
    assert ("casts up to level 1" in await table.player.run("research start", spell="Three")) == is_limited
    rules = editing.exported((await scene(table)).world.charter)
    assert read_file(writing.write(rules))[0].activities == rules.activities


async def test_an_activity_that_becomes_one_for_spells_gets_the_limit_and_can_lose_it(table):
    await playing_by(table, "activities: [{name: Study, steps: [{cost: 5}]}]", level=1)
    await table.gm.confirm("activity edit", activity="Study", kind="research")
    assert (await table.player.run("research start", spell="Three")).refused
    await table.gm.confirm("activity edit", activity="Study", needs="any spell level")
    assert (await table.player.run("research start", spell="Three")).offers("Confirm")
