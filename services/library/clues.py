"""`/gm clue`, and the GM's card of one character's clues."""

from rules.library import clues
from rules.moves import Move, Offer
from rules.party import parties
from rules.play import engine
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import count
from rules.world.spells import Spell
from services.core.cards import Button, Card, move_buttons
from services.core.store import Store
from services.core.transactions import Caller
from services.journal import record


async def give(store: Store, caller: Caller, typed: str, move: Move) -> Card:
    async with store.change(caller, gm=True) as writer:
        wizards = parties.named(writer.world, typed)
        if not wizards:
            raise Refusal("Who gets the clue? Pick a character or a party from the list as you type.")
        turn = Turn(writer.scene(wizards[0]), writer.dice)

        def hand_out() -> None:
            meant = move
            for wizard in reversed(wizards):  # the move is recorded as the last one's
                turn.scene = turn.scene.of(wizard)
                engine.carry_out(turn, engine.plan(turn.scene, meant))
                meant = move.but(spell=turn.wizard.clues[-1].spell, item=turn.wizard.clues[-1].item)

        await writer.work_out(hand_out)
        recorded = await record.publish(writer, turn, move.verb, "A clue from the GM")
        clue = turn.wizard.clues[-1]
        tie = clues.tie_of(writer.world, clue)
        lines = [f"🔒 {clues.truth(writer.world, clue)}", "They see only your words, on their sheet."]
        if isinstance(tie, Spell) and (aware := [w for w in wizards if turn.scene.of(w).sees(tie)]):
            hide = "" if tie.hidden else " To keep it back, hide it with /spell edit."
            lines.append(
                f"⚠️ {tie} is no secret to {parties.some_names(aware)}, so following the clue names it.{hide}"
            )
        buttons = [writer.button(f"{one.name}'s clues", "clues", one.id) for one in wizards[:10]]
        buttons.append(writer.button("Undo", "undo-move", recorded.move_id))
        return writer.card(f"A clue for {parties.some_names(wizards)}.", *lines, buttons=buttons)


async def review(store: Store, caller: Caller, wizard_id: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        world, wizard = reader.world, await reader.wizard(wizard_id)
        lines, buttons = [], list[Button]()
        for number, clue in enumerate(wizard.clues, 1):
            state = " Research is under way." if wizard.researches(clue) else " Followed." * clue.followed
            lines.append(f"{number}) {clues.truth(world, clue)}{state}")
            offers = [*clues.gm_offers(world, clue), Offer("Remove", Move(verb=clues.REMOVE, clue=clue.id))]
            numbered = [Offer(f"{number}) {offer.label}", offer.move) for offer in offers]
            buttons += move_buttons(reader.campaign.id, wizard.id, numbered)
        title = f"{wizard} has {count(len(wizard.clues), 'clue')}"
        return reader.card(title, *lines or ["Give one with /gm clue."], buttons=buttons).but(tone="secret")
