"""A character from Foundry's pf2e system. An export has the choices, from which the totals are worked out."""

import re
from collections import Counter
from collections.abc import Iterator

from rules import limits
from services.imports.readers.characters import arithmetic, pathfinder
from services.imports.readers.characters.pathfinder import Check
from services.imports.readers.documents import Node
from services.imports.readers.rows import CharacterRow
from services.imports.readers.spells import foundry
from services.imports.readers.spells.foundry import items_of, system_of

MOST_LORES = 5  # those of the highest rank, among which the best is sought

_OLD_KEYS = {"arcana": "arc", "crafting": "cra", "nature": "nat", "occultism": "occ", "performance": "prf"}
_OLD_KEYS |= {"religion": "rel"}
_GEAR = ("weapon", "armor", "shield", "equipment", "consumable", "ammo", "backpack", "book", "treasure")
_OTHER_TYPES = (
    *("ancestry", "heritage", "background", "class", "deity", "feat", "action", "lore"),
    *("spell", "spellcastingentry", "effect", "condition", "affliction"),
)
_FROM_LEVEL = re.compile(r"ternary\(gte\(@actor\.level,([0-9]{1,2})\),([0-9]{1,2}),(.*)\)")
_OF_EVERY_LORE = ("lore-skill-check", "skill-check", "int-based", "int-skill-check")
_NOT_LEARNED = ("innate", "focus", "items", "ritual", "scroll", "wand", "staff", "charge")


def fits(document: Node) -> bool:
    actor = system_of(document)
    named = document.first("_stats.systemId", "flags.exportSource.system").text
    shaped = "keyability" in actor["details"] or "build" in actor or bool(items_of(document, "ancestry"))
    return foundry.kind_of(document) == "character" and (named == "pf2e" or (not named and shaped))


def read(document: Node) -> CharacterRow:
    actor = system_of(document)
    level = actor["details.level.value"]
    scores = {short: _score(document, short, level.whole) for short in ("int", "wis", "con", "cha")}
    # An item's name may be translated, and its slug never is.
    names = [system_of(one)["slug"].text.title() or one["name"].text for one in items_of(document, "class")]
    classes = " / ".join(names) or actor["details.class.value"].text
    facts = arithmetic.facts(classes, actor["details.xp.value"], scores)
    row = CharacterRow(document["name"].text, level.text, facts, _coins(document))
    entries = items_of(document, "spellcastingEntry")
    kinds = {one["_id"].text: system_of(one)["prepared.value"].text for one in entries}
    for item in items_of(document, "spell"):
        spell = system_of(item)
        kind = kinds.get(spell["location.value"].text)
        marks = (kind, spell["category.value"].text, *spell["traits.value"].texts)
        if spell["ritual"] or any(mark in _NOT_LEARNED for mark in marks):
            row.granted.append(item["name"].text)
        elif known := foundry.read(item):
            row.spells.append(known)
    row.casts = bool(row.spells) or any(kind not in _NOT_LEARNED for kind in kinds.values())
    row.gear = [one["name"].text for one in items_of(document, *_GEAR) if not _is_coin(one)]
    row.notes += foundry.of_unknown_types(document, *_GEAR, *_OTHER_TYPES)
    _fill_skills(row, document, scores)
    return row


def _fill_skills(row: CharacterRow, document: Node, scores: dict[str, int]) -> None:
    level = Node(row.level).whole
    items = [item for item in document["items"] if _is_in_force(item)]
    checks = {}
    for name, ability in pathfinder.CHECKS.items():
        checks[name] = _ranked(document, items, name, level)
        kind = "saving-throw" if name == "fortitude" else "skill-check"
        _add_modifiers(checks[name], items, level, {name, kind, f"{ability}-based", f"{ability}-{kind}"})
    by_rank = sorted(items_of(document, "lore"), key=lambda one: -system_of(one)["proficient.value"].whole)
    lores = {}
    for one in by_rank[:MOST_LORES]:
        lore = lores[_slug(one)] = Check("int", system_of(one)["proficient.value"].whole)
        _add_modifiers(lore, items, level, {_slug(one), *_OF_EVERY_LORE})
    feats = {_slug(one) for one in items_of(document, "feat")}
    spells = Counter(system_of(one)["location.value"].text for one in items_of(document, "spell"))
    traditions = [
        (system_of(one)["tradition.value"].text, spells[one["_id"].text])
        for one in items_of(document, "spellcastingEntry")
        if system_of(one)["prepared.value"].text not in _NOT_LEARNED
    ]
    pathfinder.fill(row, scores, checks, list(lores.values()), feats, traditions)


def _slug(item: Node) -> str:
    return system_of(item)["slug"].text or re.sub(r"\W+", "-", item["name"].text.lower())


def _is_in_force(item: Node) -> bool:
    """Effects and conditions pass, and gear works only while it is worn or held."""
    equipped = system_of(item)["equipped"]
    carried = equipped["carryType"].text
    put_away = carried in ("stowed", "dropped") or equipped["inSlot"].value is False
    needs_a_hand = system_of(item)["usage.value"].text.startswith("held") and carried != "held"
    passing = foundry.kind_of(item) in ("effect", "condition")
    return not (passing or put_away or needs_a_hand or equipped["invested"].value is False)


