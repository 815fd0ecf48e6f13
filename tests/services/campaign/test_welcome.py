"""From the bot's joining to a first move, by presses and forms."""

import discord
import pytest

from tests.support.exports_of_tools import dnd5e_actor, upload


async def welcome_card(table):
    table.env.backend.delete_channel(table.gm_channel.id)
    await table.add_the_bot()
    (card,) = table.said()
    return card


async def asked(table, game="D&D 5e (2024)"):
    return await table.gm.tick(await table.gm.press(await welcome_card(table), "Set up"), game)


async def start(table, card):
    opened = await table.gm.press(card, "Start")
    table.gm_channel = max(table.guild.channels.values(), key=lambda channel: channel.id)
    return opened


def welcomes(table):
    return [one for text in table.guild.channels.values() for one in table.said(text) if one.offers("Set up")]


def grant_the_bot(table, **changes):
    (role,) = (one for one in table.bot.guilds[0].me.roles if not one.is_default())
    allowed = discord.Permissions(role.permissions.value)
    allowed.update(**changes)
    table.env.backend.edit_role(table.guild.id, role.id, {"permissions": allowed.value})


@pytest.mark.parametrize(
    "game, move, outcome",
    [
        ("D&D 5e (2024)", "Brew healing potions", "gets Potion of Healing"),
        ("Slow research and secret checks (adept)", "Identify", "Ilse makes out"),
        ("My own rules", "Odd jobs", "earns"),
    ],
)
async def test_from_joining_to_a_first_move_in_twenty_presses(table, game, move, outcome):
    gm, player = table.gm, table.player
    opened = await start(table, await asked(table, game))
    if game == "My own rules":
        await gm.press(await gm.press(opened, "Ready-made activities"), "Add Odd jobs")
    sheet = {"name": "Ilse", "level": "5", "money": "900"} | (
        {"intelligence": "18"} if "adept" in game else {}
    )
    await player.press(await player.fill(table.said()[-1], "Make my character", **sheet), "Confirm")
    approved = await gm.press(table.whispers[-1], "Approve")
    arrival = table.said()[-1]
    assert f"<@{player.id}>\nIlse joins the campaign" in arrival
    assert not any("private update" in post for post in table.said())
    assert approved.offers("Roll a spellbook") == ("adept" in game)
    if "adept" in game:
        await gm.press(await gm.press(approved, "Roll a spellbook"), "Confirm")
    home = await player.press(arrival, "Start playing")
    quote = await player.tick(
        home, next(one["label"] for one in home.menus[0]["options"] if move in one["label"])
    )
    done = await player.press(quote, "Confirm and work" if quote.offers("Confirm and work") else "Confirm")
    assert outcome in done
    assert len(gm.seen) + len(player.seen) + 1 <= 20  # the form took a press to open


async def test_a_server_is_welcomed_once_and_only_when_it_is_new(table):
    await table.restart()
    await table.wait(minutes=1)
    assert not welcomes(table)
    await table.add_the_bot()
    await table.add_the_bot()
    await table.restart()
    await table.add_the_bot()
    assert len(welcomes(table)) == 1 and table.said()[0].offers("Set up")


async def test_a_server_that_added_the_bot_while_it_was_down_is_welcomed(table):
    await table.wait(days=1)
    table.env.backend.get_member(table.guild.id, table.bot.user.id).joined_at = table.now.isoformat()
    for _ in range(2):
        await table.restart(hours=1)
        await table.wait(minutes=1)
    assert len(welcomes(table)) == 1


async def test_the_welcome_waits_for_a_channel_where_the_bot_may_speak(table):
    mute = {table.guild.me: discord.PermissionOverwrite(send_messages=False)}
    for text in (table.channel, table.gm_channel):
        table.env.backend.delete_channel(text.id)
    table.guild.create_text_channel("rules", overwrites=mute)
    await table.add_the_bot()
    chat = table.guild.create_text_channel("chat")
    await table.wait(minutes=1)
    assert len(welcomes(table)) == 1 and table.said(chat)


