"""What a review says of an answer."""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from deskhand.kit.camel import CamelModel

LOW_SCORE = 5
"""This and anything under it waits for staff."""

Reaction = Literal["none", "liked", "disliked", "asked_for_person", "rephrased"]


class Review(CamelModel):
    """Scores run from 0 to 10. None is a dimension that nothing could be said of."""

    method: Literal["model", "signals"]
    relevance: int | None = None
    accuracy: int | None = None
    tone: int | None = None
    issues: Sequence[str] = ()
    suggestions: Sequence[str] = ()
    measured: Sequence[str] = ()
    """What the signals found, good or bad."""
    failure: str | None = None
    """Why there are no scores."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> int | None:
        """The lowest, since a good tone does not make up for a wrong answer."""
        scores = self.relevance, self.accuracy, self.tone
        return min((score for score in scores if score is not None), default=None)
