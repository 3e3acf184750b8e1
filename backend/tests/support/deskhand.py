"""A real Deskhand on a loopback port, and a client that talks to it as a page would."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import uuid4

import httpx2

from deskhand.app.assembly import assemble
from deskhand.app.server import Server, reserve
from deskhand.business.environment import Environment
from deskhand.kit.logging import configure_logging

TERMINAL = ("RUN_FINISHED", "RUN_ERROR")


@asynccontextmanager
async def serving(site, **settings):
    """Yields a Host. Settings are those of Environment; the real environment is ignored."""
    configure_logging()
    environment = Environment.model_construct(**settings)
    with reserve("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with assemble(site, environment) as deskhand, connect(url) as host:
            host.deskhand = deskhand
            ready = asyncio.Event()
            host.server = server = Server(deskhand, ready.set)
            task = asyncio.create_task(server.serve([listener]))
            await ready.wait()
            try:
                yield host
            finally:
                server.should_exit = True
                await task


@asynccontextmanager
async def connect(url):
    async with httpx2.AsyncClient(base_url=url, timeout=30, trust_env=False) as http:
        yield Host(http)


class Host:
    def __init__(self, http):
        self.http = http

    async def visitor(self, identity=None):
        body = {"identity": identity} if identity else {}
        response = await self.http.post("/api/visitors", json=body)
        response.raise_for_status()
        return Shopper(self.http, response.json()["token"])

    async def demo_identity(self, customer="C001"):
        response = await self.http.post("/api/demo/identity", json={"customerId": customer})
        return response.json()["identity"]

    async def john(self):
        return await self.visitor(await self.demo_identity())


class Shopper:
    def __init__(self, http, token, thread=None):
        self.http = http
        self.headers = {"Authorization": f"Bearer {token}"}
        self.thread = thread or str(uuid4())

    def body(self, text, run=None):
        message = {"id": str(uuid4()), "role": "user", "content": text}
        return {"threadId": self.thread, "runId": run or str(uuid4()), "messages": [message]}

    async def post(self, path, body=None):
        return await self.http.post(path, json=body, headers=self.headers)

    async def get(self, path):
        return await self.http.get(path, headers=self.headers)

    async def ask(self, text, run=None):
        return await self.send(self.body(text, run))

    def answer_body(self, action, *, approved=True, run=None, values=None):
        resume = {
            "interruptId": action["id"],
            "status": "resolved",
            "payload": {"approved": approved} | ({} if values is None else {"values": values}),
        }
        return self.body("", run) | {"messages": [], "resume": [resume]}

    async def approve(self, action, run=None, values=None):
        return await self.send(self.answer_body(action, run=run, values=values))

    async def send(self, body, after=None):
        async with self.stream("POST", "/api/agent", body, after) as stream:
            return await stream.to_the_end()

    def start(self, text, run=None):
        return self.stream("POST", "/api/agent", self.body(text, run))

    def follow(self, after=None):
        return self.stream("GET", f"/api/threads/{self.thread}/events", None, after)

    async def cancel(self):
        return await self.post(f"/api/threads/{self.thread}/cancel")

    @asynccontextmanager
    async def stream(self, method, path, body, after=None):
        headers = self.headers | ({} if after is None else {"Last-Event-ID": str(after)})
        async with self.http.stream(method, path, json=body, headers=headers) as response:
            assert response.status_code == 200, await response.aread()
            yield Stream(response)


class Stream:
    def __init__(self, response):
        self.response = response
        self.seen = Events([], [])
        self._lines = response.aiter_lines()

    async def until(self, *kinds):
        """Reads up to the next event of one of these types, or to the end of the stream."""
        async for line in self._lines:
            if line.startswith("id: "):
                self.seen.ids.append(int(line[4:]))
            elif line.startswith("data: "):
                self.seen.events.append(json.loads(line[6:]))
                if self.seen.events[-1]["type"] in kinds:
                    break
        return self.seen

    async def to_the_end(self):
        return await self.until()


@dataclass
class Events:
    ids: list
    events: list

    @property
    def types(self):
        return [event["type"] for event in self.events]

    @property
    def last(self):
        return self.events[-1]

    @property
    def raw(self):
        return json.dumps(self.events, ensure_ascii=False)

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def text(self):
        """What stays on screen, without its bold marks."""
        messages = {}
        for event in self.events:
            if event["type"] == "TEXT_MESSAGE_CONTENT":
                messages[event["messageId"]] = messages.get(event["messageId"], "") + event["delta"]
            elif event["type"] == "MESSAGES_SNAPSHOT":
                kept = {message["id"] for message in event["messages"]}
                messages = {key: text for key, text in messages.items() if key in kept}
        return "\n\n".join(messages.values()).replace("**", "")

    @property
    def calls(self):
        pairs = zip(self.of("TOOL_CALL_START"), self.of("TOOL_CALL_ARGS"), strict=True)
        return [(start["toolCallName"], json.loads(args["delta"])) for start, args in pairs]

    @property
    def state(self):
        state = dict(self.of("STATE_SNAPSHOT")[-1]["snapshot"])
        for event in self.of("STATE_DELTA"):
            state |= {change["path"][1:]: change["value"] for change in event["delta"]}
        return state

    def activities(self, kind):
        return [e["content"] for e in self.of("ACTIVITY_SNAPSHOT") if e["activityType"] == kind]

    @property
    def action(self):
        """The last card, if there is one."""
        return next(reversed(self.activities("action")), None)

    def ids_in(self, kind):
        return [item["id"] for content in self.activities(kind) for item in content["items"]]

    @property
    def verdicts(self):
        """Those that are not a plain pass."""
        return [
            (verdict["stage"], verdict["guard"], verdict["verdict"])
            for verdict in self.activities("guardrail")
            if verdict["verdict"] != "passed"
        ]


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
