"""`/gm transfer`: hands a character to another player."""

from rules.moves import Move
from rules.play import engine
from services.core import preferences
from services.core.cards import Card, mention
from services.core.store import Store
from services.core.transactions import Caller
from services.journal import record
from services.journal.record import player_key
from services.moves import handover, quotes


async def transfer(store: Store, caller: Caller, typed: str, player_id: int) -> Card:
    async with store.change(caller, gm=True) as writer:
        before, wizard = writer.world, await writer.wizard(typed or " ")
        scene, move = writer.scene(wizard), Move.model_validate({"verb": "gm.transfer", "player": player_id})
        plan = engine.plan(scene, move)
        await preferences.keep_active(writer, player_id)
        card, move_id = await quotes.make(writer, scene, move, plan)
        await handover.follow_players(writer, before)
        if wizard.player_id not in (0, caller.user_id):
            news = f"The GM has handed {wizard} to another player."
            key = player_key(wizard.player_id)
            record.add_entry(writer, "gm.transfer", news, wizard_id=key, told=[news], unread=True)
            await preferences.ping(writer, wizard.player_id, move_id)
        undo = writer.button("Undo", "undo-move", move_id)
        title = f"{wizard} is now played by {mention(player_id)}."
        return writer.card(title, *card.lines, buttons=(*card.buttons, undo))
