"""A roll as it is said: who rolls what, against which target, and which way."""

import re
from functools import partial

from rules.own.formulas.grammar import tidied
from rules.own.mistakes import Mistake, quoted
from rules.own.saying import chances, pools
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import ABILITIES, ABILITY, Listener, TwoReadings
from rules.own.saying.nouns import SKILL
from rules.own.saying.prices import IN_THE_LANGUAGE
from rules.own.saying.words import AND_LESS, AND_MORE, DIE, cut_out, has_a_range, pieces, plain

_LOW, _HIGH = (
    "(?:under|below|less(?: than)?|lower(?: than)?)",
    "(?:over|above|more(?: than)?|higher(?: than)?|greater(?: than)?|beats?|exceeds?)",
)
_SAME = "(?:equal(?:s| to)?|at|meets?|match(?:es)?|ties?)"
_DC = r"(?:dc|tn|dv|difficulty(?: class)?|target(?: number)?)(?![a-z])(?: of| is| equal to| equals| ?[:=])?"
_VS = r"(?:vs?\.?|versus|against|(?:opposed|contested) by)(?![a-z])"
# Tried in this order. Those with no sign of their own are settled by what stands on either side.
_BEFORE_A_TARGET = {
    rf"<=|=<|\b(?:{_SAME} or {_LOW}|{_LOW} or {_SAME}|at most|up to|not? {_HIGH})\b": "<=",
    rf">=|=>|\b(?:{_SAME} or {_HIGH}|{_HIGH} or {_SAME}|at least|minimum(?: of)?|not? {_LOW})\b": ">=",
    rf"(?:\b(?:{_VS}|beat(?:s|ing)?) (?:an? |the )?)?\b{_DC}": ">=",
    r"<|\b(?:strictly (?:under|below)|(?:less|lower) than)\b": "<",
    r"(?<!or )(?<!and )\b(?:under|below)\b": "under",
    r">|(?<!or )(?<!and )\b(?:strictly )?(?:over|above|(?:more|higher|greater|better) than|beat(?:s|ing)?"
    r"|exceed"
    r"(?:s|ing)?)\b": ">",
    rf"\b{_VS}": "vs",
}
_NEEDS = r"\b(?:need(?:s|ing)?|to hit|hit|reach(?:es|ing)?|meet)\b"
_CHECK = r"\b(?:(?:ability|skill) )?(?:checks?|tests?|saving throw|saves?|rolls?)\b"
_SMALL_WORDS = (
    r"\b(?:make|makes|rolling|throw|must|should|you|they|have to|has to|needs?|needed|needing|required|get"
    r"|an?|the"
    r"|on|with|using|of(?! hand| the spell| spell)|to|is|means|for|if|and|it|at|total|result|flat|straight"
    r"|plain|unmodified|single"
    r"|succe(?:eds?|ss|ssful)|pass(?:es)?|wins?|works|opposed|contested|be|rolled|hits?"
    r"|score(?= of)|die)\b|[:;@]|\bw/"
)
_FAILS = r"\b(?:fail(?:s|ure|ed)?|botch(?:es)?|mishap)\b"
_TWICE = r"(?:roll(?:ed)? )?(?:twice|2d20),? (?:and )?keep (?:(highest)|lowest)"
_ADVANTAGE = r"\(?\b(?:with |at |w/ ?)?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?)\b\.?\)?"
_AN_OUTCOME = (
    r"(?:you |they )?(?:gain|earn|receive|give|lose|pay)s? "
    r"(?!(?:on|if|when|with|by|unless)\b|\d+ ?(?:%|in\b))"
)
_D66 = r"(?i)\b1?d66\b"
_OPPOSITE = {">=": "<", ">": "<=", "<=": ">", "<": ">=", "=": "!="}
_GRADES = {"very easy": 5, "easy": 10, "medium": 15, "moderate": 15, "very hard": 25, "hard": 20}
_PERCENTILE_SKILL = 20  # a field that starts above this is rolled under on a d100


