"""Narrowing a long list of characters to one party, one player or one state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Row

from rules.party import parties
from rules.play import outlook
from rules.play.outlook import Standing
from rules.systems import scene_of
from rules.words.names import find
from rules.words.typed import unless_cleared
from rules.world.wizards import Wizard
from rules.world.world import World
from services.core.cards import mention
from services.heavy_work.workers import heavy

NO_PARTY = parties.party_id("")


@dataclass(frozen=True)
class Filter:
    party: str = ""  # as it was typed, or its id
    player_id: int = 0
    state: str = ""

    def __bool__(self) -> bool:
        return bool(self.party or self.player_id or self.state)

    @classmethod
    def from_button(cls, text: str) -> Self:
        party, player_id, state = text.split("~") if text else ("", "0", "")
        return cls(party, int(player_id), state)

    def for_button(self, world: World) -> str:
        party = parties.party_id(self.party_name(world)) if self.party else ""
        return f"{party}~{self.player_id}~{self.state}" if self else ""

    def party_name(self, world: World) -> str:
        if self.party == NO_PARTY or not unless_cleared(self.party):
            return ""
        return find(self.party, parties.party_names(world), "party", parties.HOW_TO_FORM)[0].party

    def lines(self, world: World) -> list[str]:
        only = [self.party_name(world) or "in no party"] if self.party else []
        only += [mention(self.player_id)] if self.player_id else []
        only += [self.state] if self.state else []
        return [f"Only: {' · '.join(only)}"] if only else []

    def among(self, world: World, wizards: Sequence[Wizard]) -> list[Wizard]:
        """By party and player. `standings` goes by state as well."""
        party = parties.party_id(self.party_name(world)) if self.party else None
        played = [wizard for wizard in wizards if self.player_id in (0, wizard.player_id)]
        return [wizard for wizard in played if party in (None, parties.party_id(wizard.party))]


async def standings(
    world: World, wizards: Sequence[Wizard], pending: Sequence[Row[Any]], state: str = ""
) -> list[tuple[Wizard, Standing]]:
    """How each of them stands, or only those in one state. For hundreds it is too slow for the event loop."""
    oldest = {row.wizard_id: row for row in reversed(pending)}
    found = await heavy(lambda: [(w, _standing(world, w, oldest.get(w.id))) for w in wizards])
    return [(wizard, standing) for wizard, standing in found if state in ("", standing.state)]


def _standing(world: World, wizard: Wizard, request: Row[Any] | None) -> Standing:
    """An idle wizard who has an unanswered request is shown as blocked by it."""
    standing = outlook.standing(scene_of(world, wizard))
    if request is None:
        return standing
    whom = "their player" if request.status == "offered" else world.wizards.get(request.teacher_id) or "you"
    waits = f"Waits on {whom}: {request.title}"
    if standing.state == "idle":
        return Standing("blocked", waits, tells_the_state=True)
    return Standing(standing.state, f"{standing.text} · {waits}")
