"""Who may begin, and from what: `wizards only, level 5+`, `spellbook or scroll`."""

import re

from rules.own.mistakes import Mistake, quoted
from rules.own.saying import measures as m
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import Listener
from rules.own.saying.nouns import SKILL
from rules.own.saying.prices import IN_THE_LANGUAGE
from rules.own.saying.words import AND_LESS, AND_MORE, LEVEL, NUMBER, as_written, cut_out, pieces, plain

_CLASSES = rf"(?:an? )?{m.CLASS}(?:e?s)?(?:(?:,? (?:or|and) |, | ?/ ?)(?:an? )?{m.CLASS}(?:e?s)?)*"
_LEAD = (
    r"^(?:(?:you|they|the|characters?|pcs?|must|needs?|requires?|to|be|have|has|only|for|class|is|are|open"
    r"|available)\b:? ?)+"
)
_AT_LEAST = rf"{AND_MORE}|\b(?:at least|min(?:imum)?(?: of)?|from)\b\.?|>="
_AT_MOST = rf"{AND_LESS}|\b(?:at most|max(?:imum)?(?: of)?|up to|no (?:more|higher) than)\b\.?|<="
_TRAINED = "proficien(?:t|cy)|trained|training|skilled"
_SIGNS = {
    _AT_MOST: "<=",
    _AT_LEAST: ">=",
    r"\b(?:above|over|(?:more|higher) than)\b|>": ">",
    r"\b(?:below|under|(?:less|lower) than)\b|<": "<",
}
_SOURCES = {
    "grimoire": r"(?:spell ?)?books?|grimoires?|tomes?",
    "scroll": r"(?:spell )?scrolls?",
    "teacher": (
        r"teachers?|mentors?|tutors?|masters?|trainers?|instructors?|taught|(?:another|other) "
        r"(?:wizard|caster|mage)s?(?!')"
    ),
    "nothing": r"nothing|scratch|memory|no source|self-taught|unaided",
}
_SOURCE_WORDS = (
    r"\b(?:an?|or|and|from|only|either|by|the|another|other|any|captured|found|borrowed|willing|must|be"
    r"|have|needs?|(?:wizard|caster|mage)'s)\b|[,;/+]"
)


def needs_of(listener: Listener, typed: str) -> list[str]:
    needs = []
    for one in pieces(as_written(typed), r"[;\n]"):
        term = listener.formula(one)
        if (term and term.kind == "truth") or (
            IN_THE_LANGUAGE.search(plain(one)) or re.search(r"[a-z]\(|class ?!?=", one)
        ):
            needs.append(one)
            continue
        text = re.sub(r"\bthieves\b(?!'? tools)(?!')", "thief", plain(one))
        classes, text = cut_out(
            rf"(\b(?:no|not|non|except|but|any(?:one)? (?:but|except))[ -])?\b({_CLASSES})(?![\w'])"
            r"(?: class)?(?: (can't|cannot|may not))?",
            text,
        )
        if classes and re.search(r"\bor +,|, +or (?!more|higher|less|lower)", text):
            raise Mistake(f"I can't read “or” in {quoted(one)}. Write it like class = cleric or level >= 5.")
        if classes and _is_only_about(classes):
            raise Mistake(
                f"I can't tell whom {quoted(one)} keeps out. Write it like wizards only, level 5+, or like "
                "class != wizard or level >= 5."
            )
        if classes:
            names = re.findall(m.CLASS, classes[2])
            is_barred = classes[1] or classes[3]
            needs.append(
                f"class {'not ' if is_barred else ''}in ({', '.join(names)})"
                if names[1:]
                else f"class {'!=' if is_barred else '='} {names[0]}"
            )
        text = re.sub(rf"\b({_TRAINED}) with\b", r"\1 in", text)  # this “with” joins no two needs
        for clause in pieces(
            text, r"(?<!\d),|,(?!\d{3})| (?:and|with) (?!up|above|over|higher|below|under|lower)"
        ):
            clause = re.sub(
                r" only$| required$|^of |^with |^an?$", "", re.sub(_LEAD, "", clause.strip("() "))
            ).strip()
            if clause and not re.fullmatch(
                r"any(?:one|body| class|(?: spell)? level| character)?|everyone|nothing|none", clause
            ):
                either = [
                    _need(listener, part, one)
                    for part in pieces(
                        clause, r" or (?!more|higher|better|above|over|greater|less|lower|below|under)"
                    )
                ]
                needs.append(" or ".join(either))
    return needs


def _is_only_about(classes: re.Match[str]) -> bool:
    """“No wizards under level 5” and “level 5+ for wizards” ask nothing of the other classes."""
    before, after = classes.string[: classes.start()], classes.string[classes.end() :]
    narrows = r" (?!and )[a-z][^,]*\d" if classes[1] else r" (?:must|needs?|requires?) "
    return bool(re.match(narrows, after) or re.search(r"\d[^,]* (?:for|if) $", before))


