"""The level-up list: rolling for complete research, and enhancing a list that failed."""

from collections.abc import Iterator

from pydantic import Field

from rules.library.aids import aid_to
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Plan, if_it_can_fail
from rules.scene import Scene
from rules.system import LevelUpStep
from rules.systems.adept import grasping, slots
from rules.systems.adept.intelligence import chance_to_learn, known_mind
from rules.systems.adept.rulings import NAME, AdeptRulings
from rules.systems.adept.sheet import AdeptSheet
from rules.turn import Turn
from rules.values import Refusal
from rules.words.dice import D100, percentile
from rules.words.name_lists import split_names
from rules.words.text import listing
from rules.world.wizards import Project, Wizard

ROLL = Move(verb="research.roll")
ENHANCE = Move(verb="research.enhance")


class RollOrder(Options):
    spells: str | None = Field(None, title="order")


def is_complete(project: Project) -> bool:
    return project.hours >= project.hours_needed and project.money >= project.money_needed


def why_not(scene: Scene, project: Project) -> str:
    """Why a project can't be rolled for, or nothing if it can."""
    spell = scene.spell_of(project)
    if project.shelved:
        return "it is shelved"
    if not is_complete(project):
        return "it isn't complete"
    if spell.level > scene.castable or known_mind(scene) is None:
        return "it isn't castable yet"
    if scene.wizard.knows(spell):
        return "it is already known"
    return "" if scene.has_room(spell) else "there is no room for it"


def listed(scene: Scene) -> list[Project]:
    """What is left of the list that was fixed at the last level-up."""
    projects = map(scene.wizard.project, scene.wizard.part(AdeptSheet).roll_list)
    return [project for project in projects if project and not why_not(scene, project)]


def to_roll(scene: Scene) -> list[Project]:
    """Lists the projects that can be rolled for now, leaving out spells that have failed at this level."""
    if scene.wizard.part(AdeptSheet).list_failed:
        return []
    return [p for p in listed(scene) if not scene.wizard.is_closed(grasping.roll_lock(scene.spell_of(p)))]


def has_failed(scene: Scene) -> bool:
    """Says whether every spell on the list has failed, either in a research roll or from a book."""
    return bool(listed(scene)) and not to_roll(scene)


@takes()
def fix_list(scene: Scene, _: Move) -> LevelUpStep:
    reasons = [(project, why_not(scene, project)) for project in slots.spell_projects(scene.wizard)]
    ready = [project for project, reason in reasons if not reason]
    begun = enhancing(scene.wizard)
    lines = [f"To roll for: {listing(map(scene.spell_of, ready))}."] if ready else []
    lines += [f"⚠️ {scene.spell_of(p)} misses this level's roll: {reason}." for p, reason in reasons if reason]
    if to_roll(scene):
        lines.append("⚠️ The last level's list hasn't been rolled, and this one replaces it: /research roll.")
    if begun:
        lines.append("The enhancing under way keeps, for the next list that fails.")

    def resolve(turn: Turn) -> None:
        roll_list = tuple(project.id for project in ready)
        turn.put_part(turn.wizard.part(AdeptSheet).but(roll_list=roll_list, list_failed=False))
        if ready:
            turn.tell(f"Ready to roll for: {listing(map(scene.spell_of, ready))}.")
            turn.offer("Roll for research", ROLL)

    facts = ([(project.id, not reason) for project, reason in reasons], bool(to_roll(scene)), bool(begun))
    return LevelUpStep(tuple(lines), resolve, facts=facts)


