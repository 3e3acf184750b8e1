"""The `[review]`, `[monitors]` and `[prices]` settings."""

from pydantic import BaseModel, Field


class Reviewing(BaseModel, extra="forbid", frozen=True):
    sample_percent: float = Field(10, ge=0, le=100)
    """Of answers, for the reviewer model. The rest are scored from signals."""


class Monitoring(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    error_percent: float = Field(2, ge=0, le=100)
    p95_seconds: float = Field(30, gt=0)
    window_minutes: int = Field(15, ge=1, le=24 * 60)
    least_turns: int = Field(3, ge=1)
    """How many must fail, or be slow, to raise an alert. In a quiet hour one is over any rate."""


class Price(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
