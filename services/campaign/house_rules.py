"""`/campaign rules`: listing, explaining, changing and resetting a campaign's house rules."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.house.setting_values import Cell
from rules.house.settings import HIDDEN_SPELLS, Setting, find_setting, settings_of
from rules.house.tables import DEFAULT, SettingTable
from rules.presets import title_of
from rules.values import Refusal
from rules.words.names import fold
from rules.words.text import count, listing, section, strong
from services.campaign import setting_samples, trusting
from services.core.cards import Button, Card, File
from services.core.csv_files import write_csv
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.journal import record
from services.library import hiding


async def overview(store: Store, caller: Caller) -> Card:
    """Lists the settings that differ from their defaults. The GM sees the others too."""
    async with store.read(caller) as reader:
        world = reader.world
        changed = [setting for setting in settings_of(world) if setting.differs(world)]
        lines = differences(reader)
        if reader.is_gm:
            usual = [s for s in settings_of(world) if s.in_use(world) and s not in changed]
            for system, group in groupby(usual, lambda setting: setting.system):
                summaries = (f"{s.name}: {_summary(reader, s, s.value(world))}" for s in group)
                lines += section(f"Defaults of {title_of(system) or 'every system'}", summaries)
        how = ", and add value to change it." if reader.is_gm else "."
        title = count(len(changed), "house rule") if changed else "No house rules: all is by the defaults."
        return reader.card(
            title, *lines, "", f"Name a setting to have it explained{how}", buttons=trusting.offer(reader)
        )


def differences(reader: CampaignReader) -> list[str]:
    world = reader.world
    changed = [one for one in settings_of(world) if one.differs(world)]
    return [line for setting in changed for line in _difference(reader, setting)]


async def explain(store: Store, caller: Caller, typed: str) -> Card:
    async with store.read(caller) as reader:
        setting = find_setting(reader.world, typed)
        shape, value = setting.shape, setting.value(reader.world)
        if isinstance(shape, SettingTable) and shape.is_narration and not reader.is_gm:
            whose = "the GM's own, and theirs to reveal" if setting.differs(reader.world) else "the default"
            return reader.card(f"{setting.name} is {whose}.", setting.description)
        lines = [setting.description, *_unused_note(reader, setting)]
        if isinstance(shape, Cell):
            lines.append(f"Default: {_summary(reader, setting, setting.default)}. It takes {shape.takes}.")
        else:
            lines += _table(reader, setting, shape)
        title = f"{setting.name}: {_summary(reader, setting, value)}"
        card = reader.card(title, *lines, buttons=_buttons(reader, setting) if reader.is_gm else ())
        return card.but(file=_download(setting, value)) if reader.is_gm else card


async def change(store: Store, caller: Caller, typed: str, text: str) -> Card:
    """Changes a setting. `text` is a value, one row of a table, or `default`."""
    async with store.change(caller, gm=True) as writer:
        setting, coin = find_setting(writer.world, typed), writer.world.charter.coinage
        shape, old = setting.shape, setting.value(writer.world)
        if fold(text) in DEFAULT:
            # The old table is sent to the GM as a file, so that a reset loses nothing.
            backup = _download(setting, old) if setting.differs(writer.world) else None
            card = store_setting(writer, setting, setting.default)
            kept = ("The table as it was is attached. Upload it to bring it back.",) if backup else ()
            return card.but(lines=(*card.lines, *kept), file=backup)
        before = writer.world
        value = (
            shape.parse(text, coin)
            if isinstance(shape, Cell)
            else shape.with_typed_row(old, setting.default, text, coin)
        )
        card = store_setting(writer, setting, value)
    # Odds take a while, so they are worked out once the campaign is free again.
    samples = await writer.in_a_thread(
        lambda: list(setting_samples.changes(before, writer.world, setting.field))
    )
    return card.but(lines=(*card.lines, *section("For example", samples)))


def store_setting(writer: CampaignWriter, setting: Setting, value: Any) -> Card:
    old, shape = setting.value(writer.world), setting.shape
    value, reading = setting.rulings.as_meant(setting.field, value, old)
    if value == old:
        return writer.card(f"{setting.name} is already so. Nothing was changed.")
    writer.world = setting.put(writer.world, value)
    if isinstance(shape, Cell):
        now, was = _summary(writer, setting, value), _summary(writer, setting, old)
        title = f"{setting.name} is now {now} (was {was})."
        rows = []
    elif kept := [str(key) for key in setting.value(writer.world) if key not in value]:
        raise Refusal(f"{setting.name} needs its row {listing(kept[:5])}. Give it another value instead.")
    else:
        title = f"{setting.name} is {'changed' if setting.differs(writer.world) else 'back to its default'}."
        rows = [shape.pattern, *shape.changes(old, value, writer.world.charter.coinage, "was")]
    if isinstance(shape, SettingTable) and shape.is_narration:
        record.add_entry(writer, "campaign.rules", title, secret=[title, *rows])
    else:
        record.add_entry(writer, "campaign.rules", title, told=[title, *rows])
    lines = list(filter(None, [*(rows or [setting.description]), reading]))
    buttons = tuple(hiding.offer(writer)) if setting.name == HIDDEN_SPELLS else ()
    if setting.name in trusting.SETTINGS:
        lines, buttons = [*lines, *trusting.summary(writer.world)], trusting.offer(writer)
    return writer.card(title, *lines, *_unused_note(writer, setting), buttons=buttons).but(tone="good")


def _summary(reader: CampaignReader, setting: Setting, value: Any) -> str:
    if isinstance(setting.shape, Cell):
        return setting.shape.show(value, reader.world.charter.coinage)
    return f"a table of {count(len(value), 'row')}" if value else "an empty table"


def _difference(reader: CampaignReader, setting: Setting) -> Iterator[str]:
    shape, value = setting.shape, setting.value(reader.world)
    name = strong(setting.name) + ("" if setting.in_use(reader.world) else " (not in use)")
    if isinstance(shape, Cell):
        now, default = (_summary(reader, setting, one) for one in (value, setting.default))
        yield f"{name}: {now} (default {default})"
    elif shape.is_narration:
        yield f"{name}: the GM's own"
    else:
        yield f"{name}, as {shape.pattern}"
        yield from shape.changes(setting.default, value, reader.world.charter.coinage, "default")


def _unused_note(reader: CampaignReader, setting: Setting) -> list[str]:
    why = setting.why_unread(reader.world)
    return [f"⚠️ It has no effect on new work, since {why}."] if why else []


def _table(reader: CampaignReader, setting: Setting, table: SettingTable) -> Iterator[str]:
    rows, coin = setting.value(reader.world), reader.world.charter.coinage
    shown = (f"{strong(f'{key}:')} {table.show_row(row, coin)}" for key, row in rows.items())
    yield from section(table.pattern, shown)
    if not table.is_narration:
        yield from section("Differs from the default", table.changes(setting.default, rows, coin, "default"))
    if reader.is_gm:
        yield from ("", strong("To change it"))
        yield f"One row: give “{table.pattern}” as value."
        yield f"“{table.key.name}: default” resets a row, and “{table.key.name}: remove” removes it."
        yield "The whole table: edit the attached file, and upload it as file."


def _buttons(reader: CampaignReader, setting: Setting) -> Iterator[Button]:
    shape = setting.shape
    if setting.name == HIDDEN_SPELLS:
        yield from hiding.offer(reader)
    if isinstance(shape, Cell):
        for choice in shape.choices:
            if choice != setting.value(reader.world):
                text = shape.show(choice)
                yield reader.button(f"Set to {text}", "house-rule", setting.name, text)
    if setting.name in trusting.SETTINGS:
        yield from trusting.offer(reader)
    if setting.differs(reader.world):
        yield reader.button("Reset to default", "house-rule", setting.name, DEFAULT[0], style="danger")


def _download(setting: Setting, value: Any) -> File | None:
    if isinstance(setting.shape, Cell):
        return None
    return File(name=f"{setting.name}.csv", content=write_csv(setting.shape.export(value)))
