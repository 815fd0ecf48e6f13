"""A caster who knows no spells picks their first ones from menus, once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.moves import Move, Offer
from rules.options import takes
from rules.own import campaign
from rules.own.spell_picks import free_spells
from rules.own.spell_picks.spell_menus import Page, menu_form
from rules.own.stored import Pick, Sheet
from rules.own.walking.facts import SheetFacts
from rules.plans import Consent, Incomplete, Plan
from rules.scene import Scene
from rules.trust import Trust
from rules.turn import Turn
from rules.values import Refusal
from rules.words.text import listing
from rules.world.spells import Spell

VERB = "learn.first"


@takes("spells", Page)
def pick(scene: Scene, move: Move) -> Plan:
    picks, fitting = _open_to(scene)
    if not picks:
        raise Refusal(
            f"{scene.wizard} has no first spells to pick. They are for a caster who knows none, once. "
            "/wizard sheet shows what is open."
        )
    spells, wizard = scene.spells(move.spells) or _leaving_no_choice(scene, picks, fitting), scene.wizard
    if barred := [spell for spell in spells if spell not in fitting]:
        raise Refusal(f"{listing(barred)} can't be among {wizard}'s first spells. Pick from the menus.")
    left = free_spells.left_after(scene, picks, spells)
    form = menu_form(scene, move, "First spells", fitting, spells)
    assumed = tuple(free_spells.defaults_used(scene, first=True))
    if not spells:
        asked = f"{wizard} begins with {free_spells.in_words(picks)}. Tick them below."
        asks = Incomplete("\n".join([asked, *assumed]), form)
        asks.outlay = "Free. You tick them in a menu"
        raise asks
    rest = f"Still to pick, now or later: {free_spells.in_words(left)}."
    lines = (f"Learns {listing(spells)}", *([rest] if left else []))
    trust = Trust(scene, ("trust_first_spells",))

    def resolve(turn: Turn) -> None:
        sheet = turn.wizard.part(Sheet)
        turn.put(turn.wizard.with_part(sheet.but(took_first_spells=True)))
        free_spells.take(turn, spells, [*sheet.free_spells, *left])
        trust.tell_the_gm(turn, f"{wizard} picked their first spells: {listing(spells)}.")

    consent = Consent("sheet", (f"{wizard} asks for their first spells", *lines), routine=True)
    return Plan(
        f"{wizard}'s first spells",
        resolve,
        lines,
        hints=assumed,
        facts=(spells, left),
        consents=trust.or_else(consent),
        form=form,
    )


def offers(scene: Scene) -> Iterator[Offer]:
    if _is_a_beginner(scene):
        yield Offer("Pick first spells", Move(verb=VERB))


def at_creation(turn: Turn) -> None:
    for offer in offers(turn.scene):
        if _open_to(turn.scene)[0]:
            turn.tell(f"{turn.wizard} has their first spells to pick.")
            turn.offer(offer.label, offer.move)


def _is_a_beginner(scene: Scene) -> bool:
    rules, wizard = campaign.rules_of(scene.world.charter).home_set, scene.wizard
    is_offered = bool(rules and rules.first_spells) and wizard.caster and not wizard.known
    return is_offered and not wizard.part(Sheet).took_first_spells


def _open_to(scene: Scene) -> tuple[list[Pick], list[Spell]]:
    """The picks that the catalogue can fill, and the spells that fit one."""
    if not _is_a_beginner(scene):
        return [], []
    wizard, facts = scene.wizard, SheetFacts(scene)
    levels = (scene.of(wizard.but(level=level)) for level in range(2, wizard.level + 1))
    # Level-ups that were played have left their picks on the sheet.
    since = Counter(pick for level in levels for pick in free_spells.granted(level))
    picks = Counter(free_spells.granted(scene, first=True)) + (
        since - Counter(wizard.part(Sheet).free_spells)
    )
    public = (one.thing for one in scene.world.spells.listed if not one.thing.hidden)
    listed = [spell for spell in public if facts.is_on_list(spell)]
    fitting = {pick: [spell for spell in listed if free_spells.fits(facts, pick, spell)] for pick in picks}
    spells = {spell.id: spell for some in fitting.values() for spell in some}
    spells = {key: spell for key, spell in spells.items() if scene.has_room(spell)}
    room = Counter({pick: sum(spell.id in spells for spell in some) for pick, some in fitting.items()})
    return list((picks & room).elements()), list(spells.values())


def _leaving_no_choice(scene: Scene, picks: Sequence[Pick], fitting: Sequence[Spell]) -> list[Spell]:
    """Where there is a pick for every spell of a level, they begin ticked."""
    facts = SheetFacts(scene)
    for pick, number in Counter(picks).items():
        if len(spells := [spell for spell in fitting if free_spells.fits(facts, pick, spell)]) <= number:
            return spells
    return []
