"""The throw: who may make it, which dice are at stake, and what comes of it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Literal

from rules.library.aids import Aid, aid_to
from rules.library.new_items import check_shelf_room, new_scroll
from rules.moves import Move, Offer
from rules.options import Options, takes
from rules.plans import Answers, Blank, Form, Plan
from rules.presets import title_of
from rules.scene import Scene
from rules.systems.jar import chances
from rules.systems.jar.details import JarSpell
from rules.systems.jar.rulings import NAME, Column, JarRulings
from rules.systems.jar.sheet import Handful, JarSheet, handful
from rules.turn import Turn
from rules.values import Refusal, why_refused
from rules.words.dice import Scale, show_dice
from rules.words.names import fold
from rules.words.text import count, listing, strong
from rules.world.spells import Spell
from rules.world.wizards import Project

MORE_DICE = "Get more with /research study or /research buy."
THROW = Scale("each throw of the jar", counts_successes=True)


class Throwing(Options):
    dice: str | None = None
    into: Literal["book", "scroll"] | None = None


def column(scene: Scene, spell: Spell) -> Column:
    table = scene.rulings(JarRulings).research
    if spell.level not in table:
        raise Refusal(
            f"{spell} is of level {spell.level}, and the table has only levels {listing(sorted(table))}. "
            "The GM can add a level to jar.research with /campaign rules."
        )
    return table[spell.level]


def aid(scene: Scene) -> Aid:
    return aid_to(scene, THROW, "research")


def successes_needed(scene: Scene, spell: Spell) -> int:
    """Whatever items give, the dice must bring one."""
    return max(1, column(scene, spell).successes - aid(scene).points)


def fee(scene: Scene, spell: Spell) -> int:
    return scene.price(NAME, column(scene, spell).fee)


def hours(scene: Scene) -> int:
    return scene.rulings(JarRulings).throw_actions * scene.common.hours_per_action


def hindrances(scene: Scene, spell: Spell) -> Iterator[str]:
    """Yields each reason, other than dice, why the spell can't be thrown for yet, with what to do."""
    wizard, jar = scene.wizard, scene.wizard.part(JarSheet)
    above = scene.rulings(JarRulings).library_above
    if why := why_refused(column, scene, spell):
        yield why
    if spell.level > scene.castable:
        yield (
            f"{spell} is of level {spell.level}, and {wizard} casts up to level {max(scene.castable, 0)}. "
            "Keep it until after /wizard levelup, or propose a toned-down version."
        )
    if spell.level > above and not jar.library:
        yield (
            f"A spell above level {above} needs a library, or another place fit for research. "
            f"Once {wizard} has one, set library to yes with /wizard set."
        )
    if spell.part(JarSpell).healing and not jar.healer:
        yield (
            "A spell that heals the living needs specialist training. "
            f"Once {wizard} has it, set healer to yes with /wizard set."
        )


def facts(scene: Scene, spell: Spell) -> tuple[object, ...]:
    """What a throw for the spell will ask, and the limits that keep it for later."""
    kept = len(list(hindrances(scene, spell)))
    limits = (scene.castable, scene.rulings(JarRulings).library_above) if kept else ()
    return spell, successes_needed(scene, spell), fee(scene, spell), hours(scene), kept, limits, aid(scene)


def open_projects(scene: Scene) -> list[Project]:
    """Lists the jar projects that need only dice, time and money."""
    own = (project for project in scene.wizard.projects if project.system == NAME)
    return [project for project in own if not any(hindrances(scene, scene.spell_of(project)))]


def fewest_from_the_jar(scene: Scene, spell: Spell) -> int:
    """Even where bonus dice count, they are never thrown alone."""
    counted = scene.wizard.part(JarSheet).bonus if scene.rulings(JarRulings).bonus_dice_count else ()
    return max(1, successes_needed(scene, spell) - len(counted))


def shortfall(scene: Scene, spell: Spell, staked: Handful) -> int:
    """How many more jar dice the throw needs."""
    return max(0, fewest_from_the_jar(scene, spell) - len(staked))


def chance(scene: Scene, spell: Spell, staked: Handful) -> Fraction:
    if shortfall(scene, spell, staked):
        return Fraction(0)
    dice = staked + scene.wizard.part(JarSheet).bonus
    return chances.tally(dice, successes_needed(scene, spell), scene.rulings(JarRulings).success_face).chance


def offer(scene: Scene, project: Project) -> Offer:
    return Offer(f"Throw for {scene.spell_of(project)}", Move(verb="research.roll", project=project.id))


