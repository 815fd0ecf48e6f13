"""Setting a campaign up, showing it and changing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy import Row, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from models import tables, worlds
from models.campaign import NO_SERVER, Campaign
from rules import limits
from rules.catalogue import game_prices
from rules.catalogue.game_lists import game_list
from rules.catalogue.starter import starter_spells
from rules.own.campaign import OWN, rules_in_words
from rules.own.changing.rule_coins import with_coins
from rules.own.system import changes_made
from rules.presets import title_of
from rules.systems import prepare, rulebook_of
from rules.values import Refusal
from rules.words import coin_rates
from rules.words.names import fold, new_name
from rules.words.text import count, section, strong
from rules.world.charter import Charter
from rules.world.wizards import ACTIVITIES
from rules.world.world import World
from services.campaign import house_rules, named_gms
from services.campaign.rescheduling import read_zone
from services.core import outbox, receipts
from services.core.cards import Card, Style, button, channel, gms_in_words, mention, role, timestamp
from services.core.store import Store, channels_of, in_server
from services.core.transactions import NO_OPTION, Caller, CampaignReader, letter_row, new_token
from services.heavy_work.workers import heavy
from services.home import newcomers
from services.journal import record
from services.library import hiding
from services.schedule import schedule
from services.whispers import overhearing, whispers

_NEEDS_RIGHTS = "That needs the Manage Server permission, or to be the campaign's GM. Ask one of those."
_MOST_DIFFERENCES = 12
_TAKEN = "That channel already belongs to a campaign. Use another, or change this one with /campaign edit."


@dataclass(frozen=True)
class Founding:
    """The name, GMs and GM channel of a new campaign. Its table is the caller's channel."""

    name: str
    gm_role_id: int  # 0 for none
    gm_channel_id: int | None  # none until one has been created
    named_gms: tuple[int, ...] = ()


@dataclass(frozen=True)
class Edit:
    name: str | None = None
    gm_role_id: int | None = None
    table_channel_id: int | None = None
    gm_channel_id: int | None = None
    coin: str | None = None
    whispers: Literal["channel", "dm"] | None = None
    coins: str | None = None
    log_channel_id: int | None = None
    add_gms: tuple[int, ...] = ()
    remove_gms: tuple[int, ...] = ()


async def check_founding(
    store: Store, caller: Caller, founding: Founding, timezone: str | None = None
) -> None:
    """Refuses what `setup` would, before a GM channel is created for nothing."""
    async with store.database.read() as connection:
        await _new_campaign(connection, caller, founding)
    await read_zone(timezone or "UTC")


async def _found(
    connection: AsyncConnection,
    store: Store,
    caller: Caller,
    founding: Founding,
    world: World,
    **settings: Any,
) -> Campaign:
    """Stores a new campaign with its world. `settings` are further fields of the campaign."""
    campaign = await _new_campaign(connection, caller, founding)
    campaign = schedule.rescheduled(campaign.but(**settings), store.clock())
    row = campaign.model_dump() | world.charter.model_dump(mode="json")
    try:
        await connection.execute(insert(tables.campaigns), row)
    except IntegrityError:
        raise Refusal(_TAKEN) from None
    await worlds.save(connection, campaign.id, World(world.charter), world)
    return campaign


async def unveil(
    connection: AsyncConnection, store: Store, caller: Caller, founding: Founding, **settings: Any
) -> Campaign:
    """Founds a campaign whose rows are already stored unseen. `settings` has its id."""
    campaign = await _new_campaign(connection, caller, founding)
    campaign = schedule.rescheduled(campaign.but(**settings), store.clock())
    row = update(tables.campaigns).where(tables.campaigns.c.id == campaign.id)
    try:
        await connection.execute(row.values(campaign.model_dump()))
    except IntegrityError:
        raise Refusal(_TAKEN) from None
    return campaign