def roll_of(listener: Listener, typed: str, *, needs_a_target: bool) -> str:
    if re.search(_D66, typed):
        choices = {"Two d6, from 11 to 66": "10 * d6 + d6", "One die of 66 sides": "d(66)"}
        typed = re.sub(_D66, [*choices.values()][listener.choose("d66", "Which d66 is it?", choices)], typed)
    text, term = plain(typed), listener.formula(typed)
    if re.fullmatch(
        r"no(?: (?:roll|check))?(?: needed| required)?|auto(?:matic)?(?: success)?|always succeeds|n/a", text
    ):
        return ""
    if term and not _may_be_misread(
        listener, tidied(typed), rolls=term.rolls or term.kind in ("share", "mix")
    ):
        return typed
    if re.match(_AN_OUTCOME, text):
        raise Mistake(
            f"{quoted(typed)} is what comes of the work, so put it under Results, or gain. A roll is like "
            "DC 15 Arcana, 2 in 6 or 85%."
        )
    try:
        return (
            chances.chance_of(listener, text)
            or pools.pool_of(listener, text, needs_a_target=needs_a_target)
            or _check(listener, text, needs_a_target)
        )
    except TwoReadings:
        raise
    except Mistake:
        if IN_THE_LANGUAGE.search(text):
            return typed
        raise


def lacks_its_die(text: str) -> bool:
    return bool(re.search(r"\b(?:dc|vs|against)(?![a-z])", text)) and not re.search(rf"{DIE}|d\(", text)


def _may_be_misread(listener: Listener, text: str, *, rolls: bool) -> bool:
    if not rolls:
        return lacks_its_die(text) or (listener.makes_fields and not IN_THE_LANGUAGE.search(text))
    if re.search(r"\bon d\d", text):  # 4+ on d6, where the language would take “on” for a yes
        return True
    if not listener.makes_fields:
        return False
    if re.search(r"re-?roll(?:ing)? ?[2-9]", text):  # the language would roll all below it again too
        return True
    adds_an_ability = re.search(rf"\+ ?(?:{ABILITY})\b|^(?:{ABILITY}) ?\+", text) and "d100" not in text
    is_either_way = (
        re.fullmatch(rf"1?d(?:100|%) {_VS} .*|\d*d\d+ {_VS} (?:{ABILITY})", text) and "dc" not in text
    )
    is_any_level = listener.about_spells and re.search(r"(?:dc|vs|against).*(?<!spell.)(?<!ter )level", text)
    return bool(adds_an_ability or is_either_way or is_any_level or has_a_range(text))


