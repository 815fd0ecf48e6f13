"""Setup by menus. The answers are only a draft, so a setup that is left half way has made nothing."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sqlalchemy import update

from models import tables
from models.campaign import Campaign
from rules import limits, systems
from rules.plans import Answers, Blank
from rules.values import Refusal, Value
from rules.words.names import fold, new_name
from rules.words.text import cut, strong
from services.campaign import campaigns, named_gms
from services.campaign.campaigns import Founding
from services.campaign.rescheduling import read_zone
from services.core import previews
from services.core.cards import (
    NO_CAMPAIGN,
    Card,
    Choice,
    FormView,
    Menu,
    button,
    channel,
    gms_in_words,
    timestamp,
)
from services.core.store import Store, channels_of
from services.core.transactions import Caller
from services.home import newcomers
from services.schedule import schedule, zones

_EXPIRED = "That setup was left too long, and nothing was made. Run /campaign setup to begin again."
_OF_THE_WEEK = {"name", "gm_role_id", "table_channel_id", "weekday", "minute", "timezone"}


class Draft(Value):
    name: str = ""
    rules: str = ""
    table_channel_id: int
    gm_role_id: int = 0
    named_gms: tuple[int, ...] = ()
    gm_channel_id: int | None = None
    weekday: int = Campaign.model_fields["weekday"].default
    minute: int = Campaign.model_fields["minute"].default
    timezone: str = "UTC"
    starter: bool = True
    hidden: bool | None = None

    @property
    def founding(self) -> Founding:
        return Founding(self.name, self.gm_role_id, self.gm_channel_id, self.named_gms)


async def begin(store: Store, caller: Caller, draft: Draft, likely_names: Iterable[str]) -> Card:
    async with store.database.read() as connection:
        others = await campaigns.neighbours(connection, caller)
    for other in others:
        if caller.channel_id in channels_of(other):
            return Card(
                title=f"This channel already belongs to a campaign, {other.name}.",
                tone="refusal",
                lines=(
                    "/campaign edit changes it. For another campaign, run /campaign setup in its channel.",
                ),
                buttons=(newcomers.make_button(other.id),),
            )
    name = draft.name or _free_name(likely_names, {fold(other.name) for other in others})
    draft = draft.but(name=new_name(name, "A campaign"), timezone=await read_zone(draft.timezone))
    return _card(store, await previews.keep(store, caller, draft.stored(), None, for_gm=False), draft)


async def recall(store: Store, caller: Caller, token: str) -> Draft:
    try:
        return Draft.model_validate(await previews.recall(store, caller, token))
    except Refusal:
        raise Refusal(_EXPIRED) from None


async def pick(store: Store, caller: Caller, token: str, question: str, *picked: str) -> Card:
    """An emptied menu keeps its answer, so a campaign always has a GM."""
    changes: dict[str, Any] = {}
    if question == "back":
        changes = {"rules": ""}
    elif picked and question == "named_gms":
        changes = {question: picked}
    elif picked and question in ("rules", "magic", "table_channel_id", "weekday", "minute", "timezone"):
        changes = {"rules" if question == "magic" else question: picked[0]}
    return await _revise(store, caller, token, changes)


async def open_form(store: Store, caller: Caller, token: str, question: str) -> FormView:
    draft = await recall(store, caller, token)
    if question == "name":
        return FormView(title="Name the campaign", blanks=(Blank("name", "Name", draft.name, required=True),))
    where = Blank("timezone", "A large city near you", required=True, example="Lisbon, or UTC+2")
    return FormView(title="Your time zone", blanks=(where,))


async def fill(store: Store, caller: Caller, token: str, question: str, *, answers: Answers) -> Card:
    if question == "name":
        return await _revise(store, caller, token, {"name": new_name(answers["name"], "A campaign")})
    return await _revise(store, caller, token, {"timezone": await read_zone(answers["timezone"])})


async def _revise(store: Store, caller: Caller, token: str, changes: dict[str, Any]) -> Card:
    await recall(store, caller, token)
    kept, this = tables.previews.c, tables.previews.c.token == token
    # It is read again under the lock, since a quick thumb changes two menus at once.
    async with store.database.write() as connection:
        renewal = update(tables.previews).where(this).values(expires_at=store.clock() + previews.LIFETIME)
        draft = Draft.model_validate(await connection.scalar(renewal.returning(kept.payload)) | changes)
        await connection.execute(renewal.values(payload=draft.stored()))
    return _card(store, token, draft)


def _free_name(likely: Iterable[str], taken: set[str]) -> str:
    for name in likely:
        with suppress(Refusal):
            if fold(name := new_name(cut(name, limits.NAME), "A campaign")) not in taken:
                return name
    return f"Campaign {len(taken) + 1}"


def _card(store: Store, token: str, draft: Draft) -> Card:
    def target(question: str) -> str:
        return button("", "setup-pick", NO_CAMPAIGN, token, question).target

    def menu(prompt: str, question: str, choices: Iterable[Choice]) -> Menu:
        now = str(getattr(draft, question, ""))
        ticked = tuple(one.but(ticked=one.value == now) for one in choices)
        return Menu(prompt=prompt, target=target(question), choices=ticked, most=1)

    games = {one.name: one for one in systems.choices()}
    if draft.rules not in games:
        ours = [
            Choice(label=one.title, value=one.name, note=one.summary[0].upper() + one.summary[1:])
            for one in games.values()
        ]
        return Card(
            title="What do you play?",
            lines=("If your game isn't here, pick My own rules. It has a shelf of ready-made activities.",),
            menus=(
                menu("Pick your game", "rules", (one for one in ours if not games[one.value].is_built_in)),
                menu(
                    "Or a magic system for any game", "magic", (o for o in ours if games[o.value].is_built_in)
                ),
            ),
        )
    now = store.clock()
    week = Campaign(id="", guild_id=0, gm_channel_id=0, **draft.model_dump(include=_OF_THE_WEEK))
    table = Choice(label="", value=str(draft.table_channel_id))
    days = (Choice(label=f"{day.title()}s", value=str(at)) for at, day in enumerate(schedule.DAYS))
    hours = (Choice(label=f"at {schedule.show_time(at)}", value=str(at)) for at in range(0, 24 * 60, 60))
    places = (Choice(label=label, value=zone) for label, zone in zones.common(draft.timezone, now))
    return Card(
        title=f"Start {draft.name}?",
        lines=(
            f"{strong('Game:')} {games[draft.rules].title}",
            f"{strong('Who are the GMs?')} {gms_in_words(draft.gm_role_id, draft.named_gms)}",
            f"{strong('When does the week turn?')} {schedule.describe(week)}. Each week brings new downtime, "
            f"the first on {timestamp(schedule.occurrence_after(week, now), 'F')} by your clock.",
            f"{strong('Where do you play?')} {channel(draft.table_channel_id)}",
            "Change any of it below. Nothing is made until you press Start.",
        ),
        menus=(
            named_gms.menu(target("named_gms"), draft.named_gms),
            menu("On which day does the week turn?", "weekday", days),
            menu("At what hour?", "minute", hours),
            menu("In which time zone?", "timezone", places),
            Menu(
                prompt="Where do you play?",
                target=target("table_channel_id"),
                choices=(table,),
                most=1,
                lists="channels",
            ),
        ),
        buttons=(
            button("Start", "setup-start", NO_CAMPAIGN, token, style="success"),
            button("Rename", "setup-type", NO_CAMPAIGN, token, "name"),
            button("Another zone", "setup-type", NO_CAMPAIGN, token, "timezone"),
            button("Back", "setup-pick", NO_CAMPAIGN, token, "back"),
        ),
    )
