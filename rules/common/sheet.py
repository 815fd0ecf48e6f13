"""Creating a wizard, changing their sheet, levelling up and retiring."""

from collections.abc import Collection
from contextlib import suppress

from rules import limits
from rules.common import character_cap, starting_spells
from rules.common.fields import NAME, sheet_fields
from rules.moves import Move
from rules.options import Options, takes
from rules.party.parties import purses_following
from rules.plans import Answers, Blank, Consent, Form, Incomplete, Plan
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.system import SheetField
from rules.trust import Kind, Trust, characters_of_its_player, for_a_rise
from rules.turn import Turn
from rules.values import Refusal
from rules.words.classes import casts_nothing
from rules.words.names import Named, find, matches
from rules.words.text import listing, strong
from rules.words.typed import named_values, switch, whole
from rules.world.wizards import Known, Wizard


class Secrecy(Options):
    secret: bool = False


_SMALL_RISE = 5


@takes("name", "level", "money", "spells", "sheet", "value", Secrecy)
def create(
    scene: Scene, move: Move, *, in_hand: int | None = None, ask: bool = True, trust: Trust | None = None
) -> Plan:
    """An import may give the hours `in_hand`, and may leave a required field for later instead of asking."""
    secret = Secrecy.of(move).secret
    if secret and not scene.by_gm:
        raise Refusal("Only the GM can make a secret character. Run it without the secret option.")
    # A refusal would let the table count secret characters, so they are in the way only of each other.
    if len(scene.world.playing if secret else scene.world.shown) >= limits.WIZARDS:
        raise Refusal(
            f"A campaign holds {limits.WIZARDS} {scene.world.noun}s at most. Make room with /wizard retire."
        )
    if not secret:
        character_cap.check_room(scene.world, scene.wizard.player_id, scene.gms)
    needs = trust or trust_to_create(scene, move)
    # Whether they cast decides which other fields there are.
    typed = _details(scene, move.value) | move.sheet
    by_class = "no" if casts_nothing(typed.get("class", "")) and not move.spells else "yes"
    caster = switch(typed.get("caster", by_class), "Casts spells")
    if move.spells and not caster:
        raise Refusal(
            "A character who casts nothing knows no spells. Run it without spells, or without caster: False."
        )
    scene = scene.of(scene.wizard.but(caster=caster, secret=secret))
    wizard = NAME.write(scene, move.name or "", "").but(level=move.level or 1)
    money = scene.amount(move.money) if move.money else 0
    starting = starting_spells.of(scene, move)
    spells, claimed = starting.spells, starting.claimed
    for spell in spells:
        wizard = wizard.knowing(Known(spell=spell.id))

    fields = sheet_fields(scene)
    asked = [field for field in fields.values() if field.at_creation != "unasked"]
    values = {field.name: field.default for field in asked} | _details(scene, move.value) | move.sheet
    missing = [field for field in asked if field.at_creation == "required" and not values[field.name]]
    # A form has only five boxes, so the missing required fields come first.
    asked.sort(key=lambda field: field not in missing)
    blanks = tuple(Blank(f.name, f.label, values[f.name], f.at_creation == "required") for f in asked[:5])
    form = Form("Fill in the sheet", blanks, lambda answers: move.but(sheet={**move.sheet, **answers}))
    if missing and ask:
        needed = f"These rules also need: {listing(field.label.lower() for field in missing)}."
        if all(field.casters_only for field in missing):
            needed += " For one who casts nothing, run the command again with caster: False."
        raise Incomplete(needed, form)
    hours = scene.world.bankable(wizard, scene.common.hours_per_week) if scene.common.time_by_clock else 0
    hours = hours if in_hand is None else in_hand
    lines = [f"Level {wizard.level}, with {scene.coins(money)} and {scene.time(hours)}"]
    for name, value in values.items():
        if value and name in fields:
            wizard = fields[name].write(scene.of(wizard), value, "")
            lines += [] if name == "caster" else [f"{fields[name].label}: {value}"]
    lines += starting.lines()
    lines += ["🔒 No player hears of them until you use /gm show."] if secret else []
    warnings = scene.of(wizard).too_high(spells)

    def resolve(turn: Turn) -> None:
        turn.put(wizard)
        turn.credit(money=money, hours=hours)
        turn.announce(f"{wizard} joins the campaign.")
        turn.chronicle("arrival", whose=wizard)
        turn.tell(*lines, *warnings)
        hooks = (chapter.on.get("creation") for chapter in Rulebook.of(scene).in_play(wizard))
        for hook in dict.fromkeys(filter(None, hooks)):  # one that two chapters share runs once
            hook(turn)
        needs.tell_the_gm(turn, f"{wizard} was created.", *lines, *warnings)

    def amend(_: Turn, answers: Answers) -> Move:
        level = whole(answers["level"], "Level", 1, limits.WIZARD_LEVEL)
        settled = starting_spells.settled(scene, move, answers) if claimed else move
        return settled.but(name=answers["name"], level=level, money=answers["money"])

    amendable = (
        Blank("name", "Name", wizard.name, required=True),
        Blank("level", "Level", str(wizard.level), required=True),
        Blank("money", "Money", move.money or "0"),
        *([starting_spells.blank(move)] if claimed else []),
    )
    consent = Consent(
        "sheet",
        (f"A new {wizard.noun}: {wizard}", *lines, *warnings, *starting_spells.for_the_gm(scene, claimed)),
        blanks=amendable,
        answer=amend,
        routine=not (claimed or needs.past_the_ceiling) and _is_like_the_others(scene, wizard.level, money),
    )
    return Plan(
        f"Create {wizard}",
        resolve,
        tuple(lines),
        facts=(money, hours, caster, list(values)),
        hints=(*warnings, *needs.past_the_ceiling),
        consents=(consent,) if claimed else needs.or_else(consent),
        form=form if blanks else None,
        at_once=scene.by_gm,
    )