def _check(listener: Listener, typed: str, needs_a_target: bool) -> str:
    typed = re.sub(r"^roll ?\+ ?", "2d6 + ", typed)  # as a move is written
    typed = re.sub(r"\bmiss(?:es)? on (?:an? )?(\d+)(?:-$| or less)", r"fails on \1 or less", typed)
    typed = re.sub(r", \+(?=\d+ or )", ", ", typed)
    typed, is_natural = re.subn(r"\bnat(?:ural)? ?(?=\d)", "", typed)
    typed = re.sub(r"\b(?:with no|without|no) (?:dis)?advantage", "", typed)
    twice, text = cut_out(_TWICE, typed)
    if not twice:
        twice, text = cut_out(_ADVANTAGE, text)
    text = re.sub(
        rf"\b(?:{ABILITY}) ?(?:check )?\((?!{_DC}|{_VS}|\d|d\d|roll|under)([a-z' ]+)\)", r"\1 check", text
    )  # Int (Arcana)
    text = re.sub(rf"(?<=[a-z]) ?\((?:{ABILITY})\)", " check", text)
    text = re.sub(
        r"\b(knowledge|craft|profession|perform|lore|art|science) ?\((?!dc)([a-z ]+)\)",
        partial(_speciality, listener),
        text,
    )
    text = re.sub(r"\banything (?:but|except)|(?<=, )not(?= an? \d)", "fails on", text)
    if simple := _on_percentile_dice(listener, text) if needs_a_target and not twice else "":
        return simple
    if grade := re.search(rf"\b({'|'.join(_GRADES)})\b(?: (?:dc|difficulty)(?! ?\d))?", text):
        text = text.replace(grade[0], " ") + (
            "" if re.search(rf"{_DC} ?\d", text) else f", dc {_GRADES[grade[1]]}"
        )
    if re.search(r"[a-z](?: or |/)[a-z]", text):
        text = re.sub(
            r",? ?\(?\b(?:whichever(?: one)? is (?:higher|better|best)|(?:player'?s|your) choice"
            r"|keep highest(?=\)|$)(?<!\d keep highest))\)?",
            " ",
            text,
        )
    if save := re.fullmatch(
        rf"(?:make an? |roll an? )?(?:save|saving throw) {_VS} ({SKILL})( ?[+-] ?\d+)?", text
    ):
        name = listener.known(f"save vs {save[1]}") or listener.known(save[1]) or listener.known("save")
        return f"d20{save[2] or ''} >= {name or listener.field(f'save vs {save[1]}', '15')}"
    fails, text = cut_out(_FAILS, text)
    is_a_check = bool(re.search(rf"{_CHECK.replace('|rolls?', '')}|[a-z] roll\b", typed))
    sign, target, text = _target(listener, text)
    total = _total(
        listener, text, is_a_check=is_a_check, is_under=sign in ("<", "<=") and not fails and needs_a_target
    )
    if (bonus := re.fullmatch(r"(\w+) \+ (\d+)", total)) and listener.default_of(bonus[1]) == int(bonus[2]):
        total = bonus[1]  # Arcana +6 only repeats what the sheet says
    if is_natural and re.search("[+-]|[a-z]{3}$", total):
        raise Mistake("A natural roll has no bonus. Write it like d20, 18+ or DC 15 Arcana, natural 1 fails.")
    has_dice = bool(re.search(DIE, total))
    if sign == "vs":
        sign = _which_way(listener, total, target)
    if not sign and (needs_a_target or not has_dice):
        total, sign, target = _with_no_target(listener, total, needs_a_target)
    elif not has_dice:
        total = _with_a_die(listener, total, sign, target, typed)
    if twice:
        is_better = bool(twice[1]) != (sign in ("<", "<=") and "keep" not in twice[0])
        total, found = re.subn(
            r"(?<![\w)])1?(d\d+)",
            rf"2\1 keep {'highest' if is_better else 'lowest'}"
            if sign in ("<", "<=")
            else rf"\1 with {'' if is_better else 'dis'}advantage",
            total,
            count=1,
        )
        if not found:
            raise Mistake("Advantage is for one die. With more, write it like 3d6 keep highest 2.")
    if fails and sign not in _OPPOSITE:
        raise Mistake(f"I can't read {quoted(fails[0])} in {quoted(typed)}. Write it like d6, fails on 1-2.")
    return f"{total} {_OPPOSITE[sign] if fails else sign} {target}" if sign else total


def _speciality(listener: Listener, named: re.Match[str]) -> str:
    """`Knowledge (arcana)` is whichever of its names a sheet has."""
    whole = f"{named[1]} {named[2]}"
    return listener.known(whole) or listener.known(named[2]) or listener.known(named[1]) or whole


