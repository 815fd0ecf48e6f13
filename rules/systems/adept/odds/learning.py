"""The odds of learning from a book. The player gets the open roll's, and the GM the secret checks' too."""

from collections.abc import Iterator
from fractions import Fraction

from rules.moves import Move, Offer
from rules.odds.card import Odds, about
from rules.options import takes
from rules.scene import Scene
from rules.systems.adept import copying, grasping, identifying, spell_craft
from rules.systems.adept.intelligence import chance_to_learn
from rules.values import Refusal
from rules.words.dice import percentile
from rules.words.text import percent
from rules.world.items import Item
from rules.world.spells import Spell


@takes("project", "spell", "source")
def odds(scene: Scene, move: Move) -> Odds:
    if move.teacher:
        raise Refusal("An adept learns from a grimoire. Run it without the teacher option.")
    if move.project:
        return _copy(scene, scene.spell_of(scene.project(move.project, "learning")), None)
    if not move.spell:
        return _overview(scene, move)
    spell = scene.spell(move.spell)
    known = scene.wizard.knowledge(spell)
    if known and known.untested:
        lines = ("Its first casting is a secret check, so the odds are the GM's alone.",)
        cast = Offer("Cast it", Move(verb="learn.cast", spell=spell.id))
        return Odds(f"{spell} is copied, and untested", lines, (cast,), secret=(_casting(scene, spell),))
    return _copy(scene, spell, move.source)


def _copy(scene: Scene, spell: Spell, source: str | None) -> Odds:
    wizard, project = scene.wizard, scene.wizard.project_on(spell, "learning")
    scene.check_room(spell)
    if project is None and wizard.is_closed(grasping.book_lock(spell)):
        why = "It can't be copied from any book at this level. It opens again after /wizard levelup."
        return Odds(f"{spell} is closed until the next level", (why,))
    rolls = project is None and copying.must_roll(scene, spell)
    grasp = percentile(chance_to_learn(scene, "learning")) if rolls else Fraction(1)
    days = project.steps_needed - project.steps if project else copying.days_for(spell)
    lines = [f"⚠️ Closed until the next level: {percent(1 - grasp)}"] if grasp < 1 else []
    lines.append(
        f"Time: {scene.world.days_of_work(days)}, and {wizard} has {scene.time(wizard.hours)}. It "
        "costs no money."
    )
    lines.append("The copy and its first casting are secret checks, so their odds are the GM's alone.")
    book = None
    try:
        book = copying.book_for(scene, project) if project else copying.check_start(scene, spell, source)
    except Refusal as refusal:
        lines.append(f"⚠️ {refusal}")
    step = (
        Offer("Copy", Move(verb="learn.work", project=project.id))
        if project
        else Offer("Begin it", Move(verb="learn.start", spell=spell.id, source=book.id if book else None))
    )
    title = f"{percent(grasp)} to grasp {spell}" if rolls else f"{spell} needs no roll to grasp, only copying"
    return Odds(title, tuple(lines), (step,), secret=tuple(_secret(scene, spell, book, grasp)))


def chances(scene: Scene, spell: Spell, book: Item | None) -> tuple[Fraction, Fraction]:
    """Returns the chance of a sound copy, and the chance of a sound copy that passes its first casting."""
    dc, bonus = spell_craft.difficulty(scene, spell.level), spell_craft.aid_to_copy(scene).points
    sound = Fraction(0) if copying.is_flawed(book, spell) else spell_craft.chance(dc - bonus)
    return sound, sound * spell_craft.chance(dc)


def _secret(scene: Scene, spell: Spell, book: Item | None, grasp: Fraction) -> Iterator[str]:
    sound, proven = chances(scene, spell, book)
    yield f"Spell Craft: {spell_craft.odds(scene, spell.level)}"
    yield from (f"For the copy, {line}" for line in spell_craft.aid_to_copy(scene).lines)
    if copying.is_flawed(book, spell):
        yield f"{book} is flawed there, so every copy from it is."
    yield f"A sound copy: {percent(grasp * sound)}"
    yield f"Proven at the first casting: {percent(grasp * proven)}"
    yield f"A miscopy, and so Spell Failure: {percent(grasp * (1 - sound))}"


def _casting(scene: Scene, spell: Spell) -> str:
    known = scene.wizard.knowledge(spell)
    if known and known.flawed:
        return f"{spell} is a miscopy: Spell Failure, whatever the die shows."
    chance = spell_craft.chance(spell_craft.difficulty(scene, spell.level))
    tries = f", in {about(1 / chance, 'casting')}" if 0 < chance < 1 else ""
    return f"{spell} is sound, and is proven on {spell_craft.odds(scene, spell.level)}{tries}."


def _overview(scene: Scene, move: Move) -> Odds:
    wizard = scene.wizard
    items = (
        [scene.item(move.source, "grimoire", "scroll")] if move.source else scene.held("grimoire", "scroll")
    )
    secret = [line for item in items for line in identifying.secret_odds(scene, item)]
    secret += [_casting(scene, scene.world.spells[known.spell]) for known in wizard.known if known.untested]
    lines = (
        "Identifying, copying and a first casting are secret checks, so their odds are the GM's alone.",
        "Name a spell or a project to see its time.",
    )
    title = f"{chance_to_learn(scene, 'learning')}% to grasp a spell from a book"
    return Odds(
        title if copying.rolls_to_learn(scene) else "A spell from a book needs no roll to grasp",
        lines,
        tuple(copying.offers(scene)),
        secret=tuple(secret),
    )