async def setup(
    store: Store,
    caller: Caller,
    founding: Founding,
    rules: str,
    timezone: str | None,
    *,
    starter: bool,
    hidden: bool | None = None,
    week: Mapping[str, int] | None = None,
    invites: bool = False,
) -> Card:
    """`week` has a weekday and a minute. With `invites`, the table is asked to make characters."""
    added = store.systems_added_at(caller.guild_id, caller.channel_id)
    world = World(Charter(rules=rules, coin=""), added_systems=added)
    await heavy(prepare, world)
    system, zone = rulebook_of(world).named(rules), await read_zone(timezone or "UTC")
    world = world.chartered(coin=system.coin, coins=dict(system.coins))
    world = world.put(*(await heavy(starter_spells, new_token, rules) if starter else ()))
    world = world.put(*await heavy(game_prices.lacking, world, new_token))
    if system.hides_spells if hidden is None else hidden:
        world = hiding.from_the_start(world)
    async with store.database.write() as connection:
        campaign = await _found(connection, store, caller, founding, world, timezone=zone, **week or {})
        if invites:
            letter = letter_row(newcomers.invitation(campaign), "table", store.clock())
            await connection.execute(insert(tables.outbox), {"campaign_id": campaign.id, **letter})
        if caller.is_gm_of(campaign):
            # Discord won't list a role's members, so this is how the first whisper can find its GM.
            first_gm = {"campaign_id": campaign.id, "user_id": caller.user_id}
            await connection.execute(insert(tables.preferences), first_gm)
    if invites:
        store.on_mail()
    return _opening_card(campaign, world, by_its_gm=caller.is_gm_of(campaign), has_invited=invites)


def _opening_card(campaign: Campaign, world: World, *, by_its_gm: bool, has_invited: bool) -> Card:
    rulebook, spells = rulebook_of(world), len(world.spells.by_id)
    steps = []
    if not (by_its_gm or campaign.named_gms):
        steps.append(f"Give the GM the {role(campaign.gm_role_id)} role. You don't have it yet.")
    if not spells:
        steps.append("Add spells with /spell add or /spell import.")
    joins = "presses Make my character" if has_invited else "makes a character with /wizard create"
    steps.append(f"Each player {joins} in {channel(campaign.table_channel_id)}, and you approve it.")
    steps += rulebook.home.first_steps
    texts = " /spell import adds their texts." if game_list(world.charter.rules) else ""
    stocked = [f"{count(spells, 'spell')} are in /spell list.{texts}"] if spells else []
    stocked += [f"{count(len(world.wares), 'price')} are in /gear shop."] if world.wares else []
    shelf: Style = "secondary" if any(map(rulebook.runs, ACTIVITIES)) else "primary"
    buttons = (
        *(() if has_invited else [button("Invite the players", "invite", campaign.id, style="primary")]),
        button("Ready-made activities", "shelf", campaign.id, 0, style=shelf),
        button("GM's desk", "dashboard", campaign.id),
    )
    return Card(
        title=f"{campaign.name} is open, under {rules_in_words(world.charter.rules)}.",
        lines=(
            f"The week: {schedule.describe(campaign)}.",
            f"Secrets and requests go to {channel(campaign.gm_channel_id)}. "
            "Server administrators can read every channel.",
            *stocked,
            *([hiding.AT_SETUP] if world.common.hidden_spells else []),
            *section("Next", (f"{number}) {step}" for number, step in enumerate(steps, 1))),
        ),
        buttons=buttons if by_its_gm else (),
        tone="good",
    )


async def show(store: Store, caller: Caller) -> Card:
    async with store.read(caller) as reader:
        return _card(reader, reader.campaign.name)


async def whereabouts(store: Store, caller: Caller, refusal: str = _NEEDS_RIGHTS) -> Campaign:
    """Returns the caller's campaign, or refuses if they may not edit it."""
    async with store.read(caller) as reader:
        _require_rights(reader, refusal)
        return reader.campaign


