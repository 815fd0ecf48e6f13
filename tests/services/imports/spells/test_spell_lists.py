"""Reading a GM's spell list, in the forms that people really save."""

from decimal import Decimal
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from rules import limits
from rules.systems.college.details import CollegeSpell
from rules.systems.jar.details import JarSpell
from rules.systems.tutelage.details import TutelageSpell
from rules.values import Refusal
from rules.world.charter import Charter
from rules.world.spells import Spell
from rules.world.world import World
from services.core.csv_files import write_csv
from services.imports import spreadsheets
from services.imports.spells.spell_changes import compare
from services.imports.uploads import Upload
from tests.support.files import as_text, as_workbook, read_rows, saved

HEADER = ["Name", "Level", "Description"]
SPELLS = [
    ["Éclair d’été", 3, 'A flash, then a "bang"; it stings.\nSave for half.'],
    ["Ward, Lesser", 0, "Keeps out moths, mice, and damp."],
    ["Über-Knock", 1, "Opens a door — any door."],
]
CLEAN = [HEADER, *SPELLS]

FORMS = {
    "clean": ("a.csv", as_text(CLEAN)),
    "byte-order mark": ("a.csv", as_text(CLEAN, "utf-8-sig")),
    "Windows text": ("a.csv", as_text(CLEAN, "cp1252")),
    "UTF-16 with tabs": ("a.txt", as_text(CLEAN, "utf-16", delimiter="\t")),
    "UTF-16 without a mark": ("a.csv", as_text(CLEAN, "utf-16-le")),
    "semicolons": ("a.csv", as_text(CLEAN, delimiter=";")),
    "tabs": ("a.tsv", as_text(CLEAN, delimiter="\t", lineterminator="\n")),
    "old Mac line ends": ("a.csv", as_text(CLEAN, lineterminator="\n").replace(b"\n", b"\r")),
    "Excel's separator line": ("a.csv", b"sep=;\r\n" + as_text(CLEAN, delimiter=";")),
    "a title": ("a.csv", as_text([["Spells, by name, level and whim"], [], *CLEAN], delimiter=";")),
    "empty rows": ("a.csv", as_text([[], HEADER, ["", "", ""], SPELLS[0], [], *SPELLS[1:], [" "]])),
    "a header on each page": ("a.csv", as_text([*CLEAN[:2], HEADER, *SPELLS[1:]])),
    "a row given twice": ("a.csv", as_text([*CLEAN, SPELLS[0]])),
    "other headings": ("a.csv", as_text([[" SPELL NAME", "Lvl.", "desc"], *SPELLS])),
    "a site's columns": (
        "a.csv",
        as_text(
            [
                ["Source", "Text", "spell_level", "Type", "Spell"],
                *(["PHB", *s[:0:-1], "Ritual", s[0]] for s in SPELLS),
            ]
        ),
    ),
    "xlsx": ("a.xlsx", as_workbook(Spells=CLEAN)),
    "xlsx called csv": ("a.csv", as_workbook(Spells=CLEAN)),
    "xlsx with a cover and a margin": (
        "a.xlsx",
        as_workbook(Cover=[["By", "the GM"]], Spells=[["My spells"], [], *([None, *row] for row in CLEAN)]),
    ),
}


def read(content, name="a.csv", rules="adept", catalogue=()):
    return compare(World(Charter(rules=rules, coin="gp")).put(*catalogue), Upload(name, content))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_spells(form):
    name, content = FORMS[form]
    found = read(content, name)
    assert [[spell.name, spell.level, spell.description] for spell in found.new] == SPELLS
    assert not found.listed.wrong


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Огненный шар", "Молния"]),
        ("cp1250", ["Płonące dłonie", "Światło", "Większa niewidzialność"]),
        ("cp1250", ["Ohnivá koule", "Kouzelná střela", "Léčivé slovo"]),
        ("cp1252", ["Pequeña choza", "Curación", "Proyectil mágico"]),
        ("cp1252", ["Détection de la magie", "Flèche acide", "Mains brûlantes"]),
        ("cp932", ["火の玉", "眠りの雲"]),
        ("utf-8", ["Щит"]),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(encoding, names):
    found = read(as_text([HEADER[:2], *([name, 1] for name in names)], encoding))
    assert [spell.name for spell in found.new] == names
    assert ("This is read as" in found.listed.notes[-1]) == (encoding != "utf-8")


