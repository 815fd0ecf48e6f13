"""The stand-in's REST routes, with Discord's deadline, rate limits and nonces, and faults on demand."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.wire import payloads

DEADLINE = 3.0
NONCE_WINDOW = 180.0
GLOBAL_LIMIT = 50  # a second
CHANNEL_LIMIT = 5  # in each window
DEFERRALS = (5, 6)
BODY = web.RequestKey("body", object)


@dataclass
class Fault:
    route: str  # a handler's name: send, callback, reply
    status: int
    times: int
    after: bool  # the request takes effect, and only its answer is lost
    code: int = 0
    saying: str = ""  # only requests with this in their body
    held: asyncio.Event | None = None  # the request is on its way until this is set, and then succeeds
    met: list[str] = field(default_factory=list)  # the bodies of the requests


@dataclass
class Window:
    ends: float = 0.0
    used: int = 0

    def take(self, length):
        """Counts a request, and returns the seconds that are left."""
        now = time.monotonic()
        if now >= self.ends:
            self.ends, self.used = now + length, 0
        self.used += 1
        return self.ends - now


def answer(body, status=200, headers=None):
    # discord.py reads JSON only under this exact type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code, text):
    return answer({"code": code, "message": text}, status)


def too_many(wait, *, everywhere=False):
    return answer({"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}, 429)


async def _body(request):
    """A request's JSON. The files of a multipart one are added under "files", by name."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null")
    form = await request.post()
    files = {}
    for part in (part for part in form.values() if isinstance(part, web.FileField)):
        with part.file:
            files[part.filename] = part.file.read()
    return json.loads(form["payload_json"]) | {"files": files}


