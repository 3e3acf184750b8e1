"""Starts, follows and stops tasks, through `turns`."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from uuid import uuid4

from a2a.types import a2a_pb2 as a2a
from a2a.utils import errors

from deskhand.a2a_server import reading
from deskhand.a2a_server.callers import Caller, digest
from deskhand.a2a_server.messages import read_message
from deskhand.a2a_server.progress import Progress
from deskhand.a2a_server.rendering import render
from deskhand.a2a_server.task_ids import TaskId
from deskhand.commerce.order_book import Asker
from deskhand.conversations.log import EventLog
from deskhand.conversations.runs import Run
from deskhand.identity.delegates import enrol
from deskhand.kit.database import Database
from deskhand.kit.errors import ConflictError, ShuttingDownError
from deskhand.kit.rates import per_minute
from deskhand.kit.seats import Seats
from deskhand.kit.throttle import Counter, Throttle
from deskhand.turns.requests import Message, Resume, TurnRequest
from deskhand.turns.service import Turns


class Tasks:
    def __init__(self, database: Database, event_log: EventLog, turns: Turns) -> None:
        self._database = database
        self._log = event_log
        self._turns = turns
        limits = turns.shop.business.limits
        self._most = limits.a2a_messages_per_minute
        self._throttle = Throttle(Counter(database), "a2a", per_minute(self._most))
        refusal = f"This API key already has {limits.a2a_subscriptions:,} subscriptions open."
        self.subscriptions = Seats(limits.a2a_subscriptions, refusal)

    async def get(self, caller: Caller, task_id: str) -> a2a.Task:
        return self._render(await self._read(caller, task_id))

    async def outlines(self, caller: Caller, context_id: str) -> list[Progress]:
        await self._count(caller, "listings")
        bounds = await self._database.run(reading.run_bounds, caller, context_id)
        return list(reading.outlines(caller, bounds))

    async def in_full(self, caller: Caller, outlines: list[Progress]) -> list[a2a.Task]:
        return list(map(self._render, await self._database.run(reading.fill_in, caller, outlines)))

    async def send(
        self, caller: Caller, request: a2a.SendMessageRequest
    ) -> AsyncGenerator[a2a.Task]:
        """The task's versions, from the message's acceptance until it has been answered."""
        said, message = read_message(request), request.message
        await self._count(caller, "messages")
        begin = self._continue if message.task_id else self._open
        progress, run = await begin(caller, message, said)
        if run.last_event is not None:
            progress = await self._read(caller, str(progress.task_id))
        return self._versions(caller, progress, run.first_event)

    async def subscribe(
        self, caller: Caller, task_id: str, check_caller: Callable[[], Awaitable[object]]
    ) -> AsyncGenerator[a2a.Task]:
        """This can wait for a decision longer than a key or a proof lasts, so they are checked."""
        progress = await self._read(caller, task_id)
        if progress.is_over:
            raise errors.UnsupportedOperationError("This task is over. GetTask gives its result.")
        yield self._render(progress)
        async with aclosing(self._changes(caller, progress)) as changes:
            while progress.state == a2a.TASK_STATE_INPUT_REQUIRED:
                await anext(changes)
                await check_caller()
        async with aclosing(self._versions(caller, progress, progress.last_event)) as versions:
            async for version in versions:
                yield version

    async def cancel(self, caller: Caller, task_id: str) -> a2a.Task:
        progress = await self._read(caller, task_id)
        context_id, latest = progress.task_id.context_id, progress.runs[-1]
        # A run with no message carries out a decision, and that is seen through.
        if progress.state == a2a.TASK_STATE_WORKING and latest.started["input"]["messages"]:
            await self._turns.cancel(caller.visitor(context_id), caller.thread_id(context_id))
            progress = await self._read(caller, task_id)
        elif progress.state != a2a.TASK_STATE_INPUT_REQUIRED:
            raise errors.TaskNotCancelableError("This task is over, or its action is decided.")
        if progress.state == a2a.TASK_STATE_INPUT_REQUIRED:
            await self._withdraw(caller, progress)
        if progress.state != a2a.TASK_STATE_CANCELED:
            raise errors.TaskNotCancelableError("This task ended before it could be stopped.")
        return self._render(progress)

    async def _withdraw(self, caller: Caller, progress: Progress) -> None:
        task_id, card = progress.task_id, progress.runs[-1].transcript.activities("action")[-1]
        try:
            answer = Resume(card["id"], "cancelled")
            run = await self._start(caller, task_id.context_id, task_id.cancelling_run, answer)
        except ConflictError as error:
            raise errors.TaskNotCancelableError(error.message) from error
        async for _ in self._versions(caller, progress, run.first_event):
            pass

    async def _open(
        self, caller: Caller, message: a2a.Message, said: Message | Resume
    ) -> tuple[Progress, Run]:
        if isinstance(said, Resume):
            raise errors.InvalidParamsError("A decision needs the id of the task that asked.")
        # A message that is sent again is the same run, which `turns` never starts twice.
        task_id = TaskId(message.context_id or str(uuid4()), digest(message.message_id))
        run = await self._start(caller, task_id.context_id, task_id.first_run, said)
        return Progress(task_id, run.first_event - 1), run

    async def _continue(
        self, caller: Caller, message: a2a.Message, said: Message | Resume
    ) -> tuple[Progress, Run]:
        progress = await self._read(caller, message.task_id)
        context_id = progress.task_id.context_id
        run_id = progress.task_id.later_run(digest(message.message_id))
        if message.context_id not in ("", context_id):
            raise errors.InvalidParamsError("That task belongs to another context.")
        is_repeated = any(run.id == run_id for run in progress.runs)
        if progress.state != a2a.TASK_STATE_INPUT_REQUIRED and not is_repeated:
            raise errors.UnsupportedOperationError(
                "This task is not waiting for input. To go on, send only its context id."
            )
        return progress, await self._start(caller, context_id, run_id, said)

    async def _start(
        self, caller: Caller, context_id: str, run_id: str, said: Message | Resume
    ) -> Run:
        visitor = await self._database.run(enrol, caller.visitor(context_id))
        asker = Asker(visitor, address=f"key:{caller.key.id}")
        ids = caller.thread_id(context_id), run_id
        if isinstance(said, Resume):
            return await self._turns.start(asker, TurnRequest(*ids, resume=said))
        return await self._turns.start(asker, TurnRequest(*ids, said))

    async def _versions(
        self, caller: Caller, progress: Progress, first_event: int
    ) -> AsyncGenerator[a2a.Task]:
        """From that event on, until the task is over or waits for input."""
        async with aclosing(self._changes(caller, progress)) as changes:
            while True:
                if progress.last_event >= first_event or progress.is_over:
                    yield self._render(progress)
                    if progress.state != a2a.TASK_STATE_WORKING:
                        return
                await anext(changes)

    async def _changes(self, caller: Caller, progress: Progress) -> AsyncGenerator[None]:
        """Applies new events. It pauses after each batch, and wherever a run begins or ends."""
        thread_id = caller.thread_id(progress.task_id.context_id)
        async with aclosing(self._log.follow(thread_id, progress.last_event)) as batches:
            async for batch in batches:
                for entry in batch:
                    progress.apply(entry)
                    if entry.starts_run or entry.ends_run or entry is batch[-1]:
                        yield
        raise ShuttingDownError

    async def _count(self, caller: Caller, what: str) -> None:
        refusal = f"More than {self._most} {what} in a minute with this API key."
        await self._throttle.admit(f"{caller.key.id} {what}", refusal)

    async def _read(self, caller: Caller, task_id: str) -> Progress:
        return await self._database.run(reading.read_task, caller, TaskId.parse(task_id))

    def _render(self, progress: Progress) -> a2a.Task:
        return render(progress, self._turns.shop.wording)
