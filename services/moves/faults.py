"""What follows once a refused move has been rolled back: its dice are kept, and the GM is told why."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from weakref import WeakValueDictionary

from rules.own.play.kept_dice import DiceStand
from rules.plans import Unplayable
from rules.turn import Turn
from rules.values import Refusal
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.journal import record

P = ParamSpec("P")
Service = Callable[Concatenate[Store, Caller, P], Coroutine[Any, Any, Card]]

_ROLLING: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()  # by server and user


def telling_the_gm(service: Service[P]) -> Service[P]:
    @wraps(service)
    async def telling(store: Store, caller: Caller, /, *arguments: P.args, **options: P.kwargs) -> Card:
        try:
            return await service(store, caller, *arguments, **options)
        except Unplayable as unplayable:
            async with store.change(caller) as writer:
                if writer.is_gm:
                    raise Refusal(unplayable.for_gm) from None
                cause = writer.world.for_gm(unplayable.for_gm)
                writer.send("gm", Card(title="A rule can't be worked out", lines=(cause,), tone="secret"))
            raise

    return telling


def keeping_the_dice(service: Service[P]) -> Service[P]:
    """A user's second press waits, or it could roll anew before the first one's dice are stored."""

    @wraps(service)
    async def keeping(store: Store, caller: Caller, /, *arguments: P.args, **options: P.kwargs) -> Card:
        async with _ROLLING.setdefault((caller.guild_id, caller.user_id), asyncio.Lock()):
            try:
                return await service(store, caller, *arguments, **options)
            except DiceStand as refused:
                async with store.change(caller) as writer:
                    turn = Turn(writer.scene(writer.world.wizards[refused.wizard_id]), writer.dice)
                    refused.keep(turn)
                    if turn.dice:
                        record.record(writer, turn, "dice.stand", DiceStand.TITLE, seen_by=None)
                raise

    return keeping
