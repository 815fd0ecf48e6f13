"""The manual's examples play through the real bot, in the order of their page, with no refusal."""

import re

import pytest

from tests.docs.examples import DOCS, PAGES, examples_in, type_in
from tests.support.data_rules import known, scene

MIRELA = "/wizard create name: Mirela level: 5 intelligence: 16 money: 9,000 player: @Player"
YSOLDE = (
    "/wizard create name: Ysolde level: 5 intelligence: 21 money: 9,000 spells: Latchword player: @Player"
)

# What each page takes for granted: the campaign's rules, and what its GM has typed.
BEFORE = {
    "desk.md": ["adept", MIRELA, "/gm grant wizard: Mirela money: 5"],
    "goods.md": [
        "vancian",
        MIRELA,
        "/wizard create name: Osric level: 3 player: @Other player",
        "/gm reward wizards: Mirela items: 7 Healing potion; 6 Torch; Rope",
    ],
    "player-guide.md": ["adept"],
    "house-rules.md": ["adept"],
    "library.md": ["vancian", MIRELA],
    "odds.md": [
        "vancian",
        "/wizard create name: Mirela level: 1 money: 2,000 player: @Player",
        "/grimoire commission title: Notes size: 4 form: Vellum theme: Doors wizard: Mirela",
    ],
    "own-rules.md": ["own"],
    "parties.md": [
        "vancian",
        MIRELA,
        "/wizard create name: Osric level: 3 player: @Other player",
        "/wizard create name: Brannoch level: 3 caster: False player: @Other player",
        "/wizard create name: Ysolde level: 1 player: @Other player",
        "/wizard create name: Tam level: 1 player: @Other player",
        "/item add kind: grimoire name: The Grey Primer spells: Dry Ink wizard: Mirela",
    ],
    "time.md": [
        "vancian",
        MIRELA,
        "/item add kind: grimoire name: Find spells: Ember Dart; Latchword; Dry Ink; Moth Lantern "
        "wizard: Mirela",
        "/gm project wizard: Mirela spell: Ember Dart activity: learning steps: 0",
        "/activity add name: Earn Income time: 5 days gain: 5",
    ],
    "games/README.md": ["5e-2014", MIRELA],
    "games/5e-2024.md": ["5e-2024", MIRELA],
    "games/d20-3.5.md": ["d20-3.5", MIRELA],
    "games/pf-1.md": ["pf-1", MIRELA],
    "games/pf-2.md": ["pf-2", MIRELA],
    "systems/college.md": [
        "college",
        f"{YSOLDE} details: language_rank: Stellar 10, Murmur 10, Cindric 10",
        "/teacher add name: Orrin spells: Clockwork Hour rank: 7 willpower: 17",
        "/item add kind: scroll name: A singed leaf spells: Clockwork Hour wizard: Ysolde",
    ],
    "systems/jar.md": ["jar", YSOLDE],
    "systems/tutelage.md": [
        "tutelage",
        "/wizard create name: Ysolde level: 3 intelligence: 13 money: 100 player: @Player",
        "/teacher add name: Orrin spells: Salt Circle",
        "/item add kind: scroll name: A singed leaf spells: Salt Circle wizard: Ysolde",
    ],
    "systems/vancian.md": ["vancian", f"{MIRELA} spells: Ember Dart; Ember Volley"],
}
PATHS = ["gm-guide.md", "large-server.md"]


async def play(table, name):
    page = DOCS / name
    upload = re.search(r"```csv\n(.*?)```", page.read_text("utf-8"), re.S)
    for typed in examples_in(page):
        await type_in(table, typed, upload[1] if upload else "")


def test_every_page_with_an_example_is_played():
    assert {page for page in PAGES if examples_in(page)} == {DOCS / name for name in (*BEFORE, *PATHS)}


async def test_the_gms_guide_ends_with_a_copied_spell_a_sword_and_research_on_a_secret_die(table):
    table.dice.load(6, 77)
    await play(table, "gm-guide.md")
    assert {"Fireball", "Shield"} <= set(await known(table, "Ilse"))
    assert "Longsword" in await table.player.run("wizard sheet")
    assert (await scene(table, "Ilse")).wizard.money == (230 + 300 - 150 - 7.5 - 100) * 100
    assert not any("d100" in message for message in table.said())


async def test_the_large_server_path_rewards_one_party_and_a_claimed_character_crafts(table):
    table.guild.create_text_channel("receipts")
    await play(table, "large-server.md")
    purses = [(await scene(table, name)).wizard.money / 100 for name in ("Mirela", "Brannoch", "Osric")]
    assert purses == [1200 + 500 - 25, 310 + 500, 95]
    assert "Mail shirt" in await table.player.run("wizard sheet")


@pytest.mark.slow
@pytest.mark.parametrize("name", BEFORE)
async def test_no_example_is_refused_and_each_quoted_card_is_shown(table, name):
    table.join("Sam")
    for rules in BEFORE[name][:1]:
        await table.setup(rules)
    for typed in BEFORE[name][1:]:
        await type_in(table, typed, person=table.gm)
    await play(table, name)
    shown = {line for reply in table.player.seen for line in reply.text.splitlines()}
    for card in re.findall(r"```text\n(.*?)```", (DOCS / name).read_text("utf-8"), re.S):
        assert set(card.splitlines()) <= shown


@pytest.mark.slow
async def test_the_sample_roster_and_spell_list_are_imported_whole(table):
    roster, spells, _ = re.findall(r"```csv\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.S)
    await table.setup("adept")
    table.join("sam")
    for typed, sample in (("/spell import", spells), ("/wizard import", roster)):
        preview, _ = await type_in(table, typed, sample)
        assert "2 new, 0 changed, 0 wrong" in preview


@pytest.mark.slow
async def test_the_sample_price_list_is_imported_whole(table):
    prices = re.findall(r"```csv\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.S)[2]
    await table.setup("pf-2")
    preview, _ = await type_in(table, "/gear import", prices)
    assert "3 new, 0 changed, 0 wrong" in preview


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "passage", "command"),
    [
        ("house-rules.md", r"^\| `(3: .*?|default)` \|", "/campaign rules setting: adept.research value:"),
        ("time.md", r"^\| `time` \|(.*?)For", "/campaign schedule time:"),
        ("time.md", r"^\| `timezone` \|(.*)", "/campaign schedule timezone:"),
        ("time.md", r"takes what cards show:\s(.*?)A bare", "/gm grant wizard: Mirela time:"),
        ("goods.md", r"^Wherever money is typed,(.*?)all work", "/gm grant wizard: Mirela money:"),
    ],
)
async def test_each_sample_value_is_taken(adept, name, passage, command):
    await type_in(adept, "/campaign edit coin: gp coins: pp 10, sp 0.1, cp 0.01")
    found = re.findall(passage, (DOCS / name).read_text("utf-8"), re.M)
    values = [value for text in found for value in re.findall("`(.*?)`", text) or [text]]
    for value in values:
        await type_in(adept, f"{command} {value}")
    assert len(values) >= 3
