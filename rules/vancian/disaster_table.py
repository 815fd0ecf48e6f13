"""The disasters of research, by 1d8 plus the spell's level."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Disaster:
    """Its texts may name the {wizard} and the {spell}."""

    name: str
    story: str  # what everyone sees happen
    effect: str  # what it means at the table
    lasts: bool = True  # as a condition on the sheet
    secret: bool = False  # the player gets the omen in its place
    for_gm: str = ""


OMEN = Disaster(
    "An omen",
    "The candles lean toward {wizard}, all together, and then stand straight again.",
    "Something has taken notice.",
)

# The entries that the bot has more to do for than to tell.
SCROLL, CASTING, LOST_SLOT, OBSESSION, VISIONS, PORTAL, HUNTERS, BLACK_FIRE, TAKEN = (
    2,
    3,
    5,
    7,
    10,
    12,
    13,
    14,
    17,
)

DISASTERS = {
    2: Disaster(
        "A stray scroll",
        "The notes shuffle themselves, shed every crossing-out, and roll up with a snap.",
        "They are now one scroll of {spell}.",
        lasts=False,
    ),
    3: Disaster(
        "One casting",
        "The ink climbs off the page, up a sleeve and in at an ear. The paper is left quite clean.",
        "{wizard} starts the next game session with one casting of {spell} in memory.",
    ),
    4: Disaster(
        "Ruined notes",
        "Weeks of close reasoning turn to wet ash, smelling faintly of cabbage.",
        "The notes are ruined, and that is all.",
        lasts=False,
    ),
    5: Disaster(
        "A burnt-out slot",
        "Something behind the eyes goes out like a pinched wick.",
        "One spell slot of the highest level is lost until the next week's downtime.",
    ),
    6: Disaster(
        "A lodged spell",
        "The half-made spell bolts for the nearest skull and wedges itself in sideways.",
        "{spell} can't be cast, and blocks one slot of its level until it is cured.",
    ),
    7: Disaster(
        "Obsession",
        "Every other spell now seems a vulgar waste of a mind.",
        "Only {spell} can be memorised, as often as the slots of its level allow, until it is researched "
        "and inscribed.",
    ),
    8: Disaster(
        "The spell turns",
        "The spell works perfectly, for the first time, and it has a grudge.",
        "{spell} is cast on {wizard}, with ill intent.",
        for_gm="Play it out, then lift it with /gm clear.",
    ),
    9: Disaster(
        "The spell turns, and holds",
        "The spell has been listening to every draft of itself, and has improved on them.",
        "{spell} is cast on {wizard}, with ill intent. Its damage is tripled, and a harmful effect with a "
        "duration lasts until a cleric of higher level removes the curse.",
    ),
    10: Disaster(
        "Visions",
        "A crack runs through the wizard's sight, and things that aren't there leak in.",
        "One illusory vision comes in each of the next 1d10 game sessions, at the worst moment.",
        secret=True,
    ),
    11: Disaster(
        "A mutation",
        "The spell looks about for something to revise, and settles on its author.",
        "{wizard} is permanently changed. The GM says how.",
        for_gm="These rules come with no table of mutations, so choose one.",
    ),
    12: Disaster(
        "A portal",
        "The study has one more door than it had this morning, and there is a draught.",
        "A portal stands open in the study, and works both ways.",
        for_gm="It stays for 3d6 days. Where it leads is for you to decide.",
    ),
    13: Disaster(
        "Hunters",
        "In another world, several heads lift at once and take the scent.",
        "They give chase. A d20 is rolled at the start of each game session, and on a 1 they arrive.",
        secret=True,
    ),
    14: Disaster(
        "Black fire",
        "A flame with no light in it rolls out from the desk, and leaves cobwebs where it passes.",
        "All whom it touches, for half a mile around, save against death. Survivors and objects grow old.",
    ),
    15: Disaster(
        "A demon",
        "One line of the notes, read aloud, turns out to have been somebody's name.",
        "A demon torments {wizard} until it is obeyed. If refused, it hands what they love most to their "
        "worst enemy.",
        secret=True,
    ),
    16: Disaster(
        "A double",
        "Someone across the desk looks up from the same notes, with the same face and a worse expression.",
        "A hostile double has all of {wizard}'s powers, and escapes unless it is slain at once.",
    ),
    17: Disaster(
        "Taken from the world",
        "The pen finishes its stroke, and falls over. The chair is still warm.",
        "{wizard} is gone from the world, and makes no more moves until the GM says otherwise.",
        for_gm="Every wizard of level 5 or more knows at once. /gm clear brings them back.",
    ),
}
