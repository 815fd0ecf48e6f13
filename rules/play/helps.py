"""An item's `helps`: reading it as typed, and saying what it does under a campaign's rules."""

import re
from collections.abc import Iterator

from rules import limits
from rules.own import campaign
from rules.scene import Scene
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.dice import Scale
from rules.words.names import Named, find, fold, matches
from rules.words.text import cut, listing, strong
from rules.words.typed import digits, semicolons, unless_cleared, whole
from rules.world.items import Boon
from rules.world.wizards import ACTIVITIES, Activity
from rules.world.world import World

_WORDS: dict[Activity, str] = {
    "research": "research|researching|spell research|research spells|researching spells|inventing",
    "learning": "learning|learn|study|studying|learn spells|learning spells|spell learning|copying spells",
    "scrolls": "scrolls|scroll|scribe|scribing|scribe scroll|scribe scrolls|scribing scrolls|scroll scribing",
    "grimoires": "grimoires|grimoire|inscribe|inscribing|inscription|book|books|spellbook|spellbooks|tomes",
}
_AMOUNT = r"(?P<amount>[+-]? ?[0-9][0-9.]*) ?(?P<percent>%|per ?cent)?"
_FORMS = (
    re.compile(rf"(?P<what>.*?[^\s+-])(?: by | at | ?[:=] ?| |(?=[+-])){_AMOUNT}(?: bonus| penalty)?", re.I),
    re.compile(rf"{_AMOUNT}(?: bonus| penalty)? (?:(?:to|on|for|in|when) )?(?P<what>.+)", re.I),
)
_PADDING = re.compile(r"^(?:all|the) | (?:rolls?|checks?|chance)$", re.I)
_AND = re.compile(r", ?(?:and )?| and | & ", re.I)
_EXAMPLE = "Type it like research +1 or learning +10%, with semicolons between several."


def read(world: World, typed: str) -> tuple[Boon, ...]:
    if not unless_cleared(typed):
        return ()
    boons = [boon for part in semicolons(digits(typed)) for boon in _boons(world, part.rstrip("."))]
    if not 1 <= len(boons) <= limits.ITEM_HELPS:
        raise Refusal(f"An item helps from 1 to {limits.ITEM_HELPS} activities. {_EXAMPLE}")
    for place, boon in enumerate(boons):
        if any(other.activity == boon.activity for other in boons[:place]):
            raise Refusal(f"That names {boon.activity} twice. Give it one amount.")
        if why := _why_idle(world, boon):
            raise Refusal(f"“{boon}” would do nothing. {why}")
    return tuple(boons)


def explained(world: World, boon: Boon) -> str:
    """For the GM."""
    if why := _why_idle(world, boon):
        return f"⚠️ Helps {boon}, which does nothing now. {why}"
    effects = (
        f"{scale.show(points)} on {scale.name}"
        for scale in _rolls(world, boon.activity)
        if (points := scale.points(boon.amount, percent=boon.percent))
    )
    whose = "in its holder's favour" if boon.amount > 0 else "against its holder"
    return f"Helps {boon}: that is {listing(dict.fromkeys(effects))}, {whose}."


def following(before: World, after: World) -> World:
    """Items go on helping an activity that is renamed."""
    renamed = _renamed(before, after)

    def followed(boon: Boon) -> Boon:
        return boon.but(activity=renamed.get(fold(boon.activity), boon.activity))

    items = (one for one in after.items_in_play if any(fold(boon.activity) in renamed for boon in one.helps))
    return after.put(*(item.but(helps=tuple(dict.fromkeys(map(followed, item.helps)))) for item in items))


def _renamed(before: World, after: World) -> dict[str, str]:
    """A rule is renamed if a new one reads the same, or if it alone goes as one of its kind comes."""
    was, now = (
        {
            fold(one.written.name): one.written
            for one in campaign.rules_of(world.charter).listed
            if one.enabled
        }
        for world in (before, after)
    )
    gone = {key: one for key, one in was.items() if key not in now and key not in ACTIVITIES}
    new, renamed = [one for key, one in now.items() if key not in was], {}
    for key, old in gone.items():
        same = [one for one in new if one.written() == old.written() | {"name": one.name}]
        heirs = same or [one for one in new if one.kind == old.kind and len(gone) == len(new) == 1]
        if len(heirs) == 1:
            renamed[key] = heirs[0].name
    return renamed


