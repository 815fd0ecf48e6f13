"""Proposing a spell, and keeping it until the wizard and the jar are ready for the throw."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common import half_done, projects
from rules.common.proposals import Proposal, listed_spell, propose
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Answers, Blank, Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.jar import throwing
from rules.systems.jar.details import JarSpell
from rules.systems.jar.rulings import NAME
from rules.systems.jar.sheet import JarSheet
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import count, percent, pips
from rules.words.typed import switch
from rules.world.spells import Spell
from rules.world.wizards import Project

_PAID_LATER = "Nothing is paid until the throw."


class Proposed(Options):
    healing: bool = False


@takes("spell", "level", "description", Proposed)
def start(scene: Scene, move: Move) -> Plan:
    """Starts research. A spell that the GM gave as a lead needs no approval, and any other does."""
    wizard, listed = scene.wizard, listed_spell(scene, move)
    if listed and wizard.has_lead(listed):
        spell, proposal = listed, None
    else:
        proposal = _propose(scene, move, listed)
        spell = proposal.spell
    if wizard.project_on(spell, "research"):
        raise Refusal(f"{wizard} has already begun {spell}. /research status shows what it waits for.")
    project = _new_project(scene, spell)
    lines = [
        f"Level {spell.level}. {_asks(scene, spell)}",
        *throwing.aid(scene).lines,
        _PAID_LATER,
    ]
    readiness = _readiness(scene, spell)
    lines += [f"⚠️ Kept for later. {why}" for why in throwing.hindrances(scene, spell)]

    def resolve(turn: Turn) -> None:
        turn.save(project)
        since = len(turn.notes)
        turn.announce(f"{wizard} sets out to research {spell}.")
        turn.tell(*progress(turn.scene, project).lines)
        turn.opening = turn.notes[since:]
        turn.offers.append(throwing.offer(scene, project))
        turn.offer("Buy dice", Move(verb="research.buy"))

    return Plan(
        f"Research {spell}",
        resolve,
        tuple(lines),
        price_said=(throwing.fee(scene, spell), throwing.hours(scene)),
        beside_work={lines[0]: f"Level {spell.level}.", **dict.fromkeys((_PAID_LATER, *readiness), "")},
        facts=throwing.facts(scene, spell),
        hints=(*readiness, *(proposal.hints if proposal else ())),
        consents=(proposal.consent,) if proposal else (),
        begins=project,
    )


@takes("project")
def abandon(scene: Scene, move: Move) -> Plan:
    return replace(
        projects.abandon(scene, move), lines=("The jar keeps its dice, for any other spell.",), risk=""
    )


def enter(scene: Scene, move: Move) -> Plan:
    half_done.takes_only(move, because="The progress of jar research is its dice, which /gm grant gives.")
    spell = scene.any_spell(move.spell)
    project = scene.wizard.project_on(spell, "research") or _new_project(scene, spell)
    return half_done.plan_for(scene, project, f"research on {spell}")


def progress(scene: Scene, project: Project) -> Progress:
    spell = scene.spell_of(project)
    doing, step = f"Researching {spell}", throwing.offer(scene, project)
    if reasons := list(throwing.hindrances(scene, spell)):
        return Progress(doing, tuple(f"Kept for later. {why}" for why in reasons), "waiting", step)
    short = throwing.shortfall(scene, spell, scene.wizard.part(JarSheet).dice)
    lines = (*_readiness(scene, spell), _asks(scene, spell))
    return Progress(doing, lines, "working" if short else "ready", step)


def waiting(scene: Scene) -> Iterator[str]:
    for spell in map(scene.spell_of, throwing.open_projects(scene)):
        if not throwing.shortfall(scene, spell, scene.wizard.part(JarSheet).dice):
            yield f"a throw for {spell}"


def offers(scene: Scene) -> Iterator[Offer]:
    for project in throwing.open_projects(scene):
        if not scene.has_room(spell := scene.spell_of(project)):
            yield Offer(
                f"Throw for a scroll of {spell}", throwing.offer(scene, project).move.but(into="scroll")
            )
    yield from projects.offers_of_leads(scene)


def _new_project(scene: Scene, spell: Spell) -> Project:
    if scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} already knows {spell}. Choose another spell: /spell list shows them.")
    throwing.column(scene, spell)
    return Project(id=scene.new_id(f"project:{spell.id}"), system=NAME, activity="research", spell=spell.id)


def _propose(scene: Scene, move: Move, listed: Spell | None) -> Proposal:
    wizard, jar = scene.wizard, scene.wizard.part(JarSheet)
    about = (
        f"{wizard} casts up to level {max(scene.castable, 0)}, has {'a' if jar.library else 'no'} library, "
        f"and is {'a trained' if jar.healer else 'no'} healer.",
    )
    if listed:
        return propose(scene, move, about=about)

    heals = Proposed.of(move).healing
    healing = Blank("healing", "Does it heal the living? (yes or no)", "yes" if heals else "no", True)
    taken_as = f"It is proposed as a spell that {'heals' if heals else 'does not heal'} the living."

    def describe(spell: Spell, answers: Answers) -> Spell:
        return spell.with_part(JarSpell(healing=switch(answers["healing"], "Healing") if answers else heals))

    return propose(scene, move, about=(taken_as, *about), blanks=(healing,), describe=describe)


def _asks(scene: Scene, spell: Spell) -> str:
    needed = count(throwing.successes_needed(scene, spell), "success", "successes")
    fee = scene.coins(throwing.fee(scene, spell))
    hours = throwing.hours(scene)
    cost = f"{scene.time(hours)} and {fee}" if hours else fee
    return f"A throw needs {needed}, and costs {cost}."


def _readiness(scene: Scene, spell: Spell) -> tuple[str, ...]:
    dice, needed = scene.wizard.part(JarSheet).dice, throwing.successes_needed(scene, spell)
    if short := throwing.shortfall(scene, spell, dice):
        return (f"{pips(needed - short, needed)} dice, the fewest for a throw. {throwing.MORE_DICE}",)
    if scene.common.blind_rolls:
        return ("The jar has dice enough for a throw.",)
    return (f"Throwing the whole jar succeeds {percent(throwing.chance(scene, spell, dice))} of the time.",)
