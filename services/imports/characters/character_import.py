"""`/wizard import` of one character's file, and `/wizard claim`."""

from collections.abc import Iterator

from rules import limits
from rules.importing import characters
from rules.importing.books import Book, with_book
from rules.importing.characters import FromFile
from rules.importing.claims import CLAIM
from rules.moves import Move
from rules.plans import Incomplete
from rules.play import engine
from rules.scene import Scene
from rules.values import Refusal, Value
from rules.words.names import fold
from rules.words.text import cut, listing
from rules.world.wizards import UNCLAIMED, Wizard
from services.core import previews
from services.core.cards import Card, mention
from services.core.store import Store
from services.core.transactions import GM_ONLY, Caller, CampaignReader, CampaignWriter, new_token
from services.heavy_work.workers import heavy
from services.imports.characters import roster_import
from services.imports.characters.character_moves import as_move
from services.imports.readers import formats
from services.imports.readers.documents import read_document
from services.imports.readers.rows import CharacterRow
from services.imports.uploads import Upload
from services.moves import quotes

_NO_PLAYER = (
    "They have no player, until one uses /wizard claim. To give them one now, import again "
    "with the player option."
)


class Draft(Value):
    """What the buttons that change a preview stand for."""

    ticket: quotes.Ticket
    notes: tuple[str, ...]


async def check_rights(store: Store, caller: Caller, player_id: int | None) -> None:
    """Refuses before the file is fetched."""
    async with store.read(caller) as reader:
        if player_id not in (None, caller.user_id) and not reader.is_gm:
            raise Refusal(f"{GM_ONLY} To import a character of your own, run it without the player option.")


async def preview(
    store: Store,
    caller: Caller,
    name: str,
    content: bytes,
    members: roster_import.Members,
    player_id: int | None = None,
    wizard: str | None = None,
) -> Card:
    await check_rights(store, caller, player_id)
    found = await heavy(_read, name, content)
    async with store.read(caller) as reader:
        if found is None and not reader.is_gm:
            why = "That file isn't JSON, and only the GM can import a spreadsheet."
            raise Refusal(f"{why}\n\n{formats.CHARACTER_FORMATS}")
        if found is None and (player_id or wizard):
            raise Refusal("A roster already says who plays whom. Run it again with only the file.")
        if found:
            scene = reader.scene(await _whose(reader, found[1].name, player_id, wizard))
    if found is None:
        return await roster_import.preview(store, caller, Upload(name, content), members)
    tool, row = found
    with formats.naming(formats.CHARACTER_FORMATS):
        reading = await heavy(as_move, scene, row)
    notes = [f"Read as a character from {tool}.", *_about_coins(row, reading.rates), *reading.notes]
    notes += _not_taken(scene, row, reading.move)
    ticket = quotes.Ticket(wizard_id=scene.wizard.id, player_id=scene.wizard.player_id, move=reading.move)
    async with store.change(caller) as writer:
        return _card(writer, Draft(ticket=ticket, notes=tuple(notes)))


async def change(store: Store, caller: Caller, token: str, choice: str) -> Card:
    """The preview again, with the file's money taken or the missing spells left out."""
    async with store.change(caller) as writer:
        draft = Draft.model_validate(await previews.use(writer, token, "import-character"))
        move = draft.ticket.move
        if choice == "money":
            move = move.but(balances=True)
        else:
            move = with_book(move, Book(_scene(writer, draft), FromFile.of(move).book).without("all"))
        return _card(writer, draft.but(ticket=draft.ticket.but(move=move)))


async def claim(store: Store, caller: Caller, typed: str) -> Card:
    async with store.change(caller) as writer:
        move = Move(verb=CLAIM, to=typed)
        scene = quotes.scene_for(writer, new_token(), caller.user_id, move)
        return await quotes.put_forward(writer, scene, move)


@formats.naming(formats.CHARACTER_FORMATS)
def _read(name: str, content: bytes) -> tuple[str, CharacterRow] | None:
    document = read_document(name, content)
    return None if document is None else formats.character_in(document)


