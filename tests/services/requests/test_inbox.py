"""The inbox and the dashboard, with one GM and with two."""

import asyncio
import re

from rules.values import Refusal
from services.core.transactions import Caller
from services.requests import answering
from tests.support.scenes import copying, researching, wizard


async def ask_to_join(table, *names):
    for name in names:
        await table.player.confirm("wizard create", name=name, level=1, intelligence=12)


async def test_every_request_is_reached_and_answered_in_place(adept):
    await ask_to_join(adept, *"ABCDEFG")
    first = await adept.gm.run("gm inbox")
    assert "7 requests waiting" in first and "A new wizard: F" not in first
    second = await adept.gm.press(first, "Later requests")

    after = await adept.gm.fill(second, "7) Reject", reason="One too many.")
    assert "Turned down: A new wizard: G" in after and "6) A new wizard: F" in after
    after = await adept.gm.fill(after, "6) Amend", level="2")
    assert "5 requests waiting" in after and "1) A new wizard: A" in after
    after = await adept.gm.press(after, "1) Approve")
    assert "A joins the campaign" in after and "4 requests waiting" in after
    assert after.message.id == first.message.id
    status = await adept.player.run("downtime status")
    assert "One too many." in status and status.offers("Review")


async def test_approve_all_takes_only_the_routine_requests_that_it_showed(adept):
    await ask_to_join(adept, "Anselm")
    await adept.other.confirm("wizard create", name="Anselm", level=2, intelligence=12)
    await adept.other.confirm("wizard levelup")
    await adept.other.confirm("research start", spell="Own Invention", level=1)
    inbox = await adept.gm.run("gm inbox")
    await ask_to_join(adept, "Latecomer")

    after = await adept.gm.press(inbox, "Approve all 3 routine")
    assert "Approved 2 routine requests" in after and "✗ A new wizard: Anselm" in after
    assert "3 requests waiting" in after
    assert (await wizard(adept, "Osric")).level == 6 and await wizard(adept, "Latecomer") is None


async def test_a_second_gm_is_told_who_answered(adept):
    second = adept.join("Second GM", adept.gm_role)
    await ask_to_join(adept, "Anselm")
    stale = await second.run("gm inbox")
    await adept.gm.press(adept.whispers[-1], "Approve")
    assert f"already approved by <@{adept.gm.id}>" in await second.press(stale, "1) Reject")
    assert f"Latest answers\nApproved by <@{adept.gm.id}>" in await second.run("gm inbox")


async def test_two_gms_answering_at_once_have_one_outcome(adept):
    await adept.player.confirm("wizard levelup")
    request_id = adept.whispers[-1].button("Approve").split(":")[-1]
    gms = [
        Caller(user, adept.guild.id, adept.channel.id, frozenset({adept.gm_role.id})) for user in (1, 2, 3)
    ]
    store = adept.bot.store
    outcomes = await asyncio.gather(
        answering.approve(store, gms[0], request_id),
        answering.reject(store, gms[1], request_id, answers={}),
        answering.approve(store, gms[2], request_id),
        return_exceptions=True,
    )
    (winner,) = [gm.user_id for gm, one in zip(gms, outcomes, strict=True) if not isinstance(one, Exception)]
    assert sum(isinstance(one, Refusal) and f"<@{winner}>" in str(one) for one in outcomes) == 2
    assert (await wizard(adept)).level == (5 if winner == 2 else 6)


async def test_the_inbox_and_the_dashboard_hold_the_secret_truth(table):
    await copying(table)
    table.dice.load(1)
    await table.player.confirm("learn work")
    inbox = await table.gm.run("gm inbox")
    assert "Mirela's copy of Quiet Hinge is a miscopy" in inbox
    assert "d20 = 1 against" in await table.gm.press(inbox, "All whispers")
    assert "🔒 The copy of Quiet Hinge is a miscopy." in await table.gm.run("gm dashboard")


async def test_the_dashboard_tells_the_four_states_apart(adept):
    for name in ("Pauper", "Ready", "Asker"):
        await adept.gm.run("wizard create", name=name, level=5, intelligence=16, player=adept.other)
    await researching(adept)
    await adept.gm.run("gm project", wizard="Pauper", spell="Salt Circle", activity="research", hours=200)
    await adept.gm.run(
        "gm project",
        wizard="Ready",
        spell="Ember Dart",
        activity="research",
        hours=100,
        money="1",
        money_needed="1",
    )
    assert "Idle: Researching Ember Dart · Complete" in await adept.gm.run("gm dashboard")
    await adept.gm.confirm("wizard levelup", wizard="Ready")
    await adept.other.confirm("research start", spell="Own Invention", level=1, wizard="Asker")

    dashboard = await adept.gm.run("gm dashboard")
    assert "2 blocked, 1 ready to roll, 1 working, 1 idle" in dashboard
    assert dict(re.findall(r"(\w+) · level.*\n([\w ]+)[:.]", dashboard.text)) == {
        "Pauper": "Blocked",
        "Asker": "Waits on you",
        "Ready": "Ready to roll",
        "Mirela": "Working",
        "Osric": "Nothing is under way",
    }


async def test_whispers_come_directly_to_each_gm_who_asks(adept):
    second = adept.join("Second GM", adept.gm_role)
    for gm in (adept.gm, second):
        await gm.run("campaign edit", whispers="dm")
    await ask_to_join(adept, "Anselm")
    assert not adept.whispers and "A new wizard: Anselm" in adept.gm.dms[-1]

    await adept.bot.http.remove_role(adept.guild.id, second.id, adept.gm_role.id)
    await adept.env.settle()
    assert (await second.press(second.dms[-1], "Approve")).refused
    assert "Anselm joins" in await adept.gm.press(adept.gm.dms[-1], "Approve")
    await ask_to_join(adept, "Berthe")
    assert "Berthe" in adept.gm.dms[-2] and "no longer a GM" in adept.gm.dms[-1] and len(second.dms) == 1
