"""A transaction on one campaign: a `CampaignReader` only looks, and a `CampaignWriter` holds its lock."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from models import tables, worlds
from models.campaign import Campaign
from rules.common.references import check_parts
from rules.library import history
from rules.rulings import CommonRulings
from rules.scene import Scene
from rules.systems import rulebook_of, scene_of
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.names import find, matches
from rules.words.text import listing
from rules.world.wizards import UNCLAIMED, Wizard
from rules.world.world import World
from services.core.cards import Button, Card, Style, button
from services.heavy_work.workers import heavy

A_CROWD = 40  # characters

T = TypeVar("T")
# Building a statement takes longer than running it.
_INSERTS = {table: sa.insert(table) for table in tables.metadata.tables.values()}
_UPDATE = sa.update(tables.campaigns).where(tables.campaigns.c.id == sa.bindparam("key"))

Route = Literal["table", "log", "gm", "player", "edit"]  # an edit changes a message that is posted

NOT_YOURS = "That isn't yours to use. Your own character is in /wizard sheet."
RETIRED = "That character has retired. Their player can still read their /wizard sheet and /wizard journal."
GM_ONLY = "Only this campaign's GM can do that. /help shows what you can do."
NO_OPTION = "You didn't say what to change. Add an option, such as {}. {} shows how things stand."
GM_ROLE_GONE = (
    "This campaign's GM role has been deleted. Someone with Manage Server can name another with "
    "the gm_role option of /campaign edit."
)
NO_GM = "This campaign has no GM. Someone with Manage Server can name one with /campaign edit and add_gm."


class MoreThanAQuote(Exception):
    """It must outlast a power cut, so it is to be done again in a transaction that waits for the disk."""


class WhichCharacter(Refusal):
    """A GM named no character, and theirs is secret. A command asks them with a menu."""


def new_token() -> str:
    return secrets.token_hex(6)


def letter_row(
    card: Card, route: Route, now: datetime, to: int = 0, move_id: str | None = None, *, bulk: bool = False
) -> dict[str, object]:
    sending = {"nonce": secrets.token_hex(10), "bulk": bulk, "attempts": 0, "due_at": now}
    return {"route": route, "user_id": to, "card": card.stored(), "move_id": move_id, **sending}


async def _unseen(doing: str, done: int, whole: int) -> None:
    """Stands in where nobody is watching."""


@dataclass(frozen=True)
class Caller:
    user_id: int
    guild_id: int
    channel_id: int  # for a thread, its parent channel
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    campaign_id: str | None = None  # set when a button was pressed
    message_id: int | None = None  # the message that the pressed button is on
    # Long work calls this often, with how far it has come. The caller is shown that now and then.
    show_progress: Callable[[str, int, int], Awaitable[None]] = field(default=_unseen, compare=False)
    server_role_ids: frozenset[int] = frozenset()  # empty where they aren't known

    def is_gm_of(self, campaign: Campaign | sa.Row[Any]) -> bool:
        return campaign.gm_role_id in self.role_ids or self.user_id in campaign.named_gms


@dataclass
class CampaignReader:
    connection: AsyncConnection
    caller: Caller | None  # none for the weekly schedule and the courier
    campaign: Campaign
    world: World
    now: datetime
    _viewer: Scene | None = field(default=None, init=False)

    @property
    def user_id(self) -> int | None:
        return self.caller.user_id if self.caller else None

    @property
    def is_gm(self) -> bool:
        return self.caller is not None and self.caller.is_gm_of(self.campaign)

    @property
    def why_no_gm(self) -> str:
        """Empty while the campaign has a GM, as far as can be told."""
        if self.campaign.named_gms:
            return ""
        if not self.campaign.gm_role_id:
            return NO_GM
        known = self.caller.server_role_ids if self.caller else None
        return GM_ROLE_GONE if known and self.campaign.gm_role_id not in known else ""

    def select(
        self, first: sa.Table | sa.Column[Any], *others: sa.ColumnElement[Any]
    ) -> sa.Select[*tuple[Any, ...]]:
        """Begins a query on this campaign's rows of a table, or of the first column's table."""
        table = first if isinstance(first, sa.Table) else first.table
        return sa.select(first, *others).where(table.c.campaign_id == self.campaign.id)

    async def rows(self, query: sa.Executable, **values: object) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        """Runs a query. One that was built beforehand gets the campaign's id as its `campaign`."""
        return (await self.connection.execute(query, {"campaign": self.campaign.id, **values})).all()

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(self.why_no_gm or GM_ONLY)

    @property
    def own_wizards(self) -> list[Wizard]:
        return [wizard for wizard in self.world.playing if wizard.player_id == self.user_id]

    async def wizard(self, typed: str | None) -> Wizard:
        """Finds the named wizard, or else the active one. A player gets only their own, and a GM any."""
        if typed:
            names = self.world.wizard_names(None if self.is_gm else self.user_id)
            if not matches(typed, names):
                everyone = self.world.wizard_names_with_retired()
                if others := matches(typed, [one for one in everyone if self.is_gm or not one.thing.secret]):
                    raise Refusal(RETIRED if others[0].thing.retired else NOT_YOURS)
                if not self.is_gm and (awaited := await self.awaited_wizard()):
                    raise Refusal(awaited)
            return find(typed, names, self.world.noun, "/campaign show lists them.")
        if active := await self._active_wizard():
            if self.is_gm and active.secret:
                raise WhichCharacter(
                    f"Which {self.world.noun} is this for? {active} is secret, so I don't assume."
                )
            return active
        if self.is_gm and self.world.playing:
            some = listing((wizard.name for wizard in self.world.playing[:10]), "or")
            raise Refusal(f"Name the {self.world.noun}: {some}.")
        raise Refusal(
            await self.awaited_wizard()
            or f"You have no {self.world.noun} in {self.campaign.name} yet. Make one with /wizard create."
        )

    async def _active_wizard(self) -> Wizard | None:
        own = self.own_wizards
        if len(own) == 1 and not self.is_gm:
            return own[0]
        active = await self.chosen_wizard(self.user_id)
        if active and not active.retired and (self.is_gm or active in own):
            return active
        return own[-1] if own else None

    async def usual_wizard(self) -> Wizard | None:
        """Whom a command means if it names nobody, for a caller who plays. Never a GM's secret character."""
        active = await self._active_wizard() if self.own_wizards else None
        return None if active and active.secret and self.is_gm else active

    async def chosen_wizard(self, user_id: int | None) -> Wizard | None:
        """The one whom the user last made active, who may since have retired or changed hands."""
        chosen = tables.preferences.c
        query = self.select(chosen.wizard_id).where(chosen.user_id == user_id)
        return self.world.wizards.get(await self.connection.scalar(query) or "")

    async def past_or_present(self, typed: str | None) -> Wizard:
        """Like `wizard`, but also finds a retired one, whose sheet and journal can still be read."""
        names = self.world.wizard_names_with_retired(None if self.is_gm and typed else self.user_id)
        found = matches(typed, names) if typed else names
        if found and all(one.thing.retired for one in found) and (typed or not found[-1].thing.secret):
            return found[-1].thing
        return await self.wizard(typed)

    async def awaited_wizard(self) -> str:
        """Returns a message for a player whose new wizard still awaits approval, or an empty string."""
        asked = tables.requests.c
        query = self.select(asked.wizard_id, asked.status).where(
            asked.player_id == self.user_id, asked.status.in_(("open", "offered"))
        )
        for wizard_id, status in await self.connection.execute(query):
            if wizard_id in self.world.wizards:
                continue
            if status == "offered":
                return "The GM has amended your new character. Review that in /downtime status."
            return "Your new character waits for the GM's approval. /downtime status shows the request."
        return ""

    def scene(self, wizard: Wizard) -> Scene:
        current = self.world.wizards.get(wizard.id, wizard)
        scene = scene_of(self.world, current, by_gm=self.is_gm, token=new_token(), gms=self.campaign.gms)
        if wizard.player_id == self.user_id:
            self._viewer = scene
        return scene

    async def onlooker(self, typed: str | None) -> Scene:
        """Returns the wizard's scene. A caller with no wizard gets one that knows only what is public."""
        if wizard := await (self.wizard(typed) if typed else self.usual_wizard()):
            return self.scene(wizard)
        return self.scene(Wizard(id="", player_id=self.user_id or 0, name="An onlooker"))

    def for_caller(self, text: str) -> str:
        """Replaces the spell marks in a text, naming only the spells that the caller may know of."""
        if self.is_gm:
            return self.world.for_gm(text)
        return self._viewer.for_player(text) if self._viewer else self.world.for_table(text)

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        """Does heavy work on the world, in the caller's turns. Call it once the transaction is over."""
        with self.serving():
            return await heavy(work)

    @contextmanager
    def serving(self, *, gm: bool = False) -> Iterator[None]:
        """Checks that the caller is a GM if they must be, and words any refusal for them."""
        if gm:
            self.require_gm()
        try:
            yield
        except Refusal as refusal:
            refusal.args = (self.for_caller(str(refusal)),)
            raise

    def card(self, title: str, *lines: str, buttons: Iterable[Button] = ()) -> Card:
        return Card(
            title=self.for_caller(title),
            lines=tuple(map(self.for_caller, lines)),
            buttons=tuple(buttons),
            campaign_id=self.campaign.id,
            for_gm=self.is_gm,
        )

    def button(self, label: str, action: str, *arguments: object, style: Style = "secondary") -> Button:
        return button(label, action, self.campaign.id, *arguments, style=style)


