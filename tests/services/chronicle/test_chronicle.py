"""`/campaign chronicle`: what it tells, to whom, and what takes an entry out again."""

import gzip
import json
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from sqlalchemy import select

from models import tables
from models.migrate import migrate
from rules.milestones import Milestone, Seal
from services.chronicle import pages, volumes
from services.core.cards import UPLOAD
from services.core.transactions import Caller
from services.journal import record
from tests.fixtures.write import open_store
from tests.support.files import download
from tests.support.scenes import campaign, perilous_research, undo
from tests.support.two_worlds import two_worlds

RULES = """
activities:
  - name: Vigil
    steps: [{time: 1 day}]
    success: "tell chronicle: {character} is knighted."
  - name: Digging
    steps: [{time: 1 day}]
    success: gain 5
  - name: Inquiry
    kind: research
    steps: [{time: 1 day}]
  - {name: Bind, kind: grimoires, makes: book, steps: [{time: 1 day}]}
  - name: Raise the tower
    goal: 1
    steps: [{time: 1 day, then: add 1 to progress}]
  - name: Crafting
    goal: size
    steps: [{ask: {size: {question: "How large?", default: 1}}}, {time: 1 day, then: add 1 to progress}]
    success: give item Rope
  - name: Comet
    every: week
    for: campaign
    steps: [{then: "tell chronicle: A comet hangs over the town."}]
  - name: Gossip
    every: week
    steps: [{then: "tell table: {character} gossips."}]
"""


async def story(person):
    return "\n".join(page.text for page in await person.pages(await person.run("campaign chronicle")))


async def pdf(person, *first):
    screen = await person.run("campaign chronicle")
    for label in (*first, "PDF"):
        screen = await person.press(screen, label)
    return await download(screen)


def text_of(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages).split())


async def own_rules(table):
    await campaign(table, "own")
    await table.gm.press(await table.gm.run("activity import", file=("rules.yaml", RULES.encode())), "Import")


async def do(person, command, **options):
    quote = await person.run(command, **options)
    return await person.press(quote, "Confirm and work" if quote.offers("Confirm and work") else "Confirm")


async def test_it_tells_the_notable_by_the_calendar_and_leaves_out_the_routine(table):
    await own_rules(table)
    await table.gm.run("campaign calendar", today="28 Thaw 3", months="Thaw 30; Seedtime 31")
    await do(table.player, "downtime start", activity="Digging")
    assert "Mirela is knighted" in await do(table.player, "downtime start", activity="Vigil")
    await table.gm.confirm("gm advance", weeks=1)
    for name in ("Mirela", "Osric"):
        await table.gm.run("wizard levelup", wizard=name)
    await table.other.confirm("wizard retire")
    told = await story(table.player)
    expected = [
        "Thaw 3",
        "28 Thaw",
        "Mirela and Osric join",
        "Mirela is knighted.",
        "Seedtime 3",
        "A comet hangs",
    ]
    expected += ["Mirela and Osric rise to level 6.", "Osric retires"]
    assert [told.index(words) for words in expected] == sorted(map(told.index, expected))
    assert "Digging" not in told and "gossips" not in told


async def test_a_proposed_spell_is_an_invention_under_the_name_that_it_then_had(table):
    await own_rules(table)
    await table.player.confirm("research start", spell="Kettle Song", level=1, description="It boils.")
    await table.gm.press(table.whispers[-1], "Approve")
    await do(table.player, "research work")
    await table.gm.run("spell edit", spell="Kettle Song", name="Boil", hidden=True)
    assert "Mirela invents Kettle Song, a spell of level 1." in await story(table.other)


async def test_work_is_told_only_if_its_name_says_what_was_achieved(table):
    await own_rules(table)
    for activity, doing in (("Raise the tower", "raising the tower"), ("Crafting", "Crafting")):
        assert "Mirela" in await do(table.player, "downtime start", activity=activity)
        assert f"finishes {doing}" in table.said()[-1]
    told = await story(table.other)
    assert "Mirela finishes raising the tower." in told and "Crafting" not in told


