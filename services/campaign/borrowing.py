"""`/campaign borrow`: one activity by another system's rules."""

from collections.abc import Iterator

from rules.house import borrowing
from rules.house.borrowing import Loans
from rules.presets import title_of
from rules.rulebook import Rulebook
from rules.systems import rulebook_of
from rules.words.text import listing, section
from rules.world.wizards import Activity
from services.core import previews
from services.core.cards import Card
from services.core.store import Store
from services.core.transactions import Caller, CampaignWriter
from services.journal import record


async def borrow(store: Store, caller: Caller, activity: Activity, rules: str) -> Card:
    """Borrows at once, or asks first if another activity has to change with this one."""
    async with store.change(caller, gm=True) as writer:
        loans = borrowing.loans_needed(rulebook_of(writer.world), activity, rules)
        return _lend(writer, loans) if len(loans) == 1 else _offer(writer, loans)


async def borrow_all(store: Store, caller: Caller, token: str) -> Card:
    async with store.change(caller, gm=True) as writer:
        offered = [tuple(loan) for loan in (await previews.use(writer, token, "borrow"))["loans"]]
        loans = borrowing.loans_needed(rulebook_of(writer.world), *offered[0])
        return _lend(writer, loans) if loans.items() <= set(offered) else _offer(writer, loans)


def _offer(writer: CampaignWriter, loans: Loans) -> Card:
    before = rulebook_of(writer.world)
    after = borrowing.with_loans(before, loans)
    alone = borrowing.with_loans(before, dict([next(iter(loans.items()))]))
    reasons = [
        f"The {title_of(system.name)} rules for {needy} need {title_of(system.name)} {needed}."
        for system, needy, needed in borrowing.unmet_needs(alone)
    ]
    label = "Change both" if len(loans) == 2 else "Change them all"
    payload = {"loans": list(loans.items())}
    return writer.card(
        f"Change {listing(loans)} together?",
        *reasons,
        *section("The campaign would have", _who_runs(after, loans)),
        *section("With it", borrowing.consequences(writer.world, before, after)),
        buttons=previews.confirm_buttons(writer, "borrow", payload, label, destroys=False),
    )


def _lend(writer: CampaignWriter, loans: Loans) -> Card:
    before = rulebook_of(writer.world)
    after = borrowing.with_loans(before, loans)
    lines = list(borrowing.consequences(writer.world, before, after))
    if any(rules != after.home.name for rules in loans.values()):
        lines.append(
            f"Borrowed prices are in {after.charter.coin}, times price_factor "
            f"({writer.world.common.price_factor}), which /campaign rules changes."
        )
    how_to = [after.systems[rules].how_to.get(activity) for activity, rules in loans.items()]
    writer.world = writer.world.chartered(borrowed=after.charter.borrowed)
    title = f"The campaign now has {listing(_who_runs(after, loans))}."
    record.add_entry(writer, "campaign.borrow", title)
    return writer.card(title, *lines, *section("How it is played", filter(None, how_to))).but(tone="good")


def _who_runs(rulebook: Rulebook, loans: Loans) -> Iterator[str]:
    for activity in loans:
        system = rulebook.runs(activity)
        yield f"{title_of(system.name)} {activity}" if system else f"no rules for {activity}"
