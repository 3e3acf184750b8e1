"""A task's id names its first run, and the ids of its later runs name the task."""

import re
from dataclasses import dataclass
from typing import Self

from a2a.utils.errors import TaskNotFoundError

from deskhand.a2a_server.callers import CONTEXT_ID

_TASK_ID = re.compile(rf"({CONTEXT_ID.pattern})!((?!re:)[!-~]{{1,200}})", re.ASCII)
_LATER_RUN = re.compile(r"re:(\w+):\w+")


@dataclass(frozen=True)
class TaskId:
    context_id: str
    first_run: str

    def __str__(self) -> str:
        return f"{self.context_id}!{self.first_run}"

    @classmethod
    def parse(cls, text: str) -> Self:
        if match := _TASK_ID.fullmatch(text):
            return cls(*match.groups())
        raise TaskNotFoundError

    def later_run(self, key: str) -> str:
        return f"re:{self.first_run}:{key}"

    @property
    def cancelling_run(self) -> str:
        """The one that withdraws the task's open action."""
        return self.later_run("cancel")


def first_run_of(run_id: str) -> str:
    match = _LATER_RUN.fullmatch(run_id)
    return match[1] if match else run_id