async def edit(store: Store, caller: Caller, changes: Edit) -> Card:
    async with store.change(caller) as writer:
        _require_rights(writer)
        if changes == Edit():
            raise Refusal(NO_OPTION.format("name", "/campaign show"))
        old = writer.campaign
        writer.campaign = old.but(
            name=old.name if changes.name is None else new_name(changes.name, "A campaign"),
            gm_role_id=changes.gm_role_id or old.gm_role_id,
            table_channel_id=changes.table_channel_id or old.table_channel_id,
            gm_channel_id=changes.gm_channel_id or old.gm_channel_id,
            log_channel_id=changes.log_channel_id or old.log_channel_id,
        )
        if changes.add_gms or changes.remove_gms:
            named_gms.change(writer, changes.add_gms, changes.remove_gms)
        if changes.log_channel_id:
            writer.campaign = writer.campaign.but(log_trouble="")
        if writer.campaign.gm_channel_id != old.gm_channel_id:
            await overhearing.forget(writer)
        others = await in_server(writer.connection, caller.guild_id)
        _check_place(writer.campaign, [row for row in others if row.id != old.id])
        old_coin = writer.world.charter.coin
        if changes.coin is not None or changes.coins is not None:
            coinage = coin_rates.edited(writer.world.charter.coinage, changes.coin, changes.coins)
            writer.world = replace(writer.world, charter=with_coins(writer.world.charter, coinage))
        if changes.whispers:
            await whispers.choose(writer, caller.user_id, changes.whispers)
        await outbox.release(writer)
        record.add_entry(writer, "campaign.edit", "The campaign's settings are changed")
        card, coin = _card(writer, f"{writer.campaign.name} is changed."), writer.world.charter.coin
        if coin == old_coin:
            return card
        renamed = f"Purses and prices keep their numbers, now in {coin} instead of {old_coin}."
        return card.but(lines=(renamed, *card.lines))


async def stop_receipts(store: Store, caller: Caller) -> Card:
    async with store.change(caller, gm=True) as writer:
        if writer.campaign.log_channel_id:
            await receipts.stop(writer)
            record.add_entry(writer, "campaign.edit", "Receipts are no longer posted")
        again = "To have them again, use /campaign edit with log_channel."
        return writer.card("No more receipts are posted.", f"Rewards are announced at the table. {again}")


async def server_of(store: Store, campaign_id: str) -> int | None:
    """Finds a campaign's server, since a button pressed in a direct message doesn't name one."""
    query = select(tables.campaigns.c.guild_id).where(tables.campaigns.c.id == campaign_id)
    return next((one for one in await store.database.values(query) if one != NO_SERVER), None)


def _card(reader: CampaignReader, title: str) -> Card:
    campaign, charter, rulebook = reader.campaign, reader.world.charter, rulebook_of(reader.world)
    runs = {activity.title(): rulebook.runs(activity) for activity in ACTIVITIES}
    title_of_rules = rules_in_words(OWN) if charter.rules == OWN else title_of(charter.rules)
    summary = f" ({rulebook.home.summary})" if title_of_rules == charter.rules else ""
    for_the_gm = (*whispers.stop_button(reader), *overhearing.buttons(reader), *receipts.stop_button(reader))
    gms = gms_in_words(campaign.gm_role_id, campaign.named_gms)
    choose_gms = (
        [reader.button("Choose the GMs", "gms")]
        if reader.is_gm or (reader.why_no_gm and _has_rights(reader))
        else []
    )
    names = [one for one in reader.world.wizard_names() if reader.is_gm or not one.thing.secret]
    roster = (f"{one.thing}, {one.note}: {mention(one.thing.player_id)}" for one in names)
    return reader.card(
        title,
        f"Rules: {strong(title_of_rules)}{summary}",
        *(f"{kind}: {title_of(one.name) if one else 'no rules'}" for kind, one in runs.items()),
        f"Coin: {charter.coin} · {reader.world.heading_date()}",
        *([f"Coins: {coin_rates.show_rates(charter.coinage)}"] if charter.coins else []),
        f"The week: {schedule.describe(campaign)}",
        *([f"The next one comes {timestamp(campaign.next_due_at)}."] if campaign.next_due_at else []),
        f"GM: {gms} · Table: {channel(campaign.table_channel_id)}",
        *receipts.described(campaign),
        *([f"⚠️ {reader.why_no_gm}"] if reader.why_no_gm else []),
        *(whispers.described(campaign) if reader.is_gm else []),
        *section("What differs from the book", _differences(reader)),
        *section(f"{reader.world.noun.title()}s", roster),
        *section("⚠️ On hold", campaign.troubles if reader.is_gm else ()),
        buttons=(*(for_the_gm if reader.is_gm else ()), *choose_gms),
    )


