"""`/gm grant` for everyone: one preview, one move and one undo."""

from rules.moves import Move
from rules.play import engine, pinning
from rules.turn import Turn
from rules.values import Refusal, Value
from rules.words.text import count
from services.core import preferences, previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.journal import record
from services.moves import quotes

TITLE = "A grant to everyone"


class Grant(Value):
    move: Move
    wizard_ids: tuple[str, ...]  # the wizards that the preview listed


async def grant(store: Store, caller: Caller, wizard: str | None, move: Move) -> Card:
    """Grants to the named wizard. If none is named, previews a grant to everyone."""
    if wizard is not None:
        return await quotes.begin(store, caller, wizard, move)
    async with store.change(caller, gm=True) as writer:
        read = pinning.with_time_read(writer.world, move)
        return await writer.work_out(lambda: _preview(writer, read))


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        grant = Grant.model_validate(await previews.use(writer, token, "grant-all"))
        if grant.wizard_ids != tuple(wizard.id for wizard in writer.world.playing):
            card = await writer.work_out(lambda: _preview(writer, grant.move))
            return card.but(title=f"The {writer.world.noun}s have changed since your preview. {card.title}")
        turn = await writer.work_out(lambda: _for_everyone(writer, grant.move))
        button = preferences.open_button(writer, "Open")
        news = Card(title=TITLE, lines=("Press Open to see yours.",), buttons=(button,))
        undo = await record.announce(writer, turn, grant.move.verb, TITLE, news if turn.world.shown else None)
        return writer.card("Granted to everyone.", *_lines(turn), buttons=(undo,))


def _preview(writer: CampaignWriter, move: Move) -> Card:
    lines = _lines(_for_everyone(writer, move))
    spells = writer.scene(writer.world.playing[0]).spells(move.spells, hidden_too=True)
    grant = Grant(
        move=move.but(spells="; ".join(spell.id for spell in spells) or None),
        wizard_ids=tuple(wizard.id for wizard in writer.world.playing),
    )
    return writer.card(
        f"Grant this to {count(len(grant.wizard_ids), writer.world.noun)}?",
        *lines,
        buttons=previews.confirm_buttons(writer, "grant-all", grant.stored(), destroys=False),
    )


def _for_everyone(writer: CampaignWriter, move: Move) -> Turn:
    """Works out the grant without storing it. It rolls no dice, so the preview can use this too."""
    if not writer.world.playing:
        raise Refusal("There is nobody to grant it to. Make a character with /wizard create.")
    turn = Turn(writer.scene(writer.world.playing[0]), writer.dice)
    # Spells, and what the rules add to a grant, are for those who cast.
    without_spells = Move(verb=move.verb, money=move.money, hours=move.hours, reason=move.reason)
    for wizard in writer.world.playing:
        turn.scene = turn.scene.of(wizard)
        if wizard.caster or move.money or move.hours:
            engine.carry_out(turn, engine.plan(turn.scene, move if wizard.caster else without_spells))
    if not turn.notes:
        raise Refusal("Nobody here casts spells, so name money or time to grant.")
    turn.scene = turn.scene.of(turn.world.wizards[turn.notes[0].wizard_id])
    return turn


def _lines(turn: Turn) -> list[str]:
    return list(dict.fromkeys(note.text for note in turn.notes))