def test_levels_as_people_write_them():
    threes = ["3", "3rd", "3rd-level", "3rd Level", "Level 3", "LVL. 3", "3.0", "third", "03", "３"]
    noughts = ["Cantrip", "cantrips", "0", "0th"]
    found = read(as_text([HEADER[:2], *([f"Spell {n}", level] for n, level in enumerate(threes + noughts))]))
    assert [spell.level for spell in found.new] == [3] * len(threes) + [0] * len(noughts)


@pytest.mark.parametrize(
    ("cantrip", "third"),
    [
        ("Truque de evocação", "3° nível de abjuração"),
        ("Truco de evocación", "Abjuración de nivel 3"),
        ("Tour de magie d'évocation", "abjuration de 3ème niveau (rituel)"),
        ("Trucchetto di invocazione", "Abiurazione di 3º livello"),
        ("Zaubertrick der Hervorrufung", "Bannmagie des 3. Grades"),
        ("Sztuczka", "III krąg"),
        ("Trik", "3. úroveň"),
        ("Nivå 0", "3:e nivån"),
        ("Заговор, воплощение", "3-й уровень, ограждение"),
        ("Замовляння", "3 рівень"),
        ("初級呪文", "3レベル、防御術"),
        ("戏法", "三环 防护"),
        ("Cantrip 1", "Spell 3"),
        ("0 (Cantrip)", "Level 3 Abjuration (Bard, Wizard)"),
    ],
)
def test_levels_in_the_languages_of_the_headings(cantrip, third):
    found = read(as_text([HEADER[:2], ["Spark", cantrip], ["Ward", third]]))
    assert [spell.level for spell in found.new] == [0, 3]


def test_a_name_from_a_web_page_and_a_schools_short_forms():
    found = read(b"Name,Level,School\n<b>Ward</b>&nbsp;,1,Abjuration.\nSpark,0,Evo.")
    assert [(spell.name, spell.school) for spell in found.new] == [
        ("Ward", "Abjuration"),
        ("Spark", "Evocation"),
    ]


def test_a_school_beside_the_level_is_kept():
    found = read("Name;Level\nSpark;Truque de evocação\nWard;1st-level abjuration\nHum;2".encode())
    assert [spell.school for spell in found.new] == ["Evocation", "Abjuration", ""]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (f"Ward,{level}", f"“{level}” as a level")
            for level in ("1.5", "-1", "31", "3/4", "high", "1e1", "about 3", "level 1.5", "level 1-3")
        ),
        ("Total,6", "a row of totals"),
        ("Ward,", "has no level"),
        (",3", "needs a name"),
        ("W" * 81 + ",3", "1 to 80 characters"),
        ("Ward; Greater,3", "semicolon"),
    ],
    ids=lambda value: value[:16],
)
def test_a_wrong_row_is_named_and_the_rest_are_read(row, cause):
    found = read(f'Title\n\nName,Level,Text\nKnock,1,"Two\nlines"\n{row}\nLight,0'.encode())
    assert list(found.listed.wrong) == [5]
    assert cause in found.listed.wrong[5]
    assert [spell.name for spell in found.new] == ["Knock", "Light"]


def test_a_hidden_cell_that_cannot_be_read_hides_the_spell():
    found = read(as_workbook(Spells=[["Name", "Level", "Hidden"], ["Veil", 1, "#REF!"]]), "a.xlsx")
    assert found.new[0].hidden and "“#REF!” under Hidden" in found.listed.remarks[2][0]


@pytest.mark.parametrize(
    ("cells", "remark", "description"),
    [
        ("Moths," + "x" * 81, "school is over 80 characters", "Moths"),
        ("#N/A,", "description is the spreadsheet error #N/A", ""),
        ("Moths,,mice", "“mice” stands past the last heading", "Moths"),
        ("word " * 900, "the end is left out", "word " * 799 + "…"),
    ],
    ids=lambda value: value[:16],
)
def test_a_long_or_bad_optional_cell_is_left_out_and_the_row_is_kept(cells, remark, description):
    found = read(f"Name,Level,Text,School\nWard,3,{cells}".encode())
    assert [(spell.level, spell.description, spell.school) for spell in found.new] == [(3, description, "")]
    assert remark in found.listed.remarks[2][0]


def test_of_a_repeated_name_the_first_is_kept():
    found = read(b"Name,Level\nWard,1\nKnock,2\n WARD ,3")
    assert [(spell.name, spell.level) for spell in found.new] == [("Ward", 1), ("Knock", 2)]
    assert found.repeats == ("Ward: rows 2 and 4. It is of level 1, not 3.",)


