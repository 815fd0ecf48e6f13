"""What comes of work or of a roll, clause by clause: money, XP, time, things, or a line of text."""

import re

from rules.own import limits
from rules.own.effects import sentences
from rules.own.formulas.grammar import tidied
from rules.own.mistakes import Mistake, quoted
from rules.own.saying import measures as m
from rules.own.saying import priced_things, things
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import Listener
from rules.own.saying.measures import Amount
from rules.own.saying.payments import GAINS, LOSSES, VERB, Where, amount_in, paid
from rules.own.saying.prices import A_RATE, IN_THE_LANGUAGE, is_loosely_grouped
from rules.own.saying.words import as_written, pieces, plain

_NOTHING = (
    r"nothing(?: (?:happens|at all|of note|gained|found|else|more))?|no (?:effect|change|result|gain|reward"
    r"|luck|win|pay|profit|loss|gold|money|[cgsx]p|refund)"
    r"|none|nil|nada|n/a|-|break(?:s)? even|(?:you |they )?(?:get|gain|earn|find|win|lose)s? nothing|0"
)
_OF_THE_LANGUAGE = (
    r"(?:tell|if|close|condition|end condition|give|use up|go to|set|remember|gain (?:an? )?(?:clue|lead))\b"
)
_BETWEEN = (
    r"[;\n]|(?<!\d),|,(?!\d{3})|\.(?= [A-Z])|!(?= )| (?:and|&|but|then|plus|\+|-) |(?<=[a-z])\+(?=\d)|:(?= )"
)
_BELONGS_TO_THE_LAST = r"(?:round(?:ed)? (?:up|down)|min|max|up to|at least|at most|a half)"
_RETRY = (
    r"(?:can(?:no|')?t|may not|no|not) (?:try|retry|retries|attempt|re-?roll)\w*(?: it| this)?(?: again)?"
    r"(?: (?:that|this|the) spell)?|(?:try again|retry)(?= (?:at|after|in|next|when))|wait"
)
_SHARE_OF_THE_GAIN = (
    r"(?:(?:you|still|only|just|gains?|earns?|gets?) )*(\d)/([1-9])(?: of)?(?: the)?"
    r"(?: (xp|pay|wages|reward|profit|gain|earnings|as much|that))?"
)
_AN_OPEN_SHARE = re.compile(
    r"(?i)^(?!tell |if ).*?(?:\b(?:all|everything) but \d.*"
    r"|\d ?% ?(?:more |extra |bonus )?xp(?= *(?:$|,|and )))"
)
# Words about a stake, which is paid before the roll.
_OF_THE_STAKE = {
    r"(?:you |they )?breaks? even|(?:get )?(?:an? )?(?:full )?refund(?:ed)?": "get the cost back",
    r"(?:you |they )?(?:win|gain|get|earn)s? 1/2 (?:as much )?again": "get 150% of the cost back",
}
BEGINS_AN_OUTCOME = re.compile(rf'(?i)(?:{GAINS}|{LOSSES})s? |[\d+"“-]|d\d|xp ')


def effects_of(listener: Listener, typed: str, where: Where) -> list[str]:
    if len(typed) > limits.EFFECT:
        raise Mistake(f"An effect has {limits.EFFECT:,} characters at most. Make two of it.")
    effects: list[str] = []
    typed = re.sub(
        r"(?i)\bback,? (?:\+|plus) ?(\d+ ?%)(?: interest| more)?(?! of)", r"back + \1 of the cost", typed
    )
    typed = re.sub(r"(?i)((?<=xp)|(?<=[cgsp]p)(?=[ /]+\d+ ?xp)) ?[ /] ?(?=\d+ ?[cgspx]p$)", " and ", typed)
    for sentence in pieces(as_written(typed), r"[;\n]"):
        if listener.makes_fields and (share := _AN_OPEN_SHARE.search(re.sub(r'"[^"]*"', "", sentence))):
            raise Mistake(
                f"I can't work out what {quoted(share[0])} comes to. Name the amount, as in gain 50 xp or "
                "get 90% of the cost back."
            )
        if usual := priced_things.as_a_gain(listener, sentence) or _as_it_stands(listener, sentence, where):
            effects.append(usual)
            continue
        takes: bool | None = None
        for clause in _clauses(listener, sentence):
            found, takes = _clause(listener, clause, where, takes)
            effects += found
    return _lines_joined(effects)


