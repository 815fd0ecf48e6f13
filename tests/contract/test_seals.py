"""A quote's seal changes with every figure that the quote states, and never with its wording."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import count, product

import pytest
from pydantic import ValidationError

from rules.catalogue.starter import starter_spells
from rules.moves import Move
from rules.plans import Incomplete
from rules.play import engine, terms
from rules.play.pinning import pinned
from rules.rulings import CommonRulings
from rules.systems import scene_of
from rules.systems.college.details import CollegeSpell, CollegeTeacher
from rules.systems.jar.sheet import JarSheet
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import pips
from tests.support import random_moves
from tests.support.cases import slow_except
from tests.support.data_rules import pupil_under
from tests.support.pupil import Pupil, seeded
from tests.support.systems import ALL_RULES, SYSTEMS

MOVES = 70
FIGURE = re.compile(rf"\d+|[{pips(1, 2)[:2]}]")
# "1 week (56 h)" and "7 days (56 h)" are one figure, which is the hours.
SPAN_BEFORE_ITS_HOURS = re.compile(r"(\d+ (weeks?|days?|h),? )+(?=\([\d,]+ h\))")
SHEET_CHANGES = {
    "level": (1, 4, 9),
    "intelligence": (12, 17, 21),
    "max_spell_level": (1, 4),
    "bonus_dice": ("d6", "2d8"),
    "willpower": (9, 19),
    "guild": ("yes",),
    "mage": ("no",),
    "teaching_fee": (7,),
}


def new_game(rules):
    ids = (f"spell{number}" for number in count())
    spells = [spell for spell in starter_spells(lambda: next(ids)) if 1 <= spell.level <= 3][::2]
    spells = [spell.with_part(spell.part(CollegeSpell).but(language="")) for spell in spells]
    known, taught, written = ([spell.id for spell in spells[start::4]][:3] for start in range(3))
    ada = Pupil(rules, spells, coin=ALL_RULES[rules].coin, knows=known, level=5, intelligence=21)
    ada.world = ada.world.chartered(house={"show_time": "hours"})  # so that a time has one figure
    ada.put(ada.wizard.but(leads=tuple(taught)).with_part(JarSheet(dice=(8,) * 6)))
    ada.join("Bea", knows=written, level=7, intelligence=21)
    ada.hire("Orm", *taught, *written, level=9, part=CollegeTeacher(rank=6))
    ada.give("grimoire", "Primer", *written, size=20, legible=True)
    ada.give("grimoire", "Cipher", *taught)
    ada.give("scroll", "Leaf", *taught[:2], legible=True)
    return ada


# Changes that may alter the terms. Each yields worlds.


def other_settings(ada, rng):
    for kind in (CommonRulings, ada.scene.rulebook.home.rulings):
        rulings = ada.world.rulings(kind)
        for name, value in rulings:
            if name == "show_time" or not isinstance(value, int | Decimal):
                continue
            changed = (not value) if isinstance(value, bool) else value + rng.choice((-1, 1, 2, 100))
            with suppress(ValidationError):
                stored = rulings.but(**{name: changed}).model_dump(mode="json")[name]
                yield ada.world.chartered(house={**ada.world.charter.house, kind.prefix + name: stored})


def other_sheets(ada, rng):
    for who in ("Ada", "Bea"):
        for field, values in SHEET_CHANGES.items():
            changed = ada.copy()
            with suppress(Refusal):
                changed.set(field, rng.choice(values), of=who)
                yield changed.world
    yield ada.world.put(ada.wizard.but(hours=rng.choice((9, 17, 60))))
    yield ada.world.put(ada.wizard.with_part(ada.wizard.part(JarSheet).adding([12])))
    for project in ada.wizard.projects:
        needs = {"steps_needed": project.steps_needed * 2, "hours_needed": project.hours_needed * 2}
        yield ada.world.put(ada.wizard.with_project(project.but(**needs)))


def other_spells(ada, rng):
    spells = [one.thing for one in ada.world.spells.listed]
    for step in (-1, 1):
        yield ada.world.put(*(spell.but(level=max(0, spell.level + step)) for spell in spells))
    yield ada.world.put(*(spell.but(level=rng.randint(1, 3)) for spell in spells))


def other_teachers(ada, rng):
    orm = ada.world.teachers["Orm"]
    yield ada.world.put(orm.but(level=rng.randint(1, 8)))
    yield ada.world.put(orm.but(fee=rng.randint(1, 9) * 100))
    yield ada.world.put(orm.with_part(CollegeTeacher(rank=rng.randint(1, 5), willpower=rng.randint(5, 20))))


def other_items(ada, _):
    for item in ada.scene.held():
        yield ada.world.put(item.but(entries=item.entries[1:]))
        if item.size:
            yield ada.world.put(item.but(size=item.size + 1))


def rewordings(ada):
    """Worlds in which the same terms read differently."""
    world = ada.world
    spells = (one.thing for one in world.spells.listed)
    things = (*world.wizards.values(), *world.items.values(), *world.teachers.values(), *spells)
    yield world.put(*(thing.but(name=f"New {thing.name}") for thing in things))
    yield world.chartered(coin="crowns")
    for unit in ("hours", "days"):
        yield world.chartered(house={**world.charter.house, f"{CommonRulings.prefix}show_time": unit})


def quoted(world, move, token="first"):
    try:
        return engine.quote(scene_of(world, world.wizards["Ada"], token=token), move)
    except Refusal:
        return None


def figures(*lines):
    return FIGURE.findall(SPAN_BEFORE_ITS_HOURS.sub("", " ".join(lines)))


def work(quote):
    """What "Confirm and work" adds."""
    plan = quote.first_work
    return (*map(quote.scene.for_player, (plan.title, *terms.of_a_plan(quote.scene, plan))),) if plan else ()


def check(ada, move, rng):
    first = quoted(ada.world, move)
    seals = (first.seal, first.work_seal)
    for again in (quoted(ada.world, move, "second"), *(quoted(world, move) for world in rewordings(ada))):
        assert again is None or (again.seal, again.work_seal) == seals, move

    for change in (other_settings, other_sheets, other_spells, other_teachers, other_items):
        for again in filter(None, (quoted(world, move) for world in change(ada, rng))):
            if figures(again.title, *again.terms) != figures(first.title, *first.terms):
                assert again.seal != first.seal, f"{first.terms} became {again.terms}"
            if figures(*work(again)) != figures(*work(first)):
                assert again.work_seal != first.work_seal, f"{work(first)} became {work(again)}"


def some_move(ada, rng):
    """A pinned move that can be quoted, with any form filled in, or else None."""
    scene = ada.scene
    offered = [offer.move for offer in engine.open_moves(scene)]
    if offered and rng.random() < 0.5:
        move = rng.choice(offered[:3] if rng.random() < 0.5 else offered)
    else:
        move = random_moves.typed_move(
            rng, scene, random_moves.verbs_in_play(scene) + random_moves.COMMON_VERBS
        )
    with suppress(Refusal):
        try:
            engine.plan(scene, move)
        except Incomplete as lacking:
            move = lacking.form.fill(random_moves.answers(lacking.form.blanks, rng))
        move = pinned(scene, move)
        engine.plan(scene, move)
        return move
    return None


def agreed(ada, move, consent, rng):
    if consent.answer:
        turn = Turn(replace(ada.scene, token=f"answer {rng.random()}"), None)
        move = consent.answer(turn, random_moves.answers(consent.blanks, rng))
        ada.world = turn.world
    return engine.granting(ada.scene, move, consent.key)


@pytest.mark.parametrize("seed", slow_except((1, 2, 3, 4), 1))
@pytest.mark.parametrize("rules", slow_except([*SYSTEMS, "5e-2014"], "tutelage"))
def test_a_seal_follows_the_figures_and_not_the_words(rules, seed):
    ada, rng, made = new_game(rules), random.Random(seed), set()
    for _ in range(MOVES):
        ada.put(ada.wizard.but(money=20_000_00, hours=rng.choice((8, 56, 400))))
        move = some_move(ada, rng)
        with suppress(Refusal):
            while move and (quote := quoted(ada.world, move)):
                check(ada, move, rng)
                if quote.consent is None:
                    ada.do(move, roll=seeded(rng.random()))
                    made.add(move.verb)
                    break
                move = agreed(ada, move, quote.consent, rng)
    assert len(made) >= 6, made


_ON_A_PASS = "roll: d20 >= 9, pass"
_PRIZES = (
    "gain level",
    "add level to xp",
    "close until next level",
    "condition Weary for level days",
    "give level items Nail",
)


@pytest.mark.parametrize(
    ("how", "prize"), [(_ON_A_PASS, "gain level * d6"), *product((_ON_A_PASS, "then"), _PRIZES)]
)
def test_what_work_can_bring_is_sealed(how, prize):
    rule = f"activities: [{{name: Try, steps: [{{time: 1 day, {how}: {prize}}}]}}]"
    ada = pupil_under(rule, level=3)
    before = ada.quote("downtime.start", activity_name="Try")
    ada.set("level", 4)
    after = ada.quote("downtime.start", activity_name="Try")
    assert figures(*after.lines) != figures(*before.lines) and after.work_seal != before.work_seal


def test_a_level_up_is_sealed_with_its_level():
    ada, move = new_game("jar"), Move(verb="wizard.levelup")
    before = ada.quote(move).seal
    ada.set("level", 6)
    assert ada.quote(move).seal != before
