"""Picks the specialist for a question, and the intent within it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from deskhand.agents.routing.examples import Example
from deskhand.agents.routing.features import wording_features
from deskhand.agents.routing.training import weights_for
from deskhand.knowledge.embedder import Embedder

_CONFIDENT = 0.7


@dataclass(frozen=True)
class Route:
    specialist: str
    intent: str
    confidence: float
    """The probability that the specialist is the right one."""

    @property
    def is_confident(self) -> bool:
        return self.confidence >= _CONFIDENT


class Router:
    def __init__(
        self,
        examples: Sequence[Example],
        specialist_of: Mapping[str, str],
        embedder: Embedder,
        cache_folder: Path,
    ) -> None:
        """An intent missing from `specialist_of` stands for itself."""
        self._embedder = embedder
        self._weights = weights_for(examples, embedder, cache_folder)
        self._rows = {name: row for row, name in enumerate(self._weights.features.tolist())}
        self._specialists: dict[str, str] = {
            intent: specialist_of.get(intent, intent) for intent in self._weights.intents.tolist()
        }

    def route(self, text: str, among: Collection[str] | None = None) -> Route:
        """`among` names the specialists that other evidence leaves possible."""
        odds = {
            intent: weight
            for intent, weight in self._odds(text).items()
            if among is None or self._specialists[intent] in among
        }
        totals: Counter[str] = Counter()
        for intent, weight in odds.items():
            totals.update({self._specialists[intent]: weight})
        specialist, weight = totals.most_common(1)[0]
        own = (intent for intent in odds if self._specialists[intent] == specialist)
        return Route(specialist, max(own, key=odds.__getitem__), round(weight / totals.total(), 3))

    def _odds(self, text: str) -> dict[str, float]:
        known = {
            self._rows[name]: value
            for name, value in wording_features(text).items()
            if name in self._rows
        }
        scores = (
            self._embedder.vector(text) @ self._weights.by_meaning
            + np.fromiter(known.values(), np.float32) @ self._weights.by_wording[list(known)]
            + self._weights.bias
        )
        return dict(zip(self._specialists, np.exp(scores - scores.max()).tolist(), strict=True))
