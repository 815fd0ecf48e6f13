"""What the menus of the home and the desk list. Each entry runs a command, and asks for its options."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.play import repeating
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.world.items import Kind
from rules.world.wizards import COMMAND, Activity

When = Callable[[Scene], object]


@dataclass(frozen=True)
class Entry:
    label: str
    command: str
    # The options to ask for, in order. One with ? may be skipped, and one with ! is typed, not picked.
    asks: str = ""
    note: str = ""  # left out, it is the move's price
    when: When = lambda scene: True
    by_the_rules: bool = False  # it is listed only where the rules have a verb of the command's name
    switches: tuple[str, ...] = ()  # options that it turns on

    @property
    def key(self) -> str:
        """Menus carry this, so one that was posted keeps working while its command and options do."""
        return " ".join((self.command, *self.asks.split(), *self.switches))

    @property
    def verb(self) -> str:
        return self.command.replace(" ", ".")


def _move(label: str, command: str, asks: str = "", note: str = "", when: When = lambda scene: True) -> Entry:
    return Entry(label, command, asks, note, when, by_the_rules=True)


def _holds(*kinds: Kind) -> When:
    return lambda scene: any(not kinds or item.kind in kinds for item in scene.held())


def _at_work(activity: Activity) -> When:
    return lambda scene: any(project.activity == activity for project in scene.wizard.projects)


def _runs(activity: Activity) -> When:
    return lambda scene: scene.wizard.caster and Rulebook.of(scene).runs(activity)


def _lists(option: str) -> When:
    """Whether the rules suggest anything for one of their own options."""

    def has_any(scene: Scene) -> bool:
        hooks = (chapter.suggestions.get(option) for chapter in Rulebook.of(scene).in_play(scene.wizard))
        return any(any(hook(scene)) for hook in hooks if hook)

    return has_any


def _casts(scene: Scene) -> bool:
    return scene.wizard.caster


def _knows_spells(scene: Scene) -> bool:
    return bool(scene.wizard.known)


def _has_others(scene: Scene) -> bool:
    wizard = scene.wizard
    return any(one.player_id == wizard.player_id and one.id != wizard.id for one in scene.world.playing)


FREE = "Free, and takes no time"
ODDS = "Your chance, and the likely price and time"
WEEKLY = "A standing order, which goes on every week"
BY_SPELL = "The price and time go by the spell"
QUOTED = "You see the price and time before you confirm"
_WORK: dict[Activity, tuple[str, str]] = {
    "research": ("research", "time? money?"),
    "learning": ("learning a spell", "time?"),
    "scrolls": ("a scroll", ""),
    "grimoires": ("a book", ""),
    "other": ("an activity", "time?"),
}
_HAS_BOOK, _HAS_SCROLL, _RESEARCHES = _holds("grimoire", "notes"), _holds("scroll"), _at_work("research")

CREATE = "wizard create"  # it has a form of its own, which also takes a file
CLAIM = Entry("Play one that the GM made", "wizard claim", "wizard", "Pick from those who have no player")
SWITCH = Entry("Switch character", "wizard use", "wizard", "Play another of your own", _has_others)
SHOP = Entry("Shop", "gear shop", "", "What is for sale, and its price")
SELL = Entry("Sell something", "gear sell", "item count?", "You see the price first", _holds())
GIVE = Entry("Give something away", "gear give", "item to", "Gear, a book or a scroll", _holds())

HOME = {
    "Spells and books": (
        _move("Research a spell", "research start", "spell", BY_SPELL),
        _move("Research a spell that you describe", "research start", "description spell?! level?", BY_SPELL),
        _move("Study for research", "research study", "subject", QUOTED),
        _move("Buy dice", "research buy", "die count?", "The price goes by the die"),
        _move("Use another wizard's notes", "research notes", "item", QUOTED, _holds("notes")),
        _move("Buy another try at research", "research enhance"),
        _move("Learn or copy a spell", "learn start", "spell", BY_SPELL),
        _move("Pick free spells", "learn free", "spells"),
        _move("Cast a spell for the first time", "learn cast", "spell", QUOTED, _knows_spells),
        _move("Be tested for aptitude", "learn aptitude"),
        _move("Forget a spell", "learn forget", "spell", QUOTED, _knows_spells),
        _move("Relearn a spell", "learn relearn", "spell", QUOTED, _knows_spells),
        _move("Scribe a scroll", "scroll scribe", "spell", BY_SPELL, _knows_spells),
        _move("Identify a scroll", "scroll identify", "scroll", QUOTED, _HAS_SCROLL),
        Entry("Cast from a scroll", "scroll use", "scroll", "It uses the scroll up", _HAS_SCROLL),
        _move("Make a book", "grimoire commission", "title size? form? theme?", QUOTED),
        _move("Write a spell into a book", "grimoire inscribe", "grimoire spell", BY_SPELL, _HAS_BOOK),
        _move("Copy a book", "grimoire copy", "grimoire", QUOTED, _HAS_BOOK),
        _move("Identify what is in a book", "grimoire identify", "grimoire", QUOTED, _HAS_BOOK),
        Entry("Open a book", "grimoire show", "grimoire", "Its spells and its history", _HAS_BOOK),
        Entry("Pack books for the road", "grimoire pack", "", "Choose which ones you carry", _HAS_BOOK),
        Entry("Library", "grimoire library", "", "Your shelf, and the tomes that you have heard of"),
        Entry("Print a book", "grimoire print", "grimoire?", "A PDF of a book, or of your spells", _casts),
        Entry("Spell list", "spell list", "", "The spells that you know of"),
        Entry("Look up a spell", "spell show", "spell", "What it does, and your ways to it"),
        Entry("Report strange magic", "research sighting", "what", "Tell the GM what you saw", _casts),
    ),
    "Plans, odds and work under way": (
        Entry("Begin an activity", "downtime start", "activity", QUOTED, _lists("activity")),
        Entry("Help with another's work", "downtime join", "project", QUOTED, _lists("joinable")),
        Entry(
            "Plan: keep at your work",
            "downtime plan",
            "project budget?",
            WEEKLY,
            lambda scene: scene.wizard.projects,
        ),
        Entry(
            "Plan: repeat something",
            "downtime plan",
            "project budget?",
            WEEKLY,
            repeating.names,
            switches=("repeat",),
        ),
        Entry("Plan: queue what comes next", "downtime plan", "then budget?", WEEKLY),
        Entry(
            "End the standing order",
            "downtime plan",
            "",
            "Work stops going on by itself",
            lambda scene: scene.wizard.order,
        ),
        *(
            Entry(f"Work on {what}", f"{COMMAND[kind]} work", f"project {amounts}", QUOTED, _at_work(kind))
            for kind, (what, amounts) in _WORK.items()
        ),
        _move("Roll for research", "research roll", "project dice? into?", QUOTED, _RESEARCHES),
        _move("Shelve research", "research shelve", "project", FREE, _RESEARCHES),
        _move("Resume research", "research resume", "project", QUOTED, _RESEARCHES),
        *(
            Entry(f"Give up {what}", f"{COMMAND[kind]} abandon", "project", "You confirm it", _at_work(kind))
            for kind, (what, _) in _WORK.items()
        ),
        Entry("Odds of research", "research odds", "spell?", ODDS, _runs("research")),
        Entry("Odds of learning a spell", "learn odds", "spell?", ODDS, _runs("learning")),
        Entry("Odds of a scroll", "scroll odds", "spell?", ODDS, _runs("scrolls")),
        Entry("Odds of a book", "grimoire odds", "grimoire? spell?", ODDS, _runs("grimoires")),
        Entry("Odds of an activity", "downtime odds", "activity", ODDS, _lists("activity")),
        Entry(
            "Read an activity's rule",
            "activity show",
            "activity",
            "What it costs, rolls and brings",
            _lists("activity"),
        ),
        Entry("Teachers", "teacher list", "", "Who teaches what, and for how much", _casts),
    ),
    "Money, gear and your character": (
        SHOP,
        Entry("Buy something by name", "gear buy", "item count?", "The GM prices what isn't listed"),
        SELL,
        Entry("Gear", "gear list", "", "What you carry"),
        Entry("Use gear", "gear use", "item count?", "It uses the gear up", _holds("gear")),
        GIVE,
        Entry("Pay", "wizard pay", "amount reason?", "Spend money"),
        Entry("Pay another character", "wizard pay", "to amount reason?", "Hand money over"),
        Entry("Report income", "wizard income", "amount reason", "Money that you have earned"),
        Entry("Trade", "party trade", "to money? items?! for_money? for_items?", "You must both agree"),
        Entry("Party purse", "party show", "", "What your party shares"),
        Entry("Put into the party purse", "party deposit", "money? items?! reason?", "Money or items"),
        Entry("Take from the party purse", "party withdraw", "money? items?! reason?", "Money or items"),
        Entry("Level up", "wizard levelup", "", "You see what it brings before you confirm"),
        Entry("Change the sheet", "wizard set", "field value", "A bonus, a score or another field"),
        Entry("Journal", "wizard journal", "", "Every payment, piece of work and roll"),
        Entry("Chronicle", "campaign chronicle", "", "The campaign's story so far"),
        SWITCH,
        Entry("Make another character", CREATE, "", "One form, or a file"),
        Entry("Reminders", "downtime reminders", "mode", "A ping, a direct message, or neither"),
        Entry("Download your character", "wizard export", "", "The sheet, spells and journal"),
        Entry("Retire", "wizard retire", "", "Take this character out of play"),
    ),
}

REWARD = Entry("Reward", "gm reward", "money? xp? days? items?! reason?", "Money, XP, days and items")
ADVANCE = Entry("Advance", "gm advance", "", "Pass a week now. You see a preview first")

DESK = {
    "Rewards, time and characters": (
        REWARD,
        Entry("Give or take from one character", "gm grant", "wizard money? time? spells?! reason?"),
        ADVANCE,
        Entry("Advance by days or weeks", "gm advance", "days? weeks?"),
        Entry("Undo the last advance", "gm undo"),
        Entry("Undo a character's move", "gm undo", "wizard"),
        Entry("Set when the week turns", "campaign schedule", "day time? timezone?!"),
        Entry(
            "Mark the start of a session", "gm session", "", "At once, for effects that last some sessions"
        ),
        Entry("Open a character's home", "downtime status", "wizard", "Their sheet, and all their moves"),
        Entry("Change a sheet", "gm set", "wizard field value"),
        Entry("End a condition", "gm clear", "wizard condition"),
        Entry("Enter half-done work", "gm project", "wizard spell activity steps? time? money?"),
        Entry("Put characters in a party", "gm party", "name!"),
        Entry("Make a character", CREATE, "", "One of your own, openly or in secret"),
        Entry("Reveal a secret character", "gm show", "wizard"),
    ),
    "Rules and activities": (
        Entry("House rules", "campaign rules", "", "Every ruling, price and table"),
        Entry("Explain a house rule", "campaign rules", "setting"),
        Entry("Change a house rule", "campaign rules", "setting value"),
        Entry("Borrow from other rules", "campaign borrow", "activity rules"),
        Entry("Activities", "activity list"),
        Entry("Ready-made activities", "activity browse", "", "The shelf. Each is added with one press"),
        Entry("Build an activity", "activity add", "name"),
        Entry("Read or edit an activity", "activity show", "activity"),
        Entry("Turn an activity on or off", "activity edit", "activity enabled"),
        Entry("Try an activity", "activity try", "activity", "Its odds, and one game of it"),
        Entry("Remove an activity", "activity remove", "activity"),
        Entry("The campaign's settings", "campaign show"),
    ),
    "Spells, books and prices": (
        Entry("Spells", "spell list"),
        Entry("Look up a spell", "spell show", "spell"),
        Entry("Add a spell", "spell add", "name level description? school?"),
        Entry("Change a spell", "spell edit", "spell name? level? description? school?"),
        Entry("Hide or reveal a spell", "spell edit", "spell hidden"),
        Entry("Remove a spell", "spell remove", "spell"),
        Entry("Give a lead", "gm lead", "wizard spell", "Word of a spell, which they can then research"),
        Entry("Give a clue", "gm clue", "wizards text spell?", "Your words, tied in secret to a spell"),
        Entry("Take a spell off a sheet", "gm revoke", "wizard spell"),
        Entry("Books: the library", "grimoire library", "", "Every tome, and who holds it"),
        Entry("Roll a found book or scroll", "item roll", "kind wizard?"),
        Entry("Add a book, a scroll or gear", "item add", "kind name spells?! description? wizard?"),
        Entry("Change an item", "item edit", "item name? spells?! description?"),
        Entry("Hand an item to a character", "item edit", "item wizard"),
        Entry("Remove an item", "item remove", "item"),
        Entry("Items", "item list"),
        Entry("Teachers", "teacher list"),
        Entry("Add a teacher", "teacher add", "name spells! level? fee?"),
        Entry("Change a teacher", "teacher edit", "teacher name? spells?! level? fee?"),
        Entry("Remove a teacher", "teacher remove", "teacher"),
        Entry("Prices: the shop", "gear shop"),
        Entry("Put something on sale", "gear price", "item! price stock? category?"),
        Entry("Change a price", "gear price", "item price stock?"),
    ),
}

FOR_PLAYERS = {one.key: one for menu in (*HOME.values(), [CLAIM]) for one in menu}
FOR_GMS = {one.key: one for menu in DESK.values() for one in menu}
