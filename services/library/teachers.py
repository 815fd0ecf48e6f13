"""Non-player teachers. Players see what each one offers and charges."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from rules import limits
from rules.details import with_details
from rules.play import unused_options
from rules.rulebook import Rulebook
from rules.systems import rulebook_of
from rules.values import Refusal
from rules.words.names import Named, find, fold, new_name
from rules.words.text import count, listing
from rules.words.typed import unless_cleared
from rules.world.items import Teacher
from rules.world.wizards import Wizard
from rules.world.world import World
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import NO_OPTION, Caller, CampaignReader, CampaignWriter, new_token
from services.journal import record
from services.library.items import spells_named


@dataclass(frozen=True)
class TeacherEdit:
    """None leaves a field as it is."""

    name: str | None = None
    spells: str | None = None
    level: int | None = None
    _: KW_ONLY
    fee: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)  # the systems' own fields, by name


def teacher_names(world: World) -> list[Named[Teacher]]:
    return [Named(t, t.id, t.name, count(len(t.spells), "spell")) for t in world.teachers.values()]


async def add(store: Store, caller: Caller, fields: TeacherEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        if len(writer.world.teachers) >= limits.TEACHERS:
            raise Refusal(
                f"A campaign holds {limits.TEACHERS} teachers at most. Make room with /teacher remove."
            )
        return _store(writer, Teacher(id=new_token(), name=""), fields, "teacher.add", "is added")


async def edit(store: Store, caller: Caller, typed: str, fields: TeacherEdit) -> Card:
    async with store.change(caller, gm=True) as writer:
        if fields == TeacherEdit():
            raise Refusal(NO_OPTION.format("fee", "/teacher list"))
        return _store(writer, _find(writer.world, typed), fields, "teacher.edit", "is changed")


async def list_teachers(store: Store, caller: Caller) -> Card:
    async with store.read(caller) as reader:
        teachers = reader.world.teachers.values()
        pupil = await reader.usual_wizard()
        lines = [line for teacher in teachers for line in ("", *_describe(reader, teacher, pupil))]
        hint = "Name one as the teacher in /learn start." if lines else "The GM adds them with /teacher add."
        return reader.card(count(len(teachers), "teacher"), hint, *lines)


async def preview_removal(store: Store, caller: Caller, typed: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        teacher = _find(writer.world, typed)
        buttons = previews.confirm_buttons(writer, "remove-teacher", {"teacher": teacher.id}, "Remove")
        return writer.card(f"Remove {teacher}?", *_describe(writer, teacher), buttons=buttons)


async def remove(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        teacher = _find(writer.world, (await previews.use(writer, token, "remove-teacher"))["teacher"])
        writer.world = writer.world.without(teacher)
        record.add_entry(writer, "teacher.remove", f"The teacher {teacher} is removed")
        return writer.card(f"{teacher} is removed.")


def _store(writer: CampaignWriter, teacher: Teacher, fields: TeacherEdit, verb: str, done: str) -> Card:
    world = writer.world
    changes = {name: value for name, value in vars(fields).items() if value is not None and name != "details"}
    if fields.name is not None:
        changes["name"] = name = new_name(fields.name, "A teacher")
        if fold(name) in {fold(other.name) for other in world.teachers.values() if other.id != teacher.id}:
            raise Refusal(f"There is already a teacher called “{name}”. Use /teacher edit, or another name.")
    if fields.spells is not None:
        changes["spells"] = tuple(spell.id for spell in spells_named(world, fields.spells))
    if fields.fee is not None:
        changes["fee"] = world.amount(fields.fee) if unless_cleared(fields.fee) else None
    teacher = teacher.but(**changes)
    teacher = with_details(world, teacher, fields.details, rulebook_of(world).details("teacher"))
    writer.world = world.put(teacher)
    record.add_entry(writer, verb, f"The teacher {teacher} {done}")
    lines = _describe(writer, teacher)
    if hidden := [world.spells[spell] for spell in teacher.spells if world.spells[spell].hidden]:
        lines.append(f"⚠️ Players see what a teacher offers, so they now know of {listing(hidden)}.")
    given = [name for name in ("level", "fee") if changes.get(name) is not None]
    given += [name for name, typed in fields.details.items() if unless_cleared(typed)]
    idle = unused_options.kept_note(unused_options.of_teacher(rulebook_of(world), given))
    return writer.card(f"{teacher} {done}.", *lines, *idle)


def _find(world: World, typed: str) -> Teacher:
    return find(typed, teacher_names(world), "teacher", "/teacher list shows them.")


def _describe(reader: CampaignReader, teacher: Teacher, pupil: Wizard | None = None) -> list[str]:
    world = reader.world
    facts = [] if teacher.level is None else [f"level {teacher.level}"]
    details = rulebook_of(world).details("teacher")
    facts += filter(None, (detail.fact(world, teacher, world.is_public) for detail in details))
    prices = _own_prices(reader, teacher, pupil)
    if teacher.fee is not None and all(price in (teacher.fee, None) for price in prices.values()):
        prices = {}
    if teacher.fee and not prices:
        facts.append(f"charges {world.coins(teacher.fee)}")
    elif any(price != 0 for price in prices.values()):
        facts.append("charges by the spell")
    else:
        facts.append("no fee")
    spells = [
        f"{world.spells[spell]}" + (f" ({world.coins(price)})" if (price := prices.get(spell)) else "")
        for spell in teacher.spells
    ]
    return [f"{teacher}: {', '.join(facts)}", f"Teaches {listing(spells)}"]


def _own_prices(reader: CampaignReader, teacher: Teacher, pupil: Wizard | None) -> dict[str, int | None]:
    """Returns what the learning rules charge for each spell, or None where they can't yet say."""
    scene = reader.scene(pupil if pupil and pupil.caster else Wizard(id="", player_id=0, name="A pupil"))
    if not Rulebook.of(scene).runs("learning"):
        return {}
    price = Rulebook.of(scene).chapter("learning").lesson_price
    return {spell: price(scene, reader.world.spells[spell], teacher) for spell in teacher.spells}
