"""Sends the outbox's letters, in order for each destination. A slow destination delays no other."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.addresses import FormerGM, Overheard, ReadersChanged, Unfit, address, closed, gms_to_ping
from bot.pace import Pace
from cogs.ui import channels, drawing
from services.core import outbox
from services.core.cards import Card, File, settled_button
from services.core.outbox import Lane, Letter
from services.core.store import Store
from services.heavy_work import errands
from services.printing import drawn
from services.process.shards import Shard
from services.whispers import overhearing, troubles

log = logging.getLogger(__name__)

NO_DIRECT_MESSAGES = (50007, 50278)  # Discord's error codes
AT_ONCE = 50
BULK_AT_ONCE = 32  # enough reminders to keep sending while the next campaigns' weeks are granted
DRAWING_AT_ONCE = 16  # further posts go as text, so that whispers always find room


class Courier:
    def __init__(self, client: discord.Client, store: Store, shard: Shard, pace: Pace) -> None:
        self._client, self._store, self._shard, self._pace = client, store, shard, pace
        self._dispatch: asyncio.Task[None] | None = None
        self._sending: dict[Lane, tuple[Letter, asyncio.Task[None]]] = {}
        # Letters that were sent but are still in the outbox. A full disk would otherwise cause resends.
        self._sent: dict[int, tuple[int, int] | None] = {}
        self._reached: dict[int, set[int]] = {}  # the GMs who have a letter that others still wait for
        self._drawing = asyncio.Semaphore(DRAWING_AT_ONCE)
        self._woken = self._closed = False
        self._bulk_taken = asyncio.Event()

    def wake(self) -> None:
        self._woken = True
        if not self._closed and self._client.is_ready() and (self._dispatch is None or self._dispatch.done()):
            self._dispatch = asyncio.create_task(self._look())

    async def caught_up(self, patience: float = 5) -> None:
        """Returns once every reminder that is due has been picked up."""
        self._bulk_taken.clear()
        self.wake()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._bulk_taken.wait(), patience)

    async def close(self, grace: float = 5) -> None:
        """Waits `grace` seconds for sends to finish. The rest stay in the outbox for the next start."""
        self._closed = True
        tasks = [*filter(None, [self._dispatch]), *(task for _, task in self._sending.values())]
        if tasks:
            _, late = await asyncio.wait(tasks, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _look(self) -> None:
        errands.CURRENT.set(None)  # or it would be that of the command that woke it
        await asyncio.sleep(0)  # the reply to whoever woke it leaves first
        try:
            while self._woken and not self._closed:
                self._woken = False
                await self._start(AT_ONCE, bulk=False)
                await self._start(BULK_AT_ONCE, bulk=True)
        except Exception:
            log.exception("The outbox could not be read")

    async def _start(self, most: int, *, bulk: bool) -> None:
        room = most - sum(letter.bulk == bulk for letter, _ in self._sending.values())
        busy = set(self._sending)
        # Reminders are fetched several at a time, which spares a query for each.
        if room >= (most // 2 if bulk else 1):
            flying = [letter.seq for letter, _ in self._sending.values()]
            due = await outbox.due(self._store, self._shard, room, bulk=bulk, but=flying)
            for letter in due:
                if letter.lane not in busy and not self._closed:
                    self._sending[letter.lane] = letter, asyncio.create_task(self._carry(letter))
            if bulk and len(due) < room:
                self._bulk_taken.set()

    async def _carry(self, letter: Letter) -> None:
        try:
            await self._deliver(letter)
        except Exception:
            log.exception("Letter %s is left for the next sweep", letter.seq)
        else:
            self.wake()
        finally:
            del self._sending[letter.lane]

    async def _deliver(self, letter: Letter) -> None:
        store = self._store
        try:
            if letter.seq not in self._sent:
                self._sent[letter.seq] = await self._send(letter)
        except ReadersChanged as changed:
            await overhearing.note(store, letter.campaign.id, changed.readers)
        except FormerGM:
            await troubles.gm_left(store, letter)
        except Unfit as unfit:
            await outbox.hold(store, letter, str(unfit))
        except (discord.Forbidden, discord.NotFound) as error:
            if letter.route == "player" and error.code in NO_DIRECT_MESSAGES:
                await troubles.ping_instead(store, letter)
            elif letter.route in ("player", "edit"):
                # The player has left, or the message to edit is gone.
                await outbox.delivered(store, letter)
            else:
                await outbox.hold(store, letter, closed(letter), (letter.user_id,) if letter.user_id else ())
        except discord.HTTPException as error:
            why = f"Discord answered {error.status}, code {error.code}"
            for_good = error.status in (400, 413) and error.code != 40003
            log.warning("Letter %s: %s", letter.seq, why)
            await (outbox.set_aside if for_good else outbox.retry)(store, letter, why)
        except (aiohttp.ClientError, OSError) as error:
            await outbox.retry(store, letter, type(error).__name__)
        except Exception as error:
            log.exception("Letter %s could not be sent", letter.seq)
            await outbox.retry(store, letter, type(error).__name__)
        else:
            await outbox.delivered(store, letter, self._sent[letter.seq])
            del self._sent[letter.seq]
            self._reached.pop(letter.seq, None)

    async def _send(self, letter: Letter) -> tuple[int, int] | None:
        """Returns the channel and the message that have the card's buttons."""
        if letter.card.edits:
            channel_id, message_id = letter.card.edits
            await self._pace.turn(bulk=False)
            message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
            await message.edit(view=drawing.view([settled_button(letter.card.settles)], disabled=True))
            return None
        if letter.user_id:
            await self._pace.turn(bulk=letter.bulk, requests=2)  # to fetch the member, and open the channel
        try:
            to = await address(self._client, self._store, letter, self._pace)
        except Overheard as overheard:
            await self._send_to_each(letter, overheard.gms)
            return None
        card, role_id = letter.card, None
        if card.topic == "gm_trouble" and not card.pings:
            role_id = letter.campaign.gm_role_id
            card = card.but(pings=await gms_to_ping(self._client, self._store, letter))
        files: list[File] = []
        if card.pictures and self._may_attach(letter) and not self._drawing.locked():
            async with self._drawing:
                files = await drawn.files(self._store, card.pictures, letter.campaign.id)
            if not await outbox.still_waits(self._store, letter):
                return None  # its move was undone meanwhile
        return await self._post(to, card, letter.nonce, role_id, bulk=letter.bulk, files=files)

    def _may_attach(self, letter: Letter) -> bool:
        """Only the table's posts have pictures. Discord counts each refusal against the bot."""
        table = self._client.get_channel(letter.campaign.table_channel_id)
        return not isinstance(table, discord.TextChannel) or channels.can_attach(table)

    async def _send_to_each(self, letter: Letter, gms: list[int]) -> None:
        """Sends the GM channel's letter to the GMs directly. It is held until one of them has it."""
        reached, shut = self._reached.setdefault(letter.seq, set()), []
        reached |= set(gms) & set(letter.campaign.dm_gms)  # they get copies of their own
        for gm in (gm for gm in gms if gm not in reached):
            await self._pace.turn(bulk=letter.bulk)
            # Discord takes a second message with the same nonce for a repeat of the first.
            nonce = hashlib.blake2s(f"{letter.nonce}{gm}".encode(), digest_size=10).hexdigest()
            try:
                to = await self._client.create_dm(discord.Object(gm))
                posted_at = await self._post(to, letter.card, nonce, None, bulk=letter.bulk)
            except discord.Forbidden:
                shut.append(gm)
            else:
                reached.add(gm)
                await outbox.posted(self._store, letter, posted_at)
        if not reached:
            del self._reached[letter.seq]
            raise Unfit(overhearing.NO_GM_REACHED)
        if shut and letter.card.topic == "overheard":
            await overhearing.ping_unreached(self._store, letter.campaign.id, shut)

    async def _post(
        self,
        to: discord.abc.Messageable,
        card: Card,
        nonce: str,
        role_id: int | None,
        *,
        bulk: bool,
        files: Sequence[File] = (),
    ) -> tuple[int, int] | None:
        posted_at = None
        for number, post in enumerate(drawing.posts(card, role_id, files)):
            await self._pace.turn(bulk=bulk)
            send = partial(
                to.send,
                post.text,
                view=drawing.view(post.buttons),
                nonce=f"{nonce}{number}",
                allowed_mentions=post.pings,
                suppress_embeds=True,
            )
            message = None
            if post.files:
                with drawing.unless_files_are_refused():
                    message = await send(files=drawing.uploads(*post.files))
            message = message or await send()
            if post.buttons:
                posted_at = message.channel.id, message.id
        return posted_at