def _on_percentile_dice(listener: Listener, text: str) -> str:
    """`INT x 5` and `a hard Library Use roll`, which name no die and no way to roll it."""
    bare = " ".join(re.sub(rf"{_CHECK}|\b(?:make|an?|on|1?d100)\b|[(),]", " ", text).split())
    if found := re.fullmatch(rf"({ABILITY}) ?[x*] ?([1-9])", bare):
        return f"d100 <= {listener.ability(found[1], 'score')} * {found[2]}"
    found = re.fullmatch(r"(regular|hard|extreme) (.+)", bare)
    if found and _is_percentile(listener, skill := listener.known(found[2])):
        return f"d100 <= {skill}" + {"hard": " / 2", "extreme": " / 5"}.get(found[1], "")
    is_an_ability = found and re.fullmatch(ABILITY, found[2])
    is_open = found and (is_an_ability or (re.fullmatch(SKILL, found[2]) and not skill))
    if found and is_open and found[1] == "hard" and text.endswith(" roll"):
        ways = {
            "d20 plus the skill, against DC 20": f"DC 20 {found[2]}",
            "d100, at or under half the skill": f"d100 under half {found[2]}",
        }
        if listener.choose("hard", "What is a hard roll?", ways):
            score = listener.ability(found[2], "score") if is_an_ability else listener.field(found[2], "10")
            return f"d100 <= {score} / 2"
    return ""


def _target(listener: Listener, text: str) -> tuple[str, str, str]:
    """The sign, the target, and the words that are left."""
    for pattern, sign in _BEFORE_A_TARGET.items():
        if found := re.search(pattern, text):
            before, after = text[: found.start()], text[found.end() :]
            if sign == "under" and not re.sub(rf"{_CHECK}|{_SMALL_WORDS}|\d*{DIE}|[ ,()]", "", after):
                dice = " ".join(re.findall(rf"\d*{DIE}", text))  # Int check, roll under
                before, after = dice, re.sub(rf"{_CHECK}|\d*{DIE}|[,()]|^(?:make )?an? ", " ", before)
            is_the_sheets = not re.search(_DC, found[0]) and not re.sub(
                rf"{_CHECK}|{_SMALL_WORDS}|\d*{DIE}|[ ,()\d+-]", "", before
            )
            reader = AmountReader(
                listener,
                re.sub(rf"^ ?(?:an? |the )?(?:{_DC})?", "", after).strip(),
                "roll",
                ability="score",
                skills="10" if is_the_sheets else "",
            )
            target = reader.whole().text
            if less := re.fullmatch(r"([a-z ()']+?),? (?:minus|less|reduced by) (.+)", reader.rest):
                lowered = f"{before} {less[1]}, {found[0]} {target} minus {less[2]}".strip()
                ways = {"The target": lowered, "The roll": f"{less[1]} - {less[2]} vs {target}"}
                if not listener.choose("less", f"What does {quoted(less[2])} come off?", ways):
                    return _target(listener, lowered)
            if way := reader.take(rf"({AND_LESS})|\+$|\+(?= ?[a-z,)])|{AND_MORE}"):
                sign = "<=" if way[1] else ">="
            if sign == "under":
                choices = {
                    f"{target} or less": f"{target} or less",
                    f"Less than {target}": f"less than {target}",
                }
                is_open = target.isdecimal() and "roll under" not in text
                sign = (
                    "<"
                    if is_open and listener.choose("under", f"Does {target} itself pass?", choices)
                    else "<="
                )
            return sign, target, f"{before} , {reader.rest}"
    found, rest = cut_out(rf"(?<![\w.])(\d+)(?:st|nd|rd|th)? ?(?:({AND_LESS})|{AND_MORE})", text)
    if found:
        return "<=" if found[2] else ">=", found[1], rest
    if found := re.fullmatch(rf"(.*?(?:,|{_NEEDS}|\broll\b)|)([^,]+?) (?:({AND_LESS})|{AND_MORE})(.*)", text):
        return _target(listener, f"{found[1]} , {found[4]} {'<=' if found[3] else '>='} {found[2]}")
    return _faces(text)


