"""`/help`: the next useful step, then only what the campaign's rules and the caller's role can use."""

from collections.abc import Iterator

from rules.options import taken_by
from rules.own import campaign as data_rules
from rules.own import odds
from rules.own.play import starting
from rules.own.play.faults import refusing
from rules.play import views
from rules.presets import title_of
from rules.rulebook import Rulebook
from rules.systems import choices, rulebook_of
from rules.values import Refusal, why_refused
from rules.words.text import a_few, count, listing, plain, section, strong
from rules.world.wizards import ACTIVITIES, COMMAND, UNCLAIMED
from services.activities.showing import shelf_button
from services.advances import weeks
from services.campaign import welcome
from services.core import preferences
from services.core.cards import Button, Card, move_buttons
from services.core.store import NoCampaign, Store
from services.core.transactions import Caller, CampaignReader
from services.home import newcomers
from services.moves import open_requests

NAMES_SHOWN = 5

_TITLE = "Spellwright keeps your characters' downtime."
_LEADS = (
    "A lead is a spell that you have heard enough of to research. The GM gives them, and your sheet "
    "lists them."
)
_WEEK_BY_WEEK = (
    "/downtime status is your home, with your news and menus of all that you can do.",
    "/downtime plan repeats your work as time passes, within a budget. Add then: to queue up more.",
    "/downtime reminders chooses a ping, a direct message or neither.",
)
_SHARING = (
    "/wizard income reports earnings, and /wizard pay spends or gives money.",
    "/party show has the shared purse. /party deposit and /party withdraw use it.",
    "/gear shop shows what is for sale. /gear buy and /gear sell do the rest.",
    "/party trade swaps money and items with another character.",
)
_THE_SHEET = (
    "/wizard levelup gains a level, and /wizard set corrects anything else.",
    "/wizard import updates it from Foundry, Pathbuilder 2e or D&D Beyond.",
    "/wizard journal has its history. /privacy says what is stored about you.",
    "/campaign chronicle tells the campaign's story so far.",
)

Step = tuple[str, tuple[Button, ...]]


async def guide(store: Store, caller: Caller) -> Card:
    try:
        async with store.read(caller) as reader:
            return await (_for_the_gm(reader) if reader.is_gm else _for_a_player(reader))
    except NoCampaign:
        return _before_a_campaign(caller)
    except Refusal as which_campaign:
        return Card(title=_TITLE, lines=(str(which_campaign),))


async def for_players(store: Store, caller: Caller, page: str) -> Card:
    async with store.read(caller) as reader:
        if page != "more":
            return await _for_a_player(reader)
        several = ["/wizard use chooses whom your commands mean."] if reader.own_wizards[1:] else []
        return reader.card(
            "Time, money and your sheet",
            *section("Time", _WEEK_BY_WEEK)[1:],
            *section("Money and the party", _SHARING),
            *section("Your sheet", (*several, *_THE_SHEET)),
            buttons=(reader.button("Back", "help", "first"),),
        )


