"""`/research odds`: the chance as things stand, what to buy to better it, and what keeping at it costs."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction

from rules import limits
from rules.common.proposals import listed_spell
from rules.moves import Move, Offer
from rules.odds.card import Curve, Odds, about, by_money, money_of, nine_in_ten, time_of
from rules.odds.forecast import Forecast
from rules.odds.throws import Throw, in_turn
from rules.options import takes
from rules.scene import Scene
from rules.systems.jar import chances, gathering, throwing
from rules.systems.jar.rulings import NAME, JarRulings
from rules.systems.jar.sheet import Handful, JarSheet
from rules.systems.jar.shopping import Basket, Market, Need
from rules.values import Refusal
from rules.words.dice import show_dice
from rules.words.text import count, listing, percent, strong
from rules.world.spells import DRAFT, Spell

USUAL_TARGET = 90
SURE = Fraction(9999, 10_000)  # the advice never spends money to go above this chance
_ON_A_BUTTON = 45  # the most characters of dice on a button; only house rules with many dice exceed it
_CURVE_STEPS = 12
_MILESTONES = (Fraction(1, 2), Fraction(9, 10))  # the chart labels these, so they are exact
_CURVE_TOP = Fraction(99, 100)
_CUT_SHORT = "These house rules allow too many mixes of dice to try. Those are the best that I found."


@takes("project", "spell", "level", "target")
def odds(scene: Scene, move: Move) -> Odds:
    target = USUAL_TARGET if move.target is None else move.target
    if not 1 <= target <= 99:
        raise Refusal("No throw is certain. Name a target from 1 to 99 (%).")
    spell = _spell_meant(scene, move)
    if spell is None:
        return _every_level(scene, target)
    market = _market(scene, spell, SURE)
    cheapest, likeliest = market.cheapest(Fraction(target, 100)), _for_the_purse(scene, spell, market)
    curve = _curve(scene, spell, market, [cheapest, likeliest])

    lines = [*_as_it_stands(scene, spell), *(f"⚠️ {why}" for why in throwing.hindrances(scene, spell))]
    lines += [strong(f"Cheapest way to {target}%"), *_cheapest_lines(scene, spell, cheapest)]
    lines += [strong("Best that the purse can buy"), _purse_line(scene, spell, likeliest)]
    if not market.exhaustive:
        lines.append(_CUT_SHORT)

    advice = [
        Offer(
            f"Buy {show_dice(basket.dice)} ({percent(basket.chance)})",
            Move(verb="research.buy", dice=show_dice(basket.dice)),
        )
        for basket in (cheapest, likeliest)
        if basket and basket.dice and len(show_dice(basket.dice)) <= _ON_A_BUTTON
    ]
    if project := scene.wizard.project_on(spell, "research"):
        advice.append(throwing.offer(scene, project))
    elif spell.id != DRAFT:
        advice.append(Offer(f"Research {spell}", Move(verb="research.start", spell=spell.id)))
    more = tuple(_keeping_at_it(scene, spell, cheapest))
    return Odds(f"Throwing for {spell}", tuple(lines), tuple(advice), curve, more=more)


def forecast(scene: Scene, spell: Spell, bought: Handful = ()) -> Forecast:
    """Forecasts buying `bought`, throwing the whole jar, and buying back what each failure loses."""
    staked = scene.wizard.part(JarSheet).dice + bought
    chance, lost = throwing.chance(scene, spell, staked), chances.lost_on_failure(staked)
    fee, hours, outlay = throwing.fee(scene, spell), throwing.hours(scene), gathering.price_of(scene, bought)
    can_go_on = chance and set(lost) <= set(scene.rulings(JarRulings).prices)
    again = Throw(chance, fee + gathering.price_of(scene, lost), hours) if can_go_on else None
    return in_turn([Throw(chance, fee + outlay, hours)], then=again)


def _market(scene: Scene, spell: Spell, aim: Fraction) -> Market:
    rulings, jar = scene.rulings(JarRulings), scene.wizard.part(JarSheet)
    successes, fewest = throwing.successes_needed(scene, spell), throwing.fewest_from_the_jar(scene, spell)
    return Market(Need(successes, rulings.success_face, jar.dice, jar.bonus, fewest), rulings.prices, aim)


def _spell_meant(scene: Scene, move: Move) -> Spell | None:
    if move.project:
        return scene.spell_of(scene.project(move.project, "research"))
    if move.level is not None and not listed_spell(scene, move):
        if not 0 <= move.level <= limits.SPELL_LEVEL:
            raise Refusal(f"Name a spell level from 0 to {limits.SPELL_LEVEL}.")
        return Spell(id=DRAFT, name="a new spell", level=move.level)
    return scene.spell(move.spell) if move.spell else None


def _every_level(scene: Scene, target: int) -> Odds:
    rulings, jar, aim = scene.rulings(JarRulings), scene.wizard.part(JarSheet), Fraction(target, 100)
    lines, exhaustive = [], True
    for level in sorted(rulings.research):
        spell = Spell(id=DRAFT, name="", level=level)
        short = throwing.shortfall(scene, spell, jar.dice)
        chance = (
            f"{count(short, 'die', 'dice')} short"
            if short
            else percent(throwing.chance(scene, spell, jar.dice))
        )
        line = f"Level {level}: {strong(chance)}"
        if level <= scene.castable:
            market = _market(scene, spell, aim)
            basket = market.cheapest(aim)
            exhaustive &= market.exhaustive
            if basket and basket.dice:
                price = scene.coins(gathering.price_of(scene, basket.dice))
                line += f" · {target}% with {show_dice(basket.dice)}, for {price}"
        lines.append(line)
    lines += [] if exhaustive else [_CUT_SHORT]
    return Odds(
        f"Throwing the whole jar: {show_dice(jar.dice)}",
        (*lines, "", "Add a spell or a level for its fee, a forecast and buttons to buy dice."),
    )


def _as_it_stands(scene: Scene, spell: Spell) -> Iterator[str]:
    jar, needed = scene.wizard.part(JarSheet), throwing.successes_needed(scene, spell)
    held = show_dice(jar.dice) + (f", and {show_dice(jar.bonus)} as a bonus" if jar.bonus else "")
    if short := throwing.shortfall(scene, spell, jar.dice):
        yield f"As the jar stands ({held}): {strong(count(short, 'die', 'dice') + ' short')} of a throw."
    else:
        yield f"As the jar stands ({held}): {strong(percent(throwing.chance(scene, spell, jar.dice)))}"
    fee = scene.coins(throwing.fee(scene, spell))
    yield f"Level {spell.level} needs {count(needed, 'success', 'successes')}, at {fee} a throw."


def _for_the_purse(scene: Scene, spell: Spell, market: Market) -> Basket | None:
    """Finds the best dice that the wizard can afford, or None if they can't even pay the fee."""
    spare = scene.wizard.money - throwing.fee(scene, spell)
    if spare < 0:
        return None
    # The market uses the table's own prices, so the budget is scaled back by any price factor.
    budget = bisect_right(range(market.ceiling + 1), spare, key=lambda price: scene.price(NAME, price)) - 1
    sure = market.cheapest(SURE)
    return sure if sure and sure.price <= budget else market.likeliest(budget)