def _differences(reader: CampaignReader) -> list[str]:
    house, charter = house_rules.differences(reader), reader.world.charter
    in_all = [f"{count(len(charter.house), 'house rule')}: see /campaign rules."] if house else []
    return [*changes_made(charter), *house[:_MOST_DIFFERENCES], *in_all]


def _has_rights(reader: CampaignReader) -> bool:
    return reader.is_gm or bool(reader.caller and reader.caller.manages_server)


def _require_rights(reader: CampaignReader, refusal: str = _NEEDS_RIGHTS) -> None:
    if not _has_rights(reader):
        raise Refusal(reader.why_no_gm or refusal)


async def neighbours(connection: AsyncConnection, caller: Caller) -> Sequence[Row[Any]]:
    """Returns the server's campaigns, or refuses if the caller may not add one."""
    others = await in_server(connection, caller.guild_id)
    if not caller.manages_server and not any(map(caller.is_gm_of, others)):
        raise Refusal(_NEEDS_RIGHTS)
    if len(others) >= limits.CAMPAIGNS:
        raise Refusal(f"A server holds {limits.CAMPAIGNS} campaigns at most. End one with /campaign delete.")
    return others


async def _new_campaign(connection: AsyncConnection, caller: Caller, founding: Founding) -> Campaign:
    others = await neighbours(connection, caller)
    campaign = Campaign(
        id=new_token(),
        guild_id=caller.guild_id,
        name=new_name(founding.name, "A campaign"),
        gm_role_id=founding.gm_role_id,
        named_gms=founding.named_gms,
        gms=founding.named_gms,
        table_channel_id=caller.channel_id,
        gm_channel_id=founding.gm_channel_id or 0,
    )
    _check_place(campaign, others)
    return campaign


def _check_place(campaign: Campaign, others: Sequence[Row[Any]]) -> None:
    if campaign.gm_role_id == campaign.guild_id:
        raise Refusal("With @everyone as the GM role, nothing would be secret. Leave gm_role out.")
    if campaign.gm_channel_id == campaign.table_channel_id:
        raise Refusal(
            "The GM channel can't be the table. Run this in the players' channel, and name a private one."
        )
    if campaign.log_channel_id and campaign.log_channel_id == campaign.gm_channel_id:
        raise Refusal("The GM channel can't be the log channel, which players read. Name another.")
    for other in others:
        if campaign.log_channel_id in channels_of(other) or other.log_channel_id in channels_of(campaign):
            raise Refusal(_TAKEN)
        # One GM may use one private channel for several campaigns.
        shared = campaign.gm_channel_id == other.gm_channel_id
        if shared and set(campaign.named_gms) != set(other.named_gms):
            raise Refusal(
                f"{other.name} uses the same GM channel, so the two must have the same GMs. "
                "Name another channel as gm_channel."
            )
        shared &= campaign.gm_role_id != other.gm_role_id
        table_is_taken = campaign.table_channel_id in (other.table_channel_id, other.gm_channel_id)
        if shared or table_is_taken or campaign.gm_channel_id == other.table_channel_id:
            raise Refusal(_TAKEN)
        if fold(other.name) == fold(campaign.name):
            raise Refusal(f"This server already has a campaign called “{other.name}”. Choose another name.")
