"""The price list as a download for the GM."""

from rules.words.text import count
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller
from services.heavy_work.workers import heavy
from services.imports.prices.price_file import price_file


async def export(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as reader:
        world = reader.world
    lines = ["Change it in a spreadsheet, and bring it back with /gear import."]
    if any(ware.spell and world.spells[ware.spell].hidden for ware in world.wares.values()):
        lines.append("🔒 It has the scrolls of hidden spells, so keep it from the players.")
    card = reader.card(f"The price list: {count(len(world.wares), 'item')}", *lines)
    return card.but(file=await heavy(price_file, world))