def _need(listener: Listener, text: str, typed: str) -> str:
    if re.fullmatch(r"(?:an? |any )?(?:spell ?)?casters?|(?:able to |can )?cast spells|spellcasting", text):
        return "caster"
    if re.fullmatch(
        r"(?:able to |can )?cast (?:it|the spell|that (?:spell )?level|spells of (?:that|its) level)"
        r"|castable",
        text,
    ):
        return "spell.level <= castable"
    if re.fullmatch(r"(?:already )?knows? the spell|(?:the )?spell (?:is |must be )?known", text):
        return "spell.is_known"
    if found := re.fullmatch(rf"(?:able to |can )?cast (\d)(?:st|nd|rd|th)?[ -]{LEVEL} spells", text):
        return f"castable >= {found[1]}"
    if found := re.fullmatch(r"knows? (?:the spell )?([a-z' ]+)", text):
        return f'knows("{_as_typed(found[1], typed)}")'
    if found := re.fullmatch(rf"{LEVEL} ?(\d+) ?(?:-|to) ?(\d+)", text):
        return f"level >= {found[1]} and level <= {found[2]}"
    if found := re.fullmatch(
        rf"(?:{_TRAINED}) in (?:an? |the )?({SKILL})|({SKILL}) (?:proficiency|training)", text
    ):
        name = listener.field((found[1] or found[2]).replace("'s", "s"))
        listener.remark(f"Whoever has {name.replace('_', ' ')} above 0 on their sheet counts as trained.")
        return _has(listener, name)
    if re.search(r"\d", text):
        return _comparison(listener, text)
    if re.fullmatch(r"(?:an? |your |their |own )*spell ?book", text):
        return "spellbooks >= 1"
    found = re.fullmatch(rf"(?:access to |owns? |in |at )?(?:an? |the |some )?({SKILL})", text)
    if not found:
        raise Mistake(
            f"I can't read {quoted(text)}. Write it like wizard only, level 5+, Int 13 or more, or a "
            "herbalism kit."
        )
    if known := listener.known(found[1]):
        return _has(listener, known)
    name = _as_typed(found[1], typed)
    choices = {
        "An item that they hold": f'holds("{name}")',
        "A yes or no on their sheet": "a field of the sheet",
        "Their class": f"class = {name}",
    }
    way = listener.choose(f"need {found[1]}", f"What is {quoted(name)}?", choices)
    if way == 1:
        return listener.field(found[1], "no")
    return f'class = "{name.removesuffix("s")}"' if way else f'holds("{name}")'


def _has(listener: Listener, name: str) -> str:
    field = listener.all_fields.get(name)
    return name if field and field.holds == "yes-no" else f"{name} > 0"


def _as_typed(words: str, typed: str) -> str:
    found = re.search(re.escape(words), typed, re.IGNORECASE)
    return found[0] if found else words


def _comparison(listener: Listener, typed: str) -> str:
    sign, text = ">=", typed
    for pattern, meant in _SIGNS.items():
        found, rest = cut_out(pattern, typed)
        if found:
            sign, text = meant, rest.replace(" , ", " ")
            break
    text = " ".join(
        re.sub(r"\b(?:of|an?|in|is|be|must|characters?$)\b|[:()]", " ", re.sub(m.HELD, "", text)).split()
    )
    found = re.fullmatch(
        rf"([^\d]*?) ?\+?({NUMBER})(?:st|nd|rd|th)?[ %-]*(?:ranks? |points? )?([^\d]*)", text
    )
    if not found or (bool(found[1]) == bool(found[3]) and not listener.coin(found[3])):
        raise Mistake(
            f"I can't read {quoted(typed)}. Write it like level 5+, Int 13 or more, or at least 100 gp."
        )
    name = found[3] or found[1]
    if coin := listener.coin(name):
        if found[3] and re.search(r"\b(?:worth|valued|costing)\b", found[1]) and found[1].split()[1:]:
            raise Mistake(
                f"I can't check what a thing is worth, as in {quoted(typed)}. Name the thing alone, and set "
                "approval: True to judge its worth yourself."
            )
        return f"money {sign} {found[2]} {coin}"
    if re.fullmatch(rf"{LEVEL} spells?|spells? {LEVEL}", name):
        return (
            f"{'spell.level' if sign[0] == '<' or name.startswith('spell') else 'castable'} {sign} {found[2]}"
        )
    reader = AmountReader(
        listener, re.sub(rf"^{LEVEL}$", "character level", name), "roll", ability="score", skills="0"
    )
    if (
        found[3]
        and name.endswith("s")
        and not listener.known(name)
        and not re.search(rf"ranks?|{LEVEL}", typed)
    ):
        return f'count("{name}") {sign} {found[2]}'
    noun = reader.noun()
    if reader.rest:
        raise reader.stuck()
    return f"{noun} {sign} {found[2]}"


def sources_of(typed: str) -> list[str]:
    text, sources = plain(typed), []
    if re.fullmatch(r"any(?:thing|where)?(?: source)?|all", text):
        return ["grimoire", "scroll", "teacher"]
    text = re.sub(r"\b(?:written|writing)(?: sources?)?", "book scroll", text)
    for source, words in reversed(_SOURCES.items()):
        if found := re.search(rf"\b(?:{words})\b", text):
            sources.append((found.start(), source))
            text = re.sub(rf"\b(?:{words})\b", lambda word: " " * len(word[0]), text)
    left = re.sub(_SOURCE_WORDS, " ", text).split()
    if left or not sources:
        raise Mistake(
            f"I can't read {quoted(left[0] if left else typed)}. It takes any of spellbook, scroll, "
            "teacher and nothing."
        )
    return [source for _, source in sorted(sources)]
