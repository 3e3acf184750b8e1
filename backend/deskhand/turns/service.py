"""Starts, stops and recovers runs. A run is a task of its own; a connection only follows it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import structlog
from sqlalchemy import Connection

from deskhand.actions.execution import Executor
from deskhand.actions.records import Action
from deskhand.agents.assistant import Assistant, Turn
from deskhand.agents.shop import Shop
from deskhand.agents.tools.tool import ToolContext
from deskhand.commerce.order_book import Asker
from deskhand.conversations.entries import newest_id
from deskhand.conversations.log import EventLog
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run, live_runs
from deskhand.conversations.threads import access_thread
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database
from deskhand.kit.errors import DeskhandError, UnavailableError
from deskhand.kit.mail import Mailer
from deskhand.kit.markdown import escape
from deskhand.turns.admission import Admission, Admitted, Asked, Settled
from deskhand.turns.recorder import Recorder
from deskhand.turns.requests import TurnRequest
from deskhand.turns.tally import Tally

_SHUTDOWN_SECONDS = 3

log = structlog.get_logger()


@dataclass
class _LiveRun:
    task: asyncio.Task[Action | None]
    stopped_by_shopper: bool = False


class Turns:
    def __init__(
        self,
        database: Database,
        event_log: EventLog,
        admission: Admission,
        assistant: Assistant,
        shop: Shop,
        executor: Executor,
        mailer: Mailer | None,
    ) -> None:
        self._database = database
        self._log = event_log
        self._admission = admission
        self._executor = executor
        self._mailer = mailer
        self._current = assistant, shop
        self._live: dict[str, _LiveRun] = {}
        self.accepting = True

    @property
    def shop(self) -> Shop:
        return self._current[1]

    def answer_with(self, assistant: Assistant, shop: Shop) -> None:
        """From the next turn on. Any thread may call this."""
        self._current = assistant, shop

    async def start(self, asker: Asker, request: TurnRequest) -> Run:
        """The run for this request: a new one, or the one that already has its id."""
        # Shielded: once a run is stored it must be launched, even if its caller has gone.
        return await asyncio.shield(self._start(asker, request))

    async def cancel(self, visitor: Visitor, thread_id: str) -> None:
        """Returns once the run has ended, so the next can start at once."""
        await self._database.run(access_thread, visitor, thread_id)
        if live := self._live.get(thread_id):
            live.stopped_by_shopper = True
            live.task.cancel()
            await asyncio.wait([live.task])
        await self._log.committed()

    async def recover(self) -> None:
        """End the runs that a crash left open."""
        for run in await self._database.run(live_runs):
            newest = await self._database.run(newest_id, run.thread_id)
            self._fail(Recorder(self._log, run, newest, Tally(run)), None, "interrupted")
        await self._log.committed()

    async def shut_down(self) -> None:
        """End every live run, and then every stream, so that none ends without its last event."""
        self.accepting = False
        # Whatever cannot end in time is ended by `recover` at the next start.
        with suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                # Transactions run in order, so any admission under way is over after this one.
                await self._database.run(live_runs)
                if tasks := [live.task for live in self._live.values()]:
                    for task in tasks:
                        task.cancel()
                    await asyncio.wait(tasks)
                await self._log.committed()
        self._log.close()

    async def _start(self, asker: Asker, request: TurnRequest) -> Run:
        if not self.accepting:
            raise UnavailableError("shutting_down", "The server is restarting. Try again shortly.")
        admitted = await self._database.run(self._admit, asker, request)
        if isinstance(admitted, Run):
            return admitted
        self._log.announce(admitted.entries)
        tally = Tally(admitted.run) if isinstance(admitted, Asked) else None
        recorder = Recorder(self._log, admitted.run, admitted.entries[-1].id, tally)
        task = asyncio.create_task(self._run(admitted, recorder))
        self._live[admitted.run.thread_id] = _LiveRun(task)
        # A callback runs exactly once, even for a task that is cancelled before it begins.
        task.add_done_callback(partial(self._conclude, admitted, recorder))
        return admitted.run

    def _admit(self, db: Connection, asker: Asker, request: TurnRequest) -> Admitted | Run:
        return self._admission.admit(db, asker, request, self.shop)

    async def _run(self, admitted: Admitted, recorder: Recorder) -> Action | None:
        """Gives the action that now waits for approval, if there is one."""
        structlog.contextvars.bind_contextvars(thread=admitted.run.thread_id, run=admitted.run.id)
        recorder.open()
        if isinstance(admitted, Asked):
            return await self._answer(admitted, recorder)
        if isinstance(admitted, Settled):
            await self._carry_out(admitted, recorder)
        else:
            recorder.say(admitted.memory.answer)
        return None

    async def _answer(self, asked: Asked, recorder: Recorder) -> Action | None:
        with recorder.step("guard"):
            for verdict in asked.screened.verdicts:
                recorder.verdict(verdict)
        assistant, shop = self._current
        if asked.memory is None:
            recorder.say(shop.wording.say("chat.refusal"))
            return None
        if asked.reply_to_code:
            asked.memory.answer = shop.wording.say(f"proof.{asked.reply_to_code}")
            recorder.say(asked.memory.answer)
            return None
        typed = [turn.question for turn in (*asked.earlier, asked.memory)]
        context = ToolContext(
            shop,
            asked.asker,
            asked.placeholders,
            typed,
            self._database,
            self._mailer,
            asked.storefront,
        )
        return await Turn(assistant, context, asked.earlier, asked.memory, recorder).run()

    async def _carry_out(self, settled: Settled, recorder: Recorder) -> None:
        action = settled.action
        if action.card.status == "requested":
            action = await self._executor.execute(action)
        if action != settled.action:
            recorder.revise(action)
        settled.memory.answer = escape(action.card.note or "")
        recorder.say(settled.memory.answer)

    def _conclude(
        self, admitted: Admitted, recorder: Recorder, task: asyncio.Task[Action | None]
    ) -> None:
        """The one place where a live run gets its terminal event."""
        live, memory = self._live.pop(admitted.run.thread_id), admitted.memory
        if task.cancelled() and not live.stopped_by_shopper:
            self._fail(recorder, memory, "interrupted")
        elif task.cancelled():
            recorder.finish(memory, cancelled=True)
        elif (error := task.exception()) is None:
            _finish(admitted, recorder, task.result())
        elif isinstance(error, DeskhandError):
            recorder.fail(memory, error.code, error.message)
        else:
            run = admitted.run
            log.error("run_failed", thread=run.thread_id, run=run.id, exc_info=error)
            self._fail(recorder, memory, "internal")

    def _fail(self, recorder: Recorder, memory: TurnMemory | None, code: str) -> None:
        recorder.fail(memory, code, self.shop.wording.say(f"failure.{code}"))


def _finish(admitted: Admitted, recorder: Recorder, proposal: Action | None) -> None:
    if proposal and isinstance(admitted, Asked):
        recorder.interrupt(admitted.memory, proposal, admitted.message_id)
    else:
        recorder.finish(admitted.memory, cancelled=False)
