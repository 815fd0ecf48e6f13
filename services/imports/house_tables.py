"""A house rule's whole table, uploaded as a spreadsheet."""

from rules.house.setting_values import Cell
from rules.house.settings import Setting, find_setting
from rules.house.tables import SettingTable
from rules.values import Refusal
from rules.words.text import count, section
from services.campaign.house_rules import store_setting
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports import spreadsheets


async def check_upload(store: Store, caller: Caller, typed: str) -> None:
    """Checks the caller's rights and that the setting is a table, before the file is downloaded."""
    async with store.read(caller, gm=True) as reader:
        _as_table(find_setting(reader.world, typed))


async def preview_upload(store: Store, caller: Caller, typed: str, name: str, content: bytes) -> Card:
    async with store.read(caller, gm=True) as reader:
        heading = _as_table(find_setting(reader.world, typed)).key.name
    sheet = await heavy(lambda: spreadsheets.table_headed(spreadsheets.read_sheets(name, content), heading))
    async with store.change(caller, gm=True) as writer:
        setting, coin = find_setting(writer.world, typed), writer.world.charter.coinage
        table = _as_table(setting)
        rows = setting.value(setting.put(writer.world, table.from_sheet(sheet, setting.default, coin)))
        changes = list(table.changes(setting.value(writer.world), rows, coin, "was"))
        if not changes:
            return writer.card(f"{setting.name} already has just those rows.")
        payload = {"setting": setting.name, "sheet": table.export(rows)}
        return writer.card(
            f"Replace {setting.name} with {count(len(rows), 'row')}?",
            *section(table.pattern, changes),
            buttons=previews.confirm_buttons(writer, "house-table", payload, "Replace"),
        )


async def replace_table(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        upload = await previews.use(writer, token, "house-table")
        setting = find_setting(writer.world, upload["setting"])
        rows = _as_table(setting).from_sheet(upload["sheet"], setting.default, writer.world.charter.coinage)
        return store_setting(writer, setting, rows)


def _as_table(setting: Setting) -> SettingTable:
    if isinstance(setting.shape, Cell):
        raise Refusal(
            f"{setting.name} isn't a table, so it takes no file. Put {setting.shape.takes} in the "
            "value option."
        )
    return setting.shape
