"""The AG-UI endpoint."""

from fastapi import APIRouter, Response

from deskhand.api.run_input import RunAgentInput, turn_request
from deskhand.api.services import ANSWER_SEAT, Calling, Provided
from deskhand.api.streams import EVENT_STREAM, LastEventId, event_stream

router = APIRouter(tags=["chat"])


@router.post(
    "/api/agent", response_class=Response, responses=EVENT_STREAM, dependencies=ANSWER_SEAT
)
async def run_agent(
    body: RunAgentInput, caller: Calling, services: Provided, after: LastEventId = 0
) -> Response:
    """Answers the last user message, an interrupt or a frontend tool's result, as AG-UI events.
    The same `runId` again replays that run."""
    run = await services.turns.start(caller.asker, turn_request(body))
    return event_stream(services.event_log.follow_run(run, after))
