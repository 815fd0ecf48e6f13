"""`/gear list`"""

from rules.goods import piles
from rules.goods.stacks import total
from rules.moves import Move, Offer
from rules.play import views
from rules.words.counts import times
from rules.words.text import cut, section, strong
from services.core.cards import Card, move_buttons
from services.core.store import Store
from services.core.transactions import Caller
from services.home import entries, menus

MOST_BUTTONS = 10


async def show(store: Store, caller: Caller, wizard: str | None) -> Card:
    async with store.read(caller) as reader:
        scene = reader.scene(await reader.wizard(wizard))
        gear, scrolls = (piles.names(scene, scene.wizard, kind) for kind in ("gear", "scroll"))
        lines = []
        for one in gear:
            looks = (cut(text, 200) for text in views.item_view(scene, one.thing[0]).details)
            lines.append(": ".join([times(strong(one.name), total(one.thing)), *looks]))
        offers = [Offer(f"Use {one.name}", Move(verb="gear.use", item=one.id)) for one in gear[:MOST_BUTTONS]]
        uses = move_buttons(reader.campaign.id, scene.wizard.id, offers)
        ways = (entries.GIVE, entries.SELL, entries.SHOP) if gear or scrolls else (entries.SHOP,)
        first, *rest = (menus.button(reader, entry, scene.wizard.id) for entry in ways)
        return reader.card(
            f"{scene.wizard.name}'s gear",
            *(lines or ["None yet. Buy some in the shop, or get it from the GM as a reward."]),
            *section("Scrolls", (times(strong(one.name), total(one.thing)) for one in scrolls)),
            buttons=(*uses, first.but(starts_a_row=True), *rest),
        )
