"""The `[handoff]` table of `deskhand.toml`."""

from typing import Literal

from pydantic import BaseModel, Field

from deskhand.kit.addresses import Email

Trigger = Literal["asked", "angry", "unsure", "failed"]


class Handoffs(BaseModel, extra="forbid", frozen=True):
    when: frozenset[Trigger] = frozenset(("asked", "angry", "unsure", "failed"))
    attempts: int = Field(3, ge=1, le=20)
    """How many failed in a row."""
    wait_minutes: float = Field(3, ge=0, le=1440)
    """After this long without a reply, the shopper is told of the delay."""
    unseen_minutes: float = Field(2, ge=0, le=1440)
    """A reply that stays unseen for this long is emailed."""
    notify: tuple[Email, ...] | None = None
    """Who is emailed of each request. By default, every member of staff."""
