"""Hiding or showing the whole catalogue, which the house rule `hidden_spells` offers."""

from rules.house.settings import HIDDEN_SPELLS
from rules.words.text import count
from rules.world.spells import Spell
from rules.world.world import World
from services.core import previews
from services.core.cards import Button, Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.journal import record

ACTION = "hide-all"
_NAMES_SHOWN = 40
AT_SETUP = (
    "🔒 Spells begin hidden, and each character must discover them. To change that, use /campaign rules "
    "with hidden_spells."
)


def from_the_start(world: World) -> World:
    world = world.chartered(house={**world.charter.house, HIDDEN_SPELLS: True})
    return _changed(world, list(world.spells.by_id.values()), hide=True)


def _changed(world: World, spells: list[Spell], *, hide: bool) -> World:
    return world.put(*(spell.model_copy(update={"hidden": hide}) for spell in spells))


def offer(reader: CampaignReader) -> list[Button]:
    """The button that brings the present catalogue into line with the house rule."""
    hide = reader.world.common.hidden_spells
    spells = _to_change(reader.world, hide=hide)
    label = f"{'Hide' if hide else 'Show'} the present {count(len(spells), 'spell')}"
    return [reader.button(label, "hide-preview", int(hide), style="primary")] if spells else []


async def preview(store: Store, caller: Caller, hides: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        hide = hides == "1"
        spells, verb = _to_change(writer.world, hide=hide), "Hide" if hide else "Show"
        if not spells:
            return writer.card(f"There is no spell left to {verb.lower()}.")
        effect = (
            "Each character keeps those that they know, have a lead on, work on or can read in their books. "
            "What a teacher offers stays in sight."
            if hide
            else "Every player can then list and read them, even those that you hid one by one, and "
            "research from a clue gets its spell's name. What they have read can't be taken back."
        )
        names = " · ".join(spell.name for spell in spells[:_NAMES_SHOWN])
        more = f" and {len(spells) - _NAMES_SHOWN:,} more" if spells[_NAMES_SHOWN:] else ""
        payload = {"hide": hide, "spells": [spell.id for spell in spells]}
        buttons = previews.confirm_buttons(writer, ACTION, payload, destroys=not hide)
        return writer.card(
            f"{verb} {count(len(spells), 'spell')}?", effect, "", names + more, buttons=buttons
        )


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        payload = await previews.use(writer, token, ACTION)
        hide, previewed = payload["hide"], set(payload["spells"])
        spells = [spell for spell in _to_change(writer.world, hide=hide) if spell.id in previewed]
        writer.world = _changed(writer.world, spells, hide=hide)
        title = f"{count(len(spells), 'spell')} now {'hidden' if hide else 'shown'}."
        record.add_entry(writer, "spell.edit", title)
        return writer.card(title, "Change any one of them with /spell edit.").but(tone="good")


def _to_change(world: World, *, hide: bool) -> list[Spell]:
    """Two spells in sight can't share a name, and a proposal is its player's until they accept."""
    spells = (one.thing for one in world.spells.listed if one.thing.hidden != hide)
    return [one for one in spells if hide or (not one.offered_to and world.spells.called(one.name) is one)]
