"""`/gm advance`: extra days or weeks, for everyone or one party, after a preview of what they bring."""

from collections.abc import Iterator

from rules import limits
from rules.party import parties
from rules.play import calendar, outlook
from rules.play.outlook import Prospect
from rules.play.terms import cost
from rules.scene import Scene
from rules.systems import scene_of
from rules.values import Refusal, Value
from rules.words.name_lists import find_all
from rules.words.text import a_few, count
from rules.world.wizards import Wizard
from rules.world.world import DAYS_IN_A_WEEK, World
from services.advances import digest, ledger, passing, reports
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, new_token
from services.heavy_work.workers import heavy
from services.journal import record

MOST_TOGGLES = 18  # with more wizards than this, the absent are typed, and the idle aren't listed
MOST_FORESEEN = 1000  # weeks of all the characters together. Foreseeing them takes as long as passing them.


class Asked(Value):
    """The advance that a preview's token stands for."""

    weeks: int
    absent: frozenset[str]
    day: int  # that the preview started from
    days: int = 0  # on top of the weeks
    party: str = ""
    follows: str | None = None  # the id of the advance before it, or empty if there was none
    rewarded: dict[str, int] = {}  # each character's days from rewards that no advance has passed yet
    gives_again: bool = False

    @property
    def length(self) -> int:
        return self.weeks * DAYS_IN_A_WEEK + self.days

    @property
    def given_before(self) -> dict[str, int]:
        return {} if self.gives_again else self.rewarded

    def roster(self, world: World) -> list[Wizard]:
        return parties.members(world, self.party) if self.party else world.playing


async def preview(
    store: Store,
    caller: Caller,
    weeks: int,
    absent: str | None = None,
    days: int = 0,
    party: str | None = None,
) -> Card:
    async with store.read(caller, gm=True) as reader:
        asked = Asked(weeks=weeks, days=days, absent=frozenset(), day=0)
        if min(weeks, days) < 0 or not 1 <= asked.length <= limits.DAYS:
            raise Refusal(f"Advance from 1 day to {limits.WEEKS} weeks at a time.")
        away = find_all(absent, reader.world.wizard_names(), "wizard", "Put semicolons between names.")
        name = "" if party is None else parties.members(reader.world, party)[0].party
    return await _preview(store, caller, asked.but(absent={wizard.id for wizard in away}, party=name))


async def toggle(store: Store, caller: Caller, token: str, wizard_id: str = "") -> Card:
    """Switches whether a character is left out or, with none, whether rewarded days are given again."""
    async with store.change(caller, gm=True) as writer:
        asked = Asked.model_validate(await previews.use(writer, token, "advance"))
    if wizard_id:
        return await _preview(store, caller, asked.but(absent=asked.absent ^ {wizard_id}))
    return await _preview(store, caller, asked.but(gives_again=not asked.gives_again))