@dataclass
class CampaignWriter(CampaignReader):
    """Holds the campaign's lock. Set `campaign` and `world`, and add rows: `flush` stores them."""

    dice: Dice
    only_quotes: bool = False
    advance_id: str | None = field(default=None, init=False)  # set while an advance writes the journal
    has_mail: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._rows: dict[sa.Table, list[dict[str, object]]] = defaultdict(list)
        self._stored_campaign, self._stored_world = self.campaign, self.world
        if self.caller and self.is_gm != (self.caller.user_id in self.campaign.gms):
            self.campaign = self.campaign.but(gms=sorted({*self.campaign.gms} ^ {self.caller.user_id}))

    def add(self, table: sa.Table, **columns: object) -> None:
        self._rows[table].append({"campaign_id": self.campaign.id, **columns})

    def update(self, table: sa.Table, *which: sa.ColumnElement[bool]) -> sa.Update:
        return sa.update(table).where(table.c.campaign_id == self.campaign.id, *which)

    def delete(self, table: sa.Table, *which: sa.ColumnElement[bool]) -> sa.Delete:
        return sa.delete(table).where(table.c.campaign_id == self.campaign.id, *which)

    def send(
        self, route: Route, card: Card, *, to: int = 0, move_id: str | None = None, bulk: bool = False
    ) -> None:
        """Queues a card. Its text must already name only spells that its audience may know."""
        if UNCLAIMED in card.pings:
            card = card.but(pings=tuple(player for player in card.pings if player != UNCLAIMED))
        self.has_mail = True
        for user_id in self.campaign.whispers_to if route == "gm" else (to,):
            self.add(tables.outbox, **letter_row(card, route, self.now, user_id, move_id, bulk=bulk))

    async def work_out(self, job: Callable[[], T]) -> T:
        """Runs something that goes through every character. In a large campaign a thread runs it."""
        return await asyncio.to_thread(job) if len(self.world.wizards) > A_CROWD else job()

    async def flush(self) -> None:
        is_as_stored = self.world is self._stored_world and self.campaign is self._stored_campaign
        if self.only_quotes and not (is_as_stored and self._rows.keys() <= {tables.previews}):
            raise MoreThanAQuote
        if not is_as_stored:
            await self._save()
        for table, rows in self._rows.items():
            await self.connection.execute(_INSERTS[table], rows)
        self._rows.clear()
        self._stored_campaign, self._stored_world = self.campaign, self.world

    async def _save(self) -> None:
        # A move has written its own history, for its undo. This catches every other change to a tome.
        changed = worlds.changed(self._stored_world.items, self.world.items)
        self.world = history.written(self._stored_world, self.world, changed, in_play=False)
        self._check_books()
        self._check_details()
        columns: dict[str, object] = {}
        if self.campaign is not self._stored_campaign:
            columns |= self.campaign.model_dump()
        if self.world.charter is not self._stored_world.charter:
            columns |= self.world.charter.model_dump(mode="json")
        if columns:
            await self.connection.execute(_UPDATE, columns | {"key": self.campaign.id})
        await worlds.save(self.connection, self.campaign.id, self._stored_world, self.world)

    def _check_details(self) -> None:
        """Parts and house rules are plain JSON to the core, so their systems check them before they are
        stored.
        """
        rulebook, charter = rulebook_of(self.world), self.world.charter
        for difference in worlds.differences(self._stored_world, self.world):
            if difference.after:
                check_parts(rulebook, difference.after)
        if charter.parts != self._stored_world.charter.parts:
            check_parts(rulebook, charter)
        if charter.house != self._stored_world.charter.house:
            self.world.rulings(CommonRulings)
            for system in rulebook.systems.values():
                self.world.rulings(system.rulings)

    def _check_books(self) -> None:
        """A balance that changed without a journal row is a bug, and must not be committed."""
        booked: Counter[tuple[object, str]] = Counter()
        for row in self._rows.get(tables.journal, []):
            for balance in ("money", "hours"):
                booked[row["wizard_id"], balance] += int(str(row[balance]))
        for key in worlds.changed(self._stored_world.wizards, self.world.wizards):
            before, wizard = self._stored_world.wizards.get(key), self.world.wizards.get(key)
            for balance in ("money", "hours"):
                if wizard and getattr(wizard, balance) - getattr(before, balance, 0) != booked[key, balance]:
                    raise RuntimeError(f"A change of {balance} is missing from the journal")