def _score(document: Node, ability: str, level: int) -> int:
    actor = system_of(document)
    build, typed = actor.first("build.attributes", "build.abilities"), actor[f"abilities.{ability}"]
    if typed and build["manual"].value is not False:
        return typed["value"].whole or 10 + 2 * typed["mod"].whole
    steps = list(_boosts_and_flaws(document, build, level))
    if not steps:
        return 0
    score = 10
    for step in (step for name, step in steps if name == ability):
        score += 1 if step > 0 and score >= 18 else 2 * step
    worn = (system_of(item)["apex"] for item in document["items"])
    apexes = [build["apex"].text, *(one["attribute"].text for one in worn if one["selected"])]
    return max(score + 2, 18) if ability in apexes else score


def _boosts_and_flaws(document: Node, build: Node, level: int) -> Iterator[tuple[str, int]]:
    """In the order in which they were taken, since a boost is worth less from 18 on."""
    for ancestry in map(system_of, items_of(document, "ancestry")):
        alternate = ancestry["alternateAncestryBoosts"].texts
        flaws = [
            *([] if alternate else map(_selected, ancestry["flaws"])),
            *ancestry["voluntary.flaws"].texts,
        ]
        yield from ((name, -1) for name in flaws if name)
        boosts = [*(alternate or map(_selected, ancestry["boosts"])), *ancestry["voluntary.boost"].texts]
        yield from ((name, 1) for name in boosts if name)
    for background in map(system_of, items_of(document, "background")):
        yield from ((name, 1) for name in map(_selected, background["boosts"]) if name)
    for one in map(system_of, items_of(document, "class")[:1]):
        yield _selected(one["keyAbility"]) or system_of(document)["details.keyability.value"].text, 1
    for at, boosts_then in sorted(build["boosts"].pairs(), key=lambda pair: Node(pair[0]).whole):
        if 0 < Node(at).whole <= level:
            yield from ((name, 1) for name in boosts_then.texts)


def _selected(choice: Node) -> str:
    options = choice["value"].texts
    return options[0] if len(options) == 1 else choice["selected"].text


def _ranked(document: Node, items: list[Node], name: str, level: int) -> Check:
    keys = {name, _OLD_KEYS.get(name, name)}
    paths = {f"{'saves' if name == 'fortitude' else 'skills'}.{key}.rank" for key in keys}
    ranks, uncounted = [system_of(document)[path].whole for path in paths], []
    for item in items:
        own = system_of(item)
        ranks.append(int(not keys.isdisjoint(own["trainedSkills.value"].texts)))
        ranks.append(own.first(f"savingThrows.{name}", f"subfeatures.proficiencies.{name}.rank").whole)
        for rule, [path, *_] in _rules(item, "path"):
            if path.partition(".")[2] in paths:
                if (rank := _amount(rule, level)) is None:
                    uncounted.append(item["name"].text)
                ranks.append(rank or 0)
    return Check(pathfinder.CHECKS[name], max(ranks), uncounted=uncounted)


def _add_modifiers(check: Check, items: list[Node], level: int, selectors: set[str]) -> None:
    """Of the bonuses of one type only the best counts, and of its penalties the worst."""
    amounts: dict[str, list[int]] = {}
    for item in items:
        if "saving-throw" in selectors:
            amounts.setdefault("item", []).append(system_of(item)["runes.resilient"].whole)
        for rule, targets in _rules(item, "selector"):
            applies = rule["key"].text == "FlatModifier" and not {"all", *selectors}.isdisjoint(targets)
            if not applies or _slug(item) in pathfinder.UNTRAINED_FEATS:
                continue
            amount, kind = _amount(rule, level), rule["type"].text
            if amount is None or kind in ("ability", "proficiency"):
                check.uncounted.append(item["name"].text)
            elif kind in ("", "untyped"):
                check.extra += amount
            else:
                amounts.setdefault(kind, []).append(amount)
    check.extra += sum(max(0, *same) + min(0, *same) for same in amounts.values())


def _rules(item: Node, key: str) -> Iterator[tuple[Node, list[str]]]:
    """Each rule with what it bears on, which may name what the player chose in another rule."""
    rules = system_of(item)["rules"]
    chosen = {rule["flag"].text: rule["selection"].text for rule in rules if rule["selection"].text}
    first = next(iter(chosen.values()), "")

    def choice(match: re.Match[str]) -> str:
        return chosen.get(match[1].rpartition(".")[2], first)[: limits.NAME]

    for rule in rules:
        if targets := rule[key].texts:
            yield rule, [re.sub(r"\{([^{}]*)\}", choice, target[: limits.LINE]) for target in targets]


def _amount(rule: Node, level: int) -> int | None:
    """None if it holds only at times, or is a formula of more than the level."""
    value = rule["value"]
    if rule["predicate"].is_filled:
        return None
    if "brackets" in value and value["field"].text in ("", "actor|level"):
        begun = (one for one in value["brackets"] if one["start"].whole <= level)
        value = next((one["value"] for one in begun if level <= (one["end"].whole or level)), Node(0))
    text = value.text[: limits.LINE].replace(" ", "")
    while step := _FROM_LEVEL.fullmatch(text):
        text = step[2] if level >= int(step[1]) else step[3]
    return None if Node(text).number is None else Node(text).whole


def _is_coin(item: Node) -> bool:
    own = system_of(item)
    return own.first("stackGroup.value", "stackGroup").text == "coins" or own["category"].text == "coin"


def _coins(document: Node) -> dict[str, str]:
    coins: Counter[str] = Counter()
    for item in map(system_of, filter(_is_coin, items_of(document, "treasure"))):
        quantity = item.first("quantity.value", "quantity").whole
        for coin in arithmetic.COINS:
            old_price = item["value.value"].whole if item["denomination.value"].text == coin else 0
            coins[coin] += quantity * (item[f"price.value.{coin}"].whole or old_price)
    return {coin: str(number) for coin, number in coins.items() if number} or {"gp": "0"}