async def advance(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        asked = Asked.model_validate(await previews.use(writer, token, "advance"))
        await ledger.check_none_under_way(writer)
        last, roster = await ledger.latest(writer), asked.roster(writer.world)
        # Most likely another GM has just done the same.
        moved = asked.day != writer.world.charter.day or asked.follows not in (None, last.id if last else "")
        rewarded = await ledger.days_rewarded(writer, last)
        changed = moved or rewarded != asked.rewarded
        away = [wizard for wizard in roster if wizard.id in asked.absent]
        left_out = [f"Left out: {a_few(away, digest.NAMES_SHOWN)}."] if away else []
        title = f"Advanced {_how_far(asked)}."
        if not changed:
            record.add_entry(writer, "gm.advance", " ".join([title, *left_out]))
            begun = await ledger.begin(
                writer,
                asked.length,
                party=roster if asked.party else None,
                absent=asked.absent,
                rewarded=rewarded,
                gives_again=asked.gives_again,
            )
    if changed:
        card = await _preview(store, caller, asked)
        what = "The calendar has moved" if moved else "Rewards have changed"
        return card.but(title=f"{what} since your preview. {card.title}")
    await passing.carry_on(store, writer.campaign.id, caller)
    async with store.read(caller, gm=True) as reader:
        stopped = digest.stopped_orders(reader, await reports.gather(reader, begun))
        buttons = (reader.button("Dashboard", "dashboard"), reader.button("Undo", "undo-advance", begun.id))
        return reader.card(title, begun.today(reader.world), *left_out, *stopped, buttons=buttons)


def _how_far(asked: Asked) -> str:
    length = count(asked.length, "day") if asked.days else count(asked.weeks, "week")
    return f"{length} for {asked.party}" if asked.party else length


async def _preview(store: Store, caller: Caller, asked: Asked) -> Card:
    async with store.read(caller, gm=True) as reader:
        await ledger.check_none_under_way(reader)
        world, last = reader.world, await ledger.latest(reader)
        asked, roster = asked.but(day=world.charter.day, follows=last.id if last else ""), asked.roster(world)
        asked = asked.but(rewarded=await ledger.days_rewarded(reader, last))
    lines = await heavy(lambda: tuple(map(reader.for_caller, _outlook(world, roster, asked))))
    async with store.change(caller, gm=True) as writer:
        token = previews.write(writer, "advance", asked.stored())
        confirm = writer.button("Confirm", "advance", token, style="success")
        buttons = [confirm, writer.button("Cancel", "cancel", token)]
        if _rewarded(roster, asked):
            label = "Don't give the days again" if asked.gives_again else "Give the days again"
            buttons.append(writer.button(label, "advance-rewarded", token))
        for wizard in roster if len(roster) <= MOST_TOGGLES else ():
            verb = "Include" if wizard.id in asked.absent else "Leave out"
            buttons.append(writer.button(f"{verb} {wizard.name}", "absent", token, wizard.id))
        return writer.card(f"Advance {_how_far(asked)}", buttons=buttons).but(lines=lines)


def _outlook(world: World, roster: list[Wizard], asked: Asked) -> Iterator[str]:
    day = calendar.day_of_party(world, roster) if asked.party else world.charter.day
    dates = f"{world.heading_date(day)} → {world.date(day + asked.length)}"
    yield f"{dates}{', for this party alone' if asked.party else ''}. The schedule stays as it is."
    if rewarded := _rewarded(roster, asked):
        most = max(min(asked.rewarded[wizard.id], asked.length) for wizard in rewarded)
        some = "up to " if any(asked.rewarded[wizard.id] < most for wizard in rewarded) else ""
        outcome = "They get them again." if asked.gives_again else "They don't get them again."
        whom = a_few(rewarded, digest.NAMES_SHOWN)
        yield f"A reward has already given {some}{most:,} of these days to {whom}. {outcome}"
    listed = roster
    if len(roster) > MOST_TOGGLES:
        present = [wizard for wizard in roster if wizard.id not in asked.absent]
        weekly = world.common.hours_per_week if world.common.time_by_clock else 0
        hours = weekly * asked.length // DAYS_IN_A_WEEK
        capped = ", as far as the bank has room" if hours and world.common.bank_days else ""
        less = ", less what a reward gave" if rewarded and not asked.gives_again else ""
        yield f"{count(len(present), 'character')}: {world.time(hours, signed=True)} each{capped}{less}."
        if away := [wizard for wizard in roster if wizard.id in asked.absent]:
            yield f"Left out: {a_few(away, digest.NAMES_SHOWN)}."
        yield f"On standing orders: {sum(wizard.order is not None for wizard in present):,}."
        listed = [wizard for wizard in present if wizard.order]
    if len(listed) * len(calendar.spans(asked.length)) > MOST_FORESEEN:
        yield (
            "That is too much to play through beforehand. Each order keeps to its budget, and you can "
            "undo the advance."
        )
        return
    prospects = outlook.foresee(
        world, [wizard.id for wizard in listed], asked.length, asked.absent, new_token, asked.given_before
    )
    for wizard in listed:
        scene, rewarded_days = scene_of(world, wizard), asked.given_before.get(wizard.id, 0)
        hours = calendar.hours_gained(scene, asked.length, capped=False, rewarded=rewarded_days)
        gain = "left out" if wizard.id in asked.absent else world.time(hours, signed=True)
        yield from ("", f"{wizard}: {gain}", *_lines(scene, prospects[wizard.id]))


def _rewarded(roster: list[Wizard], asked: Asked) -> list[Wizard]:
    return [wizard for wizard in roster if wizard.id in asked.rewarded and wizard.id not in asked.absent]


def _lines(scene: Scene, prospect: Prospect) -> Iterator[str]:
    for title, hours in prospect.work.items():
        yield f"{title}: {cost(scene, prospect.spent[title], hours) or 'no cost'}"
    yield from prospect.events
    if prospect.first_roll:
        yield f"🎲 {prospect.first_roll}. From there on the dice decide."
    else:
        yield f"Ends with {scene.time(prospect.hours)} and {scene.coins(prospect.money)}."
