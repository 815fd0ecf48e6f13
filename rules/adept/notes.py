"""Captured notes: another's unfinished research, credited to whoever understands it."""

from collections.abc import Iterator

from rules.adept import research, slots, spell_craft
from rules.adept.rulings import AdeptRulings
from rules.items import Entry
from rules.moves import Move, Offer
from rules.plans import Plan
from rules.scene import Scene
from rules.turn import Turn
from rules.values import Refusal


def study(scene: Scene, move: Move) -> Plan:
    wizard, notes = scene.wizard, scene.item(move.item, "notes")
    lock = f"notes:{notes.id}"
    understood = all(scene.reads(notes, entry) for entry in notes.entries)
    if wizard.is_closed(lock) and not understood:
        raise Refusal(f"{wizard} has failed to follow {notes}. They open again after /wizard levelup.")
    level = max((scene.world.spells[entry.spell].level for entry in notes.entries), default=0)

    def resolve(turn: Turn) -> None:
        if not understood:
            check = spell_craft.check(turn, level)
            turn.whisper(f"{wizard} studies {notes} (highest spell level {level})", check.text)
            if not check.passed:
                turn.put(wizard.closing(lock))
                turn.tell(f"{wizard} can't follow {notes}.", "They are closed until the next level.")
                return
        turn.tone = "good"
        turn.tell(f"{wizard} understands {notes}.")
        turn.discard(notes)
        for entry in notes.entries:
            _credit(turn, entry)

    how = "They are already understood." if understood else "The GM gets one secret Spell Craft check."
    return Plan(
        f"Study {notes}",
        resolve,
        (how, "What they are worth is credited to your research, which uses them up."),
        risk="" if understood else "A failure closes them until the next level.",
        secret=(f"Spell Craft: {spell_craft.odds(scene, level)}",),
    )


def offers(scene: Scene) -> Iterator[Offer]:
    for notes in scene.held("notes"):
        yield Offer(f"Study {notes}", Move(verb="research.notes", item=notes.id))


def _credit(turn: Turn, entry: Entry) -> None:
    scene = turn.scene
    spell = scene.world.spells[entry.spell]
    turn.put(turn.wizard.with_lead(spell))
    turn.tell(f"{spell} (level {spell.level}): worth {entry.hours:,} h and {scene.coins(entry.money)}.")
    project = turn.wizard.project_on(spell, "research")
    if turn.wizard.knows(spell):
        turn.tell("It is already known.")
        return
    if spell.level not in scene.rulings(AdeptRulings).research or (project and not project.hours_needed):
        turn.tell("It is a lead, but this research can't take the credit.")
        return
    project = project or research.new_project(scene, spell).but(shelved=not slots.has_slot(scene, spell))
    project = project.but(
        hours=min(project.hours_needed, project.hours + entry.hours),
        money=min(project.money_needed, project.money + entry.money),
    )
    turn.save(project)
    turn.tell(*research.progress(turn.scene, project).lines)
    turn.offer(f"Work on {spell}", Move(verb="research.work", project=project.id))
