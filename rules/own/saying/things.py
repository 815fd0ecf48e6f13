"""An outcome that is no money, XP or time: a field of the sheet, an item, or a line of text."""

import re

from rules.own.mistakes import Mistake, quoted
from rules.own.saying.amounts import AmountReader
from rules.own.saying.listener import ABILITIES, ABILITY, Listener
from rules.own.saying.measures import Amount
from rules.own.saying.nouns import A_COIN
from rules.own.saying.words import DIE, plain

TELL = "tell table: "

# What can't be put in a pack, and so is told. Any other noun that is counted or given is an item.
_NO_THING = re.compile(
    r"\b(?:new|language|proficienc(?:y|ie)|feat|skill|friend(?:ship)?|enem(?:y|ie)|rival|patron"
    r"|lore|information|knowledge|insight|reputation|renown|fame|title"
    r"|curse|hangover|advantage|disadvantage|bonus|damage|hp|hit point|exhaustion|stress|sanity|wound"
    r"|scar|tattoo|spell|cantrip|level|respect|trust|access|invitation|training|complication"
    r"|injur(?:y|ie)|harm|trauma|tick|segment"
    r"|debt|face|time|progress|point|job|romance|lover|stor(?:y|ie)|answer|piety|heat|honou?r|vision|dream|feeling|sleep|rest|nothing)s?\b"
)
# Told, unless it is counted: then the GM may want it kept.
_KEPT_OR_TOLD = re.compile(
    r"\b(?:contact|all(?:y|ie)|favou?r|rumou?r|secret|clue|lead|hint|inspiration|blessing|boon|follower"
    r"|hireling|recruit)s?\b"
)
SURELY_A_THING = re.compile(
    r"\b(?:potion|elixir|scroll|gem(?:stone)?|ration|herb|ring|sword|dagger|map|book|trinket|vial|item|pelt|ore|key|wand"
    r"|jewel|pearl|ruby|antitoxin|poison|salve|arrow|ingot|nugget|bottle|flask|kit|amulet|charm|reagent|dose"
    r"|bar|cup|goblet|chain|necklace|bracelet|idol|statue|candlestick|tooth|mirror|ink|component|bolt)s?\b"
)
# It would be told or put in a pack, where the GM meant it to be worked out.
_AN_UNREAD_AMOUNT = re.compile(
    r"\d ?(?:[cgsep]p|xp)\b|(?:%|\d/\d|double|twice|triple).*\b(?:gold|gp|xp|money|cost)"
    r"|^(?:double|triple|twice|\d/\d)(?: (?:that|it|this|pay|the \w+))?$|^(?:[cgsep]p|xp|gold)$"
    r"|\bas (?:above|below|before|much)\b|^equal to|^(?:the )?same$|^re-?roll$|^roll (?:again|twice)"
    r"|\b(?:day|week|month|year)(?:'s|s') (?:pay|wages|income|earnings|rent)\b"
)
_JOINS = (
    r"(?:of|in|for|from|to|as|at|on|by|with|and|back|again|more|extra|anyway|instead|fine|profit|reward"
    r"|loss|worth)\b"
)


def line(typed: str) -> str:
    """Braces would hold a formula, so only those around a name are kept."""
    text = re.sub(r"\{(?!(?:character|spell|source|teacher)\})([^{}]*)\}", r"(\1)", typed.strip())
    return TELL + text if text else "nothing"


def is_named(words: str) -> bool:
    return bool(re.match(rf"(?!{_JOINS})[a-z]", words))


def is_made_of_metal(amount: str, after: str) -> bool:
    """`1 silver ring` is no coin."""
    is_a_metal = re.search(r"(?:gold|silver|copper|platinum|electrum)$", amount)
    return bool(is_a_metal and is_named(after) and SURELY_A_THING.match(after))


def item(typed: str, count: Amount, name: str, *, takes: bool) -> str:
    found = re.search(re.escape(name), typed, re.IGNORECASE)
    name = re.sub("[{}]", "", found[0] if found else name)
    return f"{'use up' if takes else 'give'} {'item' if count.text == '1' else f'{count.text} items'} {name}"


