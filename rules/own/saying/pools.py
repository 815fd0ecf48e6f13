"""A pool of dice whose hits are counted: `6d6, 5s and 6s are hits, need 2`."""

import re

from rules.own.mistakes import Mistake, quoted
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import Listener
from rules.own.saying.words import AND_LESS, AND_MORE, DIE, cut_out

_HITS = r"(?:success(?:es)?|hits?)\b"
_FACES = (
    rf"(?:>?= ?)?(\d+)(?:'?s)?((?:(?: ?- ?|,? (?:or|and) (?:an? )?|, ?|/)\d+(?:'?s)?(?! {_HITS}|\+|d\d| need"
    r"| req| to ))*)"
    rf"(?: ?(?:({AND_LESS})|(\+|{AND_MORE})))?"
)
_SHOWING = (
    r"(?:(?:of the )?(?:dice|die|results?|rolls?) )?(?:(?:that |which )?(?:show(?:s|ing)?|of|at|rolling"
    r"|rolls?|comes? up|is|are) )?(?:an? )?"
)
_ARE_HITS = (
    rf"(?:(?:is|are|=|counts?|count as|counts as|as|scores?) (?:an? |1 )?{_HITS}|counts?|hits?|succeeds?)"
)
_NEEDS = r"(?:need(?:s|ing)?|requires?|get|with|at least|vs\.?|threshold|ob(?:stacle)?|difficulty|dc|>=)"
_IS_COUNTED = (
    r"\b(?:count\w*|successes|hits?|any|either|all|must be|each|every|pool|showing|shows?|\d+'?s)\b|"
    r"(?:at least|needs?) \d "
    rf"(?:\d|die|dice)|\d {_HITS}|\b[3-9]d.*is a success"
)
_SMALL_WORDS = (
    r"\b(?:roll|an?|pool|of|dice|and|you|must|to|succe\w+|pass(?:es)?|wins?|is|on|if|needs?|needed|required"
    rf"|at least|count(?:ing)?|{_HITS}|with|for|looking|means|it|works)\b|[,;:]|\([ ,]*\)"
)


def pool_of(listener: Listener, typed: str, *, needs_a_target: bool) -> str:
    """Empty if it is another kind of roll."""
    if found := re.fullmatch(r"(?:roll )?2d(\d+),? (?:\w+ )*?doubles(?: \w+)?", typed):
        return f"d{found[1]} = d{found[1]}"
    if not re.search(DIE, typed) or re.search(r"keep|drop|to hit|d20|reroll", typed):
        return ""
    if not re.search(_IS_COUNTED, typed) and not _is_meant_as_one(listener, typed, needs_a_target):
        return ""
    typed = re.sub(r"\beither\b", "any", re.sub(r"\bvs\.? (?=diff|tn|target)", "", typed))
    typed = re.sub(r"(\d+\+) hits\b(?=.*(?:threshold|need))", r"count \1", typed)
    typed = re.sub(
        r"(\d+(?: or more)?)(?: dice)? (?:must (?:be|show)|show|are) (?=\d)", r"\1 dice showing ", typed
    )
    if every := re.search(r"(\d+)d\d+,? (all)(?: dice)?(?: must be| show)? ", typed):
        typed = f"{typed[: every.start(2)]}need {every[1]} dice showing {typed[every.end() :]}"
    none, text = cut_out(r"\b(?:(?:fails?|failure) (?:on|if)|fails?|failure|no(?= \d)|without)\b", typed)
    found, rest = cut_out(
        rf"(?:{_NEEDS} )*(?<![\w-])(?<!\d or )(?<!\d and )(\d+)(?:\+| or more)? {_HITS}(?: or more)?", text
    )
    if found and not re.search(rf"(?:any|each|every) \d+\+? {_HITS}", text):
        text = re.sub(r" , +(?:on|at|of|vs\.?) (?=\d+(?![\dd]))", " , count ", rest)
    elif found := re.search(
        rf"(?:{_NEEDS} )+(\d+)(?: or more)? (?=\d|dic?e|of the)|(?<![\w+])(\d+)(?: or more|\+)? (?=dic?e "
        r"(?:show|of|at)|\d+'?s\b)",
        text,
    ):
        text = text.replace(found[0], " , count ")
    needed = (found[1] or found[2]) if found else ""
    faces = None
    for pattern in (
        rf"\b(?:count(?:ing)?(?: {_HITS})?(?: on| each| every| the| all)?|any|each|every|{_HITS} "
        r"(?:on|at|are|=)|succeeds? on|tn|target(?: number)?|difficulty|diff|vs\.?"
        rf"|looking for):? {_SHOWING}{_FACES}(?: {_ARE_HITS})?",
        rf"(?<![\w-]){_FACES} {_ARE_HITS}",
        rf"(?<=[ ,(]){_FACES}(?![\w])",
    ):
        if not faces:
            faces, text = cut_out(pattern, text)
    if not faces:
        raise Mistake(f"Which faces count in {quoted(typed)}? Write it like 6d6, count 5+, need 2 hits.")
    if not needed:
        found, text = cut_out(
            rf"(?:{_NEEDS} )+(\d+)(?:\+| or more)?|(?<![\w+-] )(?<![\w+-])(\d+)(?:\+| or more)? "
            r"(?:needed|required|to \w+)",
            text,
        )
        needed = (
            (found[1] or found[2]) if found else "1" if needs_a_target or faces[0].startswith("any") else ""
        )
    dice = _dice(listener, text)
    sides = int(re.findall(r"d(\d+)", dice)[-1])
    hits = f"{dice} count {_counted(listener, faces, sides)}"
    return f"{hits} {'<' if none else '>='} {needed or 1}" if needed or none else hits


