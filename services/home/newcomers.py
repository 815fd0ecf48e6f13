"""Make my character: the card that invites the table, and the one form behind it."""

import re

from models.campaign import Campaign
from rules import limits
from rules.common.fields import sheet_fields
from rules.moves import Move
from rules.plans import Answers, Blank
from rules.values import Refusal
from rules.words.counts import NUMBER_WORDS
from rules.words.text import strong
from rules.words.typed import whole
from rules.world.wizards import Wizard
from services.core.cards import Button, Card, FormView, button
from services.core.store import Store
from services.core.transactions import Caller
from services.moves import quotes
from services.schedule import schedule

MAKE = "make-character"
_SECRET = "secret"
_HOW = f"Press {strong('Make my character')}: it is one short form, or your character's file."
_FILE = Blank(
    "file", "Or, in place of all that, a file", example="JSON from D&D Beyond, Foundry or Pathbuilder 2e"
)
_LEVEL = re.compile(r"(?:\b(?:level|lvl?)\.? ?)?(-?\d+)(?:st|nd|rd|th)?(?:[ -]level\b)?", re.IGNORECASE)
_SPELLED = re.compile(rf"^(?:level )?({'|'.join(NUMBER_WORDS)})\b(?!.*\d)", re.IGNORECASE | re.ASCII)


def make_button(campaign_id: str) -> Button:
    return button("Make my character", MAKE, campaign_id, style="success")


def invitation(campaign: Campaign) -> Card:
    return Card(
        title=f"{campaign.name} is open for downtime.",
        lines=(
            _HOW,
            f"The week turns on {schedule.describe(campaign)}."
            if campaign.next_due_at
            else "/help has the rest.",
        ),
        buttons=(make_button(campaign.id),),
        tone="good",
    )


async def invite(store: Store, caller: Caller) -> Card:
    async with store.change(caller, gm=True) as writer:
        writer.send("table", invitation(writer.campaign))
        return writer.card("The table has a card with Make my character.", "Pin it for those who come later.")


async def offer(store: Store, caller: Caller) -> Card:
    async with store.read(caller) as reader:
        secret = [reader.button("Make a secret one", MAKE, _SECRET)] if reader.is_gm else []
        return reader.card("A new character", _HOW, buttons=(make_button(reader.campaign.id), *secret))


async def open_form(store: Store, caller: Caller, secret: str = "") -> FormView:
    """No box is required, since a file takes the place of them all."""
    async with store.read(caller, gm=bool(secret)) as reader:
        fields = sheet_fields(reader.scene(Wizard(id="", player_id=caller.user_id, name=""))).values()
        needed = [Blank(one.name, one.label) for one in fields if one.at_creation == "required"]
        spells = Blank("spells", "Spells known, if any", example="Optional. Use ; between them")
        blanks = (
            Blank("name", "Name", example="" if secret else "Or skip to the end, and add a file"),
            Blank("level", "Level and class", example="3, or 3 fighter"),
            Blank("money", "Money", example=reader.world.coins(200_00)),
            (*needed, spells)[0],
        )
        if secret:  # an import is never secret
            return FormView(title="Make a secret character", blanks=blanks)
        return FormView(title="Make my character", blanks=blanks, upload=_FILE)


async def create(store: Store, caller: Caller, answers: Answers, *, secret: bool) -> Card:
    sheet = {key: typed for key, typed in answers.items() if typed}
    name, money, spells, typed = (sheet.pop(key, None) for key in ("name", "money", "spells", "level"))
    if not name:
        raise Refusal(f"Give your character a name{'' if secret else ', or add their file'}.")
    typed = _SPELLED.sub(lambda word: str(NUMBER_WORDS.index(word[1].lower()) + 1), typed or "")
    levels = _LEVEL.findall(typed)
    if levels[1:]:
        raise Refusal("Give one level in all, and one class, such as 5 wizard.")
    if calling := " ".join(_LEVEL.sub(" ", typed).replace(",", " ").split()):
        sheet["class"] = calling
    level = whole(levels[0], "Level", 1, limits.WIZARD_LEVEL) if levels else 1
    move = Move(verb=quotes.CREATE, name=name, level=level, money=money, spells=spells, sheet=sheet)
    return await quotes.create_wizard(store, caller, move.but(secret=True) if secret else move, None)