def _faces(text: str) -> tuple[str, str, str]:
    """`1-2 on a d6`, `succeeds on a 5 or 6`, `need 12`."""
    listed = r"\d+(?:(?: ?- ?| to |,? or |, ?)\d+(?!d))*"
    found, rest = cut_out(
        rf"(?:\bon|\bis|\broll|{_NEEDS}|,|:) (?:an? )?({listed})(?![\w%]| ?[+*x-])|"
        rf"(?:^(?:roll )?(?:an? )?|^[a-z' ]+ )({listed})(?= on |$)",
        text,
    )
    if not found or re.search(
        r"(?:highest|lowest|x|plus|minus|times|per|add) $", text[: found.start(found.lastindex or 0)]
    ):
        return "", "", text
    rest = f"{text[: found.start(2)]} , {text[found.end() :]}" if found[2] else rest
    numbers = [100 if one == "00" else int(one) for one in re.findall(r"\d+", found[1] or found[2])]
    low, high = numbers[0], numbers[-1]
    die = re.search(r"(\d*)d(\d+)", rest)
    least, most = (int(die[1] or 1), int(die[1] or 1) * int(die[2])) if die else (1, 20)
    if numbers != sorted(numbers) or (not re.search("-|to", found[0]) and len(numbers) != high - low + 1):
        return "in", f"({', '.join(map(str, numbers))})", rest
    if low <= least:
        return "<=", str(high), rest
    if high >= most or (low == high and not re.match(r"on|is|roll|\d|an? ", found[0])):
        return ">=", str(low), rest
    return "in", f"({', '.join(map(str, range(low, min(high, low + 100) + 1)))})", rest


def _total(listener: Listener, text: str, *, is_a_check: bool, is_under: bool) -> str:
    """What is rolled and added, without a die where none was named."""
    for save in re.findall(rf"\b({SKILL}?) (?:save|saving throw)\b", text):
        word = save.split()[-1]
        forms = (word, word[:3], ABILITIES.get(word[:3], word))
        if name := next(filter(None, (listener.known(f"{form} save") for form in forms)), ""):
            text = re.sub(rf"\b{re.escape(word)} (?:save|saving throw)", name, text)
    text = re.sub(r"\bsleight of hand\b", "sleight_of_hand", text)
    text = re.sub(r"\b(?:the )?(?:best|higher|better|highest) of (.+?) (?:and|or) ", r"\1 or ", text)
    text = re.sub(
        r"(?<=[a-z]{3})/(?=[a-z]{3})(?!lev|lvl)",
        " or ",
        re.sub(r"\b(?:and )?add(?:ing)?\b|\bplus\b", "+", text),
    )
    text = re.sub(r"(?:with |w/ )?(?:an? )?([+-]\d+) (?:bonus|penalty)", r"\1", text)
    text = re.sub(r"(?<=\d/\d) of |(?<=[+-]) ?(?:the|an?) ", " ", text)
    text = re.sub(rf"{_CHECK}|{_SMALL_WORDS}", ",", text)
    text = re.sub(r"\(([^()]*,[^()]*|\d*d\d+)\)", r",\1,", text)
    text = re.sub(r"(?<![,\s])[,\s]+or[,\s]+", " or ", re.sub(r"([+-])[,\s]+", r"\1 ", text))
    text = re.sub(r"^[,\s]*([a-z][a-z' ]+), ([a-z' ]+(?: or [a-z' ]+))", r"\1 or \2", text)
    text = re.sub(rf"({DIE}) (?=[a-z])(?!x\b|keep|drop|reroll|times|minus|per|less)", r"\1,", text)
    parts = sorted(
        (one.strip(" -") if one.endswith("-") else one for one in pieces(text, ",")),
        key=lambda one: (one[0] in "+-" if one else 0, not re.search(DIE, one)),
    )
    parts = [part for part in parts if part]
    terms: list[str] = []
    has_dice = bool(re.search(DIE, text))
    for part in parts:
        is_added = part[0] in "+-"
        is_beside_dice = len(terms) == 1 and has_dice and not re.search(rf"{DIE}|^\d", part)
        if terms and not is_added and not is_beside_dice:
            raise AmountReader(listener, part, "roll").stuck()
        is_a_title = is_beside_dice and not is_added and is_a_check and re.fullmatch(SKILL, part)
        if is_a_title and (is_under or re.search("[+-]", parts[0])):  # Int check: d20 + 3
            listener.remark(f"{quoted(part)} is taken as the name of the roll, and adds nothing more to it.")
            continue
        is_new_skill = is_a_check or is_added or not terms
        ability = "modifier" if is_a_check or not has_dice else ""
        term = _best_of(listener, part.lstrip("+- "), ability, skills=is_new_skill)
        terms.append(f"{'-' if part[0] == '-' else '+'} {term}")
    return " ".join(terms).removeprefix("+ ")


