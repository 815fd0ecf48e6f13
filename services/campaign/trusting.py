"""One card for what players do without approval, the ceiling on their income and the cap on characters."""

from collections.abc import Iterable, Mapping

from rules import trust
from rules.common import character_cap
from rules.house.settings import find_setting
from rules.words.text import count, listing
from rules.world.world import World
from services.core.cards import Button, Card, Choice, Menu
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.journal import record

CEILING, CAP = "income_ceiling", "characters_per_member"
SETTINGS = ("trust_players", *trust.KINDS, CEILING, CAP)
_USUAL = {CEILING: (10_00, 50_00, 100_00, 250_00, 500_00, 1000_00, 5000_00), CAP: (1, 2, 3, 4, 5, 10)}
_NO_LIMIT = "none"


def offer(reader: CampaignReader) -> tuple[Button, ...]:
    return (reader.button("What needs approval", "trusting"),) if reader.is_gm else ()


async def show(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as reader:
        return _card(reader, "What needs your approval")


async def tick(store: Store, caller: Caller, *ticked: str) -> Card:
    everything = set(ticked) >= set(trust.KINDS)
    kinds: dict[str, bool | None] = {
        kind: True if kind in ticked and not everything else None for kind in trust.KINDS
    }
    return await _change(store, caller, {"trust_players": everything, **kinds})


async def limit(store: Store, caller: Caller, setting: str, picked: str = _NO_LIMIT) -> Card:
    setting = CAP if setting == CAP else CEILING
    return await _change(store, caller, {setting: int(picked) if picked.isdecimal() else None})


def summary(world: World) -> list[str]:
    common = world.common
    given = [kind for kind in trust.KINDS if trust.is_given(common, kind)]
    asked = [kind for kind in trust.KINDS if kind not in given]
    lines = [
        f"{heading}: {listing(trust.KINDS[kind].lower() for kind in kinds)}."
        for heading, kinds in (("The GM approves", asked), ("The GM only hears of", given))
        if kinds
    ]
    if "trust_income" in given and common.income_ceiling is None:
        lines.append("Income has no ceiling.")
    elif "trust_income" in given:
        lines.append(
            f"Income past {world.coins(common.income_ceiling or 0)} a week for one member is a request."
        )
    elif common.income_ceiling is not None:
        lines.append("The ceiling counts only once income is trusted.")
    if "trust_imports" in given and "trust_new_characters" in asked:
        lines.append("A new character from a file is still a request.")
    return lines + ([f"{character_cap.in_words(world)}."] if common.characters_per_member else [])


async def _change(store: Store, caller: Caller, values: Mapping[str, object]) -> Card:
    async with store.change(caller, gm=True) as writer:
        before = writer.world.charter.house
        for name, value in values.items():
            writer.world = find_setting(writer.world, name).put(writer.world, value)
        if writer.world.charter.house != before:
            told = ["What needs approval is changed.", *summary(writer.world)]
            record.add_entry(writer, "campaign.rules", told[0], told=told)
        return _card(writer, "Saved. What needs your approval").but(tone="good")


def _card(reader: CampaignReader, title: str) -> Card:
    world, common = reader.world, reader.world.common
    kinds = Menu(
        prompt="Tick what needs no approval",
        target=reader.button("", "trust-kinds").target,
        choices=tuple(
            Choice(label=label, value=kind, ticked=trust.is_given(common, kind))
            for kind, label in trust.KINDS.items()
        ),
    )
    ceilings = ((one, f"Income up to {world.coins(one)} a week") for one in _amounts(world, CEILING))
    caps = ((one, f"{count(one, 'character')} for each member") for one in _amounts(world, CAP))
    menus = (
        kinds,
        _limit_menu(reader, CEILING, "No ceiling on income", ceilings),
        _limit_menu(reader, CAP, "Any number of characters", caps),
    )
    how = f"Tick what you trust players with. For other figures, set {CEILING} or {CAP} in /campaign rules."
    return reader.card(title, *summary(world), "", how).but(menus=menus)


def _amounts(world: World, setting: str) -> list[int]:
    return sorted({*_USUAL[setting], getattr(world.common, setting)} - {None})


def _limit_menu(
    reader: CampaignReader, setting: str, no_limit: str, amounts: Iterable[tuple[int, str]]
) -> Menu:
    now = getattr(reader.world.common, setting)
    choices = [Choice(label=no_limit, value=_NO_LIMIT, ticked=now is None)]
    choices += [Choice(label=label, value=str(one), ticked=one == now) for one, label in amounts]
    target = reader.button("", "trust-limit", setting).target
    return Menu(prompt=no_limit, target=target, choices=tuple(choices), most=1)