def _as_it_stands(listener: Listener, typed: str, where: Where) -> str:
    """What the rule language already reads, where it reads it in one way."""
    text = tidied(typed)
    if re.match(r"tell |if .* then |(?:give|gain) (?:a )?clue", text):
        return typed
    is_any_level = listener.about_spells and re.search(r"(?:x|times) level|\blevel x", text)
    has_two_parts = re.search(
        r"\+.*xp|xp.*\+|(?:per|/) ?\d+ ?[a-z]|^lose (?:the )?(?:cost|money)\b[^*]*$", text
    )
    if (
        listener.makes_fields
        and (is_any_level or has_two_parts or is_loosely_grouped(listener, text))
        and not IN_THE_LANGUAGE.search(text)
    ):
        return ""
    if A_RATE.search(text) or (
        where == "gain" and re.fullmatch(r"xp ?[=x*].*|(?!level)[a-z ]+ ?[+-]\d+", text)
    ):
        return ""
    forms = [typed, f"gain {typed}"] if where == "gain" and not text.startswith("-") else [typed]
    return next((form for form in forms if listener.is_an_effect(form)), "")


def _clauses(listener: Listener, sentence: str) -> list[str]:
    """`10 gp + 1d6` is one amount, and `10 gp + 50 xp` is two."""
    clauses: list[str] = []
    at = 0
    for piece in pieces(sentence, _BETWEEN):
        start = sentence.index(piece, at)
        between, at = sentence[at:start].strip(), start + len(piece)
        joined = f"{clauses[-1]} {between} {piece}" if clauses else ""
        is_a_sum = between in ("+", "-", "plus") and joined and _is_one_amount(listener, joined)
        # In “fined, 20 gp” the verb is the amount's.
        is_its_amount = (
            joined
            and between in (":", ",", "-")
            and re.fullmatch(
                rf"(?i)[^\d\"]*\b(?:{LOSSES})s?\b[^\d\"]*[:,-] \d\w* ?(?:x ?\d+ ?)?(?:[cgs]p|gold)", joined
            )
        )
        # “Two hundred and fifty” and “between 10 and 60” are one figure.
        seam = f"{clauses[-1][-40:]} and {piece[:40]}".lower() if joined and between == "and" else ""
        is_one_figure = seam and plain(seam).count(" and ") < seam.count(" and ")
        if joined and (
            is_a_sum
            or is_one_figure
            or is_its_amount
            or re.match(_BELONGS_TO_THE_LAST + r"\b", piece, re.IGNORECASE)
            or (between == ":" and re.fullmatch("(?i)xp|gold|gp", clauses[-1]))
        ):
            clauses[-1] = joined
        else:
            clauses.append(
                f"-{piece}"
                if between == "-" and clauses and re.search(r"\d", clauses[-1]) and piece[0].isdigit()
                else piece
            )
    return [part for clause in clauses for part in re.split(r'("[^"]*")', clause) if part.strip(" ()")]


def _is_one_amount(listener: Listener, typed: str) -> bool:
    found = amount_in(listener, plain(typed))
    return bool(
        found and not re.search(r"[\d+-]|plus", found[0] + found[2]) and not things.is_named(found[2])
    )


