"""Research: starting on a lead or without one, and putting in the hours and the money."""

from collections.abc import Iterator

from rules import limits
from rules.common import half_done
from rules.common.projects import becoming, hours_tally, name_of, offers_of_leads, typed_budget
from rules.common.proposals import listed_spell, propose
from rules.common.routines import until_done
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Answers, Blank, Plan
from rules.scene import Scene
from rules.system import Progress
from rules.systems.adept import level_up, slots, tangents
from rules.systems.adept.intelligence import mind
from rules.systems.adept.rulings import NAME, AdeptRulings
from rules.turn import Turn
from rules.values import Refusal, why_refused
from rules.words.text import bar, listing
from rules.words.typed import whole
from rules.world.spells import Spell
from rules.world.wizards import Project

_ENHANCING_KEEPS = "The enhancing is paid for, and keeps until a level-up list has wholly failed."


class Needs(Options):
    money_needed: str | None = None


def new_project(scene: Scene, spell: Spell, *, lead: bool = True) -> Project:
    rulings = scene.rulings(AdeptRulings)
    if spell.level not in rulings.research:
        raise Refusal(f"The research table has no level {spell.level}. The GM can add one: /campaign rules.")
    labour = rulings.research[spell.level]
    return Project(
        id=scene.new_id(f"project:{spell.id}"),
        system=NAME,
        activity="research",
        spell=spell.id,
        hours_needed=labour.hours + (0 if lead else rulings.no_lead_hours),
        money_needed=scene.price(NAME, labour.cost + (0 if lead else rulings.no_lead_cost)),
    )


def begun_or_new(scene: Scene, spell: Spell) -> Project:
    """For work that is credited to the wizard. A new project is shelved if it has no slot."""
    begun = scene.wizard.project_on(spell, "research")
    return begun or new_project(scene, spell).but(shelved=bool(why_refused(slots.check_slot, scene, spell)))


def has_lead(scene: Scene, spell: Spell) -> bool:
    """An identified entry in a book or a scroll counts as a lead too."""
    return scene.wizard.has_lead(spell) or bool(scene.sources(spell, "grimoire", "scroll"))


@takes("spell", "level", "description")
def start(scene: Scene, move: Move) -> Plan:
    def ask_more(move: Move, answers: Answers) -> Move:
        hours = whole(answers["hours"] or "0", "Extra hours", 0, limits.HOURS)
        return move.but(ruled={"hours": hours, "money": scene.amount(answers["money"] or "0")})

    wizard, listed = scene.wizard, listed_spell(scene, move)
    mind(scene)
    if listed and has_lead(scene, listed):
        spell, proposal = listed, None
    else:
        extra = (Blank("hours", "Extra hours, beyond the rules'"), Blank("money", "Extra cost"))
        about = () if scene.clue(move.spell) else ("They have no lead on it.",)
        proposal = propose(scene, move, about=about, blanks=extra, rule=ask_more)
        spell = proposal.spell
    if wizard.knows(spell):
        raise Refusal(f"{wizard} already knows {spell}. /wizard sheet lists their leads.")
    if wizard.project_on(spell, "research"):
        raise Refusal(f"{wizard} has already begun {spell}. Use /research work, or /research resume.")
    slots.check_slot(scene, spell)
    project = new_project(scene, spell, lead=proposal is None)
    project = project.but(
        hours_needed=project.hours_needed + move.ruled.get("hours", 0),
        money_needed=project.money_needed + move.ruled.get("money", 0),
    )
    level = f"Level {spell.level}, {'without' if proposal else 'on'} a lead"
    lines = [
        f"{level}: {scene.time(project.hours_needed)} and "
        f"{scene.coins(project.money_needed)} in all, paid as you work.",
        "Once it is complete, you roll to learn it at your next level-up.",
    ]
    if not scene.has_room(spell):
        lines.append(f"⚠️ {wizard} has no room for it now, so it couldn't be rolled for.")

    def resolve(turn: Turn) -> None:
        turn.save(project)
        turn.announce(f"{wizard} begins to research {spell}.")
        turn.offer("Work on it", Move(verb="research.work", project=project.id))

    return Plan(
        f"Research {spell}",
        resolve,
        tuple(lines),
        price_said=(project.money_needed, project.hours_needed),
        beside_work={lines[0]: f"{level}.", lines[1]: "You roll to learn it at your next level-up."},
        facts=(spell, proposal is None, scene.has_room(spell)),
        hints=proposal.hints if proposal else (),
        consents=(proposal.consent,) if proposal else (),
        begins=project,
    )


