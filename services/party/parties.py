"""`/gm party`: puts any number of characters in a saved party, as one move."""

from collections.abc import Sequence

from rules.party import parties
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import count, strong
from rules.world.wizards import Wizard
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.journal import record
from services.party import picking


async def add(store: Store, caller: Caller, name: str, wizards: str | None) -> Card:
    """With no names, a menu has the whole party to change."""
    async with store.change(caller, gm=True) as writer:
        party = parties.typed_name(writer.world, name)
        if wizards:
            return await _move(writer, party, parties.named(writer.world, wizards), [])
        title = f"Who is in {party}?" if party else "Who leaves their party?"
        return picking.begin(writer, title, "party-picked", "Save", {"party": party}, _in(writer, party))


async def save_picked(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        chosen, asked = await picking.finish(writer, token)
        leaving = [wizard for wizard in _in(writer, asked["party"]) if wizard not in chosen]
        return await _move(writer, asked["party"], chosen, leaving)


def _in(writer: CampaignWriter, party: str) -> list[Wizard]:
    return [wizard for wizard in writer.world.playing if party and fold(wizard.party) == fold(party)]


async def _move(
    writer: CampaignWriter, party: str, joining: Sequence[Wizard], leaving: Sequence[Wizard]
) -> Card:
    changes = [(wizard, party) for wizard in joining if wizard.party != party]
    changes += [(wizard, "") for wizard in leaving]
    if not changes:
        raise Refusal("That changes nobody's party. /gm dashboard shows who is in which.")
    turn = Turn(writer.scene(changes[0][0]), writer.dice)
    for wizard, new in changes:
        turn.put(wizard.but(party=new))
        change = f"joins {strong(new)}" if new else f"leaves {strong(wizard.party)}"
        turn.tell(f"{wizard} {change}.", to=wizard)
    purses, of_purses = parties.purses_following(turn.before, turn.world)
    turn.put(*purses)
    undo = await record.announce(writer, turn, "gm.party", "A change of party", None)
    members, out = _in(writer, party), [wizard for wizard, new in changes if not new]
    lines = [parties.some_names(members)] if party else []
    lines += [f"Now in no party: {parties.some_names(out)}"] if out else []
    lines += of_purses
    title = f"{party} has {count(len(members), 'character')}." if party else "Their party is cleared."
    return writer.card(title, *lines, buttons=(undo,))
