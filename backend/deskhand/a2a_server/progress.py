"""What a thread's events say of one task."""

from dataclasses import dataclass, field

import orjson
from a2a.types import a2a_pb2 as a2a

from deskhand.a2a_server.task_ids import TaskId, first_run_of
from deskhand.conversations.entries import Entry
from deskhand.conversations.transcript import Json, Transcript

_TERMINAL = a2a.TASK_STATE_COMPLETED, a2a.TASK_STATE_FAILED, a2a.TASK_STATE_CANCELED


@dataclass
class TaskRun:
    id: str
    started: Json
    ending: Json | None = None
    transcript: Transcript = field(default_factory=Transcript)


class Progress:
    """The state needs only the first and the last event of each run."""

    def __init__(self, task_id: TaskId, after: int) -> None:
        self.task_id = task_id
        self.first_event = after + 1
        self.last_event = after
        self.state = a2a.TASK_STATE_SUBMITTED
        self.updated_ms = 0
        """A run's events carry only the time at which it began."""
        self.runs: list[TaskRun] = []
        self.is_dropped = False
        """A new task or a member of staff has closed its action."""

    @property
    def is_over(self) -> bool:
        return self.state in _TERMINAL

    def apply(self, entry: Entry) -> None:
        self.last_event = entry.id
        if entry.starts_run and not self.is_over:
            self._begin(orjson.loads(entry.body))
        if self.state == a2a.TASK_STATE_WORKING:
            run = self.runs[-1]
            run.transcript.extend([entry])
            if entry.ends_run:
                run.ending = orjson.loads(entry.body)
                self.state = self._state_after(run.id, run.ending)

    def _begin(self, event: Json) -> None:
        if first_run_of(event["runId"]) == self.task_id.first_run:
            self.runs.append(TaskRun(event["runId"], event))
            self.state, self.updated_ms = a2a.TASK_STATE_WORKING, event["timestamp"]
        elif event["input"].get("resume"):
            self.is_dropped = True
            self.state, self.updated_ms = a2a.TASK_STATE_CANCELED, event["timestamp"]

    def _state_after(self, run_id: str, ending: Json) -> a2a.TaskState:
        if "outcome" not in ending:
            return a2a.TASK_STATE_FAILED
        outcome = ending["outcome"]["type"]
        if outcome == "cancelled" or run_id == self.task_id.cancelling_run:
            return a2a.TASK_STATE_CANCELED
        # A run of staff's has no input, and only repeats the interrupt of another task.
        given = self.runs[-1].started["input"]
        if outcome == "interrupt" and (given["messages"] or given.get("resume")):
            return a2a.TASK_STATE_INPUT_REQUIRED
        return a2a.TASK_STATE_COMPLETED
