"""Reads a caller's tasks from the event log."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import orjson
from a2a.utils.errors import TaskNotFoundError
from sqlalchemy import Connection, select

from deskhand.a2a_server.callers import Caller
from deskhand.a2a_server.progress import Progress
from deskhand.a2a_server.task_ids import TaskId, first_run_of
from deskhand.conversations.entries import Entry, entries_after
from deskhand.conversations.runs import find_run
from deskhand.conversations.tables import events, runs, threads
from deskhand.conversations.threads import find_thread

_EVENTS_AT_ONCE = 100
_MOST_RUNS_LISTED = 1000


def read_task(db: Connection, caller: Caller, task_id: TaskId) -> Progress:
    thread_id = caller.thread_id(task_id.context_id)
    thread = find_thread(db, caller.visitor(task_id.context_id), thread_id)
    run = find_run(db, thread_id, task_id.first_run) if thread else None
    progress = _read_from(db, thread_id, task_id, run.first_event) if run else None
    if progress is None:
        raise TaskNotFoundError
    return progress


def fill_in(db: Connection, caller: Caller, some: Iterable[Progress]) -> list[Progress]:
    """The whole of each outlined task, but for any that has been erased since."""
    whole = (
        _read_from(db, caller.thread_id(one.task_id.context_id), one.task_id, one.first_event)
        for one in some
    )
    return [progress for progress in whole if progress]


def _read_from(db: Connection, thread_id: str, task_id: TaskId, first: int) -> Progress | None:
    progress = Progress(task_id, first - 1)
    page = entries_after(db, thread_id, first - 1, "shopper", _EVENTS_AT_ONCE)
    # A private note is a run too, but its first event is not for the shopper.
    if not (page and page[0].id == first):
        return None
    while True:
        for entry in page:
            progress.apply(entry)
        if progress.is_over or len(page) < _EVENTS_AT_ONCE:
            return progress
        page = entries_after(db, thread_id, progress.last_event, "shopper", _EVENTS_AT_ONCE)


def run_bounds(db: Connection, caller: Caller, context_id: str) -> list[Entry]:
    """The first and last events of the caller's latest runs, in one context or in all."""
    own = select(threads.c.id, threads.c.updated_at).where(caller.owns_thread)
    if context_id:
        own = own.where(threads.c.id == caller.thread_id(context_id))
    # Each has a run, so the runs of older threads need not be read.
    thread = own.order_by(threads.c.updated_at.desc(), threads.c.id).limit(_MOST_RUNS_LISTED).cte()
    latest = select(runs.c.thread_id, runs.c.first_event, runs.c.last_event)
    latest = latest.join(thread, thread.c.id == runs.c.thread_id)
    newest_first = thread.c.updated_at.desc(), thread.c.id, runs.c.first_event.desc()
    run = latest.order_by(*newest_first).limit(_MOST_RUNS_LISTED).cte()
    # Given both in one condition, PostgreSQL reads the whole thread for each run.
    firsts = select(run.c.thread_id, run.c.first_event.label("id"))
    end = firsts.union(select(run.c.thread_id, run.c.last_event)).subquery()
    is_end = (events.c.thread_id == end.c.thread_id) & (events.c.id == end.c.id)
    query = select(events).join(end, is_end).where(events.c.audience == "shopper")
    return sorted(Entry(*row) for row in db.execute(query))


def outlines(caller: Caller, bounds: list[Entry]) -> Iterator[Progress]:
    """Each has its state and time, and none of its content."""
    for thread_id, entries in groupby(bounds, lambda entry: entry.thread_id):
        context_id = caller.context_id(thread_id)
        tasks: dict[str, Progress] = {}
        unfinished: list[Progress] = []
        for entry in entries:
            if entry.starts_run and (first := _first_run(entry)) not in tasks:
                tasks[first] = Progress(TaskId(context_id, first), entry.id - 1)
                unfinished.append(tasks[first])
            for progress in unfinished:
                progress.apply(entry)
            unfinished = [progress for progress in unfinished if not progress.is_over]
        yield from tasks.values()


def _first_run(started: Entry) -> str:
    return first_run_of(orjson.loads(started.body)["runId"])
