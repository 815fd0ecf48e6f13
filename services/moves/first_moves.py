"""What is added to the card of a new character: ways to a first move, and who stays active."""

from rules.play import engine
from rules.systems import rulebook_of
from rules.world.wizards import Wizard
from services.core.cards import Card
from services.core.transactions import CampaignWriter
from services.journal import record
from services.journal.record import player_key


def offered(writer: CampaignWriter, wizard_id: str, card: Card, move_id: str) -> Card:
    """Adds the ways to a first move to the GM's card of an arrival. If no GM had a part, it is whispered."""
    wizard = writer.world.wizards.get(wizard_id)
    if wizard is None or wizard.secret or engine.open_moves(writer.scene(wizard)):
        return card
    ways, buttons = "Add", [writer.button("Ready-made activities", "shelf", 0)]
    if wizard.caster and writer.world.spells.listed and rulebook_of(writer.world).runs("learning"):
        ways = "Roll them a spellbook to study, or add"
        buttons.insert(0, writer.button("Roll a spellbook", "roll-first-book", wizard.id, style="primary"))
    idle, cure = f"{wizard} has nothing to do yet.", f"{ways} an activity that is open to everyone."
    if not writer.is_gm:
        writer.send("gm", Card(title=idle, lines=(cure,), buttons=tuple(buttons)), move_id=move_id)
        return card
    return card.but(lines=(*card.lines, "", f"{idle} {cure}"), buttons=(*card.buttons, *buttons))


def stays_active(writer: CampaignWriter, active: Wizard) -> list[str]:
    """It names another character, so it is for this player, and stays out of the new one's journal."""
    hint = (
        f"{active} stays the active {active.noun}: commands mean them unless you name another. "
        "Switch with /wizard use."
    )
    if active.player_id != writer.user_id and not active.secret:
        key = player_key(active.player_id)
        record.add_entry(writer, "wizard.use", hint, wizard_id=key, told=[hint], unread=True)
    return [hint]
