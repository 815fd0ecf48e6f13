"""A campaign of hundreds, narrowed by party, player and state."""

import pytest

from rules import limits
from tests.support.scenes import crowd, researching, wizard


@pytest.fixture
async def crowded(adept):
    """Mirela and Anselm are the Red Hand, and only she is at work. Anselm and Osric have one player."""
    await adept.gm.run("wizard create", name="Anselm", level=1, intelligence=9, player=adept.other)
    await adept.gm.run("gm party", name="Red: Hand", wizards="Mirela; Anselm")
    await researching(adept)
    await crowd(adept, limits.WIZARDS - 3)
    return adept


def named(screen):
    return [name for name in ("Mirela", "Osric", "Anselm", "Extra") if name in screen]


async def test_a_campaign_holds_500_and_its_dashboard_is_narrowed(crowded):
    gm = crowded.gm
    assert "500 wizards at most" in await gm.run("wizard create", name="One more", level=1, intelligence=9)
    assert "499 idle" in await gm.run("gm dashboard")
    for only, names in (
        ({"party": "red: hand"}, ["Mirela", "Anselm"]),
        ({"player": crowded.other}, ["Osric", "Anselm"]),
        ({"state": "working"}, ["Mirela"]),
        ({"party": "none", "player": crowded.other, "state": "idle"}, ["Osric"]),
        ({"state": "blocked"}, []),
    ):
        screen = await gm.run("gm dashboard", **only)
        assert named(screen) == named(await gm.press(screen, "Refresh")) == names
    assert "I find no party" in await gm.run("gm dashboard", party="Blue")


async def test_a_narrowed_inbox_stays_narrow_and_approves_only_what_it_shows(crowded):
    for name in ("Mirela", "Osric", "Anselm"):
        person = crowded.player if name == "Mirela" else crowded.other
        await person.confirm("wizard levelup", wizard=name)
        await person.confirm("wizard income", amount="1", reason="Work", wizard=name)
    assert named(await crowded.gm.run("gm inbox", state="working")) == ["Mirela"]
    inbox = await crowded.gm.run("gm inbox", party="Red: Hand", player=crowded.other)
    assert named(await crowded.gm.fill(inbox, "2) Reject")) == ["Anselm"]
    inbox = await crowded.gm.run("gm inbox", party="Red: Hand")
    assert "No request fits" in await crowded.gm.press(inbox, "Approve all 3")
    assert [(await wizard(crowded, name)).level for name in ("Mirela", "Osric", "Anselm")] == [6, 5, 2]


async def test_autocomplete_is_narrowed(crowded):
    for typed, names in (
        ("party: red", ["Mirela", "Anselm"]),
        ("Party:red, ans", ["Anselm"]),
        ("player: osric", ["Osric", "Anselm"]),
        (f"player: <@{crowded.other.id}>, party: red", ["Anselm"]),
        ("state: work", ["Mirela"]),
        ("party: blue", []),
    ):
        labels = await crowded.gm.suggestions("gm grant", "wizard", typed)
        assert [label.partition(" (")[0] for label in labels] == names
    assert await crowded.gm.suggestions("gm reward", "wizards", "Osric; state: work") == ["Osric; Mirela"]
    # How others stand is for the GM to know.
    assert len(await crowded.other.suggestions("wizard pay", "to", "state: work")) == 25


async def test_an_answer_that_empties_the_inboxs_party_is_still_told(adept):
    await adept.gm.run("gm party", name="Red", wizards="Mirela")
    await adept.player.confirm("wizard set", field="party", value="Blue")
    after = await adept.gm.press(await adept.gm.run("gm inbox", party="Red"), "1) Approve")
    assert (await wizard(adept)).party == "Blue"
    assert not after.refused and "No request waits on you" in after