async def test_a_server_with_a_campaign_is_not_welcomed_back(adept):
    await adept.add_the_bot()
    assert not welcomes(adept)


async def test_the_menus_choose_the_gms_the_week_and_the_table(table):
    gm, tavern = table.gm, table.guild.create_text_channel("tavern")
    card = await gm.tick(await gm.run("campaign setup"), "Pathfinder 2e")
    card = await gm.pick(card, "Who are the GMs", gm, table.other)
    card = await gm.tick(await gm.tick(card, "Fridays"), "at 20:00")
    card = await gm.tick(card, "New York time (07:00 now)")
    assert "Fridays at 20:00, America/New York" in card
    assert (await gm.fill(card, "Another zone", timezone="Nowhere at all")).refused
    card = await gm.fill(await gm.fill(card, "Another zone", timezone="UTC+2"), "Rename", name="Emberfall")
    opened = await start(table, await gm.pick(card, "Where do you play", tavern))
    assert "Emberfall is open, under Pathfinder 2e." in opened and "Fridays at 20:00, UTC+2" in opened
    assert "Rules: Pathfinder 2e\n" in await gm.run("campaign show")
    assert table.said(tavern)[0].offers("Make my character") and not table.said()
    made = table.bot.get_channel(table.gm_channel.id)
    for person, is_gm in ((gm, True), (table.other, True), (table.player, False)):
        entry = made.overwrites_for(await made.guild.fetch_member(person.id))
        assert bool(entry.view_channel and entry.read_message_history) == is_gm
        assert (await person.run("gm inbox")).refused != is_gm


async def test_only_a_manager_sets_up_and_a_second_press_makes_nothing(table):
    card = await welcome_card(table)
    assert "Manage Server" in await table.player.press(card, "Set up")
    first, second = [await table.gm.tick(await table.gm.press(card, "Set up"), "D&D 3.5") for _ in range(2)]
    await start(table, first)
    assert "already belongs to a campaign" in await table.gm.press(second, "Start")
    assert "already belongs to a campaign" in await table.gm.press(card, "Set up")
    assert len(table.guild.channels) == len(table.bot.guilds[0].channels) == 2 and len(table.said()) == 2


async def test_a_setup_left_half_way_has_made_nothing(table):
    card = await asked(table)
    await table.wait(hours=1)
    assert "nothing was made. Run /campaign setup" in await table.gm.press(card, "Start")
    assert "no campaign yet" in await table.gm.run("campaign show") and len(table.guild.channels) == 1


async def test_a_missing_permission_is_named_and_start_can_be_pressed_again(table):
    card = await asked(table)
    grant_the_bot(table, manage_channels=False)
    assert "Give my role Manage Channels" in await table.gm.press(card, "Start")
    assert "no campaign yet" in await table.gm.run("campaign show")
    grant_the_bot(table, manage_channels=True)
    assert "is open" in await start(table, card)


async def test_setup_with_options_asks_only_for_what_it_lacks(table):
    assert "Start The Crooked Tower?" in await table.gm.run("campaign setup", rules="jar")
    assert "What do you play?" in await table.gm.run("campaign setup", name="Emberfall")
    opened = await table.setup("jar")
    assert not table.said()
    await table.gm.press(opened, "Invite the players")
    assert table.said()[0].offers("Make my character")


async def test_the_form_takes_a_class_and_keeps_what_was_typed(adept):
    card = await adept.join("Newcomer").run("help")
    newcomer = adept.people[-1]
    refusal = await newcomer.fill(card, "Make my character", level="Level 4 fighter", money="12")
    assert "a name, or add their file" in refusal
    quote = await newcomer.fill(refusal, "Edit again", name="Brannoch")
    assert "Level 4, with $12" in quote and "Class: fighter" in quote and quote.offers("Confirm")
    assert "Level" in await newcomer.fill(card, "Make my character", name="Tam", level="0")
    quote = await newcomer.fill(card, "Make my character", name="Tam", level="Three, monk")
    assert "Level 3, with" in quote and "Class: monk" in quote