def test_an_empty_cell_keeps_what_the_catalogue_has():
    ward = Spell(id="a", name="Ward", level=1, description="Old.", school="Abjuration", hidden=True)
    knock = Spell(id="b", name="Knock", level=2)
    found = read(b"Name,Level,Text,School,Hidden\nward,2,,none,\nKnock,2", catalogue=[ward, knock])
    assert (found.new, found.changed, found.same) == ([], [(ward, ward.but(level=2, school=""))], 1)


def test_a_spell_can_require_one_further_down_but_not_a_missing_one():
    text = "Name;Level;Points;Requires\nTop;2;0,5;Base\nBase;1;2;\nLoose;1;;Gone\nBroken;1;lots;"
    found = read(text.encode(), rules="tutelage")
    top, base, _, _ = found.new
    assert top.part(TutelageSpell) == TutelageSpell(requires=(base.id,), points=Decimal("0.5"))
    assert "It names “Gone”" in found.listed.remarks[4][0]
    assert "not “lots”" in found.listed.remarks[5][0]


def test_a_systems_own_columns_are_read_in_that_system():
    content = b"Name,Level,EXM,Type,College,Healing\nWard,1,1200,gkr,Embers,x"
    [college], [jar] = (read(content, rules=rules).new for rules in ("college", "jar"))
    assert college.part(CollegeSpell) == CollegeSpell(multiple=1200, type="GKR", college="Embers")
    assert not college.part(JarSpell).healing
    assert (jar.part(CollegeSpell).multiple, jar.part(JarSpell).healing) == (None, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", as_text(SPELLS), "no header. Row 1 reads “Éclair d’été"),
        ("a.csv", b"Name,Text\nWard,Keeps out moths", "heads one column Name and another Level"),
        ("a.csv", b"Name,Level\n", "no spells under the header in row 1"),
        ("a.csv", b"Name,Level,level\nWard,1,2", "two columns headed"),
        ("a.csv", b'Name,Level,Text\nWard,1,"Never closed\nKnock,2,Fine', "Row 2 has a cell that opens"),
        ("a.csv", b"Name,Level,Requires\nA,1,B\nB,1,A", "round in a circle"),
        ("a.csv", b" \n", "empty"),
        ("a.csv", bytes(range(256)) * 20, "can't read that file as text"),
        ("a.xlsx", as_workbook(Spells=CLEAN)[:900], "can't open that workbook"),
        ("a.csv", b"x" * (spreadsheets.UPLOAD + 1), "limit of 10 MB"),
        ("a.csv", b"Name,Level\n" + b"\n" * spreadsheets.ROWS + b"Ward,1", "over 20,000 rows"),
        ("a.csv", b"Name,Level\n" + b"Ward,1\n" * (limits.SPELLS + 1), "5,001 spells"),
        ("a.csv", b"Name,Level\n" + b"x," * 201, "Row 2 has over 200 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content, name, "tutelage")


def test_a_zip_bomb_is_refused():
    bomb = BytesIO(as_workbook(Spells=CLEAN))
    with ZipFile(bomb, "a", ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/worksheets/sheet2.xml", bytes(spreadsheets.UNPACKED))
    with pytest.raises(Refusal, match="unpacks to over the limit"):
        read(bomb.getvalue(), "a.xlsx")


def test_a_tiny_workbook_that_spans_billions_of_cells_is_refused():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    with pytest.raises(Refusal, match="very far down"):
        read(saved(book), "a.xlsx")


def test_written_text_is_never_a_formula_and_reads_back_the_same():
    texts = ["=SUM(A1)", "+cmd", "-1+1", "@here", "-5", "Éclair"]
    written = write_csv([texts, [-5, Decimal("-0.5"), "\t=1"]])
    assert written.decode() == "\ufeff'=SUM(A1),'+cmd,'-1+1,'@here,-5,Éclair\r\n-5,-0.5,'\t=1\r\n"
    assert read_rows("a.csv", written)[0] == texts


def test_a_row_that_the_catalogue_refuses_is_wrong_and_spoils_no_other():
    twins = (Spell(id=key, name="Veil", level=1, hidden=True) for key in "ab")
    world = World(Charter(rules="adept", coin="gp")).put(*twins)
    found = compare(world, Upload("a.csv", b"Name,Level,Hidden\nVeil,1,no\nWard,2,"))
    assert [spell.name for spell in found.new] == ["Ward"] and found.same == 0
    assert "give it another name" in found.listed.wrong[2]
