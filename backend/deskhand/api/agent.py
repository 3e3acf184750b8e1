"""The AG-UI endpoint."""

from ag_ui.core import RunAgentInput, TextPart, UserMessage
from fastapi import APIRouter, Response

from deskhand.api.services import Calling, Provided
from deskhand.api.streams import EVENT_STREAM, LastEventId, event_stream
from deskhand.kit.errors import InvalidInputError
from deskhand.turns.admission import TurnRequest

router = APIRouter(tags=["chat"])


@router.post("/api/agent", response_class=Response, responses=EVENT_STREAM)
async def run_agent(
    body: RunAgentInput, caller: Calling, services: Provided, after: LastEventId = 0
) -> Response:
    """Answers the last user message as AG-UI events. The same `runId` again replays that run."""
    run = await services.turns.start(caller.asker, _turn_request(body))
    return event_stream(services.event_log.follow_run(run, after))


def _turn_request(body: RunAgentInput) -> TurnRequest:
    if body.resume:
        raise InvalidInputError("nothing_to_resume", "`resume` names no open interrupt.")
    message = next((m for m in reversed(body.messages) if isinstance(m, UserMessage)), None)
    if message is None:
        raise InvalidInputError("empty_message", "`messages` holds no user message to answer.")
    return TurnRequest(body.thread_id, body.run_id, message.id, _text_of(message))


def _text_of(message: UserMessage) -> str:
    if isinstance(message.content, str):
        return message.content
    texts = [part.text for part in message.content if isinstance(part, TextPart)]
    if len(texts) < len(message.content):
        raise InvalidInputError("unsupported_content", "Only text can be sent, not attachments.")
    return "\n".join(texts)
