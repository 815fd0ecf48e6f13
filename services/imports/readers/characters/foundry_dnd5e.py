"""A character from Foundry's dnd5e system. An export has no totals, so they are worked out here."""

import re
from collections.abc import Iterable, Iterator

from rules import limits
from rules.words.classes import casts_nothing, known_class
from services.imports.readers.characters import arithmetic
from services.imports.readers.documents import Node
from services.imports.readers.rows import CharacterRow
from services.imports.readers.spells import foundry
from services.imports.readers.spells.foundry import items_of, system_of

_SKILLS = {"arcana": ("arc", "int"), "performance": ("prf", "cha")}
_CLASSES = ("class", "subclass")
_GEAR = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
_OTHER_TYPES = ("spell", "feat", "race", "background", "facility")
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
# Foundry numbers the ways in which an effect changes a value, and since version 14 names them.
_ADD, _UPGRADE, _OVERRIDE = ("2", "add"), ("4", "upgrade"), ("5", "override")


def fits(document: Node) -> bool:
    actor = system_of(document)
    of_5e = document["_stats.systemId"].text in ("dnd5e", "") and "bab" not in actor["attributes"]
    return (
        foundry.kind_of(document) == "character" and of_5e and ("abilities" in actor or "currency" in actor)
    )


def read(document: Node) -> CharacterRow:
    actor, class_items = system_of(document), items_of(document, "class")
    classes = list(map(_class, class_items))
    level = sum(level for _, level in classes) or actor.first("details.level.value", "details.level").whole
    sheet = _Sheet(document, level)
    scores = sheet.scores
    bonuses, uncounted, trained = {}, {}, set(_tools(document))
    for name, (key, usual) in _SKILLS.items():
        ability, missed = actor[f"skills.{key}.ability"].text or usual, list[str]()
        share = max(sheet.value(f"skills.{key}.value", missed), 0.5 * sheet.has_flag("jackOfAllTrades"))
        extras = (f"skills.{key}.bonuses.check", f"abilities.{ability}.bonuses.check")
        extras_of_all = ("bonuses.abilities.check", "bonuses.abilities.skill")
        if scores.get(ability):
            bonuses[name] = str(sheet.check(ability, share, (*extras, *extras_of_all), missed))
        uncounted[name], trained = missed, trained | ({name} if share >= 1 else set())
    if scores["con"]:
        missed = uncounted["con_save"] = []
        share = max(sheet.value("abilities.con.proficient", missed), sheet.has_flag("diamondSoul"))
        extras = ("abilities.con.bonuses.save", "bonuses.abilities.save")
        bonuses["con_save"] = str(sheet.check("con", share, extras, missed))
    for name, short in arithmetic.SCORES.items():
        sheet.value(f"abilities.{short}.value", uncounted.setdefault(name, []))

    names = arithmetic.class_names(classes)
    facts = arithmetic.facts(names, actor["details.xp.value"], scores) | bonuses
    row = CharacterRow(document["name"].text, str(level or ""), facts, arithmetic.coins(actor["currency"]))
    subclass_items = items_of(document, "subclass")
    subclasses = [f"{system_of(one)['identifier'].text} {one['name'].text}" for one in subclass_items]
    subclasses += [system_of(one)["subclass"].text for one in class_items]
    row.facts |= arithmetic.training_5e(trained, subclasses if "wizard" in names.lower() else ())
    row.uncounted = uncounted
    row.gear = [one["name"].text for one in items_of(document, *_GEAR)]
    row.notes += foundry.of_unknown_types(document, *_CLASSES, *_GEAR, *_OTHER_TYPES)
    if scores["int"] != (own := actor["abilities.int.value"].whole):
        row.notes.append(f"Intelligence is {own}, and {scores['int']} with the effects that are always on.")
    givers = _givers(document)
    for item in items_of(document, "spell"):
        if _is_granted(item, givers):
            row.granted.append(item["name"].text)
        elif spell := foundry.read(item):
            row.spells.append(spell)
    systems = map(system_of, (*class_items, *subclass_items))
    progressions = {one.first("spellcasting.progression", "spellcasting").text for one in systems}
    may_cast = "none" not in progressions and not casts_nothing(names)
    row.casts = bool(row.spells or progressions - {"none", ""}) or may_cast
    return row


def _is_granted(item: Node, givers: set[str]) -> bool:
    spell = system_of(item)
    method = spell.first("method", "preparation.mode").text
    # Many sheets mark their class's cantrips as at will.
    at_will = method == "atwill" and spell["level"].whole > 0
    source = spell["sourceItem"].text.partition(":")[0]
    from_beyond = item["flags.ddbimporter.dndbeyond.lookup"].text in ("race", "feat", "item", "background")
    elsewhere = source not in ("", *_CLASSES) or from_beyond or bool(item["flags.dnd5e.cachedFor"])
    origin = item["flags.dnd5e.advancementOrigin"].text.partition(".")[0]
    return method == "innate" or at_will or elsewhere or bool(item["_id"].text and origin in givers)


