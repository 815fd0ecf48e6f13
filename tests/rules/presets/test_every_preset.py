"""What holds for each preset, and how a GM gets started with one."""

from pathlib import Path

import pytest

from rules import presets
from rules.catalogue.starter import starter_spells
from rules.own import campaign
from rules.own.activities.rule_set import RuleSet
from rules.own.changing import editing
from rules.own.files import reading, writing
from rules.own.play.books import new_book
from rules.plans import Unplayable
from rules.presets import title_of
from rules.values import Refusal
from tests.support.cases import slow_except
from tests.support.data_rules import joins, request, scene
from tests.support.pupil import Pupil
from tests.support.systems import PRESETS

GAMES = Path(__file__).parents[3] / "docs" / "games"
PLATINUM = {"bx": 5, "basic-fantasy": 5}
NO_ELECTRUM = ("d20-3.5", "pf-1", "pf-2")


@pytest.mark.parametrize("name", presets.NAMES)
def test_it_is_a_sound_rule_file_that_explains_each_figure(name):
    file, _ = reading.read_file(presets.text_of(name))
    RuleSet(file).check()
    assert {*file.values, *file.tables} == set(file.notes) == set(campaign.preset_rulings(name).model_fields)
    assert len(f"{name}: {file.description}") <= 100 and len(file.first_steps) >= 2
    assert [key for key, field in file.fields.items() if not field.default] == []
    assert [one.name for one in file.activities if one.every and RuleSet(file).is_enabled(one)] == []


@pytest.mark.parametrize("name", presets.NAMES)
def test_its_page_credits_its_source_and_names_its_licence(name):
    page = (GAMES / f"{name}.md").read_text("utf-8")
    assert "Ruling" in page and any(licence in page for licence in ("CC BY", "Open Game License", "ORC"))


@pytest.mark.parametrize("name", presets.NAMES)
def test_its_export_comes_back_as_no_change(name):
    charter = Pupil(name, []).world.chartered(coin="gp", coins=dict(PRESETS[name].coins)).charter
    after = editing.with_file(charter, *reading.read_file(writing.write(editing.exported(charter))))
    assert (after.house, after.coins) == ({}, charter.coins)
    assert campaign.rules_of(after).main.file == campaign.rules_of(charter).main.file
    assert not after.part(campaign.OwnRules).file.activities


@pytest.mark.parametrize("name", presets.NAMES)
def test_each_starter_spell_is_quoted_or_refused_for_its_level(name):
    ids = iter(range(100))
    spells = starter_spells(lambda: f"spell{next(ids)}")
    ada = Pupil(name, spells, coin="gp", level=20, intelligence=20, money=10**8)
    ada.give("grimoire", "Find", *(one.id for one in spells), legible=True)
    ada.hire("Orrin", *(one.id for one in spells))
    ada.put(new_book(ada.scene, "Own"))
    for spell in spells:
        try:
            assert ada.plan("learn.start", spell=spell.id).title in (
                f"Copy {spell}",
                f"Learn {spell}",
                f"Study {spell}",
            )
        except Refusal as refusal:
            assert not isinstance(refusal, Unplayable) and not 1 <= spell.level <= 6, refusal


@pytest.mark.parametrize("name", slow_except(presets.NAMES, "5e-2024", "basic-fantasy"))
async def test_a_name_a_level_and_the_games_own_coins_make_a_character(table, name):
    opened = await table.setup(name)
    assert "3) " in opened and PRESETS[name].first_steps[0] in opened
    await table.player.confirm("wizard create", name="Ada", level=3, money="3 pp 20 gp 5 sp", spells="Sleep")
    await table.gm.press(request(table), "Approve")
    assert f"{3 * PLATINUM.get(name, 10) + 20} gp 5 sp" in await table.player.run("wizard sheet")
    assert "Sleep" in await table.player.run("grimoire show", grimoire="Ada's spellbook")
    assert (await table.player.run("wizard pay", amount="2 ep")).refused == (name in NO_ELECTRUM)

    await joins(table, "Bo", table.other, weeks=1, caster=False)
    assert "spellbook" not in await table.other.run("wizard sheet")
    await table.wait(weeks=5)
    assert (await scene(table, "Bo")).wizard.money == 20_000_00, "upkeep is off"


async def test_a_found_scroll_is_quoted_within_five_commands_of_an_empty_server(table):
    await table.setup("5e-2014")
    await table.player.confirm("wizard create", name="Ada", level=5, money="200 gp")
    await table.gm.press(request(table), "Approve")
    await table.gm.run("item add", kind="scroll", name="Find", spells="Fireball", wizard="Ada")
    quote = await table.player.run("learn start", spell="Fireball")
    assert "150 gp and 6 h" in quote and quote.offers("Confirm and work")
    assert "Arcana bonus 0" in quote and "/wizard set" in quote

    await table.gm.run("gm set", wizard="Ada", field="arcana", value="+5")
    assert "Arcana bonus" not in await table.player.run("learn start", spell="Fireball")


async def test_setup_and_help_have_a_line_for_each_set_of_rules(table):
    (command,) = (one for one in table.bot.tree.walk_commands() if one.qualified_name == "campaign setup")
    labels = [choice.name for choice in command.get_parameter("rules").choices]
    guide = await table.gm.run("help")
    for name, system in PRESETS.items():
        assert f"{name}: {system.summary}" in labels and title_of(name) in guide