def _is_meant_as_one(listener: Listener, typed: str, needs_a_target: bool) -> bool:
    """`5d10, 8+` is more likely about each die than about their sum."""
    found = re.fullmatch(
        r"(?:roll )?(\d+)d(\d+),? (?:target |tn |difficulty )?(\d+)(?:\+| or \w+)?(, needs? \d+)?", typed
    )
    if not found or int(found[1]) < 3 or int(found[3]) > int(found[2]):
        return False
    choices = {
        "Each die": f"{found[1]}d{found[2]} count {found[3]}+",
        "Their sum": f"{found[1]}d{found[2]} >= {found[3]}",
    }
    return (
        bool(found[4])
        or not needs_a_target
        or not listener.choose("pool", f"What must reach {found[3]}?", choices)
    )


def _counted(listener: Listener, faces: re.Match[str], sides: int) -> str:
    numbers = [int(one) for one in re.findall(r"\d+", faces[1] + " " + faces[2])]
    low, high = min(numbers), max(numbers)
    is_a_run = ("-" in faces[2] and len(numbers) == 2) or len(numbers) == high - low + 1
    if faces[3] or (is_a_run and low == 1 < high):
        return f"<= {high}"
    is_a_threshold = low == high and re.match(r"tn|target|diff|vs|.*>=", faces[0])
    if faces[4] or is_a_threshold or (is_a_run and high == sides):
        return f"{low}+"
    if low == high:
        ways = {f"{low} or more": f"count {low}+", f"Only {low}": f"count = {low}"}
        is_exact = low == 1 or "count =" in faces[0] or listener.choose("faces", "Which faces count?", ways)
        return f"= {low}" if is_exact else f"{low}+"
    raise Mistake(f"I can't count {quoted(faces[0])}. Count one face, or those from one up, as in count 5+.")


def _dice(listener: Listener, text: str) -> str:
    text = " ".join(re.sub(_SMALL_WORDS, " ", re.sub(r"\b(?:of (?=the spell|spell))", "of_", text)).split())
    if found := re.fullmatch(r"(?:number )?1?(d\d+!?) (?:per|equal|=) (?:point )?(.+)", text):
        die, number = found[1], found[2]
    elif found := re.fullmatch(r"(.*?) ?(?:x |in )?(d\d+!?)", text):
        die, number = found[2], found[1] or "1"
    else:
        raise AmountReader(listener, re.sub(r"^\d*d\d+!? ", "", text), "roll").stuck()
    reader = AmountReader(listener, number, "roll", skills="1")
    count = reader.whole().text
    if reader.rest:
        raise reader.stuck()
    return f"{count}{die}" if count.isdecimal() else f"({count}){die}"
