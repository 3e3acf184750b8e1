"""An agent made with the A2A SDK alone, on loopback. A test sets what it `plays`."""

import asyncio
from contextlib import asynccontextmanager

from a2a.helpers import get_data_parts, new_data_part, new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import a2a_pb2 as a2a
from starlette.applications import Starlette

from tests.support.loopback import on_this_loop

REPAIR = "Can I book a bicycle repair?"
REPAIRS = a2a.AgentSkill(
    id="repairs",
    name="Bicycle repairs",
    description="Books bicycle repairs at the workshop.",
    tags=["repairs"],
    examples=[REPAIR, "My bicycle has a flat tyre", "When can the workshop service my bike?"],
)


def parts(*said):
    return [new_text_part(each) if isinstance(each, str) else new_data_part(each) for each in said]


class PlainAgent(AgentExecutor):
    def __init__(self, streaming):
        # A port on which nothing listens: a client that followed the card would fail.
        there = a2a.AgentInterface(
            url="http://127.0.0.1:0/rpc", protocol_binding="JSONRPC", protocol_version="1.0"
        )
        self.card = a2a.AgentCard(
            name="Workshop",
            description="A bicycle workshop.",
            version="1",
            supported_interfaces=[there],
            capabilities=a2a.AgentCapabilities(streaming=streaming),
            default_input_modes=["text/plain"],
            default_output_modes=["text/plain"],
            skills=[REPAIRS],
        )
        self.handlers = []
        self.reset()

    def reset(self):
        self.heard, self.script, self.instead = [], [], None
        self.cancelled, self.working = asyncio.Queue(), asyncio.Event()
        handler = DefaultRequestHandler(self, InMemoryTaskStore(), self.card)
        self.handlers.append(handler)
        routes = [*create_agent_card_routes(self.card), *create_jsonrpc_routes(handler, "/rpc")]
        self._application = Starlette(routes=routes)

    def plays(self, *script):
        """For each message, an async function of its task's updater."""
        self.script += script

    async def __call__(self, scope, receive, send):
        await (self.instead or self._application)(scope, receive, send)

    async def execute(self, context, event_queue):
        context.data = get_data_parts(context.message.parts)
        context.headers = context.call_context.state["headers"]
        self.heard.append(context)
        play = self.script.pop(0)
        if isinstance(play, a2a.Message):
            play.context_id = context.context_id
            return await event_queue.enqueue_event(play)
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        await task.start_work()
        self.working.set()
        return await play(task)

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()
        self.cancelled.put_nowait(context.task_id)


def says(*said):
    return lambda task: task.complete(task.new_agent_message(parts(*said)))


def asks(*said):
    return lambda task: task.requires_input(task.new_agent_message(parts(*said)))


async def hangs(_task):
    await asyncio.Event().wait()


@asynccontextmanager
async def plain_agent(*, streaming=True):
    agent = PlainAgent(streaming)
    options = {"interface": "asgi3", "lifespan": "off", "timeout_graceful_shutdown": 1}
    try:
        async with on_this_loop(agent, log_level="critical", **options) as agent.url:
            yield agent
    finally:
        for handler in agent.handlers:
            await handler.aclose()


def workshop(agent, more=""):
    return f'[specialists.workshop]\nagent = "{agent.url}"\n{more}\n'
