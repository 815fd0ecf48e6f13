"""The answer to “how do I get this spell?”: a character's ways to it, and for the GM, where it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.library.sources import is_scroll, sources_of, start_with
from rules.library.tomes import is_famous
from rules.moves import Move, Offer
from rules.options import taken_by
from rules.plans import Incomplete, Plan
from rules.play import engine, views
from rules.play.terms import cost, in_all
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.values import Refusal
from rules.words.text import a_few
from rules.world.items import Item
from rules.world.spells import Spell
from rules.world.world import World

MOST_SOURCES = 10
MOST_NAMED = 15


@dataclass(frozen=True)
class Ways:
    lines: tuple[str, ...]
    offers: tuple[Offer, ...]


def to(scene: Scene, spell: Spell) -> Ways:
    """Each way is put to the rules as a move, so this tells no more than that move's quote or refusal."""
    wizard = scene.wizard
    if wizard.knows(spell):
        scribe = Offer("Scribe it", Move(verb="scroll.scribe", spell=spell.id))
        return Ways((f"✓ {wizard} knows it.",), tuple(engine.possible(scene, [scribe])))
    if not wizard.id or not wizard.caster:
        teachers = [one for one in scene.world.teachers.values() if spell.id in one.spells]
        return Ways((*_named("🎓 Taught by", teachers), *_famous(scene, spell)), ())
    lines, offers, closed = list[str](), list[Offer](), dict[tuple[str, str], list[str]]()
    for project in wizard.projects:
        if project.spell == spell.id and project.activity in ("research", "learning"):
            view = views.project_view(scene, project)
            lines.append(f"⏳ {' · '.join((view.doing, *view.lines[:1]))}")
            offers += filter(None, [engine.next_step(scene, project)])
    for label, offer in _candidates(scene, spell):
        try:
            lines.append(f"{label}: {_terms(scene, engine.draft(scene, offer.move), offer.move)}")
        except Incomplete as asks:
            if asks.outlay:
                lines.append(f"{label}: {asks.outlay}")
            else:
                closed.setdefault(("✏️", str(asks)), []).append(label.partition(" ")[2])
        except Refusal as why:
            closed.setdefault(("⛔", str(why)), []).append(label.partition(" ")[2])
        offers.append(offer)
    lines += [f"{mark} {' · '.join(labels)}: {why}" for (mark, why), labels in closed.items()]
    lines += _famous(scene, spell)
    nothing = f"{wizard} knows of no way to it. Ask the GM where to look."
    return Ways(tuple(lines or [nothing]), tuple(engine.possible(scene, offers)))


def _candidates(scene: Scene, spell: Spell) -> Iterator[tuple[str, Offer]]:
    rulebook, wizard = Rulebook.of(scene), scene.wizard
    learning = rulebook.chapter("learning").procedures if rulebook.runs("learning") else {}
    if "learn.start" in learning and not wizard.project_on(spell, "learning"):
        is_taught = "teacher" in (taken_by(learning["learn.start"]) or ())
        sources = [one for one in sources_of(scene, spell) if is_taught or isinstance(one, Item)]
        for source in sources[:MOST_SOURCES]:
            icon = "📜" if is_scroll(source) else "📕" if isinstance(source, Item) else "🎓"
            offer = start_with(spell, source)
            yield f"{icon} {offer.label}", offer
        # Some rules need no source, and the others say what they do need.
        if not sources:
            yield "📕 Learning", Offer("Learn it", Move(verb="learn.start", spell=spell.id))
    if rulebook.runs("research") and not wizard.project_on(spell, "research"):
        yield "🔬 Research", Offer("Research it", Move(verb="research.start", spell=spell.id))


def _terms(scene: Scene, plan: Plan, move: Move) -> str:
    """The whole of the work's price and time, where a quote heads with only what is paid now."""
    money, hours = in_all(plan)
    price = cost(scene, money, hours, by_the_hour=plan.by_the_hour)
    if plan.outlay:
        said = plan.outlay()
    elif plan.begins and plan.begins.hours_needed:
        said = f"{price}{'' if money else ', and no money'}."
    else:
        said = " ".join([*([f"{price}."] if price else []), *plan.lines[:1]])
    if consent := engine.next_consent(scene, plan, move):
        said += f" {scene.world.wizards[consent.teacher_id] if consent.teacher_id else 'The GM'} must agree."
    if money > scene.wizard.money:
        said += f" ⚠️ {scene.wizard} has {scene.coins(scene.wizard.money)}."
    elif plan.hours > scene.wizard.hours:
        said += f" ⚠️ {scene.wizard} has {scene.time(scene.wizard.hours)}."
    return said


def _famous(scene: Scene, spell: Spell) -> list[str]:
    """Never where they are."""
    at_hand = {item.id for item in scene.sources(spell)}
    tomes = [
        item
        for item in scene.world.items.values()
        if is_famous(scene, item) and item.id not in at_hand
        if (entry := item.entry(spell)) and entry.written
    ]
    return _named("🌟 Famous for holding it:", tomes)


def whereabouts(world: World, spell: Spell) -> list[str]:
    """For the GM alone."""

    def held(item: Item) -> str:
        holder, entry = world.wizards.get(item.holder_id or ""), item.entry(spell)
        notes = [item.kind, f"held by {holder.name if holder else 'nobody'}"]
        notes += ["flawed"] if entry and entry.flawed else []
        notes += [] if entry and entry.written else ["not yet inscribed"]
        return f"{item} ({', '.join(notes)})"

    knowers = [
        f"{wizard} ({known.technique})" if known.technique else wizard
        for wizard in world.playing
        if (known := wizard.knowledge(spell))
    ]
    at_work = [
        f"{wizard} ({project.activity})"
        for wizard in world.playing
        for project in wizard.projects
        if project.spell == spell.id
    ]
    items = [held(item) for item in world.items_in_play if item.entry(spell)]
    teachers = [teacher for teacher in world.teachers.values() if spell.id in teacher.spells]
    lost = "It is lost: nobody in play knows it, and no item or teacher has it. Place it with /item add."
    return [
        *([] if knowers or items or teachers else [lost]),
        *_named("Known by", knowers),
        *_named("At work on it:", at_work),
        *_named("Written in", items),
        *_named("Taught by", teachers),
        *_named("A lead for", [wizard for wizard in world.playing if spell.id in wizard.leads]),
    ]


def _named(heading: str, things: Sequence[object]) -> list[str]:
    return [f"{heading} {a_few(things, MOST_NAMED)}."] if things else []