class Rest:
    def __init__(self, stand_in):
        self.stand_in = stand_in
        self.faults = []
        self.statuses = Counter()
        self.syncs = 0
        self.repeated_nonces = 0
        self.registered = []  # the commands
        self._nonces = {}
        self._global = Window()
        self._buckets = defaultdict(Window)

    def app(self):
        app = web.Application(middlewares=[self._front])
        app.add_routes(
            [
                web.get("/users/@me", self.me),
                web.get("/users/@me/guilds", self.guilds),
                web.get("/oauth2/applications/@me", self.application),
                web.get("/gateway/bot", self.gateway),
                web.get("/applications/{application}/commands", self.commands),
                web.put("/applications/{application}/commands", self.sync),
                web.get("/guilds/{guild}", self.guild),
                web.get("/guilds/{guild}/channels", self.guild_channels),
                web.post("/guilds/{guild}/channels", self.create_channel),
                web.post("/users/@me/channels", self.open_dm),
                web.get("/attachments/{number}/{name}", self.attachment),
                web.patch("/channels/{channel}/messages/{message}", self.edit),
                web.get("/guilds/{guild}/members/{user}", self.member),
                web.get("/channels/{channel}", self.channel),
                web.post("/channels/{channel}/messages", self.send),
                web.post("/interactions/{number}/{token}/callback", self.callback),
                web.patch("/webhooks/{application}/{token}/messages/{message}", self.reply),
                web.post("/webhooks/{application}/{token}", self.reply),
            ]
        )
        return app

    @web.middleware
    async def _front(self, request, handler):
        try:
            request[BODY] = await _body(request)
        except ConnectionError:
            return error(400, 0, "The bot died in the middle of a request")
        if self.stand_in.latency:
            await asyncio.sleep(self.stand_in.latency)
        route = getattr(request.match_info.handler, "__name__", "")
        due = (fault for fault in self.faults if fault.route == route and fault.times)
        if fault := next((fault for fault in due if fault.saying in str(request[BODY])), None):
            fault.times -= 1
            fault.met.append(str(request[BODY]))
        if fault and fault.held:
            await fault.held.wait()
            fault = None
        response = None if fault and not fault.after else self._gate(request)
        if response is None and (not fault or fault.after):
            response = await handler(request)
        if fault:
            response = (
                too_many(0.3) if fault.status == 429 else error(fault.status, fault.code, "A fault on demand")
            )
        self.statuses[response.status] += 1
        return response

    def _gate(self, request):
        if "token" in request.match_info or "name" in request.match_info:
            return None
        if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
            return error(401, 0, "401: Unauthorized")
        wait = self._global.take(1.0)
        return too_many(wait, everywhere=True) if self._global.used > GLOBAL_LIMIT else None

    async def me(self, request):
        return answer(payloads.user(payloads.APPLICATION))

    async def application(self, request):
        return answer(payloads.application())

    async def gateway(self, request):
        limit = {
            "total": 1000,
            "remaining": self.stand_in.logins_left,
            "reset_after": int(self.stand_in.logins_reset_in * 1000),
            "max_concurrency": 1,
        }
        shards = 1 + len(self.stand_in.guilds) // 1000
        return answer({"url": self.stand_in.gateway_url, "shards": shards, "session_start_limit": limit})

    async def commands(self, request):
        return answer(self.registered)

    async def sync(self, request):
        self.syncs += 1
        own = {"application_id": str(payloads.APPLICATION), "version": str(self.syncs)}
        self.registered = [{"id": str(n), **own, **one} for n, one in enumerate(request[BODY], 1)]
        return answer(self.registered)

    async def guilds(self, request):
        after, most = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        found = sorted(guild_id for guild_id in self.stand_in.guilds if guild_id > after)[:most]
        return answer([{"id": str(guild_id), "name": "Server"} for guild_id in found])

    async def guild(self, request):
        guild_id = int(request.match_info["guild"])
        if guild_id not in self.stand_in.guilds:
            return error(404, 10004, "Unknown Guild")
        return answer(self.stand_in.guild(guild_id) | {"channels": [], "members": []})

    async def guild_channels(self, request):
        channels = self.stand_in.guild(int(request.match_info["guild"]))["channels"]
        return answer([channel for channel in channels if int(channel["id"]) not in self.stand_in.hidden])

    async def create_channel(self, request):
        return answer(await self.stand_in.create_channel(int(request.match_info["guild"]), request[BODY]))

    async def open_dm(self, request):
        """A direct channel has its user's id."""
        user_id = int(request[BODY]["recipient_id"])
        self.stand_in.channels[user_id] = {
            "id": str(user_id),
            "type": 1,
            "recipients": [payloads.user(user_id)],
        }
        return answer(self.stand_in.channels[user_id])

    async def attachment(self, request):
        return web.Response(body=self.stand_in.uploads[int(request.match_info["number"])])

    async def edit(self, request):
        posted = self.stand_in.messages[int(request.match_info["channel"])]
        message = next(one for one in posted if one.id == int(request.match_info["message"]))
        message.body |= request[BODY]
        return answer(message.payload)

    async def member(self, request):
        return answer(self.stand_in.member(int(request.match_info["guild"]), int(request.match_info["user"])))

    async def channel(self, request):
        if int(request.match_info["channel"]) in self.stand_in.hidden:
            return error(403, 50001, "Missing Access")
        channel = self.stand_in.channels.get(int(request.match_info["channel"]))
        return answer(channel) if channel else error(404, 10003, "Unknown Channel")

    async def send(self, request):
        channel_id, body = int(request.match_info["channel"]), request[BODY]
        if channel_id in self.stand_in.closed_dms:
            return error(403, 50007, "Cannot send messages to this user")
        if channel_id not in self.stand_in.channels:
            return error(404, 10003, "Unknown Channel")
        if "guild_id" in self.stand_in.channels[channel_id]:
            may = self.stand_in.rights(payloads.APPLICATION, channel_id)
            if not may.send_messages or ("files" in body and not may.attach_files):
                return error(403, 50013, "Missing Permissions")
        bucket = self._buckets[channel_id]
        wait = bucket.take(self.stand_in.channel_window)
        if bucket.used > CHANNEL_LIMIT:
            return too_many(wait)
        message = self._nonces.get(body.get("nonce")) if body.get("enforce_nonce") else None
        if message and time.monotonic() - message.at < NONCE_WINDOW:
            self.repeated_nonces += 1
        else:
            message = self._nonces[body.get("nonce")] = self.stand_in.post(channel_id, body)
        headers = {
            "X-RateLimit-Bucket": "messages",
            "X-RateLimit-Limit": str(CHANNEL_LIMIT),
            "X-RateLimit-Remaining": str(CHANNEL_LIMIT - bucket.used),
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }
        return answer(message.payload, headers=headers)

    async def callback(self, request):
        interaction, body = self.stand_in.interactions[request.match_info["token"]], request[BODY]
        if interaction.acknowledged_at:
            return error(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - interaction.sent_at > interaction.deadline:
            return error(404, 10062, "Unknown interaction")
        interaction.acknowledged_at = time.monotonic()
        if body["type"] not in DEFERRALS:
            interaction.receive(body["data"])
        return answer({"interaction": {"id": request.match_info["number"], "type": interaction.kind}})

    async def reply(self, request):
        interaction = self.stand_in.interactions[request.match_info["token"]]
        if not interaction.acknowledged_at:
            return error(404, 10015, "Unknown Webhook")
        return answer(interaction.receive(request[BODY]).payload)
