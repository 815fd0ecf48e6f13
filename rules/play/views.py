"""What a player may see of a wizard and their things, built field by field from an allow-list.

Cards for players are made from these types alone, so a new secret field is hidden unless it is added here.
"""

from dataclasses import dataclass, replace

from rules.goods import piles
from rules.goods.stacks import total
from rules.library import clues, packing, tomes
from rules.library.belongings import entry_lock
from rules.moves import Offer
from rules.play import busy, engine, helps, orders
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.words.names import fold
from rules.words.text import count, strong
from rules.world.items import Item
from rules.world.wizards import Activity, Condition, Project


@dataclass(frozen=True)
class ProjectView:
    activity: Activity
    doing: str
    aloud: str  # `doing`, without the names of hidden spells
    lines: tuple[str, ...]
    state: str
    price_ahead: str  # one of the lines, or none


@dataclass(frozen=True)
class SpellView:
    name: str
    level: int
    notes: tuple[str, ...] = ()
    technique: str = ""  # with whose it is


@dataclass(frozen=True)
class ItemView:
    kind: str
    name: str
    summary: str
    details: tuple[str, ...]
    entries: tuple[str, ...]
    count: int = 1


@dataclass(frozen=True)
class WizardView:
    name: str
    level: int
    intelligence: int | None
    money: str
    hours: int
    details: tuple[str, ...]
    conditions: tuple[str, ...]
    projects: tuple[ProjectView, ...]
    order: str
    waiting: tuple[str, ...]  # what waits on the player, without the names of hidden spells
    spells: tuple[SpellView, ...]
    leads: tuple[SpellView, ...]
    items: tuple[ItemView, ...]
    helps: tuple[str, ...] = ()
    character_class: str = ""
    xp: int = 0
    party: str = ""
    caster: bool = True
    busy: str = ""  # as in "until day 28"
    stalled: str = ""  # why the standing order can't go on, and what would free it
    clues: tuple[str, ...] = ()


def wizard_view(scene: Scene) -> WizardView:
    wizard, spells = scene.wizard, scene.world.spells
    begun = {project.spell for project in wizard.projects}
    leads = [spells[lead] for lead in wizard.leads if lead not in begun]
    notes = _spell_notes(scene)
    techniques = {known.spell: str(known.technique) for known in wizard.known if known.technique}
    return WizardView(
        name=wizard.name,
        level=wizard.level,
        intelligence=wizard.intelligence,
        money=scene.coins(wizard.money),
        hours=wizard.hours,
        details=tuple(
            dict.fromkeys(
                map(scene.for_player, [*Rulebook.of(scene).lines(scene, "sheet"), *packing.lines(scene)])
            )
        ),
        conditions=tuple(scene.for_player(_condition(scene, one)) for one in wizard.conditions),
        projects=tuple(project_view(scene, project) for project in wizard.projects),
        order=_order(scene),
        waiting=waiting(scene),
        spells=tuple(
            SpellView(
                spell.name,
                spell.level,
                tuple(map(scene.for_player, notes.get(spell.id, ()))),
                techniques.get(spell.id, ""),
            )
            for spell in scene.known_spells
        ),
        leads=tuple(SpellView(spell.name, spell.level, notes.get(spell.id, ())) for spell in leads),
        items=tuple(
            replace(item_view(scene, pile[0]), count=total(pile)) for pile in piles.of(scene, wizard)
        ),
        helps=helps.on_the_sheet(scene),
        character_class=wizard.character_class,
        xp=wizard.xp,
        party=wizard.party,
        caster=wizard.caster,
        busy=busy.until(scene),
        stalled=scene.for_player(orders.stalled(scene)),
        clues=tuple(
            f"“{clue.text}”{' (being researched)' * wizard.researches(clue)}" for clue in wizard.clues
        ),
    )


def closed_spells(scene: Scene) -> dict[str, tuple[str, ...]]:
    """By a spell's id, the notes of how it is closed to the wizard. Known spells have none."""
    known = {one.spell for one in scene.wizard.known}
    return {spell_id: notes for spell_id, notes in _spell_notes(scene).items() if spell_id not in known}


def _spell_notes(scene: Scene) -> dict[str, tuple[str, ...]]:
    notes: dict[str, tuple[str, ...]] = {}
    for chapter in Rulebook.of(scene).in_play(scene.wizard):
        for spell_id, note in chapter.spell_notes(scene):
            if note not in notes.get(spell_id, ()):
                notes[spell_id] = (*notes.get(spell_id, ()), note)
    return notes


def project_view(scene: Scene, project: Project) -> ProjectView:
    progress = Rulebook.of(scene).progress(scene, project)
    return ProjectView(
        project.activity,
        scene.for_player(progress.doing),
        scene.world.for_table(progress.doing),
        tuple(map(scene.for_player, progress.lines)),
        progress.state,
        scene.for_player(progress.price_ahead()),
    )