async def test_the_form_takes_a_file(table):
    await start(table, await asked(table))
    card = table.said()[-1]
    assert (await table.player.fill(card, "Make my character", file=("a.png", b"\x89PNG"))).refused
    preview = await table.player.fill(card, "Make my character", file=upload(dnd5e_actor(spells=())))
    await table.player.press(preview, "Confirm")
    assert "Ada joins" in await table.gm.press(table.whispers[-1], "Approve")
    assert table.said()[-1].offers("Start playing")


async def test_a_character_whom_the_gm_makes_pings_nobody(adept):
    before = len(adept.said())
    await adept.gm.run("wizard create", name="Tam", level=1, intelligence=12, player=adept.other)
    (post,) = adept.said()[before:]
    assert post.text == "Tam joins the campaign." and post.offers("Start playing")


@pytest.mark.parametrize("reminders, posts, dms", [("ping", 1, 0), ("dm", 0, 1), ("off", 0, 0)])
async def test_a_quiet_table_still_tells_a_player_of_the_approval(adept, reminders, posts, dms):
    await adept.gm.run("campaign rules", setting="quiet", value="on")
    await adept.other.run("downtime reminders", mode=reminders)
    await adept.other.confirm("wizard create", name="Tam", level=1, intelligence=12)
    await adept.gm.press(adept.whispers[-1], "Approve")
    heard = [sum("Tam is approved" in one for one in place) for place in (adept.said(), adept.other.dms)]
    assert heard == [posts, dms]


async def test_a_welcome_that_discord_dropped_is_tried_again(table):
    table.env.inject_error("POST", "/channels/*/messages", status=429)
    await table.add_the_bot()
    assert not welcomes(table)
    for _ in range(2):
        await table.wait(minutes=1)
    assert len(welcomes(table)) == 1


async def test_a_bot_is_no_gm(table):
    card, bot = await asked(table), table.join("Dice bot")
    table.env.backend.get_user(bot.id).bot = True
    assert "is a bot" in await table.gm.pick(card, "Who are the GMs", table.gm, bot)
    await start(table, card)
    assert "A bot can't be a GM" in await table.gm.run("campaign edit", add_gm=bot)
    assert str(bot.id) not in await table.gm.run("campaign show")


async def test_setup_removes_the_channel_of_one_that_was_cut_short_and_no_other(table):
    await start(table, await asked(table))
    in_use = table.bot.get_channel(table.gm_channel.id)
    alike = {"topic": in_use.topic, "overwrites": in_use.overwrites}
    stray, old = [await in_use.guild.create_text_channel(in_use.name, **alike) for _ in range(2)]
    await old.send("A whisper from a campaign that has ended")
    theirs = table.private_channel("gm-whispers", table.gm_role)
    await table.gm.run("campaign setup", table.guild.create_text_channel("two"), name="Two", rules="jar")
    left = {one.id for one in await in_use.guild.fetch_channels()}
    assert stray.id not in left and {in_use.id, old.id, theirs.id} <= left


async def test_the_gm_hears_of_a_trusted_newcomer_with_nothing_to_do(table):
    await start(table, await asked(table, "Slow research and secret checks (adept)"))
    invitation = table.said()[-1]
    await table.gm.run("campaign rules", setting="trust_new_characters", value="on")
    quote = await table.player.fill(
        invitation, "Make my character", name="Ilse", level="5", intelligence="18"
    )
    assert not (await table.player.press(quote, "Confirm")).offers("Roll a spellbook")
    await table.gm.press(await table.gm.press(table.whispers[-1], "Roll a spellbook"), "Confirm")
    assert (await table.player.run("downtime status")).offers("Identify")
