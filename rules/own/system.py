"""Data rules as `System`s: the campaign's own, and each preset. To the core they are like any other."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from rules.common.projects import offers_of_leads
from rules.library import sources
from rules.library.new_items import Look, offers_of_scrolls
from rules.moves import Move, Offer
from rules.own import campaign, odds
from rules.own.activities.rule_set import RuleSet
from rules.own.campaign import OWN, DataRules, OwnRules
from rules.own.files import combining, model
from rules.own.play import books, half_done, helping, making, starting, working
from rules.own.sheets import shared_fields, sheet
from rules.own.spell_picks import first_spells, found_books, free_spells
from rules.own.stored import OwnBook, Shared, Sheet, SpellFields
from rules.own.upkeep import overruns, weekly
from rules.own.walking.facts import own_books
from rules.own.walking.position import Help, Run
from rules.plans import Procedure
from rules.rulings import Rulings
from rules.scene import Scene
from rules.system import ENTER, Chapter, System, while_unknown
from rules.turn import Turn
from rules.words.coins import checked_coins
from rules.words.names import Named
from rules.words.text import strong
from rules.world.charter import Charter, Measure
from rules.world.items import Item
from rules.world.wizards import ACTIVITIES, COMMAND
from rules.world.wizards import Activity as Kind
from rules.world.world import World

SUMMARY = "the rules that your table enters itself"


_STARTS: dict[Kind, dict[str, Procedure]] = {
    "research": {
        "research.start": starting.procedure("research", "spell", "level", "description", "source", "teacher")
    },
    "learning": {"learn.start": starting.procedure("learning", "spell", "source", "teacher")},
    "scrolls": {"scroll.scribe": starting.procedure("scrolls", "spell")},
    "grimoires": {
        "grimoire.inscribe": starting.procedure("grimoires", "spell", "item"),
        "grimoire.copy": starting.procedure("grimoires", "item"),
        "grimoire.commission": starting.procedure("grimoires", "name", "spells", Look),
    },
    "other": {
        "downtime.start": starting.procedure("other", "spell", "source", "teacher"),
        "downtime.join": helping.join,
        first_spells.VERB: first_spells.pick,
        "learn.free": free_spells.pick_later,
        making.RULING: working.ruling,
    },
}
_FOLLOW_UPS: dict[Kind, dict[str, Procedure]] = {
    kind: {f"{group}.work": working.work, f"{group}.roll": working.work, f"{group}.abandon": working.abandon}
    for kind, group in COMMAND.items()
}
_HOW_TO: dict[Kind, str] = {
    "research": "Begin with /research start, and go on with /research work.",
    "learning": "Begin with /learn start, and go on with /learn work.",
    "scrolls": "Begin with /scroll scribe, and go on with /scroll work.",
    "grimoires": "/activity list shows how books are made and copied. Go on with /grimoire work.",
    "other": (
        "Begin with /downtime start, and go on with /downtime work. /activity show has each one's rule."
    ),
}
_FIRST_STEPS = (
    "Give them something to do: /activity browse has ready-made activities, each added with one press.",
    "Or enter your table's first rule with /activity add, or a whole file of them with /activity import. "
    "Check it with /activity try, which changes nothing.",
)

# For work under way whose kind the rules no longer have. It carries its own copy of its rule.
_FINISHING = Chapter(
    {ENTER: half_done.enter},
    {verb: procedure for of_a_kind in _FOLLOW_UPS.values() for verb, procedure in of_a_kind.items()},
    progress=working.progress,
    odds=odds.hook("other"),
)


class NoRulings(Rulings):
    prefix = f"{OWN}."


def systems_for(charter: Charter) -> tuple[System, ...]:
    return _systems(campaign.rules_of(charter))


@lru_cache(maxsize=512)
def _systems(rules: DataRules) -> tuple[System, ...]:
    *presets, own = (
        _system(name, one, tuple(listed.written.name for listed in rules.of_system(name) if listed.enabled))
        for name, one in rules.sets.items()
    )
    parts = (OwnRules, Measure, Run, Help, Sheet, SpellFields, OwnBook, Shared)
    return *presets, replace(own, activities={**own.activities, "other": _the_rest(rules)}, parts=parts)


@lru_cache(maxsize=512)
def _system(name: str, rules: RuleSet, enabled: tuple[str, ...]) -> System:
    file = rules.file
    coin, coins = checked_coins(file.coins if name != OWN else {"gp": "1"})
    of_kind = {
        kind: [one for one in file.activities if one.kind == kind and one.name in enabled]
        for kind in ACTIVITIES
    }
    return System(
        name=name,
        summary=SUMMARY if name == OWN else file.description,
        coin=coin,
        coins=coins,
        rulings=NoRulings if name == OWN else campaign.preset_rulings(name),
        activities={kind: _chapter(kind, rules, found) for kind, found in of_kind.items() if found},
        finishing=_FINISHING,
        castable=partial(sheet.castable, rules),
        check_room=partial(sheet.check_room, rules),
        home=Chapter(
            offers=lambda scene: (*first_spells.offers(scene), *free_spells.offers(scene)),
            suggestions={"free spells": free_spells.suggestions},
            level_up=free_spells.at_level_up if file.free_spells else None,
            found_book=partial(found_books.by_the_rules, rules),
            on={"creation": _equip},
        ),
        first_steps=_FIRST_STEPS if name == OWN else file.first_steps,
        how_to=_HOW_TO,
        spell_details=sheet.spell_details(rules),
    )


def _equip(turn: Turn) -> None:
    books.give_first(turn)
    first_spells.at_creation(turn)


def _chapter(kind: Kind, rules: RuleSet, activities: list[model.Activity]) -> Chapter:
    used = [combining.only_for(rules.file, one) for one in activities]
    fields = {name: field for one in used for name, field in one.fields.items()}
    return replace(
        _FINISHING,
        procedures={**_FINISHING.procedures, **_STARTS[kind]},
        follow_ups=_FOLLOW_UPS[kind],
        odds=odds.hook(kind),
        offers=_OFFERS.get(kind, lambda scene: ()),
        lesson_price=starting.lesson_price,
        gm_options={"teacher": _teacher_fields(activities)},
        item_offers=_copying if any(one.makes == "copy" for one in activities) else _FINISHING.item_offers,
        sheet_fields=sheet.sheet_fields(rules, fields),
        spell_fields=tuple(dict.fromkeys(name for one in used for name in one.spell_fields)),
    )


def _the_rest(rules: DataRules) -> Chapter:
    """Every campaign has this chapter, whatever its home system. So it carries what all data rules share."""
    return replace(
        _FINISHING,
        procedures={**_FINISHING.procedures, **_STARTS["other"]},
        follow_ups=_FOLLOW_UPS["other"],
        offers=_other_offers,
        gm_options={"teacher": _teacher_fields([one.written for one in rules.open("other")])},
        lines={
            "sheet": sheet.lines,
            "defaults": sheet.defaults,
            "truth": lambda scene: (*working.truth(scene), *overruns.truth(scene)),
            "waiting": working.waiting,
            "party": lambda scene: shared_fields.lines(scene, "party", "campaign"),
        },
        spell_notes=lambda scene: while_unknown(scene, sheet.closed(scene)),
        suggestions={
            "activity": _activity_names,
            "joinable": helping.open_to_helpers,
            "subject": shared_fields.subjects,
        },
        sheet_fields=sheet.sheet_fields(rules.main, rules.main.file.fields),
        spell_fields=tuple(rules.main.file.spell_fields),
        on={"days": weekly.run_todays, "week": weekly.end_week} if rules.weekly else {},
    )


def _teacher_fields(activities: list[model.Activity]) -> tuple[str, ...]:
    return ("level", "fee") if any(one.is_taught for one in activities) else ()


def changes_made(charter: Charter) -> Iterator[str]:
    """How the campaign has altered its data rules, beyond house rules."""
    rules = campaign.rules_of(charter)
    own = OwnRules(text=rules.text).file
    for one in rules.listed:
        name = strong(one.written.name)
        if one.rules is rules.main and combining.named(own.activities, one.written.name):
            is_in_the_book = combining.named(rules.preset_file.activities, one.written.name)
            yield f"{name}: the GM's own {'version' if is_in_the_book else 'activity'}"
        if one.is_switched:
            yield f"{name}: turned {'on' if one.enabled else 'off'}"


def keep_spellbooks(turn: Turn, before: World) -> None:
    """Where the home rules give a spellbook, it follows what its owner learns or loses, by whatever means."""
    world = turn.world
    if world.wizards is before.wizards or not _gives_spellbooks(world):
        return
    for wizard in list(world.wizards.values()):
        was = before.wizards.get(wizard.id)
        if was is not wizard and (was is None or was.known != wizard.known):
            spells = (world.spells[known.spell] for known in wizard.known)
            if learned := [spell for spell in spells if was is None or not was.knows(spell)]:
                books.write_in(turn, wizard, learned)
            earlier = (world.spells[known.spell] for known in (was.known if was else ()))
            if gone := [spell for spell in earlier if not wizard.knows(spell)]:
                books.strike_out(turn, wizard, gone)
            had = {known.spell: known.technique for known in (was.known if was else ())}
            noted = (one for one in wizard.known if one.technique != had.get(one.spell, one.technique))
            books.note_techniques(turn, wizard, (world.spells[one.spell] for one in noted))


def _gives_spellbooks(world: World) -> bool:
    charter = world.charter
    home = world.derived("home data rules", charter, lambda: campaign.rules_of(charter).home_set)
    return bool(home and home.file.spellbook)


def _activity_names(scene: Scene) -> list[Named[campaign.Listed]]:
    return campaign.activity_names(campaign.rules_of(scene.world.charter).open("other"))


def _other_offers(scene: Scene) -> Iterator[Offer]:
    for listed in campaign.rules_of(scene.world.charter).open("other"):
        if not listed.activity.about_a_spell:
            yield Offer(listed.written.name, Move(verb="downtime.start").but(activity_name=listed.id))


def _copying(scene: Scene, item: Item) -> Iterator[Offer]:
    if item.kind == "grimoire":
        label = "Make a backup" if item in own_books(scene) else "Copy it"
        yield Offer(label, Move(verb="grimoire.copy", item=item.id))


_OFFERS: dict[Kind, Callable[[Scene], Iterable[Offer]]] = {
    "research": offers_of_leads,
    "learning": sources.offers,
    "scrolls": lambda scene: offers_of_scrolls(scene.known_spells),
}
