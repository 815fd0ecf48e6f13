"""Playing a character's days. Those that may take long are played before the lock is taken."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.own.upkeep import weekly
from rules.play import calendar
from rules.play.calendar import Happening
from rules.scene import Advancing
from rules.systems import scene_of
from rules.words.dice import Dice
from rules.world.wizards import Wizard
from rules.world.world import DAYS_IN_A_WEEK, World
from services.advances import ledger
from services.advances.ledger import Advance
from services.core.store import Store
from services.core.transactions import CampaignReader, new_token
from services.heavy_work import workers


@dataclass(frozen=True)
class Played:
    """One step of an advance. If the world has changed since, it is thrown away with its dice unseen."""

    step: tuple[str, int]
    world: World
    happenings: list[Happening]


def may_take_long(world: World, wizard: Wizard) -> bool:
    return bool(wizard.order and wizard.order.repeat) or weekly.may_take_long(world.charter)


def whose(world: World, advance: Advance, done: int) -> tuple[Wizard | None, int]:
    """The character for whom days pass in the step after so many, and which span of days it is."""
    terms = advance.terms
    if advance.status != "passing" or not len(terms.left_behind) <= done < advance.whole:
        return None, 0
    span, place = divmod(done - len(terms.left_behind), len(terms.roster))
    wizard = world.wizards.get(terms.roster[place])
    return None if wizard is None or wizard.retired else wizard, span


def spans_of(advance: Advance) -> list[Advancing]:
    places = calendar.places_of(advance.terms.roster, advance.terms.absent)
    return [Advancing(days, places) for days in calendar.spans(advance.terms.days)]


def days_of(
    reader: CampaignReader, advance: Advance, wizard: Wizard, spans: list[Advancing], span: int, dice: Dice
) -> Iterator[Happening]:
    # An order is its player's move, whoever advances, so this is never the GM's scene.
    scene = scene_of(reader.world, wizard, token=new_token(), gms=reader.campaign.gms)
    terms = advance.terms
    return calendar.pass_days(
        scene.but(advance=spans[span]),
        spans[span].days,
        dice,
        new_token,
        capped=terms.capped,
        absent=wizard.id in terms.absent,
        rewarded=terms.given_before(wizard.id) - span * DAYS_IN_A_WEEK,
    )


async def play(store: Store, campaign_id: str) -> Played | None:
    """The next step of the advance that is under way, if it may take long."""
    async with store.read(campaign_id) as reader:
        advance = await ledger.under_way(reader)
    if advance is None:
        return None
    wizard, span = whose(reader.world, advance, advance.done)
    if wizard is None or not may_take_long(reader.world, wizard):
        return None
    days = days_of(reader, advance, wizard, spans_of(advance), span, store.dice)
    return Played((advance.id, advance.done), reader.world, await workers.patiently(lambda: list(days)))
