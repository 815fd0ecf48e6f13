"""The menus under a player's home and the GM's desk."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from rules.importing.claims import unclaimed_names
from rules.moves import Move
from rules.options import taken_by
from rules.plans import Procedure
from rules.play import engine, menu
from rules.play.procedures import PROCEDURES
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.values import Refusal
from services.core.cards import IN_A_MENU, Button, Card, Choice, Menu, Style
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.home import entries, newcomers
from services.home.entries import Entry
from services.moves import open_requests, quotes

DESK = "gm"  # on a menu or a button, in the place of a character's id
NOBODY = "-"
_MORE = "more "


def of_home(reader: CampaignReader, scene: Scene, asked: Sequence[Move]) -> tuple[Menu, ...]:
    """Plans a page of moves, so call it in a thread."""
    listed = (
        _menu(reader, prompt, "run", scene.wizard.id, _open_entries(scene, group))
        for prompt, group in entries.HOME.items()
    )
    return (*_priced(reader, scene, 0, asked), *listed)


def of_desk(reader: CampaignReader) -> tuple[Menu, ...]:
    return tuple(
        _menu(reader, prompt, "run", DESK, (Choice(label=e.label, value=e.key, note=e.note) for e in group))
        for prompt, group in entries.DESK.items()
    )


def button(reader: CampaignReader, entry: Entry, whose: str, style: Style = "secondary") -> Button:
    return reader.button(entry.label, "run", whose, entry.key, style=style)


def for_a_newcomer(reader: CampaignReader) -> list[Button]:
    claim = [button(reader, entries.CLAIM, NOBODY)] if unclaimed_names(reader.world) else []
    desk = [reader.button("GM's desk", "dashboard")] if reader.is_gm else []
    return [newcomers.make_button(reader.campaign.id), *claim, *desk]


async def pick(store: Store, caller: Caller, wizard_id: str, picked: str = _MORE + "0") -> Card:
    """Quotes the move that was picked from the first menu, or shows another page of it."""
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard_id))
        asked = open_requests.asked_by(await open_requests.pending(reader), scene.wizard)
    if picked.startswith(_MORE):
        start = int(picked.removeprefix(_MORE))
        menus = await reader.in_a_thread(lambda: _priced(reader, scene, start, asked))
        title = f"What {scene.wizard} can do" if menus else f"There is nothing more for {scene.wizard} now."
        home = reader.button("Home", "status", wizard_id)
        return reader.card(title, buttons=[home]).but(menus=menus)
    moves = (offer.move for offer in engine.candidates(scene))
    move = await reader.in_a_thread(lambda: next((one for one in moves if _key(one) == picked), None))
    if move is None:
        raise Refusal("That is no longer open, and nothing was changed. /downtime status shows what is.")
    return await quotes.begin(store, caller, wizard_id, move)


async def options_in_use(store: Store, caller: Caller, wizard_id: str, verb: str) -> frozenset[str] | None:
    """The options of a move that the campaign's rules read. None if there is no telling."""
    async with store.read(caller) as reader:
        declared = [taken_by(one) for one in _procedures(reader.scene(await reader.wizard(wizard_id)), verb)]
    if not declared or None in declared:
        return None
    return frozenset(name for options in declared for name in options or ())


def _procedures(scene: Scene, verb: str) -> list[Procedure]:
    if verb in PROCEDURES:
        return [PROCEDURES[verb]]
    chapters = Rulebook.of(scene).in_play(scene.wizard)
    return [verbs[verb] for one in chapters for verbs in (one.procedures, one.follow_ups) if verb in verbs]


def _open_entries(scene: Scene, group: Iterable[Entry]) -> Iterator[Choice]:
    for entry in group:
        if not entry.when(scene) or (entry.by_the_rules and not _procedures(scene, entry.verb)):
            continue
        if note := entry.note or menu.price(scene, Move(verb=entry.verb)):
            yield Choice(label=entry.label, value=entry.key, note=scene.for_player(note))


def _priced(reader: CampaignReader, scene: Scene, start: int, asked: Sequence[Move]) -> tuple[Menu, ...]:
    page = menu.page(scene, start, IN_A_MENU - 1, asked)
    choices = [
        Choice(label=scene.for_player(offer.label), value=_key(offer.move), note=scene.for_player(price))
        for offer, price in page.priced
    ]
    choices += [Choice(label="More…", value=f"{_MORE}{page.next_start}")] if page.next_start else []
    prompt = f"What {scene.wizard.name} can do now"
    return (_menu(reader, prompt, "home-move", scene.wizard.id, choices),) if choices else ()


def _menu(reader: CampaignReader, prompt: str, action: str, whose: str, choices: Iterable[Choice]) -> Menu:
    # A message's ids must all differ, so each menu's has its first word.
    target = reader.button("", action, f"{whose}/{prompt.split()[0]}" if action == "run" else whose).target
    return Menu(prompt=prompt, target=target, choices=tuple(choices), most=1)


def _key(move: Move) -> str:
    """A whole move may not fit in a menu's 100 characters."""
    return sha256(move.model_dump_json().encode()).hexdigest()[:12]
