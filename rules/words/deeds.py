"""An activity's name as a person would say it: “Brew healing potions”, “brewing healing potions”."""

import re
from dataclasses import dataclass

from rules.words.text import SPELL, plain, strong

# These can be said of a character as they stand: "works", "orders armour".
_ALONE = re.compile(
    "work|labou?r|train|study|rest|relax|recuperate|carouse|gamble|pray|meditate|hunt|forage|fish|beg|busk"
    "|perform|explore|travel|teach|practi[sc]e"
)
_WITH_A_THING = re.compile(
    "order|commission|buy|sell|decipher|hire|brew|build|forge|make|repair|gather|visit|write|bribe|tame"
    "|recruit|throw"
)
_OTHER_VERBS = re.compile("craft|earn|enchant|invest|learn|copy|scribe|find|seek|raise|cast|mend|sow|spread")
# After these, an unknown first word is taken for a verb.
_OPENS_A_THING = re.compile(r"(?:an?|the|some|your|up) ")
_LEADS_A_NOUN = re.compile(r".*(?:ing|[^s]s)|at|in|on|to|by|for|of|off|up|down|over|under|after|before|into")
_OF_A_SPELL = ("copy", "learn", "research", "invent", "study", "transcribe", "rewrite", "inscribe", "master")
_BY_KIND = {
    "research": ("research", "{}"),
    "learning": ("learn", "{}"),
    "scrolls": ("scribe", "a scroll of {}"),
    "grimoires": ("write", "{} into a book"),
}
_HOLDS_A_SPELL = re.compile(r"(?i).*\b(?:potion|oil|wand|scroll|staff|rod|ring)s?")


@dataclass(frozen=True)
class Deed:
    verb: str  # empty where the name is a noun, such as Carousing
    thing: str

    @property
    def title(self) -> str:
        """As in "Copy Salt Circle"."""
        return self._said(self.verb.capitalize())

    @property
    def to_do(self) -> str:
        """To follow "will"."""
        return self._said(self.verb) if self.verb else f"do {self.doing}"

    @property
    def doing(self) -> str:
        """To follow "begins" or "spends a week on"."""
        return self._said(_with_ing(self.verb))

    @property
    def heading(self) -> str:
        """As in "Copying Salt Circle"."""
        return self._said(_with_ing(self.verb).capitalize())

    def of(self, owner: object) -> str:
        return f"{owner}'s {'work ' if self.verb and self.thing else ''}{self.doing}"

    def _said(self, verb: str) -> str:
        words = f"{verb} {self.thing}".strip()
        return words if SPELL in words else strong(plain(words))


def named(name: str) -> Deed:
    first, _, thing = (name if SPELL in name else plain(name)).partition(" ")
    verb = first.casefold()
    if not thing:
        is_a_verb = _ALONE.fullmatch(verb)
    elif _OPENS_A_THING.match(thing):
        is_a_verb = re.fullmatch("[a-z]{3,}", verb) if not _LEADS_A_NOUN.fullmatch(verb) else None
    elif _ALONE.fullmatch(verb):  # "Study with a mentor", but not "Rest day"
        is_a_verb = re.match("(?:with|at|in|for|on|as|under) ", thing)
    else:
        is_a_verb = _WITH_A_THING.fullmatch(verb) or _OTHER_VERBS.fullmatch(verb)
    return Deed(verb, thing) if is_a_verb and not thing.startswith("of ") else Deed("", name)


def on_a_spell(name: str, kind: str, spell: object) -> Deed:
    """By the rule's own verb if it has one, and otherwise by what its kind of work does."""
    first = name.partition(" ")[0].casefold()
    verb = next((one for one in _OF_A_SPELL if first in (one, _with_ing(one))), "")
    if verb and kind != "scrolls":
        return Deed(verb, str(spell))
    if kind in _BY_KIND:
        verb, thing = _BY_KIND[kind]
        return Deed(verb, thing.format(spell))
    deed = named(name)
    joint = "of" if _HOLDS_A_SPELL.fullmatch(name) else "with"
    return Deed(deed.verb, f"{deed.thing} {joint} {spell}".strip())


def as_a_verb(name: str) -> str:
    """As in "works" or "orders armour". Empty for a name that can't be said so."""
    first, _, thing = name.partition(" ")
    verb = first.casefold()
    if not (_WITH_A_THING if thing else _ALONE).fullmatch(verb) or thing.startswith("of "):
        return ""
    ending = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("sh", "ch")) else "s")
    return f"{ending} {thing}".strip()


def _with_ing(verb: str) -> str:
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]|travel", verb):
        return f"{verb}{verb[-1]}ing"
    return verb and re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", verb)) + "ing"
