"""A small Discord on loopback, to which the real process connects. For tests and benchmarks only."""

import asyncio
import itertools
import re
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from discord import Permissions

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.rest import DEADLINE, Fault, Rest

COMMAND, BUTTON, AUTOCOMPLETE, FORM = 2, 3, 4, 5
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
_TEXT = ("content", "title", "description", "text")
_numbers = itertools.count(1 << 40)


def _nodes(tree):
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _nodes(branch)


@dataclass
class Message:
    channel_id: int
    body: dict
    id: int = field(default_factory=lambda: next(_numbers))
    at: float = field(default_factory=time.monotonic)

    @property
    def payload(self):
        return payloads.message(self.id, self.channel_id, self.body)

    @property
    def text(self):
        return "\n".join(node[key] for node in _nodes(self.body) for key in _TEXT if node.get(key))

    @property
    def buttons(self):
        pressed = (node for node in _nodes(self.body) if "custom_id" in node and "label" in node)
        return {node["label"]: node["custom_id"] for node in pressed}

    @property
    def boxes(self):
        """A form's, with what each shows."""
        return {
            node["custom_id"]: node.get("value") or "" for node in _nodes(self.body) if node.get("type") == 4
        }

    @property
    def files(self):
        """What can be downloaded. Beside components, Discord shows only the files that they name."""
        named = {node["url"].removeprefix("attachment://") for node in _nodes(self.body) if "url" in node}
        is_plain = not self.body.get("flags", 0) & COMPONENTS_V2
        return {name: one for name, one in self.body.get("files", {}).items() if is_plain or name in named}

    @property
    def descriptions(self):
        """What a screen reader says of each picture: in a gallery, or else as an attachment."""
        listed = {one["filename"]: one.get("description") for one in self.body.get("attachments", ())}
        shown = (node for node in _nodes(self.body) if "media" in node)
        return listed | {
            one["media"]["url"].removeprefix("attachment://"): one.get("description") for one in shown
        }


@dataclass
class Interaction:
    kind: int
    table: payloads.Table
    user_id: int
    deadline: float
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None
    replies: list[Message] = field(default_factory=list)
    _replied: asyncio.Event = field(default_factory=asyncio.Event)

    def receive(self, body):
        message = Message(self.table.channel, {**body, "flags": body.get("flags", 0) | EPHEMERAL})
        # That is no answer, and whether it comes depends on the machine's load.
        if "Still working on it" not in message.text:
            self.replies.append(message)
            self._replied.set()
        return message

    async def reply(self, patience=60):
        """What the user sees, or None if Discord would say that the interaction failed."""
        for seconds in (self.deadline, patience):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._replied.wait(), seconds)
            if self.replies or not self.acknowledged_at:
                break
        return self.replies[0] if self.replies else None

    @property
    def seconds(self):
        return self.replies[0].at - self.sent_at


