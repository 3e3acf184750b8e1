"""The `[actions]` table of `deskhand.toml`."""

from typing import Literal

from pydantic import BaseModel, Field

Kind = Literal["cancel", "change_address", "return", "exchange"]


class Actions(BaseModel, extra="forbid", frozen=True):
    allowed: tuple[Kind, ...] = ("cancel", "change_address", "return", "exchange")
    return_days: int | None = Field(None, gt=0, le=36_500)
    """For returns and exchanges, counted from delivery. If it is not set, staff decide."""