@takes("project", Throwing)
def throw(scene: Scene, move: Move) -> Plan:
    wizard, project, jar = scene.wizard, _project(scene, move), scene.wizard.part(JarSheet)
    spell, onto_scroll = scene.spell_of(project), Throwing.of(move).into == "scroll"
    if reasons := list(hindrances(scene, spell)):
        raise Refusal(" ".join(reasons))
    if onto_scroll:
        check_shelf_room(scene)
    elif why := why_refused(scene.check_room, spell):
        raise Refusal(f"{why} It can still go onto a scroll: /research roll with into: scroll.")
    staked = _staked(scene, spell, Throwing.of(move).dice)
    needed, face = successes_needed(scene, spell), scene.rulings(JarRulings).success_face
    lost = chances.lost_on_failure(staked)

    def resolve(turn: Turn) -> None:
        thrown = [(sides, turn.roll(sides)) for sides in staked]
        extra = [(sides, turn.roll(sides)) for sides in jar.bonus]
        successes = sum(shown >= face for _, shown in thrown + extra)
        passed = successes >= needed
        faces = " · ".join([*_faces(thrown, face), *(f"bonus {one}" for one in _faces(extra, face))])
        dice = f"{faces} = {count(successes, 'success', 'successes')}, needs {needed}{aid(scene).aloud}"
        after = jar.without(staked if passed else lost)
        turn.put_part(after)
        if not passed:
            turn.open_roll(f"{wizard} fails to work out {spell}.", dice, passed=False)
            turn.announce(f"Lost from the jar: {show_dice(lost)}." if lost else "No die is lost.")
            turn.offer(
                "Throw again", Move(verb="research.roll", project=project.id, into=Throwing.of(move).into)
            )
            turn.offer("Buy dice", Move(verb="research.buy"))
        elif onto_scroll:
            turn.end(project)
            turn.put(new_scroll(scene, spell))
            turn.worked_out.append(spell)
            turn.open_roll(f"{wizard} works out {spell}, onto a scroll.", dice, passed=True)
        else:
            turn.end(project)
            turn.learn(spell)
            turn.open_roll(f"{wizard} works out {spell}, and now knows it.", dice, passed=True)
        if passed:
            turn.chronicle("research", spell)
        aid(scene).report(turn)
        turn.tell(after.contents)

    bonus = f", with {show_dice(jar.bonus)} as a bonus" if jar.bonus else ""
    where = "onto one scroll, and does not become known" if onto_scroll else "into the spellbook"
    lines = (
        f"Throws {show_dice(staked)} from the jar{bonus}.",
        f"Needs {count(needed, 'success', 'successes')}: dice that show {face} or more.",
        *aid(scene).lines,
        f"On a success the spell goes {where}. The jar dice that were thrown are spent.",
    )
    return Plan(
        f"Throw for {spell}",
        resolve,
        lines,
        money=fee(scene, spell),
        hours=hours(scene),
        chance=chance(scene, spell, staked),
        risk=f"A failure loses {show_dice(lost)} from the jar." if lost else "",
        facts=(staked, jar.bonus, needed, face, onto_scroll, aid(scene)),
        form=_form(move, staked),
        instead=() if staked != jar.dice else (_other_way(project, onto_scroll=onto_scroll),),
    )


def _form(move: Move, staked: Handful) -> Form:
    def fill(answers: Answers) -> Move:
        into = fold(answers["into"])
        if into not in {"book", "scroll"}:
            raise Refusal("The spell goes into the book or onto a scroll. Type book or scroll.")
        return move.but(dice=answers["dice"], into=into)

    blanks = (
        Blank("dice", "Jar dice to throw", show_dice(staked), required=True),
        Blank(
            "into", "Where the spell goes: book or scroll", Throwing.of(move).into or "book", required=True
        ),
    )
    return Form("The throw", blanks, fill)


def _other_way(project: Project, *, onto_scroll: bool) -> Offer:
    """Offers the other of book and scroll. It throws the whole jar, as chosen dice may not fit a button."""
    move = Move(verb="research.roll", project=project.id, into=None if onto_scroll else "scroll")
    return Offer("Into the book instead" if onto_scroll else "Onto a scroll instead", move)


def _project(scene: Scene, move: Move) -> Project:
    ready = open_projects(scene)
    if not move.project and len(ready) == 1:
        return ready[0]
    if not scene.project_names("research"):
        raise Refusal(f"{scene.wizard} has no spell to throw for. Propose one with /research start.")
    project = scene.project(move.project, "research")
    if project.system != NAME:
        raise Refusal(
            f"That was begun under the {title_of(project.system)} rules, with no jar. Use /research work."
        )
    return project


def _staked(scene: Scene, spell: Spell, typed: str | None) -> Handful:
    jar = scene.wizard.part(JarSheet)
    if not jar.dice:
        alone = ", and bonus dice are never thrown on their own" if jar.bonus else ""
        raise Refusal(f"{scene.wizard}'s jar is empty{alone}. {MORE_DICE}")
    staked = jar.dice if not typed or fold(typed) == "all" else handful(scene, typed)
    jar.without(staked)
    if short := shortfall(scene, spell, staked):
        way = (
            MORE_DICE
            if shortfall(scene, spell, jar.dice)
            else "Throw more, or leave the dice option out to throw them all."
        )
        whence = "" if scene.rulings(JarRulings).bonus_dice_count else " from the jar"
        raise Refusal(
            f"{spell} needs {successes_needed(scene, spell)} successes, so a throw of at least as many "
            f"dice{whence}. This one is {count(short, 'die', 'dice')} short. {way}"
        )
    return staked


def _faces(thrown: list[tuple[int, int]], face: int) -> Iterator[str]:
    for sides, alike in groupby(thrown, lambda die: die[0]):
        yield f"d{sides}: " + " ".join(strong(str(n)) if n >= face else str(n) for _, n in alike)
