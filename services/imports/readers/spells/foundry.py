"""Foundry's spell items, of the dnd5e and pf2e systems."""

from collections.abc import Iterable

from rules import limits
from rules.words.text import cut, listing
from services.imports.readers import markup
from services.imports.readers.documents import Node
from services.imports.readers.headings import letters
from services.imports.readers.rows import SpellRow
from services.imports.readers.spells import wording

_WORDS = {"inst": "Instantaneous", "perm": "Permanent", "spec": "Special", "any": "Unlimited", "none": ""}
_WORDS |= {
    "disp": "Until dispelled",
    "dstr": "Until dispelled or triggered",
    "self": "Self",
    "touch": "Touch",
}
_ACTIONS = {"1": "1 action", "2": "2 actions", "3": "3 actions"}


def system_of(document: Node) -> Node:
    """Before Foundry 10 it was called `data`."""
    return document.first("system", "data")


def kind_of(item: Node) -> str:
    return letters(item["type"].text)


def items_of(actor: Node, *kinds: str) -> list[Node]:
    wanted = set(map(letters, kinds))
    return [item for item in actor["items"] if kind_of(item) in wanted]


def named(entries: Iterable[Node]) -> str:
    """Such as “Sword (weapon) and Glow”, as many as fit in a line."""
    pairs = ((one["name"].text or "one with no name", one["type"].text) for one in entries)
    return cut(listing(f"{name} ({kind})" if kind else name for name, kind in pairs), limits.LINE)


def of_unknown_types(actor: Node, *known: str) -> list[str]:
    """A note on the items that a module has added, or whose type is mistyped."""
    unknown = named(item for item in actor["items"] if kind_of(item) not in known)
    return [f"Left out, as I don't know their type: {unknown}."] if unknown else []


def fits(entry: Node) -> bool:
    return kind_of(entry) == "spell" and ("system" in entry or "data" in entry)


def read(item: Node) -> SpellRow | None:
    if kind_of(item) not in ("spell", ""):
        return None
    spell = system_of(item)
    row = _of_pf2e(spell) if "value" in spell["level"] and "activation" not in spell else _of_dnd5e(spell)
    html = spell["description.value"].text
    row.name, row.description = item["name"].text, markup.from_foundry(html)
    row.original_name = item["flags.babele.originalName"].text or spell.first("slug", "identifier").text
    if "@Embed[" in html or "@Localize[" in html:
        row.notes.append("Its description takes in text from elsewhere in Foundry, which is left out.")
    return row


def _of_dnd5e(spell: Node) -> SpellRow:
    concentration = "concentration" in spell["properties"].texts or bool(spell["components.concentration"])
    duration = _measure(spell["duration.value"], spell["duration.units"])
    cost = spell.first("activation.value", "activation.cost") or Node(1)
    return SpellRow(
        "",
        spell.first("level.value", "level").text,
        school=wording.school(spell.first("school.value", "school").text),
        range=_measure(spell["range.value"], spell["range.units"]),
        duration=wording.concentrating(duration, Node(concentration)),
        casting_time=_measure(cost, spell["activation.type"]),
    )


def _of_pf2e(spell: Node) -> SpellRow:
    """A cantrip's rank says 1, and traditions stand where 5e has classes."""
    time, traits = spell["time.value"].text, spell["traits.value"].texts
    traditions = spell.first("traits.traditions", "traditions.value").texts
    # A spell that names no class would be on everyone's list, and these are on nobody's.
    kinds = (*traits, spell["category.value"].text)
    if spell["ritual"] or "ritual" in kinds:
        traditions = ["ritual"]
    elif "focus" in kinds or ("cantrip" in traits and not traditions):
        traditions = ["focus"]
    rarity = spell.first("traits.rarity.value", "traits.rarity", "rarity.value").text
    return SpellRow(
        "",
        "0" if "cantrip" in traits else spell["level.value"].text,
        school=wording.school(spell["school.value"].text),
        classes=wording.classes(traditions),
        range=spell["range.value"].text,
        duration=spell["duration.value"].text or ("Sustained" if spell["duration.sustained"] else ""),
        casting_time=_ACTIONS.get(time, time),
        other_cells={"rarity": rarity} if rarity else {},
    )


def _measure(number: Node, unit: Node) -> str:
    if unit.text in _WORDS or not unit.text:
        return _WORDS.get(unit.text, "")
    # A formula means nothing outside Foundry.
    return "Special" if "@" in number.text else wording.measure(number.text, unit.text)
