"""Servers on the stand-in, and Discord's JSON for them."""

from dataclasses import dataclass

import discord

APPLICATION = 4242
TOKEN = "stand-in.bot-token.never-logged"
PLAYERS = 4
VIEW = discord.Permissions(view_channel=True).value
EVERYDAY = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
).value
MANAGER = EVERYDAY | discord.Permissions(manage_guild=True).value
LONG_AGO = "2026-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class Thing:
    """An option that is a role or a file."""

    kind: str  # as in an interaction's resolved data
    payload: dict


@dataclass(frozen=True)
class Table:
    """One campaign's place: two channels, a GM and players. Every id follows from the two numbers."""

    server: int
    seat: int = 0

    @property
    def guild(self):
        return (1_000_000 + self.server) << 22

    @property
    def channel(self):
        return self.guild + 100 * (self.seat + 1)

    @property
    def gm_channel(self):
        return self.channel + 1

    @property
    def gm_role(self):
        return self.channel + 2

    @property
    def gm(self):
        return self.channel + 3

    @property
    def players(self):
        return range(self.channel + 10, self.channel + 10 + PLAYERS)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION,
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Spellwright",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def member(user_id, tables):
    roles = [str(table.gm_role) for table in tables if table.gm == user_id]
    return {
        "user": user(user_id),
        "roles": roles,
        "joined_at": LONG_AGO,
        "flags": 0,
        "permissions": str(MANAGER if roles else EVERYDAY),
    }


def channels(table):
    private = [
        {"id": str(table.guild), "type": 0, "allow": "0", "deny": str(VIEW)},
        {"id": str(table.gm_role), "type": 0, "allow": str(VIEW), "deny": "0"},
        {"id": str(APPLICATION), "type": 1, "allow": str(VIEW), "deny": "0"},
    ]
    common = {"type": 0, "guild_id": str(table.guild), "position": 0}
    return [
        {"id": str(table.channel), "name": "table", "permission_overwrites": [], **common},
        {"id": str(table.gm_channel), "name": "gm", "permission_overwrites": private, **common},
    ]


def gm_role(table, *, mentionable=False):
    role = {"id": str(table.gm_role), "name": "GM", "permissions": "0", "position": 1}
    return role | {"mentionable": mentionable}


def guild(tables, its_channels, mentionable=()):
    guild_id = str(tables[0].guild)
    roles = [{"id": guild_id, "name": "@everyone", "permissions": str(EVERYDAY)}]
    roles += [gm_role(table, mentionable=table.gm_role in mentionable) for table in tables]
    return {
        "id": guild_id,
        "name": f"Server {tables[0].server}",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2 + len(tables) * (PLAYERS + 1),
        "roles": roles,
        "channels": its_channels,
    }


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
    }


def interaction(number, token, kind, table, data):
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": token,
        "version": 1,
        "guild_id": str(table.guild),
        "guild": {"id": str(table.guild), "locale": "en-US", "features": []},
        "channel_id": str(table.channel),
        "channel": channels(table)[0],
        "app_permissions": str(EVERYDAY),
        "attachment_size_limit": 10 << 20,
        "context": 0,
        "data": data,
    }


def command(name, options, focused=None):
    """An option is text, a whole number, true or false, or a `Thing`."""
    top, *subcommands = name.split()
    given, resolved = [], {}
    for key, value in options.items():
        kind, sent = {bool: 5, int: 4}.get(type(value), 3), value
        if isinstance(value, Thing):
            kind, sent = {"roles": 8, "attachments": 11}[value.kind], value.payload["id"]
            resolved.setdefault(value.kind, {})[sent] = value.payload
        given.append({"name": key, "type": kind, "value": sent, "focused": key == focused})
    for subcommand in subcommands:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}
