"""The exports and /campaign import, through the bot."""

import json

import pytest

from rules.values import Refusal
from services.imports.campaigns.archive import read_archive
from tests.support.files import check_export, document, download, every_row
from tests.support.two_worlds import two_worlds


async def export(table, **where):
    return await download(await table.gm.run("campaign export", **where))


async def hours(table):
    return (await document(await table.player.run("wizard export")))["wizard"]["hours"]


async def test_an_import_starts_a_campaign_with_a_private_channel_and_its_open_requests(adept):
    gm, player = adept.gm, adept.player
    await player.confirm("wizard set", field="intelligence", value="18")
    file = await export(adept)
    await gm.press(await gm.run("campaign delete"), "Delete")

    assert f"GM: <@{gm.id}>" in await gm.run("campaign import", file=file)
    preview = await gm.run("campaign import", file=file, gm_role=adept.gm_role)
    assert "2 wizards" in preview
    assert "a new private channel" in preview
    assert (await player.run("wizard sheet")).refused
    assert "Emberfall is imported" in await gm.press(preview, "Import")
    assert await export(adept) == file

    made = adept.bot.guilds[0].text_channels[-1]
    assert made.id != adept.gm_channel.id
    assert not made.permissions_for(made.guild.default_role).view_channel
    inbox = await gm.run("gm inbox")
    await gm.press(inbox, next(label for label in inbox.buttons if "Approve" in label))
    assert "INT 18" in await player.run("wizard sheet")


async def test_an_import_beside_the_original_needs_another_name(adept):
    second = {"where": adept.guild.create_text_channel("second")}
    options = {
        "file": await export(adept),
        "gm_role": adept.gm_role,
        "gm_channel": adept.gm_channel,
        **second,
    }
    assert "Choose another name" in await adept.gm.run("campaign import", **options)
    await adept.gm.press(await adept.gm.run("campaign import", name="Ashfall", **options), "Import")
    await adept.gm.run("gm grant", wizard="Mirela", money="1", **second)
    assert "$5,001" in await adept.player.run("wizard sheet", **second)
    assert "$5,000" in await adept.player.run("wizard sheet")


async def test_an_import_replaces_the_channels_campaign_only_once_confirmed(adept):
    gm, file = adept.gm, await export(adept)
    await gm.run("gm grant", wizard="Mirela", money="700")
    await gm.press(await gm.run("campaign import", file=file), "Cancel")
    assert "$5,700" in await adept.player.run("wizard sheet")

    preview = await gm.run("campaign import", file=file)
    assert "All that Emberfall now holds is deleted" in preview
    assert (await document(await gm.press(preview, "Export first")))["wizards"][0]["money"] == 570_000
    await gm.press(preview, "Replace")
    assert "$5,000" in await adept.player.run("wizard sheet")


async def test_an_export_comes_back_with_work_whose_book_is_gone(adept):
    gm = adept.gm
    await gm.run(
        "item add", kind="grimoire", name="Folio", spells="Ember Dart", wizard="Mirela", identified=True
    )
    await gm.run("gm project", wizard="Mirela", spell="Ember Dart", activity="learning", source="Folio")
    await gm.press(await gm.run("item remove", item="Folio"), "Remove")
    await gm.press(await gm.run("campaign import", file=await export(adept)), "Replace")
    assert "no longer holds a grimoire with Ember Dart" in await adept.player.run("learn work")


async def test_no_import_grants_a_week_twice(adept):
    await adept.wait(days=6, hours=6)  # Sunday at 18:00
    assert await hours(adept) == 112
    edited = json.loads((await export(adept))[1])
    edited["schedule"]["minute"] += 60
    for stored in (edited, edited | {"schedule": edited["schedule"] | {"last_due_at": None}}):
        file = ("a.json", json.dumps(stored).encode())
        await adept.gm.press(await adept.gm.run("campaign import", file=file), "Replace")
    await adept.wait(days=6)
    assert await hours(adept) == 112
    await adept.wait(days=1, hours=1)
    assert await hours(adept) == 168


async def test_only_the_gm_exports_imports_or_deletes_and_only_a_wizards_player_exports_them(adept):
    file, before = await export(adept), await every_row(adept.bot.store)
    for command, options in (
        ("campaign export", {}),
        ("campaign delete", {}),
        ("campaign import", {"file": file}),
        ("wizard export", {"wizard": "Osric"}),
    ):
        reply = await adept.player.run(command, **options)
        assert reply.refused
        assert not reply.message.attachments
    assert await every_row(adept.bot.store) == before