async def for_the_gm(store: Store, caller: Caller, page: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        if page != "more":
            return await _for_the_gm(reader)
        back = reader.button("Back", "gm-help", "first")
        return reader.card("Setting the campaign up", *_setting_up(rulebook_of(reader.world)), buttons=[back])


def _before_a_campaign(caller: Caller) -> Card:
    start = "There is no campaign yet. Ask someone with Manage Server to run /campaign setup."
    if caller.manages_server:
        start = "Run /campaign setup in the channel where you play, or press Set up there."
    set_up = welcome.CARD.buttons if caller.manages_server else ()
    rules = (one.title for one in choices())
    return Card(title=_TITLE, lines=(start, *section("The rules to choose from", rules)), buttons=set_up)


async def _for_a_player(reader: CampaignReader) -> Card:
    step, buttons = await _players_step(reader)
    casts = not reader.own_wizards or any(wizard.caster for wizard in reader.own_wizards)
    back = (reader.button("For the GM", "gm-help", "first"),) if reader.is_gm else ()
    return reader.card(
        f"Playing in {reader.campaign.name}",
        f"{strong('Next:')} {step}",
        "Every move shows its price first, to you alone. Nothing happens until you confirm.",
        *_activities(reader, rulebook_of(reader.world), casts=casts),
        buttons=(*buttons, reader.button("Time, money and sheet", "help", "more"), *back),
    )


async def _players_step(reader: CampaignReader) -> Step:
    if not reader.own_wizards:
        awaited = await reader.awaited_wizard()
        return (
            (awaited, ()) if awaited else (_how_to_join(reader), (newcomers.make_button(reader.campaign.id),))
        )
    own = {wizard.id for wizard in reader.own_wizards}
    for row in await open_requests.pending(reader):
        answered = row.status == "offered" and row.player_id == reader.user_id
        if answered or (row.status == "open" and row.teacher_id in own):
            button = preferences.open_button(reader, "Open")
            return "Something waits for your answer in /downtime status.", (button,)
    wizard = await reader.usual_wizard()
    if wizard is None:
        return "Choose whom to play in /downtime status.", (preferences.open_button(reader, "Open"),)
    home = reader.button("Home", "status", wizard.id, style="primary")
    where = f"Home, or /downtime status, has all that {wizard} can do."
    offers = views.offers(reader.scene(wizard))
    if not offers:
        return where, (home,)
    label = plain(offers[0].label)
    step = f"{label}." if offers[0].move.project else f"Begin something, such as “{label}”."
    return f"{step} {where}", (*move_buttons(reader.campaign.id, wizard.id, offers[:1]), home)


def _how_to_join(reader: CampaignReader) -> str:
    make = "Press Make my character: it is one form, or a file. /wizard create does the same."
    if any(wizard.player_id == UNCLAIMED for wizard in reader.world.shown):
        return f"If the GM has entered your character, take them with /wizard claim. {make}"
    return make


def _is_open_to_a_fighter(reader: CampaignReader, listed: data_rules.Listed) -> bool:
    scene, activity = reader.scene(reader.own_wizards[0]), listed.activity

    def check() -> None:
        with refusing(scene, activity.name):
            starting.check_needs(scene, odds.supposed(scene, listed, None), activity.needs)

    return not activity.about_a_spell and not why_refused(check)


def _activities(reader: CampaignReader, rulebook: Rulebook, *, casts: bool) -> Iterator[str]:
    kinds = [kind for kind in ACTIVITIES if casts and rulebook.runs(kind)]
    for kind in kinds:
        if (system := rulebook.runs(kind)) and kind in system.how_to:
            borrowed = "" if system is rulebook.home else f" ({title_of(system.name)} rules)"
            yield from section(kind.title() + borrowed, [system.how_to[kind]])
    others = [
        one.written.name
        for one in data_rules.rules_of(reader.world.charter).open("other")
        if casts or _is_open_to_a_fighter(reader, one)
    ]
    if others and (system := rulebook.runs("other")):
        yield from section("Activities", [f"{a_few(others, NAMES_SHOWN)}.", system.how_to["other"]])
        kinds.append("other")
    if not kinds:
        yield "The GM can add things to do in downtime. They will be in /activity list."
    if "research" in kinds:
        yield from section("Leads", [_LEADS])
    asks = [f"/{COMMAND[kind]} odds" for kind in kinds if rulebook.chapter(kind).odds]
    if asks and (reader.is_gm or not reader.world.common.blind_rolls):
        advice = f"See your chance, and the likely time and cost, before you spend: {listing(asks, 'or')}."
        yield from section("Odds", [advice])


async def _for_the_gm(reader: CampaignReader) -> Card:
    rulebook = rulebook_of(reader.world)
    step, buttons = await _gms_step(reader, rulebook)
    pages = (
        reader.button("GM's desk", "dashboard"),
        reader.button("Setting up", "gm-help", "more"),
        reader.button("How players play", "help", "first"),
    )
    lines = (f"{strong('Next:')} {step}", *section("Between games", _running(rulebook)))
    return reader.card(f"Running {reader.campaign.name}", *lines, buttons=(*buttons, *pages))


async def _gms_step(reader: CampaignReader, rulebook: Rulebook) -> Step:
    world = reader.world
    if asked := open_requests.for_the_gm(await open_requests.pending(reader)):
        inbox = reader.button("Inbox", "inbox", 0, style="primary")
        return f"Answer {count(len(asked), 'request')} in /gm inbox.", (inbox,)
    if week := weeks.waiting_week(reader):
        return "The week waits for you to press Advance.", tuple(week)
    has_spell_work = any(map(rulebook.runs, ACTIVITIES))
    if not has_spell_work and not data_rules.rules_of(world.charter).listed:
        step = "Enter your table's first rule with /activity add, or a file of them with /activity import."
        return f"{step} Or take a ready-made one from /activity browse.", (shelf_button(reader),)
    if has_spell_work and not world.spells.listed:
        return "Bring in your spell list with /spell import, or add one spell with /spell add.", ()
    if not world.playing:
        return "Have each player press Make my character, or bring in your roster with /wizard import.", ()
    begun = world.items or world.teachers or any(w.projects or w.leads or w.clues for w in world.playing)
    if not begun and has_spell_work and rulebook.home.first_steps:
        return rulebook.home.first_steps[0], ()
    return "Nothing waits on you. See who is idle with /gm dashboard.", ()


def _running(rulebook: Rulebook) -> Iterator[str]:
    yield "/gm dashboard is your desk. It has every character, and buttons for all that follows."
    yield "/gm inbox has requests and secret rolls."
    yield "/gm reward pays money, XP and days after a game. /gm party saves who goes out together."
    yield "/gm advance passes days or weeks, for everyone or one party."
    if any("session" in chapter.on for chapter in rulebook.chapters):
        yield "/gm session marks the start of a game, for what lasts a number of them."
    if rulebook.runs("research"):
        yield "/gm lead points a character at a spell to research, even a hidden one."
    yield "/gm grant and /gm set correct a sheet. /gm undo takes back a move or an advance."
    yield "Name a character in any player's command to act for them, or to see their odds with the secrets."


def _setting_up(rulebook: Rulebook) -> Iterator[str]:
    yield (
        "/wizard import takes a whole roster, and players /wizard claim their own. /gm transfer hands one on."
    )
    if any(map(rulebook.runs, ACTIVITIES)):
        yield "/spell import takes a spell list, and /item add hands out books and scrolls."
        yield "/gm project enters work that is already half done."
    chapters = [rulebook.chapter(kind) for kind in ACTIVITIES if rulebook.runs(kind)]
    starts = (one for chapter in chapters for one in chapter.procedures.values())
    if any("teacher" in (taken_by(one) or ()) for one in starts):
        yield "/teacher add enters someone to learn from."
    yield "/activity browse has ready-made jobs and pastimes, each added with one press."
    yield "/activity add enters a rule of your own, and /activity try tests it."
    yield "/campaign rules changes prices and rulings. /campaign borrow takes a part from other rules."
    yield "/campaign schedule sets or pauses the week, and /campaign calendar names the date."
    yield "/campaign export saves everything. /privacy says what is stored."
