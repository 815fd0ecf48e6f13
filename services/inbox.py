"""`/gm inbox`: all that waits on the GM, and the recent whispers."""

from sqlalchemy import select

from models.tables import journal
from rules.text import count, strong
from services import filing
from services.cards import Button, Card, section, timestamp
from services.store import Store
from services.visit import Caller

REQUESTS_SHOWN = 5
WHISPERS_SHOWN = 10


async def inbox(store: Store, caller: Caller) -> Card:
    async with store.read(caller, gm=True) as visit:
        campaign, asked = visit.campaign, filing.for_the_gm(await filing.pending(visit))
        lines = list(section("⚠️ On hold", filter(None, [campaign.gm_trouble, campaign.table_trouble])))
        buttons: list[Button] = []
        for number, row in enumerate(asked[:REQUESTS_SHOWN], 1):
            card = Card.model_validate(row.card)
            lines += ["", f"{strong(f'{number})')} {card.title}", *card.lines]
            buttons += [button.but(label=f"{number}) {button.label}") for button in card.buttons]
        query = select(journal.c.at, journal.c.secret).where(
            journal.c.campaign_id == campaign.id, journal.c.secret.is_not(None)
        )
        whispers = await visit.connection.execute(query.order_by(journal.c.seq.desc()).limit(WHISPERS_SHOWN))
        lines += section(
            "🔒 Recent whispers", (line for row in whispers for line in (timestamp(row.at), *row.secret))
        )
        title = f"{count(len(asked), 'request')} waiting" if asked else "Nothing waits on you."
        return visit.card(title, *lines, buttons=tuple(buttons))
