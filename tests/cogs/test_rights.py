"""Every GM command, button and autocomplete, tried by a player and by another campaign's GM.

The lists here name what is open to players, so anything new counts as the GM's until it is added to them.
"""

import inspect

import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands
from sqlalchemy import select

from bot.demo.screens import Screen
from cogs.ui import buttons, drawing
from models import tables
from services.core.cards import NO_CAMPAIGN, Button
from services.core.transactions import GM_ONLY, NOT_YOURS
from tests.support.scenes import attached, copying, researching

PLAYERS_GROUPS = {"wizard", "research", "learn", "scroll", "grimoire", "downtime", "help", "privacy"}
PLAYERS_GROUPS |= {"party"}
PLAYERS_COMMANDS = {"gear list", "gear use", "gear give", "gear shop", "gear buy", "gear sell"}
PLAYERS_COMMANDS |= {"spell list", "spell show", "teacher list", "campaign show", "campaign use"}
PLAYERS_COMMANDS |= {"campaign chronicle"}
PLAYERS_COMMANDS |= {"activity list", "activity show"}
PLAYERS_ACTIONS = {
    "share",
    "share-post",
    "do",
    "choose",
    "confirm",
    "cancel",
    "fill",
    "withdraw",
    "review",
    "status",
    "sheet",
}
PLAYERS_ACTIONS |= {"ask", "ask-form", "home-move"}
PLAYERS_ACTIONS |= {"queue", "go-on", "tick", "week-news", "help"}
PLAYERS_ACTIONS |= {"import-choice", "chronicle", "chronicle-pdf"}
PLAYERS_ACTIONS |= {"open-shop", "shop", "shop-category", "shop-search"}
PLAYERS_ACTIONS |= {"library", "tome", "pack", "packing", "print"}
PLAYERS_ACTIONS |= {"journal", "journal-csv", "privacy", "export-me", "erase-me", "erase-me-now"}
PLAYERS_ACTIONS |= {"make-character", "activity-list"}
OF_NO_CAMPAIGN = {"setup", "setup-pick", "setup-type", "setup-start"}  # see test_welcome.py
# Anyone may read the house rules, and look up a time zone.
PUBLIC_SUGGESTIONS = {"timezone", "setting", "value"}
TYPED = {
    "wizard": "Mirela",
    "spell": "Quiet Hinge",
    "item": "Primer",
    "time": "6pm",
    "setting": "quiet",
    "value": "on",
}


@pytest.fixture(params=["a player", "another campaign's GM"])
async def outsider(request, table):
    await copying(table)
    await table.gm.run("teacher add", name="Marrowby", spells="Dry Ink", level=9)
    if request.param == "a player":
        return table.player
    role = table.guild.create_role("Rival GM")
    owner = table.join("Owner", role, table.gm_role)
    place = {
        "where": table.guild.create_text_channel("rivals"),
        "gm_channel": table.private_channel("theirs", role),
    }
    assert not (
        await owner.run("campaign setup", name="Saltmarsh", rules="adept", gm_role=role, **place)
    ).refused
    return table.join("Rival", role)


def gm_commands(table):
    return [
        command
        for command in table.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (command.root_parent or command).name not in PLAYERS_GROUPS
        and command.qualified_name not in PLAYERS_COMMANDS
    ]


def sample(table, option):
    if option.choices:
        return option.choices[0].value
    return {
        Type.integer: max(option.min_value or 1, 1),
        Type.boolean: True,
        Type.role: table.gm_role,
        Type.channel: table.channel,
        Type.user: table.other,
        Type.attachment: ("spells.csv", b"name,level\nWard,1\n"),
    }.get(option.type, TYPED.get(option.name, "Anything"))


async def everything_stored(table):
    async with table.bot.store.database.read() as connection:
        return {
            name: (await connection.execute(select(one))).all()
            for name, one in tables.metadata.tables.items()
        }