@takes("project", "hours", "money")
def work(scene: Scene, move: Move) -> Plan:
    wizard, project = scene.wizard, scene.project(move.project, "research")
    name = name_of(scene, project)
    if project.shelved:
        raise Refusal(f"{name} is shelved. Take it up again with /research resume.")
    if project.spell is None and not level_up.has_failed(scene):
        raise Refusal(f"{_ENHANCING_KEEPS} See /research status.")
    if level_up.is_complete(project):
        raise Refusal(f"The research on {name} is complete. It is rolled for after /wizard levelup.")
    if project.spell and wizard.knows(scene.spell_of(project)):
        raise Refusal(
            f"{wizard} has come to know {name} another way. Use /research shelve or /research abandon."
        )
    if move.hours is not None and move.hours < 0:
        raise Refusal("Hours can't be taken back out of research. Put in 0 or more.")
    hours = min(project.hours_needed - project.hours, wizard.hours if move.hours is None else move.hours)
    money = min(
        project.money_needed - project.money, scene.amount(move.money) if move.money else wizard.money
    )
    if not hours and not money:
        raise Refusal(
            f"That puts nothing in. {name} still needs {left(scene, project)}, and there is "
            f"{scene.time(wizard.hours)} and {scene.coins(wizard.money)} to spend. "
            "Hours come each week, and money from the GM's /gm grant."
        )
    after = project.but(hours=project.hours + hours, money=project.money + money)
    done = level_up.is_complete(after)

    def resolve(turn: Turn) -> None:
        turn.save(after)
        if done and after.spell is None:
            level_up.finish_enhancing(turn, after)
        elif done:
            turn.tone = "good"
            turn.worked_out.append(scene.spell_of(after))
            turn.announce(f"{wizard} completes the research on {name}.")
            turn.chronicle("research", turn.scene.spell_of(after))
            turn.tell("It is rolled for at the next level-up.")
        else:
            turn.tell(f"{wizard} works on {name}.", *tallies(scene, after))
            if wizard.order is None:
                turn.offers.append(until_done(project))
        tangents.turn_up(turn, project, after)

    line = "That completes it." if done else f"{left(scene, after)} will remain."
    cheaper = _cheaper(scene, move, project, hours, money)
    return Plan(
        f"Work on {name}", resolve, (line,), money=money, hours=hours, facts=(after,), cheaper=cheaper
    )


