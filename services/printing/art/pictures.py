"""What a template needs to show a sigil or a cover, and what a screen reader says of it.

A face holds only what its viewer may know, and the picture depends on nothing else.
"""

from dataclasses import asdict, dataclass

from rules.words.names import fold
from rules.words.text import listing
from services.printing.art import manners
from services.printing.art.bindings import Binding, binding_of
from services.printing.art.covers import draw_cover
from services.printing.art.pen import Luck, svg
from services.printing.art.sigils import SIDE, Seal, inks_of, unknown_seal

LONGEST_LOOK = 1000  # characters that are read


@dataclass(frozen=True)
class SpellFace:
    name: str
    level: int
    school: str = ""


@dataclass(frozen=True)
class BookFace:
    title: str
    author: str = ""
    look: str = ""
    theme: str = ""


def sigil(face: SpellFace | BookFace | None, *, night: bool = False) -> dict[str, str]:
    """For `sigil` in art.typ: ink for paper or, by `night`, light on a dark ground, for sigil.typ.

    None stands for an entry that isn't identified.
    """
    if face is None:
        inks = inks_of(220, 0.1, night=night)
        body, alt = unknown_seal(inks), "A grey seal with a keyhole: this entry isn't identified."
    else:
        seal = _seal(face)
        inks = inks_of(seal.hue, seal.manner.strength, night=night)
        name = face.name if isinstance(face, SpellFace) else face.title
        body, alt = seal.painted(inks), f"The sigil of {name}: {_seal_in_words(seal)}."
    return {"svg": svg(SIDE, SIDE, body), "alt": alt, "ground": inks.ground, "ink": inks.line}


def cover(book: BookFace) -> dict[str, object]:
    """For `cover` in art.typ, and for cover.typ."""
    title, author = " ".join(book.title.split()), " ".join(book.author.split())
    luck = Luck("cover", fold(title), fold(author))
    binding = _binding(book)
    drawn = draw_cover(binding, _seal(book, binding.device), luck, signed=bool(author))
    return asdict(drawn) | {"title": title, "author": author, "alt": cover_alt(book)}


def cover_alt(book: BookFace) -> str:
    binding = _binding(book)
    author = f", by {book.author}" if book.author.strip() else ""
    material = f"{binding.colour_name} {binding.material}".strip()
    details = [*binding.details, *[f"settings of {binding.gem_name}"] * bool(binding.gem)]
    extras = f" It has {listing(details)}." if details else ""
    tooling = "dark ink" if binding.pale else binding.metal_name
    device = f" around {binding.device_name}" if binding.device else ""
    return f"The cover of {book.title}{author}: {material}, with a seal in {tooling}{device}.{extras}"


def _binding(book: BookFace) -> Binding:
    title = fold(book.title)
    return binding_of(fold(book.look[:LONGEST_LOOK]), title, Luck("binding", title, fold(book.author)))


def _seal(face: SpellFace | BookFace, device: str = "") -> Seal:
    if isinstance(face, SpellFace):
        # "Conjuration (Creation) [Fire]" is of the school Conjuration.
        school = fold(face.school.partition("[")[0].partition("(")[0])
        return Seal(fold(face.name), face.level, manners.of_school(school))
    facts = "\n".join(map(fold, (face.title, face.author, face.theme)))
    luck = Luck("book", facts)
    return Seal(
        facts, luck.pick((4, 5, 6, 7)), manners.of_theme(fold(face.theme or face.title), luck), device
    )


def _seal_in_words(seal: Seal) -> str:
    figure = f", set in {seal.figure}" if seal.level >= 2 else ""
    ring = "a ring of strange script" if seal.level else "a plain ring"
    return f"a glyph{figure}, within {ring} edged with {seal.manner.rim}"
