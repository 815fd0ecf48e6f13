"""Changing a campaign's own rules. Each function gives the charter as it would be, checked whole."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress

from rules import limits as general
from rules.own import campaign, limits, settings
from rules.own.activities.rule_set import RuleSet
from rules.own.campaign import OWN, Listed, OwnRules
from rules.own.changing import rule_coins
from rules.own.files import combining, level_limit, model, writing
from rules.own.files.model import RuleFile
from rules.own.files.reading import Document, checked
from rules.own.formulas.compiler import UnknownName
from rules.own.mistakes import TOP, Mistake
from rules.own.saying.listener import TwoReadings
from rules.values import Refusal
from rules.words.coins import checked_coins, coin_key
from rules.words.names import fold
from rules.words.text import strong
from rules.world.charter import Charter
from rules.world.wizards import ACTIVITIES

# Where a mistake in these keys lies, among the options of /activity add.
_OPTIONS = {"success": "gain", "from": "source", "bands": "results", "pass": "results"}


def with_activity(
    charter: Charter,
    written: model.Activity,
    fields: Mapping[str, model.SheetField],
    was: Listed | None = None,
) -> Charter:
    """Adds it, or puts it in the place of `was`. One that was borrowed brings along what it uses."""
    own, main = charter.part(OwnRules).file, campaign.rules_of(charter).main
    written = level_limit.applied(
        written, is_new=was is not None and was.written.kind not in level_limit.KINDS
    )
    is_renamed = was is not None and fold(was.written.name) != fold(written.name)
    if is_renamed:
        check_name_is_free(charter, written.name)
    if was and was.rules is not main:
        used = combining.only_for(was.rules.file, was.written)
        brought = {key: getattr(used, key) | getattr(main.file, key) for key in combining.DECLARED}
        own = combining.overlaid(own, combining.beyond(main.file, RuleFile.model_construct(None, **brought)))
        # The other activities of its kind come too, or they would be lost with the loan.
        for other in campaign.rules_of(charter).listed:
            if other.rules is was.rules and other.written.kind == was.written.kind and other != was:
                own = combining.overlaid(combining.only_for(other.rules.file, other.written), own)
    replaced = {fold(written.name), fold(was.written.name if was else written.name)}
    places = (at for at, one in enumerate(own.activities) if fold(one.name) in replaced)
    place = next(places, len(own.activities))
    others = [one for one in own.activities if fold(one.name) not in replaced]
    coins = rule_coins.to_write_in(charter, {**(was.rules.file.coins if was else {}), **main.file.coins})
    coins |= rule_coins.at_todays_worth(charter, main.file.model_copy(update={"coins": coins}), written, was)
    activities = (*others[:place], written, *others[place:])
    own = own.model_copy(
        update={"activities": activities, "fields": {**own.fields, **fields}, "coins": coins}
    )
    charter = _with_own(charter, own, takes={written.kind})
    # A preset's activity can't be renamed in the book, so it gives way to the one with the new name.
    left = [one for one in campaign.rules_of(charter).listed if was and is_renamed and one.id == was.id]
    return switched(charter, left[0], on=False) if left else charter


def check_name_is_free(charter: Charter, name: str) -> None:
    rules = campaign.rules_of(charter)
    if taken := combining.named((*(one.written for one in rules.listed), *rules.main.file.activities), name):
        raise Refusal(
            f"There is already an activity called {strong(taken.name)}. Choose another name, or change that "
            "one with /activity edit."
        )


def without_activity(charter: Charter, listed: Listed) -> Charter:
    """A preset's own activity can only be turned off, and the campaign's version of one gives way to it."""
    own, name = charter.part(OwnRules).file, listed.written.name
    if listed.rules is not campaign.rules_of(charter).main or not combining.named(own.activities, name):
        return switched(charter, listed, on=False)
    left = tuple(one for one in own.activities if fold(one.name) != fold(name))
    # A value that reads its answers means nothing without it.
    used = {value for one in left for value in combining.only_for(own, one).values}
    gone = {key for key in own.values if key not in used and not listed.rules.scope.stands_alone(key)}
    kept = {
        key: {n: one for n, one in getattr(own, key).items() if n not in gone} for key in ("values", "notes")
    }
    return _with_own(_forgetting_switch(charter, name), own.model_copy(update={"activities": left, **kept}))


def switched(charter: Charter, listed: Listed, *, on: bool) -> Charter:
    charter = _forgetting_switch(charter, listed.written.name)
    part = charter.part(OwnRules)
    if on != listed.rules.is_enabled(listed.written):
        charter = charter.with_part(part.but(switched=part.switched | {fold(listed.written.name): on}))
    return charter


def with_file(
    charter: Charter, file: RuleFile, document: Document | None, *, added: RuleFile | None = None
) -> Charter:
    """It takes the place of all the campaign's own rules. Under a preset, what is by the book isn't kept.

    `added` is the part that is new, where the rest is the campaign's own rules as they stand.
    """
    from rules.own.saying.files import in_the_language  # kept out of an idle bot

    before = campaign.rules_of(charter)
    base = before.preset_file
    # An export has all of its preset, so what it lacks was taken out. Another file only adds to the preset.
    kept = [one for one in base.activities if combining.named(file.activities, one.name)]
    is_whole = bool(base.activities) and (file.name == base.name or 2 * len(kept) > len(base.activities))
    with document.pointing() if document else saying_where():
        if not added:
            beside = before.main.file.model_copy(update={"fields": base.fields, "values": base.values})
            file = in_the_language(file, beside)
        keeps_presets = base.coins and not (is_whole and file.coins)
        presets = before.main.file.coins if keeps_presets else {}
        if file.coins:
            coins = rule_coins.beside_the_presets(presets, file.coins)
        else:
            coins = rule_coins.to_write_in(charter, presets)
        whole = combining.overlaid(base, file.model_copy(update={"coins": coins}))
        lent = whole.values.keys() - (added or file).values.keys()
        RuleSet(whole.model_copy(update={"activities": file.activities})).check(lent)
    file, switches = _with_switches(base, file)
    if added:
        named = {fold(one.name) for one in added.activities}
        switches |= {name: on for name, on in charter.part(OwnRules).switched.items() if name not in named}
    else:
        switches |= {fold(one.name): False for one in base.activities if is_whole and one not in kept}
    own = combining.beyond(base, file.model_copy(update={"coins": coins}))
    charter = charter.with_part(charter.part(OwnRules).but(switched=switches))
    if before.main_name != OWN:
        charter, own = _as_house_rules(charter, base, file, own)
    if file.coins:
        coin, table = checked_coins(file.coins)
        has_others = added is not None and len(added.activities) < len(file.activities)
        is_unchanged = file.coins == before.main.file.coins and before.text
        if charter.rules == OWN and not has_others and not is_unchanged:
            charter = charter.but(coin=coin, coins=table)
        elif coin_key(coin) == coin_key(charter.coin) and file.coins != before.main.file.coins:
            # The campaign's other rules use its coins too, so it only gains some.
            new = {name: worth for name, worth in table.items() if not charter.coinage.named(name)}
            fits = new and len(charter.coins) + len(new) < general.COINS
            charter = charter.but(coins=(charter.coins or {charter.coin: 100}) | new) if fits else charter
            if is_whole:
                worths = {charter.coinage.named(name): worth for name, worth in table.items()}
                charter = charter.but(coins={n: worths.get(n, worth) for n, worth in charter.coins.items()})
    kinds = {one.kind for one in own.activities if not added or combining.named(added.activities, one.name)}
    with saying_where():
        return _with_own(charter, own, takes=kinds)


def exported(charter: Charter) -> RuleFile:
    """All that the campaign plays as data, but for what it borrows, with its house rules written in."""
    rules = campaign.rules_of(charter)
    activities = tuple(
        one.written.but(enabled="yes" if one.enabled else "no") if one.is_switched else one.written
        for one in rules.of_system(rules.main_name)
    )
    return rules.main.file.model_copy(update={"activities": activities})


@contextmanager
def saying_where() -> Iterator[None]:
    """For rules that were typed into a command or a form, and so have no lines. A question is let through."""
    try:
        yield
    except TwoReadings:
        raise
    except Mistake as mistake:
        where = f"In {option}: " if (option := option_of(mistake)) else ""
        # With no number given, a price that reads the new field would be nothing.
        name = mistake.name if isinstance(mistake, UnknownName) and mistake.could_be_a_field else ""
        hint = f" If it is a number on every sheet, add fields: {name}: 1." if name else ""
        raise Refusal(f"{where}{mistake}{hint}") from None


def option_of(mistake: Mistake) -> str:
    keys = [
        step
        for step in mistake.path
        if isinstance(step, str) and step not in (TOP, "activities", "steps", "if")
    ]
    return _OPTIONS.get(keys[0], " → ".join(keys[:2]) if TOP in mistake.path else keys[0]) if keys else ""


def check_room(rules: RuleFile) -> None:
    if len(rules.activities) > limits.ACTIVITIES:
        raise Refusal(
            f"That would make {len(rules.activities)} activities, and a campaign holds {limits.ACTIVITIES}. "
            "Remove one with /activity remove."
        )
    if len(rules.fields) > limits.FIELDS:
        raise Refusal(
            f"A sheet has room for {limits.FIELDS} fields, and this would make {len(rules.fields)}. "
            "Removing a ready-made activity in /activity browse frees its fields. For your own, run "
            "/activity export, delete some under “fields:”, then /activity import the file and press Replace."
        )


def _with_own(charter: Charter, own: RuleFile, takes: Collection[str] = ()) -> Charter:
    """`takes` names the kinds of activity that the campaign's own rules now run."""
    check_room(combining.overlaid(campaign.rules_of(charter).preset_file, own))
    text = checked(RuleFile, own.written()).as_text()
    if len(text.encode()) > limits.RULES_BYTES:
        raise Refusal(f"A campaign's own rules hold {limits.RULES_BYTES:,} bytes at most. Shorten them.")
    charter = charter.with_part(charter.part(OwnRules).but(text=text))
    rules = campaign.rules_of(charter)
    checked(RuleFile, rules.main.file.written())
    rules.main.check()
    writing.check_can_be_read_back(rules.main.file)
    borrowed = dict(charter.borrowed)
    for kind in ACTIVITIES:
        has_any = any(one.kind == kind for one in own.activities)
        if kind in takes and has_any:
            borrowed[kind] = rules.main_name
        if borrowed.get(kind) == charter.rules or (borrowed.get(kind) == OWN and not has_any):
            del borrowed[kind]
    return charter.but(borrowed=borrowed)


