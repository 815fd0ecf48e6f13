"""House rules that are tables: rows as they are typed, and files as they are saved."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from rules.house.setting_values import Cell
from rules.house.tables import MOST_ROWS
from rules.systems.adept.rulings import Labour
from rules.values import Refusal
from rules.words.coins import Coinage
from rules.world.charter import Charter
from rules.world.world import World
from services.core.csv_files import write_csv
from tests.support.files import read_rows
from tests.support.systems import SETTINGS
from tests.support.two_worlds import two_worlds

RESEARCH = SETTINGS["adept.research"]
FAILURE = SETTINGS["adept.spell_failure"]
LEVEL = RESEARCH.shape.key.name
COIN = Coinage("$")
WORLD = World(Charter(rules="adept", coin="$"))


def typed(setting, text, rows=None):
    rows = setting.default if rows is None else rows
    changed = setting.shape.with_typed_row(rows, setting.default, text, COIN)
    return setting.value(setting.put(WORLD, changed))


def uploaded(setting, content, name="table.csv"):
    return setting.shape.from_sheet(read_rows(name, content), setting.default, COIN)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_every_default_is_explained_and_reads_back_as_it_is_shown(setting):
    shape = setting.shape
    assert setting.description
    if isinstance(shape, Cell):
        assert shape.parse(shape.show(setting.default, COIN), COIN) == setting.default
        return
    assert not {"row", "value"} & set(shape.header), "give the table's key and value a title"
    for key, row in setting.default.items():
        assert typed(setting, f"{key}: {shape.show_row(row, COIN)}") == setting.default
    if setting.default:
        assert uploaded(setting, write_csv(shape.export(setting.default))) == setting.default


@pytest.mark.parametrize(
    "text", ["3: 300; 1,200", " 3 : 300, $1,200.00", "3: cost=1200", "3: Cost = 1,200; hours = 300"]
)
def test_a_row_can_be_typed_in_order_or_by_column(text):
    assert typed(RESEARCH, text) == RESEARCH.default | {3: Labour(hours=300, cost=1200_00)}


def test_rows_are_added_removed_and_reset():
    added = typed(RESEARCH, "10: 1000; 5000")
    assert added[10] == Labour(hours=1000, cost=5000_00)
    assert typed(RESEARCH, "10: default", added) == RESEARCH.default
    removed = typed(RESEARCH, "0: remove")
    assert list(removed) == list(range(1, 10))
    assert list(typed(RESEARCH, "0: default", removed).items()) == list(RESEARCH.default.items())


def test_narration_keeps_its_own_punctuation():
    assert typed(FAILURE, "20: Smoke; then frogs, 3: all green.") == {20: "Smoke; then frogs, 3: all green."}


@pytest.mark.parametrize(
    ("setting", "text", "cause"),
    [
        ("adept.research", "300", "Type one row as"),
        ("adept.research", "3: 300", "doesn't fit"),
        ("adept.research", "3: 300,1000", "doesn't fit"),
        ("adept.research", "3: 1; 2; 3", "doesn't fit"),
        ("adept.research", "12: cost=5", "doesn't fit"),
        ("adept.research", "3: 0; 100", "hours must be a whole number from 1"),
        ("adept.research", "31: 1; 1", "from 0 to 30"),
        ("adept.research", "12: remove", "no row “12”"),
        ("adept.spell_failure", "3:", "takes text"),
        ("vancian.school_disasters", "Necromancy: Frogs.", "Necromancy 12"),
    ],
)
def test_a_bad_row_names_its_cause(setting, text, cause):
    with pytest.raises(Refusal, match=cause):
        typed(SETTINGS[setting], text)


def test_a_table_that_needs_a_row_keeps_its_last():
    books = SETTINGS["vancian.books"]
    with pytest.raises(Refusal, match="at least one row"):
        typed(books, "4: remove", {4: books.default[4]})


def workbook(*rows):
    book, content = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def test_a_file_gives_the_same_table_however_it_was_saved():
    files = {
        "clean.csv": f"{LEVEL},hours,cost\n1,50,1250.5\n2,80,2000\n".encode(),
        "titled.csv": f"Our table;;\r\n\r\nCost;{LEVEL.upper()};Hours;Note\r\n"
        "$2,000;2;80;é\r\n;;;\r\n1,250.50;1;50\r\n".encode("cp1252"),
        "wide.tsv": f"{LEVEL}\thours\tcost\n1\t50\t1250.50\n2\t80\t2000\n".encode("utf-16"),
        "book.xlsx": workbook([LEVEL, "hours", "cost"], [1, 50, 1250.5], [2.0, 80, 2000]),
    }
    for name, content in files.items():
        assert uploaded(RESEARCH, content, name) == {
            1: Labour(hours=50, cost=1250_50),
            2: Labour(hours=80, cost=2000_00),
        }, name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,50,100\n2,80,200", "needs a header row"),
        ("{},hours,cost", "no rows"),
        ("{},hours,cost,cost\n1,1,1,2", "two columns"),
        ("{},hours,cost\n1,50,100\n\n2,lots,200", "Row 4: hours must be"),
        ("{},hours,cost\n1,50,100\n1,60,200", "Row 3: .* twice"),
        ("{},hours,cost\n1,50", "Row 2: .* as money"),
        ("{},hours,cost\n1,50,1,000", "Row 2: It has more cells"),
    ],
)
def test_a_bad_file_names_the_row_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        uploaded(RESEARCH, text.format(LEVEL).encode())


def test_a_table_has_a_limit():
    schools = SETTINGS["vancian.school_disasters"]
    rows = [(f"School {number} 5", "Frogs.") for number in range(MOST_ROWS + 1)]
    with pytest.raises(Refusal, match="1,000 rows at most"):
        uploaded(schools, write_csv([schools.shape.header, *rows]))


async def download(screen):
    [attachment] = screen.message.attachments
    return await attachment.read()


async def test_a_table_is_downloaded_edited_previewed_and_replaced(adept):
    content = await download(await adept.gm.run("campaign rules", setting="research"))
    same = await adept.gm.run("campaign rules", setting="research", file=("t.csv", content))
    assert "already has just those rows" in same

    edited = content.replace(b"2,200,500", b"2,40,12.5").replace(b"9,900,4000\r\n", b"")
    preview = await adept.gm.run("campaign rules", setting="research", file=("t.csv", edited))
    assert "2: 40; $12.50 (was 200; $500)" in preview and "9: removed" in preview
    assert "No house rules" in await adept.player.run("campaign rules")
    assert "adept.research is changed" in await adept.gm.press(preview, "Replace")
    assert "2: 40; $12.50 (was 200; $500)" in await adept.gm.run("gm journal")
    await adept.gm.run("gm lead", wizard="Mirela", spell="Salt Circle")
    assert "Cost: 40 h and $12.50," in await adept.player.run("research start", spell="Salt Circle")

    reset = await adept.gm.run("campaign rules", setting="research", value="default")
    assert "back to its default" in reset
    assert await download(reset) == edited


async def test_narration_stays_text_in_a_download(adept):
    await adept.gm.run("campaign rules", setting="spell_failure", value="6: =SUM(A1) **@everyone**")
    explained = await adept.gm.run("campaign rules", setting="spell_failure")
    content = await download(explained)
    assert b"'=SUM(A1)" in content
    assert uploaded(FAILURE, content) == {6: "=SUM(A1) **@everyone**"}


async def test_two_worlds_the_gms_narration_is_not_shown_to_players(tmp_path):
    async def play(table, rows):
        await table.setup("vancian")
        for row in rows:
            await table.gm.run("campaign rules", setting="vancian.disasters", value=row)
        assert "vancian.disasters: the GM's own" in await table.player.run("campaign rules")
        explained = await table.player.run("campaign rules", setting="vancian.disasters")
        assert not explained.message.attachments
        assert rows[0] in await table.gm.run("campaign rules", setting="vancian.disasters")

    await two_worlds(tmp_path, play, ["4: Frogs."], ["9: Secret: a debt.", "12: Newts."])
