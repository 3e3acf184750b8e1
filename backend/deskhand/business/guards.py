"""The `[guards]` table of `deskhand.toml`."""

from pydantic import BaseModel


class Guards(BaseModel, extra="forbid", frozen=True):
    blocked_topics: tuple[str, ...] = ()