async def _whose(reader: CampaignReader, name: str, player_id: int | None, typed: str | None) -> Wizard:
    """The wizard whom the file brings up to date, or a stand-in for a new one."""
    in_view = reader.world.playing if reader.is_gm else reader.world.shown
    # A player may have taken the name of a secret character, and the file is then theirs.
    namesakes = sorted((one for one in in_view if fold(one.name) == fold(name)), key=lambda one: one.secret)
    wizard = await reader.wizard(typed) if typed else next(iter(namesakes), None)
    if wizard and (reader.is_gm or wizard.player_id == reader.user_id):
        if player_id not in (None, wizard.player_id):
            raise Refusal(
                f"{wizard} is already here. To update them, run it without the player option. /gm "
                "transfer changes their player."
            )
        return wizard
    if wizard and wizard.player_id == UNCLAIMED:
        raise Refusal(
            f"{wizard} is already here, and has no player. Use /wizard claim, then import the file."
        )
    owner = player_id or (UNCLAIMED if reader.is_gm else reader.user_id or UNCLAIMED)
    return Wizard(id=new_token(), player_id=owner, name="")


def _about_coins(row: CharacterRow, rates: list[str]) -> list[str]:
    if not row.coins:
        return ["The file has a null or nothing for its coins."]
    coins = listing(f"{amount} {coin}" for coin, amount in row.coins.items() if amount != "0")
    counted = f" They are counted as {listing(rates)}." if rates else ""
    return [f"Coins in the file: {coins}.{counted}"] if coins else []


def _not_taken(scene: Scene, row: CharacterRow, move: Move) -> Iterator[str]:
    """Where this campaign's sheet will differ from the file, or the file has nothing for it."""
    casts = move.sheet.get("caster") != "no" and (scene.wizard.caster or "caster" in move.sheet)
    fields = characters.file_fields(scene.of(scene.wizard.but(caster=casts)))
    for name, field in fields.items():
        if missed := cut(listing(dict.fromkeys(row.uncounted.get(name, ()))), limits.LINE):
            yield f"⚠️ Not counted in {field.label}: {missed}."
    if "intelligence" not in row.facts:
        yield "The file has a null or nothing for Intelligence."
    absent = (field for name, field in fields.items() if name not in (*row.facts, "intelligence"))
    if lacking := [field.label for field in absent if field.at_creation != "unasked"]:
        yield f"Not taken from the file: {listing(lacking)}. Check the sheet, which /wizard set changes."
    unplaced = [name.replace("_", " ") for name, value in row.facts.items() if value and name not in fields]
    if row.from_a_campaign and unplaced:
        yield f"This campaign's sheet has no place for {cut(listing(unplaced), limits.LINE)}."
    if gear := list(dict.fromkeys(filter(None, row.gear))):
        yield f"Gear is left out, and the GM can add it with /item add: {cut(listing(gear), limits.LINE)}."


def _scene(reader: CampaignReader, draft: Draft) -> Scene:
    return quotes.scene_for(reader, draft.ticket.wizard_id, draft.ticket.player_id, draft.ticket.move)


def _card(writer: CampaignWriter, draft: Draft) -> Card:
    scene, move = _scene(writer, draft), draft.ticket.move
    options, choices = FromFile.of(move), {}
    keeps_balances = move.verb == characters.UPDATE and not options.balances
    if keeps_balances and any(characters.balance_changes(scene, move)):
        choices["money"] = "Take the file's money too"
    if writer.is_gm and Book(scene, options.book).unlisted:
        choices["spells"] = "Leave out the missing spells"
    token = previews.write(writer, "import-character", draft.stored()) if choices else ""
    buttons = tuple(writer.button(label, "import-choice", token, key) for key, label in choices.items())
    notes = list(draft.notes)
    if move.verb == characters.IMPORT and writer.is_gm:
        player_id = scene.wizard.player_id
        notes.insert(0, f"Their player is {mention(player_id)}." if player_id else _NO_PLAYER)
    try:
        quote = engine.quote(scene, move)
    except Incomplete as incomplete:
        card = quotes.form_card(writer, scene, move, incomplete)
    else:
        if not quote.terms:
            title = f"{scene.wizard}'s sheet has nothing to take from that file."
            return writer.card(title, *quote.plan.hints, "", *notes, buttons=buttons)
        card = quotes.quote_card(writer, scene, move, quote)
    lines = (*card.lines, "", *map(writer.for_caller, notes))
    return card.but(lines=lines, buttons=(*card.buttons[:-1], *buttons, card.buttons[-1]))
