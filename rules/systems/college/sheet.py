"""What the college rules keep on a mage's sheet."""

import re
from collections.abc import Iterator

from rules.library.sources import by_way_of, sources_of
from rules.moves import Move
from rules.plans import Blank, Form, Incomplete
from rules.scene import Scene
from rules.system import SheetField, part_field, with_changes
from rules.systems.college.details import CollegeSpell
from rules.systems.college.rulings import MOST_RANK, CollegeRulings
from rules.turn import Turn
from rules.values import Lacks, Part, Refusal
from rules.words.names import fold, new_name
from rules.words.text import cut, listing
from rules.words.typed import semicolons, unless_cleared, whole
from rules.world.spells import Spell
from rules.world.wizards import Wizard

NO_SOURCE = "none"
MOST_LANGUAGES = 50
_COMMA_AFTER_A_RANK = re.compile(r"(?<=[0-9]),(?![0-9])")


class CollegeSheet(Part):
    key = "college"

    willpower: int = 15
    college: str = ""
    languages: dict[str, int] = {}
    ranks: dict[str, int] = {}  # by spell
    teaching_fee: int | None = None  # in place of the rules' own price
    closed: dict[str, dict[str, int]] = {}  # by spell and source: the INT at which it failed

    def language_rank(self, language: str) -> int:
        return next((rank for name, rank in self.languages.items() if fold(name) == fold(language)), 0)


def closed_at(scene: Scene, spell: Spell, source_id: str) -> int | None:
    """The INT that the mage must pass to open this source again, if it is closed."""
    failed_at = scene.wizard.part(CollegeSheet).closed.get(spell.id, {}).get(source_id)
    return failed_at if failed_at and (scene.wizard.intelligence or 0) <= failed_at else None


def check_language(scene: Scene, spell: Spell) -> None:
    """Refuses if the mage's language rank is too low, with a form for entering a higher one."""
    needs = spell.part(CollegeSpell)
    if reads(scene, spell):
        return
    rank = scene.wizard.part(CollegeSheet).language_rank(needs.language)
    change = Move(verb="wizard.set", field="language_rank", subject=needs.language)
    blank = Blank("rank", cut(f"Rank in {needs.language}", 45), required=True)
    raise Incomplete(
        f"{spell} ({needs.type}) needs rank {_least_rank(scene, spell)} in {needs.language}, and "
        f"{scene.wizard} has rank {rank}. To correct that, use /wizard set field: language_rank.",
        Form("A higher rank is needed", (blank,), lambda answers: change.but(value=answers["rank"])),
    )


def reads(scene: Scene, spell: Spell) -> bool:
    rank = scene.wizard.part(CollegeSheet).language_rank(spell.part(CollegeSpell).language)
    return rank >= _least_rank(scene, spell)


def _least_rank(scene: Scene, spell: Spell) -> int:
    needs = spell.part(CollegeSpell)
    ranks = scene.rulings(CollegeRulings).language_ranks
    return ranks.get(needs.type, 0) if needs.type and needs.language else 0


def lines(scene: Scene) -> Iterator[str]:
    sheet = scene.wizard.part(CollegeSheet)
    fee = "" if sheet.teaching_fee is None else f" · teaches for {scene.coins(sheet.teaching_fee)}"
    yield f"College: {sheet.college or 'none'} · willpower {sheet.willpower}{fee}"
    languages = ", ".join(f"{name} {rank}" for name, rank in sheet.languages.items())
    yield f"Languages: {languages or 'none yet (/wizard set field: language_rank)'}"
    yield from (f"Closed: {spell} {ways}" for spell, ways in _closed_ways(scene))


def closed(scene: Scene) -> list[tuple[str, str]]:
    return [(spell.id, f"closed {ways}") for spell, ways in _closed_ways(scene)]


