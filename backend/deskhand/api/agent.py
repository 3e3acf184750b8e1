"""The AG-UI endpoint."""

from collections.abc import Sequence

from ag_ui import core as agui
from fastapi import APIRouter, Response

from deskhand.api.services import Calling, Provided
from deskhand.api.streams import EVENT_STREAM, LastEventId, event_stream
from deskhand.kit.errors import InvalidInputError
from deskhand.turns.requests import Message, Resume, TurnRequest

router = APIRouter(tags=["chat"])


@router.post("/api/agent", response_class=Response, responses=EVENT_STREAM)
async def run_agent(
    body: agui.RunAgentInput, caller: Calling, services: Provided, after: LastEventId = 0
) -> Response:
    """Answers the last user message, or an interrupt, as AG-UI events. The same `runId` again
    replays that run."""
    run = await services.turns.start(caller.asker, _turn_request(body))
    return event_stream(services.event_log.follow_run(run, after))


def _turn_request(body: agui.RunAgentInput) -> TurnRequest:
    if not body.resume:
        return TurnRequest(body.thread_id, body.run_id, _last_from_user(body.messages))
    resume = _resume(body.resume)
    # What stands before the assistant's last words is history.
    message = _last_from_user(body.messages[-1:]) if resume.answer == "cancelled" else None
    return TurnRequest(body.thread_id, body.run_id, message, resume)


def _resume(entries: Sequence[agui.ResumeEntry]) -> Resume:
    entry, *others = entries
    if others:
        raise InvalidInputError("nothing_to_resume", "Only one interrupt is ever open.")
    if entry.status == "cancelled":
        return Resume(entry.interrupt_id, "cancelled")
    is_approved = isinstance(entry.payload, dict) and entry.payload.get("approved") is True
    return Resume(entry.interrupt_id, "approved" if is_approved else "declined")


def _last_from_user(messages: Sequence[agui.Message]) -> Message | None:
    last = next((m for m in reversed(messages) if isinstance(m, agui.UserMessage)), None)
    return Message(last.id, _text_of(last)) if last else None


def _text_of(message: agui.UserMessage) -> str:
    if isinstance(message.content, str):
        return message.content
    texts = [part.text for part in message.content if isinstance(part, agui.TextPart)]
    if len(texts) < len(message.content):
        raise InvalidInputError("unsupported_content", "Only text can be sent, not attachments.")
    return "\n".join(texts)