def _purchase(scene: Scene, basket: Basket) -> str:
    price = scene.coins(gathering.price_of(scene, basket.dice))
    return f"Buy {strong(show_dice(basket.dice))} for {price}: {percent(basket.chance)}"


def _cheapest_lines(scene: Scene, spell: Spell, basket: Basket | None) -> Iterator[str]:
    if basket is None:
        yield "No dice on sale can do it. Name a lower target, or earn dice with /research study."
    elif not basket.dice:
        yield "Buy nothing: the jar is there already."
    else:
        yield _purchase(scene, basket)
        short = gathering.price_of(scene, basket.dice) + throwing.fee(scene, spell) - scene.wizard.money
        if short > 0:
            yield f"⚠️ With the fee, that is {scene.coins(short)} more than the purse."


def _purse_line(scene: Scene, spell: Spell, basket: Basket | None) -> str:
    if basket is None:
        return f"⚠️ The purse ({scene.coins(scene.wizard.money)}) can't pay the fee."
    if basket.chance >= SURE:
        advice = _purchase(scene, basket) if basket.dice else "Buy nothing"
        return f"{advice}. More would hardly help."
    spare = scene.coins(scene.wizard.money - throwing.fee(scene, spell))
    if basket.dice:
        return _purchase(scene, basket)
    return f"The {spare} left after the fee buys nothing that helps."


def _keeping_at_it(scene: Scene, spell: Spell, advised: Basket | None) -> Iterator[str]:
    """Forecasts repeated throws, for the jar as it is and for the advised purchase."""
    ways = [Handful()] if throwing.chance(scene, spell, scene.wizard.part(JarSheet).dice) else []
    ways += [advised.dice] if advised and advised.dice else []
    if ways:
        yield strong("Until it works, buying back lost dice")
    for bought in ways:
        ahead = forecast(scene, spell, bought)
        way = f"After buying {show_dice(bought)}" if bought else "As it stands"
        time = [time_of(scene, ahead)] if ahead.hours else []
        if ahead.lockout:
            costs = listing([*time, money_of(scene, ahead)])
            yield f"{way}: {percent(ahead.success)} for {costs}. Nobody sells the dice for a second throw."
        else:
            throws = about(ahead.rolls, "throw")
            costs = listing(one.removeprefix("about ") for one in (throws, *time, money_of(scene, ahead)))
            yield f"{way}: about {costs}"
        if bought == ways[-1]:
            yield from nine_in_ten(scene, ahead)


def _curve(scene: Scene, spell: Spell, market: Market, advised: list[Basket | None]) -> Curve | None:
    """The best chance at even steps of spending, the fee included, and at the purchases that are advised."""
    top = market.cheapest(_CURVE_TOP)
    most = top.price if top else market.ceiling
    baskets = [market.likeliest(most * step // _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)]
    milestones = [market.cheapest(chance) for chance in _MILESTONES]
    baskets += [basket for basket in advised + milestones if basket and basket.price <= most]
    fee = throwing.fee(scene, spell)
    return by_money(
        scene, sorted({(fee + gathering.price_of(scene, one.dice), one.chance) for one in baskets})
    )