@takes("project", RollOrder)
def roll(scene: Scene, move: Move) -> Plan:
    wizard = scene.wizard
    projects = _in_order(scene, move)
    target, aid = chance_to_learn(scene, "research"), aid_to(scene, D100, "research")

    def resolve(turn: Turn) -> None:
        tries = []
        for project in projects:
            spell, face = scene.spell_of(project), turn.roll(100)
            tries.append(f"{spell}: d100 = {face}, needs {target} or under")
            if face <= target:
                turn.end(project)
                turn.learn(spell)
                turn.put_part(turn.wizard.part(AdeptSheet).but(roll_list=()))
                turn.open_roll(f"{wizard} learns {spell}!", "; ".join(tries) + aid.aloud, passed=True)
                turn.chronicle("learning", spell)
                aid.report(turn)
                return
            grasping.fail(turn, spell)
        turn.put_part(wizard.part(AdeptSheet).but(list_failed=True))
        turn.open_roll(
            f"{wizard}'s research comes to nothing this time.", "; ".join(tries) + aid.aloud, passed=False
        )
        aid.report(turn)
        turn.tell("The materials keep for the next level. Enhancing buys another try now.")
        turn.offers.append(offer_to_enhance(wizard))

    order = [scene.spell_of(project) for project in projects]
    lines = (
        f"In this order: {listing(order)}." if len(order) > 1 else f"For {order[0]}.",
        "The first success is learned, and ends the rolling. The rest keep their materials.",
        *aid.lines,
    )
    return Plan(
        "Roll for research",
        resolve,
        lines,
        chance=1 - (1 - percentile(target)) ** len(projects),
        risk=if_it_can_fail(
            percentile(target), "A spell that fails can't be copied from a book either, until the next level."
        ),
        facts=(*(spell.id for spell in order), aid),
        instead=tuple(Offer(f"{scene.spell_of(p)} first", ROLL.but(project=p.id)) for p in projects[1:]),
    )


@takes()
def enhance(scene: Scene, _: Move) -> Plan:
    wizard, rulings = scene.wizard, scene.rulings(AdeptRulings)
    if not has_failed(scene):
        raise Refusal("Enhancing is for a level-up list that has wholly failed. See /research status.")
    if enhancing(wizard):
        raise Refusal(f"{wizard} is already enhancing. Put in the hours with /research work.")
    project = Project(
        id=scene.new_id("project"),
        system=NAME,
        activity="research",
        title="Enhancing",
        hours_needed=rulings.enhance_hours,
    )

    def resolve(turn: Turn) -> None:
        turn.save(project)
        turn.put_part(turn.wizard.part(AdeptSheet).but(list_failed=True))
        turn.tell(f"{wizard} begins to enhance their research.")
        turn.offer("Work on it", Move(verb="research.work", project=project.id))

    spells = listing(map(scene.spell_of, listed(scene)))
    lines = (f"After {scene.time(project.hours_needed)} of work, you roll again for {spells}.",)
    price = scene.price(NAME, rulings.enhance_cost)
    facts = tuple(one.spell for one in listed(scene))
    return Plan(
        "Enhance the research",
        resolve,
        lines,
        money=price,
        price_said=(0, project.hours_needed),
        beside_work={lines[0]: f"Then you roll again for {spells}."},
        facts=facts,
        begins=project,
    )


def offer_to_enhance(wizard: Wizard) -> Offer:
    if begun := enhancing(wizard):
        return Offer("Work on enhancing", Move(verb="research.work", project=begun.id))
    return Offer("Enhance", ENHANCE)


def finish_enhancing(turn: Turn, project: Project) -> None:
    turn.end(project)
    sheet = turn.wizard.part(AdeptSheet)
    turn.put_part(sheet.but(list_failed=False))
    on_the_list = filter(None, map(turn.wizard.project, sheet.roll_list))
    grasping.reopen_rolls(turn, map(turn.scene.spell_of, on_the_list))
    turn.announce(f"{turn.wizard} has enhanced their research, and may roll again.")
    turn.offer("Roll for research", ROLL)


def offers(_: Scene) -> Iterator[Offer]:
    yield Offer("Roll for research", ROLL)
    yield Offer("Enhance", ENHANCE)


def waiting(scene: Scene) -> Iterator[str]:
    if to_roll(scene):
        yield "a research roll"


def enhancing(wizard: Wizard) -> Project | None:
    return next((p for p in wizard.projects if p.system == NAME and p.spell is None), None)


def _in_order(scene: Scene, move: Move) -> list[Project]:
    ready = to_roll(scene)
    if has_failed(scene):
        raise Refusal("This level's list has failed. Try /research enhance, or wait for the next level.")
    if not ready:
        raise Refusal(
            "Research is rolled for at a level-up, once complete. Use /wizard levelup when you gain one."
        )
    names = [
        *filter(None, [move.project]),
        *split_names(RollOrder.of(move).spells, scene.project_names("research")),
    ]
    first = [scene.project(name, "research") for name in names]
    for project in first:
        if project not in ready and project in listed(scene):
            raise Refusal(
                f"{scene.spell_of(project)} has failed its chance to learn at this level. Roll for "
                f"{listing(map(scene.spell_of, ready))}. If that fails too, use /research enhance."
            )
        if project not in ready:
            raise Refusal(f"That project isn't on this level's list: {listing(map(scene.spell_of, ready))}.")
    return list({project.id: project for project in first + ready}.values())
