"""What a developer needs to write a guard. `docs/guards.md` has an example."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import structlog
from pydantic.dataclasses import dataclass as checked_dataclass

CustomStage = Literal["input", "output"]


@checked_dataclass(frozen=True)
class Pass:
    pass


@checked_dataclass(frozen=True)
class Redact:
    text: str
    """Takes the place of the whole text."""
    reason: str
    """Shown to the shopper."""


@checked_dataclass(frozen=True)
class Block:
    reason: str
    """Shown to the shopper."""


Decision = Pass | Redact | Block
Check = Callable[[str], Decision]


@dataclass(frozen=True)
class Guard:
    name: str
    stages: tuple[CustomStage, ...]
    check: Check

    def decide(self, text: str) -> Decision | None:
        """None if the guard is broken."""
        try:
            decision: object = self.check(text)
        except Exception as error:
            # The exception's own text may quote the message.
            where = "".join(traceback.format_tb(error.__traceback__))
            self._log_failure(f"raised {type(error).__name__}", where=where)
            return None
        if isinstance(decision, Decision):
            return decision
        self._log_failure(f"returned {type(decision).__name__}, not Pass, Redact or Block")
        return None

    def _log_failure(self, cause: str, **details: str) -> None:
        structlog.get_logger().error("guard_failed", guard=self.name, cause=cause, **details)


def guard(*stages: CustomStage) -> Callable[[Check], Guard]:
    """Makes a function a guard of shoppers' messages ("input"), of replies ("output"), or both."""
    if not stages or any(stage not in get_args(CustomStage) for stage in stages):
        raise ValueError('write @guard("input"), @guard("output") or @guard("input", "output")')
    return lambda check: Guard(check.__name__, stages, check)
