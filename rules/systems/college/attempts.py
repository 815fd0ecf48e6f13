"""One attempt at a spell: its chance, time and fee, and the d100 that ends it."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from rules.library.aids import Aid, aid_to
from rules.library.sources import Source, use_up
from rules.library.teaching import Tutor
from rules.moves import Move
from rules.scene import Scene
from rules.systems.college.details import CollegeSpell, CollegeTeacher
from rules.systems.college.rulings import NAME, CollegeRulings
from rules.systems.college.sheet import NO_SOURCE, CollegeSheet
from rules.turn import Turn
from rules.values import Part
from rules.words.dice import D100, percentile
from rules.words.text import percent, signed
from rules.world.items import Item, Teacher
from rules.world.spells import Spell
from rules.world.wizards import Project


class Study(Part):
    """A study's terms, which are fixed on its project when it begins."""

    key = "college.study"

    source: str = NO_SOURCE
    target: int = 0
    triple_time: bool = False

    def references(self) -> tuple[str]:
        return (self.source,)


@dataclass(frozen=True)
class Attempt:
    base: int
    triple_time: int
    teacher: int
    hours: int
    fee: int
    aid: Aid

    @property
    def unaided(self) -> int:
        """What a study keeps. Items count only while they are held."""
        return self.base + self.triple_time + self.teacher

    @property
    def target(self) -> int:
        return self.unaided + self.aid.points

    @property
    def sum(self) -> str:
        bonuses = {
            "for triple time": self.triple_time,
            "for the teacher": self.teacher,
            "for items": self.aid.points,
        }
        return ", ".join([f"base {self.base}", *(f"{signed(n)} {why}" for why, n in bonuses.items() if n)])


def attempt(scene: Scene, spell: Spell, source: Source | None, *, triple_time: bool = False) -> Attempt:
    """Works out an attempt's terms. Call it only once `gaps` finds nothing missing."""
    multiple = spell.part(CollegeSpell).multiple
    assert multiple is not None
    rulings = scene.rulings(CollegeRulings)
    mind = rulings.intelligence[scene.intelligence]
    hours = math.ceil(multiple / Fraction(mind.divisor) * (3 if triple_time else 1))
    bonus = fee = 0
    if source is not None and not isinstance(source, Item):
        rank, willpower, _ = _as_teacher(source, spell, rulings)
        bonus = rank + (willpower - rulings.willpower_par) * rulings.willpower_factor
        fee = lesson_price(scene, spell, source) or 0
    return Attempt(
        mind.chance,
        rulings.triple_time_bonus if triple_time else 0,
        bonus,
        hours,
        fee,
        aid_to(scene, D100, "learning"),
    )


def aid_in(scene: Scene, project: Project) -> Aid:
    return aid_to(scene, D100, project.activity)


def target_of(scene: Scene, project: Project) -> int:
    return project.part(Study).target + aid_in(scene, project).points


def lesson_price(scene: Scene, spell: Spell, tutor: Tutor) -> int | None:
    """Returns the fee for a lesson, or None while the multiple or the teacher's rank is missing."""
    multiple = spell.part(CollegeSpell).multiple
    rulings = scene.rulings(CollegeRulings)
    rank, _, own_fee = _as_teacher(tutor, spell, rulings)
    if own_fee is not None:
        return own_fee
    if multiple is None or (isinstance(tutor, Teacher) and tutor.part(CollegeTeacher).rank is None):
        return None
    return scene.price(NAME, 100 * multiple * rank / Fraction(rulings.fee_divisor))


def days_with_no_source(scene: Scene, spell: Spell) -> int:
    multiple = spell.part(CollegeSpell).multiple
    assert multiple is not None
    return math.ceil(multiple * Fraction(scene.rulings(CollegeRulings).study_divisor) / scene.intelligence)


def highest_pass(scene: Scene, target: int) -> int:
    return min(target, scene.rulings(CollegeRulings).fails_from - 1)


def chance(scene: Scene, target: int) -> Fraction:
    return percentile(highest_pass(scene, target))


def bands(scene: Scene, target: int) -> tuple[int, int]:
    """The highest grievous roll, and the highest critical one."""

    def band(share: Decimal) -> int:
        return min(int((share * target).to_integral_value(ROUND_HALF_UP)), highest_pass(scene, target))

    rulings = scene.rulings(CollegeRulings)
    return band(rulings.grievous_band), band(rulings.critical_band)


