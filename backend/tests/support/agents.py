"""Another agent, calling through the official A2A client."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import uuid4

import httpx2
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_data_parts, new_data_part, new_text_part
from a2a.server.tasks.task_manager import append_artifact_to_task
from a2a.types import a2a_pb2 as a2a

from tests.support.credentials import new_key, proof_of


@asynccontextmanager
async def calling(host, key=None, customer=None):
    key, url = key or await new_key(host), str(host.http.base_url).rstrip("/")
    proof = {"X-Deskhand-Identity": proof_of(customer)} if customer else {}
    headers = {"Authorization": f"Bearer {key}", **proof}
    async with httpx2.AsyncClient(headers=headers, timeout=30, trust_env=False) as http:
        configs = [ClientConfig(httpx_client=http, streaming=s) for s in (True, False)]
        yield Agent(key, *[await create_client(url, config) for config in configs])


def request(said, *, message_id=None, **ids):
    """`said` is text, the data of a data part, or a part."""
    make = {str: new_text_part, dict: new_data_part}.get(type(said), lambda part: part)
    key = message_id or str(uuid4())
    message = a2a.Message(message_id=key, role=a2a.ROLE_USER, parts=[make(said)], **ids)
    return a2a.SendMessageRequest(message=message)


@dataclass
class Agent:
    key: str
    streaming: object
    plain: object

    async def send(self, said, *, at_once=False, **ids):
        sending = request(said, **ids)
        sending.configuration.return_immediately = at_once
        (response,) = [response async for response in self.plain.send_message(sending)]
        return response.task

    def stream(self, said, **ids):
        return Following(self.streaming.send_message(request(said, **ids)))

    def subscribe(self, task):
        return Following(self.streaming.subscribe(a2a.SubscribeToTaskRequest(id=task.id)))

    async def get(self, task, **options):
        return await self.plain.get_task(a2a.GetTaskRequest(id=task.id, **options))

    async def cancel(self, task):
        return await self.plain.cancel_task(a2a.CancelTaskRequest(id=task.id))

    async def list(self, **query):
        return await self.plain.list_tasks(a2a.ListTasksRequest(**query))


class Following:
    """Adds a stream up to a task, by the SDK's own rules."""

    def __init__(self, stream):
        self._stream = stream
        self.task = a2a.Task()
        self.chunks = []

    async def until(self, is_enough=lambda task: False):
        async for event in self._stream:
            if event.HasField("task"):
                self.task = event.task
            elif event.HasField("status_update"):
                self.task.status.CopyFrom(event.status_update.status)
            else:
                self.chunks.append(event.artifact_update)
                append_artifact_to_task(self.task, event.artifact_update)
            if is_enough(self.task):
                break
        return self.task

    async def first(self):
        return await self.until(lambda task: True)


def state(task):
    return a2a.TaskState.Name(task.status.state).removeprefix("TASK_STATE_").lower()


def reply(task):
    replies = [artifact for artifact in task.artifacts if artifact.name == "reply"]
    return "".join(part.text for artifact in replies[-1:] for part in artifact.parts)


def cards(task, name):
    return [get_data_parts(a.parts)[0] for a in task.artifacts if a.name == name]


def offer(task):
    (card,) = get_data_parts(task.status.message.parts)
    return card
