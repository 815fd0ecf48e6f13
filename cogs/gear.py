"""/gear"""

from typing import TYPE_CHECKING

from discord import Attachment, Interaction

from cogs.ui import options as o
from cogs.ui import uploads
from cogs.ui.buttons import on_button
from cogs.ui.commands import command, group, move_command, optional, required
from cogs.ui.later import Later
from cogs.ui.replies import answer, caller_of, store_of
from services.characters import gear as holdings
from services.imports.uploads import Upload, check_rights
from services.library import game_lists

if TYPE_CHECKING:
    from services.exports import price_lists
    from services.imports.prices import price_import
else:
    price_lists = Later("services.exports.price_lists")
    price_import = Later("services.imports.prices.price_import")

gear = group("gear", "What your character carries, and the shop.")


@command(gear, "The gear that you hold.")
async def list_(interaction: Interaction, wizard: o.Wizard | None = None) -> None:
    await answer(interaction, holdings.show, wizard)


_HOW_MANY = optional(o.Count, "How many. Leave it out for one")

move_command("gear.use", "Use up some of your gear.", item=required(o.Gear), count=_HOW_MANY)

move_command(
    "gear.give",
    "Hand gear, or anything else that you hold, to another character.",
    item=required(o.Held),
    to=required(o.AnyWizard),
    count=_HOW_MANY,
)

on_button("import-prices", price_import.confirm, replaces=True)
on_button("price-column", price_import.pick_column, replaces=True)
on_button("export-prices", price_lists.export)
on_button("game-prices", game_lists.PRICES.preview)
on_button("add-game-prices", game_lists.PRICES.add, replaces=True)


@command(gear, "GM: bring in a price list from a spreadsheet.", file="CSV, TSV or xlsx, with Item and Price")
async def import_(interaction: Interaction, file: Attachment) -> None:
    await check_rights(store_of(interaction), caller_of(interaction))
    await answer(interaction, price_import.preview, Upload(file.filename, await uploads.fetch(file)))
