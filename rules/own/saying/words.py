"""The many spellings of numbers and dice, brought to one each, and words that several readers share."""

import re
from collections.abc import Iterator
from fractions import Fraction

from rules.own.formulas.grammar import check_length, tidied

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
DIE = r"(?<![a-z])d(?:\d+|%)"
AND_MORE = r"(?<! )\+(?![\w(]| \d)|(?:or|and) (?:more|higher|better|above|over|up|greater)"
AND_LESS = r"(?:or|and) (?:less|lower|worse|below|under|fewer)"
LEVEL = r"(?:levels?|lvls?|lv)\.?"

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_COUNTS = {word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
_COUNTS |= {
    f"{word}ty": 10 * n
    for n, word in enumerate(("twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_COUNT = "|".join([*_COUNTS, *_SCALES])
_SPELLED = re.compile(
    rf"\b(?:(?:an?|\d{{1,3}}) (?=dozen|hundred|thousand))?(?:{_COUNT})"
    rf"(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)) and )(?:{_COUNT}))*\b"
)
_RANKS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PARTS = {"half": 2, "quarter": 4} | {word: n for n, word in enumerate(_RANKS, 1) if n > 2}
_FACES = {
    "ones": 1,
    "twos": 2,
    "threes": 3,
    "fours": 4,
    "fives": 5,
    "sixes": 6,
    "eights": 8,
    "nines": 9,
    "tens": 10,
}
_HIGH, _LOW = "(?:highest|higher|best|better|top|high)", "(?:lowest|lower|worst|worse|bottom|low)"
_DICE = r"(\d*d\d+!?)"
_ONLY = r"(?: (?:die|dice|rolls?|results?))?"
_SAME_AS = (
    (r"(?<=\d) ?per ?cent\b", "%"),
    (r"\b([cgsep])\.p\b\.?", r"\1p"),
    (r"(?<![a-z])(?:experience(?: points?)?|exp|xps)\b(?! level)", "xp"),
    (r"\b(?:a )?(?:couple|pair) (?:of )?(?=hour|day|night|week|month)", "2 "),
    (r"(\d+) and 1/2", r"\1.5"),
    (r"\b(\d+) 1/2", r"\1.5"),
    (r"\b(?:an?|1) ([a-z]+) and 1/2", r"1.5 \1"),
    (r"\b1/2[ -]an? ", "0.5 "),
    (r"(d\d+) (1000?)\b(?= [cgsp])", r"\1 x \2"),
    (r"(?<=\d)m$", " min"),
    (r"\b(?:an? |1 )?(\d+) ?-?hour (?:work)?(?:day|shift)\b", r"\1 hours"),
    (r"\b(?:an?|1) long rest", "8 hours"),
    (r"\b(str|dex|con|int|wis|cha|level|lvl)x(?=\d)", r"\1 x "),
    (r"(\d*d\d+),? (?:best|top|highest) (\d)\b(?!\+| or )", r"\1 keep highest \2"),
    (r"\b(\d+) dice(?=,)(?!.*\d*d\d)", r"\1d6"),
    (r"\bplat\b", "pp"),
    (rf"^([cgs]p) ({NUMBER})$", r"\2 \1"),
    (r"\b(?:the )?same (?:amount |number )?as\b", "equal to"),
    (r"\bevery other (?=day|week|month)", "every 2 "),
    (r" \(((?:per|each) [a-z ]+)\)$", r" \1"),
    (r"% (?=refund|back)", "% of the cost "),
    (r"^l(?=\d)", "level "),
    (r"(?<=[\da-z])-(?=(?:hour|day|week|month|night)s?\b)", " "),
    (r"\bbetween (\S+(?: [a-z]+)?) and (?=\d)", r"\1 to "),
    (r"\b(?:percentile|percentage)(?: dic?e)?\b|(?<![a-z])(?:1?d%|1?d00\b)", "d100"),
    (r"\bd100 \(?1?d100\)?", "d100"),
    (r"\b(?:an? )?(\d+)[ -]sided (?:dic?e)\b", r"d\1"),
    (r"(?<![\w+*/-])(?<![+*/x-] )(?<!dc )(\d{1,2}) (d\d+)s?\b", r"\1\2"),
    (r"(?<![a-z])(d\d+)'?s\b", r"\1"),
    (r"\b(\d)(?:df| (?:fate|fudge) dice)\b", r"(\1d3 - 2 * \1)"),
    (rf"{_DICE}k(?:h)?(\d+)", r"\1 keep highest \2"),
    (rf"{_DICE}kl(\d+)", r"\1 keep lowest \2"),
    (rf"{_DICE}dl?(\d+)", r"\1 drop lowest \2"),
    (rf"{_DICE} ?k([hl])\b", r"\1 keep \2 1"),
    (r"keep h ", "keep highest "),
    (r"keep l ", "keep lowest "),
    (rf"\b(?:the )?({_HIGH}|{_LOW})( \d)? (?:die )?(?:out )?of (\d+d\d+)", r"\3 keep \1\2"),
    (
        r"\b(?:tak(?:e|ing)|keep(?:ing)?|us(?:e|ing)|read) (?:only )?(?:the )?(?=\d |hig|low|be[st]|wors"
        r"|top)",
        "keep ",
    ),
    (r"\b(?:drop(?:ping)?|discard(?:ing)?|ignor(?:e|ing)) (?:the )?(?=\d |hig|low|best|worst)", "drop "),
    (rf"\b(keep|drop) (\d) ({_HIGH}|{_LOW})", r"\1 \3 \2"),
    (rf"\b(keep|drop) {_HIGH}( \d+)?{_ONLY}\b", r"\1 highest\2"),
    (rf"\b(keep|drop) {_LOW}( \d+)?{_ONLY}\b", r"\1 lowest\2"),
    (rf"{_DICE},? keep (\d+)", r"\1 keep highest \2"),
    (rf"{_DICE},? (?:and )?\(?(?:highest|best)(?: die)?(?: counts)?\b(?! \d[^+ -])\)?", r"\1 keep highest"),
    (rf"{_DICE},? \(((?:keep|drop) \w+(?: \d+)?)\)", r"\1 \2"),
    (rf"{_DICE},? (?:and )?(?=keep|drop|re-?roll)", r"\1 "),
    (r"\bre-?roll(?:ing)? (?:any |all )?1s?(?: once)?\b(?!-)", "reroll 1s"),
    (r"\bexploding (\d*d\d+)", r"\1!"),
    (r"(\d*d(\d+)),? \(?(?:explod(?:ing|es?)(?: on(?: a)? \2s?| \2s)?|\2s explode)\)?", r"\1!"),
)


def plain(typed: str) -> str:
    """Lower case, with numbers in digits and dice in one notation."""
    check_length(typed)
    text = tidied(typed).rstrip(". ").replace("&", " and ")
    text = re.sub(r"(\d)?([½⅓⅔¼¾])", lambda m: f"{m[1] + ' ' if m[1] else ''}{_fraction(m[2])}", text)
    text = re.sub(
        rf"\b({'|'.join(_RANKS)})(?=[ -]{LEVEL})", lambda word: f"{_RANKS.index(word[1]) + 1}th", text
    )
    text = re.sub(rf"\b({'|'.join(_FACES)})\b", lambda word: f"{_FACES[word[1]]}s", text)
    text = _SPELLED.sub(lambda words: _in_digits(words[0]), text)
    text = re.sub(
        rf"\b(?:(\d)[ -]|an? |(?=half|quarter))({'|'.join(_PARTS)})s?\b",
        lambda part: f"{part[1] or 1}/{_PARTS[part[2]]}",
        text,
    )
    text = re.sub(
        r"(?<![\w.])(\d{1,9}(?:\.\d{1,3})?) ?k(?=[cgsex]p\b|\b)",
        lambda k: f"{int(Fraction(k[1]) * 1000)}",
        text,
    )
    for pattern, usual in _SAME_AS:
        text = re.sub(pattern, usual, text)
    return " ".join(text.split())


def _fraction(sign: str) -> str:
    return ("1/2", "1/3", "2/3", "1/4", "3/4")["½⅓⅔¼¾".index(sign)]


def _in_digits(spelled: str) -> str:
    """`two hundred and fifty` is one number, and `two six` are two."""
    numbers, thousands, rest = [], 0, 0
    for word in re.split("[ -]", spelled):
        count = int(word) if word.isdecimal() else _COUNTS.get(word)
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word in _SCALES:
            rest = (rest or 1) * _SCALES[word]
        elif count is not None and rest and (rest % 10 or rest == 10 or (count > 9 and rest % 100)):
            numbers.append(thousands + rest)
            thousands, rest = 0, count
        elif count is not None:
            rest += count
    return " ".join(map(str, [*numbers, thousands + rest]))


def pieces(text: str, between: str) -> Iterator[str]:
    """Splits at a pattern, but never within brackets or quotation marks."""
    masked = re.sub(r'"[^"]*"|\([^()]*\)|\{[^{}]*\}|\[[^][]*\]', lambda m: "\0" * len(m[0]), text)
    masked = re.sub(r"\([^()]*\)", lambda m: "\0" * len(m[0]), masked)
    start = 0
    for match in re.finditer(between, masked, re.IGNORECASE):
        if piece := text[start : match.start()].strip():
            yield piece
        start = match.end()
    if piece := text[start:].strip():
        yield piece


def as_written(typed: str) -> str:
    """With a phone's quotation marks and dashes made plain, and the capitals kept."""
    text = typed.translate(str.maketrans(dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'")))
    text = re.sub(r"(?<!\w)'([^']+(?:'\w[^']*)*)'(?!\w)", r'"\1"', re.sub("[−–—‑]", "-", text))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def has_a_range(text: str) -> bool:
    """`1-4 gp per day`, which a formula would take for a subtraction."""
    found = re.findall(
        r"(?:^|[a-z=<>] )(\d{1,9})(?: ?[a-z]{2,})? ?- ?(\d{1,9})(?!\d|d\d)", text.replace(",", "")
    )
    return any(int(low) < int(high) for low, high in found)


def cut_out(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text with a comma in its place."""
    found = re.search(pattern, text)
    return found, f"{text[: found.start()]} , {text[found.end() :]}" if found else text