def changes_to(before: World, after: World) -> list[str]:
    """What the GM's change of rules does to the items that help."""
    followed = following(before, after)
    moved = [item for item in followed.items_in_play if item != after.items[item.id]]
    lines = [f"{item} will help {listing(item.helps)}." for item in moved[:10]]
    after = followed
    boons = {boon for item in after.items_in_play for boon in item.helps}
    idle = {boon for boon in boons if _why_idle(after, boon) and not _why_idle(before, boon)}
    names = list(dict.fromkeys(str(item) for item in after.items_in_play if idle.intersection(item.helps)))
    warning = f"⚠️ That ends the help from {listing(names[:10])}. Set helps anew with /item edit."
    return [*lines, warning] if idle else lines


def on_the_sheet(scene: Scene) -> tuple[str, ...]:
    """Items that are alike count once, so they are listed once."""

    def said(boon: Boon) -> str:
        return f"{boon} (no effect under these rules)" if _why_idle(scene.world, boon) else str(boon)

    items = (item for item in scene.held() if item.helps)
    return tuple(dict.fromkeys(f"{strong(scene.name_of(i))}: {listing(map(said, i.helps))}" for i in items))


def _boons(world: World, typed: str) -> Iterator[Boon]:
    pieces = _AND.split(typed)
    if len(pieces) > 1 and all(any(form.fullmatch(piece) for form in _FORMS) for piece in pieces):
        yield from (boon for piece in pieces for boon in _boons(world, piece))
        return
    match = next(filter(None, (form.fullmatch(typed) for form in _FORMS)), None)
    if match is None:
        raise Refusal(f"“{cut(typed, 60)}” needs an activity and an amount. {_EXAMPLE}")
    amount = whole(match["amount"].replace(" ", ""), "The amount", -limits.HELP, limits.HELP)
    if not amount:
        raise Refusal("An amount of 0 does nothing. Give another, or type none to clear what it helps.")
    amount = -abs(amount) if re.search(r"[0-9%t] penalty", typed, re.I) else amount
    names, what = _names(world), match["what"]
    for name in [what] if matches(what, names) else _AND.split(what):
        name = name if matches(name, names) else _PADDING.sub("", name)
        # Nothing is suggested that would then be refused.
        among = names if matches(name, names) else [one for one in names if _rolls(world, one.thing)]
        activity = find(name, among, "activity", _what_can_be_helped(world))
        yield Boon(activity=activity, amount=amount, percent=bool(match["percent"]))


def _names(world: World) -> list[Named[str]]:
    """An activity's own name goes before our word for a kind of work, unless it is that kind's name."""
    words: dict[str, str] = {word: kind for kind, typed in _WORDS.items() for word in typed.split("|")}
    own = (one.written.name for one in campaign.rules_of(world.charter).listed if one.enabled)
    words |= {fold(name): name for name in own if fold(name) not in ACTIVITIES}
    return [Named(activity, word, word) for word, activity in words.items()]


def _rolls(world: World, activity: str) -> list[Scale]:
    rulebook = rulebook_of(world)
    kinds = (kind for kind in ACTIVITIES if kind == activity and rulebook.runs(kind))
    rolls = [scale for kind in kinds for scale in rulebook.chapter(kind).rolls]
    for one in campaign.rules_of(world.charter).listed:
        if one.enabled and fold(activity) in (one.written.kind, fold(one.written.name)):
            rolls += [scale for scale, _ in one.activity.helped.values()]
    return rolls


def _why_idle(world: World, boon: Boon) -> str:
    rolls = _rolls(world, boon.activity)
    if not rolls:
        return f"These rules have no roll for {boon.activity} to add to. {_what_can_be_helped(world)}"
    if any(scale.points(boon.amount, percent=boon.percent) for scale in rolls):
        return ""
    why = "is less than one point" if rolls[0].results else "has no meaning"
    plain = boon.but(amount=1 if boon.amount > 0 else -1, percent=False)
    return f"That percentage {why} on {rolls[0].name}. Type it like {plain}."


def _what_can_be_helped(world: World) -> str:
    others = (one for one in campaign.rules_of(world.charter).listed if one.written.kind == "other")
    names = [name for name in (*ACTIVITIES, *(one.written.name for one in others)) if _rolls(world, name)]
    if not names:
        return "No activity here has a roll. Leave out helps, or add one with /activity add."
    return f"Here an item can help {listing(names[:15], 'or')}."
