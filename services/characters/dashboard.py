"""`/gm dashboard`: every wizard in a line or two, including what their player doesn't know."""

from collections import Counter

from rules.library import packing
from rules.play import busy, views
from rules.play.outlook import STATES, Standing, State
from rules.systems import scene_of
from rules.words.text import count
from rules.world.wizards import Wizard
from rules.world.world import World
from services.advances import weeks
from services.characters import filters
from services.characters.filters import Filter
from services.core.cards import Card, timestamp
from services.core.store import Store
from services.core.transactions import Caller
from services.home import entries, menus
from services.moves import open_requests

CROWDED = 15

_ICONS: dict[State, str] = {"blocked": "⛔", "ready": "🎲", "working": "✍️", "idle": "💤"}
_WORDS = {state: "ready to roll" if state == "ready" else state for state in STATES}


async def dashboard(store: Store, caller: Caller, only: Filter | str = "") -> Card:
    """`only` is text where it comes from a button."""
    only = Filter.from_button(only) if isinstance(only, str) else only
    async with store.read(caller, gm=True) as reader:
        world, pending = reader.world, await open_requests.pending(reader)
    standings = await filters.standings(world, only.among(world, world.playing), pending, only.state)
    standings.sort(key=lambda pair: STATES.index(pair[1].state))
    tally = Counter(standing.state for _, standing in standings)
    summary = ", ".join(f"{number} {_WORDS[state]}" for state, number in tally.items())
    due, asked = reader.campaign.next_due_at, open_requests.for_the_gm(pending)
    week = f"the next week comes {timestamp(due)}" if due else "paused"
    lines = [f"{world.heading_date()} · {week}"]
    lines += [f"{count(len(asked), 'request')} waiting in your inbox"] if asked else []
    lines += only.lines(world)
    if not only and len(standings) > CROWDED:
        lines.append("Narrow this with the options party, player and state.")
    lines += await reader.in_a_thread(lambda: [line for one in standings for line in _lines(world, *one)])
    narrowed = [only.for_button(world)] if only else []
    buttons = (
        *weeks.waiting_week(reader),
        reader.button("Inbox", "inbox", style="primary" if asked else "secondary"),
        menus.button(reader, entries.REWARD, menus.DESK),
        menus.button(reader, entries.ADVANCE, menus.DESK),
        reader.button("Journal", "gm-journal", "", "all", 0),
        reader.button("Export", "export-roster"),
        reader.button("Refresh", "dashboard", *narrowed),
    )
    title = f"{reader.campaign.name}: {summary or ('nobody fits' if only else 'no characters yet')}"
    return reader.card(title, *lines, buttons=buttons).but(tone="secret", menus=menus.of_desk(reader))


def _lines(world: World, wizard: Wizard, standing: Standing) -> list[str]:
    scene = scene_of(world, wizard)
    sheet = [f"level {wizard.level}", scene.time(wizard.hours), scene.coins(wizard.money)]
    sheet += [f"busy {until}"] if (until := busy.until(scene)) else []
    sheet += filter(None, [wizard.party, "🔒 secret" if wizard.secret else ""])
    sheet += [condition.name for condition in wizard.conditions if not condition.stops_moves]
    lines = ["", f"{_ICONS[standing.state]} {wizard} · {' · '.join(sheet)}"]
    state = "" if standing.tells_the_state else f"{_WORDS[standing.state].capitalize()}: "
    lines.append(state + standing.text)
    lines += packing.lines(scene)
    return [*lines, f"🔒 {' '.join(truth)}"] if (truth := views.truth(scene)) else lines
