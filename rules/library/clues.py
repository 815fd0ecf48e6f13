"""Clues: the GM's own words on a sheet, tied in secret to a spell, a tome or nothing.

All clues look alike to their player until one is followed, which is a move that the GM hears of.
"""

from collections.abc import Iterator

from rules import limits
from rules.library.leads import news_of_a_lead
from rules.library.tomes import is_tome
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Blank, Form, Incomplete, Plan
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named, find, told_apart
from rules.words.text import clean, fits, plain
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.wizards import Clue, Wizard
from rules.world.world import World

GIVE, EXPLAIN, REMOVE = "gm.clue", "gm.explain", "gm.unclue"
ON_THE_SHEET = 5  # buttons, for the newest. Autocomplete has them all.


class WhichClue(Options):
    clue: str = ""


def tome_names(world: World) -> list[Named[Item]]:
    def holder(book: Item) -> str:
        return world.wizards[book.holder_id].name if book.holder_id else "unheld"

    books = (item for item in world.items_in_play if is_tome(item))
    return told_apart(Named(book, book.id, book.name, holder(book)) for book in books)


def tie_of(world: World, clue: Clue) -> Spell | Item | None:
    """A removed spell is no tie. A lost tome still has a title to tell."""
    spell = world.spells.by_id.get(clue.spell or "")
    return spell if spell and not spell.removed else world.items.get(clue.item or "")


def truth(world: World, clue: Clue) -> str:
    """For the GM alone."""
    tie = tie_of(world, clue)
    if isinstance(tie, Spell):
        return f"{clue} is tied to the spell {tie} (level {tie.level})."
    return f"{clue} is tied to {f'the tome {tie}' if tie else 'nothing'}."


def gm_offers(world: World, clue: Clue) -> Iterator[Offer]:
    if tie := tie_of(world, clue):
        label = "Turn into a lead" if isinstance(tie, Spell) else "Tell the title"
        yield Offer(label, Move(verb=EXPLAIN, clue=clue.id))


def hand_to(turn: Turn, wizard: Wizard, text: str, tie: Spell | Item | None) -> Clue:
    clue = Clue(
        id=turn.scene.new_id(f"clue:{wizard.id}:{len(wizard.clues)}"),
        text=text,
        spell=tie.id if isinstance(tie, Spell) else None,
        item=tie.id if isinstance(tie, Item) else None,
    )
    turn.put(wizard.but(clues=(*wizard.clues, clue)))
    turn.tell(f"{wizard} has a clue.", f"“{text}”", to=wizard)
    if wizard.caster and Rulebook.of(turn.scene).runs("research"):
        turn.tell("Research can begin from it.", to=wizard)
    return clue


@takes("description", "spell", "item")
def give(scene: Scene, move: Move) -> Plan:
    wizard, text = scene.wizard, plain(clean(move.description or ""))
    if move.spell and move.item:
        raise Refusal("A clue is tied to a spell or to a tome, and not to both. Give two clues instead.")
    tie: Spell | Item | None = scene.any_spell(move.spell) if move.spell else None
    if move.item:
        tie = find(move.item, tome_names(scene.world), "tome", "/item list shows them.")
    if not text and move.description is None:
        blank = Blank("text", "The clue, in your own words", required=True, long=True)
        raise Incomplete(
            f"Write what {wizard} finds out. They see only your words, and never {tie or 'the tie'}.",
            Form("Give a clue", (blank,), lambda answers: move.but(description=answers["text"])),
        )
    if not text or not fits(text, limits.DESCRIPTION):
        raise Refusal(f"A clue takes from 1 to {limits.DESCRIPTION:,} characters. Type it again.")
    if len(wizard.clues) >= limits.CLUES:
        raise Refusal(f"{wizard} has {limits.CLUES} clues, which is the most. Remove one in /wizard sheet.")

    def resolve(turn: Turn) -> None:
        hand_to(turn, wizard, text, tie)

    return Plan("A clue from the GM", resolve, at_once=True)


def offer(clue: Clue) -> Offer:
    return Offer(f"Research {clue}", Move(verb="research.start", spell=clue.id))


def offers(scene: Scene) -> Iterator[Offer]:
    return map(offer, reversed(scene.wizard.clues[-ON_THE_SHEET:]))


def follow(scene: Scene, move: Move) -> Plan:
    """The first step of research from a clue. Its quote and its refusals are the same whatever the tie."""
    wizard, clue = scene.wizard, scene.clue(move.spell)
    assert clue is not None
    Rulebook.of(scene).chapter("research")
    followed, tie = clue.but(followed=True), tie_of(scene.world, clue)
    recognised = tie if isinstance(tie, Spell) and scene.sees(tie) else None

    def resolve(turn: Turn) -> None:
        turn.tell(f"{wizard} follows the clue {clue}.")
        turn.whisper(f"{wizard} follows a clue", truth(scene.world, clue))
        if recognised:
            turn.put(wizard.without_clue(clue).with_lead(recognised))
            known = "already knows" if wizard.knows(recognised) else "now has a lead on"
            turn.tell(f"It points to {recognised}, which {wizard} {known}.")
        else:
            turn.put(wizard.with_clue(followed if tie else followed.but(spell=None, item=None)))
            turn.gm_offers += gm_offers(scene.world, clue)

    lines = (
        *([f"“{clue.text}”"] if clue.text != clue.name else []),
        "Following it is free, and the GM hears of it. Then you see what the research takes, and decide.",
        "It counts as a lead. A spell's name comes when you learn it.",
    )
    then = move.but(spell=recognised.id if recognised else clue.id)
    is_over = recognised and wizard.knows(recognised)
    return Plan(f"Follow the clue {clue}", resolve, lines, then=None if is_over else then)


@takes(WhichClue)
def explain(scene: Scene, move: Move) -> Plan:
    """Turns a clue into a lead on its spell, or into knowing its tome's title."""
    clue = _meant(scene, move)
    wizard, tie = scene.wizard.without_clue(clue), tie_of(scene.world, clue)
    if tie is None:
        raise Refusal(f"{clue} is tied to nothing, so there is nothing to tell. Use /gm lead.")
    if isinstance(tie, Item):
        wizard = wizard.but(heard_of=tuple(dict.fromkeys((*wizard.heard_of, tie.id))))
        news = [f"It tells of the tome {tie}. See /grimoire library."]
    elif wizard.knows(tie):
        news = [f"It points to {tie}, which they already know."]
    else:
        wizard, news = wizard.with_lead(tie), news_of_a_lead(wizard, tie)

    def resolve(turn: Turn) -> None:
        turn.put(wizard)
        turn.tell(f"{wizard} makes sense of the clue {clue}.", *news)

    return Plan("The GM explains a clue", resolve, at_once=True)


@takes(WhichClue)
def remove(scene: Scene, move: Move) -> Plan:
    wizard, clue = scene.wizard, _meant(scene, move)
    if wizard.researches(clue):
        raise Refusal(
            f"{wizard} is researching {clue}. Turn it into a lead, or first use /research abandon for them."
        )

    def resolve(turn: Turn) -> None:
        turn.put(wizard.without_clue(clue))
        turn.tell(f"The GM takes the clue {clue} off {wizard}'s sheet.")

    return Plan("The GM removes a clue", resolve, at_once=True)


def _meant(scene: Scene, move: Move) -> Clue:
    clue = scene.clue(WhichClue.of(move).clue)
    if clue is None:
        raise Refusal(f"{scene.wizard} no longer has that clue, so nothing was changed. See /wizard sheet.")
    return clue
