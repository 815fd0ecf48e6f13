"""`/campaign borrow`: one activity by another system's rules."""

from collections.abc import Iterator

from rules import borrowing
from rules.borrowing import Loans
from rules.rulebook import Rulebook
from rules.systems import rulebook_of
from rules.text import listing
from rules.wizards import Activity
from services import record, slips
from services.cards import Card, section
from services.store import Store
from services.visit import Caller, Work


async def borrow(store: Store, caller: Caller, activity: Activity, rules: str) -> Card:
    """At once, unless another activity has to change with it."""
    async with store.change(caller, gm=True) as work:
        loans = borrowing.loans_needed(rulebook_of(work.world), activity, rules)
        return _lend(work, loans) if len(loans) == 1 else _offer(work, loans)


async def borrow_all(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as work:
        offered = [(activity, rules) for activity, rules in (await slips.use(work, token, "borrow"))["loans"]]
        loans = borrowing.loans_needed(rulebook_of(work.world), *offered[0])
        return _lend(work, loans) if loans.items() <= set(offered) else _offer(work, loans)


def _offer(work: Work, loans: Loans) -> Card:
    before = rulebook_of(work.world)
    after = borrowing.with_loans(before, loans)
    alone = borrowing.with_loans(before, dict([next(iter(loans.items()))]))
    reasons = [
        f"The {system.name} rules for {needy} need {system.name} {needed}."
        for system, needy, needed in borrowing.unmet_needs(alone)
    ]
    label = "Change both" if len(loans) == 2 else "Change them all"
    return work.card(
        f"Change {listing(loans)} together?",
        *reasons,
        *section("The campaign would have", _who_runs(after, loans)),
        *section("With it", borrowing.consequences(work.world, before, after)),
        buttons=slips.confirm_buttons(work, "borrow", {"loans": list(loans.items())}, label),
    )


def _lend(work: Work, loans: Loans) -> Card:
    before = rulebook_of(work.world)
    after = borrowing.with_loans(before, loans)
    lines = list(borrowing.consequences(work.world, before, after))
    if any(rules != after.home.name for rules in loans.values()):
        lines.append(
            f"Borrowed prices are in {after.charter.coin}, times price_factor "
            f"({work.world.common.price_factor}), which /campaign rules changes."
        )
    how_to = [after.systems[rules].how_to.get(activity) for activity, rules in loans.items()]
    work.world = work.world.chartered(borrowed=after.charter.borrowed)
    title = f"The campaign now has {listing(_who_runs(after, loans))}."
    record.book(work, "campaign.borrow", title)
    return work.card(title, *lines, *section("How it is played", filter(None, how_to))).but(tone="good")


def _who_runs(rulebook: Rulebook, loans: Loans) -> Iterator[str]:
    for activity in loans:
        system = rulebook.runs(activity)
        yield f"{system.name} {activity}" if system else f"no rules for {activity}"
