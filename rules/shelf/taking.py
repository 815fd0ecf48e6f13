"""Adding an entry to a campaign's own rules, and taking it back with all that only it used."""

import hashlib
import json

from rules.own import campaign
from rules.own.campaign import OwnRules
from rules.own.changing import adding, editing
from rules.own.files import combining, model
from rules.own.files.mentions import Mentions
from rules.own.files.model import RuleFile
from rules.own.files.reading import Document
from rules.own.vocabulary.names import label_of
from rules.shelf import fitting, prices
from rules.shelf.entries import Entry
from rules.systems import rulebook_of
from rules.words.money import show_money
from rules.words.text import a_few
from rules.world.charter import Charter
from rules.world.world import World

_FIELDS_NAMED = 6


def activities_of(charter: Charter, entry: Entry) -> list[model.Activity]:
    """Those that came with the entry and that the campaign still has. With none, it isn't added."""
    own = charter.part(OwnRules)
    found = (combining.named(own.file.activities, name) for name in own.from_the_shelf.get(entry.key, {}))
    if (recorded := [one for one in found if one]) or not own.file.activities:
        return recorded
    # It may have come in a file: as it is written, or in another campaign's export.
    alike = (*entry.as_written.activities, *prices.repriced(charter, entry.file).activities)
    return [one for one in own.file.activities if one in alike]


def is_edited(charter: Charter, entry: Entry) -> bool:
    """Whether an activity of it, or a figure that came with it, is no longer as it came."""
    own, activities = charter.part(OwnRules), activities_of(charter, entry)
    came, declared = own.from_the_shelf.get(entry.key, {}), _declared(own.file)
    used = {name for one in activities for _, name in Mentions(own.file).used_by(one)}
    return any(came.get(one.name) != _digest(one.written()) for one in activities) or any(
        own.shelf_names[name] != _digest(declared[name]) for name in used & own.shelf_names.keys()
    )


def with_entry(world: World, entry: Entry) -> tuple[Charter, list[str]]:
    """Also says how it was fitted, and what it still needs."""
    before = world.charter
    was = campaign.rules_of(before).main.file
    file, notes = fitting.fitted(before, entry, rulebook_of(world).sheet_fields())
    after, _ = adding.with_file_added(before, file, Document())
    own, now = after.part(OwnRules), campaign.rules_of(after).main.file
    had = _declared(was)
    new = {name: _digest(one) for name, one in _declared(now).items() if name not in had}
    added = (one for one in now.activities if combining.named(file.activities, one.name))
    came = {one.name: _digest(one.written()) for one in added}
    own = own.but(from_the_shelf=own.from_the_shelf | {entry.key: came}, shelf_names=own.shelf_names | new)
    if fields := [_field_in_words(name, now.fields[name]) for name in new if name in now.fields]:
        notes.append(f"New on sheets: {a_few(fields, _FIELDS_NAMED)}. /gm set changes a value.")
    coin = "sp" if "sp" in entry.file.coins else "gp"
    if not before.coinage.named(coin):
        worth = show_money(prices.worth_of(before, 10, coin), before.coinage)
        notes.append(f"Any prices are in your coins: {worth} for each 10 in the original.")
    return after.with_part(own), [*notes, *filter(None, [prices.in_words(before, entry.needs)])]


def without_entry(charter: Charter, entry: Entry) -> Charter:
    used = set[str]()
    for written in activities_of(charter, entry):
        rules = campaign.rules_of(charter)
        used |= {name for _, name in Mentions(rules.main.file).used_by(written)}
        listed = next(one for one in rules.of_system(rules.main_name) if one.written.name == written.name)
        charter = editing.without_activity(charter, listed)
    own = charter.part(OwnRules)
    brought = used.intersection(own.shelf_names)
    gone = brought - _still_read(charter, brought)
    kept = {
        key: {n: one for n, one in getattr(own.file, key).items() if n not in gone} for key in fitting.NAMED
    }
    return charter.with_part(
        own.but(
            text=own.file.model_copy(update=kept).as_text(),
            from_the_shelf={key: came for key, came in own.from_the_shelf.items() if key != entry.key},
            shelf_names={name: came for name, came in own.shelf_names.items() if name not in gone},
        )
    )


def _still_read(charter: Charter, brought: set[str]) -> set[str]:
    """By the campaign's own activities, declarations and house rules. A preset knows none of these names."""
    rules, own = campaign.rules_of(charter).main, charter.part(OwnRules).file
    readers = [own.written().get(key) for key in (*combining.ABOUT_CASTERS, "spell_fields")]
    readers += [
        *charter.house.values(),
        *(one for name, one in _declared(own).items() if name not in brought),
    ]
    read = {name for _, name in Mentions(own).used_in(readers)}
    return read | {name for one in own.activities for _, name in rules.activity(one).uses}


def _field_in_words(name: str, field: model.SheetField) -> str:
    start = field.default.replace("modifier(", "the modifier of ").rstrip(")").replace("_", " ")
    return f"{field.label or label_of(name)} ({start or 0})"


def _declared(rules: RuleFile) -> dict[str, object]:
    return {name: one for key in fitting.NAMED for name, one in rules.written().get(key, {}).items()}


def _digest(written: object) -> str:
    return hashlib.blake2s(json.dumps(written, sort_keys=True).encode(), digest_size=6).hexdigest()