async def test_a_book_or_a_hidden_spell_is_named_once_it_is_shared(table):
    async def share(command, **options):
        preview = await table.player.press(await table.player.run(command, **options), "Share")
        await table.player.press(preview, "Confirm")

    await own_rules(table)
    await table.gm.run("spell add", name="Quiet Hinge", level=1, hidden=True)
    await table.gm.run("gm lead", wizard="Mirela", spell="Quiet Hinge")
    await do(table.player, "research start", spell="Quiet Hinge")
    before = await story(table.other)
    await do(table.player, "grimoire commission", title="a book", spells="Quiet Hinge", form="red felt")
    await share("spell show", spell="Salt Circle")
    assert await story(table.other) == before
    assert "🔒 Mirela writes the last page of a book. Red felt" in await story(table.gm)
    for _ in range(2):
        await share("grimoire show", grimoire="a book")
    assert "Quiet Hinge" not in await story(table.other)
    await share("spell show", spell="Quiet Hinge")
    for told in (await story(table.other), text_of((await pdf(table.other))[1])):
        assert told.count("a book, by Mirela, is shown to the company.") == 1
        assert "Quiet Hinge is shown" in told
    await undo(table)
    assert "writes the last page" not in await story(table.gm)
    export = await download(await table.gm.run("campaign export"))
    await table.gm.press(await table.gm.run("campaign import", file=export), "Replace")
    assert "Quiet Hinge is shown" in await story(table.other)


async def test_research_that_is_learned_on_a_later_day_is_told_again(adept):
    await adept.gm.run("gm grant", wizard="Mirela", hours=900)
    await adept.gm.run("gm project", wizard="Mirela", spell="Ember Dart", activity="research")
    await adept.player.confirm("research work")
    await adept.wait(weeks=1)
    await adept.gm.confirm("wizard levelup", wizard="Mirela")
    adept.dice.load(1)
    await adept.player.confirm("research roll")
    told = await story(adept.other)
    assert "bears fruit: Ember Dart" in told and "Mirela learns Ember Dart." in told


async def test_an_undone_move_or_advance_is_gone(table):
    await own_rules(table)
    before = await story(table.gm)
    await do(table.player, "downtime start", activity="Vigil")
    await undo(table)
    assert await story(table.gm) == before
    done = await table.gm.confirm("gm advance", weeks=1)
    assert "comet" in await story(table.player)
    await table.gm.press(await table.gm.press(done, "Undo"), "Undo")
    assert await story(table.gm) == before


@pytest.mark.slow
async def test_two_worlds_secrets_change_no_page_and_no_byte_of_the_pdf(tmp_path):
    async def play(table, has_secrets):
        await own_rules(table)
        await table.gm.run("spell add", name="Quiet Hinge", level=1, hidden=True)
        await do(table.player, "research start", spell="Salt Circle")
        await table.gm.confirm("gm advance", weeks=5)
        if has_secrets:
            await table.gm.run("wizard create", name="Vesper", secret=True, level=3)
            await do(table.gm, "downtime start", activity="Vigil", wizard="Vesper")
            await table.gm.run("wizard levelup", wizard="Vesper")
            await table.gm.run(
                "item add", kind="grimoire", name="Black Book", spells="Quiet Hinge", wizard="Vesper"
            )
            whole = text_of((await pdf(table.gm))[1])
            assert "Vesper is knighted" in whole and "Black Book comes into the hands of Vesper" in whole
            assert "🔒 Vesper rises to level 4" in await story(table.gm)
        handed_out = await pdf(table.gm, "The table's version")
        assert handed_out == await pdf(table.player)
        return handed_out

    await two_worlds(tmp_path, play, False, True)


async def test_a_hidden_spell_and_a_quiet_spell_of_play_stay_out_for_good(table):
    await own_rules(table)
    before = await story(table.other)
    await table.gm.run("spell add", name="Quiet Hinge", level=1, hidden=True)
    await table.gm.run("gm lead", wizard="Mirela", spell="Quiet Hinge")
    await do(table.player, "research start", spell="Quiet Hinge")
    await table.gm.run("spell edit", spell="Quiet Hinge", hidden=False)
    await table.gm.run("campaign rules", setting="quiet", value="on")
    await table.gm.run("wizard levelup", wizard="Mirela")
    await table.gm.run("campaign rules", setting="quiet", value="off")
    assert await story(table.other) == await story(table.player) == before
    whole = await story(table.gm)
    assert "🔒 Mirela's research bears fruit: Quiet Hinge" in whole and "🔒 Mirela rises" in whole


async def test_two_worlds_a_secret_disaster_is_only_an_omen(tmp_path):
    async def play(table, faces):
        await perilous_research(table)
        await table.player.confirm("downtime plan", project="Unmaking", budget="300", risky=True)
        table.dice.load(1, 1, *faces)
        await table.wait(weeks=1)
        assert "Disaster strikes Mirela's research on Unmaking." in await story(table.other)
        return await pdf(table.other)

    await two_worlds(tmp_path, play, (1, 5), (1, 2))


