"""A task's progress in A2A's terms."""

from collections.abc import Iterator

from a2a.helpers import new_data_part, new_text_part
from a2a.types import a2a_pb2 as a2a

from deskhand.a2a_server.progress import Progress, TaskRun
from deskhand.business.wording import Wording
from deskhand.conversations.transcript import Json

REPLY, MARKDOWN, PLAIN, JSON = "reply", "text/markdown", "text/plain", "application/json"


def render(progress: Progress, wording: Wording) -> a2a.Task:
    task = a2a.Task(id=str(progress.task_id), context_id=progress.task_id.context_id)
    task.status.state = progress.state
    task.status.timestamp.FromMilliseconds(progress.updated_ms)
    for number, run in enumerate(progress.runs, 1):
        task.artifacts.extend([*_reply(run, number, wording), *_cards(run)])
        for said in run.started["input"]["messages"]:
            parts = [new_text_part(said["content"])]
            task.history.append(_message(task, said["id"], a2a.ROLE_USER, parts))
    if parts := _explanation(progress, wording):
        key = f"{progress.runs[-1].id}!{progress.state}"
        task.status.message.CopyFrom(_message(task, key, a2a.ROLE_AGENT, parts))
    return task


def _reply(run: TaskRun, number: int, wording: Wording) -> Iterator[a2a.Artifact]:
    said = [m for m in run.transcript.streamed if m["role"] == "assistant" and "content" in m]
    if text := "\n\n".join([*(m["content"] for m in said), *_handoff_news(run, wording)]):
        parts = [new_text_part(text, MARKDOWN)]
        reply = a2a.Artifact(artifact_id=f"{REPLY}-{number}", name=REPLY, parts=parts)
        if said and "name" in said[0]:
            reply.metadata["staffName"] = said[0]["name"]
        yield reply


def _handoff_news(run: TaskRun, wording: Wording) -> list[str]:
    is_relayed = run.started["input"]["messages"] and run.transcript.state.get("owner") == "staff"
    if is_relayed or (run.ending or {}).get("metadata") == {"stoppedBy": "staff"}:
        return [wording.say("handoff.taken_over")]
    return [notice["text"] for notice in run.transcript.activities("handoff")]


def _cards(run: TaskRun) -> Iterator[a2a.Artifact]:
    for message in run.transcript.streamed:
        if message["role"] == "activity" and _is_result(message):
            parts = [new_data_part(message["content"], JSON)]
            yield a2a.Artifact(artifact_id=message["id"], name=message["activityType"], parts=parts)


def _is_result(activity: Json) -> bool:
    """An action that is still open is a question, and so belongs to the status."""
    match activity["activityType"], activity["content"]:
        case ("guardrail", {"verdict": "passed"}) | ("action", {"status": "pending"}):
            return False
    return True


def _explanation(progress: Progress, wording: Wording) -> list[a2a.Part]:
    run = progress.runs[-1]
    if progress.is_dropped:
        return [new_text_part(wording.say("action_note.dropped"), PLAIN)]
    if run.ending is None:
        return []
    if progress.state == a2a.TASK_STATE_INPUT_REQUIRED:
        question = run.ending["outcome"]["interrupts"][0]
        card = run.transcript.activities("action")[-1]
        answers = [{"approve": card["id"]}, {"decline": card["id"]}]
        data = new_data_part(card | {"answers": answers}, JSON)
        return [new_text_part(question["message"], PLAIN), data]
    failure = [run.ending["message"]] if progress.state == a2a.TASK_STATE_FAILED else []
    return [new_text_part(text, PLAIN) for text in (*failure, *_handoff_news(run, wording))]


def _message(task: a2a.Task, key: str, role: a2a.Role, parts: list[a2a.Part]) -> a2a.Message:
    return a2a.Message(
        message_id=key, task_id=task.id, context_id=task.context_id, role=role, parts=parts
    )