async def test_every_gm_command_is_refused(table, outsider):
    before, commands = await everything_stored(table), gm_commands(table)
    assert {"gm undo", "gm journal", "item add", "campaign edit"} <= {c.qualified_name for c in commands}
    for command in commands:
        name = command.qualified_name
        options = {o.name: sample(table, o) for o in command.parameters if o.required or o.name in TYPED}
        reply = await outsider.run(name, **options)
        # A GM may found a campaign, though never in the channel of another.
        reasons = (GM_ONLY, "needs the Manage Server permission", "already belongs to a campaign")
        assert reply.refused and any(reason in reply for reason in reasons), (name, reply)
    assert await everything_stored(table) == before


async def test_no_gm_autocomplete_suggests_anything(table, outsider):
    options = [
        (command.qualified_name, option.name)
        for command in gm_commands(table)
        for option in command.parameters
        if option.autocomplete and option.name not in PUBLIC_SUGGESTIONS
    ]
    assert await table.gm.suggestions("gm lead", "spell", "Quiet") == ["Quiet Hinge (level 1)"]
    assert len(options) > 15
    for name, option in options:
        assert await outsider.suggestions(name, option) == [], (name, option)


async def test_every_gm_button_is_refused(table, outsider):
    await researching(table, wizard="Osric")
    await table.gm.run("gm grant", wizard="Osric", hours=200)
    await table.other.confirm("research work")  # whispers tangents, each with a button for a lead
    await table.other.confirm("wizard levelup")
    export = attached(table, await table.gm.run("campaign export"))
    await table.gm.run("campaign import", file=("emberfall.json", export.encode()))
    for command in ("gm inbox", "gm dashboard", "gm advance", "gm journal", "campaign delete"):
        await table.gm.run(command)
    for command in ("gm undo", "wizard retire"):
        await table.gm.run(command, wizard="Osric")
    drawn = {
        target for screen in (*table.gm.seen[-8:], *table.whispers) for target in screen.buttons.values()
    }
    assert any(":gm.lead:" in target for target in drawn)
    _, _, campaign_id, request_id = table.whispers[-1].button("Approve").split(":")
    made_up = {
        ":".join(
            [
                "sw",
                name,
                campaign_id,
                *[request_id] * needed(action),
            ]
        )
        for name, action in buttons._ACTIONS.items()
        if name not in PLAYERS_ACTIONS | OF_NO_CAMPAIGN | {target.split(":")[1] for target in drawn}
    }

    before, targets = await everything_stored(table), sorted(drawn | made_up)
    for first in range(0, len(targets), drawing.BUTTONS):
        screen = await posted(table, targets[first : first + drawing.BUTTONS])
        for label, target in screen.buttons.items():
            reply = await outsider.press(screen, label)
            assert reply.refused, (target, reply)
            # An import's preview belongs to no campaign yet, and to others it is as if it weren't there.
            assert reply.text in (GM_ONLY, NOT_YOURS) or target.split(":")[2] == NO_CAMPAIGN, (target, reply)
    assert await everything_stored(table) == before


async def test_a_form_is_refused_to_someone_who_was_a_gm_when_it_opened(adept):
    await adept.other.confirm("wizard levelup")
    inbox = await adept.gm.run("gm inbox")
    form = await adept.gm.member.click(inbox.message, custom_id=inbox.button("1) Reject"))
    await adept.bot.http.remove_role(adept.guild.id, adept.gm.id, adept.gm_role.id)
    await adept.env.settle()
    result = await adept.gm.member.submit_modal(form, {"reason": "No."})
    assert GM_ONLY in Screen.of(result.followups[-1])
    assert "Waits on others" in await adept.other.run("downtime status")


def needed(action):
    """How many arguments a button gives it, after the store and the caller, or the interaction."""
    given = 1 if action.on_discord and not action.opener else 2
    parameters = list(inspect.signature(action.opener or action.service).parameters.values())[given:]
    return sum(one.default is one.empty and one.kind is one.POSITIONAL_OR_KEYWORD for one in parameters)


async def posted(table, targets):
    """The buttons, put where anyone can press them."""
    view = drawing.view(Button(label=f"{number})", target=target) for number, target in enumerate(targets))
    await table.bot.get_channel(table.channel.id).send("Buttons", view=view)
    await table.env.settle()
    return table.said()[-1]
