"""The `[actions]` table of `deskhand.toml`."""

from pydantic import BaseModel, PositiveInt


class Actions(BaseModel, extra="forbid", frozen=True):
    return_days: PositiveInt | None = None