def _closed_ways(scene: Scene) -> Iterator[tuple[Spell, str]]:
    for spell in (scene.world.spells[spell_id] for spell_id in scene.wizard.part(CollegeSheet).closed):
        ways = {source.id: by_way_of(source) for source in sources_of(scene, spell)}
        failed = [
            f"{way} (until INT {failed_at + 1})"
            for source_id, way in (ways | {NO_SOURCE: "with no source"}).items()
            if (failed_at := closed_at(scene, spell, source_id))
        ]
        if failed and not scene.wizard.knows(spell):
            yield spell, listing(failed)


def ranks(scene: Scene) -> list[tuple[str, str]]:
    by_spell = scene.wizard.part(CollegeSheet).ranks
    return [(known.spell, f"rank {by_spell.get(known.spell, 0)}") for known in scene.wizard.known]


def on_create(turn: Turn) -> None:
    if not turn.wizard.part(CollegeSheet).languages:
        turn.tell(
            "Most spells need a rank in their language. Enter those with /wizard set field: language_rank."
        )


def _language_rank(scene: Scene, value: str, subject: str) -> Wizard:
    """Sets the rank of the language in `subject`, or else reads a list such as `Old Script 8; Cindric 4`."""
    typed = [f"{subject} {value}"] if subject else semicolons(_COMMA_AFTER_A_RANK.sub(";", value))
    languages = dict(scene.wizard.part(CollegeSheet).languages)
    for language, _, rank in (part.rpartition(" ") for part in typed or [""]):
        if not language or (not subject and "," in language.rstrip(" ,")):
            raise Lacks(
                "subject",
                "Which language? Put it in the subject option and its rank in value, "
                "or list them with semicolons, like Old Script 8; Cindric 4.",
            )
        name = new_name(language.rstrip(" :=,").removesuffix(" (language)"), "A language")
        name = next((known for known in languages if fold(known) == fold(name)), name)
        languages[name] = whole(rank, f"The rank in {name}", 0, MOST_RANK)
    languages = {name: rank for name, rank in languages.items() if rank}
    if len(languages) > MOST_LANGUAGES:
        raise Refusal(f"A sheet holds {MOST_LANGUAGES} languages at most. A rank of 0 takes one off.")
    return with_changes(scene, CollegeSheet, languages=languages)


def _spell_rank(scene: Scene, value: str, subject: str) -> Wizard:
    if not subject:
        raise Lacks("subject", "Which spell? Put it in the subject option, and its rank in value.")
    spell = scene.spell(subject)
    if not scene.wizard.knows(spell):
        raise Refusal(f"{scene.wizard} doesn't know {spell}, so has no rank in it. Try /learn start.")
    rank = whole(value, "A rank", 0, MOST_RANK)
    return with_changes(scene, CollegeSheet, ranks={**scene.wizard.part(CollegeSheet).ranks, spell.id: rank})


def _teaching_fee(scene: Scene, value: str, _: str) -> Wizard:
    by_the_rules = fold(value) in {"auto", "default", "none"}
    return with_changes(scene, CollegeSheet, teaching_fee=None if by_the_rules else scene.amount(value))


def _typed_languages(scene: Scene) -> str:
    return "; ".join(f"{name} {rank}" for name, rank in scene.wizard.part(CollegeSheet).languages.items())


def _typed_fee(scene: Scene) -> str:
    fee = scene.wizard.part(CollegeSheet).teaching_fee
    return "" if fee is None else scene.coins(fee)


FIELDS = (
    part_field(
        CollegeSheet, "college", "College", lambda typed: unless_cleared(new_name(typed, "A college"))
    ),
    SheetField(
        "language_rank",
        "Language and rank",
        _language_rank,
        subject="language",
        at_creation="optional",
        read=_typed_languages,
    ),
    part_field(CollegeSheet, "willpower", "Willpower", lambda typed: whole(typed, "Willpower", 1, 100), "15"),
    SheetField("spell_rank", "Spell rank", _spell_rank, subject="spell"),
    SheetField("teaching_fee", "Fee for a lesson", _teaching_fee, read=_typed_fee),
)
