"""All that is taken from a client. History, state and tools are the server's own."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Message:
    id: str
    text: str


@dataclass(frozen=True)
class Resume:
    action_id: str
    answer: Literal["approved", "declined", "cancelled"]


@dataclass(frozen=True)
class TurnRequest:
    thread_id: str
    run_id: str
    message: Message | None = None
    resume: Resume | None = None