def _givers(document: Node) -> set[str]:
    """The ids of the items that are no class or part of one, such as a species, a background or a feat."""
    return {
        item["_id"].text
        for item in document["items"]
        if foundry.kind_of(item) not in _CLASSES and system_of(item)["type.value"].text != "class"
    } - {""}


def _class(item: Node) -> tuple[str, int]:
    """With its levels. The name may be translated, and the identifier never is."""
    name = known_class(system_of(item)["identifier"].text).title() or item["name"].text
    return name, system_of(item).first("levels.value", "levels").whole


def _tools(document: Node) -> Iterator[str]:
    """Those that the character is proficient with. Older versions list them as a trait, or mark the item."""
    actor = system_of(document)
    yield from (key for key, tool in actor["tools"].pairs() if tool["value"].whole)
    yield from actor["traits.toolProf.value"].texts
    for item in items_of(document, "tool"):
        if system_of(item).first("proficient.value", "proficient").whole:
            yield system_of(item).first("type.baseItem", "baseItem").text or item["name"].text.lower()


def _lasting_changes(document: Node) -> Iterator[Node]:
    """Of the effects that are on and have no end. Older versions copy an item's effects to its owner."""
    effects = list(document["effects"])
    copied = {effect["origin"].text.rpartition(".")[2] for effect in effects} - {""}
    for item in document["items"]:
        gear = system_of(item)
        unattuned = gear["attunement"].text in ("1", "required") and not gear["attuned"]
        if gear["equipped"].value is False or unattuned:
            effects = [one for one in effects if not one["origin"].text.endswith(f".{item['_id'].text}")]
        elif item["_id"].text not in copied:
            effects += [effect for effect in item["effects"] if effect["transfer"]]
    for effect in effects:
        ends = any(effect[f"duration.{unit}"] for unit in ("seconds", "rounds", "turns", "value"))
        if not effect["disabled"] and not ends:
            yield from effect.first("changes", "system.changes")


class _Sheet:
    """An actor's numbers with their lasting effects. What can't be worked out is added to `missed`."""

    def __init__(self, document: Node, level: int) -> None:
        self._document, self._proficiency = document, arithmetic.proficiency_5e(level)
        self._changes: dict[str, list[Node]] = {}
        for change in _lasting_changes(document):
            path = change["key"].text.removeprefix("system.").removeprefix("data.")
            self._changes.setdefault(path, []).append(change)
        # A score's own formula can't refer to a score.
        self._known = dict.fromkeys(("@prof", "@attributes.prof"), self._proficiency)
        self._known["@details.level"] = level
        self.scores = {short: int(self.value(f"abilities.{short}.value", [])) for short in _ABILITIES}
        modifiers = {short: arithmetic.modifier(score) for short, score in self.scores.items() if score}
        self._known |= {f"@abilities.{short}.mod": modifier for short, modifier in modifiers.items()}

    def has_flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        return bool(self._document[path]) or path in self._changes

    def check(self, ability: str, share: float, bonuses: Iterable[str], missed: list[str]) -> int:
        extra = sum(self.value(path, missed) for path in bonuses)
        return arithmetic.modifier(self.scores[ability]) + int(share * self._proficiency) + int(extra)

    def value(self, path: str, missed: list[str]) -> float:
        amounts: dict[tuple[str, str], list[float]] = {_ADD: [], _UPGRADE: [], _OVERRIDE: []}
        for change in self._changes.get(path, ()):
            if mode := next((one for one in amounts if change.first("mode", "type").text in one), None):
                amounts[mode] += [sum(terms)] if (terms := self._terms(change["value"], missed)) else []
            else:
                missed.append(f"an effect of “{change['value'].text}”")
        own = sum(self._terms(system_of(self._document)[path], missed))
        return [max([own + sum(amounts[_ADD]), *amounts[_UPGRADE]]), *amounts[_OVERRIDE]][-1]

    def _terms(self, formula: Node, missed: list[str]) -> list[float]:
        """Of a sum such as `1 + @abilities.wis.mod + 1d4`, where the die is missed."""
        text, terms = formula.text[: limits.LINE].replace(" ", ""), []
        for sign, term in [("", text)] if "(" in text else re.findall(r"([+-]*)([^+-]+)", text):
            # What stands in square brackets is only a label.
            bare = re.sub(r"\[[^][]*\]$", "", term)
            if (number := self._known.get(bare, Node(bare).number)) is None:
                missed.append(f"“{sign.strip('+')}{term}”")
            else:
                terms.append(-number if sign.count("-") % 2 else number)
        return terms
