"""A table of results on one line: `6 or less: pay 50 gp; 7-9: gain 100 xp; 10+: "A useful friend"`."""

import math
import re
from itertools import pairwise
from typing import Any

from rules.own.formulas.ranges import Range, range_of
from rules.own.mistakes import Mistake, quoted
from rules.own.saying import naturals
from rules.own.saying.listener import Listener
from rules.own.saying.outcomes import effects_of
from rules.own.saying.words import AND_LESS, AND_MORE, as_written, pieces, plain

_ELSE = r"else|otherwise|(?:any(?:thing)?|everything|all) (?:else|other\w*)(?: \w+)?|other\w*|(?:the )?rest"
_PASS = r"success(?:ful)?|succeeds?|pass(?:ed|es)?|hit|win|made it"
_FAIL = r"fail(?:ure|ed|s)?|miss(?:ed)?|loss|lose"
_MARK = r" ?(?::|=>|->|→|=(?<![<>]=)| - ) ?"
_NUMBERS = (
    r"(?:(?:on )?(?:an? )?(?:nat(?:ural)? ?)?[<>≤≥]?=? ?\d+(?: ?(?:-|to) ?\d+|\+|-| (?:or|and) "
    r"(?:less|lower|under|below|more|higher|better|above|over|up))?)"
)
_A_HEADING = (
    rf"(?:{_NUMBERS}|{_ELSE}|{_PASS}|{_FAIL}|odds?|evens?)(?:{_MARK})"
    rf"|(?:{_NUMBERS}|else|otherwise) (?:you |they )?(?:gain|earn|get|win|find|pay|lose|spend|nothing)\b"
    rf"|{_NUMBERS} [+-]?\d+ ?[cgsx]p ?(?:$|[,;])"
)
_NEXT_ROW = rf"[;\n|]|(?<=[^\d\s]) ?[,./] (?={_A_HEADING})"
_MOVES = {"miss": "6 or less", "weak hit": "7-9", "partial": "7-9", "partial success": "7-9", "mixed": "7-9"}
_MOVES |= {"mixed success": "7-9", "strong hit": "10+", "full success": "10+", "hit": "10+"}
_DEGREES = ("critical success", "success", "failure", "critical failure")

Rows = dict[str, list[str]]


def results_of(listener: Listener, typed: str, *, is_a_check: bool, on_fail: list[str]) -> dict[str, Any]:
    """The keys of a step that hold the table."""
    rows: Rows = {}
    last = ""
    for row in pieces(as_written(typed), _NEXT_ROW):
        heading, outcome = _split(listener, row, is_a_check=is_a_check)
        if not heading and not last:
            raise Mistake(
                f"I can't read which rolls {quoted(row)} is for. Write it like 6 or less: pay 50 gp; 7-9: "
                "nothing; 10+: gain 100 xp."
            )
        if heading in rows:
            raise Mistake(f"{quoted(heading)} is there twice. Keep one.")
        last = heading or last
        if listener.gains and not _is_a_miss(last) and re.search(r'(?i)^[^"]*\binstead\b', outcome):
            raise Mistake(
                f"The gain comes on top of each row, so {quoted(outcome)} would bring both. Leave the gain "
                "out, and write in each row all that it brings."
            )
        rows.setdefault(last, []).extend(
            effects_of(listener, outcome, "fail" if _is_a_miss(last) else "results")
        )
    if not is_a_check and any(re.search("margin|success|failure", heading) for heading in rows):
        raise Mistake(
            "To pass or fail, a roll needs a target, as in DC 15 Arcana. Or head each row with its numbers."
        )
    if any(heading.startswith("critical") for heading in rows):
        return _with_criticals(listener, rows, on_fail)
    return _as_bands(listener, rows, is_a_check, on_fail)


def goes_by_passing(typed: str) -> bool:
    return bool(
        re.search(rf"(?i)(?:^|[;,] ?)(?:on )?(?:an? )?(?:{_PASS}|{_FAIL}){_MARK}", typed)
    ) and not re.search(r"(?:^|; ?)\d", typed)


def _split(listener: Listener, row: str, *, is_a_check: bool) -> tuple[str, str]:
    for pattern in (
        rf"(.+?){_MARK}(.*)",
        rf"({_NUMBERS}|(?:on (?:an? )?)?(?:{_ELSE}|success|failure)|on an? "
        r"(?:miss|hit|fail|pass))[,.)]? (?!gp|xp|gold|(?:[-\d ,+&]|and|or)*:)(.+)",
    ):
        if (found := re.fullmatch(pattern, row, re.IGNORECASE)) and (
            heading := _heading(listener, found[1], is_a_check=is_a_check)
        ):
            return heading, found[2]
    if (found := re.match(r"(?i)([^:\"]+(?=:)|on an? [^,]+)", row)) and not re.match(
        r"(?i)tell|give|gain|condition", row
    ):
        raise Mistake(
            f"I can't read {quoted(found[1])} as some of the rolls. Write it like 1-5, 6 or less, 10+, "
            "natural 20 or else."
        )
    return "", row


