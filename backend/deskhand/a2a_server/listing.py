"""One page of a caller's tasks, the latest first."""

from a2a.types import a2a_pb2 as a2a
from a2a.utils.errors import InvalidParamsError
from a2a.utils.task import (
    ListTasksCursor,
    apply_history_length,
    decode_list_tasks_cursor,
    encode_list_tasks_cursor,
    validate_page_size,
)

from deskhand.a2a_server.callers import CONTEXT_ID, Caller
from deskhand.a2a_server.progress import Progress
from deskhand.a2a_server.tasks import Tasks

_USUAL_PAGE_SIZE = 50


async def list_tasks(
    tasks: Tasks, caller: Caller, query: a2a.ListTasksRequest
) -> a2a.ListTasksResponse:
    size = query.page_size if query.HasField("page_size") else _USUAL_PAGE_SIZE
    validate_page_size(size)
    could_exist = not query.context_id or CONTEXT_ID.fullmatch(query.context_id)
    outlines = await tasks.outlines(caller, query.context_id) if could_exist else []
    found = {_position(outline): outline for outline in outlines if _matches(outline, query)}
    left = _after(query.page_token, sorted(found, key=ListTasksCursor.sort_key, reverse=True))
    page = a2a.ListTasksResponse(page_size=size, total_size=len(found))
    for task in await tasks.in_full(caller, [found[position] for position in left[:size]]):
        if not query.include_artifacts:
            del task.artifacts[:]  # The SDK would convert them, and only then drop them.
        page.tasks.append(apply_history_length(task, query))
    if len(left) > size:
        page.next_page_token = encode_list_tasks_cursor(left[size - 1])
    return page


def _matches(task: Progress, query: a2a.ListTasksRequest) -> bool:
    is_recent = task.updated_ms >= query.status_timestamp_after.ToMilliseconds()
    return is_recent and query.status in (task.state, a2a.TASK_STATE_UNSPECIFIED)


def _position(task: Progress) -> ListTasksCursor:
    return ListTasksCursor(task.updated_ms * 10**6, str(task.task_id))


def _after(page_token: str, positions: list[ListTasksCursor]) -> list[ListTasksCursor]:
    if not page_token:
        return positions
    if cursor := decode_list_tasks_cursor(page_token):
        return [position for position in positions if position.sort_key() < cursor.sort_key()]
    raise InvalidParamsError("The page token is not one that this server gave.")
