"""`/activity`: listing, showing, trying and exporting the rules that a campaign has as data."""

from collections.abc import Iterator

from rules.moves import Move
from rules.own import campaign, odds
from rules.own.campaign import Listed
from rules.own.changing import editing
from rules.own.effects.telling import Tell
from rules.own.files import combining, writing
from rules.own.play import questions, starting, subjects
from rules.own.play.faults import refusing
from rules.own.trying import trials
from rules.own.wording import activity_in_words, figures_in, what_it_is
from rules.play import views
from rules.presets import title_of
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.values import Refusal
from rules.words.dice import Dice
from rules.words.names import Named, find
from rules.words.text import count, section, strong
from rules.world.wizards import ACTIVITIES
from rules.world.world import World
from services.core.cards import Button, Card, File, move_buttons
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy


def activity_names(reader: CampaignReader) -> list[Named[Listed]]:
    """Those that are turned off are the GM's to see."""
    listed = campaign.rules_of(reader.world.charter).listed
    return campaign.activity_names([one for one in listed if one.enabled or reader.is_gm])


def find_activity(reader: CampaignReader, typed: str) -> Listed:
    return find(typed, activity_names(reader), "activity", "/activity list shows them.")


async def list_activities(store: Store, caller: Caller) -> Card:
    async with store.read(caller) as reader:
        scene = await reader.onlooker(None)
        listed = [one.thing for one in activity_names(reader)]
        lines = list(_by_command(listed))
        as_data = {one.written.kind for one in listed}
        for kind in ACTIVITIES:
            if kind not in as_data and (system := Rulebook.of(scene).runs(kind)):
                lines.append(f"{kind.title()} goes by the {title_of(system.name)} rules: see /help.")
        advice = ["/activity show has each one's rule."] if listed else []
        if reader.is_gm:
            advice.append("/activity browse has ready-made ones, each added with one press.")
            advice.append("Add one with /activity add, or a file of them with /activity import.")
        shelf = [shelf_button(reader)] if reader.is_gm else []
        offers = views.offers(scene) if scene.wizard.id else []
        starts = [one for one in offers if one.move.verb == "downtime.start"]
        return reader.card(
            count(len(listed), "activity", "activities") if listed else "The GM has added no activities yet.",
            *lines,
            *(("", *advice) if advice else ()),
            buttons=(*shelf, *move_buttons(reader.campaign.id, scene.wizard.id, starts)),
        )


def shelf_button(reader: CampaignReader) -> Button:
    return reader.button("Ready-made activities", "shelf-open")


def _by_command(listed: list[Listed]) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for one in listed:
        how = what_it_is(one.written) if one.written.every else subjects.command_of(one)
        names.setdefault(how, []).append(strong(one.written.name) + ("" if one.enabled else " (off)"))
    return (f"{', '.join(alike)}: {how}" for how, alike in names.items())


async def show(store: Store, caller: Caller, typed: str) -> Card:
    async with store.read(caller) as reader:
        listed, scene = find_activity(reader, typed), await reader.onlooker(None)
    lines = await reader.in_a_thread(lambda: list(described(scene, listed)))
    buttons = [reader.button("Edit", "build-open", listed.id)] if reader.is_gm else []
    return reader.card(listed.written.name + ("" if listed.enabled else " (off)"), *lines, buttons=buttons)


def described(scene: Scene, listed: Listed, share: int = 1) -> Iterator[str]:
    """`share` is how many activities are described together, so that many take no longer than one."""
    yield from activity_in_words(listed.activity, for_gm=scene.by_gm)
    # A table may hold what only the GM is told.
    tells_the_gm = any(isinstance(one, Tell) and not one.is_seen for one in listed.activity.effects)
    if scene.by_gm or not (listed.activity.secret_terms or tells_the_gm):
        yield from section(
            "Its figures", figures_in(combining.narrowed(listed.rules.file, listed.activity.uses))
        )
    if scene.by_gm or not (scene.common.blind_rolls or listed.activity.secret_names):
        yield from section("For example", trials.samples(scene, listed, trials.SAMPLE_BUDGET // share))
    if scene.by_gm:
        yield from section("⚠️ Take note", trials.warnings(scene, listed))


async def try_out(store: Store, caller: Caller, wizard: str | None, typed: str, move: Move) -> Card:
    async with store.read(caller, gm=True) as reader:
        listed = find_activity(reader, typed)
        if wizard:
            scene = reader.scene(await reader.wizard(wizard))
        else:
            scene = trials.with_sample(await reader.onlooker(None))
    title, *lines = await reader.in_a_thread(lambda: list(_trial(scene, listed, move, store.dice)))
    return reader.card(title, *lines)


async def try_on_a_sample(store: Store, caller: Caller, activity_id: str) -> Card:
    return await try_out(store, caller, None, activity_id, Move(verb="activity.try"))


async def export(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
    activities = count(len(editing.exported(world.charter).activities), "activity", "activities")
    return reader.card(
        f"The rules of {reader.campaign.name}, with {activities}",
        "Change the file in any text editor, and bring it to this campaign or another with /activity import.",
    ).but(file=await as_file(world))


async def as_file(world: World) -> File:
    text = await heavy(lambda: writing.write(editing.exported(world.charter)))
    return File(name="rules.yaml", content=text.encode())


def _trial(scene: Scene, listed: Listed, move: Move, dice: Dice) -> Iterator[str]:
    activity = listed.activity
    level = 1 if move.level is None else move.level
    spell = scene.any_spell(move.spell) if move.spell else odds.any_spell(level)
    if move.source and move.source not in activity.sources:
        raise Refusal(f"{activity.name} isn't done from a {move.source}. /activity show has the rule.")
    needs_a_spell = activity.about_a_spell or activity.makes
    work = odds.supposed(scene, listed, spell if needs_a_spell else None, move.source or "")
    yield f"A trial of {work.deed.doing}, for {scene.wizard}"
    try:
        with refusing(scene, activity.name):
            starting.check_needs(scene, work, activity.needs)
    except Refusal as refusal:
        yield f"⚠️ As things stand they would be refused: {refusal}"
    ahead = odds.card(scene, work, move)
    yield from (*ahead.lines, *ahead.more)
    answers = questions.given_with(move, activity)
    yield from section("One game, with real dice", trials.one_game(scene, work, answers, dice))
    how = "" if listed.written.every else f" Players use {subjects.command_of(listed)}."
    yield from ("", f"Nothing was changed.{how}")