def trust_to_create(scene: Scene, move: Move, *also: Kind) -> Trust:
    """A player's further character could hand its purse to their first, so that counts as an income."""
    income = scene.amount(move.money) if move.money and characters_of_its_player(scene) else 0
    return Trust(scene, ("trust_new_characters", *also), income)


@takes("field", "value", "subject", "sheet")
def set_field(scene: Scene, move: Move) -> Plan:
    if move.sheet:
        return _set_several(scene, move)
    field = _field(sheet_fields(scene).values(), move.field or "")
    if move.subject and not field.subject:
        raise Refusal(f"{field.label} needs only its new value. Run it without the subject option.")
    if field.plan:
        return field.plan(scene, move)
    wizard = field.write(scene, move.value or "", move.subject or "")
    subject = scene.spell(move.subject) if field.subject == "spell" else move.subject
    label = f"{field.label} ({subject})" if subject else field.label
    blank = Blank("value", field.label, move.value or "", required=True)
    form = Form("", (blank,), lambda answers: move.but(value=answers["value"]))
    return _changed_to(scene, wizard, [field], [f"{label} becomes {strong(move.value or '')}."], form)


def _set_several(scene: Scene, move: Move) -> Plan:
    """A quote offers this form for the fields that it had to assume. An empty box changes nothing."""
    fields = {name: _field(_plain_fields(scene), name) for name in move.sheet}
    blanks = tuple(
        Blank(name, field.label, move.sheet[name], example=field.read(scene) if field.read else "")
        for name, field in fields.items()
    )
    form = Form(f"{scene.wizard.name}'s sheet", blanks, lambda answers: move.but(sheet=dict(answers)))
    filled = {name: value for name, value in move.sheet.items() if value}
    if not filled:
        raise Incomplete("Every box was empty, so nothing is changed.", form)
    wizard = scene.wizard
    for name, value in filled.items():
        wizard = fields[name].write(scene.of(wizard), value, "")
    changes = [f"{fields[name].label} becomes {strong(value)}." for name, value in filled.items()]
    return _changed_to(scene, wizard, [fields[name] for name in filled], changes, form)


def _changed_to(
    scene: Scene, wizard: Wizard, fields: list[SheetField], changes: list[str], amend: Form
) -> Plan:
    purses, of_purses = (
        purses_following(scene.world, scene.world.put(wizard))
        if wizard.party != scene.wizard.party
        else ([], [])
    )
    warnings = (*skipped_level_up(scene, wizard), *of_purses)
    trust = Trust(scene, for_a_rise(scene.wizard, wizard) or ("trust_sheets",))

    def resolve(turn: Turn) -> None:
        turn.put(wizard, *purses)
        turn.tell(f"{scene.wizard}'s sheet is changed.", *changes, *warnings)
        trust.tell_the_gm(turn, f"{scene.wizard} changed their sheet.", *changes, *warnings)

    consent = Consent(
        "sheet",
        (f"{scene.wizard} asks to change their sheet", *changes, *warnings),
        blanks=amend.blanks,
        answer=lambda _, answers: amend.fill(answers),
        routine=is_a_small_change(scene, wizard),
    )
    return Plan(
        f"Change {scene.wizard}'s sheet",
        resolve,
        tuple(changes),
        facts=tuple(field.read(scene.of(wizard)) for field in fields if field.read),
        hints=warnings,
        consents=() if all(field.is_colour for field in fields) else trust.or_else(consent),
        at_once=scene.by_gm,
    )


