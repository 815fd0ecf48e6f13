"""`/gm reward`: one preview, one announcement and one undo, for any number of characters."""

from collections import Counter
from collections.abc import Sequence

from rules.party import loot, parties, rewards
from rules.party.rewards import Reward, Share
from rules.turn import Turn
from rules.values import Refusal, Value
from rules.words.dice import parse_dice, show_dice
from rules.words.text import count, cut, listing, section
from rules.world.wizards import Wizard
from rules.world.world import World
from services.advances import ledger
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.journal import record
from services.party import picking

AMOUNTS_ANNOUNCED = 3  # of downtime. With a line for each of more, the announcement might not be one message.


class Payout(Value):
    """What a preview's token stands for."""

    reward: Reward
    wizard_ids: tuple[str, ...]


async def reward(
    store: Store,
    caller: Caller,
    wizards: str | None,
    party: str | None,
    *,
    money: str | None = None,
    xp: int = 0,
    days: int = 0,
    split: bool = False,
    reason: str = "",
    dice: str = "",
    items: str = "",
) -> Card:
    """Previews the reward. If nobody is named, a menu asks who gets it first."""
    async with store.change(caller, gm=True) as writer:
        world = writer.world
        amount = world.amount(money) if money else 0
        dice = dice and show_dice(Counter(parse_dice(dice)).elements())
        things = loot.read(world, items) if items else ()
        asked = Reward(money=amount, xp=xp, days=days, split=split, reason=reason, items=things, dice=dice)
        if not (asked.money or xp or days or things or dice):
            raise Refusal("What is the reward? Add money, xp, days, items or dice.")
        if not wizards and not party:
            return picking.begin(writer, "Who gets the reward?", "reward-picked", "Preview", asked.stored())
        chosen = [wizard for wizard in parties.members(world, party) if not wizard.secret] if party else []
        chosen += await writer.work_out(lambda: parties.named(world, wizards or ""))
        return await _preview(writer, asked, chosen)