def item_view(scene: Scene, item: Item) -> ItemView:
    name, look = scene.name_of(item), (item.description,) if item.description else ()
    if item.kind == "gear" or not scene.wizard.caster:
        return ItemView(item.kind, name, "" if item.kind == "gear" else item.kind, look, ())
    unread = sum(not scene.reads(item, entry) and not scene.lacks_name(entry) for entry in item.entries)
    if item.kind == "notes" and unread:
        # Even the number of spells in notes is a secret until they are understood.
        return ItemView(item.kind, name, "not yet understood", look, ())
    entries, levels = [], 0
    closed = closed_spells(scene)
    for number, entry in enumerate(item.entries, 1):
        if scene.lacks_name(entry):
            made = scene.for_player(str(scene.world.spells[entry.spell]))
            entries.append(f"Entry {number}: {made if entry.written else 'kept for research from a clue'}")
            continue
        if not scene.reads(item, entry):
            tried = ", closed until the next level" if scene.wizard.is_closed(entry_lock(item, entry)) else ""
            entries.append(f"Entry {number}: not identified{tried}")
            continue
        spell = scene.world.spells[entry.spell]
        levels += max(spell.level, 1)
        notes = [f"level {spell.level}"]
        notes += [f"invented by {spell.inventor}"] if spell.inventor else []
        notes += [] if entry.written else ["not yet inscribed"]
        notes += ["known"] if scene.wizard.knows(spell) else closed.get(spell.id, ())
        entries.append(f"Entry {number}: {strong(spell.name)} ({', '.join(notes)})")
        entries[-1] += f". {entry.technique}" if entry.technique else ""
    summary = [count(len(item.entries), "entry", "entries") if item.entries else "blank"]
    if item.kind == "scroll" and len(item.entries) == 1 and (spells := scene.spells_in(item)):
        summary = [] if fold(name).endswith(f"of {fold(spells[0].name)}") else [spells[0].name]
    summary += [f"{unread} not identified"] if unread else []
    summary += [] if all(entry.written for entry in item.entries) else ["unfinished"]
    details = [f"Author: {item.author}"] if item.author else []
    details += [*look, *tomes.facts(scene.world, Rulebook.of(scene), item)]
    if item.size and all(scene.reads(item, entry) for entry in item.entries):
        details.append(f"Spell levels: {levels} of {item.size}")
    return ItemView(item.kind, name, ", ".join(summary), tuple(details), tuple(entries))


def offers(scene: Scene) -> list[Offer]:
    return [Offer(scene.for_player(offer.label), offer.move) for offer in engine.open_moves(scene)]


def defaults(scene: Scene) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(scene.for_player, Rulebook.of(scene).lines(scene, "defaults"))))


def waiting(scene: Scene) -> tuple[str, ...]:
    """What the rules wait on the player for, in words that the table may hear."""
    return tuple(map(scene.world.for_table, Rulebook.of(scene).lines(scene, "waiting")))


def _condition(scene: Scene, condition: Condition) -> str:
    text = condition.text
    if condition.kind.startswith("own:") and condition.until_day is not None:
        # A lock's text ends in its date, and the calendar may have been named since.
        text = f"{text.partition('until ')[0]}until {scene.world.date(condition.until_day)}"
    return f"{strong(condition.name)} {text}".strip()


def has_work_to_do(scene: Scene) -> bool:
    """Whether they could go on with some work now. With a standing order, the order decides instead."""
    if scene.wizard.order:
        return False
    steps = (engine.next_step(scene, project) for project in scene.wizard.projects)
    return any(engine.possible(scene, filter(None, steps)))


def truth(scene: Scene) -> list[str]:
    """What the GM alone knows about a wizard."""
    lines = Rulebook.of(scene).lines(scene, "truth")
    for condition in scene.wizard.conditions:
        left = [condition.truth] if condition.truth else []
        left += [f"{count(condition.sessions, 'session')} left."] if condition.sessions else []
        if condition.hours_left is not None:
            left.append(f"Ends after {scene.time(condition.hours_left)} more of work.")
        if condition.until_day is not None:
            left.append(f"Ends on {scene.world.date(condition.until_day)}.")
        if left:
            lines.append(f"{condition.name}: {' '.join(left)}")
    lines += (clues.truth(scene.world, clue) for clue in scene.wizard.clues)
    return [scene.world.for_gm(line) for line in lines]


def _order(scene: Scene) -> str:
    order = scene.wizard.order
    project = scene.wizard.project(order.project) if order else None
    if order is None or (project is None and not order.queue and not order.repeat):
        return ""
    is_a_round = order.repeat and order.repeat.project == order.project and not order.queue
    work = [project_view(scene, project).doing] if project and not is_a_round else []
    work += [scene.for_player(piece.title) for piece in order.queue]
    work += [scene.for_player(f"{order.repeat.name}, every week")] if order.repeat else []
    budget = "the whole purse" if order.budget is None else f"{scene.coins(order.budget)} of its budget"
    risky = ", risky rolls allowed" if order.risky else ""
    return f"{' → '.join(work)}, with {budget} to spend{risky}"