def _cheaper(scene: Scene, move: Move, project: Project, hours: int, money: int) -> tuple[Offer, ...]:
    """Smaller payments, for work that would take most of the purse: to keep pace with the hours, or none."""
    if move.money or 2 * money <= scene.wizard.money:
        return ()
    in_step = project.money_needed * (project.hours + hours) // max(project.hours_needed, 1) - project.money
    part = (in_step if 100 <= in_step < money else money // 2) // 100 * 100
    work = Move(verb="research.work", project=project.id, hours=move.hours)
    offers = [Offer(f"Pay only {scene.coins(part)}", work.but(money=typed_budget(part)))] if part else []
    return (*offers, *([Offer("Pay nothing yet", work.but(money="0"))] if hours else []))


@takes("project")
def shelve(scene: Scene, move: Move) -> Plan:
    project = scene.project(move.project, "research")
    name = name_of(scene, project)
    if project.shelved or project.spell is None:
        raise Refusal(f"{name} holds no slot, so there is nothing to shelve. See /research status.")
    news = f"{scene.wizard} shelves {name}."
    resolve = becoming(scene.wizard.with_project(project.but(shelved=True)), news)
    lines = ("It keeps its materials and frees its slot, but can't be worked on or rolled for.",)
    return Plan(f"Shelve {name}", resolve, lines)


@takes("project")
def resume(scene: Scene, move: Move) -> Plan:
    project = scene.project(move.project, "research")
    name = name_of(scene, project)
    if not project.shelved:
        raise Refusal(f"{name} isn't shelved. Carry on with /research work.")
    slots.check_slot(scene, scene.spell_of(project))

    def resolve(turn: Turn) -> None:
        turn.save(project.but(shelved=False))
        turn.tell(f"{scene.wizard} takes {name} off the shelf.", *tallies(scene, project))
        turn.offer("Work on it", Move(verb="research.work", project=project.id))

    return Plan(f"Resume {name}", resolve, ("It takes a research slot again.",))


def enter(scene: Scene, move: Move) -> Plan:
    """Enters half-done research. The GM also uses it to change what one project needs in all."""
    spell, money_needed = scene.any_spell(move.spell), Needs.of(move).money_needed
    tallied = ("hours", "money", "hours_needed", "money_needed")
    half_done.takes_only(move, *tallied, because="Adept research is counted in hours and money.")
    project = begun_or_new(scene, spell)
    project = project.but(
        hours=project.hours if move.hours is None else move.hours,
        money=scene.amount(move.money) if move.money else project.money,
        hours_needed=move.hours_needed or project.hours_needed,
        money_needed=scene.amount(money_needed) if money_needed else project.money_needed,
    )
    if project.hours > project.hours_needed or project.money > project.money_needed:
        raise Refusal(
            f"{spell} takes {scene.time(project.hours_needed)} and "
            f"{scene.coins(project.money_needed)} in all. "
            "Enter no more than that, or raise hours_needed and money_needed."
        )
    return half_done.plan_for(scene, project, f"research on {spell}")


def progress(scene: Scene, project: Project) -> Progress:
    name = name_of(scene, project)
    doing = f"Researching {name}" if project.spell else "Enhancing their research"
    lines = tallies(scene, project)
    if project.shelved:
        return Progress(doing, (*lines, "Shelved."), "shelved")
    if project.spell is None and not level_up.has_failed(scene):
        return Progress(doing, (*lines, _ENHANCING_KEEPS), "waiting")
    if project.spell and scene.wizard.knows(scene.spell_of(project)):
        return Progress(doing, (*lines, "It is already in the book, by another way."), "waiting")
    if project in level_up.to_roll(scene):
        return Progress(doing, ("Complete, and ready to roll for.",), "ready")
    if level_up.is_complete(project):
        enhance = ", or for enhancing" if project in level_up.listed(scene) else ""
        return Progress(doing, (f"Complete. It waits for a level-up{enhance}.",), "waiting")
    return Progress(
        doing, lines, next=Offer(f"Work on {name}", Move(verb="research.work", project=project.id))
    )


def offers(scene: Scene) -> Iterator[Offer]:
    yield from offers_of_leads(scene)
    for project in slots.spell_projects(scene.wizard):
        yield Offer(f"Resume {scene.spell_of(project)}", Move(verb="research.resume", project=project.id))


def tallies(scene: Scene, project: Project) -> Iterator[str]:
    yield hours_tally(scene, project)
    if project.money_needed:
        money = f"{scene.coins(project.money)}/{scene.coins(project.money_needed)}"
        yield f"{bar(project.money, project.money_needed)} {money}"


def left(scene: Scene, project: Project) -> str:
    hours, money = project.hours_needed - project.hours, project.money_needed - project.money
    return listing([*([scene.time(hours)] if hours else []), *([scene.coins(money)] if money else [])])