def scroll_survives(scene: Scene, target: int) -> Fraction:
    grievous, critical = map(percentile, bands(scene, target))
    survival = percentile(scene.rulings(CollegeRulings).scroll_survival)
    return grievous + max(critical - grievous, Fraction(0)) * survival


def chance_line(scene: Scene, target: int, why: str = "") -> tuple[str, ...]:
    if scene.common.blind_rolls:
        return ()
    why = why_the_chance(scene, target, why)
    return (f"Chance at the end: {percent(chance(scene, target))}" + (f" ({why})" if why else ""),)


def why_the_chance(scene: Scene, target: int, made_of: str) -> str:
    highest = highest_pass(scene, target)
    cap = f"a roll over {highest} always fails" if highest < min(target, 100) else ""
    return "; ".join(filter(None, [made_of, cap]))


def chance_facts(scene: Scene, target: int, *parts: int) -> tuple[int, ...]:
    """What `chance_line` states. `parts` are the figures of its `why`."""
    return () if scene.common.blind_rolls else (min(target, 100), highest_pass(scene, target), *parts)


def roll(turn: Turn, project: Project, scroll: Item | None = None) -> None:
    scene, wizard = turn.scene, turn.wizard
    spell, study = scene.spell_of(project), project.part(Study)
    target, aid = target_of(scene, project), aid_in(scene, project)
    grievous, critical = bands(scene, target)
    needs, face = highest_pass(scene, target), turn.roll(100)
    passed, survives = face <= needs, face <= grievous
    dice = f"d100 = {face}, needs {needs} or under{aid.aloud}"
    if face <= grievous:
        dice += ": a grievous success"
    elif face <= critical:
        dice += ": a critical success"
        if scroll:
            second, most = turn.roll(100), scene.rulings(CollegeRulings).scroll_survival
            survives = second <= most
            dice += f". For the scroll, d100 = {second}, needs {most} or under"
    turn.open_roll(f"{wizard} {'learns' if passed else 'fails to learn'} {spell}.", dice, passed=passed)
    if passed:
        turn.chronicle("research" if study.source == NO_SOURCE else "learning", spell)
    aid.report(turn)
    turn.end(project)
    if passed:
        _learn(turn, spell, study.source)
    else:
        _close(turn, spell, study.source)
    if scroll and survives:
        turn.tell(f"{scroll} survives.")
    elif scroll:
        use_up(turn, scroll, spell, f"{scroll} {'crumbles, its work done' if passed else 'is lost'}.")
    elif not passed:
        closed = "Study with no source" if study.source == NO_SOURCE else "That source"
        turn.tell(f"{closed} is closed for it until INT {scene.intelligence + 1}. Other sources stay open.")
    if not passed:
        turn.offer("Try another source", Move(verb="learn.start", spell=spell.id))


def _as_teacher(tutor: Tutor, spell: Spell, rulings: CollegeRulings) -> tuple[int, int, int | None]:
    """Returns a teacher's rank, willpower and own fee, whether or not they are a player's wizard."""
    if isinstance(tutor, Teacher):
        own = tutor.part(CollegeTeacher)
        return (
            own.rank or 0,
            rulings.willpower_par if own.willpower is None else own.willpower,
            tutor.fee,
        )
    sheet = tutor.part(CollegeSheet)
    return sheet.ranks.get(spell.id, 0), sheet.willpower, sheet.teaching_fee


def _learn(turn: Turn, spell: Spell, source_id: str) -> None:
    sheet = turn.wizard.part(CollegeSheet)
    ranks = {key: rank for key, rank in sheet.ranks.items() if key != spell.id}
    closed = {key: sources for key, sources in sheet.closed.items() if key != spell.id}
    turn.put_part(sheet.but(ranks=ranks, closed=closed))
    turn.learn(spell, turn.world.technique_in(spell, source_id))
    turn.tell("It stands in the book at rank 0.")
    for other in turn.wizard.projects:
        if (other.system, other.spell) == (NAME, spell.id):
            turn.end(other)
            turn.tell("The other study of it ends.")


def _close(turn: Turn, spell: Spell, source_id: str) -> None:
    sheet = turn.wizard.part(CollegeSheet)
    sources = {**sheet.closed.get(spell.id, {}), source_id: turn.scene.intelligence}
    turn.put_part(sheet.but(closed={**sheet.closed, spell.id: sources}))
