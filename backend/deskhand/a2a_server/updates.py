"""A stream: a task as it first stood, and then what changes in it."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

from a2a.helpers import new_text_part
from a2a.types import a2a_pb2 as a2a

from deskhand.a2a_server.rendering import MARKDOWN, REPLY

Update = a2a.TaskStatusUpdateEvent | a2a.TaskArtifactUpdateEvent


async def as_stream(versions: AsyncGenerator[a2a.Task]) -> AsyncGenerator[a2a.Task | Update]:
    async with aclosing(versions):
        before = await anext(versions)
        yield before
        async for now in versions:
            for update in _changes(before, now):
                update.task_id, update.context_id = now.id, now.context_id
                yield update
            before = now


def _changes(before: a2a.Task, now: a2a.Task) -> Iterator[Update]:
    is_whole = now.status.state != a2a.TASK_STATE_WORKING
    sent = {artifact.artifact_id: artifact for artifact in before.artifacts}
    for artifact in now.artifacts:
        earlier = sent.pop(artifact.artifact_id, None)
        if artifact.name != REPLY:
            if artifact != earlier:
                yield a2a.TaskArtifactUpdateEvent(artifact=artifact, last_chunk=True)
        elif artifact != earlier or (is_whole and _is_being_written(artifact, before)):
            yield _chunk(earlier, artifact, is_whole)
    for withdrawn in sent.values():
        yield _chunk(None, _with_text(withdrawn, ""), is_whole)
    if now.status != before.status:
        yield a2a.TaskStatusUpdateEvent(status=now.status)


def _is_being_written(reply: a2a.Artifact, task: a2a.Task) -> bool:
    latest = [artifact for artifact in task.artifacts if artifact.name == REPLY][-1]
    return task.status.state == a2a.TASK_STATE_WORKING and reply == latest


def _chunk(earlier: a2a.Artifact | None, reply: a2a.Artifact, is_last: bool) -> Update:
    """Without `append`, a chunk replaces the artifact, and that is how text is taken back."""
    text = reply.parts[0].text
    if earlier and text.startswith(sent := earlier.parts[0].text):
        rest = _with_text(reply, text.removeprefix(sent))
        return a2a.TaskArtifactUpdateEvent(artifact=rest, append=True, last_chunk=is_last)
    return a2a.TaskArtifactUpdateEvent(artifact=reply, last_chunk=is_last)


def _with_text(reply: a2a.Artifact, text: str) -> a2a.Artifact:
    parts = [new_text_part(text, MARKDOWN)]
    return a2a.Artifact(artifact_id=reply.artifact_id, name=reply.name, parts=parts)