async def test_it_survives_export_and_import_and_loses_an_erased_player(table):
    await own_rules(table)
    await do(table.player, "downtime start", activity="Vigil")
    await table.gm.run("wizard create", name="Vesper", secret=True, level=3)
    before = [await story(person) for person in (table.gm, table.other)]
    export = await download(await table.gm.run("campaign export"))
    await table.gm.press(await table.gm.run("campaign import", file=export), "Replace")
    assert [await story(person) for person in (table.gm, table.other)] == before

    player = table.player
    await player.press(await player.press(await player.run("privacy"), "Erase my data"), "Erase for good")
    after = await story(table.gm)
    assert "Mirela" not in after and "Osric joins" in after


async def test_an_export_from_before_the_chronicle_gets_what_is_safe(table):
    await own_rules(table)
    await do(table.player, "research start", spell="Salt Circle")
    for name in ("Mirela", "Osric"):
        await table.gm.run("wizard levelup", wizard=name)
    await undo(table, "Osric")
    await table.gm.run("wizard create", name="Vesper", secret=True, level=3)
    name, content = await download(await table.gm.run("campaign export"))
    old = json.loads(content)
    old["journal"] = [
        {k: v for k, v in row.items() if not k.startswith("milestones")} for row in old["journal"]
    ]
    await table.gm.press(
        await table.gm.run("campaign import", file=(name, json.dumps(old).encode())), "Replace"
    )
    told, whole = await story(table.other), await story(table.gm)
    assert "Mirela and Osric join" in told and "Mirela rises to level 6" in told
    assert "Vesper" not in told and "Salt Circle" not in told
    assert "🔒 Vesper joins" in whole and "🔒 Mirela learns Salt Circle" in whole


async def test_a_released_database_gets_its_chronicle(tmp_path):
    stored = Path(__file__).parents[2] / "fixtures" / "1.1.0" / "spellwright.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(stored.read_bytes()))
    store = open_store(tmp_path / "old.db")
    await migrate(store.database)
    kinds = set()
    for key in await store.database.values(select(tables.campaigns.c.id)):
        async with store.read(key) as reader:
            volume = await volumes.read(reader, 0, secrets=False)
        kinds |= {
            one.kind for chapter in volume.chapters for day in chapter.passages for one in day.paragraphs
        }
    await store.database.close()
    assert kinds >= {"arrival", "level", "learning"}


async def test_names_are_read_back_from_the_pdf_as_typed(table):
    await table.setup("own", name="*Ember* #fall")
    names = ['#read("x") *Z* _y_', "Éowyn Þórsdóttir", "Василиса", "$a^2$ <b> @c \\"]
    for name in names:
        await table.gm.run("wizard create", name=name, level=1, player=table.player)
    file_name, content = await pdf(table.player)
    assert file_name == "the-chronicle-of-ember-fall.pdf"
    assert [name for name in names if name not in text_of(content)] == []


async def test_an_empty_chronicle_says_what_will_fill_it(table):
    await table.setup("own")
    screen = await table.player.run("campaign chronicle")
    assert pages.EMPTY in screen and not screen.buttons


@pytest.mark.slow
async def test_a_long_chronicle_comes_in_volumes_that_fit_an_upload(table):
    await table.setup("own")
    gm = Caller(table.gm.id, table.guild.id, table.channel.id, frozenset({table.gm_role.id}))
    async with table.bot.store.change(gm) as writer:
        for number in range(volumes.MOVES_IN_A_VOLUME + 1):
            seal = Seal(name=f"Spell {number}", level=9, school=f"School {number % 9}")
            invented = Milestone(kind="invention", who="Mirela", seal=seal, aside="Ever so long. " * 40)
            record.add_entry(writer, "research.work", "Research", milestones=[invented])
    assert len((await pdf(table.player))[1]) < UPLOAD
    latest = await table.player.press(await table.player.run("campaign chronicle"), "Latest")
    assert "volume 2" in latest and "Spell 500" in latest
    assert "Spell 499" in await table.player.press(latest, "◀ Earlier")


async def test_a_roster_arrives_in_one_sentence_without_its_secret_characters(table):
    await table.setup("own")
    rows = ["Name,Level,Secret", "Vesper,3,yes", *(f"Squire {number},1,no" for number in range(12))]
    preview = await table.gm.run("wizard import", file=("roster.csv", "\n".join(rows).encode()))
    await table.gm.press(preview, "Import")
    told = await story(table.player)
    assert "Squire 7 and 4 others join the company." in told and "Vesper" not in told


async def test_repeated_work_is_told_once_in_a_chapter(table):
    await own_rules(table)
    done = await do(table.player, "downtime start", activity="Vigil")
    await table.player.press(await table.player.press(done, "Do this every week"), "Confirm")
    await table.gm.confirm("gm advance", weeks=5)
    for person in (table.other, table.gm):
        told = await story(person)
        assert told.count("Mirela is knighted.") == told.count("Weeks ") == 2
