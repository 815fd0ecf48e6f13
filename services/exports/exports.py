"""Exports: the roster for the GM, and for a player what they may know of a wizard."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import asdict

from models.tables import journal
from rules.catalogue.edits import spell_facts
from rules.importing.characters import file_fields
from rules.importing.purses import as_number
from rules.play import views
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.systems import scene_of
from rules.values import Refusal
from rules.words.text import count, file_stem, plain
from rules.words.typed import as_typed
from rules.world.spells import Spell
from rules.world.wizards import Wizard
from rules.world.world import World
from services.core.cards import UPLOAD, Card, File, mention
from services.core.csv_files import write_csv
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader
from services.heavy_work.workers import heavy
from services.imports.characters.roster_changes import blank_scene
from services.imports.readers.characters import spellwright
from services.imports.spells.spell_names import for_roster


async def of_wizard(store: Store, caller: Caller, wizard: str | None) -> Card:
    async with store.read(caller) as reader:
        whose = await reader.past_or_present(wizard)
        document = {"format": spellwright.FORMAT, "version": spellwright.VERSION}
        document["campaign"] = reader.campaign.name
        known = await as_the_player_knows(reader, whose)
    file = await json_file(whose.name, document | known)
    return reader.card(
        f"{whose} is exported.",
        "The sheet, spells, belongings and journal, as their player knows them.",
        "/wizard import reads the sheet, the money, the gear and the spells, in any campaign.",
    ).but(file=file)


async def of_roster(store: Store, caller: Caller) -> Card:
    """The dashboard in the form that `/wizard import` reads."""
    async with store.read(caller, gm=True) as reader:
        world = reader.world
        card = reader.card(
            f"The roster: {count(len(world.playing), 'character')}",
            "Change it in a spreadsheet, and bring it back with /wizard import.",
            "It has your secrets in it, so keep it from the players.",
        )
    content = await heavy(roster_sheet, world)
    return card.but(file=File(name="roster.csv", content=content), tone="secret")


def roster_sheet(world: World) -> bytes:
    fields = [field for field in file_fields(blank_scene(world)).values() if field.read]
    header = ["Character", "Player", "Level", "Money", "Hours", *(f.label for f in fields), "Spells"]
    has_secrets = len(world.shown) < len(world.playing)
    rows: list[Sequence[object]] = [[*header, "Secret"] if has_secrets else header]
    for wizard in world.playing:
        scene = scene_of(world, wizard, by_gm=True)
        own = file_fields(scene)
        # A spreadsheet would round a bare id.
        player = plain(mention(wizard.player_id)) if wizard.player_id else ""
        facts = [field.read(scene) if field.read and field.name in own else "" for field in fields]
        spells = "; ".join(for_roster(world.spells, spell) for spell in scene.known_spells)
        row = [wizard.name, player, wizard.level, world.coins(wizard.money), wizard.hours, *facts, spells]
        rows.append([*row, as_typed(wizard.secret)] if has_secrets else row)
    return write_csv(rows)


async def as_the_player_knows(reader: CampaignReader, wizard: Wizard) -> dict[str, object]:
    """Exports only what the wizard's player may know, even when the GM asks."""
    scene = reader.scene(wizard)
    entry = journal.c
    query = reader.select(entry.at, entry.day, entry.money, entry.hours, entry.told, entry.open_dice)
    told = query.where(entry.wizard_id == wizard.id, entry.told.is_not(None))
    rows = await reader.rows(told.order_by(entry.seq))
    return {
        "wizard": {**asdict(views.wizard_view(scene)), "retired": wizard.retired},
        "sheet": {name: field.read(scene) for name, field in file_fields(scene).items() if field.read},
        "purse": {"amount": as_number(wizard.money), "coin": scene.world.charter.coinage.main},
        "spells": [_known_spell(scene, spell) for spell in scene.known_spells],
        "journal": [
            {
                "at": row.at.isoformat(),
                "day": row.day,
                "money": scene.coins(row.money),
                "hours": row.hours,
                "told": row.told,
                "dice": [{"sides": sides, "face": face} for sides, face in row.open_dice or ()],
            }
            for row in rows
        ],
    }


def _known_spell(scene: Scene, spell: Spell) -> dict[str, object]:
    rulebook = Rulebook.of(scene)
    facts = spell_facts(scene.world, spell, rulebook.spell_fields, scene.sees)
    # Only what the spell's card shows. A link is left out, as it may be to a hidden spell.
    details = {
        one.name: as_typed(one.read(spell))
        for one in rulebook.spell_details
        if one.name in rulebook.spell_fields and not one.link and one.fact(scene.world, spell, scene.sees)
    }
    shown = {"name", "level", "description", "school", "classes", "range", "duration", "casting_time"}
    return spell.model_dump(include=shown) | {
        **({"technique": technique.stored()} if (technique := scene.wizard.technique(spell)) else {}),
        "facts": [scene.for_player(fact) for fact in facts],
        "details": details,
    }


async def json_file(title: str, document: object) -> File:
    """For people and other tools to read, so the marks are taken out of its texts."""

    def write() -> File:
        name = f"{file_stem(title)}.json"
        content = plain(json.dumps(document, ensure_ascii=False, indent=1)).encode()
        if len(content) > UPLOAD:
            name, content = f"{name}.gz", gzip.compress(content)
        if len(content) > UPLOAD:
            raise Refusal(
                "That is too large to send through Discord. Ask whoever hosts the bot for a backup."
            )
        return File(name=name, content=content)

    return await heavy(write)