def _heading(listener: Listener, typed: str, *, is_a_check: bool) -> str:
    text = re.sub(
        r"^(?:(?:on|if|for|from|with|an?|you|they|roll(?:ed|s)?|result|total|of|is|dc|exactly)\b ?)+",
        "",
        plain(typed),
    )
    if re.fullmatch(r"dc ?\d+", plain(typed)):
        text = f"{text.removeprefix('dc')}+"
    if named := re.fullmatch(r"[a-z ]+ \((.*\d.*)\)|(.*\d.*) \([a-z ]+\)", text):
        text = re.sub("^on (?:an? )?", "", named[1] or named[2])
    if re.fullmatch(_ELSE, text):
        return "else"
    if not is_a_check and text in _MOVES and "2d6" in listener.roll:
        return _MOVES[text]
    if found := re.fullmatch(
        rf"(?:({_PASS}|beat\w*|exceed\w*)|{_FAIL})(?: (?:it|the dc|dc|the target))?"
        rf"(?: by (\d+)(?: ?(?:{AND_MORE})|( {AND_LESS})|-(\d+))?)?",
        text,
    ):
        return _by_margin(found)
    if found := re.fullmatch(
        rf"crit(?:ical)?(?: (?:{_PASS}))?|(crit(?:ical)? (?:{_FAIL})|fumble|botch)", text
    ):
        return "critical failure" if found[1] else "critical success"
    if found := re.fullmatch(rf"{naturals.NATURAL}({naturals.FACES})", text):
        is_bare = re.fullmatch(r"1?d\d+", listener.roll)
        return (is_bare and numbers_in(found[1])) or naturals.condition(found[1])
    if re.fullmatch("odds?|evens?", text) and (dice := listener.formula(listener.roll)) and dice.can_be:
        text = ", ".join(str(one) for one in sorted(dice.can_be) if one % 2 == (text[0] == "o"))
    if text == "doubles" and "2d" in listener.roll:
        return "highest = lowest"
    if numbers := numbers_in(text):
        return numbers
    if re.fullmatch(r"\d+(?:(?:, ?|,? or )\d+)+", text):
        return f"roll in ({', '.join(re.findall(r'[0-9]+', text))})"
    term = listener.formula(typed)
    return typed if term and term.kind == "truth" else ""


def numbers_in(heading: str) -> str:
    """`above 20` is 21+. Empty for a heading of another kind."""
    text = plain(heading)
    text = re.sub(r" ?\b(?:success(?:es)?|hits?|\ds)\b|%", "", re.sub(r"^(?:no|none)\b", "0", text))
    text = re.sub(rf"(?<=\d) ?(?:{AND_MORE})$", "+", re.sub(rf" {AND_LESS}$", " or less", text))
    text = re.sub(
        r"^at least (\d+)$",
        r"\1+",
        re.sub(
            r"^at most ",
            "up to ",
            re.sub(" (?:through|thru) |/", lambda m: ", " if m[0] == "/" else "-", text),
        ),
    )
    if found := re.fullmatch(
        r"(?:(>|above|over|(?:more|higher|greater) than)|<|below|under|(?:less|lower|fewer) than) ?(\d+)",
        text,
    ):
        text = f"{int(found[2]) + 1}+" if found[1] else f"{int(found[2]) - 1} or less"
    numbers = range_of(text)
    return _in_words(numbers) if numbers else ""


def _by_margin(found: re.Match[str]) -> str:
    passes, by, at_most, to = found.groups()
    if not by:
        return "success" if passes else "failure"
    way = "passed and margin" if passes else "not passed and abs(margin)"
    return (
        f"{way} <= {by}" if at_most else f"{way} >= {by} and abs(margin) <= {to}" if to else f"{way} >= {by}"
    )


def _in_words(numbers: Range) -> str:
    if numbers.least == -math.inf:
        return f"{numbers.most:.0f} or less"
    if numbers.most == math.inf:
        return f"{numbers.least:.0f}+"
    return (
        f"{numbers.least:.0f}"
        if numbers.least == numbers.most
        else f"{numbers.least:.0f}{' to ' if numbers.least < 0 else '-'}{numbers.most:.0f}"
    )


def _is_a_miss(heading: str) -> bool:
    return heading.endswith("failure") or heading.startswith("not passed")