def is_a_small_change(scene: Scene, after: Wizard) -> bool:
    """One that gives no level, XP, other class or other party, and raises no number by much."""
    before = scene.wizard
    if after.level > before.level or after.xp > before.xp or after.max_spell_level != before.max_spell_level:
        return False
    if before.party != after.party or before.character_class not in ("", after.character_class):
        return False
    readings = (field.read for field in sheet_fields(scene).values() if field.read)
    return not any(_rise(read(scene), read(scene.of(after))) > _SMALL_RISE for read in readings)


def _rise(before: str, after: str) -> float:
    with suppress(ValueError):
        return float(after.replace(",", "")) - float(before.replace(",", "") or 0)
    return 0


def _is_like_the_others(scene: Scene, level: int, money: int) -> bool:
    """Whether a newcomer is no higher and no richer than someone whom the GM has already let in.

    A player's further character could hand its purse to their first, so that counts as an income.
    """
    others = scene.world.shown
    is_their_first = all(one.player_id != scene.wizard.player_id for one in others)
    purses = [one.money for one in others] if is_their_first else []
    highest = max((one.level for one in others), default=1)
    return level <= highest and money <= max([scene.common.routine_income, *purses])


def skipped_level_up(scene: Scene, changed: Wizard) -> tuple[str, ...]:
    is_raised = changed.level > scene.wizard.level
    if not is_raised or not any(chapter.level_up for chapter in Rulebook.of(scene).in_play(changed)):
        return ()
    return (
        "⚠️ That only corrects the number: whatever these rules give at a level-up is skipped. "
        f"To play the level-up, use /wizard levelup from level {scene.wizard.level} instead.",
    )


@takes("level")
def level_up(scene: Scene, move: Move) -> Plan:
    wizard = scene.wizard
    if wizard.level >= limits.WIZARD_LEVEL:
        raise Refusal(f"{wizard} is of level {wizard.level}, and the sheet goes no higher.")
    # A request names its level, so that approving two of them can't raise the wizard twice.
    if move.level not in (None, wizard.level + 1):
        raise Refusal(
            f"{wizard} is now of level {wizard.level}. For another level, use /wizard levelup again."
        )
    after = scene.of(wizard.but(level=wizard.level + 1))
    hooks = [chapter.level_up for chapter in Rulebook.of(scene).in_play(wizard) if chapter.level_up]
    steps = [step for hook in hooks if (step := hook(after, move))]
    lines = tuple(line for step in steps for line in step.lines)
    blanks = tuple(blank for step in steps for blank in step.blanks)
    trust = Trust(scene, ("trust_levels",))

    def resolve(turn: Turn) -> None:
        turn.put(after.wizard)
        turn.tone = "good"
        turn.announce(f"{wizard} reaches level {after.wizard.level}.")
        turn.chronicle("level")
        for step in steps:
            step.resolve(turn)
        trust.tell_the_gm(turn, f"{wizard} went up to level {after.wizard.level}.", *lines)

    consent = Consent(
        "sheet",
        (f"{wizard} asks to go up to level {after.wizard.level}", *lines),
        blanks=blanks,
        answer=lambda _, answers: move.but(**answers),
        routine=True,
    )
    return Plan(
        f"Raise {wizard} to level {after.wizard.level}",
        resolve,
        lines,
        facts=(after.wizard.level, [step.facts for step in steps]),
        consents=trust.or_else(consent),
        form=Form("The new level", blanks, lambda answers: move.but(**answers)) if blanks else None,
        at_once=scene.by_gm and not lines,
    )


@takes()
def retire(scene: Scene, _: Move) -> Plan:
    def resolve(turn: Turn) -> None:
        turn.put(turn.wizard.but(retired=True))
        turn.announce(f"{scene.wizard} retires.")
        turn.chronicle("retirement")

    lines = ("They get no more downtime, and keep what they hold. The GM can bring them back with /gm undo.",)
    return Plan(f"Retire {scene.wizard}", resolve, lines)


def _field(fields: Collection[SheetField], typed: str) -> SheetField:
    """By its name, or else by the label that cards show."""
    names = [Named(field, field.name, field.name.replace("_", " ")) for field in fields]
    labels = [Named(field, field.name, field.label) for field in fields]
    typed = typed.replace("_", " ")
    hint = f"The fields here are {listing(field.name for field in fields)}."
    return find(
        typed, labels if matches(typed, labels) and not matches(typed, names) else names, "field", hint
    )


def _plain_fields(scene: Scene) -> list[SheetField]:
    return [field for field in sheet_fields(scene).values() if not field.plan and not field.subject]


def _details(scene: Scene, typed: str | None) -> dict[str, str]:
    others = [
        field
        for field in sheet_fields(scene).values()
        if field.name not in ("name", "level") and not field.plan
    ]
    fields = [field for field in others if not field.subject or field.at_creation != "unasked"]
    example = "; ".join(f"{field.name}: {field.default or 3}" for field in fields[-2:])
    return {_field(fields, name).name: value for name, value in named_values(typed, example)}