def thing(listener: Listener, typed: str, text: str, *, takes: bool, is_given: bool) -> str:
    """`text` is what follows the verb, if there is one."""
    if turned := re.fullmatch(
        r"([a-z' ]+?) (?:(?:(\+|goes up by|increases by|up)|-|goes down by|drops by|down) ?|(x ?))(\d\S*"
        r"|d\d+)",
        text,
    ):
        text, takes = f"{turned[4]} {turned[1]}", not (turned[2] or turned[3]) or takes
    text = re.sub(r"^(?:an? )?(?=\d|d\d)", "", text)
    if typed.casefold().endswith(f"+{text}") and SURELY_A_THING.search(text):
        return item(typed, Amount("1"), f"+{text}", takes=False)
    rate = re.search(r" (?:per|for e\w+|each|equal to) .+|/.+", text)
    named = text[: rate.start()] if rate else text
    reader = AmountReader(listener, named, "effect")
    reader.counts_things = True
    count = reader.attempt(reader.sum) if re.match(rf"[\d(]|{DIE}|(?:level|roll) ", named) else None
    if not count and re.match(r"\d+ ?x ", named):
        count = Amount(str(reader.take(r"\d+ ?x")[0]).rstrip(" x"))  # type: ignore[index]
    has_an_article = bool(not count and reader.take(r"an?|some|the"))
    name = re.sub(
        r"^(?:% ?)?(?:(?:points?|pts?|ranks?) (?:of|in|to) |to |in )?(?:your |their )?", "", reader.rest
    )
    name = re.sub(r"^items?:? (?!of)", "", name)
    field = _field(listener, name)
    is_counted = bool(count or (rate and "equal" in rate[0]))
    if rate and (is_counted or has_an_article):
        words = (
            rate[0].replace(" equal to", "")
            if "equal" in rate[0]
            else f"{(count or Amount('1')).factor}{rate[0]}"
        )
        reader = AmountReader(listener, words.strip(), "effect")
        count = reader.whole()
        if reader.rest:
            raise reader.stuck()
    if field and (count or has_an_article):
        return _changed(field, count.text.rstrip("%") if count else "1", takes=takes)
    if count and re.match(r"scrolls?$", name) and listener.about_spells and not takes:
        return f"give {count.text} scrolls"
    head = re.split(r" (?:of|with|for|from|in) ", name)[0]
    is_either = _KEPT_OR_TOLD.search(head)
    is_told = _NO_THING.search(name if "level" in head else head) or (is_either and not count)
    is_a_thing = name and (SURELY_A_THING.search(head) or not is_told)
    if not SURELY_A_THING.search(head) and _AN_UNREAD_AMOUNT.search(text):
        raise reader.no_such_coin(re.findall(A_COIN, text)) or unread(typed)
    is_plain = (
        re.fullmatch(r"(?:\+\d )?[^\W\d][\w' -]*(?: \(.*\))?", name)
        and len(name.split()) <= 6
        and not re.match(_JOINS, name)
    )
    is_a_sentence = re.search(
        r"\b(?:is|are|was|you|your|they|their|learn|become|meet|can|gets?|has|next|until|explodes|breaks)\b|^\w+ed$",
        name,
    )
    is_offered = (
        count
        or (is_given and (has_an_article or not takes))
        or (has_an_article and SURELY_A_THING.search(head))
    )
    if (is_a_thing and is_plain and is_offered and not is_a_sentence and not typed.startswith("+")) or (
        is_plain and count and SURELY_A_THING.search(head)
    ):
        if count and "%" in count.text:
            raise Mistake(
                f"A percentage of what? Write it like 10% of your gold, or put {quoted(typed)} in "
                "quotation marks."
            )
        kept = item(typed, count or Amount("1"), name, takes=takes)
        ways = {"An item": kept, "A line of text": _with_its_dice(typed)}
        # “The festival ends” and “a dragon attacks” have the shape of a thing's name.
        may_be_a_sentence = has_an_article and (
            text.startswith("the ") or (text.startswith("a") and re.search(r" (?:\w+[^\Ws]s|the)\b", head))
        )
        is_in_doubt = is_either or may_be_a_sentence or not (count or has_an_article)
        is_open = is_in_doubt and not SURELY_A_THING.search(head)
        if is_open and listener.choose(f"thing {name}", f"What is {quoted(name)}?", ways):
            return _with_its_dice(typed)
        if count and len(name) > 1 and (hint := _slip_for_a_coin(listener, name)):
            raise Mistake(f"I can't read {quoted(name)} in {quoted(typed)}. {hint}")
        # Things that are counted take a plural, and 1d10 Occult has none.
        is_a_score = count and count.text != "1" and re.fullmatch(r"[a-z]*[a-rt-z]", name)
        is_named_so = name not in typed or re.search(rf"\b(?:to|in) {re.escape(name)}", typed)
        is_a_score = is_a_score if is_named_so or name in listener.roll.casefold() else None
        if is_a_score and count and listener.makes_fields and not (is_open or SURELY_A_THING.search(head)):
            ways = {"A number on the sheet": f"add {count.text} to {name}", "An item": kept}
            if not listener.choose(f"score {name}", f"What is {quoted(name)}?", ways):
                return _changed(listener.field(name), count.text, takes=takes)
        return kept
    if _AN_UNREAD_AMOUNT.search(text):
        raise unread(typed)
    return told(listener, typed)


def told(listener: Listener, typed: str) -> str:
    """Words about a figure, a time or a loss may be meant as a rule, so the GM hears that they are none."""
    if re.search(r"\d|\b(?:hour|day|week|month|level|lose|again|retry)s?\b", plain(typed)):
        listener.remark(f"{quoted(typed)} is only told, and changes nothing on the sheet.")
    return _with_its_dice(typed)


def _changed(field: str, number: str, *, takes: bool) -> str:
    return f"take {number} from {field}" if takes else f"add {number} to {field}"


def unread(typed: str) -> Mistake:
    return Mistake(
        f"I can't work out what {quoted(typed)} comes to. Write it in full, as in gain 50 gp, or put words "
        "that change nothing in quotation marks."
    )


def _with_its_dice(typed: str) -> str:
    return re.sub(r"(?i)\b\d*d\d+(?: ?\+ ?\d+)?\b", r"{\g<0>}", line(typed), count=1)


def _field(listener: Listener, name: str) -> str:
    bare = re.sub(r" (?:score|skill|points?|ranks?)$", "", name)
    if re.fullmatch(ABILITY, bare):
        return listener.known(bare) or ("intelligence" if ABILITIES[bare[:3]] == "intelligence" else "")
    found = listener.known(name) or listener.known(bare)
    if found in listener.all_fields or found in listener.remembered:
        return found
    return "level" if re.fullmatch("levels?", name) else ""


def _slip_for_a_coin(listener: Listener, name: str) -> str:
    if re.fullmatch(r"[cgsep]p|(?:gold|silver|copper|electrum|platinum)(?: pieces?| coins?)?", name):
        return f"These rules have no such coin. Their main one is {listener.main_coin}."
    if slip := listener.slip_for(name, listener.all_fields):
        return f"Did you mean {quoted(slip)}? For a thing, write “give item {name}”."
    if re.fullmatch(r"[a-z]{2}|gpp|glod|godl|gld|gols", name) and name != "ox":
        return f"Did you mean {listener.main_coin} or xp? For a thing, write “give item {name}”."
    return ""