async def preview_picked(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        chosen, asked = await picking.finish(writer, token)
        return await _preview(writer, Reward.model_validate(asked), chosen)


async def confirm(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        payout = Payout.model_validate(await previews.use(writer, token, "reward"))
        asked, playing = payout.reward, {wizard.id: wizard for wizard in writer.world.playing}
        chosen = [playing[key] for key in payout.wizard_ids if key in playing]
        if len(chosen) < len(payout.wizard_ids):
            card = await _preview(writer, asked, chosen)
            return card.but(title=f"Someone has left play since your preview. {card.title}")
        paid, turn = await writer.work_out(lambda: _worked_out(writer, asked, chosen))
        news = None
        if shown := [share for share in paid if not share.wizard.secret]:
            lines = _lines(writer.world, asked, shown, briefly=True)
            news = Card(title=f"A reward for {_whom(writer.world, shown)}", lines=lines, tone="good")
            short = _lines(writer.world, asked.but(reason=cut(asked.reason, 80)), shown, briefly=True)
            turn.receipt(f"A reward: {' '.join(short)}")
        title = f"A reward for {_whom(writer.world, paid)}"
        undo = await record.announce(writer, turn, "gm.reward", title, news)
        lines = _lines(writer.world, asked, paid)
        return writer.card(f"Rewarded {_whom(writer.world, paid)}.", *lines, buttons=(undo,)).but(tone="good")


async def _preview(writer: CampaignWriter, asked: Reward, chosen: Sequence[Wizard]) -> Card:
    if not chosen:
        raise Refusal(
            "That leaves nobody to reward. Pick a character, or run it without the wizards option for a menu."
        )
    # The odd coin goes to those named first, and the table is told who that was.
    chosen = sorted({wizard.id: wizard for wizard in chosen}.values(), key=lambda wizard: wizard.secret)
    paid, _ = await writer.work_out(lambda: _worked_out(writer, asked, chosen))
    world, secret = writer.world, [wizard for wizard in chosen if wizard.secret]
    things = [one.but(count=one.count * len(paid)) for one in asked.items]
    total = rewards.gains(world, sum(s.money for s in paid), sum(s.xp for s in paid), 0, things)
    has_a_total = asked.money or asked.xp or (things and paid[1:])
    lines = [*_lines(world, asked, paid), *([f"In all: {total}"] if has_a_total else [])]
    if asked.split and paid[1:] and (asked.items or asked.dice):
        lines.append("Split divides only money and XP. Each character gets all of the rest.")
    lines += [f"{one.item} comes from the items that nobody holds." for one in asked.items if one.item.id]
    lines += await _just_advanced(writer, chosen) if asked.days else []
    lines += [f"🔒 The announcement leaves out {parties.some_names(secret)}."] if secret else []
    if parties.some_names(chosen) != listing(chosen):
        lines += section("All who get it", (wizard.name for wizard in chosen))
    payout = Payout(reward=asked, wizard_ids=tuple(wizard.id for wizard in chosen))
    buttons = previews.confirm_buttons(writer, "reward", payout.stored(), destroys=False)
    return writer.card(f"Reward {_whom(world, paid)}?", *lines, buttons=buttons)


async def _just_advanced(writer: CampaignWriter, chosen: Sequence[Wizard]) -> list[str]:
    """The GM has asked for the days outright, so they are given even if an advance was for the same ones."""
    last = await ledger.latest(writer)
    if last is None or last.terms.capped or not writer.world.common.time_by_clock:
        return []
    terms = last.terms
    present, withheld = set(terms.roster) - terms.absent, terms.withheld()
    had = [wizard for wizard in chosen if wizard.id in present and withheld[wizard.id] < terms.days]
    if not had:
        return []
    return [
        f"Your last advance, of {count(terms.days, 'day')}, gave {parties.some_names(had)} downtime too.",
        "They get these days now, and your next advance by hand won't give them again unless you ask it to.",
    ]


def _worked_out(writer: CampaignWriter, asked: Reward, chosen: Sequence[Wizard]) -> tuple[list[Share], Turn]:
    """Stores nothing and rolls no dice, so that a preview is refused whenever the reward would be."""
    turn = Turn(writer.scene(chosen[0]), writer.dice)
    paid = rewards.shares(turn.scene, asked, chosen)
    rewards.pay(turn, asked, paid)
    return paid, turn


def _whom(world: World, paid: Sequence[Share]) -> str:
    wizards = [share.wizard for share in paid]
    if len(wizards) == 1:
        return wizards[0].name
    ids = {wizard.id for wizard in wizards}
    for party in parties.party_names(world, secret_too=False):
        if ids == {wizard.id for wizard in party.thing}:
            return party.name
    return count(len(wizards), "character")


def _lines(world: World, asked: Reward, paid: Sequence[Share], *, briefly: bool = False) -> tuple[str, ...]:
    money, xp = min(share.money for share in paid), min(share.xp for share in paid)
    hours = asked.days * world.common.hours_per_day
    things = [one.aloud(world) if briefly else str(one) for one in asked.items]
    by_hours: dict[int, list[Wizard]] = {}
    for share in paid:
        by_hours.setdefault(share.hours, []).append(share.wizard)
    with_dice = [share.wizard for share in paid if share.dice]
    dice = asked.dice if len(with_dice) == len(paid) else ""
    if briefly and len(by_hours) > AMOUNTS_ANNOUNCED:
        least = rewards.gains(world, money, xp, min(by_hours), things, dice)
        everyone = [share.wizard for share in paid]
        lines = [f"{_get(everyone)} {least}, or up to {world.time(max(by_hours))} of downtime."]
    else:
        lines = [
            f"{_get(them)} {rewards.gains(world, money, xp, got, things, dice)}."
            for got, them in by_hours.items()
        ]
    if with_dice and not dice:
        lines = lines if asked.money or asked.xp or hours or things else []
        lines.append(f"{_get(with_dice)} research dice ({asked.dice}). The others have no use for them.")
    odd_money = world.coins(max(share.money for share in paid) - money)
    for odd, lucky in (
        (odd_money, [share.wizard for share in paid if share.money > money]),
        ("1 XP", [share.wizard for share in paid if share.xp > xp]),
    ):
        if lucky:
            each = "each of " if lucky[1:] else ""
            lines.append(f"The odd {odd} goes to {each}{parties.some_names(lucky)}.")
    if full := [share.wizard for share in paid if share.hours < hours]:
        most, names = count(world.common.bank_days or 0, "day"), parties.some_names(full)
        lines.append(f"The bank holds {most} at most, so not all of the days reach {names}.")
    return (*lines, *([f"For: {asked.reason}"] if asked.reason else []))


def _get(wizards: Sequence[Wizard]) -> str:
    return f"{parties.some_names(wizards)} {'each get' if wizards[1:] else 'gets'}"