def _best_of(listener: Listener, text: str, ability: str, *, skills: bool) -> str:
    text = re.sub(r"\b(?:(?:caster|character) )?(?<!spell.)(?:level|lvl)\b(?! of)", "character level", text)
    options = []
    for one in pieces(text, " or "):
        reader = AmountReader(listener, one, "roll", ability=ability, skills="0" if skills else "")
        options.append(reader.whole().text)
        if reader.rest:
            raise reader.stuck()
    if len(options) < 2:
        return "".join(options)
    dice, plus, first = options[0].rpartition(" + ")
    listener.remark("Of several skills, the character's best is rolled.")
    return f"{dice}{plus}max({', '.join([first, *options[1:]])})"


def _is_percentile(listener: Listener, formula: str) -> bool:
    names = [name for name in re.findall(r"[a-z_]+", formula) if not re.fullmatch(ABILITY, name)]
    is_large = any((listener.default_of(name) or 0) > _PERCENTILE_SKILL for name in names)
    return (
        is_large
        or bool(re.search(r"%|\* [3-5]\b|\b[3-5] \*", formula))
        or (formula.isdecimal() and int(formula) > _PERCENTILE_SKILL)
    )


def _which_way(listener: Listener, total: str, target: str) -> str:
    is_a_score = re.fullmatch(r"\d*d\d+", total) and re.fullmatch(ABILITY, target)
    if not is_a_score and not (re.fullmatch("1?d100", total) and not re.search(DIE, target)):
        return ">="
    choices = {"At or under it": f"{total} <= {target}", "At or over it": f"{total} >= {target}"}
    return ("<=", ">=")[listener.choose("way", f"Which {total} passes against {target}?", choices)]


def _with_a_die(listener: Listener, bonus: str, sign: str, target: str, typed: str) -> str:
    if re.search(r"[<>=]", typed) and re.fullmatch(r"level|money|xp|[\d +-]+", bonus):
        raise Mistake(
            f"{quoted(typed)} rolls no die. Add one, as in d20 + level >= 15, or put it under needs."
        )
    die = (
        "d100"
        if (sign in ("<", "<=") or not bonus)
        and _is_percentile(listener, target)
        and not re.search(_DC, typed)
        else "d20"
    )
    return f"{die} {bonus if bonus.startswith('-') else f'+ {bonus}'}" if bonus else die


def _with_no_target(listener: Listener, total: str, needs_a_target: bool) -> tuple[str, str, str]:
    """`Library Use roll` is rolled under. `Athletics check` gives a number, if anything reads one."""
    skill = re.sub(r"^1?d100 \+ (?=[a-z_]+$)", "", total)
    if not re.search("[a-z]", skill) or (re.search(DIE, skill) and needs_a_target):
        raise Mistake(
            f"Nothing comes of that roll. Give it a target, as in {total or 'd20'} >= 10, or a table of "
            "results."
        )
    if needs_a_target and (skill != total or _is_percentile(listener, skill)):
        return "d100", "<=", skill
    if not needs_a_target:
        return f"d20 + {total}", "", ""
    score = re.sub(r"modifier\((\w+)\)", r"\1", total)
    under = {f"Roll {die} at or under the score": (die, "<=", score) for die in ("d20", "d100")}
    over = {f"Add it to d20, against DC {dc}": (f"d20 + {total}", ">=", str(dc)) for dc in (10, 15, 20)}
    ways = over | under if score == total else under | over
    choices = {label: " ".join(way) for label, way in ways.items()}
    question = f"What does a roll of {score.replace('_', ' ')} need?"
    return list(ways.values())[listener.choose("target", question, choices)]
