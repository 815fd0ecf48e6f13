"""Reads how a book is bound from the words of its look. What they leave unsaid is chosen by luck."""

import re
from dataclasses import dataclass

from services.printing.art.pen import Luck, mixed, read_tables

# These tell of the inside, or of what the book is kept in, and not of its cover.
_ELSEWHERE = (
    r"(?:\w+ ){1,2}ink\b|(?:pages|leaves) (?:are )?of [\w ]+|\w+ pages|case of [\w ]+"
    r"|(?:written|text is|capital) in [^.,]+|(?:margins|endpapers) [^.]+"
)
_FITTING = r"(?:clasp|corner|chain(?! ?mail)|lock|ring|buckle|stud|rivet|hinge|fitting|letteri|tool|trim)\w*"
_FITTINGS = (
    rf"\b{_FITTING} of \w+(?: \w+)?|pinned with [\w ]+"
    rf"|\b(?:black |red |green )?\w+[ -]{_FITTING}\b(?! of)"
)
_DEVICE = r"(?:stamped|engraved|backed) with [^.,]+|with [^.,]+ on its cover"
_SHADE = "#140c08"  # darkens a whole board of metal, so that its tooling shows
PALE = 130  # a cover brighter than this, of 255, is lettered in dark ink


@dataclass(frozen=True)
class Binding:
    material: str
    colour_name: str
    colour: str
    metal_name: str
    metal: str
    gem_name: str
    gem: str
    device_name: str
    device: str
    details: tuple[str, ...]

    @property
    def pale(self) -> bool:
        red, green, blue = bytes.fromhex(self.colour[1:])
        return 0.3 * red + 0.6 * green + 0.1 * blue > PALE


def binding_of(look: str, title: str, luck: Luck) -> Binding:
    """Both are folded. The title gives only a colour, where the look names none."""
    tables = read_tables("bindings")
    outside = re.sub(_ELSEWHERE, " ", look)
    fittings = " ".join(re.findall(_FITTINGS, outside))
    # A fitting's words go only if they name its metal: "red leather clasped shut" keeps its leather.
    boards = re.sub(_FITTINGS, lambda found: " " if _first("metals", found[0]) else found[0], outside)
    boards = re.sub(_DEVICE, " ", boards)
    # Later sentences are mostly quirks, as "It has a pulse": they count only if the first names no material.
    if _first("materials", opening := boards.partition(". ")[0]):
        boards = opening

    material = "scales" if re.search(r"\bscale[sd]", boards) else _first("materials", boards)
    material = material or luck.pick(("leather", "leather", "leather", "leather", "silk", "scales", "wood"))
    colour = luck.pick(tables["materials"][material]["colours"].split())
    metal = _first("metals", fittings) or _first("metals", outside) or luck.pick(("gold", "gold", "silver"))
    if material in ("metal", "scales") and (sheet := _first("metals", boards)):
        colour, named = mixed(tables["metals"][sheet]["colour"], _SHADE, 0.48), ""
    elif named := _first("colours", boards):
        colour = tables["colours"][named]["colour"]
    elif titled := _colour_of_title(title):
        named, colour = titled

    details = [*_named("details", outside)]
    if not look:
        details = [name for name in ("corners", "clasps") if luck.share() < 0.5]
    gem, device = _first("gems", outside), _first("devices", outside.partition(". ")[0])
    shine, glint = tables["metals"][metal]["colour"], tables["gems"][gem]["colour"] if gem else ""
    shape = tables["devices"][device]["shape"] if device else ""
    return Binding(material, named, colour, metal, shine, gem, glint, device, shape, (*details,))


def _colour_of_title(title: str) -> tuple[str, str] | None:
    """Its name and its ink. Only whole words count, since Greenwood and Rose's are people."""
    for table, darkening in (("colours", 0), ("metals", 0.48), ("gems", 0.48)):
        if name := _first(table, title, ending=r"\b(?!')"):
            return name, mixed(read_tables("bindings")[table][name]["colour"], _SHADE, darkening)
    return None


def _first(table: str, text: str, ending: str = "") -> str:
    # Of two that start together, the later row is the more exact: sharkskin is scales before it is a skin.
    starts = {start: name for name, start in _named(table, text, ending).items()}
    return starts[min(starts)] if starts else ""


def _named(table: str, text: str, ending: str = "") -> dict[str, int]:
    rows = read_tables("bindings")[table]
    found = {name: re.search(rf"\b(?:{row['words']}){ending}", text) for name, row in rows.items()}
    return {name: match.start() for name, match in found.items() if match}
