"""Sigils and covers follow from their facts alone, and their words stay words."""

import hashlib
import io
import json
import random
import re
from itertools import pairwise

import pytest
import typst
from pypdf import PdfReader

from rules.library.treasure_words import roll_words
from services.heavy_work import press
from services.printing.art import manners
from services.printing.art.pictures import BookFace, SpellFace, cover, cover_alt, sigil

SCHOOLS = [*manners.SCHOOLS, "Fire", "Mind", "Chronurgy", ""]


def strokes(face):
    return re.findall(r' d="([^"]*)"', sigil(face)["svg"])


def test_pictures_are_the_same_on_every_machine_and_in_every_release():
    drawn = [sigil(SpellFace("Ember Ward", level, school)) for school in SCHOOLS for level in (0, 4, 9, 30)]
    drawn += [sigil(None), cover(BookFace("Proofs", "Ada", "Scorched oak, with brass clasps", "Fire"))]
    assert hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:16] == "118b511df4e195d2"


def test_case_and_subschools_leave_a_sigil_as_it_is():
    plain = SpellFace("Fog Cloud", 1, "Conjuration")
    assert strokes(plain) == strokes(SpellFace("fog  cloud", 1, "conjuration (Creation) [Water]"))


def test_no_two_sigils_are_alike_and_each_is_small_and_needs_no_font():
    drawn = [sigil(SpellFace(f"Spell {n}", n % 31, SCHOOLS[n % 12]))["svg"] for n in range(500)]
    assert len(set(drawn)) == 500
    assert sum(map(len, drawn)) < 5_000_000 and max(map(len, drawn)) < 16_000
    assert {tag for one in drawn for tag in re.findall(r"<(\w+)", one)} == {"svg", "path"}


def test_each_school_has_its_own_manner():
    assert len({manners.of_school(school.lower()) for school in SCHOOLS}) == len(SCHOOLS)
    assert len({manner.rim for manner in manners.SCHOOLS.values()}) == 8
    assert all("edged with flames" in sigil(SpellFace(name, 2, "Fire"))["alt"] for name in "ABC")


@pytest.mark.parametrize("school", ["Evocation", "Illusion", "Chronurgy"])
def test_a_higher_level_has_more_strokes(school):
    counts = [
        sum("".join(strokes(SpellFace(f"Spell {n}", level, school))).count("M") for n in range(60))
        for level in (*range(10), 20, 30)
    ]
    assert all(lower < higher for lower, higher in pairwise(counts)), counts


def test_a_books_sigil_ignores_its_look():
    book = BookFace("Proofs", "Ada", "Oak, stamped with a skull", "Fire")
    assert sigil(book) == sigil(BookFace("Proofs", "Ada", "", "Fire")) != sigil(BookFace("Proofs", "Ada"))


@pytest.mark.parametrize(
    ("look", "said"),
    [
        (
            "A ledger in indigo wyvern hide, with corners of horn.",
            "indigo scales, with a seal in horn. It has corners.",
        ),
        ("Black iron clasps on red leather", "red leather, with a seal in iron. It has clasps."),
        ("A folio in plum velvet. Its pages are of vellum, written in green ink.", "purple silk,"),
        ("White vellum, water-stained, stamped with an eye", "dark ink around an eye. It has water marks."),
        ("Slate leaves on a copper ring", "stone, with a seal in copper. It has rings."),
        ("Charred oak set with rubies", "It has scorch marks and settings of ruby."),
    ],
)
def test_a_cover_follows_its_look(look, said):
    book = BookFace("Proofs", "Ada", look)
    assert said in cover_alt(book)
    assert cover(book)["svg"] != cover(BookFace("Proofs", "Ada"))["svg"]


@pytest.mark.parametrize(
    ("title", "look", "colour"),
    [
        ("The Green Book", "", "green"),
        ("Book of Crimson Signs", "Bound in leather", "red"),
        ("The Silver Codex", "Bound in silk", "silver"),
        ("The Emerald Tablet", "", "emerald"),
        ("The Green Book", "Bound in blue leather", "blue"),
        ("Greenwood’s Blueprints", "", ""),
        ("Rose’s Primer", "", ""),
    ],
)
def test_a_cover_has_its_titles_colour_unless_its_look_names_one(title, look, colour):
    words = cover_alt(BookFace(title, look=look)).partition(": ")[2].partition(",")[0].split()
    assert words[:-1] == colour.split()


def test_found_books_all_get_covers_of_their_own():
    dice = random.Random(1)
    found = [roll_words(lambda sides: dice.randint(1, sides), "grimoire", one) for one in SCHOOLS * 4]
    assert len({cover(BookFace(one.title, one.author, one.look))["svg"] for one in found}) == len(found)


NAMES = [
    "X",
    "W" * 80,
    '#read("x") *b* <i> $a$ ]',
    "Книга теней",
    "Éléments de Þórð",
    "Of Long Names " * 5 + "0123456789",
]


@pytest.mark.parametrize("name", NAMES)
async def test_a_covers_words_are_printed_whole_and_as_typed(name):
    art = cover(BookFace(name, name, name, name))
    (page,) = PdfReader(io.BytesIO(await press.typeset("cover", "pdf", json.dumps(art)))).pages
    assert "".join(page.extract_text().split()) == "".join(name.split()) * 2
    assert art["svg"].isascii() and "<text" not in art["svg"]


@pytest.mark.parametrize("name", NAMES)
def test_fitted_words_stay_inside_their_box(name):
    source = b"""#import "art.typ": fitted
    #set page(width: 200pt, height: 100pt, margin: 20pt)
    #fitted(sys.inputs.name, 160pt, 60pt, 40pt)"""
    root = press.PRINTING / "templates"
    pdf = typst.compile(source, root=root, sys_inputs={"name": name}, ignore_system_fonts=True)
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    starts = []

    def note(text, outer, inner, *_):
        if text.strip():
            starts.append((outer[4] + inner[4] * outer[0], outer[5] + inner[5] * outer[3]))

    page.extract_text(visitor_text=note)
    assert starts and all(19.9 <= x < 180 and 20 <= y < 80 for x, y in starts), starts


async def test_sigils_and_covers_print_as_pictures():
    for template, art in (("sigil", sigil(None, night=True)), ("cover", cover(BookFace("")))):
        assert (await press.typeset(template, "png", json.dumps(art))).startswith(b"\x89PNG")