def put(*path):
    *steps, key, value = path

    def edit(stored):
        for step in steps:
            stored = stored[step]
        stored[key] = value

    return edit


EDITS = (
    (put("version", 99), "from a newer Spellwright"),
    (put("format", "spellwright-wizard"), "isn't a campaign's export"),
    (put("wizards", 1, "level", "high"), "at wizards → no. 2 → level"),
    (put("wizards", 0, "money", 1), r"Mirela has \$0.01 and 56 h, but the journal adds up to \$5,000"),
    (put("wizards", 0, "known", [{"spell": "gone"}]), "Mirela refers to the spell “gone”"),
    (put("wizards", 0, "name", "osric"), "two characters are called"),
    (put("wizards", 0, "name", "A\x00"), "a character that can't be shown"),
    (put("wizards", 0, "player_id", 2**70), "out of range"),
    (put("wizards", 0, "parts", {"adept": {"read_magic": "maybe"}}), "Mirela → read_magic"),
    (put("spells", 0, "id", "a:b"), "“a:b” is no id"),
    (put("charter", "rules", "chess"), "no “chess” rules"),
    (put("charter", "house", {"hours_per_day": 0}), "house rules → hours_per_day"),
    (put("charter", "house", {"tea": 1}), "no house rule “tea”"),
    (put("schedule", "timezone", "Mars/Olympus"), "no time zone"),
    (lambda stored: stored.pop("items"), "at items: it is missing"),
)


async def test_a_damaged_export_names_its_fault_and_changes_nothing(adept):
    (name, content), before = await export(adept), await every_row(adept.bot.store)
    for edit, fault in EDITS:
        stored = json.loads(content)
        edit(stored)
        with pytest.raises(Refusal, match=fault):
            check_export(read_archive([json.dumps(stored).encode()]))
    for broken, fault in (
        (content[:500], "stops being JSON at line"),
        (b"\xff\xd8\xff\xe0 a picture", "isn't JSON"),
        (b"[" * 100_000, "isn't JSON"),
        (content.replace(b'"money"', b'"money": 1, "money"', 1), "“money” is given twice"),
    ):
        assert fault in await adept.gm.run("campaign import", file=(name, broken))
    assert await every_row(adept.bot.store) == before


async def test_an_export_that_an_editor_saved_again_is_the_same(adept):
    _, content = await export(adept)
    for encoding in ("utf-8-sig", "utf-16"):
        assert whole(content.decode().replace("\n", "\r\n").encode(encoding)) == whole(content)
    for layout in ({"indent": 4}, {"sort_keys": True}, {"separators": (",", ":")}):
        assert whole(json.dumps(json.loads(content), **layout).encode()) == whole(content)


async def test_the_journal_is_not_parsed_to_reach_the_rest_of_an_export(adept):
    _, content = await export(adept)
    assert read_archive([content[:-20]]).wizards == read_archive([content]).wizards


def whole(content):
    read = read_archive([content])
    return read.model_dump(exclude={"journal"}), [row for page, _ in read.journal.pages() for row in page]


async def test_a_players_exports_are_the_same_in_two_worlds(tmp_path):
    async def play(table, secret):
        hidden, copying_roll = secret
        gm, player = table.gm, table.player
        await table.setup("adept")
        await gm.run("wizard create", name="Mirela", level=1, intelligence=10, money="5000", player=player)
        await gm.run("spell add", name=hidden, level=len(hidden) % 3, hidden=True)
        await gm.run("item add", kind="grimoire", name="Sealed", spells=hidden, wizard="Mirela")
        await gm.run(
            "item add", kind="grimoire", name="Open", spells="Ember Dart", wizard="Mirela", identified=True
        )
        table.dice.load(1, copying_roll)
        await player.press(await player.run("learn start", spell="Ember Dart"), "Confirm and work")
        sheet = await document(await player.run("wizard export"))
        assert [spell["name"] for spell in sheet["spells"]] == ["Ember Dart"]
        assert sheet == await document(await gm.run("wizard export", wizard="Mirela"))
        whole = await document(await gm.run("campaign export"))
        flaws.append(whole["wizards"][0]["known"][0].get("flawed", False))
        return sheet, await document(await player.press(await player.run("privacy"), "Export my data"))

    flaws = []
    await two_worlds(tmp_path, play, ("Veil", 1), ("Red Whisper", 20))
    assert sorted(flaws) == [False, True]