def _with_switches(base: RuleFile, file: RuleFile) -> tuple[RuleFile, dict[str, bool]]:
    """A preset's activity that is only turned on or off is still the book's."""
    activities, switches = [], {}
    for one in file.activities:
        book = combining.named(base.activities, one.name)
        if book and book != one and one.enabled in ("yes", "no") and one.but(enabled=book.enabled) == book:
            switches[fold(one.name)] = one.enabled == "yes"
        activities.append(book if book and fold(one.name) in switches else one)
    return file.model_copy(update={"activities": tuple(activities)}), switches


def _forgetting_switch(charter: Charter, name: str) -> Charter:
    part = charter.part(OwnRules)
    others = {key: on for key, on in part.switched.items() if key != fold(name)}
    return charter.with_part(part.but(switched=others))


def _as_house_rules(
    charter: Charter, base: RuleFile, file: RuleFile, own: RuleFile
) -> tuple[Charter, RuleFile]:
    """A preset's values and tables are kept in one place, where /campaign rules changes them."""
    kind, house = campaign.preset_rulings(charter.rules), dict(charter.house)
    values, tables = dict(own.values), dict(own.tables)
    for name in kind.model_fields.keys() & {*file.values, *file.tables}:
        house.pop(kind.prefix + name, None)
        typed = settings.flat(tables[name]) if name in tables else values.get(name)
        fits = name not in tables or settings.flat(base.tables.get(name, {})).keys() <= set(typed or ())
        # What is no house rule on its own, such as a value that reads a new field, stays in the file.
        with suppress(ValueError):
            if typed is not None and fits:
                differing = kind.model_validate({name: typed}).stored()
                house |= {kind.prefix + key: one for key, one in differing.items()}
                (tables if name in tables else values).pop(name)
    return charter.but(house=house), own.model_copy(update={"values": values, "tables": tables})