class StandIn:
    def __init__(self, tables=(), *, latency=0.0, channel_window=5.0):
        self.latency = latency  # of each REST call
        self.channel_window = channel_window
        self.deadline = DEADLINE  # for a first response
        self.logins_left, self.logins_reset_in = 1000, 86_400.0
        self.guilds = defaultdict(list)
        self.channels = {}
        self.messages = defaultdict(list)  # by channel
        self.uploads = {}  # each file's bytes, by its id
        self.hidden = set()  # channels that the bot can't view
        self.closed_dms = set()  # users
        self.mentionable = set()  # roles
        self.owners = {}  # by server, where that is someone who matters
        self.roles = defaultdict(list)  # by server: those that `give_role` made, each with its one member
        self.made = defaultdict(list)  # by server: the channels that the bot made
        self.interactions = {}  # by token
        self.gateway, self.rest = Gateway(self), Rest(self)
        for table in tables:
            self.guilds[table.guild].append(table)
            self.channels |= {int(channel["id"]): channel for channel in payloads.channels(table)}

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)  # as Discord
        app.router.add_get("/gateway", self.gateway.serve)
        app.add_subapp("/api/v10", self.rest.app())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://127.0.0.1:{port}/api/v10", f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, route, status, times=1, *, after=False, code=0, saying="", held=None):
        self.rest.faults.append(Fault(route, status, times, after, code, saying, held))
        return self.rest.faults[-1]

    def guild(self, guild_id):
        tables = self.guilds[guild_id]
        wanted = [key for table in tables for key in (table.channel, table.gm_channel)] + self.made[guild_id]
        channels = [self.channels[key] for key in wanted if key in self.channels]
        guild = payloads.guild(tables, channels, self.mentionable)
        guild["roles"] += [role for role, _ in self.roles[guild_id]]
        bot = self.member(guild_id, payloads.APPLICATION)
        return guild | {"owner_id": str(self.owners.get(guild_id, 1)), "members": [bot]}

    def give_role(self, guild_id, user_id, rights):
        """Call it before the bot connects."""
        role = {"id": str(next(_numbers)), "name": "A role", "permissions": str(rights.value), "position": 2}
        tags = {"tags": {"bot_id": str(user_id)}} if user_id == payloads.APPLICATION else {}
        self.roles[guild_id].append((role | tags, user_id))

    def member(self, guild_id, user_id):
        member = payloads.member(user_id, self.guilds.get(guild_id, ()))
        for role, holder in self.roles[guild_id]:
            if holder == user_id:
                member["roles"].append(role["id"])
                member["permissions"] = str(int(member["permissions"]) | int(role["permissions"]))
        return member

    def rights(self, user_id, channel_id):
        """As Discord does: from roles, then the overwrites for everyone, for roles and for the member."""
        channel = self.channels[channel_id]
        everyone = channel["guild_id"]
        member = self.member(int(everyone), user_id)
        rights = int(member["permissions"])
        if Permissions(rights).administrator or user_id == self.owners.get(int(everyone), 1):
            return Permissions.all()
        for kind, whom in ((0, [everyone]), (0, member["roles"]), (1, [str(user_id)])):
            rules = [
                r for r in channel["permission_overwrites"] if r["type"] == kind and str(r["id"]) in whom
            ]
            for rule in rules:
                rights &= ~int(rule["deny"])
            for rule in rules:
                rights |= int(rule["allow"])
        return Permissions(rights if rights & payloads.VIEW else 0)

    async def create_channel(self, guild_id, body):
        channel = {"id": str(next(_numbers)), "guild_id": str(guild_id), "position": 0, **body}
        self.channels[int(channel["id"])] = channel
        self.made[guild_id].append(int(channel["id"]))
        await self.gateway.dispatch(guild_id, "CHANNEL_CREATE", channel)
        return channel

    def upload(self, name, content):
        """Returns the file as a command's option."""
        number = next(_numbers)
        self.uploads[number], url = content, f"{self.api_url}/attachments/{number}/{name}"
        described = {"id": str(number), "filename": name, "size": len(content), "url": url, "proxy_url": url}
        return payloads.Thing("attachments", described)

    def pinged(self, message):
        """The users and roles that Discord would notify. A mention in an embed notifies nobody."""
        text = "\n".join(node.get("content") or "" for node in _nodes(message.body))
        allowed = message.body.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
        found = (
            {"everyone"} if "everyone" in allowed["parse"] and re.search("@everyone|@here", text) else set()
        )
        for sign, number in re.findall(r"(?<!\\)<@(&?)(\d+)>", text):
            kind = "roles" if sign else "users"
            if kind in allowed["parse"] or number in map(str, allowed.get(kind, ())):
                found |= {int(number)} if kind == "users" or int(number) in self.mentionable else set()
        return found

    def post(self, channel_id, body):
        self.messages[channel_id].append(Message(channel_id, body))
        return self.messages[channel_id][-1]

    async def slash(self, table, user_id, command, /, **options):
        return await self._interact(COMMAND, table, user_id, payloads.command(command, options))

    async def complete(self, table, user_id, command, option, typed):
        data = payloads.command(command, {option: typed}, focused=option)
        return await self._interact(AUTOCOMPLETE, table, user_id, data)

    async def press(self, table, user_id, message, label):
        assert label in message.buttons, message.text
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return await self._interact(BUTTON, table, user_id, data, message)

    async def pick(self, table, user_id, message, prompt, *values):
        (menu,) = (node for node in _nodes(message.body) if node.get("placeholder", "").startswith(prompt))
        data = {"component_type": menu["type"], "custom_id": menu["custom_id"], "values": list(values)}
        return await self._interact(BUTTON, table, user_id, data, message)

    async def submit(self, table, user_id, message, form, /, **answers):
        """Sends the form that a button of `message` opened. A file is a `Thing`."""
        boxes, resolved = [], {}
        for key, value in (form.boxes | answers).items():
            box = {"type": 4, "custom_id": key, "value": value}
            if isinstance(value, payloads.Thing):
                box = {"type": 19, "custom_id": key, "values": [value.payload["id"]]}
                resolved = {value.kind: {value.payload["id"]: value.payload}}
            boxes.append({"type": 18, "component": box})
        data = {"custom_id": form.body["custom_id"], "components": boxes, "resolved": resolved}
        return await self._interact(FORM, table, user_id, data, message)

    async def _interact(self, kind, table, user_id, data, message=None):
        token = f"interaction-token-{secrets.token_hex(8)}"
        event = payloads.interaction(next(_numbers), token, kind, table, data)
        event["member"] = self.member(table.guild, user_id)
        if message:
            event["message"] = message.payload
            if "guild_id" in (channel := self.channels.get(message.channel_id, ())):
                event |= {"channel_id": channel["id"], "channel": channel}
        interaction = self.interactions[token] = Interaction(kind, table, user_id, self.deadline)
        await self.gateway.dispatch(table.guild, "INTERACTION_CREATE", event)
        return interaction
