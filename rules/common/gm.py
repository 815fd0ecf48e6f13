"""What the GM does to one wizard. These act at once."""

from pydantic import Field

from rules.common import character_cap
from rules.common.projects import becoming
from rules.common.references import references
from rules.moves import Move
from rules.options import Options, taken_by, takes
from rules.plans import Plan
from rules.rulebook import Rulebook
from rules.scene import Scene
from rules.system import AWARD
from rules.turn import Turn
from rules.values import Refusal
from rules.words.names import Named, find, fold
from rules.words.text import listing
from rules.world.wizards import Condition


@takes("money", "hours", "spells", "reason")
def grant(scene: Scene, move: Move) -> Plan:
    wizard = scene.wizard
    money = scene.amount(move.money, negative=True) if move.money else 0
    hours = move.hours or 0
    spells = scene.spells(move.spells, hidden_too=True)
    hooks = [
        hook for chapter in Rulebook.of(scene).in_play(wizard) if (hook := chapter.procedures.get(AWARD))
    ]
    awards = [hook(scene, move) for hook in hooks if move.typed.keys() & (taken_by(hook) or ())]
    if not (money or hours or spells or awards):
        own = [title for hook in hooks for title in (taken_by(hook) or {}).values()]
        own += ["spells"] if wizard.caster else []
        raise Refusal(f"What do you want to grant? Add {listing(['money', 'time', *own], 'or')}.")
    if wizard.money + money < 0 or wizard.hours + hours < 0:
        raise Refusal(
            f"{wizard} has {scene.coins(wizard.money)} and {scene.time(wizard.hours)}, "
            "and can't go below zero. Take less."
        )
    gifts = [("+" if money > 0 else "") + scene.coins(money)] if money else []
    gifts += [scene.world.time(hours, signed=True)] if hours else []
    gifts += map(str, spells)

    def resolve(turn: Turn) -> None:
        turn.credit(money=money, hours=hours)
        for spell in spells:
            turn.learn(spell)
        if gifts:
            turn.tell(f"The GM grants {wizard} {listing(gifts)}.", *scene.too_high(spells))
        for award in awards:
            award.resolve(turn)
        if move.reason:
            turn.tell(f"For: {move.reason}")

    return Plan("A grant from the GM", resolve, at_once=True)


@takes("spell")
def revoke(scene: Scene, move: Move) -> Plan:
    wizard, spell = scene.wizard, scene.any_spell(move.spell)
    if not wizard.knows(spell) and spell.id not in wizard.leads:
        raise Refusal(f"{wizard} neither knows {spell} nor has a lead on it. See their /wizard sheet.")
    without = wizard.not_knowing(spell).but(leads=tuple(lead for lead in wizard.leads if lead != spell.id))
    resolve = becoming(without, f"The GM takes {spell} off {wizard}'s sheet.")
    return Plan(f"The GM revokes {spell}", resolve, at_once=True)


def condition_names(scene: Scene) -> list[Named[Condition]]:
    """Lists a wizard's conditions. They are numbered, since two can share a name."""
    return [
        Named(condition, f"#{number}", condition.name, condition.kind or f"#{number}")
        for number, condition in enumerate(scene.wizard.conditions, 1)
    ]


@takes("condition")
def clear(scene: Scene, move: Move) -> Plan:
    wizard = scene.wizard
    typed = move.condition or ""
    # The GM may type what a condition secretly is, rather than what the player sees.
    meant = [one for one in wizard.conditions if one.kind and fold(one.kind) == fold(typed)]
    condition = (
        meant[0]
        if len(meant) == 1
        else find(typed, condition_names(scene), "condition", "See their /wizard sheet.")
    )
    left = tuple(other for other in wizard.conditions if other is not condition)
    resolve = becoming(wizard.but(conditions=left), f"{wizard} is rid of “{condition.name}”.")
    return Plan(f"The GM clears “{condition.name}”", resolve, at_once=True)


class NewPlayer(Options):
    player: int = Field(gt=0)


@takes()
def show(scene: Scene, _: Move) -> Plan:
    wizard = scene.wizard
    if not wizard.secret:
        raise Refusal(f"{wizard} is no secret. To make a character who is, use /wizard create with secret.")
    if any(fold(other.name) == fold(wizard.name) for other in scene.world.shown):
        raise Refusal(f"A player has taken the name {wizard}. Rename one of the two with /gm set first.")
    named = (scene.world.wizards.get(key) for key in references(Rulebook.of(scene), wizard))
    if tied := [other for other in named if other and other.secret and other.id != wizard.id]:
        raise Refusal(
            f"{wizard}'s work would give away {listing(tied)}, whom the table hasn't met. "
            f"Show them first, or have {wizard} abandon that work."
        )
    character_cap.check_room(scene.world, wizard.player_id, scene.gms)

    def resolve(turn: Turn) -> None:
        turn.put(wizard.but(secret=False))
        turn.announce(f"{wizard} joins the campaign.")
        turn.chronicle("arrival")
        turn.tell("The table now hears of their work, as of anyone's. What they did before stays untold.")

    return Plan(f"The GM shows {wizard}", resolve, at_once=True)


@takes(NewPlayer)
def transfer(scene: Scene, move: Move) -> Plan:
    wizard, player_id = scene.wizard, NewPlayer.of(move).player
    if wizard.secret:
        raise Refusal(f"{wizard} is secret, and any GM can play them. To hand them over, use /gm show first.")
    if wizard.player_id == player_id:
        raise Refusal(f"That is {wizard}'s player already. Name another.")
    character_cap.check_room(scene.world, player_id, scene.gms)
    news = (f"{wizard} has a new player.", "The sheet, belongings, journal and requests go with them.")
    resolve = becoming(wizard.but(player_id=player_id), *news)
    return Plan(f"{wizard} gets a new player", resolve, at_once=True)
