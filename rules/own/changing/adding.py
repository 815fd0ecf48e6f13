"""Adding a file to a campaign's rules. The rules that it doesn't name go on meaning what they did."""

from collections.abc import Iterable, Iterator
from itertools import count

from rules import limits as general
from rules.own import campaign
from rules.own.activities.rule_set import RuleSet
from rules.own.campaign import OwnRules
from rules.own.changing import editing, rule_coins
from rules.own.files import combining, model
from rules.own.files.mentions import Mentions
from rules.own.files.model import NAMED, RuleFile
from rules.own.files.reading import Document, checked
from rules.own.files.renaming import renamed
from rules.own.mistakes import Mistake, quoted
from rules.own.vocabulary.names import SHEET_WITH_DEFAULT
from rules.values import Refusal
from rules.words.names import fold
from rules.world.charter import Charter

_MOST_CLASHES = 20
_OTHER_NAMES = "Change those names in the file, and import it again."


def with_file_added(charter: Charter, file: RuleFile, document: Document) -> tuple[Charter, list[str]]:
    """Also says what was done about each name and coin that the campaign already has."""
    from rules.own.saying.files import in_the_language  # kept out of an idle bot

    rules, own = campaign.rules_of(charter), charter.part(OwnRules).file
    main, notes = rules.main.file, list[str]()
    has_others = bool(_left_out(own, file))
    coins = rule_coins.to_write_in(charter, main.coins)
    with document.pointing():
        file = in_the_language(file, main.model_copy(update={"coins": coins}))
        if has_others:
            notes += rule_coins.differences(coins, file.coins)
            coins = rule_coins.gaining(coins, file.coins)
            if len(coins) > general.COINS:
                raise Mistake(f"A campaign has {general.COINS} coins at most. Leave some out.", "coins")
        else:
            is_alone = file.coins and not rules.preset_file.coins
            coins = file.coins if is_alone else rule_coins.gaining(coins, file.coins)
        _check_beside(main, file, coins)
    # A preset's export is the same rules, so what is changed in it is changed for all of them.
    if not (file.name and file.name == rules.preset_file.name):
        file, settled = _without_clashes(main, file, coins)
        notes += settled
    merged = combining.overlaid(own, file)
    by_name = {fold(one.name): one for one in (*own.activities, *file.activities)}
    activities = tuple(by_name.values()) if has_others else file.activities
    about = {
        key: getattr(own, key) if has_others else getattr(file, key) or getattr(own, key)
        for key in ("name", "description", "first_steps")
    }
    coins = coins if has_others else file.coins or own.coins
    merged = merged.model_copy(update=about | {"activities": activities, "coins": coins})
    editing.check_room(merged)
    with editing.saying_where():
        checked(RuleFile, merged.written())
    return editing.with_file(charter, merged, None if has_others else document, added=file), notes


def _left_out(rules: RuleFile, file: RuleFile) -> list[model.Activity]:
    return [one for one in rules.activities if not combining.named(file.activities, one.name)]


def _check_beside(main: RuleFile, file: RuleFile, coins: dict[str, str]) -> None:
    """The file may use the campaign's names, but its own come first."""
    own = {*_declared(file), *_within_steps(file.activities)}
    lent = {
        key: {name: one for name, one in getattr(main, key).items() if _full(key, name) not in own}
        for key in NAMED
    }
    used = Mentions(combining.overlaid(main.model_copy(update=lent), file)).used_in(file.written())
    kept = {
        key: {name: one for name, one in lent[key].items() if (key, name) in used} | getattr(file, key)
        for key in NAMED
    }
    RuleSet(file.model_copy(update=kept | {"coins": coins})).check(lent["values"])


def _without_clashes(main: RuleFile, file: RuleFile, coins: dict[str, str]) -> tuple[RuleFile, list[str]]:
    others, mentions, have = _left_out(main, file), Mentions(main), _declared(main)
    in_use = {_full(*one) for other in others for one in mentions.used_by(other)}
    about_casters = [main.written().get(key) for key in combining.ABOUT_CASTERS if not getattr(file, key)]
    in_use |= {_full(*one) for one in mentions.used_in(about_casters)}
    in_steps, notes = set(_within_steps(others)), list[str]()
    for _ in range(_MOST_CLASHES):
        comes, theirs = _declared(file), Mentions(file)
        needed = {_full(*one) for activity in file.activities for one in theirs.used_by(activity)}
        # What none of the file's activities uses can only be meant for the campaign's.
        clashes = [name for name in comes if name in needed & in_use and comes[name] != have[name]]
        clashes += [n for n in comes if n in in_steps or (n in have and have[n][0] != comes[n][0])]
        clashes += [name for name in _within_steps(file.activities) if name in have]
        if not clashes:
            break
        name = clashes[0]
        if name in comes and name in have and _can_share(name, have[name], comes[name]):
            key = comes[name][0]
            kept = getattr(file, key) | {name.removeprefix("spell."): have[name][1]}
            file = file.model_copy(update={key: kept})
            notes.append(f"You already have the field {quoted(name)}, so it keeps your default and limits.")
            continue
        taken = {*in_use, *in_steps, *comes, *_within_steps(file.activities)}
        free = (one for number in count(2) if (one := f"{name}_{number}") not in taken)
        new = next(
            one for one in free if one not in have or (name in comes and have[one][0] == comes[name][0])
        )
        file = renamed(file, name, new)
        notes.append(f"Your rules have their own {quoted(name)}, so the file's is now called {quoted(new)}.")
        hidden = {
            key: {n: it for n, it in getattr(main, key).items() if _full(key, n) != name} for key in NAMED
        }
        try:
            _check_beside(main.model_copy(update=hidden), file, coins)
        except Mistake:
            raise Refusal(
                f"Your rules and the file each have their own {quoted(name)}. {_OTHER_NAMES}"
            ) from None
    else:
        raise Refusal(f"The file shares {_MOST_CLASHES} or more names with your other rules. {_OTHER_NAMES}")
    return file, notes


def _can_share(name: str, ours: tuple[str, object], theirs: tuple[str, object]) -> bool:
    """A sheet has one Wisdom, whichever rule reads it."""
    (key, one), (other_key, other) = ours, theirs
    if key != other_key or not isinstance(one, model.SheetField) or not isinstance(other, model.SheetField):
        return False
    return name in SHEET_WITH_DEFAULT or _holds(one) == _holds(other)


def _holds(field: model.SheetField) -> object:
    return field.holds, {one.casefold() for one in field.choices}, field.per_spell


def _declared(file: RuleFile) -> dict[str, tuple[str, object]]:
    return {_full(key, name): (key, one) for key in NAMED for name, one in getattr(file, key).items()}


def _full(key: str, name: str) -> str:
    return f"spell.{name}" if key == "spell_fields" else name


def _within_steps(activities: Iterable[model.Activity]) -> Iterator[str]:
    return (name for one in activities for step in one.steps for name in (*step.ask, *step.remember))
