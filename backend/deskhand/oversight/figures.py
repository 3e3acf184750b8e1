"""The insights, as the console gets them."""

from datetime import date
from typing import Literal

from deskhand.kit.camel import CamelModel
from deskhand.oversight.endings import Ending


class Spread(CamelModel):
    """Milliseconds, to within 5%."""

    median: int
    p95: int


class Share(CamelModel):
    name: str
    count: int


class Period(CamelModel):
    first: date
    last: date
    endings: dict[Ending, int]
    first_word: Spread | None
    whole: Spread | None


class Spending(CamelModel):
    model: str
    work: Literal["answering", "reviewing"]
    input_tokens: int
    output_tokens: int
    unmetered: int
    """Replies whose tokens the model's server did not report."""
    dollars: float | None
    """None where the price or all of the tokens are unknown."""


class Scores(CamelModel):
    by_model: list[int]
    by_signals: list[int]
    """How many answers got each score, from 0 to 10."""
    unreviewed: int
    pending: int


class Insights(CamelModel):
    timezone: str
    today: date
    is_behind: bool
    """Conversations are still being counted, as after a change of time zone."""
    total: Period
    periods: list[Period]
    """Days, or for a long range, weeks."""
    hours: list[int]
    """Conversations by the hour in which they began."""
    evidence: list[Share]
    turns: int
    unanswered: int
    failed: int
    covered: int
    """Model failures that the extractive engine answered."""
    topics: list[Share]
    articles: list[Share]
    handoffs: list[Share]
    staff_replies: int
    first_reply: Spread | None
    thumbs_up: int
    thumbs_down: int
    blocked_messages: list[Share]
    blocked_replies: list[Share]
    scores: Scores
    spending: list[Spending]