def _clause(listener: Listener, typed: str, where: Where, took: bool | None) -> tuple[list[str], bool | None]:
    """Its effects, and whether they take, which carries over to a bare amount after it."""
    typed = typed.strip()
    text = plain(typed).rstrip("!")
    if typed.startswith('"'):
        return [things.line(typed.strip('"'))], took
    for words, meant in _OF_THE_STAKE.items() if listener.has_cost and listener.makes_fields else ():
        if re.fullmatch(words, text):
            listener.remark(f"The cost is paid beforehand, so {quoted(typed)} is taken as “{meant}”.")
            return _clause(listener, meant, where, None)
    if re.fullmatch(r"(?:you |they )?marks? (?:1 )?xp", text):
        return ["gain 1 xp"], False
    if re.fullmatch(rf"{_NOTHING}|(?:you )?(?:gain|get|earn|make)s?", text):  # a verb before quoted words
        return [], took
    if re.fullmatch(r"(?:it |you |they |the work )?fail(?:s|ure|ed)?", text):
        return ["fail"], took
    if closing := _closing(listener, text):
        return [closing], took
    if (
        re.match(_OF_THE_LANGUAGE, text)
        or not re.search(r"\d", text)
        or re.match("add|take|raise|increase|reduce|lower", text)
        or IN_THE_LANGUAGE.search(text)
    ) and (usual := _as_it_stands(listener, typed, where if IN_THE_LANGUAGE.search(text) else "fail")):
        return [usual], took
    if IN_THE_LANGUAGE.search(text) and not amount_in(listener, text):
        return [
            typed if where != "gain" or re.match(rf"{_OF_THE_LANGUAGE}|gain |pay ", text) else f"gain {typed}"
        ], took
    if found := re.fullmatch(r"(?:an? )?(\d+%|\d+[ -]in[ -]\d+) chance (?:of|to|that|for) (.+)", text):
        effects, takes = _clause(listener, found[2], where, None)
        return [f"if {found[1]} then {effect}" for effect in effects], takes
    if re.search(r"\b(?:if|unless|or|except|otherwise|chance)\b", text) and re.search(r"\d", text):
        word = re.findall(r"\b(?:if|unless|or|except|otherwise|chance)\b", text)[0]
        raise Mistake(
            f"I can't read {quoted(word)} in {quoted(typed)}. Give each case its own row of results, or "
            "put words that change nothing in quotation marks."
        )
    if source := re.fullmatch(
        r"(?:(?:lose|destroys?|ruins?) (?:the )?scroll|(?:the )?scroll (?:is )?(?:destroyed|lost|consumed"
        r"|used up|ruined|crumbles))",
        text,
    ):
        return [
            "if source.kind = scroll then use up source" if listener.has_sources else things.line(source[0])
        ], took
    verb = VERB.match(text)
    takes = bool(verb[2] or verb[4]) if verb else took
    if share := re.fullmatch(_SHARE_OF_THE_GAIN, text):
        return _part_of_the_gain(listener, typed, share), False
    if found_amount := amount_in(listener, text):
        return paid(listener, typed, found_amount, where, took)
    rest = text[verb.end() :] if verb else text
    if takes and re.fullmatch(rf"{m.WHOSE}(?:{m.CASH}|{m.SPENT}|time)", rest):
        listener.remark("The cost and the time are paid beforehand, so losing them takes nothing more.")
        return [things.line(typed)], took
    is_given = bool(verb) or where == "gain" or (took is False and where != "fail")
    return [
        things.thing(
            listener, typed, rest, takes=bool(takes) and (bool(verb) or rest[:1].isdigit()), is_given=is_given
        )
    ], takes


def _part_of_the_gain(listener: Listener, typed: str, share: re.Match[str]) -> list[str]:
    """`half pay` and `half xp` go by what success brings."""
    gains = [
        re.fullmatch(r"(?i)(?:gain|earn) ([^,]+?) ?(xp)?", one.replace(",0", "0"))
        for gain in listener.gains
        for one in sentences.apart(gain)
    ]
    wanted = {"xp": ["xp"], "pay": [""], "wages": [""]}.get(share[3], ["", "xp"])
    found = [(one[1], (one[2] or "").lower()) for one in gains if one and " and " not in one[0]]
    parts = [
        f"gain {Amount(amount).atom} * {share[1]} / {share[2]} {unit}".replace("* 1 /", "/")
        for amount, unit in found
        if unit in wanted
    ]
    if not parts:
        raise Mistake(
            f"{quoted(typed)} of what? Give the amount, as in gain 25 gp or get half the cost back."
        )
    return [one.strip() for one in parts]


def _closing(listener: Listener, text: str) -> str:
    found = re.fullmatch(
        rf"(?:you |they )?(?:must |can |may )?(?:{_RETRY}) (.+?)(?: (?:before|to) (?:try|retry)\w*"
        r"(?: again)?)?",
        text,
    )
    if not found:
        return ""
    if re.fullmatch(
        r"(?:until|till|at|after|when|before)? ?(?:you |they |the |your |their )*"
        r"(?:next level|level(?:ing)?[ -]up|gain(?:ing)? (?:a|1|another) level|(?:reach )?(?:a )?new level"
        r"|this level)",
        found[1],
    ):
        return "close until next level"
    reader = AmountReader(listener, re.sub(r"^(?:for|in|after) |^(?:until )?next ", "", found[1]), "effect")
    time = reader.attempt(reader.whole)
    return f"close for {time.text}" if time and time.unit == "time" and not reader.rest else ""


def _lines_joined(effects: list[str]) -> list[str]:
    joined: list[str] = []
    for effect in effects:
        if joined and all(one.startswith(things.TELL) for one in (joined[-1], effect)):
            joined[-1] += f"{'' if joined[-1][-1] in '.!?' else ','} {effect.removeprefix(things.TELL)}"
        else:
            joined.append(effect)
    return joined