def _with_criticals(listener: Listener, rows: Rows, on_fail: list[str]) -> dict[str, Any]:
    choices = {"By 10 or more, or a natural roll": "succeed by 10", "Only a natural 20 or 1": "natural 20"}
    if "d20" not in listener.roll or rows.keys() - {*_DEGREES}:
        raise Mistake(
            "Say which rolls are critical, as in natural 20: gain 100 gp, or succeed by 10: gain 100 gp."
        )
    if listener.choose("critical", "When is a roll critical?", choices):
        faces = {"critical success": "natural = 20", "critical failure": "natural = 1"}
        return _as_bands(
            listener, {faces.get(heading, heading): one for heading, one in rows.items()}, True, on_fail
        )
    bands = {degree: rows.get(degree, rows.get(degree.removeprefix("critical "), [])) for degree in _DEGREES}
    bands |= {degree: [*bands[degree], *on_fail, "fail"] for degree in _DEGREES[2:]}
    return {
        "degrees": {"by": "10", "up": "20", "down": "1"},
        "bands": {key: one or ["nothing"] for key, one in bands.items()},
    }


def _as_bands(listener: Listener, rows: Rows, is_a_check: bool, on_fail: list[str]) -> dict[str, Any]:
    if is_a_check and "else" in rows and ("success" in rows) != ("failure" in rows):
        rows["failure" if "success" in rows else "success"] = rows.pop("else")
    if rows.keys() <= {"success", "failure"}:
        return {"pass": rows.get("success", []), "fail": [*rows.get("failure", []), *on_fail]}
    ranges = {heading: numbers for heading in rows if (numbers := range_of(heading))}
    rungs = {}  # 10+, 15+ and 20+ are a ladder, and so are 5 or less and 10 or less
    for low, high in pairwise(sorted(ranges.values())):
        if low.most == high.most == math.inf:
            rungs[_in_words(low)] = _in_words(Range(low.least, high.least - 1))
        elif low.least == high.least == -math.inf:
            rungs[_in_words(high)] = _in_words(Range(low.most + 1, high.most))
    rows = {rungs.get(heading, heading): one for heading, one in rows.items()}
    term = listener.formula(listener.roll)
    for heading, numbers in ranges.items() if term and term.can_be and not is_a_check else ():
        if term and not any(map(numbers.holds, term.can_be or ())):
            raise Mistake(f"{listener.roll} never rolls {heading}. Check the dice, or leave that row out.")
    ranges = {heading: numbers for heading in rows if (numbers := range_of(heading))}
    if "else" not in rows and not is_a_check:
        rows |= (
            {_in_words(gap): [] for gap in _gaps(listener, sorted(ranges.values()))}
            if ranges
            else {"else": []}
        )
    elif "else" not in rows:
        rows |= {"else": rows.pop("success", [])}
        rows.setdefault("failure", [])

    def precedence(heading: str) -> tuple[int, float]:
        """The narrower row comes first, since the first that fits is taken."""
        by = re.search(r"margin\)? >= (\d+)", heading)
        if heading == "else" or heading in _DEGREES:
            return 4 if heading == "else" else 3, 0
        if numbers := range_of(heading):
            return 2, numbers.least
        return (1, -int(by[1])) if by else (0, 0)

    bands = {}
    for heading in sorted(rows, key=precedence):
        effects = list(rows[heading])
        takes_misses = heading == "else" and "failure" not in rows
        if _is_a_miss(heading):
            effects += [*on_fail, "fail"]
        elif is_a_check and (heading in ranges or heading.startswith("natural") or takes_misses):
            effects += [f"if not passed then {one}" for one in (*on_fail, "fail")]
        bands[{"success": "passed", "failure": "not passed"}.get(heading, heading)] = effects or ["nothing"]
    if not is_a_check and on_fail:
        raise Mistake(
            "This roll has a table and no target, so it never fails. Put what a bad roll brings in its row."
        )
    if listener.gains:
        listener.remark("The gain comes on top of each row that doesn't fail.")
    return {"bands": bands, "fail": []}


def _gaps(listener: Listener, ranges: list[Range]) -> list[Range]:
    """The rolls that no row names bring nothing. Those that a bonus takes past the table go to its end."""
    gaps = [
        Range(low.most + 1, high.least - 1) for low, high in pairwise(ranges) if high.least > low.most + 1
    ]
    term, dice = listener.formula(listener.roll), listener.formula(re.split(r" ?[+-] ?", listener.roll)[0])
    can_be = (
        (term and term.can_be)
        or (dice and dice.rolls and dice.can_be)
        or {0 if "count" in listener.roll else 3, ranges[-1].most + (len(ranges) == 1)}
    )
    gaps = [gap for gap in gaps if not (term and term.can_be) or any(map(gap.holds, term.can_be))]
    if ranges[0].least > min(can_be):
        gaps.append(Range(-math.inf, ranges[0].least - 1))
    if ranges[-1].most < max(can_be):
        gaps.append(Range(ranges[-1].most + 1, math.inf))
    return gaps
